"""Cards on paper: nine to a page, with their backs behind them or beside them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.publish.printing import drawing
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.pieces.cards import Card

WIDTH, HEIGHT = 63.5, 88.9


class Place(NamedTuple):
    card: Card
    left: float
    top: float
    #: The emblem on a back. A front has none.
    emblem: str = ""
    upside_down: bool = False


def card_pages(builder: DocumentBuilder, cards: Sequence[Card], backs: str = "none") -> list[Part]:
    """One piece for each sheet of paper. The grid is centred, so that it falls in the same place on both sides."""
    if builder.as_pictures:
        return [
            Part(builder.render("cards", places=[place], marks="", paper="one-card"), "one-card")
            for place in _singly(builder, cards, backs)
        ]
    fold = backs == "fold"
    width, height = (builder.look.height, builder.look.width) if fold else (builder.look.width, builder.look.height)
    columns, rows, step = (2, 2, 2 * WIDTH) if fold else (3, 3, WIDTH)
    across = [(width - columns * step) / 2 + n * step for n in range(columns + 1)]
    down = [(height - rows * HEIGHT) / 2 + n * HEIGHT for n in range(rows + 1)]
    marks = drawing.crop_marks(width, height, across, down)
    if fold:
        marks += drawing.stroke(
            "".join(f"M{x + WIDTH:g} {down[0] - 7:g}V{down[-1] + 7:g}" for x in across[:-1]), "#999", 0.15, "1 1.5"
        )

    def back(front: Place) -> Place:
        turned = front._replace(emblem=_back_emblem(builder, front.card))
        if backs == "short-edge":
            return turned._replace(top=height - HEIGHT - front.top, upside_down=True)
        return turned._replace(left=front.left + WIDTH if fold else width - WIDTH - front.left)

    def side(places: Sequence[Place], marked: bool) -> str:
        drawn = drawing.picture(width, height, marks) if marked else ""
        return builder.render("cards", places=places, marks=drawn, paper="landscape" * fold)

    sheets = []
    for start in range(0, len(cards), columns * rows):
        batch = cards[start : start + columns * rows]
        fronts = [Place(card, across[n % columns], down[n // columns]) for n, card in enumerate(batch)]
        behind = [back(front) for front in fronts if backs != "none"]
        sheets.append(side(fronts, True) + side(behind, False) if behind and not fold else side(fronts + behind, True))
    return [Part(sheet, "folding" if fold else "cards") for sheet in sheets]


def filled_up(cards: Sequence[Card], extras: Sequence[Card]) -> list[Card]:
    """Adds the `extras` if they all fit on the last sheet of nine. Ruled cards then finish its last row of three."""
    cards = [*cards, *(extras if len(extras) <= -len(cards) % 9 else ())]
    return [*cards, *[Card(art="blank")] * (-len(cards) % 3)]


def _back_emblem(builder: DocumentBuilder, card: Card) -> str:
    return card.emblem or builder.emblem(builder.settings.title)


def _singly(builder: DocumentBuilder, cards: Sequence[Card], backs: str) -> Iterator[Place]:
    """Each card on a page of its own size, followed by its back if it has one."""
    for card in cards:
        yield Place(card, 0, 0)
        if backs != "none":
            yield Place(card, 0, 0, _back_emblem(builder, card))
