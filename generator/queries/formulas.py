"""A game's formulas: expressions with dice in them, which can be rolled or given exact odds."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from generator.chance.dice import THROW, Dice, Term, parse_dice
from generator.chance.seeds import Stream
from generator.limits import DICE
from generator.problems import Refusal, unknown
from generator.queries.evaluator import Evaluator, Names
from generator.queries.functions import COMMON, Function
from generator.queries.limits import PastLimit
from generator.queries.syntax import (
    COMPARISONS,
    Call,
    Constant,
    Dialect,
    Name,
    Node,
    Operation,
    Parser,
    children,
    parse,
    walk,
)
from generator.queries.values import wrong

#: The call that dice become. It is given their text, or else their number, their sides and how many to keep.
_DICE = "<dice>"
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_WORKED_OUT = rf"(?i)(?={_BRACKETS}d[(0-9%]|[0-9]*d\()"


def _dice_term(parser: Parser) -> Node | None:
    """Reads dice as a roll has them, and those whose number or sides are worked out: `(score)d6` and `d(score)`."""

    def amount() -> Node:
        if parser.skip("("):
            node = parser.expression()
            parser.need(")")
            return node
        found = parser.take("[0-9]{1,9}|%")
        return Constant(1 if not found else 100 if found[0] == "%" else int(found[0]))

    if throw := parser.take(rf"(?:{THROW})(?!\w)"):
        return Call(_DICE, (Constant(parse_dice(throw[0]).text),))
    if not parser.take(_WORKED_OUT):
        return None
    number = amount()
    parser.take("[dD]")
    sides = amount()
    if keep := parser.take(r"(?i)k([hl]?)([0-9]{0,9})"):
        return Call(_DICE, (number, sides, Constant(int(keep[2] or 1) * (-1 if keep[1].lower() == "l" else 1))))
    return Call(_DICE, (number, sides))


_GAME = Dialect(own_term=_dice_term)


def _dice(number: Any, sides: Any = None, keep: int | None = None) -> Dice:
    if isinstance(number, str) and sides is None:
        return parse_dice(number)
    if type(number) is not int or type(sides) is not int or sides < 1 or keep == 0:
        raise wrong(f"{number}d{sides} cannot be rolled", "use whole numbers, and keep one die or more")
    if number > DICE:
        raise PastLimit(DICE, "dice in a roll", "roll fewer")
    kept = number if keep is None else max(-number, min(keep, number))
    return Dice(f"{number}d{sides}", (Term(number, sides, kept, 1),) if number > 0 else (), 0)


class _Roller(Evaluator):
    functions: Mapping[str, Function] = {
        **COMMON,
        _DICE: Function("any*", lambda roller, *term: roller.roll(_dice(*term)), scoped=True),
    }

    def __init__(self, stream: Stream | None = None) -> None:
        super().__init__()
        self.stream = stream
        self.faces: list[int] = []

    def named(self, name: str, names: Names) -> Any:
        if name.casefold() not in names:
            raise wrong(f"'{name}' has no value", "give it one")
        return names[name.casefold()]

    def operate(self, sign: str, left: Any, right: Any) -> Any:
        if sign in "/%" and right == 0:
            raise wrong("it divides by zero")
        # A comparison counts as 1 or 0, so that successes can be added up.
        return super().operate(sign, *(int(side) if isinstance(side, bool) else side for side in (left, right)))

    def roll(self, dice: Dice) -> int:
        if self.stream is None:
            raise wrong("dice cannot be rolled here", "use numbers and names only")
        total, faces = dice.roll(self.stream)
        self.spend(len(faces))
        self.faces += faces
        return total

    def chances(self, node: Node, names: Names) -> dict[Any, Fraction]:
        """Each term of dice is rolled once and by itself, so the odds of a node follow from those of its parts."""
        if not _has_dice(node):
            return {_hashable(self.value(node, names)): Fraction(1)}
        parts = [self.chances(child, names) for child in children(node)]
        self.spend(5 * prod(map(len, parts)))
        found: dict[Any, Fraction] = {}
        for case in product(*(part.items() for part in parts)):
            values = [list(value) if isinstance(value, tuple) else value for value, _ in case]
            chance = prod(chance for _, chance in case)
            for result, share in self._results(node, values).items():
                found[result] = found.get(result, 0) + share * chance
        return found

    def _results(self, node: Node, values: list[Any]) -> dict[Any, Fraction]:
        if isinstance(node, Call) and node.name == _DICE:
            ways = _dice(*values).ways()
            every = sum(ways.values())
            self.spend(len(ways) * 10)
            return {total: Fraction(count, every) for total, count in ways.items()}
        result = self.apply(node, values) if isinstance(node, (Call, Operation)) else self.member(*values)
        return {_hashable(result): Fraction(1)}


def _has_dice(node: Node) -> bool:
    return any(isinstance(part, Call) and part.name == _DICE for part in walk(node))


def _hashable(value: Any) -> Any:
    if isinstance(value, dict):
        raise wrong("a formula with dice cannot hold an object", "use a list")
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _folded(values: Names | None) -> Names:
    return {name.casefold(): value for name, value in (values or {}).items()}


class Rolled(NamedTuple):
    value: Any
    #: Every die, kept or not, from left to right.
    faces: list[int]
    #: The values on the left and on the right, if the formula is a comparison.
    sides: tuple[Any, Any] | None


class Formula(NamedTuple):
    """Names are matched without regard to case. A fault raises a `Refusal`, which the caller places in its file."""

    text: str
    node: Node

    @property
    def names(self) -> list[str]:
        """The names that it uses, as they are written."""
        return list(dict.fromkeys(part.name for part in walk(self.node) if isinstance(part, Name)))

    @property
    def has_dice(self) -> bool:
        return _has_dice(self.node)

    @property
    def comparison(self) -> str:
        """The operator, such as `<=`, if the whole formula compares two things."""
        return self.node.operator if isinstance(self.node, Operation) and self.node.operator in COMPARISONS else ""

    def value(self, values: Names | None = None) -> Any:
        """The value of a formula that has no dice."""
        return _Roller().value(self.node, _folded(values))

    def roll(self, stream: Stream, values: Names | None = None) -> Rolled:
        roller, names = _Roller(stream), _folded(values)
        if not self.comparison:
            return Rolled(roller.value(self.node, names), roller.faces, None)
        left, right = (roller.value(side, names) for side in children(self.node))
        return Rolled(roller.operate(self.comparison, left, right), roller.faces, (left, right))

    def odds(self, values: Names | None = None) -> dict[Any, Fraction]:
        """The exact chance of each result. Those of a comparison are True and False."""
        return _Roller().chances(self.node, _folded(values))


def parse_formula(text: str, names: Iterable[str] | None = None) -> Formula:
    """Reads a formula. Given `names`, it refuses any other name."""
    formula = Formula(text.strip(), parse(text, _GAME))
    _Roller.check_calls(formula.node)
    if names is not None:
        known = {name.casefold(): name for name in names}
        if strangers := [name for name in formula.names if name.casefold() not in known]:
            raise Refusal(*(unknown("name", name, known.values()) for name in strangers))
    return formula
