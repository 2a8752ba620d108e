"""The part of a world that one adventure draws on, and where its notes put each person and thing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from generator.adventures.composing.ending import Ending
from generator.adventures.composing.entry import Entry, is_told_as_apart
from generator.adventures.composing.themes import themes
from generator.adventures.wording import around, has_any
from generator.text.links import unlinked

_MANY = re.compile(
    r"(?i)\b(?:city|town|village|kingdom|empire|court|palace|clan|tribe|crew|colony|school|army|legion|parish|guild|valley"
    r"|market|street|thousand|million|guards|servants|soldiers|workers|guests|families|everybody|everyone|crowd|hundred"
    r"|staff|shift|miners|passengers|residents|population)s?\b"
)
_FEW = re.compile(r"(?i)\b(?:three|four|five|six|seven|eight|handful of) (?:people|souls|of you|of us|survivors)\b")
_GENTLE = re.compile(
    r"(?i)\b(?:gentle|courteous|polite|kindly|charming|soft-spoken|never (?:threatens|raises|hurts|harms))"
)
_STIRS = re.compile(
    r"(?i)\b(?:fram(?:e|es|ing)|look like|blames?|accus\w+|complaints|scares?|panic|telling everyone)\b"
)
_BROKE = re.compile(r"(?i)(?:\bis|['’]s) (?:\w+ )?(?:broke|busted|bankrupt|penniless|ruined|out of money)\b")
_NO_FIGHTS = re.compile(
    r"(?i)\b(?:no(?:body| one) (?:dies|gets hurt|fights)|no (?:combat|fighting|fights|violence)|non-?violent"
    r"|(?:violence|a sword|a weapon|fighting) is (?:\w+ )?(?:death|forbidden|unthinkable|impossible|not an option))"
)
_BEYOND_FIGHTING = re.compile(
    r"(?i)\b(?:no body|bodiless|incorporeal|intangible|invulnerable|unkillable"
    r"|can(?:not|'t) be (?:fought|killed|harmed|hurt)"
    r"|fight\w* .{0,40}(?:hopeless|suicide|unwinnable|pointless)|no weapon can)"
)
_HOLDS = re.compile(
    r"\b(?i:has|keeps?|kept by|holds?|carries|owns?|guard\w*|wears|wields|hid(?:es|den (?:by|on))?|will lend"
    r"|possess\w+|belongs|came out with|(?:sleeps|travels) with|filed)\b|\b(?:in|into|inside"
    r"|under) (?:\[\[.*?\]\]|[A-Z]\w+)['’]s "
)
_STAYS_BY = re.compile(r"(?i)\b(?:beside|next to|sits (?:by|on|with)|watches over|tends|looks after) (?:the )?\[\[")
_MISTAKEN = re.compile(r"(?i)\b(?:thinks|believes|copy|fake|replica|used to|no longer|lost)\b")
_SEEKS = re.compile(r"(?i)\b(?:needs?|wants?|seeks?|is after|must|covets?|looking|searching|fears?|knows|without)\b")
#: The words before the name of a place that somebody is in, and those before one that they are not.
_IS_IN = re.compile(r"(?i)\b(?:in|at|inside|of|runs|keeps|guards|tends) (?:the )?\[\[")
_WHERE = re.compile(r"(?i)\b(?:in|at|on|by|of|under|beneath|inside|behind|above|over|below|near) (?:the )?(?:\w+ )?$")
_IS_ELSEWHERE = re.compile(
    r"(?i)\b(?:once|used to|never|sneaks|visits|hides the|avoids|afraid of|escaped|fled|towards?|(?:over|between) )"
)
#: Trades, and the places where they are carried on.
_WORKPLACES = {
    "sheriff, marshal, constable, police, detective, jailer, gaoler": "jail, gaol, police, precinct, lock-up",
    "priest, vicar, monk, nun, abbot, abbess, chaplain, friar": "temple, church, chapel, abbey, shrine, convent",
    "doctor, medic, physician, surgeon, nurse": "sick bay, sickbay, medbay, clinic, infirmary, hospital, surgery",
    "cook, chef": "kitchen, galley, canteen",
    "king, queen, emperor, empress": "palace, throne",
    "innkeeper, landlord, landlady, bar": "inn, tavern, saloon, pub, bar",
}


class Situation(NamedTuple):
    """What a world's front page says. `standing` tells how things stand, and `start` how play begins.

    `clock` has the GM's own steps for what happens if nobody acts. Without one, there may be `omens`, which are
    things that will happen on a given day, and a `doom`, which starts with words such as "If they do nothing".
    """

    sentences: Sequence[str] = ()
    standing: Sequence[str] = ()
    start: Sequence[str] = ()
    clock: Sequence[str] = ()
    omens: Sequence[str] = ()
    doom: str = ""
    #: The name of its file.
    note: str = ""


@dataclass(eq=False)
class Lore:
    """The `lair` is not among the `places`. In a `sequel`, the villain has led an adventure before."""

    villain: Entry
    lair: Entry
    people: Sequence[Entry]
    places: Sequence[Entry]
    things: Sequence[Entry] = ()
    situation: Situation = field(default_factory=Situation)
    sequel: bool = False
    _ties: dict[tuple[Entry, Entry], list[str]] = field(default_factory=dict)
    _apart: dict[Entry, bool] = field(default_factory=dict)
    _homes: dict[Entry, Entry | None] = field(default_factory=dict)

    @cached_property
    def ending(self) -> Ending:
        return Ending(self)

    @cached_property
    def start(self) -> Entry | None:
        """The place at which the front page begins play."""
        said = [sentence for sentence in self.situation.start if sentence != self.ending.deadline]
        return next((place for sentence in reversed(said) for place in self.places if place.is_in(sentence)), None)

    @cached_property
    def stakes(self) -> list[Entry]:
        """The people and things that the front page speaks of in telling how things stand."""
        return [entry for entry in (*self.people, *self.things) if any(map(entry.is_in, self.situation.standing))][:3]

    @cached_property
    def is_gentle(self) -> bool:
        """Whether the villain is said to have good manners or never to threaten, or nobody is to be hurt."""
        said = [*self.villain.remarks, *self.villain.facts.values(), *self.situation.sentences]
        return bool(self.truce) or any(
            _GENTLE.search(s) for s in said if s not in self.situation.sentences or "never" in s
        )

    @cached_property
    def wants_alarm(self) -> bool:
        """Whether the plan needs people to believe that something is wrong."""
        return bool(_STIRS.search(f"{self.villain.fact('goal')} {self.villain.fact('method')}"))

    @cached_property
    def is_broke(self) -> bool:
        return any(map(_BROKE.search, [*self.villain.remarks, self.villain.fact("weakness")]))

    @cached_property
    def truce(self) -> str:
        """A sentence of the front page that rules out fighting."""
        return next(filter(_NO_FIGHTS.search, self.situation.sentences), "")

    @cached_property
    def invincible(self) -> str:
        """A sentence that puts the villain beyond fighting."""
        return next(filter(_BEYOND_FIGHTING.search, [*self.villain.remarks, *self.situation.sentences]), "")

    @cached_property
    def is_crowded(self) -> bool:
        """Whether the world has more people than those with notes."""
        front = " ".join([*self.situation.sentences, *self.situation.clock])
        said = " ".join([front, *self.villain.facts.values(), *(e.text for e in (self.lair, *self.places))])
        return not _FEW.search(front) and bool(_MANY.search(said) or self.villain.fact("followers") or not front)

    @cached_property
    def business(self) -> set[str]:
        """The themes of the villain's plan, and of the trouble that the front page tells of."""
        facts = [self.villain.fact(name) for name in ("goal", "drive", "method")]
        names = themes(" ".join(name for entry in (self.villain, *self.people) for name in entry.names))
        return themes(" ".join([*facts, *self.villain.remarks[:6], *self.situation.standing])) - names

    @cached_property
    def aim(self) -> set[str]:
        """Those of them that are in the goal or the method."""
        return themes(f"{self.villain.fact('goal')} {self.villain.fact('method')}") & self.business

    def between(self, one: Entry, other: Entry) -> list[str]:
        """What the notes of two say of each other."""
        if (one, other) not in self._ties:
            self._ties[one, other] = self._ties[other, one] = one.says_of(other) + other.says_of(one)
        return self._ties[one, other]

    def is_about(self, thing: Entry, other: Entry) -> bool:
        """Whether the notes link two, or use the same long word of both."""
        return bool(self.between(thing, other)) or any(len(theme) > 5 for theme in thing.themes & other.themes)

    def is_apart(self, person: Entry) -> bool:
        """Whether their own note, a place's or the front page puts somebody out of ordinary reach."""
        if person not in self._apart:
            said = [sentence for place in (self.lair, *self.places) for sentence in place.says_of(person)]
            said += self.situation.standing
            is_told = any(is_told_as_apart(person, sentence) for sentence in said)
            self._apart[person] = person.is_apart or is_told or self.is_wordless(person)
        return self._apart[person]

    def is_free(self, person: Entry) -> bool:
        """Whether somebody is grown, and can come, go and talk."""
        return not person.is_child and not self.is_apart(person)

    def is_wordless(self, person: Entry) -> bool:
        """Whether no words of ours can be put in somebody's mouth. In a world of creatures, they all talk."""
        return person.has_own_speech or (person.is_creature and not self._is_of_creatures)

    @cached_property
    def _is_of_creatures(self) -> bool:
        return self.villain.is_creature or 2 * sum(person.is_creature for person in self.people) > len(self.people)

    @cached_property
    def needs(self) -> list[str]:
        """The villain's goal, and the sentences of their note that may say what it takes."""
        return [self.villain.fact("goal"), *filter(_SEEKS.search, self.villain.statements)]

    @cached_property
    def sites(self) -> list[Entry]:
        """The places that the goal names."""
        return [place for place in self.places if place.is_meant(self.villain.fact("goal"))]

    def is_the_villains(self, thing: Entry) -> bool:
        """Whether a thing is in the lair, or in the villain's own keeping."""
        said = [sentence for sentence in self.between(thing, self.villain) if sentence not in self.needs]
        is_owned = any(map(_HOLDS.search, said)) or any(thing.text.startswith(f"{n}'s") for n in self.villain.names)
        return self.place_of(thing) is self.lair or (is_owned and not self.keeper_of(thing))

    def place_of(self, entry: Entry) -> Entry | None:
        """Where a person or a thing is usually found, if the notes say."""
        if entry not in self._homes:
            self._homes[entry] = self._thing_at(entry) if entry.sort == "thing" else self._person_at(entry)
        return self._homes[entry]

    def _thing_at(self, thing: Entry) -> Entry | None:
        places = [self.lair, *self.places]
        named = [place for place in places if place.says_of(thing)]
        said = [*thing.statements, *(s for person in self.people for s in person.says_of(thing) if s in person.remarks)]
        told = [(place, sentence) for sentence in said for place in places if place.is_meant(sentence)]
        named += [place for place, sentence in told if _is_at(place, sentence)]
        return next(iter(named), None)

    def _person_at(self, person: Entry) -> Entry | None:
        """A want or a secret may name a place too, but does not put anybody there."""
        places, is_apart = [self.lair, *self.places], self.is_apart(person)
        for said in filter(None, [person.fact("home"), person.fact("role"), *person.remarks]):
            for place in (place for place in places if place.is_in(said) or (is_apart and place.is_meant(said))):
                is_plain = said == person.fact("home") or is_apart or _IS_IN.search(said)
                if is_plain or (place is not self.lair and not _IS_ELSEWHERE.search(said)):
                    return place
        named = [self.lair] * any(_is_present(person, said) for said in self.lair.says_of(person))
        named += [place for place in self.places if place.says_of(person)]
        named += [place for place in self.places if self._is_workplace(place, person)]
        told = [said for other in self.people for said in other.says_of(person) if said in other.remarks]
        named += [place for place in self.places if any(map(place.is_in, told))]
        named += [place for place in places for said in self.situation.standing if _meet_in(said, place, person)]
        return next(iter(named), None)

    def _is_workplace(self, place: Entry, person: Entry) -> bool:
        name, trade = " ".join(place.names[:1]), person.trade
        is_usual = any(has_any(trade, trades) and has_any(name, where) for trades, where in _WORKPLACES.items())
        return is_usual or bool(themes(trade) & themes(name)) or f"The {trade}'s" in place.text

    def keeper_of(self, thing: Entry) -> Entry | None:
        """Whoever the notes say has a thing, or stays by it."""
        told = [(person, said) for person in self.people for said in self.between(thing, person)]
        kept = [person for person, said in told if _HOLDS.search(said) and not _MISTAKEN.search(said)]
        return next(iter([*kept, *(person for person, said in told if _STAYS_BY.search(said))]), None)


def _is_at(place: Entry, sentence: str) -> bool:
    """Whether a word such as "in" or "under" comes before the name of a place, which is then where something is."""
    names = [*place.names, *(name.split()[-1].lower() for name in place.names[:1])]
    return any(_WHERE.search(before) for name in names for before, _ in around(unlinked(sentence), name))


def _is_present(person: Entry, sentence: str) -> bool:
    """Whether a sentence about a place has somebody in it, and not just something of theirs."""
    text = unlinked(sentence)
    return not any(after.startswith(("'s", "’s")) for name in person.names for _, after in around(text, name))


def _meet_in(sentence: str, place: Entry, person: Entry) -> bool:
    return person.is_in(sentence) and any(unlinked(sentence).startswith(f"In {name}") for name in place.names)
