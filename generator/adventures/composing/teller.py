"""Choosing among the tellings of a part, and putting the world's own people, places and words into them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from generator.adventures.cast import slots_in
from generator.adventures.composing.chain import Link
from generator.adventures.composing.lore import Entry, Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library, Move
from generator.adventures.scheme import Line, Part, bind, literal
from generator.adventures.wording import as_phrase, ended, link, sentences, starts_sentence
from generator.adventures.world import Place
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.text.links import unlinked
from generator.words import capital

#: What stands in each slot of a telling: a note of the world, or more text.
Scope: TypeAlias = Mapping[str, Entry | str]

#: No move has a date, since some take an evening and others a fortnight.
_LATELY = ("the other day", "not long ago")
#: Lines that stand under a person's full name, and so use short names from the start.
_BRIEF = ("who", "test", "stop", "win", "fight", "thing", "obstacle")
_NAMING_THE_VILLAIN = ("truth", "read", "clue")
_HOSTED = ("who", "meet")
_NOTHING: Scope = {}
#: Stands for whoever runs the errands of a villain who has nobody to do it.
AGENT = "\x02"


class Teller:
    """Tells one adventure, and repeats no telling while others are left. Its lines are in the language of schemes."""

    def __init__(
        self, lore: Lore, library: Library, method: Method, chain: Sequence[Link], tables: Tables, stream: Stream
    ) -> None:
        self.lore, self.library, self.method, self.chain, self.stream = lore, library, method, chain, stream
        *self.made, self.last = chain
        #: Whom the plan is aimed at, and who was used against them.
        self.target = self.last.cast["mark"]
        self.tool = next((link.gained for link in chain if link.move.gives.name == "help"), None)
        #: The slot of each note in the composed scheme.
        self.slots = {lore.villain: "villain", lore.lair: "lair"}
        self.slots |= {person: f"person{number}" for number, person in enumerate(lore.people, 1)}
        self.slots |= {place: f"place{number}" for number, place in enumerate(lore.places, 1)}
        self.agent = stream.fork("agent").pick(lore.allies) if lore.allies else None
        self._tables, self._told = tables, list[Line]()
        self._approaches = Counter[str]()
        self._settled: dict[tuple[Move, str], str] = {}
        entries = [lore.villain, *lore.people, *lore.places, *lore.things]
        said = " ".join(ended(unlinked(sentence)) for entry in entries for sentence in entry.sentences)
        self._names = {word for entry in entries for name in entry.names for word in name.split()} - {"The", "Old"}
        self._names |= set(re.findall(r"(?<=[a-z,] )[A-Z][\w-]+", said))
        facts = {name: quoted(lore.villain.fact(name)) for name in ("goal", "drive", "method", "weakness")}
        self._always: Scope = {"villain": lore.villain, "lair": lore.lair, "agent": self.agent or AGENT} | facts
        # The villain's own friend has nothing to repent of.
        tool = self.tool if self.tool and self.tool not in lore.friends else ""
        self._always = {**self._always, "target": self.target, "tool": tool}

    def phrase(self, words: str, most: int = 1) -> str:
        """The first sentences of some of the GM's words, to stand within one of ours."""
        return literal(as_phrase(" ".join(sentences(unlinked(words))[:most]), self._names))

    @cached_property
    def guide(self) -> Entry:
        """Who brings the party to the lair: for choice somebody who is against the villain and has not been got at."""
        people = self.stream.fork("guide").shuffled(self.lore.outsiders or self.lore.bystanders)
        return min(
            people, key=lambda p: (p is self.target, p is self.tool, not p.can_be_witness, p not in self.lore.foes)
        )

    def scope(self, link: Link) -> dict[str, Entry | str]:
        """A move's own slots. `it` is whom or what its gain is about, and `job` what the next move asks of them."""
        mark, following = link.cast["mark"], self.following(link)
        scope: dict[str, Entry | str] = {**link.cast, "it": link.gained}
        scope |= {"want": quoted(mark.fact("want"), 1), "secret": quoted(mark.fact("secret"))}
        scope["prize"] = self.last.cast.get("thing", "")
        scope["way"] = quoted(self.method.shown_by(link.move))
        scope["when"] = self.stream.fork("when", link.move.part.id).pick(_LATELY) if link.made else "soon"
        if following and "job" in link.move.slots:
            scope["job"] = self.told(following, "job") or "do one errand"
        return scope

    def following(self, link: Link) -> Link | None:
        return self.chain[self.chain.index(link) + 1] if link.made else None

    def in_style(self, part: Part, key: str) -> list[Line]:
        """The tellings of an item that belong to the villain's method, or else the part's own."""
        return [line for kind in self.method.kinds for line in kind.all(key)] or part.all(key)

    def gain(self, link: Link) -> Part:
        return self.library.part("gain", link.move.gives.name)

    def can_tell(self, item: Line, scope: Scope) -> bool:
        """Whether there is something for each of its slots."""
        known = {**self._always, **scope}
        slots = [*slots_in(item.text, item.cost), *[item.head] * (item.key in _HOSTED)]
        return all(known.get(slot) or (slot not in known and slot in self._tables) for slot in slots)

    def line(self, part: Part, key: str, scope: Scope = _NOTHING, among: Sequence[Line] | None = None) -> Line | None:
        """One of a part's tellings of an item, if it has one that can be told."""
        items = self.stream.fork(part.kind, part.id, key).shuffled(part.all(key) if among is None else among)
        item = next((item for item in sorted(items, key=self._told.count) if self.can_tell(item, scope)), None)
        if not item:
            return None
        self._told.append(item)
        values = {name: self.name(value) for name, value in {**self._always, **scope}.items()}
        head = values[item.head].strip("{}") if key in _HOSTED else item.head
        return item._replace(
            text=bind(item.text, values), cost=bind(item.cost, values), head=head, line=len(self._told)
        )

    def text(self, part: Part, key: str, scope: Scope = _NOTHING, among: Sequence[Line] | None = None) -> str:
        return told.text if (told := self.line(part, key, scope, among)) else ""

    def each(self, part: Part, key: str, scope: Scope) -> list[Line]:
        """Every one of a part's items of this key that can be told."""
        return list(filter(None, (self.line(part, key, scope, [item]) for item in part.all(key))))

    def tests(self, part: Part, key: str, scope: Scope, count: int) -> list[Line]:
        """Some of a part's tests, of the approaches that have had the fewest, so that everyone can have a moment."""
        left, chosen = self.stream.fork(part.id, key, "order").shuffled(part.all(key)), list[Line]()
        while left and len(chosen) < count:
            test = min(left, key=lambda test: self._approaches[test.approach])
            left.remove(test)
            if told := self.line(part, key, scope, [test]):
                self._approaches[test.approach] += 1
                chosen.append(told._replace(key="win" if key == "win" else "test"))
        return chosen

    def told(self, link: Link, key: str) -> str:
        """One of a move's own items. What is done or to be done is told alike wherever they stand."""
        if key not in ("aim", "job", "done", "step") or (link.move, key) not in self._settled:
            self._settled[link.move, key] = self.text(link.move.part, key, self.scope(link))
        return self._settled[link.move, key]

    def trace(self, link: Link) -> str:
        """What people have noticed of a move, or of the preparations for it."""
        return self.told(link, "trace" if link.made else "sign")

    def name(self, value: Entry | str) -> str:
        """What stands for a note in the composed scheme."""
        if isinstance(value, str):
            return value
        if isinstance(thing := value.member, Place) and value.sort == "thing":
            return literal("the " * thing.takes_the + link(thing.note, thing.spoken))
        return f"{{{self.slots[value]}}}"


def quoted(words: str, most: int = 2) -> str:
    """The first sentences of some of the GM's words, in quotation marks, so that they need not fit our grammar."""
    text = " ".join(sentences(unlinked(words))[:most]).rstrip(".")
    return f"“{literal(capital(text))}”" if text else ""


def finished(line: Line) -> Line:
    """A line in which each person has their full name once at most, and a nameless go-between is "a" and then "the"."""
    seen: set[str] = set()

    def shortened(found: re.Match[str]) -> str:
        name, is_spoken = found[0], line.key == "read" and found.string.count('"', 0, found.start()) % 2
        is_known = name in seen or line.key in _BRIEF or (is_spoken and name != AGENT)
        is_known = is_known or (name == "{villain}" and line.key not in _NAMING_THE_VILLAIN)
        seen.add(name)
        if name == AGENT:
            words = "the go-between" if is_known else "a go-between"
            return capital(words) if starts_sentence(found.string, found.start()) else words
        return f"{name[:-1]}.last}}" if is_known else name

    text, cost = (re.sub(rf"\{{(?:villain|person\d+)\}}|{AGENT}", shortened, part) for part in (line.text, line.cost))
    return line._replace(text=text, cost=cost)
