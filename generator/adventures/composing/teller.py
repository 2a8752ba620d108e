"""Choosing among the tellings of a part, and putting the world's own people, places and words into them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from generator.adventures.cast import slots_in
from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library, Move, suits_world, words_of
from generator.adventures.composing.plan import Link, Plan
from generator.adventures.notes.outline import bold_key
from generator.adventures.scheme import Line, Part, bind, literal
from generator.adventures.wording import as_phrase, ended, has_any, has_name, has_own_words, link, sentences
from generator.adventures.world import Person, Place
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.text.links import unlinked
from generator.words import capital

#: What stands in each slot of a telling: a note of the world, or more text.
Scope: TypeAlias = Mapping[str, Entry | str]

#: Lines that stand under a person's full name, and so use short names from the start.
_BRIEF = ("who", "test", "win", "fight", "thing", "obstacle")
_NAMING_THE_VILLAIN = ("truth", "read", "clue")
#: The items of a move that are told alike wherever they stand.
_SETTLED = ("aim", "done", "step", "jot", "kept")
_NOTHING: Scope = {}
_NOT_HUMAN = {"man": "fellow", "men": "fellows", "woman": "creature", "women": "creatures"}


class Teller:
    """Tells one adventure, and repeats no telling while others are left. Its lines are in the language of schemes.

    The `hand` is the invented person who runs the villain's errands, and the `ally` one of the world's who is loyal.
    """

    def __init__(
        self, lore: Lore, library: Library, method: Method, plan: Plan, tables: Tables, stream: Stream
    ) -> None:
        self.lore, self.library, self.method, self.plan, self.stream = lore, library, method, plan, stream
        self.plot = library.part("plot")
        #: The slot of each note in the composed scheme.
        self.slots = {lore.villain: "villain", lore.lair: "lair"}
        self.slots |= {person: f"person{number}" for number, person in enumerate(lore.people, 1)}
        self.slots |= {place: f"place{number}" for number, place in enumerate(lore.places, 1)}
        self.hand = stream.fork("hand").pick([hand for hand in library.of("hand") if suits_world(hand, lore.world)])
        self.ally = stream.fork("ally").pick(lore.allies) if lore.allies else None
        #: The notes that a scene has quoted already.
        self.quoted: set[Entry] = set()
        self._tables, self._told = tables, list[Line]()
        self._approaches = Counter[str]()
        self._settled: dict[tuple[Move, str], str] = {}
        entries = [lore.villain, *lore.people, *lore.places, *lore.things]
        said = " ".join(ended(unlinked(sentence)) for entry in entries for sentence in entry.sentences)
        self._names = {word for entry in entries for name in entry.names for word in name.split()} - {"The", "Old"}
        self._names |= set(re.findall(r"\b[a-z][\w'’-]*,? ([A-Z][\w-]+)", said))
        defaults = library.part("questions").all("default")
        weakness = lore.villain.fact("weakness") or stream.fork("weakness").pick(defaults).text
        self.weakness = self._kind_of_weakness(weakness)
        judges = [name.strip() for name in plan.goal.move.part.text("judge").split(",")]
        #: Who has the say at the end, if the notes speak of any that the last move lists.
        self.judge = next(filter(self._is_spoken_of, judges[:-1]), "")
        self._always: Scope = {
            "villain": lore.villain,
            "ally": self.ally or "",
            "dear": lore.dear or "",
            "hand": self._peopled(self.hand.text("called")),
            "judge": self.judge or judges[-1],
            "lair": lore.lair,
            "haunt": plan.haunt,
            "finale": plan.goal.place,
            "site": next(iter(lore.sites), ""),
            "goal": quoted(lore.villain.fact("goal") or library.part("questions").text("guess")),
            "drive": quoted(lore.villain.fact("drive")),
            "method": quoted(lore.villain.fact("method")),
            "deed": quoted(method.last_deed),
            "weakness": quoted(weakness),
        }

    def _kind_of_weakness(self, words: str) -> Part:
        kinds = (kind for kind in self.library.of("weakness") if has_any(words, words_of(kind)))
        other = self.library.part("weakness", "other")
        return self.library.part("weakness", "person") if self.lore.dear else next(kinds, other)

    def _is_spoken_of(self, name: str) -> bool:
        said = " ".join([self.lore.deadline, *self.lore.needs, *self.method.listed])
        return has_name(said.lower(), name.lower().removeprefix("the "))

    def phrase(self, words: str, most: int = 1) -> str:
        """The first sentences of some of the GM's words, to stand within one of ours."""
        return literal(as_phrase(" ".join(sentences(unlinked(words))[:most]), self._names))

    def reminder(self, entry: Entry) -> str:
        """What a note says that the cast list does not: one sentence on a person, and two on anything else."""
        member = entry.member
        shown = [member.about if isinstance(member, Person) else "", *map(unlinked, entry.facts.values())]
        said = [unlinked(sentence) for sentence in entry.statements if has_own_words(sentence)]
        said = [
            s for s in said if not any(s in fact or s.rstrip(".").endswith(fact.rstrip(".")) for fact in shown if fact)
        ]
        if isinstance(member, Person):
            said = self.stream.fork("reminder", member.name).shuffled(s for s in said if len(s.split()) > 2)[:1]
        return literal(" ".join(map(ended, said[:2])))

    def scope(self, link: Link) -> dict[str, Entry | str]:
        """A move's own slots."""
        target, part = link.target, link.move.part
        details = [item.text for item in part.all("detail")]
        want, secret = (target.mark.fact(name) if target.mark else "" for name in ("want", "secret"))
        return {
            "place": link.place,
            "host": link.host or "",
            "mark": target.mark or "",
            "thing": target.thing or "",
            "want": quoted(want, 1),
            "secret": quoted(secret),
            "words": quoted(target.words),
            "way": quoted(target.way or self.method.shown_by(link.move)),
            "detail": self.stream.fork("detail", part.id).pick(details) if details else "",
        }

    def reason(self, link: Link) -> Part:
        return self.library.part("reason", link.target.reason)

    def noticed(self, link: Link) -> Link | None:
        """The move whose traces somebody had come across, which is why they have to be dealt with."""
        others = [other for other in self.plan.links if other is not link]
        return others[0] if link.target.against == "person" else None

    def in_style(self, part: Part, key: str) -> list[Line]:
        """The tellings of an item that belong to the villain's method, or else the part's own."""
        return [line for kind in self.method.kinds for line in kind.all(key)] or part.all(key)

    def can_tell(self, item: Line, scope: Scope) -> bool:
        """Whether there is something for each of its slots."""
        known = {**self._always, **scope}
        slots = [*slots_in(item.text, item.cost), *[item.head] * (item.key == "who")]
        return all(known.get(slot) or (slot not in known and slot in self._tables) for slot in slots)

    def line(self, part: Part, key: str, scope: Scope = _NOTHING, among: Sequence[Line] | None = None) -> Line | None:
        """One of a part's tellings of an item, if it has one that can be told."""
        items = self.stream.fork(part.kind, part.id, key).shuffled(part.all(key) if among is None else among)
        item = next((item for item in sorted(items, key=self._told.count) if self.can_tell(item, scope)), None)
        if not item:
            return None
        self._told.append(item)
        values = {name: self.name(value) for name, value in {**self._always, **scope}.items()}
        head = values[item.head].strip("{}") if key == "who" else item.head
        text, cost = (bind(self._peopled(words), values) for words in (item.text, item.cost))
        return item._replace(text=text, cost=cost, head=head, line=len(self._told))

    def _peopled(self, text: str) -> str:
        """Some words of ours, with no men or women in them if the world has none."""
        if not self.lore.has_no_humans:
            return text
        return re.sub(rf"\b(?:{'|'.join(_NOT_HUMAN)})\b", lambda found: _NOT_HUMAN[found[0]], text)

    def text(self, part: Part, key: str, scope: Scope = _NOTHING, among: Sequence[Line] | None = None) -> str:
        return told.text if (told := self.line(part, key, scope, among)) else ""

    def each(self, part: Part, key: str, scope: Scope) -> list[Line]:
        """Every one of a part's items of this key. Those that start with the same words in bold are tellings of one."""
        named: dict[str, list[Line]] = {}
        for item in part.all(key):
            named.setdefault(bold_key(item.text)[0] or item.text, []).append(item)
        return list(filter(None, (self.line(part, key, scope, tellings) for tellings in named.values())))

    def tests(self, part: Part, key: str, scope: Scope, count: int) -> list[Line]:
        """Some of a part's tests, of the approaches that have had the fewest, so that everyone can have a moment."""
        left, chosen = self.stream.fork(part.id, key, "order").shuffled(part.all(key)), list[Line]()
        while left and len(chosen) < count:
            test = min(left, key=lambda test: self._approaches[test.approach])
            left.remove(test)
            if told := self.line(part, key, scope, [test]):
                self._approaches[test.approach] += 1
                chosen.append(told)
        return chosen

    def told(self, link: Link, key: str) -> str:
        """One of a move's own items, or else one that suits any move with the same reason."""
        if key not in _SETTLED or (link.move, key) not in self._settled:
            part = link.move.part if link.move.part.all(key) else self.reason(link)
            self._settled[link.move, key] = self.text(part, key, self.scope(link))
        return self._settled[link.move, key]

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
    """A line in which each person has their full name once at most."""
    seen: set[str] = set()

    def shortened(found: re.Match[str]) -> str:
        name, is_spoken = found[0], line.key == "read" and found.string.count('"', 0, found.start()) % 2
        is_known = name in seen or line.key in _BRIEF or is_spoken
        is_known = is_known or (name == "{villain}" and line.key not in _NAMING_THE_VILLAIN)
        seen.add(name)
        return f"{name[:-1]}.last}}" if is_known else name

    text, cost = (re.sub(r"\{(?:villain|person\d+)\}", shortened, part) for part in (line.text, line.cost))
    return line._replace(text=text, cost=cost)
