"""Pictures as they may be published: no larger than needed, and with nothing in them but the picture."""

import io
import re
import warnings
from pathlib import Path
from xml.etree import ElementTree

from generator.problems import Refusal

_SVG = "http://www.w3.org/2000/svg"
_SVG_ELEMENTS = (
    "svg g defs symbol use path rect circle ellipse line polyline polygon text tspan textPath title style "
    "image pattern marker mask clipPath linearGradient radialGradient stop filter feBlend feColorMatrix "
    "feComposite feDisplacementMap feFlood feGaussianBlur feMerge feMergeNode feOffset feTurbulence"
)
_INSIDE = re.compile(r"#|data:image/(png|jpeg|gif|webp)[;,]")
_REACHES_OUT = re.compile(r"(?i)@import|\\|image-set|url\(\s*+[\"']?+(?!#)")


def published_ending(path: str) -> str:
    return "." + path.rpartition(".")[2].lower().replace("jpeg", "jpg")


def clean_picture(file: Path, longest: int = 2000) -> bytes:
    """In the format that its name says, upright, and without EXIF data, comments or scripts."""
    ending = published_ending(file.name)
    if ending == ".svg":
        return _clean_svg(file.read_bytes())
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
                upright = ImageOps.exif_transpose(frame)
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


def _clean_svg(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise Refusal(f"this SVG cannot be read ({error})", remedy="save it again") from None
    allowed = set(_SVG_ELEMENTS.split())

    def shown(element: ElementTree.Element) -> bool:
        """An editor's hidden layer is as good as a secret."""
        name = element.tag.removeprefix(f"{{{_SVG}}}")
        unseen = element.get("display") == "none" or re.search(r"display:\s*none", element.get("style", ""))
        return (
            name in (*allowed, "a") and not unseen and not (name == "style" and _REACHES_OUT.search(element.text or ""))
        )

    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise Refusal("this is not an SVG picture", remedy="save it again")
    for element in root.iter():
        element[:] = [child for child in element if shown(child)]
        element.tag = element.tag.rpartition("}")[2]
        element.tag = "g" if element.tag == "a" else element.tag
        kept: dict[str, str] = {}
        for name, value in element.attrib.items():
            if name.endswith("href"):
                kept |= {"href": value} if _INSIDE.match(value) else {}
            elif not name.lower().startswith(("on", "{", "data-")) and not _REACHES_OUT.search(value):
                kept[name] = value
        element.attrib = kept
    root.set("xmlns", _SVG)
    try:
        return ElementTree.tostring(root, encoding="unicode").encode()
    except RecursionError:
        raise Refusal("this SVG is nested too deeply", remedy="flatten it") from None
