"""A finished piece of print, as data that can be sent to another process, and as one HTML file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape, unescape

from generator.cache import code_version, digest
from generator.problems import Problem
from generator.publish.art.themes import FontFile, family_files
from generator.publish.printing.art import data_url
from generator.publish.printing.fonts import subset

#: Every HTML file holds these, so that nearly all of them share one cached cut of each font.
_COMMON = frozenset(map(chr, (*range(32, 127), *range(160, 256)))) | frozenset("–—‘’“”•…→↑−")


@dataclass(frozen=True)
class Document:
    """`parts` are runs of pages that can be laid out apart. There are several only in a bulk job."""

    title: str
    language: str
    parts: tuple[str, ...]
    style: str
    #: What only WeasyPrint, and only a browser, is given.
    pdf_style: str
    browser_style: str
    families: tuple[str, ...]
    fillable: bool
    #: The sheet, in millimetres, on which pages are set two to a side for folding.
    imposed_on: tuple[float, float] | None
    problems: tuple[Problem, ...]
    #: The unusual characters in each note, to say where one that no font has comes from.
    sources: Mapping[str, frozenset[str]]

    @cached_property
    def key(self) -> str:
        setup = repr((self.title, self.language, self.families, self.fillable, self.imposed_on))
        return digest(code_version(), setup, self.style, self.pdf_style, self.browser_style, *self.parts)

    def font_rules(self, url: Callable[[FontFile], str]) -> str:
        return "".join(
            f'@font-face{{font-family:"{file.family}";font-weight:{file.weight};font-style:{file.style};'
            f'src:url("{url(file)}")}}\n'
            for family in self.families
            for file in family_files(family)
        )

    def markup(self, body: str, head: str = "") -> str:
        start = f'<!doctype html>\n<html lang="{escape(self.language)}"><head><meta charset="utf-8">'
        about = f'<title>{escape(self.title)}</title><meta name="generator" content="Gamerunner">'
        return f"{start}{about}{head}</head>\n<body>{body}</body></html>\n"

    def html(self) -> bytes:
        body = "".join(self.parts)
        letters = "".join(set(unescape(re.sub(r"<[^<>]*>", "", body))) - _COMMON)
        needed = "".join(sorted(_COMMON | set(letters + letters.upper())))
        fonts = self.font_rules(lambda file: data_url(subset(file.path, needed), "font/woff"))
        style = (fonts + self.style + self.browser_style).replace("</", "<\\/")
        policy = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
        head = f'<meta http-equiv="Content-Security-Policy" content="{policy}"><style>\n{style}</style>'
        return self.markup(body, head).encode(errors="replace")
