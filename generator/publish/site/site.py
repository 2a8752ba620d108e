"""Every file of one edition's site, each made only when it is asked for."""

import marshal
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from html import escape
from urllib.parse import quote

from generator.cache import code_version, digest
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.publish.html.body import words_of
from generator.publish.html.resolver import Bodies
from generator.publish.output import Artifact, ready
from generator.publish.site import search
from generator.publish.site.addresses import Addresses, Folder, in_order
from generator.publish.site.assets import campaign_file, theme_assets
from generator.publish.site.navigation import Navigation, link_items
from generator.publish.site.resolver import SiteResolver
from generator.publish.site.views import View, Views
from generator.publish.templating import Templates

_NEW = "New since last time"
_GALLERIES = {"Characters": ("character",), "People": ("npc", "villain"), "Places": ("place",)}


class Site:
    """A GM's site is given the `players` site, to link each page to its twin."""

    def __init__(self, edition: Edition, bodies: Bodies, templates: Templates, players: "Site | None" = None) -> None:
        self.edition, self._templates, self._players = edition, templates, players
        self.addresses = Addresses(edition.pages.values())
        self.resolver = SiteResolver(edition, bodies, self.addresses, templates)
        self._navigation = Navigation(edition, bodies, self.addresses)
        self._views = Views(self.resolver, self.addresses, self._navigation)
        #: Set before any page is made: the address of each character's printable sheet, by the note's path.
        self.sheets: dict[str, str] = {}
        self._url = "" if edition.audience.gm or edition.audience.names else edition.settings.url.rstrip("/")

    @cached_property
    def pages(self) -> dict[str, Callable[[], Artifact]]:
        """The maker of each page and of the search index, by address."""
        makers: dict[str, Callable[[], Artifact]] = {}
        for folder in self.addresses.folders:
            makers[folder.address] = partial(self._folder, folder)
            makers |= {self.addresses.of[page.path]: partial(self._note, page) for page in folder.pages}
        for title, pages in self._collections.items():
            makers[f"{title.lower()}.html"] = partial(self._collection, title, pages)
        tagged: dict[str, list[Page]] = {}
        for page in self._by_title if self.resolver.tags else ():
            for tag in page.tags:
                tagged.setdefault(tag, []).append(page)
        makers |= {self.resolver.tags[tag]: partial(self._tag, tag, pages) for tag, pages in tagged.items()}
        if tagged:
            makers["tags.html"] = partial(self._tags, tagged)
        if self._url:
            makers["sitemap.xml"] = partial(self._sitemap, sorted(makers))
            makers["404.html"] = lambda: self._page("404.html", "missing", "Page not found", {"root": self._url + "/"})
        for number in range(search.part_count(len(self.edition.pages))):
            makers[search.part_address(number)] = partial(self._index_part, number)
        return makers

    def assets(self) -> dict[str, Artifact]:
        """The theme, and the pictures that the pages made so far have used."""
        files = {address: campaign_file(self.edition.files[path], path) for address, path in self.resolver.used.items()}
        return theme_assets(self.edition.settings, self._templates) | files | {".nojekyll": ready("")}

    def artifacts(self) -> dict[str, Artifact]:
        return {address: make() for address, make in self.pages.items()} | self.assets()

    @cached_property
    def entries(self) -> list[search.Entry]:
        """All the words that each note's page shows."""
        entries = []
        for page in self.edition.pages.values():
            body = self.resolver.body(page)
            lines = [f"{label}: {text}" for label, text in self._views.facts(page)] if page.fields else []
            if sheet := self.resolver.sheet(page):
                lines += [sheet.subtitle, words_of(self.resolver.blocks(sheet))]
            lines += [body.words, " ".join(f"#{tag}" for tag in page.tags)]
            lines += [pin["label"] for pin in self._views.pins(page)] if body.pins else []
            folder = self.addresses.folder_of[page.path].name
            entries.append(
                search.Entry(self.addresses.of[page.path], page.title, folder, "\n".join(filter(None, lines)))
            )
        return entries

    def _index_part(self, number: int) -> Artifact:
        return search.index_part(self.entries, number)

    @cached_property
    def _by_title(self) -> list[Page]:
        return sorted(self.edition.pages.values(), key=lambda page: in_order(page.title))

    @cached_property
    def _collections(self) -> dict[str, list[Page]]:
        """The site's own pages that have something to show, in the order of its menu."""
        pages, read = self._by_title, self.edition.settings.calendar.read
        latest = max((page.revealed for page in pages if page.revealed is not None), default=None)
        dates = {page.path: read(page.field("date")) for page in pages if "date" in page.fields and page.kind != "prop"}
        for page in (page for page in pages if page.kind == "event" and page.field("date") and not dates[page.path]):
            self.resolver.warn(
                page._replace(line=1, text=""),
                f"'{page.field('date')}' is no date",
                remedy="write year-month-day, as in 1926-03-14",
            )
        recaps = [page for page in pages if page.kind == "recap"]
        found = {
            "New": [page for page in pages if latest is not None and page.revealed == latest],
            "Journal": sorted(recaps, key=lambda page: in_order(page.field("session")), reverse=True),
            **{title: [page for page in pages if page.kind in kinds] for title, kinds in _GALLERIES.items()},
            "Timeline": sorted(
                (page for page in pages if dates.get(page.path)), key=lambda page: dates[page.path] or ()
            ),
        }
        return {title: pages for title, pages in found.items() if pages}

    @cached_property
    def _shared(self) -> tuple[View, str]:
        settings = self.edition.settings
        menu = [(f"{title.lower()}.html", _NEW if title == "New" else title) for title in self._collections]
        references = [page for page in self._by_title if page.kind == "map" or page.path == "Rules.md"]
        menu += map(self._navigation.to, references[:4])
        site = {
            "title": settings.title,
            "tagline": settings.tagline,
            "language": settings.language,
            "theme": settings.theme,
            "credit": settings.games.named(settings.system).credit if settings.system else "",
            "gm": self.edition.audience.gm,
            "url": self._url,
            "menu": menu + ([("tags.html", "Tags")] if self.resolver.tags else []),
            "folders": [link for link in self._navigation.top_folders() if link[1] not in self._collections],
            "index_parts": search.part_count(len(self.edition.pages)),
        }
        return site, digest(code_version(), self._templates.version, repr(site))

    def _page(self, address: str, template: str, title: str, view: View, page: Page | None = None) -> Artifact:
        """The key covers all that the template is given, so an unchanged page is never rendered again."""
        twin = ""
        if self._players:
            twin = self._players.addresses.of.get(page.path, "") if page else address * (address in self._players.pages)
        view = {
            "root": "../" * address.count("/"),
            "address": address,
            "title": title,
            "summary": self._views.summary(page) if page else "",
            "hidden": page.hidden if page else "",
            "twin": twin,
            "crumbs": [("index.html", self.edition.settings.title)],
            "nearby": None,
            "note": None,
            "rolls": self.resolver.rolls.json(),
        } | view
        self.resolver.start("")
        site, site_key = self._shared
        key = digest(site_key, template, marshal.dumps(view, 2))  # Later versions depend on object identity.
        return Artifact(key, partial(_render, self._templates, template, view, site))

    def _note_view(self, page: Page, folder: Folder) -> View:
        note = self._views.note(page) | {"download": self.sheets.get(page.path, "")}
        return {
            "note": note,
            "nearby": self._navigation.nearby(folder, page),
            "crumbs": self._navigation.crumbs(folder),
        }

    def _note(self, page: Page) -> Artifact:
        address = self.addresses.of[page.path]
        self.resolver.start(address)
        return self._page(address, "page", page.title, self._note_view(page, self.addresses.folder_of[page.path]), page)

    def _folder(self, folder: Folder) -> Artifact:
        self.resolver.start(folder.address)
        view = self._note_view(folder.page, folder) if folder.page else {}
        view |= {"groups": self._views.folder(folder), "crumbs": self._navigation.crumbs(folder.parent), "nearby": None}
        title = folder.name or self.edition.settings.title
        if folder.page and folder.page.title.lower() not in ("home", "index", "readme"):
            title = folder.page.title
        return self._page(folder.address, "folder" if folder.parent else "front", title, view, folder.page)

    def _collection(self, title: str, pages: list[Page]) -> Artifact:
        address = f"{title.lower()}.html"
        self.resolver.start(address)
        if title == "Timeline":
            return self._page(address, "timeline", title, {"events": self._views.timeline(pages)})
        if title == "Journal":
            return self._page(address, "journal", title, {"recaps": self._views.journal(pages)})
        view = {"groups": [self._views.cards("", pages)], "draw": title == "Characters"}
        if title == "New":
            title, view["groups"] = _NEW, [self._views.cards(f"Session {pages[0].revealed}", pages)]
        return self._page(address, "gallery", title, view)

    def _tag(self, tag: str, pages: list[Page]) -> Artifact:
        crumbs = [("index.html", self.edition.settings.title), ("tags.html", "Tags")]
        view = {"groups": [self._views.cards("", pages)], "draw": False, "crumbs": crumbs}
        return self._page(self.resolver.tags[tag], "gallery", f"#{tag}", view)

    def _tags(self, tagged: Mapping[str, list[Page]]) -> Artifact:
        tags = [(address, tag, len(tagged[tag])) for tag, address in self.resolver.tags.items()]
        return self._page("tags.html", "tags", "Tags", {"tags": tags})

    def _sitemap(self, addresses: list[str]) -> Artifact:
        entries = "".join(f"<url><loc>{escape(self._url)}/{quote(address)}</loc></url>\n" for address in addresses)
        opening = '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
        return ready(f"{opening}\n{entries}</urlset>\n")


def _render(templates: Templates, name: str, view: View, site: View) -> bytes:
    return templates.render(f"site/{name}.html", view | {"site": site, "links": link_items}).encode()
