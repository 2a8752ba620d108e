"""Drawing a plan on squared paper. Lengths are in squares, and points are complex numbers, until they are drawn."""

from collections.abc import Iterable
from typing import NamedTuple

from generator.adventures.maps.svg import INK, PAPER, SMALL, label, path, tag


class Pen(NamedTuple):
    """`origin` is where on the paper the plan's own origin falls, and `square` is how wide a square is there."""

    origin: complex
    square: float

    def at(self, point: complex) -> tuple[float, float]:
        spot = self.origin + point * self.square
        return spot.real, spot.imag

    def lines(self, lines: Iterable[Iterable[complex]], closed: bool = False, **style: str | float) -> str:
        return path(*(map(self.at, line) for line in lines), closed=closed, **style)

    def disc(self, middle: complex, radius: float, **style: str | float) -> str:
        x, y = self.at(middle)
        return tag("circle", cx=x, cy=y, r=radius * self.square, **style)

    def letter(self, text: str, middle: complex, size: float, fill: str = INK) -> str:
        x, y = self.at(middle)
        return label(text, x, y + size * 0.32, size, font_weight="bold", fill=fill)

    def secret_door(self, middle: complex) -> str:
        size = min(SMALL, 1.4 * self.square)
        return self.disc(middle, 0.6 * size / self.square, fill=PAPER, stroke=INK) + self.letter("S", middle, size)

    def way_in(self, door: complex, outward: complex) -> str:
        """An arrow that points at a door from outside."""
        arrow = [door + outward * point for point in (0.45, 1.55 - 0.6j, 1.25, 1.55 + 0.6j)]
        return self.lines([arrow], closed=True, fill=INK)


def box(middle: complex, size: complex, along: complex = 1) -> list[complex]:
    """The corners of a rectangle. The real part of its `size` lies `along` that direction."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [middle + along * complex(x * size.real, y * size.imag) / 2 for x, y in corners]
