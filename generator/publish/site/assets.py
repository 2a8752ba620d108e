"""The files beside a site's pages: its style, script, fonts and pictures."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import quote

from generator.cache import code_version, digest
from generator.editions.edition import PICTURES, Edition
from generator.files import stamp
from generator.publish.art.emblems import emblem, ornament
from generator.publish.art.pictures import clean_picture
from generator.publish.art.themes import FontFile, family_files, font_files
from generator.publish.output import Artifact, ready
from generator.publish.site.addresses import slug
from generator.publish.site.secrecy import PRIVATE, SECRET
from generator.publish.templating import Templates

_STYLES = ("menu", "search", "lists", "maps")
#: In the order in which they need each other.
_SCRIPTS = (
    *("page", "loader", "terms", "matching", "ranking", "passages", "search"),
    *("tree", "previews", "zoom", "maps", "pictures"),
)
#: The phrases that scripts put on a page.
_SCRIPTS_WORDS = (
    *("Searching…", "Nothing found.", "1 page", "{n} pages", "Show all", "Search could not load. Trying again…"),
    *("Close", "Enlarge", "Zoom in", "Zoom out", "GM only", "Only you know this"),
)


def theme_assets(edition: Edition, templates: Templates, words: Mapping[str, str]) -> dict[str, Artifact]:
    """The icon, the theme's fonts, one stylesheet and one script."""
    settings, theme = edition.settings, edition.settings.theme
    fonts, faces = _fonts(font_files(theme))
    sheets = (
        *(f"themes/{theme}", "themes/blocks", "site/site", *(f"site/styles/{name}" for name in _STYLES)),
        *(
            "html/notes",
            "site/prose",
            "scenes/scenes",
            "scenes/phone",
            "site/styles/marks",
            "site/looks",
            "site/custom",
        ),
    )
    variables = {
        "ornament": f'url("data:image/svg+xml,{quote(str(ornament(theme)))}")',
        "secret-words": _css_text(words["Not for all players"]),
        "private-words": _css_text(words["Only you know this"]),
    }
    root = ":root { " + " ".join(f"--{name}: {value};" for name, value in variables.items()) + " }"
    cover = (settings.title, theme, settings.tagline)
    shared = {
        "words": {english: words[english] for english in _SCRIPTS_WORDS},
        "mark": SECRET if edition.audience.gm else PRIVATE,
    }
    scripts = [*(f"site/scripts/{name}.js" for name in _SCRIPTS), "site/roll.js"]
    return fonts | {
        "assets/icon.svg": ready(str(emblem(settings.title, theme))),
        "assets/cover.svg": Artifact(digest(code_version(), *cover), partial(_cover, *cover)),
        "assets/site.css": ready("\n".join([root, faces, *(templates.source(f"{name}.css") for name in sheets)])),
        "assets/site.js": ready(
            "\n".join([f"const gamerunner = {json.dumps(shared)};", *map(templates.source, scripts)])
        ),
    }


def prop_assets(families: Iterable[str], styles: str) -> dict[str, Artifact]:
    """What only the pages of props load."""
    fonts, faces = _fonts(font for family in sorted(families) for font in family_files(family))
    return fonts | {"assets/props.css": ready(f"{faces}\n{styles}")}


def _cover(title: str, theme: str, about: str) -> bytes:
    from generator.publish.art.covers import cover_scene

    return cover_scene(title, theme, about).encode()


def _fonts(fonts: Iterable[FontFile]) -> tuple[dict[str, Artifact], str]:
    """Their files and their CSS. Fonts are copied whole: a subset would have to change with the text."""
    files, faces = {}, []
    for font in fonts:
        name = f"fonts/{slug(font.path.stem)}.ttf"
        files[f"assets/{name}"] = _copy(font.path)
        files[f"assets/fonts/{slug(font.family)}-licence.txt"] = _copy(font.licence_path)
        faces.append(
            f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; font-style: {font.style}; '
            f'font-display: swap; src: url("{name}"); }}'
        )
    return files, "\n".join(faces)


def _css_text(text: str) -> str:
    return (
        '"' + "".join(letter if letter.isalnum() or letter == " " else f"\\{ord(letter):x} " for letter in text) + '"'
    )


def campaign_file(file: Path, path: str, gm: bool = False) -> Artifact:
    """A picture, cleaned and scaled, or an attachment as it is."""
    copy = _copy(file)
    if not path.lower().endswith(PICTURES):
        return copy._replace(source=path)
    keeps_layers = gm and path.lower().endswith(".svg")  # Any other picture is the same in every edition.
    return Artifact(digest(copy.key, str(keeps_layers)), partial(clean_picture, file, gm=keeps_layers), path)


def _copy(file: Path) -> Artifact:
    return Artifact(digest(code_version(), f"{file} {stamp(file)}"), file.read_bytes)
