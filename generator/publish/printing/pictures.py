"""A campaign's pictures, made ready to go inside a document."""

import io
import json
import re
from pathlib import Path
from typing import NamedTuple

from generator.adventures.maps.svg import LETTERING
from generator.cache import cache_read, cache_write, code_version, digest
from generator.publish.art.pictures import clean_picture, published_ending, upright_frames
from generator.publish.html.body import PlacedPin
from generator.publish.html.sizes import svg_size
from generator.publish.printing.drawing import data_url
from generator.publish.printing.fonts import font_rules, font_url

#: The most pixels on the longer side of a picture among text, and of a map or a prop.
_ORDINARY, _LARGE = 1400, 3500
_DRAWING_COLOURS = 2000
#: The pixels on the longer side of an icon are fewer than this.
_ICON = 150
#: The mean brightness of a pale picture is over this, out of 255.
_PALE = 160


class Picture(NamedTuple):
    """`shape` is its width over its height. One that is `detailed` deserves more than a column."""

    url: str
    shape: float
    detailed: bool
    #: It is too small to be anything but a sign among the words.
    icon: bool = False
    #: It is mostly pale, as a page of writing or a plan is, and so may be unreadable if it is made smaller.
    pale: bool = True

    @property
    def placing(self) -> str:
        """Its class among text."""
        return "wide" if self.detailed else "" if self.icon else "full-plate" if self.pale else "plate"


class PinnedMap(NamedTuple):
    title: str
    picture: Picture
    pins: tuple[PlacedPin, ...] = ()

    @property
    def key(self) -> list[str]:
        """What is written beside each pin's number."""
        return [f"{pin.label}{f': {pin.words}' * bool(pin.words)}{' (GM only)' * pin.secret}" for pin in self.pins]


def read_picture(file: Path, with_secret_layers: bool, large: bool, font: str) -> Picture:
    """As SVG, JPEG or PNG, which both engines read. A `large` one may fill a page, and so keeps more pixels."""
    if published_ending(file.name) == ".svg":
        return svg_picture(clean_picture(file, gm=with_secret_layers), font)
    name = f"pdf-picture-{digest(file.read_bytes(), str(large))}"
    if known := cache_read(name, code_version()):
        return Picture(*json.loads(known))
    picture = _from_pixels(file, _LARGE if large else _ORDINARY)
    cache_write(name, json.dumps(picture).encode(), code_version())
    return picture


def _from_pixels(file: Path, longest: int) -> Picture:
    """A drawing of few colours stays exact. A painting or a photograph becomes a JPEG, a tenth of the size."""
    from PIL import Image, ImageStat

    (image,), _ = upright_frames(file, longest)
    out, kind = io.BytesIO(), "png" if image.getcolors(_DRAWING_COLOURS) else "jpeg"
    if kind == "jpeg" and image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    image.save(out, kind, quality=88)
    width, height = image.size
    pale = ImageStat.Stat(image.convert("L")).mean[0] > _PALE
    url = data_url(out.getvalue(), f"image/{kind}")
    return Picture(url, width / height, width > max(height, 1000), max(width, height) < _ICON, pale)


def svg_picture(data: bytes, font: str) -> Picture:
    """A plan or a diagram that Gamerunner drew is lettered in `font`, which is the one that its book is set in."""
    ours = re.compile(rf'(<svg\b[^<>]* font-family=")({re.escape(LETTERING)}"[^<>]*>)'.encode())
    rules = f"<style>{font_rules([font], font_url)}</style>"
    data = ours.sub(lambda root: root[1] + f"{font}, ".encode() + root[2] + rules.encode(), data, count=1)
    width, height = (side or 1 for side in svg_size(data, or_view_box=True))
    return Picture(data_url(data), width / height, width > 640, max(width, height) < _ICON)
