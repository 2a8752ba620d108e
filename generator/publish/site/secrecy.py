"""Who else knows what a site shows. The GM's site finds out by comparing itself with the players'."""

from functools import cached_property
from html import escape

from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.publish.art.likeness import shown_by
from generator.publish.site.addresses import Addresses, Folder

#: The classes of what players do not get, and of what only one character knows.
SECRET, PRIVATE = "secret", "private"


class Secrecy:
    """Gives each thing its mark: `SECRET`, `PRIVATE` or nothing. Only the GM's site has `players`."""

    def __init__(self, players: Edition | None = None, addresses: Addresses | None = None) -> None:
        self.players, self._addresses = players, addresses

    def twin(self, page: Page) -> Page | None:
        """The page as players get it, if they do. On their own site, that is the page itself."""
        return self.players.by_source.get(page.source) if self.players else page

    def of_page(self, page: Page) -> str:
        if not self.twin(page):
            return SECRET
        return PRIVATE if page.only_you else ""

    def of_title(self, page: Page) -> str:
        """A page's mark wherever it is listed by its title, which players may know by another."""
        twin = self.twin(page)
        return SECRET if twin and twin.title != page.title else self.of_page(page)

    def of_field(self, page: Page, key: str) -> str:
        twin = self.twin(page)
        return "" if twin and key in twin.fields else SECRET

    def as_known(self, page: Page, key: str) -> str:
        """A field as players read it, without any secret typed into it. If they do not get it, the GM's."""
        return (self.twin(page) or page).field(key) or page.field(key)

    def of_tag(self, page: Page, tag: str) -> str:
        twin = self.twin(page)
        return "" if twin and tag in twin.tags else SECRET

    def of_folder(self, folder: Folder) -> str:
        return secret_if(self._addresses and folder.path not in self._addresses.folders)

    def of_file(self, path: str) -> str:
        return secret_if(self.players and path not in self._files)

    @cached_property
    def _files(self) -> set[str]:
        return set(self.players.sources.values() if self.players else ())

    def of_picture(self, page: Page, path: str) -> str:
        """The mark of a page's portrait, map or other picture."""
        twin = self.twin(page)
        if not self.players:
            return ""
        theirs = shown_by(self.players, twin) if twin else None
        return secret_if(not theirs or self.players.sources[theirs] != path)


def secret_if(condition: object) -> str:
    return SECRET if condition else ""


def marked(text: str, mark: str) -> str:
    """Text as HTML, with its mark."""
    return f'<span class="{mark}">{escape(text)}</span>' if mark and text else escape(text)
