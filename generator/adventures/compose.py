"""From a scheme to every note and picture of an adventure."""

from collections.abc import Collection, Sequence
from math import prod
from typing import NamedTuple

from generator.adventures.adventure import read_adventure
from generator.adventures.cast import Cast, Person, Place, World, link
from generator.adventures.encounters import PART, roll_villain
from generator.adventures.lineup import line_up
from generator.adventures.maps.clue_diagram import clue_diagram
from generator.adventures.maps.floor_drawing import floor_drawing
from generator.adventures.maps.floor_plan import draw_up
from generator.adventures.scheme import PROP_KEYS, Scheme
from generator.adventures.writer import Writer
from generator.chance.cells import Cell, Choice, Draw, parse_cell
from generator.chance.seeds import Stream
from generator.people.records import read_record
from generator.people.rolling import game_fields, roll_party
from generator.systems.contract import Record
from generator.words import fold

PITCH = " pitch"
_VARIETY = {"person": 12, "other": 3}


class Order(NamedTuple):
    """With no `party`, there are as many stand-ins as `players`. `notes` names each member's file."""

    seed: str
    shape: str
    hours: float
    players: int
    party: Sequence[Record]
    notes: Sequence[str]


class Written(NamedTuple):
    """A note, before it has a folder."""

    name: str
    fields: Record
    body: str = ""


class Composed(NamedTuple):
    title: str
    adventure: Written
    pitch: Written
    #: The new people, and the props.
    notes: list[Written]
    pictures: dict[str, str]
    villain: Record
    people: dict[str, Person]
    places: dict[str, Place]


def compose(scheme: Scheme, world: World, order: Order) -> Composed:
    """The scheme must have no problems in this shape."""
    stream, names = Stream(order.seed, "adventure"), [member["name"] for member in order.party]
    lineup = line_up(scheme, order.shape, order.hours, stream.fork("cut"))
    cast = Cast(scheme, world, names, stream.fork("cast"))
    title = _title(cast, stream.fork("title"))
    stem = cast.claim(title, PITCH)
    party = order.party or _stand_ins(world, order)
    villain = roll_villain(cast, world, order.seed, party)
    plan = draw_up(lineup, stream.fork("plan")) if order.shape == "site" else None
    called = [link(note, name) for note, name in zip(order.notes, names, strict=True)]
    writer = Writer(lineup, cast, world, order.hours, order.seed, party, called, villain, plan)
    site = cast.places[fold(lineup.scenes[-1].text("place"))]
    picture = f"{stem} {'map' if plan else 'clues'} (GM).svg"
    handout = cast.claim(f"Plan of {site.spoken}") if plan else ""

    cast.fill("{villain}")
    pitch = Written(
        stem + PITCH, {"title": title, "audience": "players"}, cast.fill(scheme.plot.text("pitch"), links=False) + "\n"
    )
    props = _props(cast, [clue.text for scene in lineup.scenes for clue in lineup.clues(scene)])
    text = writer.text(picture, handout)
    props |= _props(cast, [], skip=props)
    if plan:
        key = {name: (number, writer.titles[name]) for name, number in writer.numbers.items() if number}
        pictures = {picture: floor_drawing(plan, site.name, key), f"{handout}.svg": floor_drawing(plan, site.name)}
        props[""] = Written(handout, {"kind": "prop", "title": f"Plan of {site.spoken}", "image": f"{handout}.svg"})
    else:
        pictures = {picture: clue_diagram(read_adventure(text))}

    people = {slot: person for slot, person in cast.people.items() if slot in writer.records}
    places = {slot: place for slot, place in cast.places.items() if slot in cast.used}
    notes = [Written(person.note, writer.records[slot]) for slot, person in people.items() if person.own is None]
    fields: Record = {"kind": "adventure", "title": title, "system": world.game.name, "shape": order.shape}
    fields |= {"hours": order.hours, "party": names or None, "seed": order.seed}
    fields["cast"] = {slot: member.note for slot, member in (people | places).items()}
    if people["villain"].own is not None:
        # Their own note is never changed, so the numbers behind the odds are kept here.
        fields["villain"] = game_fields(world.game, villain) | {key: villain[key] for key in PART if key in villain}
    belonging = [note._replace(fields=note.fields | {"adventure": title}) for note in (*notes, *props.values())]
    return Composed(title, Written(stem, fields, text), pitch, belonging, pictures, villain, people, places)


def _stand_ins(world: World, order: Order) -> list[Record]:
    rolled = roll_party(world.game, world.context, order.players, f"{order.seed}/stand-ins")
    return [read_record(member, world.context.ruleset) for member in rolled]


def _title(cast: Cast, stream: Stream) -> str:
    """A title that can come out in more ways is drawn more often, so that adventures seldom share one."""

    def variety(cell: Cell) -> int:
        choices = [sum(map(variety, part.options)) for part in cell if isinstance(part, Choice)]
        slots = [fold(part.name) for part in cell if isinstance(part, Draw)]
        return prod(choices) * prod(_VARIETY["person" if slot in cast.people else "other"] for slot in slots)

    patterns = [item.text for item in cast.scheme.plot.all("title")]
    weights = [variety(parse_cell(pattern, False)) for pattern in patterns]
    for _ in range(10):
        cast.used.clear()
        title = cast.fill(patterns[stream.weighted(weights)], title=True)
        if cast.is_free(title, PITCH):
            break
    return title


def _props(cast: Cast, clues: Sequence[str], skip: Collection[str] = ()) -> dict[str, Written]:
    """The props that these clues or the text so far mention. They hold plain names, since players get them."""
    found = {}
    for slot, prop in cast.scheme.props.items():
        if slot not in skip and (slot in cast.used or any(f"{{{slot}}}" in clue.lower() for clue in clues)):
            title, note = cast.props[slot]
            fields = {key: cast.fill(prop.text(key), links=False) for key in PROP_KEYS}
            body = "\n".join(cast.fill(line.text, links=False) for line in prop.all("body"))
            body = body.upper() if fields["form"] == "telegram" else body
            found[slot] = Written(note, {"kind": "prop", "title": title} | fields, body + "\n")
    return found
