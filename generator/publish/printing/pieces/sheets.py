"""Character sheets, and the tents and slips that go to each player with them."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from generator.adventures.adventure import Hook
from generator.adventures.notes.reading import read_adventure
from generator.editions.audience import Audience
from generator.editions.cut import cut
from generator.editions.edition import Edition
from generator.editions.labels import sounds_secret
from generator.editions.page_parts.sheet_notes import sheet_notes
from generator.editions.pages import Page
from generator.people.sheets import numbers_line
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.fonts import width
from generator.systems import ANY
from generator.systems.contract import Game
from generator.systems.sheet import Block, Cards, Facts, Grid, Listing, Scores, Sheet, Track
from generator.text.notes import parse_note
from generator.text.plain import plain
from generator.words import fold

_STORY, _GEAR = ("Story", "Bonds"), "Gear"
_UNTOLD = Facts("Story", tuple((label, "") for label in ("Look", "Manner", "Motive", "Bonds")))
#: Fewer things than this leave lines for more.
_GEAR_LINES = 8
_SCORES_ACROSS = 8
#: The heights of a name tent and of a low one, and the most for a slip, in millimetres.
_TENT, _LOW_TENT, _SLIP = 79.3, 61.7, 58


def _size_to_fit(builder: DocumentBuilder, name: str, room: float, largest: float, least: float) -> float:
    """The size in points at which a name takes one line. At the least, it takes more."""
    return round(max(least, min(largest, room / max(0.1, width(name.upper(), builder.fonts.display, 1)))), 1)


def _in_rows(block: Block) -> list[Block]:
    """A long run of scores, as several rows of about the same length."""
    if not isinstance(block, Scores) or len(block.scores) <= _SCORES_ACROSS:
        return [block]
    across = ceil(len(block.scores) / ceil(len(block.scores) / _SCORES_ACROSS))
    rows = [Scores("", block.scores[start : start + across]) for start in range(0, len(block.scores), across)]
    return [rows[0]._replace(title=block.title), *rows[1:-1], rows[-1]._replace(note=block.note)]


def _needs_page_width(block: Block) -> bool:
    match block:
        case Scores():
            return len(block.scores) > 3
        case Track():
            return len(block.boxes) > 36
        case Facts():
            return block.columns
        case Grid():
            return len(block.header) > 7
    return isinstance(block, Cards)


def _lines(block: Block) -> float:
    """Roughly how many lines a block takes in half of the page's width."""
    match block:
        case Scores():
            return 4.5
        case Track():
            return 1.5 + 1.2 * ceil(len(block.boxes) / 15) + bool(block.note)
        case Facts():
            return 1.5 + sum(ceil((len(label) + len(text) + 1) / 52) + 0.2 for label, text in block.facts)
        case Listing():
            return 1.5 + sum(ceil((len(item) + 1) / 52) + 0.2 for item in block.items)
        case Grid():
            return 2.5 + len(block.rows)
    return 1.5 + len(repr(block)) / 52


def _balanced(blocks: Sequence[Block], gear: float, story: float) -> tuple[int, bool]:
    """How many blocks go in the left column, and whether the story does too, so that the two columns end level.

    The gear is always on the left. It and the story take that many lines.
    """
    lines = [_lines(block) for block in blocks]

    def longer_column(choice: tuple[int, bool]) -> float:
        turn, story_left = choice
        return max(gear + story * story_left + sum(lines[:turn]), story * (not story_left) + sum(lines[turn:]))

    return min(
        ((turn, story_left) for story_left in (False, True) for turn in range(len(lines) + 1)), key=longer_column
    )


def _is_best_first(lead: Sequence[Block]) -> bool:
    """Whether the first score is the highest, and so deserves a tint."""
    values = [str(score.value) for block in lead if isinstance(block, Scores) for score in block.scores]
    return all(map(str.isdecimal, values)) and values[:1] == sorted(values, key=int)[-1:]


def _sheet(builder: DocumentBuilder, game: Game, sheet: Sheet, **values: object) -> Part:
    own = [block for block in sheet.blocks if block.title not in (*_STORY, _GEAR)]
    lead = _in_rows(own.pop(0)) if own and isinstance(own[0], Scores) else []
    narrow = [block for block in own if not _needs_page_width(block)]
    wide = [
        row for block in own if _needs_page_width(block) and not isinstance(block, Cards) for row in _in_rows(block)
    ]
    story = [block for block in sheet.blocks if block.title in _STORY]
    gear = [
        item for block in sheet.blocks if isinstance(block, Listing) and block.title == _GEAR for item in block.items
    ]
    crowded = bool(wide or lead[1:] or narrow[3:])
    gear += [""] * max(1, (_GEAR_LINES // 2 if crowded else _GEAR_LINES) - len(gear))
    turn, story_left = _balanced(narrow, 1.5 + 1.2 * len(gear), sum(map(_lines, story)) or 9) if crowded else (1, False)
    markup = builder.render(
        "sheet",
        sheet=sheet,
        game=game.title * (game.name != ANY),
        size=_size_to_fit(builder, sheet.title, 142, 32, 17),
        crowded=crowded,
        lead=lead,
        best_first=_is_best_first(lead),
        story_left=story_left,
        left=narrow[:turn],
        right=narrow[turn:],
        wide=wide,
        hand=[block for block in own if isinstance(block, Cards)],
        untold=[] if any(block.title == "Story" for block in sheet.blocks) else [_UNTOLD],
        story=story,
        gear=gear,
        **values,
    )
    return Part(markup, "sheet")


def character_sheet(builder: DocumentBuilder, page: Page) -> Part:
    """A character's sheet. Even the GM's copy has no field that sounds secret, because sheets get handed round."""
    assert page.record
    record = {key: value for key, value in page.record.items() if not sounds_secret(key)}
    (game, rulings), sheet = builder.ruleset(record["system"]), builder.sheet(page._replace(record=record))
    if not any(isinstance(block, (Scores, Track)) for block in sheet.blocks):  # Their numbers are to be pencilled in.
        sheet = sheet._replace(blocks=(*game.blank(rulings), *sheet.blocks))
    return _sheet(
        builder,
        game,
        sheet,
        portrait=builder.own_picture(page),
        emblem=builder.portrait(page),
        player=record.get("player", ""),
        notes=builder.prose(page, sheet_notes(page, game.open_fields)),
        gm=builder.edition.audience.gm,
    )


def blank_sheet(builder: DocumentBuilder, game: Game) -> Part:
    rulings = builder.ruleset(game.name).rulings
    sheet = Sheet("", "", game.blank(rulings), "character", game.reminders(rulings))
    emblem = builder.emblem(builder.settings.title)
    return _sheet(builder, game, sheet, portrait=None, emblem=emblem, player="", notes="", gm=False)


def tents(builder: DocumentBuilder, pages: Sequence[Page]) -> Part:
    """Folding name cards, with the name towards the table and the numbers towards the player."""
    found, height = [], _tent_height(builder, len(pages))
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
                "emblem": builder.face(page),
                "size": _size_to_fit(builder, page.title, 135 if len(page.title) < 24 else 230, 46, 11)
                * (height / _TENT),
            }
        )
    return Part(builder.render("table/tents", tents=found, low=height == _LOW_TENT))


def _tent_height(builder: DocumentBuilder, count: int) -> float:
    """Tents are made lower where that saves a sheet of paper, as it does for a party of four."""
    page = builder.look.height - 30
    return min(_TENT, _LOW_TENT, key=lambda height: -(-count // max(1, page // height)))


def room_after_tents(builder: DocumentBuilder, count: int) -> float:
    """The millimetres that are left on the last page of that many tents."""
    page, height = builder.look.height - 30, _tent_height(builder, count)
    last = count % int(page // height)
    return page - last * height - 6 if last else 0


class Slip(NamedTuple):
    """What only one player is told: their character's secret, and why they are in each adventure."""

    page: Page
    secret: str
    hooks: list[str]


def slips_for(pages: Sequence[Page], gm: Edition) -> list[Slip]:
    """A slip for each character who has something to be told."""
    hooks = [hook for page in gm.of_kind("adventure") for hook in _hooks_to_give(page, gm)]
    found = [
        Slip(
            page, page.record.get("secret", ""), [plain(h.text) for h in hooks if fold(h.character) == fold(page.title)]
        )
        for page in pages
        if page.record
    ]
    return [slip for slip in found if slip.secret or slip.hooks]


def _hooks_to_give(adventure: Page, gm: Edition) -> tuple[Hook, ...]:
    """The hooks of an adventure that has not started, without any secret that is marked among them."""
    if read_adventure(adventure.text).has_started:
        return ()
    note = parse_note(adventure.source, gm.source(adventure.source))
    return read_adventure(cut(note.body, Audience()).text).hooks


def slips(builder: DocumentBuilder, told: Sequence[Slip]) -> Part:
    """A sheet of secret slips. It holds nothing else, since no player may see it before it is cut up."""
    for slip in told:
        builder.include(slip.page)
    page = builder.look.height - 42
    per_page = -(-len(told) // -(-len(told) // 7))
    # Everyone sees the outside of a slip, so its face comes from the builder's edition.
    found = [(slip, builder.face(builder.edition.by_source.get(slip.page.source, slip.page))) for slip in told]
    return Part(builder.render("table/slips", slips=found, height=round(min(_SLIP, page / per_page - 0.5), 1)), "slips")
