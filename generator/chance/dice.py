"""The one grammar of dice: `2d4+2`, `d%`, `d66`, `4dF`, `4d6kh3`, `(2d6+6) x 5`, `2W6`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import comb
from typing import NamedTuple

from generator import limits
from generator.chance.seeds import Stream
from generator.problems import Misuse

#: The most steps that working out a roll's exact odds may take.
ODDS_STEPS = 2_000_000

_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9])"
_KEEP = r"(?:k[hl]?|d[hl])[0-9]{0,4}"
_TIMES = r" ?(?:[x×]|\\?\*) ?"
_SIGN = r" ?[-+−–] ?"
_FACES = r"[1-9]{2,4}%|[0-9]{1,9}|%|f|\[-?[0-9]{1,9}(?:, ?|-)-?[0-9]{1,9}\]"
_TERM = (
    rf"(?P<sign>{_SIGN})?(?:(?P<before>{_NUMBER}){_TIMES})?"
    rf"(?:(?P<count>[0-9]{{0,9}})[dwt](?P<faces>{_FACES})(?P<keep>{_KEEP})?"
    rf"|(?P<number>{_NUMBER})|\((?P<group>[^()]+)\))(?:{_TIMES}(?P<after>{_NUMBER}))?"
)
#: These are thrown as one die for each digit.
_BY_DIGIT = ("44", "66", "88", "666")

#: One throw of like dice, such as `d20`, `4d6kh3` or `4dF`, for finding dice inside a longer formula. It has no groups.
THROW = rf"(?i:[0-9]{{0,9}}d(?:{_FACES})(?:{_KEEP})?|[0-9]{{1,9}}[wt][0-9]{{1,9}})"

# Running text is full of things that only look like dice, so fewer forms count there: `4dF` but not `dF`, `2W6` but not
# `W6`. A number with a decimal point is left out of the roll.
_DIE = (
    rf"(?:[0-9]{{0,4}}[dD](?:[0-9]{{1,4}}|%)(?:{_KEEP})?|[0-9]{{1,2}}[dD]F"
    r"|[0-9]{1,2}[WwTt](?:100|10|12|20|66|[3468]))(?![0-9])"
)
_WHOLE = rf"{_NUMBER}(?![.,][0-9]|[dD][0-9%F])"
_SUM = rf"{_DIE}(?:{_TIMES}{_WHOLE})?(?:{_SIGN}(?:{_DIE}|{_WHOLE})(?:{_TIMES}{_WHOLE})?){{0,9}}"
_UNIT = r"(?i:[cseghpx]p|ft|k?m|kg|lbs?|mi|min|h|hrs?)\b"
#: Finds a roll in running text, and has no groups. It may be past a limit, so `parse_dice` has the last word.
IN_TEXT = rf"(?<![\w/#^.-])(?:\({_SUM}\){_TIMES}{_WHOLE}|{_SUM})(?:(?!\w)|(?={_UNIT}))"
#: Any text that holds a roll matches this, which is much quicker to search for.
HINT = r"[dD][0-9%F]|[0-9][WwTt][0-9]"


class Term(NamedTuple):
    """Some dice, of which the highest `keep` count (the lowest, if negative), times `factor`."""

    number: int
    sides: int
    keep: int
    factor: int
    #: What the sides show, lowest first, if it may be other than 1 and up.
    numbering: Sequence[int] = ()

    @property
    def faces(self) -> Sequence[int]:
        return self.numbering or range(1, self.sides + 1)


class Roll(NamedTuple):
    total: int
    rolls: list[int]


class Dice(NamedTuple):
    text: str
    terms: tuple[Term, ...]
    bonus: int

    def roll(self, stream: Stream) -> Roll:
        total, rolls, random = self.bonus, [], stream.random
        for term in self.terms:
            (number, sides, keep, factor, _), faces = term, term.faces
            thrown = [faces[int(random() * sides)] for _ in range(number)]
            rolls += thrown
            if keep != number:
                thrown = sorted(thrown, reverse=keep > 0)[: abs(keep)]
            total += sum(thrown) * factor
        return Roll(total, rolls)

    def ways(self) -> dict[int, int]:
        """The exact odds: how many of the equally likely throws give each total, lowest total first."""
        ways = {self.bonus: 1}
        for term in self.terms:
            totals = abs(term.keep) * (term.faces[-1] - term.faces[0]) + 1
            steps = term.sides * term.number * totals if term.number > 1 else totals * 20
            if max(steps * (1 if term.keep == term.number else term.number), len(ways) * totals) > ODDS_STEPS:
                raise Misuse(f"'{self.text[:60]}' has too many results to work out its odds", remedy="use fewer dice")
            ways = _added(ways, {total * term.factor: count for total, count in _term_ways(term).items()})
        return dict(sorted(ways.items()))


def _added(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    ways: Counter[int] = Counter()
    for (one, one_ways), (other, other_ways) in product(first.items(), second.items()):
        ways[one + other] += one_ways * other_ways
    return ways


def _term_ways(term: Term) -> dict[int, int]:
    if term.keep == term.number and isinstance(term.faces, range):
        counts, gap = [1], [0] * term.sides
        for _ in range(term.number):  # Each total is reached from the `sides` totals below it.
            running = list(accumulate(gap + counts + gap[1:]))
            counts = [high - low for low, high in zip(running, running[term.sides :], strict=False)]
        return dict(enumerate(counts, term.number * term.faces[0]))
    if term.keep == term.number:
        ways = {0: 1}
        for _ in range(term.number):
            ways = _added(ways, dict.fromkeys(term.faces, 1))
        return ways
    # Go through the faces from the most wanted, and choose how many of the remaining dice show each one.
    states = {(0, 0): 1}
    for face in sorted(term.faces, reverse=term.keep > 0):
        following: Counter[tuple[int, int]] = Counter()
        for (placed, total), count in states.items():
            for showing in range(term.number - placed + 1):
                kept = min(showing, max(0, abs(term.keep) - placed))
                following[placed + showing, total + kept * face] += count * comb(term.number - placed, showing)
        states = following
    return {total: count for (placed, total), count in states.items() if placed == term.number}


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    source = re.sub(r"(?<=\() | (?=\))", "", " ".join(text.lower().split()))
    terms, bonus = _sum(source, text)
    if sum(term.number for term in terms) > limits.DICE:
        raise Misuse(f"'{text[:60]}' is past the limit of {limits.DICE:,} dice in a roll", remedy="roll fewer")
    return Dice(text.strip(), tuple(terms), bonus)


def _sum(source: str, typed: str) -> tuple[list[Term], int]:
    terms: list[Term] = []
    bonus = at = 0
    while at < len(source) or not at:
        match = re.compile(_TERM).match(source, at)
        if not match or (at and not match["sign"]):
            remedy = "write it like 2d4+2, d%, d66, 4dF, 4d6kh3 or 2d6*10"
            raise Misuse(f"'{typed[:60]}' is not a roll", remedy=remedy)
        at = match.end()
        sign = 1 if (match["sign"] or "+").strip() == "+" else -1
        factor = sign * _number(match["before"]) * _number(match["after"])
        if match["group"]:
            inner, inner_bonus = _sum(match["group"], typed)
            terms += [term._replace(factor=term.factor * factor) for term in inner]
            bonus += inner_bonus * factor
        elif match["number"]:
            bonus += _number(match["number"]) * factor
        else:
            number, faces = _number(match["count"]), _faces(match["faces"])
            kept, lowest = _kept(match["keep"], number)
            if not faces or not 1 <= kept <= number:
                remedy = "use one die or more, and keep no more than you roll"
                raise Misuse(f"'{match[0].strip()}' cannot be rolled", remedy=remedy)
            terms.append(Term(number, len(faces), -kept if lowest else kept, factor, faces))
    return terms, bonus


def _number(text: str | None) -> int:
    return int(text.replace(",", "")) if text else 1


def _faces(text: str) -> Sequence[int]:
    """A die's faces, lowest first, from what follows its `d`."""
    if text in ("%", "00"):
        return range(1, 101)
    if text == "f":
        return range(-1, 2)
    if ends := re.fullmatch(r"\[(-?[0-9]+)(?:, ?|-)(-?[0-9]+)\]", text):
        return range(int(ends[1]), int(ends[2]) + 1)
    if text in _BY_DIGIT or text.endswith("%"):
        digits = ["123456789"[: int(sides)] for sides in text.rstrip("%")]
        return tuple(int("".join(throw)) for throw in product(*digits))
    return range(1, int(text) + 1)


def _kept(rule: str | None, number: int) -> tuple[int, bool]:
    """How many dice count under a rule such as `kh3` or `dl`, and whether they are the lowest."""
    if not rule:
        return number, False
    amount = _number(rule.lstrip("kdhl"))
    return (number - amount, rule.startswith("dh")) if rule.startswith("d") else (amount, rule.startswith("kl"))


def roll_dice(expression: str, seed: str, count: int = 1) -> list[Roll]:
    dice, stream = parse_dice(expression), Stream(seed, "dice")
    return [dice.roll(stream) for _ in range(count)]
