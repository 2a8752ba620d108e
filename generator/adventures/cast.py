"""Casting a scheme with people, places and things, and filling its text with them."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from generator.adventures.scheme import PEOPLE_SORTS, SCORED, Scheme, Slot
from generator.chance.cells import Draw, parse_cell
from generator.chance.seeds import Stream
from generator.chance.tables import Roller, Tables
from generator.dates import Calendar
from generator.files import file_stem
from generator.people.names import name_words, roll_name
from generator.people.records import read_record
from generator.problems import Refusal
from generator.systems.contract import Context, Game, Record
from generator.words import capital, fold, title_case, with_article

DAY = re.compile(r"day(?: ?([-+]) ?([0-9]))?")
_PRONOUNS = {"he": ("he", "him", "his", "himself"), "she": ("she", "her", "her", "herself")}
#: What may follow the dot, for each sort of slot.
FACETS = dict.fromkeys(PEOPLE_SORTS, ("first", "last", "role", *_PRONOUNS["he"])) | {
    "thing": ("a",),
    "followers": ("a",),
}
#: How many of the campaign's other people a new name is kept clear of, before the table would run short.
_STRANGERS = 40
_SEXES = {"woman": "she", "man": "he"}
_HONORIFICS = re.compile(
    r"(?:(?:Mrs?|Ms|Miss|Dr|Sir|Dame|Lady|Lord|Father|Mother|Great|Aunt|Uncle|Captain|Sergeant|Private|Old|The)\.? )*"
)
# Stands before each slot's value until the words around it have been made to agree.
_MARK = "\x01"
_AT_MARK = re.compile(rf"(?:\b([Aa]n?|[Tt]he) )?{_MARK}(\[\[(?:[^\[\]|]*\|)?)?([^\s{_MARK}]*)( ?)")
_SENTENCE_ENDS = re.compile(r"""(?:(?:^|\n)[->\s]*(?:\[.\] )?|[.!?]["”*]* |\| |[,:] (?=["“]))["“*(\[]*\Z""")


class Place(NamedTuple):
    """`look` is read aloud, and `details` are things to interact with. `note` is the name of its file."""

    name: str
    note: str
    type: str
    look: str = ""
    details: tuple[str, ...] = ()

    @property
    def spoken(self) -> str:
        """The name within a sentence."""
        return "the" + self.name[3:] if self.name.startswith("The ") else self.name


class Person(NamedTuple):
    """`own` holds the front matter of someone whom the campaign already had."""

    name: str
    note: str
    pronouns: str = ""
    own: Record | None = None
    powers: frozenset[str] = frozenset()

    @property
    def bare(self) -> str:
        """The name without "Mrs" or "Sergeant"."""
        return _HONORIFICS.sub("", self.name, count=1)

    @property
    def first(self) -> str:
        return self.bare.partition(" ")[0] if " " in self.bare else self.name

    @property
    def last(self) -> str:
        return self.bare.partition(" ")[2] or self.bare


class World(NamedTuple):
    """What a campaign offers to a scheme. `notes` holds the name of each of its notes, folded."""

    game: Game
    context: Context
    calendar: Calendar
    places: Sequence[Place]
    people: Sequence[Person] = ()
    villains: Sequence[Person] = ()
    notes: Collection[str] = ()


def link(note: str, shown: str) -> str:
    return f"[[{shown}]]" if fold(note) == fold(shown) else f"[[{note}|{shown}]]"


def starts_sentence(text: str, at: int) -> bool:
    start = text.rfind("\n", 0, at) + 1
    return bool(_SENTENCE_ENDS.search(text[start:at], max(0, at - start - 16)))


def new_name(
    tables: Tables, stream: Stream, pronouns: str, avoid: Iterable[str], notes: Collection[str], surname: str = ""
) -> str:
    """A name that no note has. It shares no word with the texts to `avoid`, so every mention of it can be found."""
    text = " ".join(avoid)
    taken = list({*re.findall(r"\w+", text), *re.findall(r"\w[\w'’-]*", text)})
    for _ in range(50):
        name = roll_name(tables, stream, pronouns, taken, surname)
        if fold(file_stem(name)) not in notes and name not in text:
            return name
        taken.append(name)
    raise Refusal("the table 'Names' has run out of names", remedy="add more")


class Cast:
    """Every slot is cast at once. `used` gathers those that the text goes on to mention, in order."""

    def __init__(self, scheme: Scheme, world: World, party: Sequence[str], stream: Stream) -> None:
        self.scheme, self._world, self._stream = scheme, world, stream
        self.places: dict[str, Place] = {}
        self.people: dict[str, Person] = {}
        self.roles: dict[str, str] = {}
        #: Each prop's title, and the name of its file.
        self.props: dict[str, tuple[str, str]] = {}
        self.used: list[str] = []
        self._notes = set(world.notes)
        self._text = stream.fork("text")
        dates = stream.fork("date")
        self._day, self._month = 10 + dates.below(10), dates.pick(world.calendar.season or world.calendar.months)
        for slot in scheme.slots.values():
            if slot.sort == "place":
                free = [
                    place for place in world.places if place.type == slot.type and place not in self.places.values()
                ]
                self.places[slot.name] = stream.fork("place", slot.name).pick(free)
        for slot in scheme.slots.values():
            self.roles[slot.name] = self.fill(slot.role, links=False, sentence=False)
            if slot.sort in PEOPLE_SORTS:
                self.people[slot.name] = self._person(slot, [*party, *(p.name for p in self.people.values())])
        for name, prop in scheme.props.items():
            title = self.fill(prop.text("title"), links=False)
            self.props[name] = title, self.claim(title)
        self.used.clear()

    def claim(self, title: str, *suffixes: str) -> str:
        """A file name that no other note has, even with one of the `suffixes`, so that no link is in doubt."""
        stem, number = file_stem(title), 1
        while not self.is_free(stem, *suffixes):
            number += 1
            stem = f"{file_stem(title)} {number}"
        self._notes.add(fold(stem))
        return stem

    def is_free(self, title: str, *suffixes: str) -> bool:
        return self._notes.isdisjoint(fold(file_stem(title) + suffix) for suffix in ("", *suffixes))

    def _person(self, slot: Slot, others: list[str]) -> Person:
        stream = self._stream.fork("person", slot.name)
        sex = next((_SEXES[word] for word in (slot.sort, *slot.details) if word in _SEXES), "")
        spoken_for = name_words(others)
        own = [
            person
            for person in self._candidates(slot)
            if sex in ("", person.pronouns)
            and spoken_for.isdisjoint(name_words([person.name]))
            and self._has_scores(person, slot)
        ]
        if own and not slot.kin:
            return stream.pick(own)
        pronouns, surname = sex or stream.pick(("she", "he")), self.people[slot.kin].last if slot.kin else ""
        known = [person.name for person in (*self._world.villains, *self._world.people)][:_STRANGERS]
        places = [text for place in self.places.values() for text in (place.name, place.look, *place.details)]
        avoid = [*others, *known, *places, self.scheme.source]
        name = new_name(self._world.context.tables, stream, pronouns, avoid, self._notes, surname)
        return Person(name, self.claim(name), pronouns)

    def _candidates(self, slot: Slot) -> list[Person]:
        if slot.sort == "villain":
            return [person for person in self._world.villains if person.powers >= slot.powers.keys()]
        role = fold(self.roles[slot.name])
        able = [person for person in self._world.people if person.powers >= slot.powers.keys()]
        return [p for p in able if slot.sort == "anyone" or fold(str((p.own or {}).get("role"))) == role]

    def _has_scores(self, person: Person, slot: Slot) -> bool:
        """The campaign's own people keep their numbers, so these must be the ones that the scheme states."""
        if not slot.scores or not person.own or "system" not in person.own:
            return True
        complete = read_record(person.own, self._world.context.ruleset)
        return all(complete.get(SCORED[word]) == score for word, score in slot.scores)

    def role(self, name: str) -> str:
        """Someone of the campaign's own who plays `anyone` keeps their trade."""
        own = self.people[name].own
        return (
            str(own.get("role", ""))
            if own is not None and self.scheme.slots[name].sort == "anyone"
            else self.roles[name]
        )

    def fill(self, text: str, links: bool = True, sentence: bool = True, title: bool = False) -> str:
        """Some of the scheme's text with its slots filled. Unless it is a `sentence`, it gets no capital to start."""
        if "{" not in text:
            return text

        def slot(draw: Draw) -> str | None:
            value = self._value(fold(draw.name), draw.column, links and not title, title)
            return None if value is None else _MARK + value

        rolled = Roller(self._world.context.tables, self._text, slot).cell(parse_cell(text, False))
        filled = _agreeing(rolled if sentence else f"… {rolled}").removeprefix("" if sentence else "… ")
        return capital(filled) if sentence and text.startswith("{") else filled

    def _value(self, name: str, facet: str, links: bool, title: bool) -> str | None:
        if name not in self.roles and name not in self.props:
            if day := DAY.fullmatch(name):
                return f"{self._day + int((day[1] or '') + (day[2] or '0'))} {self._month}"
            return str(self._world.calendar.year) if name == "year" else None
        if name not in self.used:
            self.used.append(name)
        if name in self.props:
            shown, note = self.props[name]
            if self._starts_with_common_word(name):
                shown = shown[0].lower() + shown[1:]
        elif name in self.places:
            shown, note = self.places[name].spoken, self.places[name].note
        elif name in self.people and not facet:
            shown, note = self.people[name].name, self.people[name].note
        else:
            value = self._facet(name, facet)
            return title_case(value) if title and facet not in ("first", "last") else value
        return link(note, shown) if links else shown

    def _starts_with_common_word(self, prop: str) -> bool:
        """Whether a prop's title loses its capital within a sentence. The scheme's own spelling tells a name."""
        word, source = re.split(r"['’ ]", self.props[prop][0])[0], self.scheme.source
        if self.scheme.props[prop].text("title").startswith("{") or not word.istitle():
            return False
        return word.lower() in source or not re.search(rf"[a-z,] {re.escape(word)}\b", source)

    def _facet(self, name: str, facet: str) -> str:
        if name not in self.people:
            return with_article(self.roles[name]) if facet else self.roles[name]
        person = self.people[name]
        if facet in _PRONOUNS["he"]:
            # "They" would not agree with the verbs that the scheme has typed.
            surname = (person.last, person.last, f"{person.last}'s", "themselves")
            return _PRONOUNS.get(person.pronouns, surname)[_PRONOUNS["he"].index(facet)]
        return {"first": person.first, "last": person.last, "role": self.role(name) or self.roles[name]}[facet]


def _agreeing(text: str) -> str:
    """Takes out the marks, mending the article before each and giving a capital to one that starts a sentence."""

    def mend(match: re.Match[str]) -> str:
        article, opening, word, space = (group or "" for group in match.groups())
        if not article:
            return opening + (capital(word) if starts_sentence(text, match.start()) else word) + space
        if fold(word) == "the" and fold(article) == "the":
            return opening + article + space
        if fold(article) != "the":
            article = article[0] + with_article(word).partition(" ")[0][1:]
        return f"{article} {opening}{word}{space}"

    return _AT_MARK.sub(mend, text)
