"""The two programs that lay out pages, behind one interface, and the choice between them.

WeasyPrint sets columns, hyphenates, and makes tags and forms, but needs the Pango library. Plutoprint needs nothing,
and is many times quicker.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from generator.publish.art.themes import family_files
from generator.publish.printing.document import Document, Part
from generator.publish.printing.fonts import POINT, font_url

#: The link that an engine is given in place of one to `#id`, since that id may be in another part.
LINK = "anchor:"
#: The same, for the gap that is left for the number of the page on which that id is. The kind of gap comes next.
PAGE_NUMBER = "page-number:"
#: The top and bottom margins of a numbered page, in points, as book.css has them.
BOOK_MARGINS = (19 / POINT, 18 / POINT)

_INNER_LINK = re.compile(r'<a\b(?: class="page-number (\w+)"|([^<>]*?)) href="#')


class Pages(NamedTuple):
    """A PDF, which has a named destination for each id in its HTML."""

    data: bytes
    #: Characters that no font has.
    missing: list[str]
    #: How many points down each page its text ends, where that is known.
    depths: Sequence[float | None] = ()


#: Lays out one part of a document.
Engine = Callable[[Document, Part], Pages]


def quickest() -> Engine:
    """Plutoprint, wherever there is a build of it."""
    from generator.publish.printing.pdf import pluto, weasy

    return pluto.lay_out if _has_plutoprint() else weasy.lay_out


def best(document: Document) -> Engine:
    """The engine that suits a document if this machine can run it. Asking is quick."""
    from generator.publish.printing.pdf import weasy

    return quickest() if document.bulk else weasy.lay_out


def available(document: Document, has_pango: Callable[[], bool]) -> Engine:
    """The best engine that this machine can run. Refuses only a form without Pango, or a machine with neither."""
    from generator.publish.printing.pdf import weasy

    if (engine := best(document)) is not weasy.lay_out or has_pango():
        return engine
    if document.fillable or not _has_plutoprint():
        raise weasy.needs_pango("a PDF that can be filled in" if document.fillable else "a PDF")
    return quickest()


@cache
def _has_plutoprint() -> bool:
    return find_spec("plutoprint") is not None


def font_paths(families: tuple[str, ...]) -> dict[str, Path]:
    """The only files that an engine may read, by the addresses that it knows them by."""
    return {font_url(file): file.path for family in families for file in family_files(family)}


def with_open_links(markup: str) -> str:
    """Turns each link to `#id` into one that `binding` completes, once every part has its pages."""

    def opened(link: re.Match[str]) -> str:
        return link[0].removesuffix("#") + (f"{PAGE_NUMBER}{link[1]}/" if link[1] else LINK)

    return _INNER_LINK.sub(opened, markup)
