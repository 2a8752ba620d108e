"""The parts of an expression, and the parser that reads them. Dataview, Bases and games differ only by `Dialect`."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from generator.problems import Problem, Refusal
from generator.queries import limits
from generator.queries.values import tidy_number


class Constant(NamedTuple):
    value: Any


class Name(NamedTuple):
    name: str


class Member(NamedTuple):
    """`owner.key` or `owner[key]`."""

    owner: "Node"
    key: "Node"


class Operation(NamedTuple):
    """An operator with one operand or two. Each operator has one spelling here: `=`, `and`, `or`, `!`."""

    operator: str
    operands: tuple["Node", ...]


class Call(NamedTuple):
    """`name(arguments)`. A method's name starts with a dot, and its owner is the first argument."""

    name: str
    arguments: tuple["Node", ...]


class Lambda(NamedTuple):
    parameters: tuple[str, ...]
    body: "Node"


Node = Constant | Name | Member | Operation | Call | Lambda
Item = TypeVar("Item")


class Dialect(NamedTuple):
    #: A regular expression for a name.
    name: str = r"[^\W\d]\w*"
    #: Whether `and` binds more tightly than `or`. Dataview reads both from left to right.
    and_first: bool = True
    #: What a backslash and a letter stand for in quoted text. Any other pair stays as it is.
    escapes: tuple[tuple[str, str], ...] = ()
    #: Reads a term that only this dialect has, such as dice or a link, or gives None and reads nothing.
    own_term: Callable[["Parser"], Node | None] = lambda parser: None
    #: Words that end an expression, in capitals.
    keywords: tuple[str, ...] = ()


_SPACE = re.compile(r"(?>(?:\s|//.*)*)")
_OPERATOR = re.compile(r"[<>!=]==?|[-+*/%<>=≤≥≠×−]|&&?|\|\|?|(?i:and|or)\b")
_SPELLINGS = {"==": "=", "===": "=", "!==": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "−": "-"}
_SPELLINGS |= {"&": "and", "&&": "and", "|": "or", "||": "or"}
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_BINDING = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, 3), "+": 4, "-": 4, "*": 5, "/": 5, "%": 5}
_WORDS = {"true": True, "True": True, "false": False, "False": False, "null": None}
#: Methods whose first argument is worked out once for each item of a list.
_FOR_EACH_ITEM = ("filter", "map", "reduce")
QUOTED = r""""(?>(?:[^"\\]|\\[\s\S])*)"|'(?>(?:[^'\\]|\\[\s\S])*)'"""


class Parser:
    """Reads expressions from a text. A query's parser reads its own words between them."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        if len(text) > limits.SOURCE:
            raise limits.PastLimit(limits.SOURCE, "characters")
        self.text, self.dialect, self.at, self._depth = text, dialect, 0, 0

    def peek(self) -> str:
        """The next character that is not space or a comment."""
        self.at = _SPACE.match(self.text, self.at).end()  # type: ignore[union-attr]
        return self.text[self.at : self.at + 1]

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        """Reads what a regular expression matches here, if it does."""
        self.peek()
        if found := re.compile(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def skip(self, sign: str) -> bool:
        found = self.peek() == sign
        self.at += found
        return found

    def need(self, sign: str) -> None:
        if not self.skip(sign):
            raise self.expected(f"'{sign}'")

    def expected(self, what: str) -> Refusal:
        """A refusal whose line counts from the first line of the text."""
        place = f"at '{self.text[self.at :].splitlines()[0][:30].strip()}'" if self.peek() else "at the end"
        line = self.text.count("\n", 0, min(self.at, len(self.text.rstrip()))) + 1
        return Refusal(Problem(f"expected {what} {place}", line=line, remedy="correct it", code="query-syntax"))

    def deeper(self, read: Callable[[], Item]) -> Item:
        """Reads something that stands inside something else."""
        self._depth += 1
        if self._depth > limits.DEPTH // 2:
            raise limits.PastLimit(limits.DEPTH // 2, "brackets inside one another")
        found = read()
        self._depth -= 1
        return found

    def expression(self) -> Node:
        return within_depth(self._operations(0))

    def _operations(self, weakest: int) -> Node:
        node = self.deeper(self._signed)
        while True:
            before = self.at
            found = self.take(_OPERATOR)
            operator = _SPELLINGS.get(found[0], found[0].lower()) if found else ""
            binding = 1 if operator == "and" and not self.dialect.and_first else _BINDING.get(operator, 0)
            if binding <= weakest:
                self.at = before
                return node
            right = self._operations(binding)
            # A long run of `or` is one operation, so that it does not count as deep.
            in_run = binding <= 2 and isinstance(node, Operation) and node.operator == operator
            node = Operation(operator, (*children(node), right) if in_run else (node, right))

    def _signed(self) -> Node:
        self.peek()
        node = self.dialect.own_term(self)
        if node is None and (sign := self.take("[-−!+]")):
            return Operation(_SPELLINGS.get(sign[0], sign[0]), (self.deeper(self._signed),))
        node = self._term() if node is None else node
        while True:
            before = self.at
            if self.text.startswith("[", self.at) and self.skip("["):
                node = Member(node, self._operations(0))
                self.need("]")
            elif isinstance(node, (Lambda, Member)) and self.text.startswith("(", self.at):
                node = Call("()", (node, *self._arguments()))
            elif self.skip("."):
                node = self._after_dot(node)
            else:
                self.at = before
                return node

    def _after_dot(self, owner: Node) -> Node:
        if not (name := self.take(self.dialect.name)):
            raise self.expected("a name")
        if not self.text.startswith("(", self.at):
            return Member(owner, Constant(name[0]))
        arguments = self._arguments()
        if name[0] in _FOR_EACH_ITEM and arguments:
            arguments[0] = Lambda(("value", "index", "acc"), arguments[0])
        return Call("." + name[0], (owner, *arguments))

    def _term(self) -> Node:
        if self.skip("("):
            node = self._operations(0)
            self.need(")")
            return node
        if self.skip("["):
            return Call("[]", tuple(self._items(lambda: self._operations(0), "]")))
        if self.skip("{"):
            return Call("{}", tuple(node for pair in self._items(self._pair, "}") for node in pair))
        if number := self.take(r"[0-9]+(?:\.[0-9]+)?"):
            return Constant(tidy_number(float(number[0])))
        if (text := self.quoted()) is not None:
            return Constant(text)
        before = self.at
        name = self.take(self.dialect.name)
        if not name or name[0].upper() in self.dialect.keywords:
            self.at = before
            raise self.expected("a value")
        if self.text.startswith("(", self.at):
            return Call(name[0], tuple(self._arguments()))
        return Constant(_WORDS[name[0]]) if name[0] in _WORDS else Name(name[0])

    def quoted(self) -> str | None:
        if self.peek() not in ("'", '"') or not (found := self.take(QUOTED)):
            return None
        escapes = {found[0][0]: found[0][0], "\\": "\\", **dict(self.dialect.escapes)}
        return re.sub(r"\\(.)", lambda pair: escapes.get(pair[1], pair[0]), found[0][1:-1])

    def label(self) -> str:
        """Reads a name or quoted text."""
        if name := self.take(self.dialect.name):
            return name[0]
        if (text := self.quoted()) is None:
            raise self.expected("a name")
        return text

    def _pair(self) -> tuple[Node, Node]:
        key = self.label()
        self.need(":")
        return Constant(key), self._operations(0)

    def _arguments(self) -> list[Node]:
        self.need("(")
        return self._items(lambda: self._operations(0), ")")

    def _items(self, read: Callable[[], Item], closer: str) -> list[Item]:
        items: list[Item] = []
        while not self.skip(closer):
            if items and not self.skip(","):
                raise self.expected(f"',' or '{closer}'")
            items.append(read())
        return items


def parse(text: str, dialect: Dialect) -> Node:
    parser = Parser(text, dialect)
    node = parser.expression()
    if parser.peek():
        raise parser.expected("an operator")
    return node


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Operation):
        return node.operands
    if isinstance(node, Call):
        return node.arguments
    if isinstance(node, Member):
        return node.owner, node.key
    return (node.body,) if isinstance(node, Lambda) else ()


def within_depth(node: Node) -> Node:
    level = [node]
    for _ in range(limits.DEPTH):
        if not (level := [child for parent in level for child in children(parent)]):
            return node
    raise limits.PastLimit(limits.DEPTH, "operations inside one another")


def walk(node: Node) -> Iterator[Node]:
    """A node and every node inside it, from left to right."""
    yield node
    for child in children(node):
        yield from walk(child)
