"""Phrases and checks that several FERpg actions share."""

from generator.problems import Misuse, Refusal
from generator.systems.contract import Record
from generator.systems.ferpg.character import occupation_named
from generator.systems.ferpg.rules import Rules
from generator.systems.ferpg.sheets import heads


def occupation_of(record: Record, name: str) -> str:
    """An occupation that the GM has asked for, as the note spells it."""
    try:
        return occupation_named(record, name)
    except Refusal as refusal:
        raise Misuse(*refusal.problems) from None


def throws(rules: Rules, *results: int) -> str:
    each = (heads(throw) if rules.coins else str(throw) for throw in results)
    return ("flips " if rules.coins else "rolls ") + " and then ".join(each)


def left_with(name: str, left: int) -> str:
    return f"{name} has {left} left" if left else f"{name} falls"
