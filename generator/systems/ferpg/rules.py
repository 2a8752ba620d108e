"""The rules of FERpg, each a pure function of the dice. Odds come from running them over every throw."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from generator.chance.seeds import Stream
from generator.systems.contract import Rulings

TOP_SCORE = 11
UNDEAD_HIT_POINTS = 5
MONEY_PER_POINT = 100


class D4s(NamedTuple):
    """Everything in the game that is not a d12 is some d4s and a bonus."""

    number: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.number}d4" + (f"{self.bonus:+}" if self.bonus else "")

    def plus(self, more: int) -> "D4s":
        return D4s(self.number, self.bonus + more)

    def roll(self, stream: Stream) -> int:
        return sum(stream.die(4) for _ in range(self.number)) + self.bonus

    def totals(self) -> list[int]:
        """Sixteen equally likely results, whether of one die or two."""
        return [sum(faces[: self.number]) + self.bonus for faces in product(range(1, 5), repeat=2)]


METHODS = {
    "standard": (D4s(2, 2), D4s(1, 2), D4s(1)),
    "risk": (D4s(2), D4s(2)),
    "safe": (D4s(1, 2), D4s(1, 2), D4s(1), D4s(1)),
}
DAMAGE_ROWS = (D4s(1), D4s(1, 2), D4s(2))
_HEADS = tuple(map(sum, product((0, 1), repeat=4)))


def untrained(scores: Iterable[int]) -> int:
    return max(1, min(scores) // 2)


def heads_needed(score: int) -> int:
    return max(1, 4 - score // 3)


def tries(difficulty: str) -> int:
    return 1 if difficulty == "fair" else 2


def wound(rolled: int) -> int:
    """However poor the weapon, a hit hurts."""
    return max(1, rolled)


class Rules(NamedTuple):
    """The rules as one table plays them. A throw is the face of a d12 or, with `coins`, the heads among four."""

    coins: bool = False
    ties_hit: bool = False
    weapon_modifiers: bool = False

    @classmethod
    def of(cls, rulings: Rulings) -> "Rules":
        return cls(*(rulings[name] for name in cls._fields))

    @property
    def throws(self) -> tuple[int, ...]:
        """Every throw, all equally likely."""
        return _HEADS if self.coins else tuple(range(1, 13))

    def throw(self, stream: Stream) -> int:
        return stream.pick(self.throws)

    def passes(self, score: int, throw: int) -> bool:
        return throw >= heads_needed(score) if self.coins else throw <= score

    def passes_at(self, difficulty: str, score: int, throws: Iterable[int]) -> bool:
        """House rule: an easy test is the better of two throws, and a hard one the worse."""
        return (any if difficulty == "easy" else all)(self.passes(score, throw) for throw in throws)

    def to_hit(self, defence: int) -> int:
        """The least throw that hits."""
        return heads_needed(12 - defence + self.ties_hit) if self.coins else defence + 1 - self.ties_hit

    def damage_dice(self, defence: int, throw: int, weapon: int = 0) -> D4s | None:
        """What an attack rolls for damage, or None for a miss."""
        if throw < self.to_hit(defence):
            return None
        row = throw - self.to_hit(defence) if self.coins else (throw - defence) // 2
        return DAMAGE_ROWS[min(row, 2)].plus(weapon)

    def improves(self, scores: Iterable[int], throws: Iterable[int]) -> bool:
        return not any(self.passes(score, throw) for score, throw in zip(scores, throws, strict=True))

    def chance(self, score: int) -> Fraction:
        return Fraction(sum(self.passes(score, throw) for throw in self.throws), len(self.throws))

    def chance_at(self, difficulty: str, score: int) -> Fraction:
        results = [self.passes_at(difficulty, score, rolls) for rolls in product(self.throws, repeat=tries(difficulty))]
        return Fraction(sum(results), len(results))

    def improvement_chance(self, scores: Iterable[int]) -> Fraction:
        """The throws are independent, so each score is taken alone."""
        each = (sum(self.improves([score], [throw]) for throw in self.throws) for score in scores)
        return prod((Fraction(ways, len(self.throws)) for ways in each), start=Fraction(1))

    def hit_chance(self, defence: int) -> Fraction:
        results = blows(self, defence)
        return 1 - Fraction(results.count(0), len(results))

    def mean_damage(self, defence: int, weapon: int = 0) -> Fraction:
        results = blows(self, defence, weapon)
        return Fraction(sum(results), len(results))


@cache
def blows(rules: Rules, defence: int, weapon: int = 0) -> tuple[int, ...]:
    """The damage of one attack, as equally likely results in which 0 is a miss."""
    rows = (rules.damage_dice(defence, throw, weapon) for throw in rules.throws)
    return tuple(damage for dice in rows for damage in (map(wound, dice.totals()) if dice else [0] * 16))


def hit_point_chances(method: str) -> dict[int, Fraction]:
    """The chance of each total that a new character may have."""
    ways = Counter({0: 1})
    for dice in METHODS[method]:
        before, ways = ways, Counter()
        for (total, number), score in product(before.items(), dice.totals()):
            ways[total + score] += number
    return {total: Fraction(ways[total], ways.total()) for total in sorted(ways)}
