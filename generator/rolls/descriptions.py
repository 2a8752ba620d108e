"""How a composed adventure speaks of the world's people and places: their descriptions, short names and articles."""

import re
from collections.abc import Mapping, Sequence

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.wording import around, ended, first_of, has_name
from generator.adventures.world import Person, Place
from generator.rolls.entries import Reading
from generator.text.links import unlinked
from generator.words import fold

_MOST_ALOUD = 60
_FORMS_OF_ADDRESS = ("The", "A", "Old", "Big", "Mr", "Mrs", "Ms", "Miss", "Mister", "Dr", "Sir", "Lord", "Lady", "St")
#: Last words of names that want "the" before them, where the notes never show whether they do.
_COMMON_NOUN = re.compile(
    r"(?i)(?:room|deck|bay|station|hall|yard|floor|house|office|shop|store|market|kitchen|galley|lab|mill|mine|inn"
    r"|tower|library|temple|church|chapel|bridge|dock|cellar|camp|forest|gate|well"
    r"|hut|jump|shed|barn|cabin|vault|crypt|tunnel|pit|quarry|lighthouse|harbou?r|pier|wharf|warehouse|factory|school"
    r"|hospital|clinic|prison|jail|saloon|tavern|bar|club|theatre|museum|arena|garden|orchard|cemetery|graveyard|lobby"
    r"|hangar|armou?ry|workshop|forge|ferry|roof|attic|basement|tank|pool|lift|depot|plant|centre|center|gallery"
    r"|module|bureau|cave|array)$"
)


def describe(lore: Lore, readings: Mapping[Entry, Reading]) -> None:
    """Gives each person a short name and each place its article, and each the words that describe them."""
    people, others = [lore.villain, *lore.people], [lore.lair, *lore.places, *lore.things]
    told = [sentence for entry in (*people, *others) for sentence in entry.sentences]
    said = unlinked(" ".join([*told, *lore.villain.facts.values(), *lore.situation.sentences, *lore.situation.clock]))
    lore.villain.names = [*lore.villain.names, *_other_names(lore)]
    for entry in (entry for entry in (*people, *others) if entry in readings):
        if isinstance(person := entry.member, Person):
            rivals = [one for one in (*people, *(others if entry is not lore.villain else ())) if one is not entry]
            is_shared = any(person.called in name.split() for one in rivals for name in one.names)
            called = _told_apart(person) if is_shared or entry.is_child else _as_others_say(person, said)
            if is_shared and entry is not lore.villain:
                entry.names = [called if name == person.called else name for name in entry.names]
            entry.member = person._replace(about=_about(entry, readings[entry]), called=called)
        elif isinstance(entry.member, Place):
            place = _described(entry, entry.member, readings[entry], [*people, *lore.things])
            entry.member = place._replace(takes_the=_takes_the(place.name, said, entry.sort))


def _about(person: Entry, reading: Reading) -> str:
    """The first sentence of their note, unless a role says enough."""
    facts = [unlinked(fact).rstrip(".") for fact in person.facts.values()]
    first = "" if person.fact("role") else unlinked(" ".join(reading.public()[0][:1]))
    return "" if any(fact in first or first in fact for fact in facts) else ended(first)


def _described(entry: Entry, place: Place, reading: Reading, unsaid: Sequence[Entry]) -> Place:
    """Only a place that was written for schemes is sure to start with words that are meant for players.

    What is read aloud of it names none of the `unsaid`."""
    if reading.note.kind != "place" or not reading.note.text("type"):
        return place._replace(look=entry.excerpt, is_aloud=False)
    look, details = ([unlinked(t) for t in texts if not any(e.is_in(t) for e in unsaid)] for texts in reading.public())
    return place._replace(look=" ".join(first_of(look, _MOST_ALOUD)), details=tuple(details))


def _other_names(lore: Lore) -> list[str]:
    """More names for the villain: "Marjorie", "Colonel", or "the dragon" from "the dragon [[Vex]]"."""
    name, others = "".join(lore.villain.names[:1]), [*lore.people, *lore.places, *lore.things, lore.lair]
    shared = {word for entry in others for known in entry.names for word in known.split()}
    words = [
        word for word in name.split() if word[0].isupper() and word not in shared and word not in _FORMS_OF_ADDRESS
    ]
    said = " ".join(lore.situation.standing)
    kinds = re.findall(rf"\b[Tt]he ([a-z]+) \[\[{re.escape(name)}", said) if name else []
    return [*words, *(f"{the} {kind}" for kind in kinds for the in ("the", "The"))]


def _told_apart(person: Person) -> str:
    """A short name for a child, or where a surname is shared: "Colonel Thorne", "Sir Giles" or "Clara"."""
    title, words = person.name.removesuffix(person.bare), person.bare.split()
    return title + words[0 if title in ("Sir ", "Dame ") else -1] if title else person.first


def _as_others_say(person: Person, said: str) -> str:
    """The first name, if the notes use that by itself and never the short name."""
    said = said.replace(person.name, "")
    is_used = re.search(rf"[a-z,] {re.escape(person.first)}\b|\b{re.escape(person.first)}['’]s\b", said)
    return person.first if is_used and person.first.istitle() and not has_name(said, person.called) else person.called


def short_name(person: Person, reading: Reading) -> str:
    """The part of a name that the person's own note uses by itself, or else the surname, if it plainly has one."""
    if person.name.startswith("The "):
        return "the" + person.name[3:]
    text = unlinked(" ".join(reading.prose)).replace(person.name, "")
    words, start = person.bare.split(), " ".join(person.name.split()[:2])
    alone = [word for word in words if word.istitle() and has_name(text, word)]
    if start.istitle() and has_name(text, start):
        return start
    if alone or words[1:2] in (["the"], ["from"]):
        return (alone or words)[0]
    return words[-1] if len(words) <= 3 and all(word[0].isupper() for word in words) else person.name


def is_named_like_a_place(name: str) -> bool:
    return bool(_COMMON_NOUN.fullmatch(name.split()[-1])) and name.lower().startswith("the ")


def _takes_the(name: str, said: str, sort: str) -> bool:
    if fold(name).startswith(("the ", "a ", "an ", "all ", "st ", "st. ", "saint ")):
        return False
    if before := [text.split()[-1] for text, _ in around(said.lower(), name.lower()) if text[-2:-1].isalnum()]:
        return not {"the", "a", "an"}.isdisjoint(before)
    is_common = bool(re.search(rf"{_COMMON_NOUN.pattern}|[^s']s$", name.partition(" of ")[0]))
    return not re.search(r"['’]s? ", name) and (is_common or sort == "thing")
