"""The themes that a campaign can choose, and their fonts. Their colours are in `templates/themes/`."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

_STYLES = {
    "Regular": (400, "normal"),
    "Italic": (400, "italic"),
    "Bold": (700, "normal"),
    "BoldItalic": (700, "italic"),
}
#: The styles that are used of each family. Any other family has one, and so is never set in bold or italics.
_FAMILIES = {"Spectral": tuple(_STYLES), "Alegreya Sans": tuple(_STYLES), "IBM Plex Mono": ("Regular", "Bold")}
_VARIABLE = {"Caveat": "Caveat[wght].ttf", "Dancing Script": "DancingScript[wght].ttf"}


class Theme(NamedTuple):
    """Font families for headings, running text and labels."""

    display: str
    body: str
    label: str


class FontFile(NamedTuple):
    family: str
    weight: int
    style: str
    path: Path
    licence_path: Path


THEMES = {
    "neutral": Theme("DM Serif Display", "Spectral", "Alegreya Sans"),
    "mobhits": Theme("Righteous", "Spectral", "IBM Plex Mono"),
    "gapnack": Theme("Lilita One", "Alegreya Sans", "Alegreya Sans"),
    "sevenmarch": Theme("Marcellus", "Spectral", "Alegreya Sans"),
    "mourning": Theme("Abril Fatface", "Spectral", "Spectral"),
}


def family_files(family: str) -> list[FontFile]:
    root = import_module("fontpkg_" + family.lower().replace(" ", "_")).ROOT
    stem = family.replace(" ", "")
    return [
        FontFile(
            family, *_STYLES[style], root / "files" / _VARIABLE.get(family, f"{stem}-{style}.ttf"), root / "LICENSE"
        )
        for style in _FAMILIES.get(family, ("Regular",))
    ]


def font_files(theme_name: str) -> list[FontFile]:
    return [file for family in dict.fromkeys(THEMES[theme_name]) for file in family_files(family)]
