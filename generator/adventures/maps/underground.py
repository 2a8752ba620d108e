"""Rooms that are dug or worn out of rock, joined by passages, with hatching around them."""

from cmath import rect
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import pi
from typing import NamedTuple

from generator.adventures.maps.floor_plan import Plan, Way
from generator.adventures.maps.pen import Pen
from generator.adventures.maps.svg import GREY, INK, PAPER
from generator.chance.seeds import Stream

#: The squares from the middle of one plot to the next, and from the middle of a plot to the end of a way in.
_PLOT, _REACH = 9, 5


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


def middles(plan: Plan) -> dict[str, complex]:
    return {room: complex(*plot) * _PLOT + 0.5 + 0.5j for room, plot in plan.plots.items()}


def dungeon(pen: Pen, plan: Plan, ways: Iterable[Way]) -> Iterator[str]:
    """Built rooms with flagstones and pillars."""
    at = middles(plan)
    rooms = {room: _room(middle, room == plan.finale, plan.style.fork(room)) for room, middle in at.items()}
    spans = {way: _span(way, at[way.here], rooms) for way in ways}
    floors = [*rooms.values(), *(_passage(*span) for span in spans.values())]
    yield from _walls(pen, floors, [floor.outline() for floor in floors], plan.style)
    yield pen.lines(_grid(rooms.values()), stroke=GREY, stroke_width=0.5)
    yield from (_fitting(pen, way, *span, way.there == plan.outside) for way, span in spans.items())
    yield from (_pillars(pen, floor) for floor in rooms.values())


def cave(pen: Pen, plan: Plan, ways: Iterable[Way]) -> Iterator[str]:
    """Chambers and tunnels, each made of rough circles that overlap."""
    at, fittings, circles, stones = middles(plan), [], [], []
    for room, middle in at.items():
        stream, size = plan.style.fork(room), 1.12 if room == plan.finale else 1
        circles.append((middle, 2.2 * size))
        for turn in range(5):
            offset = rect((1.2 + 1.1 * stream.random()) * size, (turn + stream.random()) * 2 * pi / 5)
            circles.append((middle + offset, (0.9 + 0.6 * stream.random()) * size))
            stones += [_rough(middle + offset * 1.25, 0.12 + 0.2 * stream.random(), stream)] * (abs(offset) > 1.3)
    for way in ways:
        stream, along = plan.style.fork(way.here, way.there), complex(*way.heading)
        outside = way.there == plan.outside
        start, length = at[way.here], _REACH if outside else _PLOT
        for step in range(2 * length + 1):  # It is narrow and straight where a door or the steps may be.
            loose = min(1, abs(step / 2 - _PLOT / 2) / 2)
            swerve = (stream.random() - 0.5) * 0.8j * loose
            circles.append((start + along * (step / 2 + swerve), 0.6 + 0.35 * loose * stream.random()))
        ends = (_REACH - 1, _REACH) if outside else (_PLOT / 2 - 0.7, _PLOT / 2 + 0.7)
        fittings.append(_fitting(pen, way, start + along * ends[0], start + along * ends[1], outside))
    floors = [
        _Floor(middle - radius * (1 + 1j), middle + radius * (1 + 1j), radius, True) for middle, radius in circles
    ]
    outlines = [_rough(middle, radius, plan.style.fork(middle, radius)) for middle, radius in circles]
    yield from _walls(pen, floors, outlines, plan.style)
    yield pen.lines(stones, closed=True, stroke_width=1)
    yield from fittings


def _rough(middle: complex, radius: float, stream: Stream) -> list[complex]:
    corners = 6 + int(radius * 5)
    return [middle + rect(radius * (0.9 + 0.2 * stream.random()), 2 * pi * n / corners) for n in range(corners)]


def _walls(pen: Pen, floors: list[_Floor], outlines: list[list[complex]], style: Stream) -> Iterator[str]:
    """Outlines are stroked and then filled, so that only the edge of their union shows."""
    yield pen.lines(_hatching(floors, style), stroke_width=pen.square / 19, stroke_linecap="round")
    yield pen.lines(outlines, closed=True, stroke_width=pen.square * 0.4, stroke_linejoin="round")
    yield pen.lines(outlines, closed=True, fill=PAPER, stroke="none")


def _room(middle: complex, grand: bool, stream: Stream) -> _Floor:
    """A room of some size and shape, with a straight wall wherever a passage could meet it."""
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


def _fitting(pen: Pen, way: Way, start: complex, end: complex, way_in: bool) -> str:
    """Draws what stands in a passage, or the opening and arrow of a way in."""
    along, middle = complex(*way.heading), (start + end) / 2

    def drawn(origin: complex, *points: complex, **style: str | float) -> str:
        return pen.lines([[origin + along * point for point in points]], closed=True, **style)

    if way_in:
        gap = drawn(end, -0.05 - 1.7j, 1.6 - 1.7j, 1.6 + 1.7j, -0.05 + 1.7j, fill=PAPER, stroke="none")
        return gap + pen.way_in(end, along)
    if way.kind == "door":
        return drawn(middle, -0.25 - 0.55j, 0.25 - 0.55j, 0.25 + 0.55j, -0.25 + 0.55j, fill=PAPER, stroke_width=2)
    if way.kind == "steps":
        treads = [[middle + along * (n * 0.27 + side * (0.36 + n * 0.045)) for side in (1j, -1j)] for n in range(-3, 4)]
        return pen.lines(treads, stroke_width=1.4)
    if way.kind == "secret":
        walls = "".join(drawn(spot, -0.6j, 0.6j, stroke_width=3.5) for spot in (start + along * 0.1, end - along * 0.1))
        return walls + pen.secret_door(middle)
    return ""


def _pillars(pen: Pen, floor: _Floor) -> str:
    size = floor.high - floor.low
    if min(size.real, size.imag) < (7 if floor.bevel else 6):
        return ""
    spots = _Floor(floor.low, floor.high, 2 if floor.bevel else 1).corners()
    return "".join(pen.disc(spot, 0.24, fill=INK) for spot, _ in spots)
