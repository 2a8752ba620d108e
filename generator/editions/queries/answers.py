"""Running the queries of one edition. A query runs again only if something that it read has changed."""

import os
import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, NamedTuple

from generator.cache import Memo, digest
from generator.editions.audience import TAG
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.editions.plug_ins.tidying import LEFT_OUT
from generator.editions.queries.base_files import BaseFiles
from generator.editions.queries.finding import Found, find_queries
from generator.editions.queries.layout import written
from generator.editions.queries.markup import Markup
from generator.problems import Problem, Refusal
from generator.queries import limits
from generator.queries.bases.views import run_base
from generator.queries.dataview.running import run_expression, run_query
from generator.queries.meta_bind import run_view
from generator.queries.records.facts import Facts, read_facts
from generator.queries.records.vault import Entry, Question, Reader, Sources, Vault
from generator.queries.results import Result
from generator.text.inline_fields import with_fields_shown
from generator.words import fold

_WITHOUT_MARKS = str.maketrans("", "", SECRET_OPENS + SECRET_CLOSES + LEFT_OUT)


class Prepared(NamedTuple):
    """A page, read for queries. `found` are its own queries, at their places in `text`."""

    entry: Entry
    #: Empty if it is the same as the page's.
    text: str
    found: list[Found]
    asked: dict[Question, Any]


class Answer(NamedTuple):
    """A query's written result, or why it has none, with all that it asked of the vault."""

    result: Result | None
    problem: Problem | None
    asked: dict[Question, Any]
    fields_read: tuple[str, ...]
    stamp: str


#: Tells a query from the others on its page: its kind, its source, and whatever else it was given.
Key = tuple[str, ...]


def unmarked(text: str) -> str:
    return text.translate(_WITHOUT_MARKS) if re.search("[\x0e\x0f\x15]", text) else text


class Answerer:
    def __init__(self, edition: Edition, bases: BaseFiles, memo: Memo) -> None:
        self.edition, self._bases, self._memo = edition, bases, memo
        self._entries: dict[str, Entry] = {}
        today = datetime.combine(date.today(), datetime.min.time())
        self.vault = Vault(self._entries, Sources(self._find, self._text, self._times, today))
        self.prepared = {path: self._prepare(page) for path, page in edition.pages.items()}
        self._entries |= {path: it.entry for path, it in self.prepared.items() if not path.endswith(".base.md")}

    def _find(self, name: str, source: str) -> str | None:
        found = self.edition.links.find(name, source)
        return found.path if found else None

    def _text(self, path: str) -> str:
        page = self.edition.pages[path]
        return unmarked(page.written or page.text)

    def _times(self, path: str) -> tuple[datetime, datetime] | None:
        """Players get none, since an edit to a secret would change them."""
        if not self.edition.audience.gm:
            return None
        try:
            stat = os.stat(self.edition.root / self._source(path))
        except OSError:
            return None
        made = min(getattr(stat, "st_birthtime", stat.st_ctime), stat.st_mtime)
        return datetime.fromtimestamp(int(made)), datetime.fromtimestamp(int(stat.st_mtime))

    def _source(self, path: str) -> str:
        return self.edition.pages[path].source if path in self.edition.pages else path

    def _prepare(self, page: Page) -> Prepared:
        text = page.written or page.text
        text_stamp = digest(text)
        key = digest("prepared", page.path, page.source, text_stamp, repr((_front_matter(page), page.tags)))
        known: Prepared | None = self._memo.recall(key)
        if known and self.vault.still_gives(known.asked):
            return known
        reader = Reader(self.vault, page.path)
        facts = self._facts(page, _front_matter(page), reader)
        shown = with_fields_shown(text, LEFT_OUT)
        entry = Entry(facts, digest(repr(facts), page.source), text_stamp)
        prepared = Prepared(entry, shown if shown != text else "", find_queries(shown), reader.answers)
        self._memo.keep(key, prepared)
        return prepared

    def _facts(self, page: Page, front: dict[str, Any], reader: Reader) -> Facts:
        text = self._text(page.path)
        typed = re.findall(r"[\w/-]+", str([front.get("tags"), front.get("tag")]))
        typed += re.findall(TAG, text) if page.tags and "#" in text else []
        spellings = {fold(tag): tag for tag in reversed(typed)}
        return read_facts(page.path, front, text, (spellings.get(tag, tag) for tag in page.tags), reader.find)

    def answers(self, page: Page, earlier: dict[Key, Answer]) -> tuple[list[Key], dict[Key, Answer]]:
        """The key of each query on a page, and the answers. Those in `earlier` are used if they still hold."""
        keys = [self._key(page, query) for query in self.prepared[page.path].found]
        answers: dict[Key, Answer] = {}
        for key in keys:
            if key not in answers:
                known = earlier.get(key)
                answers[key] = known if known and self.vault.still_gives(known.asked) else self._answer(page, key)
        return keys, answers

    def _key(self, page: Page, query: Found) -> Key:
        if query.kind == "base file":
            name, _, view = query.source.partition("#")
            if not (path := self._bases.find(name, page.path)):
                return "fault", f"there is no base '{name}'", "check its name"
            try:
                return "base", self._bases.text(path), view, path
            except Refusal as refusal:
                return "fault", f"{path}: {refusal.problems[0].fault}", refusal.problems[0].remedy
        if query.kind in ("inline", "view") and page.queried.own:
            return query.kind, query.source, repr((_front_matter(page), page.queried.own, self._text(page.path)))
        return query.kind, query.source

    def _answer(self, page: Page, key: Key) -> Answer:
        reader, result, problem = Reader(self.vault, page.path), None, None
        gm = self.edition.audience.gm
        try:
            markup = Markup(reader, self.edition.settings.calendar, gm)
            result = written(self._run(page, key, reader), markup, gm, self._source)
        except Refusal as refusal:
            problem = refusal.problems[0]
        except RecursionError:
            problem = limits.PastLimit(limits.DEPTH, "operations inside one another").problems[0]
        if problem and len(key) == 4 and problem.code == "query-syntax":
            problem = problem.at(key[3], 1)
        return Answer(result, problem, reader.answers, tuple(reader.fields_read), digest(repr((result, problem))))

    def _run(self, page: Page, key: Key, reader: Reader) -> Result:
        kind, source, *more = key
        if kind == "fault":
            raise Refusal(source, remedy=more[0], code="query-syntax")
        if kind == "dataview":
            return run_query(source, reader)
        if kind == "base":
            return run_base(source, more[0] if more else "", reader)
        own = self._facts(page, _front_matter(page) | (page.queried.own or {}), reader) if more else None
        return (run_view if kind == "view" else run_expression)(source, reader, own)


def _front_matter(page: Page) -> dict[str, Any]:
    record = {key: value for key, value in (page.record or {}).items() if key != "glimpsed"}
    return record | ({"kind": page.kind} if page.kind else {}) | (page.queried.headline or {}) | page.fields


def withheld_fields(gm: Answerer, players: Answerer, names: Iterable[str]) -> set[str]:
    """Those of some fields that players lack on a page that they have."""
    twins = players.edition.by_source
    pairs = [
        (gm.prepared[page.path].entry.facts.fields, players.prepared[twins[page.source].path].entry.facts.fields)
        for page in gm.edition.pages.values()
        if page.source in twins and page.fields
    ]
    return {name for name in names if any(own.get(name) is not None and name not in theirs for own, theirs in pairs)}
