"""Moves, and the other parts that a composed adventure is told with, read from their notes."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from generator.adventures.cast import FACETS
from generator.adventures.notes.outline import Outline
from generator.adventures.party import PARTY_KEYS
from generator.adventures.scheme import Part, read_parts
from generator.chance.cells import draws, parse_cell
from generator.chance.tables import Tables
from generator.problems import Problem, Refusal, unknown
from generator.systems.contract import APPROACHES, DIFFICULTIES
from generator.words import fold

#: The items that tell a move once it has been made, and those that tell it while it is still to come.
MADE = ("done", "read", "thing", "who", "test", "trace", "proof")
AHEAD = ("step", "soon", "ready", "stop", "sign")
#: The slots that a move is cast in, and what stands in each.
ROLES = {"mark": "person", "pawn": "person", "witness": "person", "place": "place", "thing": "thing"}
_OTHER_SLOTS = {"villain": "person", "target": "person", "lair": "place"}
_OTHER_SLOTS |= dict.fromkeys(("agent", "when", "want", "secret", "way", "job"), "")
#: What `Only` can ask of somebody, and `Where` of a place.
_CHOICES = {"only": ("foe", "no foe", "friend", "beholden", "secretive", "anyone"), "where": ("quiet", "busy")}
_MOVE = ("needs", "gives", "only", "unless", "where", "suits", "aim", "job", "because", "question", "title", "meet")
_SCENE = ("title", "read", "thing", "who", "obstacle", "test", "fight", "win", "find")
_OUTLINE = (
    "title",
    "pitch",
    "truth",
    "way",
    "now",
    "course",
    "task",
    "raid",
    "belief",
    "means",
    "quote",
    "site",
    "hook",
    "cover",
    "end",
    "twist",
)
_IN_SCENES = ("first", "session", "noise", "own", "start", "obstacle", "heard", "rumour", "trail", "flaw", "account")
KEYS: dict[str, Collection[str]] = {
    "move": (*_MOVE, *MADE, *AHEAD),
    "gain": (
        "of",
        "only",
        "why",
        "back",
        "worse",
        "win",
        "thread",
        "question",
        "known",
        "need",
        "bar",
        "last",
        "early",
    ),
    "method": ("words", "cover", "obstacle", "who"),
    "party": PARTY_KEYS,
    "plot": (*_OUTLINE, *_IN_SCENES, "thread", "reward", "won", "lost"),
    "questions": ("aim", "goal", "weakness", "lair", "keeper", "agent", "want"),
    "paper": ("title", "start", "row", "close", "find"),
    "ahead": _SCENE,
    "aside": (*_SCENE, "lead"),
    "finale": (*_SCENE, "proof", "second", "dear"),
    "arrival": _SCENE,
    "entrance": _SCENE,
    "room": _SCENE,
}


class Gain(NamedTuple):
    """What a move needs or gives, as in "secret of mark": its name, and the slot of whom or what it is about."""

    name: str
    slot: str


@dataclass(eq=False)
class Move:
    """One thing that a villain can do. A move that `needs` nothing can start a plan."""

    part: Part
    needs: Gain | None
    gives: Gain

    def has(self, keys: Iterable[str]) -> bool:
        return self._keys.issuperset(keys)

    @cached_property
    def _keys(self) -> set[str]:
        return {item.key for item in self.part.items}

    def host(self, made: bool) -> str:
        """The slot of whom the characters meet in its scene."""
        return next((who.head for who in self.part.all("who" if made else "meet")), "mark")

    @cached_property
    def slots(self) -> set[str]:
        named = {self.gives.slot, "mark", "place", *(self.needs[1:] if self.needs else ())}
        named |= {who.head for who in self.part.all("who", "meet")}
        text = " ".join(item.text + item.cost for item in self.part.items)
        return named | set(re.findall(r"\{(\w+)[.}]", text.lower()))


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
        return [
            Move(part, _gain(part.text("needs")), gives)
            for part in self.of("move")
            if (gives := _gain(part.text("gives")))
        ]


def _gain(text: str) -> Gain | None:
    """From "secret of mark", "control of place" or "thing"."""
    words = fold(text).rstrip(".").split()
    return None if words in ([], ["nothing"]) else Gain(words[0], words[-1])


def part_problems(part: Part, library: Library, tables: Tables) -> Iterator[Problem]:
    """What is wrong with a part of a GM's own note, with lines but no path."""
    for item in part.items:
        if item.key in ("test", "stop", "win"):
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
        sorts = ROLES | _OTHER_SLOTS
        for draw in called if part.kind == "move" else ():
            if draw.name not in sorts and draw.name not in tables:
                yield unknown("slot", draw.name, sorts)._replace(line=item.line)
            elif draw.name in sorts and draw.column not in ("", *(facets := FACETS.get(sorts[draw.name], ()))):
                yield unknown(f"part of {{{draw.name}}}:", draw.column, facets)._replace(line=item.line)
    if part.kind == "move":
        yield from _move_problems(part, library)


def _move_problems(part: Part, library: Library) -> Iterator[Problem]:
    given = {item.key for item in part.items if item.text}
    tellings = [keys for keys in (MADE, AHEAD) if given.intersection(keys)] or [MADE]
    for key in ("needs", "gives", "aim", "title", *(key for keys in tellings for key in keys)):
        if key not in given:
            yield Problem(f"this move has no {key}", line=part.line, remedy=f"add `- {key.capitalize()}: …`")
    gains = {gain.id: gain.text("of") for gain in library.of("gain")}
    for item in part.all("needs", "gives"):
        gain = _gain(item.text) or (Gain("nothing", "") if item.key == "gives" else None)
        if gain and gain.name not in gains:
            yield unknown("gain", gain.name, gains)._replace(line=item.line)
        elif gain and ROLES.get(gain.slot) != gains[gain.name]:
            slots = [slot for slot, sort in ROLES.items() if sort == gains[gain.name]]
            yield unknown(f"slot for '{gain.name}':", gain.slot, slots)._replace(line=item.line)
    people = [slot for slot, sort in ROLES.items() if sort == "person"]
    for item in part.all(*_CHOICES):
        if fold(item.text) not in _CHOICES[item.key]:
            yield unknown(f"value for {item.key}:", item.text, _CHOICES[item.key])._replace(line=item.line)
    for who in part.all("who", "meet"):
        if who.head not in people:
            yield unknown("person", who.head, people)._replace(line=who.line)
