"""Finding random tables in Markdown: any list, and any table."""

import re
from collections import Counter
from collections.abc import Iterator

from generator.chance.cells import draws, parse_cell
from generator.chance.tables import Row, Table, Tables
from generator.problems import Problem, Refusal
from generator.text.blocks import Block, Lines, item_text, outline
from generator.text.notes import stem_of
from generator.text.plain import plain
from generator.text.sections import BLOCK_ID, heading_text, split_attributes
from generator.words import fold

DIE_HEADING = re.compile(r"(?:dice: ?|roll )?\(?([1-9]?)d([1-9][0-9]{0,2}|%)\)?(?: roll)?|roll", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]{1,4})(?: ?(?:[-–—−]|to) ?([0-9]{1,4})|(\+))?\.?")
#: Where a range such as `11+` ends.
_OPEN_END = 9999
_WEIGHT = re.compile(r" ?\([x×] ?([0-9]{1,6})\)$")


def find_tables(text: str, path: str, first_line: int = 1) -> list[Table]:
    """One table for each outermost list or table, in order."""
    stem, lines = stem_of(path), Lines(text, first_line)
    tables, heading = [], ""
    for block, after in _outermost(outline(text).root):
        if block.kind == "Heading":
            heading = plain(split_attributes(heading_text(text, block))[0])
            continue
        line = lines.at(block.start)
        labelled = BLOCK_ID.search(text[block.start : block.end][-200:].rstrip(" |\n"))
        if after and after.kind == "Paragraph" and text[after.start] == "^":
            labelled = BLOCK_ID.match(text[after.start : after.end])
        without_die = re.sub(r"^[0-9]*d[0-9]+ | \([0-9]*d[0-9]+\)$", "", heading)
        names = [heading, without_die, f"{stem}#{heading}"] if heading else []
        if labelled:
            names += [labelled[1], f"^{labelled[1]}", f"{stem}#^{labelled[1]}"]
        names += [re.sub(r"^[0-9]+\W+", "", stem) or stem, stem]
        if block.kind == "List":
            columns: tuple[str, ...] = ("",)
            rows, problem = [_item(item_text(text, item), lines.at(item.start)) for item in block.children], None
        else:
            columns, rows, problem = _grid(text, block, lines)
        if not problem and not any(row.weight for row in rows):
            problem = Problem("this table has nothing to roll", line=line, remedy="add a row")
        tables.append(Table(tuple(names), columns, tuple(rows), path, line, problem and problem._replace(path=path)))
    return tables


def _outermost(parent: Block) -> Iterator[tuple[Block, Block | None]]:
    for block, after in zip(parent.children, [*parent.children[1:], None], strict=False):
        if block.kind in ("Heading", "List", "Table"):
            yield block, after
        elif block.kind == "BlockQuote":
            yield from _outermost(block)


def _item(text: str, line: int) -> Row:
    if "^" in text:
        text = BLOCK_ID.sub("", text)
    if text.endswith(")") and (weight := _WEIGHT.search(text)):
        return Row((text[: weight.start()],), int(weight[1]), line)
    return Row((text,), 1 if text else 0, line)


def _grid(text: str, table: Block, lines: Lines) -> tuple[tuple[str, ...], list[Row], Problem | None]:
    def cells_of(row: Block) -> list[str]:
        return [text[cell.start : cell.end].strip().replace("\\|", "|") for cell in row.children]

    head, *body = ((cells_of(row), lines.at(row.start)) for row in table.children)
    columns = [plain(cell) for cell in head[0]]
    body = [(cells, line) for cells, line in body if any(cells) and not BLOCK_ID.match(cells[0])]
    die = DIE_HEADING.fullmatch(columns[0]) if len(columns) > 1 else None
    if die and len(columns) % 2 == 0 and columns == columns[:2] * (len(columns) // 2):
        # A long table, set side by side to save paper.
        body = [(cells[at : at + 2], line) for at in range(0, len(columns), 2) for cells, line in body if cells[at]]
        columns = columns[:2]
    key = 0 if die else next((at for at, name in enumerate(columns) if fold(name) == "weight"), None)
    if key is None or len(columns) == 1:
        return tuple(columns), [Row(tuple(cells), 1, line) for cells, line in body], None
    keys = [(plain(cells.pop(key)), line) for cells, line in body]
    columns.pop(key)
    problem = None
    try:
        weights = _by_range(die, keys, head[1]) if die else [_weight(*entry) for entry in keys]
    except Refusal as refusal:
        weights, problem = [1] * len(body), refusal.problems[0]
    rows = [Row(tuple(cells), weight, line) for (cells, line), weight in zip(body, weights, strict=True)]
    return tuple(columns), rows, problem


def _weight(text: str, line: int) -> int:
    if not re.fullmatch(r"[0-9]{0,9}", text):
        raise Refusal(Problem(f"'{text}' is not a weight", line=line, remedy="use a whole number"))
    return int(text or 1)


def _by_range(die: re.Match[str], keys: list[tuple[str, int]], head_line: int) -> list[int]:
    """How many of the die's outcomes land on each row."""
    ranges = []
    for key, line in keys:
        if not (span := _RANGE.fullmatch(key)):
            raise Refusal(
                Problem(f"'{key}' is not a roll of {die[0]}", line=line, remedy="write a number or a range like 3-5")
            )
        low, high = (100 if end == "00" else int(end) for end in (span[1], span[2] or span[1]))
        ranges.append((low, _OPEN_END if span[3] else high, line))
    if not die[2]:
        lowest = min((low for low, _, _ in ranges), default=1)
        highest = max((high if high < _OPEN_END else low for low, high, _ in ranges), default=0)
        ways = Counter(range(lowest, highest + 1))
    elif die[2] == "66" and ranges and ranges[0][0] == 11:
        ways = Counter(tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7))
    else:
        ways = _totals(int(die[1] or 1), 100 if die[2] == "%" else int(die[2]))
    weights = []
    for low, high, line in ranges:
        landing = [total for total in range(low, min(high, max(ways, default=0)) + 1) if total in ways]
        if not landing or not all(ways[total] for total in landing):
            fault = "overlaps another row" if landing else f"cannot be rolled on {die[0]}"
            raise Refusal(Problem(f"the range from {low} {fault}", line=line, remedy="give each result one row"))
        weights.append(sum(ways[total] for total in landing))
        for total in landing:
            ways[total] = 0
    if missed := sorted(+ways):
        raise Refusal(
            Problem(f"no row is for a {missed[0]} on {die[0]}", line=head_line, remedy="add one, or widen a range")
        )
    return weights


def _totals(number: int, sides: int) -> Counter[int]:
    ways = [1]
    for _ in range(number):
        ways = [sum(ways[max(0, total - sides + 1) : total + 1]) for total in range(len(ways) + sides - 1)]
    return Counter(dict(enumerate(ways, number)))


def table_problems(table: Table, tables: Tables, slots: tuple[str, ...] = ("other",)) -> list[Problem]:
    """Everything that would stop some roll on this table."""
    problems = [table.problem] if table.problem else []
    for row in table.rows:
        try:
            for draw in (draw for cell in row.cells for draw in draws(parse_cell(cell))):
                if draw.name not in slots:
                    other = tables.find(draw.name, table.path)
                    if draw.column:
                        other.column(draw.column)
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
