"""`gamerunner print`."""

from collections.abc import Sequence
from pathlib import Path

import click

from generator.cli.options import paper_option, report, tell, world_options
from generator.cli.progress import progress
from generator.problems import Misuse

_FROM_NOTES = ("sheet", "cards", "tents", "booklet", "prop", "slips", "party", "trackers", "run-sheet")
_FROM_THE_GAME = ("blank", "screen", "deck")


@click.command("print", short_help="Print notes as sheets, cards, props or a booklet.")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .pdf or .html to write."
)
@click.option(
    "--as",
    "piece",
    type=click.Choice(_FROM_NOTES + _FROM_THE_GAME, case_sensitive=False),
    metavar="PIECE",
    help=f"From notes: {', '.join(_FROM_NOTES)}. With no FILE: {', '.join(_FROM_THE_GAME)}.  [default: by their kind]",
)
@click.option(
    "--for", "viewer", default="players", metavar="players|gm|NAME", help="Who may see it.  [default: players]"
)
@paper_option
@click.option("--save-ink", is_flag=True, help="Black lines on white, with no tints or bands.")
@click.option(
    "--backs",
    type=click.Choice(("none", "fold", "long-edge", "short-edge"), case_sensitive=False),
    help="Give cards backs: beside them to fold over, or on the other side, flipped on that edge.",
)
@click.option("--impose", is_flag=True, help="Set a booklet two pages to a side, to fold and staple.")
@click.option("--fillable", is_flag=True, help="Make a sheet a form that can be filled in on screen.")
@click.option("--title", metavar="TEXT", help="A booklet's title.  [default: its note's or folder's]")
@world_options
def print_command(
    files: Sequence[Path],
    out: Path,
    piece: str | None,
    viewer: str,
    paper: str | None,
    save_ink: bool,
    backs: str | None,
    impose: bool,
    fillable: bool,
    title: str | None,
    setting: str | None,
    system: str | None,
) -> None:
    """Print notes, or folders of them, as a PDF or as one self-contained HTML file.

    \b
    Examples:
      gamerunner print Characters --out party.pdf
      gamerunner print Villains --as cards --backs fold --for gm --out foes.pdf
      gamerunner print World --impose --out guide.pdf
      gamerunner print --as blank --system frps --fillable --out blank.pdf
    """
    from generator.campaign.folder import Campaign
    from generator.editions.audience import Audience
    from generator.editions.edition import Edition
    from generator.editions.named_notes import chosen_pages
    from generator.publish.printing import requests
    from generator.publish.printing.builder import DocumentBuilder
    from generator.publish.printing.output import is_pdf, write

    if not is_pdf(out) and impose:
        raise Misuse("--impose rearranges the pages of a PDF", remedy="end --out with .pdf")
    if piece in _FROM_THE_GAME:
        if files:
            raise Misuse(
                f"--as {piece} prints from the game's rules", remedy="leave out FILE, and use --setting or --system"
            )
        _check_options(piece, backs, impose, fillable, title)
        campaign = Campaign.choose(setting, system)
        edition = Edition(Audience(), campaign.settings, campaign.root, (), ())
        builder = DocumentBuilder(edition, None, paper, save_ink=save_ink, fillable=fillable)
        document = requests.from_game(builder, piece, campaign.game, backs or "none")
    else:
        if not files:
            raise Misuse(f"name the notes or folders to print, or use --as with one of {', '.join(_FROM_THE_GAME)}")
        if setting or system:
            raise Misuse(
                "notes are printed in the look of their own campaign", remedy="leave out --setting and --system"
            )
        edition, pages, problems = chosen_pages(files, viewer, faces=piece == "prop")
        implied = "cards" if backs else "booklet" if impose or title else "sheet" if fillable else None
        piece = piece or implied or requests.piece_for(pages)
        _check_options(piece, backs, impose, fillable, title)
        report(problems)
        builder = DocumentBuilder(edition, None, paper, save_ink=save_ink, fillable=fillable, imposed=impose)
        if not title and len(files) == 1 and files[0].is_dir() and files[0].resolve() != edition.root:
            title = files[0].resolve().name
        document = requests.from_notes(builder, piece, pages, backs or "none", title or "")
    with progress() as step:
        problems = write(document, out, step)
    report(problems)
    tell(f"Wrote {out}")
    if impose or backs in ("long-edge", "short-edge"):
        tell(f"Print it on both sides at actual size, flipping on the {(backs or 'short-edge').replace('-', ' ')}.")


def _check_options(piece: str, backs: str | None, impose: bool, fillable: bool, title: str | None) -> None:
    for option, given, pieces in (
        ("--backs", backs, ("cards", "deck")),
        ("--impose", impose, ("booklet",)),
        ("--title", title, ("booklet",)),
        ("--fillable", fillable, ("sheet", "blank")),
    ):
        if given and piece not in pieces:
            raise Misuse(
                f"{option} does not apply to --as {piece}", remedy=f"leave it out, or use --as {' or '.join(pieces)}"
            )
