"""Whether a note's first heading is its title."""

import re
from functools import lru_cache
from typing import NamedTuple

from generator.editions.labels import is_named
from generator.text.blocks import without_code
from generator.text.plain import plain
from generator.text.sections import split_attributes
from generator.words import fold

_OPENING = re.compile(r"\s*+# (.{1,500})(?:\n|\Z)")
_SECRET = re.compile("\x0e[^\x0f]*\x0f?")


class OpeningHeading(NamedTuple):
    words: str
    attributes: str
    end: int


def opening_heading(text: str) -> OpeningHeading | None:
    """The top-level heading that a text starts with. Its words leave out what the GM's text marks as secret."""
    if not (found := _OPENING.match(text)):
        return None
    words, attributes = split_attributes(found[1].strip(" #"))
    return OpeningHeading(plain(_SECRET.sub("", words)), attributes, found.end())


@lru_cache(maxsize=4096)
def without_title(text: str, title: str) -> str:
    """The text, less a first heading that only repeats the title. Every other line stays where it was."""
    heading = opening_heading(text)
    if heading and fold(heading.words) == fold(title):
        return "\n" * text.count("\n", 0, heading.end) + text[heading.end :]
    return text


def heading_title(text: str) -> str:
    """The opening heading, unless it only names a section, holds a query, or has another of its level after it."""
    heading = opening_heading(text)
    if not heading or is_named(heading.words, "stock") or re.search(r"`(?:\$?=|VIEW\[)|\{\{", text[: heading.end]):
        return ""
    has_others = "\n# " in text[heading.end - 1 :] and "\n# " in without_code(text)[heading.end - 1 :]
    return "" if has_others else heading.words
