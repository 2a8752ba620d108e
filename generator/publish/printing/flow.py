"""Taking a note's HTML apart: into its outermost blocks for a book, or into bare paragraphs for a card."""

import re
from html import unescape

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)\b[^<>]*?(/?)>")
_EMPTY = {"br", "hr", "img", "input", "wbr", "col"}
_BREAK = re.compile(r"</?(?:p|div|li|tr|h[1-6]|br|pre|blockquote|section|d[dt]|ul|ol)\b[^<>]*>")


def outermost(markup: str) -> list[str]:
    blocks, start, depth = [], 0, 0
    for tag in _TAG.finditer(markup):
        if not tag[3] and tag[2] not in _EMPTY:
            depth += -1 if tag[1] else 1
        if depth <= 0:
            blocks.append(markup[start : tag.end()])
            start, depth = tag.end(), 0
    return [block for block in (*blocks, markup[start:]) if block.strip()]


def words_in(markup: str) -> str:
    return " ".join(unescape(_TAG.sub("", markup)).split())


def paragraphs(markup: str) -> list[tuple[str, str]]:
    """Each as the words in bold that open it, if any, and the rest."""
    markup = re.sub(r"</t[dh]>\s*(?=<t[dh])", " · ", markup)
    markup = re.sub(r"(<li\b[^<>]*>)(?:\s*<p>)?", r"\1• ", markup)
    markup = re.sub(r"(<h[1-6]\b[^<>]*>)(.*?)(?=</h[1-6]>)", r"\1<b>\2</b>", markup)
    found = []
    for piece in _BREAK.split(markup):
        lead = re.match(r'\s*(?:• )?<(?:b|strong|span class="badge")>.*?</(?:b|strong|span)>(?=\s|$)', piece)
        found.append((words_in(lead[0]), words_in(piece[lead.end() :])) if lead else ("", words_in(piece)))
    return [pair for pair in found if any(pair)]
