"""Finding the words in an SVG that nobody sees, as they lie outside its edge or under a rectangle."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

#: What an element is given by its attributes and by style sheets.
Style = dict[str, str]

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_INHERITED = ("font-size", "text-anchor", "fill", "fill-opacity")
#: With any of these, what is under a rectangle may show through it.
_SEE_THROUGH = ("mask", "clip-path", "filter", "mix-blend-mode")
_SOLID = re.compile(r"#[0-9a-f]{3}|#[0-9a-f]{6}|rgb\([^,/]+[, ][^,/]+[, ][^,/]+\)|(?!none|transparent)[a-z]+")
#: The widths of a letter, in ems, that few lines are under and that few are over.
_NARROW, _WIDE = 0.4, 1.0
_MOST_COVERS = 2000


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def corners(self, transform: Transform) -> list[tuple[float, float]]:
        return [transform.transformPoint((x, y)) for x in (self.left, self.right) for y in (self.top, self.bottom)]

    def holds(self, points: list[tuple[float, float]]) -> bool:
        return all(self.left <= x <= self.right and self.top <= y <= self.bottom for x, y in points)

    def misses(self, points: list[tuple[float, float]]) -> bool:
        across, down = zip(*points, strict=True)
        return bool(
            max(across) < self.left or min(across) > self.right or max(down) < self.top or min(down) > self.bottom
        )


class _Unknown(Exception):
    """A length that depends on more than we work out, such as one in per cent."""


def unseen_texts(root: Element, styles: dict[Element, Style]) -> set[Element]:
    """Without the font, a line's width is only estimated. Words whose place cannot be worked out count as seen."""
    if root.find(".//text") is None:
        return set()
    canvas, unseen = _canvas(root), set()
    used = {value[1:] for element in root.iter("use") for key, value in element.attrib.items() if key.endswith("href")}
    covers: list[tuple[_Box, Transform]] = []
    for element, style, transform in reversed([*_drawn(root, {}, Identity, styles, used)]):
        try:
            if element.tag == "rect" and _is_solid(style) and len(covers) < _MOST_COVERS:
                x, y, width, height = (_length(element.get(name, "0")) for name in ("x", "y", "width", "height"))
                covers.append((_Box(x, y, x + width, y + height), transform.inverse()))
            elif element.tag == "text" and (widest := _corners(element, style, styles, transform, _WIDE)):
                least = _corners(element, style, styles, transform, _NARROW)
                is_covered = any(cover.holds(back.transformPoints(least)) for cover, back in covers)
                if is_covered or (canvas and canvas.misses(widest)):
                    unseen.add(element)
        except (_Unknown, ZeroDivisionError):
            continue
    return unseen


def _length(value: str) -> float:
    found = re.fullmatch(rf"\s*({_NUMBER})([a-z]*)\s*", value)
    if not found or found[2] not in _UNITS:
        raise _Unknown
    return float(found[1]) * _UNITS[found[2]]


def _canvas(root: Element) -> _Box | None:
    if len(numbers := re.findall(_NUMBER, root.get("viewBox", ""))) == 4:
        x, y, width, height = map(float, numbers)
        return _Box(x, y, x + width, y + height)
    try:
        return _Box(0, 0, _length(root.get("width", "")), _length(root.get("height", "")))
    except _Unknown:
        return None


def _drawn(
    parent: Element, inherited: Style, outer: Transform, styles: dict[Element, Style], used: set[str]
) -> Iterator[tuple[Element, Style, Transform]]:
    """The texts and rectangles in the order that they are painted. Those that are also drawn elsewhere are left out."""
    for element in parent:
        if element.tag not in ("g", "a", "text", "rect") or element.get("id") in used:
            continue
        style = inherited | styles[element]
        try:
            transform = _transformed(outer, style.get("transform", ""))
        except _Unknown:
            continue
        if element.tag in ("text", "rect"):
            yield element, style, transform
        else:
            passed_on = {name: style[name] for name in (*_INHERITED, *_SEE_THROUGH) if name in style}
            passed_on |= {"opacity": "0.5"} if not _is_whole(style.get("opacity", "1")) else {}
            yield from _drawn(element, passed_on, transform, styles, used)


def _transformed(transform: Transform, steps: str) -> Transform:
    for name, listed in re.findall(r"(\w+) *\(([^()]*)\)", steps):
        match name, [*map(_length, listed.replace(",", " ").replace("deg", "").split())]:
            case "matrix", [_, _, _, _, _, _] as numbers:
                transform = transform.transform(numbers)
            case "translate", [x, *down]:
                transform = transform.translate(x, sum(down))
            case "scale", [x, *down]:
                transform = transform.scale(x, down[0] if down else x)
            case "rotate", [angle, *centre] if math.isfinite(angle):
                x, y = [*centre, 0, 0][:2]
                transform = transform.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case _:
                raise _Unknown
    return transform


def _is_whole(opacity: str) -> bool:
    return bool(re.fullmatch(r"1(?:\.0*)?|100%", opacity))


def _is_solid(style: Style) -> bool:
    is_opaque = all(_is_whole(style.get(name, "1")) for name in ("opacity", "fill-opacity"))
    is_plain = all(style.get(name, "none") in ("none", "normal") for name in _SEE_THROUGH)
    return is_opaque and is_plain and bool(_SOLID.fullmatch(style.get("fill", "black")))


def _corners(
    text: Element, style: Style, styles: dict[Element, Style], transform: Transform, letter: float
) -> list[tuple[float, float]]:
    """Those of each line of a text, if a letter is that many ems wide."""
    if text.find("textPath") is not None or any({"dx", "dy"} & part.attrib.keys() for part in text.iter()):
        raise _Unknown
    corners = []
    for line in [part for part in text if "x" in part.attrib] if not (text.text or "").strip() else []:
        corners += _line(line, style | styles[line], letter).corners(transform)
    return corners or _line(text, style, letter).corners(transform)


def _line(line: Element, style: Style, letter: float) -> _Box:
    x, y, size = (_length(style.get(name, usual)) for name, usual in (("x", "0"), ("y", "0"), ("font-size", "16")))
    width = len(" ".join("".join(line.itertext()).split())) * size * letter
    left = x - width * {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
    return _Box(left, y - size * letter, left + width, y + size * (letter - _NARROW))
