"""Replacing a person or a place throughout a saved adventure, around whatever the user has written in it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from generator.adventures.adventure import linked_names
from generator.adventures.cast import Person, new_name
from generator.adventures.encounters import npc_powers
from generator.adventures.scheme import Slot, read_scheme
from generator.campaign.folder import Campaign, bundled_settings
from generator.campaign.saved import note_text
from generator.chance.seeds import Stream, new_seed
from generator.files import file_stem
from generator.people.fields import fields_of
from generator.people.names import name_words, pronouns_for
from generator.people.rolling import roll_person
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.rolls.adventures import borrowed_text
from generator.rolls.mentions import Swaps
from generator.rolls.world import cast_of, name_of, note_names, person_of, place_of
from generator.systems.contract import Record
from generator.text.edits import write_all
from generator.text.notes import Note, stem_of
from generator.text.plain import plain
from generator.words import capital, fold

_TRAITS = {"look": "Looks", "manner": "Manners", "voice": "Voices", "tell": "Tells"}


class Recast(NamedTuple):
    """`file` is the adventure's note, which moves if a name in its title has changed."""

    file: Path
    names: dict[str, str]


def recast(file: Path, names: Sequence[str], seed: str | None = None) -> Recast:
    """With no `names`, everybody and everywhere. Numbers stay as they are, so the stated odds stay true."""
    campaign = Campaign.around(file)
    if campaign.loose:
        folder = file.resolve().parent
        campaign = Campaign(folder.parent.parent if folder.parent.name == "Adventures" else folder)
    if campaign.bundled:
        raise Refusal(
            Problem("this is a bundled setting", str(file), remedy="copy it with `gamerunner new`, and reroll there")
        )
    job = _Recasting(campaign, campaign.note_in(file))
    chosen = {note.path: note for note in (map(job.find, names) if names else job.members)}
    for note in chosen.values():
        stream = Stream(seed or job.adventure.text("seed") or new_seed(), "recast", note.stem)
        if note.kind == "place":
            job.replace_place(note, stream, asked=bool(names))
        else:
            job.replace_person(note, stream)
    return Recast(job.write(), job.names)


class _Recasting:
    def __init__(self, campaign: Campaign, adventure: Note) -> None:
        self.adventure, self._campaign = adventure, campaign
        setting, system = bundled_settings().get(adventure.text("setting")), adventure.text("system")
        #: Whose names and places are drawn on.
        self._world = Campaign(setting) if setting else campaign if campaign.system else Campaign.choose(system=system)
        notes = list(campaign.notes("villain", "npc", "place", "prop", strict=False))
        titles = {fold(name_of(adventure)), fold(adventure.stem)}
        self._belonging = {note.path for note in notes if not titles.isdisjoint(map(fold, note.texts("adventure")))}
        linked = set(map(fold, [*linked_names(adventure.body), *cast_of(adventure).values()]))
        self._linked = [n for n in notes if n.kind != "prop" and linked & {fold(n.stem), fold(name_of(n))}]
        self.members = [note for note in self._linked if fold(note.text("rank")) != "minion"]
        self._others = {*map(name_of, self._linked), *map(name_of, campaign.notes("character", strict=False))}
        self.names: dict[str, str] = {}
        self._swaps: dict[str, str] = {}
        self._new_notes: dict[str, str] = {}

    def find(self, name: str) -> Note:
        """By slot, by name, or by any part of a name that fits only one."""
        slots, wanted = cast_of(self.adventure), fold(name.strip("[]"))
        exact = fold(slots.get(wanted, wanted))
        found = [note for note in self.members if exact in (fold(note.stem), fold(name_of(note)))]
        if wanted == "villain" and not found:
            found = [n for n in self.members if n.kind == "villain" and fold(n.text("rank")) in ("", "boss")][:1]
        found = found or [note for note in self.members if f" {wanted} " in f" {fold(name_of(note))} "]
        if len(found) > 1:
            raise Misuse(f"'{name}' could be {' or '.join(map(name_of, found))}", remedy="give the whole name")
        if not found:
            raise Misuse(unknown("person or place", name, ["villain", *map(name_of, self.members)]))
        return found[0]

    def replace_person(self, note: Note, stream: Stream) -> None:
        old, context = person_of(note, self._campaign), self._world.context()
        pronouns = old.pronouns or pronouns_for(context.tables, old.bare) or ""
        # A surname stays when kin share it, or a firm.
        shared = " " in old.bare and name_words([old.last]) <= name_words(self._others - {old.name})
        avoid = [self.adventure.body, *self._others, *self._swaps.values()]
        name = new_name(context.tables, stream, pronouns, avoid, note_names(self._campaign), old.last if shared else "")
        new = Person(name, file_stem(name))
        if " " in old.bare or old.bare == old.name:
            self._swaps |= {old.first: new.first, old.last: new.last, old.bare: name}
        else:
            self._swaps[old.bare] = new.last
        name = self.names[old.name] = self._swaps[old.name] = old.name.replace(old.bare, self._swaps[old.bare])
        self._swaps.setdefault(old.note, file_stem(name))

        record = self._rolled(note, name, pronouns, stream)
        for key in _TRAITS:
            # A trait that the adventure does not quote may be the user's own, so it stays.
            if (trait := note.text(key).rstrip(".")) and trait in self.adventure.body and key in record:
                self._swaps[trait] = record[key].rstrip(".")
        if note.path not in self._belonging:
            path = Path(self.adventure.path).with_name(f"{file_stem(name)}.md").as_posix()
            self._new_notes[path] = note_text(self._understudy(old, record) | {"adventure": name_of(self.adventure)})

    def _rolled(self, note: Note, name: str, pronouns: str, stream: Stream) -> Record:
        """Somebody for the same part, whose traits nobody in the cast has."""
        game, context = self._world.game, self._world.context()
        pins = {"name": name, "pronouns": pronouns or "they", "role": note.text("role") or "bystander"}
        if note.kind == "npc" and (slot := self._slot_of(note)):
            pins |= npc_powers(slot, game)
        record = roll_person(game, context, note.kind, f"{stream.below(1 << 48):x}", pins=pins)
        for key, table in _TRAITS.items():
            if key in record:
                taken = {member.text(key) for member in self.members} | set(self._swaps.values())
                record[key] = context.tables.roll(table, stream, taken)
        return record

    def _slot_of(self, note: Note) -> Slot | None:
        """What the scheme asks of the part that somebody plays, if the world still has that scheme."""
        parts = [slot for slot, name in cast_of(self.adventure).items() if fold(name) == fold(note.stem)]
        for scheme in self._world.notes("scheme", strict=False):
            if parts and fold(scheme.stem) == fold(self.adventure.text("scheme")):
                return read_scheme(scheme.body).slots.get(parts[0])
        return None

    def _understudy(self, old: Person, record: Record) -> Record:
        """A new note for the part of one of the campaign's own, whose note is left alone."""
        if record["kind"] == "npc":
            wants = re.search(rf"{re.escape(old.name)}\]\].{{0,80}}? wants (.+?)\.(?: |$)", self.adventure.body, re.M)
            return record | ({"want": capital(plain(wants[1]))} if wants else {})
        tuned = self.adventure.fields.get("villain")
        part = tuned if isinstance(tuned, dict) else old.own or {}
        known = fields_of(self._world.game, "villain")
        identity = {key: record[key] for key in ("kind", "system", "name", "pronouns", *_TRAITS) if key in record}
        return identity | {key: part[key] for key in known if key in part and key not in (*identity, "portrait")}

    def replace_place(self, note: Note, stream: Stream, asked: bool) -> None:
        old, taken = place_of(note), self._others | set(self.names.values())
        places = self._world.notes("place", strict=False)
        free = [n for n in places if fold(n.text("type")) == old.type and name_of(n) not in taken]
        if not free and asked:
            remedy = f"add a note with `kind: place` and `type: {old.type}`"
            raise Refusal(note.problem("type", "there is no other place of this type", remedy=remedy))
        if not free:
            return
        chosen = stream.pick(free)
        new = place_of(chosen)
        self.names[old.name] = new.name
        self._swaps |= {old.note: new.note, old.name: new.name, old.spoken: new.spoken, old.look: new.look}
        quoted = [detail for detail in old.details if detail in self.adventure.body]
        self._swaps |= dict(zip(quoted, stream.shuffled(new.details), strict=False))
        if fold(new.note) not in note_names(self._campaign):
            self._new_notes[chosen.path] = borrowed_text(chosen)

    def write(self) -> Path:
        """Every file changes, or none does. Returns the adventure's note."""
        root, swaps = self._campaign.root, Swaps(self._swaps, self._others)
        moves = {root / path: root / self._renamed(path, swaps) for path in self._paths()}
        files = {new: swaps.file(old) for old, new in moves.items()}
        added = {root / self._renamed(path, swaps): swaps.note(text).encode() for path, text in self._new_notes.items()}
        for file in [*added, *(new for old, new in moves.items() if new != old)]:
            if file.exists():
                raise Refusal(Problem("this file is in the way", str(file), remedy="move it, or use another --seed"))
        write_all(files | added)
        gone = [old for old, new in moves.items() if new != old]
        for old in gone:
            old.unlink()
        for folder in sorted({old.parent for old in gone}, reverse=True):
            with suppress(OSError):  # It is not empty.
                folder.rmdir()
        return moves[root / self.adventure.path]

    @property
    def _folder(self) -> str:
        """The adventure's own folder, with its slash, if it has one."""
        folder = self.adventure.path.rpartition("/")[0]
        return f"{folder}/" if folder.rpartition("/")[2] == self.adventure.stem else ""

    def _paths(self) -> list[str]:
        """The adventure's own files. The campaign's people and places are not among them, wherever they are kept."""
        listing, pitch = self._campaign.listing, fold(self.adventure.text("pitch"))
        lent = {note.path for note in self._linked} - self._belonging
        inside = [path for path in listing.notes + listing.files if self._folder and path.startswith(self._folder)]
        pitches = [path for path in listing.notes if pitch and fold(stem_of(path)) == pitch]
        return sorted({self.adventure.path, *self._belonging, *inside, *pitches} - lent)

    def _renamed(self, path: str, swaps: Swaps) -> str:
        *folders, name = path.split("/")
        if self._folder and path.startswith(self._folder):
            folders[self._folder.count("/") - 1] = file_stem(swaps.text(self.adventure.stem))
        return "/".join([*folders, swaps.text(name).replace("/", " ").replace("\\", " ")])
