"""An adventure's clues by name, and the note in which players are told one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.adventures.adventure import Adventure, Clue
from generator.cache import digest
from generator.editions.audience import PLAYERS
from generator.editions.cut import cut
from generator.text.notes import Note
from generator.text.plain import plain
from generator.text.sections import BLOCK_ID

_OUR_ID = "clue-"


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
        return plain(re.sub(r"(?i) ?\(only [^()]*\)", "", cut(self.clue.text, PLAYERS).text))

    @property
    def id(self) -> str:
        """The block id that it has, or that it gets when it is told. It stays with the clue through any edit."""
        return self.clue.id or f"{_OUR_ID}{digest(self.words)[:6]}{digest(self.key)[:2]}"


def named_clues(note: Note, adventure: Adventure) -> Iterator[NamedClue]:
    for scene in adventure.scenes:
        yield from (NamedClue(note, f"{scene.id}/{number}", clue) for number, clue in enumerate(scene.clues, 1))


def note_telling(named: NamedClue, notes: Sequence[Note], clues: Sequence[NamedClue]) -> Note | None:
    """The note that tells players this clue. One that has no id is known by its words, or else by its place."""
    told = [note for note in notes if note.kind == "clue" and note.text("clue")]
    others = {other.words for other in clues if other.key != named.key}
    found = [note for note in told if note.text("clue") == named.clue.id]
    found = found or [note for note in told if note.body.strip() == named.words]
    found = found or [note for note in told if note.text("clue") == named.key and note.body.strip() not in others]
    return found[0] if found else None


def is_unedited(told: Note, named: NamedClue) -> bool:
    words = told.body.strip()
    return words == named.words or told.text("clue").startswith(_OUR_ID + digest(words)[:6])


def with_clue_ticked(text: str, named: NamedClue, told: bool) -> str:
    """The adventure's text with a clue ticked and given its id, or with both taken away."""
    lines, first = text.split("\n"), named.clue.line - 1
    lines[first] = re.sub(r"\[.\]", "[x]" if told else "[ ]", lines[first], count=1)
    last = named.clue.last_line - 1
    if told and not BLOCK_ID.search(lines[last]):
        lines[last] += f" ^{named.id}"
    elif not told and named.id.startswith(_OUR_ID):
        lines[last] = lines[last].replace(f" ^{named.id}", "")
    return "\n".join(lines)
