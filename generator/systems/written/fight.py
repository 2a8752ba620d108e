"""One round of a fight, in a game whose note has an `attack`."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from generator.chance.seeds import Stream
from generator.problems import Misuse
from generator.queries.formulas import Formula, parse_formula
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.any import tracks
from generator.systems.any.names import key_of
from generator.systems.any.shapes import text_of
from generator.systems.contract import Context, Record
from generator.systems.sides import Entry, Sides, muster
from generator.systems.written.records import scores_now
from generator.systems.written.rules import Attack, Difficulty, Rules, variable, whole
from generator.words import listed, percent

_DICE = re.compile(r"(?i)(?<![\w.])([1-9][0-9]?)?d([1-9][0-9]{0,2})(?: ?([-+]) ?([0-9]{1,3}))?(?!\w)")


def one_round(
    rules: Rules,
    context: Context,
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool = False,
    attacks: Mapping[str, str] | None = None,
    yields: Sequence[str] = (),
) -> Move:
    """Everyone attacks once. Anyone without a target in `attacks` picks one at random. The odds are of hitting."""
    assert rules.attack
    sides = muster(party, against, followers, yields, Entry(_unfit, _from_numbers), context.ruleset)
    fight = _Round(rules, rules.attack, sides, sides.targets(attacks or {}))
    return Move(fight.odds, fight.roll, remarks=sides.remarks, fighters=sides.both)


def _left(record: Record) -> int:
    return next((gauge.left for gauge in tracks.gauges_of(record)), 0)


def _unfit(record: Record) -> str:
    return "" if _left(record) else "down" if tracks.gauges_of(record) else "without hit points"


def _from_numbers(text: str, name: str) -> list[Record]:
    raise Misuse(f"'{text}' is not a fighter", remedy="name someone who has a note")


def _weapon(record: Record) -> Formula | None:
    """Their own Damage, as a field, trait or derived value, or else the best dice in the brackets of their gear."""
    traits = record.get("traits")
    own = {**record["derived"], **(traits if isinstance(traits, dict) else {}), **record}
    stated = next((text_of(value) for name, value in own.items() if key_of(name) == "damage"), "")
    if re.fullmatch("[0-9]{1,3}", stated):
        return parse_formula(stated)
    texts = [stated] if _DICE.search(stated) else [item.partition("(")[2] for item in record["gear"]]
    best = max(filter(None, map(_DICE.search, texts)), key=_mean, default=None)
    return parse_formula(best[0].lower()) if best else None


def _mean(dice: re.Match[str]) -> float:
    return int(dice[1] or 1) * (int(dice[2]) + 1) / 2 + int((dice[3] or "") + (dice[4] or "0"))


class _Round:
    """Fighters are known by their places in `sides`. Where one lacks a number, a typical character's stands in."""

    def __init__(self, rules: Rules, attack: Attack, sides: Sides, orders: Mapping[int, int]) -> None:
        self._rules, self._attack, self._sides, self._orders = rules, attack, sides, orders
        self._people, usual = sides.people, dict.fromkeys(rules.scores, rules.typical_score)
        scores = [usual | scores_now(person.record) for person in self._people]
        self._numbers = [
            dict.fromkeys(map(variable, rules.derived), 0)
            | rules.numbers(own, rules.derived_from(own, person.record["derived"]))
            for own, person in zip(scores, self._people, strict=True)
        ]
        self._damage = [_weapon(person.record) or attack.damage for person in self._people]

    def _foes(self, place: int) -> range:
        size = self._sides.party_size
        return range(size, len(self._people)) if place < size else range(size)

    def _test(self, place: int, target: int) -> tuple[str, dict[str, int]]:
        """The score that gives the best chance, and the numbers for its test."""
        rules, numbers, against = self._rules, self._numbers[place], self._attack.against
        difficulty = Difficulty("", self._numbers[target][variable(against)]) if against else rules.difficulty("fair")
        tests = ((name, rules.for_test(numbers, numbers[variable(name)], difficulty)) for name in self._attack.scores)
        return max(tests, key=lambda test: rules.test.chance(test[1]))

    def _chance(self, place: int) -> Fraction:
        if not self._attack.scores:
            return Fraction(1)
        targets = [self._orders[place]] if place in self._orders else self._foes(place)
        chances = (self._rules.test.chance(self._test(place, target)[1]) for target in targets)
        return sum(chances, Fraction(0)) / len(targets)

    def odds(self, seed: str | None) -> Chance:
        """Its chance is that somebody in the party hits, if nobody falls first."""
        chances, size = [*map(self._chance, range(len(self._people)))], self._sides.party_size
        each = [
            f"{person.name} {percent(chance)} for {damage.text}"
            for person, chance, damage in zip(self._people, chances, self._damage, strict=True)
        ]
        told = f"To hit: {', '.join(each[:size])}. The foes: {', '.join(each[size:])}."
        return Chance(told, 1 - prod((1 - chance for chance in chances[:size]), start=Fraction(1)))

    def roll(self, stream: Stream) -> Outcome:
        records: list[Record] = [person.record for person in self._people]
        lines = []
        changes: dict[int, Record] = {}
        for place in self._in_order(stream):
            standing = [other for other in self._foes(place) if _left(records[other])]
            if not standing or not _left(records[place]):
                continue
            target = self._orders[place] if self._orders.get(place) in standing else stream.pick(standing)
            told, damage = self._strike(place, target, stream)
            if damage:
                changed = tracks.hurt(records[target], damage, "", {})
                changes[target], records[target] = changes.get(target, {}) | changed, records[target] | changed
                left = _left(records[target])
                told += f" {self._people[target].name} {f'has {left} left' if left else 'is down'}."
            lines.append(told)
        return self._outcome(lines, [*map(_left, records)], changes)

    def _in_order(self, stream: Stream) -> list[int]:
        order = self._attack.order
        rolls = [whole(order.roll(stream, numbers).value) if order else 0 for numbers in self._numbers]
        return sorted(range(len(rolls)), key=lambda place: -rolls[place])

    def _strike(self, place: int, target: int, stream: Stream) -> tuple[str, int]:
        """What is said of one attack, and its damage."""
        told = f"{self._people[place].name} attacks {self._people[target].name}"
        if self._attack.scores:
            score, numbers = self._test(place, target)
            result, _ = self._rules.test.roll(stream, numbers)
            against = f" against {numbers['target']}" * bool(self._attack.against)
            told += f" ({score}, {result.total:g}{against})"
            if not result.success:
                return f"{told}: a miss.", 0
        dice, armour = self._damage[place], self._attack.armour
        stopped = self._numbers[target][variable(armour)] if armour else 0
        damage = max(0, whole(dice.roll(stream, self._numbers[place]).value) - stopped)
        return f"{told}: a hit for {damage} ({dice.text}{f', less {stopped} {armour}' * bool(stopped)}).", damage

    def _outcome(self, lines: list[str], left: list[int], changes: Mapping[int, Record]) -> Outcome:
        size, points = self._sides.party_size, dict(zip((one.name for one in self._people), left, strict=True))
        won, lost = not any(left[size:]), not any(left[:size])
        lines += ["The party wins."] * won + ["The other side wins."] * lost
        lines.append(f"Standing: {listed(f'{name} ({own})' for name, own in points.items() if own)}.")
        data = {"success": won, "over": won or lost, "left": points}
        return Outcome("\n".join(lines), data, self._sides.changes(changes))
