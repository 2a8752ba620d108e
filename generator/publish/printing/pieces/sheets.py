"""Character sheets, and the tents and slips that go to each player with them."""

from collections.abc import Sequence

from generator.editions.pages import Page
from generator.people.sheets import numbers_line
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.fonts import width
from generator.systems.contract import Game
from generator.systems.sheet import Block, Cards, Facts, Listing, Sheet

_STORY, _GEAR = ("Story", "Bonds"), "Gear"
_UNTOLD = Facts("Story", tuple((label, "") for label in ("Look", "Manner", "Motive", "Bonds")))
#: Fewer things than this leave lines for more.
_GEAR_LINES = 8


def _size_to_fit(builder: DocumentBuilder, name: str, room: float, largest: float, least: float) -> float:
    """The size in points at which a name takes one line. At the least, it takes more."""
    return round(max(least, min(largest, room / max(0.1, width(name.upper(), builder.fonts.display, 1)))), 1)


def _sheet(builder: DocumentBuilder, game: Game, sheet: Sheet, **values: object) -> Part:
    own = [block for block in sheet.blocks if block.title not in (*_STORY, _GEAR)]
    narrow: list[Block] = [block for block in own[1:] if not isinstance(block, Cards)]
    gear = [
        item for block in sheet.blocks if isinstance(block, Listing) and block.title == _GEAR for item in block.items
    ]
    markup = builder.render(
        "sheet",
        sheet=sheet,
        game=game.title,
        size=_size_to_fit(builder, sheet.title, 142, 32, 17),
        lead=own[:1],
        left=narrow[:1],
        right=narrow[1:],
        wide=[block for block in own[1:] if isinstance(block, Cards)],
        untold=[] if any(block.title == "Story" for block in sheet.blocks) else [_UNTOLD],
        story=[block for block in sheet.blocks if block.title in _STORY],
        gear=gear + [""] * max(1, _GEAR_LINES - len(gear)),
        **values,
    )
    return Part(markup, "sheet")


def character_sheet(builder: DocumentBuilder, page: Page) -> Part:
    """Even the GM's copy leaves out the secret, because sheets get handed round."""
    assert page.record
    record = {key: value for key, value in page.record.items() if key != "secret"}
    return _sheet(
        builder,
        builder.settings.games.named(record["system"]),
        builder.sheet(page._replace(record=record)),
        portrait=builder.picture_of(page),
        emblem=builder.emblem(page.title),
        player=record.get("player", ""),
        notes=builder.prose(page),
        gm=builder.edition.audience.gm,
    )


def blank_sheet(builder: DocumentBuilder, game: Game) -> Part:
    rulings = builder.ruleset(game.name).rulings
    sheet = Sheet("", "", game.blank(rulings), "character", game.reminders(rulings))
    emblem = builder.emblem(builder.settings.title)
    return _sheet(builder, game, sheet, portrait=None, emblem=emblem, player="", notes="", gm=False)


def tents(builder: DocumentBuilder, pages: Sequence[Page]) -> Part:
    """The table sees the name, and the player sees the numbers."""
    found = []
    for page in pages:
        record = page.record or {}
        known = record and not record.get("glimpsed")
        numbers = numbers_line(record, builder.ruleset(record["system"])) if known else ""
        builder.include(page)
        found.append(
            {
                "name": page.title,
                "about": builder.sheet(page).subtitle if record else "",
                "numbers": numbers,
                "emblem": builder.emblem(page.title),
                "size": _size_to_fit(builder, page.title, 135 if len(page.title) < 24 else 230, 46, 11),
            }
        )
    return Part(builder.render("table/tents", tents=found))


def with_secrets(pages: Sequence[Page]) -> list[Page]:
    return [page for page in pages if page.record and page.record.get("secret")]


def slips(builder: DocumentBuilder, pages: Sequence[Page]) -> Part:
    for page in pages:
        builder.include(page)
    found = [(page.title, page.record["secret"], builder.emblem(page.title)) for page in pages if page.record]
    return Part(builder.render("table/slips", slips=found))
