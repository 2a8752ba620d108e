"""The documents that commands ask for, each put together from pieces."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from generator.campaign.settings import Settings
from generator.editions.audience import GM, Audience
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.people.records import public_record
from generator.problems import Problem
from generator.progress import Progress, unseen
from generator.publish.html.resolver import Bodies
from generator.publish.printing import books, gm_pages, sheets
from generator.publish.printing.card_pages import card_pages
from generator.publish.printing.cards import Card, cards_of, hand_cards
from generator.publish.printing.document import Document
from generator.publish.printing.pdf import write
from generator.publish.printing.press import Press
from generator.publish.printing.props import prop, props
from generator.systems.contract import PEOPLE, Record


def named(press: Press, what: str, pages: Sequence[Page] = ()) -> str:
    """A document's title."""
    return pages[0].title if len(pages) == 1 else ": ".join(filter(None, (press.settings.title, what)))


def characters(pages: Sequence[Page]) -> list[Page]:
    return [page for page in pages if page.record and page.record["kind"] == "character"]


def sheets_document(press: Press, pages: Sequence[Page]) -> Document:
    """Characters have a sheet each, and anyone else a stat block."""
    pieces = [sheets.character_sheet(press, page) for page in characters(pages)]
    if others := [page for page in pages if not characters([page])]:
        title = "Villains" if all(page.kind == "villain" for page in others) else "People"
        pieces += [books.stat_blocks(press, others[start : start + 24], title) for start in range(0, len(others), 24)]
    return press.document(named(press, "Characters", pages), pieces, bulk=True)


def cards_document(press: Press, cards: Sequence[Card], title: str, backs: str = "none") -> Document:
    return press.document(title, card_pages(press, cards, backs), bulk=True)


def sheet_document(edition: Edition, page: Page, bodies: Bodies | None = None, paper: str | None = None) -> Document:
    return sheets_document(Press(edition, bodies, paper), [page])


def booklet(
    edition: Edition, pages: Sequence[Page], title: str, bodies: Bodies | None = None, paper: str | None = None
) -> Document:
    press = Press(edition, bodies, paper)
    return press.document(title, books.book(press, pages, title))


def notes_document(
    edition: Edition, pages: Sequence[Page], title: str, bodies: Bodies | None = None, paper: str | None = None
) -> Document:
    """Dense columns, with no cover or contents."""
    press = Press(edition, bodies, paper)
    return press.document(title, [books.dense_notes(press, pages, title)])


def handouts(
    edition: Edition,
    pages: Sequence[tuple[Page, str]],
    bodies: Bodies | None = None,
    paper: str | None = None,
    readers: Mapping[str, Edition] | None = None,
) -> Document:
    """Each note starts a page, under its label. One whose label is in `readers` is set from that edition."""
    press, pieces = Press(edition, bodies, paper), []
    for page, label in pages:
        press.edition = (readers or {}).get(label, edition)
        pieces.append(
            prop(press, page, label, alone=True) if page.kind == "prop" else books.handout(press, page, label)
        )
    return press.document(named(press, "Handouts"), pieces)


def _for_players(press: Press, page: Page) -> Page:
    assert page.record
    return page._replace(
        record=public_record(page.record, press.ruleset(page.record["system"]).game), text="", hidden=""
    )


def _both_versions(press: Press, page: Page) -> list[Card]:
    """Runes are printed for the players and for the GM. A hand has only one version."""
    assert page.record
    whole, public = cards_of(press, page), hand_cards(press, _for_players(press, page))
    return whole if public == whole[: len(public)] else public + whole


def _campaign_cards(gm: Edition, players: Edition, bodies: Bodies | None, paper: str | None) -> Document | None:
    press, cards = Press(gm, bodies, paper), list[Card]()
    for page in (*gm.of_kind("villain"), *gm.of_kind("npc")):
        cards += cards_of(press, page) if page.record else []
    for page in gm.pages.values():
        if page.record and page.record["kind"] not in PEOPLE:
            cards += _both_versions(press, page)
        elif characters([page]):
            cards += hand_cards(press, page)
    # An item that the players may know of is printed as they know it, to be handed over.
    public = Press(players, bodies, paper)
    for page in gm.of_kind("item"):
        cards += cards_of(public, players.pages[page.path]) if page.path in players.pages else cards_of(press, page)
    press.absorb(public)
    return cards_document(press, cards, named(press, "Cards")) if cards else None


def campaign_documents(
    gm: Edition, players: Edition, faces: Edition, bodies: Bodies | None = None, paper: str | None = None
) -> dict[str, Document]:
    """What `build` puts in `print/`. Only `characters`, made from the players' edition alone, is safe for all."""
    documents = {}
    if party := characters(players.of_kind("character")):
        documents["characters"] = sheets_document(Press(players, bodies, paper), party)
    if cards := _campaign_cards(gm, players, bodies, paper):
        documents["cards"] = cards

    press = Press(faces, bodies, paper)
    whole_party = characters(gm.of_kind("character"))
    secrets = sheets.with_secrets([page for page in whole_party if page.path in players.pages])
    pieces = [sheets.tents(press, party)] if party else []
    pieces += [sheets.slips(press, secrets)] if secrets else []
    if pieces := pieces + props(press, faces.of_kind("prop")):
        documents["props"] = press.document(named(press, "Props"), pieces)

    press = Press(gm, bodies, paper)
    villains = [page for page in gm.of_kind("villain") if page.record]
    adventures = gm.of_kind("adventure")
    has_a_game = whole_party or villains or gm.settings.system
    if has_a_game and (pieces := gm_pages.gm_book(press, whole_party, villains, adventures)):
        documents["gm"] = press.document(named(press, "The GM's book"), pieces)
    return documents


def print_rolled(
    records: Sequence[Record],
    settings: Settings,
    out: Path,
    paper: str | None = None,
    progress: Progress = unseen,
    root: Path = Path(os.devnull),
) -> list[Problem]:
    """Records of one kind. `root` is the campaign whose own templates apply."""
    kind = records[0]["kind"]
    shown = [
        public_record(record, settings.games.named(record["system"])) if kind == "character" else record
        for record in records
    ]
    pages = [Page("", record.get("name", ""), kind, {}, record, "") for record in shown]
    press = Press(Edition(Audience() if kind == "character" else GM, settings, root, (), ()), None, paper)
    if kind in ("character", "villain"):
        return write(sheets_document(press, pages), out, progress)
    cards = [card for page in pages for card in (cards_of if kind in PEOPLE else _both_versions)(press, page)]
    return write(cards_document(press, cards, named(press, "Cards", pages)), out, progress)
