"""Marking notes and clues as known, by the smallest edit to their source, and taking that back."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from generator.adventures.adventure import Adventure, Clue, read_adventure
from generator.cache import digest
from generator.campaign.folder import Campaign
from generator.campaign.saved import note_text, record_of
from generator.editions.access import access_to, opts_in
from generator.editions.audience import Audience
from generator.editions.cut import cut_line
from generator.editions.viewers import character_name
from generator.files import file_stem
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.text.edits import edited, edited_fields, write_all
from generator.text.notes import Note, parse_note
from generator.text.plain import plain
from generator.words import fold, listed

#: The key under which a note keeps the markers that it had before, for `--undo`.
_BEFORE = "unrevealed"
_MARKERS = ("audience", "reveal", _BEFORE)


class NamedClue(NamedTuple):
    """`name` is its scene and its number there: `the-counting-room/2`."""

    adventure: Note
    name: str
    clue: Clue

    @property
    def key(self) -> str:
        return f"{self.adventure.stem}/{self.name}"

    @property
    def words(self) -> str:
        """As players will read it."""
        return plain(re.sub(r"(?i) ?\(only [^()]*\)", "", cut_line(self.clue.text)))


def named_clues(note: Note, adventure: Adventure) -> Iterator[NamedClue]:
    for scene in adventure.scenes:
        yield from (NamedClue(note, f"{scene.id}/{number}", clue) for number, clue in enumerate(scene.clues, 1))


def reveal(campaign: Campaign, names: Sequence[str], character: str | None = None, undo: bool = False) -> list[str]:
    """Changes every file or none, and returns a line about each thing named."""
    edit = _Edit(campaign, character_name(campaign, character) if character else "", undo)
    targets = [edit.find(name) for name in names]
    told = [edit.clue(target) if isinstance(target, NamedClue) else edit.note(target) for target in targets]
    write_all(edit.files)
    for file in edit.removed:
        file.unlink(missing_ok=True)
    return told


class _Edit:
    def __init__(self, campaign: Campaign, character: str, undo: bool) -> None:
        self._campaign, self._character, self._undo = campaign, character, undo
        self._notes = list(campaign.notes(strict=False))
        self._clues = [
            clue
            for note in self._notes
            if note.kind == "adventure"
            for clue in named_clues(note, read_adventure(note.body, note.body_line))
        ]
        self._opt_in = campaign.settings.is_opt_in(map(opts_in, self._notes))
        #: With none, nothing marked `reveal` is shown, so a note is revealed by its `audience` alone.
        self.session = campaign.settings.session
        self.files: dict[Path, bytes] = {}
        self.removed: list[Path] = []

    def find(self, name: str) -> Note | NamedClue:
        """A whole name, never a guess: the wrong guess would publish a secret."""
        wanted = fold(name).strip("[]").removesuffix(".md")
        if Path(name).is_file() and (path := self._campaign.path_of(Path(name))) in self._campaign.listing.notes:
            return self._campaign.note(path)
        paths = [path for path in self._campaign.listing.notes if f"/{fold(path)}".endswith(f"/{wanted}.md")]
        found: list[Note | NamedClue] = [*map(self._campaign.note, paths)]  # One that cannot be read says why.
        found = found or [
            n for n in self._notes if wanted in map(fold, (n.text("name"), n.text("title"), *n.texts("aliases")))
        ]
        found = found or [clue for clue in self._clues if wanted in (clue.name, fold(clue.key))]
        if not found and len(wanted.split()) >= 3:
            found = [clue for clue in self._clues if wanted in fold(clue.words)]
        if len(found) == 1 and wanted:
            return found[0]
        if found and wanted:
            candidates = [f"{one.key}: {one.words}" if isinstance(one, NamedClue) else one.path for one in found]
            raise Misuse("\n  ".join([f"'{name}' could be any of these; name one in full:", *candidates]))
        raise Misuse(unknown("note or clue", name, [*(n.stem for n in self._notes), *(c.name for c in self._clues)]))

    def note(self, note: Note) -> str:
        settings = self._campaign.settings
        access = access_to(note, settings)
        record_of(note, settings)
        known_to = access.condition.names if access.condition and self._has_come(access.condition.session) else ()
        viewer = Audience(session=self.session, names=frozenset([fold(self._character)]))
        if self._undo:
            return self._hide(note, known_to)
        if self._opt_in and not opts_in(note):
            raise Refusal(
                Problem(
                    "this vault is opt-in, so players would still not see this",
                    note.path,
                    1,
                    remedy="add publish: true",
                )
            )
        if access.allows(viewer):
            return f"{note.stem} is known already."
        changes: dict[str, Any] = {"reveal": self.session}
        if self._character or "audience" in note.fields or access.barred or self.session is None:
            changes["audience"] = [*known_to, self._character] if self._character else "players"
        if before := {key: note.fields[key] for key in _MARKERS if key in note.fields}:
            changes[_BEFORE] = _typed(before)
        after = access_to(self._change(note, changes), settings)
        if not after.allows(viewer):
            fault = f"players would still not see this, since the strictest marker wins ({after})"
            remedy = "rename, move or edit it"
            raise Refusal(Problem(fault, note.path, 1, remedy=remedy))
        since = "" if self.session is None else f" from session {self.session}"
        return f"{note.stem} is known to {self._character or 'everyone'}{since}."

    def _has_come(self, session: int | None) -> bool:
        return session is None or (self.session is not None and session <= self.session)

    def _hide(self, note: Note, known_to: tuple[str, ...]) -> str:
        when = int(note.text("reveal")) if note.text("reveal") else None
        shared = {fold(name) for name in note.texts("audience")} - {"gm", "dm"}
        if not self._has_come(when) or (when is None and not shared):
            fault = "this has not been revealed, so there is nothing to undo"
            remedy = "to hide a note, add audience: gm"
            raise Refusal(note.problem("reveal", fault, remedy=remedy))
        others = [name for name in known_to if character_name(self._campaign, name) != self._character]
        if self._character and len(others) == len(known_to):
            raise Refusal(
                Problem(f"this was not revealed to {self._character} alone", note.path, 1, remedy="leave out --for")
            )
        before = _typed(note.fields).get(_BEFORE, {})
        if self._character and others:
            changes = dict.fromkeys(_MARKERS) | before if before.get("audience") == others else {"audience": others}
        else:
            # Go back past every reveal to someone from whom it is now, or has since been, taken.
            while known_to and ("reveal" in before or when is None) and isinstance(before.get("audience"), list):
                before = before.get(_BEFORE, {})
            changes = dict.fromkeys(_MARKERS) | before
        after = access_to(self._change(note, changes), self._campaign.settings)
        if after.allows(Audience(session=self.session)):
            after = access_to(self._change(note, changes | {"audience": "gm"}), self._campaign.settings)
        names = after.condition.names if after.condition else ()
        return f"{note.stem} is hidden again" + (f", except from {listed(names)}." if names else ".")

    def _change(self, note: Note, changes: dict[str, Any]) -> Note:
        file = self._campaign.root / note.path
        self.files[file] = edited_fields(file, changes)
        return parse_note(note.path, self.files[file])

    def clue(self, named: NamedClue) -> str:
        """A clue is ticked in its adventure, and told to the players in a note of its own."""
        told = next((note for note in self._notes if note.kind == "clue" and note.text("clue") == named.key), None)
        if told:
            self.note(told)
        elif not self._undo:
            self._tell(named)
        known = not self._undo
        if told and self._undo:
            file = self._campaign.root / told.path
            known = bool(access_to(parse_note(told.path, self.files[file]), self._campaign.settings).condition)
            if not known and told.body.strip() == named.words:  # An edited one is only hidden.
                self.removed.append(file)
        self._tick(named, "x" if known else " ")
        state = "taken back" if self._undo else f"known to {self._character or 'everyone'}"
        return f"Clue {named.name} is {state}: {named.words}"

    def _tell(self, named: NamedClue) -> None:
        title = " ".join(named.words.split()[:7]).rstrip(".,;:")
        fields: dict[str, Any] = {"kind": "clue", "title": title + "…", "clue": named.key, "reveal": self.session}
        everyone = "players" if self.session is None else None
        fields |= {"audience": [self._character] if self._character else everyone, "publish": self._opt_in or None}
        data = note_text(fields, named.words + "\n").encode()
        # Named by its own words alone, since a number would say how many others there are.
        file = self._campaign.root / "Clues" / f"{file_stem(title)}.md"
        while file.exists() or self.files.get(file, data) != data:
            file = file.with_stem(file.stem + " again")
        if access_to(parse_note(f"Clues/{file.name}", data), self._campaign.settings).barred:
            file = file.with_stem(f"Clue {digest(named.words)[:6]}")  # Its first words sound like a secret's name.
            data = note_text(fields | {"title": "A clue"}, named.words + "\n").encode()
        self.files[file] = data

    def _tick(self, named: NamedClue, mark: str) -> None:
        def change(text: str) -> str:
            lines = text.split("\n")
            lines[named.clue.line - 1] = re.sub(r"\[.\]", f"[{mark}]", lines[named.clue.line - 1], count=1)
            return "\n".join(lines)

        file = self._campaign.root / named.adventure.path
        self.files[file] = edited(file, change, self.files.get(file))


def _typed(markers: dict[str, Any]) -> dict[str, Any]:
    """So that a session's number is written back without quotes."""
    return {
        key: _typed(value) if isinstance(value, dict) else int(value) if str(value).isdecimal() else value
        for key, value in markers.items()
        if key in _MARKERS and (key != _BEFORE or isinstance(value, dict))
    }
