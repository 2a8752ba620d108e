"""Holding many byte strings, in less memory than they take."""

import os
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from typing import IO, NamedTuple
from weakref import finalize

Bytes = bytes | memoryview
_MOST_IN_MEMORY = 12 << 20


class _OnDisk(NamedTuple):
    start: int
    size: int


class Shelf(MutableMapping[str, Bytes]):
    """A dictionary that puts its later values in a temporary file, once the earlier ones take much memory.

    Only its user can read the file, which goes when the shelf does. If it cannot be written, all stays in memory.
    """

    def __init__(self, held: dict[str, Bytes] | None = None) -> None:
        self._entries: dict[str, Bytes | _OnDisk] = {**(held or {})}
        self._room, self._process = _MOST_IN_MEMORY, os.getpid()
        self._file: IO[bytes] | None = None

    def __setitem__(self, key: str, value: Bytes) -> None:
        self._entries[key] = value
        self._room -= len(value)
        if self._room < 0 and os.getpid() == self._process:  # A forked worker shares the file, and only reads it.
            with suppress(OSError):
                self._entries[key] = self._written(value)

    def __getitem__(self, key: str) -> Bytes:
        entry = self._entries[key]
        if not isinstance(entry, _OnDisk):
            return entry
        assert self._file
        if hasattr(os, "pread"):  # Forked workers share the file's position, so they must not move it.
            return os.pread(self._file.fileno(), entry.size, entry.start)
        self._file.seek(entry.start)
        return self._file.read(entry.size)

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __delitem__(self, key: str) -> None:
        del self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def _written(self, value: Bytes) -> _OnDisk:
        if not self._file:
            from tempfile import TemporaryFile

            self._file = TemporaryFile(buffering=0)  # noqa: SIM115
            finalize(self, self._file.close)
        start = self._file.seek(0, os.SEEK_END)
        if self._file.write(value) < len(value):
            raise OSError("the disk is full")
        return _OnDisk(start, len(value))
