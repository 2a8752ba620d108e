"""A scheme, read from its note: what is really going on, before anybody is cast in it."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.adventures.notes.outline import Item, Outline, Section, bold_key
from generator.adventures.wording import capitalised, starts_sentence
from generator.problems import Problem, unknown
from generator.systems.contract import Demands, Game, Power
from generator.text.plain import plain
from generator.text.sections import split_attributes
from generator.words import fold

_SCENE = ("title", "place", "read", "thing", "who", "obstacle", "test", "clue", "fight", "session", "win")
_PLOT = ("title", "truth", "pitch", "goal", "method", "weakness", "hook", "countdown", "twist", "reward", "aftermath")
SCENE_KINDS = ("opening", "core", "optional", "finale", "arrival", "entrance", "room")
PROP_KEYS = ("form", "from", "to", "at", "date", "headline", "reward", "hand")
_KEYS = {"cast": (), "plot": (*_PLOT, "thread"), "prop": ("title", *PROP_KEYS)} | dict.fromkeys(SCENE_KINDS, _SCENE)
#: The items that bars divide, and into what.
_FORMS = {
    "who": "slot | what they do here",
    "meet": "slot | what they do here",
    "test": "approach, difficulty | the attempt | what failing costs",
    "win": "approach, difficulty | the attempt | what failing costs",
    "stop": "approach, difficulty | the attempt | what failing costs",
    "clue": "scene | the evidence",
    "fight": "threat | who attacks, and what stops them",
}
PEOPLE_SORTS = ("villain", "person", "woman", "man", "anyone")
SORTS = (*PEOPLE_SORTS, "followers", "place", "thing")
#: The first word of each detail that makes somebody's numbers agree with the text.
DEMANDS = ("holds", "weapon", "score")
_SLOT = re.compile(r"\{(\w+)(\.\w+)?\}")


class Line(NamedTuple):
    """One `- Key: text` item. `head` is what stands before its first bar, and `cost` what follows its second."""

    key: str
    text: str
    line: int
    head: str = ""
    cost: str = ""
    #: The occupations that a test calls for, if it names any.
    trades: tuple[str, ...] = ()

    @property
    def approach(self) -> str:
        return self.head.partition(",")[0].strip()

    @property
    def difficulty(self) -> str:
        return self.head.partition(",")[2].strip()


class Slot(NamedTuple):
    """`details` follow the sort in the `Is` column: a place's type, `kin clerk`, `mage 4`."""

    name: str
    sort: str
    details: tuple[str, ...] = ()
    role: str = ""
    wants: str = ""
    line: int = 0
    demands: Demands = Demands()
    #: How many followers there are, if the story says.
    number: int | None = None

    def powers(self, game: Game) -> dict[Power, str]:
        """The pin for each of the game's powers that this slot asks for: a score, or "true"."""
        asked = dict(detail.partition(" ")[::2] for detail in self.details)
        return {power: asked[power.word] or "true" for power in game.powers if power.word in asked}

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
    """`slips` are the lines that could not be read, with no path.

    One that `is_composed` adds nobody and nowhere to the notes that it came from. Its villain has followers only if
    it has a slot for them, and its site is a route through the world's own places.
    """

    source: str
    slots: dict[str, Slot]
    parts: list[Part]
    slips: list[Problem]
    is_composed: bool = False

    def of(self, *kinds: str) -> list[Part]:
        return [part for kind in kinds for part in self.parts if part.kind == kind]

    @property
    def plot(self) -> Part:
        return self.of("plot")[0]

    def has_shape(self, shape: str) -> bool:
        """Whether it tries to offer a shape at all."""
        return bool(self.of("arrival", "entrance", "room") if shape == "site" else self.of("opening", "core"))

    @property
    def props(self) -> dict[str, Part]:
        return {part.id: part for part in self.of("prop")}


def read_scheme(text: str, first_line: int = 1) -> Scheme:
    note, slots, slips = Outline(text, first_line), dict[str, Slot](), list[Problem]()
    parts = []
    for part, section in read_parts(note, _KEYS, slips):
        parts.append(part)
        for block in section.blocks:
            first = note.lines(block)[0]
            if part.kind == "prop" and block.kind == "BlockQuote":
                part.items.extend(Line("body", line, number) for number, line in enumerate(note.quoted(block), first))
            elif part.kind == "cast" and (block.kind == "Table" or note.source(block).startswith("|")):
                # The parser's own cells will not do, since a bar within braces divides nothing here.
                for number, row in enumerate(note.source(block).split("\n"), first):
                    slips += _add_slot(slots, row, number)
    return Scheme(text, slots, parts, slips)


def read_parts(
    note: Outline, keys: Mapping[str, Collection[str]], slips: list[Problem]
) -> Iterator[tuple[Part, Section]]:
    """Each `## Kind: id` section whose kind is among the `keys`, with its items. Mistakes are added to `slips`."""
    for section in note.sections[1:]:
        kind, _, name = (fold(word) for word in plain(split_attributes(section.title)[0]).partition(":"))
        if kind in keys:
            part = Part(kind, name, section.line)
            lists = [block for block in section.blocks if block.kind == "List" and keys[kind]]
            for item in note.items(*lists):
                slips += _add_item(part, item, keys[kind])
            yield part, section
        elif name and section.level == 2:  # A heading with no colon is the writer's own note.
            slips.append(unknown("section", kind, keys)._replace(line=section.line))


def bind(text: str, values: Mapping[str, str]) -> str:
    """The text with some of its slots replaced, each by another slot or by more text."""

    def value(slot: re.Match[str]) -> str:
        if slot[1] not in values:
            return slot[0]
        new = values[slot[1]]
        if slot[2] and _SLOT.fullmatch(new):
            return f"{new[:-1]}{slot[2]}}}"
        return capitalised(new) if starts_sentence(text, slot.start()) else new

    return _SLOT.sub(value, text)


def literal(words: str) -> str:
    """A GM's own words, made safe to stand in a scheme's text."""
    return re.sub(r"([{}])", r"\\\1", words).replace("`", "")


def _add_slot(slots: dict[str, Slot], row: str, number: int) -> Iterator[Problem]:
    name, what, role, wants, *_ = [*_between_bars(row.strip().removeprefix("|")), "", "", ""]
    if fold(name) == "slot" or not name.strip("-: "):
        return
    if fold(name) in slots:
        yield Problem(f"the slot '{name}' is given twice", line=number, remedy="rename one")
        return
    sort, *details = (" ".join(word.split()) for word in what.split(","))
    if fold(sort) not in SORTS:
        yield unknown("sort of slot", sort, SORTS)._replace(line=number)
    asked: dict[str, list[str]] = {word: [] for word in DEMANDS}
    others = []
    for detail in details:
        word, _, value = detail.partition(" ")
        if fold(word) in asked and value and fold(sort) != "place":
            asked[fold(word)].append(value)
        else:
            others.append(fold(detail))
    scores = dict(score.rpartition(" ")[::2] for score in asked["score"])
    if "" in scores:
        yield Problem("this score has no name or no value", line=number, remedy="write both, as in `score fighting 4`")
    demands = Demands(tuple(" ".join(asked["holds"]).upper().split()), "".join(asked["weapon"][-1:]), scores)
    slots[fold(name)] = Slot(fold(name), fold(sort), tuple(others), role, wants, number, demands)


def _add_item(part: Part, item: Item, keys: Collection[str]) -> Iterator[Problem]:
    key, text = bold_key(item.text)
    if not key:
        key, _, text = text.partition(":")
    key = fold(key)
    pieces = _between_bars(text) if key in _FORMS else []
    if key not in keys:
        yield unknown("item", key[:40], map(str.capitalize, keys))._replace(line=item.line)
    elif key not in _FORMS:
        part.items.append(Line(key, text.strip(), item.line))
    elif len(pieces) != _FORMS[key].count("|") + 1 or not all(pieces):
        remedy = f"write `- {key.capitalize()}: {_FORMS[key]}`"
        yield Problem("this item is not understood", line=item.line, remedy=remedy)
    else:
        words = [word.strip() for word in pieces[0].split(",")]
        trades = tuple(trade for word in words[2:] for trade in word.removeprefix("or ").split(" or ") if trade)
        part.items.append(Line(key, pieces[1], item.line, fold(", ".join(words[:2])), "".join(pieces[2:]), trades))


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
