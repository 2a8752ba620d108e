"""Changing every mention of some names and facts in a file, and nothing else in it."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

from generator.adventures.cast import starts_sentence
from generator.text.edits import edited, with_fields
from generator.text.front_matter import FENCED, read_front_matter
from generator.words import capital

_BOOKKEEPING = ("kind", "system", "setting", "scheme", "shape", "seed", "rolled", "form", "pronouns", "audience")


class Swaps:
    """Exact, whole-word replacements, the longest first. Names to `keep` shield any shorter name within them."""

    def __init__(self, swaps: Mapping[str, str], keep: Iterable[str] = ()) -> None:
        self._given = {name: name for name in keep} | dict(swaps)
        # Telegrams are in capitals.
        self._swaps = {old.upper(): new.upper() for old, new in self._given.items() if len(old) > 2} | self._given
        choices = "|".join(map(re.escape, sorted(filter(None, self._swaps), key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W_])(?<!\bO['’])(?:{choices})(?![^\W_])")

    def text(self, text: str) -> str:
        def swap(match: re.Match[str]) -> str:
            new = self._swaps[match[0]]
            return capital(new) if new.startswith("the ") and starts_sentence(text, match.start()) else new

        return self._pattern.sub(swap, text)

    def value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.value(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.value(item) for item in value]
        return self.text(value) if isinstance(value, str) else value

    def note(self, text: str) -> str:
        """Front matter is changed as values, since a new name may need quotes that the old one did not."""
        fenced = FENCED.match(text)
        head, body = (fenced[0], text[fenced.end() :]) if fenced else ("", text)
        fields = {key: value for key, value in read_front_matter(text).fields.items() if key not in _BOOKKEEPING}
        changes = {key: new for key, value in fields.items() if (new := self.value(value)) != value}
        return with_fields(head, changes) + self.text(body)

    def picture(self, svg: str) -> str:
        """Only what stands between the tags."""
        escaped = Swaps({escape(old, quote=False): escape(new, quote=False) for old, new in self._given.items()})
        return re.sub(r"(?<=>)[^<>]+(?=<)", lambda words: escaped.text(words[0]), svg)

    def file(self, file: Path) -> bytes:
        change = {".md": self.note, ".svg": self.picture}.get(file.suffix.lower())
        return edited(file, change) if change else file.read_bytes()
