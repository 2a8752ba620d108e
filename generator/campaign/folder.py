"""A campaign: a folder of notes, with all of its secrets."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path

from generator.campaign.listing import MANIFEST as MANIFEST
from generator.campaign.listing import Listing, list_folder
from generator.campaign.saved import FOLDERS, record_of
from generator.campaign.settings import SETTINGS_FILE, Settings, read_settings
from generator.campaign.tables import find_tables
from generator.chance.tables import Table, Tables
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.systems import Games, game_folders
from generator.systems.contract import PEOPLE, Context, Game, Record
from generator.text.notes import Note, parse_note, read_bytes

CONTENT = Path(import_module("generator.content").__path__[0])
NEUTRAL_WORLD = CONTENT / "blank"
_KIND = re.compile(rb"(?im)^[ \t\"']*kind[ \t\"']*:[\s\xc2\xa0\"'\[-]*(\w+)")


def bundled_settings() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(CONTENT.glob(f"*/{SETTINGS_FILE}"))}


def enclosing_campaign(start: Path) -> Path | None:
    """The nearest folder, at or above `start`, that has a settings file or is an Obsidian vault."""
    start = Path(os.path.abspath(start))
    for mark in (SETTINGS_FILE, ".obsidian"):
        for folder in (start, *start.parents):
            if (folder / mark).exists():
                return folder
    return None


def campaign_holding(files: Iterable[Path]) -> Path | None:
    """The campaign of the first of these files that is in one."""
    return next(filter(None, (enclosing_campaign(file.parent) for file in files)), None)


class Campaign:
    def __init__(self, root: Path, system: str = "", loose: bool = False) -> None:
        """`system` overrides the folder's own. A `loose` folder is no campaign, so it is not searched for notes."""
        if not root.is_dir():
            raise Refusal(
                Problem("there is no such folder", str(root), remedy="check the path, or make it with `gamerunner new`")
            )
        self.root = root.resolve()
        self.settings: Settings = read_settings(self.root)
        self.system = system or self.settings.system
        self.loose = loose
        #: Another folder in which rolls made here are kept. What it holds counts as saved.
        self.saves_to: Path | None = None

    @classmethod
    def choose(cls, setting: str | Path | None = None, system: str | None = None) -> "Campaign":
        """The campaign that `--setting` and `--system` name, or else the one that we are in."""
        system = Games().named(system).name if system else ""
        if setting:
            bundled = bundled_settings()
            if (Path(setting) / SETTINGS_FILE).is_file() or (Path(setting).is_dir() and setting not in bundled):
                campaign = cls(Path(setting), system)
            elif str(setting).lower() in bundled:
                campaign = cls(bundled[str(setting).lower()], system)
            else:
                raise Misuse(unknown("setting or folder", str(setting), bundled))
            if system and campaign.settings.system not in ("", system):
                remedy = f"choose a setting for {system}"
                remedy += f", such as {Games().named(system).setting}" if Games().named(system).setting else ""
                raise Misuse(f"'{setting}' is for {campaign.settings.system}, not {system}", remedy=remedy)
            return campaign
        if here := enclosing_campaign(Path.cwd()):
            campaign = cls(here, system)
            if not system or campaign.settings.system in ("", system):
                return campaign
        if system:
            return cls(bundled_settings().get(Games().named(system).setting, NEUTRAL_WORLD), system)
        raise Misuse(f"choose a world with --setting ({', '.join(bundled_settings())}), or run this inside a campaign")

    @classmethod
    def around(cls, path: Path) -> "Campaign":
        """The campaign that holds a file or folder, or else one of that folder alone."""
        folder = path if path.is_dir() else path.parent
        root = enclosing_campaign(folder)
        return cls(root) if root else cls(folder, loose=not path.is_dir())

    @property
    def bundled(self) -> bool:
        return self.root.is_relative_to(CONTENT.resolve())

    @property
    def game(self) -> Game:
        if not self.system:
            remedy = f'add a line such as system = "{self.settings.games.names[0]}" to {SETTINGS_FILE}, or use --system'
            raise Misuse("this campaign names no game", remedy=remedy)
        return self.settings.games.named(self.system)

    def context(self, system: str = "") -> Context:
        """What the rules need from here, for the campaign's game or another."""
        system = system or self.game.name
        tables = self.tables if system == self.system else Tables(self._own_tables, lambda: default_tables(system))
        return Context(
            tables,
            self.settings.ruleset(system),
            lambda: [record for _, record in self.records + self._kept_elsewhere if record["system"] == system],
        )

    @cached_property
    def _kept_elsewhere(self) -> list[tuple[Note, Record]]:
        """A folder that is no campaign may be anything, so only the subfolders that `--save` makes are searched."""
        if not self.saves_to or self.saves_to.resolve() == self.root:
            return []
        whole = enclosing_campaign(self.saves_to)
        roots = [whole] if whole else [self.saves_to / name for name in FOLDERS.values()]
        return [saved for root in roots if root.is_dir() for saved in Campaign(root).records]

    def looked_up(self, record: Record, strict: bool = True) -> Record:
        """With what it leaves to this campaign's tables. Unless `strict`, a faulty table adds nothing."""
        game, rulings = self.settings.ruleset(record["system"])
        try:
            return game.look_up(record, rulings, lambda: self.context(game.name).tables)
        except Refusal:
            if strict:
                raise
            return record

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
    def _kinds(self) -> dict[str, list[str]]:
        """A quick look, so that a roll in a large campaign parses only the notes that it needs."""
        kinds: dict[str, list[str]] = {}
        for path in self.listing.notes:
            try:
                data = self.read(path).replace(b"\r", b"\n").replace(b"\0", b"")
            except Refusal:
                continue
            end = data.find(b"\n---", 8)
            if match := _KIND.search(data, 0, end if end > 0 else 4096):
                kinds.setdefault(match[1].decode().lower(), []).append(path)
        return kinds

    def notes(self, *kinds: str, strict: bool = True) -> Iterator[Note]:
        """The notes of these kinds, or all. Unless `strict`, those that cannot be read are passed over."""
        for path in sorted(p for kind in kinds for p in self._kinds.get(kind, ())) if kinds else self.listing.notes:
            try:
                note = self.note(path)
            except Refusal:
                if strict:
                    raise
                continue
            if not kinds or note.kind in kinds:
                yield note

    @cached_property
    def records(self) -> list[tuple[Note, Record]]:
        """Every valid saved roll, complete. `check` and `build` report the others."""
        found = []
        kinds = {*PEOPLE, *(self._kinds.keys() - {"table", "place", "scheme", "event", "prop"})}
        for note in self.notes(*kinds, strict=False):
            try:
                if record := record_of(note, self.settings):
                    found.append((note, self.looked_up(record, strict=False)))
            except Refusal:
                continue
        return found

    @property
    def party(self) -> list[Record]:
        return [r for _, r in self.records if r["kind"] == "character" and r["system"] == self.system]

    @property
    def living_party(self) -> list[Record]:
        return [member for member in self.party if not self.game.is_out(member)]

    @cached_property
    def _own_tables(self) -> list[Table]:
        return [table for note in self.notes("table") for table in tables_in(note)]

    @cached_property
    def tables(self) -> Tables:
        """The tables of `kind: table` notes, and behind them the game's and the genre-neutral ones."""
        return Tables(self._own_tables, lambda: default_tables(self.system))

    def all_tables(self) -> Tables:
        """Those, and every list and table in any other note."""
        others = [table for note in self.notes(strict=False) if note.kind != "table" for table in tables_in(note)]
        return Tables(self._own_tables + others, lambda: default_tables(self.system))


def tables_in(note: Note) -> list[Table]:
    try:
        return find_tables(note.body, note.path, note.body_line)
    except Refusal as refusal:
        raise refusal.at(note.path, note.body_line) from None


def game_notes(system: str) -> Path:
    return game_folders()[system] / "notes"


def default_tables(system: str) -> Tables:
    folders = [game_notes(system), NEUTRAL_WORLD] if system else [NEUTRAL_WORLD]
    return Tables(table for folder in folders if folder.is_dir() for table in Campaign(folder)._own_tables)
