"""The landscapes of a GM's own world. It may be of any period, so they have no people, and the words choose one."""

import re
from cmath import rect
from collections.abc import Callable
from math import pi

from generator.publish.art.scene import Scene, Shapes, ground
from generator.publish.art.shapes import drawings, shape

#: A landscape is chosen only if the text has at least this many different words for it.
_ENOUGH_WORDS = 3


def landscape_for(text: str) -> str:
    """The landscape for which a text has the most different words. If it has few for any, a lake."""
    words = set(re.findall("[a-z]+", text.lower()))
    words |= {word.removesuffix("s") for word in words}
    counts = {name: len(words & set(own.split())) for name, own in drawings("covers")["neutral"]["landscapes"].items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= _ENOUGH_WORDS else "lake"


def _water(scene: Scene, has_peaks: bool) -> Shapes:
    orb, radius = complex(scene.between(55, 95), scene.between(62, 92)), scene.between(24, 36)
    yield from scene.orb(orb, radius)
    yield from scene.clouds("streaks", 3)
    yield from scene.peaks("far", 132, scene.between(22, 52)) if has_peaks else ()
    yield shape("middle", [130j, 200 + 200j], "boxes")
    for row, y in enumerate(range(134, 190, 5)):
        x, half = orb.real + scene.between(-7, 7), radius * scene.between(0.5, 1.1) * (1 - row / 16)
        yield shape("glow", [complex(x - half, y), complex(x + half, y)], "slit", 1.4 + row / 7)


def _lake(scene: Scene) -> Shapes:
    yield from _water(scene, has_peaks=True)
    yield from _shore(scene)


def _shore(scene: Scene) -> Shapes:
    if scene.has_landmark:
        yield from scene.landmark(146, 0.9, outlined=True)
        yield ground("near", [scene.x - 62 + 205j, scene.x - 58 + 156j, scene.x - 40 + 145j, 205 + 143j])
    else:
        yield ground("near", [112 + 205j, 128 + 176j, complex(165, scene.between(146, 160)), 205 + 138j])
    yield ground("ink", [-5 + 172j, complex(30, scene.between(178, 186)), 80 + 196j, 205 + 190j])


def _sea(scene: Scene) -> Shapes:
    yield from _water(scene, has_peaks=False)
    yield from scene.birds(complex(scene.between(130, 150), scene.between(85, 105)), 5)
    if scene.has_landmark:
        yield from _shore(scene)
        return
    for paint, y in (("near", 174), ("ink", 190)):
        yield ground(paint, [complex(x, y + scene.between(2, 6) * (-1) ** (x // 20)) for x in range(-20, 240, 20)])


def _city(scene: Scene) -> Shapes:
    yield from scene.orb(complex(scene.between(55, 145), scene.between(52, 70)), scene.between(26, 36))
    yield from scene.clouds("streaks", 2)
    yield from scene.skyline("far", 205, 90, 140)
    yield from scene.skyline("middle", 205, 60, 110, "glow")
    yield from scene.skyline("ink", 205, 24, 66, "lit")


def planet(scene: Scene, at: complex, radius: float) -> Shapes:
    """One with a ring, which passes behind it and in front."""
    tilt = rect(1, scene.between(-0.45, -0.15))

    def half(side: int) -> list[complex]:
        points = (rect(1, side * step / 12 * pi) for step in range(13))
        return [at + complex(1.75 * point.real, 0.4 * point.imag) * radius * tilt for point in points]

    yield shape("middle", half(-1), "line", radius / 9)
    yield shape("orb", [at], "dots", radius)
    yield shape("middle", half(1), "line", radius / 9)


def _space(scene: Scene) -> Shapes:
    yield shape("ink", [0j, 200 + 200j], "boxes")
    for size, count in ((0.35, 110), (0.8, 18)):
        yield shape(
            "paper", [complex(scene.between(0, 200), scene.between(0, 170)) for _ in range(count)], "dots", size
        )
    yield from planet(scene, complex(scene.between(75, 115), scene.between(62, 82)), scene.between(28, 36))
    yield shape("far", [complex(scene.between(160, 175), scene.between(112, 128))], "dots", 6)
    for paint, radius in (("glow", 262), ("middle", 260.5), ("near", 252)):
        yield shape(paint, [70 + 415j], "dots", radius)


def mesa(paint: str, x: float, y: float, half: float, height: float) -> Shapes:
    """A flat hill with cliffs, which stands on the line `y`."""
    side = [half + height * 0.8, half + 5 - 0.42j * height, half + 2 - 0.48j * height, half - 1j * height]
    outline = [*(-complex(at).conjugate() for at in side), *reversed(side)]
    yield shape(paint, [complex(x, y) + at for at in outline], "flat")


def _desert(scene: Scene) -> Shapes:
    yield from scene.orb(complex(scene.between(65, 110), scene.between(62, 85)), scene.between(26, 36))
    yield from scene.clouds("streaks", 2)
    for x in (20, 95, 170):
        yield from mesa("far", x + scene.between(-10, 10), 146, scene.between(6, 18), scene.between(18, 34))
    yield shape("road", [145j, 200 + 200j], "boxes")
    yield from mesa("roof", scene.between(150, 170), 160, scene.between(14, 22), scene.between(56, 72))
    yield from mesa("roof", scene.between(22, 40), 154, 4, scene.between(34, 44))
    yield scene.hills("near", 178, 5)
    yield ground("ink", [-5 + 184j, 50 + 190j, 120 + 196j, 205 + 188j])


def firs(scene: Scene, paint: str, y: float, tall: float, places: range) -> Shapes:
    for x in places:
        height = tall * scene.between(0.65, 1)
        side = [0.3, 0.13 - 0.33j, 0.22 - 0.33j, 0.07 - 0.66j, 0.14 - 0.66j]
        outline = [*(-complex(at).conjugate() for at in side), -1j, *reversed(side)]
        foot = complex(x + scene.between(-3, 3), y)
        yield shape(paint, [foot + at * height for at in outline], "flat")


def _forest(scene: Scene) -> Shapes:
    yield from scene.orb(complex(scene.between(55, 95), scene.between(55, 75)), scene.between(24, 32))
    yield from scene.clouds("streaks", 3)
    yield scene.hills("far", 118, 14)
    yield from firs(scene, "middle", 150, 34, range(0, 205, 10))
    yield shape("middle", [149j, 200 + 200j], "boxes")
    yield from scene.landmark(160, 0.95, outlined=True) if scene.has_landmark else ()
    yield from firs(scene, "near", 180, 30 if scene.has_landmark else 48, range(0, 205, 15))
    yield shape("near", [179j, 200 + 200j], "boxes")
    for places in (range(8, 40, 22), range(186, 200, 22)):
        yield from firs(scene, "ink", 200, 105, places)


LANDSCAPES: dict[str, Callable[[Scene], Shapes]] = {
    "lake": _lake,
    "sea": _sea,
    "city": _city,
    "space": _space,
    "desert": _desert,
    "forest": _forest,
}
