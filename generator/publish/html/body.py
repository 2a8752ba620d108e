"""A converted note. Its HTML points at `ref:N` wherever it needs something from outside its own text."""

import html
import re
from typing import NamedTuple

_WITHIN_A_LINE = re.compile(r"</?(?:a|em|strong|mark|span|code|del|b|i)\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")


class Ref(NamedTuple):
    """`kind` is link, embed, url, tag, dice, roller, table or odds. An embed may be a note or a picture."""

    kind: str
    name: str
    anchor: str = ""


class Heading(NamedTuple):
    level: int
    id: str
    text: str


class Pin(NamedTuple):
    """A link at a percentage across and down a map."""

    ref: Ref
    label: str
    x: float
    y: float
    secret: bool


class Body(NamedTuple):
    """`words` is the text alone, for search, and `summary` its first paragraph."""

    html: str
    refs: tuple[Ref, ...]
    headings: tuple[Heading, ...]
    block_ids: frozenset[str]
    pins: tuple[Pin, ...]
    words: str
    summary: str


def words_of(markup: str) -> str:
    """The text of some HTML, with a line for each block or row."""
    text = html.unescape(_TAG.sub(" ", _WITHIN_A_LINE.sub("", markup.replace("</td>\n", " ").replace("</th>\n", " "))))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
