"""A campaign's pictures, made ready to go inside a document."""

import io
import re
from pathlib import Path
from typing import NamedTuple

from generator.publish.art.pictures import clean_picture, published_ending
from generator.publish.html.body import PlacedPin
from generator.publish.printing.drawing import data_url

#: The most pixels on a picture's longer side, which is 300 to the inch across a page.
_LONGEST = 3000


class Picture(NamedTuple):
    """`shape` is its width over its height. One that is `detailed` deserves more than a column."""

    url: str
    shape: float
    detailed: bool


class PinnedMap(NamedTuple):
    title: str
    picture: Picture
    pins: tuple[PlacedPin, ...] = ()

    @property
    def key(self) -> list[str]:
        """What is written beside each pin's number."""
        return [f"{pin.label}{f': {pin.words}' * bool(pin.words)}{' (GM only)' * pin.secret}" for pin in self.pins]


def read_picture(file: Path, with_secret_layers: bool) -> Picture:
    """As SVG, JPEG or PNG, which are the formats that both engines read."""
    data = clean_picture(file, _LONGEST, with_secret_layers)
    if published_ending(file.name) == ".svg":
        return svg_picture(data)
    from PIL import Image

    with Image.open(io.BytesIO(data)) as image:
        width, height = image.size
        if image.format not in ("JPEG", "PNG"):
            image.convert("RGBA").save(converted := io.BytesIO(), "PNG")
            data = converted.getvalue()
        kind = "image/jpeg" if image.format == "JPEG" else "image/png"
    return Picture(data_url(data, kind), width / height, width > max(height, 1000))


def svg_picture(data: bytes) -> Picture:
    box = re.search(rb'viewBox="\S+[ ,]+\S+[ ,]+([1-9][0-9]*)[.0-9]*[ ,]+([1-9][0-9]*)', data)
    box = box or re.search(rb'width="([1-9][0-9]*)[^<>]*?height="([1-9][0-9]*)', data)
    width, height = map(int, box.groups()) if box else (1, 1)
    return Picture(data_url(data), width / height, width > 640)
