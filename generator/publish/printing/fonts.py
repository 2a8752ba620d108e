"""Measuring and wrapping text without a layout engine, so that the HTML and the PDF of a card break alike."""

import io
import json
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from generator.cache import cache_read, cache_write, digest
from generator.publish.art.themes import FontFile, family_files

POINT = 25.4 / 72
#: Ems allowed for a character that the face lacks, and so another will draw.
_UNKNOWN_WIDTH = 1.1
#: Kerning can widen a line a little.
_SLACK = 1.02
#: Unicode's categories of spaces, controls and marks that sit on another letter.
_UNSEEN = ("Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Mn")


@cache
def _advances(family: str, weight: int) -> dict[str, float]:
    """The width of each character in a font, in ems."""
    path = next(file.path for file in family_files(family) if (file.weight, file.style) == (weight, "normal"))
    name = f"widths-{digest(path.name, str(path.stat().st_size))}"
    if known := cache_read(name):
        return dict(json.loads(known))
    from fontTools.ttLib import TTFont

    with TTFont(path, lazy=True) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"].metrics
        advances = {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
    cache_write(name, json.dumps(advances).encode())
    return advances


def covers(family: str, text: str) -> bool:
    """Whether a font has every letter of a text, so that a name need not be set in two fonts."""
    return text.isascii() or all(letter in _advances(family, 400) for letter in text if letter.isalpha())


def lacking(families: Iterable[str], text: str) -> list[str]:
    """The visible characters of a text that none of these families has."""
    letters = {letter for letter in set(text) if not letter.isascii() and unicodedata.category(letter) not in _UNSEEN}
    for family in families:
        letters = letters and letters - _advances(family, 400).keys()
    return sorted(letters)


def width(text: str, family: str, size: float, weight: int = 400) -> float:
    """The width of a text in millimetres, for a size in points."""
    advances = _advances(family, weight)
    ems = sum(advances.get(letter, 0 if unicodedata.combining(letter) else _UNKNOWN_WIDTH) for letter in text)
    return ems * size * POINT * _SLACK


def wrap(text: str, room: float, family: str, size: float, bold: Sequence[bool] = ()) -> list[str]:
    """Lines no wider than `room`, which join up to give the text again. `bold` says which characters are."""
    lines, start, gap, used = [], 0, 0, 0.0
    weights = [700 if heavy else 400 for heavy in bold] or [400] * len(text)
    widths = [width(letter, family, size, weight) for letter, weight in zip(text, weights, strict=False)]
    for place, letter in enumerate(text):
        used += widths[place]
        if letter == " ":
            gap = place + 1
        while letter != " " and used > room and place > start:
            end = gap if gap > start else place
            lines.append(text[start:end])
            start, used = end, sum(widths[end : place + 1])
    return [*lines, text[start:]] if text else []


def font_url(file: FontFile) -> str:
    """The address by which an engine asks for a font."""
    return f"font:{quote(file.path.name)}"


def font_rules(families: Iterable[str], url: Callable[[FontFile], str]) -> str:
    return "".join(
        f'@font-face{{font-family:"{file.family}";font-weight:{file.weight};font-style:{file.style};'
        f'src:url("{url(file)}")}}\n'
        for family in families
        for file in family_files(family)
    )


def subset(path: Path, letters: str) -> bytes:
    """A WOFF file with only these characters, to go inside an HTML file."""
    name = f"font-{digest(path.name, str(path.stat().st_size), letters)}"
    if known := cache_read(name):
        return known
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    options = Options(layout_features=["ccmp", "liga", "lnum"], hinting=False, notdef_outline=True)
    options.drop_tables += ["meta", "TTFA", "FFTM"]
    out = io.BytesIO()
    with TTFont(path, lazy=True, recalcTimestamp=False, recalcBBoxes=False) as font:
        if "GPOS" in font:  # Kerning would be over half of the file, and is slow even to read.
            del font["GPOS"]
        cutter = Subsetter(options)
        cutter.populate(text=letters)
        cutter.subset(font)
        font.flavor = "woff"
        font.save(out)
    cache_write(name, out.getvalue())
    return out.getvalue()


def with_lining_figures(path: Path) -> bytes:
    """A font whose ordinary digits are its lining ones.

    Plutoprint can draw those through a font feature, but they then cannot be copied or searched for.
    """
    if not path.name.startswith("AlegreyaSans"):  # The others have such digits already.
        return path.read_bytes()
    name = f"lining-{digest(path.name, str(path.stat().st_size))}"
    if known := cache_read(name):
        return known
    from fontTools.ttLib import TTFont
    from fontTools.ttLib.sfnt import SFNTWriter

    out = io.BytesIO()
    with TTFont(path, lazy=True) as font:
        lining = {code: font.getBestCmap()[code] + ".lf" for code in b"0123456789"}
        for table in font["cmap"].tables:
            table.cmap |= lining if table.isUnicode() else {}
        # Saving the font would first import the code for every table in it, though the rest are only copied.
        writer = SFNTWriter(out, len(font.reader.tables), font.sfntVersion)
        for tag in font.reader.tables:
            writer[tag] = font["cmap"].compile(font) if tag == "cmap" else font.reader[tag]
        writer.close()
    cache_write(name, out.getvalue())
    return out.getvalue()
