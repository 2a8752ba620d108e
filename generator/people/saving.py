"""Saving what an action changes in a person's note."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from generator.people.inline_numbers import values_in, with_values
from generator.text.edits import edited, edited_fields
from generator.text.notes import parse_note


def edited_person(file: Path, changes: Mapping[str, Any]) -> bytes:
    """The note's bytes with those fields changed. One that is typed in the text, as `hp:: 9/12`, is changed there."""
    data = file.read_bytes()
    note = parse_note(str(file), data)
    in_text = values_in(note.body).keys() - {key for key, value in note.fields.items() if value != ""}
    inline = {key: value for key, value in changes.items() if key in in_text and isinstance(value, str | int)}

    def change(text: str) -> str:
        *head, body = text.split("\n", note.body_line - 1)
        return "\n".join([*head, with_values(body, inline)])

    data = edited(file, change, data) if inline else data
    rest = {key: value for key, value in changes.items() if key not in inline}
    return edited_fields(file, rest, data) if rest else data
