"""The desk's changes to files: each is written whole or not at all, and can be undone."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import NamedTuple

from generator.problems import Problem, Refusal
from generator.text.edits import write_all

#: The new bytes of each file. None removes it.
Edits = Mapping[Path, bytes | None]
_MOST_CHANGES = 200


class Change(NamedTuple):
    number: int
    label: str
    before: Edits
    after: Edits
    #: The folders that were made for it.
    folders: list[Path]


class History:
    def __init__(self, root: Path) -> None:
        self._root, self._numbers = root, count(1)
        self._changes: deque[Change] = deque(maxlen=_MOST_CHANGES)

    @property
    def last(self) -> Change | None:
        return self._changes[-1] if self._changes else None

    def commit(self, label: str, edits: Edits, known: Callable[[Path], bytes | None]) -> None:
        """`known` gives a file as it was when the edits were worked out. If one has changed since, none is written."""
        before = {file: _bytes_of(file) for file in edits}
        if file := next((file for file in edits if before[file] != known(file)), None):
            raise self._refusal(file, "this was saved by another program just now", "try again")
        if before != edits:
            folders = sorted({folder for file in edits for folder in file.parents if not folder.exists()}, reverse=True)
            _write(edits, before)
            self._changes.append(Change(next(self._numbers), label, before, edits, folders))

    def undo(self, number: int) -> Change:
        """Takes back the last change, if it has that number. What has been typed in those files since is kept."""
        change = self.last
        if not change or change.number != number:
            raise Refusal("that is not the last change any more", remedy="look at Undo again")
        now = {file: _bytes_of(file) for file in change.after}
        _write({file: self._undone(file, change, data) for file, data in now.items()}, now)
        for folder in change.folders:
            with suppress(OSError):
                folder.rmdir()
        return self._changes.pop()

    def forget(self, number: int) -> None:
        """Leaves the last change as it is, so that the one before it can be undone."""
        if self.last and self.last.number == number:
            self._changes.pop()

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
