"""A building's plan, as an architect draws it: rooms that share walls, with doors, windows and furniture."""

import re
from cmath import rect
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, product
from math import pi
from typing import NamedTuple

from generator.adventures.maps.floor_plan import Plan, Way
from generator.adventures.maps.pen import Pen, box
from generator.adventures.maps.svg import GREY, INK, PAPER
from generator.chance.seeds import Stream

#: The furniture that each kind of building has. The first is that of its largest room.
_FURNITURE = {
    "church chapel temple shrine abbey undertaker theatre playhouse courthouse school": "benches table shelves desk",
    "warehouse pier dock garage mill market laundry workshop farm factory barn works": "crates crates barrels desk",
    "office newspaper printshop archive library bank studio station post": "table desk desk shelves",
    "inn tavern speakeasy cardroom club hotel": "round barrels round beds",
    "hospital infirmary tenement boarding barracks": "beds beds desk table",
    "house manor mansion tower fort gatehouse castle keep palace hall": "table round shelves beds desk",
}
#: Words that are known to mean a building.
WORDS = " ".join(_FURNITURE)
_SIDES = (1, 1j, -1, -1j)
_OUTER, _INNER, _DOOR = 0.42, 0.2, 1.2


class _Room(NamedTuple):
    middle: complex
    size: complex

    def wall(self, side: complex) -> tuple[complex, float]:
        """The middle of the wall on that side, and its length."""
        depth, length = (self.size.real, self.size.imag) if side.real else (self.size.imag, self.size.real)
        return self.middle + side * depth / 2, length


def middles(plan: Plan) -> dict[str, complex]:
    return {name: room.middle for name, room in _rooms(plan).items()}


def _rooms(plan: Plan) -> dict[str, _Room]:
    """Each column and each row of plots has its own width, and those of the finale are the widest."""
    edges = []
    for axis in (0, 1):
        stream, count = plan.style.fork("walls", axis), 1 + max(plot[axis] for plot in plan.plots.values())
        widths = [9 if line == plan.plots[plan.finale][axis] else stream.pick((6, 7, 7, 8)) for line in range(count)]
        edges.append([0, *accumulate(widths)])
    corners = {
        name: (complex(edges[0][x], edges[1][y]), complex(edges[0][x + 1], edges[1][y + 1]))
        for name, (x, y) in plan.plots.items()
    }
    return {name: _Room((low + high) / 2, high - low) for name, (low, high) in corners.items()}


def building(pen: Pen, plan: Plan, ways: Iterable[Way], about: str) -> Iterator[str]:
    rooms, taken = _rooms(plan), {complex(*plot) for plot in plan.plots.values()}
    outlines = [box(room.middle, room.size) for room in rooms.values()]
    outer = [(name, side) for name, side in product(rooms, _SIDES) if complex(*plan.plots[name]) + side not in taken]
    entrances = {(way.here, complex(*way.heading)) for way in plan.ways if way.there == plan.outside}
    yield pen.lines(
        [[corner + 0.45 + 0.45j for corner in own] for own in outlines], True, fill="#dcd9d3", stroke="none"
    )
    yield pen.lines(outlines, closed=True, fill=PAPER, stroke="none")
    yield pen.lines((line for room in rooms.values() for line in _floor(room)), stroke="#cfcbc3", stroke_width=0.5)
    kinds = _furniture_for(about)
    for name, room in rooms.items():
        stream = plan.style.fork("furniture", name)
        yield from _furnished(pen, room, kinds[0] if name == plan.finale else stream.pick(kinds[1:]), stream)
    yield pen.lines(outlines, closed=True, stroke_width=_INNER * pen.square)
    walls = [(*rooms[name].wall(side), side) for name, side in outer]
    solid = (box(middle, complex(_OUTER, length + _OUTER), side) for middle, length, side in walls)
    yield pen.lines(solid, closed=True, fill=INK, stroke="none")
    for name, side in outer:
        yield _windows(pen, *rooms[name].wall(side), side, (name, side) in entrances)
    for way in ways:
        side = complex(*way.heading)
        yield _opening(pen, rooms[way.here].wall(side)[0], side, "way in" if way.there == plan.outside else way.kind)


def _floor(room: _Room) -> Iterator[list[complex]]:
    low, size = room.middle - room.size / 2, room.size
    yield from ([low + x, low + complex(x, size.imag)] for x in range(1, round(size.real)))
    yield from ([low + y * 1j, low + complex(size.real, y)] for y in range(1, round(size.imag)))


def _windows(pen: Pen, middle: complex, length: float, side: complex, has_door: bool) -> str:
    spots = [middle + side * 1j * length * share for share in ((-0.3, 0.3) if has_door or length > 6 else (0,))]
    panes = pen.lines((box(spot, complex(_OUTER, 1.3), side) for spot in spots), closed=True, fill=PAPER)
    return panes + pen.lines([spot - side * 0.65j, spot + side * 0.65j] for spot in spots)


def _opening(pen: Pen, middle: complex, side: complex, kind: str) -> str:
    """A door, an arch or steps in the middle of a wall, or the mark of a secret door."""
    if kind == "secret":
        return pen.secret_door(middle)

    def placed(*points: complex) -> list[complex]:
        return [middle + side * point for point in points]

    width = _DOOR if kind == "door" else 1.9
    gap = pen.lines([box(middle, complex(_OUTER + 0.1, width), side)], closed=True, fill=PAPER, stroke="none")
    if kind == "steps":
        flight = pen.lines([box(middle, complex(1.8, width), side)], closed=True, fill=PAPER, stroke_width=1.2)
        return flight + pen.lines(placed(n * 0.3 - 0.5j * width, n * 0.3 + 0.5j * width) for n in range(-2, 3))
    if kind == "passage":
        return gap + pen.lines([placed(-0.5j * width, 0.5j * width)], stroke=GREY, stroke_dasharray="3 3")
    leaves = [(-0.5j * width, 1j, width)] if kind == "door" else [(-0.5j * width, 1j, 0.95), (0.5j * width, -1j, 0.95)]
    swings = (
        placed(*(hinge + rect(reach, pi - shut.imag * pi * n / 16) for n in range(9))) for hinge, shut, reach in leaves
    )
    doors = pen.lines((placed(hinge, hinge - reach) for hinge, _, reach in leaves), stroke_width=2)
    return gap + pen.lines(swings, stroke_width=0.7) + doors + (pen.way_in(middle, side) if kind == "way in" else "")


def _furniture_for(about: str) -> list[str]:
    for word in re.findall(r"[a-z]+", about.lower()):
        for words, kinds in _FURNITURE.items():
            if word in words.split():
                return kinds.split()
    return _FURNITURE[next(reversed(_FURNITURE))].split()


def _furnished(pen: Pen, room: _Room, kind: str, stream: Stream) -> Iterator[str]:
    """Furniture stands in the corners, clear of the doors and of the room's number."""
    corners = stream.shuffled(product((-1, 1), repeat=2))
    for x, y in corners if kind == "benches" or room.size.real > 8 else corners[: stream.pick((2, 3))]:
        corner = room.middle + complex(x * room.size.real, y * room.size.imag) / 2
        reach = complex(room.size.real / 2 - 1, room.size.imag / 2 - 1)
        shapes = [[corner - complex(x * p.real, y * p.imag) for p in shape] for shape in _PIECES[kind](reach, stream)]
        yield "".join(pen.lines([shape], closed=True, fill=PAPER, stroke="#55514a", stroke_width=1) for shape in shapes)


def _ring(middle: complex, radius: float) -> list[complex]:
    return [middle + rect(radius, pi * n / 8) for n in range(16)]


#: The shapes of each kind of furniture, measured from a corner of the room, given how far from it they may reach.
_PIECES: dict[str, Callable[[complex, Stream], list[list[complex]]]] = {
    "benches": lambda reach, _: [
        box(complex(reach.real / 2 + 0.1, 0.75 + row * 0.75), complex(reach.real - 0.7, 0.36))
        for row in range(int((reach.imag - 0.3) / 0.75))
    ],
    "crates": lambda _, stream: [
        box(spot, (0.62 + 0.62j) * size, rect(1, (stream.random() - 0.5) * 0.5))
        for spot, size in ((0.85 + 0.85j, 1.3), (1.75 + 0.75j, 1), (0.75 + 1.75j, 1))[: stream.pick((2, 3))]
    ],
    "barrels": lambda *_: [_ring(spot, r) for spot in (0.75 + 0.75j, 1.6 + 0.75j, 0.8 + 1.6j) for r in (0.38, 0.25)],
    "desk": lambda *_: [_ring(1.25 + 0.7j, 0.26), box(1.25 + 1.4j, 1.5 + 0.75j), box(1.05 + 1.4j, 0.45 + 0.35j)],
    "shelves": lambda reach, _: [
        box(complex(reach.real / 2 + 0.15, row), complex(reach.real - 0.3, 0.4)) for row in (0.5, 1.5)
    ],
    "table": lambda *_: [
        *(box(complex(x, y), 0.38 + 0.38j) for x, y in product((1, 1.7), (0.72, 1.88))),
        box(1.35 + 1.3j, 1.5 + 0.8j),
    ],
    "round": lambda *_: [
        *(_ring(1.35 + 1.35j + rect(0.68, n * 2.1 + 0.8), 0.21) for n in range(3)),
        _ring(1.35 + 1.35j, 0.52),
    ],
    "beds": lambda *_: [box(0.85 + 1.15j, 0.95 + 1.7j), box(0.85 + 0.6j, 0.65 + 0.33j), box(1.7 + 0.55j, 0.45 + 0.45j)],
}
