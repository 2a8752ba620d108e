"""Readers for the values in a game note: names, formulas, ranges and text."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from math import inf
from typing import Any

from generator.chance.cells import parse_cell
from generator.problems import Problem, Refusal
from generator.queries.formulas import Formula, parse_formula
from generator.systems import values
from generator.systems.any.shapes import joined_in_brackets
from generator.systems.written.resolution import Span
from generator.systems.written.rules import IN_GEAR, variable
from generator.text.notes import Note

#: Entries under one key, such as `scores`, and characters in one formula.
MOST_ENTRIES, LONGEST_FORMULA = 50, 300
_RESERVED = ("score", "modifier", "target", "roll", "total")
_GEAR = re.compile(r"(?i)\bgear ?\( ?([^\W\d][\w ]*?) ?\)")
_NUMBER = "(-?[0-9]{1,6})"
_SPAN = re.compile(rf"{_NUMBER}(?: ?(?:[-–]|to) ?{_NUMBER}|( ?\+| or (?:more|higher))|( ?[-–]| or (?:less|lower)))?")


def problem_at(note: Note, key: str, problem: Problem, entry: str = "") -> Problem:
    """A problem on the line of a key, or of one entry under it."""
    first = note.lines.get(key, 1)
    end = min((line for line in note.lines.values() if line > first), default=note.body_line)
    lines = note.head.split("\n")[first - 1 : end - 1]
    start = re.compile(rf"(?:^|[{{,])[\s\"'-]*{re.escape(entry)}[\s\"']*:")
    below = next((at for at, line in enumerate(lines) if entry and start.search(line)), 0)
    fault = f"{entry}: {problem.fault}" if entry else problem.fault
    return problem._replace(fault=fault, path=note.path, line=first + below, field=key, code="game-note")


def pairs_in(item: Any, bare: Callable[[str], str]) -> list[tuple[str, Any]]:
    """YAML ends a value at the comma of `{Slots: max(STR, 10)}`, so such a value is joined up again."""
    if not isinstance(item, Mapping):
        return [(str(item), bare(str(item)))]
    pairs: list[tuple[str, Any]] = []
    for name, value in item.items():
        last = pairs[-1][1] if pairs else ""
        if value == "" and isinstance(last, str) and last.count("(") > last.count(")"):
            pairs[-1] = (pairs[-1][0], f"{last}, {name}")
        else:
            pairs.append((name.strip(), value))
    return pairs


def check_name(name: str, taken: Iterable[str]) -> None:
    if not read_words(name)[:1].isalpha() or len(name) > 40 or re.fullmatch(r"(?i)d[0-9]+|.*:.*", name):
        raise Refusal("this will not do as a name", remedy="start with a letter, and put a space after the colon")
    if variable(name) in (*_RESERVED, *map(variable, taken)):
        raise Refusal("this name is taken", remedy="choose another")


def read_formula(typed: Any, names: Iterable[str], gear: bool = False) -> Formula:
    """A formula in which a name may have spaces, and `modifier(DEX)` is that score's modifier.

    With `gear`, it may also count what someone carries, as in `gear(Armor)`.
    """
    text = source = values.text(typed)
    if len(text) > LONGEST_FORMULA:
        raise Refusal(f"it is past the limit of {LONGEST_FORMULA} characters", remedy="make it simpler")
    if not gear and _GEAR.search(text):
        raise Refusal("gear can be counted only in a derived value", remedy="give it a name there, and use that")
    counted = [variable(words) + IN_GEAR for words in _GEAR.findall(text)]
    source = _GEAR.sub(lambda call: variable(call[1]) + IN_GEAR, source)
    known = {name: name if name.isidentifier() else variable(name) for name in (*names, *counted)}
    for name in sorted((name for name in known if not name.isidentifier()), key=len, reverse=True):
        source = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", known[name], source)
    if "modifier" in source.lower():
        source = re.sub(r"(?i)\bmodifier ?\( ?(\w+) ?\)", r"\1_modifier", source)
    return _parsed(source, tuple(known.values()))._replace(text=text)


@lru_cache(maxsize=256)
def _parsed(source: str, names: tuple[str, ...]) -> Formula:
    """An archetype's formulas are read again for each person who has it."""
    return parse_formula(source, names)


def without_dice(formula: Formula) -> Formula:
    if formula.has_dice:
        raise Refusal("dice cannot be rolled here", remedy="use numbers and names only")
    return formula


def read_span(typed: Any) -> Span:
    if not (match := _SPAN.fullmatch(values.text(typed).replace("−", "-"))):
        raise Refusal(f"'{typed}' is not a range", remedy="write it like 20, 7-9, 10+ or 6-")
    first = int(match[1])
    return Span(-inf if match[4] else first, inf if match[3] else int(match[2] or first))


def read_band(typed: Any, names: Iterable[str]) -> Span | Formula:
    is_span = _SPAN.fullmatch(values.text(typed).replace("−", "-"))
    return read_span(typed) if is_span else without_dice(read_formula(typed, names))


def read_words(typed: Any) -> str:
    """Text that players will read on their sheets."""
    if "%%" in values.text(typed) or "<!--" in typed:
        raise Refusal("players see this, so it cannot hold a comment", remedy="move the comment into the note's text")
    return values.text(typed)


def read_cell(typed: Any) -> str:
    """Without quotes, YAML reads `{Weapons}` as a map."""
    if isinstance(typed, dict) and len(typed) == 1 and not any(typed.values()):
        typed = f"{{{next(iter(typed))}}}"
    parse_cell(read_words(typed))
    return read_words(typed)


def read_gear(typed: Any) -> list[str]:
    cells = values.list_of(read_cell)([typed] if isinstance(typed, dict) else typed)
    if len(cells) > MOST_ENTRIES:
        raise Refusal(f"it is past the limit of {MOST_ENTRIES} entries", remedy="keep fewer")
    return joined_in_brackets(cells)


def read_archetypes(typed: Any) -> str | tuple[str, ...]:
    names = values.list_of(read_words)(typed)
    return names[0] if len(names) == 1 else tuple(names)
