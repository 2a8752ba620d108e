"""How a world's people, places and things stand to the villain and to one another, as far as its notes say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from generator.adventures.composing.entry import Entry
from generator.adventures.wording import around
from generator.text.links import unlinked
from generator.words import fold

_SERVES = re.compile(
    r"(?i)\b(?:works? for|serves?|servant|loyal|devoted|lieutenant|hench\w+|right[- ]hand|obeys?|follower|minion"
    r"|employed by|in the pay|(?:reports|answers) to|enforcer|bodyguard|accomplice|agent of|spies for|in league"
    r"|joined (?:his|her|their))\b"
)
_OF_THEIRS = re.compile(
    r"['’]s (?:\w+ )?(?:foreman|man|woman|second|deputy|assistant|aide|apprentice|hired|muscle|agent|spy|fixer)\b"
)
_OPPOSES = re.compile(
    r"(?i)\b(?:suspect|suspicious|[dm]istrust|hate|oppos|enem|rival|resent|fear|investigat|hunt|despis|loath|revenge"
    r"|defeat|thwart|overthrow"
    r"|(?:not|n't|never) trust)"
)
_NO_LONGER = re.compile(r"(?i)\b(?:used to|no longer|former\w*|once|refus\w+|never|pretends?)\b")
_ADMIRES = re.compile(
    r"(?i)\b(?:nothing against|admir|ador|loves?\b|trusts|believes in|thinks (?:well|the world)|looks up|worships"
    r"|fond of|friend|proud of)"
)
_RELATED = re.compile(r"(?i)\b(?:daughter|son|wife|husband|mother|father|sister|brother|niece|nephew|married|lover)\b")
_BELIEVES = re.compile(r"(?i)\b(?:believes?|is convinced|stands to|blames|has never forgiven|is afraid)\b")
_TWO_FACED = re.compile(
    r"(?i)\b(?:true identity|alias|traitor|double agent|secretly (?:an?|serves|works)|(?:is|was|as|a) cover|posing as"
    r"|registered as|pretends to be|undercover)\b"
)
_SEEKS = re.compile(r"(?i)\b(?:needs?|wants?|seeks?|is after|must|covets?|looking|searching|fears?|knows|without)\b")
_HOLDS = re.compile(
    r"(?i)\b(?:has|keeps?|kept|holds?|held|carries|carried|owns?|owned|guard\w*|wears|wields|hid\w+|possess\w+|belongs)\b"
)
_DUE = re.compile(
    r"(?i)\b(?:(?:on|by|until|before|here|next|this|arrives?|comes?|due) "
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow"
    r"|\w+day at (?:midnight|noon|dawn|\d)|end of the (?:week|month)|in \W*\w+ (?:days|nights|hours|weeks|sunrises)"
    r"|\w+ (?:days|nights) (?:from|until|before|left))"
)
_CUT_OFF = re.compile(
    r"(?i)\b(?:aboard|on board|(?:oil|drilling) (?:platform|rig)|submarine|(?:space|research|polar) station|bunker"
    r"|one reactor|habitat"
    r"|snowed[- ]in|avalanche|cut off|stranded|marooned|besieged|under siege|quarantined|lockdown|no way (?:out|off))\b"
)
_MODERN = re.compile(
    r"(?i)\b(?:(?:19[4-9]|2\d\d)\d|drones?|servers?|screens|computers?|(?:tele)?phones?|televisions?|video|cameras?|neon"
    r"|helicopters?|implants?|robots?|orbit|planet|reactor|airlock)\b"
)
_NOT_HUMAN = re.compile(
    r"(?i)\b(?:mouse|rat|vole|shrew|mole|rabbit|hare|squirrel|hedgehog|badger|fox|otter|stoat|weasel|toad|frog|owl|wren"
    r"|crow|sparrow|cat|dog|beetle|robot|android)\b"
)
#: The first five letters of words that say nothing about a weakness.
_PLAIN_STEMS = {"canno", "that", "this", "with", "witho", "when", "must", "their", "them", "they", "from", "until"}
_PLAIN_STEMS |= {"every", "even", "will", "have", "anyth", "anyon", "never", "only", "once", "keeps", "keep", "which"}


@dataclass(eq=False)
class Lore:
    """The part of a world that one adventure can draw on. The `lair` is not among the `places`.

    `front` holds the sentences of the world's front page. In a `sequel`, the villain has led an adventure before.
    """

    villain: Entry
    lair: Entry
    people: Sequence[Entry]
    places: Sequence[Entry]
    things: Sequence[Entry] = ()
    front: Sequence[str] = ()
    sequel: bool = False
    _ties: dict[tuple[Entry, Entry], list[str]] = field(default_factory=dict)

    @cached_property
    def deadline(self) -> str:
        """A sentence of the front page, or else of the villain's note, that says when something is due.

        It is told by itself, so it must not speak of a "he" or "she" from the sentence before.
        """
        due = filter(_DUE.search, [*self.front, *self.villain.sentences])
        return next((sentence for sentence in due if not re.search(r"(?i)\bs?he\b", sentence)), "")

    @cached_property
    def climax(self) -> Entry | None:
        """The place that is named in the sentence with the deadline."""
        return next((place for place in (self.lair, *self.places) if place.is_in(self.deadline)), None)

    @cached_property
    def world(self) -> set[str]:
        """It is `open` unless the notes say that nobody can come or go, and `old` unless they name modern things."""
        said = " ".join([*self.front, *self.villain.facts.values(), *(e.text for e in (self.lair, *self.places))])
        return {name for name, sign in (("open", _CUT_OFF), ("old", _MODERN)) if not sign.search(said)}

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
            text = unlinked(sentence)
            is_theirs = any(_OF_THEIRS.match(after) for name in self.villain.names for _, after in around(text, name))
            return bool(is_theirs or _SERVES.search(sentence)) and not _has_ended(sentence)

        def wants_them_back(want: str) -> bool:
            return bool(re.match(r"(?i)(?:to )?(?:free|raise|summon|please) ", want)) and self.villain.is_in(want)

        return [
            person
            for person in self.people
            if person.fact("rank") in ("lieutenant", "minion")
            or wants_them_back(person.fact("want"))
            or any(map(serves, self.between(person, self.villain)))
        ]

    @cached_property
    def bystanders(self) -> list[Entry]:
        return [person for person in self.people if person not in self.allies]

    def grudge(self, person: Entry) -> str:
        """The sentence that sets somebody against the villain, whom a note may call "the Colonel"."""
        titles = [f"the {name.split()[0]}" for name in self.villain.names[:1] if " " in name]
        by_title = [said for said in person.statements if any(title in said for title in titles)]
        return next(filter(_OPPOSES.search, [*self.between(person, self.villain), *by_title]), "")

    @cached_property
    def foes(self) -> list[Entry]:
        return list(filter(self.grudge, self.bystanders))

    @cached_property
    def friends(self) -> list[Entry]:
        """Those who think well of the villain, or are the villain's family, without working for them."""

        def is_warm(sentence: str) -> bool:
            return bool(_ADMIRES.search(sentence) or _RELATED.search(sentence)) and not _has_ended(sentence)

        others = [person for person in self.bystanders if person not in self.foes]
        return [person for person in others if any(map(is_warm, self.between(person, self.villain)))]

    @cached_property
    def outsiders(self) -> list[Entry]:
        """Those who could speak against the villain with nothing in their notes to hold them back."""
        close = [*self.friends, *self.spared, *(p for p in self.bystanders if _TWO_FACED.search(p.text))]
        return [person for person in self.bystanders if person in self.foes or person not in close]

    @cached_property
    def belief(self) -> str:
        """A sentence of the villain's note that says why they want what they want."""
        return next(filter(_BELIEVES.search, self.villain.sentences), "")

    @cached_property
    def spared(self) -> list[Entry]:
        """Those whom the villain's goal or weakness names. What is done to them is for the GM's own words to say."""
        words = f"{self.villain.fact('goal')} {self.villain.fact('weakness')}"
        return [person for person in self.bystanders if self.is_meant_by(words, person)]

    def is_meant_by(self, words: str, person: Entry) -> bool:
        """Whether words from the villain's note speak of somebody, by name or as kin, as "his mother" does."""
        said = " ".join(self.between(person, self.villain))
        return person.is_in(words) or bool({*_RELATED.findall(words.lower())} & {*_RELATED.findall(said.lower())})

    @cached_property
    def dear(self) -> Entry | None:
        """The person whom the villain's weakness speaks of."""
        return next((p for p in self.people if self.is_meant_by(self.villain.fact("weakness"), p)), None)

    @cached_property
    def remedy(self) -> Entry | None:
        """A thing whose note shares a word with the villain's weakness, as a bell does with "cannot hear a bell"."""
        stems = ", ".join(
            {word[:5] for word in re.findall(r"\w{4,}", fold(self.villain.fact("weakness")))} - _PLAIN_STEMS
        )
        return next((thing for thing in self.things if thing not in self.wanted and thing.speaks_of(stems)), None)

    @cached_property
    def has_no_humans(self) -> bool:
        """Whether most of its people are said to be animals or machines."""
        people = [self.villain, *self.people]
        return 2 * sum(bool(_NOT_HUMAN.search(" ".join([*p.names[:1], *p.sentences[:1]]))) for p in people) > len(
            people
        )

    @cached_property
    def needs(self) -> list[str]:
        """The villain's goal, and the sentences of their note that may say what it takes."""
        return [self.villain.fact("goal"), *filter(_SEEKS.search, self.villain.statements)]

    @cached_property
    def sites(self) -> list[Entry]:
        """The places that the goal names."""
        return [place for place in self.places if place.is_meant(self.villain.fact("goal"))]

    @cached_property
    def wanted(self) -> list[Entry]:
        """The things that the GM asked for, or else that the villain's note says are needed, unless already got."""

        def is_theirs(thing: Entry) -> bool:
            said = [sentence for owner in (self.villain, *self.allies) for sentence in self.between(thing, owner)]
            is_held = any(_HOLDS.search(sentence) and sentence not in self.needs for sentence in said)
            return bool(self.between(thing, self.lair)) or (is_held and not self.keeper_of(thing))

        things = [thing for thing in self.things if not is_theirs(thing)]
        return [t for t in things if not t.distance] or [t for t in things if any(map(t.is_meant, self.needs))]

    def place_of(self, entry: Entry) -> Entry | None:
        """Where a person or a thing is usually found."""
        return next(iter(self.tied(entry, self.places)), None)

    def keeper_of(self, thing: Entry) -> Entry | None:
        """Whoever has a thing or is found at a place, or else whoever is found where the thing is kept."""
        if thing.sort == "place":
            return next(iter(self.tied(thing, self.bystanders)), None)
        holders = [person for person in self.bystanders if any(map(_HOLDS.search, self.between(thing, person)))]
        place = self.place_of(thing)
        return holders[0] if holders else self.keeper_of(place) if place else None


def _has_ended(sentence: str) -> bool:
    """Whether a sentence says that a tie is in the past. What follows ", who" is about the other person."""
    return bool(_NO_LONGER.search(sentence.partition(", who")[0]))
