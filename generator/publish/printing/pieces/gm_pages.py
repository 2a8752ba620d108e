"""What the GM keeps behind the screen, piece by piece and as one book."""

from collections.abc import Sequence

from markupsafe import Markup

from generator.editions.pages import Page
from generator.people.sheets import numbers_line
from generator.problems import Refusal
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.pieces.books import Entry, article, chapter, cover, note_chapter, stat_blocks
from generator.systems.contract import Game
from generator.systems.sheet import Grid, Sheet
from generator.week.run_sheet import run_sheet as run_sheet_text
from generator.words import capital

#: A rules screen of fewer characters than this has room for larger type.
_FULL_SCREEN = 1800


def run_sheet(builder: DocumentBuilder, page: Page, place: str = "") -> Part:
    part = chapter(builder, page.title, builder.prose(page, run_sheet_text(page)), place, "dense", "Run sheet")
    return part._replace(heading=f"Run sheet: {page.title}")


def screen(builder: DocumentBuilder, game: Game, place: str = "") -> Part:
    """A game's rules on one page: those in words, and then its tables."""
    blocks = game.screen(builder.ruleset(game.name).rulings)
    tables = [block for block in blocks if isinstance(block, Grid)]
    words = [block for block in blocks if not isinstance(block, Grid)]
    roomy = len(repr(blocks)) < _FULL_SCREEN
    markup = builder.render("book/screen", game=game, words=words, tables=tables, roomy=roomy, place=place)
    return Part(markup, "book", "Rules screen")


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
        state = game.condition(record, rulings) if builder.edition.audience.gm else ""
        members.append((sheet, builder.face(page), numbers_line(record, ruleset), capital(state), lines))
    return Part(builder.render("book/party", members=members, place=place, contents=contents), "jotter", "The party")


def trackers(builder: DocumentBuilder, pages: Sequence[Page]) -> list[Sheet]:
    found: list[Sheet] = []
    for system in dict.fromkeys(page.record["system"] for page in pages if page.record):
        party = [{"name": p.title} | p.record for p in pages if p.record and p.record["system"] == system]
        try:
            found += builder.settings.games.named(system).trackers(party, builder.edition.context(system))
        except Refusal as refusal:
            builder.problems |= dict.fromkeys(problem._replace(warning=True) for problem in refusal.problems)
    return found


def tracker(builder: DocumentBuilder, sheet: Sheet, place: str = "", foes: Sequence[Page] = ()) -> Part:
    blocks = [Markup(article(builder, foe)) for foe in foes]
    return Part(builder.render("book/tracker", sheet=sheet, place=place, foes=blocks), "jotter", sheet.title)


def gm_book(
    builder: DocumentBuilder, party: Sequence[Page], villains: Sequence[Page], adventures: Sequence[Page]
) -> list[Part]:
    """All that the GM needs tonight, with no villain twice. One or two share the page on which a fight is tracked."""
    builder.give_anchors([*villains, *adventures])
    stories, pieces, contents, foes = [], [], [], villains
    for page in adventures:
        stories += [
            note_chapter(builder, page, kicker="Adventure"),
            run_sheet(builder, page, f"run-{builder.anchors[page.path]}"),
        ]
    villains = [page for page in villains if page.path not in builder.shown]
    title, sheets = (
        "Other villains" if builder.shown else "Villains",
        trackers(builder, [*party, *foes] if party else []),
    )
    sharing = villains if len(sheets) == 1 and len(villains) <= 2 else []
    for number, sheet in enumerate(sheets):
        contents.append(Entry(sheet.title, f"tracker{number}"))
        pieces.append(tracker(builder, sheet, f"tracker{number}", sharing))
    if villains:
        contents.append(Entry(title, "villains"))
        pieces += [] if sharing else [stat_blocks(builder, villains, title, "villains")]
    if builder.settings.system and (game := builder.settings.games.named(builder.settings.system)).screen(
        builder.ruleset(game.name).rulings
    ):
        contents.append(Entry("Rules screen", "screen"))
        pieces.append(screen(builder, game, "screen"))
    for page in adventures:
        place = builder.anchors[page.path]
        contents += [Entry(page.title, place), Entry("Its run sheet", f"run-{place}", 2)]
    opening = [party_summary(builder, party, "party", contents)] if party or contents[1:] else []
    name = adventures[0].title if len(adventures) == 1 else builder.settings.title or "Adventures"
    return [*([cover(builder, adventures, name)] if adventures else []), *opening, *pieces, *stories]
