"""A campaign's notes, kept in memory and read again only when they change on disk."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from generator.cache import digest
from generator.campaign.folder import Campaign
from generator.campaign.listing import Listing, list_folder
from generator.campaign.settings import SETTINGS_FILE
from generator.files import stamp
from generator.problems import Refusal
from generator.text.notes import Note, parse_note, read_bytes


class _Saved(NamedTuple):
    stamp: tuple[int, ...]
    data: bytes


@dataclass
class Changes:
    """`notes` were edited. `other` is any change besides, after which the whole campaign must be looked at again."""

    notes: set[str] = field(default_factory=set)
    other: bool = False

    def __bool__(self) -> bool:
        return self.other or bool(self.notes)


class Watched:
    """Call `notice` with whatever may have changed. Paths start at the campaign's root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._saved: dict[str, _Saved] = {}
        self._parsed: dict[str, Note] = {}
        self._listing: Listing | None = None
        self._campaign: Campaign | None = None
        #: The last path of each note that has gone, by its content, and where renamed notes are now.
        self._gone: dict[str, str] = {}
        self.renamed: dict[str, str] = {}

    @property
    def campaign(self) -> Campaign:
        if not self._campaign:
            self._load(SETTINGS_FILE)
            self._campaign = _Remembered(self)
        return self._campaign

    @property
    def listing(self) -> Listing:
        self._listing = self._listing or list_folder(self.root)
        return self._listing

    def held(self, path: str) -> bytes | None:
        """A file's bytes as they were last read, or None if it could not be."""
        saved = self._saved.get(path) or self._load(path)
        return saved.data if saved else None

    def known(self, path: str) -> bytes | None:
        """The same, or None if the file has never been read."""
        return self._saved[path].data if path in self._saved else None

    def note(self, path: str, data: bytes) -> Note:
        if path not in self._parsed:
            self._parsed[path] = parse_note(path, data)
        return self._parsed[path]

    def stale(self) -> list[str]:
        """What has changed on disk since it was read, whether or not the system has said so yet."""
        return [path for path, saved in self._saved.items() if self._stamp(path) != saved.stamp]

    def notice(self, paths: Iterable[str]) -> Changes:
        changes, relist = Changes(), False
        for path in paths:
            old = self._saved.pop(path, None)
            new = self._load(path) if old else None
            if old and new and old.data == new.data:
                continue
            if old and new and path != SETTINGS_FILE:
                changes.notes.add(path)
                self._forget(path)
                continue
            if old:
                self._gone[digest(old.data)] = path
            relist = True
            changes.other |= bool(old) or self._is_part(path)
        if relist:
            changes.other |= self._relist()
        if changes.other:
            self._campaign = None
        return changes

    def _is_part(self, path: str) -> bool:
        """Whether a file that we do not hold in memory has a part in the sites, as a picture or a template has."""
        listed = self._listing and (path in self._listing.files or path in self._listing.notes)
        return bool(listed) or path == SETTINGS_FILE or path.startswith(("templates/", ".obsidian/"))

    def _relist(self) -> bool:
        old, self._listing = self._listing, None
        try:
            notes = {*self.listing.notes, *self.listing.templates, SETTINGS_FILE}
        except Refusal:
            return True
        for path in self._saved.keys() - notes:
            self._gone[digest(self._saved.pop(path).data)] = path
        self._parsed = {path: note for path, note in self._parsed.items() if path in self._saved}
        for path in notes - self._saved.keys() if self._gone else ():
            if earlier := self._gone.pop(digest(self.held(path) or b""), None):
                self.renamed = {was: path if now == earlier else now for was, now in self.renamed.items()}
                self.renamed[earlier] = path
        return self._listing != old

    def _forget(self, path: str) -> None:
        """Drops what was worked out from a note. The campaign's tables and games are kept if it is neither."""
        old, new = self._parsed.pop(path, None), None
        with suppress(Refusal):
            new = self.note(path, self._saved[path].data)
        if not self._campaign or not old or not new or old.kind != new.kind or new.kind in ("table", "game"):
            self._campaign = None
        else:
            vars(self._campaign).pop("records", None)

    def _stamp(self, path: str) -> tuple[int, ...]:
        return stamp(f"{self.root}/{path}")

    def _load(self, path: str) -> _Saved | None:
        before = self._stamp(path)
        try:
            self._saved[path] = _Saved(before, read_bytes(f"{self.root}/{path}"))
        except OSError:
            return None
        return self._saved[path]


class _Remembered(Campaign):
    def __init__(self, watched: Watched) -> None:
        self._watched = watched
        super().__init__(watched.root)

    @cached_property
    def listing(self) -> Listing:
        return self._watched.listing

    def read(self, path: str) -> bytes:
        data = self._watched.held(path)
        return super().read(path) if data is None else data

    def note(self, path: str) -> Note:
        return self._watched.note(path, self.read(path))
