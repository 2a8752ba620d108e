"""Chapters on pages: each under its banner, and running on from the last where that would leave a page half empty."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import CLOSE_HEIGHT, Part
from generator.publish.printing.look import Look
from generator.publish.printing.pieces.columns import COLUMN_LINES, DENSE_LINES, LINE, column_runs, lines_in

#: The lines of both columns that a chapter's banner takes.
_BANNER_LINES = 10
#: Those that are lost between two chapters on one page.
_BETWEEN = 6
#: How far an estimate may be out, for each page. A page that is nearly full by less than this might spill over.
_DOUBT = 0.02


class Chapter(NamedTuple):
    """HTML to be set in columns, under a banner if it has a title. `place` is the banner's id."""

    title: str
    markup: str
    place: str = ""
    kicker: str = ""
    #: The running head of a chapter that has no title.
    heading: str = ""


def chapter(builder: DocumentBuilder, text: Chapter, kind: str = "") -> Part:
    """One chapter on pages of its own. A "handout" is a loose page, with no heading or number."""
    markup = _rendered(builder, text, kind, DENSE_LINES if kind == "dense" else COLUMN_LINES)
    return Part(markup) if kind == "handout" else Part(markup, "book", text.title or text.heading)


def chapters(builder: DocumentBuilder, texts: Sequence[Chapter]) -> Iterator[Part]:
    """Chapters that follow each other in a book."""
    run: list[Chapter] = []
    pages = 0.0
    for place, text in enumerate(texts, 1):
        run.append(text)
        lines = lines_in(text.markup) + _BANNER_LINES * bool(text.title) + _BETWEEN * bool(run[1:])
        pages += lines / _page_lines(builder.look)
        is_last = place == len(texts)
        close = not _ends_well(pages) and ((is_last and pages > 1) or _ends_well(pages * CLOSE_HEIGHT))
        if close or _ends_well(pages) or is_last:
            part = chapter(builder, text) if pages < 1 and not run[1:] else _running_on(builder, run)
            yield part.closer() if close else part
            run, pages = [], 0


def _ends_well(pages: float) -> bool:
    """Whether text of this length fills enough of its last page.

    Chapters that run on are all laid out again when one is edited, so the longer they are, the less will do.
    """
    doubt = _DOUBT * min(pages + 1, 6)
    return max(0.55 - 0.08 * pages, doubt) < pages % 1 < 1 - doubt


def _page_lines(look: Look) -> float:
    """How many lines of a column's width a page holds. A folded page has one column, which is wider."""
    return (look.height - 37) / LINE * (1.36 if look.imposed_on else 2)


def _running_on(builder: DocumentBuilder, run: Sequence[Chapter]) -> Part:
    markup = "".join(_rendered(builder, text, "runs-on" * bool(place), 0) for place, text in enumerate(run))
    return Part(markup, "book", run[0].title or run[0].heading)


def _rendered(builder: DocumentBuilder, text: Chapter, kind: str, column: int) -> str:
    runs = column_runs(text.markup, column)
    markup = str(
        builder.render("book/chapter", title=text.title, runs=runs, place=text.place, kind=kind, kicker=text.kicker)
    )
    # Without a banner, each note in it is a chapter to the bookmarks and the running heads.
    return markup if text.title else markup.replace(" data-section=", " data-bookmark=")
