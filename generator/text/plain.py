"""Markdown as plain text."""

import re

from generator.text.links import unlinked

_ANY_MARKUP = re.compile(r"[\[\\*`=_]")


def without_markup(text: str) -> str:
    """Some Markdown as it reads, with the spaces at its ends."""
    if not _ANY_MARKUP.search(text):
        return text
    text = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", unlinked(text))
    return re.sub(r"\\([^\w\s])|\*+|`|==|(?<!\w)_|_(?!\w)", lambda mark: mark[1] or "", text)


def plain(text: str) -> str:
    """A line of Markdown as it reads."""
    return without_markup(text).strip()
