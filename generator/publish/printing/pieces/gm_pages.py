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
from generator.systems.sheet import Grid, Sheet
from generator.week.run_sheet import run_sheet as run_sheet_text
from generator.words import capital

#: A rules screen of fewer characters than this has room for larger type.
_FULL_SCREEN = 1800
#: More villains than this have a chapter of their own.
_FEW_VILLAINS = 2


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
    builder: DocumentBuilder, pages: Sequence[Page], place: str = "", contents: Sequence[Entry] = ()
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
    return Part(builder.render("book/party", members=members, place=place, contents=contents), "jotter", "The party")


def trackers(builder: DocumentBuilder, pages: Sequence[Page]) -> list[Sheet]:
    found: list[Sheet] = []
    for system in dict.fromkeys(page.record["system"] for page in pages if page.record):
        party = [Complete({"name": p.title} | p.record) for p in pages if p.record and p.record["system"] == system]
        try:
            found += builder.settings.games.named(system).trackers(party, builder.edition.context(system))
        except Refusal as refusal:
            builder.problems |= dict.fromkeys(problem._replace(warning=True) for problem in refusal.problems)
    return found


def tracker(builder: DocumentBuilder, sheet: Sheet, place: str = "") -> Part:
    return Part(builder.render("book/tracker", sheet=sheet, place=place), "jotter", sheet.title)


def gm_book(
    builder: DocumentBuilder, party: Sequence[Page], villains: Sequence[Page], adventures: Sequence[Page]
) -> list[Part]:
    """All that the GM needs tonight, with no villain twice. What comes before the adventures shares pages."""
    builder.give_anchors([*villains, *adventures])
    stories, front, contents = [], [], []
    for page in adventures:
        stories.append(adventure(builder, page, alone=len(adventures) == 1))
        stories.append(run_sheet(builder, page, f"run-{builder.anchors[page.path]}"))
    sheets = trackers(builder, [*party, *villains] if party else [])
    villains = [page for page in villains if page.path not in builder.shown]
    title = "Other villains" if builder.shown else "Villains"
    if 0 < len(villains) <= _FEW_VILLAINS:
        contents.append(Entry(title, "villains"))
        blocks = [Markup(article(builder, page)) for page in villains]
        front.append(Part(builder.render("book/villains", title=title, blocks=blocks), "jotter", title))
    for number, sheet in enumerate(sheets):
        contents.append(Entry(sheet.title, f"tracker{number}"))
        front.append(tracker(builder, sheet, f"tracker{number}"))
    if builder.settings.system and (game := builder.settings.games.named(builder.settings.system)).screen(
        builder.ruleset(game.name).rulings
    ):
        contents.append(Entry("Rules screen", "screen"))
        front.append(screen(builder, game, "screen"))
    if len(villains) > _FEW_VILLAINS:
        contents.append(Entry(title, "villains"))
        stories.insert(0, stat_blocks(builder, villains, title, "villains"))
    for page in adventures:
        place = builder.anchors[page.path]
        contents += [Entry(page.title, place), Entry("Its run sheet", f"run-{place}", 2)]
    if party or sum(entry.level == 1 for entry in contents) > 1:
        front.insert(0, party_summary(builder, party, "party", contents))
    name = adventures[0].title if len(adventures) == 1 else builder.settings.title or "Adventures"
    return [*([cover(builder, adventures, name)] if adventures else []), *_sharing_pages(builder, front), *stories]


def _sharing_pages(builder: DocumentBuilder, pieces: Sequence[Part]) -> list[Part]:
    """The pieces as one part, in which each is kept whole but need not start a page."""
    markup = builder.render("book/runs", runs=[Markup(piece.markup) for piece in pieces])
    return [Part(markup, "jotter", pieces[0].heading)] if pieces else []
