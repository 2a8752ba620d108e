"""What a campaign's games bring to it: the notes that they are written in, and their default tables."""

from collections.abc import Iterator
from pathlib import Path

from generator.campaign.note_folder import NoteFolder
from generator.campaign.tables import find_tables
from generator.campaign.worlds import NEUTRAL_WORLD
from generator.chance.tables import Table, Tables
from generator.problems import Problem, Refusal
from generator.systems import Games, game_folders, name_of_game
from generator.text.notes import Note
from generator.words import fold


def written_games(folder: NoteFolder, system: str) -> Iterator[Note | Problem]:
    """The folder's game notes. One with neither scores nor a test is only about a game, unless it is our `system`."""
    for path in folder.paths_by_kind.get("game", ()):
        try:
            note = folder.note(path)
        except Refusal as refusal:
            yield from refusal.at(path, 1).problems
            continue
        if note.kind == "game" and (note.fields.keys() & {"scores", "test"} or name_of_game(note) == fold(system)):
            yield note


def game_notes(system: str) -> Path:
    """The folder of a Python game's rules page and tables."""
    return game_folders()[system] / "notes"


def tables_in(note: Note) -> list[Table]:
    try:
        return find_tables(note.body, note.path, note.body_line)
    except Refusal as refusal:
        raise refusal.at(note.path, note.body_line) from None


def tables_of(folder: NoteFolder) -> list[Table]:
    """The tables in a folder's `kind: table` notes."""
    return [table for note in folder.notes("table") for table in tables_in(note)]


def default_tables(system: str, games: Games | None = None) -> Tables:
    """A game's own tables, and behind them the ones that suit any genre."""
    games = games or Games()
    if note := games.note_of(system):
        own = tables_in(note)
    else:
        folder = game_notes(games.name_for(system))
        own = tables_of(NoteFolder(folder)) if folder.is_dir() else []
    return Tables(own, lambda: Tables(tables_of(NoteFolder(NEUTRAL_WORLD))))
