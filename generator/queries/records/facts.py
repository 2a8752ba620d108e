"""What queries know of one note: its fields as typed values, and its tags."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from generator.queries.times import read_date, read_duration
from generator.queries.values import Link, tidy_number
from generator.text.inline_fields import blank_code, inline_fields, plain_name
from generator.text.links import LINK, WIKILINK, read_wikilink

#: The path of the note or file that a name means, if there is one.
Find = Callable[[str], str | None]

#: Many digits after a zero, as in a telephone number, stay as text.
_NUMBER = re.compile(r"-?(?:0[0-9]{0,3}|[1-9][0-9]{0,14})(?:\.[0-9]{1,15})?")
_BOOLEANS = {"true": True, "false": False}
_LINK = re.compile(WIKILINK.pattern + r"|(!?)\[([^\[\]\n]*)\]\((?:<([^<>:\n]+)>|([^\s():]+))\)")
_TASK = re.compile(r"[ \t>\x0e]*+(?:[-*+]|[0-9]+[.)]) \[.\] ")
_ITEM = re.compile(rf'\s*+("(?>(?:[^"\\]|\\.)*)"|!?{LINK}|[^,]++)\s*+(?:,|$)')


class Facts(NamedTuple):
    """Field names are in lower case."""

    path: str
    #: The front matter, which is all that Bases and Meta Bind read.
    properties: dict[str, Any]
    #: The front matter and the fields in the text, as Dataview reads them.
    fields: dict[str, Any]
    #: Each starts with `#`.
    tags: list[str]


def read_facts(
    path: str, front: Mapping[str, Any], inline: Iterable[tuple[str, str]], tags: Iterable[str], find: Find
) -> Facts:
    """`front` is front matter as it was typed, in which every single value is text. `inline` is from `own_inline`."""
    properties = {key.lower(): typed(value, find) for key, value in front.items()}
    pairs = [(key, _with_durations(value)) for key, value in properties.items()]
    pairs += [(key, inline_value(value, find)) for key, value in inline]
    fields = merged(pairs)
    same = list(fields.items()) == list(properties.items())  # One dictionary is half as much to keep and to load.
    return Facts(path, properties, properties if same else fields, [f"#{tag}" for tag in tags])


def own_inline(text: str) -> list[tuple[str, str]]:
    """The name and value of each field in a note's text. A field on a task belongs to that task alone."""
    return [field[:2] for field in inline_fields(text) if not _TASK.match(text, text.rfind("\n", 0, field.start) + 1)]


def link_to(inside: str, find: Find, embed: bool = False) -> Link:
    """The link that `[[inside]]` is."""
    link = read_wikilink(inside)
    return Link(find(link.name) or link.name, link.label, link.anchor, embed)


def written_links(text: str) -> list[tuple[str, bool]]:
    """Each link outside code, as it would stand between double brackets, and whether it is an embed."""
    return [
        (found[2] or f"{unquote(found[5] or found[6])}|{found[4]}", bool(found[1] or found[3]))
        for found in _LINK.finditer(blank_code(text) if "[" in text else "")
    ]


def typed(value: Any, find: Find) -> Any:
    if isinstance(value, dict):
        return {str(key): typed(item, find) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        # YAML reads a [[link]] with no quotes as a list within a list.
        if len(value) == 1 and isinstance(inner := value[0], list) and len(inner) == 1 and isinstance(inner[0], str):
            return link_to(inner[0], find)
        return [typed(item, find) for item in value]
    if not isinstance(value, str):
        return value
    if link := WIKILINK.fullmatch(value):
        return link_to(link[2], find, bool(link[1]))
    if _NUMBER.fullmatch(value):
        return tidy_number(float(value))
    if value[:4].isdigit() and " " not in value and (date := read_date(value)):
        return date
    return _BOOLEANS.get(value.lower(), value or None)


def _with_durations(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_durations, value))
    if isinstance(value, dict):
        return {key: _with_durations(item) for key, item in value.items()}
    return read_duration(value) or value if isinstance(value, str) and value[:1].isdigit() else value


def inline_value(text: str, find: Find) -> Any:
    """The value after `::`. Commas make a list, unless there is text among its items that has no quotes."""

    def one(item: str) -> Any:
        return item[1:-1] if re.fullmatch(r'"[^"]*"', item) else _with_durations(typed(item, find))

    whole = one(text)
    if whole != text or "," not in text or re.fullmatch(r"[0-9]{1,3}(?:,[0-9]{3})+", text):
        return whole
    items = [item.strip() for item in _ITEM.findall(text)]
    if all(one(item) != item or re.fullmatch(r"#\S+", item) for item in items):
        return list(map(one, items))
    return text


def merged(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Fields by name and by plain name. One that is given several times is a list."""
    values: dict[str, list[Any]] = {}
    for key, value in pairs:
        for name in dict.fromkeys((key.lower(), plain_name(key) or key.lower())):
            values.setdefault(name, []).append(value)
    return {name: found[0] if len(found) == 1 else found for name, found in values.items()}
