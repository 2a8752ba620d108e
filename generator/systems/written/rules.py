"""The rules that a game note states, as values."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import floor
from typing import Any, NamedTuple

from generator.problems import Misuse, Refusal, unknown
from generator.queries.formulas import Formula
from generator.systems.any.names import key_of
from generator.systems.written.resolution import Numbers, Test
from generator.text.notes import Note

#: No score, derived value, track or target is further from zero than this.
LARGEST = 999_999
#: Ends the name by which a formula knows `gear(Armor)`.
IN_GEAR = "_in_gear"
#: The chance of a typical character, by which targets are chosen if the note gives none.
_AIMS = {"easy": Fraction(3, 4), "fair": Fraction(1, 2), "hard": Fraction(1, 4)}
#: In a game without targets, an easy test is the better of two rolls, and a hard one the worse.
_EDGES = {"easy": 1, "fair": 0, "hard": -1}
#: For an approach that the note gives no score, the approaches whose score stands in.
_RELATED = {
    "force": ("nerve", "craft"),
    "stealth": ("craft", "notice"),
    "talk": ("nerve", "notice", "lore"),
    "notice": ("lore", "nerve", "talk"),
    "lore": ("notice", "magic", "talk"),
    "craft": ("stealth", "lore"),
    "nerve": ("talk", "force"),
    "magic": ("lore", "nerve", "talk"),
}


@lru_cache(maxsize=1024)
def variable(name: str) -> str:
    """The name by which a formula knows a score: `Hit Points` is `hit_points`."""
    return re.sub(r"\W+", "_", name.casefold())


def whole(value: Any) -> int:
    """What a formula gave, rounded down."""
    if not isinstance(value, int | float):
        raise Refusal("it does not give a number", remedy="write it like 3d6 or 6 + floor(STR / 3)")
    if not abs(value) <= LARGEST:
        raise Refusal(f"it is past the limit of {LARGEST:,}", remedy="use smaller numbers")
    return floor(value)


def _count_in(gear: Sequence[str], name: str) -> int:
    """Adds up the number beside a word in each item's brackets, as in `Mail (2 Armor)`. With no number, it is 1."""
    word = r"[\W_]+".join(map(re.escape, name.split("_")))
    beside = re.compile(rf"(?i)(?:([-+]?[0-9]{{1,4}}) ?)?(?<![^\W\d]){word}(?![^\W\d])(?::? ?([-+]?[0-9]{{1,4}})\b)?")
    found = (beside.search(item.partition("(")[2]) for item in gear)
    return sum(int(one[1] or one[2] or 1) for one in found if one)


def settled(formulas: Mapping[str, Formula], numbers: Numbers, stated: Mapping[str, Any]) -> dict[str, Any]:
    """The `stated` values, with each other that can be worked out without dice, in the game's order."""
    known, rest, found = dict(numbers), {key_of(name): name for name in stated}, {}
    for name, formula in formulas.items():
        if key_of(name) in rest:
            found[name] = known[variable(name)] = stated[rest.pop(key_of(name))]
        elif not formula.has_dice:
            with suppress(Refusal):  # It needs a score that this person lacks.
                found[name] = known[variable(name)] = whole(formula.value(known))
    return found | {name: stated[name] for name in rest.values()}


class Difficulty(NamedTuple):
    """How hard one test is: its target, in a game that has them, or else an edge of 1, 0 or -1."""

    name: str
    target: int | None
    edge: int = 0


class Attack(NamedTuple):
    """How one fighter harms another. With no `scores` to test, every attack hits."""

    scores: tuple[str, ...]
    #: The names of the target's numbers that are the test's target, and that come off the damage. Either may be blank.
    against: str
    armour: str
    #: For someone who has no weapon.
    damage: Formula
    #: The highest goes first. Without it, the party does.
    order: Formula | None


@dataclass(frozen=True, eq=False)
class Rules:
    note: Note
    name: str
    title: str
    credit: str
    #: Each score's dice. They are None in a game that only assigns the `array`.
    scores: Mapping[str, Formula | None]
    array: tuple[int, ...]
    #: The ways to make a character, the default first.
    methods: tuple[str, ...]
    modifier: Formula | None
    derived: Mapping[str, Formula]
    tracks: Mapping[str, Formula]
    test: Test
    #: The game's word for a test, such as "save".
    called: str
    stated_targets: Mapping[str, int]
    approaches: Mapping[str, str]
    #: The name of a table, or the archetypes themselves.
    archetypes: str | tuple[str, ...]
    #: The name of a table that does for each rank of villain what an archetype does for a character.
    ranks: str
    #: Gear and traits are rolled as the cells of a table are.
    gear: tuple[str, ...]
    traits: Mapping[str, str]
    reminders: Mapping[str, str]
    attack: Attack | None = None
    _modifiers: dict[int, int] = field(default_factory=dict, repr=False)

    def score_named(self, name: str) -> str | None:
        return next((score for score in self.scores if key_of(score) == key_of(name)), None)

    def score_for(self, approach: str) -> str | None:
        related = (approach, *_RELATED.get(approach, ()))
        return next((self.approaches[name] for name in related if name in self.approaches), None)

    def modifier_of(self, score: int) -> int:
        if score not in self._modifiers:
            self._modifiers[score] = whole(self.modifier.value({"score": score})) if self.modifier else score
        return self._modifiers[score]

    def numbers(self, scores: Numbers, derived: Numbers | None = None, gear: Sequence[str] = ()) -> dict[str, int]:
        """Someone's scores, modifiers, derived values and counts of gear, by the names that formulas use."""
        modifiers = {name: _count_in(gear, name.removesuffix(IN_GEAR)) for name in self._counted}
        for name, score in scores.items():
            with suppress(Refusal):  # A typed score may be one that the formula cannot take.
                modifiers[f"{variable(name)}_modifier"] = self.modifier_of(score)
        return modifiers | {variable(name): value for name, value in {**(derived or {}), **scores}.items()}

    @cached_property
    def _counted(self) -> list[str]:
        return [name for formula in self.derived.values() for name in formula.names if name.endswith(IN_GEAR)]

    def derived_from(self, scores: Numbers, stated: Numbers, gear: Sequence[str] = ()) -> dict[str, int]:
        """The derived values: those that are stated, and those that the scores and gear settle."""
        return settled(self.derived, self.numbers(scores, gear=gear), stated)

    def for_test(self, numbers: Numbers, score: int, difficulty: Difficulty) -> dict[str, int]:
        return {**numbers, "score": score, "modifier": self.modifier_of(score), "target": difficulty.target or 0}

    def chance(self, numbers: Numbers, score: int, difficulty: Difficulty) -> Fraction:
        return self.test.chance(self.for_test(numbers, score, difficulty), difficulty.edge)

    def difficulty(self, typed: str) -> Difficulty:
        """A difficulty by its name, or by its target."""
        if not self.test.uses("target"):
            if key_of(typed) not in _EDGES:
                raise Misuse(f"the test of {self.title} has no target", remedy="give easy, fair or hard, or nothing")
            return Difficulty(key_of(typed), None, _EDGES[key_of(typed)])
        if re.fullmatch(r"[-+]?[0-9]{1,6}", typed):
            return Difficulty("", int(typed))
        if key_of(typed) not in self.targets:
            raise Misuse(unknown("target", typed, self.targets))
        return Difficulty(key_of(typed), self.targets[key_of(typed)])

    @cached_property
    def targets(self) -> Mapping[str, int]:
        if not self.test.uses("target"):
            return {}
        return self.stated_targets or {name: self._target_for(aim) for name, aim in _AIMS.items()}

    def _target_for(self, aim: Fraction) -> int:
        def chance(target: int) -> Fraction:
            return self.chance(self.typical, self.typical_score, Difficulty("", target))

        targets = range(-255, 256) if chance(-255) < chance(255) else range(255, -256, -1)
        return targets[min(bisect_left(targets, aim, key=chance), len(targets) - 1)]

    @cached_property
    def usual_scores(self) -> dict[int, Fraction]:
        """Every value that a new character's score can have, from the lowest, with how common it is."""
        formulas = {formula.text: formula for formula in self.scores.values() if formula}
        found = dict.fromkeys(self.array, Fraction(1, len(self.array) or 1))
        for formula in formulas.values():
            for value, chance in formula.odds().items():
                found[whole(value)] = found.get(whole(value), 0) + chance
        return dict(sorted(found.items()))

    @cached_property
    def typical_score(self) -> int:
        so_far = list(accumulate(self.usual_scores.values()))
        return list(self.usual_scores)[bisect_left(so_far, so_far[-1] / 2)]

    @cached_property
    def typical(self) -> dict[str, int]:
        """The numbers of a character who is average at everything, for a test that is made by nobody."""
        numbers = self.numbers(dict.fromkeys(self.scores, self.typical_score))
        if any(self.test.uses(variable(name)) for name in self.derived):
            for name, formula in self.derived.items():
                mean = sum(whole(value) * chance for value, chance in formula.odds(numbers).items())
                numbers[variable(name)] = round(mean)
        return numbers

    @cached_property
    def high_is_good(self) -> bool:
        """False in a game such as `d20 >= score`, where a low score is the better one."""
        fair, scores = self.difficulty("fair"), self.usual_scores
        return self.chance(self.typical, min(scores), fair) <= self.chance(self.typical, max(scores), fair)

    @cached_property
    def signed(self) -> bool:
        """Whether scores are bonuses, and so are written with a sign."""
        return min(self.usual_scores) < 0
