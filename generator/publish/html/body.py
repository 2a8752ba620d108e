"""A converted note. Its HTML points at `ref:N` wherever it needs something from outside its own text."""

import html
import pickle
import re
from functools import lru_cache
from typing import NamedTuple

from generator.campaign.tables import FoundTable
from generator.editions.pages import Page
from generator.problems import Problem

_WITHIN_A_LINE = re.compile(r"</?(?:a|em|strong|mark|span|code|del|b|i|sup|sub)\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")


class Ref(NamedTuple):
    """Something that a resolver fills in. Its `kind` says what `name` holds:

    - link, embed: a note or file; url, tag: as typed; dice, roller: what to roll;
    - table: the number of a rollable table; flaw: the number of one of the body's `flaws`; odds: nothing;
    - leaflet, creature: a fence's code; diagram: SVG; maths: MathML.
    """

    kind: str
    name: str
    anchor: str = ""
    #: It was typed as Markdown or HTML, so a path in it starts at its own note.
    relative: bool = False


class Heading(NamedTuple):
    level: int
    id: str
    text: str


class Pin(NamedTuple):
    """A label at a percentage across and down a map, as it was typed. `words` are those after the numbers."""

    ref: Ref | None
    label: str
    x: float
    y: float
    secret: bool
    words: str = ""


class PlacedPin(NamedTuple):
    """A pin that an edition shows. `anchor` is an id in the page `target`, and `label` and `words` are plain text."""

    target: Page | None
    anchor: str
    label: str
    words: str
    x: float
    y: float
    secret: bool


class Flaw(NamedTuple):
    """A block that could not be shown. The text `near` finds its line."""

    problem: Problem
    near: str


class Body(NamedTuple):
    """`summary` is the words of its first paragraph."""

    html: str
    refs: tuple[Ref, ...]
    headings: tuple[Heading, ...]
    block_ids: frozenset[str]
    pins: tuple[Pin, ...]
    summary: str
    #: `tables`, pickled. They are slow to load, and a body is mostly wanted for its links or its words.
    packed_tables: bytes = b""
    flaws: tuple[Flaw, ...] = ()
    #: The ids of what lies in a secret.
    secret_ids: frozenset[str] = frozenset()
    #: The names of the stat blocks that lie in a secret.
    secret_creatures: frozenset[str] = frozenset()
    #: The id of each heading that holds a link, with its words as Obsidian writes them in a link to it.
    linked_headings: tuple[tuple[str, str], ...] = ()

    @property
    def tables(self) -> tuple[FoundTable, ...] | None:
        """The text's tables, if it has a button to roll one."""
        return pickle.loads(self.packed_tables) if self.packed_tables else None


@lru_cache(maxsize=4096)
def words_of(markup: str) -> str:
    """The text of some HTML, with a line for each block or row. Most of it is asked for by every edition."""
    if "<" in markup:
        markup = _TAG.sub(" ", _WITHIN_A_LINE.sub("", markup.replace("</td>\n", " ").replace("</th>\n", " ")))
    lines = filter(None, map(str.strip, html.unescape(markup).replace("\xa0", " ").replace("\t", " ").split("\n")))
    return "\n".join([" ".join(line.split()) if "  " in line else line for line in lines])
