"""Every file of one edition's site, each made only when it is asked for."""

import marshal
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from html import escape
from urllib.parse import quote

from generator.cache import code_version, digest
from generator.editions.edition import PICTURE_FIELDS, Edition
from generator.editions.pages import Page
from generator.problems import Problem
from generator.progress import Progress, unseen
from generator.publish.html.bodies import Bodies
from generator.publish.output import Artifact, ready
from generator.publish.site.addresses import Addresses
from generator.publish.site.assets import campaign_file, prop_assets, theme_assets
from generator.publish.site.cards import Cards, View, face
from generator.publish.site.listings import Listings
from generator.publish.site.navigation import Navigation, link_items
from generator.publish.site.props import prop_styles
from generator.publish.site.resolver import Findings, SiteResolver
from generator.publish.site.reuse import Kept, Later, cache_name, fingerprint, in_outline, outline_of, swap
from generator.publish.site.search.entries import Entry, Source, entry_of, sections_of
from generator.publish.site.search.index import Index
from generator.publish.site.secrecy import Secrecy
from generator.publish.site.views import Layout, Views
from generator.publish.templating import Templates
from generator.publish.tonight.views import Tonight
from generator.shelf import Bytes, Shelf
from generator.workers import spread_if_forking

_MISSING = "404.html"


class Site:
    """A GM's site is given the `players` site, to mark what they lack and to link each page to its twin."""

    def __init__(self, edition: Edition, bodies: Bodies, templates: Templates, players: "Site | None" = None) -> None:
        self.edition, self._templates, self._players = edition, templates, players
        self._listings: Listings = Listings(edition, players._listings if players else None)
        self.addresses: Addresses = Addresses(edition.pages.values(), self._listings.notes)
        self._outline: str = digest(outline_of(edition), players._outline if players else "")
        self._fingerprints: dict[str, str] = {path: fingerprint(page) for path, page in edition.pages.items()}
        self._links = Kept[set[str]](edition, "links", self._outline, self._fingerprints)
        self._connect(bodies)
        self.resolver.problems |= dict.fromkeys([*self._listings.problems, *self.resolver.words.problems])
        #: Set before any page is made: the files in `print/`, and whether the GM's pages are served with the desk.
        self.printouts: Sequence[str] = ()
        self.served = False
        #: Set before any page is made: the address of each character's printable sheet, by the note's path.
        self.sheets: dict[str, str] = {}
        self._url = "" if edition.audience.gm or edition.audience.names else edition.settings.url.rstrip("/")

    def _connect(self, bodies: Bodies) -> None:
        """Makes the parts that remember what they have read."""
        players = self._players
        secrecy = Secrecy(players.edition, players.addresses) if players else Secrecy()
        self.resolver: SiteResolver = SiteResolver(self.edition, bodies, self.addresses, self._templates, secrecy)
        theirs = players._navigation if players else None
        self._navigation: Navigation = Navigation(self.resolver, self._listings, self._links, theirs)
        self._views = Views(self.resolver, self._navigation, self._listings)

    def replace(self, edited: Sequence[Page]) -> bool:
        """Puts in new versions of some pages, unless the outline would change. Do the players' site first."""
        pages, listings = self.edition.pages, self._listings
        if any(in_outline(page) != in_outline(pages[page.path]) for page in edited):
            return False
        resolver, navigation = self.resolver, self._navigation
        earlier = navigation.sources, list(navigation.maps)
        for page in edited:
            old, folder = pages[page.path], self.addresses.folder_of[page.path]
            pages[page.path] = self.edition.by_source[page.source] = page
            self._fingerprints[page.path] = fingerprint(page)
            folder.page = page if folder.page is old else folder.page
            for holder in (
                folder.pages,
                listings.by_title,
                *listings.notes.values(),
                *map(listings.tagged.get, page.tags),
            ):
                swap(holder or [], old, page)
        self._connect(resolver.bodies)
        self.resolver.used, self.resolver.families = resolver.used, resolver.families
        self._navigation.carry_on(*earlier, edited)
        for worked_out in ("entries", "tonight", "_index", "_notes", "_inputs", "_layouts"):
            vars(self).pop(worked_out, None)
        return True

    @cached_property
    def tonight(self) -> Tonight:
        """For the GM's site only."""
        cards = Cards(self.resolver, self._navigation)
        return Tonight(self.resolver, self._views.notes, cards, self.printouts, self.served)

    def artifacts(self, progress: Progress = unseen) -> dict[str, Artifact]:
        """Every file. A page that no edit has touched since the last build is not worked out again."""
        tonight = self.tonight.version() if self.edition.audience.gm else ""
        outline = digest(self._outline, self._shared[1], repr(self.sheets), tonight)
        kept = Kept[tuple[str, Findings]](self.edition, "pages", outline, self._inputs)
        files, findings = {}, [self.resolver.take_findings()]
        stale = [(address,) for address in self._layouts if address not in kept]
        views, drafts = Shelf(), spread_if_forking(self._draft, stale, per_worker=60)
        for (address,), (key, view, found, read) in zip(stale, drafts, strict=True):
            views[address] = view
            kept.put(address, (key, found), read)
            progress("Linking pages", len(views), len(stale))
        for address in self._layouts:
            key, found = kept[address]
            files[address] = Artifact(key, Later(partial(self._maker, address, views)))
            findings.append(found)
        self.resolver.add_findings(findings)
        kept.save()
        return files | self.assets()

    def page(self, address: str) -> tuple[Artifact, list[Problem]] | None:
        """One page, with the problems that were found in making it. Those found earlier are forgotten."""
        if address not in self._layouts:
            return None
        self.resolver.problems = {}
        page = self._page(address)
        return page, list(self.resolver.problems)

    def note_at(self, address: str) -> Page | None:
        return self._notes.get(address)

    def asset(self, address: str) -> Artifact | None:
        """One of `assets`, with no work done for the others."""
        resolver = self.resolver
        if address.startswith("files/"):
            if address not in resolver.used:
                self.artifacts()  # The page that uses it was made by an earlier site.
            path = resolver.used.get(address)
            return campaign_file(self.edition.files[path], path, self.edition.audience.gm) if path else None
        props = prop_assets(resolver.families, prop_styles(self._templates)) if resolver.families else {}
        return self._theme.get(address) or props.get(address) or self._index.get(address)

    def look(self) -> str:
        """Changes whenever the styles or scripts do."""
        return digest(*(file.key for file in self._theme.values()))

    def assets(self) -> dict[str, Artifact]:
        """The theme, the search index, and the pictures and fonts that the pages made so far have used."""
        resolver, templates = self.resolver, self._templates
        gm, found = self.edition.audience.gm, self.edition.files
        files = {address: campaign_file(found[path], path, gm) for address, path in resolver.used.items()}
        props = prop_assets(resolver.families, prop_styles(templates)) if resolver.families else {}
        return props | files | self._theme | self._search_files(served=False)

    @cached_property
    def entries(self) -> list[Entry]:
        """All the words that each note's page shows."""
        titles = {row.address: row.title for row in self._navigation.rows()}
        return [entry_of(address, titles[address], sections_of(self._source(address))) for address in self._notes]

    @cached_property
    def _theme(self) -> dict[str, Artifact]:
        assets = theme_assets(self.edition, self._templates, self.resolver.words) | {".nojekyll": ready("")}
        if self._url:
            assets["sitemap.xml"] = _sitemap(self._url, sorted(self._layouts.keys() - {_MISSING}))
        return assets | (self.tonight.assets() if self.edition.audience.gm else {})

    @cached_property
    def _index(self) -> dict[str, Artifact]:
        return self._search_files(served=True)

    def _search_files(self, served: bool) -> dict[str, Artifact]:
        basis = digest(code_version(), self._templates.version, repr(self.edition.settings))
        versions = {address: basis + self._source_version(page) for address, page in self._notes.items()}
        letters = sum(len(page.text) for page in self._notes.values())
        kept_as = cache_name(self.edition, "search")
        return Index(self._navigation.rows(), versions, self._source, letters, kept_as, served).artifacts()

    @cached_property
    def _notes(self) -> dict[str, Page]:
        return {self.addresses.of[path]: page for path, page in self.edition.pages.items()}

    def _source(self, address: str) -> Source:
        return self._views.notes.source(self._notes[address])

    def _source_version(self, page: Page) -> str:
        """Changes whenever what the index has of a page may. Its picture and its pins depend on other files."""
        twin = self._players and self._players.edition.by_source.get(page.source)
        theirs = self._players._fingerprints[twin.path] if self._players and twin else ""
        looks_outside = page.path in self._navigation.maps or not page.fields.keys().isdisjoint(PICTURE_FIELDS)
        outside = repr(self._source(self.addresses.of[page.path])[2:]) if looks_outside else ""
        return self._fingerprints[page.path] + theirs + outside

    @cached_property
    def _inputs(self) -> dict[str, str]:
        """For each note, a value that changes with it, its maps, the links and pins to it, and its twin."""
        sources, spots, maps = self._navigation.sources, self._navigation.spots, self._navigation.maps
        theirs = self._players._inputs if self._players else {}
        inputs = {}
        for path, page in self.edition.pages.items():
            twin = self.resolver.secrecy.twin(page)
            pins = [(holder.path, picture, pin[1:]) for holder, picture, pin in spots.get(path, ())]
            twins = theirs.get(twin.path, "") if twin else ""
            drawn = [
                (picture, [(pin.target and pin.target.path, *pin[1:]) for pin in on])
                for picture, on in maps.get(path, ())
            ]
            inputs[path] = digest(
                self._fingerprints[path], twins, "\n".join(sources.get(path, ())), repr((pins, drawn))
            )
        return inputs

    @cached_property
    def _layouts(self) -> dict[str, Callable[[], Layout]]:
        missing = {"title": self.resolver.words["Page not found"], "root": f"{self._url}/", "crumbs": []}
        return self._views.by_address() | ({_MISSING: partial(Layout, "missing", missing)} if self._url else {})

    @cached_property
    def _shared(self) -> tuple[View, str]:
        """What every page is given, and its key."""
        settings = self.edition.settings
        site = {
            "title": settings.title,
            "tagline": settings.tagline,
            "language": settings.language,
            "theme": settings.theme,
            "credit": settings.games.named(settings.system).credit if settings.system else "",
            "gm": self.edition.audience.gm,
            "url": self._url,
            "menu": self._navigation.menu(),
            "folders": self._navigation.top_folders(),
        }
        shared = {
            "site": site,
            "words": self.resolver.words,
            "links": link_items,
            "face": partial(face, settings.theme),
        }
        return shared, digest(code_version(), self._templates.version, repr((site, self.resolver.words)))

    def _page(self, address: str) -> Artifact:
        key, view = self._keyed_view(address)
        return Artifact(key, self._maker(address, {address: view}))

    def _draft(self, address: str) -> tuple[str, bytes, Findings, tuple[str, ...]]:
        """A page's key and view, with what was found and which notes were read in making it."""
        return *self._keyed_view(address), self.resolver.take_findings(), tuple(self.resolver.read)

    def _keyed_view(self, address: str) -> tuple[str, bytes]:
        """The key covers all that the template is given, so an unchanged page is never rendered again."""
        view = self._view(address)
        return digest(self._shared[1], view), view

    def _view(self, address: str) -> bytes:
        """The name of a page's template and the values that are its own, packed."""
        self.resolver.start(address)
        template, own, page = self._layouts[address]()
        view: View = {"root": self.resolver.root, "address": address, "twin": self._twin(address, page), "note": None}
        view |= dict.fromkeys(["summary", "hidden", "mark", "title_mark", "note_mark"], "") | own
        view["tonight"] = self.tonight.view(page, template == "front") if self.edition.audience.gm else None
        view["rolls"] = self.resolver.rolls.json()
        if page:
            view["note"]["download"] = self.sheets.get(page.path, "")
        return marshal.dumps((template, view), 2)  # Later versions depend on object identity.

    def _maker(self, address: str, views: Mapping[str, Bytes]) -> Callable[[], bytes]:
        view = bytes(views[address]) if address in views else self._view(address)
        return partial(_render, self._templates, view, self._shared[0])

    def _twin(self, address: str, page: Page | None) -> str:
        """The address of the same page on the players' site."""
        if not self._players:
            return ""
        if twin := page and self.resolver.secrecy.twin(page):
            return self._players.addresses.of[twin.path]
        is_a_note = page and self.addresses.folder_of[page.path].page is not page
        return address if not is_a_note and address in self._players._layouts else ""


def _sitemap(url: str, addresses: list[str]) -> Artifact:
    entries = "".join(f"<url><loc>{escape(url)}/{quote(address)}</loc></url>\n" for address in addresses)
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return ready(f"{opening}\n{entries}</urlset>\n")


def _render(templates: Templates, packed: bytes, shared: View) -> bytes:
    name, view = marshal.loads(packed)
    return templates.render(f"site/{name}.html", view | shared).encode()
