"""A campaign: a folder of notes, with all of its secrets."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from generator.campaign.games import default_tables, tables_in, tables_of, written_games
from generator.campaign.note_folder import NoteFolder
from generator.campaign.saved import folders_for, record_of
from generator.campaign.settings import SETTINGS_FILE, Settings, read_settings
from generator.campaign.worlds import CONTENT, NEUTRAL_WORLD, bundled_settings, enclosing_campaign
from generator.chance.tables import Table, Tables
from generator.problems import Misuse, Refusal, unknown
from generator.systems import ANY, Games, game_folders
from generator.systems.contract import PEOPLE, Complete, Context, Game
from generator.text.notes import Note

_NEVER_ROLLS = ("table", "place", "scheme", "event", "prop")


class Campaign(NoteFolder):
    def __init__(self, root: Path, system: str = "", loose: bool = False) -> None:
        """`system` overrides the folder's own. A `loose` folder is no campaign, so it is not searched for notes."""
        super().__init__(root, loose)
        settings = read_settings(self.root)
        title = "" if self.root == NEUTRAL_WORLD.resolve() else settings.title
        self.settings: Settings = replace(settings, title=title, games=Games(written_games(self, settings.system)))
        self._system = system or settings.system
        #: Another folder in which rolls made here are kept. What it holds counts as saved.
        self.saves_to: Path | None = None

    @classmethod
    def choose(cls, setting: str | Path | None = None, system: str | None = None) -> "Campaign":
        """The campaign that `--setting` and `--system` name, or the one that we are in, or else a neutral world."""
        folder = _folder_named(setting) if setting else enclosing_campaign(Path.cwd())
        campaign = cls(folder or NEUTRAL_WORLD, system or "")
        if not system:
            return campaign
        game = campaign.settings.games.chosen(system)
        if folder and campaign._can_play(game.name):
            return campaign
        if setting:
            remedy = f"choose a setting for {game.name}" + (f", such as {game.setting}" if game.setting else "")
            raise Misuse(f"'{setting}' is for {campaign.settings.system}, not {game.name}", remedy=remedy)
        return cls(bundled_settings().get(game.setting, NEUTRAL_WORLD), game.name)

    def _can_play(self, system: str) -> bool:
        """False only if a Python game is asked for in a world that was made for another game, whose tables differ."""
        if system == ANY or system not in game_folders():
            return True
        return self.settings.games.name_for(self.settings.system) in (ANY, system)

    @classmethod
    def around(cls, path: Path) -> "Campaign":
        """The campaign that holds a file or folder, or else one of that folder alone."""
        folder = path if path.is_dir() else path.parent
        root = enclosing_campaign(folder)
        return cls(root) if root else cls(folder, loose=not path.is_dir())

    @property
    def bundled(self) -> bool:
        return self.root.is_relative_to(CONTENT.resolve())

    @cached_property
    def system(self) -> str:
        """The name of the game that is played here. It is `any` if none is set, or one that is not known."""
        return self.settings.games.name_for(self._system)

    @property
    def game(self) -> Game:
        return self.settings.games.named(self.system)

    def context(self, system: str = "") -> Context:
        """What the rules need from here, for the campaign's game or another."""
        system = system or self.system
        tables = self.tables if system == self.system else self._before_defaults(self._own_tables, system)
        return Context(
            tables,
            self.settings.ruleset(system),
            lambda: [record for _, record in self.records + self._kept_elsewhere if record["system"] == system],
            self.settings.magic,
        )

    @cached_property
    def _kept_elsewhere(self) -> list[tuple[Note, Complete]]:
        """A folder that is no campaign may be anything, so only the subfolders that `--save` makes are searched."""
        if not self.saves_to or self.saves_to.resolve() == self.root:
            return []
        whole = enclosing_campaign(self.saves_to)
        roots = [whole] if whole else [self.saves_to / name for name in folders_for(self.game).values()]
        return [saved for root in roots if root.is_dir() for saved in Campaign(root).records]

    def looked_up(self, record: Complete, strict: bool = True) -> Complete:
        """With what it leaves to this campaign's tables. Unless `strict`, a faulty table adds nothing."""
        game, rulings = self.settings.ruleset(record["system"])
        try:
            return Complete(game.look_up(record, rulings, lambda: self.context(game.name).tables))
        except Refusal:
            if strict:
                raise
            return record

    @cached_property
    def records(self) -> list[tuple[Note, Complete]]:
        """Every valid saved roll, complete. `check` and `build` report the others."""
        return self._records_of(*PEOPLE, *(self.paths_by_kind.keys() - {*PEOPLE, *_NEVER_ROLLS}))

    def _records_of(self, *kinds: str) -> list[tuple[Note, Complete]]:
        found = []
        for note in self.notes(*kinds, strict=False):
            try:
                if record := record_of(note, self.settings):
                    found.append((note, self.looked_up(record, strict=False)))
            except Refusal:
                continue
        return found

    @property
    def party(self) -> list[Complete]:
        """Unless every saved roll has been read already, only the characters are."""
        saved = self.records if "records" in vars(self) else self._records_of("character")
        return [r for _, r in saved if r["kind"] == "character" and r["system"] == self.system]

    @property
    def living_party(self) -> list[Complete]:
        return [member for member in self.party if not self.game.is_out(member)]

    @cached_property
    def _own_tables(self) -> list[Table]:
        return tables_of(self)

    def _before_defaults(self, tables: list[Table], system: str) -> Tables:
        return Tables(tables, lambda: default_tables(system, self.settings.games))

    @cached_property
    def tables(self) -> Tables:
        """The tables of `kind: table` notes, and behind them the game's and the genre-neutral ones."""
        return self._before_defaults(self._own_tables, self.system)

    def all_tables(self) -> Tables:
        """Those, and every list and table in any other note."""
        others = [table for note in self.notes(strict=False) if note.kind != "table" for table in tables_in(note)]
        return self._before_defaults(self._own_tables + others, self.system)


def _folder_named(setting: str | Path) -> Path:
    """A folder of the GM's own, or else a bundled setting."""
    bundled = bundled_settings()
    if (Path(setting) / SETTINGS_FILE).is_file() or (Path(setting).is_dir() and setting not in bundled):
        return Path(setting)
    if str(setting).lower() not in bundled:
        raise Misuse(unknown("setting or folder", str(setting), bundled))
    return bundled[str(setting).lower()]
