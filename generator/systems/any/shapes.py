"""Reading a typed value of any shape. Nothing here refuses anything."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from generator.systems.any.names import label_of
from generator.text.plain import plain

_DICE = r"[0-9]{0,3}[dD](?:[0-9]{1,4}|%)"
_TERM = rf"(?:{_DICE}|[0-9]{{1,6}}(?:[.,/][0-9]{{1,3}})?)"
_UNIT = r"ft\.?|feet|m|lbs?\.?|kg|gp|sp|cp"
_FIGURE = re.compile(
    rf"(?P<value>[-+−]?{_TERM}(?: ?[-+−] ?{_TERM}){{0,3}}[%+'′]?)(?: ?(?P<unit>{_UNIT}))?(?:,? ?\((?P<note>[^()]+)\))?"
)
_DATE = re.compile(r"[0-9]{1,4}-[0-9]{1,2}-[0-9]{1,4}")
_NAMES, _DESCRIPTIONS = ("name", "title", "item"), ("desc", "description", "text")


class Figure(NamedTuple):
    """A number or dice, as in `30 ft.` or `15 (chain shirt)`."""

    value: str
    unit: str
    note: str


def figure_of(value: Any) -> Figure | None:
    if not isinstance(value, str | int | float) or _DATE.fullmatch(str(value)):
        return None
    match = _FIGURE.fullmatch(str(value).strip())
    return Figure(match["value"], match["unit"] or "", plain(match["note"] or "")) if match else None


def whole_number(value: Any) -> int | None:
    """The number in `12`, `+3`, `45%` or `15 (chain shirt)`."""
    if type(value) is int:
        return value
    figure = figure_of(value)
    digits = figure.value.replace("−", "-").removesuffix("%") if figure else ""
    return int(digits) if re.fullmatch(r"[-+]?[0-9]+", digits) else None


def simplified(value: Any) -> Any:
    """The value, with `[{dex: 3}, {con: 2}]` as one map, and an unquoted `[[link]]` as text."""
    if not isinstance(value, list) or not value:
        return value
    if len(value) == 1 and isinstance(value[0], list):
        return text_of(value[0])
    if all(isinstance(item, dict) and len(item) == 1 for item in value):
        merged = {key: entry for item in value for key, entry in item.items()}
        return merged if len(merged) == len(value) and not _first(merged, _NAMES) else value
    return value


def text_of(value: Any) -> str:
    """Any value as one line of plain text."""
    if isinstance(value, list):
        items = items_of(value)
        return ("; " if any("," in item for item in items) else ", ").join(items)
    if not isinstance(value, dict):
        return _plain_line(str(value))
    name, text = entry_of(value)
    return f"{name} ({text})" if name and text else name or text


@lru_cache(maxsize=4096)
def _plain_line(typed: str) -> str:
    text = plain(" ".join(typed.split()))
    return {"true": "yes", "false": "no"}.get(text.lower(), text)


def entry_of(value: dict[str, Any]) -> tuple[str, str]:
    """A map as its `name`, if it has one, and the rest of it in words."""
    name, description = _first(value, _NAMES), _first(value, _DESCRIPTIONS)
    rest = [
        text if key == description else _part(str(key), item, text)
        for key, item in value.items()
        if key != name and ((text := text_of(item)) or not name)
    ]
    return text_of(value[name]) if name else "", "; ".join(rest).replace(".; ", ". ")


def _part(key: str, item: Any, text: str) -> str:
    """Entries with names of their own, such as the traits of an attack, need no label."""
    if isinstance(item, list) and item and all(isinstance(one, dict) and is_described(one) for one in item):
        return " ".join(": ".join(filter(None, entry_of(one))) for one in item)
    return f"{label_of(key)}: {text}" if text else label_of(key)


def is_described(value: dict[str, Any]) -> bool:
    return bool(_first(value, _DESCRIPTIONS))


def _first(value: dict[str, Any], keys: tuple[str, ...]) -> str:
    return next((key for key in value if str(key).lower() in keys), "")


def items_of(value: Any) -> list[str]:
    """A list, a map or a line with commas, as items. A comma inside brackets does not end an item."""
    if isinstance(value, dict):
        value = [value] if _first(value, _NAMES) else [{key: item} for key, item in value.items()]
    parts = [text_of(item) for item in value] if isinstance(value, list) else text_of(value).split(",")
    return joined_in_brackets(parts)


def joined_in_brackets(parts: list[str]) -> list[str]:
    """YAML ends an item at the comma of `[Sword (d8, bulky)]`, so such an item is joined up again."""
    items: list[str] = []
    for part in filter(None, map(str.strip, parts)):
        if items and items[-1].count("(") > items[-1].count(")"):
            items[-1] += f", {part}"
        else:
            items.append(part)
    return items
