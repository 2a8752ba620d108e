"""What a campaign has for an adventure to cast: its places, its people and its villains."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from generator.adventures.notes.reading import read_adventure
from generator.adventures.world import Person, Place, World
from generator.campaign.folder import Campaign
from generator.campaign.saved import record_of, stored_of
from generator.campaign.worlds import NEUTRAL_WORLD
from generator.dates import Date
from generator.editions.access import access_to, opts_in
from generator.editions.audience import Audience
from generator.editions.cut import cut
from generator.problems import Refusal
from generator.systems.contract import Record
from generator.text.blocks import item_text, outline
from generator.text.notes import Note, stem_of
from generator.words import fold

_DEAD = re.compile(r"(?i)\W*(?:dead|deceased|killed|slain|destroyed|murdered|died)\b")
_YES, _NO = ("true", "yes"), ("false", "no")
#: An adventure's dates reach at most this many days past its first.
_LONGEST = 9


def name_of(note: Note) -> str:
    return " ".join((note.text("name") or note.text("title") or note.stem).split())


def place_of(note: Note) -> Place:
    """Its secrets are left out, since the look is read aloud."""
    text = cut(note.body, Audience())[0]
    blocks = outline(text).root.children
    paragraphs = (" ".join(text[block.start : block.end].split()) for block in blocks if block.kind == "Paragraph")
    look = next((paragraph for paragraph in paragraphs if not paragraph.startswith("!")), "")
    items = next((block.children for block in blocks if block.kind == "List"), [])
    details = tuple(filter(None, (item_text(text, item) for item in items)))
    return Place(name_of(note), note.stem, fold(note.text("type")), look, details)


def person_of(note: Note, campaign: Campaign) -> Person:
    """Someone described in words alone has no `system`, and so no numbers."""
    record: Record = record_of(note, campaign.settings) or {}
    own = stored_of(note, campaign.settings) or {key: value for key, value in note.fields.items() if key != "system"}
    pronouns = note.text("pronouns").lower().partition("/")[0].strip()
    powers = campaign.settings.games.named(record["system"]).powers if record else ()
    return Person(name_of(note), note.stem, pronouns, own, frozenset(p.field for p in powers if record.get(p.field)))


def is_dead(note: Note, campaign: Campaign) -> bool:
    """Whether somebody is dead or otherwise out of the story, by their game's rules or by a field that says so."""
    said = [note.text(key) for key in ("status", "health", "state", "condition")] + note.texts("tags")
    if note.text("fate") or any(map(_DEAD.match, said)) or note.text("died"):
        return True
    if any(note.text(key).lower() in _YES for key in ("dead", "deceased")) or note.text("alive").lower() in _NO:
        return True
    try:
        record = record_of(note, campaign.settings)
    except Refusal:
        return False  # `check` reports it.
    return bool(record and campaign.settings.games.named(record["system"]).is_out(record))


def is_finished(fields: Mapping[str, object]) -> bool:
    return str(fields.get("finished")).lower() in _YES


def cast_of(adventure: Note) -> dict[str, str]:
    """The note that plays each slot of a rolled adventure."""
    cast = adventure.fields.get("cast")
    return {slot: name for slot, name in cast.items() if isinstance(name, str)} if isinstance(cast, dict) else {}


def note_names(campaign: Campaign) -> set[str]:
    return {fold(stem_of(path)) for path in campaign.listing.notes}


class Stock:
    """A campaign's notes as an adventure draws on them. Each is read only when it is wanted."""

    def __init__(self, campaign: Campaign, taken: Iterable[str] = ()) -> None:
        """`taken` are more notes' names, which no new note may have."""
        self.campaign, self._taken = campaign, taken

    @cached_property
    def adventures(self) -> list[Note]:
        return list(self.campaign.notes("adventure", strict=False))

    @cached_property
    def places(self) -> list[Note]:
        return list(self.campaign.notes("place", strict=False))

    @cached_property
    def sources(self) -> dict[str, str]:
        """The text of every note, unparsed, by its path."""
        found = {}
        for path in self.campaign.listing.notes:
            try:
                found[path] = self.campaign.read(path).decode(errors="replace")
            except Refusal:
                continue  # `check` reports it.
        return found

    @cached_property
    def played(self) -> set[str]:
        """The titles and file names, folded, of the adventures that are finished or have a ticked box."""
        begun = [note for note in self.adventures if is_finished(note.fields) or read_adventure(note.body).has_started]
        return {fold(name) for note in begun for name in (name_of(note), note.stem)}

    @cached_property
    def busy(self) -> set[str]:
        """The file names, folded, of the villains who lead an adventure already."""
        return {fold(cast_of(note).get("villain", "")) for note in self.adventures}

    @cached_property
    def _opt_in(self) -> bool:
        candidates = (self.note(path) for path, text in self.sources.items() if "publish" in text[:4096])
        return self.campaign.settings.is_opt_in(opts_in(note) for note in candidates if note)

    def note(self, path: str) -> Note | None:
        try:
            return self.campaign.note(path)
        except Refusal:
            return None

    def is_hidden(self, note: Note) -> bool:
        """Whether players cannot read a note today. When in doubt, they cannot."""
        settings = self.campaign.settings
        try:
            allowed = access_to(note, settings).allows(Audience.during(settings.session))
        except Refusal:
            return True
        return not allowed or (self._opt_in and not opts_in(note))

    def place(self, note: Note) -> Place:
        return place_of(note)._replace(hidden=self.is_hidden(note))

    def person(self, note: Note) -> Person | None:
        """Nobody, if they are dead or their note is faulty."""
        try:
            person = None if is_dead(note, self.campaign) else person_of(note, self.campaign)
        except Refusal:
            return None
        return person._replace(hidden=self.is_hidden(note)) if person else None

    def world(self) -> World:
        """Without places or people, which depend on what is to be cast."""
        campaign = self.campaign
        notes = note_names(campaign) | set(map(fold, self._taken))
        last_date = max(self._last_days(), default=None)
        settings = campaign.settings
        return World(campaign.game, campaign.context(), settings.calendar, notes=notes, last_date=last_date)

    def free_villains(self) -> list[Person]:
        """The bosses who belong to no adventure and lead none."""
        notes = self.campaign.notes("villain", strict=False)
        free = [n for n in notes if is_boss(n) and not n.fields.get("adventure") and fold(n.stem) not in self.busy]
        return list(filter(None, map(self.person, free)))

    def is_free(self, note: Note) -> bool:
        """Whether somebody belongs to no adventure, or has outlived theirs."""
        titles = [fold(title) for title in note.texts("adventure")]
        return not titles or (note.kind != "villain" and not self.played.isdisjoint(titles))

    def people(self) -> tuple[list[Person], list[Person]]:
        """The NPCs who belong to no adventure, and those who have outlived theirs."""
        notes = list(filter(self.is_free, self.campaign.notes("npc", strict=False)))
        free, survivors = ([n for n in notes if bool(n.texts("adventure")) == has_one] for has_one in (False, True))
        return list(filter(None, map(self.person, free))), list(filter(None, map(self.person, survivors)))

    def notes_called(self, stems: Collection[str]) -> list[Note]:
        paths = [path for path in self.campaign.listing.notes if stem_of(path) in stems]
        return list(filter(None, map(self.note, paths)))

    def is_sample(self, path: str) -> bool:
        """Whether a note is an unchanged copy of one of our neutral world's, and so says nothing of this world."""
        return path in self._samples and self.sources[path].split() == self._samples[path]

    @cached_property
    def _samples(self) -> dict[str, list[str]]:
        neutral = Campaign(NEUTRAL_WORLD)
        return {path: neutral.read(path).decode().split() for path in neutral.listing.notes if path in self.sources}

    def has_own_tables(self, *names: str) -> bool:
        tables = self.campaign.tables
        own = [table for name in names for table in tables.matches(name)[:1] if table in tables.all]
        return len(own) == len(names) and not any(self.is_sample(table.path) for table in own)

    def _last_days(self) -> Iterator[Date]:
        calendar = self.campaign.settings.calendar
        for note in self.adventures:
            if (ends := calendar.read(note.text("ends"))) and ends.month:
                yield ends
            # Adventures saved before they had `ends` give only their first day, in their first line.
            elif (first := re.search(r"Play starts on (.*?)\.\*", note.body)) and (starts := calendar.read(first[1])):
                yield starts._replace(day=starts.day + _LONGEST)


def is_boss(note: Note) -> bool:
    return fold(note.text("rank")) in ("", "boss")
