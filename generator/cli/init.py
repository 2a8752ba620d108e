"""`gamerunner init`."""

from collections.abc import Iterator
from pathlib import Path

import click

from generator.campaign.settings import SETTINGS_FILE
from generator.cli.options import shown
from generator.cli.site import folder_argument, open_campaign
from generator.editions.first_settings import Folder, stated_settings, vault_folders, write_settings
from generator.problems import Misuse
from generator.words import counted, listed


@click.command("init")
@folder_argument
@click.option("--yes", is_flag=True, help="Take the guesses, and ask nothing.")
def init_command(folder: Path | None, yes: bool) -> None:
    """Choose which of a vault's folders players may read, and write its gamerunner.toml.

    A setting that the file has already is never changed.

    \b
    Example:
      gamerunner init ~/Notes/Campaign
    """
    campaign = open_campaign(folder)
    folders, file = vault_folders(campaign), shown(campaign.root / SETTINGS_FILE)
    rows = [one for top in folders for one in (top, *(() if top.why_private else top.surprises()))]
    width = max((len(one.path) for one in rows), default=0)
    for one in rows:
        guess = f"private: {one.why_private}" if one.why_private else "players may read it"
        click.echo(f"{one.path:<{width}}  {counted(one.notes, 'note'):>11}  {guess}")
    if at_the_top := sum("/" not in path for path in campaign.listing.notes):
        click.echo(
            f"Players get the {counted(at_the_top, 'note')} outside these folders, unless you mark them as secret."
        )
    is_settled = "private_folders" in stated_settings(campaign)
    if yes or is_settled:
        may_read = {one.path: not one.why_private for one in rows}
    else:
        click.echo("\nAnswer y or n, or s for some of it. Enter takes the guess.")
        may_read = dict(answer for top in folders for answer in _ask(top))
    added = write_settings(campaign, may_read)
    click.echo(f"\nWrote {listed(added)} to {file}." if added else f"\n{file} has all of these settings already.")
    if is_settled:
        click.echo("Its private_folders was left as it is. Edit the file to change it.")
    elif "public_folders" not in added and (
        kept := [one.path for one in rows if one.why_private and may_read.get(one.path)]
    ):
        click.echo(f"Its public_folders was left as it is. Add {listed(kept)} there for players to read.")
    click.echo("A secret in a folder that players may read must still be marked. `gamerunner check` lists what is.")


def _ask(folder: Folder) -> Iterator[tuple[str, bool]]:
    choices = ["y", "n", "s"] if folder.inside else ["y", "n"]
    guess = "n" if folder.why_private else "y"
    offered = "/".join(choices).replace(guess, guess.upper())
    question = f"May players read {folder.path} ({counted(folder.notes, 'note')})? [{offered}]"

    def read(typed: str) -> str:
        if (letter := typed.strip().lower()[:1]) not in choices:
            raise click.UsageError(f"answer {listed(choices, 'or')}")
        return letter

    try:
        answer = click.prompt(question, default=guess, show_default=False, value_proc=read)
    except click.Abort:
        raise Misuse("nothing was written", remedy="answer each question, or use --yes to take the guesses") from None
    yield folder.path, answer != "n"
    for inner in {"y": folder.surprises(), "s": folder.inside, "n": ()}[answer]:
        yield from _ask(inner)
