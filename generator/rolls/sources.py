"""Choosing what an adventure is made from."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from generator.adventures.casting import can_play
from generator.adventures.lineup import SHAPES
from generator.adventures.scheme import Scheme, read_scheme
from generator.adventures.scheme_checks import missing_places
from generator.adventures.world import Person, Place, World
from generator.campaign.folder import NEUTRAL_WORLD, Campaign
from generator.chance.seeds import Stream
from generator.problems import Misuse, Refusal, unknown
from generator.rolls.adventure_checks import problems_in
from generator.rolls.world import Stock, place_of
from generator.text.notes import Note
from generator.words import fold


class Source(NamedTuple):
    """A scheme and the world to cast it from. `note` is the scheme's own, and `places` those that it may use."""

    scheme: Scheme
    world: World
    note: Note | None
    places: Sequence[Note]
    given: Mapping[str, Person | Place] = {}


def choose_source(stock: Stock, seed: str, shape: str, hours: float, name: str, around: Sequence[str]) -> Source:
    campaign = stock.campaign
    schemes, places = list(campaign.notes("scheme")), list(campaign.notes("place", strict=False))
    own = {note.path for note in places}
    if not schemes:
        neutral, types = Campaign(NEUTRAL_WORLD), [fold(n.text("type")) for n in places]
        schemes = list(neutral.notes("scheme"))
        stems = {note.stem for note in places}
        places += [n for n in neutral.notes("place") if n.stem not in stems and types.count(fold(n.text("type"))) < 2]
    world = stock.world()._replace(villains=stock.free_villains())
    note = _named(schemes, name) if name else _drawn(schemes, stock, world, shape, seed)
    scheme = read_scheme(note.body, note.body_line)
    problems = problems_in(scheme, [shape], campaign) + missing_places(scheme, [fold(n.text("type")) for n in places])
    if problems:
        raise Refusal(*problems).at(note.path)
    wanted = {slot.type for slot in scheme.slots.values() if slot.sort == "place"}
    places = [n for n in places if fold(n.text("type")) in wanted]
    people, survivors = stock.people(campaign.notes("npc", strict=False))
    cast = [stock.place(n) if n.path in own else place_of(n) for n in places]
    return Source(scheme, world._replace(places=cast, people=people, survivors=survivors), note, places)


def _named(schemes: list[Note], name: str) -> Note:
    for note in schemes:
        if fold(name).removesuffix(".md") in (fold(note.stem), fold(note.path).removesuffix(".md")):
            return note
    raise Misuse(unknown("scheme", name, [note.stem for note in schemes]))


def _drawn(schemes: list[Note], stock: Stock, world: World, shape: str, seed: str) -> Note:
    played = {fold(note.text("scheme")) for note in stock.adventures}
    read = {note.path: read_scheme(note.body) for note in schemes}
    wishes: tuple[Callable[[Note], bool], ...] = (
        lambda note: read[note.path].has_shape(shape) or not any(map(read[note.path].has_shape, SHAPES)),
        lambda note: fold(note.stem) not in played,
        lambda note: any(can_play(v, read[note.path].slots["villain"], world) for v in world.villains),
    )
    for wish in wishes:
        schemes = list(filter(wish, schemes)) or schemes
    return Stream(seed, "scheme").pick(schemes)
