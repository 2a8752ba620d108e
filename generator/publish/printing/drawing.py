"""Borders, patterns and cutting marks, as SVG measured in millimetres."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence

from generator.chance.seeds import Stream


def data_url(data: bytes, kind: str = "image/svg+xml") -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def picture(width: float, height: float, shapes: str) -> str:
    size = f'width="{width:g}mm" height="{height:g}mm" viewBox="0 0 {width:g} {height:g}" preserveAspectRatio="none"'
    return data_url(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{shapes}</svg>'.encode())


def in_grey(svg: str) -> str:
    """The same drawing with each colour as a grey of the same brightness."""

    def grey(colour: re.Match[str]) -> str:
        red, green, blue = bytes.fromhex(colour[1] if len(colour[1]) == 6 else "".join(n * 2 for n in colour[1]))
        return "#" + f"{round(0.3 * red + 0.59 * green + 0.11 * blue):02x}" * 3

    return re.sub(r"#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b", grey, str(svg))


def art_url(svg: str, grey: bool) -> str:
    """The address of a drawing that has colours of its own."""
    return data_url((in_grey(svg) if grey else str(svg)).encode())


def stroke(path: str, colour: str, weight: float, dashes: str = "") -> str:
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{weight:g}"{dashed}/>'


def _box(width: float, height: float, inset: float, colour: str, weight: float, radius: float = 0) -> str:
    place = f'x="{inset:g}" y="{inset:g}" width="{width - 2 * inset:g}" height="{height - 2 * inset:g}"'
    return f'<rect {place} rx="{radius:g}" fill="none" stroke="{colour}" stroke-width="{weight:g}"/>'


def _in_corners(width: float, height: float, shape: str) -> str:
    corners = ((0, 0, 1, 1), (width, 0, -1, 1), (0, height, 1, -1), (width, height, -1, -1))
    return "".join(f'<g transform="translate({x:g} {y:g}) scale({a} {b})">{shape}</g>' for x, y, a, b in corners)


def _waves(width: float, height: float, inset: float, swing: float) -> str:
    """A wave along each side, stopping short of the corners."""
    path = ""
    for length, others, across in ((width, (inset, height - inset), True), (height, (inset, width - inset), False)):
        count = round((length - 14) / 6)
        half = (length - 14) / count / 2
        for other in others:
            steps = [(half / 2, lean, half, 0) if across else (lean, half / 2, 0, half) for lean in (swing, -swing)]
            path += f"M7 {other:g}" if across else f"M{other:g} 7"
            path += "".join("q" + " ".join(f"{n:.3g}" for n in step) for step in steps) * count
    return path


def border(theme: str, width: float, height: float, colours: Mapping[str, str], light: bool) -> str:
    """A theme's border for a page. It stays within 4 mm of the edge, and 6 mm at the corners."""
    w, h, first, second = width, height, colours["accent"], colours["accent-2"]
    if theme == "mobhits":
        stepped = f"M6 .4H{w - 6:g}v2.6h3v3h2.6V{h - 6:g}h-2.6v3h-3v2.6H6v-2.6h-3v-3h-2.6V6h2.6v-3h3Z"
        studs = _in_corners(w, h, f'<path d="M0 0h1.8v1.8H0Z" fill="{first}"/>' + stroke("M4.6 12V4.6H12", second, 0.2))
        return stroke(stepped, colours["ink"], 0.3 if light else 0.7) + _box(w, h, 1.7, second, 0.2) + studs
    if theme == "gapnack":
        petals = "".join(
            f'<circle cx="{x}" cy="{y}" r="1.15"/>' for x, y in ((1.2, 2.7), (4.2, 2.7), (2.7, 1.2), (2.7, 4.2))
        )
        flower = f'<g fill="{first}">{petals}</g><circle cx="2.7" cy="2.7" r=".9" fill="#fff"/>'
        return stroke(_waves(w, h, 1.8, 1.6), second, 0.3 if light else 0.7) + _in_corners(w, h, flower)
    if theme == "sevenmarch":
        braid = stroke(_waves(w, h, 2, 1.9) + _waves(w, h, 2, -1.9), first, 0.13)
        pip = f'<path d="M2.9 1.1Q3.4 2.4 4.7 2.9Q3.4 3.4 2.9 4.7Q2.4 3.4 1.1 2.9Q2.4 2.4 2.9 1.1Z" fill="{second}"/>'
        return _box(w, h, 0.3, first, 0.5, 4) + _box(w, h, 3.7, first, 0.2, 4) + braid + _in_corners(w, h, pip)
    if theme == "mourning":
        return _box(w, h, 1.3, colours["ink"], 0.5 if light else 2.6) + _box(w, h, 3.6, colours["ink"], 0.2)
    return _box(w, h, 0.3, first, 0.5) + _box(w, h, 1.4, first, 0.15)


def ruled(left: float, right: float, top: float, bottom: float) -> str:
    """Lines for a pencil."""
    return stroke("".join(f"M{left:g} {y}H{right:g}" for y in range(int(bottom), int(top), -7)), "#b4b4b4", 0.15)


def lattice(colour: str, width: float, height: float, step: float) -> str:
    """Diagonals both ways, for the back of a card and the flap that hides a secret."""
    path = ""
    for n in range(1, int((width + height) / step) + 1):
        reach = n * step
        (x1, y1), (x2, y2) = (min(reach, width), max(0, reach - width)), (max(0, reach - height), min(reach, height))
        path += f"M{x1:.2f} {y1:.2f}L{x2:.2f} {y2:.2f}M{width - x1:.2f} {y1:.2f}L{width - x2:.2f} {y2:.2f}"
    return stroke(path, colour, 0.15)


def newsprint(width: float, height: float, stream: Stream) -> str:
    """The address of a picture of columns of other news, too blurred to read."""
    columns = max(1, round(width / 40))
    across = (width - 4 * (columns - 1)) / columns
    headlines, words, rules = "", "", ""
    for left in (column * (across + 4) for column in range(columns)):
        rules += f"M{left - 2:.1f} 0V{height:g}" * bool(left)
        y = 3.0
        while y < height - 16:
            for share in (0.92, 0.5 + 0.3 * stream.random())[: stream.die(2)]:
                headlines += f"M{left + across * (1 - share) / 2:.1f} {y:.1f}h{across * share:.1f}"
                y += 4.4
            for line in range(min(8 + stream.below(16), int((height - y) / 2.9))):
                x = left + 3 * (line % 7 == 0)
                end = left + across * (0.3 + 0.5 * stream.random() if line % 7 == 6 else 1)
                while x < end - 1:
                    length = min(2 + 7 * stream.random(), end - x)
                    words += f"M{x:.1f} {y:.1f}h{length:.1f}"
                    x += length + 1
                y += 2.9
            rules += f"M{left + across * 0.35:.1f} {y:.1f}h{across * 0.3:.1f}"
            y += 4.5
    return picture(
        width, height, stroke(words, "#cfcfcf", 1.2) + stroke(headlines, "#999", 2.6) + stroke(rules, "#555", 0.2)
    )


def crop_marks(width: float, height: float, across: Sequence[float], down: Sequence[float]) -> str:
    """A cross at each corner of each card, and ticks in the margins, where those leave 6 mm clear."""
    top, bottom, left, right = down[0], down[-1], across[0], across[-1]
    crosses = (
        f"M{x - 1.5:g} {y:g}h3M{x:g} {max(6, y - 1.5):g}V{min(height - 6, y + 1.5):g}" for x in across for y in down
    )
    upright = (f"M{x:g} {top - 2.5:g}v-4.5M{x:g} {bottom + 2.5:g}v4.5" for x in across if top >= 13)
    reach = min(4.5, left - 8.5)
    level = (f"M{left - 2.5:g} {y:g}h{-reach:g}M{right + 2.5:g} {y:g}h{reach:g}" for y in down)
    return stroke("".join((*crosses, *upright, *level)), "#000", 0.15)
