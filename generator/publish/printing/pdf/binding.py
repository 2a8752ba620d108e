"""Joining a document's parts into one PDF, with its links, bookmarks, page numbers and tags.

No part knows where it falls in the book, so the parts can be laid out at once, and kept while others are edited.
"""

import io
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import unquote

import pikepdf
from pikepdf import Array, Dictionary, Name, Pdf

from generator.publish.printing.document import Bookmark, Document, Part
from generator.publish.printing.pdf.engines import BOOK_MARGINS, LINK, PAGE_NUMBER, Pages, quickest
from generator.publish.printing.pdf.numbering import Foot, Gap, Lettering, numbers_part

#: Plutoprint repeats in these margins any link or anchor that just touches the page before or after its own.
_TOP, _BOTTOM = BOOK_MARGINS
#: A title within this many points of the top margin opens its page, if it is in the first column.
_BANNER = 45
#: One that starts farther across than this is in the second column.
_LEFT_COLUMN = 150


class _Spot(NamedTuple):
    """A page, counted from 0, and a place on it in points from its bottom left corner."""

    page: int
    top: float
    left: float = 0


def bind(document: Document, parts: Sequence[Pages]) -> bytes:
    """`parts` are the pages of the document's parts, in order."""
    with ExitStack() as stack:
        sources = [stack.enter_context(pikepdf.open(io.BytesIO(part.data))) for part in parts]
        whole, lengths = sources[0], [len(source.pages) for source in sources]
        anchors = [_anchors(source, sum(lengths[:place])) for place, source in enumerate(sources)]
        tagged = all("/MarkInfo" in source.Root and source.Root.MarkInfo.get("/Marked") for source in sources)
        for source in sources[1:]:
            whole.pages.extend(source.pages)
        for key in ("/Names", "/Outlines", "/Metadata", *(() if tagged else ("/StructTreeRoot", "/MarkInfo"))):
            if key in whole.Root:
                del whole.Root[key]
        pages = list(whole.pages)
        if tagged:
            _join_tags(whole, pages, sources, lengths)
        spots = {name: spot for own in reversed(anchors) for name, spot in own.items()}
        lettering: list[Lettering] = []
        for part, laid, own, length in zip(document.parts, parts, anchors, lengths, strict=True):
            marks = [(own[mark.anchor], mark) for mark in part.bookmarks if mark.anchor in own]
            for depth, number in zip_longest(laid.depths, range(len(lettering), len(lettering) + length)):
                width, height = (float(side) for side in pages[number].mediabox.as_list()[2:])
                gaps = _complete_links(pages[number], height, pages, spots)
                foot = Foot(depth, part.page == "jotter", _subject(part, marks, number)) if depth else None
                heading = _running_head(part, marks, _Spot(number, height - _TOP - _BANNER))
                lettering.append(Lettering(width, height, bool(part.heading), heading, gaps, foot))
        if any(page.numbered or page.gaps for page in lettering):
            numbers = quickest()(document, numbers_part(document, lettering)).data
            _print_over(whole, pages, stack.enter_context(pikepdf.open(io.BytesIO(numbers))))
        _add_bookmarks(whole, pages, document.parts, anchors)
        whole.trailer.Info = whole.make_indirect(Dictionary(Title=document.title, Creator="Gamerunner"))
        whole.Root.Lang, whole.Root.ViewerPreferences = document.language, Dictionary(DisplayDocTitle=True)
        return saved(whole)


def saved(pdf: Pdf) -> bytes:
    out = io.BytesIO()
    pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue()


def _anchors(part: Pdf, first: int) -> dict[str, _Spot]:
    """Where each id of a part is in the whole document, given the part's `first` page."""
    if "/Dests" not in part.Root.get("/Names", Dictionary()):
        return {}
    numbers = {page.obj.objgen: number for number, page in enumerate(part.pages, first)}
    destinations = pikepdf.NameTree(part.Root.Names.Dests)
    spots = {str(name): _Spot(numbers[to[0].objgen], float(to[3]), float(to[2])) for name, to in destinations.items()}
    last, top = first + len(numbers) - 1, float(part.pages[0].mediabox[3]) - _TOP
    return spots | {
        name: _Spot(spot.page + 1, top) for name, spot in spots.items() if spot.top < _BOTTOM + 4 and spot.page < last
    }


def _destination(pages: Sequence[pikepdf.Page], spot: _Spot) -> Array:
    return Array([pages[spot.page].obj, Name.XYZ, 0, round(spot.top + 12), 0])


def _running_head(part: Part, marks: Sequence[tuple[_Spot, Bookmark]], top: _Spot) -> str:
    """The title of the chapter that is running at the top of a page. It is empty if a chapter opens there."""
    chapters = [(spot, mark) for spot, mark in marks if mark.level == 1]
    begun = [mark for spot, mark in chapters if spot.page < top.page]
    opens = any(spot.page == top.page and spot.top > top.top and spot.left < _LEFT_COLUMN for spot, _ in chapters)
    if opens or not part.heading:
        return ""
    return begun[-1].title if begun[1:] else part.heading


def _subject(part: Part, marks: Sequence[tuple[_Spot, Bookmark]], page: int) -> str:
    """What the end of a page is about: the last scene on it, or else its last heading."""
    before = [mark for spot, mark in marks if spot.page <= page]
    scenes = [mark.about for spot, mark in marks if spot.page == page and mark.about]
    return scenes[-1] if scenes else f"{part.heading} {before[-1].title if before else ''}"


def _complete_links(
    page: pikepdf.Page, height: float, pages: Sequence[pikepdf.Page], spots: dict[str, _Spot]
) -> list[Gap]:
    """Completes a page's links, and gives the gaps in which it still needs the numbers of other pages."""
    gaps = []
    for link in page.obj.get("/Annots", Array()).as_list():
        address = unquote(str(link.A.get("/URI", ""))) if "/A" in link else ""
        if not address.startswith((LINK, PAGE_NUMBER)):
            continue
        kind, name = ("", address[len(LINK) :]) if address.startswith(LINK) else _gap_in(address)
        del link.A
        if spot := spots.get(name):
            link.Dest, link.Contents = _destination(pages, spot), f"Page {spot.page + 1}"
            corners = [float(n) for n in link.get("/QuadPoints", link.Rect).as_list()]
            xs, ys = corners[::2], corners[1::2]
            middle = height - (min(ys) + max(ys)) / 2
            if kind and _TOP < middle < height - _BOTTOM:
                gaps.append(Gap(kind, min(xs), max(xs), middle, spot.page + 1))
    return gaps


def _gap_in(address: str) -> tuple[str, str]:
    kind, _, name = address.removeprefix(PAGE_NUMBER).partition("/")
    return kind, name


def _print_over(whole: Pdf, pages: Sequence[pikepdf.Page], numbers: Pdf) -> None:
    """Draws each page of `numbers` over the same page of the whole, marked for screen readers to pass over."""
    for page, over in zip(pages, numbers.pages, strict=False):
        form = whole.copy_foreign(over.as_form_xobject())
        # Pages may share their resources, so each form needs a name of its own.
        name = page.add_resource(form, Name.XObject, Name(f"/Numbers{form.objgen[0]}"))
        drop = float(page.mediabox[3]) - float(over.mediabox[3])
        page.contents_add(b"q\n", prepend=True)
        page.contents_add(f"\nQ /Artifact BMC q 1 0 0 1 0 {drop:.2f} cm {name} Do Q EMC\n".encode())


def _add_bookmarks(
    whole: Pdf, pages: Sequence[pikepdf.Page], parts: Sequence[Part], anchors: Sequence[dict[str, _Spot]]
) -> None:
    with whole.open_outline() as outline:
        chapter = None
        for part, spots in zip(parts, anchors, strict=True):
            for title, level, anchor, _ in (mark for mark in part.bookmarks if mark.anchor in spots):
                item = pikepdf.OutlineItem(title, _destination(pages, spots[anchor]))
                (chapter.children if chapter and level > 1 else outline.root).append(item)
                chapter = item if level == 1 else chapter


def _join_tags(whole: Pdf, pages: Sequence[pikepdf.Page], sources: Sequence[Pdf], lengths: Sequence[int]) -> None:
    """Hangs each later part's tree of tags from the first part's, and renumbers the keys that lead back into it."""
    top, keys = whole.Root.StructTreeRoot.K[0], whole.Root.StructTreeRoot.ParentTree.Nums
    for place, source in enumerate(sources[1:], 1):
        tree, offset, first = whole.copy_foreign(source.Root.StructTreeRoot), len(keys) // 2, sum(lengths[:place])
        tree.K[0].S, tree.K[0].P = Name.Part, top
        top.K.append(tree.K[0])
        entries = list(tree.ParentTree.Nums.as_list())
        for key, tags in zip(entries[::2], entries[1::2], strict=True):
            keys.append(int(key) + offset)
            keys.append(tags)
        for page in pages[first : first + lengths[place]]:
            page.obj.StructParents = int(page.obj.StructParents) + offset
            for link in page.obj.get("/Annots", Array()).as_list():
                if "/StructParent" in link:
                    link.StructParent = int(link.StructParent) + offset
