"""The `export` command."""

from pathlib import Path

import click

from generator.cli.options import report_briefly
from generator.cli.progress import progress
from generator.cli.site import folder_argument, open_campaign, session_option
from generator.problems import Misuse, has_errors
from generator.words import counted


@click.command("export")
@click.argument("form", metavar="zip|markdown|foundry")
@folder_argument
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="For zip, the file. Otherwise a folder that is new, empty or an earlier export.",
)
@click.option("--for", "viewer", metavar="players|gm|NAME", default="players", show_default=True)
@session_option
def export_command(form: str, folder: Path | None, out: Path, viewer: str, session: int | None) -> None:
    """Export the players' site as a zip, or an edition as a Markdown vault or for Foundry VTT.

    \b
    Examples:
      gamerunner export zip --out ../site.zip
      gamerunner export markdown --out ../for-the-players
    """
    from generator.publish.exports import export

    form = form.lower()
    if form != "zip" and out.is_file():
        raise Misuse(f"{out} is a file", remedy="give --out a folder")
    with progress() as step:
        exported = export(open_campaign(folder), form, out, viewer, session, step)
    report_briefly(exported.problems)
    click.echo(f"Exported {counted(exported.notes, 'note')} to {out}, and withheld {exported.withheld:,}.")
    if form == "foundry":
        click.echo(f"In Foundry, make a macro, import {out / 'import-macro.json'} into it, and run it.")
    if has_errors(exported.problems):
        raise SystemExit(1)
