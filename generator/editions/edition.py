"""An edition: everything in a campaign that one audience may see, and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from generator.campaign.games import default_tables
from generator.campaign.settings import Settings
from generator.campaign.tables import find_tables
from generator.chance.tables import Tables
from generator.editions.audience import Audience
from generator.editions.links import Links
from generator.editions.pages import Page
from generator.systems.contract import Context

#: The only files that are ever copied out of a campaign.
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg")
ATTACHMENTS = (
    ".pdf",
    ".mp3",
    ".ogg",
    ".wav",
    ".m4a",
    ".flac",
    ".opus",
    ".3gp",
    ".mp4",
    ".webm",
    ".mov",
    ".mkv",
    ".ogv",
)

#: The fields that may name a note's picture: ours, and then those of common templates.
PICTURE_FIELDS = ("portrait", "image", "art", "img", "avatar", "picture", "cover")


class Edition:
    def __init__(
        self,
        audience: Audience,
        settings: Settings,
        root: Path,
        pages: Iterable[Page],
        files: Mapping[str, str] | tuple[()],
        drawings: Sequence[str] = (),
        hidden: Sequence[str] = (),
    ) -> None:
        """`files` has the real path of each file that they may be shown, by the path that they know it by.

        `drawings` and `hidden` are paths of notes that make no page here, which `Links` must know of.
        """
        self.audience, self.settings = audience, settings
        self.pages = {page.path: page for page in pages}
        #: The real path of every file that this audience may be shown, or whose data may be read for them.
        self.sources = dict(files)
        self.files = {
            at: root / path for at, path in self.sources.items() if at.lower().endswith(PICTURES + ATTACHMENTS)
        }
        #: Where a campaign keeps its own styles and templates.
        self.overrides = root / "templates"
        self.root = root
        self.drawings, self.hidden = drawings, hidden

    @cached_property
    def links(self) -> Links:
        raw = [f"{path}.md" for path in self.sources if path.lower().endswith(".excalidraw")]
        files = {path: self.sources[path] for path in self.files}
        return Links(self.pages.values(), files, [*self.drawings, *raw], self.hidden)

    @cached_property
    def by_source(self) -> dict[str, Page]:
        """The pages by `Page.source`, to match them with those of another edition."""
        return {page.source: page for page in self.pages.values()}

    def source(self, path: str) -> bytes:
        """A note as it was saved, which only the GM's edition has."""
        assert self.audience.gm
        return (self.root / path).read_bytes()

    def only(self, pages: Iterable[Page], more_files: Mapping[str, str] | None = None) -> "Edition":
        """The same audience's edition, with other pages."""
        files = {**(more_files or {}), **self.sources}
        return Edition(self.audience, self.settings, self.root, pages, files, self.drawings, self.hidden)

    def of_kind(self, *kinds: str) -> list[Page]:
        return [page for page in self.pages.values() if page.kind in kinds]

    @cached_property
    def tables(self) -> Tables:
        """The tables of this edition's `kind: table` notes."""
        return Tables(table for page in self.of_kind("table") for table in find_tables(page.text, page.path))

    def context(self, system: str) -> Context:
        """What a game's rules need from this edition: its tables, with the game's own behind them."""
        return Context(
            Tables(self.tables.all, lambda: default_tables(system, self.settings.games)), self.settings.ruleset(system)
        )

    def picture_of(self, page: Page) -> str | None:
        """The path of a page's portrait, map or other picture."""
        for key in PICTURE_FIELDS:
            value = page.fields.get(key)
            while isinstance(value, list) and value:  # An unquoted [[link]] is a list within a list.
                value = value[0]
            if isinstance(value, str) and (name := value.strip("![] ").partition("|")[0]):
                found = self.links.find(name, page.path)
                if found and found.path.lower().endswith(PICTURES):
                    return found.path
        return None
