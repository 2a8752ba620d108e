"""What is written on a book's pages once they are counted: running heads, page numbers and references to pages."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from generator.publish.printing.document import Part
from generator.publish.printing.quotes import curled

#: How the number is written in each kind of gap.
_WORDING = {"reference": "p.\u2009{}", "entry": "{}"}
#: The most characters of a title at the top of a page.
_HEAD = 60


class Gap(NamedTuple):
    """Room that was left for a page's `number`. Its place is in points, from the top left corner."""

    kind: str
    left: float
    right: float
    middle: float
    number: int


class Lettering(NamedTuple):
    """What one page still needs. The first page of a chapter has the `heading` on it already."""

    width: float
    height: float
    heading: str
    first: bool
    gaps: list[Gap]


def numbers_part(campaign: str, pages: Sequence[Lettering]) -> Part:
    """Pages that are empty but for this lettering, to be printed over the book's."""
    sections = (
        f'<section class="numbers-page">{"".join(_lettering(campaign, page, number))}</section>'
        for number, page in enumerate(pages, 1)
    )
    return Part(curled("".join(sections)), "numbers")


def _lettering(campaign: str, page: Lettering, number: int) -> Iterator[str]:
    if page.heading:
        chapter = "" if page.first else page.heading
        room = round(_HEAD * page.width / 600)
        yield f'<div class="running-campaign">{_shortened(campaign, room * 2 // 3)}</div>'
        yield f'<div class="running-chapter">{_shortened(chapter, room)}</div>'
        yield f'<div class="running-number" style="top: {page.height - 38:.1f}pt">{number}</div>'
    for gap in page.gaps:
        place = f"left: {gap.left:.2f}pt; top: {gap.middle:.2f}pt; width: {gap.right - gap.left:.2f}pt"
        yield f'<div class="gap {gap.kind}" style="{place}">{_WORDING.get(gap.kind, "{}").format(gap.number)}</div>'


def _shortened(title: str, room: int) -> str:
    return escape(title if len(title) <= room else title[: room - 1].rstrip() + "…")
