"""Pictures as they may be published: no larger than needed, and with nothing in them but the picture."""

import io
import warnings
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
    frames, duration = upright_frames(file, longest, every=ending in (".gif", ".webp"))
    frames = [frame.convert("RGB") for frame in frames] if ending == ".jpg" else frames
    timing = {"save_all": True, "append_images": frames[1:], "duration": duration, "loop": 0} if frames[1:] else {}
    frames[0].save(out := io.BytesIO(), _FORMATS[ending], **_SAVING, **timing)
    return out.getvalue()


def open_picture(file: Path) -> "Image":
    """The format that its name says is tried first, which spares Pillow from loading all the others."""
    from PIL import Image

    named = _FORMATS.get(published_ending(file.name))
    return Image.open(file, formats=sorted(_FORMATS.values(), key=lambda name: name != named))


def upright_frames(file: Path, longest: int, every: bool = False) -> tuple[list["Image"], float]:
    """The first frame of a picture, or `every` one, as RGB or RGBA pixels, and the milliseconds that each lasts."""
    from PIL import Image, ImageOps, ImageSequence

    frames = []
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            open_picture(file) as source,
        ):
            width, height = (max(1, side * longest // max(source.size)) for side in source.size)
            source.draft(None, (width, height))
            for frame in ImageSequence.Iterator(source) if every else [source]:
                upright = _in_eight_bits(ImageOps.exif_transpose(frame))
                upright = _without_erased(upright) if upright.has_transparency_data else upright.convert("RGB")
                upright.thumbnail((longest, longest))
                upright.info = {}
                frames.append(upright)
            return frames, source.info.get("duration", 100)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refusal("this picture is damaged or too large", remedy="save it again as PNG or JPEG") from None


def _without_erased(picture: "Image") -> "Image":
    """Many editors keep the colours of what was erased, and only make them transparent."""
    coloured = picture.convert("RGBA")
    coloured.paste((0, 0, 0, 0), mask=coloured.getchannel("A").point([255] + [0] * 255))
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
