"""Saved rolls: records kept as the front matter of notes."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from generator.campaign.settings import Settings
from generator.files import file_stem, write_whole
from generator.people.fields import fields_of
from generator.people.records import read_record
from generator.problems import Problem, Refusal, nearest, unknown
from generator.systems import ANY, Games
from generator.systems.contract import PEOPLE, Complete, Game, Record, Stored
from generator.text.notes import Note

FOLDERS = {"character": "Characters", "npc": "People", "villain": "Villains"}
_ON_ANY_NOTE = {"kind", "system", "rolled", "title", "tags", "type", "date", "adventure"}


def folders_for(game: Game) -> dict[str, str]:
    """The folder in which each kind of roll is saved."""
    return FOLDERS | {kind: game.folders.get(kind, f"{kind.capitalize()}s") for kind in game.kinds}


def stored_of(note: Note, settings: Settings) -> Stored | None:
    """A note's fields, if it is a person or another saved roll. Other tools use `kind` and `system` too."""
    game = _game_of(note, settings) if note.kind else None
    if not game:
        return None
    fields = note.fields
    if game.open_fields:
        from generator.people.statistics import has_numbers, with_numbers_in_text

        fields = with_numbers_in_text(note.fields, note.body)
        if note.kind != "character" and not _uses(game, note) and not has_numbers(fields):
            game = settings.games.named(ANY)
    name = note.fields.get("name") or note.text("title") or note.stem
    return Stored(fields | {"kind": note.kind, "system": game.name, "name": name})


def _game_of(note: Note, settings: Settings) -> Game | None:
    """Somebody who is described in words alone is not held to a game's rules. A character still gets a sheet."""
    system = note.text("system") or settings.system
    if note.kind not in PEOPLE and note.kind not in settings.games.kinds_of(system):
        return None
    game = settings.games.named(system)
    if game.open_fields or _uses(game, note):
        return game
    return settings.games.named(ANY) if note.kind == "character" else None


def _uses(game: Game, note: Note) -> bool:
    """Whether a note names its game, or has one of the game's fields."""
    return bool(note.text("system")) or any(field.name in note.fields for field in game.fields)


def record_of(note: Note, settings: Settings) -> Complete | None:
    """The complete record that a note holds, if any."""
    stored = stored_of(note, settings)
    if stored is None:
        return None
    ruleset = settings.ruleset(stored["system"])
    for key, line in note.twice.items():
        if key in fields_of(ruleset.game, note.kind) and ruleset.game.name != ANY:
            raise Refusal(_given_twice(note, key, line))
    try:
        return read_record(stored, ruleset)
    except Refusal as refusal:
        raise placed(refusal, note) from None


def _given_twice(note: Note, key: str, line: int) -> Problem:
    return Problem(f"'{key}' or something in it is given twice", note.path, line, remedy="keep one", code="twice")


def placed(refusal: Refusal, note: Note) -> Refusal:
    """Each problem on the line of its field."""
    return Refusal(*map(note.placed, refusal.problems))


def record_warnings(note: Note, record: Complete, game: Game) -> list[Problem]:
    """What is legal but probably a slip, a misspelt field among them."""
    from difflib import get_close_matches

    known = fields_of(game, record["kind"])
    slips = list(game.warnings(record))
    for key in note.fields.keys() - known.keys() - _ON_ANY_NOTE:
        alike = [name for name in known if name[:2] == key[:2] and name not in note.fields]
        # Where any field is welcome, only one that is very like ours is taken for a slip.
        if get_close_matches(key, alike, cutoff=0.82) if game.open_fields else nearest(key, alike):
            slips.append(unknown("field", key, alike).in_field(key))
    if game.open_fields:
        slips += [_given_twice(note, key, line) for key, line in note.twice.items()]
    return sorted(note.placed(slip).as_warning() for slip in slips)


def note_text(fields: Mapping[str, Any], body: str = "") -> str:
    lines = []
    for key, value in fields.items():
        if value not in (None, ""):
            long_list = isinstance(value, list) and len(str(value)) > 90
            flow = None if isinstance(value, list | dict) and not long_list else False
            lines.append(
                yaml.safe_dump({key: value}, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=10**6)
            )
    return f"---\n{''.join(lines)}---\n{body}"


def save_new(folder: Path, title: str, text: str) -> Path:
    """Write a note under a name that nothing in the folder has, whatever its case."""
    folder.mkdir(parents=True, exist_ok=True)
    for attempt in count(1):
        stem = file_stem(title) + (f" {attempt}" if attempt > 1 else "")
        if any((folder / f"{cased}.md").exists() for cased in (stem, stem.lower(), stem.title())):
            continue
        file = folder / f"{stem}.md"
        try:
            file.touch(exist_ok=False)
        except FileExistsError:
            continue
        try:
            write_whole(file, text.encode())
        except BaseException:
            file.unlink()
            raise
        return file
    raise AssertionError


def save_record(root: Path, record: Record) -> Path:
    folder = FOLDERS.get(record["kind"]) or folders_for(Games().named(record["system"]))[record["kind"]]
    return save_new(root / folder, record.get("name") or record["kind"].capitalize(), note_text(record))
