"""Dataview's fields in a note's text: `key:: value` as a line, and `[key:: value]` or `(key:: value)` within one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from generator.text.blocks import outline

_OPENER = re.compile(r"([\[(])([^\[\]()\n:]{1,100})::")
_WHOLE_LINE = re.compile(
    r"(?>(?:[ \t>\x0e]|[-*+] (?:\[.\] )?|[0-9]+[.)] |#+ )*)"
    r"(?P<mark>[*_~=]*+)(?P<key>[^\[\]()|:.,;!?\"`<>*~=\n]{1,100}?)(?:(?P=mark)::|::(?P=mark))(?!:)"
)


class InlineField(NamedTuple):
    """`bracket` is `[`, `(`, or empty for a field that has a line to itself. `start` to `end` is all of it."""

    key: str
    value: str
    bracket: str
    start: int
    end: int


def inline_fields(text: str) -> list[InlineField]:
    """The fields outside code, in order."""
    if "::" not in text:
        return []
    visible = blank_code(text)
    found: list[InlineField] = []
    for line in re.finditer(r"(?m)^(?=.*::).*", visible):
        bracketed = list(_bracketed(text, visible, *line.span()))
        if not bracketed and (whole := _WHOLE_LINE.match(visible, *line.span())):
            key = whole["key"].strip()
            value = text[whole.end() : line.end()].strip()
            found += [InlineField(key, value, "", whole.start("mark"), line.end())] if key else []
        found += bracketed
    return found


@lru_cache(maxsize=4096)
def plain_name(key: str) -> str:
    """The name by which Dataview also knows a field: `Hit Points!` is `hit-points`."""
    return re.sub(r"[^\w\-\u2600-\u27bf\U0001f000-\U0001faff]", "", re.sub(r"\s+", "-", key.lower()))


def blank_code(text: str) -> str:
    """The text with its code blanked out, even a fence that is never closed, and everything else where it was."""
    pieces, at = [], 0
    for start, end in outline(text).code if "`" in text or "~~~" in text else ():
        pieces += [text[at:start], "\n".join("`" * len(line) for line in text[start:end].split("\n"))]
        at = end
    return "".join(pieces) + text[at:]


def _bracketed(text: str, visible: str, at: int, end: int) -> Iterator[InlineField]:
    closers, open_at = {}, {"[": list[int](), "(": list[int]()}
    for bracket in re.compile(r"\\.|[\[\]()]").finditer(visible, at, end):
        if bracket[0] in open_at:
            open_at[bracket[0]].append(bracket.start())
        elif bracket[0] in "])" and (waiting := open_at["[" if bracket[0] == "]" else "("]):
            closers[waiting.pop()] = bracket.start()
    while opener := _OPENER.search(visible, at, end):
        at = opener.end()
        # `[[Act::One]]`, `[a::b](address)` and `[label](a::b)` are links.
        closer, before = closers.get(opener.start()), visible[opener.start() - 1 : opener.start()]
        if closer and before + opener[1] not in ("[[", "](") and not visible.startswith("](", closer):
            key = text[opener.start(2) : opener.end(2)].strip(" *_~=")
            yield InlineField(key, text[at:closer].strip(), opener[1], opener.start(), closer + 1)
            at = closer + 1


def with_fields_shown(text: str, empty: str = "") -> str:
    """Writes each field as a label in bold and its value. In round brackets, it is the value alone.

    `empty` stands in for a value that was not given.
    """
    pieces, at = [], 0
    for field in inline_fields(text):
        if not field.bracket and not re.search(r"::[*_]*(?:\s|$)", text[field.start : field.end]):
            continue  # As in `std::vector`. Dataview leaves it as it is, too.
        label = "" if field.bracket == "(" else f"**{field.key}:** "
        pieces += [text[at : field.start], (label + (field.value or empty)).rstrip()]
        at = field.end
    return "".join(pieces) + text[at:]
