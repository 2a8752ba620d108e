"""Playing cards, written as rank and suit: `10H`, `QS`."""

from typing import NamedTuple

from generator.problems import Misuse

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SYMBOLS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f ")


class Card(NamedTuple):
    """Ranks run from 1, the ace, to 13, the king. A joker is rank 0 of no suit."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit if self.rank else "Joker"

    @property
    def name(self) -> str:
        return f"{_RANK_NAMES.split()[self.rank - 1]} of {SUITS[self.suit]}" if self.rank else "joker"

    @property
    def is_face(self) -> bool:
        return self.rank > 10


JOKER = Card(0, "")


def pack(jokers: int = 2) -> list[Card]:
    """One deck, in order."""
    return [Card(rank, suit) for suit in SUITS for rank in range(1, 14)] + [JOKER] * jokers


def parse_card(text: str) -> Card:
    code = text.upper().translate(_SYMBOLS)
    if code[:-1] not in RANKS or code[-1] not in SUITS:
        raise Misuse(
            f"'{text}' is not a card", remedy="write a rank (A, 2 to 10, J, Q, K) and a suit (C, D, H, S), as in 10H"
        )
    return Card(RANKS.index(code[:-1]) + 1, code[-1])
