"""A map of the Leaflet plug-in, with the markers of its block, of notes and of the plug-in's own data."""

import csv
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from generator.editions.cut import cut_line
from generator.editions.edition import Edition
from generator.editions.labels import sounds_secret
from generator.editions.pages import Page
from generator.editions.plug_ins.contents import public_value
from generator.editions.plug_ins.front_matter import Marker, marker_at
from generator.editions.plug_ins.saved_data import LEAFLET, saved_list
from generator.problems import Problem
from generator.text.links import WIKILINK, Wikilink, read_wikilink, wikilinks
from generator.words import fold

MOST_MARKERS = 2000
_SETTING = re.compile(r"(?P<key>\w+): *(?P<value>.*)|[ \t]*- +(?P<item>.*)")
_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]+)?"
#: The plug-in's `maxZoom`, unless a block gives one.
_MAX_ZOOM = 10

#: Each key of a block, in lower case, with its values. A key may be repeated, or hold a list.
Settings = dict[str, list[str]]


class Spot(NamedTuple):
    """A marker as an edition shows it. `target` is the page that `link` leads to."""

    marker: Marker
    link: Wikilink
    target: Page | None
    secret: bool


class Layer(NamedTuple):
    """One picture of a map, by the name that was typed, with its markers. A map of the real world has no name."""

    name: str
    spots: list[Spot]


def read_settings(code: str) -> Settings:
    settings: Settings = {}
    values: list[str] = []
    for line in filter(None, map(_SETTING.fullmatch, cut_line(code).split("\n"))):
        if line["key"]:
            values = settings.setdefault(line["key"].lower(), [])
        if value := re.sub(r"\s+#+ .*", "", line["value"] or line["item"] or "").strip(" \"'"):
            values.append(value)
    return settings


def _link(text: str) -> Wikilink:
    return next(wikilinks(text), None) or read_wikilink(text.strip("[] \"'"))


def _listed(values: list[str]) -> list[str]:
    """The names in some values, each of which may be a list in brackets or hold links."""
    return [
        name
        for value in values
        for name in [link.name for link in wikilinks(value)] or [part.strip("[] \"'") for part in value.split(",")]
    ]


class Maps:
    """Knows only one edition's notes, so players get no marker that leads to a hidden one."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self.problems: list[Problem] = []

    def layers(self, settings: Settings, page: Page) -> list[Layer]:
        names = [link.name for value in settings.get("image", []) for link in [*wikilinks(value)] or [_link(value)]]
        layers = {fold(name): Layer(name, []) for name in names or [""]}
        first = next(iter(layers.values()))
        typed = [*_typed_markers(settings), *self._markers_of_notes(settings, page)]
        placed = [(layers.get(fold(_link(marker.layer).name), first), marker) for marker in typed]
        for marker in self._saved.get("".join(settings.get("id", [])[:1]), ()):
            # As in the plug-in, a marker of a picture that the map no longer has is not shown.
            if layer := layers.get(fold(_link(unquote(marker.layer)).name)) if marker.layer and names else first:
                placed.append((layer, marker))
        for layer, marker in placed:
            spot = self._spot(marker, page)
            if self._edition.audience.gm or not spot.secret:
                layer.spots.append(spot)
        if any(len(layer.spots) > MOST_MARKERS for layer in layers.values()):
            fault = f"a map is past the limit of {MOST_MARKERS:,} markers, so the rest are left out"
            self.problems.append(Problem(fault, page.source, warning=True, remedy="split it", code="map-markers"))
        return [layer._replace(spots=layer.spots[:MOST_MARKERS]) for layer in layers.values()]

    def _spot(self, marker: Marker, page: Page) -> Spot:
        """A marker is a secret if it sounds like one, or names a note that players do not have."""

        def target_of(link: Wikilink) -> Page | None:
            found = self._edition.links.find(link.name, page.path)
            return self._edition.pages.get(found.path) if found else None

        link = _link(marker.link) if "://" not in marker.link else Wikilink("")
        target = target_of(link) if link.name or link.anchor else None
        description = public_value(marker.description)
        named = [*([target] if link.name else []), *map(target_of, wikilinks(description))]
        secret = any(not other or other.hidden for other in named) or sounds_secret(marker.kind)
        secret = (
            secret
            or sounds_secret(description.partition(":")[0])
            or bool(marker.description and not (description or target))
        )
        return Spot(marker._replace(description=description), link, target, secret)

    def _markers_of_notes(self, settings: Settings, page: Page) -> Iterator[Marker]:
        def paths(key: str) -> set[str]:
            found = (self._edition.links.find(name, page.path) for name in _listed(settings.get(key, [])))
            return {target.path for target in found if target}

        def links_of(other: Page) -> set[str]:
            found = (self._edition.links.find(link.name, other.path) for link in wikilinks(other.text))
            return {target.path for target in found if target}

        def tagged(other: Page, key: str) -> bool:
            """Any one value will do. A value that is a list needs all of its tags."""
            groups = ({fold(tag.lstrip("#")) for tag in _listed([value])} for value in settings.get(key, []))
            return any(group <= set(other.tags) for group in groups)

        pages, linked_to = self._edition.pages, paths("linksto")
        chosen = paths("markerfile").union(*(links_of(pages[path]) for path in paths("linksfrom") if path in pages))
        folders = tuple(_folder(name, page) for name in settings.get("markerfolder", []))
        for other in self._with_markers:
            wanted = other.path in chosen or fold(other.path).startswith(folders) or tagged(other, "markertag")
            wanted = wanted or bool(linked_to and linked_to & links_of(other))
            if wanted and other.plug_in_fields and ("filtertag" not in settings or tagged(other, "filtertag")):
                yield from (marker._replace(link=f"/{other.path}") for marker in other.plug_in_fields.markers)

    @cached_property
    def _with_markers(self) -> list[Page]:
        return [page for _, page in sorted(self._edition.pages.items()) if page.plug_in_fields]

    @cached_property
    def _saved(self) -> dict[str, list[Marker]]:
        saved: dict[str, list[Marker]] = {}
        for entry in saved_list(self._edition.root, LEAFLET, "mapMarkers", self.problems):
            match entry:
                case {"id": str(name), "markers": list(markers)}:
                    keys = ("type", "loc", "link", "description", "layer")
                    found = (marker_at(*map(m.get, keys)) for m in markers if type(m) is dict and not m.get("command"))
                    saved[name] = list(filter(None, found))
        return saved


def _folder(name: str, page: Page) -> str:
    """How the paths in a folder start. `./` is the folder of the map's own note."""
    own = page.path.rpartition("/")[0]
    folder = (own + name[1:] if name == "." or name.startswith("./") else name).strip("/")
    return f"{fold(folder)}/" if folder else ""


def _typed_markers(settings: Settings) -> Iterator[Marker]:
    """Each is `type, latitude, longitude, link, description, least zoom, most zoom, layer`."""
    for value in settings.get("marker", []):
        row = WIKILINK.sub(lambda link: link[0].replace(",", "\t"), value.replace("\t", " "))
        row = row[1:-1] if row.startswith("[") and not row.startswith("[[") and row.endswith("]") else row
        cells = [cell.replace("\t", ",") for cell in next(csv.reader([row[:10_000]], skipinitialspace=True))] + [""] * 8
        if marker := marker_at(cells[0], cells[1:3], cells[3], cells[4], cells[7]):
            yield marker


class Frame(NamedTuple):
    """The latitudes and longitudes of a picture's edges."""

    south: float
    west: float
    north: float
    east: float

    def percent(self, marker: Marker) -> tuple[float, float]:
        """Across and down the picture."""
        across = (marker.longitude - self.west) / (self.east - self.west)
        return round(100 * across, 2), round(100 * (self.north - marker.latitude) / (self.north - self.south), 2)


def frame_of(settings: Settings, picture: Path) -> Frame | None:
    """Without `bounds`, the plug-in gives a picture its own size in pixels at one zoom below the closest."""
    bounds = [float(number) for number in re.findall(_NUMBER, " ".join(settings.get("bounds", [])))]
    if len(bounds) == 4:
        (south, north), (west, east) = sorted(bounds[::2]), sorted(bounds[1::2])
    else:
        zoom = re.match(_NUMBER, "".join(settings.get("maxzoom", [])))
        width, height = (
            side / 2 ** (max(-30, min(30, float(zoom[0]) if zoom else _MAX_ZOOM)) - 1) for side in _size(picture)
        )
        south, west, north, east = -height, 0, 0, width
    return Frame(south, west, north, east) if south < north and west < east else None


def _size(picture: Path) -> tuple[float, float]:
    from PIL import Image

    with suppress(OSError, ValueError, Image.DecompressionBombError):
        if picture.suffix.lower() != ".svg":
            with warnings.catch_warnings(action="ignore"), Image.open(picture) as image:
                return image.size
        opening = picture.read_text("utf-8").partition("<svg")[2].partition(">")[0]
        sides = [re.search(rf'\s{side}="({_NUMBER})(?:px)?"', opening) for side in ("width", "height")]
        box = re.findall(_NUMBER, opening.partition('viewBox="')[2])[2:4]
        width, height = [float(side[1]) for side in sides if side] if all(sides) else map(float, box)
        return width, height
    return 0, 0
