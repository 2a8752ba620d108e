"""Rolling a person by the rules in a game note."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from generator.chance.cells import Cell, Draw, Part, parse_cell
from generator.chance.dice import Dice
from generator.chance.seeds import Stream
from generator.chance.tables import Roller, Table, Tables
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.queries.formulas import Formula
from generator.systems import values
from generator.systems.any.names import key_of
from generator.systems.any.shapes import figure_of, items_of, text_of
from generator.systems.any.tracks import LOST
from generator.systems.contract import FOLLOWER_WOUNDS, Draft, Field
from generator.systems.written.readers import problem_at, read_formula
from generator.systems.written.records import read_numbers, read_scores, read_tracks
from generator.systems.written.rules import Rules, variable, whole
from generator.words import capital

#: How many sets of scores a villain of each rank rolls, keeping the best.
_TRIES = {"lieutenant": 2, "boss": 3}
_NOTHING = ("", "none", "nothing", "no", "-", "—")


def fields(rules: Rules) -> tuple[Field, ...]:
    return (
        Field("archetype", text_of, partial(_archetype, rules), kinds=("character",)),
        Field("scores", partial(read_scores, rules), partial(_scores, rules), ("archetype", "rank"), parts=True),
        Field("derived", read_numbers, partial(_derived, rules), ("scores", "archetype"), parts=True),
        Field("tracks", read_tracks, partial(_tracks, rules), ("scores", "derived", "archetype"), parts=True),
        Field("traits", lambda value: value, partial(_traits, rules), ("archetype", "rank")),
        Field("gear", items_of, partial(_gear, rules), ("archetype",)),
        Field(LOST, read_numbers),
        Field(FOLLOWER_WOUNDS, values.list_of(read_numbers), kinds=("villain",)),
    )


@contextmanager
def _blaming(place: Callable[[Problem], Problem]) -> Iterator[None]:
    """Gives a place to any problem that has none."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(*(problem if problem.path else place(problem) for problem in refusal.problems)) from None


def _in_note(rules: Rules, key: str, entry: str = "") -> Callable[[Problem], Problem]:
    return lambda problem: problem_at(rules.note, key, problem, entry)


def _table_name(rules: Rules, tables: Tables, name: str) -> str:
    """A table in the game's own note comes before one of the same name elsewhere in the campaign."""
    own = f"{rules.note.stem}#{name}"
    return own if own in tables else name


def _table(rules: Rules, draft: Draft, key: str, name: str) -> Table:
    with _blaming(_in_note(rules, key)):
        return draft.context.tables.find(_table_name(rules, draft.context.tables, name))


class Archetype:
    """The row of a table for a character's archetype or a villain's rank. Each column adds something to them."""

    def __init__(self, rules: Rules, draft: Draft) -> None:
        self.cells: dict[str, str] = {}
        self._path, self._line = "", 0
        if draft.record["kind"] == "villain":
            key, source, name = "ranks", rules.ranks, draft.record.get("rank")
        else:
            key, name = "archetypes", draft.record.get("archetype")
            source = rules.archetypes if isinstance(rules.archetypes, str) else ""
        if not source or not name:
            return
        table = _table(rules, draft, key, source)
        for row in table.rows:
            if key_of(text_of(row.cells[0])) == key_of(name):
                self.cells = dict(zip(table.columns[1:], row.cells[1:], strict=True))
                self._path, self._line = table.path, row.line
                break

    def cell(self, column: str) -> str:
        return next((cell for name, cell in self.cells.items() if key_of(name) == key_of(column)), "")

    def in_column(self, column: str) -> Callable[[Problem], Problem]:
        return lambda problem: problem._replace(path=self._path, line=self._line, field=column, code="game-note")


def _archetype(rules: Rules, draft: Draft) -> str | None:
    taken = {key_of(other.get("archetype", "")) for other in draft.party}
    if not isinstance(rules.archetypes, str):
        free = [name for name in rules.archetypes if key_of(name) not in taken] or rules.archetypes
        return capital(draft.stream.pick(free)) if free else None
    table = _table(rules, draft, "archetypes", rules.archetypes)
    if not draft.context.magic and "magic" in map(key_of, table.columns) and not rules.score_named("magic"):
        column = table.column("magic")
        table = replace(table, rows=tuple(row for row in table.rows if row.cells[column].lower() in _NOTHING))
    skip = {place for place, row in enumerate(table.rows) if key_of(text_of(row.cells[0])) in taken}
    place = table.draw(draft.stream, skip=skip)[0]
    return capital(text_of(Roller(draft.context.tables, draft.stream).row(table, place, table.columns[0])))


def _pinned(draft: Draft, key: str, names: Mapping[str, Any]) -> dict[str, int]:
    """What `--set scores.STR=12`, or just `--set STR=12`, gives."""
    known = {key_of(name): name for name in names}
    pins = read_numbers(draft.pins.get(key, {}))
    if strange := [name for name in pins if key_of(name) not in known]:
        raise Misuse(unknown("name", strange[0], names))
    pins |= read_numbers({name: value for name, value in draft.pins.items() if key_of(name) in known})
    return {known[key_of(name)]: value for name, value in pins.items()}


def _scores(rules: Rules, draft: Draft) -> dict[str, int]:
    sets = [_one_set(rules, draft.method, draft.stream) for _ in range(_TRIES.get(draft.record.get("rank", ""), 1))]
    with _blaming(_in_note(rules, "test")):
        best = max if rules.high_is_good else min
    scores = best(sets, key=lambda rolled: sum(rolled.values()))
    archetype, free = Archetype(rules, draft), list(scores)
    with _blaming(archetype.in_column("Best")):
        for name in values.list_of(values.one_of("score", *scores))(archetype.cell("best")):
            # Only scores that are made in the same way can change places.
            alike = [other for other in free if draft.method == "array" or rules.scores[other] == rules.scores[name]]
            other = best(alike or [name], key=scores.__getitem__)
            scores[name], scores[other] = scores[other], scores[name]
            free = [score for score in free if score != name]
    for name in scores:
        if bonus := archetype.cell(name).removeprefix("+"):
            with _blaming(archetype.in_column(name)):
                scores[name] += whole(read_formula(bonus, []).roll(draft.stream).value)
    return scores | _pinned(draft, "scores", scores)


def _one_set(rules: Rules, method: str, stream: Stream) -> dict[str, int]:
    if method == "array":
        return dict(zip(rules.scores, stream.shuffled(rules.array), strict=True))
    with _blaming(_in_note(rules, "scores")):
        return {name: whole(dice.roll(stream).value) for name, dice in rules.scores.items() if dice}


def _worked_out(
    rules: Rules, draft: Draft, key: str, formulas: Mapping[str, Formula]
) -> Iterator[tuple[str, int, bool]]:
    """Each value, and whether it follows from the scores alone. One that needs a missing score is left out."""
    archetype, pins = Archetype(rules, draft), _pinned(draft, key, formulas)
    scores = draft.record.get("scores", {})
    derived = rules.derived_from(scores, draft.record.get("derived", {})) if key == "tracks" else {}
    numbers = rules.numbers(scores, derived)
    for name, formula in formulas.items():
        own = archetype.cell(name)
        with _blaming(archetype.in_column(name) if own else _in_note(rules, key, name)):
            formula = read_formula(own, [*rules.scores, *rules.derived, *rules.typical]) if own else formula
            if name in pins or all(variable(used) in numbers for used in formula.names):
                value = pins[name] if name in pins else whole(formula.roll(draft.stream.fork(name), numbers).value)
                numbers[variable(name)] = value
                yield name, value, not (own or formula.has_dice or name in pins)


def _derived(rules: Rules, draft: Draft) -> dict[str, int] | None:
    """What follows from the scores is not stored, so that it changes when they do."""
    found = _worked_out(rules, draft, "derived", rules.derived)
    return {name: value for name, value, follows in found if not follows} or None


def _tracks(rules: Rules, draft: Draft) -> dict[str, int] | None:
    return {name: max(1, value) for name, value, _ in _worked_out(rules, draft, "tracks", rules.tracks)} or None


class _GearRoller(Roller):
    """Leaves dice in brackets as they are, since `axe (1d8)` gives the axe's damage."""

    def __init__(self, rules: Rules, tables: Tables, stream: Stream) -> None:
        super().__init__(tables, stream)
        self._name_for = partial(_table_name, rules, tables)

    def cell(self, cell: Cell, near: str = "") -> str:
        parts: list[Part] = []
        depth = 0
        for part in cell:
            depth += part.count("(") - part.count(")") if isinstance(part, str) else 0
            if isinstance(part, Draw):
                parts.append(part._replace(name=self._name_for(part.name)))
            else:
                parts.append(part.text if isinstance(part, Dice) and depth > 0 else part)
        return super().cell(tuple(parts), near)


def _rolled_text(rules: Rules, draft: Draft, cell: str, bare_dice: bool = True) -> str:
    """Without `bare_dice`, only dice in braces are rolled."""
    roller = _GearRoller(rules, draft.context.tables, draft.stream)
    return text_of(roller.cell(parse_cell(cell, bare_dice), rules.note.path))


def _traits(rules: Rules, draft: Draft) -> dict[str, str] | None:
    archetype, traits = Archetype(rules, draft), {}
    used = {"best", "gear", "magic", *map(key_of, (*rules.scores, *rules.derived, *rules.tracks))}
    for column, cell in archetype.cells.items():
        if key_of(column) not in used:
            with _blaming(archetype.in_column(column)):
                traits[column] = _rolled_text(rules, draft, cell, bare_dice=False)
    for name, cell in rules.traits.items() if draft.record["kind"] == "character" else ():
        with _blaming(_in_note(rules, "traits", name)):
            traits.setdefault(name, _rolled_text(rules, draft, cell))
    return {
        name: text if figure_of(text) else capital(text)
        for name, text in traits.items()
        if text.lower() not in _NOTHING
    } or None


def _new_to_the_party(rules: Rules, draft: Draft, cell: str) -> str:
    """No two carry the same keepsake. Other gear follows its table's odds, whatever the others have."""
    taken = {item for other in draft.party for item in other.get("gear", ())} if cell == "{Keepsakes}" else set()
    rolled = (_rolled_text(rules, draft, cell) for _ in taken)
    return next((item for item in rolled if capital(item) not in taken), "") or _rolled_text(rules, draft, cell)


def _gear(rules: Rules, draft: Draft) -> list[str] | None:
    if draft.record["kind"] != "character":
        return None
    archetype = Archetype(rules, draft)
    with _blaming(archetype.in_column("Gear")):
        gear = items_of(_rolled_text(rules, draft, archetype.cell("gear")))
    with _blaming(_in_note(rules, "gear")):
        gear += [_new_to_the_party(rules, draft, cell) for cell in rules.gear]
    return [capital(item) for item in gear if item.lower() not in _NOTHING] or None
