"""A game's test: rolling it, and its exact odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import inf, prod
from typing import NamedTuple

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.queries.formulas import Formula
from generator.queries.syntax import Call, Name, Node, Operation, children

#: How many different ways a test's dice may fall, counting each term by its total.
MOST_RESULTS = 5_000
Numbers = Mapping[str, int]


class Span(NamedTuple):
    """A range of whole numbers, either end of which may be open."""

    low: float = inf
    high: float = -inf

    def holds(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __str__(self) -> str:
        if self.low == -inf or self.high == inf:
            return f"{self.high:g} or less" if self.low == -inf else f"{self.low:g} or more"
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g}–{self.high:g}"


NO_NUMBERS = Span()


class Band(NamedTuple):
    """A named result, for a range of totals or for a condition."""

    name: str
    when: Span | Formula


class Result(NamedTuple):
    success: bool
    band: str
    #: What the first dice show, with nothing added.
    roll: int
    #: The value of the test, or of its left side if it is a comparison.
    total: float


@dataclass(frozen=True)
class Test:
    """A `formula` that compares two things says whether it succeeds. Any other fails only in its lowest band."""

    formula: Formula
    bands: tuple[Band, ...] = ()
    #: Rolls that succeed, and rolls that fail, whatever the formula says.
    always: Span = NO_NUMBERS
    never: Span = NO_NUMBERS
    _known: dict[object, list[tuple[Result, Fraction]]] = field(default_factory=dict, compare=False, repr=False)
    _chances: dict[object, Fraction] = field(default_factory=dict, compare=False, repr=False)

    def uses(self, name: str) -> bool:
        return name in self.names

    @cached_property
    def names(self) -> set[str]:
        formulas = [self.formula, *(band.when for band in self.bands if isinstance(band.when, Formula))]
        return {name.casefold() for formula in formulas for name in formula.names}

    @cached_property
    def _parts(self) -> tuple[list[Formula], Formula]:
        """Each term of dice, and the formula with a name in the place of each."""
        dice: list[Formula] = []

        def without_dice(node: Node) -> Node:
            if not Formula("", node).has_dice or not isinstance(node, Call | Operation):
                return node
            if any(Formula("", child).has_dice for child in children(node)):
                return type(node)(node[0], tuple(map(without_dice, children(node))))
            dice.append(Formula("", node))
            return Name(f"#{len(dice)}")

        return dice, Formula(self.formula.text, without_dice(self.formula.node))

    @cached_property
    def _left_side(self) -> Formula | None:
        rest = self._parts[1]
        return Formula("", children(rest.node)[0]) if rest.comparison else None

    def _result(self, totals: tuple[int, ...], numbers: Numbers, banded: bool = True) -> Result:
        """Without `banded`, only `success` and `roll` are worked out, which is quicker."""
        roll = totals[0]
        values: dict[str, float] = {**numbers, "roll": roll} | {f"#{n}": total for n, total in enumerate(totals, 1)}
        value = self._parts[1].value(values)
        if isinstance(value, bool):
            success = value
        elif isinstance(value, int | float) and self.bands:
            success = value > min(band.when.high for band in self.bands if isinstance(band.when, Span))
        else:
            raise Refusal("it does not say what succeeds", remedy="compare the dice, as in d20 <= score, or add bands")
        success = (success or self.always.holds(roll)) and not self.never.holds(roll)
        if not banded:
            return Result(success, "", roll, roll)
        total = self._left_side.value(values) if self._left_side else roll if isinstance(value, bool) else value
        return Result(success, self._band(values | {"total": total}), roll, total)

    def _band(self, values: Mapping[str, float]) -> str:
        for name, when in self.bands:
            if when.holds(values["total"] // 1) if isinstance(when, Span) else when.value(values):
                return name
        return ""

    def _results(self, numbers: Numbers, banded: bool) -> list[tuple[Result, Fraction]]:
        """Every result with its chance, from the worst to the best."""
        key = (banded, *(numbers.get(name) for name in self.names))
        if key not in self._known:
            terms = [term.odds(numbers) for term in self._parts[0]]
            if prod(map(len, terms)) > MOST_RESULTS:
                raise Refusal(f"its dice are past the limit of {MOST_RESULTS:,} results", remedy="use fewer or smaller")
            used = {name: numbers[name] for name in self.names if name in numbers}
            results = [
                (self._result(totals, used, banded), prod(map(dict.__getitem__, terms, totals), start=Fraction(1)))
                for totals in product(*terms)
            ]
            self._known[key] = sorted(results, key=lambda pair: self._merit(pair[0]))
        return self._known[key]

    def _merit(self, result: Result) -> tuple[bool, int]:
        return result.success, -result.roll if self.rolls_under else result.roll

    @cached_property
    def rolls_under(self) -> bool:
        """Whether low dice are good."""
        sign, sides = self.formula.comparison, children(self.formula.node)
        return bool(sign) and sign[0] == ("<" if Formula("", sides[0]).has_dice else ">")

    def chance(self, numbers: Numbers, edge: int = 0) -> Fraction:
        """The chance of success. With an `edge` of 1 the better of two rolls counts, and with -1 the worse."""
        if (key := tuple(numbers.get(name) for name in self.names)) not in self._chances:
            successes = (chance for result, chance in self._results(numbers, False) if result.success)
            self._chances[key] = sum(successes, Fraction(0))
        once = self._chances[key]
        return 1 - (1 - once) ** 2 if edge > 0 else once**2 if edge else once

    def band_chances(self, numbers: Numbers, edge: int = 0) -> dict[str, Fraction]:
        chances = {band.name: Fraction(0) for band in self.bands}
        so_far = Fraction(0)
        results = self._results(numbers, True) if self.bands else []
        for result, chance in reversed(results) if edge < 0 else results:
            if result.band:
                chances[result.band] += (so_far + chance) ** 2 - so_far**2 if edge else chance
            so_far += chance
        return chances

    def need(self, numbers: Numbers) -> str:
        """What the dice must show, as in "12 or less", if that can be said."""
        results = [result for result, _ in self._results(numbers, False)]
        good, bad = ([result.roll for result in results if result.success is wanted] for wanted in (True, False))
        if not good or not bad:
            return "any roll" if good else "no roll"
        if max(good) < min(bad):
            return f"{max(good)} or less"
        return f"{min(good)} or more" if min(good) > max(bad) else ""

    def roll(self, stream: Stream, numbers: Numbers, edge: int = 0) -> tuple[Result, list[list[int]]]:
        """The result that counts, and the faces of the dice in each roll."""
        results, faces = [], []
        for _ in range(2 if edge else 1):
            rolled = [term.roll(stream, numbers) for term in self._parts[0]]
            results.append(self._result(tuple(term.value for term in rolled), numbers))
            faces.append([face for term in rolled for face in term.faces])
        return (min if edge < 0 else max)(results, key=self._merit), faces
