"""What a table cell can hold: `{2d6}`, `{one|two}`, `{Omens}`, `{2 x Gear.Item}`."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from generator import limits
from generator.chance.dice import HINT, IN_TEXT, Dice, parse_dice
from generator.problems import Refusal


class Choice(NamedTuple):
    options: tuple["Cell", ...]


class Draw(NamedTuple):
    """A `number` of different results from a table, or the value of a slot.

    With `times`, those dice say how many results there are, and a result may come up twice.
    """

    name: str
    column: str = ""
    number: int = 1
    times: Dice | None = None


Part: TypeAlias = str | Dice | Choice | Draw
Cell: TypeAlias = tuple[Part, ...]

#: How a piece of code starts that is meant for Obsidian's Dice Roller plug-in.
ROLLER = r"dice(?:[-+]|-mod)?:"
_TOKEN = rf"`{ROLLER}(?P<roller>[^`]+)`|`[^`]*`|\[\[[^\[\]]*\]\]|\\(?P<escaped>[{{}}])|(?P<mark>[{{}}|])"
#: This is slow to compile, so it is used only for a cell that may hold dice.
_TOKEN_OR_DICE = rf"{_TOKEN}|(?=[0-9(]|[dD]%)(?P<dice>{IN_TEXT})"
_DRAW = re.compile(r"(?:([0-9]{1,5}) ?[x×] )?(.+?)(?:\.([^\s.][^.]*))?", re.DOTALL)
_TABLE_ROLLER = (
    r"(?P<times>[^\[\]]*)(?:\[\[(?P<note>[^\[\]|]+)[^\[\]]*\]\]|\[[^\[\]]*\]\(<?(?P<address>[^<>|]+?)>?\))"
    r"(?:\|(?P<column>.+))?"
)
#: The plug-in's switches for how a result is shown.
_DISPLAY_FLAGS = r"\|(?:(?:no)?(?:dice|render|form|paren|round)|avg|none|floor|ceil|signed|text\([^|]*\))(?=\||$)"
_LOOKS_LIKE_DICE = re.compile(r"\(?(?:[0-9]*[dD][0-9%]|[0-9]+(?:[dD][fF]|[WwTt][0-9]))[-+−–*\\x×0-9dDkhlF%,() ]*")


@lru_cache(maxsize=1024)
def parse_roller(text: str) -> Dice | Draw:
    """What follows `dice:` in a reference written for the Dice Roller plug-in."""
    text = re.sub(_DISPLAY_FLAGS, "", text.replace("\\|", "|").strip())
    match = re.fullmatch(_TABLE_ROLLER, text)
    if not match:
        return parse_dice(text.partition("|")[0])
    from urllib.parse import unquote

    name = re.sub(r"(?<=[^#])\^", "#^", (match["note"] or unquote(match["address"])).strip())
    times = re.sub(r"[dD]$", "", match["times"].strip())  # `3d[[Note]]` is an older way to write `3[[Note]]`.
    return Draw(name, (match["column"] or "").strip(), times=parse_dice(times) if times else None)


def roller_label(text: str) -> str:
    """The words for a reference's button: "Roll mood" for `[[Note#^town-events]]|Mood`, and dice as they are."""
    if own := re.search(r"\|text\(([^|]+)\)", text):
        return own[1]
    try:
        roll = parse_roller(text)
        if isinstance(roll, Dice) and re.search(r"\|avg\b", text):
            ways = roll.ways()
            return f"{sum(total * count for total, count in ways.items()) // sum(ways.values())} ({roll.text})"
    except Refusal:
        return text.partition("|")[0]
    if isinstance(roll, Dice):
        return roll.text
    table = re.sub(rf"^(?:{IN_TEXT}) ", "", roll.name.rpartition("#")[2].lstrip("^").replace("-", " "))
    times = f"{roll.times.text} × " if roll.times else ""
    return f"Roll {times}{(table if roll.column in ('', 'xy') else roll.column).lower()}"


@lru_cache(maxsize=20_000)
def parse_cell(text: str, bare_dice: bool = True) -> Cell:
    """Split a cell into text and the things to roll. Without `bare_dice`, only dice in braces are rolled."""
    groups: list[list[list[Part]]] = [[[]]]  # Open braces, each with its options, each with its parts.
    at = 0
    for token in re.finditer(_TOKEN_OR_DICE if bare_dice and re.search(HINT, text) else _TOKEN, text):
        parts = groups[-1][-1]
        _add(parts, text[at : token.start()])
        at = token.end()
        if token["mark"] == "{":
            if len(groups) > limits.DEPTH:
                raise Refusal(f"braces are nested past the limit of {limits.DEPTH}", remedy="move some into a table")
            groups.append([[]])
        elif token["mark"] == "|" and len(groups) > 1:
            groups[-1].append([])
        elif token["mark"] == "}" and len(groups) > 1:
            options = groups.pop()
            _add(groups[-1][-1], _braced(options))
        elif token["roller"]:
            parts.append(parse_roller(token["roller"]))
        elif token.lastgroup == "dice" and (len(groups) == 1 or len(groups[-1]) > 1 or parts):
            parts.append(parse_dice(token["dice"]))
        else:
            _add(parts, token["escaped"] or token[0])
    if len(groups) > 1:
        raise Refusal("a { is never closed", remedy="add the }, or write \\{ for a plain brace")
    _add(groups[0][0], text[at:])
    return tuple(groups[0][0])


def _add(parts: list[Part], part: Part) -> None:
    if isinstance(part, str) and parts and isinstance(parts[-1], str):
        parts[-1] += part
    elif part:
        parts.append(part)


def _braced(options: list[list[Part]]) -> Part:
    if len(options) > 1 or len(options[0]) != 1 or not isinstance(options[0][0], str):
        return Choice(tuple(map(tuple, options)))
    inside = options[0][0].strip()
    if _LOOKS_LIKE_DICE.fullmatch(inside):
        return parse_dice(inside)
    match = _DRAW.fullmatch(inside)
    return Draw(match[2].strip("[] "), match[3] or "", int(match[1] or 1)) if match else ""


def draws(cell: Cell) -> list[Draw]:
    """Every table or slot that a cell may call on."""
    found = []
    for part in cell:
        if isinstance(part, Draw):
            found.append(part)
        elif isinstance(part, Choice):
            found += [draw for option in part.options for draw in draws(option)]
    return found
