"""Dice and tables as plain data, which the site's script samples."""

import json
from typing import Any

from generator.campaign.tables import find_tables
from generator.chance.cells import Cell, Choice, Draw, Part, parse_cell
from generator.chance.dice import Dice
from generator.chance.tables import Table, Tables
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.problems import Refusal, unknown
from generator.text.plain import plain, without_markup


class TableFinder:
    """Finds tables in one edition, so players can roll only what they could read."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._tables: dict[str, Tables] = {}

    def of(self, path: str) -> Tables:
        if path not in self._tables:
            page = self._edition.pages[path]
            unmarked = page.prose.replace(SECRET_OPENS, "").replace(SECRET_CLOSES, "")
            self._tables[path] = Tables(find_tables(unmarked, path, page.line))
        return self._tables[path]

    def find(self, name: str, near: str) -> Table:
        note, _, part = name.partition("#")
        found = self.of(near).matches(name) or self._edition.tables.matches(name)
        target = None if found else self._edition.links.find(note, near)
        if target and target.path in self._edition.pages:
            tables = self.of(target.path)
            found = tables.matches(part.rpartition("#")[2]) if part else tables.all
        if not found:
            raise Refusal(unknown("table", name, [table.name for table in self.of(near).all]))
        return found[0]


class Rolls:
    """What one page can roll.

    A cell is a list of parts: text, `{"dice": [[number, sides, keep, factor]], "bonus": n}`, `{"any": [cell]}`,
    or `{"table": index, "number": n, "column": index}`. A table is a list of `[weight, cell, ...]`.
    """

    def __init__(self, finder: TableFinder) -> None:
        self._finder = finder
        self._rolls: dict[str, int] = {}
        self._tables: list[Table] = []

    def add(self, what: Dice | Draw | Table, page: Page) -> int:
        """The number by which a button names this roll."""
        data = self._draw(what, Draw("")) if isinstance(what, Table) else self._part(what, page.path)
        return self._rolls.setdefault(json.dumps(data), len(self._rolls))

    def json(self) -> str:
        """Safe inside a script element. Empty if there is nothing to roll."""
        if not self._rolls:
            return ""
        tables = []
        for table in self._tables:  # Grows as tables call on others.
            tables.append([[row.weight, *(self._text(cell, table.path) for cell in row.cells)] for row in table.rows])
        data = f'{{"rolls": [{", ".join(self._rolls)}], "tables": {json.dumps(tables, ensure_ascii=False)}}}'
        return data.replace("<", "\\u003c")

    def _text(self, text: str, near: str) -> list[Any]:
        try:
            return self._cell(parse_cell(text), near)
        except Refusal:
            return [plain(text)]

    def _cell(self, cell: Cell, near: str) -> list[Any]:
        parts = []
        for part in cell:
            try:
                parts.append(self._part(part, near))
            except Refusal:
                parts.append(part.name if isinstance(part, Draw) else "")
        return parts

    def _part(self, part: Part, near: str) -> Any:
        if isinstance(part, Dice):
            return {"dice": part.terms, "bonus": part.bonus}
        if isinstance(part, Choice):
            return {"any": [self._cell(option, near) for option in part.options]}
        if isinstance(part, Draw):
            return self._draw(self._finder.find(part.name, near), part)
        return without_markup(part)

    def _draw(self, table: Table, draw: Draw) -> dict[str, Any]:
        if table.problem:
            raise Refusal(table.problem)
        column = table.column(draw.column) if draw.column else None
        place = next((place for place, known in enumerate(self._tables) if known is table), len(self._tables))
        self._tables[place : place + 1] = [table]
        return {"table": place, "number": draw.number, "column": column}
