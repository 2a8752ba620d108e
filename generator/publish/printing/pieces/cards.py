"""What goes on each card. Text is wrapped here, so that what does not fit is known, and goes on the next card."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.editions.pages import Page
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.fonts import POINT, covers, wrap
from generator.publish.printing.markup import paragraphs
from generator.publish.printing.pictures import Picture
from generator.systems.contract import PEOPLE
from generator.systems.sheet import (
    Block,
    Cards,
    Chart,
    Face,
    Facts,
    Glyph,
    Glyphs,
    Grid,
    Listing,
    Prose,
    Scores,
    Sheet,
    Track,
)
from generator.words import capital

# These match cards.css. Sizes are in points, and lengths in millimetres.
_FACE, _SIZE, _LEADING, _GAP = "Alegreya Sans", 8.5, 3.2, 0.6
#: Playing cards and runes say less, in larger type. Their art is counted as taller to allow for it.
_LARGER = 9.5
_WIDTH, _HEIGHT, _VALUE, _BOX = 52.0, 73.5, 9.0, 4.3
_ART = {"playing": 56.5, "rune": 62.0, "meanings": 40.0, "picture": 33.0, "emblem": 26.0}


class Row(NamedTuple):
    """Wrapped text, each line as its bold start and the rest. It may stand beside a `value`, or be a `track`."""

    lines: tuple[tuple[str, str], ...] = ()
    value: str = ""
    track: tuple[tuple[str, bool], ...] = ()

    @property
    def height(self) -> float:
        return _GAP + max(len(self.lines) * _LEADING, _BOX if self.value or self.track else 0)


class Card(NamedTuple):
    """`art` is one of `_ART`, or nothing. `back` names whoever is shown on the other side."""

    title: tuple[str, ...] = ()
    size: float = 0
    rows: tuple[Row, ...] = ()
    foot: str = ""
    art: str = ""
    face: Face | None = None
    glyph: Glyph | None = None
    picture: Picture | None = None
    emblem: str = ""
    back: str = ""
    bookmark: str = ""


def _text(label: str, text: str, value: str = "", room: float = _WIDTH) -> Row:
    label = " ".join(label.split())
    whole, bold, lines = " ".join(f"{label} {text}".split()), len(label), []
    for line in wrap(whole, room - _VALUE * bool(value), _FACE, _SIZE, bold):
        lines.append((line[: max(0, bold)], line[max(0, bold) :].rstrip()))
        bold -= len(line)
    return Row(tuple(lines), value)


def _rows(block: Block) -> Iterator[Row]:
    match block:
        case Scores():
            for score in block.scores:
                yield _text(score.label, " · ".join(filter(None, (score.odds, score.note))), score.value or " ")
        case Track() if all(len(box) < 3 for box in block.boxes):
            yield _text(f"{block.title} {len(block.boxes)}", block.note)
            boxes = [(box, place < block.marked) for place, box in enumerate(block.boxes)]
            across = int(_WIDTH // _BOX)
            yield from (Row(track=tuple(boxes[start : start + across])) for start in range(0, len(boxes), across))
        case Track():
            yield Row(track=tuple((box, place < block.marked) for place, box in enumerate(block.boxes)))
            yield _text("", block.note)
        case Facts():
            yield from (_text(label, text) for label, text in block.facts)
        case Listing():
            yield _text(block.title, "; ".join(filter(None, (*block.items, block.note))))
        case Grid():
            yield _text(block.title, " · ".join(block.header))
            yield from (_text(row[0], " · ".join(row[1:])) for row in block.rows)
        case Chart():
            yield _text(block.title, "; ".join(f"{label} {chance:.0%}" for label, chance in block.bars))
        case Prose():
            yield _text(block.title, block.text)


def _shortened(text: str) -> str:
    """For the foot of a card, which only repeats what is said in full elsewhere."""
    lines = wrap(text, _WIDTH - 16, _FACE, 8)
    return lines[0].rstrip() + "…" if lines[1:] else text


def _titled(builder: DocumentBuilder, title: str) -> tuple[Card, list[Row]]:
    """A title too long for three lines is also given in full as the first row."""
    family = builder.fonts.display
    plain = not covers(family, title)
    for size in (14, 12, 10):
        lines = wrap(title, _WIDTH, "Spectral" if plain else family, size, len(title) * plain)
        if len(lines) <= 1 + (size < 14) and all(line.endswith(" ") for line in lines[:-1]):
            break
    return Card(tuple(line.strip() for line in lines[:3]), size), [_text(title, "")] if lines[3:] else []


def _room(card: Card) -> float:
    title = len(card.title) * card.size * 1.15 * POINT + 2.6 if card.title else 0
    return _HEIGHT - title - _ART.get(card.art, 0)


def _filled(first: Card, rows: Iterable[Row], following: Card) -> list[Card]:
    """As many cards as the rows need. A short row is kept whole."""
    cards, room = [first], _room(first)
    for row in (row for row in rows if row.lines or row.track):
        while row.height > room:
            fitting = int((room - _GAP) // _LEADING)
            if len(row.lines) > 3 and fitting > 1:
                cards[-1] = cards[-1]._replace(rows=(*cards[-1].rows, row._replace(lines=row.lines[:fitting])))
                row = Row(row.lines[fitting:])
            cards.append(following)
            room = _room(following)
        cards[-1] = cards[-1]._replace(rows=(*cards[-1].rows, row))
        room -= row.height
    if len(cards) == 1:
        return cards
    return [card._replace(foot=f"{card.foot} · {n} of {len(cards)}".lstrip(" ·")) for n, card in enumerate(cards, 1)]


def _text_cards(builder: DocumentBuilder, page: Page, about: str, rows: list[Row]) -> list[Card]:
    following, long_title = _titled(builder, page.title)
    private = builder.edition.audience.gm and (page.hidden or page.record or "secret" in builder.body(page).html)
    foot = "GM only" if private else _shortened(builder.settings.title)
    picture = builder.picture_of(page)
    following = following._replace(foot=foot, back=page.title, picture=picture)
    notes = [pair for pair in paragraphs(builder.prose(page)) if pair != (foot, "")]
    rows = [*long_title, _text("", about), *rows, *(_text(*pair) for pair in notes)]
    first = following._replace(art="picture" if picture else "", bookmark=page.title)
    if not picture and sum(row.height for row in rows) <= _room(first) - _ART["emblem"]:
        first = first._replace(art="emblem", emblem=builder.emblem(page.title))
    return _filled(first, rows, following)


def _loose_cards(builder: DocumentBuilder, sheet: Sheet, owner: str) -> list[Card]:
    """One card for each playing card and rune on a sheet."""
    cards = []
    for block in sheet.blocks:
        for face in block.faces if isinstance(block, Cards) else ():
            row = _text("" if face.usable else "Cannot be used.", face.text, room=(_WIDTH - 12) * _SIZE / _LARGER)
            first = Card(art="playing", face=face, foot=_shortened(owner))
            cards += _filled(first, [row], _titled(builder, face.card)[0])
        for glyph in block.glyphs if isinstance(block, Glyphs) else ():
            titled, long_title = _titled(builder, capital(glyph.label))
            titled = titled._replace(foot=_shortened(block.title.removesuffix("s")) + " · GM only" * bool(glyph.text))
            rows = [
                *long_title,
                *(_text("", capital(meaning), room=_WIDTH * _SIZE / _LARGER) for meaning in glyph.text.split("; ")),
            ]
            cards += _filled(titled._replace(art="meanings" if glyph.text else "rune", glyph=glyph), rows, titled)
    return [cards[0]._replace(bookmark=sheet.title), *cards[1:]] if cards else []


def deck_cards(builder: DocumentBuilder, deck: Sheet) -> list[Card]:
    return _loose_cards(builder, deck, "")


def hand_cards(builder: DocumentBuilder, page: Page) -> list[Card]:
    return _loose_cards(builder, builder.sheet(page), page.title)


def cards_of(builder: DocumentBuilder, page: Page) -> list[Card]:
    """A person and any hand that they hold; a hand or runes; or an item, or any other note."""
    if not page.record:
        return _text_cards(builder, page, capital(page.field("type")), [])
    sheet = builder.sheet(page)
    if page.record["kind"] in PEOPLE:
        rows = [row for block in sheet.blocks for row in _rows(block)]
        return _text_cards(builder, page, sheet.subtitle, rows) + hand_cards(builder, page)
    dealt = any(isinstance(block, Cards) for block in sheet.blocks)  # How it was dealt needs no card.
    rows = [row for block in sheet.blocks if isinstance(block, Facts) and not dealt for row in _rows(block)]
    loose = hand_cards(builder, page)
    return loose + (_text_cards(builder, page, "", rows) if rows or page.prose.strip() or not loose else [])
