"""The drawings of runes. A glyph is written like `c12f`: a letter for its head, a number for its body, and its foot.

Saved lexicons hold those codes, so strokes may be added to the ends of these lists but never moved.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import combinations
from string import ascii_lowercase
from typing import Any

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems import values


def _ring(x: int, y: int, r: int) -> str:
    return f"M{x - r} {y} A{r} {r} 0 0 0 {x + r} {y} A{r} {r} 0 0 0 {x - r} {y}"


#: Each grows up from (50, 32). A foot is one of these, turned half round.
_ENDS = (
    "M50 32 L50 8 M34 18 L66 18",
    "M50 32 L50 24 L32 8 M50 24 L68 8",
    "M50 32 L50 24 " + _ring(50, 15, 9),
    "M50 32 L50 8 M34 22 L50 8 L66 22",
    "M50 32 L50 24 M28 8 C30 29 70 29 72 8",
    "M50 32 L50 18 C50 3 74 3 74 16 C74 23 66 25 63 20",
    "M50 32 L50 8 M30 9 L30 22 L70 22 L70 9",
    "M50 32 L50 12 M26 12 L74 12",
    "M50 32 L50 8 L26 15 L50 23",
    "M50 32 C50 4 27 4 27 20 M50 32 C50 4 73 4 73 20",
    "M50 32 L50 10 " + _ring(33, 16, 2) + " " + _ring(67, 16, 2),
    "M50 32 L50 27 L34 9 L66 9 L50 27",
    "M50 32 L50 23 M24 23 L76 23 M36 10 L64 10",
    "M50 32 L50 8 M50 25 L70 18 M50 14 L70 7",
)
#: Each joins (50, 32) to (50, 68).
_BODIES = (
    _ring(50, 50, 18),
    "M50 32 L72 50 L50 68 L28 50 Z",
    "M50 32 L74 66 L26 66 Z M50 66 L50 68",
    "M50 32 L50 37 M50 63 L50 68 M18 50 Q50 24 82 50 Q50 76 18 50 " + _ring(50, 50, 2),
    "M50 32 L50 68 M26 37 L74 63 M26 63 L74 37",
    "M50 32 L50 68 M16 50 Q25 36 33 50 Q41 64 50 50 Q59 36 67 50 Q75 64 84 50",
    "M50 32 C14 34 24 50 50 50 C76 50 86 66 50 68",
    "M50 32 L50 68 M22 36 C40 40 40 60 22 64 M78 36 C60 40 60 60 78 64",
    "M50 32 L50 68 M22 37 L78 63 L78 37 L22 63 Z",
    "M50 32 L50 68 M50 50 L36 50 M50 50 L64 50 " + _ring(27, 50, 9) + " " + _ring(73, 50, 9),
    "M50 32 L50 36 M50 64 L50 68 M30 36 L70 36 L70 64 L30 64 Z " + _ring(50, 50, 2),
    "M50 32 C86 32 86 68 50 68 " + _ring(48, 50, 5),
    "M50 32 L26 44 L74 56 L50 68",
    "M50 32 L50 68 M24 62 C24 34 76 34 76 62",
    "M50 32 L50 68 M34 38 L20 50 L34 62 M66 38 L80 50 L66 62",
    "M50 32 L24 50 L50 68 M24 50 L78 50 M78 40 L78 60",
)
_HEADS = dict(zip(ascii_lowercase, _ENDS, strict=False))
_MIDDLES = {str(number): body for number, body in enumerate(_BODIES, 1)}
_CHOICES = (tuple(_HEADS), tuple(_MIDDLES), tuple(_HEADS))
_POINT = re.compile(r"(A\d+ \d+ 0 0 0 )?(\d+) (\d+)")
_TRIES = 40


def _strokes(code: str) -> tuple[str, ...]:
    return code[:1], code[1:-1], code[-1:]


def read_glyph(value: Any) -> str:
    code = values.text(value).lower()
    if any(stroke not in choices for stroke, choices in zip(_strokes(code), _CHOICES, strict=True)):
        ranges = ", ".join(f"{choices[0]}–{choices[-1]}" for choices in _CHOICES)
        raise Refusal(f"'{value}' is not a glyph", remedy=f"write it like c12f ({ranges}), or leave it out")
    return code


def glyph_path(code: str) -> str:
    head, body, foot = _strokes(code)
    turned = _POINT.sub(lambda point: f"{point[1] or ''}{100 - int(point[2])} {100 - int(point[3])}", _HEADS[foot])
    return f"{_HEADS[head]} {_MIDDLES[body]} {turned}"


def new_glyph(stream: Stream, taken: Collection[str]) -> str:
    """The least like those taken of a handful. A card can be held upside down, so that counts as alike too."""
    seen = {way for code in taken for way in (_strokes(code), _strokes(code)[::-1])}
    pairs = Counter(pair for strokes in seen for pair in _pairs(strokes))
    used = Counter(stroke for code in taken for stroke in enumerate(_strokes(code)))

    def likeness(strokes: tuple[str, ...]) -> tuple[int, int]:
        return sum(pairs[pair] for pair in _pairs(strokes)), sum(used[stroke] for stroke in enumerate(strokes))

    handful: list[tuple[str, ...]] = []
    while len(handful) < _TRIES:
        strokes = tuple(map(stream.pick, _CHOICES))
        if strokes not in seen:
            handful.append(strokes)
    return "".join(min(handful, key=likeness))


def _pairs(strokes: tuple[str, ...]) -> Iterable[tuple[tuple[int, str], ...]]:
    return combinations(enumerate(strokes), 2)
