"""A Markdown note as text to read on a terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from itertools import groupby

import click

from generator.text.plain import plain

_MARKER = re.compile(r"(?:> ?)?( *)(- \[.\] |- )?")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_UNSEEN = re.compile(r"(?m)^(?:## .*\n(?=!\[\[))?(?:!\[\[.*\]\]\n*|> \[!read\]\n)")


def show_note(title: str, text: str) -> None:
    """Without its pictures. Lines are wrapped on a terminal, but never in a pipe."""
    width = max(40, min(shutil.get_terminal_size().columns, 100)) if sys.stdout.isatty() else sys.maxsize
    title = _CONTROLS.sub("", title)
    lines = [click.style(title, bold=True), "=" * len(title)]
    source = _UNSEEN.sub("", _CONTROLS.sub("", text)).strip().split("\n")
    for is_table, group in groupby(source, lambda line: line.startswith("|")):
        block = list(group)
        lines += _table(block) if is_table else [part for line in block for part in _line(line, width)]
    click.echo("\n".join(lines) + "\n")


def _line(line: str, width: int) -> Iterator[str]:
    if line.startswith("## "):
        yield from (click.style(plain(line[3:]), fg="yellow", bold=True), "-" * len(plain(line[3:])))
        return
    marker = _MARKER.match(line)
    assert marker
    quote = "  │ " if line.startswith(">") else ""
    first = quote + marker[1] + (marker[2] or "").replace("- [", "[").replace("- ", "• ")
    words = line[marker.end() :]
    key = re.match(r"\*\*(.+?)\*\*", words)
    wrapped = textwrap.wrap(plain(words), width, initial_indent=first, subsequent_indent=quote.ljust(len(first)))
    for place, part in enumerate(wrapped or [quote.rstrip()]):
        yield part.replace(plain(key[1]), click.style(plain(key[1]), bold=True), 1) if key and not place else part


def _table(lines: list[str]) -> list[str]:
    rows = [re.split(r"(?<!\\)\|", line.strip()[1:].removesuffix("|")) for line in lines if line.strip("|-: ")]
    rows = [[plain(cell.replace("\\|", "|")) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
