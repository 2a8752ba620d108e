"""`gamerunner build`, `check` and `changes`."""

import gc
import os
from pathlib import Path

import click

from generator.campaign.folder import Campaign
from generator.campaign.names import find_note
from generator.campaign.settings import SETTINGS_FILE, Settings
from generator.campaign.worlds import enclosing_campaign
from generator.cli.options import FOLDER, report, report_briefly, shown
from generator.cli.progress import progress
from generator.editions.folders import hiding_folder
from generator.editions.survey import GUESS
from generator.problems import Misuse, Problem, Refusal
from generator.publish.build import Built, build, out_of_date
from generator.words import counted, listed

_MOST_GUESSES = 5
_OVERRULING = (
    "To overrule a guess, put {.public} after a heading or label, audience: players in a note, "
    f"or a folder in public_folders in {SETTINGS_FILE}."
)

folder_argument = click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
session_option = click.option(
    "--session", type=click.IntRange(0), metavar="N", help="As it will be once this game session is closed."
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def open_campaign(folder: Path | None) -> Campaign:
    """The folder named, or else the campaign that we are in. A folder beside a campaign, or part of one, is a slip."""
    root = enclosing_campaign(folder or Path.cwd())
    if folder and root and (root / SETTINGS_FILE).exists() and not root.samefile(folder if folder.exists() else root):
        remedy = f"name {shown(root)}, or give this folder a {SETTINGS_FILE} of its own"
        raise Refusal(Problem("this is part of a campaign whose settings may keep secrets", str(folder), remedy=remedy))
    if folder and root:
        within = Path(os.path.relpath(folder, root)).as_posix()
        if within != "." and (hidden := hiding_folder(f"{within}/", Settings())):
            raise Refusal(
                Problem(
                    f"this is in the secret folder {hidden.name} of a vault", str(folder), remedy=f"name {shown(root)}"
                )
            )
    campaign = Campaign(folder or root or Path.cwd())
    if not folder and not root:
        if inside := sorted(file.parent.name for file in Path().glob(f"*/{SETTINGS_FILE}")):
            raise Misuse("this folder is not a campaign", remedy=f"go into {listed(inside[:5], 'or')}, or name it")
        if not campaign.listing.notes:
            raise Misuse("there are no notes here", remedy="go into a campaign, or make one with `gamerunner new`")
    return campaign


@click.command("build")
@folder_argument
@click.option("--out", type=FOLDER, help="[default: DIR/site]")
@session_option
@click.option("--for", "character", metavar="NAME", help="One character's edition, in for/NAME.")
@click.option("--no-pdf", is_flag=True, help="Write only the printouts' HTML, and remove any PDF that is out of date.")
@strict_option
def build_command(
    folder: Path | None, out: Path | None, session: int | None, character: str | None, no_pdf: bool, strict: bool
) -> None:
    """Build the players' site, the GM's site and the printouts.

    \b
    Example:
      gamerunner build ~/Notes/Campaign
    """
    gc.set_threshold(1_000_000, 10, 10)  # A build makes many objects and few cycles.
    try:
        campaign = open_campaign(folder)
    except Misuse:
        raise
    except Refusal as refusal:
        earlier = out or (folder or Path()) / "site"
        raise Refusal(*refusal.problems, *[out_of_date(earlier)] * earlier.is_dir()) from None
    try:
        with progress() as step:
            built = build(campaign, out, session, character, not no_pdf, step)
    except KeyboardInterrupt:
        report([out_of_date(shown(out or campaign.root / "site"))])
        raise
    report_briefly(built.problems)
    for name, size in built.sites.items():
        click.echo(f"{shown(built.out / name / 'index.html')}  ({counted(size, 'note')})")
    for path in built.printed:
        if path.endswith(".pdf") or path.replace(".html", ".pdf") not in built.printed:
            click.echo(shown(built.out / path))
    _say_what_is_withheld(built)
    if built.opt_in and not campaign.settings.publish:
        click.echo("\nSome notes say `publish: true`, so players get only those.")
        click.echo(f'To give them every note that is not secret, set publish = "all" in {SETTINGS_FILE}.')
    elif not (campaign.root / SETTINGS_FILE).exists():
        _say_what_is_public(built)
    if built.failed or (strict and built.problems):
        raise SystemExit(1)


def _say_what_is_withheld(built: Built) -> None:
    guessed_notes = sum(not guess.line for guess in built.guesses)
    notes = counted(built.withheld_notes - guessed_notes, "note")
    passages = counted(built.withheld_passages - len(built.guesses) + guessed_notes, "passage")
    click.echo(f"Withheld from players: {notes} and {passages}. `gamerunner check` lists them.")
    if built.guesses:
        click.echo(f"Also withheld, by a guess from a label that sounds secret: {len(built.guesses):,}.")
        click.echo("\n".join(f"  {guess}" for guess in built.guesses[:_MOST_GUESSES]))
        if len(built.guesses) > _MOST_GUESSES:
            click.echo(f"  …and {len(built.guesses) - _MOST_GUESSES:,} more.")
        click.echo(_OVERRULING)


def _say_what_is_public(built: Built) -> None:
    """No rule finds a secret that nobody marked, so the GM is shown where to look."""
    click.echo(f"\nThere is no {SETTINGS_FILE}, so players get every note that is not marked or guessed to be secret:")
    for folder, count in built.public_folders.items():
        click.echo(f"  {folder or '(at the top)'}: {counted(count, 'note')}")
    click.echo("Before you publish, run `gamerunner init` to choose the folders that they may read.")


@click.command("check")
@click.argument("target", metavar="[DIR|NOTE]", type=click.Path(path_type=Path), required=False)
@strict_option
def check_command(target: Path | None, strict: bool) -> None:
    """Report mistakes, and list everything that players do not see.

    \b
    Example:
      gamerunner check --strict
    """
    from generator.publish.check import check

    target = target and find_note(target)
    folder = target if not target or target.is_dir() else target.parent
    campaign = open_campaign(folder and (enclosing_campaign(folder) or folder))
    only = campaign.path_of(target.resolve()) if target else "."
    with progress() as step:
        checked = check(campaign, "" if only == "." else only, step)
    report(problem for problem in checked.problems if problem.warning)  # First, since there may be hundreds.
    if marked := [item for item in checked.withheld if item.code != GUESS]:
        click.echo("\n  ".join(["Withheld from players:", *map(str, marked)]))
    if guessed := [item for item in checked.withheld if item.code == GUESS]:
        click.echo("\n  ".join(["Withheld by a guess, because a label sounds secret:", *map(str, guessed)]))
        click.echo(_OVERRULING)
    report(problem for problem in checked.problems if not problem.warning)
    warnings = sum(problem.warning for problem in checked.problems)
    errors = len(checked.problems) - warnings
    click.echo(f"Checked {counted(checked.notes, 'note')}: {counted(errors, 'error')}, {counted(warnings, 'warning')}.")
    if errors or (strict and warnings):
        raise SystemExit(1)


@click.command("changes")
@folder_argument
@click.option("--out", type=FOLDER, help="Where the last build is.  [default: DIR/site]")
@session_option
@click.option("--for", "character", metavar="NAME", help="In one character's edition.")
def changes_command(folder: Path | None, out: Path | None, session: int | None, character: str | None) -> None:
    """List what the next build will show players for the first time.

    \b
    Example:
      gamerunner changes
    """
    from generator.publish.check import changes

    with progress() as step:
        found = changes(open_campaign(folder), out, session, character, step)
    for change in found:
        click.echo("\n  + ".join([f"{'New' if change.is_new else 'Changed'}: {change.title}", *change.lines]))
    if not found:
        click.echo(f"There is nothing new for {character or 'the players as a whole'}.")
