"""`reveal`: telling players a note, a clue or a secret block at once, and taking that back."""

import re
from collections.abc import Sequence
from pathlib import Path

from generator.adventures.notes.reading import read_adventure
from generator.campaign.folder import Campaign
from generator.campaign.saved import note_text, record_of
from generator.editions.access import TOLD, opts_in
from generator.editions.audience import EVERYONE, Audience, name_key
from generator.editions.survey import character_names
from generator.editions.viewers import character_name
from generator.files import file_stem
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.text.edits import edited, write_all
from generator.text.notes import Note
from generator.week.clues import NamedClue, is_unedited, named_clues, note_telling, with_clue_ticked
from generator.week.telling import Block, Telling
from generator.words import fold, listed


def reveal(campaign: Campaign, names: Sequence[str], character: str | None = None, undo: bool = False) -> list[str]:
    """Changes every file or none, and returns a line about each thing named."""
    said, files = reveal_edits(campaign, names, character, undo)
    write_all({file: data for file, data in files.items() if data is not None})
    for file in (file for file, data in files.items() if data is None):
        file.unlink(missing_ok=True)
    return said


def reveal_edits(
    campaign: Campaign,
    names: Sequence[str | Note | NamedClue | Block],
    character: str | None = None,
    undo: bool = False,
) -> tuple[list[str], dict[Path, bytes | None]]:
    """What `reveal` would say, and each file's new bytes, or None to remove it. Nothing is written."""
    job = _Revealing(campaign, character_name(campaign, character) if character else EVERYONE)
    targets = [job.find(name) if isinstance(name, str) else name for name in names]
    said = [job.take_back(target) if undo else job.tell(target) for target in targets]
    return said, {**job.telling.files, **dict.fromkeys(job.removed)}


def session_of_reveals(campaign: Campaign, notes: Sequence[Note]) -> int | None:
    """The current game session or, between `close` and the next `prep`, the one just played."""
    if (current := campaign.settings.session) is None:
        return None
    written = {(note.kind, note.text("session")) for note in notes}
    is_between = ("recap", str(current - 1)) in written and ("prep", str(current)) not in written
    return current - 1 if is_between else current


class _Revealing:
    def __init__(self, campaign: Campaign, who: str) -> None:
        self._campaign = campaign
        self._notes = list(campaign.notes(strict=False))
        self._clues = [
            clue
            for note in self._notes
            if note.kind == "adventure"
            for clue in named_clues(note, read_adventure(note.body, note.body_line))
        ]
        self._opt_in = campaign.settings.is_opt_in(map(opts_in, self._notes))
        ways = {way for way, name in character_names(campaign).items() if name == who} if who != EVERYONE else set()
        viewer = Audience.during(campaign.settings.session)
        viewer = viewer if who == EVERYONE else viewer._replace(names=frozenset([*ways, name_key(who)]))
        self.telling = Telling(campaign, who, viewer, session_of_reveals(campaign, self._notes))
        self.removed: list[Path] = []

    def find(self, name: str) -> Note | NamedClue | Block:
        """A whole name, never a guess: the wrong guess would publish a secret."""
        if (at_line := re.fullmatch(r"(.+):([0-9]{1,7})", name)) and len(notes := self._notes_called(at_line[1])) == 1:
            return Block(notes[0], int(at_line[2]))
        wanted = fold(name)
        found: list[Note | NamedClue] = [*self._notes_called(name)]
        found = found or [clue for clue in self._clues if wanted in (clue.name, fold(clue.key), clue.clue.id)]
        if not found and len(wanted.split()) >= 3:
            found = [clue for clue in self._clues if wanted in fold(clue.words)]
        if len(found) == 1 and wanted:
            return found[0]
        if found and wanted:
            candidates = [f"{one.key}: {one.words}" if isinstance(one, NamedClue) else one.path for one in found]
            raise Misuse(f"'{name}' could be any of these", remedy="\n  ".join(["name one in full:", *candidates]))
        raise Misuse(unknown("note or clue", name, [*(n.stem for n in self._notes), *(c.name for c in self._clues)]))

    def _notes_called(self, name: str) -> list[Note]:
        campaign, wanted = self._campaign, fold(name).strip("[]").removesuffix(".md")
        if (
            len(name) < 200
            and Path(name).is_file()
            and (path := campaign.path_of(Path(name))) in campaign.listing.notes
        ):
            return [campaign.note(path)]
        paths = [path for path in campaign.listing.notes if fold(path) == f"{wanted}.md" and "/" in wanted]
        paths = paths or [path for path in campaign.listing.notes if f"/{fold(path)}".endswith(f"/{wanted}.md")]
        found = [*map(campaign.note, paths)]  # One that cannot be read says why.
        return found or [
            note
            for note in self._notes
            if wanted and wanted in map(fold, (note.text("name"), note.text("title"), *note.texts("aliases")))
        ]

    def tell(self, target: Note | NamedClue | Block) -> str:
        if isinstance(target, Block):
            return self.telling.tell_block(target)
        if isinstance(target, NamedClue):
            return self._tell_clue(target)
        record_of(target, self._campaign.settings)  # Players do not get a person whose numbers cannot be read.
        if self._opt_in and not opts_in(target):
            fault = "this vault is opt-in, so players would still not see this"
            raise Refusal(Problem(fault, target.path, 1, remedy="add publish: true"))
        return self.telling.tell(target)

    def take_back(self, target: Note | NamedClue | Block) -> str:
        if isinstance(target, Block):
            return self.telling.take_back_block(target)
        return self._take_back_clue(target) if isinstance(target, NamedClue) else self.telling.take_back(target)

    def _tell_clue(self, named: NamedClue) -> str:
        """A clue is ticked in its adventure, and told to the players in a note of its own."""
        if told := note_telling(named, self._notes, self._clues):
            self.telling.tell(told)
        elif not named.words:
            fault = "all of this clue is marked as secret, so there is nothing to tell"
            raise Refusal(Problem(fault, named.adventure.path, named.clue.line, remedy="unmark what players learn"))
        else:
            title = " ".join(named.words.split()[:7]).rstrip(".,;:")
            fields = {"kind": "clue", "title": title + "…", "clue": named.id, TOLD: self.telling.entry}
            data = note_text(fields | {"publish": self._opt_in or None}, named.words + "\n").encode()
            # Named by its own words alone, since a number would say how many others there are.
            file = self._campaign.root / "Clues" / f"{file_stem(title)}.md"
            while file.exists() or self.telling.files.get(file, data) != data:
                file = file.with_stem(file.stem + " again")
            self.telling.files[file] = data
        self._tick(named, True)
        return f"Clue {named.name} is known to {self.telling.whom}: {named.words}"

    def _take_back_clue(self, named: NamedClue) -> str:
        told = note_telling(named, self._notes, self._clues)
        if not told:
            known = [clue.name for clue in self._clues if note_telling(clue, self._notes, self._clues)]
            remedy = (
                f"name one that has: {listed(known, 'or')}" if known else "if a note in Clues tells it, name that note"
            )
            fault = f"the clue {named.name} has not been revealed, so there is nothing to undo"
            raise Refusal(Problem(fault, named.adventure.path, named.clue.line, remedy=remedy))
        self.telling.take_back(told)
        if not self.telling.access(told).condition:
            self._tick(named, False)
            if is_unedited(told, named):  # One that the GM has edited is only hidden.
                self.removed.append(self._campaign.root / told.path)
        return f"Clue {named.name} is taken back: {named.words}"

    def _tick(self, named: NamedClue, told: bool) -> None:
        file, files = self._campaign.root / named.adventure.path, self.telling.files
        files[file] = edited(file, lambda text: with_clue_ticked(text, named, told), files.get(file))
