"""Reading the notes in a folder."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from generator.campaign.listing import Listing, list_folder
from generator.problems import Problem, Refusal
from generator.text.notes import Note, parse_note, read_bytes

_KIND = re.compile(rb"(?im)^[ \t\"']*kind[ \t\"']*:[\s\xc2\xa0\"'\[-]*(\w+)")


class NoteFolder:
    def __init__(self, root: Path, loose: bool = False) -> None:
        """A `loose` folder is no campaign, so it is not searched for notes."""
        if not root.is_dir():
            remedy = "check the path, or make it with `gamerunner new`"
            raise Refusal(Problem("there is no such folder", str(root), remedy=remedy))
        self.root = root.resolve()
        self.loose = loose

    @cached_property
    def listing(self) -> Listing:
        return Listing([], [], []) if self.loose else list_folder(self.root)

    def read(self, path: str) -> bytes:
        try:
            return read_bytes(f"{self.root}/{path}")
        except OSError as error:
            raise Refusal(
                Problem(f"cannot read this file ({error.strerror})", path, remedy="check its path and permissions")
            ) from None

    def note(self, path: str) -> Note:
        return parse_note(path, self.read(path))

    def note_in(self, file: Path) -> Note:
        return self.note(self.path_of(file))

    def path_of(self, file: Path) -> str:
        return Path(os.path.relpath(file.parent.resolve() / file.name, self.root)).as_posix()

    @cached_property
    def paths_by_kind(self) -> dict[str, list[str]]:
        """A quick look, so that a roll in a large campaign parses only the notes that it needs."""
        return _by_kind(self._each_note([]))

    def read_all(self) -> tuple[dict[str, bytes], list[Problem]]:
        """Every note by its path, and the problems of those that cannot be read. `paths_by_kind` is then known too."""
        problems: list[Problem] = []
        notes = dict(self._each_note(problems))
        if "paths_by_kind" not in vars(self):
            self.paths_by_kind = _by_kind(notes.items())
        return notes, problems

    def _each_note(self, problems: list[Problem]) -> Iterator[tuple[str, bytes]]:
        for path in self.listing.notes:
            try:
                yield path, self.read(path)
            except Refusal as refusal:
                problems += refusal.problems

    def notes(self, *kinds: str, strict: bool = True) -> Iterator[Note]:
        """The notes of these kinds, or all. Unless `strict`, those that cannot be read are passed over."""
        for path in (
            sorted(p for kind in kinds for p in self.paths_by_kind.get(kind, ())) if kinds else self.listing.notes
        ):
            try:
                note = self.note(path)
            except Refusal:
                if strict:
                    raise
                continue
            if not kinds or note.kind in kinds:
                yield note


def _by_kind(notes: Iterable[tuple[str, bytes]]) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for path, saved in notes:
        data = saved.replace(b"\r", b"\n").replace(b"\0", b"")
        end = data.find(b"\n---", 8)
        if match := _KIND.search(data, 0, end if end > 0 else 4096):
            kinds.setdefault(match[1].decode().lower(), []).append(path)
    return kinds
