"""Choosing among the tellings of a part, and putting the world's own people, places and words into them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from generator.adventures.cast import slots_in
from generator.adventures.composing.entry import Entry
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library, Move, words_of
from generator.adventures.composing.plan import Link, Plan
from generator.adventures.composing.stances import Stances
from generator.adventures.notes.outline import bold_key
from generator.adventures.scheme import Line, Part, bind, literal
from generator.adventures.wording import as_phrase, ended, has_any, link, sentences
from generator.adventures.world import Person, Place
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.text.links import unlinked
from generator.words import capital, listed

#: What stands in each slot of a telling: a note of the world, or more text.
Scope: TypeAlias = Mapping[str, Entry | str]

#: Lines that stand under a person's full name, and so use short names from the start.
_BRIEF = ("who", "test", "win", "fight", "thing", "obstacle")
_NAMING_THE_VILLAIN = ("truth", "read")
#: The items of a move that are told alike wherever they stand.
_SETTLED = ("aim", "done", "step")
#: Those that go on from other words, and so start with no capital.
_PHRASES = ("aim", "trace", "lost")
_PARTICULAR = re.compile(r"\{(?:words|method|arbiter)[.}]")
_HURTS = re.compile(r"\b(?:hurt|bruised|a blow|scuffle|come off worse)\b")
_NOTHING: Scope = {}
GO_BETWEEN = "a go-between"
#: The most sentences of a note to quote in a scene.
_QUOTED = 3


class Teller:
    """Tells one adventure, and repeats no telling while others are left. Its lines are in the language of schemes."""

    def __init__(
        self, stances: Stances, library: Library, method: Method, plan: Plan, tables: Tables, stream: Stream
    ) -> None:
        lore = self.lore = stances.lore
        self.stances, self.library, self.method, self.plan, self.stream = stances, library, method, plan, stream
        self.plot = library.part("plot")
        #: The slot of each note in the composed scheme.
        self.slots = {lore.villain: "villain", lore.lair: "lair"}
        self.slots |= {person: f"person{number}" for number, person in enumerate(lore.people, 1)}
        self.slots |= {place: f"place{number}" for number, place in enumerate(lore.places, 1)}
        members = [(slot, entry.member) for entry, slot in self.slots.items()]
        self._gendered = {
            s for s, member in members if not isinstance(member, Person) or member.pronouns in ("he", "she")
        }
        #: The notes that a scene has quoted already.
        self.quoted: set[Entry] = set()
        #: The sentences of notes that a clue has hinted at.
        self.hinted: set[str] = set()
        #: The places that a scene is set at.
        self.visited: set[Entry] = set()
        self._tables, self._told = tables, Counter[Line]()
        self._approaches = Counter[str]()
        self._settled: dict[tuple[Move, str], str] = {}
        entries = [lore.villain, *lore.people, *lore.places, *lore.things]
        told = [*lore.villain.facts.values(), *(sentence for entry in entries for sentence in entry.sentences)]
        said = " ".join(ended(unlinked(sentence)) for sentence in told)
        # The first word of "Radio Room" is no name by itself.
        names = [
            name for entry in entries for name in entry.names if isinstance(entry.member, Person) or " " not in name
        ]
        names += re.findall(r"\b[a-z][\w'’-]*,? ([A-Z][\w-]+)\b(?! [A-Z])", said)
        self._names = {word for name in names for word in name.split() if word.istitle()} - {"The", "Old"}
        defaults = library.part("questions").all("default")
        weakness = lore.villain.fact("weakness") or stream.fork("weakness").pick(defaults).text
        self.weakness = self._kind_of_weakness(weakness)
        gang = f"the {self.phrase(stances.gang)}" if stances.gang else "{villain}'s followers" * stances.has_followers
        #: What one of the villain's followers is called.
        self.follower = _one_of(self.phrase(stances.gang)) or "follower"
        follower = f"one of {gang}" * stances.gang_roams
        #: Who runs the villain's errands.
        self.agent: Entry | str = plan.runner or (follower if stances.has_messengers else "")
        self.agent = self.agent or (GO_BETWEEN if lore.is_crowded else lore.villain)
        self._always: Scope = {
            "villain": lore.villain,
            "ally": plan.runner if plan.runner in stances.allies else next(iter(stances.allies), ""),
            "arbiter": stances.arbiter or "",
            "dear": stances.dear or "",
            "key": plan.key.host or "",
            "means": stances.means or "",
            "gang": gang,
            "follower": follower,
            "agent": self.agent,
            "crowd": "people" * lore.is_crowded,
            "lair": lore.lair,
            "finale": plan.goal.place,
            "stakes": listed(map(self.name, lore.stakes)),
            "den": lore.lair if plan.goal.place is lore.lair else "",
            "occasion": lore.ending.occasion if plan.goal.place is lore.ending.occasion else "",
            "site": next(iter(lore.sites), ""),
            "first": plan.goal.target.place or "",
            "goal": quoted(lore.villain.fact("goal") or library.part("questions").text("guess")),
            "drive": quoted(lore.villain.fact("drive")),
            "method": quoted(lore.villain.fact("method")),
            "weakness": quoted(weakness, _QUOTED),
        }

    def _kind_of_weakness(self, words: str) -> Part:
        kinds = (kind for kind in self.library.of("weakness") if has_any(words, words_of(kind)))
        other = self.library.part("weakness", "other")
        is_person = self.stances.dear is not None
        return self.library.part("weakness", "person") if is_person else next(kinds, other)

    def phrase(self, words: str, most: int = 1) -> str:
        """The first sentences of some of the GM's words, to stand within one of ours."""
        return literal(as_phrase(" ".join(sentences(unlinked(words))[:most]), self._names))

    def about(self, person: Entry | None) -> dict[str, Entry | str]:
        """The slots of whoever is met in a scene: a `talker` unless out of reach, and `secretive` if with a secret."""
        want, secret = (person.fact(name) if person else "" for name in ("want", "secret"))
        return {
            "host": person or "",
            "talker": person if person and not self.lore.is_apart(person) else "",
            "secretive": person if person and secret else "",
            "want": quoted(want, 1),
            "secret": quoted(person.with_lead_in(secret), _QUOTED) if person else "",
        }

    def scope(self, link: Link) -> dict[str, Entry | str]:
        """A move's own slots."""
        target, part = link.target, link.move.part
        details = [item.text for item in part.all("detail")]
        return self.about(link.host) | {
            "place": link.place,
            "mark": target.mark or "",
            "thing": target.thing or "",
            "other": target.other or "",
            "words": quoted(target.words, _QUOTED),
            "way": quoted(self.method.shown_by(link.move) or self.lore.villain.fact("method")),
            "detail": self.stream.fork("detail", part.id).pick(details) if details else "",
        }

    def reason(self, link: Link) -> Part:
        return self.library.part("reason", link.target.reason)

    def in_style(self, part: Part, key: str) -> list[Line]:
        """The tellings of an item that belong to the villain's method, and the part's own."""
        return [line for source in (*self.method.kinds, part) for line in source.all(key)]

    def can_tell(self, item: Line, scope: Scope) -> bool:
        """Whether there is something for each of its slots."""
        known = {**self._always, **scope}
        slots = [*slots_in(item.text, item.cost), *[item.head] * (item.key == "who")]
        return all(known.get(slot) or (slot not in known and slot in self._tables) for slot in slots)

    def line(self, part: Part, key: str, scope: Scope = _NOTHING, among: Sequence[Line] | None = None) -> Line | None:
        """One of a part's tellings of an item, if any can be told. One that draws on the notes comes first."""
        items = self.stream.fork(part.kind, part.id, key).shuffled(part.all(key) if among is None else among)
        items.sort(key=lambda item: (self._told[item], not _PARTICULAR.search(item.text)))
        if self.agent is self.lore.villain:
            items.sort(key=lambda item: "{agent" in item.text and "{villain" in item.text)
        item = next((item for item in items if self.can_tell(item, scope)), None)
        if not item:
            return None
        self._told[item] += 1
        values = {name: self.name(value) for name, value in {**self._always, **scope}.items()}
        if isinstance(self.agent, str):
            first, values["agent"] = self._names_for_agent(self.agent, key)
            values["agent0"], item = first, item._replace(text=item.text.replace("{agent}", "{agent0}", 1))
        head = values[item.head].strip("{}") if key == "who" else item.head
        lead = "… " * (key in _PHRASES)
        text, cost = (self._plain(bind(lead + words, values).removeprefix(lead)) for words in (item.text, item.cost))
        return item._replace(text=text, cost=cost, head=head, line=self._told.total())

    def _names_for_agent(self, agent: str, key: str) -> tuple[str, str]:
        """For the first mention in a line, and for the rest. Players are not told that a visitor is a go-between."""
        if agent == GO_BETWEEN and key == "read":
            return "a visitor", "the visitor"
        known = "the go-between" if agent == GO_BETWEEN else f"the {self.follower}"
        return known if key in _BRIEF else agent, known

    def _plain(self, text: str) -> str:
        """With a name for anybody whose pronouns are not known, since "them" would seem to mean the characters."""

        def named(found: re.Match[str]) -> str:
            return found[0] if found[1] in self._gendered else f"{{{found[1]}.last}}" + "'s" * (found[2] == "his")

        return re.sub(r"\{(\w+)\.(him|his)\}", named, text)

    def text(self, part: Part, key: str, scope: Scope = _NOTHING, among: Sequence[Line] | None = None) -> str:
        return told.text if (told := self.line(part, key, scope, among)) else ""

    def each(self, part: Part, key: str, scope: Scope) -> list[Line]:
        """Every one of a part's items of this key. Those that start with the same words in bold are tellings of one."""
        named: dict[str, list[Line]] = {}
        for item in part.all(key):
            named.setdefault(bold_key(item.text)[0].rstrip(",") or item.text, []).append(item)
        return list(filter(None, (self.line(part, key, scope, tellings) for tellings in named.values())))

    def tests(self, part: Part, key: str, scope: Scope, count: int) -> list[Line]:
        """Some of a part's tests, of the approaches that have had the fewest, so that everyone can have a moment."""
        left, chosen = self.stream.fork(part.id, key, "order").shuffled(part.all(key)), list[Line]()
        left = [test for test in left if not (self.lore.truce and _HURTS.search(f"{test.text} {test.cost}"))] or left
        while left and len(chosen) < count:
            test = min(left, key=lambda test: self._approaches[test.approach])
            left.remove(test)
            if told := self.line(part, key, scope, [test]):
                self._approaches[test.approach] += 1
                chosen.append(told)
        return chosen

    def told(self, link: Link, key: str, **more: str) -> str:
        """One of a move's own items, or else one that suits any move against such a target."""
        if key not in _SETTLED or (link.move, key) not in self._settled:
            parts = (link.move.part, self.library.part("target", link.target.against))
            told = (self.text(part, key, self.scope(link) | more) for part in parts)
            self._settled[link.move, key] = next(filter(None, told), "")
        return self._settled[link.move, key]

    def onward(self, link: Link, key: str) -> str:
        """What a move that has been made does for the next one."""
        following = self.plan.links[self.plan.links.index(link) + 1]
        scope = self.scope(link) | {"next": following.target.subject or "", "there": following.place}
        scope["person"] = scope["next"] if following.target.against == "person" else ""
        scope["aim"] = self.told(following, "aim")
        return self.text(self.library.part("gives", link.move.choice("gives") or "cover"), key, scope)

    def name(self, value: Entry | str) -> str:
        """What stands for a note in the composed scheme."""
        if isinstance(value, str):
            return value
        if isinstance(thing := value.member, Place) and value.sort == "thing":
            return literal("the " * thing.takes_the + link(thing.note, thing.spoken))
        return f"{{{self.slots[value]}}}"


def _one_of(several: str) -> str:
    for ending, singular in (("men$", "man"), ("(?<!mb)ies$", "y"), ("(?<=[cs]h)es$", ""), ("(?<=[^sui'])s$", "")):
        if re.search(ending, several):
            return re.sub(ending, singular, several)
    return several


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
