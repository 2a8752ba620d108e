"""An adventure as a value, whether it was plotted or read from a note. Every text in it is Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from generator.text.links import wikilinks
from generator.text.plain import plain
from generator.text.sections import split_attributes
from generator.words import fold

_TRACK = re.compile(r"(?:^|[;,] )([0-9]{1,3}) ([^\d;,]+)")


@dataclass(frozen=True, kw_only=True)
class Element:
    """A part of an adventure. Its first and last lines are those of its note, and play no part in comparisons."""

    line: int = field(default=0, compare=False)
    last_line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Passage(Element):
    text: str


@dataclass(frozen=True)
class Actor(Element):
    """Somebody in the cast or in a scene. `name` is usually a link, and `text` says what they do here."""

    name: str
    role: str = ""
    want: str = ""
    text: str = ""
    look: str = ""
    voice: str = ""
    manner: str = ""
    tell: str = ""
    weakness: str = ""


@dataclass(frozen=True)
class Test(Element):
    """`roll` is in the game's own terms. `moment` names whom it suits. A test that `wins` ends the finale."""

    attempt: str
    roll: str = ""
    cost: str = ""
    moment: str = ""
    wins: bool = False


@dataclass(frozen=True)
class Foe:
    """A leader has a link for a `name`, and no `count`."""

    name: str
    numbers: str = ""
    count: int = 0

    @property
    def tracks(self) -> tuple[tuple[str, int], ...]:
        """The name and length of each row of boxes among its numbers, such as 13 hit points."""
        return tuple((found[2], int(found[1])) for found in _TRACK.finditer(self.numbers))


@dataclass(frozen=True)
class Fight(Element):
    text: str
    threat: str = ""
    foes: tuple[Foe, ...] = ()
    odds: str = ""


@dataclass(frozen=True)
class Exit(Element):
    """`way` leads up to the name of the scene whose id is `to`: "north, a door to"."""

    way: str
    to: str


@dataclass(frozen=True)
class Clue(Element):
    """`found_in` and `points_to` are scene ids. `only` is the one character who can find it, if any.

    `id` is the block id that ends its line, without the `^`.
    """

    text: str
    found: bool
    found_in: str
    points_to: str
    only: str = ""
    id: str = ""


@dataclass(frozen=True)
class Scene(Element):
    """`part` is opening, scene, room, optional or finale. `where` starts with its preposition: "at [[The Arches]]".

    `session` is what a campaign adds to the scene, and `prose` holds every block that has no other field.
    """

    title: str
    part: str
    minutes: int = 0
    where: str = ""
    session: str = ""
    aloud: tuple[Passage, ...] = ()
    things: tuple[Passage, ...] = ()
    people: tuple[Actor, ...] = ()
    obstacles: tuple[Passage, ...] = ()
    tests: tuple[Test, ...] = ()
    fights: tuple[Fight, ...] = ()
    exits: tuple[Exit, ...] = ()
    clues: tuple[Clue, ...] = ()
    prose: tuple[Passage, ...] = ()
    #: All that stands under its heading in the note, and the line in italics that starts it.
    text: str = field(default="", compare=False)
    about: str = field(default="", compare=False)

    @property
    def id(self) -> str:
        return scene_id(self.title)

    @property
    def names(self) -> tuple[str, ...]:
        """The notes that it links to."""
        return tuple(dict.fromkeys(name for text in self._texts() for name in linked_names(text)))

    def _texts(self) -> Iterator[str]:
        yield from (self.where, self.session)
        for person in self.people:
            yield from (person.name, person.role, person.want, person.text, person.voice, person.manner)
        yield from (part.text for part in (*self.aloud, *self.things, *self.obstacles, *self.prose))
        yield from (text for test in self.tests for text in (test.attempt, test.roll, test.cost, test.moment))
        yield from (text for fight in self.fights for text in (fight.text, *(foe.name for foe in fight.foes)))
        yield from (way.way for way in self.exits)
        yield from (text for clue in self.clues for text in (clue.text, f"[[{clue.only}]]"))


@dataclass(frozen=True)
class Hook(Element):
    """`character` is a plain name, or nothing if the hook is for anyone."""

    character: str
    text: str


@dataclass(frozen=True)
class Step(Element):
    text: str
    done: bool = False


@dataclass(frozen=True)
class Adventure:
    """`summary` is the line that says how long it is and for whom. `plan` lists the moves of a composed adventure.

    `secret` says how one character's secret bears on the plot, and `ties` how the cast stand to each other.
    `picture` is the file of the diagram or map, `site` describes a mapped place, and `handout` is its players' map.
    """

    scenes: tuple[Scene, ...]
    summary: str = ""
    truth: str = ""
    plan: tuple[Passage, ...] = ()
    questions: tuple[Passage, ...] = ()
    hooks: tuple[Hook, ...] = ()
    secret: Hook | None = None
    cast: tuple[Actor, ...] = ()
    ties: tuple[Passage, ...] = ()
    props: tuple[str, ...] = ()
    countdown: tuple[Step, ...] = ()
    twist: str = ""
    picture: str = ""
    site: str = ""
    handout: str = ""
    threads: tuple[Passage, ...] = ()
    rewards: tuple[Passage, ...] = ()
    aftermath: str = ""

    @property
    def clues(self) -> list[Clue]:
        return [clue for scene in self.scenes for clue in scene.clues]

    @property
    def has_started(self) -> bool:
        return any(clue.found for clue in self.clues) or any(step.done for step in self.countdown)

    @property
    def numbers(self) -> dict[str, int]:
        """By scene id. A site is keyed from its first way in, so its opening is 0."""
        first = 0 if self.scenes and self.scenes[0].exits else 1
        return {scene.id: number for number, scene in enumerate(self.scenes, first)}

    def first(self, part: str) -> Scene | None:
        return next((scene for scene in self.scenes if scene.part == part), None)


def scene_id(title: str) -> str:
    words = re.sub(r"['’]", "", fold(plain(split_attributes(title)[0])))
    return re.sub(r"[\W_]+", "-", words).strip("-") or title


def linked_names(text: str) -> list[str]:
    """The notes that some Markdown links to, without their folders."""
    return [link.name.rpartition("/")[2] for link in wikilinks(text) if link.name]
