"""What is added to a book's pages once they are counted.

That is the running heads, the page numbers and the references to pages, and what fills any room at a page's foot.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from generator.publish.art.vignettes import SHAPE, Vignettes
from generator.publish.printing import drawing
from generator.publish.printing.document import Document, Part
from generator.publish.printing.fonts import POINT
from generator.publish.printing.pdf.engines import BOOK_MARGINS
from generator.publish.printing.quotes import curled

#: How the number is written in each kind of gap.
_WORDING = {"reference": "p.\u200a{}", "entry": "{}"}
#: The most characters of a title at the top of a page.
_HEAD = 60
# In millimetres: a page's side margins, the room that is kept clear under the text, and the distance between lines.
_SIDE, _CLEAR, _LINE = 15, 6, 7
#: Fewer lines for notes than this are not worth ruling, and with more there is room for a vignette too.
_FEWEST_LINES, _ENOUGH_LINES = 2, 3
#: A vignette is made smaller to fit, down to this height in millimetres.
_LEAST_VIGNETTE = 36


class Gap(NamedTuple):
    """Room that was left for a page's `number`. Its place is in points, from the top left corner."""

    kind: str
    left: float
    right: float
    middle: float
    number: int


class Foot(NamedTuple):
    """The empty part of a page, which starts `top` points down it. `about` chooses its vignette."""

    top: float
    ruled: bool
    about: str


class Lettering(NamedTuple):
    """What one page still needs. A page on which a chapter opens has no `heading`, because its title is there."""

    width: float
    height: float
    numbered: bool
    heading: str
    gaps: list[Gap]
    foot: Foot | None


def numbers_part(document: Document, pages: Sequence[Lettering]) -> Part:
    """Pages that are empty but for this lettering, to be printed over the book's."""
    vignettes = Vignettes(document.theme, document.landscape)
    sections = (
        f'<section class="numbers-page">{"".join(_lettering(document, page, number, vignettes))}</section>'
        for number, page in enumerate(pages, 1)
    )
    return Part(curled("".join(sections), document.language), "numbers")


def _lettering(document: Document, page: Lettering, number: int, vignettes: Vignettes) -> Iterator[str]:
    if page.heading:
        room = round(_HEAD * page.width / 600)
        yield f'<div class="running-campaign">{_shortened(document.campaign, room * 2 // 3)}</div>'
        yield f'<div class="running-chapter">{_shortened(page.heading, room)}</div>'
    if page.numbered:
        yield f'<div class="running-number" style="top: {page.height - 38:.1f}pt">{number}</div>'
    for gap in page.gaps:
        place = f"left: {gap.left:.2f}pt; top: {gap.middle:.2f}pt; width: {gap.right - gap.left:.2f}pt"
        words = _WORDING.get(gap.kind, "{}").format(gap.number)
        yield f'<div class="gap {gap.kind}" style="{place}"><span>{words}</span></div>'
    if page.foot:
        yield from _filling(document, page, page.foot, vignettes)


def _filling(document: Document, page: Lettering, foot: Foot, vignettes: Vignettes) -> Iterator[str]:
    """Lines for notes under the text, and a vignette at the very foot, as far as each has room."""
    width = page.width * POINT - 2 * _SIDE
    top, bottom = foot.top * POINT + _CLEAR, (page.height - BOOK_MARGINS[1]) * POINT

    def image(address: str, top: float, width: float, height: float) -> str:
        left = (page.width * POINT - width) / 2
        place = f"left: {left:.1f}mm; top: {top:.1f}mm; width: {width:.1f}mm; height: {height:.1f}mm"
        return f'<img src="{address}" alt="" style="{place}">'

    if (tall := min(width * SHAPE, bottom - top - foot.ruled * (_ENOUGH_LINES * _LINE + 2))) > _LEAST_VIGNETTE:
        bottom -= tall
        yield image(drawing.art_url(vignettes.about(foot.about), document.save_ink), bottom, tall / SHAPE, tall)
    if foot.ruled and (lines := int((bottom - top - 1) / _LINE)) >= _FEWEST_LINES:
        height = lines * _LINE + 1
        yield f'<div class="notes-label" style="top: {top + _LINE - 2.2:.1f}mm">Notes</div>'
        yield image(drawing.picture(width, height, drawing.ruled(0, width, 0, height - 1)), top, width, height)


def _shortened(title: str, room: int) -> str:
    return escape(title if len(title) <= room else title[: room - 1].rstrip() + "…")
