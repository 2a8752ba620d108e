"""A PDF's pages as PNG pictures, for a chat or a virtual table."""

import io
from collections.abc import Iterator

import pypdfium2
from PIL import Image, ImageOps

from generator.problems import Refusal

#: The most pictures that one command writes.
MOST_PICTURES = 500
#: Dots to the inch for a page, and for something as small as a card.
_PAGE_DOTS, _CARD_DOTS = 200, 300
_CARD_POINTS, _TOKEN_PIXELS, _BORDER = 300, 512, 24


def check_count(pages: int) -> None:
    if pages > MOST_PICTURES:
        fault = f"that would be {pages:,} pictures, and the limit is {MOST_PICTURES}"
        raise Refusal(fault, remedy="print fewer at a time, or end --out with .pdf", code="limit")


def pngs(pdf: bytes, tokens: bool = False) -> Iterator[bytes]:
    """A page loses its empty margins, and a card is kept whole. Around `tokens` the picture is clear."""
    with pypdfium2.PdfDocument(pdf) as pages:
        check_count(len(pages))
        for page in pages:
            if tokens:
                scale = (_TOKEN_PIXELS - 0.01) / max(page.get_size())
                picture = page.render(scale=scale, fill_color=(0, 0, 0, 0)).to_pil()
            elif max(page.get_size()) < _CARD_POINTS:
                picture = page.render(scale=_CARD_DOTS / 72).to_pil().convert("RGB")
            else:
                picture = _trimmed(page.render(scale=_PAGE_DOTS / 72).to_pil().convert("RGB"))
            picture.save(out := io.BytesIO(), "PNG", compress_level=3)
            yield out.getvalue()


def _trimmed(page: Image.Image) -> Image.Image:
    return ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), _BORDER, "white")
