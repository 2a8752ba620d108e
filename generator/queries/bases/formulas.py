"""Working out the filters and formulas of a base."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

from generator.queries import limits
from generator.queries.bases.files import File
from generator.queries.bases.functions import FUNCTIONS, as_link, as_text, same
from generator.queries.evaluator import Names
from generator.queries.patterns import Pattern
from generator.queries.records.scope import Scope
from generator.queries.records.vault import EVERY_NOTE, Reader, Selector
from generator.queries.syntax import Call, Constant, Dialect, Member, Name, Node, Parser, parse
from generator.queries.times import UNITS, Duration, date_part, milliseconds, read_date, read_duration
from generator.queries.values import Record, tidy_number, wrong


def _pattern(parser: Parser) -> Node | None:
    found = parser.take(r"/((?>(?:\\.|\[(?>(?:\\.|[^\]\\\n])*)\]|[^/\\\[\n])+))/([a-z]*)")
    return Constant(Pattern(found[1], found[2])) if found else None


_DIALECT = Dialect(r"(?![0-9])[\w$]+", escapes=(("n", "\n"), ("t", "\t")), own_term=_pattern)


@lru_cache(maxsize=1024)
def parsed_formula(text: str) -> Node:
    node = parse(text, _DIALECT)
    Bases.check_calls(node)
    return node


class Entry(Record):
    """A row of a base. A bare name is a property of its note."""

    def __init__(self, file: File, scope: "Bases") -> None:
        self.file, self.identity, self.shown = file, file.identity, file.shown
        self._formulas, self._reader = _Formulas(self, scope), scope.reader

    def __getitem__(self, name: str) -> Any:
        if name in ("file", "formula", "note"):
            return {"file": self.file, "formula": self._formulas, "note": self}[name]
        return self._reader.field(self.file.facts.properties, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.file.facts.properties)


class _Formulas(Record):
    def __init__(self, entry: Entry, scope: "Bases") -> None:
        self._entry, self._scope = entry, scope
        self._values: dict[str, Any] = {}
        self._begun: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            node = parsed_formula(self._scope.formulas[name])
            if name in self._begun:
                raise wrong(f"the formula '{name}' depends on itself", "change it")
            if len(self._begun) >= limits.FORMULAS:
                raise limits.PastLimit(limits.FORMULAS, "formulas inside one another")
            self._begun.add(name)
            try:
                self._values[name] = self._scope.value(node, self._entry)
            finally:
                self._begun.remove(name)
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scope.formulas)


class Bases(Scope):
    functions = FUNCTIONS
    containing = (".contains",)

    def __init__(self, reader: Reader, formulas: Mapping[str, str]) -> None:
        super().__init__(reader)
        self.formulas = formulas

    @cached_property
    def this(self) -> Entry | None:
        file = File.at(self.reader.path, self.reader)
        return None if file is None else Entry(file, self)

    def named(self, name: str, names: Names) -> Any:
        return self.this if name == "this" else names.get(name)

    def member(self, owner: Any, key: Any) -> Any:
        if isinstance(owner, (list, str)):
            if key == "length":
                return len(owner)
            key = key + len(owner) if type(key) is int and key < 0 else key
        if isinstance(key, str):
            if isinstance(owner, datetime):
                return date_part(owner, key)
            if isinstance(owner, Duration) and key.removesuffix("s") in UNITS:
                return tidy_number(owner.measured_in(key.removesuffix("s")))
            if isinstance(owner, dict) and key not in owner:
                return owner.get(key.lower())
        return super().member(owner, key)

    def apply(self, node: Any, values: list[Any]) -> Any:
        """Outside `this.x`, a row stands for its file."""
        return super().apply(node, [value.file if isinstance(value, Entry) else value for value in values])

    def operate(self, sign: str, left: Any, right: Any) -> Any:
        if isinstance(left, datetime) and isinstance(right, str):
            right = (read_duration(right) if sign in "+-" else read_date(right)) or right
        if sign in ("=", "!="):
            return same(left, right) == (sign == "=")
        if sign in ("<", "<=", ">", ">=") and (left is None or right is None):
            return False
        if sign == "+" and (isinstance(left, str) or isinstance(right, str)):
            return as_text(left) + as_text(right)
        if sign == "-" and isinstance(left, datetime) and isinstance(right, datetime):
            return Duration(0, milliseconds(left - right))
        # The time between two dates is also a number of milliseconds.
        if isinstance(left, Duration) and type(right) in (int, float) and sign != "*":
            left = left.total
        return super().operate(sign, left, right)

    def column_of(self, node: Node) -> tuple[str, str] | None:
        match node:
            case Call("list", (inner,)):
                return self.column_of(inner)
            case Name(name) | Member(Name("note"), Constant(str(name))):
                return None if name in ("this", "file", "note", "formula") else ("properties", name.lower())
            case Member(Name("file"), Constant("name" | "path" | "folder" | "ext" as name)):
                return "file", name
        return None

    def fixed(self, node: Node) -> Any:
        value = super().fixed(node)
        return value.shown if isinstance(value, (Entry, File)) else value

    def candidates(self, test: Node) -> Selector:
        match test:
            case Call(".hasLink", (Name("file"), target)) if (link := self.fixed(target)) is not None:
                return "value", "file", "outlinks", ("link", as_link(self, link).path)
            case Call(".hasTag", (Name("file"), Constant(str(tag)))):
                return "text", "file", "tags", f"#{tag.lstrip('#')}"
            case Call(".inFolder", (Name("file"), Constant(str(folder)))) if folder.strip("/"):
                return "under", folder.strip("/")
        return self._with_loose_matches(super().candidates(test))

    def _with_loose_matches(self, selector: Selector) -> Selector:
        """Here text is also found in a link, and equals a date that it spells."""
        if selector[0] == "containing":
            return "any", selector, ("other than text", *selector[1:3])
        return EVERY_NOTE if selector[0] == "text" and read_date(selector[3]) else selector
