"""How large a picture will be on a page, so that its room is kept and nothing moves when it arrives."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from generator.problems import Refusal
from generator.publish.art.pictures import LONGEST, open_picture, orientation_of

#: The values of EXIF's orientation for a picture that was saved on its side.
_ON_ITS_SIDE = (5, 6, 7, 8)
_SVG_START = re.compile(rb"<svg\b[^<>]*>")
_PIXELS = rb"""\s%b=["']([0-9]{1,5}(?:\.[0-9]+)?)(?:px)?["']"""


def stamp(file: Path) -> tuple[int, ...]:
    """Changes whenever the file does."""
    with suppress(OSError):
        found = file.stat()
        return found.st_size, found.st_mtime_ns
    return ()


def size_style(file: Path) -> str:
    """The attribute that gives site.css a picture's size. It is empty if the file does not say."""
    width, height = _size(file, stamp(file))
    return f' style="--size: {width}px {height}px; --shape: {width}/{height}"' if width and height else ""


@lru_cache(4096)
def _size(file: Path, _version: tuple[int, ...]) -> tuple[int, int]:
    """A file that cannot be read is reported when it is copied."""
    with suppress(OSError, Refusal):
        return _svg_size(file) if file.suffix.lower() == ".svg" else _raster_size(file)
    return 0, 0


def _svg_size(file: Path) -> tuple[int, int]:
    start = _SVG_START.search(file.read_bytes())
    width, height = (start and re.search(_PIXELS % name, start[0]) for name in (b"width", b"height"))
    return (round(float(width[1])), round(float(height[1]))) if width and height else (0, 0)


def _raster_size(file: Path) -> tuple[int, int]:
    """As it is published: upright, and scaled down."""
    with open_picture(file) as picture:
        width, height = picture.size[::-1] if orientation_of(picture) in _ON_ITS_SIDE else picture.size
    scale = min(1, LONGEST / max(width, height))
    return round(width * scale), round(height * scale)
