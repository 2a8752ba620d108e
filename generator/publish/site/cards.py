"""Notes and folders as cards, for the pages that list them. Like every view, a card is plain data."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from markupsafe import Markup

from generator.editions.pages import Page
from generator.publish.art.likeness import Likeness, likeness_of, shown_by
from generator.publish.html.body import words_of
from generator.publish.site.addresses import Folder
from generator.publish.site.navigation import Navigation
from generator.publish.site.resolver import SiteResolver
from generator.publish.site.secrecy import SECRET, marked, secret_if
from generator.systems.contract import PEOPLE
from generator.words import capital

View: TypeAlias = dict[str, Any]
_MOST_CARDS = 120


class Cards:
    """A card's `label` and `summary` are HTML. On the GM's site, a card shows what players' cards show if it can."""

    def __init__(self, resolver: SiteResolver, navigation: Navigation) -> None:
        self._resolver, self._navigation, self._secrecy = resolver, navigation, resolver.secrecy

    def opening(self, page: Page, most: int = 160) -> str:
        """The first words of a page, as text."""
        if page.record:
            return shortened(str(page.record.get("look", "")), most)
        body = self._resolver.body(page)
        text = body.summary
        if text.endswith((",", ":")):  # Such as the greeting of a letter, which says nothing alone.
            text += words_of(body.html).replace("\n", " ").partition(text)[2]
        return shortened(text, most)

    def summary(self, page: Page, most: int = 160) -> str:
        self._resolver.read.add(page.path)
        twin = self._secrecy.twin(page)
        if twin and (known := self.opening(twin, most)):
            return marked(known, "")
        return marked(self.opening(page, most), secret_if(twin))

    def bare(self, page: Page, listing: str = "") -> View:
        """A card with only a title."""
        address, title, mark = self._navigation.to(page)
        return _card(address, title, self._navigation.mark_in(listing, page) if listing else mark)

    def card(self, page: Page, listing: str = "") -> View:
        card = self.bare(page, listing) | {"summary": self.summary(page), "label": self._resolver.subtitle(page)}
        if page.kind == "place" and page.field("type"):
            mark = "" if card["mark"] == SECRET else self._secrecy.of_field(page, "type")
            card["label"] = marked(capital(self._secrecy.as_known(page, "type")), mark)
        path = shown_by(self._resolver.edition, page)
        if path and (card["mark"] == SECRET or not self._secrecy.of_picture(page, path)):
            return card | {"picture": self._resolver.file(path)}
        return card | {"likeness": likeness(page)}

    def group(self, name: str, pages: Sequence[Page], listing: str = "") -> View:
        """Some notes as cards, or as a bare list when there are many."""
        full = len(pages) <= _MOST_CARDS
        make = self.card if full else self.bare
        return {"name": name, "full": full, "cards": [make(page, listing) for page in pages]}

    def contents(self, folder: Folder, pages: Sequence[Page]) -> list[View]:
        """The folders in a folder, and then those of its notes that are in `pages`."""
        inner = [self._folder(other) for other in folder.folders.values()]
        groups = [{"name": "", "full": len(inner) <= _MOST_CARDS, "cards": inner}, self.group("", pages)]
        return [group for group in groups if group["cards"]]

    def _folder(self, folder: Folder) -> View:
        navigation, words = self._navigation, self._resolver.words
        address, name, mark = navigation.to_folder(folder)
        inside = [*map(navigation.to_folder, list(folder.folders.values())[:4]), *map(navigation.to, folder.pages[:4])]
        names = ", ".join(marked(label, "" if mark else its_mark) for _, label, its_mark in inside[:3])
        introduced = folder.page and (mark or self._secrecy.twin(folder.page)) and self.summary(folder.page)
        return _card(address, name, mark) | {
            "label": marked(words.fill("1 note" if folder.size == 1 else "{n} notes", n=folder.size), ""),
            "summary": introduced or names + ("…" if len(inside) > 3 else ""),
        }


def _card(address: str, title: str, mark: str) -> View:
    return {"address": address, "title": title, "mark": mark, "label": "", "summary": "", "picture": "", "likeness": ()}


def likeness(page: Page) -> tuple[str, ...]:
    """What a person's portrait is drawn from. Templates give it to `face`, so it is drawn only for a changed page."""
    return tuple(likeness_of(page)) if page.kind in PEOPLE else ()


@lru_cache(maxsize=1024)
def face(theme: str, looks: tuple[str, ...]) -> Markup:
    from generator.publish.art.portraits import portrait

    return portrait(Likeness(*looks), theme)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
