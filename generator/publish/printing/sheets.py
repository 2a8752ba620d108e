"""Character sheets, and the tents and slips that go to each player with them."""

from collections.abc import Sequence

from generator.editions.pages import Page
from generator.people.sheets import numbers_line
from generator.publish.art.themes import THEMES
from generator.publish.printing.fonts import width
from generator.publish.printing.press import Press
from generator.systems.contract import Game
from generator.systems.sheet import Block, Cards, Facts, Listing, Sheet

_STORY, _GEAR = ("Story", "Bonds"), "Gear"
_UNTOLD = Facts("Story", tuple((label, "") for label in ("Look", "Manner", "Motive", "Bonds")))
#: Fewer things than this leave lines for more.
_GEAR_LINES = 8


def _size_to_fit(press: Press, name: str, room: float, largest: float, least: float) -> float:
    """The size in points at which a name takes one line. At the least, it takes more."""
    return round(max(least, min(largest, room / max(0.1, width(name.upper(), THEMES[press.theme].display, 1)))), 1)


def _sheet(press: Press, game: Game, sheet: Sheet, **values: object) -> str:
    own = [block for block in sheet.blocks if block.title not in (*_STORY, _GEAR)]
    narrow: list[Block] = [block for block in own[1:] if not isinstance(block, Cards)]
    gear = [
        item for block in sheet.blocks if isinstance(block, Listing) and block.title == _GEAR for item in block.items
    ]
    return press.render(
        "sheet",
        sheet=sheet,
        game=game.title,
        size=_size_to_fit(press, sheet.title, 142, 32, 17),
        lead=own[:1],
        left=narrow[:1],
        right=narrow[1:],
        wide=[block for block in own[1:] if isinstance(block, Cards)],
        untold=[] if any(block.title == "Story" for block in sheet.blocks) else [_UNTOLD],
        story=[block for block in sheet.blocks if block.title in _STORY],
        gear=gear + [""] * max(1, _GEAR_LINES - len(gear)),
        **values,
    )


def character_sheet(press: Press, page: Page) -> str:
    """Even the GM's copy leaves out the secret, because sheets get handed round."""
    assert page.record
    record = {key: value for key, value in page.record.items() if key != "secret"}
    return _sheet(
        press,
        press.settings.games.named(record["system"]),
        press.sheet(page._replace(record=record)),
        portrait=press.picture_of(page),
        emblem=press.emblem(page.title),
        player=record.get("player", ""),
        notes=press.prose(page),
        gm=press.edition.audience.gm,
    )


def blank_sheet(press: Press, game: Game) -> str:
    rulings = press.ruleset(game.name).rulings
    sheet = Sheet("", "", game.blank(rulings), "character", game.reminders(rulings))
    emblem = press.emblem(press.settings.title)
    return _sheet(press, game, sheet, portrait=None, emblem=emblem, player="", notes="", gm=False)


def tents(press: Press, pages: Sequence[Page]) -> str:
    """The table sees the name, and the player sees the numbers."""
    found = []
    for page in pages:
        record = page.record or {}
        known = record and not record.get("glimpsed")
        numbers = numbers_line(record, press.ruleset(record["system"])) if known else ""
        press.take(page)
        found.append(
            {
                "name": page.title,
                "about": press.sheet(page).subtitle if record else "",
                "numbers": numbers,
                "emblem": press.emblem(page.title),
                "size": _size_to_fit(press, page.title, 135 if len(page.title) < 24 else 230, 46, 11),
            }
        )
    return press.render("table/tents", tents=found)


def with_secrets(pages: Sequence[Page]) -> list[Page]:
    return [page for page in pages if page.record and page.record.get("secret")]


def slips(press: Press, pages: Sequence[Page]) -> str:
    for page in pages:
        press.take(page)
    found = [(page.title, page.record["secret"], press.emblem(page.title)) for page in pages if page.record]
    return press.render("table/slips", slips=found)
