"""A floor plan in pen and ink, in the style that suits its place, with a title, a scale and a key."""

import re
from collections.abc import Iterator, Mapping
from math import ceil

from generator.adventures.maps import building, underground
from generator.adventures.maps.floor_plan import Plan
from generator.adventures.maps.pen import Pen
from generator.adventures.maps.svg import INK, PAPER, SMALL, WIDTH, label, path, picture, tag

#: The words that mark a place as each style. Any other place is a building.
_WORDS = {
    "cave": "cave cavern grotto mine burrow warren hollow lair den tunnel quarry hive nest pit",
    "dungeon": "dungeon crypt tomb catacomb vault barrow sewer ruin undercroft labyrinth cellar",
}
STYLES = ("building", *_WORDS)

_SQUARE, _TOP, _KEY_LINE = 17, 78, 27
#: The squares from the middle of an outer room to the edge of the drawing.
_MARGIN = 6.5


def style_for(place: str) -> str:
    """The style for a place, from its type and then its name. The first word that says anything decides."""
    for word in re.findall(r"[a-z]+", place.lower()):
        for style, words in (*_WORDS.items(), ("building", building.WORDS)):
            if {word, word.removesuffix("s")} & set(words.split()):
                return style
    return "building"


def floor_drawing(
    plan: Plan, title: str, key: Mapping[str, tuple[int, str]] | None = None, place: str = "", style: str = ""
) -> str:
    """The GM's map has a `key` of each room's number and name. The players' has none, and no trace of a secret door.

    `place` says what the site is, such as "warehouse". With the title, it picks the furniture and the `style`.
    """
    about = f"{place} {title}"
    style = style or style_for(about)
    middles = building.middles(plan) if style == "building" else underground.middles(plan)
    xs, ys = [middle.real for middle in middles.values()], [middle.imag for middle in middles.values()]
    square = min(22 if style == "building" else _SQUARE, (WIDTH - 40) / (max(xs) - min(xs) + 2 * _MARGIN))
    pen = Pen(complex(WIDTH / 2 - (min(xs) + max(xs)) / 2 * square, _TOP + (_MARGIN - min(ys)) * square), square)
    foot = _TOP + (max(ys) - min(ys) + 2 * _MARGIN) * square + 52
    ways = [way for way in plan.ways if key or way.kind != "secret"]
    if style == "building":
        shapes = list(building.building(pen, plan, ways, about))
    else:
        shapes = list((underground.cave if style == "cave" else underground.dungeon)(pen, plan, ways))
    size = min(23, 1.6 * square)
    for room, (number, _) in (key or {}).items():
        ink, paper = (PAPER, INK) if room == plan.finale else (INK, PAPER)
        shapes.append(pen.disc(middles[room], 0.74 * size / square, fill=paper, stroke=INK, stroke_width=1.5))
        shapes.append(pen.letter(str(number), middles[room], size, ink))
    entries = [f"{number}. {name}" for number, name in (key or {}).values() if name]
    entries += ["S. Secret door"] * any(way.kind == "secret" for way in ways)
    height = foot + (ceil(len(entries) / 2) * _KEY_LINE + 44 if entries else 24)
    return picture(title, height, [*shapes, *_margins(title, foot, height, square), *_key(entries, foot)])


def _margins(title: str, foot: float, height: float, square: float) -> Iterator[str]:
    """The border, the title, a scale and a compass."""
    for inset, weight in ((4, 2.5), (9, 0.8)):
        size = {"width": WIDTH - 2 * inset, "height": height - 2 * inset}
        yield tag("rect", x=inset, y=inset, fill="none", stroke=INK, stroke_width=weight, **size)
    yield label(title, WIDTH / 2, 50, 30, room=WIDTH - 70, font_weight="bold")
    yield path([(WIDTH / 2 - 120, 66), (WIDTH / 2 - 12, 66)], [(WIDTH / 2 + 12, 66), (WIDTH / 2 + 120, 66)])
    yield path([(WIDTH / 2 - 6, 66), (WIDTH / 2, 62), (WIDTH / 2 + 6, 66), (WIDTH / 2, 70)], closed=True, fill=INK)
    for step in range(4):
        fill = PAPER if step % 2 else INK
        yield tag("rect", x=30 + step * square, y=foot - 16, width=square, height=7, fill=fill, stroke=INK)
    yield label("20 feet", 38 + 4 * square, foot - 6, anchor="start", font_style="italic")
    rose = Pen(complex(WIDTH - 52, foot - 26), _SQUARE)
    for point in (1, 1j, -1, -1j):
        yield rose.lines([[0, point * 1.5, point * (0.32 + 0.32j)]], closed=True, fill=INK, stroke_width=0.8)
        yield rose.lines([[0, point * 1.5, point * (0.32 - 0.32j)]], closed=True, fill=PAPER, stroke_width=0.8)
    yield rose.letter("N", -2.2j, SMALL)


def _key(entries: list[str], foot: float) -> Iterator[str]:
    rows = ceil(len(entries) / 2)
    if entries:
        yield path([(30, foot + 8), (WIDTH - 30, foot + 8)], stroke_width=0.8)
    for place, entry in enumerate(entries):
        x, y = 30 + place // rows * (WIDTH / 2 - 22), foot + 38 + place % rows * _KEY_LINE
        yield label(entry, x, y, anchor="start", room=WIDTH / 2 - 30)
