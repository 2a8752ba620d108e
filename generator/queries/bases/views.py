"""Reading a base, and laying out the files of one of its views."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from generator.problems import Problem, Refusal, unknown
from generator.queries import limits
from generator.queries.bases.files import File
from generator.queries.bases.formulas import Bases, Entry, parsed_formula
from generator.queries.bases.functions import picture
from generator.queries.records.vault import Reader
from generator.queries.results import Result, Row
from generator.queries.syntax import Constant, Member, Name, Node, Operation
from generator.queries.values import Link, as_list, leaves, order, truthy
from generator.text.front_matter import read_front_matter

_SUMMARIES = {
    "Average": "values.mean().round(2)",
    "Min": "values.min()",
    "Max": "values.max()",
    "Sum": "values.sum()",
    "Range": "max(values) - min(values)",
    "Median": "values.median()",
    "Stddev": "values.stddev().round(2)",
    "Earliest": 'min(values.filter(value.isType("date")))',
    "Latest": 'max(values.filter(value.isType("date")))',
    "Checked": "values.filter(value == true).length",
    "Unchecked": "values.filter(value == false).length",
    "Empty": "values.filter(value.isEmpty()).length",
    "Filled": "values.filter(!value.isEmpty()).length",
    "Unique": "values.filter(!value.isEmpty()).unique().length",
}
_FILE_LABELS = {"name": "Name", "ctime": "Created", "mtime": "Modified", "ext": "Extension"}


class Base(NamedTuple):
    filters: Any
    formulas: dict[str, str]
    #: Display names, by the full name of a property.
    labels: dict[str, str]
    summaries: dict[str, str]
    views: list[dict[str, Any]]

    @property
    def view_names(self) -> list[str]:
        return [str(view.get("name", "")) for view in self.views]


def _misshapen(key: str, shape: str) -> Refusal:
    return Refusal(f"'{key}' must be {shape}", remedy="correct it", code="query-syntax")


def _mapping(owner: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := owner.get(key) or {}, dict):
        raise _misshapen(key, "names with values")
    return value


def _full_name(name: Any) -> str:
    return str(name) if re.match(r"(?:file|note|formula)\.", str(name)) else f"note.{name}"


@lru_cache(maxsize=256)
def read_base(text: str) -> Base:
    if len(text) > limits.SOURCE:
        raise limits.PastLimit(limits.SOURCE, "characters")
    try:
        fields = read_front_matter(f"---\n{text.removeprefix('---')}\n---\n").fields
    except Refusal as refusal:
        line = max(refusal.problems[0].line - 1, 1)
        raise Refusal(Problem("it is not valid YAML", line=line, remedy="correct it", code="query-syntax")) from None
    views = as_list(fields.get("views") or {})
    if (text.strip() and not fields) or not all(isinstance(view, dict) for view in views):
        raise _misshapen("views", "a list of views, each with a type and a name")
    properties = _mapping(fields, "properties")
    labels = {_full_name(name): str(_mapping(properties, name).get("displayName", "")) for name in properties}
    formulas, summaries = ({k: str(v) for k, v in _mapping(fields, key).items()} for key in ("formulas", "summaries"))
    return Base(fields.get("filters"), formulas, labels, _SUMMARIES | summaries, views)


def _test(filters: Any) -> Node:
    if not filters:
        return Constant(True)
    if isinstance(filters, str):
        return parsed_formula(filters)
    if not isinstance(filters, dict) or not set(filters) <= {"and", "or", "not"}:
        raise _misshapen("filters", "a test, or a list of tests under 'and', 'or' or 'not'")
    tests = []
    for word, parts in filters.items():
        nodes = tuple(map(_test, as_list(parts or None)))
        joined = Operation("and" if word == "and" or not nodes else "or", nodes)
        tests.append(Operation("!", (joined,)) if word == "not" and nodes else joined)
    return Operation("and", tuple(tests))


def _natural(value: Any) -> tuple[Any, ...]:
    """Sort key: a link by its name, and `Room 2` before `Room 10`."""
    if isinstance(value, list):
        return "array", tuple(map(_natural, value))
    text = value.display or value.name if isinstance(value, Link) else value
    return order(re.sub("[0-9]+", lambda number: number[0].zfill(12), text) if isinstance(text, str) else text)


class _View:
    def __init__(self, base: Base, view: dict[str, Any], reader: Reader) -> None:
        self._base, self._view, self._scope = base, view, Bases(reader, base.formulas)
        self._columns = [_full_name(name) for name in as_list(view.get("order") or "file.name")]

    def _or_nothing(self, work: Callable[[], Any]) -> Any:
        """A formula that fails for one file leaves that cell empty."""
        try:
            return work()
        except Refusal as refusal:
            if refusal.problems[0].code != "query-value":
                raise
            return None

    def _cell(self, entry: Entry, column: str) -> Any:
        space, _, name = column.partition(".")
        if column in ("file.name", "file.basename", "file.file"):
            return entry.shown
        return self._or_nothing(lambda: self._scope.value(Member(Name(space), Constant(name)), entry))

    def _label(self, column: str) -> str:
        space, _, name = column.partition(".")
        return self._base.labels.get(column) or (_FILE_LABELS.get(name, name) if space == "file" else name)

    def _entries(self) -> list[Entry]:
        scope, reader = self._scope, self._scope.reader
        test = Operation("and", (_test(self._base.filters), _test(self._view.get("filters"))))
        selector = scope.candidates(test)
        files = [File(facts, reader) for facts in reader.notes(selector)]
        if not _only_notes(selector):
            files += [file for path in reader.ask("attachments") if (file := File.at(path, reader)) is not None]
        tested = scope.for_each((Entry(file, scope) for file in files), lambda entry: truthy(scope.value(test, entry)))
        entries = self._sorted([entry for entry, passed in tested if passed], {"property": "file.name"})
        for rule in reversed(as_list(self._view.get("sort") or None)):
            entries = self._sorted(entries, rule)
        limit = str(self._view.get("limit", ""))
        return entries[: int(limit) or None] if re.fullmatch("[0-9]{1,9}", limit) else entries

    def _sorted(self, entries: list[Entry], rule: Any) -> list[Entry]:
        """Files that lack the property come last, in either direction."""
        column = _column_in(rule)
        pairs = [(self._cell(entry, column), entry) for entry in entries]
        known = [pair for pair in pairs if pair[0] is not None]
        descending = isinstance(rule, dict) and str(rule.get("direction")).upper() == "DESC"
        known.sort(key=lambda pair: _natural(pair[0]), reverse=descending)
        return [entry for _, entry in known] + [entry for value, entry in pairs if value is None]

    def _summary(self, entries: list[Entry]) -> list[Row]:
        asked = {_full_name(column): str(name) for column, name in _mapping(self._view, "summaries").items()}

        def cell(column: str) -> Any:
            if asked.get(column) not in self._base.summaries:
                return None
            values = {"values": [self._cell(entry, column) for entry in entries]}
            node = parsed_formula(self._base.summaries[asked[column]])
            value = self._or_nothing(lambda: self._scope.value(node, values))
            return None if value is None else {asked[column]: value}

        return [Row(list(map(cell, self._columns)), heading=True)] if asked and entries else []

    def _rows(self, entries: list[Entry], depth: int) -> list[Row]:
        rows = [Row([self._cell(e, name) for name in self._columns], e.file.facts.path, depth) for e in entries]
        if self._view.get("type") == "cards":
            covers = (self._cover(entry) for entry in entries)
            return [row._replace(cells=[cover, *row.cells]) for row, cover in zip(rows, covers, strict=True)]
        if self._view.get("type") != "list":
            return rows + self._summary(entries)
        if self._view.get("indentProperties") != "true":
            return rows
        return [
            Row([None] * place + [cell], row.path, depth + bool(place))
            for row in rows
            for place, cell in enumerate(row.cells)
        ]

    def _cover(self, entry: Entry) -> Any:
        value = self._cell(entry, _full_name(self._view["image"])) if self._view.get("image") else None
        first = next(leaves(value), None)
        if isinstance(first, str) and first.startswith("!["):
            return first
        return None if isinstance(first, datetime) else picture(self._scope, first)

    def result(self) -> Result:
        entries, view = self._entries(), self._view
        if grouping := view.get("groupBy"):
            rows, column = [], _column_in(grouping)
            pairs = [(self._cell(entry, column), entry) for entry in self._sorted(entries, grouping)]
            for _, group in groupby(pairs, lambda pair: _natural(pair[0])):
                keys, members = zip(*group, strict=True)
                heading = {self._label(column): "None" if keys[0] is None else keys[0]}
                rows += [Row([heading], heading=True), *self._rows(list(members), 1)]
        else:
            rows = self._rows(entries, 0)
        labels = tuple(map(self._label, self._columns))
        if view.get("type") == "cards":
            return Result("cards", rows, ("", *labels))
        if view.get("type") == "list":
            numbered = str(view.get("markers", "")).startswith("number")
            return Result("numbers" if numbered else "list", rows, labels, str(view.get("separator") or ", "))
        return Result("table", rows, labels)


def _column_in(rule: Any) -> str:
    return _full_name(rule.get("property") or rule.get("column") if isinstance(rule, dict) else rule)


def _only_notes(selector: tuple[Any, ...]) -> bool:
    """Whether a selector asks for a property, a tag or a link, none of which an attachment has."""
    if selector[0] in ("all", "any"):
        return (any if selector[0] == "all" else all)(map(_only_notes, selector[1:]))
    return selector[0] not in ("under", "paths") and (selector[1] != "file" or selector[2] in ("tags", "outlinks"))


def run_base(text: str, view_name: str, reader: Reader, may_show: Callable[[str], bool] | None = None) -> Result:
    """The view of that name, or the first. A view of a type that we do not draw, such as a map, is a table.

    A view whose name `may_show` refuses is treated as if it were not there.
    """
    base = read_base(text)
    if may_show:
        base = base._replace(views=[view for view in base.views if may_show(str(view.get("name", "")))])
        if not base.views:
            return Result("table", [])
    names = [name.casefold() for name in base.view_names]
    if view_name and view_name.casefold() not in names:
        raise Refusal(unknown("view", view_name, base.view_names)._replace(code="query-syntax"))
    return _View(base, base.views[names.index(view_name.casefold()) if view_name else 0], reader).result()
