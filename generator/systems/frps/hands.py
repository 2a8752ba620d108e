"""Mages, the cards that they can use, and the deal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from generator.chance.cards import JOKER, RANKS, Card, pack, parse_card
from generator.chance.seeds import Stream
from generator.systems.contract import Record
from generator.words import listed

SPECIALISTS = {"black": "CS", "red": "DH", "clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
#: The most mages who share a deck, and who exchange.
TABLE, CIRCLE = 8, 4


class Mage(NamedTuple):
    """`magic` is Magical with any specialist's bonus."""

    magic: int
    specialist: str = ""

    @classmethod
    def of(cls, magical: int, specialist: str = "") -> "Mage":
        bonus = 3 - len(SPECIALISTS[specialist]) if specialist and magical else 0
        return cls(magical + bonus, specialist)

    def can_use(self, card: Card) -> bool:
        return card.suit in SPECIALISTS.get(self.specialist, "CDHS") and self._has_rank(card.rank)

    def _has_rank(self, rank: int) -> bool:
        return self.magic > 0 and rank > 0 and (rank == 7 or rank <= self.magic or rank > 13 - self.magic)

    @property
    def usable(self) -> str:
        ranks = " ".join(name for rank, name in enumerate(RANKS, 1) if self._has_rank(rank))
        suits = {"black": "clubs and spades", "red": "diamonds and hearts"}.get(self.specialist, self.specialist)
        return ("every rank" if self.magic >= 6 else ranks) + (f" of {suits}" if suits else "")


def mage_of(record: Record) -> Mage:
    return Mage.of(record["abilities"]["magical"], record.get("specialist", ""))


def hand_of(record: Record) -> list[Card]:
    return [parse_card(card) for card in record.get("hand", ())]


def shown(cards: Iterable[Card]) -> str:
    return " ".join(str(card).translate(str.maketrans("CDHS", "♣♦♥♠")) for card in cards) or "nothing"


def deck_name(record: Record) -> str:
    return str(record.get("deck") or ("party" if record["kind"] == "character" else "GM")).casefold()


def mages_at(deck: str, records: Iterable[Record]) -> list[Record]:
    """The living mages who share that deck."""
    mages = (r for r in records if r.get("abilities", {}).get("magical") and r.get("health") != "dead")
    return [record for record in mages if deck_name(record) == deck]


def without(records: Iterable[Record], own: Iterable[Record]) -> list[Record]:
    """Saved records carry no path, so each of `own` is known by its hand, or by its name if it holds nothing."""
    rest = list(records)
    for record in own:
        hand = record.get("hand") or []
        same = (r for r in rest if (r.get("hand") or []) == hand and (hand or r["name"] == record.get("name")))
        if twin := next(same, None):
            rest.remove(twin)
    return rest


def decks(mages: int) -> int:
    """One for every four mages."""
    return -(-mages // CIRCLE)


def stock(mages: int, jokers: int, held: Iterable[Card] = ()) -> list[Card]:
    """The cards left to deal."""
    return list((Counter(_pack(jokers) * decks(mages)) - Counter(held)).elements())


@cache
def _pack(jokers: int) -> tuple[Card, ...]:
    return tuple(pack(jokers))


@dataclass
class Seat:
    """A mage during a deal. Cards in `kept` are not replaced, even if they are unusable."""

    mage: Mage
    name: str = ""
    hand: list[Card] = field(default_factory=list)
    kept: list[Card] = field(default_factory=list)
    spent: int = 0
    jokers: int = 0
    steps: list[str] = field(default_factory=list)

    def unwanted(self) -> list[Card]:
        """Cards to be rid of, while a replacement is left to pay for it."""
        if self.spent >= self.mage.magic:
            return []
        return [card for card in self.hand if not self.mage.can_use(card) and card not in self.kept]


def swap(one: Seat, given: Card, other: Seat, taken: Card) -> None:
    for seat, out, got, partner in ((one, given, taken, other), (other, taken, given, one)):
        seat.hand[seat.hand.index(out)] = got
        seat.spent += 1
        seat.steps.append(f"Gives {shown([out])} to {partner.name} for {shown([got])}, which costs a replacement.")


def deal(seats: Sequence[Seat], cards: Sequence[Card], stream: Stream, discards: Sequence[Card] = ()) -> None:
    """Fill the hands of one mage, or of several who exchange, and replace what they cannot use."""
    pile, aside = list(cards), list(discards)

    def draw() -> Card:
        if not pile:
            pile.extend(aside)
            aside.clear()
        return pile.pop(stream.below(len(pile)))

    def fill(verb: str) -> bool:
        for seat in seats:
            if new := [draw() for _ in range(seat.mage.magic - len(seat.hand))]:
                seat.hand += new
                seat.steps.append(f"{verb} {shown(new)}.")
        return not any(JOKER in seat.hand for seat in seats)

    def replace() -> bool:
        _trade(seats)
        for seat in seats:
            while unwanted := seat.unwanted():
                new = draw()
                seat.hand[seat.hand.index(unwanted[0])] = new
                seat.spent += 1
                aside.append(unwanted[0])
                seat.steps.append(
                    f"Replaces {shown(unwanted[:1])} with {shown([new])} ({seat.spent} of {seat.mage.magic})."
                )
                if new == JOKER:
                    return False
        return True

    settled = fill("Draws") and replace()
    while not settled:
        unlucky = listed(seat.name for seat in seats if JOKER in seat.hand)
        whose = f" for {unlucky}" if len(seats) > 1 else ""
        for seat in seats:
            pile.extend(seat.hand)
            seat.hand, seat.kept, seat.jokers = [], [], seat.jokers + 1
            seat.steps.append(f"A joker{whose}! The whole hand goes back, and the deck is shuffled.")
        pile.extend(aside)
        aside.clear()
        settled = fill("With no replacements, draws")


def _trade(seats: Sequence[Seat]) -> None:
    """Swap wherever each of two mages can use a card that the other cannot."""
    for one, other in combinations(seats, 2):
        for given, taken in product(one.unwanted(), other.unwanted()):
            on_offer = given in one.unwanted() and taken in other.unwanted()
            if on_offer and one.mage.can_use(taken) and other.mage.can_use(given):
                swap(one, given, other, taken)


def deal_round(mages: Sequence[Mage], jokers: int, stream: Stream) -> list[Seat]:
    """New hands, in turn. Each eight mages share their own deck or two."""
    seats = [Seat(mage) for mage in mages]
    for first in range(0, len(seats), TABLE):
        table = seats[first : first + TABLE]
        cards = stock(len(table), jokers)
        for seat in table:
            deal([seat], cards, stream)
            for card in seat.hand:
                cards.remove(card)
    return seats


def joker_chance(drawn: int, cards: Sequence[Card]) -> Fraction:
    """The chance of a joker among the first cards drawn, before any replacement."""
    drawn = min(drawn, len(cards))
    return 1 - Fraction(comb(len(cards) - cards.count(JOKER), drawn), comb(len(cards), drawn))
