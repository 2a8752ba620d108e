"""`gamerunner print`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from generator.cli.options import paper_option, report, tell, world_options
from generator.cli.progress import progress
from generator.problems import Misuse, Problem

if TYPE_CHECKING:
    from generator.editions.edition import Edition
    from generator.editions.pages import Page
    from generator.publish.printing import Document

_FROM_NOTES = (
    "sheet",
    "cards",
    "tents",
    "booklet",
    "prop",
    "slips",
    "party",
    "trackers",
    "run-sheet",
    "tokens",
    "poster",
)
_FROM_THE_GAME = ("blank", "screen", "deck")
#: The pieces that each option applies to. Given without --as, it stands for the first.
_PIECES_OF = {
    "--backs": ("cards", "deck"),
    "--impose": ("booklet",),
    "--title": ("booklet",),
    "--fillable": ("sheet", "blank"),
    "--pages": ("poster",),
}


@click.command("print", short_help="Print notes as sheets, cards, props or a booklet.")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[NOTE]...")
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .pdf, .html or .png to write."
)
@click.option(
    "--as",
    "piece",
    type=click.Choice(_FROM_NOTES + _FROM_THE_GAME, case_sensitive=False),
    metavar="PIECE",
    help=f"From notes: {', '.join(_FROM_NOTES)}. With no NOTE: {', '.join(_FROM_THE_GAME)}.  [default: by their kind]",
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
@click.option("--pages", "sheets", type=int, metavar="N", help="Tile a poster over at most this many pages.")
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
    sheets: int | None,
    setting: str | None,
    system: str | None,
) -> None:
    """Print notes, or folders of them, as a PDF, as one self-contained HTML file, or as PNG pictures.

    \b
    Examples:
      gamerunner print Characters --out party.pdf
      gamerunner print Villains --as cards --backs fold --for gm --out foes.pdf
      gamerunner print World --impose --out guide.pdf
      gamerunner print "Coffin Order" --out letter.png
      gamerunner print Map --as poster --pages 4 --out map.pdf
      gamerunner print --as blank --system frps --fillable --out blank.pdf
    """
    from generator.campaign.folder import Campaign
    from generator.campaign.names import find_note
    from generator.editions.audience import Audience
    from generator.editions.edition import Edition
    from generator.editions.named_notes import chosen_pages
    from generator.publish.printing import requests, standing_by
    from generator.publish.printing.builder import DocumentBuilder
    from generator.publish.printing.output import format_of

    given = {"--backs": backs, "--impose": impose, "--title": title, "--fillable": fillable, "--pages": sheets}
    as_pictures = format_of(out) == "png"
    _check_request(files, piece, given, format_of(out), bool(setting or system))
    click.get_current_context().with_resource(standing_by(format_of(out) == "pdf"))
    if piece in _FROM_THE_GAME:
        campaign = Campaign.choose(setting, system)
        edition = Edition(Audience(), campaign.settings, campaign.root, (), ())
        builder = DocumentBuilder(edition, None, paper, save_ink=save_ink, fillable=fillable, as_pictures=as_pictures)
        document = requests.from_game(builder, piece, campaign.game, backs or "none")
    else:
        files = [find_note(file) for file in files]
        piece = piece or next((_PIECES_OF[option][0] for option, value in given.items() if value), None)
        edition, pages, problems = chosen_pages(files, viewer, faces=piece in ("prop", "poster"))
        piece = piece or requests.piece_for(pages, as_pictures)
        _check_options(piece, given)
        report([*problems, *(_fields_left_off(edition, pages) if piece in ("sheet", "cards", requests.EACH) else ())])
        builder = DocumentBuilder(
            edition, None, paper, save_ink=save_ink, fillable=fillable, imposed=impose, as_pictures=as_pictures
        )
        if not title and len(files) == 1 and files[0].is_dir() and files[0].resolve() != edition.root:
            title = files[0].resolve().name
        choices = requests.Choices(backs or "none", title or "", sheets or 1)
        document = requests.from_notes(builder, piece, pages, choices)
    deliver_document(document, out)
    if not as_pictures and (impose or backs in ("long-edge", "short-edge")):
        tell(f"Print it on both sides at actual size, flipping on the {(backs or 'short-edge').replace('-', ' ')}.")


def deliver_document(document: "Document", out: Path) -> None:
    """Writes a document with a line of progress, and says what went wrong and what was written."""
    from generator.publish.printing import write_files

    with progress() as step:
        files, problems = write_files(document, out, step)
    report(problems)
    tell(f"Wrote {files[0]}" + (f" to {files[-1].name}" if files[1:] else ""))


def _fields_left_off(edition: "Edition", pages: Sequence["Page"]) -> Iterator[Problem]:
    """Names the fields of characters and items that their players' copies do not show."""
    from generator.editions.audience import GM
    from generator.editions.labels import sounds_secret
    from generator.editions.pages import Readers, read_note
    from generator.systems.any.names import BOOKKEEPING, key_of

    for page in () if edition.audience.gm else (page for page in pages if page.kind in ("character", "item")):
        readers = Readers([GM], edition.audience, edition.settings)
        (whole,) = read_note(page.source, (edition.root / page.source).read_bytes(), readers).pages
        shown, typed = page.record or page.fields, (whole.record or whole.fields) if whole else {}
        left = [key for key in typed if key not in (*shown, "name") and key_of(key) not in BOOKKEEPING and typed[key]]
        if plain := [key for key in left if not sounds_secret(key)]:
            fault = f"left off, since players are not given it: {', '.join(plain)}"
            remedy = f'to show it, add public_fields = ["{plain[0]}"] to gamerunner.toml, or print --for gm'
            yield Problem(fault, page.source, warning=True, remedy=remedy, code="left-out")
        if secret := [key for key in left if sounds_secret(key) and key != "secret"]:
            yield Problem(f"kept back as secret: {', '.join(secret)}", page.source, warning=True, code="left-out")


def _check_request(
    files: Sequence[Path], piece: str | None, given: Mapping[str, object], ending: str, world: bool
) -> None:
    """Refuses options that do not go together, before any note is read."""
    from generator.publish.printing.pieces.posters import MOST_SHEETS

    if given["--impose"] and ending != "pdf":
        raise Misuse("--impose rearranges the pages of a PDF", remedy="end --out with .pdf")
    if ending == "png" and (given["--fillable"] or given["--pages"]):
        option = "--fillable" if given["--fillable"] else "--pages"
        raise Misuse(f"{option} does not apply to a picture", remedy="leave it out, or end --out with .pdf")
    if isinstance(given["--pages"], int) and not 1 <= given["--pages"] <= MOST_SHEETS:
        raise Misuse(f"a poster has from 1 to {MOST_SHEETS} pages", remedy="give --pages a number between them")
    if piece in _FROM_THE_GAME and files:
        remedy = "leave out NOTE, and use --setting or --system"
        raise Misuse(f"--as {piece} prints from the game's rules", remedy=remedy)
    if piece not in _FROM_THE_GAME and not files:
        remedy = f"name the notes or folders to print, or use --as with one of {', '.join(_FROM_THE_GAME)}"
        raise Misuse("there is nothing to print", remedy=remedy)
    if files and world:
        raise Misuse("notes are printed in the look of their own campaign", remedy="leave out --setting and --system")
    if piece:
        _check_options(piece, given)


def _check_options(piece: str, given: Mapping[str, object]) -> None:
    for option, pieces in _PIECES_OF.items():
        if given[option] and piece not in pieces:
            remedy = f"leave it out, or use --as {' or '.join(pieces)}"
            raise Misuse(f"{option} does not apply to --as {piece}", remedy=remedy)
