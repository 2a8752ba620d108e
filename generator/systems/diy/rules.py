"""The one rule of DIY RPG, and the numbers around it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from generator.systems import values
from generator.systems.contract import Rulings, Switch

STATS = ("physical_power", "physical_finesse", "mental_power", "mental_finesse")
PHYSICAL = STATS[:2]
#: The sides of each die, a step apart.
LADDER = (4, 6, 8, 10, 12)
ORDINARY = 6
STONES = 10
#: Each dish of stones, by the field that counts it.
COLOURS = {"hit_points": "black", "sanity": "white"}
#: Targets for an obstacle that has no dice of its own: the averages of a d4, a d6 and a d10.
TARGETS = {"easy": 2.5, "fair": 3.5, "hard": 5.5}
TIES = ("fail", "succeed")

SWITCHES = {
    "ties": Switch("fail", values.one_of("way to settle ties", *TIES), "Whether a roll equal to its target fails"),
    "failure_cost": Switch(
        1, values.number(0, STONES), "The stones that a failure costs, unless the GM says otherwise"
    ),
    "low_sanity": Switch(4, values.number(0, STONES), "The sanity at or below which the GM gets prompts"),
}


class Die(NamedTuple):
    """One die with its bonuses. A player rolls it; an opponent counts as its average."""

    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"d{self.sides}{self.bonus:+}" if self.bonus else f"d{self.sides}"

    @property
    def average(self) -> float:
        return (self.sides + 1) / 2 + self.bonus


def succeeds(face: int, bonus: int, target: float, rulings: Rulings) -> bool:
    return face + bonus >= target if rulings["ties"] == "succeed" else face + bonus > target


def chance(die: Die, target: float, rulings: Rulings) -> Fraction:
    return Fraction(sum(succeeds(face, die.bonus, target, rulings) for face in range(1, die.sides + 1)), die.sides)


def foregone(die: Die, target: float, rulings: Rulings) -> bool | None:
    """The result, if the target is out of the die's range and nobody need roll."""
    worst, best = (succeeds(face, die.bonus, target, rulings) for face in (1, die.sides))
    return worst if worst == best else None


def target_of(opponents: Iterable[float]) -> float:
    """Several opponents add up. Rounding keeps a tie a tie when a GM types decimals."""
    return round(sum(opponents), 2)


def stones_after(stones: int, change: int) -> int:
    return max(0, min(STONES, stones + change))


def stat_label(stat: str) -> str:
    return stat.replace("_", " ").capitalize()
