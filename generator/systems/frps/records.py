"""Reading a note's fields, and holding them to the limits of play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from generator.chance.cards import parse_card
from generator.problems import Problem, Refusal
from generator.systems import values
from generator.systems.contract import Record, Rulings
from generator.systems.frps.hands import SPECIALISTS, Mage, deck_name, decks, mage_of, mages_at
from generator.systems.frps.rules import ABILITIES, MUNDANE, stepped
from generator.systems.frps.spells import WARD_RANKS
from generator.words import counted, listed

_STYLES = {"combat": "clubs", "practical": "diamonds", "people": "hearts", "pure": "spades"}
_ability = values.one_of("ability", *ABILITIES)
read_scores = values.mapping_of(values.number(0, 12, "no ability is below 0, and only a monster's passes 7"), _ability)
read_magic = values.number(1, 9, "a mage has Magical 1 to 7, and a specialist counts up to 2 more")
read_points = values.mapping_of(values.texts, _ability)


def read_abilities(value: Any) -> dict[str, int]:
    scores = {"magical": 0} | read_scores(value)
    if missing := [name for name in MUNDANE if name not in scores]:
        raise Refusal(
            f"{missing[0]} is missing", remedy="write them like {fighting: 2, practical: 3, people: 2, magical: 0}"
        )
    return {name: scores[name] for name in ABILITIES}


def read_card(value: Any) -> str:
    text = values.text(value.get("card", "") if isinstance(value, dict) else value)
    if text.lower() == "joker":
        raise Refusal("no hand holds a joker, which throws the hand back", remedy="deal again")
    try:
        return str(parse_card(text))
    except Refusal as refusal:  # In a note, it is no misuse of the command.
        raise Refusal(*refusal.problems) from None


def read_cards(value: Any) -> list[str]:
    return values.list_of(read_card)(value.replace(",", " ").split() if isinstance(value, str) else value)


def read_specialist(value: Any) -> str:
    style = values.one_of("kind of specialist", *SPECIALISTS, *_STYLES)(value)
    return _STYLES.get(style, style)


def read_specialisation(value: Any) -> Record:
    if not isinstance(value, dict) or not {"ability", "area"} <= value.keys() <= {"ability", "area", "bonus"}:
        raise Refusal(
            "should name an ability and an area", remedy="write it like {ability: practical, area: trading, bonus: 1}"
        )
    return {
        "ability": values.one_of("ability (a mage's is `specialist`)", *MUNDANE)(value["ability"]),
        "area": values.text(value["area"]),
        "bonus": values.number(1, 2, "a specialisation is +1 or +2")(value.get("bonus", 1)),
    }


def complete(record: Record, rulings: Rulings) -> Record:
    if record["kind"] == "hand":
        return _complete_hand(record)
    if "abilities" not in record:
        raise Refusal(
            "are missing", remedy="add a line like abilities: {fighting: 2, practical: 3, people: 2}", field="abilities"
        )
    scores, mage = record["abilities"], mage_of(record)
    for name in ABILITIES if record["kind"] == "character" else ("magical",):
        if scores[name] > 7:
            raise Refusal(
                f"{name} {scores[name]} is not possible (the most is 6, or 7 at a stretch)",
                remedy="lower it",
                field="abilities",
            )
    if mage.specialist and not mage.magic:
        raise Refusal("only a mage can be one", remedy="raise Magical above 0, or remove this", field="specialist")
    _check_hand("hand", record.get("hand", []), mage)
    for card in record.get("wards", {}):
        if fault := ward_fault(card, record.get("hand", []), mage):
            raise Refusal(fault.in_field("wards"))
    return record | {
        "mage": mage.magic > 0,
        "magic": mage.magic,
        "resistance": record.get("resistance", scores["magical"] or rulings["resistance"]),
        "health": stepped(record.get("health", "healthy"), 0, scores["fighting"], rulings),
    }


def _complete_hand(record: Record) -> Record:
    if "magic" not in record:
        raise Refusal("is missing", remedy="add the mage's score, as in magic: 3", field="magic")
    mage, cards = Mage(record["magic"], record.get("specialist", "")), read_cards(record.get("cards", []))
    _check_hand("cards", cards, mage)
    return record | {"cards": [{"card": card, "usable": mage.can_use(parse_card(card))} for card in cards]}


def _check_hand(key: str, cards: list[str], mage: Mage) -> None:
    if len(cards) > mage.magic:
        raise Refusal(
            f"Magical {mage.magic} holds at most {counted(mage.magic, 'card')}", remedy="discard the rest", field=key
        )
    for card, copies in Counter(cards).items():
        if copies > 2:
            raise Refusal(f"even two decks have only two of {card}", remedy="remove one", field=key)


def card_fault(card: str, hand: list[str], mage: Mage) -> Problem | None:
    """Why a card cannot be played, if it cannot."""
    if card not in hand:
        remedy = f"the hand is {', '.join(hand) or 'empty, so deal one with `gamerunner frps refresh WHO --save`'}"
        return Problem(f"{card} is not in the hand (a mage plays only cards held)", remedy=remedy)
    if not mage.can_use(parse_card(card)):
        return Problem(f"{card} is unusable (Magical {mage.magic} can use {mage.usable})", remedy="choose another card")
    return None


def ward_fault(card: str, hand: list[str], mage: Mage) -> Problem | None:
    if parse_card(card).rank not in WARD_RANKS:
        return Problem(f"{card} cannot be a ward (only a 7, 8, 9 or 10 can)", remedy="choose another card")
    return card_fault(card, hand, mage)


def warnings(record: Record) -> list[Problem]:
    scores = record.get("abilities", {})
    hand: list[str] = record.get("hand", [])
    slips = [
        Problem(f"{name} 0 is almost unplayable", remedy="consider 1", field="abilities")
        for name in MUNDANE
        if scores.get(name) == 0
    ]
    for name, points in record.get("points", {}).items():
        if len(points) > scores[name]:
            slips.append(
                Problem(
                    f"{name} has {len(points)} names for {counted(scores[name], 'point')}",
                    remedy="remove some",
                    field="points",
                )
            )
    twice = [card for card, times in Counter(hand).items() if times > 1]
    return slips + [Problem(f"{card} is held twice, which takes two decks", field="hand") for card in twice]


def clashes(records: Sequence[Record]) -> Iterator[tuple[int, Problem]]:
    """Cards that mages who share a deck hold more often than it has them."""
    holders: dict[tuple[str, str], list[int]] = {}
    for place, record in enumerate(records):
        for card in record.get("hand", ()) if record.get("health") != "dead" else ():
            holders.setdefault((deck_name(record), card), []).append(place)
    copies = {deck: decks(len(mages_at(deck, records))) for deck in {deck for deck, _ in holders}}
    for (deck, card), places in holders.items():
        others = listed(records[place]["name"] for place in dict.fromkeys(places) if place != places[-1])
        if others and len(places) > copies[deck]:
            remedy = "change the card, or deal this hand again with `gamerunner reroll FILE hand`"
            fault = f"{card} is also held by {others} (mages share a deck)"
            yield places[-1], Problem(fault, remedy=remedy, field="hand")


def as_saved(record: Record, rulings: Rulings) -> Record:
    """A complete record without what `complete` would fill in again."""
    derived = complete({key: record[key] for key in ("kind", "abilities", "specialist") if key in record}, rulings)
    same = [key for key in ("mage", "magic", "resistance", "health") if record.get(key) == derived[key]]
    return {key: value for key, value in record.items() if key not in same}
