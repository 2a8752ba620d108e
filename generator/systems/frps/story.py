"""Basic FRPS for a story: its tests in the game's terms, and people whose numbers agree with it."""

import re
from collections import Counter
from collections.abc import Sequence

from generator.chance.cards import Card, parse_card
from generator.systems import values
from generator.systems.contract import APPROACHES, Attempt, Check, Context, Demands, Draft, Need, Record
from generator.systems.frps.creation import sharing, trade_of
from generator.systems.frps.hands import SPECIALISTS, Mage, Seat, deal, deck_name, hand_of, mage_of, stock
from generator.systems.frps.records import read_cards, read_scores
from generator.systems.frps.rules import ABILITIES, RATINGS, Test, chance, score
from generator.systems.frps.spells import can_kill
from generator.systems.weapons import armed_with
from generator.words import fold

_ROLLED_WITH = dict.fromkeys(APPROACHES, "practical") | {
    "force": "fighting",
    "nerve": "fighting",
    "talk": "people",
    "magic": "magical",
}


def strengths(record: Record, context: Context) -> list[str]:
    """What the archetype is good at, and then the rest by score."""
    good = [fold(way) for way in values.texts(trade_of(record, context.tables).get("good at", ""))]
    by_score = sorted(APPROACHES, key=lambda way: (-record["abilities"][_ROLLED_WITH[way]], way == "nerve"))
    return list(dict.fromkeys([*(way for way in good if way in APPROACHES), *by_score]))


def check(attempt: Attempt, party: Sequence[Record], context: Context) -> Check:
    """A trade that names an ability is tested in place of the approach's own."""
    ability = next((name for name in map(fold, attempt.trades) if name in ABILITIES), _ROLLED_WITH[attempt.approach])
    return _check(ability, RATINGS[attempt.difficulty], party, context)


def check_called(text: str, party: Sequence[Record], context: Context) -> Check | None:
    found = re.match(r"(\w+) against ([0-9]{1,2})\b", fold(text))
    return _check(found[1], int(found[2]), party, context) if found and found[1] in ABILITIES else None


def _check(ability: str, rating: int, party: Sequence[Record], context: Context) -> Check:
    needs = []
    for member in party:
        if ability != "magical" or member["mage"]:
            test = Test(score(member, ability, context.rulings), rating)
            roll = "no roll" if test.automatic else f"{test.needs} or less"
            needs.append(Need(member["name"], roll, float(chance(test))))
    form = {"ability": ability, "rating": rating}
    return Check(f"{ability.capitalize()} against {rating}", "3d6", tuple(needs), "test", form)


def fit(draft: Draft, demands: Demands) -> Record:
    """Magical rises until the demanded cards can be held, and the rest of the hand is dealt round them.

    It also rises until they can be used, unless it is itself demanded. A specialist's Magical is demanded by the name
    of their suit or colour, as in {"hearts": "3"}.
    """
    record, cards = draft.record, list(map(parse_card, read_cards(list(demands.cards))))
    specialist = next((name for name in map(fold, demands.scores) if name in SPECIALISTS), "")
    scores = read_scores({"magical" if fold(name) == specialist else name: n for name, n in demands.scores.items()})
    abilities, must_use = record["abilities"] | scores, [] if "magical" in scores else cards
    while not _is_able(Mage.of(abilities["magical"], specialist), len(cards), must_use):
        abilities["magical"] += 1
    changes: Record = {"abilities": abilities} if abilities != record["abilities"] else {}
    if cards or specialist or abilities["magical"] != record["abilities"]["magical"]:
        changes |= {key: None for key in ("specialist", "wards") if key in record}
        changes |= {"mage": abilities["magical"] > 0} if "mage" in record else {}
        changes |= {"specialist": specialist} if specialist else {}
        mage = record | {"abilities": abilities, "specialist": specialist}
        changes |= _hand_with(cards, draft._replace(record=mage))
    if demands.weapon:
        changes["gear"] = armed_with(demands.weapon, record.get("gear", ()))
    return changes


def _is_able(mage: Mage, to_hold: int, to_use: list[Card]) -> bool:
    return to_hold <= mage.magic and all(map(mage.can_use, to_use))


def _hand_with(cards: list[Card], draft: Draft) -> Record:
    """If another mage holds one of these cards, this one gets a deck of their own. No killing card comes unasked."""
    others, jokers = sharing(draft, deck_name(draft.record)), draft.context.rulings["jokers"]
    held = [card for other in others for card in hand_of(other)]
    changes: Record = {}
    if Counter(cards) - Counter(stock(len(others) + 1, jokers, held)):
        changes["deck"], others, held = draft.record["name"], [], []
    seat = Seat(mage_of(draft.record))
    rest = stock(len(others) + 1, 0, [*held, *cards])
    deal([seat], [card for card in rest if not can_kill(card, draft.context.rulings)], draft.stream)
    # The demanded cards join after the deal, which would replace any that the mage cannot use.
    hand = [*cards, *seat.hand][: seat.mage.magic]
    return changes | {"hand": list(map(str, hand)) or None}
