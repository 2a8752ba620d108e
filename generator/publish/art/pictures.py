"""Pictures as they may be published: no larger than needed, and with nothing in them but the picture."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.problems import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".gif": "GIF", ".webp": "WEBP", ".avif": "AVIF", ".bmp": "BMP"}
#: Each format takes the keys that it knows. Pillow's usual effort takes three times as long, to save a few percent.
_SAVING: dict[str, Any] = {"quality": 85, "compress_level": 3, "method": 2}
#: In pixels, on a site.
LONGEST = 2000


def published_ending(path: str) -> str:
    return "." + path.rpartition(".")[2].lower().replace("jpeg", "jpg")


def clean_picture(file: Path, longest: int = LONGEST, gm: bool = False) -> bytes:
    """In the format that its name says, upright, and without EXIF data, comments or scripts.

    Only a picture for the `gm` keeps the layers of an SVG whose names sound secret.
    """
    ending = published_ending(file.name)
    if ending == ".svg":
        from generator.publish.art.svg_files import clean_svg

        return clean_svg(file.read_bytes(), gm)
    if ending == ".png" and (copied := _pixels_of_png(file, longest)):
        return copied
    frames, duration = upright_frames(file, longest, every=ending in (".gif", ".webp"))
    frames = [frame.convert("RGB") for frame in frames] if ending == ".jpg" else frames
    timing = {"save_all": True, "append_images": frames[1:], "duration": duration, "loop": 0} if frames[1:] else {}
    frames[0].save(out := io.BytesIO(), _FORMATS[ending], **_SAVING, **timing)
    return out.getvalue()


def _pixels_of_png(file: Path, longest: int) -> bytes | None:
    """A PNG with only the chunks that hold its pixels, if those need no change. Encoding them again is slow."""
    from PIL.PngImagePlugin import ChunkStream

    with open_picture(file) as picture:
        is_ordinary = picture.format == "PNG" and not picture.mode.startswith("I")
        if not is_ordinary or max(picture.size) > longest or orientation_of(picture) != 1:
            return None
        if picture.has_transparency_data and (picture.mode != "RGBA" or _has_erased_parts(picture)):
            return None
        data = io.BytesIO(file.read_bytes())
        kept, chunks, kind = [data.read(8)], ChunkStream(data), b""
        while kind != b"IEND":
            kind, start, length = chunks.read()
            chunks.crc(kind, data.read(length))
            if kind in (b"IHDR", b"PLTE", b"IDAT", b"IEND"):
                kept.append(bytes(data.getbuffer()[start - 8 : data.tell()]))
        return b"".join(kept)


@contextmanager
def open_picture(file: Path) -> Iterator["Image"]:
    """The format that its name says is tried first, which spares Pillow from loading all the others."""
    from PIL import Image

    named = _FORMATS.get(published_ending(file.name))
    formats = sorted(_FORMATS.values(), key=lambda name: name != named)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as picture:
            yield picture
    except (OSError, ValueError, SyntaxError, IndexError, struct.error, Image.DecompressionBombError):
        raise Refusal("this picture is damaged or too large", remedy="save it again as PNG or JPEG") from None


def orientation_of(picture: "Image") -> int:
    """As EXIF numbers it, with 1 for upright. A PNG's own method would decode the whole picture to find out."""
    from PIL import ExifTags, Image

    orientation: int = Image.Image.getexif(picture).get(ExifTags.Base.Orientation, 1)
    return orientation


def upright_frames(file: Path, longest: int, every: bool = False) -> tuple[list["Image"], float]:
    """The first frame of a picture, or `every` one, as RGB or RGBA pixels, and the milliseconds that each lasts."""
    from PIL import ImageOps, ImageSequence

    frames = []
    with open_picture(file) as source:
        width, height = (max(1, side * longest // max(source.size)) for side in source.size)
        source.draft(None, (width, height))
        for frame in ImageSequence.Iterator(source) if every else [source]:
            upright = _in_eight_bits(ImageOps.exif_transpose(frame))
            upright = _without_erased(upright) if upright.has_transparency_data else upright.convert("RGB")
            upright.thumbnail((longest, longest))
            upright.info = {}
            frames.append(upright)
        return frames, source.info.get("duration", 100)


def _transparent_parts(picture: "Image") -> "Image":
    """Many editors keep the colours of what was erased, and only make them transparent."""
    return picture.getchannel("A").point([255] + [0] * 255, "1")


def _has_erased_parts(picture: "Image") -> bool:
    """Whether an RGBA picture's transparent parts are of more than one colour."""
    return sum(map(bool, picture.histogram(_transparent_parts(picture)))) > len("RGBA")


def _without_erased(picture: "Image") -> "Image":
    coloured = picture.convert("RGBA")
    coloured.paste((0, 0, 0, 0), mask=_transparent_parts(coloured))
    return coloured


def _in_eight_bits(picture: "Image") -> "Image":
    """Scales 16-bit grey down. Pillow's own conversion would turn every level above 255 white."""
    if not picture.mode.startswith("I"):
        return picture
    levels = picture.convert("I")
    grey = levels.point([level >> 8 for level in range(1 << 16)], "L")
    if (clear := grey.info.pop("transparency", None)) is not None:
        grey.putalpha(levels.point([255 * (level != clear) for level in range(1 << 16)], "L"))
    return grey
