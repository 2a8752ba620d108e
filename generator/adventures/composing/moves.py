"""Moves, and the other parts that a composed adventure is told with, read from their notes."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from generator.adventures.cast import FACETS
from generator.adventures.notes.outline import Outline
from generator.adventures.party import PARTY_KEYS
from generator.adventures.scheme import Part, read_parts
from generator.chance.cells import draws, parse_cell
from generator.chance.tables import Tables
from generator.problems import Problem, Refusal, unknown
from generator.systems.contract import APPROACHES, DIFFICULTIES
from generator.words import fold

#: What a move can be made against, and the reasons that the notes can give for it.
REASONS = {
    "person": ("decides", "foe", "close", "bought", "knows", "wants", "concerned", "useful"),
    "thing": ("needed", "feared", "risk"),
    "place": ("sign", "prize", "telltale"),
    "goal": ("granted", "timed", "open"),
}
#: The slots of a move, and the sort of note that stands in each. Words stand in those that have no sort.
_SLOTS = dict.fromkeys(("mark", "other", "host", "villain", "ally", "arbiter"), "person")
_SLOTS |= dict.fromkeys(("place", "lair", "finale", "den", "occasion", "site", "first"), "place")
_SLOTS |= dict.fromkeys(("thing", "agent", "gang", "follower", "crowd", "detail"), "")
_SLOTS |= dict.fromkeys(("want", "secret", "way", "goal", "method", "words"), "")
_SLOT = re.compile(r"\{(\w+)[.}]")
_CHOICES = {
    "against": tuple(REASONS),
    "only": tuple(reason for reasons in REASONS.values() for reason in reasons),
    "gives": ("news", "silence", "cover", "need"),
    "manner": ("harsh", "hushing"),
}
_EVERY_MOVE = ("against", "aim", "because", "title", "read", "test")
_BEFORE_THE_GOAL, _THE_GOAL = ("thing", "trace"), ("step", "start", "middle", "end", "win")
#: Items that a move may leave to the `## Target` part for what it is against.
_BY_TARGET = ("who", "says", "proof", "then", "undone", "hook", "question", "trace", "lost")
_OPTIONAL = ("done", "like", "suits", "if", "unless", "detail", "obstacle", *_BY_TARGET)
_TRUTH = ("truth", "stated", "drive", "way", "task", "raid", "site")
_OUTLINE = ("title", "pitch", "hook", "cover", "meanwhile", "hour", "end", "twist", "untold", "reward", "won")
_TIES = ("front", "rest")
_CAMPAIGN = ("session", "trouble", "then", "close", "thread", "caller")
_FINDS = ("begin", "secret", "here", "known", "also", "means", "lost", "facts")
_STAGING = ("timing", "go-between", "beholden", "edge", "terms", "fight")
_LEADS = (
    "account",
    "signs",
    "heard",
    "linked",
    "hint",
    "key",
    "aside",
    "weakness",
    "themselves",
    "deduced",
    "evidence",
    "warning",
)
_STAKES = ("when", "due", "deed", "granted", "stakes", "clock")
_MEANS = ("habits", "at hand", "pieces", "second", "fallback", "fight", "no fight", "who")
KEYS: dict[str, Collection[str]] = {
    "move": tuple(dict.fromkeys((*_EVERY_MOVE, *_BEFORE_THE_GOAL, *_THE_GOAL, *_CHOICES, *_OPTIONAL))),
    "target": _BY_TARGET,
    "reason": ("why",),
    "gives": ("onward", "lead"),
    "visit": ("for", "title", "read", "thing", "who", "obstacle", "test"),
    "scene": (*_FINDS, *_STAGING, *_LEADS),
    "method": ("words", "cover", "trouble", "who"),
    "weakness": ("words", "thing", "win"),
    "party": PARTY_KEYS,
    "plot": (*_TRUTH, *_OUTLINE, *_TIES, *_CAMPAIGN, "start"),
    "questions": ("aim", "guess", "weakness", "default", "lair", "keeper", "climax"),
    "prop": ("title", "start", "close"),
    "finale": (*_STAKES, *_MEANS),
}


@dataclass(eq=False)
class Move:
    """One thing that a villain can do."""

    part: Part

    def choice(self, key: str) -> str:
        """The value of an item such as `Against`, which is one word of a few."""
        return fold(self.part.text(key))

    def accepts(self, key: str, value: str) -> bool:
        """Whether an item such as `Only` lists a value. A move without the item accepts any."""
        return not self.choice(key) or lists(self.part, key, value)

    @property
    def is_made(self) -> bool:
        """Whether it has been made when play starts. If not, it is still to come."""
        return bool(self.part.text("done"))

    @cached_property
    def slots(self) -> set[str]:
        """Those that it cannot be told without, since every telling of an item that it must have uses them."""
        keys = (*_EVERY_MOVE, *_BEFORE_THE_GOAL, *_THE_GOAL, "done")
        tellings = [
            [set(_SLOT.findall(item.text.lower())) for item in self.part.all(key)] for key in keys if key != "thing"
        ]
        return {slot for used in tellings if used for slot in set.intersection(*used)}


def read_moves(text: str, first_line: int = 1) -> tuple[list[Part], list[Problem]]:
    """The parts that a note holds, and the lines of it that could not be read."""
    slips: list[Problem] = []
    return [part for part, _ in read_parts(Outline(text, first_line), KEYS, slips)], slips


class Library:
    """Every part, by its kind and id. One that is added later replaces a move, and adds tellings to anything else."""

    def __init__(self) -> None:
        self._parts: dict[tuple[str, str], Part] = {}
        #: The parts that the GM wrote.
        self.own: list[Part] = []

    def add(self, parts: Sequence[Part], own: bool = False) -> None:
        self.own += parts if own else ()
        for part in parts:
            earlier = self._parts.get((part.kind, part.id)) if part.kind != "move" else None
            self._parts[part.kind, part.id] = replace(part, items=[*earlier.items, *part.items]) if earlier else part

    def part(self, kind: str, name: str = "") -> Part:
        return self._parts[kind, name]

    def of(self, kind: str) -> list[Part]:
        return [part for part in self._parts.values() if part.kind == kind]

    @cached_property
    def moves(self) -> list[Move]:
        return list(map(Move, self.of("move")))


def lists(part: Part, key: str, value: str) -> bool:
    return value in map(str.strip, fold(part.text(key)).split(","))


def words_of(part: Part, key: str = "words") -> str:
    """The words by which a part is chosen or passed over, with commas between them."""
    return ", ".join(item.text for item in part.all(key))


def part_problems(part: Part, tables: Tables) -> Iterator[Problem]:
    """What is wrong with a part of a GM's own note, with lines but no path."""
    for item in part.items:
        if item.key in ("test", "win"):
            for what, value, known in (
                ("approach", item.approach, APPROACHES),
                ("difficulty", item.difficulty, DIFFICULTIES),
            ):
                if value not in known:
                    yield unknown(what, value, known)._replace(line=item.line)
        try:
            called = [draw for text in (item.text, item.cost) for draw in draws(parse_cell(text, False))]
        except Refusal as refusal:
            yield from (problem._replace(line=item.line) for problem in refusal.problems)
            return
        for draw in called if part.kind == "move" else ():
            if draw.name not in _SLOTS and draw.name not in tables:
                yield unknown("slot", draw.name, _SLOTS)._replace(line=item.line)
            elif draw.name in _SLOTS and draw.column not in ("", *(facets := FACETS.get(_SLOTS[draw.name], ()))):
                yield unknown(f"part of {{{draw.name}}}:", draw.column, facets)._replace(line=item.line)
    if part.kind == "move":
        for item in part.all(*_CHOICES):
            for value in item.text.split(",") if item.key == "only" else [item.text]:
                if fold(value.strip()) not in _CHOICES[item.key]:
                    yield unknown(f"value for {item.key}:", value.strip(), _CHOICES[item.key])._replace(line=item.line)
        for who in part.all("who"):
            if _SLOTS.get(who.head) != "person":
                yield unknown("person", who.head, ("mark", "villain", "ally"))._replace(line=who.line)


def missing_items(part: Part) -> Iterator[Problem]:
    """The items that a move or a visit lacks, once any tellings have been added to it."""
    needed: Sequence[str] = ()
    if part.kind == "move":
        deed = "step" if part.text("step") else "done"
        own = {"goal": _THE_GOAL, "place": (deed, "thing")}.get(Move(part).choice("against"), (deed, *_BEFORE_THE_GOAL))
        needed = (*_EVERY_MOVE, *own)
    elif part.kind == "visit":
        needed = ("for", "title", "read", "test")
    for key in needed:
        if not part.text(key):
            yield Problem(f"this {part.kind} has no {key}", line=part.line, remedy=f"add `- {key.capitalize()}: …`")
