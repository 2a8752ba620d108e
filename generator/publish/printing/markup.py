"""Reading and marking HTML for print: its words, its tables and its bookmarks."""

import re
from html import unescape
from itertools import zip_longest

from generator.publish.printing.document import Bookmark

_TAG = re.compile(r"<[^<>]*>")
_BREAK = re.compile(r"</?(?:p|div|li|tr|h[1-6]|br|pre|blockquote|section|d[dt]|ul|ol)\b[^<>]*>")
_TABLE = re.compile(r"<table\b(?! class=.scene)[^<>]*>(?=(.*?)</table>)", re.DOTALL)
_BOOKMARK = re.compile(r' data-(bookmark|section)="([^"]*)"(?: data-about="([^"]*)")?([^<>]*>)')
#: About how wide a letter in a table is, in millimetres.
_LETTER = 1.6
#: A table of fewer characters than this, tags included, is kept in one piece.
_SHORT_TABLE = 700


def words_in(markup: str) -> str:
    return " ".join(unescape(_TAG.sub("", markup)).split())


def paragraphs(markup: str) -> list[str]:
    """The words of each paragraph, item or row."""
    return [words for piece in _BREAK.split(markup) if (words := words_in(piece))]


def with_tables_fitted(markup: str, page: float) -> str:
    """Marks each table that is short, or whose longest words would not fit in a column or a `page` that wide."""

    def fitted(table: re.Match[str]) -> str:
        rows = [re.split(r"</t[dh]>", row)[:-1] for row in table[1].split("</tr>")]
        columns = zip_longest(*rows, fillvalue="")
        least = sum(2 + max(map(len, words_in(" ".join(column)).split()), default=0) for column in columns)
        crowds = "page" if least * _LETTER > page else "column" if least * _LETTER > page / 2 else ""
        marks = f' data-crowds="{crowds}"' * bool(crowds) + " data-short" * (len(table[1]) < _SHORT_TABLE)
        return table[0].replace("<table", f"<table{marks}", 1)

    return _TABLE.sub(fitted, markup)


def with_bookmarks(markup: str) -> tuple[str, tuple[Bookmark, ...]]:
    """Lists the elements with a `data-bookmark`, or a `data-section` for the level below, and anchors each."""
    found: list[Bookmark] = []

    def anchored(tag: re.Match[str]) -> str:
        level = 1 if tag[1] == "bookmark" else 2
        found.append(Bookmark(unescape(tag[2]), level, f"bookmark-{len(found)}", unescape(tag[3] or "")))
        return f'{tag[4]}<span class="anchor" id="{found[-1].anchor}"></span>'

    return _BOOKMARK.sub(anchored, markup), tuple(found)


def with_unique_ids(markup: str) -> str:
    """Only the first element with each note's id keeps it, since a stat block may be shown several times."""
    seen: set[str] = set()

    def once(found: re.Match[str]) -> str:
        kept = "" if found[0] in seen else found[0]
        seen.add(found[0])
        return kept

    return re.sub(r' id="note-[^"]*"(?=[^<>]*>)', once, markup)
