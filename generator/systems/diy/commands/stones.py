"""`gamerunner diy stones`."""

import re
from pathlib import Path
from typing import Any

import click

from generator.campaign.folder import Campaign
from generator.campaign.saved import stored_of
from generator.chance.seeds import Stream
from generator.cli.games.play import NOTE, Saved, campaign_for, rule_option, save_option
from generator.cli.options import (
    count_option,
    echo_json,
    format_option,
    options,
    seed_option,
    seed_or_new,
    setting_option,
    shown,
    tell,
)
from generator.cli.terminal import show
from generator.problems import Misuse
from generator.systems.contract import Record
from generator.systems.diy.commands.sides import load_characters
from generator.systems.diy.people import condition, is_out, is_shaken
from generator.systems.diy.rules import COLOURS, STONES, stones_after
from generator.systems.diy.sheets import dish_track
from generator.systems.sheet import Listing, Sheet
from generator.text.edits import edited_fields, write_all
from generator.text.plain import plain
from generator.words import capital


def _moved(record: Record, dish: str, move: str) -> int:
    match = re.fullmatch(r"([+-]?)([0-9]{1,2})", move.strip().replace("−", "-"))
    if not match or int(match[2]) > STONES:
        raise Misuse(
            f"'{move}' is not possible (a dish holds ten stones)", remedy="take with -2, give with +1, or set with 7"
        )
    return stones_after(record[dish], int(match[0])) if match[1] else int(match[2])


def _party_of(campaign: Campaign) -> list[Saved]:
    """Read afresh, so that a character whose note has a fault is reported and not just missing."""
    notes = [(note, stored_of(note, campaign.settings)) for note in campaign.notes("character")]
    files = [shown(campaign.root / note.path) for note, stored in notes if stored and stored["system"] == "diy"]
    if not files:
        raise Misuse("there are no saved characters here", remedy="name their notes, or give numbers, as in --sanity 3")
    return load_characters(files)


@click.command()
@click.argument("files", nargs=-1, type=NOTE)
@click.option("--hit-points", "--black", metavar="-N|+N|N", help="Take, give or set black stones.")
@click.option("--sanity", "--white", metavar="-N|+N|N", help="Take, give or set white stones.")
@options(setting_option, rule_option)
@options(seed_option, count_option(1, "How many prompts for each."), format_option(), save_option)
def stones(files: tuple[Path, ...], seed: str | None, count: int, form: str | None, save: bool, **given: Any) -> None:
    """For the GM alone: show or move stones, with prompts for anyone low on sanity.

    With no notes and no numbers, it shows the campaign's party.

    \b
    Examples:
      gamerunner diy stones
      gamerunner diy stones Characters/Vera.md --sanity -2 --save
    """
    moves = {dish: given[dish] for dish in COLOURS if given[dish] is not None}
    if save and not (files and moves):
        raise Misuse("--save needs a note and a change, as in Characters/Vera.md --sanity -1 --save")
    campaign = campaign_for("diy", files, given)
    context = campaign.context("diy")
    party = load_characters(files) if files or moves else _party_of(campaign)
    before = [saved.record for saved in party] or [{"name": "A character"} | dict.fromkeys(COLOURS, STONES)]
    changes = [{dish: _moved(record, dish, move) for dish, move in moves.items()} for record in before]
    after = [record | change for record, change in zip(before, changes, strict=True)]
    shaken = [is_shaken(record, context.rulings) for record in after]
    stream = Stream(seed_or_new(seed) if any(shaken) else "", "prompts")
    # Dealt from one draw, so that two players do not get the same prompt while there are others.
    deck = list(map(plain, context.tables.several("Low sanity", stream, count * sum(shaken)))) if any(shaken) else []
    hands = (deck[turn % len(deck) :: sum(shaken)] for turn in range(sum(shaken)))
    rows: list[Record] = [
        {key: record[key] for key in ("name", *COLOURS)}
        | {"low_sanity": low, "out": is_out(record), "prompts": next(hands) if low else []}
        for record, low in zip(after, shaken, strict=True)
    ]
    if save:
        write_all({saved.file: edited_fields(saved.file, new) for saved, new in zip(party, changes, strict=True)})
        tell("\n".join(f"Saved {saved.file}" for saved in party))
    elif files and moves:
        tell("Nothing is saved without --save.")
    if form == "json":
        echo_json(rows)
        return
    show(
        Sheet(
            row["name"],
            condition(row, context.rulings),
            (
                *(dish_track(capital(dish.replace("_", " ")), row[dish]) for dish in COLOURS),
                *([Listing("Try this", tuple(row["prompts"]))] if row["prompts"] else []),
            ),
        )
        for row in rows
    )
