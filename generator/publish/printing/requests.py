"""What each `print --as` makes."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.editions.pages import Page
from generator.problems import Misuse, Problem, Refusal
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Document, Part
from generator.publish.printing.jobs import cards_document, characters, named, sheet_pieces, sheets_document
from generator.publish.printing.pieces import books, gm_pages, sheets
from generator.publish.printing.pieces.card_pages import card_pages
from generator.publish.printing.pieces.cards import cards_of, deck_cards
from generator.publish.printing.pieces.posters import poster
from generator.publish.printing.pieces.props import form_of, props
from generator.publish.printing.pieces.tokens import tokens
from generator.systems.contract import PEOPLE, Game
from generator.words import counted, listed

#: In place of a piece, when each note is to be printed as what it is.
EACH = "each"
_MOST_NAMED = 5


class Choices(NamedTuple):
    """The options that apply to one piece only."""

    backs: str = "none"
    title: str = ""
    sheets: int = 1


def piece_for(pages: Sequence[Page], as_pictures: bool = False) -> str:
    """The piece that suits these notes best."""
    pieces = {_own_piece(page, as_pictures) for page in pages}
    if len(pieces) == 1:
        return pieces.pop()
    if all(page.record and page.kind in PEOPLE for page in pages):
        return "sheet"
    return "booklet" if "booklet" in pieces else EACH if pieces & {"prop", "poster"} else "cards"


def _own_piece(page: Page, as_pictures: bool) -> str:
    if page.kind == "prop":
        return "prop"
    if page.record:
        return "sheet" if page.kind in ("character", "villain") else "cards"
    return "cards" if page.kind == "item" else "poster" if page.kind == "map" and as_pictures else "booklet"


def from_game(builder: DocumentBuilder, piece: str, game: Game, backs: str) -> Document:
    if piece == "blank":
        return builder.document(named(builder, "Character sheet"), [sheets.blank_sheet(builder, game)])
    if piece == "screen":
        if not game.screen(builder.ruleset(game.name).rulings):
            remedy = "choose a game that has one with --system, or print your own rules as a booklet"
            raise Misuse(f"there is no rules screen for '{game.name}'", remedy=remedy)
        return builder.document(f"{game.title}: Rules screen", [gm_pages.screen(builder, game)])
    if not (deck := game.deck(builder.ruleset(game.name).rulings)):
        raise Misuse(f"{game.title} uses no deck of cards", remedy="choose a game that does with --system")
    return cards_document(builder, deck_cards(builder, deck), f"{game.title}: {deck.title}", backs)


def from_notes(builder: DocumentBuilder, piece: str, pages: Sequence[Page], choices: Choices) -> Document:
    pages = _suitable(builder, piece, pages)
    if piece == "sheet":
        return sheets_document(builder, pages)
    if piece == "booklet":
        title = choices.title or named(builder, "", pages)
        return builder.document(title, books.book(builder, pages, title))
    if piece == EACH:
        own = [_own_piece(page, builder.as_pictures) for page in pages]
        groups = {kind: [page for page, its in zip(pages, own, strict=True) if its == kind] for kind in own}
        pieces = [part for kind, group in groups.items() for part in _pieces(builder, kind, group, choices)]
    else:
        pieces = _pieces(builder, piece, pages, choices)
    if not pieces:
        raise Refusal(*builder.problems or [Problem("this game has no trackers", remedy="try --as party")])
    title = named(builder, "Handouts" if piece == EACH else piece.replace("-", " ").capitalize(), pages)
    return builder.document(title, pieces, sheets=piece == "cards")


def _pieces(builder: DocumentBuilder, piece: str, pages: Sequence[Page], choices: Choices) -> list[Part]:
    match piece:
        case "sheet":
            return sheet_pieces(builder, pages)
        case "cards":
            return card_pages(builder, [card for page in pages for card in cards_of(builder, page)], choices.backs)
        case "prop":
            return props(builder, pages)
        case "tokens":
            return tokens(builder, pages)
        case "poster":
            return [part for page in pages for part in _poster(builder, page, choices.sheets)]
        case "tents":
            return [sheets.tents(builder, pages)]
        case "slips":
            return [sheets.slips(builder, sheets.slips_for(pages, builder.edition))]
        case "party":
            return [gm_pages.party_summary(builder, pages)]
        case "run-sheet":
            return [gm_pages.run_sheet(builder, page) for page in pages]
        case _:
            return [gm_pages.tracker(builder, sheet) for sheet in gm_pages.trackers(builder, pages)]


def _poster(builder: DocumentBuilder, page: Page, sheets: int) -> list[Part]:
    """A plan that is a prop has its title in the picture."""
    if not (shown := builder.map_in(page)):
        remedy = "name its picture as `image` in its front matter"
        raise Refusal(*builder.problems or [Problem("there is no picture here for a poster", page.path, remedy=remedy)])
    return poster(builder, shown, page.title if page.kind == "map" else "", sheets)


def _suitable(builder: DocumentBuilder, piece: str, pages: Sequence[Page]) -> list[Page]:
    """The notes that a piece can be made from. A folder may hold others too, which are named in a warning."""
    if piece in ("slips", "trackers") and not builder.edition.audience.gm:
        raise Refusal(f"{piece} hold secrets", remedy="print them with --for gm")
    needed, found = "a note", list(pages)
    people = [page for page in pages if page.kind in PEOPLE]
    with_numbers = [page for page in people if page.record]
    match piece:
        case "sheet":
            needed, found = "a character, a villain or an NPC", with_numbers
        case "tents":
            needed, found = "a character", characters(pages) or people
        case "party":
            needed, found = "a character", characters(pages)
        case "trackers":
            needed, found = "a character", with_numbers if characters(pages) else []
        case "slips":
            needed = "a character with a secret or a hook"
            found = [page for page in pages if sheets.slips_for([page], builder.edition)]
        case "run-sheet":
            needed, found = "a note with kind: adventure", [page for page in pages if page.kind == "adventure"]
        case "prop":
            needed, found = "a note with kind: prop", [page for page in pages if page.kind == "prop"] or found
        case "tokens":
            needed = "a person, or a note with a picture"
            pictured = [page for page in pages if builder.edition.picture_of(page) and page.kind not in ("map", "prop")]
            found = [page for page in pages if page in people or page in pictured] or found
        case "poster":
            needed = "a map"
            maps = [p for p in pages if p.kind == "map" or (p.kind == "prop" and form_of(p) == "picture")]
            found = maps or [page for page in pages if builder.map_in(page)]
    if not found:
        remedy = "choose other notes, or use --as booklet"
        if piece in ("sheet", "tents", "party", "trackers") and not people:
            remedy = "add the line `kind: character` to each character's front matter, or use --as booklet"
        raise Refusal(Problem(f"--as {piece} needs {needed}", pages[0].path, remedy=remedy, code="wrong-piece"))
    kept = {page.path for page in found}
    if left := [page.title for page in pages if page.path not in kept]:
        names = listed([*left[:_MOST_NAMED], *[f"{len(left) - _MOST_NAMED} more"] * (len(left) > _MOST_NAMED)])
        fault = f"{counted(len(left), 'note')} left out, as --as {piece} needs {needed}: {names}"
        builder.problems[Problem(fault, warning=True, remedy="print the rest without --as", code="left-out")] = None
    return found
