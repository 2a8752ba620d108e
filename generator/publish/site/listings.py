"""The pages that a site makes itself by listing notes: which notes each one holds, and in what order."""

from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.publish.site.addresses import in_order

NEW, JOURNAL, CHARACTERS, TIMELINE, TAGS = "new.html", "journal.html", "characters.html", "timeline.html", "tags.html"
#: In the order of the menu.
TITLES = {
    NEW: "New since last time",
    JOURNAL: "Journal",
    CHARACTERS: "Characters",
    "people.html": "People",
    "places.html": "Places",
    TIMELINE: "Timeline",
    TAGS: "Tags",
}
_GALLERIES = {CHARACTERS: ("character",), "people.html": ("npc", "villain"), "places.html": ("place",)}


class Listings:
    """`notes` has the notes of each listing that is not empty, by its address. `players` is for the GM's site."""

    def __init__(self, edition: Edition, players: "Listings | None" = None) -> None:
        self.by_title = pages = sorted(edition.pages.values(), key=lambda page: in_order(page.title))
        self.tagged: dict[str, list[Page]] = {}
        for page in pages:
            for tag in page.tags:
                self.tagged.setdefault(tag, []).append(page)
        calendar = edition.settings.calendar
        typed = {page.path: page.field("date") for page in pages if page.field("date") and page.kind != "prop"}
        dates = {path: calendar.read(text) for path, text in typed.items()}
        self.problems = [
            problem.at(path, 1)
            for path, text in typed.items()
            if not dates[path] and (edition.pages[path].kind == "event" or any(map(str.isdigit, text)))
            if (problem := calendar.problem(text))
        ]
        recaps = [page for page in pages if page.kind == "recap"]
        if players:
            revealed = [edition.by_source[page.source] for page in players.notes.get(NEW, [])]
        else:
            revealed = [page for page in pages if page.revealed is not None or page.kind == "recap"]
        dated = [page for page in pages if dates.get(page.path)]
        found = {
            NEW: revealed,
            JOURNAL: sorted(recaps, key=lambda page: in_order(page.field("session")), reverse=True),
            **{address: [page for page in pages if page.kind in kinds] for address, kinds in _GALLERIES.items()},
            TIMELINE: sorted(dated, key=lambda page: dates[page.path] or ()),
            TAGS: [page for page in pages if page.tags],
        }
        self.notes: dict[str, list[Page]] = {address: notes for address, notes in found.items() if notes}
