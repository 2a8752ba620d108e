"""A fight between two sides, played to the end or for one round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.chance.seeds import Stream
from generator.systems.contract import Record
from generator.systems.ferpg.character import doctoring, hit_points_left
from generator.systems.ferpg.rules import Rules, blows


class Fighter(NamedTuple):
    """`doctor` is the score with which they save the dying. A `marked` fighter is attacked before their allies."""

    name: str
    hit_points: int
    defence: int
    weapon: int = 0
    doctor: int = 0
    marked: bool = False


def fighter_of(record: Record, rules: Rules) -> Fighter:
    weapon = record.get("weapon_modifier", 0) * rules.weapon_modifiers
    return Fighter(record.get("name", ""), hit_points_left(record), record["defence"], weapon, doctoring(record))


class Round(NamedTuple):
    number: int
    party_first: bool


class Attack(NamedTuple):
    """Here and in a `Rescue`, fighters are given by their places in `Battle.fighters`."""

    attacker: int
    target: int
    throw: int
    damage: int
    left: int


class Rescue(NamedTuple):
    doctor: int
    patient: int
    throw: int
    saved: bool


Event = Round | Attack | Rescue


class Battle:
    """Two sides, ready to fight any number of times. `orders` give some attackers a target, each by place."""

    def __init__(
        self, party: Sequence[Fighter], foes: Sequence[Fighter], rules: Rules, orders: Mapping[int, int] | None = None
    ) -> None:
        self.fighters = everyone = (*party, *foes)
        self._rules, self._orders = rules, orders
        self._sides = [
            sorted(places, key=lambda place: not everyone[place].marked)
            for places in (range(len(party)), range(len(party), len(everyone)))
        ]
        self._hit_points = [fighter.hit_points for fighter in everyone]
        self._marked = [fighter.marked for fighter in everyone]
        self._doctors = sorted((at for at, f in enumerate(everyone) if f.doctor), key=lambda at: -everyone[at].doctor)
        by_weapon = {w: [blows(rules, f.defence, w) for f in everyone] for w in {f.weapon for f in everyone}}
        self._blows = [by_weapon[fighter.weapon] for fighter in everyone]

    def play(self, stream: Stream, log: list[Event] | None = None) -> tuple[bool, bool, int]:
        """Whether the party won, whether one of them fell and was not saved, and how many rounds it took."""
        return self.play_from((), stream, log)[:3]

    def play_from(
        self, hit_points: Sequence[int], stream: Stream, log: list[Event] | None = None
    ) -> tuple[bool, bool, int, Sequence[int]]:
        """The same for a party that has only these hit points left, and also what it is left with."""
        left = [*hit_points, *self._hit_points[len(hit_points) :]]
        entered = [place for place in self._sides[0] if left[place] > 0]
        party, foes = entered[:], self._sides[1][:]
        rounds = self._rounds(party, foes, left, stream, log)
        all_saved = self._tend(entered if party else self._sides[1], party or foes, stream, log)
        return bool(party), not (party and all_saved), rounds, left[: len(self._sides[0])]

    def play_round(self, stream: Stream, log: list[Event]) -> None:
        self._rounds(self._sides[0][:], self._sides[1][:], self._hit_points[:], stream, log, most=1)

    def _rounds(
        self,
        party: list[int],
        foes: list[int],
        left: list[int],
        stream: Stream,
        log: list[Event] | None,
        most: int = -1,
    ) -> int:
        """Fights until one side is down, taking the fallen from their sides, and counts the rounds.

        The odds run this thousands of times, so one random number picks the target, the throw and the damage.
        """
        random, results, marked, orders = stream.random, self._blows, self._marked, self._orders
        ways = len(results[0][0])
        heads, tails = ((party, foes), (foes, party)), ((foes, party), (party, foes))
        rounds = 0
        while party and foes and rounds != most:
            rounds += 1
            turns = heads if random() < 0.5 else tails
            if log is not None:
                log.append(Round(rounds, turns is heads))
            for attackers, targets in turns:
                spread = ways if marked[targets[0]] else ways * len(targets)
                for attacker in attackers:
                    draw = int(random() * spread)
                    target = orders[attacker] if orders and orders.get(attacker) in targets else targets[draw // ways]
                    damage = results[attacker][target][draw % ways]
                    if log is not None:
                        throw = self._rules.throws[draw % ways * len(self._rules.throws) // ways]
                        log.append(Attack(attacker, target, throw, damage, max(0, left[target] - damage)))
                    if damage:
                        left[target] = remaining = left[target] - damage
                        if remaining <= 0:
                            targets.remove(target)
                            if not targets:
                                return rounds
                            spread = ways if marked[targets[0]] else ways * len(targets)
        return rounds

    def _tend(self, side: list[int], standing: list[int], stream: Stream, log: list[Event] | None) -> bool:
        """The winners' best doctor, if still standing, has one try at each of their fallen. True if none is lost."""
        doctor = next((place for place in self._doctors if place in standing), None)
        if doctor is None:
            return len(standing) == len(side)
        all_saved = True
        for patient in side:
            if patient not in standing:
                throw = self._rules.throw(stream)
                saved = self._rules.passes(self.fighters[doctor].doctor, throw)
                all_saved &= saved
                if log is not None:
                    log.append(Rescue(doctor, patient, throw, saved))
        return all_saved
