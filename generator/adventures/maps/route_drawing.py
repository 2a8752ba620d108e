"""A route from place to place. It shows which leads on to which, and nothing of distance or direction."""

from collections.abc import Iterator, Mapping
from textwrap import wrap

from generator.adventures.maps.floor_plan import Plan
from generator.adventures.maps.svg import INK, PAPER, SMALL, WIDTH, label, path, picture, tag

_ACROSS, _DOWN, _TOP = 192, 150, 138
_BOX, _LINE, _LETTERS, _MOST_LINES = complex(160, 84), 22, 14, 3


def route_drawing(plan: Plan, title: str, names: Mapping[str, str], numbers: Mapping[str, int] = {}) -> str:
    """The GM's map has `numbers`. The players' has none, and no trace of the hidden way."""
    xs, ys = zip(*plan.plots.values(), strict=True)
    left = WIDTH / 2 - (min(xs) + max(xs)) / 2 * _ACROSS
    at = {room: complex(left + x * _ACROSS, _TOP + (y - min(ys)) * _DOWN) for room, (x, y) in plan.plots.items()}
    shapes = [label(title, WIDTH / 2, 46, 30, room=WIDTH - 40, font_weight="bold")]
    for way in plan.ways:
        if way.there in at and (numbers or way.kind != "secret"):
            ends = [(at[room].real, at[room].imag) for room in (way.here, way.there)]
            shapes.append(path(ends, stroke_width=3, stroke_dasharray="3 5" if way.kind == "secret" else "none"))
    ways_in = {way.here for way in plan.ways if way.there == plan.outside}
    for room, middle in at.items():
        shapes += _stop(middle, names[room], is_last=bool(numbers) and room == plan.finale)
        corner = middle - _BOX / 2
        if numbers:
            ring = tag("circle", cx=corner.real + 8, cy=corner.imag, r=15, fill=PAPER, stroke=INK, stroke_width=2)
            shapes += [ring, label(str(numbers[room]), corner.real + 8, corner.imag + 7, font_weight="bold")]
        if room in ways_in:
            tip = complex(middle.real + _BOX.real / 2 - 24, corner.imag - 3)
            shapes.append(
                path([(p.real, p.imag) for p in (tip, tip - 11 - 19j, tip + 11 - 19j)], closed=True, fill=INK)
            )
    foot = _TOP + (max(ys) - min(ys)) * _DOWN + _BOX.imag / 2 + 38
    legend = "Start at either arrow." + " The dotted way is hidden." * bool(numbers)
    return picture(title, foot + 16, [*shapes, label(legend, WIDTH / 2, foot, font_style="italic")])


def _stop(middle: complex, name: str, is_last: bool) -> Iterator[str]:
    corner, (ink, paper) = middle - _BOX / 2, (PAPER, INK) if is_last else (INK, PAPER)
    size = {"width": _BOX.real, "height": _BOX.imag}
    yield tag("rect", x=corner.real, y=corner.imag, rx=12, fill=paper, stroke=INK, stroke_width=2, **size)
    lines = wrap(name, _LETTERS, break_long_words=False, max_lines=_MOST_LINES, placeholder="…")
    for place, line in enumerate(lines):
        y = middle.imag + 7 + _LINE * (place - (len(lines) - 1) / 2)
        yield label(line, middle.real, y, SMALL, room=_BOX.real - 4, fill=ink)
