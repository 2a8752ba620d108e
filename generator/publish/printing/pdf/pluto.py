"""Laying out pages with Plutoprint, and making up for what it lacks."""

import io
import re
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import Any

from generator.publish.printing.document import Document, Part
from generator.publish.printing.fonts import font_rules, font_url, lacking, with_lining_figures
from generator.publish.printing.pdf.engines import Pages, font_paths, with_open_links

#: Without an address of its own, a document's links to `#id` do not work.
_ADDRESS = "gamerunner://document/"
_NAMED_PAGE = re.compile(r"@page +([\w-]+(?: *, *[\w-]+)*) *\{")
_ID = re.compile(r' id="([^"]+)"')
#: A tag, or an unbroken run of text that is too long for a narrow column.
_LONG_WORD = re.compile(r"<[^<>]*>|((?:&#?\w+;|[^\s<>&]){28,})")
#: Where a chapter of about one page turns to its second column.
_TURN = '<div class="turn"></div>'


def lay_out(document: Document, part: Part) -> Pages:
    markup = with_open_links(part.markup)
    text = re.sub(r"<[^<>]*>", " ", markup)
    if re.search(r"\S{28}", text):
        markup = _LONG_WORD.sub(_breakable, markup)
    # Only an id that something links to gets a destination.
    markup += "<div hidden>" + "".join(f'<a href="#{name}"></a>' for name in _ID.findall(markup)) + "</div>"
    style = _for_one_page(document.styles.shared + document.styles.plutoprint, part.page)
    book = None
    if markup.count(_TURN) == 1 and not document.imposed_on:  # Its own columns lose lines, so these are two boxes.
        book = _book(document, markup.replace(_TURN, '</div><div class="columns second">'), style, "one-page")
    if not book or book.get_page_count() > 1:
        book = _book(document, markup, style, "many-pages")
    return Pages(_written(book), _missing(document, text))


def _breakable(found: re.Match[str]) -> str:
    """Plutoprint's `overflow-wrap` also breaks ordinary words, so a long one is given places to break instead."""
    return re.sub(r"(?:&#?\w+;|.){8}(?=.)", r"\g<0><wbr>", found[0]) if found[1] else found[0]


@lru_cache(maxsize=8)
def _for_one_page(style: str, page: str) -> str:
    """Plutoprint knows only one kind of page, so the rules for this part's kind become the rules for all."""
    return _NAMED_PAGE.sub(lambda rule: "@page {" if page in re.split(r"[ ,]+", rule[1]) else rule[0], style)


@cache
def _font(path: Path) -> Any:
    import plutoprint

    return plutoprint.ResourceData(with_lining_figures(path))


def _book(document: Document, markup: str, style: str, length: str = "") -> Any:
    import plutoprint

    fonts = font_paths(document.families)

    class Fetcher(plutoprint.ResourceFetcher):
        """Gives the document's fonts. It reads no other file, and never uses the network."""

        def fetch_url(self, url: str) -> Any:
            return _font(fonts[url]) if url in fonts else None

    book = plutoprint.Book()
    book.custom_resource_fetcher = Fetcher()
    page = document.page(markup, font_rules(document.families, font_url) + style).replace(
        "<body>", f'<body class="{length}">', 1
    )
    book.load_html(page.encode(errors="replace").decode().replace("\0", ""), base_url=_ADDRESS)
    return book


def _written(book: Any) -> bytes:
    out = io.BytesIO()
    book.write_to_pdf_stream(out)
    return out.getvalue()


def _missing(document: Document, text: str) -> list[str]:
    """The characters that no font has. Each doubtful one is set on a page of its own, to see which font draws it."""
    if not (doubtful := lacking(document.families, text)):
        return []
    import pikepdf

    markup = "".join(f"<p>{escape(letter)}</p>" for letter in doubtful)
    trial = _written(_book(document, markup, "p { font-family: Spectral; margin: 0; break-before: page }"))
    with pikepdf.open(io.BytesIO(trial)) as pdf:
        fonts = [page.Resources.get("/Font", pikepdf.Dictionary()) for page in pdf.pages]
        names = ["".join(str(font.get("/BaseFont", "")) for _, font in used.items()) for used in fonts]
    return [letter for letter, name in zip(doubtful, names, strict=False) if "Spectral" in name]
