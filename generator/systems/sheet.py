"""The neutral blocks in which a game describes a sheet. Terminal, site and print each draw them their own way.

All text here is plain text, never Markdown or HTML.
"""

from typing import NamedTuple, TypeAlias


class Score(NamedTuple):
    """`value` is the thing to roll, and the largest on the sheet: "7", "d8". Blank on a blank sheet."""

    label: str
    value: str
    odds: str = ""
    note: str = ""


class Scores(NamedTuple):
    title: str
    scores: tuple[Score, ...]
    note: str = ""


class Track(NamedTuple):
    """Boxes to tick, each with a label (which may be blank). The first `marked` are ticked."""

    title: str
    boxes: tuple[str, ...]
    marked: int = 0
    note: str = ""


class Face(NamedTuple):
    """A playing card: `card` is "10H" or "Joker", and `text` says what it does."""

    card: str
    text: str
    usable: bool = True


class Cards(NamedTuple):
    title: str
    faces: tuple[Face, ...]
    note: str = ""


class Glyph(NamedTuple):
    """A drawn sign: `path` is SVG path data, to be stroked in a box of 100 by 100."""

    path: str
    label: str
    text: str = ""


class Glyphs(NamedTuple):
    title: str
    glyphs: tuple[Glyph, ...]


class Listing(NamedTuple):
    title: str
    items: tuple[str, ...]
    note: str = ""


class Facts(NamedTuple):
    """Short labelled lines. Those as short as "Stealth +5" may ask for `columns`, to stand side by side."""

    title: str
    facts: tuple[tuple[str, str], ...]
    columns: bool = False


class Prose(NamedTuple):
    title: str
    text: str


class Grid(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class Chart(NamedTuple):
    """Labelled chances from 0 to 1."""

    title: str
    bars: tuple[tuple[str, float], ...]


Block: TypeAlias = Scores | Track | Cards | Glyphs | Listing | Facts | Prose | Grid | Chart


class Sheet(NamedTuple):
    """Anything that is shown as blocks: a character, a stat block, a hand, a rules screen."""

    title: str
    subtitle: str
    blocks: tuple[Block, ...]
    kind: str = ""
    reminders: tuple[tuple[str, str], ...] = ()
