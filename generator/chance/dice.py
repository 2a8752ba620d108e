"""Dice expressions: `2d4+2`, `d%`, `4d6kh3`, `2d6 x 10`."""

import re
from typing import NamedTuple

from generator import limits
from generator.chance.seeds import Stream
from generator.problems import Misuse

_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%)(?:k(?P<end>[hl]?)(?P<keep>\d{1,9}))?"
    r"|(?P<number>\d{1,9}))(?:\*(?P<factor>\d{1,9}))?",
    re.ASCII,
)
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*"})

#: Finds an expression in running text. It may still be past a limit, so `parse_dice` has the last word.
IN_TEXT = (
    r"(?<![\w/#^.-])[0-9]{0,4}[dD][0-9]{1,4}(?:k[hl]?[0-9]{1,4})?"
    r"(?: ?[+−] ?[0-9]{0,4}d[0-9]{1,4}| ?[+−] ?[0-9]{1,6}|-[0-9]{1,6}| ?[x×] ?[0-9]{1,6}(?!,[0-9])){0,9}(?!\w)"
)


class Term(NamedTuple):
    """Some dice, of which the highest `keep` count (the lowest, if negative), times `factor`."""

    number: int
    sides: int
    keep: int
    factor: int


class Roll(NamedTuple):
    total: int
    rolls: list[int]


class Dice(NamedTuple):
    text: str
    terms: tuple[Term, ...]
    bonus: int

    def roll(self, stream: Stream) -> Roll:
        total, rolls, die = self.bonus, [], stream.die
        for number, sides, keep, factor in self.terms:
            faces = [die(sides) for _ in range(number)]
            rolls += faces
            if keep != number:
                faces = sorted(faces, reverse=keep > 0)[: abs(keep)]
            total += sum(faces) * factor
        return Roll(total, rolls)


def parse_dice(text: str) -> Dice:
    source = re.sub(r"\s*([-+*])\s*", r"\1", " ".join(text.lower().split()).translate(_SIGNS))
    terms, bonus, at = [], 0, 0
    while at < len(source) or not at:
        match = _TERM.match(source, at)
        if not match or (at and not match["sign"]):
            raise Misuse(f"'{text[:60]}' is not a roll", remedy="write it like 2d4+2, d%, 4d6kh3 or 2d6*10")
        at = match.end()
        factor = int(match["factor"] or 1) * (-1 if match["sign"] == "-" else 1)
        if match["number"]:
            bonus += int(match["number"]) * factor
            continue
        number = int(match["count"] or 1)
        sides = 100 if match["sides"] == "%" else int(match["sides"])
        keep = int(match["keep"] or number)
        if not sides or not 1 <= keep <= number:
            raise Misuse(f"'{match[0]}' cannot be rolled", remedy="use one die or more, and keep no more than you roll")
        terms.append(Term(number, sides, -keep if match["end"] == "l" else keep, factor))
    if sum(term.number for term in terms) > limits.DICE:
        raise Misuse(f"'{text[:60]}' is past the limit of {limits.DICE:,} dice in a roll", remedy="roll fewer")
    return Dice(text.strip(), tuple(terms), bonus)


def roll_dice(expression: str, seed: str, count: int = 1) -> list[Roll]:
    dice, stream = parse_dice(expression), Stream(seed, "dice")
    return [dice.roll(stream) for _ in range(count)]
