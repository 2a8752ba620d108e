"""A query's result as lines of Markdown, and marks for the GM on what players lack of it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.labels import is_secret_field
from generator.editions.queries.markup import Markup
from generator.queries.results import Result, Row
from generator.text.plain import plain

#: A cell that has been written as Markdown: a piece for each of its values.
Cell = tuple[str, ...]
_NOTHING = Result("value", [])


def written(result: Result, markup: Markup, gm: bool, source_of: Callable[[str], str]) -> Result:
    """The result with a `Cell` in place of each value. Players get no column whose label sounds secret."""
    if not result.rows:
        return _NOTHING
    barred = () if gm else _secret_columns(result.headers)
    rows = []
    for row in result.rows:
        names_group = row.heading and len(row.cells) == 1
        cells = [
            () if place in barred and not names_group else markup.pieces(value) for place, value in enumerate(row.cells)
        ]
        if any(cells):
            rows.append(row._replace(cells=cells, path=source_of(row.path)))
    return result._replace(rows=rows, headers=tuple(map(markup.text, result.headers))) if rows else _NOTHING


@lru_cache(maxsize=1024)
def _secret_columns(headers: tuple[str, ...]) -> list[int]:
    return [place for place, label in enumerate(headers) if is_secret_field(label)]


def secret(text: str) -> str:
    return f"{SECRET_OPENS}{text}{SECRET_CLOSES}" if text else ""


def _words(piece: str) -> str:
    """What a reader gets from a piece. The address of a link may differ between editions."""
    return piece if piece.startswith("![") else plain(piece)


def _subject(row: Row) -> tuple[object, ...]:
    """What a row is about, which is the same in every edition."""
    return row.path or tuple(map(_words, row.cells[0])), row.depth, row.heading


def _reading(row: Row) -> tuple[object, ...]:
    return _subject(row), tuple(tuple(map(_words, cell)) for cell in row.cells)


def _paired(own: list[Row], theirs: list[Row]) -> dict[int, Row]:
    """The players' row for each place that has one. A note may have several, so those that read alike go first."""
    twins: dict[int, Row] = {}
    for key_of in (_reading, _subject):
        waiting: dict[tuple[object, ...], list[Row]] = {}
        for row in reversed(theirs):
            waiting.setdefault(key_of(row), []).append(row)
        for place, row in enumerate(own):
            if place not in twins and (rivals := waiting.get(key_of(row))):
                twins[place] = rivals.pop()
        theirs = [row for rivals in waiting.values() for row in reversed(rivals)]
    return twins


def marked(own: Result, players: Result | None) -> Result:
    """The GM's result, with each row, value and label marked that is not in the players'."""
    theirs = players.rows if players else []
    if own.rows == theirs:
        return own
    twins = _paired(own.rows, theirs)
    rows = [row._replace(cells=list(_marked_cells(row, twins.get(place)))) for place, row in enumerate(own.rows)]
    shown = _columns(theirs)
    return own._replace(
        rows=rows, headers=tuple(label if at in shown else secret(label) for at, label in enumerate(own.headers))
    )


def _marked_cells(row: Row, twin: Row | None) -> Iterator[Cell]:
    for place, cell in enumerate(row.cells):
        public = Counter(map(_words, twin.cells[place])) if twin and place < len(twin.cells) else Counter()
        pieces = []
        for piece in cell:
            public[_words(piece)] -= 1
            pieces.append(piece if public[_words(piece)] >= 0 else secret(piece))
        yield tuple(pieces)


def _columns(rows: list[Row]) -> list[int]:
    """The columns that hold something."""
    return sorted({place for row in rows for place, cell in enumerate(row.cells) if cell})


def _text(row: Row, place: int, separator: str = ", ") -> str:
    text = separator.join(row.cells[place]) if place < len(row.cells) else ""
    return _bold(text) if row.heading else text


def _bold(text: str) -> str:
    if not text or "*" in text:
        return text
    return f"**{text}**"


def lines_of(result: Result) -> list[str]:
    """The lines of a written result, which has at least one row."""
    if result.form == "value":
        return [_text(result.rows[0], 0)]
    return list(
        _table(result) if result.form == "table" else _cards(result) if result.form == "cards" else _list(result)
    )


def _table(result: Result) -> Iterator[str]:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in cells) + " |"

    columns = _columns(result.rows)
    yield line([result.headers[place] for place in columns])
    yield line(["---"] * len(columns))
    for row in result.rows:
        yield line([_text(row, place, "<br>" if result.stacked else ", ") for place in columns])


def _list(result: Result) -> Iterator[str]:
    depth = -1
    for row in result.rows:
        depth = min(row.depth, depth + 1)
        box = "" if row.status is None else "[ ] " if row.status == " " else "[x] "
        separator = re.sub(r"[^\w\s,;:/·•–—-]", r"\\\g<0>", " ".join(result.separator[:20].splitlines()))
        text = separator.join(filter(None, (_text(row, place) for place in range(len(row.cells)))))
        yield ("   " * depth + "1. " if result.form == "numbers" else "  " * depth + "- ") + box + text


def _label(header: str, cell: Cell) -> str:
    label = header.strip(SECRET_OPENS + SECRET_CLOSES) + ":"
    return secret(label) if all(piece.startswith(SECRET_OPENS) for piece in cell) else label


def _cards(result: Result) -> Iterator[str]:
    in_grid = False
    for row in result.rows:
        if row.heading:
            yield from [""] * in_grid + [_text(row, 0), ""]
        else:
            facts = (
                f"{_label(result.headers[at], row.cells[at])} {_text(row, at)}"
                for at in range(2, len(row.cells))
                if row.cells[at]
            )
            yield from ["> [!cards]"] * (not in_grid)
            yield "> - " + "<br>".join(filter(None, (_text(row, 0), _bold(_text(row, 1)), *facts)))
        in_grid = not row.heading
