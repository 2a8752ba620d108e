"""`gamerunner reroll`."""

from pathlib import Path

import click

from generator.campaign.folder import Campaign
from generator.cli.games.play import NOTE, load
from generator.cli.options import echo_json, format_option, options, seed_option, tell
from generator.cli.terminal import show
from generator.files import missing
from generator.people.sheets import sheet_of
from generator.problems import Misuse
from generator.rolls.people import reroll_note


@click.command("reroll")
@click.argument("file", type=NOTE)
@click.argument("fields", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every field.")
@options(seed_option, format_option())
def reroll_command(file: Path, fields: tuple[str, ...], everything: bool, seed: str | None, form: str | None) -> None:
    """Roll part of a saved note again, keeping the rest and whatever you have edited.

    In an adventure, a field is `villain`, or the name of a person or place.

    \b
    Examples:
      gamerunner reroll Characters/Vera.md look gear
      gamerunner reroll "Adventures/The Real Stuff/The Real Stuff.md" villain
    """
    if bool(fields) == everything:
        raise Misuse("name the fields to roll again, or use --all, but not both")
    if not file.is_file():
        raise missing(file)
    campaign = Campaign.around(file)
    if campaign.note_in(file).kind == "adventure":
        from generator.cli.roll_adventure import reroll_adventure

        reroll_adventure(file, fields, seed, form)
        return
    load(file)  # To refuse a faulty note before anything is rolled.
    changes = reroll_note(campaign, file, [field.lower() for field in fields], seed)
    tell(f"Changed {', '.join(key for key in changes if key not in ('rolled', 'rerolls')) or 'nothing'} in {file}")
    record = load(file).record
    if form == "json":
        echo_json([record])
    else:
        show([sheet_of(record, campaign.settings.ruleset(record["system"]))])
