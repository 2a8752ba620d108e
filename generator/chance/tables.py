"""Random tables, and rolling on them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from generator import limits
from generator.chance.cells import Cell, Choice, Draw, parse_cell
from generator.chance.dice import Dice
from generator.chance.seeds import Stream
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.words import fold, listed

#: What `{other}` reads as in a roll that is made for nobody in particular.
OTHER = "someone in the party"


class Row(NamedTuple):
    cells: tuple[str, ...]
    weight: int = 1
    line: int = 0


@dataclass(frozen=True)
class Table:
    """A list is a table of one column with no heading. `names[0]` is what the table is called."""

    names: tuple[str, ...]
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    path: str = ""
    line: int = 0
    problem: Problem | None = None
    #: Whether a first column of die results was taken off, to become the rows' weights.
    keyed: bool = False

    @property
    def name(self) -> str:
        return self.names[0]

    def column(self, name: str) -> int:
        for place, column in enumerate(self.columns):
            if fold(column) == fold(name):
                return place
        problem = unknown(f"column of the table '{self.name}':", name, filter(None, self.columns))
        raise Refusal(problem.at(self.path, self.line))

    @property
    def labels(self) -> list[str]:
        """What goes before each cell when a whole row is shown as a result."""
        return [f"{column}: " if column and len(self.columns) > 1 else "" for column in self.columns]

    def picked(self, column: str) -> Sequence[int]:
        """The columns that a roll on `column` picks one of. `xy` is Dice Roller's word for any but the first."""
        if column == "xy" and column not in self.columns and self.columns[1:]:
            return range(0 if self.keyed else 1, len(self.columns))
        return [self.column(column)]

    def entries(self, *required: str) -> list[dict[str, str]]:
        """Every row, unrolled, keyed by its columns' names in lower case."""
        if not set(map(fold, required)) <= set(map(fold, self.columns)):
            fault = f"the table '{self.name}' lacks a column"
            remedy = f"start it with the row | {' | '.join(required)} |"
            raise Refusal(Problem(fault, self.path, self.line, remedy=remedy))
        return self._entries

    @cached_property
    def _entries(self) -> list[dict[str, str]]:
        keys = [fold(column) for column in self.columns]
        return [dict(zip(keys, row.cells, strict=True)) for row in self.rows]

    def draw(self, stream: Stream, number: int = 1, skip: Collection[int] = ()) -> list[int]:
        """The places of `number` different rows. Those in `skip` come up only when no others are left."""
        if self.problem:
            raise Refusal(self.problem)
        weights = [row.weight for row in self.rows]
        if number > len(weights) - weights.count(0):
            fault = f"cannot draw {number} different results from '{self.name}'"
            remedy = "add rows, or draw fewer"
            raise Refusal(Problem(fault, self.path, self.line, remedy=remedy))
        wanted = [0 if place in skip else weight for place, weight in enumerate(weights)] if skip else weights
        drawn = []
        for _ in range(number):
            drawn.append(stream.weighted(wanted if any(wanted) else weights))
            weights[drawn[-1]] = wanted[drawn[-1]] = 0
        return drawn


class Tables:
    """Tables by name. `fallback` is asked, once, for more tables when a name is missing."""

    def __init__(self, tables: Iterable[Table], fallback: Callable[[], "Tables"] | None = None) -> None:
        self.all = list(tables)
        self._fallback = fallback

    @cached_property
    def _named(self) -> dict[str, list[Table]]:
        named: dict[str, list[Table]] = {}
        for table in self.all:
            for name in dict.fromkeys(map(fold, table.names)):
                named.setdefault(name, []).append(table)
        return named

    @cached_property
    def _more(self) -> "Tables | None":
        return self._fallback() if self._fallback else None

    def matches(self, name: str) -> list[Table]:
        return self.own(name) or (self._more.matches(name) if self._more else [])

    def own(self, name: str) -> list[Table]:
        """The matches outside the fallback. A name may be written as a link is: `Folder/Note.md#^id` or `#^id`."""
        if found := self._named.get(fold(name)):
            return found
        note, mark, part = fold(name).partition("#")
        note = note.removesuffix(".md").lstrip("./")
        found = self._named.get(note.rpartition("/")[2] + mark + part if note else part, [])
        return [table for table in found if not note or f"/{fold(table.path)}".endswith(f"/{note}.md")]

    def __contains__(self, name: str) -> bool:
        return bool(self.matches(name))

    def find(self, name: str, near: str = "") -> Table:
        """The table of that name, preferring one in the note at the path `near`."""
        found = self.matches(name)
        if not found:
            raise Misuse(unknown("table", name, self._names()))
        if len(found) > 1:
            found = [table for table in found if table.path == near] or found
            found = [table for table in found if fold(table.name) == fold(name)] or found
            if rival := next((table for table in found if table.path != found[0].path), None):
                fault = f"{found[0].path} has a table '{name}' too"
                remedy = "join the two, or rename one"
                raise Refusal(Problem(fault, rival.path, rival.line, remedy=remedy))
        return found[0]

    def _names(self) -> list[str]:
        return [table.name for table in self.all] + (self._more._names() if self._more else [])

    def roll(
        self, name: str, stream: Stream, avoid: Collection[str] = (), slots: Mapping[str, str] | None = None
    ) -> str:
        """One result, and not one in `avoid` while others are left."""
        table = self.find(name)
        skip = {place for place, row in enumerate(table.rows) if row.cells[0] in avoid} if avoid else ()
        roller = Roller(self, stream, lambda draw: (slots or {}).get(draw.name))
        return roller.row(table, table.draw(stream, skip=skip)[0])

    def several(self, name: str, stream: Stream, number: int) -> list[str]:
        """Up to `number` different results."""
        table = self.find(name)
        places = table.draw(stream, min(number, sum(row.weight > 0 for row in table.rows)))
        return [Roller(self, stream).row(table, place) for place in places]

    def entry(self, name: str, stream: Stream, avoid: Collection[str] = ()) -> dict[str, str]:
        """One row, unrolled, whose first cell is not in `avoid` while others are left."""
        table = self.find(name)
        skip = {place for place, row in enumerate(table.rows) if row.cells[0] in avoid}
        return table.entries()[table.draw(stream, skip=skip)[0]]


class Roller:
    """Rolls one result, and stops tables that call on each other without end."""

    def __init__(self, tables: Tables, stream: Stream, slot: Callable[[Draw], str | None] = lambda _: None) -> None:
        self._tables, self._stream, self._slot = tables, stream, slot
        self._expansions = self._depth = 0

    def row(self, table: Table, place: int, column: str = "", labelled: bool = False) -> str:
        """One row or one of its cells, rolled. A `labelled` row names its columns."""
        row = table.rows[place]
        cells = list(zip(table.labels if labelled else [""] * len(row.cells), row.cells, strict=True))
        if column:
            picked = table.picked(column)
            cells = [("", row.cells[self._stream.pick(picked) if picked[1:] else picked[0]])]
        self._spend()
        self._depth += 1
        try:
            if self._depth > limits.DEPTH:
                raise Refusal(
                    f"tables call on each other past the limit of {limits.DEPTH} deep", remedy="break the loop"
                )
            texts = [label + self.cell(parse_cell(cell), table.path) for label, cell in cells if cell]
            return ("; " if labelled else ", ").join(texts)
        except Refusal as refusal:
            raise refusal.at(table.path, row.line) from None
        finally:
            self._depth -= 1

    def cell(self, cell: Cell, near: str = "") -> str:
        text = []
        for part in cell:
            if isinstance(part, Dice):
                text.append(str(part.roll(self._stream).total))
            elif isinstance(part, Choice):
                text.append(self.cell(self._stream.pick(part.options), near))
            elif isinstance(part, Draw):
                text.append(self._draw(part, near))
            else:
                text.append(part)
        return "".join(text)

    def _draw(self, draw: Draw, near: str) -> str:
        if (value := self._slot(draw)) is not None:
            return value
        table = self._tables.find(draw.name, near)
        places: Iterable[int]
        if draw.times:
            places = (table.draw(self._stream)[0] for _ in range(draw.times.roll(self._stream).total))
        else:
            places = table.draw(self._stream, draw.number)
        return listed(self.row(table, place, draw.column) for place in places)

    def _spend(self) -> None:
        self._expansions += 1
        if self._expansions > limits.EXPANSIONS:
            raise Refusal(
                f"one result is past the limit of {limits.EXPANSIONS:,} table expansions", remedy="draw fewer"
            )


def roll_result(tables: Tables, table: Table, place: int, stream: Stream, column: str = "") -> str:
    """A row as it is shown to someone who rolled on its table."""
    roller = Roller(tables, stream, lambda draw: OTHER if draw.name == "other" else None)
    return roller.row(table, place, column, labelled=True)
