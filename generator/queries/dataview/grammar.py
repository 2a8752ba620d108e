"""Reading a Dataview query: its type, its source and its commands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.problems import Problem, Refusal
from generator.queries.syntax import Call, Constant, Dialect, Lambda, Node, Operation, Parser, children, within_depth
from generator.queries.times import DATE, read_duration

_LETTER = r"\w\u2600-\u27bf\ufe0f\u200d\U0001f000-\U0001faff"
_NAME = rf"(?![0-9])[{_LETTER}][{_LETTER}-]*+"
_LINK = re.compile(r"(!?)\[\[([^\[\]]*)\]\]")
_PARAMETERS = re.compile(rf"\(\s*((?>(?:{_NAME}\s*,?\s*){{0,9}}))\)\s*=>")
DAY_WORDS = "now|today|tomorrow|yesterday|[se]o[wmy]|(?:start|end)-of-(?:week|month|year)"
_DATE = re.compile(rf"date\(\s*({DAY_WORDS}|{DATE})\s*\)")
#: The name of the call that `[[Note]]` becomes, since which note that means depends on the vault.
LINK = "[[]]"


def _own_term(parser: Parser) -> Node | None:
    before = parser.at
    if link := parser.take(_LINK):
        return Call(LINK, (Constant(link[2]), Constant(bool(link[1]))))
    if parameters := parser.take(_PARAMETERS):
        return Lambda(tuple(re.findall(_NAME, parameters[1])), parser.expression())
    if date := parser.take(_DATE):
        return Call("date", (Constant(date[1]),))
    if (found := parser.take(r"dur\(([^()]{1,200})\)")) and (duration := read_duration(found[1])):
        return Constant(duration)
    parser.at = before
    return None


DIALECT = Dialect(_NAME, False, (), _own_term, ("FROM", "WHERE", "LIMIT", "GROUP", "FLATTEN"))


class Column(NamedTuple):
    name: str
    node: Node


class Command(NamedTuple):
    """`word` is WHERE, SORT, LIMIT, GROUP or FLATTEN. Only SORT has several columns, each with a direction."""

    word: str
    columns: tuple[Column, ...]
    descending: tuple[bool, ...] = ()


class Query(NamedTuple):
    """`kind` is LIST, TABLE, TASK or CALENDAR.

    `source` is made of `and`, `or` and `!`, and of calls named `tag`, `folder`, `to` and `outgoing`.
    """

    kind: str
    with_id: bool
    columns: tuple[Column, ...]
    source: Node | None
    commands: tuple[Command, ...]

    @property
    def expressions(self) -> Iterator[Node]:
        for columns in (self.columns, *(command.columns for command in self.commands)):
            yield from (column.node for column in columns)


def read_query(text: str) -> Query:
    parser = Parser(text, DIALECT)
    if not (found := parser.take(r"(?i)(LIST|TABLE|TASK|CALENDAR)\b")):
        raise parser.expected("LIST, TABLE, TASK or CALENDAR")
    kind, with_id = found[1].upper(), not parser.take(r"(?i)WITHOUT\s+ID\b")
    # A field may be called `sort`, so that word starts a command only if more than a comma or FROM follows it.
    ended = parser.take(r"(?i)(?=\Z|(?:FROM|WHERE|LIMIT|GROUP\s+BY|FLATTEN)\s|SORT\s++(?!,|AS\b|FROM\b|WHERE\b|\Z))")
    columns = [] if ended or kind == "TASK" else [_column(parser)]
    while columns and kind == "TABLE" and parser.skip(","):
        columns.append(_column(parser))
    if kind == "CALENDAR" and not columns:
        raise parser.expected("a date")
    source = _source(parser) if parser.take(r"(?i)FROM\b") else None
    commands = []
    while parser.peek():
        commands.append(_command(parser))
    return Query(kind, with_id, tuple(columns), source, tuple(commands))


def _column(parser: Parser) -> Column:
    parser.peek()
    start, node = parser.at, parser.expression()
    written = " ".join(parser.text[start : parser.at].split())
    return Column(parser.label() if parser.take(r"(?i)AS\b") else written, node)


def _command(parser: Parser) -> Command:
    if not (found := parser.take(r"(?i)(WHERE|SORT|LIMIT|FLATTEN|GROUP(?=\s+BY\b))\b(?:(?<=P)\s+BY)?")):
        raise parser.expected("WHERE, SORT, LIMIT, GROUP BY or FLATTEN")
    if (word := found[1].upper()) != "SORT":
        return Command(word, (_column(parser),))
    columns: list[Column] = []
    descending = []
    while not columns or parser.skip(","):
        columns.append(Column("", parser.expression()))
        direction = parser.take(r"(?i)(ASC|DESC)(?:ENDING)?\b")
        descending.append(bool(direction and direction[1].upper() == "DESC"))
    return Command(word, tuple(columns), tuple(descending))


def _source(parser: Parser) -> Node:
    node = _one_source(parser)
    while found := parser.take(r"(?i)(and\b|&)|or\b|\|"):
        operator = "and" if found[1] else "or"
        in_run = isinstance(node, Operation) and node.operator == operator
        node = Operation(operator, (*(children(node) if in_run else [node]), _one_source(parser)))
    return within_depth(node)


def _one_source(parser: Parser) -> Node:
    if parser.skip("("):
        node = parser.deeper(lambda: _source(parser))
        parser.need(")")
        return node
    if parser.take("[-!]"):
        return Operation("!", (parser.deeper(lambda: _one_source(parser)),))
    if tag := parser.take(r"""#[^\s'!"#$%&()*+,.:;<=>?@^`{|}~\[\]\\]*"""):
        return Call("tag", (Constant(tag[0]),))
    if link := parser.take(_LINK):
        return Call("to", (Constant(link[2]),))
    if link := parser.take(rf"outgoing\(\s*{_LINK.pattern}\s*\)"):
        return Call("outgoing", (Constant(link[2]),))
    if parser.take(r"csv\("):
        raise Refusal(Problem("a CSV file cannot be a source here", remedy="use notes", code="query-syntax"))
    if (folder := parser.quoted()) is None:
        raise parser.expected('a #tag, a "folder" or a [[link]]')
    return Call("folder", (Constant(folder),))
