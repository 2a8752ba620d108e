"""The record on a page, and the text beside it, for each audience."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from generator.campaign.saved import record_of
from generator.campaign.settings import Settings
from generator.editions.page_parts.fields import public_part
from generator.editions.page_parts.stat_blocks import with_stat_blocks_marked, without_stat_blocks
from generator.people.records import public_record
from generator.people.statistics import stat_block_of
from generator.systems import name_of_game
from generator.systems.contract import Public, Record
from generator.text.fences import fences
from generator.text.notes import Note

_KNOWN_BY_SIGHT = ("npc", "villain")


def players_record(
    note: Note, record: Record | None, text: str, shown: Mapping[str, Any], settings: Settings
) -> tuple[Public | None, str]:
    """The record that players get, and their text without whatever that record now shows.

    `text` has had its secrets cut, and `shown` holds the note's public fields. In a game that keeps every typed
    field, the record is read again from those alone, so nothing else can have a part in it.
    """
    if note.kind in _KNOWN_BY_SIGHT:
        text = without_stat_blocks(text)
    if not record:
        return None, _with_odds(note, text, settings)
    game = settings.games.named(record["system"])
    public = public_record(record, game, shown)
    if not game.open_fields:
        return Public(public_part(public)), text
    glimpsed = note.kind in _KNOWN_BY_SIGHT
    keys = (public.keys() - {"system"} if glimpsed else public.keys()) | {"title"}
    own = public_part({key: value for key, value in note.fields.items() if key in keys})
    visible = replace(note, fields=own | dict(shown) | {"kind": note.kind}, body="" if glimpsed else text)
    if not (record := record_of(visible, settings)):
        return None, text
    public = Public(public_part(public_record(record, game, shown if glimpsed else record)))
    return public, text if glimpsed else _without_own_block(visible, text)


def page_text(note: Note, record: Record | None, text: str, settings: Settings) -> str:
    """A note's text as the GM's page has it. Every line stays where it was."""
    if record and settings.games.named(record["system"]).open_fields:
        text = _without_own_block(note, text)
    return with_stat_blocks_marked(text) if note.kind in _KNOWN_BY_SIGHT else _with_odds(note, text, settings)


def _without_own_block(note: Note, text: str) -> str:
    """Takes out the stat block that the person's sheet shows."""
    if not (block := stat_block_of(note.fields, text)):
        return text
    margins = re.sub(r"(?m)^([ \t>]*).*", r"\1", text[block.start : block.end])
    pointer = "*Their numbers were typed here.*" if ">" in margins else ""  # A callout is not left empty.
    return text[: block.start] + pointer + margins + text[block.end :]


def _with_odds(note: Note, text: str, settings: Settings) -> str:
    """The note of the campaign's game ends with a summary of its rules and their odds."""
    if note.kind == "game" and name_of_game(note) == settings.system and not fences(text, "odds"):
        return f"{text}\n\n## At a glance\n\n```odds\n```\n"
    return text
