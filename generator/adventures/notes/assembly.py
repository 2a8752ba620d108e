"""Every note and picture of a plotted adventure."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.adventures.adventure import scene_id
from generator.adventures.encounters import kept_numbers
from generator.adventures.maps.clue_diagram import clue_diagram
from generator.adventures.maps.floor_drawing import floor_drawing
from generator.adventures.maps.route_drawing import route_drawing
from generator.adventures.notes.writing import write_adventure
from generator.adventures.plot import PITCH, Order, Plotted, map_title
from generator.adventures.scheme import PROP_KEYS
from generator.systems.contract import Record
from generator.text.links import wikilinks
from generator.words import fold


class Written(NamedTuple):
    """A note, before it has a folder."""

    name: str
    fields: Record
    body: str = ""


def main_note(plotted: Plotted, order: Order) -> Written:
    cast, party = plotted.cast, [link for text in order.party.links for link in wikilinks(text)]
    fields: Record = {"kind": "adventure", "title": plotted.title, "system": cast.world.game.name}
    fields |= {"shape": order.shape, "hours": order.hours, "party": [member.words for member in party] or None}
    fields |= dict(zip(("starts", "ends"), plotted.dates or (), strict=False)) | {"seed": order.seed}
    members = (cast.people | cast.places).items()
    fields["cast"] = {slot: member.note for slot, member in members if slot in plotted.slots and member.note}
    if cast.people["villain"].own is not None:
        fields["villain"] = kept_numbers(cast, plotted.records["villain"])
    fields["foes"] = plotted.night.foes or None
    body = write_adventure(plotted.adventure, order.shape, {member.words: member.name for member in party})
    return Written(plotted.name, fields, body)


def pitch_note(plotted: Plotted) -> Written:
    return Written(plotted.name + PITCH, {"title": plotted.title, "audience": "players"}, plotted.pitch + "\n")


def belonging_notes(plotted: Plotted) -> list[Written]:
    """The new people, and the props."""
    people = plotted.cast.people
    notes = [Written(people[slot].note, record) for slot, record in plotted.records.items() if people[slot].own is None]
    return [note._replace(fields=note.fields | {"adventure": plotted.title}) for note in (*notes, *_props(plotted))]


def _props(plotted: Plotted) -> Iterator[Written]:
    """They hold plain names, since players get them."""
    cast, site = plotted.cast, plotted.site
    for slot, prop in cast.scheme.props.items():
        if slot in plotted.slots:
            title, note = cast.props[slot]
            fields = {key: cast.plain(prop.text(key)) for key in PROP_KEYS}
            if fields["form"] == "wanted":
                fields["face"] = _face_of(plotted, fields["headline"])
            body = "\n".join(cast.plain(line.text) for line in prop.all("body"))
            body = body.upper() if fields["form"] == "telegram" else body
            yield Written(note, {"kind": "prop", "title": title} | fields, body + "\n")
    if plotted.plan:
        name = plotted.adventure.handout
        yield Written(name, {"kind": "prop", "title": map_title(plotted.plan, site), "image": f"{name}.svg"})


def _face_of(plotted: Plotted, name: str) -> str:
    """What a poster needs in order to show the same face as the note of a new person with this name."""
    for slot, record in plotted.records.items():
        person = plotted.cast.people[slot]
        if person.own is None and fold(person.name) == fold(name) and record.get("face"):
            return ", ".join(str(record[key]) for key in ("face", "look") if record.get(key))
    return ""


def pictures(plotted: Plotted) -> dict[str, str]:
    """SVG, by file name: the diagram of clues, or a site's keyed map and its copy for players."""
    adventure, plan, site = plotted.adventure, plotted.plan, plotted.site
    if not plan:
        return {adventure.picture: clue_diagram(adventure)}
    key = {room: (adventure.numbers[scene_id(title)], title) for room, title in plotted.titles.items()}
    del key[plan.outside]
    if plan.is_route:
        slots = {part.id: part.text("place") for part in plotted.cast.scheme.parts if part.id in key}
        places = {room: plotted.cast.places[slot] for room, slot in slots.items() if slot}
        names = {room: places[room].name if room in places else title for room, (_, title) in key.items()}
        known = {room: names[room] if room in places and not places[room].hidden else "?" for room in key}
        title, numbers = map_title(plan, site), {room: number for room, (number, _) in key.items()}
        return {
            adventure.picture: route_drawing(plan, title, names, numbers),
            f"{adventure.handout}.svg": route_drawing(plan, title, known),
        }
    return {
        adventure.picture: floor_drawing(plan, site.name, key, site.type),
        f"{adventure.handout}.svg": floor_drawing(plan, site.name, place=site.type),
    }
