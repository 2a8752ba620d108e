"""The desk's changes to files: each is written whole or not at all, and can be undone, even after a restart."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from time import time
from typing import Any, NamedTuple

from generator.cache import cache_read, cache_write, digest
from generator.problems import Problem, Refusal
from generator.text.edits import write_all

#: The new bytes of each file. None removes it.
Edits = Mapping[Path, bytes | None]
_MOST_CHANGES = 200
#: How long after the last change they are all forgotten, so that Undo cannot take back last week's game.
_KEPT_SECONDS = 24 * 60 * 60
_FORMAT = "undo 1"


class Change(NamedTuple):
    number: int
    label: str
    before: Edits
    after: Edits
    #: The folders that were made for it.
    folders: list[Path]
    #: The new path of each note that it moved.
    moved: Mapping[str, str]


class _Store:
    """Keeps changes in the cache, each in a file of its own, so that a tap writes little. Files are used in turn."""

    def __init__(self, root: Path) -> None:
        self._name = f"undo-{digest(str(root))}"

    def _read(self, part: object) -> Any:
        data = cache_read(f"{self._name}-{part}", _FORMAT)
        return pickle.loads(data) if data else None

    def load(self) -> tuple[int, list[Change]]:
        """How many changes there have ever been, and those that can still be undone."""
        saved, made, numbers = self._read("list") or (0, 0, [])
        kept = ((number, self._read(number % _MOST_CHANGES)) for number in numbers if time() - saved < _KEPT_SECONDS)
        return made, [Change(*change) for number, change in kept if change and change[0] == number]

    def add(self, change: Change) -> None:
        cache_write(f"{self._name}-{change.number % _MOST_CHANGES}", pickle.dumps(tuple(change)), _FORMAT)

    def keep_only(self, changes: Iterable[Change], made: int) -> None:
        listed = time(), made, [change.number for change in changes]
        cache_write(f"{self._name}-list", pickle.dumps(listed), _FORMAT)


class History:
    def __init__(self, root: Path) -> None:
        self._root, self._store = root, _Store(root)
        self._made, changes = self._store.load()
        self._changes = deque(changes, maxlen=_MOST_CHANGES)

    @property
    def last(self) -> Change | None:
        return self._changes[-1] if self._changes else None

    def commit(self, label: str, edits: Edits, known: Callable[[Path], bytes | None], moved: Mapping[str, str]) -> None:
        """`known` gives a file as it was when the edits were worked out. If one has changed since, none is written."""
        before = {file: _bytes_of(file) for file in edits}
        if file := next((file for file in edits if before[file] != known(file)), None):
            raise self._refusal(file, "this was saved by another program just now", "try again")
        if before != edits:
            folders = sorted({folder for file in edits for folder in file.parents if not folder.exists()}, reverse=True)
            _write(edits, before)
            _remove_if_empty({file.parent for file, data in edits.items() if data is None} - {self._root})
            self._made += 1
            self._changes.append(Change(self._made, label, before, edits, folders, moved))
            self._store.add(self._changes[-1])
            self._store.keep_only(self._changes, self._made)

    def undo(self, number: int) -> Change:
        """Takes back the last change, if it has that number. What has been typed in those files since is kept."""
        change = self.last
        if not change or change.number != number:
            raise Refusal("that is not the last change any more", remedy="look at Undo again")
        now = {file: _bytes_of(file) for file in change.after}
        _write({file: self._undone(file, change, data) for file, data in now.items()}, now)
        _remove_if_empty(change.folders)
        self.forget(number)
        return change

    def forget(self, number: int) -> None:
        """Leaves the last change as it is, so that the one before it can be undone."""
        if self.last and self.last.number == number:
            self._changes.pop()
            self._store.keep_only(self._changes, self._made)

    def _undone(self, file: Path, change: Change, now: bytes | None) -> bytes | None:
        before, after = change.before[file], change.after[file]
        if now in (before, after):
            return before
        if before is None or after is None or now is None or (merged := _merged(after, before, now)) is None:
            fault = "this has been edited since, and undoing would lose that edit"
            raise self._refusal(file, fault, "change it back in your editor", "edited-since")
        return merged

    def _refusal(self, file: Path, fault: str, remedy: str, code: str = "invalid") -> Refusal:
        return Refusal(Problem(fault, file.relative_to(self._root).as_posix(), remedy=remedy, code=code))


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _bytes_of(file: Path) -> bytes | None:
    return file.read_bytes() if file.exists() else None


def _write(edits: Edits, before: Edits) -> None:
    write_all({file: data for file, data in edits.items() if data is not None})
    try:
        for file in (file for file, data in edits.items() if data is None):
            file.unlink(missing_ok=True)
    except OSError:
        write_all({file: data for file, data in before.items() if data is not None})
        raise


def _merged(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """`base` with the lines changed that either of two versions changed. None if both changed one place."""
    lines = base.splitlines(keepends=True)
    edits = {
        (start, end, b"".join(version[new_start:new_end]))
        for version in (ours.splitlines(keepends=True), theirs.splitlines(keepends=True))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, lines, version).get_opcodes()
        if kind != "equal"
    }
    pieces, at = [], 0
    for start, end, new in sorted(edits):
        if start < at:
            return None
        pieces += [*lines[at:start], new]
        at = end
    return b"".join(pieces + lines[at:])
