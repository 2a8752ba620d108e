"""Readers that turn what people type in front matter or after `--set` into typed values.

Front matter arrives as text, lists and dicts. Each reader also accepts its own result, and raises
`Refusal` with what is wrong and how to mend it; the caller adds the file, line and field.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from generator.problems import Refusal, unknown
from generator.words import fold

T = TypeVar("T")
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise Refusal("should be one piece of text", remedy="put it in quotes")
    return " ".join(str(value).split())


def flag(value: Any) -> bool:
    if fold(text(value)) not in _FLAGS:
        raise Refusal(f"'{value}' is neither true nor false", remedy="write one of those")
    return _FLAGS[fold(text(value))]


def number(low: int, high: int, rule: str = "") -> Callable[[Any], int]:
    """A whole number in a range. `rule` names the rule that sets the range."""

    def read(value: Any) -> int:
        typed = re.fullmatch(r"([+-]?[0-9]{1,3}(?:,?[0-9]{3}){0,3})(?:\.0+)?", text(value).replace("−", "-"))
        if not typed or not low <= (whole := int(typed[1].replace(",", ""))) <= high:
            because = f" ({rule})" if rule else ""
            raise Refusal(f"'{value}' is not possible{because}", remedy=f"use a whole number from {low} to {high}")
        return whole

    return read


def one_of(what: str, *choices: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        for choice in choices:
            if fold(choice.replace("_", " ")) == fold(text(value).replace("_", " ")):
                return choice
        raise Refusal(unknown(what, text(value), choices))

    return read


def list_of(read_item: Callable[[Any], T]) -> Callable[[Any], list[T]]:
    """A list, or one line with commas."""

    def read(value: Any) -> list[T]:
        if isinstance(value, dict):
            raise Refusal("should be a list", remedy="write it like [one, two]")
        items = value if isinstance(value, list) else [item.strip() for item in str(value).split(",")]
        return [read_item(item) for item in items if item != ""]

    return read


def mapping_of(read_item: Callable[[Any], T], read_key: Callable[[Any], str] = text) -> Callable[[Any], dict[str, T]]:
    def read(value: Any) -> dict[str, T]:
        if isinstance(value, list) and all(isinstance(item, dict) for item in value):
            value = {key: entry for item in value for key, entry in item.items()}
        if not isinstance(value, dict):
            raise Refusal("should be names with values", remedy="write it like {One: 3, Two: 2}")
        result: dict[str, T] = {}
        for key, item in value.items():
            if fold(read_key(key)) in map(fold, result):
                raise Refusal(f"'{key}' is given twice", remedy="keep one")
            try:
                result[read_key(key)] = read_item(item)
            except Refusal as refusal:
                raise refusal.in_field(key) from None
        return result

    return read


texts = list_of(text)
