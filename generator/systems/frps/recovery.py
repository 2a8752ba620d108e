"""Getting things back: health by nature, and cards by a refresh."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from generator.chance.cards import Card
from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems import values
from generator.systems.contract import Context, Record, Rulings, Upkeep
from generator.systems.frps.hands import Seat, deal, deck_name, hand_of, mage_of, mages_at, shown, stock, without
from generator.systems.frps.rules import Test, chance, stepped
from generator.words import counted

#: House ratings: for the carer's Practical, and for the patient's unhurt Fighting when a wound goes untreated.
CARE = {"wounded": 2, "disabled": 4}
INFECTION = {"wounded": 0, "disabled": 1}


class Convalescence(NamedTuple):
    """Care that works halves the time. A wound without it mends only if the patient fights off infection."""

    care: Test | None
    infection: Test

    @classmethod
    def of(cls, patient: Record, practical: int | None) -> "Convalescence":
        care = None if practical is None else Test(practical, CARE[patient["health"]])
        return cls(care, Test(patient["abilities"]["fighting"], INFECTION[patient["health"]]))

    @property
    def chance(self) -> Fraction:
        treated = chance(self.care) if self.care else Fraction(0)
        return treated + (1 - treated) * chance(self.infection)


def meditation(magic: int, kept: int, rulings: Rulings) -> int:
    """In hours."""
    return magic - kept * bool(rulings["quick_meditation"])


def seat_of(record: Record, keep: Sequence[Card] = (), discard: Sequence[Card] = ()) -> Seat:
    """A mage ready to refresh, holding whatever is usable or in `keep`, apart from `discard`."""
    mage, held = mage_of(record), hand_of(record)
    hand = [card for card in held if card in keep or (mage.can_use(card) and card not in discard)]
    seat = Seat(mage, record["name"], hand, list(keep))
    if held:
        dropped = [card for card in held if card not in hand]
        seat.steps.append(f"Keeps {shown(hand)}" + (f", and discards {shown(dropped)}." if dropped else "."))
    return seat


def left_to_deal(mages: Sequence[Record], others: Sequence[Record], rulings: Rulings) -> list[Card]:
    """What is in the deck that these mages share with the others."""
    table = (*mages, *others)
    return stock(len(table), rulings["jokers"], (card for mage in table for card in hand_of(mage)))


def refresh(
    mages: Sequence[Record], seats: Sequence[Seat], others: Sequence[Record], rulings: Rulings, stream: Stream
) -> list[Record]:
    """Deal to one mage, or to several who exchange. Returns the changes to each: a ward ends if its card has gone."""
    discards = [card for mage in mages for card in hand_of(mage)]
    for card in (card for seat in seats for card in seat.hand):
        discards.remove(card)
    before = [list(map(str, seat.hand)) for seat in seats]
    deal(seats, left_to_deal(mages, others, rulings), stream, discards)
    return [
        {"hand": list(map(str, seat.hand))} | wards_left(mage, [] if seat.jokers else held)
        for mage, seat, held in zip(mages, seats, before, strict=True)
    ]


def wards_left(mage: Record, hand: Sequence[str]) -> Record:
    """The change to a mage's wards, if any, when only these cards are still held."""
    wards = {card: name for card, name in mage.get("wards", {}).items() if card in hand}
    return {} if wards == mage.get("wards", {}) else {"wards": wards or None}


def upkeep(party: Sequence[Record], stream: Stream, context: Context) -> list[Upkeep]:
    """Between game sessions, wounds mend by a step and mages refresh. Someone in a coma does neither."""
    now, absent, owed = list(party), without(context.saved(), party), []
    for place, member in enumerate(party):
        if member["health"] == "dead" or member.get("affliction") == "coma":
            continue
        told, changes = [], {}
        if member["health"] != "healthy":
            changes["health"] = stepped(member["health"], -1, member["abilities"]["fighting"], context.rulings)
            told.append(f"mends from {member['health']} to {changes['health']}")
        if member["mage"] and (kept := len((seat := seat_of(member)).hand)) < member["magic"]:
            others = mages_at(deck_name(member), [*now[:place], *now[place + 1 :], *absent])
            changes |= refresh([member], [seat], others, context.rulings, stream.fork(place))[0]
            drawn = counted(member["magic"] - kept, "new card")
            told.append("meets a joker, and has a whole new hand" if seat.jokers else f"draws {drawn}")
        if changes:
            now[place] = member | changes
            owed.append(Upkeep(member["name"], f"{member['name']} {' and '.join(told)}.", changes))
    return owed


def hurt(record: Record, amount: int, track: str, rulings: Rulings) -> Record:
    """Each point is one step on the wound track. Whoever is no longer disabled wakes from any coma."""
    values.one_of("track", "health", "wounds")(track or "health")
    if record["health"] == "dead":
        raise Refusal(f"{record['name']} is dead", remedy="if not, change `health` in their note")
    return with_health(record, stepped(record["health"], amount, record["abilities"]["fighting"], rulings))


def with_health(record: Record, health: str) -> Record:
    """The changes that bring someone to that health. Only the disabled stay in a coma."""
    wakes = record.get("affliction") == "coma" and health != "disabled"
    return {"health": health} | ({"affliction": None} if wakes else {})
