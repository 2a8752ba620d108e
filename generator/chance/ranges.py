"""Tables that are rolled with a die: which die a heading names, and the odds that it gives each row."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from generator.chance.cells import ROLLER
from generator.chance.dice import IN_TEXT, parse_dice
from generator.problems import Problem, Refusal

_ROLL_WORD = r"(?:rolls?|rolled|die|dice|wurf|würfel|tirada|tiro|dado|dé|jet|slag|rzut)"
#: A heading's first or last word that starts like dice, even if we cannot roll it: `3d6!`, `d6/2`.
_DIE_WORD = r"(?:[0-9]*[dD](?:[0-9%]|F\b|\[)|[0-9]*[WT](?:100|10|12|20|66|[3468])\b|[0-9]+[wt][0-9])"
#: `D4. Crypt`, `Room D6` and `D7 Cellar` are rooms on a map.
_ROOM_KEY = r"^\W*[DWT][0-9]+[.:]|(?i:room|area|hex) [DWT][0-9]|\b[DWT](?!(?:[468]|1[02]|[23]0|66|666|1000?)\b)[0-9]"
_NUMBER = r"[-+−–]?[0-9]{1,6}"
_SPAN = (
    rf"(?P<low>{_NUMBER})(?: ?(?:[-–—−]|to|\.\.\.?|…) ?(?P<high>{_NUMBER})"
    r"| ?(?P<up>\+|(?:or|and) (?:more|higher|above|over|up))| ?(?P<down>[-–−]|(?:or|and) (?:less|lower|below|under)))?"
    rf"|(?P<sign><=|>=|[<>≤≥]) ?(?P<bound>{_NUMBER})"
)


class Span(NamedTuple):
    """The results from `low` to `high`. An open end is infinite."""

    low: float
    high: float


class Key(NamedTuple):
    """What is written before a row, such as `3-5`, and its line."""

    text: str
    line: int


def die_of_heading(heading: str) -> str:
    """The die that a heading starts or ends with, as in `2d6 Reaction` and `Loot (d66)`. It may not be a valid one."""
    if not re.search(r"[dDwWtT][0-9%F\[]", heading) or re.search(_ROOM_KEY, heading):
        return ""
    die = rf"(?:{IN_TEXT})(?![!/<>=])|{_DIE_WORD}[^\s():]*"
    found = re.match(rf"\W*(?:(?i:{_ROLL_WORD}):? )?({die})", heading) or re.search(rf"(?<![\w-])({die})\W*$", heading)
    return found[1] if found else ""


@lru_cache(maxsize=1024)
def die_of_column(column: str) -> str | None:
    """The die that heads a column, which may not be a valid one. Empty for a bare `Roll`, and None for other words."""
    if roller := re.match(ROLLER, column):
        return column[roller.end() :].partition("|")[0].strip()
    rest = re.sub(rf"(?i)\b{_ROLL_WORD}\b:?|\bresults?\b", "", column).strip()
    if not rest:
        return "" if re.search(rf"(?i){_ROLL_WORD}", column) else None
    rest = rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest
    return rest if re.match(rf"\(?{_DIE_WORD}", rest) else None


@lru_cache(maxsize=1024)
def names_a_die(words: str, column: bool = False) -> bool:
    """Whether a heading, or the name of a table's first column, says that the table is meant to be rolled."""
    if column and die_of_column(words) is not None:
        return True
    return bool(die_of_heading(words) or re.search(rf"(?![A-Z]){IN_TEXT}", words))


@lru_cache(maxsize=1024)
def read_spans(text: str) -> Sequence[Span]:
    """The results that a key such as `3-5`, `13, 14`, `12+` or `2 or less` stands for. None, if it is not a key."""
    spans = []
    for piece in re.split(r", ?| or (?=[0-9])|/", text.lower().rstrip(".:")):
        match = re.fullmatch(_SPAN, piece.strip())
        if not match:
            return []
        if sign := match["sign"]:
            bound = _number(match["bound"]) + {"<": -1, ">": 1}.get(sign, 0)
            spans.append(Span(-inf, bound) if sign[0] in "<≤" else Span(bound, inf))
        else:
            low, high = _number(match["low"]), _number(match["high"] or match["low"])
            low = 0 if match["low"] == "00" and match["high"] else low
            high = 10 if high == 0 < low else high  # A d10's ten is printed as 0.
            high = abs(high) if high < 0 < low else high  # `1--3` is typed for 1–3.
            spans.append(Span(-inf if match["down"] else low, inf if match["up"] else high))
    return spans


def _number(text: str) -> int:
    return {"00": 100, "000": 1000}.get(text) or int(re.sub("[−–]", "-", text))


def weights_by_die(die: str, keys: Sequence[Key], line: int) -> list[int]:
    """How many of the die's throws land on each row. With no `die`, the keys must show which one is meant."""
    rows = [read_spans(key.text) for key in keys]
    for key, spans in zip(keys, rows, strict=True):
        if not spans:
            fault = f"'{key.text}' is not a result of {die or 'a roll'}"
            raise Refusal(Problem(fault, line=key.line, remedy="write a number or a range like 3-5"))
    ends = sorted(int(end) for spans in rows for span in spans for end in span if abs(end) != inf) or [1]
    die = die or _die_for(ends[0], ends[-1], any(span.low == -inf for spans in rows for span in spans), line)
    if ends[0] == 1 and re.fullmatch(r"(?i)1?d(44|66|88)", die):  # Rows from 1 are not read digit by digit.
        die = f"d[1,{die[-2:]}]"
    try:
        ways = _ways(die)
    except Refusal as refusal:
        raise Refusal(refusal.problems[0]._replace(line=line)) from None
    if ends[0] == 0 and min(ways) == 1 and ends[-1] == max(ways) - 1 and max(ways) in (10, 100):
        ways = {total - 1: count for total, count in ways.items()}  # Numbered as the dice are: 0 to 9.
    weights, left = [], dict(ways)
    for key, spans in zip(keys, rows, strict=True):
        landing = {total for span in spans for total in _within(span, ways)}
        # An open end, such as `21+`, may be there only for a roll with a bonus.
        if not landing <= left.keys() or not (landing or spans[0].low == -inf or spans[0].high == inf):
            fault = f"the range {key.text} " + ("overlaps another row" if landing else f"cannot be rolled on {die}")
            raise Refusal(Problem(fault, line=key.line, remedy="give each result one row"))
        weights.append(sum(left.pop(total) for total in landing))
    if left:
        raise Refusal(Problem(f"no row is for a {min(left)} on {die}", line=line, remedy="add one, or widen a range"))
    return weights


@lru_cache(maxsize=64)
def _ways(die: str) -> dict[int, int]:
    return parse_dice(die).ways()


def _within(span: Span, ways: dict[int, int]) -> list[int]:
    if span.high - span.low < len(ways):
        return [total for total in range(int(span.low), int(span.high) + 1) if total in ways]
    return [total for total in ways if span.low <= total <= span.high]


def _die_for(lowest: int, highest: int, open_below: bool, line: int) -> str:
    """The die that gives just these results: 1 to 8 is a d8, 2 to 12 is 2d6, and 11 to 66 is d66."""
    if lowest in (0, 1) and not open_below:
        return f"d[{lowest},{highest}]" if lowest == 0 or str(highest) in ("44", "66", "88") else f"d{highest}"
    if (lowest, highest) in ((11, 66), (111, 666)):
        return f"d{highest}"
    if lowest in (2, 3, 4) and highest / lowest in (4, 6, 8, 10, 12, 20):
        return f"{lowest}d{highest // lowest}"
    remedy = "name the die in the heading or the first column, such as 2d6"
    raise Refusal(Problem("this table does not say which die to roll", line=line, remedy=remedy))
