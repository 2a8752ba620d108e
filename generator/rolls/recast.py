"""Replacing a person or a place throughout a saved adventure, around whatever the user has written in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from generator.adventures.adventure import linked_names
from generator.adventures.casting import new_name
from generator.adventures.composing.entry import excerpt
from generator.adventures.encounters import roll_for_slot
from generator.adventures.notes.reading import read_adventure
from generator.adventures.scheme import Slot, read_scheme
from generator.adventures.world import Person
from generator.campaign.folder import Campaign
from generator.campaign.saved import note_text
from generator.campaign.worlds import bundled_settings
from generator.chance.seeds import Stream, new_seed
from generator.files import file_stem
from generator.people.fields import fields_of
from generator.people.names import name_words, pronouns_for
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.rolls.adventures import borrowed_text
from generator.rolls.entries import Reading
from generator.rolls.mentions import Doubts, Swaps
from generator.rolls.moves import move_notes
from generator.rolls.sorting import quick_sorts
from generator.rolls.world import Stock, cast_of, name_of, note_names, person_of, place_of
from generator.systems.contract import Record
from generator.text.edits import write_all
from generator.text.notes import Note, stem_of
from generator.text.plain import plain
from generator.words import capital, fold

_TRAITS = {"look": "Looks", "manner": "Manners", "voice": "Voices", "tell": "Tells"}


class Recast(NamedTuple):
    """`file` is the adventure's note, which moves if a name in its title has changed.

    `left` has a warning for each mention that was left as it was.
    """

    file: Path
    names: dict[str, str]
    left: list[Problem]


class Rewriting(NamedTuple):
    """What a recasting will write. In `files`, None removes one. `path` is where the adventure's note will be."""

    files: dict[Path, bytes | None]
    path: str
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
    job = Recasting(campaign, campaign.note_in(file))
    job.replace(names, seed)
    return job.write()


class Recasting:
    """`members` are the notes of those who can be replaced. Only `write` changes any file."""

    def __init__(self, campaign: Campaign, adventure: Note) -> None:
        self.adventure, self._campaign = adventure, campaign
        setting, system = bundled_settings().get(adventure.text("setting")), adventure.text("system")
        #: Whose names and places are drawn on.
        self._world = Campaign(setting) if setting else campaign
        if not setting and not campaign.settings.system:
            self._world = Campaign(campaign.root, system)
        notes = list(campaign.notes("villain", "npc", "place", "prop", strict=False))
        # A composed adventure may have cast notes that have no kind. Their slots say what they are.
        slots = {stem: slot for slot, stem in cast_of(adventure).items()}
        for note in Stock(campaign).notes_called(slots.keys() - {note.stem for note in notes}):
            kind = (
                "villain"
                if slots[note.stem] == "villain"
                else "npc"
                if slots[note.stem].startswith("person")
                else "place"
            )
            notes.append(replace(note, fields=note.fields | {"kind": kind}))
        titles = {fold(name_of(adventure)), fold(adventure.stem)}
        self._belonging = {note.path for note in notes if not titles.isdisjoint(map(fold, note.texts("adventure")))}
        linked = set(map(fold, [*linked_names(adventure.body), *cast_of(adventure).values()]))
        self._linked = [n for n in notes if n.kind != "prop" and linked & {fold(n.stem), fold(name_of(n))}]
        self.members = [note for note in self._linked if fold(note.text("rank")) != "minion"]
        self._others = {*map(name_of, self._linked), *map(name_of, campaign.notes("character", strict=False))}
        self.names: dict[str, str] = {}
        self._swaps: dict[str, str] = {}
        self._new_notes: dict[str, str] = {}
        self._told = read_adventure(adventure.body)

    def replace(self, names: Sequence[str], seed: str | None = None) -> None:
        chosen = {note.path: note for note in (map(self.find, names) if names else self.members)}
        for note in chosen.values():
            stream = Stream(seed or self.adventure.text("seed") or new_seed(), "recast", note.stem)
            if note.kind == "place":
                self.replace_place(note, stream, asked=bool(names))
            else:
                self.replace_person(note, stream)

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
        pronouns = old.pronouns or Reading(note, old.name).pronouns or pronouns_for(context.tables, old.bare) or ""
        # A surname stays when kin share it, or a firm.
        shared = " " in old.bare and name_words([old.last]) <= name_words(self._others - {old.name})
        avoid = [self.adventure.body, *self._others, *self._swaps.values()]
        name = new_name(context.tables, stream, pronouns, avoid, note_names(self._campaign), old.last if shared else "")
        new = Person(name, file_stem(name))
        if old.name.startswith("The "):  # A title is the whole of the name.
            self._swaps |= {old.name: name, f"the {old.bare}": name, old.bare: name}
        elif " " in old.bare or old.bare == old.name:
            self._swaps |= {old.first: new.first, old.last: new.last, old.bare: name}
        else:
            self._swaps[old.bare] = new.last
        name = self._swaps.setdefault(old.name, old.name.replace(old.bare, self._swaps[old.bare]))
        self.names[old.name] = name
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
        context = self._world.context()
        pins = {"name": name, "pronouns": pronouns or "they", "role": note.text("role") or "bystander"}
        kind = "villain" if note.kind == "villain" or note.stem == cast_of(self.adventure).get("villain") else "npc"
        slot = (kind == "npc" and self._slot_of(note)) or Slot("", "person")
        record = roll_for_slot(slot, kind, pins, context, f"{stream.below(1 << 48):x}")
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
            actors = [*self._told.cast, *(actor for scene in self._told.scenes for actor in scene.people)]
            want = next((actor.want for actor in actors if plain(actor.name) == old.name and actor.want), "")
            return record | ({"want": capital(plain(want)).rstrip(".")} if want else {})
        tuned = self.adventure.fields.get("villain")
        part = tuned if isinstance(tuned, dict) else old.own or {}
        known = fields_of(self._world.game, "villain")
        identity = {key: record[key] for key in ("kind", "system", "name", "pronouns", *_TRAITS) if key in record}
        return identity | {key: part[key] for key in known if key in part and key not in (*identity, "portrait")}

    def replace_place(self, note: Note, stream: Stream, asked: bool) -> None:
        old, taken = place_of(note), self._others | set(self.names.values())
        stock = Stock(self._world)
        places = filter(
            None, (stock.note(path) for path, sort in quick_sorts(stock.sources).items() if sort == "place")
        )
        free = [n for n in places if fold(n.text("type")) == old.type and name_of(n) not in taken]
        if not free and asked:
            remedy = "add a note with `kind: place`" + f" and `type: {old.type}`" * bool(old.type)
            raise Refusal(note.problem("type", "there is no other place of this type", remedy=remedy))
        if not free:
            return
        chosen = stream.pick(free)
        new = place_of(chosen)
        self.names[old.name] = new.name
        self._swaps |= {old.note: new.note, old.name: new.name, old.spoken: new.spoken, old.look: new.look}
        # A composed adventure quotes more of a note than its look.
        said, new_said = (excerpt(Reading(place, name_of(place)).account) for place in (note, chosen))
        self._swaps |= {said: new_said} if said != old.look else {}
        quoted = [detail for detail in old.details if detail in self.adventure.body]
        self._swaps |= dict(zip(quoted, stream.shuffled(new.details), strict=False))
        if fold(new.note) not in note_names(self._campaign):
            self._new_notes[chosen.path] = borrowed_text(chosen)

    @cached_property
    def _all_swaps(self) -> Swaps:
        """A rolled title holds a name only where the scheme put one, so no word of it is in doubt."""
        certain = Swaps(self._swaps, self._others)
        titles = [name_of(self.adventure), self.adventure.stem, *(scene.title for scene in self._told.scenes)]
        titles += map(stem_of, self._belonging)
        swaps = {title: certain.text(title) for title in titles if self.adventure.text("seed")} | self._swaps
        known = [self.adventure, *self._world.notes("scheme", strict=False), *move_notes(self._world)]
        doubts = Doubts([old for old in self._swaps if " " not in old], "\n".join(note.body for note in known))
        return Swaps({old: new for old, new in swaps.items() if old != new}, self._others, doubts)

    def _left(self, swaps: Swaps, changed: set[Path]) -> Iterator[Problem]:
        """Words that may not be the name, and the names of those who are gone in notes outside the adventure."""
        gone = {name_of(note) for note in self.members if note.path in self._belonging} & self.names.keys()
        gone |= {self.adventure.stem} if swaps.text(self.adventure.stem) != self.adventure.stem else set()
        for path, text in Stock(Campaign(self._campaign.root)).sources.items():
            inside = self._campaign.root / path in changed
            for line, word in dict.fromkeys(swaps.mentions(text, whole_names=not inside)):
                if inside or word in gone:
                    why = "it may not be the name" if inside else "this note is not the adventure's"
                    fault, remedy = f"'{word}' was left, since {why}", "change it yourself if it should follow"
                    yield Problem(fault, path, line, True, remedy, "mention-left")

    def rewriting(self) -> Rewriting:
        root, swaps = self._campaign.root, self._all_swaps
        moves = {root / path: root / self._renamed(path, swaps) for path in self._paths()}
        files = {new: swaps.file(old) for old, new in moves.items()}
        added = {root / self._renamed(path, swaps): swaps.note(text).encode() for path, text in self._new_notes.items()}
        for file in [*added, *(new for old, new in moves.items() if new != old)]:
            if file.exists():
                raise Refusal(Problem("this file is in the way", str(file), remedy="move it, or use another --seed"))
        gone = dict.fromkeys(old for old, new in moves.items() if new != old)
        return Rewriting(gone | files | added, self._renamed(self.adventure.path, swaps), self.names)

    def write(self) -> Recast:
        """Every file changes, or none does."""
        files, path, names = self.rewriting()
        write_all({file: data for file, data in files.items() if data is not None})
        gone = [file for file, data in files.items() if data is None]
        for old in gone:
            old.unlink()
        for folder in sorted({old.parent for old in gone}, reverse=True):
            with suppress(OSError):  # It is not empty.
                folder.rmdir()
        return Recast(self._campaign.root / path, names, list(self._left(self._all_swaps, set(files))))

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
