"""What goes on each card. Text that does not fit on one, even in tight type, goes on to another."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.editions.pages import Page
from generator.people.sheets import item_blocks
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.fonts import POINT, covers, wrap
from generator.publish.printing.pictures import Picture
from generator.publish.printing.pieces.card_text import (
    FONT,
    LARGE,
    PLAIN,
    TIGHT,
    WIDTH,
    Content,
    Line,
    Paragraph,
    Row,
    Span,
    Type,
    block_content,
    broken,
    labelled,
    note_content,
    rows_of,
)
from generator.systems.contract import PEOPLE
from generator.systems.sheet import Block, Cards, Face, Facts, Glyph, Glyphs, Score, Scores, Sheet
from generator.words import capital

# These match cards.css. Lengths are in millimetres.
_HEIGHT, _SMALL_FACE = 73.5, 12.5
#: The height that each kind of art takes from the text. A small face stands beside the title instead.
_ART = {"playing": 54.5, "rune": 62.0, "meanings": 36.0, "picture": 33.0, "emblem": 26.0, "cameo": 41.0}


class Card(NamedTuple):
    """`art` is one of `_ART`, "face", "blank" or nothing. `back` names whoever is shown on the other side."""

    title: tuple[str, ...] = ()
    size: float = 0
    rows: tuple[Row, ...] = ()
    type: Type = PLAIN
    #: The lines under the title, beside a small face.
    about: tuple[Line, ...] = ()
    foot: str = ""
    art: str = ""
    face: Face | None = None
    glyph: Glyph | None = None
    picture: Picture | None = None
    #: The address of a drawn portrait or emblem.
    emblem: str = ""
    person: bool = False
    back: str = ""
    bookmark: str = ""

    @property
    def room(self) -> float:
        """The height that is left for its rows."""
        head = len(self.title) * self.size * 1.15 * POINT + len(self.about) * TIGHT.leading
        head = max(head, _SMALL_FACE) if self.art == "face" else head
        return _HEIGHT - (head + 2.6 if self.title else 0) - _ART.get(self.art, 0)


def cards_of(builder: DocumentBuilder, page: Page) -> list[Card]:
    """The cards for a person and any hand that they hold; for a hand or runes; or for an item or any other note."""
    if not page.record:
        content = [item for block in own_blocks(page) for item in block_content(block)]
        return _text_cards(builder, page, capital(page.field("type")), content)
    sheet = builder.sheet(page)
    if page.record["kind"] in PEOPLE:
        content = [item for block in sheet.blocks for item in block_content(block)]
        return _text_cards(builder, page, sheet.subtitle, content) + hand_cards(builder, page)
    dealt = any(isinstance(block, Cards) for block in sheet.blocks)  # How it was dealt needs no card.
    facts = [item for block in sheet.blocks if isinstance(block, Facts) and not dealt for item in block_content(block)]
    loose = hand_cards(builder, page)
    return loose + (_text_cards(builder, page, "", facts) if facts or page.prose.strip() or not loose else [])


def turn_card(builder: DocumentBuilder, page: Page) -> list[Card]:
    """A character's face and main numbers, which the GM can lay out in the order of play."""
    sheet = builder.sheet(page)
    rows = [block.scores for block in sheet.blocks if isinstance(block, Scores)][:2]
    bare = (Scores("", tuple(Score(score.label, score.value) for score in row)) for row in rows)
    content = [item for block in bare for item in block_content(block)]
    return _text_cards(builder, page._replace(text=""), sheet.subtitle, content)


def own_blocks(page: Page) -> tuple[Block, ...]:
    """An item's fields, such as its damage and its price."""
    return item_blocks(page.fields) if page.kind == "item" else ()


def deck_cards(builder: DocumentBuilder, deck: Sheet) -> list[Card]:
    return _loose_cards(builder, deck, "")


def hand_cards(builder: DocumentBuilder, page: Page) -> list[Card]:
    return _loose_cards(builder, builder.sheet(page), page.title)


def _text_cards(builder: DocumentBuilder, page: Page, about: str, content: list[Content]) -> list[Card]:
    """One card if there is any way to fit it all: first with smaller art, and then in tighter type."""
    may_be_secret = page.hidden or page.record or own_blocks(page) or "secret" in builder.body(page).html
    private = builder.edition.audience.gm and may_be_secret
    foot = "GM only" if private else _shortened(builder.settings.title)
    markup, picture = builder.prose(page), builder.own_picture(page)
    if markup.count("<img") > (markup.count(picture.url) if picture else 0):
        fault, remedy = (
            "its card has no room for the pictures in its text",
            "name one as its image, or use --as booklet",
        )
        builder.warn(page, fault, "![", remedy=remedy, code="left-out")
    notes = [item for item in note_content(markup) if not _says_only(item, foot, page.title)]
    titled, long_title = _titled(builder, page.title)
    person = page.kind in PEOPLE
    drawn = builder.portrait(page) if person else builder.emblem(page.title)
    plain = titled._replace(foot=foot, back=page.title, picture=picture, emblem=drawn, person=person)
    content, about_line = [*long_title, *content, *notes], Paragraph((Span(about, italic=True),))

    def layouts() -> Iterator[tuple[Card, list[Content]]]:
        if not plain.picture:
            yield plain._replace(art="cameo"), [about_line, *content]
        yield plain._replace(art="picture" if plain.picture else "emblem"), [about_line, *content]
        if (person or plain.picture) and len(about) < 70:
            room = WIDTH - _SMALL_FACE - 1.5
            beside, still_long = _titled(builder, page.title, room)
            small = plain._replace(art="face", about=broken(about_line.spans, room, TIGHT))
            for kind in () if still_long else (PLAIN, TIGHT):
                yield small._replace(title=beside.title, size=beside.size, type=kind), content
        for kind in () if plain.picture else (PLAIN, TIGHT):
            yield plain._replace(type=kind), [about_line, *content]

    fewest: list[Card] = []
    for card, said in layouts():
        cards = _filled(card._replace(bookmark=page.title), rows_of(said, card.type), plain)
        if len(cards) == 1:
            return cards
        if card.art != "cameo" and (not fewest or (card.art and len(cards) < len(fewest))):
            fewest = cards
    return fewest


def _says_only(item: Content, *words: str) -> bool:
    return isinstance(item, Paragraph) and "".join(span.text for span in item.spans).strip() in words


def _shortened(text: str) -> str:
    """Shortens text for the foot of a card, which only repeats what is said in full elsewhere."""
    lines = wrap(text, WIDTH - 16, FONT, 8)
    return lines[0].rstrip() + "…" if lines[1:] else text


def _titled(builder: DocumentBuilder, title: str, room: float = WIDTH) -> tuple[Card, list[Content]]:
    """An empty card with that title. One too long for three lines is also given in full, as the first paragraph."""
    family = builder.fonts.display
    plain = not covers(family, title)
    for size in (14, 12, 10):
        lines = wrap(title, room, "Spectral" if plain else family, size, [plain] * len(title))
        if len(lines) <= 1 + (size < 14) and all(line.endswith(" ") for line in lines[:-1]):
            break
    return Card(tuple(line.strip() for line in lines[:3]), size), [labelled(title, "")] if lines[3:] else []


def _filled(first: Card, rows: Iterable[Row], following: Card) -> list[Card]:
    """As many cards as the rows need. A short row is kept whole."""
    kind = first.type
    cards, room = [first], first.room
    for row in rows:
        while row.height(kind) > room + 1e-6:
            fitting = int((room - kind.gap) // kind.leading)
            if fitting > 1 and row.height(kind) > kind.gap + 3.5 * kind.leading:
                start, row = _split(row, fitting)
                cards[-1] = cards[-1]._replace(rows=(*cards[-1].rows, start))
            cards.append(following._replace(type=kind))
            room = following.room
        cards[-1] = cards[-1]._replace(rows=(*cards[-1].rows, row))
        room -= row.height(kind)
    if len(cards) == 1:
        return cards
    return [card._replace(foot=f"{card.foot} · {n} of {len(cards)}".lstrip(" ·")) for n, card in enumerate(cards, 1)]


def _split(row: Row, lines: int) -> tuple[Row, Row]:
    start = tuple(cell._replace(lines=cell.lines[:lines]) for cell in row.cells)
    rest = tuple(cell._replace(lines=cell.lines[lines:]) for cell in row.cells)
    return row._replace(lines=row.lines[:lines], cells=start), Row(row.lines[lines:], cells=rest)


def _loose_cards(builder: DocumentBuilder, sheet: Sheet, owner: str) -> list[Card]:
    """One card for each playing card and rune on a sheet."""
    cards = []
    for block in sheet.blocks:
        for face in block.faces if isinstance(block, Cards) else ():
            rows = rows_of([labelled("" if face.usable else "Cannot be used.", face.text)], LARGE, WIDTH - 12)
            first = Card(type=LARGE, art="playing", face=face, foot=_shortened(owner))
            cards += _filled(first, rows, _titled(builder, face.card)[0])
        for glyph in block.glyphs if isinstance(block, Glyphs) else ():
            cards += _rune_cards(builder, glyph, block.title.removesuffix("s"))
    return [cards[0]._replace(bookmark=sheet.title), *cards[1:]] if cards else []


def _rune_cards(builder: DocumentBuilder, glyph: Glyph, group: str) -> Sequence[Card]:
    titled, long_title = _titled(builder, capital(glyph.label))
    titled = titled._replace(type=LARGE, foot=_shortened(group) + " · GM only" * bool(glyph.text))
    meanings = [labelled("", capital(meaning)) for meaning in glyph.text.split("; ")]
    first = titled._replace(art="meanings" if glyph.text else "rune", glyph=glyph)
    return _filled(first, rows_of([*long_title, *meanings], LARGE), titled)
