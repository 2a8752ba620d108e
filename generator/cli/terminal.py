"""Sheets as cards on the terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from unicodedata import combining, east_asian_width

import click

from generator.systems.sheet import Block, Cards, Chart, Facts, Glyphs, Grid, Listing, Prose, Scores, Sheet, Track
from generator.words import percent

_SUITS = str.maketrans("CDHS", "♣♦♥♠")
#: A longer track is given as a number alone.
_MOST_BOXES = 32
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")


def show(sheets: Iterable[Sheet]) -> None:
    """On a terminal, each in a frame. In a pipe, as plain lines that are never wrapped."""
    framed = sys.stdout.isatty()
    width = max(40, min(shutil.get_terminal_size().columns, 88)) - 4
    for place, sheet in enumerate(sheets):
        rows = [[(_CONTROLS.sub("", a), _CONTROLS.sub("", b)) for a, b in _rows(block)] for block in sheet.blocks]
        title, subtitle = _CONTROLS.sub("", sheet.title), _CONTROLS.sub("", sheet.subtitle)
        indent = min(22, max((len(label) for group in rows for label, _ in group), default=0)) + 2
        if framed:
            click.echo("\n".join(_card(title, subtitle, rows, indent, width)))
        else:
            lines = [f"{label + '  ':<{indent}}{text}".rstrip() for group in rows for label, text in [("", ""), *group]]
            click.echo("\n" * bool(place) + "\n".join([title, *filter(None, [subtitle]), *lines]))


def _rows(block: Block) -> Iterator[tuple[str, str]]:
    """Each line of a block, as a label and its text."""
    match block:
        case Scores():
            for score in block.scores:
                yield score.label, f"{score.value:>3}  {score.odds:>4}  {score.note}".rstrip()
        case Track():
            numbered = all(box.isdigit() or not box for box in block.boxes)
            boxes = [
                ("■" if at < block.marked else "□") + ("" if numbered else f" {box} ")
                for at, box in enumerate(block.boxes)
            ]
            if numbered and len(boxes) > _MOST_BOXES:
                boxes = []
            left = f"  {len(block.boxes) - block.marked} of {len(block.boxes)}" if numbered else ""
            yield block.title, (" ".join(boxes) + left).strip()
        case Cards():
            for at, face in enumerate(block.faces):
                card = face.card[:-1] + face.card[-1].translate(_SUITS)
                yield "" if at else block.title, f"{card:>3}  {face.text}" + ("" if face.usable else " (unusable)")
        case Glyphs():
            yield from ((glyph.label, glyph.text) for glyph in block.glyphs)
        case Listing():
            short = all(len(item) < 48 for item in block.items)
            for at, item in enumerate([" · ".join(block.items)] if short else block.items):
                yield "" if at else block.title, item
        case Facts() if block.columns:
            yield block.title, " · ".join(f"{label} {text}".strip() for label, text in block.facts)
        case Facts():
            yield from block.facts
        case Prose():
            yield block.title, block.text
        case Grid():
            table = (block.header, *block.rows)
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            for at, row in enumerate(table):
                yield "" if at else block.title, "  ".join(map(str.ljust, row, widths))
        case Chart():
            yield from ((label, f"{'█' * round(chance * 24)} {percent(chance)}") for label, chance in block.bars)
    if isinstance(block, Listing | Cards) and block.note:
        yield "", block.note


def _card(title: str, subtitle: str, rows: list[list[tuple[str, str]]], indent: int, width: int) -> Iterator[str]:
    def line(label: str, text: str = "", **style: bool) -> str:
        used = sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in label + text)
        inside = click.style(label, fg="yellow", bold=style.get("bold"), italic=style.get("italic")) + text
        return f"{edge} {inside}{' ' * (width - used)} {edge}"

    edge = click.style("│", dim=True)
    yield click.style(f"╭{'─' * (width + 2)}╮", dim=True)
    yield from (line(part, bold=True) for part in textwrap.wrap(title, width))
    yield from (line(part, italic=True) for part in textwrap.wrap(subtitle, width))
    for place, group in enumerate(rows):
        yield line("") if place else click.style(f"├{'─' * (width + 2)}┤", dim=True)
        for label, text in group:
            labels, texts = textwrap.wrap(label, max(1, indent - 2)), textwrap.wrap(text, width - indent)
            for at in range(max(len(labels), len(texts))):
                yield line("".join(labels[at : at + 1]).ljust(indent), "".join(texts[at : at + 1]))
    yield click.style(f"╰{'─' * (width + 2)}╯", dim=True)
