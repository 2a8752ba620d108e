"""The people, places and things of one adventure, and a scheme's text filled in with them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from generator.adventures.scheme import PEOPLE_SORTS, Scheme
from generator.adventures.wording import link, starts_sentence
from generator.adventures.world import Person, Place, World
from generator.chance.cells import Draw, draws, parse_cell
from generator.chance.seeds import Stream
from generator.chance.tables import Roller
from generator.dates import Date
from generator.files import file_stem
from generator.text.links import unlinked
from generator.words import capital, fold, title_case, with_article

DAY = re.compile(r"day(?: ?([-+]) ?([0-9]))?")
_PRONOUNS = {"he": ("he", "him", "his", "himself"), "she": ("she", "her", "her", "herself")}
#: What may follow the dot, for each sort of slot.
FACETS: Mapping[str, tuple[str, ...]] = dict.fromkeys(PEOPLE_SORTS, ("first", "last", "role", *_PRONOUNS["he"])) | {
    "thing": ("a",),
    "followers": ("a",),
}
# Stands before each slot's value until the words around it have been made to agree.
_MARK = "\x01"
_AT_MARK = re.compile(rf"(?:\b([Aa]n?|[Tt]he) )?{_MARK}(\[\[(?:[^\[\]|]*\|)?)?([^\s{_MARK}]*)( ?)")


def slots_in(*texts: str) -> list[str]:
    """The slots and tables that some of a scheme's text may call on."""
    return [fold(draw.name) for text in texts if "{" in text for draw in draws(parse_cell(text, False))]


@dataclass
class Cast:
    """Who and what stands in each slot. Filling a text changes nothing, and gives the same result every time."""

    scheme: Scheme
    world: World
    stream: Stream
    start: Date
    places: dict[str, Place] = field(default_factory=dict)
    people: dict[str, Person] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    #: Each prop's title, and the name of its file.
    props: dict[str, tuple[str, str]] = field(default_factory=dict)

    def is_free(self, title: str, *suffixes: str) -> bool:
        """Whether no note, old or new, has this name, even with one of the `suffixes`."""
        new = {*(fold(person.note) for person in self.people.values()), *(fold(n) for _, n in self.props.values())}
        names = [fold(file_stem(title) + suffix) for suffix in ("", *suffixes)]
        return not any(name in new or name in self.world.notes for name in names)

    def free_name(self, title: str, *suffixes: str) -> str:
        """A file name for a new note, numbered if need be, so that no link is in doubt."""
        stem, number = file_stem(title), 1
        while not self.is_free(stem, *suffixes):
            number += 1
            stem = f"{file_stem(title)} {number}"
        return stem

    def role(self, name: str) -> str:
        """Someone of the campaign's own who plays `anyone` keeps their trade."""
        own = self.people[name].own
        if own is not None and self.scheme.slots[name].sort == "anyone":
            return own["role"] if isinstance(own.get("role"), str) else ""
        return self.roles[name]

    def is_hidden(self, name: str) -> bool:
        member = self.people.get(name) or self.places.get(name)
        return bool(member and member.hidden)

    def mentioned(self, texts: Iterable[str]) -> list[str]:
        """The slots that these texts name, and those that the props and the people's wants among them go on to name."""
        found = dict.fromkeys(slots_in(*texts))
        waiting = list(found)
        while waiting:
            name, more = waiting.pop(), []
            if name in self.people:
                more = slots_in(self.scheme.slots[name].wants)
            elif name in self.props:
                more = slots_in(*(item.text for item in self.scheme.props[name].items))
            waiting += [slot for slot in more if slot not in found]
            found |= dict.fromkeys(more)
        return list(found)

    def date(self, days: int = 0) -> str:
        """The day and month, that many days after play starts."""
        return f"{self.start.day + days} {self.world.calendar.months[self.start.month - 1]}"

    def fill(self, text: str) -> str:
        """A sentence or more, with links."""
        filled = self._filled(text, links=True)
        return capital(filled) if text.startswith("{") else filled

    def phrase(self, text: str) -> str:
        """Part of a sentence, with links and no capital to start."""
        return self._filled(f"… {text}", links=True).removeprefix("… ")

    def plain(self, text: str, public: bool = False) -> str:
        """A sentence or more, with names in place of links. `public` text names nothing that is hidden."""
        filled = unlinked(self._filled(text, links=False, public=public))
        return capital(filled) if text.startswith("{") else filled

    def title(self, text: str, public: bool = False, attempt: int = 0) -> str:
        """A title, in which each slot gets capitals. Another `attempt` may roll its choices differently."""
        filled = unlinked(self._filled(text, links=False, public=public, title=True, attempt=attempt))
        return capital(filled) if text.startswith("{") else filled

    def _filled(self, text: str, links: bool, public: bool = False, title: bool = False, attempt: int = 0) -> str:
        def slot(draw: Draw) -> str | None:
            name, facet = fold(draw.name), draw.column
            is_name = not facet if name in self.people else name in self.places or name in self.props
            if public and self.is_hidden(name) and not self._gives_no_name(name, facet):
                value, is_name, facet = self._unnamed(name), False, ""
            elif is_name:
                value = self._name(name, links)
            elif name in self.roles:
                value = self._facet(name, facet)
            elif day := DAY.fullmatch(name):
                value = self.date(int((day[1] or "") + (day[2] or "0")))
            elif name == "year":
                value = str(self.start.year)
            else:
                return None
            return _MARK + (title_case(value) if title and not is_name and facet not in ("first", "last") else value)

        if "{" not in text:
            return text
        stream = self.stream.fork("text", text, attempt)
        return _agreeing(Roller(self.world.context.tables, stream, slot).cell(parse_cell(text, False)))

    def _gives_no_name(self, name: str, facet: str) -> bool:
        return facet == "role" or (facet in _PRONOUNS["he"] and self.people[name].pronouns in _PRONOUNS)

    def _unnamed(self, name: str) -> str:
        """What players may be told of a hidden place or person."""
        if name in self.places:
            return with_article(self.places[name].type or "place nearby")
        return with_article(self.roles[name] or "stranger")

    def _name(self, name: str, links: bool) -> str:
        article = ""
        if name in self.props:
            shown, note = self.props[name]
            if self._starts_with_common_word(name):
                shown = shown[0].lower() + shown[1:]
        elif place := self.places.get(name):
            shown, note, article = place.spoken, place.note, "the " * place.takes_the
        else:
            shown, note = re.sub("^The ", "the ", self.people[name].name), self.people[name].note
        return article + (link(note, shown) if links and note else shown)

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
            neutral = (person.last, "them", "their", "themselves")
            return _PRONOUNS.get(person.pronouns, neutral)[_PRONOUNS["he"].index(facet)]
        return {"first": person.first, "last": person.last, "role": self.role(name) or self.roles[name]}[facet]


def _agreeing(text: str) -> str:
    """Takes out the marks, mending the article before each and giving a capital to one that starts a sentence."""

    def mend(match: re.Match[str]) -> str:
        article, opening, word, space = (group or "" for group in match.groups())
        if not article:
            return opening + (capital(word) if starts_sentence(text, match.start()) else word) + space
        if fold(article) == "the" and fold(word) in ("the", "a", "an") and space:
            return opening + article + space
        if fold(article) != "the":
            article = article[0] + with_article(word).partition(" ")[0][1:]
        return f"{article} {opening}{word}{space}"

    return _AT_MARK.sub(mend, text)
