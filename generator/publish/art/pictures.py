"""Pictures as they may be published: no larger than needed, and with nothing in them but the picture."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from generator.problems import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image


def published_ending(path: str) -> str:
    return "." + path.rpartition(".")[2].lower().replace("jpeg", "jpg")


def clean_picture(file: Path, longest: int = 2000, gm: bool = False) -> bytes:
    """In the format that its name says, upright, and without EXIF data, comments or scripts.

    Only a picture for the `gm` keeps the layers of an SVG whose names sound secret.
    """
    ending = published_ending(file.name)
    if ending == ".svg":
        from generator.publish.art.svg_files import clean_svg

        return clean_svg(file.read_bytes(), gm)
    from PIL import Image, ImageOps, ImageSequence

    out = io.BytesIO()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=["PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP"]) as source,
        ):
            source.draft(None, (longest, longest))
            frames = []
            for frame in ImageSequence.Iterator(source) if ending in (".gif", ".webp") else [source]:
                upright = _in_eight_bits(ImageOps.exif_transpose(frame))
                upright = upright.convert("RGBA" if upright.has_transparency_data and ending != ".jpg" else "RGB")
                upright.thumbnail((longest, longest))
                upright.info = {}
                frames.append(upright)
            timing = {
                "save_all": True,
                "append_images": frames[1:],
                "duration": source.info.get("duration", 100),
                "loop": 0,
            }
            frames[0].save(out, Image.registered_extensions()[ending], quality=85, **(timing if frames[1:] else {}))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refusal("this picture is damaged or too large", remedy="save it again as PNG or JPEG") from None
    return out.getvalue()


def _in_eight_bits(picture: "Image") -> "Image":
    """Scales 16-bit grey down. Pillow's own conversion would turn every level above 255 white."""
    if not picture.mode.startswith("I"):
        return picture
    levels = picture.convert("I")
    grey = levels.point([level >> 8 for level in range(1 << 16)], "L")
    if (clear := grey.info.pop("transparency", None)) is not None:
        grey.putalpha(levels.point([255 * (level != clear) for level in range(1 << 16)], "L"))
    return grey
