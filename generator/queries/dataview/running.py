"""Running a Dataview query, or an inline expression, on a vault."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import groupby, takewhile
from typing import Any

from generator.queries.dataview.functions import FUNCTIONS
from generator.queries.dataview.grammar import DIALECT, Command, Query, read_query
from generator.queries.dataview.notes import Item, Note
from generator.queries.evaluator import Names
from generator.queries.records.facts import Facts, link_to
from generator.queries.records.scope import Scope
from generator.queries.records.vault import EVERY_NOTE, FILE_FACTS, Reader, Selector
from generator.queries.results import Result, Row, single
from generator.queries.syntax import Call, Constant, Member, Name, Node, Operation, parse
from generator.queries.times import UNITS, Duration, date_part
from generator.queries.values import Link, Record, order, tidy_number, truthy, wrong


class Line(Record):
    """A row while a query runs: a note, a task or a group, with the names that commands have added to it."""

    def __init__(self, shown: Any, path: str, *layers: Mapping[str, Any], key: tuple[Any, ...] = ()) -> None:
        self.shown, self.path, self.layers, self.identity = shown, path, layers, key or order(shown)

    def __getitem__(self, name: str) -> Any:
        for layer in self.layers:
            try:
                return layer[name]
            except KeyError:
                continue
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for layer in self.layers for name in layer))

    def adding(self, name: str, value: Any) -> "Line":
        return Line(self.shown, self.path, {name: value}, *self.layers, key=(self.identity, order(value)))


class Dataview(Scope):
    functions = FUNCTIONS
    containing = ("contains", "econtains", "icontains")

    def __init__(self, reader: Reader, own: Facts | None = None) -> None:
        """`own` stands in for the note that the query is in."""
        super().__init__(reader)
        self._own = own

    @cached_property
    def this(self) -> Note | None:
        facts = self._own or self.reader.note(self.reader.path)
        return facts and Note(facts, self.reader)

    def named(self, name: str, names: Names) -> Any:
        if name == "this":
            return self.this
        return names if name == "row" and name not in names else names.get(name)

    def member(self, owner: Any, key: Any) -> Any:
        if not isinstance(key, str):
            return super().member(owner, key)
        if isinstance(owner, Link):
            facts = self.reader.note(owner.path)
            return facts and Note(facts, self.reader).get(key)
        if isinstance(owner, list):
            return [self.weighed(self.member(item, key)) for item in owner]
        if isinstance(owner, datetime):
            weeks = {"week": owner.day // 7 + 1, "weekyear": owner.isocalendar().week, "weekday": owner.isoweekday()}
            return weeks.get(key, date_part(owner, key))
        if isinstance(owner, Duration) and key.removesuffix("s") in UNITS:
            return tidy_number(owner.measured_in(key.removesuffix("s")))
        return super().member(owner, key)

    def operate(self, sign: str, left: Any, right: Any) -> Any:
        """Arithmetic on a number and a missing value is a fault, and so leaves that row out."""
        result, given = super().operate(sign, left, right), right if left is None else left
        if result is None and None in (left, right) and given is not None and not isinstance(given, datetime):
            raise wrong(f"one side of '{sign}' has no value", "give it one, or use default()")
        return result

    def column_of(self, node: Node) -> tuple[str, str] | None:
        match node:
            case Name(name) if name not in ("this", "row", "file"):
                return "fields", name.lower()
            case Member(Name("file"), Constant(str(name))) if name in FILE_FACTS or name == "outlinks":
                return "file", name
        return None

    def candidates(self, test: Node) -> Selector:
        match test:
            case Operation("=", (Name("file"), Member(Name("this"), Constant("file")))):
                return "paths", self.reader.path
        return super().candidates(test)

    def source(self, node: Node | None) -> Selector:
        match node:
            case Operation(operator, operands):
                return ({"and": "all", "or": "any", "!": "not"}[operator], *map(self.source, operands))
            case Call("tag", (Constant(tag),)):
                return "text", "file", "tags", tag
            case Call("to", (Constant(inside),)):
                return "value", "file", "outlinks", ("link", link_to(inside, self.reader.find).path)
            case Call("outgoing", (Constant(inside),)):
                return "paths", *(link.path for link in self.reader.links(link_to(inside, self.reader.find).path))
            case Call("folder", (Constant(folder),)) if folder := folder.strip("/"):
                return "folder or note", folder
        return EVERY_NOTE

    def lines(self, query: Query) -> list[Line]:
        """The rows that a query starts from."""
        selector = self.source(query.source)
        if query.kind == "TASK":
            notes = (Note(facts, self.reader) for facts in self.reader.notes(selector))
            return [
                Line(task, note.facts.path, task, note) for note in notes for task in self.weighed(note.file["tasks"])
            ]
        leading = takewhile(lambda command: command.word in ("WHERE", "SORT"), query.commands)
        tests = [self.candidates(command.columns[0].node) for command in leading if command.word == "WHERE"]
        return [
            Line(Link(facts.path), facts.path, Note(facts, self.reader))
            for facts in self.reader.notes(("all", selector, *tests))
        ]

    def after(self, command: Command, lines: list[Line]) -> list[Line]:
        name, node = command.columns[0]
        if command.word == "LIMIT":
            if type(limit := self.value(node, {})) not in (int, float):
                raise wrong("LIMIT needs a number", "give it one")
            return lines[: int(limit)]
        worked = list(self.for_each(lines, lambda line: [self.value(column.node, line) for column in command.columns]))
        if command.word == "WHERE":
            return [line for line, (passed,) in worked if truthy(passed)]
        if command.word == "FLATTEN":
            pairs = ((line, item) for line, (value,) in worked for item in (value if type(value) is list else [value]))
            return [line for _, line in self.for_each(pairs, lambda pair: pair[0].adding(name, pair[1]))]
        for place, descending in reversed(list(enumerate(command.descending or [False]))):
            worked.sort(key=lambda pair: order(pair[1][place]), reverse=descending)
        if command.word == "SORT":
            return [line for line, _ in worked]
        groups = [list(group) for _, group in groupby(worked, lambda pair: order(pair[1][0]))]
        keys = [group[0][1][0] for group in groups]
        return [
            Line(key, "", {"key": key, name: key, "rows": [line for line, _ in group]})
            for key, group in zip(keys, groups, strict=True)
        ]

    def run(self, query: Query) -> Result:
        lines, first_header = self.lines(query), "File"
        for command in query.commands:
            lines = lines and self.after(command, lines)
            first_header = command.columns[0].name if command.word == "GROUP" else first_header
        if query.kind == "TASK":
            return Result("list", list(self._task_rows(lines, 0)))
        worked = list(self.for_each(lines, lambda line: [self.value(column.node, line) for column in query.columns]))
        headers = tuple(column.name for column in query.columns)
        if query.kind == "CALENDAR":
            dated = sorted((pair for pair in worked if isinstance(pair[1][0], datetime)), key=lambda pair: pair[1][0])
            return Result("table", [Row([day, line.shown], line.path) for line, (day,) in dated], ("Date", "File"))
        with_id = query.with_id or not query.columns
        rows = [Row([line.shown] * with_id + cells, line.path) for line, cells in worked]
        headers = (first_header,) * with_id + headers
        if query.kind == "TABLE":
            return Result("table", rows, headers, stacked=True)
        return Result("list", [part for row in rows for part in _with_sublist(row)], headers)

    def _task_rows(self, lines: list[Line], depth: int) -> Iterator[Row]:
        """A task is shown with all that is under it, and then not again by itself."""
        listed: set[tuple[Any, ...]] = set()
        tasks = [line.shown for line in lines if line.path]
        for task in tasks:
            listed.update(item.identity for item, level in _family(task, 0) if level)
        for line in lines:
            if not line.path:
                yield Row([line.shown], depth=depth, heading=True)
                members = line["rows"] if isinstance(line["rows"], list) else [line["rows"]]
                yield from self._task_rows([member for member in members if isinstance(member, Line)], depth + 1)
            elif line.shown.identity not in listed:
                for item, level in _family(line.shown, depth):
                    self.spend(1)
                    yield Row([item["text"]], line.path, level, item.get("status") if item["task"] else None)


def _family(item: Item, depth: int) -> Iterator[tuple[Item, int]]:
    yield item, depth
    for child in item["children"]:
        yield from _family(child, depth + 1)


def _with_sublist(row: Row) -> list[Row]:
    """In a list, a value that is itself a list goes under the name of its note or group."""
    if len(row.cells) == 2 and isinstance(items := row.cells[1], list):
        return [row._replace(cells=row.cells[:1]), *(Row([None, item], row.path, 1) for item in items)]
    return [row]


@lru_cache(maxsize=1024)
def parsed_query(text: str) -> Query:
    query = read_query(text)
    for node in query.expressions:
        Dataview.check_calls(node)
    return query


@lru_cache(maxsize=1024)
def parsed_expression(text: str) -> Node:
    node = parse(text, DIALECT)
    Dataview.check_calls(node)
    return node


def run_query(text: str, reader: Reader) -> Result:
    return Dataview(reader).run(parsed_query(text))


def run_expression(text: str, reader: Reader, own: Facts | None = None) -> Result:
    return single(Dataview(reader, own).value(parsed_expression(text), {}))
