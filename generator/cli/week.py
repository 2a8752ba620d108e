"""`gamerunner prep`, `reveal` and `close`."""

import sys
from pathlib import Path

import click

from generator.campaign.worlds import enclosing_campaign
from generator.cli.options import FOLDER, report_briefly, seed_option, seed_or_new, shown
from generator.cli.progress import progress
from generator.cli.site import folder_argument, open_campaign
from generator.problems import has_errors


@click.command("prep")
@folder_argument
@seed_option
@click.option("--out", type=FOLDER, help="The build's folder.  [default: DIR/site]")
@click.option("--no-pdf", is_flag=True, help="Write HTML in place of the PDFs.")
def prep_command(folder: Path | None, seed: str | None, out: Path | None, no_pdf: bool) -> None:
    """Write the next game session's note, and print its run sheet and new handouts.

    \b
    Example:
      gamerunner prep
    """
    from generator.publish.prep import prep

    with progress() as step:
        prepared = prep(open_campaign(folder), seed, not no_pdf, out, step)
    report_briefly(prepared.problems)
    click.echo(f"{shown(prepared.note)}" + ("" if prepared.written else "  (kept, since you have edited it)"))
    click.echo("\n".join(str(shown(file)) for file in prepared.printed))
    if has_errors(prepared.problems):
        raise SystemExit(1)


@click.command("reveal")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--for", "character", metavar="NAME", help="To one character only.")
@click.option("--undo", is_flag=True, help="Take it back.")
@click.option("--setting", "folder", type=FOLDER, metavar="DIR", help="The campaign, if you are not inside it.")
def reveal_command(names: tuple[str, ...], character: str | None, undo: bool, folder: Path | None) -> None:
    """Tell the players a note, a clue or a secret block. The next build publishes it.

    A clue is named as `prep` lists it, or by three or more of its words. A block is named by its note and line.

    \b
    Examples:
      gamerunner reveal "Robert Galloti"
      gamerunner reveal the-counting-room/2 --for Vera
      gamerunner reveal "The Blue Heron:12"
    """
    from generator.week.reveal import reveal

    if not folder and Path(names[0]).is_file():
        folder = enclosing_campaign(Path(names[0]).parent)
    everyone = not character or character.lower() == "players"
    click.echo("\n".join(reveal(open_campaign(folder), names, None if everyone else character, undo)))


@click.command("close")
@folder_argument
@click.option("--upkeep/--no-upkeep", default=None, help="Save the upkeep, or skip it, without being asked.")
@seed_option
def close_command(folder: Path | None, upkeep: bool | None, seed: str | None) -> None:
    """End the game session: advance the counter, and offer improvement, healing and new hands.

    \b
    Example:
      gamerunner close --upkeep
    """
    from generator.week.close import close_session, current_session, roll_upkeep

    campaign = open_campaign(folder)
    owed = roll_upkeep(campaign, seed_or_new(seed)) if upkeep is not False and campaign.party else ()
    if owed:
        click.echo("\n".join(item.told for item in owed))
    if upkeep is None and any(item.changes for item in owed):
        upkeep = sys.stdin.isatty() and click.confirm("Save this to the characters' notes?", default=True, err=True)
        if not upkeep:
            click.echo(f"The upkeep was not saved. `gamerunner {campaign.system} --help` lists commands that save it.")
    recap = close_session(campaign, owed if upkeep else ())
    click.echo(f"Session {current_session(campaign)} is closed. Write its recap in {shown(recap)}.")
    click.echo(f"To go back, set session = {current_session(campaign)} in gamerunner.toml.")
