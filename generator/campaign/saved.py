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
from generator.systems.contract import PEOPLE, Game, Record
from generator.text.notes import Note

FOLDERS = {"character": "Characters", "npc": "People", "villain": "Villains", "runes": "Runes"}
_ON_ANY_NOTE = {"kind", "system", "rolled", "title", "tags", "type", "date", "adventure"}


def stored_of(note: Note, settings: Settings) -> dict[str, Any] | None:
    """A note's fields, if it is a saved roll of one of our games. Other tools use `kind` and `system` too."""
    system = note.text("system").lower() or settings.system
    if not note.kind or system not in settings.games.names:
        return None
    game = settings.games.named(system)
    if note.kind not in (*PEOPLE, *game.kinds):
        return None
    if not note.text("system") and not any(field.name in note.fields for field in game.fields):
        return None  # Somebody who is described in words alone.
    name = note.fields.get("name") or note.text("title") or note.stem
    return note.fields | {"kind": note.kind, "system": system, "name": name}


def record_of(note: Note, settings: Settings) -> Record | None:
    """The complete record that a note holds, if any."""
    stored = stored_of(note, settings)
    if stored is None:
        return None
    for key, line in note.twice.items():
        if key in fields_of(settings.games.named(stored["system"]), note.kind):
            raise Refusal(Problem(f"'{key}' or something in it is given twice", note.path, line, remedy="keep one"))
    try:
        return read_record(stored, settings.ruleset(stored["system"]))
    except Refusal as refusal:
        raise placed(refusal, note) from None


def placed(refusal: Refusal, note: Note) -> Refusal:
    """Each problem on the line of its field."""
    return Refusal(*map(note.placed, refusal.problems))


def record_warnings(note: Note, record: Record, game: Game) -> list[Problem]:
    """What is legal but probably a slip, a misspelt field among them."""
    known = fields_of(game, record["kind"])
    slips = list(game.warnings(record))
    for key in note.fields.keys() - known.keys() - _ON_ANY_NOTE:
        alike = [name for name in known if name[:2] == key[:2] and name not in note.fields]
        if nearest(key, alike):
            slips.append(unknown("field", key, alike).in_field(key))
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
    folder = FOLDERS.get(record["kind"], record["kind"].capitalize() + "s")
    return save_new(root / folder, record.get("name") or record["kind"].capitalize(), note_text(record))
