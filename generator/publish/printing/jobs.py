"""The documents that commands ask for, each put together from pieces."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from generator.campaign.settings import Settings
from generator.editions.audience import GM, Audience
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.people.records import public_record
from generator.publish.html.bodies import Bodies
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Document, Part
from generator.publish.printing.output import format_of
from generator.publish.printing.pictures import PinnedMap, svg_picture
from generator.publish.printing.pieces import books, gm_pages, sheets
from generator.publish.printing.pieces.card_pages import card_pages, filled_up
from generator.publish.printing.pieces.cards import Card, cards_of, hand_cards, turn_card
from generator.publish.printing.pieces.posters import poster
from generator.publish.printing.pieces.props import loose_prop, props
from generator.systems.contract import PEOPLE, Record

#: More cards than this, or more adventures in play, are a bulk job. WeasyPrint would take a second or more for
#: each adventure, and half of one for each sheet of cards.
BULK_CARDS, BULK_ADVENTURES = 108, 6
#: `build` makes its cards again whenever one of them changes, so it tags no more than this many.
_TAGGED_CARDS = 36


def named(builder: DocumentBuilder, what: str, pages: Sequence[Page] = ()) -> str:
    """A document's title."""
    return pages[0].title if len(pages) == 1 else ": ".join(filter(None, (builder.settings.title, what)))


def characters(pages: Sequence[Page]) -> list[Page]:
    return [page for page in pages if page.record and page.record["kind"] == "character"]


def sheet_pieces(builder: DocumentBuilder, pages: Sequence[Page]) -> list[Part]:
    """A sheet for each character, and a stat block for anyone else."""
    pieces = [sheets.character_sheet(builder, page) for page in characters(pages)]
    if others := [page for page in pages if not characters([page])]:
        title = "Villains" if all(page.kind == "villain" for page in others) else "People"
        pieces += [books.stat_blocks(builder, others[start : start + 24], title) for start in range(0, len(others), 24)]
    return pieces


def sheets_document(builder: DocumentBuilder, pages: Sequence[Page]) -> Document:
    return builder.document(named(builder, "Characters", pages), sheet_pieces(builder, pages), sheets=True)


def cards_document(builder: DocumentBuilder, cards: Sequence[Card], title: str, backs: str = "none") -> Document:
    return builder.document(title, card_pages(builder, cards, backs), sheets=True, bulk=len(cards) > BULK_CARDS)


def sheet_document(edition: Edition, page: Page, bodies: Bodies | None = None, paper: str | None = None) -> Document:
    return sheets_document(DocumentBuilder(edition, bodies, paper), [page])


def booklet(
    edition: Edition, pages: Sequence[Page], title: str, bodies: Bodies | None = None, paper: str | None = None
) -> Document:
    builder = DocumentBuilder(edition, bodies, paper)
    return builder.document(title, books.book(builder, pages, title))


def notes_document(
    edition: Edition, pages: Sequence[Page], title: str, bodies: Bodies | None = None, paper: str | None = None
) -> Document:
    """Dense columns, with no cover or contents."""
    builder = DocumentBuilder(edition, bodies, paper)
    return builder.document(title, [books.dense_notes(builder, pages, title)])


def handouts(
    edition: Edition,
    pages: Sequence[tuple[Page, str]],
    bodies: Bodies | None = None,
    paper: str | None = None,
    readers: Mapping[str, Edition] | None = None,
) -> Document:
    """Each note starts a page, under its label. One whose label is in `readers` is set from that edition."""
    builder, pieces = DocumentBuilder(edition, bodies, paper), []
    for page, label in pages:
        # A builder remembers what it has looked up, so no two readers may share one.
        own = DocumentBuilder((readers or {}).get(label, edition), builder.bodies, paper)
        pieces.append(loose_prop(own, page, label) if page.kind == "prop" else books.handout(own, page, label))
        builder.absorb(own)
    return builder.document(named(builder, "Handouts"), pieces)


def _for_players(builder: DocumentBuilder, page: Page) -> Page:
    assert page.record
    return page._replace(
        record=public_record(page.record, builder.ruleset(page.record["system"]).game), text="", hidden=""
    )


def _both_versions(builder: DocumentBuilder, page: Page) -> list[Card]:
    """The cards of a hand, or of runes both as the players see them and with their meanings."""
    assert page.record
    whole, public = cards_of(builder, page), hand_cards(builder, _for_players(builder, page))
    return whole if public == whole[: len(public)] else public + whole


def _campaign_cards(gm: Edition, players: Edition, bodies: Bodies | None, paper: str | None) -> Document | None:
    builder, cards = DocumentBuilder(gm, bodies, paper), list[Card]()
    for page in (*gm.of_kind("villain"), *gm.of_kind("npc")):
        cards += cards_of(builder, page) if page.record else []
    for page in gm.pages.values():
        if page.record and page.record["kind"] not in PEOPLE:
            cards += _both_versions(builder, page)
        elif characters([page]):
            cards += hand_cards(builder, page)
    # An item that the players may know of is printed as they know it, to be handed over.
    public = DocumentBuilder(players, bodies, paper)
    for page in gm.of_kind("item"):
        cards += cards_of(public, known) if (known := players.by_source.get(page.source)) else cards_of(builder, page)
    party = characters(players.of_kind("character"))
    turns = [card for page in party for card in turn_card(public, page)] if len(party) <= -len(cards) % 9 else []
    builder.absorb(public)
    sheets_of_cards = card_pages(builder, filled_up(cards, turns))
    return (
        builder.document(named(builder, "Cards"), sheets_of_cards, bulk=len(cards) > _TAGGED_CARDS) if cards else None
    )


def campaign_documents(
    gm: Edition, players: Edition, faces: Edition, bodies: Bodies | None = None, paper: str | None = None
) -> dict[str, Document]:
    """What `build` puts in `print/`. Only `characters`, made from the players' edition alone, is safe for all."""
    documents, adventures = {}, gm.of_kind("adventure")
    bulk = len(adventures) > BULK_ADVENTURES
    if party := characters(players.of_kind("character")):
        documents["characters"] = sheets_document(DocumentBuilder(players, bodies, paper), party)
    if cards := _campaign_cards(gm, players, bodies, paper):
        documents["cards"] = cards

    builder = DocumentBuilder(faces, bodies, paper)
    whole_party = characters(gm.of_kind("character"))
    told = sheets.slips_for([page for page in whole_party if page.path in players.by_source], gm)
    pieces = [sheets.slips(builder, told)] if told else []
    pieces += [sheets.tents(builder, party)] if party else []
    if pieces := pieces + props(builder, faces.of_kind("prop"), sheets.room_after_tents(builder, len(party))):
        documents["props"] = builder.document(named(builder, "Props"), pieces, bulk=bulk)

    builder = DocumentBuilder(gm, bodies, paper)
    villains = [page for page in gm.of_kind("villain") if page.record]
    has_a_game = whole_party or villains or gm.settings.system
    if has_a_game and (pieces := gm_pages.gm_book(builder, whole_party, villains, adventures)):
        documents["gm"] = builder.document(named(builder, "The GM's book"), pieces, bulk=bulk)
    return documents


def rolled_document(
    records: Sequence[Record], settings: Settings, out: Path, paper: str | None = None, root: Path = Path(os.devnull)
) -> Document:
    """Records of one kind, made ready for the file `out`. `root` is the campaign whose own templates apply."""
    kind = records[0]["kind"]
    shown = [
        public_record(record, settings.games.named(record["system"]), also=record) if kind == "character" else record
        for record in records
    ]
    pages = [Page("", record.get("name", ""), kind, {}, record, "") for record in shown]
    edition = Edition(Audience() if kind == "character" else GM, settings, root, (), ())
    builder = DocumentBuilder(edition, None, paper, as_pictures=format_of(out) == "png")
    if kind in ("character", "villain"):
        return sheets_document(builder, pages)
    cards = [card for page in pages for card in (cards_of if kind in PEOPLE else _both_versions)(builder, page)]
    return cards_document(builder, cards, named(builder, "Cards", pages))


def drawing_document(svg: str, title: str, settings: Settings, out: Path, paper: str | None = None) -> Document:
    """A drawing as large as one page allows, made ready for the file `out`."""
    edition = Edition(GM, settings, Path(os.devnull), (), ())
    builder = DocumentBuilder(edition, None, paper, as_pictures=format_of(out) == "png")
    return builder.document(
        title, poster(builder, PinnedMap(title, svg_picture(svg.encode(), builder.fonts.body)), ""), sheets=True
    )
