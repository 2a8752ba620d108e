"""Choosing what an adventure is made from: a written scheme, or the world's own notes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.adventures.casting import can_play
from generator.adventures.composing.story import compose
from generator.adventures.lineup import SHAPES
from generator.adventures.scheme import Scheme, read_scheme
from generator.adventures.scheme_checks import missing_places
from generator.adventures.world import Person, Place, World
from generator.campaign.folder import Campaign
from generator.campaign.names import find_notes
from generator.campaign.worlds import NEUTRAL_WORLD
from generator.chance.seeds import Stream
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.rolls.adventure_checks import problems_in
from generator.rolls.lore import Gathering
from generator.rolls.moves import library_of
from generator.rolls.world import Stock, place_of
from generator.text.notes import Note
from generator.words import fold


class Source(NamedTuple):
    """A scheme and the world to cast it from. `note` is the scheme's own, and `places` those that it may use.

    A composed scheme has no note, and `given` fills its slots.
    """

    scheme: Scheme
    world: World
    note: Note | None
    places: Sequence[Note]
    given: Mapping[str, Person | Place] = {}
    #: What the world would need for an adventure of its own, when this one is borrowed.
    advice: Sequence[Problem] = ()


def choose_source(stock: Stock, seed: str, shape: str, hours: float, name: str, around: Sequence[str]) -> Source:
    """The scheme of that `name`, or an adventure composed `around` some notes.

    With neither, it is an unused scheme that fits the world, unless the GM has a villain waiting. If the notes
    are too few to compose from, any scheme that fits will do, and a world with nobody in it borrows one of ours.
    """
    campaign = stock.campaign
    if name:
        schemes = list(campaign.notes("scheme"))
        return _from_scheme(stock, _named(schemes or list(Campaign(NEUTRAL_WORLD).notes("scheme")), name), shape)
    paths = [campaign.path_of(file) for file in find_notes(around, root=campaign.root)] if around else []
    gathering, stream = Gathering(stock, paths, Stream(seed, "lore")), Stream(seed, "scheme")
    if paths:
        return _composed(stock, gathering, shape, hours, seed)
    played = {fold(note.text("scheme")) for note in stock.adventures}
    schemes = _shuffled(list(campaign.notes("scheme")), stream)
    unused = [note for note in schemes if fold(note.stem) not in played]
    if not gathering.has_waiting_villain and (note := next(_fitting(stock, unused, shape), None)):
        return _from_scheme(stock, note, shape)
    try:
        return _composed(stock, gathering, shape, hours, seed)
    except Refusal as refusal:
        if any(problem.code != "too-little" for problem in refusal.problems):
            raise
        note = next(_fitting(stock, sorted(schemes, key=lambda note: note not in unused), shape), None)
        if note:
            return _from_scheme(stock, note, shape, keep_goals=True)
        if not gathering.is_empty:
            raise
    ours = _shuffled(list(Campaign(NEUTRAL_WORLD).notes("scheme")), stream)
    note = min(schemes or ours, key=lambda note: fold(note.stem) in played)
    remedy = "for one about your own world, add a villain with a `goal`, two more people and three places"
    advice = Problem("this adventure is a borrowed one", warning=True, remedy=remedy, code="borrowed")
    return _from_scheme(stock, note, shape, keep_goals=True)._replace(advice=[advice])


def _composed(stock: Stock, gathering: Gathering, shape: str, hours: float, seed: str) -> Source:
    campaign = stock.campaign
    scheme, given = compose(gathering.lore(), library_of(campaign), campaign.tables, shape, hours, seed)
    used = [member.note for member in given.values() if isinstance(member, Place)]
    return Source(scheme, stock.world(), None, stock.notes_called(used), given)


def _shuffled(schemes: list[Note], stream: Stream) -> list[Note]:
    """The first is the one that a plain draw would give."""
    first = [stream.pick(schemes)] if schemes else []
    return first + [note for note in stream.shuffled(schemes) if note not in first]


def _fitting(stock: Stock, schemes: Sequence[Note], shape: str) -> Iterator[Note]:
    """Those that offer the shape, have their places here, and have magic only if the world has."""
    campaign, types = stock.campaign, [fold(note.text("type")) for note in stock.places]
    for note in schemes:
        scheme = read_scheme(note.body)
        # One that offers no shape at all is a mistake, which rolling should report.
        has_shape = scheme.has_shape(shape) or not any(map(scheme.has_shape, SHAPES))
        tests = [test for part in scheme.parts for test in part.all("test", "win")]
        has_magic = any(slot.powers(campaign.game) for slot in scheme.slots.values())
        has_magic = has_magic or any(test.approach == "magic" for test in tests)
        if has_shape and not missing_places(scheme, types) and (campaign.settings.magic or not has_magic):
            yield note


def _from_scheme(stock: Stock, note: Note, shape: str, keep_goals: bool = False) -> Source:
    """With `keep_goals`, a villain whose goal the GM typed is not given the scheme's in its place."""
    campaign, scheme, own = stock.campaign, read_scheme(note.body, note.body_line), stock.places
    types, borrowed = [fold(place.text("type")) for place in own], []
    if not any(campaign.notes("scheme")):
        stems, ours = {place.stem for place in own}, Campaign(NEUTRAL_WORLD).notes("place")
        borrowed = [place for place in ours if place.stem not in stems and types.count(fold(place.text("type"))) < 2]
    types += [fold(place.text("type")) for place in borrowed]
    if problems := problems_in(scheme, [shape], campaign) + missing_places(scheme, types):
        raise Refusal(*problems).at(note.path)
    wanted = {slot.type for slot in scheme.slots.values() if slot.sort == "place"}
    own, borrowed = ([place for place in notes if fold(place.text("type")) in wanted] for notes in (own, borrowed))
    world, (people, survivors) = stock.world(), stock.people()
    villains = [villain for villain in stock.free_villains() if can_play(villain, scheme.slots["villain"], world)]
    villains = [v for v in villains if not (keep_goals and v.own and v.own.get("goal") and not v.own.get("seed"))]
    places = [*map(stock.place, own), *map(place_of, borrowed)]
    world = world._replace(places=places, people=people, survivors=survivors, villains=villains)
    return Source(scheme, world, note, own + borrowed)


def _named(schemes: list[Note], name: str) -> Note:
    for note in schemes:
        if fold(name).removesuffix(".md") in (fold(note.stem), fold(note.path).removesuffix(".md")):
            return note
    raise Misuse(unknown("scheme", name, [note.stem for note in schemes]))
