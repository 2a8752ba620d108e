"""`gamerunner reroll`."""

import click

from generator.campaign.folder import Campaign
from generator.campaign.names import find_note
from generator.cli.games.notes import load
from generator.cli.options import echo_json, format_option, options, seed_option, tell
from generator.cli.terminal import show
from generator.people.sheets import sheet_of
from generator.problems import Misuse
from generator.rolls.people import reroll_note
from generator.systems.contract import PEOPLE
from generator.words import listed


@click.command("reroll")
@click.argument("note")
@click.argument("fields", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every field but those that you typed or edited.")
@options(seed_option, format_option())
def reroll_command(note: str, fields: tuple[str, ...], everything: bool, seed: str | None, form: str | None) -> None:
    """Roll part of a saved note again, keeping the rest and whatever you have edited.

    In an adventure, a field is `villain`, or the name of a person or place.

    \b
    Examples:
      gamerunner reroll Vera look gear
      gamerunner reroll "The Real Stuff" villain
    """
    if bool(fields) == everything:
        raise Misuse("name the fields to roll again, or use --all, but not both")
    file = find_note(note, (*PEOPLE, "adventure"))
    campaign = Campaign.around(file)
    if campaign.note_in(file).kind == "adventure":
        from generator.cli.rolling.adventure import reroll_adventure

        reroll_adventure(file, fields, seed, form)
        return
    load(file)  # To refuse a faulty note before anything is rolled.
    changes, kept = reroll_note(campaign, file, [field.lower() for field in fields], seed)
    tell(f"Changed {', '.join(key for key in changes if key not in ('rolled', 'rerolls')) or 'nothing'} in {file}")
    if kept:
        tell(f"Kept what you typed: {listed(kept)}. To roll one of those too, name it in place of --all.")
    record = load(file).record
    if form == "json":
        echo_json([record])
    else:
        show([sheet_of(record, campaign.settings.ruleset(record["system"]))])
