"""A scene for the cover of a book: a landmark in the theme's landscape, with people on their way to it."""

import re
from cmath import rect
from collections.abc import Callable, Collection
from math import pi, sqrt

from markupsafe import Markup

from generator.chance.seeds import Stream
from generator.publish.art.landscapes import LANDSCAPES, landscape_for
from generator.publish.art.scene import Scene, Shapes, ground
from generator.publish.art.shapes import drawings, shape, svg

_GENTRY = "gentleman mourner traveller lantern_bearer"


def cover_scene(title: str, theme: str, about: str = "", landscape: str = "") -> Markup:
    """A square SVG with colours of its own. The title chooses the weather, and it or `about` the landmark.

    The neutral theme has the `landscape` that is given, or else the one that the words suggest.
    """
    look, stream = drawings("covers")[theme], Stream("cover", title)
    landmark = landmark_for(title, about, theme, stream)
    colours, mirrored = look["colours"] | stream.pick(look["moods"]), stream.coin()
    draw = _SCENES.get(theme) or LANDSCAPES[landscape or landscape_for(f"{title} {about}")]
    scene = [part.placed(200 * mirrored, 1, mirrored) for part in draw(Scene(stream, landmark))]
    return svg("cover-scene", [shape("sky", [0j, 200 + 200j], "boxes"), *scene, *_frame(theme)], colours)


def landmark_for(title: str, about: str, theme: str, stream: Stream, avoid: Collection[str] = ()) -> str:
    """The landmark that the words suggest most. The neutral theme has none unless the title names it."""
    names: list[str] = [name for name in drawings("covers")[theme]["landmarks"].split() if name not in avoid]
    if theme == "neutral":
        return next((name for name in names if name in title.lower()), "")
    shuffled = stream.fork("landmark").shuffled(names)
    return max(shuffled, key=lambda name: (_mentions(name, title), _mentions(name, about)))


def _mentions(landmark: str, text: str) -> int:
    return len(re.findall(rf"(?i)\b(?:{drawings('landmarks')[landmark]['words']})\b", text))


def _party(scene: Scene, names: str, at: complex) -> Shapes:
    for place, name in enumerate(scene.stream.shuffled(names.split())[:3]):
        yield from scene.thing(name, at + (2 - place) * (20 - 5j), 0.8 + place * 0.1)


def _city(scene: Scene) -> Shapes:
    moon = complex(scene.between(55, 85), scene.between(58, 74))
    if scene.stream.coin():
        yield from scene.rays(moon, 18)
    else:
        for foot, lean in ((30, 0.35), (170, -0.5), (110, 0.4)):
            beam = [complex(foot, 160), *(complex(foot + (lean + edge) * 170, -10) for edge in (-0.08, 0.08))]
            yield shape("glow", beam, "flat")
    yield from scene.orb(moon, scene.between(32, 42), haloed=False)
    yield from scene.skyline("far", 165, 50, 92)
    yield from scene.skyline("middle", 165, 22, 58, "glow")
    yield from scene.landmark(160, 1.15)
    yield shape("road", [162j, 200 + 200j], "boxes")
    yield shape("ink", [160j, 200 + 163j, 188j, 200 + 200j], "boxes")
    for y in range(167, 186, 4):  # The street is wet.
        x = scene.x + scene.between(-25, 25)
        yield shape("far", [complex(x - 45, y), complex(x + 45, y)], "slit", 1.6)
    yield from scene.thing("lamp", 22 + 189j, 1.35)
    for place, name in enumerate(scene.stream.shuffled(("gunman", "gunman", "flapper"))[: scene.stream.die(3)]):
        yield from scene.thing(name, complex(42 + place * 20, 189), scene.between(1.1, 1.3))
    if scene.stream.below(4):
        yield from scene.thing("sedan", complex(scene.between(135, 152), 188), 1.05)
    else:
        yield from scene.thing("lamp", 178 + 189j, 1.35)
        yield from scene.thing("gunman flapper", 156 + 189j, 1.2, mirrored=True)


def _storybook(scene: Scene) -> Shapes:
    sun = complex(scene.between(32, 55), scene.between(36, 56))
    yield from scene.rays(sun, 12)
    yield from scene.orb(sun, 17, haloed=False)
    yield from scene.clouds("cloud", 3)
    yield scene.hills("far", 112, 16)
    yield scene.hills("middle", 134, 9)
    for x in (16, 34, 184):
        yield from scene.thing("oak", complex(x + scene.between(-4, 4), 148), scene.between(0.5, 0.7))
    yield from scene.landmark(136, 1.08, outlined=True)
    yield scene.mound("near", 137)
    yield scene.road(136)
    yield from scene.birds(complex(scene.between(22, 34), 86), scene.stream.pick((3, 5)))
    for paint in ("paper", "lit"):
        yield shape(paint, [complex(scene.between(125, 190), scene.between(168, 192)) for _ in range(9)], "dots", 1)
    yield from scene.thing("oak", 176 + 190j, 1.4)
    yield from _party(scene, "wizard soldier traveller lantern_bearer", 44 + 191j)


def _engraving(scene: Scene) -> Shapes:
    sun, radius = complex(scene.between(48, 72), scene.between(62, 80)), scene.between(20, 26)
    if scene.stream.coin():
        ends = (sun + rect(far, pi * ray / 45) for ray in range(90) for far in (radius + 4 + ray % 2 * 14, 220))
        yield shape("glow", ends, "rods", 0.4)
    else:
        for y in range(4, 130, 3):
            gap = sqrt(max(0, (radius + 7) ** 2 - (y - sun.imag) ** 2))
            ends = (complex(x, y) for x in (0, sun.real - gap, sun.real + gap, 200))
            yield shape("glow", ends, "rods", 0.9 - y / 180)
    yield from scene.orb(sun, radius, haloed=False)
    yield from scene.clouds("cloud", 2)
    yield from scene.peaks("far", 132, 44)
    yield scene.hills("middle", 130, 7)
    for x in (14, 23, 32, 41, 178, 187):
        yield from scene.thing("poplar", complex(x, 150), scene.between(0.7, 1))
    yield from scene.landmark(138, 1.05, outlined=True)
    for furrow in range(13):
        yield scene.mound("near", 139 + furrow * 4.4 - 0.6)
        yield scene.mound("field", 139 + furrow * 4.4)
    yield scene.road(138)
    yield from scene.thing("coach", 66 + 189j, 1) if scene.stream.coin() else _party(scene, _GENTRY, 44 + 190j)
    yield from scene.thing("cards", 161 + 190j, 1)


def _churchyard(scene: Scene) -> Shapes:
    yield from scene.orb(complex(scene.between(62, 92), scene.between(48, 62)), scene.between(20, 28))
    yield from scene.clouds("streaks", 3)
    yield from scene.roofs("far", 160, 30, 48)
    yield from scene.roofs("middle", 160, 10, 26)
    yield from scene.landmark(156, 1.15)
    yield shape("road", [158j, 200 + 200j], "boxes")
    for y in (157, 163, 170):  # Fog.
        x = scene.between(40, 160)
        yield shape("glow", [complex(x - 90, y), complex(x + 90, y)], "slit", 5)
    yield from sorted(scene.bare_tree(17 + 190j, 1 - 52j, 6), key=lambda branch: branch.size)
    yield from scene.birds(complex(scene.between(140, 155), 32), 3)
    yield ground("ink", [-5 + 182j, 40 + 185j, 100 + 187j, 205 + 186j])
    yield from scene.thing("railings graves", 152 + 188j, 1.1)
    yield from scene.thing("lamp", 184 + 188j, 1.15)
    yield from scene.thing("mourner mourner gentleman", complex(scene.between(42, 52), 187), 1.15)


_SCENES: dict[str, Callable[[Scene], Shapes]] = {
    "mobhits": _city,
    "gapnack": _storybook,
    "sevenmarch": _engraving,
    "mourning": _churchyard,
}


def _frame(theme: str) -> Shapes:
    """Bands from the inside out. They also cover the ends of whatever runs off the picture."""
    outer = 5 if theme == "mourning" else 3 if theme == "gapnack" else 1.6
    for paint, width in (("frame", outer + 2.2), ("paper", outer + 1.6), ("frame", outer)):
        far = 200 - width
        sides = [
            0j,
            complex(200, width),
            complex(0, far),
            200 + 200j,
            0j,
            complex(width, 200),
            complex(far),
            200 + 200j,
        ]
        yield shape(paint, sides, "boxes")
