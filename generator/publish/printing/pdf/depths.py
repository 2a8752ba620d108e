"""Finding where the text ends on a part's pages, whichever engine laid them out."""

from generator.publish.printing.document import Part

#: Pixels to a point. A pixel is then a little over a millimetre.
_SCALE = 1 / 3


def depths_of(part: Part, pdf: bytes) -> list[float | None]:
    """How many points down each page its lowest mark is. It is None for a page whose foot is never filled.

    Any page for notes may be filled, and so may the last page of a chapter.
    """
    if part.page not in ("book", "jotter", "trial"):
        return []
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as pages:
        first = len(pages) - 1 if part.page == "book" else 0
        pictures = [pages[n].render(scale=_SCALE, grayscale=True, draw_annots=False) for n in range(first, len(pages))]
        rows = [len(bytes(picture.buffer).rstrip(b"\xff")) // picture.stride + 1 for picture in pictures]
    return [*[None] * first, *(row / _SCALE for row in rows)]
