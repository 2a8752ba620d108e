"""A scheme, read from its note: what is really going on, before anybody is cast in it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.problems import Problem, unknown
from generator.words import fold

_SCENE = ("title", "place", "read", "thing", "who", "obstacle", "test", "clue", "fight", "session", "win")
_PLOT = ("title", "truth", "pitch", "goal", "method", "weakness", "hook", "countdown", "twist", "reward", "aftermath")
SCENE_KINDS = ("opening", "core", "optional", "finale", "arrival", "entrance", "room")
PROP_KEYS = ("form", "from", "to", "at", "date", "headline", "reward")
_KEYS = {"cast": (), "plot": (*_PLOT, "thread"), "prop": ("title", *PROP_KEYS)} | dict.fromkeys(SCENE_KINDS, _SCENE)
#: The items that bars divide, and into what.
_FORMS = {
    "who": "slot | what they do here",
    "test": "approach, difficulty | the attempt | what failing costs",
    "win": "approach, difficulty | the attempt | what failing costs",
    "clue": "scene | the evidence",
    "fight": "threat | who attacks, and what stops them",
}
PEOPLE_SORTS = ("villain", "person", "woman", "man", "anyone")
SORTS = (*PEOPLE_SORTS, "followers", "place", "thing")
#: What a scheme may ask of its villain, and the field that says so in whichever game has it.
POWERS = {"mage": "mage", "sorcerer": "black_magic", "undead": "undead"}
#: The powers that may be given a score, as in `mage 4`, and the field of a complete record that shows it.
SCORED = {"mage": "magic"}
_SCORES = ("1", "2", "3", "4", "5", "6")


class Line(NamedTuple):
    """One `- Key: text` item. `head` is what stands before its first bar, and `cost` what follows its second."""

    key: str
    text: str
    line: int
    head: str = ""
    cost: str = ""

    @property
    def approach(self) -> str:
        return self.head.partition(",")[0].strip()

    @property
    def difficulty(self) -> str:
        return self.head.partition(",")[2].strip()


class Slot(NamedTuple):
    """`details` follow the sort in the `Is` column: a place's type, `kin clerk`, `mage`.

    The detail `mage 4` is kept as `mage`, with its number in `scores`.
    """

    name: str
    sort: str
    details: tuple[str, ...]
    role: str
    wants: str
    line: int
    scores: tuple[tuple[str, int], ...] = ()

    @property
    def powers(self) -> dict[str, str]:
        """The pin for each field that this slot asks for."""
        scores = dict(self.scores)
        return {POWERS[word]: str(scores.get(word, "true")) for word in self.details if word in POWERS}

    @property
    def kin(self) -> str:
        return next((detail[4:].strip() for detail in self.details if detail.startswith("kin ")), "")

    @property
    def type(self) -> str:
        return ", ".join(self.details)


@dataclass(eq=False)
class Part:
    """A `##` section: the plot, a scene or a prop. The lines of a prop's quotation have the key `body`."""

    kind: str
    id: str
    line: int
    items: list[Line] = field(default_factory=list)

    def all(self, *keys: str) -> list[Line]:
        return [item for item in self.items if item.key in keys]

    def text(self, key: str) -> str:
        return next((item.text for item in self.items if item.key == key), "")


class Scheme(NamedTuple):
    """`slips` are the lines that could not be read, with no path."""

    source: str
    slots: dict[str, Slot]
    parts: list[Part]
    slips: list[Problem]

    def of(self, *kinds: str) -> list[Part]:
        return [part for kind in kinds for part in self.parts if part.kind == kind]

    @property
    def plot(self) -> Part:
        return self.of("plot")[0]

    @property
    def props(self) -> dict[str, Part]:
        return {part.id: part for part in self.of("prop")}


def read_scheme(text: str, first_line: int = 1) -> Scheme:
    scheme = Scheme(text, {}, [], [])
    part = None
    for number, line in enumerate(text.split("\n"), first_line):
        slip = ""
        if line.startswith("## "):
            kind, _, name = (fold(word) for word in line[3:].partition(":"))
            part = Part(kind, name, number) if kind in _KEYS else None
            if part:
                scheme.parts.append(part)
            elif name:  # A heading with no colon is the writer's own note.
                slip = unknown("section", kind, _KEYS).message
        elif not part:
            continue
        elif part.kind == "cast" and line.startswith("|"):
            slip = _add_slot(scheme.slots, line, number)
        elif part.kind == "prop" and line.startswith(">"):
            part.items.append(Line("body", line[1:].removeprefix(" "), number))
        elif part.kind != "cast" and line.startswith(("- ", "* ")):
            slip = _add_item(part, line[2:], number)
        elif part.items and line.startswith((" ", "\t")) and line.strip():
            slip = "this item runs over two lines; join them"
        if slip:
            scheme.slips.append(Problem(slip, line=number))
    return scheme


def _add_slot(slots: dict[str, Slot], row: str, number: int) -> str:
    name, what, role, wants, *_ = [*_between_bars(row.strip()[1:]), "", "", ""]
    if fold(name) == "slot" or not name.strip("-: "):
        return ""
    sort, *details = (fold(word) for word in what.split(","))
    if fold(name) in slots:
        return f"the slot '{name}' is given twice; rename one"
    slip, scores = "" if sort in SORTS else unknown("sort of slot", sort, SORTS).message, {}
    for place, detail in enumerate(details if sort in PEOPLE_SORTS else ()):
        word, _, score = detail.partition(" ")
        if word in SCORED and score:
            details[place] = word
            if score in _SCORES:
                scores[word] = int(score)
            else:
                slip = f"'{detail}' is not possible; write `{word}` alone, or with a score from 1 to {_SCORES[-1]}"
    slots[fold(name)] = Slot(fold(name), sort, tuple(details), role, wants, number, tuple(scores.items()))
    return slip


def _add_item(part: Part, item: str, number: int) -> str:
    key, _, text = item.partition(":")
    key = fold(key)
    if key not in _KEYS[part.kind]:
        return unknown("item", key[:40], map(str.capitalize, _KEYS[part.kind])).message
    if key not in _FORMS:
        part.items.append(Line(key, text.strip(), number))
        return ""
    pieces = _between_bars(text)
    if len(pieces) != _FORMS[key].count("|") + 1 or not all(pieces):
        return f"this item is not understood; write `- {key.capitalize()}: {_FORMS[key]}`"
    part.items.append(Line(key, pieces[1], number, fold(pieces[0]), "".join(pieces[2:])))
    return ""


def _between_bars(text: str) -> list[str]:
    """A bar within braces or a link divides nothing."""
    pieces, depth = [""], 0
    for token in re.split(r"(\\\||[{}|]|\[\[|\]\])", text):
        depth += (token in ("{", "[[")) - (token in ("}", "]]"))
        if token == "|" and depth <= 0:
            pieces.append("")
        else:
            pieces[-1] += "|" if token == "\\|" else token
    return [piece.strip() for piece in pieces]


def powers_asked(text: str) -> set[str]:
    """The fields that a scheme asks of its villain, found without reading the rest of it.

    A score is asked for as typed, `mage 4`, since having the power is not enough to be sure of the part.
    """
    row = re.search(r"(?im)^\| *villain *\|([^|]*)", text)
    asked = fold(row[1]) if row else ""
    scored = re.findall(rf"(?:{'|'.join(SCORED)}) [0-9]", asked)
    return {name for word, name in POWERS.items() if word in asked} | set(scored)


def has_shape(text: str, shape: str) -> bool:
    """Whether a scheme tries to offer a shape at all."""
    kinds = "arrival|entrance|room" if shape == "site" else "opening|core"
    return bool(re.search(rf"(?im)^## +({kinds}) *:", text))
