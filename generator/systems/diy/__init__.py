"""DIY RPG: one die against an average, stones kept out of sight, and badly translated runes."""

from importlib import import_module

from generator.systems.contract import Game, Record, Rulings
from generator.systems.diy import creation, people, rules, runes, sheets, story
from generator.systems.sheet import Block


def _complete(record: Record, rulings: Rulings) -> Record:
    return runes.complete_lexicon(record) if record["kind"] == runes.KIND else people.complete_person(record)


def _blocks(record: Record, rulings: Rulings) -> tuple[Block, ...]:
    if record["kind"] == runes.KIND:
        return runes.lexicon_blocks(record)
    return sheets.character_blocks(record, rulings) if record["kind"] == "character" else sheets.foe_blocks(record)


GAME = Game(
    name="diy",
    title="DIY RPG",
    credit="DIY RPG is from an unsigned article of that name. This version is unofficial.",
    methods=("standard",),
    fields=(*creation.FIELDS, *runes.FIELDS),
    complete=_complete,
    blocks=_blocks,
    calling=lambda record: record.get("archetype") or record.get("role", ""),
    setting="mourning",
    switches=rules.SWITCHES,
    kinds=(runes.KIND,),
    folders={runes.KIND: "Runes"},
    magic=(runes.KIND,),
    fit=story.fit,
    check=story.check,
    check_called=story.check_called,
    hurt=people.hurt,
    hidden_tracks=sheets.dishes,
    night=lambda *asked: import_module(f"{__name__}.fights").night(*asked),
    wound="hit_points",
    actions=lambda: import_module(f"{__name__}.actions").ACTIONS,
    rolls=lambda: import_module(f"{__name__}.actions").ROLLS,
    warnings=people.warnings,
    reminders=sheets.reminders,
    blank=sheets.blank,
    screen=sheets.screen,
    odds=sheets.odds,
    trackers=sheets.trackers,
    starters=lambda stream, context: [runes.roll_lexicon(stream, context.tables)],
    condition=people.condition,
    is_out=people.is_out,
    strengths=story.strengths,
)
