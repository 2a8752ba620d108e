"""Wikilinks: `[[Note#Heading|label]]`, and `![[…]]` for an embed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_INSIDE = r"[^\[\]\n]++"
WIKILINK = re.compile(rf"(!?)\[\[({_INSIDE})\]\]")
#: A link without its `!`, and with no groups, to be part of a larger pattern.
LINK = rf"\[\[{_INSIDE}\]\]"


class Wikilink(NamedTuple):
    """`anchor` is a heading or `^block`, and `label` is empty unless one was typed."""

    name: str
    anchor: str = ""
    label: str = ""
    embed: bool = False
    start: int = 0
    end: int = 0

    @property
    def words(self) -> str:
        """What a reader sees."""
        return self.label or "#".join(filter(None, (self.name, self.anchor)))


def read_wikilink(inside: str) -> Wikilink:
    """Splits the text between the brackets. In a table, the bar may be escaped."""
    target, _, label = inside.replace("\\|", "|").partition("|")
    name, _, anchor = target.partition("#")
    return Wikilink(name.strip(), anchor.strip(), label.strip())


def wikilinks(text: str) -> Iterator[Wikilink]:
    for found in WIKILINK.finditer(text):
        yield read_wikilink(found[2])._replace(embed=bool(found[1]), start=found.start(), end=found.end())


def unlinked(text: str) -> str:
    """The text with each wikilink replaced by its words."""
    return WIKILINK.sub(lambda link: read_wikilink(link[2]).words, text)
