"""FERpg, by Nathan J. Hill (1998): a few occupations and a d12."""

from importlib import import_module
from typing import Any

from generator.problems import Refusal
from generator.systems import values
from generator.systems.contract import FOLLOWER_WOUNDS, Draft, Field, Game, Power, Switch
from generator.systems.ferpg import character, downtime, gear, occupations, sheets, sorcery, story
from generator.systems.ferpg.rules import METHODS


def _read_currency(value: Any) -> str:
    if values.text(value).count("{}") != 1:
        raise Refusal(f"'{value}' needs one {{}} for the amount", remedy='write it like "${}" or "{} gp"')
    return values.text(value)


def _money(draft: Draft) -> int | None:
    """Minions come by the dozen, so theirs is left to be derived."""
    return None if draft.record.get("rank") == "minion" else character.starting_money(draft.record)


_FIELDS = (
    Field("undead", values.flag, sorcery.roll_undead),
    Field("undead_sign", values.text, sorcery.roll_undead_sign, follows=("undead",)),
    Field("black_magic", sorcery.read_black_magic, sorcery.roll_black_magic, parts=True),
    Field("corruption", sorcery.read_phrases, sorcery.roll_corruption, follows=("black_magic",)),
    Field("occupations", character.read_occupations, occupations.roll_occupations, ("role", "rank"), parts=True),
    Field("defends_with", values.text, occupations.roll_defends_with, follows=("occupations",)),
    Field("heals_with", values.text, occupations.roll_heals_with, follows=("occupations",)),
    Field("defence", character.read_score),
    Field("untrained", character.read_score),
    Field("hit_points", character.read_hit_points),
    Field("damage", character.read_damage),
    Field(FOLLOWER_WOUNDS, values.list_of(character.read_damage), kinds=("villain",), secret=True),
    Field("fate", values.one_of("fate", "rescued", "dead")),
    Field("money", character.read_money, _money, follows=("occupations",)),
    Field("gear", values.texts, gear.roll_gear, follows=("occupations", "money")),
    Field("spent", character.read_money, gear.roll_spent, follows=("gear",), kinds=("character",)),
    Field("money_left", character.read_money),
    Field("weapon_modifier", character.read_modifier, gear.roll_weapon_modifier, follows=("gear",)),
)

GAME = Game(
    name="ferpg",
    title="FERpg",
    credit="FERpg is by Nathan J. Hill (1998). This is an unofficial aid.",
    methods=tuple(METHODS),
    fields=_FIELDS,
    complete=character.complete,
    blocks=sheets.blocks,
    calling=character.main_job,
    setting="mobhits",
    switches={
        "ties_hit": Switch(False, values.flag, "An attack that equals the defence hits."),
        "coins": Switch(False, values.flag, "Four coins replace the d12."),
        "weapon_modifiers": Switch(False, values.flag, "A weapon's modifier is added to its damage."),
        "players_black_magic": Switch(False, values.flag, "Players may use black magic too, and it corrupts them."),
        "currency": Switch("{} coins", _read_currency, 'How money is written, with {} for the amount: "${}".'),
    },
    powers=(Power("sorcerer", "black_magic"), Power("undead", "undead")),
    magic=("undead", "undead_sign", "black_magic", "corruption"),
    points=lambda record: sum(record["occupations"].values()),
    fit=story.fit,
    check=story.check,
    check_called=story.check_called,
    hurt=character.hurt,
    night=lambda *asked: import_module(f"{__name__}.tuning").night(*asked),
    wound="damage",
    actions=lambda: import_module(f"{__name__}.actions").ACTIONS,
    warnings=character.warnings,
    look_up=gear.armed,
    reminders=sheets.reminders,
    blank=sheets.blank,
    screen=sheets.screen,
    odds=sheets.odds,
    trackers=sheets.trackers,
    condition=lambda record, rulings: character.condition(record),
    is_out=lambda record: record.get("fate") == "dead",
    strengths=occupations.strengths,
    upkeep=downtime.upkeep,
)
