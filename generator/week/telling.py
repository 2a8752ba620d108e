"""The edits that record who has been told a note or a block, and that take this back."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from generator.campaign.folder import Campaign
from generator.editions.access import AUDIENCE_BEFORE, TOLD, Access, access_to
from generator.editions.audience import EVERYONE, Audience, Condition, name_key
from generator.editions.cut import mark
from generator.editions.markers.callouts import MARKER
from generator.problems import Problem, Refusal
from generator.text.edits import edited, edited_fields, with_key_renamed
from generator.text.notes import Note, parse_note
from generator.words import listed

#: Format 1 revealed a note by changing its markers, and kept the old ones under this key.
_UNREVEALED = "unrevealed"
_MARKERS = ("audience", "reveal", _UNREVEALED)


class Block(NamedTuple):
    """A secret callout, by the line of the file that it starts on."""

    note: Note
    line: int


class Telling:
    """Gathers edits in `files`, without writing them. `who` is a character's whole name, or `EVERYONE`."""

    def __init__(self, campaign: Campaign, who: str, viewer: Audience, session: int | None) -> None:
        self._campaign, self.who, self._viewer, self.session = campaign, who, viewer, session
        self.files: dict[Path, bytes] = {}

    @property
    def whom(self) -> str:
        return "everyone" if self.who == EVERYONE else self.who

    @property
    def entry(self) -> dict[str, int | str]:
        return {self.who: "now" if self.session is None else self.session}

    def access(self, note: Note) -> Access:
        """With the edits so far."""
        return access_to(self._current(note), self._campaign.settings)

    def _current(self, note: Note) -> Note:
        data = self.files.get(self._campaign.root / note.path)
        return note if data is None else parse_note(note.path, data)

    def _set(self, note: Note, changes: dict[str, Any]) -> None:
        file = self._campaign.root / note.path
        self.files[file] = edited_fields(file, changes, self.files.get(file))

    def _rename(self, note: Note, old: str, new: str) -> None:
        file = self._campaign.root / note.path
        self.files[file] = edited(file, lambda text: with_key_renamed(text, old, new), self.files.get(file))

    def tell(self, note: Note) -> str:
        if self.access(note).allows(self._viewer):
            return f"{note.stem} is known already."
        note = self._current(note)
        self._set(note, {TOLD: _numbered(note.fields.get(TOLD) or {}) | self.entry})
        if not self.access(note).allows(self._viewer) and note.texts("audience"):
            # It is set aside under another name, so that taking this back gives the same bytes as before.
            self._set(note, {AUDIENCE_BEFORE: None})
            self._rename(note, "audience", AUDIENCE_BEFORE)
        if not (after := self.access(note)).allows(self._viewer):
            fault = f"players would still not see this, since the strictest marker wins ({after})"
            raise Refusal(Problem(fault, note.path, 1, remedy="remove that marker"))
        return f"{note.stem} is known to {self.whom}" + (
            "." if self.session is None else f" from session {self.session}."
        )

    def take_back(self, note: Note) -> str:
        note, before = self._current(note), self.access(note)
        told = _numbered(note.fields.get(TOLD) or {})
        if self.who != EVERYONE and before.allows(self._viewer.everyone):
            raise Refusal(Problem(f"this was not revealed to {self.who} alone", note.path, 1, remedy="leave out --for"))
        kept = {name: when for name, when in told.items() if self.who != EVERYONE and not self._is_viewer(name)}
        if kept != told:
            self._set(note, {TOLD: kept or None})
        if not kept and AUDIENCE_BEFORE in note.fields and "audience" not in note.fields:
            self._rename(note, AUDIENCE_BEFORE, "audience")
        if kept == told or self.access(note).allows(self._viewer):
            self._withdraw_markers(self._current(note), was_told=kept != told)
        condition = self.access(note).condition or Condition()
        still = [name for name in condition.characters if self._knows(name, condition)]
        return f"{note.stem} is hidden again" + (f", except from {listed(still)}." if still else ".")

    def _is_viewer(self, name: str) -> bool:
        return name_key(name) in self._viewer.names

    def _knows(self, name: str, condition: Condition) -> bool:
        return self._viewer._replace(names=frozenset([name_key(name)])).meets(condition)

    def _withdraw_markers(self, note: Note, was_told: bool) -> None:
        """Takes back what the note's own `audience` or `reveal` has let them know."""
        access = self.access(note)
        condition = access.condition or Condition()
        knowing = [name for name in condition.names if self._knows(name, condition)]
        is_stated = was_told or "audience" in note.fields or "reveal" in note.fields or AUDIENCE_BEFORE in note.fields
        if not is_stated or not (access.allows(self._viewer) or (knowing and self.who == EVERYONE)):
            fault = f"this has not been revealed to {self.whom}, so there is nothing to undo"
            raise Refusal(note.problem("reveal", fault, remedy="to hide a note, add audience: gm"))
        others = [name for name in knowing if self.who != EVERYONE and not self._is_viewer(name)]
        before = _numbered(note.fields).get(_UNREVEALED)
        before = before if isinstance(before, dict) else {}
        if others and before.get("audience") != others:
            self._set(note, {AUDIENCE_BEFORE if AUDIENCE_BEFORE in note.fields else "audience": others})
            return
        while knowing and not others and isinstance(before.get("audience"), list):
            before = before.get(_UNREVEALED) or {}
        self._set(note, {key: before.get(key) for key in _MARKERS})
        if self.access(note).allows(self._viewer):
            self._set(note, {AUDIENCE_BEFORE if AUDIENCE_BEFORE in note.fields else "audience": "gm"})

    def tell_block(self, block: Block) -> str:
        called = f"The block on line {block.line} of {block.note.stem}"
        if self._viewer.meets(self._condition(block)):
            return f"{called} is known already."
        term = f"{TOLD}={self.who}" + ("" if self.session is None else f"@{self.session}")
        self._set_terms(block, [*self._terms(block), term])
        if not self._viewer.meets(self._condition(block)):
            raise self._not_a_block(block)
        waits = not self.access(block.note).allows(self._viewer)
        return f"{called} is known to {self.whom}" + (", once the note itself is revealed." if waits else ".")

    def take_back_block(self, block: Block) -> str:
        terms = self._terms(block)
        told = [
            term
            for term in terms
            if (one := re.fullmatch(rf"{TOLD}=(.+?)(?:@[0-9]+)?", term))
            and (self.who == EVERYONE or self._is_viewer(one[1]))
        ]
        if not told and not self._viewer.meets(self._condition(block)):
            fault = f"this block has not been revealed to {self.whom}, so there is nothing to undo"
            raise Refusal(Problem(fault, block.note.path, block.line, remedy="check the line"))
        self._set_terms(block, terms := [term for term in terms if term not in told])
        if self.who == EVERYONE and self._viewer.meets(self._condition(block)):
            self._set_terms(block, [term for term in terms if not re.match(r"(?i) *(?:reveal|for) ?[=:]", term)])
        if self._viewer.meets(self._condition(block)):
            fault = f"{self.whom} would still know this block"
            raise Refusal(Problem(fault, block.note.path, block.line, remedy="leave out --for, or edit its marker"))
        return f"The block on line {block.line} of {block.note.stem} is hidden again."

    def _condition(self, block: Block) -> Condition:
        note = self._current(block.note)
        for passage in mark(note.body)[1]:
            if passage.line + note.body_line == block.line:
                return passage.condition
        raise self._not_a_block(block)

    def _marker(self, block: Block) -> re.Match[str]:
        note = self._current(block.note)
        lines = note.body.split("\n")[block.line - note.body_line :] if block.line >= note.body_line else []
        if not lines or not (marker := MARKER.search(lines[0])) or not marker[0].endswith("]"):
            raise self._not_a_block(block)
        return marker

    def _terms(self, block: Block) -> list[str]:
        terms = self._marker(block)["terms"]
        return [] if terms is None else re.split(r"\|(?![^\[]*\]\])", terms)

    def _set_terms(self, block: Block, terms: list[str]) -> None:
        marker, file = self._marker(block), self._campaign.root / block.note.path
        new = marker[0][: marker.end("type") - marker.start()] + "".join(f"|{term}" for term in terms) + "]"

        def change(text: str) -> str:
            lines = text.split("\n")
            lines[block.line - 1] = MARKER.sub(lambda _: new, lines[block.line - 1], count=1)
            return "\n".join(lines)

        self.files[file] = edited(file, change, self.files.get(file))

    def _not_a_block(self, block: Block) -> Refusal:
        remedy = "give the line on which a callout such as > [!gm] starts; `gamerunner check` lists them"
        return Refusal(
            Problem("there is no secret callout here that can be revealed", block.note.path, block.line, remedy=remedy)
        )


def _numbered(fields: Any) -> Any:
    """So that a game session's number is written back without quotes."""
    if isinstance(fields, dict):
        return {key: _numbered(value) for key, value in fields.items()}
    return int(fields) if isinstance(fields, str) and re.fullmatch("[0-9]{1,6}", fields) else fields
