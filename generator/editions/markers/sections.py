"""Sections whose heading sounds secret, and table columns and rows whose name does."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import pairwise

from generator.editions.labels import Verdict, is_surely_a_label, judge, sounds_secret
from generator.editions.markers.span import Span
from generator.editions.markers.tree import PUBLIC, Tree
from generator.text.blocks import Block, hide_bars
from generator.text.links import LINK
from generator.text.plain import plain
from generator.text.sections import heading_text, split_attributes

_HEADING = re.compile(r"(?m)^[ \t>]*+(?:[-*+] +)?(?P<marks>#{2,6}(?!#)|#(?=[ \t]))(?P<words>.*)")
_UNDERLINE = re.compile(r"\n[ \t>]*[-=]+[ \t]*(?=\n|\Z)")
_PICTURE = re.compile(rf"!\[[^\[\]]*\]\([^()]*\)|!{LINK}")
_CELL_BAR = re.compile(r"(?<!\\)\|")


def as_read(label: str) -> str:
    """A label without its pictures, Markdown and HTML."""
    return unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", plain(_PICTURE.sub("", label)))).strip()


def has_secret_class(attributes: str) -> bool:
    return any(map(sounds_secret, re.findall(r"\.([\w-]+)", attributes)))


def _has_underline(tree: Tree) -> bool:
    ends = (found.start() for found in _UNDERLINE.finditer(tree.text))
    return any(tree.text[tree.line_start(end) : end].strip() for end in ends)


def secret_sections(tree: Tree) -> Iterator[Span]:
    text = tree.text
    has_heading = any("# " in line or _HEADING.match(line) for line in tree.suspects.values())
    if not has_heading and not (tree.suspects and _has_underline(tree)):
        return
    found = {
        tree.line_start(block.start): (block.start, block.level, heading_text(text, block))
        for block in tree.root.walk()
        if block.kind == "Heading"
    }
    parsed = set(found)
    # A heading that lacks its space, or that raw HTML has swallowed, still opens a secret, though it closes none.
    for line in _HEADING.finditer(text):
        found.setdefault(line.start(), (line.start("marks"), len(line["marks"]), line["words"].strip()))
    covered = 0
    for start, (at, level, heading) in sorted(found.items()):
        if text[at] == "#" and start not in tree.suspects:
            continue
        words, attributes = split_attributes(heading)
        is_marked = has_secret_class(attributes)
        is_guessed = ".public" not in attributes and sounds_secret(as_read(words))
        if start < covered or not (is_marked or is_guessed) or tree.in_code(at):
            continue
        covered = tree.section_end(at, level)
        inner, what = (at, min(covered, tree.line_end(at))), f"the section '{as_read(words)[:60]}'"
        # The converter ends a section by its own reading, which agrees with ours only among plain headings.
        is_plain = start in parsed and text[at] == "#" and all(block.kind != "Item" for block in tree.around(at))
        yield Span(start, covered, inner, what, "section" if is_plain else "lines", guess=not is_marked)


def secret_cells(tree: Tree) -> Iterator[Span]:
    """Columns by their heading, and rows by their first cell, which past two columns must be only a label."""
    holders = (
        block for at, line in tree.suspects.items() if "|" in line for block in tree.around(at + line.index("|"))
    )
    for table in dict.fromkeys(block for block in holders if block.kind == "Table"):
        rows = _rows(tree, table)
        names = [tree.text[start:end] for start, end in rows[0]]
        columns = [at for at, name in enumerate(names) if sounds_secret(as_read(name)) and not PUBLIC.search(name)]
        what = f"the column '{as_read(names[columns[0]])[:60]}'" if columns else ""
        if len(columns) == len(names) and columns:
            start = tree.line_start(table.start)
            yield Span(start, tree.whole_lines(table.end), (start, start), what, "lines", guess=True)
            continue
        for number, cells in enumerate(rows):
            name = tree.text[slice(*cells[0])] if len(cells) > 1 and number > 1 else ""
            is_secret = judge(as_read(name)) > Verdict.COMMON and (len(names) == 2 or is_surely_a_label(as_read(name)))
            if is_secret and not PUBLIC.search(name):
                start, end = tree.line_start(cells[0][0]), tree.whole_lines(cells[-1][1])
                yield Span(start, end, (start, end), f"the row '{as_read(name)[:60]}'", "lines", guess=True)
                continue
            for column in (column for column in columns if column < len(cells)):
                start, end = cells[column]
                # A cell takes the bar after it along, unless the row would be left with none at that edge.
                takes_bar = tree.text[end : end + 1] == "|" and tree.text[start - 1 : start] == "|"
                inner = (start, start) if number == 1 else (start, end)
                named = f"the column '{as_read(names[column])[:60]}'" * (number == 0)
                yield Span(start, end + takes_bar, inner, named, "words", guess=True)


def _rows(tree: Tree, table: Block) -> list[list[tuple[int, int]]]:
    """Where each cell lies between its bars. The line of dashes is the second row."""
    rows, at = list[list[tuple[int, int]]](), table.start
    while at < table.end:
        end = tree.line_end(at)
        line = hide_bars(tree.text[at:end])
        first = len(line) - len(line.lstrip(" \t>"))
        edges = [first - 1, *(bar.start() for bar in _CELL_BAR.finditer(line)), len(line)]
        cells = [(at + left + 1, at + right) for left, right in pairwise(edges)]
        cells = cells[line[first : first + 1] == "|" : -1 if line.rstrip().endswith("|") else None]
        if cells or not rows:
            rows.append(cells)
        at = end + 1
    return rows
