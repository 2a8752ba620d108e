"""Shapes as lists of points, and their SVG. Only plain paths are written, which every renderer draws alike.

The drawings in `drawings/` are written one shape to a line, as `ink: 10,20! 30,5 50,20!`. The outline is a smooth
curve through the points, with a corner at each `!`. The first word is the paint, and any others give the form:

| Form | Drawn as |
| --- | --- |
| none | A closed shape |
| `flat` | A closed shape with a corner at every point |
| `curls N` | A closed shape whose edge is a row of bumps, N wide |
| `slit N` | An open curve, N wide in the middle and pointed at its ends |
| `line N` | An open curve, N wide throughout |
| `dots N` | A disc of radius N at each point |
| `beads N` | A row of discs of radius N along the curve |
| `boxes` | A rectangle between each two points |
| `arches` | The same, with round tops |
| `rods N` | A straight line, N wide, between each two points |

`* 3 10,0` after the points repeats the shape three times, 10 apart. A second `*` repeats that row.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

#: Paths are written in whole numbers, at this many to one unit of a drawing.
FINE = 5


class Point(NamedTuple):
    """`at` is x + yj, with y downwards."""

    at: complex
    corner: bool = False


class Shape(NamedTuple):
    paint: str
    points: tuple[Point, ...]
    form: str = ""
    size: float = 1
    #: If set, only the shape's edge is drawn, this wide.
    edge: float = 0

    def moved(self, move: Callable[[complex], complex], scale: float = 1) -> "Shape":
        points = tuple(Point(move(at), corner) for at, corner in self.points)
        return Shape(self.paint, points, self.form, self.size * scale, self.edge)

    def placed(self, origin: complex, scale: float = 1, mirrored: bool = False) -> "Shape":
        return self.moved(lambda at: origin + (-at.conjugate() if mirrored else at) * scale, scale)


@cache
def drawings(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "drawings" / f"{name}.toml").read_text("utf-8"))


@cache
def read_shapes(text: str) -> tuple[Shape, ...]:
    shapes = []
    for line in text.strip().splitlines():
        head, _, rest = line.partition(":")
        pairs, *repeats = rest.split("*")
        paint, *form = head.split()
        points = tuple(Point(_place(pair), "!" in pair) for pair in pairs.split())
        copies = [Shape(paint, points, "".join(form[:1]), float(form[1]) if form[1:] else 1)]
        for count, step in map(str.split, repeats):
            copies = [copy.placed(_place(step) * number) for number in range(int(count)) for copy in copies]
        shapes += copies
    return tuple(shapes)


def _place(pair: str) -> complex:
    return complex(*map(float, pair.rstrip("!").split(",")))


def shape(paint: str, points: Iterable[complex], form: str = "", size: float = 1) -> Shape:
    return Shape(paint, tuple(map(Point, points)), form, size)


def svg(kind: str, shapes: Iterable[Shape], colours: Mapping[str, str], tall: float = 1) -> Markup:
    """A picture 200 units wide, with `kind` as its class. `tall` is its height over its width."""
    paths = []
    for (paint, width, _), alike in groupby(shapes, _pen):
        data = "".join(_path(shape.placed(0j, FINE)) for shape in alike).replace(" -", "-")
        pen = f'fill="none" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round" stroke'
        paths.append(f'<path {pen if width else "fill"}="{colours[paint]}" d="{data}"/>')
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" viewBox="0 0 100 {100 * tall:g}" '
        f'width="100" height="{100 * tall:g}" '
        f'aria-hidden="true"><g transform="scale({0.5 / FINE:g})">{"".join(paths)}</g></svg>'
    )


def _pen(shape: Shape) -> tuple[str, int, object]:
    """Neighbours for which this is the same share a path. Outlines never do, because their overlaps could cancel."""
    if shape.edge or shape.form in ("line", "rods"):
        return shape.paint, max(1, round((shape.edge or shape.size) * FINE)), None
    return shape.paint, 0, shape.points if shape.form in ("", "flat", "curls") else shape.form


def _path(shape: Shape) -> str:
    points, form, size = shape.points, shape.form, shape.size
    if form in ("boxes", "arches", "rods"):
        ends = [_rounded(point.at) for point in points]
        return "".join(_between(form, start, end) for start, end in zip(ends[::2], ends[1::2], strict=True))
    if form in ("dots", "beads"):
        centres = [point.at for point in points] if form == "dots" else _spaced(points, 2.2 * size, closed=False)
        radius = max(1, round(size))
        arc = f"a{radius} {radius} 0 1 0 "
        return "".join(f"M{_pair(at - radius)}{arc}{2 * radius} 0{arc}{-2 * radius} 0" for at in centres)
    if form == "curls":
        stops = [_rounded(at) for at in _spaced(points, size, closed=True)]
        ring = list(pairwise([*stops, stops[0]]))
        clockwise = int(sum((start.conjugate() * end).imag for start, end in ring) > 0)
        radius = round(size * 0.6)
        return f"M{_pair(stops[0])}" + "".join(f"a{radius} {radius} 0 0 {clockwise} {_pair(b - a)}" for a, b in ring)
    if form == "flat":
        corners = [_rounded(point.at) for point in points]
        return f"M{_pair(corners[0])}l" + " ".join(_pair(end - start) for start, end in pairwise(corners)) + "z"
    data = f"M{_pair(points[0].at)}"
    for start, first, second, end in _curves(_slit(points, size) if form == "slit" else points, form != "line"):
        origin = _rounded(start)
        straight = first == start and second == end
        data += "l" if straight else f"c{_pair(first - origin)} {_pair(second - origin)} "
        data += _pair(_rounded(end) - origin)
    return data


def _between(form: str, start: complex, end: complex) -> str:
    if form == "rods":
        return f"M{_pair(start)}l{_pair(end - start)}"
    corner = complex(min(start.real, end.real), max(start.imag, end.imag))
    width, height = round(abs(end.real - start.real)), round(abs(end.imag - start.imag))
    if form == "arches":
        return f"M{_pair(corner)}v{width // 2 - height}a{width / 2:g} {width / 2:g} 0 0 1 {width} 0V{corner.imag:g}z"
    return f"M{_pair(corner)}v{-height}h{width}v{height}z"


def _rounded(at: complex) -> complex:
    return complex(round(at.real), round(at.imag))


def _pair(at: complex) -> str:
    return f"{round(at.real)} {round(at.imag)}"


def _curves(points: Sequence[Point], closed: bool) -> Iterator[tuple[complex, complex, complex, complex]]:
    """The Bézier curves of a smooth line through the points."""
    headings = []
    for place, (at, corner) in enumerate(points):
        if corner or not (closed or 0 < place < len(points) - 1):
            headings.append(0j)
        else:
            headings.append(_unit(_unit(at - points[place - 1].at) + _unit(points[(place + 1) % len(points)].at - at)))
    for place in range(len(points) - (not closed)):
        following = (place + 1) % len(points)
        start, end = points[place].at, points[following].at
        reach = abs(end - start) * 0.36
        yield start, start + headings[place] * reach, end - headings[following] * reach, end


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _slit(points: Sequence[Point], width: float) -> list[Point]:
    """The outline of a stroke that swells in the middle."""
    line = [point.at for point in points]
    line[1:1] = [] if line[2:] else [sum(line) / 2]
    across = [_unit(after - before) * 0.5j * width for before, after in zip(line, line[2:], strict=False)]
    left = [Point(at + step) for at, step in zip(line[1:], across, strict=False)]
    right = [Point(at - step) for at, step in zip(line[1:], across, strict=False)]
    return [Point(line[0], True), *left, Point(line[-1], True), *reversed(right)]


def _spaced(points: Sequence[Point], gap: float, closed: bool) -> list[complex]:
    """Places along the curve, about `gap` apart."""
    steps = [step / 12 for step in range(12)]
    fine = [
        a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3
        for a, b, c, d in _curves(points, closed)
        for t in steps
    ]
    fine.append(points[0 if closed else -1].at)
    length = sum(abs(end - start) for start, end in pairwise(fine))
    count = max(1, round(length / gap))
    places, ahead = [], 0.0
    for start, end in pairwise(fine):
        while ahead < abs(end - start):
            places.append(start + _unit(end - start) * ahead)
            ahead += length / count
        ahead -= abs(end - start)
    return places[:count] + ([] if closed else fine[-1:])
