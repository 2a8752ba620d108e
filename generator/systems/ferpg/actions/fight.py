"""A fight, to the finish or a round at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence

from generator.chance.seeds import Stream
from generator.problems import Misuse, Refusal
from generator.systems import values
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.contract import Context, Record
from generator.systems.ferpg.actions.wording import left_with, throws
from generator.systems.ferpg.character import condition, hit_points_left, read_hit_points, read_modifier, read_score
from generator.systems.ferpg.combat import Attack, Battle, Event, Fighter, Rescue, Round, fighter_of
from generator.systems.ferpg.odds import fight_odds
from generator.systems.ferpg.rules import Rules
from generator.systems.sides import MOST_A_SIDE, Entry, Sides, muster, places_called
from generator.words import capital, counted, listed

#: Fighters given as numbers: how many, hit points, defence and weapon, as in 3x7/5+1.
NUMBERS = re.compile(r"(?:([0-9]+)[x×])?([0-9]+)/([0-9]+)([+-][0-9]+)?")


def fight(
    context: Context,
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool = False,
    marked: Sequence[str] = (),
) -> Move:
    """Fights to the finish. Those who are `marked` are attacked before their allies."""
    sides = muster(party, against, followers, (), _ENTRY, context.ruleset)
    field = _Field(sides, Rules.of(context.rulings), marked)
    return Move(field.odds, field.finish, remarks=sides.remarks, fighters=sides.both)


def one_round(
    context: Context,
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool = False,
    attacks: Mapping[str, str] | None = None,
    yields: Sequence[str] = (),
) -> Move:
    """Fights one round. Anyone without a target in `attacks` picks one at random. The odds are of the whole fight."""
    sides = muster(party, against, followers, yields, _ENTRY, context.ruleset)
    field = _Field(sides, Rules.of(context.rulings), orders=sides.targets(attacks or {}))
    return Move(field.odds, field.one_round, remarks=sides.remarks, fighters=sides.both)


def _from_numbers(text: str, name: str) -> list[Record]:
    if not (numbers := NUMBERS.fullmatch(text)):
        raise Misuse(f"'{text}' is not a fighter", remedy="write hit points and defence, as in 12/3")
    many, hit_points, defence, weapon = numbers.groups()
    try:
        record = {"name": name, "hit_points": read_hit_points(hit_points), "defence": read_score(defence)}
        record |= {"damage": 0, "occupations": {}, "typed_weapon": read_modifier(weapon or 0)}
        return [record] * values.number(1, MOST_A_SIDE)(many or 1)
    except Refusal as refusal:
        raise Misuse(*refusal.in_field(text).problems) from None


_ENTRY = Entry(lambda record: "" if hit_points_left(record) else condition(record), _from_numbers)


class _Field:
    """A battle between two sides, and the words for what happens in it."""

    def __init__(
        self, sides: Sides, rules: Rules, marked: Sequence[str] = (), orders: Mapping[int, int] | None = None
    ) -> None:
        first = places_called(marked, [person.name for person in sides.people])
        fighters = [self._fighter(person.record, rules, place in first) for place, person in enumerate(sides.people)]
        self._sides, self._rules = sides, rules
        self._heroes, self._foes = fighters[: sides.party_size], fighters[sides.party_size :]
        self._battle = Battle(self._heroes, self._foes, rules, orders)
        self._called = (
            self._heroes[0].name if len(self._heroes) == 1 else "the party",
            self._foes[0].name if len(self._foes) == 1 else "the other side",
        )

    @staticmethod
    def _fighter(record: Record, rules: Rules, marked: bool) -> Fighter:
        """A weapon that is typed among the numbers counts even where weapons otherwise do not."""
        fighter = fighter_of(record, rules)
        return fighter._replace(weapon=record.get("typed_weapon", fighter.weapon), marked=marked)

    def odds(self, seed: str | None) -> Chance:
        odds = fight_odds(self._heroes, self._foes, self._rules, seed)
        told = odds.told(f"{self._called[0]} wins", "falls") if len(self._heroes) == 1 else odds.told()
        return Chance(told, odds.chance, odds.margin, odds.details())

    def finish(self, stream: Stream) -> Outcome:
        log: list[Event] = []
        won, death, rounds = self._battle.play(stream, log)
        verdict = f"{capital(self._called[not won])} wins in {counted(rounds, 'round')}."
        return self._outcome(log, [*self._narrated(log), verdict], {"success": won, "death": death, "rounds": rounds})

    def one_round(self, stream: Stream) -> Outcome:
        log: list[Event] = []
        self._battle.play_round(stream, log)
        left, size = self._left(log), len(self._heroes)
        won, over = not any(left[size:]), not (any(left[:size]) and any(left[size:]))
        verdict = [f"{capital(self._called[not won])} wins."] if over else []
        return self._outcome(log, [*self._narrated(log, numbered=False), *verdict], {"success": won, "over": over})

    def _left(self, log: Sequence[Event]) -> list[int]:
        wounded = {event.target: event.left for event in log if isinstance(event, Attack)}
        return [wounded.get(place, fighter.hit_points) for place, fighter in enumerate(self._battle.fighters)]

    def _outcome(self, log: Sequence[Event], lines: list[str], data: Mapping[str, object]) -> Outcome:
        people, points = self._sides.people, self._left(log)
        fates = {event.patient: "rescued" if event.saved else "dead" for event in log if isinstance(event, Rescue)}
        left = {person.name: own for person, own in zip(people, points, strict=True)}
        lines.append("Standing: " + listed(f"{name} ({own})" for name, own in left.items() if own) + ".")
        if dying := [person.name for place, person in enumerate(people) if not points[place] and place not in fates]:
            lines.append(f"Dead unless a doctor passes a test: {listed(dying)}.")
        changes = {
            place: {"damage": person.record["hit_points"] - points[place], "fate": fates.get(place)}
            for place, person in enumerate(people)
            if points[place] < hit_points_left(person.record)
        }
        return Outcome("\n".join(lines), {**data, "left": left}, self._sides.changes(changes))

    def _narrated(self, log: Sequence[Event], numbered: bool = True) -> Iterator[str]:
        fighters, rules = self._battle.fighters, self._rules
        for event in log:
            match event:
                case Round(number, party_first):
                    toss = f"{'heads' if party_first else 'tails'}, so {self._called[not party_first]} goes first."
                    yield f"Round {number}: {toss}" if numbered else capital(toss)
                case Attack(by, at, throw, damage, left):
                    attacker, target = fighters[by], fighters[at]
                    dice = rules.damage_dice(target.defence, throw, attacker.weapon)
                    result = f"a hit for {damage} ({dice}). {left_with(target.name, left)}" if dice else "a miss"
                    against = f"against {target.name} ({target.defence})"
                    yield f"  {attacker.name} {throws(rules, throw)} {against}: {result}."
                case Rescue(by, at, throw, saved):
                    doctor, patient = fighters[by], fighters[at].name
                    end = f"{patient} lives, at 0 hit points" if saved else f"{patient} dies"
                    yield f"{doctor.name} ({doctor.doctor}) tends {patient} and {throws(rules, throw)}: {end}."
