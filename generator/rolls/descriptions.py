"""How a composed adventure speaks of the world's people and places: their descriptions, short names and articles."""

import re
from collections.abc import Mapping
from itertools import accumulate

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.wording import around, ended, has_name
from generator.adventures.world import Person
from generator.rolls.entries import Reading
from generator.text.links import unlinked
from generator.words import fold

_MOST_ALOUD = 35
#: Last words of names that want "the" before them, where the notes never show whether they do.
_COMMON_NOUN = re.compile(
    r"(?i)(?:room|deck|bay|station|hall|yard|floor|house|office|shop|store|market|kitchen|galley|lab|mill|mine|inn"
    r"|tower|library|temple|church|chapel|bridge|dock|cellar|camp|forest|gate|well"
    r"|hut|jump|shed|barn|cabin|vault|crypt|tunnel|pit|quarry|lighthouse|harbou?r|pier|wharf|warehouse|factory|school"
    r"|hospital|clinic|prison|jail|saloon|tavern|bar|club|theatre|museum|arena|garden|orchard|cemetery|graveyard|lobby"
    r"|hangar|armou?ry|workshop|forge|ferry|roof|attic|basement|tank|pool|lift|depot|plant|centre|center|gallery|[^s']s)$"
)


def describe(lore: Lore, readings: Mapping[Entry, Reading]) -> None:
    """Gives each its description, unless a role says enough.

    What is said of a place names no prize, which the plot may have moved, and what is read aloud names nobody."""
    people, others = [lore.villain, *lore.people], [lore.lair, *lore.places, *lore.things]
    said = unlinked(" ".join(sentence for entry in (*people, *others) for sentence in entry.sentences))
    for entry in (*people, *others):
        if entry not in readings:
            continue
        look, details = readings[entry].public()
        if isinstance(entry.member, Person):
            facts = [unlinked(fact).rstrip(".") for key, fact in entry.facts.items() if key != "role"]
            about = [
                text
                for text in map(unlinked, look[: 0 if entry.fact("role") else 1])
                if not any(f in text or text in f for f in facts)
            ]
            is_shared = any(
                entry.member.called in name.split() for other in people if other is not entry for name in other.names
            )
            called = _told_apart(entry.member) if is_shared else _as_others_say(entry.member, said)
            entry.member = entry.member._replace(about=ended(_opening(about)), called=called)
        elif entry.member:
            # Only a place that was written for schemes is sure to start with words that are meant for players.
            note = readings[entry].note
            is_aloud = note.kind == "place" and bool(note.text("type"))
            unsaid = [*people, *lore.things] if is_aloud else lore.wanted
            look, details = (
                [unlinked(t) for t in texts if not any(m.is_in(t) for m in unsaid)] for texts in (look, details)
            )
            takes_the = _takes_the(entry.member.name, said, entry.sort)
            entry.member = entry.member._replace(
                look=_opening(look), details=tuple(details), takes_the=takes_the, is_aloud=is_aloud
            )


def _told_apart(person: Person) -> str:
    """A short name for one of two who share a surname: "Colonel Thorne", or "Clara"."""
    title = person.name.removesuffix(person.bare)
    return title + person.bare.split()[-1] if title else person.first


def _as_others_say(person: Person, said: str) -> str:
    """The first name, if the notes use that by itself and never the short name."""
    said = said.replace(person.name, "")
    is_used = re.search(rf"[a-z,] {re.escape(person.first)}\b", said)
    return person.first if is_used and not has_name(said, person.called) else person.called


def _opening(sentences: list[str]) -> str:
    """As many as are good to read aloud, and always the first."""
    lengths = accumulate(len(sentence.split()) for sentence in sentences[1:])
    return " ".join(sentences[: 1 + sum(length <= _MOST_ALOUD for length in lengths)])


def short_name(person: Person, reading: Reading) -> str:
    """The part of a name that the person's own note uses by itself, or else the surname, if it plainly has one."""
    if person.name.startswith("The "):
        return "the" + person.name[3:]
    text = unlinked(" ".join(reading.prose)).replace(person.name, "")
    alone = [word for word in person.bare.split() if word.istitle() and has_name(text, word)]
    words = person.bare.split()
    if alone or words[1:2] == ["the"]:
        return (alone or words)[0]
    return words[-1] if len(words) < 3 and all(word[0].isupper() for word in words) else person.name


def _takes_the(name: str, said: str, sort: str) -> bool:
    if fold(name).startswith(("the ", "a ", "an ", "all ", "st ", "st. ", "saint ")):
        return False
    if before := [text.split()[-1] for text, _ in around(said.lower(), name.lower()) if text[-2:-1].isalnum()]:
        return "the" in before
    return not re.search(r"['’]s? ", name) and (bool(_COMMON_NOUN.search(name)) or sort == "thing")
