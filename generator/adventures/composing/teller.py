"""Choosing among the tellings of a part, and putting the world's own people, places and words into them."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from generator.adventures.cast import slots_in
from generator.adventures.composing.chain import Link
from generator.adventures.composing.lore import Entry, Lore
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
_LATELY = ("the other night", "not long ago", "a few days ago")
#: Lines that stand under a person's full name, and so use short names from the start.
_BRIEF = ("who", "test", "stop", "win", "fight", "thing", "obstacle")
_NOTHING: Scope = {}
_AGENT = "\x02"


class Teller:
    """Tells one adventure, and repeats no telling while others are left. Its lines are in the language of schemes."""

    def __init__(self, lore: Lore, library: Library, chain: Sequence[Link], tables: Tables, stream: Stream) -> None:
        self.lore, self.library, self.chain, self.stream = lore, library, chain, stream
        self.made = [link for link in chain if link.made]
        self.ahead = [link for link in chain if not link.made]
        #: The slot of each note in the composed scheme.
        self.slots = {lore.villain: "villain", lore.lair: "lair"}
        self.slots |= {person: f"person{number}" for number, person in enumerate(lore.people, 1)}
        self.slots |= {place: f"place{number}" for number, place in enumerate(lore.places, 1)}
        self.agent = stream.fork("agent").pick(lore.allies) if lore.allies else None
        self._tables, self._told = tables, list[Line]()
        self._noticed: set[str] = set()
        self._settled: dict[tuple[Move, str], str] = {}
        entries = [lore.villain, *lore.people, *lore.places, *lore.things]
        said = " ".join(ended(unlinked(sentence)) for entry in entries for sentence in entry.sentences)
        self._names = {word for entry in entries for name in entry.names for word in name.split()} - {"The", "Old"}
        self._names |= set(re.findall(r"(?<=[a-z,] )[A-Z][\w-]+", said))
        facts = {name: quoted(lore.villain.fact(name)) for name in ("goal", "method")}
        facts["weakness"] = self.phrase(lore.villain.fact("weakness"))
        self._always: Scope = {"villain": lore.villain, "lair": lore.lair, "agent": self.agent or _AGENT} | facts

    def phrase(self, words: str, most: int = 1) -> str:
        """The first sentences of some of the GM's words, to stand within one of ours."""
        return literal(as_phrase(" ".join(sentences(unlinked(words))[:most]), self._names))

    def when(self, link: Link) -> str:
        return self.stream.fork("when", link.move.part.id).pick(_LATELY) if link.made else "tomorrow"

    @cached_property
    def guide(self) -> Entry:
        """Who brings the party in. It is nobody whom the moves ahead rely on, if anyone else is left."""
        used = [entry for link in self.chain for entry in link.cast.values()]
        pawns = [link.cast.get("pawn") for link in self.ahead]
        got_at = [self.made[-1].host, *(link.gained for link in self.made)]
        people = self.stream.fork("guide").shuffled(self.lore.bystanders)
        return min(people, key=lambda person: (person in pawns, person in got_at, person in used))

    def scope(self, link: Link) -> dict[str, Entry | str]:
        """A move's own slots. `it` is whom or what its gain is about."""
        want = self.phrase(link.cast["mark"].fact("want")) if "mark" in link.cast else ""
        return {**link.cast, "it": link.gained, "when": self.when(link), "want": want}

    def gain(self, link: Link) -> Part:
        return self.library.part("gain", link.move.gives.name)

    def can_tell(self, item: Line, scope: Scope) -> bool:
        """Whether there is something for each of its slots."""
        known = {**self._always, **scope}
        slots = [*slots_in(item.text, item.cost), *[item.head] * (item.key == "who")]
        return all(known.get(slot) or (slot not in known and slot in self._tables) for slot in slots)

    def line(self, part: Part, key: str, scope: Scope = _NOTHING, among: Sequence[Line] | None = None) -> Line | None:
        """One of a part's tellings of an item, if it has one that can be told."""
        able = [item for item in (part.all(key) if among is None else among) if self.can_tell(item, scope)]
        if not able:
            return None
        stream = self.stream.fork(part.kind, part.id, key)
        item = min(stream.shuffled(able), key=self._told.count)
        self._told.append(item)
        values = {name: self.name(value) for name, value in {**self._always, **scope}.items()}
        head = values[item.head].strip("{}") if key == "who" else item.head
        return item._replace(
            text=bind(item.text, values), cost=bind(item.cost, values), head=head, line=len(self._told)
        )

    def text(self, part: Part, key: str, scope: Scope = _NOTHING) -> str:
        return told.text if (told := self.line(part, key, scope)) else ""

    def told(self, link: Link, key: str) -> str:
        """One of a move's own items. What is done or to be done is told alike wherever they stand."""
        if key not in ("aim", "done", "step") or (link.move, key) not in self._settled:
            self._settled[link.move, key] = self.text(link.move.part, key, self.scope(link))
        return self._settled[link.move, key]

    def noticed(self, link: Link, by: Entry | None) -> tuple[str, bool]:
        """A trace or a sign of a move, and whether it can be told by that person, which it cannot if it names them."""
        key, scope = "trace" if link.made else "sign", self.scope(link)
        about_others = self.text(link.move.part, key, {slot: "" if it is by else it for slot, it in scope.items()})
        about_others = "" if about_others in self._noticed else about_others
        self._noticed.add(about_others)
        return about_others or self.told(link, key), bool(by and about_others)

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
        name, is_known = found[0], found[0] in seen or line.key in _BRIEF
        seen.add(name)
        if name == _AGENT:
            words = "the go-between" if is_known else "a go-between"
            return capital(words) if starts_sentence(found.string, found.start()) else words
        return f"{name[:-1]}.last}}" if is_known else name

    text, cost = (re.sub(rf"\{{(?:villain|person\d+)\}}|{_AGENT}", shortened, part) for part in (line.text, line.cost))
    return line._replace(text=text, cost=cost)
