"""Putting the results of queries into the text of each edition's pages."""

import pickle
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from generator.cache import Memo, digest
from generator.campaign.settings import SETTINGS_FILE
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.edition import Edition
from generator.editions.page_parts.fields import may_be_listed
from generator.editions.pages import Page
from generator.editions.plug_ins.lost_titles import with_titles_marked
from generator.editions.plug_ins.tidying import LEFT_OUT, Tidied, Title, tidied
from generator.editions.queries import NO_RESULTS
from generator.editions.queries.answers import Answer, Answerer, withheld_fields
from generator.editions.queries.base_files import BaseFiles
from generator.editions.queries.finding import Found
from generator.editions.queries.layout import lines_of, marked, secret
from generator.problems import Problem, Refusal
from generator.queries import limits
from generator.queries.records.vault import Question
from generator.queries.results import Result
from generator.text.blocks import Lines
from generator.words import counted
from generator.workers import spread_if_forking

#: The players' results on one page, by the kind and source of each query.
Twins = dict[tuple[str, str], Result | None]


class Filled(NamedTuple):
    """A page's text with its results. It holds while `stamp` is the same and the vault answers as in `asked`."""

    stamp: str
    asked: dict[Question, Any]
    #: Its answers and its `Twins`, pickled. Most builds need none of them, and loading them all would be slow.
    packed: bytes
    #: Stands for `packed` and `lost`, on which the GM's page depends.
    version: str
    text: str
    #: The headings and callouts that players lose, because their queries find nothing.
    lost: tuple[Title, ...]
    #: The lines of both count from the start of the page's text.
    problems: list[Problem]
    #: The fields that were read by queries whose results differ for players, each with such a query's line.
    doubtful: list[tuple[str, int]]


class _Filler:
    def __init__(self, edition: Edition, memo: Memo, players: "_Filler | None" = None) -> None:
        bases = BaseFiles(edition)
        if added := list(bases.pages()):
            if players:
                why = "no note that players see links to it"
                added = [page._replace(hidden=why * (page.source not in players.edition.by_source)) for page in added]
            edition = edition.only([*edition.pages.values(), *added])
        self.edition: Edition = edition
        self._memo, self._players = memo, players
        self.answerer = Answerer(edition, bases, memo)
        self._filled: dict[str, tuple[Page, Filled]] = {}
        #: The queries that this process has found too slow. With these, a worker can stop before all have run.
        self._slow: list[Problem] = []

    def filled(self, pages: Collection[Page]) -> list[Page]:
        """The pages with their results. Only those whose earlier results no longer hold are worked out."""
        asking = [page for page in pages if self.answerer.has_something_to_fill(page)]
        for page in pages:
            self._filled.pop(page.source, None)
        names = {page.path: digest("results", self.answerer.context, page.path) for page in asking}
        stale = {}
        for page in asking:
            earlier: Filled | None = self._memo.recall(names[page.path])
            stamp = self._stamp(page)
            if not (earlier and earlier.stamp == stamp and self.answerer.vault.still_gives(earlier.asked)):
                stale[names[page.path]] = page, stamp, earlier
        self._slow = []
        self._memo.work_out("Running queries", self._work_out, stale, spread_if_forking)
        done = [self._with(page, self._memo.recall(names[page.path])) if page.path in names else page for page in pages]
        _refuse_if_many([problem for page, known in self._filled.values() for problem in _too_slow(page, known)])
        return done

    def _with(self, page: Page, known: Filled) -> Page:
        self._filled[page.source] = page, known
        return page._replace(text=known.text, written=page.text, queried=page.queried._replace(own=None, scan=None))

    def _twin(self, page: Page) -> Filled | None:
        twin = self._players._filled.get(page.source) if self._players else None
        return twin[1] if twin else None

    def _stamp(self, page: Page) -> str:
        twin, parts = self._twin(page), (part for key in self.answerer.keys(page) for part in key)
        return digest(self.answerer.scan(page.path).stamp, twin.version if twin else "", *parts)

    def _work_out(self, page: Page, stamp: str, earlier: Filled | None) -> Filled:
        scan, keys, twin = self.answerer.scan(page.path), self.answerer.keys(page), self._twin(page)
        answers = self.answerer.answers(page, keys, pickle.loads(earlier.packed)[0] if earlier else {})
        own = [answers[key] for key in keys]
        results: Twins = {query[:2]: answer.result for query, answer in zip(scan.found, own, strict=True)}
        asked = {question: said for answer in own for question, said in answer.asked.items()}
        twins = pickle.loads(twin.packed)[1] if twin else None
        text, lost, problems, doubtful = self._fill(scan.shown, scan.found, own, twins)
        packed, text = pickle.dumps((answers, results)), with_titles_marked(text, twin.lost if twin else ())
        filled = Filled(stamp, asked, packed, digest(packed, repr(lost)), text, lost, problems, doubtful)
        self._slow += _too_slow(page, filled)
        _refuse_if_many(self._slow)
        return filled

    def _fill(
        self, text: str, found: list[Found], answers: list[Answer], twins: Twins | None
    ) -> tuple[str, tuple[Title, ...], list[Problem], list[tuple[str, int]]]:
        gm, lines = self.edition.audience.gm, Lines(text, 0)
        pieces, problems, doubtful, at, room = [], [], [], 0, limits.RESULTS
        for query, answer in zip(found, answers, strict=True):
            line, result, problem = lines.at(query.start), answer.result, answer.problem
            # A query that players do not have is in a secret passage, which is marked already.
            if result and twins and (twin := twins.get(query[:2], result)) != result:
                result = marked(result, twin)
                doubtful += [(field, line) for field in answer.fields_read]
            shown = lines_of(result) if result and result.rows and room >= 0 else []
            room -= sum(map(len, shown))
            if room < 0 and result and result.rows:
                shown, problem = [], limits.PastLimit(limits.RESULTS, "characters of results on a page").problems[0]
            if problem:
                problems.append(_placed(problem, query, line))
                if gm:
                    continue
            if not shown and gm and query.margin is not None:
                shown = [secret(NO_RESULTS)]
            pieces += [text[at : query.start], _in_place(shown or [LEFT_OUT], query, text)]
            at = query.end
        text = "".join(pieces) + text[at:]
        text, lost = Tidied(text) if gm else tidied(text)
        return text, lost, problems, doubtful

    def problems(self) -> list[Problem]:
        return [
            problem if problem.path else problem._replace(path=page.source, line=page.line + problem.line)
            for page, known in self._filled.values()
            for problem in known.problems
        ]

    def field_warnings(self) -> list[Problem]:
        """Names each field whose absence may give players a wrong list."""
        doubtful = [(field, page, line) for page, known in self._filled.values() for field, line in known.doubtful]
        counts = Counter(field for field, _, _ in doubtful if may_be_listed(field))
        if not counts or not self._players:
            return []
        firsts = {field: (page.source, page.line + line) for field, page, line in reversed(doubtful)}
        return [
            Problem(
                f"players do not get the field '{field}' on every note, so {counted(counts[field], 'query', 'queries')}"
                " may show them less, or other notes",
                *firsts[field],
                warning=True,
                remedy=f"if they may know it, add it to public_fields in {SETTINGS_FILE}",
                code="withheld-field",
            )
            for field in sorted(withheld_fields(self.answerer, self._players.answerer, counts))
        ]


def _too_slow(page: Page, filled: Filled) -> list[Problem]:
    """Only the GM's text has the lines of the file, so these name just the note."""
    return [problem._replace(path=page.source, line=0) for problem in filled.problems if problem.code == limits.SLOW]


def _refuse_if_many(slow: list[Problem]) -> None:
    """A slow query in a template may be in a thousand notes, and to give up on each would take an hour."""
    if len(slow) > limits.SLOW_QUERIES:
        fault = f"more than {limits.SLOW_QUERIES} queries take too long, such as one in this note ({slow[0].fault})"
        raise Refusal(Problem(fault, slow[0].path, remedy="make them simpler, or remove them", code=limits.SLOW))


def _placed(problem: Problem, query: Found, line: int) -> Problem:
    inside = problem.line if query.kind in ("dataview", "base") else 0
    fault = f"a query was left out: {problem.fault}"
    return problem._replace(fault=fault, line=problem.line if problem.path else line + inside, warning=True)


def _in_place(lines: list[str], query: Found, text: str) -> str:
    """What stands where a query stood. A block keeps its margin, and has a blank line on each side."""
    replaced = text[query.start : query.end]
    # A secret may start or end among the lines of a query.
    unclosed = replaced.count(SECRET_OPENS) - replaced.count(SECRET_CLOSES)
    marks = SECRET_OPENS * unclosed + SECRET_CLOSES * -unclosed
    if query.margin is None:
        return lines[0] + marks
    line_start = text.rfind("\n", 0, query.start) + 1
    above = text[text.rfind("\n", 0, max(line_start - 1, 0)) + 1 : line_start]
    beside = text[line_start : query.start].strip(" \t>")
    is_item = bool(beside) and len(query.margin) == query.start - line_start
    before = 0 if is_item else 2 if beside else 1 if above.strip(" \t>\n") else 0
    rest, _, below = text[query.end : query.end + 500].partition("\n")
    after = 2 if rest.strip() or marks else 1 if below.partition("\n")[0].strip(" \t>") else 0
    return f"\n{query.margin}".join([""] * before + lines + [""] * after) + marks


class Results:
    """The results of the queries in some editions. Each edition's queries run on that edition alone.

    In the GM's results, what the first of the players' editions lacks is marked as secret.
    """

    def __init__(self, editions: Sequence[Edition], memo: Memo) -> None:
        #: By the place of each edition, in the order in which they must be filled.
        self._fillers: dict[int, _Filler] = {}
        self.editions, players = list(editions), None
        for place, edition in sorted(enumerate(editions), key=lambda pair: pair[1].audience.gm):
            filler = self._fillers[place] = _Filler(edition, memo, players if edition.audience.gm else None)
            self.editions[place] = filler.edition.only(filler.filled(filler.edition.pages.values()))
            players = players or (None if edition.audience.gm else filler)

    def refilled(self, edited: Sequence[Sequence[Page]]) -> list[list[Page]]:
        """New versions of some pages of each edition, with their results. Later queries see these versions."""
        done = {}
        vars(self).pop("problems", None)
        for place, filler in self._fillers.items():
            for page in edited[place]:
                filler.answerer.replace(page)
            done[place] = filler.filled(edited[place])
        return [done[place] for place in sorted(done)]

    @cached_property
    def problems(self) -> list[Problem]:
        """Only the GM's lines are those of the files. Without that edition, a problem names just its note."""
        first, *_ = fillers = self._fillers.values()
        if of_the_gm := [filler for filler in fillers if filler.edition.audience.gm]:
            return [problem for filler in of_the_gm for problem in filler.problems() + filler.field_warnings()]
        return list(dict.fromkeys(problem._replace(line=0) for problem in first.problems()))


def filled_page(edition: Edition, page: Page) -> Page:
    """Its queries take it to be among the handouts, since the name of its own folder may be secret."""
    moved = page._replace(path=f"Handouts/{page.path.rpartition('/')[2]}", moved_from=page.source)
    (filled,) = _Filler(edition.only([*edition.pages.values(), moved]), Memo()).filled([moved])
    return filled._replace(path=page.path, moved_from=page.moved_from)
