"""What the GM keeps behind the screen, piece by piece and as one book."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from generator.editions.pages import Page
from generator.people.sheets import numbers_line
from generator.problems import Refusal
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.pieces.books import Entry, adventure, article, cover, stat_blocks
from generator.publish.printing.pieces.chapters import Chapter, chapter
from generator.systems.contract import Complete, Game
from generator.systems.sheet import Block, Grid, Listing, Sheet, Track
from generator.week.run_sheet import run_sheet as run_sheet_text
from generator.words import capital

#: A rules screen of fewer characters than this has room for larger type.
_FULL_SCREEN = 1800
#: About how many millimetres the top of the party's page takes, with the contents, and then each member.
_PARTY_HEAD, _MEMBER = 48, 21


def run_sheet(builder: DocumentBuilder, page: Page, place: str = "") -> Part:
    part = chapter(builder, Chapter(page.title, builder.prose(page, run_sheet_text(page)), place, "Run sheet"), "dense")
    return part._replace(page="jotter", heading=f"Run sheet: {page.title}")


def screen(builder: DocumentBuilder, game: Game, place: str = "") -> Part:
    """A game's rules on one page: those in words, and then its tables."""
    blocks = game.screen(builder.ruleset(game.name).rulings)
    tables = [block for block in blocks if isinstance(block, Grid)]
    words = [block for block in blocks if not isinstance(block, Grid)]
    roomy = len(repr(blocks)) < _FULL_SCREEN
    markup = builder.render("book/screen", game=game, words=words, tables=tables, roomy=roomy, place=place)
    return Part(markup, "jotter", "Rules screen")


def party_summary(
    builder: DocumentBuilder,
    pages: Sequence[Page],
    place: str = "",
    contents: Sequence[Entry] = (),
    foes: Sequence[Page] = (),
) -> Part:
    members = []
    for page in pages:
        assert page.record
        game, rulings = ruleset = builder.ruleset(page.record["system"])
        sheet, record = builder.sheet(page), page.record
        lines = [(capital(key), record[key]) for key in ("player", "motive", "secret") if record.get(key)]
        lines += [("Bond", bond) for bond in record.get("bonds", ())]
        if builder.edition.audience.gm and (state := game.condition(Complete(record), rulings)):
            lines.append(("Now", capital(state)))
        numbers = re.sub(r"(?<=\w) (?=d?[0-9])", "\u00a0", numbers_line(record, ruleset))  # Each stays by its name.
        members.append((sheet, builder.face(page), numbers, lines))
    blocks = [Markup(article(builder, foe)) for foe in foes]
    markup = builder.render("book/party", members=members, place=place, contents=contents, foes=blocks)
    part = Part(markup, "jotter", "The party")
    return part.closer() if foes else part


def trackers(builder: DocumentBuilder, pages: Sequence[Page]) -> list[Sheet]:
    found: list[Sheet] = []
    for system in dict.fromkeys(page.record["system"] for page in pages if page.record):
        party = [Complete({"name": p.title} | p.record) for p in pages if p.record and p.record["system"] == system]
        try:
            found += builder.settings.games.named(system).trackers(party, builder.edition.context(system))
        except Refusal as refusal:
            builder.problems |= dict.fromkeys(problem._replace(warning=True) for problem in refusal.problems)
    return found


def tracker(builder: DocumentBuilder, sheet: Sheet, place: str = "", foes: Sequence[Page] = ()) -> Part:
    blocks = [Markup(article(builder, foe)) for foe in foes]
    return Part(builder.render("book/tracker", sheet=sheet, place=place, foes=blocks), "jotter", sheet.title)


def _tracker_height(sheet: Sheet) -> float:
    """About how many millimetres a tracker takes."""

    def height(block: Block) -> float:
        match block:
            case Track():
                return 13.5 if block.note or len(block.boxes) > 10 else 7.5 if len(block.boxes) > 4 else 5
            case Grid():
                return 18 + 6.5 * len(block.rows)
            case Listing():
                return 10 + 5 * len(block.items)
        return 20

    return 30 + sum(map(height, sheet.blocks))


def gm_book(
    builder: DocumentBuilder, party: Sequence[Page], villains: Sequence[Page], adventures: Sequence[Page]
) -> list[Part]:
    """All that the GM needs tonight, with no villain twice. One or two villains share a page that has room."""
    builder.give_anchors([*villains, *adventures])
    stories, pieces, contents = [], [], []
    for page in adventures:
        stories.append(adventure(builder, page, alone=len(adventures) == 1))
        stories.append(run_sheet(builder, page, f"run-{builder.anchors[page.path]}"))
    sheets = trackers(builder, [*party, *villains] if party else [])
    villains = [page for page in villains if page.path not in builder.shown]
    title = "Other villains" if builder.shown else "Villains"
    few = villains if len(villains) <= 2 else []
    party_height = _PARTY_HEAD + _MEMBER * len(party)
    with_tracker = few if sheets and _tracker_height(sheets[-1]) < party_height else []
    with_party = few if party and not with_tracker else []
    contents += [Entry(title, "villains")] if with_party else []
    for number, sheet in enumerate(sheets):
        contents.append(Entry(sheet.title, f"tracker{number}"))
        pieces.append(tracker(builder, sheet, f"tracker{number}", with_tracker if sheet is sheets[-1] else []))
    if villains and not with_party:
        contents.append(Entry(title, "villains"))
        pieces += [] if with_tracker else [stat_blocks(builder, villains, title, "villains")]
    if builder.settings.system and (game := builder.settings.games.named(builder.settings.system)).screen(
        builder.ruleset(game.name).rulings
    ):
        contents.append(Entry("Rules screen", "screen"))
        pieces.append(screen(builder, game, "screen"))
    for page in adventures:
        place = builder.anchors[page.path]
        contents += [Entry(page.title, place), Entry("Its run sheet", f"run-{place}", 2)]
    opening = [party_summary(builder, party, "party", contents, with_party)] if party or contents[1:] else []
    name = adventures[0].title if len(adventures) == 1 else builder.settings.title or "Adventures"
    return [*([cover(builder, adventures, name)] if adventures else []), *opening, *pieces, *stories]
