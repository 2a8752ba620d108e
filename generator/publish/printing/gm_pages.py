"""What the GM keeps behind the screen, piece by piece and as one book."""

from collections.abc import Sequence

from markupsafe import Markup

from generator.editions.pages import Page
from generator.people.sheets import numbers_line
from generator.problems import Refusal
from generator.publish.printing.books import Entry, article, chapter, give_places, note_chapter, stat_blocks
from generator.publish.printing.press import Press
from generator.systems.contract import Game
from generator.systems.sheet import Grid, Sheet
from generator.week.run_sheet import run_sheet as run_sheet_text
from generator.words import capital

#: A rules screen of fewer characters than this has room for larger type.
_FULL_SCREEN = 1800


def run_sheet(press: Press, page: Page, place: str = "") -> str:
    return chapter(press, page.title, press.prose(page, run_sheet_text(page)), place, "dense", "Run sheet")


def screen(press: Press, game: Game, place: str = "") -> str:
    """The rules in words come first, and then the tables."""
    blocks = game.screen(press.ruleset(game.name).rulings)
    tables = [block for block in blocks if isinstance(block, Grid)]
    words = [block for block in blocks if not isinstance(block, Grid)]
    return press.render(
        "book/screen", game=game, words=words, tables=tables, roomy=len(repr(blocks)) < _FULL_SCREEN, place=place
    )


def party_summary(press: Press, pages: Sequence[Page], place: str = "", contents: Sequence[Entry] = ()) -> str:
    members = []
    for page in pages:
        assert page.record
        game, rulings = ruleset = press.ruleset(page.record["system"])
        sheet, record = press.sheet(page), page.record
        lines = [(capital(key), record[key]) for key in ("player", "motive", "secret") if record.get(key)]
        lines += [("Bond", bond) for bond in record.get("bonds", ())]
        state = game.condition(record, rulings) if press.edition.audience.gm else ""
        members.append((sheet, press.emblem(page.title), numbers_line(record, ruleset), capital(state), lines))
    return press.render("book/party", members=members, place=place, contents=contents)


def trackers(press: Press, pages: Sequence[Page]) -> list[Sheet]:
    found: list[Sheet] = []
    for system in dict.fromkeys(page.record["system"] for page in pages if page.record):
        party = [{"name": p.title} | p.record for p in pages if p.record and p.record["system"] == system]
        try:
            found += press.settings.games.named(system).trackers(party, press.edition.context(system))
        except Refusal as refusal:
            press.problems |= dict.fromkeys(problem._replace(warning=True) for problem in refusal.problems)
    return found


def tracker(press: Press, sheet: Sheet, place: str = "", foes: Sequence[Page] = ()) -> str:
    return press.render("book/tracker", sheet=sheet, place=place, foes=[Markup(article(press, foe)) for foe in foes])


def gm_book(press: Press, party: Sequence[Page], villains: Sequence[Page], adventures: Sequence[Page]) -> list[str]:
    """It has no cover, and no villain twice. One or two of them share the page on which a fight is tracked."""
    give_places(press, [*villains, *adventures])
    stories, pieces, contents = [], [], []
    for page in adventures:
        stories += [
            note_chapter(press, page, kicker="Adventure"),
            run_sheet(press, page, f"run-{press.places[page.path]}"),
        ]
    villains = [page for page in villains if page.path not in press.shown]
    title, sheets = "Other villains" if press.shown else "Villains", trackers(press, party)
    sharing = villains if len(sheets) == 1 and len(villains) <= 2 else []
    for number, sheet in enumerate(sheets):
        contents.append(Entry(sheet.title, f"tracker{number}"))
        pieces.append(tracker(press, sheet, f"tracker{number}", sharing))
    if villains:
        contents.append(Entry(title, "villains"))
        pieces += [] if sharing else [stat_blocks(press, villains, title, "villains")]
    if press.settings.system and (game := press.settings.games.named(press.settings.system)).screen(
        press.ruleset(game.name).rulings
    ):
        contents.append(Entry("Rules screen", "screen"))
        pieces.append(screen(press, game, "screen"))
    for page in adventures:
        place = press.places[page.path]
        contents += [Entry(page.title, place), Entry("Its run sheet", f"run-{place}", 2)]
    opening = [party_summary(press, party, "party", contents)] if party or contents[1:] else []
    return [*opening, *pieces, *stories]
