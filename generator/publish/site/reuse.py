"""What one build of a site keeps for the next, so that an edit costs only the pages that it touches.

A page is worked out again when a note that it read has changed, or when the site's outline has.
The outline is all that a page can know of a note without reading it: that it exists, its names, its place in lists.
"""

import pickle
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any, Generic, TypeVar

from generator.cache import cache_read, cache_write, code_version, digest
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.files import stamp

T = TypeVar("T")
_ALL_BUT_TEXTS = attrgetter(*(name for name in Page._fields if name not in ("text", "written")))
#: Writing everything out costs more than redoing this many results next time.
_WORTH_KEEPING = 40
#: These stand among the paths that a result was worked out from, if any note could change it, or any file.
EVERY_NOTE, UNKNOWN = "*", "?"


def fingerprint(page: Page) -> str:
    """Changes whenever anything in the page does."""
    return digest(page.text, page.written, repr(_ALL_BUT_TEXTS(page)))


def outline_of(edition: Edition) -> str:
    notes = [*map(in_outline, edition.pages.values())]
    files = edition.sources, [*map(stamp, edition.files.values())], edition.drawings, edition.hidden
    return digest(code_version(), repr((edition.settings, notes, files)))


def in_outline(page: Page) -> tuple[object, ...]:
    """A page's part of the outline. Any page may roll on any table, so the notes of tables count in full."""
    if page.kind == "table":
        return (fingerprint(page),)
    names = page.path, page.source, page.title, page.aliases, page.kind, page.tags
    return *names, page.hidden, page.field("date"), page.field("session"), page.revealed, page.only_you


def cache_name(edition: Edition, purpose: str) -> str:
    audience = edition.audience
    return f"site-{digest(str(edition.root), purpose, repr((audience.gm, sorted(audience.names))))}"


def swap(pages: list[Page], old: Page, new: Page) -> None:
    with suppress(ValueError):
        pages[pages.index(old)] = new


class Kept(Generic[T]):
    """Results by name, each kept with the paths of the notes that it was worked out from."""

    def __init__(self, edition: Edition, purpose: str, outline: str, fingerprints: Mapping[str, str]) -> None:
        self._file = cache_name(edition, purpose)
        self._outline, self._fingerprints, self._news = outline, fingerprints, 0
        data = cache_read(self._file, outline)
        earlier, results = pickle.loads(data) if data else ({}, {})
        changed = {path for path, value in earlier.items() if fingerprints[path] != value}
        changed |= {EVERY_NOTE, UNKNOWN} if changed else {UNKNOWN}
        self._results: dict[str, tuple[T, tuple[str, ...]]] = {
            name: result for name, result in results.items() if changed.isdisjoint(result[1])
        }

    def __contains__(self, name: str) -> bool:
        return name in self._results

    def __getitem__(self, name: str) -> T:
        return self._results[name][0]

    def put(self, name: str, result: T, read: Iterable[str]) -> None:
        self._results[name] = (result, tuple(read))
        self._news += UNKNOWN not in self._results[name][1]

    def save(self) -> None:
        if self._news > min(_WORTH_KEEPING, len(self._results) // 10):
            cache_write(self._file, pickle.dumps((self._fingerprints, self._results)), self._outline)


class Later:
    """An artifact's `make` that is not worked out unless the file must be written.

    It is worked out before it goes to another process, which then gets only what the one file needs.
    """

    def __init__(self, prepare: Callable[[], Callable[[], bytes]]) -> None:
        self._prepare = prepare

    def __call__(self) -> bytes:
        return self._prepare()()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (self._prepare(),)
