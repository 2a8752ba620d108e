"""A small, wide drawing for the foot of a page: a landmark among the theme's scenery, with no sky behind it."""

from markupsafe import Markup

from generator.chance.seeds import Stream
from generator.publish.art.covers import landmark_for
from generator.publish.art.landscapes import firs, mesa, planet
from generator.publish.art.scene import Scene, Shapes
from generator.publish.art.shapes import Point, Shape, drawings, shape, svg

#: A vignette's height over its width.
SHAPE = 0.32
#: It is drawn from x = -100 to 300, so that its middle is where a cover's is. This is the height of the ground.
_GROUND = 122


class Vignettes:
    """Draws the vignettes of one book, in order. None has the landmark of the two before it."""

    def __init__(self, theme: str, landscape: str = "lake") -> None:
        """Only the neutral theme has a `landscape`."""
        self._theme, self._landscape, self._landmarks = theme, landscape, list[str]()

    def about(self, words: str) -> Markup:
        """An SVG with colours of its own. The words choose the landmark and everything around it."""
        look, stream = drawings("covers")[self._theme], Stream("vignette", words)
        self._landmarks.append(landmark_for(words, "", self._theme, stream, self._landmarks[-2:]))
        colours, mirrored = look["colours"] | stream.pick(look["moods"]), stream.coin()
        colours |= {"page": "#fff", "orb": min(colours["orb"], colours["sky"], key=_brightness)}  # White is lost.
        scene = Scene(stream, self._landmarks[-1])
        view = _own_world(scene, self._landscape) if self._theme == "neutral" else _in_theme(scene, self._theme)
        shapes = [*view, *_ground_line()]
        return svg("vignette", [part.placed(150 if mirrored else 50, 0.5, mirrored) for part in shapes], colours, SHAPE)


def _brightness(colour: str) -> int:
    return sum(bytes.fromhex(colour[1:]))


def _orb(scene: Scene) -> Shapes:
    return scene.orb(complex(scene.between(25, 60), scene.between(48, 62)), scene.between(22, 30), haloed=False)


def _in_theme(scene: Scene, theme: str) -> Shapes:
    look = drawings("covers")[theme]
    yield from _orb(scene)
    if theme == "mobhits":
        yield from scene.skyline("far", _GROUND, 25, 62)
    elif theme == "mourning":
        yield from scene.roofs("far", _GROUND, 14, 34)
    else:
        yield from _hills(scene)
    yield from scene.landmark(_GROUND, 0.95, outlined=theme not in ("mobhits", "mourning"))
    yield from scene.birds(complex(scene.between(185, 215), scene.between(30, 50)), 3)
    for x, size in ((-62, 0.6), (-38, 0.95), (228, 1), (256, 0.65)):
        yield from scene.thing(look["verge"], complex(x + scene.between(-4, 4), _GROUND), size)
    passers = scene.stream.shuffled(look["passers"].split())
    for x, passer in zip(scene.stream.shuffled((-8, 14, 196))[:2], passers, strict=False):
        yield from scene.thing(passer, complex(x, _GROUND), 0.8, mirrored=x > 100)


def _own_world(scene: Scene, landscape: str) -> Shapes:
    """It has no people, and a landmark only where one could stand."""
    if landscape == "space":
        yield shape("far", [complex(scene.between(-50, 250), scene.between(10, 95)) for _ in range(26)], "dots", 1.2)
        yield from planet(scene, complex(scene.between(70, 130), 55), scene.between(26, 34))
        yield from (_hill("middle", x, scene.between(10, 20)) for x in (-10, 100, 205))
        return
    yield from _orb(scene)
    if landscape == "city":
        yield from scene.skyline("far", _GROUND, 40, 85)
        yield from scene.skyline("near", _GROUND, 16, 52, "lit")
    elif landscape == "desert":
        for paint, x, height in (("far", 10, 30), ("far", 195, 36), ("roof", 115, 58)):
            yield from mesa(paint, x + scene.between(-12, 12), _GROUND, scene.between(10, 24), height)
    else:
        view = "water" if landscape == "sea" else scene.stream.pick(("hills", "peaks", "water"))
        if view == "hills" or landscape == "forest":
            yield from _hills(scene)
        else:
            yield from scene.peaks("far", _GROUND - 14, 62) if view == "peaks" else _water(scene)
            yield from (_hill("middle", x, scene.between(14, 30)) for x in (-10, 205))
        yield from firs(scene, "near", _GROUND, 52, range(-50, 260, 21)) if landscape == "forest" else ()
        yield from scene.landmark(_GROUND, 0.95, outlined=True) if scene.has_landmark else ()


def _hills(scene: Scene) -> Shapes:
    for paint, places, height in (("far", (20, 165), 62), ("middle", (-10, 90, 205), 30)):
        yield from (_hill(paint, x + scene.between(-12, 12), height * scene.between(0.7, 1)) for x in places)


def _ground_line() -> Shapes:
    yield shape("page", [complex(-100, _GROUND + 1), 300 + 140j], "boxes")  # It hides the foundations.
    yield shape("ink", [complex(x, _GROUND + 1) for x in (-100, 100, 300)], "slit", 4)


def _water(scene: Scene) -> Shapes:
    for y in range(_GROUND - 20, _GROUND, 4):
        half = scene.between(40, 75)
        yield shape("far", [complex(98 - half, y), complex(98 + half, y)], "slit", 2.2)


def _hill(paint: str, x: float, height: float) -> Shape:
    outline = (-82, -46 - 0.3j * height, -8 - 1j * height, 26 - 0.7j * height, 52 - 0.25j * height, 82)
    return Shape(paint, tuple(Point(complex(x, _GROUND) + at, corner=not complex(at).imag) for at in outline))
