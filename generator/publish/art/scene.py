"""The parts that cover scenes are made of: skies, hills, streets and scenery."""

from cmath import rect
from collections.abc import Iterator
from math import pi

from generator.chance.seeds import Stream
from generator.publish.art.shapes import Point, Shape, drawings, read_shapes, shape

Shapes = Iterator[Shape]


class Scene:
    """Draws in a square of 200, by chance. The landmark stands at `x`, right of the middle."""

    def __init__(self, stream: Stream, landmark: str) -> None:
        self.stream, self._landmark = stream, landmark
        self.x = self.between(104, 124)

    @property
    def has_landmark(self) -> bool:
        return bool(self._landmark)

    def between(self, low: float, high: float) -> float:
        return low + self.stream.random() * (high - low)

    def landmark(self, y: float, scale: float, outlined: bool = False) -> Shapes:
        """Pale walls need an outline to stand out from a pale sky."""
        drawing = read_shapes(drawings("landmarks")[self._landmark]["shapes"])
        parts = [part.placed(complex(self.x, y), scale) for part in drawing]
        if outlined:
            yield from (p._replace(paint="ink", edge=1.3) for p in parts if p.paint in ("wall", "roof", "shade"))
        yield from parts

    def thing(self, names: str, at: complex, scale: float = 1, ink: str = "ink", mirrored: bool = False) -> Shapes:
        """One of the named pieces of scenery. A distant one has a paler `ink`."""
        for part in read_shapes(drawings("scenery")[self.stream.pick(names.split())]):
            yield part._replace(paint=ink if part.paint == "ink" else part.paint).placed(at, scale, mirrored)

    def orb(self, at: complex, radius: float, haloed: bool = True) -> Shapes:
        if haloed:
            yield shape("glow", [at], "dots", radius * 1.55)
        yield shape("orb", [at], "dots", radius)

    def rays(self, at: complex, count: int) -> Shapes:
        for ray in range(count):
            yield shape("glow", [at, *(at + rect(300, pi * (2 * ray + side) / count) for side in (0, 1))], "flat")

    def clouds(self, name: str, count: int) -> Shapes:
        for place, row in enumerate(self.stream.shuffled(range(count))):
            at = complex((place + self.between(0.3, 0.7)) * 200 / count, 28 + row * 48 / count)
            yield from self.thing(name, at, self.between(0.7, 1.15))

    def birds(self, at: complex, count: int) -> Shapes:
        for place in range(count):
            offset = complex(place * 8, place % 2 * 7 - place * 2 + self.between(-2, 2))
            yield from self.thing("bird", at + offset, self.between(0.5, 0.85))

    def hills(self, paint: str, y: float, swell: float) -> Shape:
        tops = [complex(x, y + swell * self.between(0.3, 1) * (-1) ** (x // 50)) for x in range(-25, 250, 50)]
        return ground(paint, tops)

    def mound(self, paint: str, y: float) -> Shape:
        """The hill that the landmark stands on."""
        outline = (-140 + 26j, -95 + 19j, -55 + 2j, -1j, 55 + 2j, 110 + 18j)
        return ground(paint, [complex(self.x, y) + offset for offset in outline])

    def peaks(self, paint: str, y: float, height: float) -> Shapes:
        """Mountains, each with one face in the light."""
        for x in self.stream.shuffled(range(0, 220, 42)):
            tall = height * self.between(0.55, 1)
            top = complex(x + self.between(-10, 10), y - tall)
            left = [top + step * tall for step in (-1.3 + 1.3j, -0.5 + 0.48j, -0.36 + 0.42j)]
            right = [top + step * tall for step in (0.25 + 0.3j, 0.36 + 0.33j, 1.3 + 1.3j)]
            yield shape(paint, [*left, top, *right], "flat")
            ridge = (-0.36 + 0.42j, -0.17 + 0.32j, -0.14 + 0.5j, -0.02 + 0.27j, 0.05 + 0.33j)
            yield shape("paper", [top, *(top + step * tall for step in ridge)], "flat")

    def road(self, y: float) -> Shape:
        """It winds from the landmark's door to the bottom left."""
        left = [complex(self.x - 5, y), complex(self.x + 8, y + 11), complex(self.x - 36, y + 25), 8 + 202j]
        right = [112 + 202j, complex(self.x - 4, y + 33), complex(self.x + 26, y + 12), complex(self.x + 4, y)]
        points = (Point(at, place in (0, 3)) for side in (left, right) for place, at in enumerate(side))
        return Shape("road", tuple(points))

    def skyline(self, paint: str, y: float, low: float, high: float, windows: str = "") -> Shapes:
        blocks, lights, x = [], [], -self.between(0, 8)
        while x < 200:
            width, top = self.between(12, 22), y - self.between(low, high)
            blocks += [complex(x, y), complex(x + width + 0.4, top)]
            for step in range(1, 1 + self.stream.below(4)):
                blocks += [complex(x + width * step / 6.6, y), complex(x + width - width * step / 6.6, top - step * 5)]
            for across in range(3, int(width) - 3, 4) if windows else ():
                corners = [complex(x + across, down) for down in range(int(top) + 4, int(y) - 4, 6)]
                lights += [at + side for at in corners if self.stream.random() < 0.3 for side in (0, 1.8 + 2.8j)]
            x += width
        yield shape(paint, blocks, "boxes")
        if lights:
            yield shape(windows, lights, "boxes")

    def roofs(self, paint: str, y: float, low: float, high: float) -> Shapes:
        x = -self.between(0, 8)
        while x < 200:
            width, eaves = self.between(15, 25), y - self.between(low, high)
            outline = [complex(x, y), complex(x, eaves), complex(x + width / 2, eaves - width * 0.45)]
            yield shape(paint, [*outline, complex(x + width + 0.4, eaves), complex(x + width + 0.4, y)], "flat")
            stack = complex(x + width * self.stream.pick((0.1, 0.7)), eaves)
            yield shape(paint, [stack + at for at in (0, 4 - 11j, 0.4, 1.6 - 13.4j, 2.4, 3.6 - 13j)], "boxes")
            x += width

    def bare_tree(self, foot: complex, heading: complex, forks: int) -> Shapes:
        tip = foot + heading
        yield shape(
            "ink", [foot, (foot + tip) / 2 + heading * 1j * self.between(-0.1, 0.1), tip], "line", 0.4 * 1.55**forks
        )
        for side in (-1, 1) if forks else ():
            turn = rect(self.between(0.58, 0.78), side * self.between(0.2, 0.65))
            yield from self.bare_tree(tip, heading * turn, forks - 1)


def ground(paint: str, tops: list[complex]) -> Shape:
    corners = [tops[-1], complex(tops[-1].real, 205), complex(tops[0].real, 205), tops[0]]
    return Shape(paint, (*map(Point, tops[1:-1]), *(Point(at, True) for at in corners)))
