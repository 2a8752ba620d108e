"""The ways from one page to others. Each is a list of `(address, label)`, and stays small in a large vault."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from html import escape
from typing import Any

from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.publish.html.resolver import Bodies
from generator.publish.site.addresses import Addresses, Folder, in_order

Link = tuple[str, str]
_MOST_FOLDERS, _MOST_NEIGHBOURS, _MOST_BACKLINKS = 14, 13, 40


class Navigation:
    def __init__(self, edition: Edition, bodies: Bodies, addresses: Addresses) -> None:
        self._edition, self._bodies, self._addresses = edition, bodies, addresses
        self._places: dict[str, dict[str, int]] = {}

    def to(self, page: Page) -> Link:
        return self._addresses.of[page.path], page.title

    def top_folders(self) -> list[Link]:
        return [(folder.address, folder.name) for folder in self._addresses.top.folders.values()][:_MOST_FOLDERS]

    def crumbs(self, folder: Folder | None) -> list[Link]:
        trail = []
        while folder:
            trail.append((folder.address, folder.name or self._edition.settings.title))
            folder = folder.parent
        return trail[::-1]

    def nearby(self, folder: Folder, page: Page | None = None) -> dict[str, Any]:
        """The notes around this one in its folder."""
        if folder.address not in self._places:
            self._places[folder.address] = {other.path: place for place, other in enumerate(folder.pages)}
        place = self._places[folder.address].get(page.path, 0) if page else 0
        first = max(0, min(place - _MOST_NEIGHBOURS // 2, len(folder.pages) - _MOST_NEIGHBOURS))
        links = [self.to(other) for other in folder.pages[first : first + _MOST_NEIGHBOURS]]
        more = folder.address if len(folder.pages) > len(links) else ""
        return {"name": folder.name or "Notes", "links": links, "more": more}

    def backlinks(self, page: Page) -> tuple[list[Link], int]:
        """The first notes that link here, and how many more there are."""
        sources = self._sources.get(page.path, [])
        return [self.to(source) for source in sources[:_MOST_BACKLINKS]], max(0, len(sources) - _MOST_BACKLINKS)

    @cached_property
    def _sources(self) -> dict[str, list[Page]]:
        sources: dict[str, list[Page]] = {}
        find = self._edition.links.find
        for page in sorted(self._edition.pages.values(), key=lambda page: in_order(page.title)):
            refs = self._bodies.of(page.prose, page.kind).refs
            found = [find(ref.name, page.path) for ref in refs if ref.kind in ("link", "embed")]
            for path in {target.path for target in found if target} - {page.path}:
                sources.setdefault(path, []).append(page)
        return sources


def link_items(links: Iterable[Link], root: str, current: str = "") -> str:
    """The items of a list of links. These are most of a page's markup, and the same on many pages."""
    return "".join([_item(link, root, link[0] == current) for link in links])


@lru_cache(maxsize=1 << 16)
def _item(link: Link, root: str, current: bool) -> str:
    marked = ' aria-current="page"' if current else ""
    return f'<li><a href="{escape(root + link[0])}"{marked}>{escape(link[1])}</a></li>'
