"""Choosing who and what stands in each slot of a scheme, and the day on which play starts."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from generator.adventures.cast import Cast, slots_in
from generator.adventures.scheme import PEOPLE_SORTS, Scheme, Slot
from generator.adventures.world import Person, Place, World
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.dates import Date
from generator.files import file_stem
from generator.people.names import name_words, roll_name
from generator.people.records import read_record
from generator.problems import Refusal
from generator.text.links import unlinked
from generator.words import fold

#: How many of the campaign's other people a new name is kept clear of, before the table would run short.
_STRANGERS = 40
_SEXES = {"woman": "she", "man": "he"}
#: Play starts in the middle of a month, so that nine days either way stay within it in any calendar.
_DAYS = range(10, 20)


def cast_scheme(
    scheme: Scheme, world: World, party: Sequence[str], stream: Stream, given: Mapping[str, Person | Place] = {}
) -> Cast:
    """Casts every slot but those that are `given`. No new person shares a name with the `party`."""
    cast = Cast(scheme, world, stream, _start(world, stream.fork("date")))
    cast.people |= {slot: member for slot, member in given.items() if isinstance(member, Person)}
    cast.places |= {slot: member for slot, member in given.items() if isinstance(member, Place)}
    pitched = slots_in(*(item.text for plot in scheme.of("plot") for item in plot.all("pitch")))
    for slot in scheme.slots.values():
        if slot.sort == "place" and slot.name not in given:
            free = [place for place in world.places if place.type == slot.type and place not in cast.places.values()]
            known = [place for place in free if not place.hidden and slot.name in pitched]
            cast.places[slot.name] = stream.fork("place", slot.name).pick(known or free)
    for slot in scheme.slots.values():
        cast.roles[slot.name] = unlinked(cast.phrase(slot.role))
        if slot.sort in PEOPLE_SORTS and slot.name not in given:
            cast.people[slot.name] = _person(cast, slot, [*party, *(person.name for person in cast.people.values())])
    for name, prop in scheme.props.items():
        title = cast.plain(prop.text("title"))
        cast.props[name] = title, cast.free_name(title)
    return cast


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


def can_play(person: Person, slot: Slot, world: World) -> bool:
    """The campaign's own people keep their numbers, so these must be the ones that the scheme states."""
    powers = slot.powers(world.game)
    if not person.powers >= {power.field for power in powers}:
        return False
    if not person.own or "system" not in person.own:
        return True
    scores = {power.score: pin for power, pin in powers.items() if pin != "true"}
    complete = read_record(person.own, world.context.ruleset) if scores else {}
    is_pinned = slot.demands.scores or slot.demands.cards
    return not is_pinned and all(str(complete.get(name)) == score for name, score in scores.items())


def _start(world: World, stream: Stream) -> Date:
    """A day in the world's season: any in the present year, or else soon after the last adventure."""
    calendar, last = world.calendar, world.last_date
    season = [calendar.months.index(month) + 1 for month in calendar.season or calendar.months]
    day, month = stream.pick(_DAYS), stream.pick(season)
    if not last or last.year < calendar.year:
        return Date(calendar.year, month, day)
    later = [Date(year, month, _DAYS[-1]) for year in (last.year, last.year + 1) for month in sorted(season)]
    start = next(date for date in later if date > last)
    return start if start[:2] == last[:2] else start._replace(day=day)


def _person(cast: Cast, slot: Slot, others: list[str]) -> Person:
    world, stream = cast.world, cast.stream.fork("person", slot.name)
    sex = next((_SEXES[word] for word in (slot.sort, *slot.details) if word in _SEXES), "")
    spoken_for = name_words(others)
    own = [
        person
        for person in _candidates(cast, slot)
        if sex in ("", person.pronouns)
        and spoken_for.isdisjoint(name_words([person.name]))
        and can_play(person, slot, world)
    ]
    if own and not slot.kin:
        return stream.pick(own)
    pronouns, surname = sex or stream.pick(("she", "he")), cast.people[slot.kin].last if slot.kin else ""
    known = [person.name for person in (*world.villains, *world.people)][:_STRANGERS]
    places = [text for place in cast.places.values() for text in (place.name, place.look, *place.details)]
    avoid = [*others, *known, *places, cast.scheme.source]
    name = new_name(world.context.tables, stream, pronouns, avoid, world.notes, surname)
    return Person(name, cast.free_name(name), pronouns)


def _candidates(cast: Cast, slot: Slot) -> Sequence[Person]:
    """The campaign's own people who suit a slot. Half the time, those from earlier adventures are among them."""
    if slot.sort == "villain":
        return cast.world.villains
    returning = cast.world.survivors if cast.stream.fork("survivors").coin() else ()
    role = fold(cast.roles[slot.name])
    people = [*cast.world.people, *returning]
    return [p for p in people if slot.sort == "anyone" or fold(str((p.own or {}).get("role"))) == role]
