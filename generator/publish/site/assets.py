"""The files beside a site's pages: its style, script, fonts and pictures."""

from functools import partial
from pathlib import Path
from urllib.parse import quote

from generator.cache import code_version, digest
from generator.campaign.settings import Settings
from generator.editions.edition import PICTURES
from generator.publish.art.emblems import emblem, ornament
from generator.publish.art.pictures import clean_picture
from generator.publish.art.themes import font_files
from generator.publish.output import Artifact, ready
from generator.publish.site.addresses import slug
from generator.publish.templating import Templates


def theme_assets(settings: Settings, templates: Templates) -> dict[str, Artifact]:
    """Fonts are copied whole: a subset would have to change with the text."""
    theme = settings.theme
    assets = {"assets/icon.svg": ready(str(emblem(settings.title, theme)))}
    faces = [f':root {{ --ornament: url("data:image/svg+xml,{quote(str(ornament(theme)))}"); }}']
    for font in font_files(theme):
        name = f"fonts/{slug(font.path.stem)}.ttf"
        assets[f"assets/{name}"] = _copy(font.path)
        assets[f"assets/fonts/{slug(font.family)}-licence.txt"] = _copy(font.licence_path)
        faces.append(
            f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; font-style: {font.style}; '
            f'font-display: swap; src: url("{name}"); }}'
        )
    sheets = (
        f"themes/{theme}.css",
        "themes/blocks.css",
        "site/site.css",
        "site/prose.css",
        "site/looks.css",
        "site/custom.css",
    )
    assets["assets/site.css"] = ready("\n".join([*faces, *map(templates.source, sheets)]))
    assets["assets/site.js"] = ready(
        "\n".join(templates.source(f"site/{name}.js") for name in ("page", "search", "roll"))
    )
    return assets


def campaign_file(file: Path, path: str) -> Artifact:
    """A picture, cleaned and scaled, or an attachment as it is."""
    copy = _copy(file)
    return Artifact(copy.key, partial(clean_picture, file) if path.lower().endswith(PICTURES) else copy.make, path)


def _copy(file: Path) -> Artifact:
    found = file.stat()
    return Artifact(
        digest(code_version(), f"{file} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"), file.read_bytes
    )
