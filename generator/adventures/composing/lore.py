"""What a world's notes say of its people, places and things, and how they stand to one another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from generator.adventures.adventure import linked_names
from generator.adventures.world import Person, Place
from generator.text.links import unlinked
from generator.words import fold

_SERVES = re.compile(
    r"(?i)\b(?:works? for|serves?|servant|loyal|devoted|lieutenant|hench\w+|right[- ]hand|obeys?|follower|minion"
    r"|employed by|in the pay|(?:reports|answers) to|enforcer|bodyguard|accomplice|agent of|spies for|in league"
    r"|joined (?:his|her|their))\b"
)
_OF_THEIRS = (
    r"['’]s (?:\w+ )?(?:foreman|man|woman|second|deputy|assistant|aide|apprentice|hired|muscle|agent|spy|fixer)\b"
)
_OPPOSES = re.compile(
    r"(?i)\b(?:suspect|suspicious|[dm]istrust|hate|oppos|enem|rival|resent|fear|investigat|hunt|despis|loath|revenge"
    r"|(?:not|n't|never) trust)"
)
_NO_LONGER = re.compile(r"(?i)\b(?:used to|no longer|former\w*|once|refus\w+|never|pretends?)\b")
_SHUT = re.compile(
    r"(?i)\b(?:lock|door|room|cabinet|kept|safe\b|guard|key|vault|store|office|cellar|tower|seal|private|archive|lab)"
)
_OPEN = re.compile(
    r"(?i)\b(?:queue|open (?:all|to)|anyone|crowd|market|public|inn\b|tavern|saloon|bar\b|street|square)"
)
_SEEKS = re.compile(r"(?i)\b(?:needs?|wants?|seeks?|after|must|covets?|looking|searching|fears?|would|without)\b")


@dataclass(eq=False)
class Entry:
    """One note. `sort` is villain, person, place or thing. Somebody who is still to be rolled has no `member`.

    `facts` holds what it states under a name, such as `want` or `goal`, and `sentences` all that it says.
    `names` are the ways in which other notes may speak of it. `distance` is 0 for a note that the GM asked for,
    and grows with each link away from those and the villain.
    """

    sort: str
    member: Person | Place | None
    facts: dict[str, str] = field(default_factory=dict)
    sentences: Sequence[str] = ()
    names: Sequence[str] = ()
    distance: int = 3

    def fact(self, name: str) -> str:
        return self.facts.get(name, "")

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, self.names))})(?!\w)")

    def is_in(self, text: str) -> bool:
        """Whether some text links to this note, or names it."""
        if not self.member or not self.names:
            return False
        linked = "[[" in text and fold(self.member.note) in map(fold, linked_names(text))
        return linked or (any(name in text for name in self.names) and bool(self._pattern.search(text)))

    def is_meant(self, text: str) -> bool:
        """As `is_in`, but "the dyke" will do for The Long Dyke."""
        noun = self.member.name.split()[-1].lower() if self.member and self.member.name else ""
        return self.is_in(text) or bool(noun and re.search(rf"\bthe {re.escape(noun)}\b", unlinked(text).lower()))

    @cached_property
    def can_be_shut(self) -> bool:
        """Whether a place is one that somebody would need a way into, as far as its note shows."""
        text = " ".join([*self.names, *self.sentences])
        return bool(_SHUT.search(text)) and not _OPEN.search(text)

    def says_of(self, other: "Entry") -> list[str]:
        return [sentence for sentence in self.sentences if other is not self and other.is_in(sentence)]


@dataclass(eq=False)
class Lore:
    """The part of a world that one adventure can draw on. The `lair` is not among the `places`.

    `deadline` is what the world's front page says is coming. In a `sequel`, the villain has led an adventure before.
    """

    villain: Entry
    lair: Entry
    people: Sequence[Entry]
    places: Sequence[Entry]
    things: Sequence[Entry] = ()
    deadline: str = ""
    sequel: bool = False
    _ties: dict[tuple[Entry, Entry], list[str]] = field(default_factory=dict)

    def between(self, one: Entry, other: Entry) -> list[str]:
        """What the notes of two say of each other."""
        if (one, other) not in self._ties:
            self._ties[one, other] = self._ties[other, one] = one.says_of(other) + other.says_of(one)
        return self._ties[one, other]

    def tied(self, one: Entry, others: Sequence[Entry]) -> list[Entry]:
        return [other for other in others if self.between(one, other)]

    @cached_property
    def allies(self) -> list[Entry]:
        """Those who work for the villain."""

        def serves(sentence: str) -> bool:
            is_theirs = any(re.search(re.escape(name) + _OF_THEIRS, unlinked(sentence)) for name in self.villain.names)
            return bool(is_theirs or _SERVES.search(sentence)) and not _NO_LONGER.search(sentence)

        return [
            person
            for person in self.people
            if person.fact("rank") in ("lieutenant", "minion") or any(map(serves, self.between(person, self.villain)))
        ]

    @cached_property
    def bystanders(self) -> list[Entry]:
        return [person for person in self.people if person not in self.allies]

    @cached_property
    def foes(self) -> list[Entry]:
        """Those who are against the villain already, whom a note may call "the Colonel"."""
        titles = [f"the {name.split()[0]}" for name in self.villain.names[:1] if " " in name]

        def opposes(person: Entry) -> bool:
            by_title = [said for said in person.sentences if any(title in said for title in titles)]
            return any(map(_OPPOSES.search, [*self.between(person, self.villain), *by_title]))

        return list(filter(opposes, self.bystanders))

    @cached_property
    def spared(self) -> list[Entry]:
        """Those whom the villain's goal or weakness names. What is done to them is for the GM's own words to say."""
        words = f"{self.villain.fact('goal')} {self.villain.fact('weakness')}"
        return [person for person in self.bystanders if person.is_in(words)]

    @cached_property
    def beholden(self) -> list[Entry]:
        """Those whose secret names the villain, who therefore knows it already."""
        return [person for person in self.bystanders if self.villain.is_in(person.fact("secret"))]

    @cached_property
    def wanted(self) -> list[Entry]:
        """The places and things that the villain's note says are needed."""
        said = [self.villain.fact("goal"), *filter(_SEEKS.search, self.villain.sentences)]
        return [entry for entry in (*self.things, *self.places) if any(map(entry.is_meant, said))]

    def said_by(self, one: Entry, other: Entry) -> tuple[Entry, str] | None:
        """The first sentence in which one of two speaks of the other, and whose note it is in."""
        return next(((who, said) for who, whom in ((one, other), (other, one)) for said in who.says_of(whom)), None)

    def place_of(self, entry: Entry) -> Entry | None:
        """Where a person or a thing is usually found."""
        return next(iter(self.tied(entry, self.places)), None)

    def home_of(self, thing: Entry) -> Entry | None:
        """Where a thing is kept, or else where its keeper is found."""
        keeper = self.keeper_of(thing)
        return self.place_of(thing) or (self.place_of(keeper) if keeper else None)

    def belongs(self, person: Entry, place: Entry) -> bool:
        """Whether somebody could be in charge of a place: the notes say so, or put neither with anything else."""
        return bool(self.between(person, place)) or not (self.place_of(person) or self.tied(place, self.people))

    def keeper_of(self, thing: Entry) -> Entry | None:
        """Whoever has a thing, or else whoever is found where it is kept."""
        place = self.place_of(thing)
        keepers = self.tied(thing, self.bystanders) or (self.tied(place, self.bystanders) if place else [])
        return next(iter(keepers), None)

    @cached_property
    def takeable(self) -> list[Entry]:
        """The things that the villain does not have already, as far as the notes show."""
        theirs = [self.villain, self.lair, *self.allies]
        return [t for t in self.things if t in self.wanted or (self.keeper_of(t) and not self.tied(t, theirs))]
