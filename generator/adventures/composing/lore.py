"""What a world's notes say of its people, places and things, and how they stand to one another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from generator.adventures.adventure import linked_names
from generator.adventures.wording import around, has_any, has_name
from generator.adventures.world import Person, Place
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
_SILENT = re.compile(
    r"(?i)\b(?:never (?:says|speaks|talks|tells)|mute|tight-lipped|discreet|vow of silence|can(?:not|'t) speak)"
)
_BUSY = re.compile(
    r"(?i)\b(?:queue|open (?:all|to)|crowd|busy|bustl|market|public|inn\b|tavern|saloon|bar\b|pub\b|club|caf[eé]"
    r"|street|square|galley|canteen|shop|hotel|quarter\b|district|village|camp\b|barracks|lounge|gambling|mess\b)"
)
_WATCHED = re.compile(r"(?i)\b(?:court|school|jail|police|guards|beds|patients)")
_NO_PLACE_TO_TALK = re.compile(
    r"(?i)\b(?:too loud|deafening|no gravity|airless|no air|underwater|nobody (?:goes|comes)|forbidden|clipped)"
)
_BELIEVES = re.compile(r"(?i)\b(?:believes?|is convinced|stands to|blames|has never forgiven|is afraid)\b")
_DESERTED = re.compile(r"(?i)\b(?:abandoned|deserted|ruin|empty|derelict)")
_HALL = re.compile(
    r"(?i)\b(?:court ?(?:room|house)|council|assembly|(?:town|guild|moot|meeting) ?hall|senate|parliament)"
)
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
    r"|end of the (?:week|month)|in \w+ (?:days|nights)|\w+ (?:days|nights) (?:from|until|before|left))"
)
_CUT_OFF = re.compile(
    r"(?i)\b(?:aboard|on board|(?:oil|drilling) (?:platform|rig)|submarine|(?:space|research|polar) station|bunker"
    r"|snowed[- ]in|avalanche|cut off|stranded|marooned|besieged|under siege|quarantined|lockdown|no way (?:out|off))\b"
)
#: A longer sentence tells a story, and the names in it need have little to do with each other.
_MOST_WORDS = 30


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

    def is_in(self, text: str) -> bool:
        """Whether some text links to this note, or names it."""
        if not self.member or not self.names:
            return False
        linked = "[[" in text and fold(self.member.note) in map(fold, linked_names(text))
        return linked or any(has_name(text, name) for name in self.names if name in text)

    def is_meant(self, text: str) -> bool:
        """As `is_in`, but "the dyke" will do for The Long Dyke."""
        noun = self.member.name.split()[-1].lower() if self.member and self.member.name else ""
        return self.is_in(text) or bool(
            noun and any(has_name(unlinked(text).lower(), f"the {noun}{s}") for s in ("", "s"))
        )

    def has_trade_in(self, text: str) -> bool:
        """Whether some words speak of this person by their trade, as "bribes the surveyor" does, or by name."""
        trade = (self.fact("role") or self.text).lower().replace(",", ".").partition(".")[0].split()[:4]
        return self.is_in(text) or any(noun in trade for noun in re.findall(r"\bthe (\w{4,})\b(?!['’])", text.lower()))

    @cached_property
    def text(self) -> str:
        return unlinked(" ".join(self.sentences))

    def speaks_of(self, words: str) -> bool:
        """Whether its name or its note has one of these words or their beginnings, which have commas between them."""
        return has_any(" ".join([*self.names[:1], self.text]), words)

    @property
    def is_silent(self) -> bool:
        """Whether their note says that they do not talk, or do not tell."""
        return bool(_SILENT.search(self.text))

    @property
    def is_unlikely_victim(self) -> bool:
        """Whether they are blind, deaf or a child. Most scenes have a grown victim, who sees and hears."""
        return bool(re.search(r"(?i)\b(?:blind|deaf|an? (?:\w+ )?(?:girl|boy|child) (?:of|who))\b", self.text))

    @property
    def is_hall(self) -> bool:
        """Whether it is a place where public matters are decided."""
        return bool(_HALL.search(" ".join([*self.names, self.text])))

    @property
    def is_busy(self) -> bool:
        """Whether it is a place where people gather."""
        said = " ".join([*self.names, self.text])
        return bool(_BUSY.search(said)) and not _DESERTED.search(said)

    def misfit(self, where: str) -> int:
        """How badly a place suits a scene full of talk, which may have to be somewhere `quiet`."""
        said = " ".join([*self.names, self.text])
        is_wrong = where == "quiet" and (self.is_busy or bool(_WATCHED.search(said)))
        return 4 * is_wrong + 2 * bool(_NO_PLACE_TO_TALK.search(said))

    def says_of(self, other: "Entry") -> list[str]:
        return [sentence for sentence in self.statements if other is not self and other.is_in(sentence)]

    @cached_property
    def statements(self) -> list[str]:
        """Those of its sentences that are short enough to state one fact."""
        return [sentence for sentence in self.sentences if sentence.count(" ") < _MOST_WORDS]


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
        """A sentence of the front page, or else of the villain's note, that says when something is due."""
        return next(filter(_DUE.search, [*self.front, *self.villain.sentences]), "")

    @cached_property
    def is_closed(self) -> bool:
        """Whether the notes say that nobody can come or go, so that everyone knows everyone."""
        return any(map(_CUT_OFF.search, [*self.front, *self.villain.facts.values(), *(p.text for p in self.places)]))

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
            return bool(is_theirs or _SERVES.search(sentence)) and not _NO_LONGER.search(sentence)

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
            return bool(_ADMIRES.search(sentence) or _RELATED.search(sentence)) and not _NO_LONGER.search(sentence)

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
