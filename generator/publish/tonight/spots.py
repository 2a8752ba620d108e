"""Where the scenes' numbers stand in an adventure's diagram or map, so that they can be tapped."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

_LARGEST = 2_000_000


class Spot(NamedTuple):
    """`x` and `y` are percentages of the picture's width and height."""

    number: int
    x: float
    y: float


def spots_in(file: Path, numbers: Container[int]) -> list[Spot]:
    """Each of those numbers that an SVG file has as text. Any other file has none."""
    try:
        if file.suffix.lower() != ".svg" or file.stat().st_size > _LARGEST:
            return []
        root = ElementTree.fromstring(file.read_bytes())
        left, top, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
        return [
            Spot(number, round((x - left) / width * 100, 1), round((y - top) / height * 100, 1))
            for number, x, y in _numbers(root)
            if number in numbers and left <= x <= left + width and top <= y <= top + height
        ]
    except (OSError, ValueError, LookupError, ZeroDivisionError, RecursionError, ElementTree.ParseError):
        return []


def _numbers(parent: ElementTree.Element) -> Iterator[tuple[int, float, float]]:
    """Each with its middle. What a `transform` has moved is left out."""
    for element in (child for child in parent if "transform" not in child.attrib):
        if element.tag.endswith("}text") and (element.text or "").strip().isdecimal():
            size = float(element.get("font-size", "16").removesuffix("px"))
            yield int(element.text or ""), float(element.get("x", "0")), float(element.get("y", "0")) - size / 3
        yield from _numbers(element)
