"""Table columns and rows whose name sounds secret.

Whatever is typed as a table counts, though the parser may take it for part of the list or the table above it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from generator.editions.labels import Verdict, is_surely_a_label, judge, sounds_secret
from generator.editions.markers.sections import as_read
from generator.editions.markers.span import Span
from generator.editions.markers.tree import PUBLIC, Tree
from generator.text.blocks import hide_bars

#: Where each cell of a row lies between its bars.
_Row: TypeAlias = list[tuple[int, int]]
_CELL_BAR = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r"[ \t]*:?-+:?[ \t]*")


def secret_cells(tree: Tree) -> Iterator[Span]:
    end = 0
    for at, line in tree.suspects.items():
        if at >= end and "|" in line and not tree.in_code(at + line.index("|")):
            start, end = _extent(tree, at + line.index("|"))
            yield from _in_rows(tree, _rows(tree, start, end), end)


def _extent(tree: Tree, bar: int) -> tuple[int, int]:
    """Of the parser's table, if a bar is in one, and otherwise of the lines around it that have bars too."""
    text = tree.text
    if table := next((block for block in tree.around(bar) if block.kind == "Table"), None):
        return table.start, table.end
    start, end = tree.line_start(bar), tree.line_end(bar)
    while start and "|" in text[tree.line_start(start - 1) : start]:
        start = tree.line_start(start - 1)
    while "|" in text[end : tree.line_end(end + 1)]:
        end = tree.line_end(end + 1)
    return start, end


def _in_rows(tree: Tree, rows: list[_Row], table_end: int) -> Iterator[Span]:
    """Columns by their heading, and rows by their first cell, which past two columns must be only a label.

    Any row above a row of dashes is a heading. A column stays secret below it, since the dashes may be only a rule.
    """
    texts = [[tree.text[start:end] for start, end in cells] for cells in rows]
    is_rule = [bool(row) and all(map(_DASHES.fullmatch, row)) for row in texts]
    columns, widths = set[int](), set[int]()
    for cells, row, is_dashes, is_heading in zip(rows, texts, is_rule, [*is_rule[1:], False], strict=True):
        is_first = not widths
        names = {at: as_read(name) for at, name in enumerate(row) if is_heading and not PUBLIC.search(name)}
        named = {at: f"the column '{name[:60]}'" for at, name in names.items() if sounds_secret(name)}
        columns |= named.keys()
        widths |= {len(row)} if is_heading else set()
        if named and len(named) == len(row):
            start = tree.line_start(cells[0][0])
            yield Span(start, tree.whole_lines(table_end), (start, start), named[0], "lines", guess=True)
            return
        if not is_first and len(row) > 1 and _names_a_secret(row[0], has_one_value=2 in widths):
            start, end = tree.line_start(cells[0][0]), tree.whole_lines(cells[-1][1])
            yield Span(start, end, (start, end), f"the row '{as_read(row[0])[:60]}'", "lines", guess=True)
            continue
        for column in (column for column in sorted(columns) if column < len(cells)):
            start, end = cells[column]
            # A cell takes the bar after it along, unless the row would be left with none at that edge.
            takes_bar = tree.text[end : end + 1] == "|" and tree.text[start - 1 : start] == "|"
            inner = (start, start) if is_dashes else (start, end)
            yield Span(start, end + takes_bar, inner, named.get(column, ""), "words", guess=True)


def _names_a_secret(cell: str, has_one_value: bool) -> bool:
    name = as_read(cell)
    return judge(name) > Verdict.COMMON and (has_one_value or is_surely_a_label(name)) and not PUBLIC.search(cell)


def _rows(tree: Tree, at: int, table_end: int) -> list[_Row]:
    rows = list[_Row]()
    while at < table_end:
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
