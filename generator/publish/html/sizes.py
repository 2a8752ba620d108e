"""How large a picture will be on a page, so that its room is kept and nothing moves when it arrives."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from generator.cache import cache_read, cache_write, code_version, digest
from generator.files import stamp
from generator.problems import Refusal
from generator.publish.art.pictures import LONGEST, open_picture, orientation_of

#: The values of EXIF's orientation for a picture that was saved on its side.
_ON_ITS_SIDE = (5, 6, 7, 8)
_SVG_START = re.compile(rb"<svg\b[^<>]*>")
_VIEW_BOX = re.compile(
    rb"""\sviewBox=["']\s*(?:[-0-9.]+[ ,]+){2}([0-9]{1,9}(?:\.[0-9]+)?)[ ,]+([0-9]{1,9}(?:\.[0-9]+)?)"""
)
_PIXELS = rb"""\s%b=["']([0-9]{1,5}(?:\.[0-9]+)?)(?:px)?["']"""


def size_style(file: Path) -> str:
    """The attribute that gives site.css a picture's size. It is empty if the file does not say."""
    width, height = _size(file, stamp(file))
    return f' style="--size: {width}px {height}px; --shape: {width}/{height}"' if width and height else ""


@lru_cache(4096)
def _size(file: Path, version: tuple[int, ...]) -> list[int]:
    """It is kept between builds, since importing Pillow takes longer than making a page."""
    name, kept_for = f"size-{digest(str(file))}", f"{code_version()} {version}"
    if not (kept := cache_read(name, kept_for)):
        cache_write(name, kept := b"%d %d" % _read_size(file), kept_for)
    return [*map(int, kept.split())]


def _read_size(file: Path) -> tuple[int, int]:
    """A file that cannot be read is reported when it is copied."""
    with suppress(OSError, Refusal):
        return svg_size(file.read_bytes()) if file.suffix.lower() == ".svg" else _raster_size(file)
    return 0, 0


def svg_size(data: bytes, or_view_box: bool = False) -> tuple[int, int]:
    """The width and height that a drawing states in pixels, or (0, 0). With `or_view_box`, its viewBox will do."""
    start = _SVG_START.search(data)
    width, height = (start and re.search(_PIXELS % name, start[0]) for name in (b"width", b"height"))
    if width and height:
        return round(float(width[1])), round(float(height[1]))
    box = _VIEW_BOX.search(start[0]) if or_view_box and start else None
    return (round(float(box[1])), round(float(box[2]))) if box else (0, 0)


def _raster_size(file: Path) -> tuple[int, int]:
    """As it is published: upright, and scaled down."""
    with open_picture(file) as picture:
        width, height = picture.size[::-1] if orientation_of(picture) in _ON_ITS_SIDE else picture.size
    scale = min(1, LONGEST / max(width, height))
    return round(width * scale), round(height * scale)
