"""A fight, to the finish or a round at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from generator.chance.cards import Card, parse_card
from generator.chance.seeds import Stream
from generator.problems import Misuse, Refusal
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.contract import Context, Record, Rulings
from generator.systems.fights import simulate
from generator.systems.frps.actions.people import (
    behind_wards,
    check_cards,
    read_score,
    rolled,
    someone,
    spending,
    stand_in,
    unfit,
)
from generator.systems.frps.combat import Battle, Fighter, Party, Turn, fight_odds, fighter_of, odds_told
from generator.systems.frps.records import read_card
from generator.systems.frps.spells import can_kill, free_cards, wounds
from generator.systems.sides import Entry, Sides, muster, places_called
from generator.words import counted, listed

#: Fighters given as numbers: how many, and their Fighting, as in 3x2.
NUMBERS = re.compile(r"(?:([0-9]{1,6})[x×])?([0-9]+)")
FIRST = ("party", "foes")


def fight(
    context: Context,
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool = False,
    ranged: bool = False,
    shoots: Sequence[str] = (),
    inside: Sequence[str] = (),
    spells: bool = False,
) -> Move:
    """Fights to the finish. With `spells`, mages first spend the cards that wound."""
    sides = _muster(party, against, followers, (), context)
    hands = [list(filter(wounds, free_cards(person.record))) if spells else [] for person in sides.people]
    field = _Field(sides, _fighters(sides, hands, ranged, shoots, inside, context), context.rulings)
    return Move(field.odds, field.finish, remarks=sides.remarks, fighters=sides.both)


def one_round(
    context: Context,
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool = False,
    attacks: Mapping[str, str] | None = None,
    yields: Sequence[str] = (),
    cards: Mapping[str, str] | None = None,
    first: str | None = None,
    ranged: bool = False,
    shoots: Sequence[str] = (),
    inside: Sequence[str] = (),
) -> Move:
    """Fights one round, in which each mage in `cards` casts that card. The odds are of the whole fight.

    A coin picks the side that starts, unless `first` names it.
    """
    sides = _muster(party, against, followers, yields, context)
    hands: list[list[Card]] = [[] for _ in sides.people]
    for called, card in (cards or {}).items():
        place = sides.place_of(called)
        hands[place] = [_harmful(card, sides.people[place], context.rulings)]
    fighters = _fighters(sides, hands, ranged, shoots, inside, context)
    field = _Field(sides, fighters, context.rulings, sides.targets(attacks or {}))
    party_first = first == "party" if first else None
    return Move(field.odds, lambda stream: field.one_round(stream, party_first), True, sides.remarks, sides.both)


def _muster(
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool,
    yields: Sequence[str],
    context: Context,
) -> Sides:
    def from_numbers(text: str, name: str) -> list[Record]:
        numbers = NUMBERS.fullmatch(text)
        if not numbers or not int(numbers[1] or 1):
            raise Misuse(f"'{text}' is not a fighter", remedy="write a Fighting score, or 3x2 for three who have 2")
        record = stand_in(name, resistance=context.rulings["resistance"]).record
        try:
            record["abilities"]["fighting"] = read_score(numbers[2])
        except Refusal as refusal:
            raise Misuse(*refusal.problems) from None
        return [record] * int(numbers[1] or 1)

    for named in (*party, *against):
        if isinstance(named, Person):
            someone(named)
    entry = Entry(lambda record: unfit(record, context.rulings), from_numbers)
    return muster(party, against, followers, yields, entry, context.ruleset)


def _harmful(typed: str, mage: Person, rulings: Rulings) -> Card:
    """A card that this mage can play in a fight."""
    card = parse_card(read_card(typed))
    check_cards(mage, [str(card)])
    if not (wounds(card) or can_kill(card, rulings)):
        raise Misuse(f"the {card.name} wounds nobody", remedy="play it with `gamerunner frps cast`")
    return card


def _fighters(
    sides: Sides,
    hands: Sequence[Sequence[Card]],
    ranged: bool,
    shoots: Sequence[str],
    inside: Sequence[str],
    context: Context,
) -> list[Fighter]:
    names = [person.name for person in sides.people]
    shooters, specialists = places_called(shoots, names), places_called(inside, names)
    context = context._replace(saved=cache(context.saved))
    fighters = []
    for place, (record, name) in enumerate(zip((person.record for person in sides.people), names, strict=True)):
        fighter = fighter_of(record, context.rulings, place in specialists)
        if any(hands):
            fighter = fighter._replace(
                spells=tuple(hands[place]),
                resistance=behind_wards(fighter.resistance, name, "S", context)[0],
                warded=behind_wards(0, name, "C", context)[0],
            )
        fighters.append(fighter._replace(shoots=ranged or place in shooters))
    return fighters


class _Field:
    """A battle between two sides, and the words for what happens in it."""

    def __init__(
        self, sides: Sides, fighters: Sequence[Fighter], rulings: Rulings, orders: Mapping[int, int] | None = None
    ) -> None:
        self._sides, self._rulings = sides, rulings
        self._heroes, self._foes = fighters[: sides.party_size], fighters[sides.party_size :]
        self._battle = Battle(self._heroes, self._foes, orders, rulings)
        self._alone = self._heroes[0].name if len(self._heroes) == 1 else ""
        self._called = (self._alone or "The party", self._foes[0].name if len(self._foes) == 1 else "The other side")

    def odds(self, seed: str | None) -> Chance:
        killing = any(card.is_face for fighter in self._battle.fighters for card in fighter.spells)
        if killing:
            odds = simulate(self._battle.play_to_death, seed)
            return Chance(odds.told(f"{self._called[0]} wins"), odds.chance, odds.margin, odds.details())
        odds = fight_odds(self._heroes, self._foes, seed)
        details = odds.details()
        details |= {"falls": details["death"]} | ({} if self._rulings["disabled_fight_on"] else {"death": "0/1"})
        return Chance(odds_told(odds, self._rulings, self._alone), odds.chance, odds.margin, details)

    def finish(self, stream: Stream) -> Outcome:
        log: list[Turn] = []
        won, _, rounds = self._battle.play(stream, log)
        lines = []
        for number, turns in groupby(log, lambda turn: turn.round):
            lines += [f"Round {number}", *self._narrated(list(turns))]
        verdict = f"{self._called[not won]} wins in {counted(rounds, 'round')}."
        return self._outcome(log, lines, verdict, {"success": won, "rounds": rounds})

    def one_round(self, stream: Stream, party_first: bool | None) -> Outcome:
        log: list[Turn] = []
        won, _, party = self._battle.play_from(Party(), stream, log, party_first, most_rounds=1)
        over, started = won or len(party.down) == len(self._heroes), log[0].by < len(self._heroes)
        lines = [f"{self._called[not started]} goes first.", *self._narrated(log)]
        verdict = f"{self._called[not won]} wins." if over else "The fight goes on."
        return self._outcome(log, lines, verdict, {"success": won, "over": over, "first": FIRST[not started]})

    def _outcome(self, log: Sequence[Turn], lines: list[str], verdict: str, data: Mapping[str, object]) -> Outcome:
        people = self._sides.people
        changes: dict[int, Record] = {}
        for turn in log:
            if turn.hit is not None:
                changes.setdefault(turn.hit, {})["health"] = turn.health
                if turn.affliction:
                    changes[turn.hit]["affliction"] = turn.affliction
                elif turn.health == "dead":
                    changes[turn.hit]["affliction"] = None
        for place, person in enumerate(people):
            if spent := [str(turn.card) for turn in log if turn.card and turn.by == place]:
                changes.setdefault(place, {}).update(spending(person, spent))
        health = {person.name: (person.record | changes.get(at, {}))["health"] for at, person in enumerate(people)}
        states = {
            state: [name for name in health if health[name] == state] for state in ("wounded", "disabled", "dead")
        }
        summary = [f"{state.capitalize()}: {listed(names)}." for state, names in states.items() if names]
        told = "\n".join([*lines, " ".join([verdict, *summary])])
        return Outcome(told, {**data, "health": health}, self._sides.changes(changes))

    def _narrated(self, turns: Sequence[Turn]) -> Iterator[str]:
        fighters = self._battle.fighters
        for turn in turns:
            by = fighters[turn.by]
            does = f"plays the {turn.card.name} on" if turn.card else "shoots at" if by.shoots else "attacks"
            state = "in a death-like coma" if turn.affliction == "coma" else turn.health
            result = "a miss" if turn.hit is None else f"{fighters[turn.hit].name} is {state}"
            yield f"  {by.name} {does} {fighters[turn.at].name}. {rolled(turn.test, turn.dice)}: {result}."
