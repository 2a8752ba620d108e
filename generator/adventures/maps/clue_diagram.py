"""Which clue leads where: the scenes on a ring, so that no arrow passes through one."""

from collections import Counter
from collections.abc import Iterator
from math import pi, sin
from textwrap import wrap

from generator.adventures.adventure import Adventure, Scene
from generator.adventures.maps.svg import GREY, INK, PAPER, SMALL, WIDTH, label, path, picture, tag

_RADIUS, _ACROSS, _TOP, _ROW, _LINE = 21, 136, 68, 118, 22


def clue_diagram(adventure: Adventure) -> str:
    """The opening is at the top and the finale at the foot. Points are complex numbers."""
    first, *between, last = adventure.scenes
    sides = {-1: between[::2], 1: between[1::2]}
    depth = _ROW * (len(sides[-1]) + 1)
    at = {first.id: complex(WIDTH / 2, _TOP), last.id: complex(WIDTH / 2, _TOP + depth)}
    names = [label(first.title, WIDTH / 2, _TOP - 34, font_weight="bold", room=WIDTH - 40)]
    for side, scenes in sides.items():
        for row, scene in enumerate(scenes, 1):
            share = row / (len(scenes) + 1)
            at[scene.id] = complex(WIDTH / 2 + side * _ACROSS * sin(pi * share), _TOP + depth * share)
            names += _name(scene, at[scene.id], side)
    names.append(label(last.title, WIDTH / 2, _TOP + depth + 48, font_weight="bold", room=WIDTH - 40))
    leads = Counter((clue.found_in, clue.points_to) for clue in adventure.clues if clue.found_in != clue.points_to)
    optional = {scene.id for scene in adventure.scenes if scene.part == "optional"}
    arrows = [
        _arrow(at[here], at[there], clues, (there, here) in leads, GREY if {here, there} & optional else INK)
        for (here, there), clues in sorted(leads.items(), key=lambda lead: optional.isdisjoint(lead[0]))
    ]
    stops = [_stop(scene, number, at[scene.id]) for number, scene in enumerate(adventure.scenes, 1)]
    legend = "One arrowhead for each clue." + " Dashed scenes are optional." * bool(optional)
    foot = _TOP + depth + 88
    caption = label(legend, WIDTH / 2, foot, font_style="italic")
    return picture("Where the clues lead", foot + 16, [*arrows, *stops, *names, caption])


def _name(scene: Scene, at: complex, side: int) -> Iterator[str]:
    lines = wrap(scene.title, 13, break_long_words=False, break_on_hyphens=False)
    x = at.real + side * (_RADIUS + 8)
    for place, line in enumerate(lines):
        y = at.imag + 7 + _LINE * (place - (len(lines) - 1) / 2)
        yield label(line, x, y, SMALL, "start" if side > 0 else "end", min(x, WIDTH - x) - 4)


def _stop(scene: Scene, number: int, at: complex) -> str:
    solid = scene.part in ("opening", "finale")
    dashes = "6 4" if scene.part == "optional" else "none"
    style = {"fill": INK if solid else PAPER, "stroke": INK, "stroke_dasharray": dashes}
    ring = tag("circle", cx=at.real, cy=at.imag, r=_RADIUS, stroke_width=2.5, **style)
    return ring + label(str(number), at.real, at.imag + 7, 23, font_weight="bold", fill=PAPER if solid else INK)


def _arrow(start: complex, end: complex, clues: int, two_way: bool, colour: str) -> str:
    along = (end - start) / abs(end - start)
    aside = along * 1j * (6 if two_way else 0)
    start, end = start + aside + along * (_RADIUS + 3), end + aside - along * (_RADIUS + 3)
    # Heads stand back from the scene, where many arrows crowd together.
    tips = [end - along * (min(34, abs(end - start) / 5) + 12 * head) for head in range(clues)]
    heads = [[(p.real, p.imag) for p in (tip, tip - along * (13 + 5.5j), tip - along * (13 - 5.5j))] for tip in tips]
    line = path([(start.real, start.imag), (end.real, end.imag)], stroke=colour, stroke_width=1.8)
    return line + path(*heads, closed=True, fill=colour, stroke="none")
