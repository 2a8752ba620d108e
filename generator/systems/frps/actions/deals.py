"""Dealing cards: new hands, a refresh, and an exchange between mages."""

from collections.abc import Sequence
from fractions import Fraction

from generator.chance.cards import Card, parse_card
from generator.chance.seeds import Stream
from generator.problems import Misuse, Refusal
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.contract import Context, Record
from generator.systems.frps import recovery
from generator.systems.frps.actions.people import able, changes_to, holder, mage_from, require, stand_in
from generator.systems.frps.hands import (
    CIRCLE,
    Seat,
    deal_round,
    deck_name,
    hand_of,
    joker_chance,
    mage_of,
    mages_at,
    shown,
    swap,
    without,
)
from generator.systems.frps.records import read_card
from generator.systems.frps.recovery import left_to_deal, meditation, seat_of
from generator.systems.sides import is_called
from generator.words import counted

WAYS = ("sunrise", "meditation", "materials")


def new_hands(scores: Sequence[int], specialist: str | None, jokers: int, seed: str, count: int = 1) -> list[Record]:
    """Hands as they would be saved: `count` deals, each to mages of these Magical scores who share a deck."""
    mages, hands = [mage_of(stand_in("", score, specialist).record) for score in scores], []
    for number in range(count):
        for place, seat in enumerate(deal_round(mages, jokers, Stream(seed, "hand", number)), 1):
            name = f"{f'Mage {place}' if len(mages) > 1 else 'Hand'}, Magical {seat.mage.magic}"
            record: Record = {"kind": "hand", "system": "frps", "name": name, "magic": seat.mage.magic}
            record |= {"specialist": specialist} if specialist else {}
            hands.append(record | {"cards": list(map(str, seat.hand)), "deal": seat.steps, "seed": seed})
    return hands


def new_hand(context: Context, magic: int = 3, specialist: str | None = None) -> Move:
    """Deals a hand to a mage who has no note."""

    def roll(stream: Stream) -> Outcome:
        hand = new_hands([magic], specialist, context.rulings["jokers"], str(stream.below(10**12)))[0]
        return Outcome(hand["name"], hand)

    return Move.of(Chance("", Fraction(1)), roll)


def refresh(
    context: Context,
    people: Sequence[Person] = (),
    by: str = "sunrise",
    keep: Sequence[str] = (),
    discard: Sequence[str] = (),
    magic: int | None = None,
    specialist: str | None = None,
    hand: Sequence[str] | None = None,
) -> Move:
    """Refreshes each living mage in turn. The odds are of a joker before any replacement."""
    if people and hand is not None:
        raise Misuse("a mage's note gives the hand", remedy="leave out --hand")
    if len(people) > 1 and magic is None:
        mages = [mage for mage in _holders(people) if mage.record["mage"] and mage.record["health"] != "dead"]
    else:
        mages = [mage_from(next(iter(people), None), magic, specialist, hand or [])]
    if not mages:
        raise Refusal("none of these is a living mage (that takes Magical 1 or more)", remedy="name a mage's note")
    return _Deal([[mage] for mage in mages], context, by, keep, discard).move


def exchange(
    context: Context,
    people: Sequence[Person] = (),
    swaps: Sequence[str] = (),
    keep: Sequence[str] = (),
    discard: Sequence[str] = (),
    scores: Sequence[int] = (),
) -> Move:
    """Refreshes two to four mages together. Each swap is "A:B", where each side is a card held or a mage's name."""
    require(context.rulings, "exchange", "exchanging cards")
    mages = [mage_from(person, None, None, ()) for person in _holders(people)]
    mages += [stand_in(f"Mage {place}", score) for place, score in enumerate(scores, len(mages) + 1)]
    if not 2 <= len(mages) <= CIRCLE:
        raise Misuse(f"an exchange is between two and four mages, not {len(mages)}", remedy="name that many")
    if len({deck_name(mage.record) for mage in mages}) > 1:
        remedy = "give their notes the same deck, as in deck: party"
        raise mages[0].refusal("only mages who share a deck can exchange", remedy, "deck")
    return _Deal([mages], context, "sunrise", keep, discard, swaps).move


def _holders(people: Sequence[Person]) -> list[Person]:
    if len({person.note for person in people}) < len(people):
        raise Misuse("a mage is dealt one hand", remedy="name each note once")
    return list(map(holder, people))


class _Deal:
    """Circles of mages who refresh in turn. Those in one circle may exchange."""

    def __init__(
        self,
        circles: list[list[Person]],
        context: Context,
        by: str,
        keep: Sequence[str],
        discard: Sequence[str],
        swaps: Sequence[str] = (),
    ) -> None:
        self._circles, self._rulings, self._by = circles, context.rulings, by
        self._mages = mages = [mage for circle in circles for mage in circle]
        for mage in mages:
            if mage.record["health"] == "dead":
                able(mage, context.rulings)
            if len(hand_of(mage.record)) > mage.record["magic"] or (not mage.note and _doubled(mage)):
                raise Misuse("a hand holds one card for each point of Magical, none twice", remedy="correct --hand")
        self._keep, self._discard = _held(keep, mages), _held(discard, mages)
        if both := set(self._keep) & set(self._discard):
            raise Misuse(f"{min(both)} cannot be both kept and discarded", remedy="choose one")
        self._pairs = [_pair(text, mages) for text in swaps]
        self._keep += [card for pair in self._pairs for _, card in pair if card]
        self._absent = without(context.saved(), [mage.record for mage in mages if mage.record["kind"] != "hand"])

    @property
    def move(self) -> Move:
        return Move(self._odds, self._roll)

    def _others(self, circle: Sequence[Person], changes: dict[int, Record]) -> list[Record]:
        """The other mages at this circle's deck, after the changes so far. A saved hand has no campaign's deck."""
        absent = [] if circle[0].record["kind"] == "hand" else self._absent
        present = (mage.record | changes.get(id(mage), {}) for mage in self._mages if mage not in circle)
        return mages_at(deck_name(circle[0].record), [*absent, *present])

    def _odds(self, seed: str | None) -> Chance:
        if len(self._circles) > 1:
            raise Misuse("each mage's draw depends on the last", remedy="ask for the odds of one mage at a time")
        records = [mage.record for mage in self._mages]
        drawn = sum(record["magic"] - len(seat_of(record, self._keep, self._discard).hand) for record in records)
        cards = left_to_deal(records, self._others(self._mages, {}), self._rulings)
        question = f"A joker in a draw of {counted(drawn, 'card')}, before any replacement"
        return Chance.of(question, joker_chance(drawn, cards))

    def _roll(self, stream: Stream) -> Outcome:
        changes: dict[int, Record] = {}
        lines, hands = [], []
        for circle in self._circles:
            seats = [seat_of(mage.record, self._keep, self._discard) for mage in circle]
            hours = [meditation(seat.mage.magic, len(seat.hand), self._rulings) for seat in seats]
            for pair in self._pairs:
                _swap(pair, seats, stream)
            records, others = [mage.record for mage in circle], self._others(circle, changes)
            dealt = recovery.refresh(records, seats, others, self._rulings, stream)
            for mage, seat, new, taken in zip(circle, seats, dealt, hours, strict=True):
                changes[id(mage)] = new
                lines += _told(mage, seat, new, self._by, taken)
                cards = [{"card": str(card), "usable": seat.mage.can_use(card)} for card in seat.hand]
                hand = {"name": mage.name, "magic": seat.mage.magic, "cards": cards, "joker": seat.jokers > 0}
                hands.append(hand | ({"hours": taken} if self._by == "meditation" else {}))
        data = {"joker": any(hand["joker"] for hand in hands), "hands": hands}
        return Outcome("\n".join(lines), data, changes_to(*((mage, changes[id(mage)]) for mage in self._mages)))


def _doubled(mage: Person) -> bool:
    return len(set(hand_of(mage.record))) < len(hand_of(mage.record))


def _held(codes: Sequence[str], mages: Sequence[Person]) -> list[Card]:
    for code in codes:
        if not any(code in mage.record.get("hand", ()) for mage in mages):
            fault = f"{code} is not in the hand (a mage keeps, discards or swaps only cards held)"
            raise mages[0].refusal(fault, "check the card", "hand")
    return [parse_card(code) for code in codes]


def _pair(text: str, mages: Sequence[Person]) -> list[tuple[int, Card | None]]:
    """Each side of a swap: the mage's place, and the card unless it is face down."""
    sides: list[tuple[int, Card | None]] = []
    for side in text.split(":"):
        named = [at for at, mage in enumerate(mages) if is_called(mage.name, side)]
        if named:
            sides.append((named[0], None))
            continue
        try:
            code = read_card(side)
        except Refusal:
            raise Misuse(
                f"'{side}' is neither a card nor one of these mages", remedy="write it like --swap 7H:KS"
            ) from None
        card = _held([code], mages)[0]
        sides.append((next(at for at, mage in enumerate(mages) if card in hand_of(mage.record)), card))
    if len(sides) != 2 or sides[0][0] == sides[1][0]:
        raise Misuse(f"a swap is between two mages, and '{text}' is not", remedy="write it like --swap 7H:KS")
    return sides


def _swap(pair: list[tuple[int, Card | None]], seats: Sequence[Seat], stream: Stream) -> None:
    offers = []
    for place, card in pair:
        seat = seats[place]
        if seat.spent >= seat.mage.magic:
            raise Misuse(f"a swap costs a replacement, and {seat.name} has none left", remedy="swap fewer")
        if not seat.hand or (card and card not in seat.hand):
            raise Misuse(
                f"{seat.name} has {(f'already given {card}' if card else 'kept no card')}", remedy="swap fewer"
            )
        offers.append((seat, card or stream.pick(seat.hand)))
    swap(*offers[0], *offers[1])


def _told(mage: Person, seat: Seat, changes: Record, by: str, hours: int) -> list[str]:
    when = {"sunrise": "at sunrise", "materials": "with fresh materials"}.get(by)
    dead = [card for card in seat.hand if not seat.mage.can_use(card)]
    left = changes.get("wards", mage.record.get("wards")) or {}
    ended = [f"The ward for {name} ends." for card, name in mage.record.get("wards", {}).items() if card not in left]
    steps = [*seat.steps, *ended, f"Holds {shown(seat.hand)}" + (f", and cannot use {shown(dead)}." if dead else ".")]
    heading = (
        f"{mage.name} (Magical {seat.mage.magic}), {when or 'after ' + counted(hours, 'hour') + ' of meditation'}:"
    )
    return [heading, *(f"  {step}" for step in steps)]
