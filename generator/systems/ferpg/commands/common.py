"""What the FERpg commands share: the switches as flags, and the words for a throw."""

import click

from generator.cli.games.play import Play, Read
from generator.cli.options import options
from generator.problems import Misuse, Refusal
from generator.systems.contract import Record
from generator.systems.ferpg.character import occupation_named, read_modifier, read_score
from generator.systems.ferpg.rules import Rules
from generator.systems.ferpg.sheets import heads

SCORE, MODIFIER = Read("n", read_score), Read("n", read_modifier)
coins_option = click.option("--coins/--dice", "coins", default=None, help="Flip four coins in place of the d12.")
combat_options = options(
    coins_option,
    click.option("--ties-hit/--ties-miss", "ties_hit", default=None, help="Whether an attack hits on a tie."),
    click.option("--weapons/--no-weapons", "weapon_modifiers", default=None, help="Add weapons' modifiers to damage."),
)


class FerpgPlay(Play):
    system = "ferpg"

    @property
    def rules(self) -> Rules:
        return Rules.of(self.rulings)


def occupation_of(record: Record, name: str) -> str:
    try:
        return occupation_named(record, name)
    except Refusal as refusal:
        raise Misuse(*refusal.problems) from None


def thrown(rules: Rules, throw: int) -> str:
    return heads(throw) if rules.coins else str(throw)


def throws(rules: Rules, *results: int) -> str:
    return ("flips " if rules.coins else "rolls ") + " and then ".join(thrown(rules, throw) for throw in results)


def left_with(name: str, left: int) -> str:
    return f"{name} has {left} left" if left else f"{name} falls"
