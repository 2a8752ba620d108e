"""Splitting HTML into its outermost elements."""

import re

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)\b[^<>]*?(/?)>")
_EMPTY = {"br", "hr", "img", "input", "wbr", "col", "source", "track"}


def outermost(markup: str) -> list[str]:
    """The elements that are not inside any other."""
    markup = str(markup)  # Pieces of a `Markup` would escape whatever is added to them.
    blocks, start, depth = [], 0, 0
    for tag in _TAG.finditer(markup):
        if not tag[3] and tag[2] not in _EMPTY:
            depth += -1 if tag[1] else 1
        if depth <= 0:
            blocks.append(markup[start : tag.end()])
            start, depth = tag.end(), 0
    return [block for block in (*blocks, markup[start:]) if block.strip()]
