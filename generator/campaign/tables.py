"""Finding random tables in Markdown: any list, and any table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.chance.cells import draws, parse_cell
from generator.chance.dice import HINT, IN_TEXT, parse_dice
from generator.chance.ranges import Key, die_of_column, die_of_heading, read_spans, weights_by_die
from generator.chance.tables import Row, Table, Tables
from generator.problems import Problem, Refusal
from generator.text.blocks import Block, Lines, item_text, outline
from generator.text.notes import stem_of
from generator.text.plain import plain
from generator.text.sections import BLOCK_ID, heading_text, split_attributes
from generator.words import fold

_BEFORE_HEADING = re.compile(r"\n(?=#{1,6} )")
_ITEM_MARKER = re.compile(r"\n[ \t>]*+(?:[-*+]|[0-9]+[.)])(?!\S)")
_WEIGHT = re.compile(r" ?\([x×] ?([0-9]{1,6})\)$")
#: An item that starts with its results: `1-3: copper`, `**4** silver`, `5 – gold`.
_KEYED_ITEM = (
    r"[*_(]*(?P<key>[-+−<>≤≥]?[0-9]+(?:(?: ?[-–—−] ?|, ?| to )[-+−]?[0-9]+)*(?:\+|-(?=[:*])| or (?:more|less))?)"
    r"(?P<mark>[:.)*_]+| [-–—=→:])? (?P<text>.+)"
)


class FoundTable(NamedTuple):
    """A table as a text holds it. It depends on nothing but that text, so it can be cached."""

    heading: str
    block_id: str
    line: int
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    problem: Problem | None = None
    keyed: bool = False
    #: How many lines stand above the section that it is in. Its own lines count from there.
    lines_above: int = 0


class _Above(NamedTuple):
    """The dice that are named above a table. The heading's must fit it; one in the line before it only may."""

    heading: str
    sentence: str


def find_tables(text: str, path: str, first_line: int = 1) -> list[Table]:
    """One table for each outermost list or table, in order."""
    return place_tables(read_tables(text), path, first_line)


@lru_cache(maxsize=2048)
def read_tables(text: str) -> tuple[FoundTable, ...]:
    """The slow half of `find_tables`. It goes by sections, most of which have no table or are in every edition."""
    # A heading at the start of a line ends every block but code and HTML.
    sections = [text] if "```" in text or "~~~" in text or "<" in text else _BEFORE_HEADING.split(text)
    tables, lines_above = [], 0
    for section in sections:
        if "|" in section or _ITEM_MARKER.search(f"\n{section}"):
            tables += [table._replace(lines_above=lines_above) for table in _read_section(section)]
        lines_above += section.count("\n") + 1
    return tuple(tables)


@lru_cache(maxsize=64)
def _read_section(text: str) -> tuple[FoundTable, ...]:
    lines, tables, under = Lines(text, 0), [], None
    for before, block, after in _outermost(outline(text).root):
        if block.kind == "Heading":
            under = block
            continue
        heading = _words(split_attributes(heading_text(text, under))[0]) if under else ""
        ending = text[block.start : block.end][-200:].rstrip(" |\n")
        labelled = BLOCK_ID.search(ending) if "^" in ending else None
        if after and after.kind == "Paragraph" and text[after.start] == "^":
            labelled = BLOCK_ID.match(text[after.start : after.end])
        sentence = text[before.start : before.end][-200:] if before and before.kind == "Paragraph" else ""
        mentioned = re.search(HINT, sentence) and re.search(IN_TEXT, sentence)
        above = _Above(die_of_heading(heading), mentioned[0] if mentioned else "")
        table = FoundTable(heading, labelled[1] if labelled else "", lines.at(block.start), ("",), ())
        table = (_read_list if block.kind == "List" else _read_grid)(table, text, block, lines, above)
        if not table.problem and not any(row.weight for row in table.rows):
            problem = Problem("this table has nothing to roll", line=table.line, remedy="add a row")
            table = table._replace(problem=problem)
        tables.append(table)
    return tuple(tables)


def place_tables(found: Iterable[FoundTable], path: str, first_line: int = 1) -> list[Table]:
    """Gives tables the names and lines that they have in the note at `path`."""
    stem, tables = stem_of(path), []
    unnumbered = re.sub(r"^[0-9]+\W+", "", stem) or stem
    for heading, block_id, line, columns, rows, problem, keyed, lines_above in found:
        top = first_line + lines_above
        names = [heading, _without_die(heading), f"{stem}#{heading}"] if heading else []
        names += [block_id, f"^{block_id}", f"{stem}#^{block_id}"] if block_id else []
        names += [unnumbered, stem]
        rows = tuple([Row(cells, weight, own + top) for cells, weight, own in rows])
        problem = problem and problem._replace(path=path, line=problem.line + top)
        tables.append(Table(tuple(names), columns, rows, path, line + top, problem, keyed))
    return tables


@lru_cache(maxsize=2048)
def _without_die(heading: str) -> str:
    die = die_of_heading(heading)
    return (re.sub(rf"\(?{re.escape(die)}\)?", "", heading, count=1).strip(" :–—-") if die else "") or heading


def _words(markdown: str) -> str:
    """Plain text in which the star of `2d6*10` is not taken for emphasis."""
    return plain(re.sub(r"(?<=[0-9)]) ?\\?\* ?(?=[0-9])", "×", markdown) if "*" in markdown else markdown)


def _outermost(parent: Block) -> Iterator[tuple[Block | None, Block, Block | None]]:
    """Each heading, list and table, with the blocks before and after it."""
    blocks = parent.children
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if block.kind in ("Heading", "List", "Table"):
            yield before, block, after
        elif block.kind == "BlockQuote":
            yield from _outermost(block)


def _weighed(table: FoundTable, die: str, keys: Sequence[Key]) -> FoundTable:
    """The table with its rows weighed by the die, or else with the problem."""
    try:
        weights = weights_by_die(die, keys, table.line)
    except Refusal as refusal:
        return table._replace(problem=refusal.problems[0])
    return _with_weights(table, weights)


def _with_weights(table: FoundTable, weights: Iterable[int]) -> FoundTable:
    rows = [Row(row.cells, weight, row.line) for row, weight in zip(table.rows, weights, strict=True)]
    return table._replace(rows=tuple(rows))


def _by_die_above(table: FoundTable, keys: Sequence[Key], above: _Above) -> FoundTable:
    if above.sentence and not (weighed := _weighed(table, above.sentence, keys)).problem:
        return weighed
    return _weighed(table, above.heading, keys)


def _read_list(table: FoundTable, text: str, block: Block, lines: Lines, above: _Above) -> FoundTable:
    rows = tuple(_item(item_text(text, item), lines.at(item.start)) for item in block.children)
    table = table._replace(rows=rows)
    if any(row.weight != 1 for row in rows):
        return table
    if re.match(r"\W{0,3}[0-9]", rows[0].cells[0]) and (keyed := _read_keyed_list(table, above)):
        return keyed
    if not any(above):
        return table
    typed = [re.match(r"\s*([0-9]*)", text[item.start : item.start + 20]) for item in block.children]
    keys = [Key(number[1] if number else "", row.line) for number, row in zip(typed, rows, strict=True)]
    if not (numbered := _by_die_above(table, keys, above)).problem:
        return numbered
    return _in_order(table, above.heading) if above.heading else table


def _read_keyed_list(table: FoundTable, above: _Above) -> FoundTable | None:
    """A list whose items start with their results. None if the numbers are something else, as in `2 wolves`."""
    items = [match for row in table.rows if (match := re.fullmatch(_KEYED_ITEM, row.cells[0]))]
    if len(items) < len(table.rows):
        return None
    keys = [Key(item["key"], row.line) for item, row in zip(items, table.rows, strict=True)]
    rows = tuple(row._replace(cells=(item["text"],)) for item, row in zip(items, table.rows, strict=True))
    keyed = _by_die_above(table._replace(rows=rows), keys, above)
    marked, ranged = all(item["mark"] for item in items), not all(key.text.isdigit() for key in keys)
    if keyed.problem:
        starts_low = any(span.low <= 3 for span in read_spans(keys[0].text))
        return keyed if marked and (above.heading or (ranged and starts_low)) else None
    return keyed if marked or (ranged and any(above)) else None


def _in_order(table: FoundTable, die: str) -> FoundTable:
    """Rows that have no results of their own take the die's, from the lowest."""
    try:
        weights = list(parse_dice(die).ways().values())
    except Refusal as refusal:
        return table._replace(problem=refusal.problems[0]._replace(line=table.line))
    if len(set(weights)) == 1:  # Even odds stay even when a row is added or taken away.
        return table
    if len(weights) != len(table.rows):
        fault = f"{die} has {len(weights)} results, and this table has {len(table.rows)}"
        remedy = "start each row with its results, such as 2-5:, or take the die out of the heading"
        return table._replace(problem=Problem(fault, line=table.line, remedy=remedy))
    return _with_weights(table, weights)


def _item(text: str, line: int) -> Row:
    if "^" in text:
        text = BLOCK_ID.sub("", text)
    if text.endswith(")") and (weight := _WEIGHT.search(text)):
        return Row((text[: weight.start()],), int(weight[1]), line)
    return Row((text,), 1 if text else 0, line)


def _read_grid(table: FoundTable, text: str, block: Block, lines: Lines, above: _Above) -> FoundTable:
    def row_of(row: Block) -> Row:
        cells = tuple([text[cell.start : cell.end].strip().replace("\\|", "|") for cell in row.children])
        return Row(cells, 1, lines.at(row.start))

    head, *rows = map(row_of, block.children)
    columns = tuple(map(_words, head.cells))
    rows = [row for row in rows if any(row.cells) and not BLOCK_ID.match(row.cells[0])]
    die = die_of_column(columns[0]) if len(columns) > 1 else None
    if die is not None and len(columns) % 2 == 0 and columns == columns[:2] * (len(columns) // 2):
        # A long table, set side by side to save paper.
        pairs = [row._replace(cells=row.cells[at : at + 2]) for at in range(0, len(columns), 2) for row in rows]
        columns, rows = columns[:2], [row for row in pairs if row.cells[0]]
    table = table._replace(columns=columns, rows=tuple(rows))
    names = [fold(column) for column in columns]
    if die is None and "weight" in names and len(columns) > 1:
        return _by_weight(*_without_column(table, names.index("weight")))
    if len(columns) > 1:
        rest, keys = _without_column(table._replace(keyed=True), 0)
        if die or (die == "" and any(read_spans(key.text) for key in keys)):
            return _weighed(rest, die, keys) if die else _by_die_above(rest, keys, above)
        # Under any other name, the first column is taken for results only if it has just those of a named die.
        above = above._replace(heading=die_of_heading(columns[0]) or above.heading)
        if any(above) and not (weighed := _by_die_above(rest, keys, above)).problem:
            return weighed
    return _in_order(table, above.heading) if above.heading else table


def _without_column(table: FoundTable, at: int) -> tuple[FoundTable, list[Key]]:
    keys = [Key(plain(row.cells[at]), row.line) for row in table.rows]
    rows = tuple([Row(cells[:at] + cells[at + 1 :], weight, line) for cells, weight, line in table.rows])
    return table._replace(columns=table.columns[:at] + table.columns[at + 1 :], rows=rows), keys


def _by_weight(table: FoundTable, keys: Sequence[Key]) -> FoundTable:
    for text, line in keys:
        if not re.fullmatch(r"[0-9]{0,9}", text):
            return table._replace(problem=Problem(f"'{text}' is not a weight", line=line, remedy="use a whole number"))
    return _with_weights(table, [int(key.text or 1) for key in keys])


def table_problems(table: Table, tables: Tables, slots: tuple[str, ...] = ("other",)) -> list[Problem]:
    """Everything that would stop some roll on this table."""
    problems = [table.problem] if table.problem else []
    for row in table.rows:
        try:
            for draw in (draw for cell in row.cells for draw in draws(parse_cell(cell))):
                if draw.name not in slots:
                    other = tables.find(draw.name, table.path)
                    if draw.column:
                        other.picked(draw.column)
        except Refusal as refusal:
            problems += [problem._replace(path=table.path, line=row.line) for problem in refusal.problems]
    return problems


def rival_tables(tables: Tables) -> list[Problem]:
    """Tables in different notes that a roll could not tell apart."""
    problems = []
    for name in dict.fromkeys(table.name for table in tables.all):
        try:
            tables.find(name)
        except Refusal as refusal:
            problems += [problem._replace(warning=True) for problem in refusal.problems]
    return problems
