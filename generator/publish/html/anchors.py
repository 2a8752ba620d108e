"""Finding the heading or block of a converted note that a link names."""

import re
from bisect import bisect_left
from html import unescape

from generator.editions.pages import Page
from generator.publish.html.body import Body, Heading
from generator.text.blocks import outline
from generator.text.sections import heading_key, part_of


class Anchors:
    """An index of one body, so that a note with thousands of links to itself is as quick as any other."""

    def __init__(self, page: Page, body: Body) -> None:
        self.page, self._body = page, body
        # A first heading that repeats the title is not part of the body.
        self._title = heading_key(page.title) if page.prose != page.text else ""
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

    def text_of(self, anchor: str) -> str | None:
        """The Markdown of the whole note, or of one part with the footnotes that it may refer to."""
        if not anchor:
            return self.page.prose
        whole = self.page.text
        text = part_of(whole, anchor)
        if text is None and (heading := self.heading(anchor)):
            text = part_of(whole, heading.text)
        if text and "[^" in text:
            notes = (block for block in outline(whole).root.walk() if block.kind == "FootnoteDefinition")
            text = "\n\n".join([text, *(whole[note.start : note.end] for note in notes)])
        return text
