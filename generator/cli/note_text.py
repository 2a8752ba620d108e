"""A Markdown note as text to read on a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise

import click

from generator.text.blocks import Block, item_text, outline
from generator.text.links import WIKILINK
from generator.text.plain import plain
from generator.text.sections import heading_text

_NO_CONTROLS = dict.fromkeys(code for code in (*range(32), *range(127, 160)) if chr(code) != "\n")


def show_note(title: str, text: str) -> None:
    """Without its pictures. Lines are wrapped on a terminal, but never in a pipe."""
    width = max(40, min(shutil.get_terminal_size().columns, 100)) if sys.stdout.isatty() else sys.maxsize
    title, text = title.translate(_NO_CONTROLS), text.translate(_NO_CONTROLS)
    lines = [click.style(title, bold=True), "=" * len(title), *_Note(text, width).lines(outline(text).root.children)]
    click.echo("\n".join(lines) + "\n")


class _Note:
    def __init__(self, text: str, width: int) -> None:
        self._text, self._width = text, width

    def _source(self, block: Block) -> str:
        return self._text[block.start : block.end].strip()

    def _is_picture(self, block: Block | None) -> bool:
        link = WIKILINK.fullmatch(self._source(block)) if block else None
        return bool(link and link[1])

    def lines(self, blocks: Sequence[Block], margin: str = "") -> Iterator[str]:
        """A blank line stands where the note has one. A heading goes if a picture is all that it has."""
        shown = [
            block
            for block, below in pairwise([*blocks, None])
            if block and not self._is_picture(below if block.kind == "Heading" else block)
        ]
        for above, block in pairwise([None, *shown]):
            assert block
            before = self._text[max(0, block.start - 99) : block.start].split("\n")
            if above and not before[-2:][0].strip("> "):
                yield margin.rstrip()
            yield from self._block(block, margin)

    def _block(self, block: Block, margin: str) -> Iterator[str]:
        match block.kind:
            case "Heading":
                words = plain(heading_text(self._text, block))
                yield from (margin + click.style(words, fg="yellow", bold=True), margin + "-" * len(words))
            case "BlockQuote":
                yield from self.lines(block.children, f"{margin}  │ ")
            case "List":
                for number, item in enumerate(block.children, block.info or 0):
                    words = item_text(self._text, item)
                    box = words[:4] if words[:4] in ("[ ] ", "[x] ") else ""
                    marker = box or (f"{number}. " if block.info else "• ")
                    yield from self._wrapped(words.removeprefix(box), margin, marker)
                    yield from self.lines([child for child in item.children if child.kind == "List"], margin + "    ")
            case "Table":
                rows = [[plain(self._source(cell)) for cell in row.children] for row in block.children]
                widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
                yield from (margin + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
            case _:
                for line in self._source(block).split("\n"):
                    yield from () if line.startswith("[!") else self._wrapped(line.lstrip("> "), margin)

    def _wrapped(self, words: str, margin: str, marker: str = "") -> Iterator[str]:
        """Any words in bold at the start stay bold."""
        key = plain(words[2:].partition("**")[0]) if words.startswith("**") else ""
        indents = margin + marker, margin + " " * len(marker)
        lines = textwrap.wrap(plain(words), self._width, initial_indent=indents[0], subsequent_indent=indents[1])
        for place, line in enumerate(lines):
            yield line.replace(key, click.style(key, bold=True), 1) if key and not place else line
