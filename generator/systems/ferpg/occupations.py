"""Choosing occupations from the campaign's `Occupations` table, and rolling their scores."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from generator.chance.tables import Table, Tables
from generator.problems import Refusal
from generator.systems import values
from generator.systems.contract import APPROACHES, Context, Draft, Record
from generator.systems.ferpg.character import NO_OCCUPATION, main_job, read_occupations
from generator.systems.ferpg.rules import METHODS, D4s
from generator.words import fold, listed, title_case

SORCERER = "Wizard"
_ORDINARY = (D4s(1, 2), D4s(1))


@lru_cache(maxsize=8)
def _by_name(table: Table) -> dict[str, dict[str, str]]:
    for row, entry in zip(table.rows, table.entries("Occupation"), strict=True):
        try:
            _is_agile(entry)
        except Refusal as refusal:
            raise refusal.in_field("Agile").at(table.path, row.line) from None
    return {fold(entry["occupation"]): entry for entry in table.entries()}


def occupations_in(tables: Tables) -> dict[str, dict[str, str]]:
    return _by_name(tables.find("Occupations"))


def _is_agile(entry: dict[str, str]) -> bool:
    return values.flag(entry.get("agile") or "no")


def _dice(draft: Draft) -> tuple[D4s, ...]:
    rank = draft.record.get("rank")
    if draft.record["kind"] == "npc" or rank == "minion":
        return _ORDINARY
    return tuple(dice.plus(rank == "boss") for dice in METHODS[draft.method])


def _pinned(pin: Any) -> dict[str, int | None]:
    """Occupations may be pinned with their scores, or by name alone."""
    if isinstance(pin, dict) or (isinstance(pin, list) and any(isinstance(item, dict) for item in pin)):
        return dict(read_occupations(pin))
    return dict.fromkeys(values.texts(pin))


def _seat(draft: Draft, pinned: dict[str, int | None], dice: Sequence[D4s]) -> list[str]:
    """Each pinned occupation takes the first free place; for a character, the first whose dice can give its score."""
    names = [""] * len(dice)
    rule = f"the {draft.method} method rolls {listed(map(str, dice))}"
    if len(pinned) > len(dice):
        raise Refusal(f"that is too many, since {rule}", remedy=f"name at most {len(dice)}, or give each its score")
    for name, score in pinned.items():
        anywhere = score is None or draft.record["kind"] != "character"
        free = [at for at, taken in enumerate(names) if not taken and (anywhere or score in dice[at].totals())]
        if not free:
            raise Refusal(
                f"{name} {score} cannot be rolled, since {rule}", remedy=f"change it, or give all {len(dice)} scores"
            )
        names[free[0]] = name
    return names


def roll_occupations(draft: Draft) -> dict[str, int]:
    record, dice = draft.record, _dice(draft)
    known = occupations_in(draft.context.tables)
    pinned = _pinned(draft.pins.get("occupations", []))
    if len(pinned) >= len(dice) and None not in pinned.values():
        return read_occupations(pinned)
    names = _seat(draft, pinned, dice)
    needed = [
        title_case(record.get("role", "")),
        values.text(draft.pins.get("defends_with", "")),
        SORCERER if record.get("black_magic") and record["kind"] == "villain" else "",
    ]
    for name in needed:
        if "" in names and fold(name) not in (NO_OCCUPATION, *map(fold, names)):
            names[names.index("")] = name
    for place in (place for place, name in enumerate(names) if not name):
        names[place] = _draw(draft, names, place)
    return {
        known.get(fold(name), {}).get("occupation", name): pinned.get(name) or score.roll(draft.stream)
        for name, score in zip(names, dice, strict=True)
    }


def _draw(draft: Draft, names: Sequence[str], place: int) -> str:
    table = draft.context.tables.find("Occupations")
    entries, own = table.entries(), set(map(fold, names))
    listing = [fold(entry["occupation"]) for entry in entries]
    free = {at for at, name in enumerate(listing) if name not in own and table.rows[at].weight}
    if not free:
        raise Refusal(f"'{table.name}' is too short for {len(names)} occupations", remedy="add rows").at(
            table.path, table.line
        )
    if place == 0:
        taken = {fold(main_job(other)) for other in draft.party}
        free = {at for at in free if listing[at] not in taken} or free
    elif draft.record["kind"] == "villain" and place == names.index(""):
        free = {at for at in free if _is_agile(entries[at])} or free  # A villain has learnt to duck.
    return entries[table.draw(draft.stream, skip=set(range(len(entries))) - free)[0]]["occupation"]


def roll_defends_with(draft: Draft) -> str | None:
    """The best agile occupation. A minion's trade is violence, so it counts unless the table says otherwise."""
    known, scores = occupations_in(draft.context.tables), draft.record["occupations"]
    muscle = main_job(draft.record) if draft.record.get("rank") == "minion" else None
    agile = [name for name in scores if (_is_agile(known[fold(name)]) if fold(name) in known else name == muscle)]
    return max(agile, key=scores.get, default=None)


def roll_heals_with(draft: Draft) -> str | None:
    """Only for a setting's equivalent of a doctor, since a doctor is known by name."""
    known, scores = occupations_in(draft.context.tables), draft.record["occupations"]
    healers = [name for name in scores if "count as a doctor" in fold(known.get(fold(name), {}).get("about", ""))]
    return max(healers, key=scores.get, default=None)


def good_at(entry: dict[str, str]) -> list[str]:
    return values.texts(entry.get("good at", "").lower())


def strengths(record: Record, context: Context) -> list[str]:
    known, best = occupations_in(context.tables), dict.fromkeys(APPROACHES, (0, 0))
    for name, score in record["occupations"].items():
        for place, approach in enumerate(good_at(known.get(fold(name), {}))):
            if approach in best:
                best[approach] = max(best[approach], (score, -place))
    return sorted(APPROACHES, key=best.__getitem__, reverse=True)
