"""A person's statistics where they are typed in the note's text, as Dataview's `hp:: 12` or `[STR:: 16]`."""

import re
from collections.abc import Mapping
from typing import Any

from generator.people.statistics import is_statistic
from generator.systems.any import names
from generator.text.inline_fields import InlineField, inline_fields

#: What is typed here is not about the person: a comment, or a task with its `[priority:: 1]`.
_ASIDE = re.compile(r"(?s:%%.*?%%|<!--.*?-->)|(?m:^[ \t>]*[-*+] \[.\] .*)")
_ALSO_SHOWN = ("player", "pronouns", "look", "manner", "motive")


def sheet_fields(text: str) -> list[InlineField]:
    """The fields in a text that belong on a sheet, with their keys in lower case, as the front matter has them."""
    blanked = _ASIDE.sub(lambda aside: re.sub(".", " ", aside[0]), text)
    fields = (field._replace(key=field.key.lower()) for field in inline_fields(blanked))
    return [field for field in fields if field.value and (field.key in _ALSO_SHOWN or is_statistic(*field[:2]))]


def values_in(text: str) -> dict[str, Any]:
    """A field such as `gear` may be repeated, to make a list. Of any other, the first counts."""
    typed: dict[str, list[str]] = {}
    for field in sheet_fields(text):
        typed.setdefault(field.key, []).append(field.value)
    return {
        key: values if len(values) > 1 and names.key_of(key) in names.COLLECTIONS else values[0]
        for key, values in typed.items()
    }


def with_values(text: str, changes: Mapping[str, Any]) -> str:
    """The text with new values for some of the fields that `values_in` finds."""
    firsts = {field.key: field for field in reversed(sheet_fields(text)) if field.key in changes}
    for field in sorted(firsts.values(), key=lambda field: -field.start):
        at = text.index(field.value, text.index("::", field.start))
        text = f"{text[:at]}{changes[field.key]}{text[at + len(field.value) :]}"
    return text
