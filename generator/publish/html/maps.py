"""The maps of a page, each as a picture with the pins that its edition shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from generator.editions.edition import PICTURES
from generator.editions.pages import Page
from generator.editions.plug_ins.leaflet import Frame, Maps, Spot, frame_of, read_settings
from generator.publish.html.body import Body, PlacedPin, Ref
from generator.text.plain import plain
from generator.words import capital

if TYPE_CHECKING:
    from generator.publish.html.resolver import Resolver


class Map(NamedTuple):
    """`picture` is a path in the edition. It is empty if there is none, and then the pins are only a list."""

    picture: str
    pins: Sequence[PlacedPin]


class PageMaps:
    """A pin that leads to a note which players lack is dropped in silence, and comes back when that is revealed."""

    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._edition, self._leaflet = resolver, resolver.edition, Maps(resolver.edition)

    def typed_pins(self, page: Page, body: Body) -> list[PlacedPin]:
        pins, gm = [], self._edition.audience.gm
        for ref, label, x, y, secret, words in body.pins:
            target = self._edition.pages.get(self._resolver.find(page, ref, quietly=not gm) or "") if ref else None
            anchor = self._resolver.anchors_of(target).id_of(ref.anchor) if ref and target and ref.anchor else ""
            secret = secret or bool(ref and (not target or target.hidden))
            if gm or not secret:
                pins.append(PlacedPin(target, anchor or "", label, words, x, y, secret))
        return pins

    def picture_in(self, page: Page, body: Body) -> Ref | None:
        """The first picture in the text of a map whose front matter names none."""
        if not body.pins or self._edition.picture_of(page):
            return None
        pictures = (ref for ref in body.refs if ref.kind == "embed" and ref.name.lower().endswith(PICTURES))
        return next((ref for ref in pictures if self._resolver.find(page, ref)), None)

    def leaflet(self, page: Page, code: str) -> list[Map]:
        """One map for each picture of a block that the edition has."""
        settings, maps = read_settings(code), []
        for layer in self._leaflet.layers(settings, page):
            path = self._resolver.find(page, Ref("embed", layer.name)) if layer.name and "://" not in layer.name else ""
            if path is not None:
                frame = frame_of(settings, self._edition.files[path]) if path.lower().endswith(PICTURES) else None
                maps.append(Map(path if frame else "", [*filter(None, (self._pin(s, frame) for s in layer.spots))]))
        self._resolver.problems |= dict.fromkeys(self._leaflet.problems)
        return maps

    def _pin(self, spot: Spot, frame: Frame | None) -> PlacedPin | None:
        marker, link, target, secret = spot
        x, y = frame.percent(marker) if frame else (0, 0)
        anchor = self._resolver.anchors_of(target).id_of(link.anchor) if target and link.anchor else ""
        secret = secret or anchor is None or bool(target and anchor in self._resolver.body(target).secret_ids)
        if (secret and not self._edition.audience.gm) or not (0 <= x <= 100 and 0 <= y <= 100):
            return None
        part = "" if link.anchor.startswith("^") else link.anchor.rpartition("#")[2]
        name, words = link.label or part or (target.title if target else link.name), plain(marker.description)
        kind = "Marker" if marker.kind in ("", "default") else capital(marker.kind)
        return PlacedPin(
            target, anchor or "", name or words or kind, words if name not in ("", words) else "", x, y, secret
        )
