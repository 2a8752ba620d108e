"""Basic FRPS, by Rory O. McLean: four abilities, one test, and magic dealt from a deck of cards."""

from importlib import import_module

from generator.systems.contract import Game, Power
from generator.systems.frps import creation, pages, records, recovery, sheets, story
from generator.systems.frps.abilities import POINTS
from generator.systems.frps.rules import SWITCHES

GAME = Game(
    name="frps",
    title="Basic FRPS",
    credit="Basic FRPS is by Rory O. McLean (1996). This is an unofficial aid to play.",
    methods=("random", *POINTS),
    fields=creation.FIELDS,
    complete=records.complete,
    blocks=sheets.blocks,
    calling=sheets.calling,
    setting="sevenmarch",
    switches=SWITCHES,
    kinds=("hand",),
    folders={"hand": "Hands"},
    powers=(Power("mage", "mage", score="magic", scores=range(1, 7)),),
    magic=("mage", "specialist", "deck", "hand", "wards"),
    points=lambda record: sum(record["abilities"].values()),
    fit=story.fit,
    check=story.check,
    check_called=story.check_called,
    hurt=recovery.hurt,
    night=lambda *asked: import_module(f"{__name__}.tuning").night(*asked),
    wound="health",
    actions=lambda: import_module(f"{__name__}.actions").ACTIONS,
    rolls=lambda: import_module(f"{__name__}.actions").ROLLS,
    warnings=records.warnings,
    clashes=records.clashes,
    reminders=pages.reminders,
    blank=sheets.blank,
    screen=pages.screen,
    odds=pages.odds,
    trackers=sheets.trackers,
    deck=pages.deck,
    condition=sheets.condition,
    is_out=lambda record: record["health"] == "dead",
    strengths=story.strengths,
    upkeep=recovery.upkeep,
)
