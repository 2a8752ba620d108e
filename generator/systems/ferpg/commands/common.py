"""What the FERpg commands share: the switches as flags, and the words for a throw."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import click

from generator.campaign.folder import Campaign
from generator.chance.seeds import Stream
from generator.cli.options import options
from generator.cli.play import Outcome, act, campaign_for, load, show_odds
from generator.problems import Misuse, Refusal
from generator.systems.contract import Record
from generator.systems.ferpg.character import occupation_named, read_modifier, read_score
from generator.systems.ferpg.gear import best_modifier
from generator.systems.ferpg.rules import Rules
from generator.systems.ferpg.sheets import heads
from generator.words import percent


class _Number(click.ParamType):  # type: ignore[type-arg]
    name = "n"

    def __init__(self, read: Callable[[Any], int]) -> None:
        self._read = read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return self._read(value)
        except Refusal as refusal:
            self.fail(str(refusal), param, ctx)


SCORE, MODIFIER = _Number(read_score), _Number(read_modifier)
coins_option = click.option("--coins/--dice", "coins", default=None, help="Flip four coins in place of the d12.")
combat_options = options(
    coins_option,
    click.option("--ties-hit/--ties-miss", "ties_hit", default=None, help="Whether an attack hits on a tie."),
    click.option("--weapons/--no-weapons", "weapon_modifiers", default=None, help="Add weapons' modifiers to damage."),
)


class Play(NamedTuple):
    """The campaign in force, its rules as any flags amend them, and what to do with the result."""

    campaign: Campaign
    rules: Rules
    odds: bool
    seed: str | None
    times: int
    form: str | None
    save: bool

    @classmethod
    def of(cls, files: Iterable[Path | None], given: dict[str, Any]) -> "Play":
        notes, save = [file for file in files if file], given.get("save", False)
        if save and given["odds"]:
            raise Misuse("--odds rolls nothing, so there is nothing to save; leave out one or the other")
        if save and not notes:
            raise Misuse("--save writes to a note; name one, or leave out --save")
        campaign = campaign_for("ferpg", notes, given.get("setting"))
        flags = {name: given[name] for name in Rules._fields if given.get(name) is not None}
        rules = Rules.of({**campaign.settings.rulings_for("ferpg"), **flags})
        return cls(campaign, rules, given["odds"], given["seed"], given["count"], given["form"], save)

    def roll(self, resolve: Callable[[Stream], Outcome]) -> None:
        act(resolve, self.seed, self.times, self.form, self.save)

    def settle(
        self, resolve: Callable[[Stream], Outcome], question: str, chance: Fraction, more: str = "", **data: Any
    ) -> None:
        """Roll the action or, with --odds, give its chance."""
        if self.odds:
            show_odds(f"{question}: {percent(chance)} ({chance}){more}.", chance, self.form, **data)
        else:
            self.roll(resolve)

    def armed(self, record: Record) -> Record:
        """Where weapons count and a note gives no modifier, its gear is looked up in the Gear table."""
        if not self.rules.weapon_modifiers or "weapon_modifier" in record:
            return record
        return record | {"weapon_modifier": best_modifier(record["gear"], self.campaign.context().tables)}


def character(file: Path) -> Record:
    return load(file, "ferpg").record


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
