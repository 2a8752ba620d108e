"""A finished piece of print, as data that can be sent to another process, and as one HTML file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape, unescape
from typing import NamedTuple

from generator.cache import code_version, digest
from generator.problems import Problem
from generator.publish.printing.drawing import data_url
from generator.publish.printing.fonts import font_rules, subset

#: Every HTML file holds these, so that nearly all of them share one cached subset of each font.
_COMMON = frozenset(map(chr, (*range(32, 127), *range(160, 256)))) | frozenset("–—‘’“”•…→↑−")
_CLOSE = '<div class="close">'
#: How much of its height a text keeps with its lines closer together, as book.css has them.
CLOSE_HEIGHT = 0.9


class Bookmark(NamedTuple):
    """`anchor` is the id of an element in the same part. `about` says where a scene is, to choose a drawing for it."""

    title: str
    level: int
    anchor: str
    about: str = ""


class Part(NamedTuple):
    """A run of pages of one kind, which can be laid out apart from the rest of its document."""

    markup: str
    #: The name of the `@page` rule that its pages follow. Any room at the foot of a "jotter" page is ruled for notes.
    page: str = "plain"
    #: The title at the top of its pages, until another chapter starts. Only pages that have one are numbered.
    heading: str = ""
    bookmarks: tuple[Bookmark, ...] = ()

    def closer(self) -> "Part":
        """The same in the same size of type, but with its lines closer together, to save a page."""
        return self if self.markup.startswith(_CLOSE) else self._replace(markup=f"{_CLOSE}{self.markup}</div>")


class Styles(NamedTuple):
    """The CSS that all are given, and what each program that draws it is given after that."""

    shared: str
    weasyprint: str
    plutoprint: str
    browser: str


@dataclass(frozen=True)
class Document:
    title: str
    language: str
    #: The name at the top of each numbered page.
    campaign: str
    theme: str
    #: What the drawings of the neutral theme show.
    landscape: str
    save_ink: bool
    #: That of a page, in millimetres. The styles say it too.
    height: float
    parts: tuple[Part, ...]
    styles: Styles
    families: tuple[str, ...]
    fillable: bool
    #: It is long, or only wanted as pictures or for cutting up, so speed matters more than tags for screen readers.
    bulk: bool
    #: The sheet, in millimetres, on which pages are set two to a side for folding.
    imposed_on: tuple[float, float] | None
    problems: tuple[Problem, ...]
    #: The unusual characters in each note, to say where one that no font has comes from.
    sources: Mapping[str, frozenset[str]]

    @cached_property
    def key(self) -> str:
        """Changes whenever the result would."""
        setup: tuple[object, ...] = (
            self.title,
            self.language,
            self.campaign,
            self.families,
            self.fillable,
            self.bulk,
            self.imposed_on,
        )
        setup += (self.theme, self.landscape, self.save_ink)
        parts = (text for part in self.parts for text in (part.markup, part.page, part.heading))
        return digest(code_version(), repr(setup), *self.styles, *parts)

    def page(self, body: str, style: str = "", head: str = "") -> str:
        """A whole HTML page around some markup."""
        start = f'<!doctype html>\n<html lang="{escape(self.language)}"><head><meta charset="utf-8">'
        about = f'<title>{escape(self.title)}</title><meta name="generator" content="Gamerunner">'
        style = "<style>\n{}</style>".format(style.replace("</", "<\\/")) if style else ""
        return f"{start}{about}{head}{style}</head>\n<body>{body}</body></html>\n"

    def html(self) -> bytes:
        """One file, with its fonts and pictures inside."""
        body = "".join(part.markup for part in self.parts)
        letters = "".join(set(unescape(re.sub(r"<[^<>]*>", "", body))) - _COMMON)
        needed = "".join(sorted(_COMMON | set(letters + letters.upper())))
        fonts = font_rules(self.families, lambda file: data_url(subset(file.path, needed), "font/woff"))
        policy = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
        head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        return self.page(body, fonts + self.styles.shared + self.styles.browser, head).encode(errors="replace")
