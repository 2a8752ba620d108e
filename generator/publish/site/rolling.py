"""Dice and tables as plain data, which the site's script samples."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from generator.campaign.games import default_tables
from generator.campaign.tables import FoundTable, place_tables, read_tables
from generator.chance.cells import Cell, Choice, Draw, Part, parse_cell
from generator.chance.dice import Dice
from generator.chance.tables import OTHER, Table, Tables
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.problems import Refusal, unknown
from generator.text.plain import plain, without_markup
from generator.words import fold


class TableFinder:
    """Finds tables in one edition, so players can roll only what they could read.

    `known` gives the tables that were found in a page before, or None if it must be read for them.
    """

    def __init__(self, edition: Edition, known: Callable[[Page], Sequence[FoundTable] | None] = lambda _: None) -> None:
        self._edition, self._known = edition, known
        self._tables: dict[str, Tables] = {}

    def of(self, path: str) -> Tables:
        if path not in self._tables:
            page = self._edition.pages[path]
            found = self._known(page)
            if found is None or any(table.problem for table in found):  # The known ones may have other lines.
                found = read_tables(page.prose.replace(SECRET_OPENS, "").replace(SECRET_CLOSES, ""))
            self._tables[path] = Tables(place_tables(found, path, page.line))
        return self._tables[path]

    def find(self, name: str, near: str) -> Table:
        """The table that `gamerunner roll table` would use for this name in the note at `near`."""
        pages = self._edition.pages
        if near not in pages:  # One of Gamerunner's own tables calls on another.
            found = self._table_notes.own(name) or self._defaults.matches(name)
        else:
            found = self.of(near).own(name) or self._table_notes.own(name) or self._linked(name, near)
            if not found and pages[near].kind != "table":
                found = self._every_note.own(name)
            found = found or self._defaults.matches(name)
        if not found:
            raise Refusal(unknown("table", name, [table.name for table in self.of(near).all] if near in pages else []))
        return next((table for table in found if fold(table.name) == fold(name)), found[0])

    def _linked(self, name: str, near: str) -> list[Table]:
        note, _, part = name.partition("#")
        target = self._edition.links.find(note, near)
        if not target or target.path not in self._edition.pages:
            return []
        tables = self.of(target.path)
        return tables.own(part.rpartition("#")[2]) if part else tables.all

    @cached_property
    def _table_notes(self) -> Tables:
        return Tables(table for page in self._edition.of_kind("table") for table in self.of(page.path).all)

    @cached_property
    def _every_note(self) -> Tables:
        return Tables(table for path in self._edition.pages for table in self.of(path).all)

    @cached_property
    def _defaults(self) -> Tables:
        return default_tables(self._edition.settings.system, self._edition.settings.games)


class Rolls:
    """What one page can roll.

    A cell is a list of parts. A part is text, `{"any": [cell]}`, dice or a draw:

    - `{"dice": [[number, faces, keep, factor]], "bonus": n}`, where `faces` is a list or `{"from": n, "to": n}`;
    - `{"table": index, "number": n}`, perhaps with `times` (dice), `columns` (to pick one of) or `labels`.

    A table is a list of `[weight, cell, ...]`.
    """

    def __init__(self, finder: TableFinder) -> None:
        self._finder = finder
        self._rolls: dict[str, int] = {}
        self._tables: list[Table] = []

    def add(self, what: Dice | Draw | Table, page: Page) -> int:
        """The number by which a button names this roll."""
        if isinstance(what, Table):
            data = self._result(what, Draw(what.name))
        elif isinstance(what, Draw):
            data = self._result(self._finder.find(what.name, page.path), what)
        else:
            data = _dice(what)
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
        return [self._part(part, near) for part in cell]

    def _part(self, part: Part, near: str) -> Any:
        if isinstance(part, Dice):
            return _dice(part)
        if isinstance(part, Choice):
            return {"any": [self._cell(option, near) for option in part.options]}
        if isinstance(part, str):
            return without_markup(part)
        try:
            return OTHER if part.name == "other" else self._draw(self._finder.find(part.name, near), part)
        except Refusal:
            return part.name

    def _result(self, table: Table, draw: Draw) -> dict[str, Any]:
        """A draw whose result is shown by itself, and not inside another table's."""
        if draw.column or draw.times or len(table.columns) == 1:
            return self._draw(table, draw)
        if fold(table.name) == "names" and "surnames" in map(fold, table.columns):
            return self._draw(_one_name_a_row(table), draw)
        return self._draw(table, draw) | {"labels": table.labels}

    def _draw(self, table: Table, draw: Draw) -> dict[str, Any]:
        if table.problem:
            raise Refusal(table.problem)
        data: dict[str, Any] = {"number": draw.number}
        if draw.column:
            data["columns"] = list(table.picked(draw.column))
        if draw.times:
            data["times"] = _dice(draw.times)
        place = next((place for place, known in enumerate(self._tables) if known is table), len(self._tables))
        self._tables[place : place + 1] = [table]
        return data | {"table": place}


def _dice(dice: Dice) -> dict[str, Any]:
    terms = []
    for term in dice.terms:
        faces = {"from": term.faces[0], "to": term.faces[-1]} if isinstance(term.faces, range) else term.faces
        terms.append([term.number, faces, term.keep, term.factor])
    return {"dice": terms, "bonus": dice.bonus}


def _one_name_a_row(names: Table) -> Table:
    """The table of names, with each people's lists turned into one choice of a given name and a surname."""

    def choice(options: list[str]) -> str:
        options = [option.strip() for option in options if option.strip()]
        return "{" + "|".join(options) + "}" if options[1:] else "".join(options)

    rows = []
    for row, people in zip(names.rows, names.entries("Women", "Men", "Surnames"), strict=True):
        women, men, surname = (choice(people[column].split(",")) for column in ("women", "men", "surnames"))
        name = f"{choice([women, men])} {surname}".strip()
        rows.append(row._replace(cells=(name,), weight=row.weight * (bool(women) + bool(men))))
    return Table(names.names, ("",), tuple(rows), names.path, names.line, names.problem)
