"""The front matter that plug-ins show elsewhere: a note's places on maps, and the creature that it describes."""

from contextlib import suppress
from math import isfinite
from typing import Any, NamedTuple

from generator.editions.audience import Audience
from generator.editions.cut import cut
from generator.editions.plug_ins.contents import public_value
from generator.text.notes import Note
from generator.text.stat_blocks import Fields, field_of, stat_blocks_in
from generator.words import fold

#: Obsidian's and our own bookkeeping, which is no part of a creature.
_NOT_A_CREATURES = {
    *("statblock", "tags", "tag", "aliases", "alias", "cssclass", "cssclasses", "obsidianuimode", "title"),
    *("kind", "system", "audience", "reveal", "unrevealed", "revealed_to", "audience_before"),
    *("publish", "dg-publish", "seed", "rolled", "rerolls"),
}


class Marker(NamedTuple):
    """A marker of the Leaflet plug-in. `layer` names the picture that it is on, if the map has several."""

    kind: str
    latitude: float
    longitude: float
    link: str = ""
    description: str = ""
    layer: str = ""


class PlugInFields(NamedTuple):
    """`creature` is the front matter of a note that says `statblock: true`."""

    markers: tuple[Marker, ...] = ()
    creature: Fields | None = None
    #: For the GM: players do not get the creature.
    creature_is_secret: bool = False


def plug_in_fields(note: Note, gm: bool) -> PlugInFields | None:
    """Front matter is private, so players get a creature only if the note's own public text shows it."""
    markers = _markers(note.fields) if "location" in note.fields or "mapmarkers" in note.fields else ()
    if note.text("statblock").lower() != "true":
        return PlugInFields(markers) if markers else None
    creature = {"name": note.stem} | {key: item for key, item in note.fields.items() if key not in _NOT_A_CREATURES}
    names = {fold(note.stem), fold(note.text("name") or note.stem)}
    blocks = stat_blocks_in(cut(note.body, Audience())[0])
    shown = any(fold(str(field_of(block.fields, "monster", "creature"))) in names for block in blocks)
    if gm:
        return PlugInFields(markers, creature, not shown)
    return PlugInFields(markers, public_value(creature) if shown else None)


def marker_at(kind: Any, place: Any, link: Any = "", description: Any = "", layer: Any = "") -> Marker | None:
    """A marker from values as people typed them, or None unless `place` is two numbers."""
    with suppress(TypeError, ValueError):
        latitude, longitude = (float(str(n).rstrip("% ")) for n in (place.split(",") if type(place) is str else place))
        if isfinite(latitude + longitude):
            kind, *texts = (text.strip() if isinstance(text, str) else "" for text in (kind, link, description, layer))
            return Marker(kind, latitude, longitude, *texts)
    return None


def _markers(fields: dict[str, Any]) -> tuple[Marker, ...]:
    location, others = fields.get("location"), fields.get("mapmarkers")
    places = location if isinstance(location, list) and location and isinstance(location[0], list) else [location]
    found = [marker_at(fields.get("mapmarker"), place) for place in places]
    for other in others if isinstance(others, list) else ():
        if isinstance(other, list) and len(other) > 1:
            found.append(marker_at(other[0], other[1], "", *other[2:3]))
    return tuple(filter(None, found))
