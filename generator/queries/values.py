"""The values that expressions work on: their types, their order and their text.

A value is None, a bool, a number, a str, a datetime, a list, a dict, or one of the classes here.
"""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from generator.problems import Refusal
from generator.queries import limits
from generator.queries.times import Duration, date_text


class Link(NamedTuple):
    """A link to a note or file. `path` is its whole path if it exists, and otherwise the name as written."""

    path: str
    display: str = ""
    #: A heading, or `^` and a block's id.
    part: str = ""
    embed: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2].removesuffix(".md")

    def __str__(self) -> str:
        target = self.path + (f"#{self.part}" if self.part else "")
        label = self.display or (f"{self.name} > {self.part}" if self.part else self.name)
        return f"{'!' * self.embed}[[{target}|{label}]]"


class Record(Mapping[str, Any]):
    """An object whose fields are worked out when they are asked for, such as a note."""

    #: Orders records, and tells them apart.
    identity: tuple[Any, ...] = ()
    #: What stands for the whole record when it is shown.
    shown: Any = None

    def __len__(self) -> int:
        return sum(1 for _ in self)


_TYPES = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
    datetime: "date",
    Duration: "duration",
    Link: "link",
}
#: Puts signs before digits and letters, as a dictionary does.
_SIGNS_FIRST = {ord(sign): rank for rank, sign in enumerate(" _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$")}


def type_of(value: Any) -> str:
    return _TYPES.get(type(value)) or ("object" if isinstance(value, Mapping) else _other_type(value))


def _other_type(value: Any) -> str:
    return "function" if callable(value) else "regexp"


def wrong(fault: str, remedy: str = "check the values that it is given") -> Refusal:
    """Says that an expression cannot be worked out for these values."""
    return Refusal(fault, remedy=remedy, code="query-value")


def tidy_number(number: float) -> float:
    """A whole number as an int, so that it is written without a point."""
    if not math.isfinite(number):
        raise wrong("a number is too large")
    return int(number) if abs(number) < 2**53 and number == int(number) else float(number)


def order(value: Any) -> tuple[Any, ...]:
    """Sort key for values of any type. Equal values have equal keys, which can be hashed."""
    kind = type_of(value)
    if kind == "string":
        return _text_order(value)
    if kind == "link":
        return kind, _text_order(value.path), value.part
    if kind == "array":
        return kind, tuple(map(order, value))
    if kind == "duration":
        return kind, value.total
    if isinstance(value, Record):
        return "record", value.identity
    if isinstance(value, dict):
        return kind, tuple(sorted((key, order(item)) for key, item in value.items()))
    return (kind, value) if kind in ("number", "boolean", "date") else ("" if value is None else "other",)


@lru_cache(maxsize=20_000)
def _text_order(text: str) -> tuple[str, ...]:
    lower = unicodedata.normalize("NFD", text.casefold())
    letters = lower if lower.isascii() else "".join(c for c in lower if not unicodedata.combining(c))
    return "string", letters.translate(_SIGNS_FIRST), lower, text.swapcase(), text


def equal(left: Any, right: Any) -> bool:
    """A number equals its own digits as text, since front matter is read without regard to quotes."""
    if type(left) is str or type(right) is str:
        return bool(digits(left) == digits(right))
    if left is None or right is None:
        return left is right
    return order(left) == order(right)


def digits(value: Any) -> Any:
    """A number as text. Any other value stays as it is."""
    return str(value) if type(value) in (int, float) else value


def truthy(value: Any) -> bool:
    if isinstance(value, Duration):
        return value.total != 0
    return isinstance(value, Record) or bool(value)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def distinct(values: Iterable[Any]) -> list[Any]:
    firsts: dict[tuple[Any, ...], Any] = {}
    for value in values:
        firsts.setdefault(order(value), value)
    return list(firsts.values())


def leaves(value: Any) -> Iterator[Any]:
    """The values in a list and in the lists inside it. Any other value is its own only leaf."""
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def check_length(length: float) -> None:
    if length > limits.TEXT:
        raise limits.PastLimit(limits.TEXT, "characters in a value")


def joined(texts: Iterable[str], separator: str) -> str:
    """Like `str.join`, but refuses before it makes a text that is too long."""
    kept, length = [], -len(separator)
    for text in texts:
        length += len(text) + len(separator)
        check_length(length)
        kept.append(text)
    return separator.join(kept)


def text_of(value: Any, null: str = "-", *, inner: bool = False) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return null
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, datetime):
        return date_text(value)
    if isinstance(value, Record):
        return text_of(value.shown, null, inner=inner)
    if isinstance(value, list):
        items = joined((text_of(item, null, inner=True) for item in value), ", ")
        return f"[{items}]" if inner else items
    if isinstance(value, dict):
        return "{ " + joined((f"{key}: {text_of(item, null, inner=True)}" for key, item in value.items()), ", ") + " }"
    return "<function>" if callable(value) else str(value)


def web_link(address: str, label: str = "") -> str:
    """A link to a page on the web, in Markdown."""
    whole = address if ":" in address else f"https://{address}"
    return f"[{label or address}](<{whole}>)"
