"""What the template is given for each page of a site: plain data, from which alone the page is rendered."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from generator.editions.pages import Page
from generator.publish.site.addresses import Folder
from generator.publish.site.cards import Cards, View
from generator.publish.site.listings import CHARACTERS, JOURNAL, NEW, TAGS, TIMELINE, Listings
from generator.publish.site.navigation import Navigation
from generator.publish.site.notes import Notes
from generator.publish.site.resolver import SiteResolver
from generator.publish.site.secrecy import SECRET
from generator.publish.site.sessions import Sessions


class Layout(NamedTuple):
    """A page before it is rendered: the name of its template, the values for it, and the note that it shows."""

    template: str
    view: View
    page: Page | None = None


class Views:
    def __init__(self, resolver: SiteResolver, navigation: Navigation, listings: Listings) -> None:
        self._resolver, self._navigation, self._listings = resolver, navigation, listings
        self._addresses, self._cards = resolver.addresses, Cards(resolver, navigation)
        self.notes = Notes(resolver, navigation, self._cards)
        self._sessions = Sessions(resolver, self._cards, listings.notes.get(NEW, []))

    def by_address(self) -> dict[str, Callable[[], Layout]]:
        found: dict[str, Callable[[], Layout]] = {at: partial(self._listing, at) for at in self._listings.notes}
        for folder in self._addresses.folders.values():
            shared = folder.address in found
            found[folder.address] = partial(self._shared if shared else self._folder, folder)
            found |= {self._addresses.of[page.path]: partial(self._note, page) for page in folder.pages}
        return found | {self._resolver.tags[tag]: partial(self._tag, tag) for tag in self._listings.tagged}

    def _note(self, page: Page) -> Layout:
        _, title, mark = self._navigation.to(page)
        crumbs = self._navigation.crumbs(self._addresses.folder_of[page.path])
        view = {"title": title, "mark": self._resolver.secrecy.of_page(page), "title_mark": mark, "crumbs": crumbs}
        return Layout("page", view | self._of_note(page), page)

    def _of_note(self, page: Page | None) -> View:
        if not page:
            return {}
        return {"note": self.notes.view(page), "summary": self._cards.opening(page), "hidden": page.hidden}

    def _folder(self, folder: Folder, listed: frozenset[str] = frozenset()) -> Layout:
        """A folder's page. It leaves out the notes at the `listed` paths."""
        _, name, mark = self._navigation.to_folder(folder)
        title = self._navigation.title_of(folder)
        view = self._of_note(folder.page) | {
            "title": title,
            "title_mark": self._resolver.secrecy.of_title(folder.page) if folder.page and title != name else "",
            "mark": mark,
            "note_mark": self._resolver.secrecy.of_page(folder.page) if folder.page and mark != SECRET else "",
            "crumbs": self._navigation.crumbs(folder.parent),
            "groups": self._cards.contents(folder, [page for page in folder.pages if page.path not in listed]),
        }
        if folder.parent:
            return Layout("folder", view, folder.page)
        return Layout("front", view | {"sessions": self._sessions.latest()}, folder.page)

    def _shared(self, folder: Folder) -> Layout:
        """One page for a listing and the folder of its name: the folder's note, the listing, and what is left."""
        listing = self._listing(folder.address)
        listed = [] if folder.address == TAGS else self._listings.notes[folder.address]
        own = self._folder(folder, frozenset(page.path for page in listed))
        return Layout(listing.template, listing.view | own.view, own.page)

    def _listing(self, address: str) -> Layout:
        _, title, mark = self._navigation.to_listing(address)
        template, view = self._listed(address, self._listings.notes[address])
        crumbs = self._navigation.crumbs(self._addresses.top)
        return Layout(template, view | {"title": title, "mark": mark, "crumbs": crumbs, "groups": []})

    def _listed(self, address: str, pages: list[Page]) -> tuple[str, View]:
        cards = self._cards
        if address == NEW:
            return "sessions", {"sessions": self._sessions.all()}
        if address == JOURNAL:
            return "journal", {"recaps": [self._recap(page, place) for place, page in enumerate(pages)]}
        if address == TIMELINE:
            return "timeline", {"events": [*map(self._event, pages)]}
        if address == TAGS:
            tagged = self._listings.tagged
            return "tags", {"tags": [(*self._navigation.to_tag(tag), len(tagged[tag])) for tag in sorted(tagged)]}
        return "gallery", {"gallery": cards.group("", pages, address), "draw": address == CHARACTERS}

    def _recap(self, page: Page, place: int) -> View:
        self._resolver.read.add(page.path)
        return self._cards.bare(page, JOURNAL) | {"html": self._resolver.html(page, f"recap{place}-")}

    def _event(self, page: Page) -> View:
        date = self._resolver.words.date(self._resolver.secrecy.as_known(page, "date"))
        return self._cards.bare(page, TIMELINE) | {"label": date, "summary": self._cards.summary(page, 400)}

    def _tag(self, tag: str) -> Layout:
        address, title, mark = self._navigation.to_tag(tag)
        crumbs = [*self._navigation.crumbs(self._addresses.top), self._navigation.to_listing(TAGS)]
        gallery = self._cards.group("", self._listings.tagged[tag], address)
        view = {"title": title, "mark": mark, "crumbs": crumbs, "gallery": gallery, "draw": False, "groups": []}
        return Layout("gallery", view)
