"""A portrait for any person: a cut-paper silhouette in profile, on a round ground."""

from cmath import rect
from collections.abc import Callable
from functools import lru_cache
from math import radians, tau
from typing import NamedTuple

from markupsafe import Markup

from generator.chance.faces import CHOICES
from generator.publish.art.features import Features, chosen, features_of
from generator.publish.art.likeness import Likeness
from generator.publish.art.shapes import Point, Shape, drawings, read_shapes, shape, svg

#: A portrait is drawn in a square of 200, facing right.
_CENTRE = 100 + 100j
#: The head turns about this point.
_NECK = 95 + 120j
_HATBAND = 95 + 75j
_SKULL = read_shapes("ink: 75,114 65,101 61,84 65,66 78,53 96,49 112,52")[0].points
_BUST = read_shapes("ink: 110,141 112,150 123,162 131,179! 106,171 82,169 57,164! 64,149 75,136 78,125")[0].points
_THROAT = read_shapes("ink: 110,141 112,153! 77,140! 78,125")[0].points


class _Profile(NamedTuple):
    """The line from the brow to the jaw, and how far the parts that carry details are from their usual places."""

    points: list[Point]
    shifts: dict[str, complex]


@lru_cache(maxsize=2048)
def portrait(likeness: Likeness, theme: str) -> Markup:
    """A square SVG with colours of its own, so it looks the same on any page, light or dark."""
    features, wardrobe = features_of(likeness, theme), drawings("wardrobes")[theme]
    stream = features.stream.fork("colours")
    colours = wardrobe["colours"] | {
        "accent": chosen(wardrobe["accents"], features.style.trim, CHOICES.trim, stream),
        "ground": chosen(wardrobe["grounds"], features.style.ground, CHOICES.ground, stream),
    }
    figure = _fitted(_figure(features), mirrored=bool(features.style.facing))
    colours["cloth"] = stream.pick(wardrobe["coats"])
    colours["coat"] = colours[stream.pick(("ink", "cloth"))]
    return svg("portrait", [*_frame(theme), *figure], colours)


def _profile(features: Features) -> _Profile:
    stream, age, weight = features.stream.fork("profile"), features.age, features.weight
    strong = {"woman": 0.0, "anyone": 0.5, "man": 1.0}[features.sex]

    def about(spread: float) -> float:
        return (stream.random() * 2 - 1) * spread

    slope, brow, dip = about(2) - strong * 1.2, about(0.7) + strong * 1.1, about(1.1)
    reach = 6.7 + about(1.5 + strong * 0.5) + strong * 2 + age * 0.8
    drop, hump = about(2.2) + strong * 0.9, about(1.2 + strong * 0.5) - 0.5 + strong * 0.6 + age * 0.4
    lift, blunt = about(1.3) + 0.7 - strong * 0.5 - age, 1.9 + about(0.6) + weight * 0.4
    lips = 1.7 + about(0.9) - strong * 0.3 - age * 0.9
    mouth = complex(about(1.1) + (7.5 - reach) * 0.3, drop + about(0.7))
    chin = complex(mouth.real * 0.4 + about(2.2) + strong * 0.7, mouth.imag + about(2) + strong * 2 - 1.6)
    root, base = complex(131 + dip, 89), complex(133.2 + mouth.real * 0.7, 108.2 + drop)
    tip = complex(132.6 + reach, 103.6 + drop - lift)
    slack = (weight * 4.5 + age * 2) * (0.7 + strong * 0.3) - 1 + strong
    line = [
        123 + slope + 60j,
        129.8 + slope * 0.7 + 72j,
        132.2 + brow + 83j,
        root,
        (root + tip - blunt * 1j) / 2 + hump - 0.4,
        tip - 1 - blunt * 1j,
        tip + blunt * 0.2j,
        (tip + base) / 2 + 0.6 + 1.3j,
        base,
        mouth + 133.3 + lips * 0.2 + 111j,
        mouth + 133.6 + lips + 113.6j,
        mouth + 131.8 + 115.9j,
        mouth + 132.4 + lips + (117.8 + lips * 0.3) * 1j,
        (mouth + chin) / 2 + 130.2 + (121.8 + lips * 0.3) * 1j,
        chin + 131.4 + 127.4j,
        chin + 126.4 + 132.8j,
        chin / 2 + 116 + slack * 0.4 + (133.4 + slack) * 1j,
    ]
    points = [Point(at, corner=place == 11) for place, at in enumerate(line)]
    return _Profile(points, {"eye": complex(dip), "mouth": mouth, "chin": chin, "ear": 0j})


def _figure(features: Features) -> list[Shape]:
    profile, stream = _profile(features), features.stream.fork("bearing")
    turn = rect(1, radians(stream.random() * 9 - 6 + features.age * 3))
    girth = {"woman": 0.8, "anyone": 0.92, "man": 1.0}[features.sex] + features.weight * 0.17

    def head(at: complex) -> complex:
        return _NECK + (at - _NECK) * turn

    height, slant = 1 + stream.random() * 0.16, rect(1, radians(stream.random() * 11 - 5))

    def crown(at: complex) -> complex:
        """Hair and hats are higher on some people than on others."""
        return head(complex(at.real, 75 + (at.imag - 75) * height if at.imag < 75 else at.imag))

    def brim(at: complex) -> complex:
        return crown(_HATBAND + (at - _HATBAND) * slant)

    def body(at: complex) -> complex:
        return complex(94 + (at.real - 94) * girth, at.imag + 1.5 + profile.shifts["chin"].imag * 0.6)

    def placed(text: str, move: Callable[[complex], complex], shift: complex = 0j) -> list[Shape]:
        return [shape.moved(lambda at: move(at + shift)) for shape in read_shapes(text)]

    hair, hat = drawings("hair")[features.hair], drawings("hats").get(features.hat, {"ornament": True})
    outline = [Point(head(at), corner) for at, corner in (*_SKULL, *profile.points)]
    clothes = placed(drawings("collars")[hat.get("collar", features.collar)]["shapes"], body)
    skin = _THROAT if any(shape.paint in ("coat", "cloth") for shape in clothes) else _BUST
    shapes = [Shape("ink", (*outline, *(Point(body(at), corner) for at, corner in skin)))]
    shapes += placed("ink slit 1.3: 129,90.5 132.6,91.2 135,90.2", head, profile.shifts["eye"])  # The eyelashes.
    shapes += clothes
    locks = placed(hair["shapes"] if hat.get("ornament") else hair.get("under_hat", ""), crown)
    locks += placed(hair.get("below", ""), head)
    shapes += [] if hat.get("covers") else sorted(locks, key=lambda shape: shape.paint != "ink")
    details = list(features.details)
    if not (hat if hat.get("covers") else hair).get("ear"):
        details = [name for name in details if name != "earring"]
    elif not any(name.endswith("_ear") for name in details):
        shapes += placed(drawings("details")["ear"]["shapes"], head)
    shapes += placed(hat.get("shapes", ""), crown if hat.get("covers") or hat.get("ornament") else brim)
    for piece in (drawings("details")[name] for name in details):
        shapes += placed(piece["shapes"], head, profile.shifts[piece["on"]])
    return shapes


def _fitted(shapes: list[Shape], mirrored: bool) -> list[Shape]:
    """The figure, as large as the frame allows."""
    points = [point.at for shape in shapes if shape.paint != "shine" for point in shape.points]
    centre = _CENTRE
    points = [at for at in points if abs(at - centre) > 45]
    for step in range(2, 26):  # Steps towards the farthest point close in on the smallest circle around them all.
        centre += max([at - centre for at in points], key=abs) / (step * 3)
    scale = min(1.2, 83 / max(abs(at - centre) for at in points))

    def move(at: complex) -> complex:
        offset = (at - centre) * scale
        return _CENTRE + (-offset.conjugate() if mirrored else offset)

    return [shape.moved(move, scale) for shape in shapes]


def _frame(theme: str) -> list[Shape]:
    def disc(paint: str, radius: float) -> Shape:
        return shape(paint, [_CENTRE], "dots", radius)

    def around(radius: float, count: int) -> list[complex]:
        return [_CENTRE + rect(radius, tau * step / count) for step in range(count)]

    if theme == "mobhits":
        teeth = [at for pair in zip(around(97, 72)[::2], around(92, 72)[1::2], strict=True) for at in pair]
        return [disc("ink", 100), shape("shine", teeth, "flat"), disc("rim", 92), disc("ground", 90.4)]
    if theme == "gapnack":
        return [disc("rim", 100), shape("paper", around(96, 20), "dots", 1.6), disc("ground", 92)]
    if theme == "sevenmarch":
        beads = shape("rim", around(95, 48), "dots", 1.6)
        return [disc("rim", 100), disc("paper", 98.4), beads, disc("rim", 91.6), disc("ground", 90.8)]
    if theme == "mourning":
        return [disc("rim", 100), disc("paper", 94), disc("rim", 92), disc("ground", 91.2)]
    return [disc("rim", 100), disc("paper", 97.4), disc("rim", 95), disc("ground", 94.2)]
