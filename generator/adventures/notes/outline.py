"""The sections and list items of an adventure, a scheme or a move, taken from the Markdown tree."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from generator.text.blocks import Block, item_text, outline
from generator.text.sections import BLOCK_ID, heading_text

_BOX = re.compile(r"\[(.)\](?: +|$)")
_BOLD_KEY = re.compile(r"\*\*(.{1,200}?)\*\*(:?) *")
_COMMENT = re.compile(r" ?<!--.*?-->")


class Item(NamedTuple):
    """A list item on one line, with the items under it. `box` is what its tick box holds, if it has one."""

    text: str
    line: int
    last_line: int
    box: str = ""
    id: str = ""


class Section(NamedTuple):
    """What stands under a heading of the first or second level. The text before any heading has no `title`."""

    title: str
    line: int
    blocks: list[Block]
    level: int = 0


def bold_key(text: str) -> tuple[str, str]:
    """The words in bold that some text starts with, without a colon, and the rest of it."""
    found = _BOLD_KEY.match(text)
    return (found[1].rstrip(": "), text[found.end() :]) if found else ("", text)


class Outline:
    """A note's body, parsed. `first_line` is where it starts in its file."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self._text, self._first_line = text, first_line
        self._line_ends = [found.end() for found in re.finditer("\n", text)]
        self.sections = [Section("", first_line, [])]
        for block in outline(text).root.children:
            if block.kind == "Heading" and block.level <= 2:
                self.sections.append(Section(heading_text(text, block), self.lines(block)[0], [], block.level))
            else:
                self.sections[-1].blocks.append(block)

    def lines(self, *blocks: Block) -> tuple[int, int]:
        """The first and last lines of some blocks."""
        ends = blocks[0].start, blocks[0].start + max(0, len(self.source(*blocks)) - 1)
        first, last = (self._first_line + bisect_right(self._line_ends, at) for at in ends)
        return first, last

    def source(self, *blocks: Block) -> str:
        """As typed, from the first of some blocks to the last."""
        return self._text[blocks[0].start : blocks[-1].end].rstrip() if blocks else ""

    def words(self, block: Block) -> str:
        """A paragraph or a cell on one line."""
        return " ".join(self.source(block).split())

    def quoted(self, quote: Block) -> list[str]:
        """The lines of a quotation, without their markers."""
        return [line.lstrip(" ").removeprefix(">").removeprefix(" ") for line in self.source(quote).split("\n")]

    def items(self, *blocks: Block) -> Iterator[Item]:
        """Those of every list among or within the blocks. An item with a tick box is never part of another."""
        for block in blocks:
            if block.kind != "Item":
                yield from self.items(*block.children)
                continue
            parts, tasks = self._gathered(block)
            text = self._own_text(block)
            box, named = _BOX.match(text), BLOCK_ID.search(text)
            text = text[box.end() if box else 0 : named.start() if named else None]
            text = " ".join([text, *map(self._own_text, parts)]).strip()
            first, last = self.lines(block)
            last = self.lines(tasks[0])[0] - 1 if tasks else last
            yield Item(text, first, max(first, last), box[1] if box else "", named[1] if named else "")
            yield from self.items(*tasks)

    def _gathered(self, block: Block) -> tuple[list[Block], list[Block]]:
        """The items under a block that belong to it, and those with tick boxes."""
        parts, tasks = [], []
        for child in block.children:
            if child.kind == "Item" and _BOX.match(self._own_text(child)):
                tasks.append(child)
                continue
            more_parts, more_tasks = self._gathered(child)
            parts += [child] * (child.kind == "Item") + more_parts
            tasks += more_tasks
        return parts, tasks

    def _own_text(self, item: Block) -> str:
        return _COMMENT.sub("", item_text(self._text, item))
