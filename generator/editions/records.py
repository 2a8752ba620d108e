"""The record on a page, and the text beside it, for each audience."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from generator.campaign.saved import record_of
from generator.campaign.settings import Settings
from generator.editions.fields import public_part
from generator.people.records import public_record
from generator.people.statistics import stat_block_of
from generator.systems import name_of_game
from generator.systems.contract import Public, Record
from generator.text.fences import fences
from generator.text.notes import Note


def players_record(
    note: Note, record: Record | None, text: str, shown: Mapping[str, Any], settings: Settings
) -> tuple[Public | None, str]:
    """The record that players get, and their text without whatever that record now shows.

    `text` has had its secrets cut, and `shown` holds the note's public fields. In a game that keeps every typed
    field, the record is read again from those alone, so nothing else can have a part in it.
    """
    if not record:
        return None, page_text(note, None, text, settings)
    game = settings.games.named(record["system"])
    public = public_record(record, game, shown)
    if game.open_fields:
        keys = public.keys() - {"system"} if public.get("glimpsed") else public.keys()
        own = {key: value for key, value in note.fields.items() if key in keys or key in ("kind", "title")}
        note = replace(note, fields=public_part(own) | dict(shown) | {"kind": note.kind}, body=text)
        if not (record := record_of(note, settings)):
            return None, text
        public = public_record(record, game, shown if public.get("glimpsed") else record)
    return Public(public_part(public)), page_text(note, public, text, settings)


def page_text(note: Note, record: Record | None, text: str, settings: Settings) -> str:
    """A note's text as its page has it. Every line stays where it was.

    A stat block that a person's sheet shows is taken out. The note of the campaign's game ends with its odds.
    """
    if note.kind == "game" and name_of_game(note) == settings.system and not fences(text, "odds"):
        return f"{text}\n\n## At a glance\n\n```odds\n```\n"
    shows_all = record and not record.get("glimpsed") and settings.games.named(record["system"]).open_fields
    if shows_all and (block := stat_block_of(note.fields, text)):
        margins = re.sub(r"(?m)^([ \t>]*).*", r"\1", text[block.start : block.end])
        pointer = "*Their numbers were typed here.*" if ">" in margins else ""  # A callout is not left empty.
        return text[: block.start] + pointer + margins + text[block.end :]
    return text
