"""What each `print --as` makes."""

from collections.abc import Sequence

from generator.editions.pages import Page
from generator.problems import Misuse, Problem, Refusal
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Document
from generator.publish.printing.jobs import cards_document, characters, named, sheets_document
from generator.publish.printing.pieces import books, gm_pages, sheets
from generator.publish.printing.pieces.cards import cards_of, deck_cards
from generator.publish.printing.pieces.props import props
from generator.systems.contract import PEOPLE, Game


def piece_for(pages: Sequence[Page]) -> str:
    """What suits these notes best."""
    if all(page.kind == "prop" for page in pages):
        return "prop"
    if all(page.record and page.kind in PEOPLE for page in pages):
        return "cards" if all(page.kind == "npc" for page in pages) else "sheet"
    return "cards" if all(page.record or page.kind == "item" for page in pages) else "booklet"


def from_game(builder: DocumentBuilder, piece: str, game: Game, backs: str) -> Document:
    if piece == "blank":
        return builder.document(named(builder, "Character sheet"), [sheets.blank_sheet(builder, game)])
    if piece == "screen":
        return builder.document(f"{game.title}: Rules screen", [gm_pages.screen(builder, game)])
    if not (deck := game.deck(builder.ruleset(game.name).rulings)):
        raise Misuse(f"{game.title} uses no deck of cards", remedy="choose a game that does with --system")
    return cards_document(builder, deck_cards(builder, deck), f"{game.title}: {deck.title}", backs)


def _suitable(builder: DocumentBuilder, piece: str, pages: Sequence[Page]) -> list[Page]:
    """The notes that a piece can be made from. A folder may hold others too."""
    if piece in ("slips", "trackers") and not builder.edition.audience.gm:
        raise Refusal(f"{piece} hold secrets", remedy="print them with --for gm")
    people = [page for page in pages if page.record and page.kind in PEOPLE]
    needed, found = {
        "sheet": ("a character, villain or NPC with a system", people),
        "tents": ("a character", characters(pages) or people),
        "party": ("a character", characters(pages)),
        "trackers": ("a character", characters(pages)),
        "slips": ("a character with a secret", sheets.with_secrets(pages)),
        "run-sheet": ("a note with kind: adventure", [page for page in pages if page.kind == "adventure"]),
        "prop": ("a note", [page for page in pages if page.kind == "prop"] or list(pages)),
    }.get(piece, ("a note", list(pages)))
    if not found:
        raise Refusal(
            Problem(f"--as {piece} needs {needed}", pages[0].path, remedy="choose other notes, or use --as booklet")
        )
    return found


def from_notes(builder: DocumentBuilder, piece: str, pages: Sequence[Page], backs: str, title: str) -> Document:
    pages = _suitable(builder, piece, pages)
    match piece:
        case "sheet":
            return sheets_document(builder, pages)
        case "cards":
            cards = [card for page in pages for card in cards_of(builder, page)]
            return cards_document(builder, cards, named(builder, "Cards", pages), backs)
        case "booklet":
            title = title or named(builder, "", pages)
            return builder.document(title, books.book(builder, pages, title))
        case "prop":
            pieces = props(builder, pages)
        case "tents":
            pieces = [sheets.tents(builder, pages)]
        case "slips":
            pieces = [sheets.slips(builder, pages)]
        case "party":
            pieces = [gm_pages.party_summary(builder, pages)]
        case "run-sheet":
            pieces = [gm_pages.run_sheet(builder, page) for page in pages]
        case _:
            pieces = [gm_pages.tracker(builder, sheet) for sheet in gm_pages.trackers(builder, pages)]
    if not pieces:
        raise Refusal(*builder.problems or ["this game has no trackers; try --as party"])
    return builder.document(named(builder, piece.replace("-", " ").capitalize(), pages), pieces)
