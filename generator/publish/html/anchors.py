"""Finding the heading or block of a converted note that a link names."""

import re
from bisect import bisect_left
from html import unescape

from generator.publish.html.body import Body, Heading
from generator.text.sections import heading_key


class Anchors:
    """An index of one body, so that a note with thousands of links to itself is as quick as any other."""

    def __init__(self, body: Body, title: str) -> None:
        """`title` is the note's first heading, if that is not part of the body."""
        self._body, self._title = body, heading_key(title)
        self._ids = {unescape(name) for name in re.findall(r' id="([^"]*)"', body.html)}
        self._places: dict[str, list[int]] = {}
        typed = dict(body.linked_headings)
        for place, heading in enumerate(body.headings):
            for key in {heading.id, heading_key(heading.text), heading_key(typed.get(heading.id, heading.text))}:
                self._places.setdefault(key, []).append(place)

    def heading(self, anchor: str) -> Heading | None:
        """The last heading of `Heading#Subheading`."""
        found, start = None, 0
        for name in filter(None, anchor.split("#")):
            if heading_key(name) == self._title and name not in self._places and not found:
                continue
            lists = (self._places.get(key, []) for key in (name, heading_key(name)))
            later = [places[at] for places in lists if (at := bisect_left(places, start)) < len(places)]
            if not later:
                return None
            found, start = self._body.headings[min(later)], min(later) + 1
        return found

    def id_of(self, anchor: str) -> str | None:
        """Empty for the top of the note, and None for a part that it does not have."""
        if anchor.startswith("^") and anchor[1:].lower() in self._body.block_ids:
            return f"block-{anchor[1:].lower()}"
        if heading := self.heading(anchor):
            return heading.id
        if heading_key(anchor) == self._title or not anchor.strip("#"):
            return ""
        return anchor if anchor in self._ids else None
