"""Running the queries of one edition. A query runs again only if something that it read has changed."""

import os
import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import Any, NamedTuple, TypeVar

from generator.cache import Memo, digest
from generator.editions.audience import TAG
from generator.editions.edition import Edition
from generator.editions.labels import sounds_secret
from generator.editions.pages import Page
from generator.editions.queries.base_files import BaseFiles
from generator.editions.queries.finding import Found, Scan, scan, unmarked
from generator.editions.queries.layout import written
from generator.editions.queries.markup import Markup
from generator.problems import Problem, Refusal
from generator.queries import limits
from generator.queries.records.facts import Facts, read_facts, written_links
from generator.queries.records.vault import Entry, Question, Reader, Sources, Vault
from generator.queries.results import Result
from generator.words import fold


class _Prepared(NamedTuple):
    """A page's entry, with what was asked to find where its fields link to."""

    entry: Entry
    asked: dict[Question, Any]


class Answer(NamedTuple):
    """A query's written result, or why it has none, with all that it asked of the vault."""

    result: Result | None
    problem: Problem | None
    asked: dict[Question, Any]
    fields_read: tuple[str, ...]


_NOT_RUN = Answer(None, limits.TOO_MANY_RUNAWAYS, {}, ())
#: Tells a query from the others on its page: its kind, its source, and whatever else it was given.
Key = tuple[str, ...]
Kept = TypeVar("Kept")


class Answerer:
    def __init__(self, edition: Edition, bases: BaseFiles, memo: Memo) -> None:
        self.edition, self._bases, self._memo = edition, bases, memo
        audience = edition.audience
        #: Keeps what is remembered for this edition apart from what is for the others.
        self.context = repr((audience.gm, sorted(audience.names), edition.settings.calendar))
        self._scans: dict[str, Scan] = {}
        self._entries: dict[str, Entry] = {}
        today = datetime.combine(date.today(), datetime.min.time())
        self.vault = Vault(self._entries, Sources(self._find, self._text, self._links, self._times, today))
        self._entries |= {at: self._entry(page) for at, page in edition.pages.items() if not at.endswith(".base.md")}

    def replace(self, page: Page) -> None:
        """Puts in a new version of a page. Links must find it by the same names as before."""
        if page != self.edition.pages[page.path]:
            self.edition.pages[page.path] = page
            self._scans.pop(page.path, None)
            self._entries[page.path] = self._entry(page)
            self.vault.forget()

    def has_something_to_fill(self, page: Page) -> bool:
        """Whether a page has queries, or fields in its text."""
        text = page.written or page.text
        if not (page.queried.scan or page.written or "::" in text):
            return False
        made = self.scan(page.path)
        return bool(made.found) or made.shown != made.text

    def scan(self, path: str) -> Scan:
        if path not in self._scans:
            self._scans[path] = self._scan(self.edition.pages[path])
        return self._scans[path]

    def _scan(self, page: Page) -> Scan:
        """That of a note with queries was made when the note was read."""
        text, made = page.written or page.text, page.queried.scan
        if made and made.text == text:
            return made
        return self._remembered(digest("scan", text), lambda: scan(text)) if "::" in text else scan(text)

    def _remembered(self, key: str, work: Callable[[], Kept]) -> Kept:
        kept: Kept | None = self._memo.recall(key)
        if kept is None:
            self._memo.keep(key, kept := work())
        return kept

    def _links(self, path: str) -> list[tuple[str, bool]]:
        return self._remembered(f"links {self.scan(path).stamp}", lambda: written_links(self._text(path)))

    def _find(self, name: str, source: str) -> str | None:
        found = self.edition.links.find(name, source)
        return found.path if found else None

    def _text(self, path: str) -> str:
        return unmarked(self.scan(path).text)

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

    def _entry(self, page: Page) -> Entry:
        front = _front_matter(page)
        key = digest("facts", self.context, page.path, page.source, page.written or page.text, repr((front, page.tags)))
        known: _Prepared | None = self._memo.recall(key)
        if not known or not self.vault.still_gives(known.asked):
            reader = Reader(self.vault, page.path)
            facts = self._facts(page, front, reader)
            entry = Entry(facts, digest(repr(facts), page.source), self.scan(page.path).stamp)
            self._memo.keep(key, known := _Prepared(entry, reader.answers))
        return known.entry

    def _facts(self, page: Page, front: dict[str, Any], reader: Reader) -> Facts:
        typed = re.findall(r"[\w/-]+", str([front.get("tags"), front.get("tag")]))
        if not set(map(fold, typed)).issuperset(page.tags):
            typed += re.findall(TAG, self._text(page.path))
        spellings = {fold(tag): tag for tag in reversed(typed)}
        tags = (spellings.get(tag, tag) for tag in page.tags)
        return read_facts(page.path, front, self.scan(page.path).inline, tags, reader.find)

    def keys(self, page: Page) -> list[Key]:
        """The key of each query on a page, in order."""
        return [self._key(page, query) for query in self.scan(page.path).found]

    def answers(self, page: Page, keys: list[Key], earlier: dict[Key, Answer]) -> dict[Key, Answer]:
        """Those in `earlier` are used if they still hold."""
        answers: dict[Key, Answer] = {}
        runaways = 0
        for key in dict.fromkeys(keys):
            known = earlier.get(key)
            if runaways >= limits.RUNAWAYS:
                answers[key] = _NOT_RUN
            elif known and known != _NOT_RUN and self.vault.still_gives(known.asked):
                answers[key] = known
            else:
                answers[key] = self._answer(page, key)
            runaways += bool((problem := answers[key].problem) and problem.code in (limits.PAST, limits.SLOW))
        return answers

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
            return query.kind, query.source, repr((_front_matter(page), page.queried.own, self.scan(page.path).stamp))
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
        return Answer(result, problem, reader.answers, tuple(reader.fields_read))

    def _run(self, page: Page, key: Key, reader: Reader) -> Result:
        # After most edits, no query has to run.
        from generator.queries.bases.views import run_base
        from generator.queries.dataview.running import run_expression, run_query
        from generator.queries.meta_bind import run_view

        kind, source, *more = key
        if kind == "fault":
            raise Refusal(source, remedy=more[0], code="query-syntax")
        if kind == "dataview":
            return run_query(source, reader)
        if kind == "base":
            may_show = None if self.edition.audience.gm else lambda view: not sounds_secret(view)
            return run_base(source, more[0] if more else "", reader, may_show)
        own = self._facts(page, _front_matter(page) | (page.queried.own or {}), reader) if more else None
        return (run_view if kind == "view" else run_expression)(source, reader, own)


def _front_matter(page: Page) -> dict[str, Any]:
    record = {key: value for key, value in (page.record or {}).items() if key != "glimpsed"}
    return record | ({"kind": page.kind} if page.kind else {}) | (page.queried.headline or {}) | page.fields


def withheld_fields(gm: Answerer, players: Answerer, names: Iterable[str]) -> set[str]:
    """Those of some fields that players lack on a page that they have."""
    twins = players.edition.by_source
    pairs = [
        (gm.vault.entries[page.path].facts.fields, players.vault.entries[twins[page.source].path].facts.fields)
        for page in gm.edition.pages.values()
        if page.source in twins and page.fields
    ]
    return {name for name in names if any(own.get(name) is not None and name not in theirs for own, theirs in pairs)}
