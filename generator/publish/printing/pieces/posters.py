"""A map as large as the paper allows: turned to fit one page, or tiled over several."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.pictures import PinnedMap

#: The most sheets of paper for one poster.
MOST_SHEETS = 64
# These match poster.css, and are in millimetres.
_MARGIN, _TITLE, _KEY_COLUMN, _KEY_LINE, _LETTER = 12.0, 13.0, 60.0, 4.6, 1.75


class Tiling(NamedTuple):
    """A poster's sheets, the printed part of one sheet, and the picture's width."""

    columns: int
    rows: int
    landscape: bool
    tile: tuple[float, float]
    picture_width: float


def poster(builder: DocumentBuilder, shown: PinnedMap, title: str, sheets: int = 1) -> list[Part]:
    """One piece for each sheet of paper, row by row. A `title` that is blank is left off."""
    tiling = best_tiling((builder.look.width, builder.look.height), shown, bool(title), sheets)
    whole_width = tiling.columns * tiling.tile[0]
    key = _key_columns(shown.key, whole_width)
    whole = builder.render("poster/whole", map=shown, title=title, tiling=tiling, width=whole_width, key=key)
    tiles = product(range(tiling.rows), range(tiling.columns))
    return [
        Part(
            builder.render("poster/tile", whole=whole, tiling=tiling, row=row, column=column, title=shown.title),
            "poster-wide" if tiling.landscape else "poster",
        )
        for row, column in tiles
    ]


def best_tiling(paper: tuple[float, float], shown: PinnedMap, titled: bool, sheets: int) -> Tiling:
    """The arrangement of at most that many sheets on which the picture is largest, and then that uses the fewest."""
    choices = []
    for landscape in (False, True):
        width, height = (side - 2 * _MARGIN for side in (paper[::-1] if landscape else paper))
        for columns in range(1, sheets + 1):
            key = _key_columns(shown.key, columns * width)
            text = _TITLE * titled + (4 + _KEY_LINE * max(_lines(column) for column in key) if key else 0)
            for rows in range(1, sheets // columns + 1):
                across = min(columns * width, max(rows * height - text - 1, height / 3) * shown.picture.shape)
                choices.append(Tiling(columns, rows, landscape, (width, height), across))
    return max(choices, key=lambda tiling: (round(tiling.picture_width), -tiling.columns * tiling.rows))


def _key_columns(key: Sequence[str], width: float) -> list[list[tuple[int, str]]]:
    """The numbered entries, dealt into as many columns as there is room for."""
    entries = list(enumerate(key, 1))
    rows = max(1, ceil(len(entries) / (width // _KEY_COLUMN)))
    return [entries[start : start + rows] for start in range(0, len(entries), rows)]


def _lines(column: Sequence[tuple[int, str]]) -> int:
    return sum(ceil((len(entry) + 4) * _LETTER / (_KEY_COLUMN - 8)) for _, entry in column)
