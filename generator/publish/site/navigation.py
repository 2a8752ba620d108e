"""The ways from one page to others. Each stays small in a large vault; only the folder tree names every note."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from html import escape
from typing import TypeAlias

from generator.editions.pages import Page
from generator.publish.html.body import PlacedPin
from generator.publish.html.maps import Map
from generator.publish.site.addresses import FRONT_PAGES, Folder, in_order
from generator.publish.site.listings import JOURNAL, TIMELINE, TITLES, Listings
from generator.publish.site.resolver import SiteResolver
from generator.publish.site.reuse import Kept
from generator.publish.site.search.index import Row
from generator.publish.site.secrecy import secret_if
from generator.text.notes import stem_of
from generator.words import fold

#: An address, a label, and the label's mark (see `Secrecy`).
Link: TypeAlias = tuple[str, str, str]
_MOST_FOLDERS, _MOST_BACKLINKS, _MOST_REFERENCES = 40, 40, 4


class Navigation:
    """The GM's is given the `players`' navigation. `links` keeps, by path, the notes that each note links to."""

    def __init__(
        self, resolver: SiteResolver, listings: Listings, links: Kept[set[str]], players: "Navigation | None"
    ) -> None:
        self._resolver, self._listings, self._links, self._players = resolver, listings, links, players
        self._edition, self._addresses, self._secrecy = resolver.edition, resolver.addresses, resolver.secrecy

    def to(self, page: Page) -> Link:
        return self._addresses.of[page.path], page.title, self._secrecy.of_title(page)

    def to_folder(self, folder: Folder) -> Link:
        if not folder.parent:
            return folder.address, self._edition.settings.title, ""
        shared = folder.address in self._listings.notes and not self.to_listing(folder.address)[2]
        return folder.address, folder.name, "" if shared else self._secrecy.of_folder(folder)

    def to_listing(self, address: str) -> Link:
        unknown = self._players and address not in self._players._listings.notes
        return address, self._resolver.words[TITLES[address]], secret_if(unknown)

    def to_tag(self, tag: str) -> Link:
        unknown = self._players and tag not in self._players._listings.tagged
        return self._resolver.tags[tag], f"#{tag}", secret_if(unknown)

    def title_of(self, folder: Folder) -> str:
        """The heading of a folder's page: its note's title, unless that only names the file or the folder."""
        name = self.to_folder(folder)[1]
        plain = (*FRONT_PAGES, fold(folder.path.rpartition("/")[2]))
        return folder.page.title if folder.page and fold(folder.page.title) not in plain else name

    def menu(self) -> list[Link]:
        """The site's own pages, its maps and its rules. A page that a folder shares is in the tree."""
        folders = {folder.address for folder in self._addresses.top.folders.values()}
        references = [
            page for page in self._listings.by_title if page.kind in ("map", "game") or page.path == "Rules.md"
        ]
        own = [self.to_listing(address) for address in self._listings.notes if address not in folders]
        return own + [self.to(page) for page in references[:_MOST_REFERENCES]]

    def top_folders(self) -> list[Link]:
        """What stands for the tree where scripts do not run. A folder that is alone is followed by those in it."""
        folders = level = list(self._addresses.top.folders.values())
        while len(level) == 1:
            level = list(level[0].folders.values())
            folders = folders + level
        more = [("index.html", "…", "")] if len(folders) > _MOST_FOLDERS else []
        return [*map(self.to_folder, folders[:_MOST_FOLDERS]), *more]

    def crumbs(self, folder: Folder | None) -> list[Link]:
        return [*self.crumbs(folder.parent), self.to_folder(folder)] if folder else []

    def neighbours(self, page: Page) -> list[Link | None]:
        """The event or recap before this one, and the one after it."""
        if page.path not in self._sequences:
            return []
        listing, pages, place = self._sequences[page.path]
        around = [pages[at] if 0 <= at < len(pages) else None for at in (place - 1, place + 1)]
        return [other and (*self.to(other)[:2], self.mark_in(listing, other)) for other in around]

    def mark_in(self, listing: str, page: Page) -> str:
        """A note's mark in one of the site's own pages. Players may get the note, and yet not find it there."""
        twin = self._secrecy.twin(page)
        if self._players and twin and twin.path not in self._players._listed.get(listing, ()):
            return secret_if(True)
        return self._secrecy.of_title(page)

    @cached_property
    def _listed(self) -> dict[str, set[str]]:
        tagged = {self._resolver.tags[tag]: pages for tag, pages in self._listings.tagged.items()}
        return {at: {page.path for page in pages} for at, pages in (self._listings.notes | tagged).items()}

    @cached_property
    def _sequences(self) -> dict[str, tuple[str, list[Page], int]]:
        notes = self._listings.notes
        orders = {TIMELINE: notes.get(TIMELINE, []), JOURNAL: notes.get(JOURNAL, [])[::-1]}
        return {
            page.path: (listing, pages, place)
            for listing, pages in orders.items()
            for place, page in enumerate(pages)
            if len(pages) > 1
        }

    def backlinks(self, page: Page) -> tuple[list[Link], int]:
        """The first notes that link here, and how many more there are."""
        sources, twin = self.sources.get(page.path, []), self._secrecy.twin(page)
        known = set(self._players.sources.get(twin.path, []) if self._players and twin else ())
        links = []
        for source in (self._edition.pages[path] for path in sources[:_MOST_BACKLINKS]):
            address, title, mark = self.to(source)
            theirs = self._secrecy.twin(source)
            links.append((address, title, mark or secret_if(self._players and theirs and theirs.path not in known)))
        return links, max(0, len(sources) - _MOST_BACKLINKS)

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """The paths of the notes that link to each note, in order of title."""
        sources: dict[str, list[str]] = {}
        for page in self._listings.by_title:
            if page.path not in self._links:
                self._links.put(page.path, self._targets(page), [page.path])
            for path in self._links[page.path]:
                sources.setdefault(path, []).append(page.path)
        self._links.save()
        return sources

    def carry_on(self, sources: dict[str, list[str]], with_maps: Iterable[str], edited: Sequence[Page]) -> None:
        """Takes over what was found in every note earlier, and mends it for those that have been edited since."""
        pages = self._edition.pages

        def by_title(path: str) -> tuple[tuple[str, str], str]:
            return in_order(pages[path].title), path

        for page in edited:
            old, new = self._links[page.path], self._targets(page)
            self._links.put(page.path, new, [page.path])
            for path in old - new:
                sources[path].remove(page.path)
            for path in new - old:
                insort(sources.setdefault(path, []), page.path, key=by_title)
        holders = sorted({*with_maps, *(page.path for page in edited)}, key=by_title)
        self.sources, self.maps = (
            sources,
            {path: maps for path in holders if (maps := self._resolver.maps(pages[path]))},
        )

    def _targets(self, page: Page) -> set[str]:
        find, refs = self._edition.links.find, self._resolver.body(page).refs
        found = [find(ref.name, page.path, ref.relative) for ref in refs if ref.kind in ("link", "embed")]
        return {target.path for target in found if target} - {page.path}

    @cached_property
    def maps(self) -> dict[str, list[Map]]:
        """The picture and pins of each map, by the path of the note that holds it."""
        return {page.path: maps for page in self._listings.by_title if (maps := self._resolver.maps(page))}

    @cached_property
    def spots(self) -> dict[str, list[tuple[Page, str, PlacedPin]]]:
        """Where each note is pinned: the map's note, its picture, and the pin."""
        spots: dict[str, list[tuple[Page, str, PlacedPin]]] = {}
        for path, maps in self.maps.items():
            for picture, pins in maps:
                for pin in pins:
                    if pin.target and pin.target.path != path:
                        spots.setdefault(pin.target.path, []).append((self._edition.pages[path], picture, pin))
        return spots

    def rows(self) -> list[Row]:
        """Every page of the site: the folder tree in order, and then the site's own pages."""
        rows: list[Row] = []
        waiting = [(self._addresses.top, -1)]
        for folder, parent in waiting:
            address, name, mark = self.to_folder(folder)
            others = self._other_names(folder.page, name) if folder.page else ()
            if address in self._listings.notes:
                others += (self.to_listing(address)[1],)
            waiting += [(inner, len(rows)) for inner in folder.folders.values()]
            rows += [Row(address, name, parent, mark, "folder", others), *self._note_rows(folder.pages, len(rows))]
        own = [*map(self.to_listing, self._listings.notes), *map(self.to_tag, self._listings.tagged)]
        shared = {folder.address for folder in self._addresses.top.folders.values()}
        return rows + [Row(address, title, mark=mark) for address, title, mark in own if address not in shared]

    def _note_rows(self, pages: Iterable[Page], parent: int) -> Iterator[Row]:
        for page in pages:
            address, title, mark = self.to(page)
            kind = "scheme" if page.kind == "scheme" else ""
            yield Row(address, title, parent, mark, kind, self._other_names(page, title))

    def _other_names(self, page: Page, shown: str) -> tuple[str, ...]:
        """What else a search finds a note by. An alias may be a true name, so only the GM searches those."""
        names = [page.title, stem_of(page.path)]
        if self._edition.audience.gm:
            names += [*page.aliases, page.field("scheme") if page.kind == "adventure" else ""]
        return tuple(name for name in dict.fromkeys(names) if name != shown and fold(name) not in ("", *FRONT_PAGES))


def link_items(links: Iterable[Link], root: str, current: str = "") -> str:
    """The items of a list of links. These are most of a page's markup, and the same on many pages."""
    return "".join([_item(link, root, link[0] == current) for link in links])


@lru_cache(maxsize=1 << 16)
def _item(link: Link, root: str, current: bool) -> str:
    address, label, mark = link
    attributes = (f' class="{mark}"' if mark else "") + (' aria-current="page"' if current else "")
    return f'<li><a href="{escape(root + address)}"{attributes}>{escape(label)}</a></li>'
