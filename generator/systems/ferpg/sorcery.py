"""Black magic and the undead, which exist wherever a campaign has tables for them."""

from typing import Any

from generator.problems import Problem, Refusal
from generator.systems import values
from generator.systems.contract import Draft, Record
from generator.systems.ferpg.occupations import SORCERER
from generator.words import fold

BLACK_MAGIC, CORRUPTION, MISFIRES, UNDEAD_SIGNS = "Black magic", "Corruption", "Misfires", "Undead signs"
FOR_VILLAINS = Problem(
    "black magic is for villains", remedy="to allow it, set players_black_magic = true under [rulings]"
)
#: In twelve. A minion is undead or a sorcerer only when the GM says so.
_UNDEAD = {"boss": 4, "lieutenant": 3}
_SORCERERS = {"boss": 6, "lieutenant": 3}
_SPELLS = {"boss": 3, "lieutenant": 2}


def read_phrases(value: Any) -> list[str]:
    """A list, or one phrase, which may well have commas in it."""
    return values.texts(value if isinstance(value, list | dict) else [value])


def _yes_or_no(value: Any) -> bool | None:
    try:
        return values.flag(value)
    except Refusal:
        return None


def read_black_magic(value: Any) -> list[str]:
    answer = _yes_or_no(value)
    return read_phrases(value) if answer is None else ["Whatever the GM decides"] * answer


def _comes_up(draft: Draft, table: str, chances: dict[str, int]) -> bool:
    return draft.stream.die(12) <= chances.get(draft.record.get("rank", ""), 0) and table in draft.context.tables


def roll_undead(draft: Draft) -> bool | None:
    return _comes_up(draft, UNDEAD_SIGNS, _UNDEAD) or None


def roll_undead_sign(draft: Draft) -> str | None:
    tables = draft.context.tables
    return tables.roll(UNDEAD_SIGNS, draft.stream) if draft.record.get("undead") and UNDEAD_SIGNS in tables else None


def roll_black_magic(draft: Draft) -> list[str] | None:
    record, tables = draft.record, draft.context.tables
    if "black_magic" in draft.pins:
        pin = draft.pins["black_magic"]
        if _yes_or_no(pin) is False:
            return []
        if record["kind"] == "character" and not draft.context.rulings["players_black_magic"]:
            raise Refusal(FOR_VILLAINS)
        if _yes_or_no(pin) is None:
            return read_phrases(pin)
        if BLACK_MAGIC not in tables:
            raise Refusal(
                f"this world has no '{BLACK_MAGIC}' table", remedy=f"add one, or name a spell in place of '{pin}'"
            )
    elif record.get("black_magic"):  # Rolled again, a sorcerer learns other spells.
        if BLACK_MAGIC not in tables:
            return list(record["black_magic"])
    elif not _comes_up(draft, BLACK_MAGIC, _SORCERERS):
        return None
    return tables.several(BLACK_MAGIC, draft.stream, _SPELLS.get(record.get("rank", ""), 1))


def roll_corruption(draft: Draft) -> list[str] | None:
    tables = draft.context.tables
    return [tables.roll(CORRUPTION, draft.stream)] if draft.record.get("black_magic") and CORRUPTION in tables else None


def casting_score(record: Record) -> int:
    """House rule: black magic is a Wizard test, or else one of the caster's best occupation."""
    scores: dict[str, int] = record["occupations"]
    return max([score for name, score in scores.items() if fold(SORCERER) in fold(name)] or scores.values())
