"""Front matter, read as the text that was typed: `no`, `010` and `12:30` stay as they are."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from generator import limits
from generator.problems import Problem, Refusal

FENCED = re.compile(r"\A\s*---+[ \t]*\r?\n(?P<yaml>(?:.*\n)*?)[ \t]?(?:---+|\.\.\.)[ \t]*(?:\r?\n|\Z)")
_OPENED = re.compile(r"\A\s*---[ \t]*\n(?=(?:\s*#.*\n)*\s*[\w\"'-][\w \"'-]{0,60}:)")
_NULLS = ("", "~", "null", "Null", "NULL")
_MOST_VALUES = 200_000


class FrontMatter(NamedTuple):
    """Keys are in lower case. `twice` holds the keys that were repeated, or that hold a repeated key."""

    fields: dict[str, Any]
    lines: dict[str, int]
    twice: dict[str, int]
    end: int


def read_front_matter(text: str) -> FrontMatter:
    fenced = FENCED.match(text)
    if not fenced:
        if _OPENED.match(text):
            raise Refusal(Problem("the front matter is never closed", line=1, remedy="add a line of --- after it"))
        return FrontMatter({}, {}, {}, 0)
    first_line = text.count("\n", 0, fenced.start("yaml")) + 1
    # Tabs are not YAML, but people indent with them.
    source = fenced["yaml"]
    source = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), source) if "\t" in source else source
    reader = _Reader(iter(yaml.CBaseLoader(source).get_event, None), first_line)
    try:
        fields = reader.document()
    except yaml.YAMLError as error:
        if fenced[0].lstrip().startswith("----") and not re.match(r"[\w-]+:", source):
            return FrontMatter({}, {}, {}, 0)
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it holds a control character"
        if "mapping" in str(getattr(error, "context", "")) and "flow" not in str(error):
            mark = getattr(error, "problem_mark", mark)
        remedy = 'put a value that holds ":", "#" or a bracket in quotes, as in title: "Act 1: Fall"'
        if mark and re.search(r": +-\s*$", source.split("\n")[min(mark.line, source.count("\n"))]):
            cause, remedy = "a lone dash is no value", 'remove the dash, or put it in quotes: "-"'
        fault = f"the front matter is not valid YAML ({cause})"
        raise Refusal(Problem(fault, line=first_line + (mark.line if mark else 0), remedy=remedy)) from None
    if fields and not isinstance(fields, dict):
        if not re.match(r"\s*[\w-]+[:=]", source):
            return FrontMatter({}, {}, {}, 0)  # A note that opens with a rule, and has another further down.
        raise Refusal(Problem("the front matter has no fields", line=first_line, remedy="write each as key: value"))
    return FrontMatter(fields or {}, reader.lines, reader.twice, fenced.end())


class _Reader:
    """Builds values from YAML events, to keep lines and repeats and to bound depth and aliases."""

    def __init__(self, events: Iterator[Any], first_line: int) -> None:
        self.lines: dict[str, int] = {}
        self.twice: dict[str, int] = {}
        self._events, self._first_line = events, first_line
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size, self._key = 0, ""

    def document(self) -> Any:
        found = [self._value(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        return found[0] if found else None

    def _value(self, event: Any, depth: int) -> Any:
        size, self._size = self._size, self._size + 1
        if type(event) is yaml.ScalarEvent and not event.anchor and depth <= limits.DEPTH and size < _MOST_VALUES:
            return _text_of(event)
        line = self._first_line + event.start_mark.line
        if depth > limits.DEPTH or self._size > _MOST_VALUES:
            limit = f"{limits.DEPTH} deep" if depth > limits.DEPTH else f"{_MOST_VALUES:,} values"
            raise Refusal(Problem(f"the front matter is past the limit of {limit}", line=line, remedy="simplify it"))
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Refusal(Problem("a value starts with *", line=line, remedy="put it in quotes"))
            value, weight = self._anchors[event.anchor]
            self._size += weight
            return value
        if isinstance(event, yaml.ScalarEvent):
            value = _text_of(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._mapping(depth)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - size)
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._until(yaml.MappingEndEvent):
            key = str(self._value(event, depth + 1))
            if not depth:
                key = self._key = key.strip().lower()
                self.lines[key] = self._first_line + event.start_mark.line
            if key in mapping:
                self.twice[self._key] = self._first_line + event.start_mark.line
            mapping[key] = self._value(next(self._events), depth + 1)
        return mapping

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event


def _text_of(scalar: Any) -> str:
    return "" if not scalar.style and scalar.value in _NULLS else str(scalar.value)
