"""A floor plan in pen and ink. Lengths are in squares, and points are complex numbers, until they are drawn."""

from cmath import rect
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import ceil, pi
from typing import NamedTuple

from generator.adventures.maps.floor_plan import Plan, Way
from generator.adventures.maps.svg import GREY, INK, PAPER, SMALL, WIDTH, label, path, picture, tag
from generator.chance.seeds import Stream

_SQUARE, _PLOT, _TOP, _KEY_LINE = 17, 9, 78, 27
#: From the middle of a plot to the end of a way in, and to the edge of the drawing.
_REACH, _MARGIN = 5, 6.5


class _Floor(NamedTuple):
    """A rectangle, from its top left corner to its bottom right, with `bevel` cut off each corner."""

    low: complex
    high: complex
    bevel: float = 0
    rounded: bool = False

    @property
    def middle(self) -> complex:
        return (self.low + self.high) / 2

    def corners(self) -> Iterator[tuple[complex, complex]]:
        """Clockwise, the point about which each corner turns, and the way that it faces first."""
        low, high = self.low + self.bevel * (1 + 1j), self.high - self.bevel * (1 + 1j)
        return zip(
            (high, complex(low.real, high.imag), low, complex(high.real, low.imag)), (1, 1j, -1, -1j), strict=True
        )

    def outline(self) -> list[complex]:
        steps = 8 if self.rounded else 1
        turns = [rect(self.bevel, pi / 2 * step / steps) for step in range(steps + 1)] if self.bevel else [0j]
        return [pivot + facing * turn for pivot, facing in self.corners() for turn in turns]

    def distance(self, point: complex) -> float:
        """How far outside a point is; nothing or less for one inside."""
        half, off = (self.high - self.low) / 2, point - self.middle
        x, y = max(0, abs(off.real) - half.real + self.bevel), max(0, abs(off.imag) - half.imag + self.bevel)
        return (abs(complex(x, y)) if self.rounded else max(x, y, (x + y + self.bevel * 0.41) * 0.71)) - self.bevel


class _Pen(NamedTuple):
    """`origin` is where on the paper the plan's own origin falls."""

    origin: complex

    def at(self, point: complex) -> tuple[float, float]:
        spot = self.origin + point * _SQUARE
        return spot.real, spot.imag

    def lines(self, lines: Iterable[Iterable[complex]], closed: bool = False, **style: str | float) -> str:
        return path(*(map(self.at, line) for line in lines), closed=closed, **style)

    def disc(self, middle: complex, radius: float, **style: str | float) -> str:
        x, y = self.at(middle)
        return tag("circle", cx=x, cy=y, r=radius * _SQUARE, **style)

    def letter(self, text: str, middle: complex, size: float, fill: str = INK) -> str:
        x, y = self.at(middle)
        return label(text, x, y + size * 0.32, size, font_weight="bold", fill=fill)


def floor_drawing(plan: Plan, title: str, key: Mapping[str, tuple[int, str]] | None = None) -> str:
    """The GM's map has a `key` of each room's number and name. The players' has none, and no trace of a secret door."""
    middles = {room: complex(*plot) * _PLOT + 0.5 + 0.5j for room, plot in plan.plots.items()}
    rooms = {room: _room(middle, room == plan.finale, plan.style.fork(room)) for room, middle in middles.items()}
    spans = {way: _span(way, middles[way.here], rooms) for way in plan.ways if key or way.kind != "secret"}
    floors = [*rooms.values(), *(_passage(*span) for span in spans.values())]
    xs, ys = [middle.real for middle in middles.values()], [middle.imag for middle in middles.values()]
    pen = _Pen(complex(WIDTH / 2 - (min(xs) + max(xs)) / 2 * _SQUARE, _TOP + (_MARGIN - min(ys)) * _SQUARE))
    foot = _TOP + (max(ys) - min(ys) + 2 * _MARGIN) * _SQUARE + 44
    outlines = [floor.outline() for floor in floors]
    shapes = [
        pen.lines(_hatching(floors, plan.style), stroke_width=0.9, stroke_linecap="round"),
        pen.lines(outlines, closed=True, stroke_width=7),
        pen.lines(outlines, closed=True, fill=PAPER, stroke="none"),
        pen.lines(_grid(rooms.values()), stroke=GREY, stroke_width=0.5),
        *(_fitting(pen, way, *span, way.there == plan.outside) for way, span in spans.items()),
        *(_pillars(pen, floor) for floor in rooms.values()),
    ]
    for room, (number, _) in (key or {}).items():
        ink, paper = (PAPER, INK) if room == plan.finale else (INK, PAPER)
        shapes.append(pen.disc(rooms[room].middle, 1, fill=paper, stroke=INK, stroke_width=1.5))
        shapes.append(pen.letter(str(number), rooms[room].middle, 23, ink))
    entries = [f"{number}. {name}" for number, name in key.values()] + ["S. Secret door"] if key else []
    height = foot + (ceil(len(entries) / 2) * _KEY_LINE + 44 if key else 24)
    return picture(title, height, [*shapes, *_margins(title, foot, height), *_key(entries, foot)])


def _room(middle: complex, grand: bool, stream: Stream) -> _Floor:
    """Whatever its size, it has a straight wall where a passage meets it."""
    left, up, right, down = (3.5 if grand else stream.pick((1.5, 2.5, 2.5, 3.5)) for _ in range(4))
    left, up = max(left, 4 - right), max(up, 4 - down)
    if not grand:
        right, down = min(right, 6 - left), min(down, 6 - up)
    bevel = min(left, up, right, down) - 1.5
    shape = stream.pick(("bevelled", "rounded") if grand else ("square", "square", "bevelled", "rounded"))
    bevel = 0 if shape == "square" else bevel + (shape == "rounded")
    return _Floor(middle - complex(left, up), middle + complex(right, down), bevel, shape == "rounded")


def _span(way: Way, middle: complex, rooms: Mapping[str, _Floor]) -> tuple[complex, complex]:
    """The two ends of a way's centre line, from wall to wall."""

    def wall(floor: _Floor, heading: complex) -> complex:
        edge = floor.high if heading.real + heading.imag > 0 else floor.low
        return complex(edge.real, middle.imag) if heading.real else complex(middle.real, edge.imag)

    heading = complex(*way.heading)
    end = wall(rooms[way.there], -heading) if way.there in rooms else middle + heading * _REACH
    return wall(rooms[way.here], heading), end


def _passage(start: complex, end: complex) -> _Floor:
    along = (end - start) / abs(end - start)
    a, b = start - along * (0.1 + 0.5j), end + along * (0.1 + 0.5j)
    return _Floor(complex(min(a.real, b.real), min(a.imag, b.imag)), complex(max(a.real, b.real), max(a.imag, b.imag)))


def _hatching(floors: list[_Floor], style: Stream) -> Iterator[list[complex]]:
    """Tufts of three strokes along the outside of every wall."""
    step, spots = 0.62, set()
    for floor in floors:
        columns = range(int(floor.low.real / step) - 3, int(floor.high.real / step) + 4)
        rows = range(int(floor.low.imag / step) - 3, int(floor.high.imag / step) + 4)
        spots |= {(x, y) for x, y in product(columns, rows) if 0 < floor.distance(complex(x, y) * step) < 0.85}
    stream = style.fork("hatching")
    for x, y in sorted(spots):
        middle = complex(x + stream.random() * 0.3 - 0.15, y + stream.random() * 0.3 - 0.15) * step
        along = rect(0.3, (x + y) % 2 * pi / 2 + stream.random() * 1.1 + 0.2)
        for shift in (-0.65j, 0, 0.65j):
            yield [middle + along * (shift - 1), middle + along * (shift + 0.8 + stream.random() * 0.3)]


def _grid(rooms: Iterable[_Floor]) -> Iterator[list[complex]]:
    for floor in rooms:
        size = floor.high - floor.low
        for along, across, length, lines in ((1, 1j, size.real, size.imag), (1j, 1, size.imag, size.real)):
            for line in range(1, round(lines)):
                start = floor.low + line * across
                inside = [p for n in range(round(length * 4) + 1) if floor.distance(p := start + along * n / 4) < 0.01]
                yield [inside[0], inside[-1]]


def _fitting(pen: _Pen, way: Way, start: complex, end: complex, way_in: bool) -> str:
    """What stands in a passage, or the opening and arrow of a way in."""
    along, middle = complex(*way.heading), (start + end) / 2

    def drawn(origin: complex, *points: complex, **style: str | float) -> str:
        return pen.lines([[origin + along * point for point in points]], closed=True, **style)

    if way_in:
        gap = drawn(end, -0.05 - 1.7j, 1.6 - 1.7j, 1.6 + 1.7j, -0.05 + 1.7j, fill=PAPER, stroke="none")
        return gap + drawn(end, 0.25, 1.35 - 0.6j, 1.05, 1.35 + 0.6j, fill=INK)
    if way.kind == "door":
        return drawn(middle, -0.25 - 0.55j, 0.25 - 0.55j, 0.25 + 0.55j, -0.25 + 0.55j, fill=PAPER, stroke_width=2)
    if way.kind == "steps":
        treads = [[middle + along * (n * 0.27 + side * (0.36 + n * 0.045)) for side in (1j, -1j)] for n in range(-3, 4)]
        return pen.lines(treads, stroke_width=1.4)
    if way.kind == "secret":
        walls = "".join(drawn(spot, -0.6j, 0.6j, stroke_width=3.5) for spot in (start + along * 0.1, end - along * 0.1))
        return walls + pen.disc(middle, 0.7, fill=PAPER, stroke=INK) + pen.letter("S", middle, SMALL)
    return ""


def _pillars(pen: _Pen, floor: _Floor) -> str:
    size = floor.high - floor.low
    if min(size.real, size.imag) < (7 if floor.bevel else 6):
        return ""
    spots = _Floor(floor.low, floor.high, 2 if floor.bevel else 1).corners()
    return "".join(pen.disc(spot, 0.24, fill=INK) for spot, _ in spots)


def _margins(title: str, foot: float, height: float) -> Iterator[str]:
    """The border, the title, a scale and a compass."""
    for inset, weight in ((4, 2.5), (9, 0.8)):
        size = {"width": WIDTH - 2 * inset, "height": height - 2 * inset}
        yield tag("rect", x=inset, y=inset, fill="none", stroke=INK, stroke_width=weight, **size)
    yield label(title, WIDTH / 2, 50, 30, room=WIDTH - 70, font_weight="bold")
    yield path([(WIDTH / 2 - 120, 66), (WIDTH / 2 - 12, 66)], [(WIDTH / 2 + 12, 66), (WIDTH / 2 + 120, 66)])
    yield path([(WIDTH / 2 - 6, 66), (WIDTH / 2, 62), (WIDTH / 2 + 6, 66), (WIDTH / 2, 70)], closed=True, fill=INK)
    for square in range(4):
        fill = PAPER if square % 2 else INK
        yield tag("rect", x=30 + square * _SQUARE, y=foot - 16, width=_SQUARE, height=7, fill=fill, stroke=INK)
    yield label("20 feet", 38 + 4 * _SQUARE, foot - 6, anchor="start", font_style="italic")
    rose = _Pen(complex(WIDTH - 52, foot - 26))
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
