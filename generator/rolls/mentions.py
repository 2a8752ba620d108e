"""Changing every mention of some names and facts in a file, and nothing else in it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from generator.adventures.wording import starts_sentence
from generator.text.edits import edited, with_fields
from generator.text.front_matter import FENCED, read_front_matter
from generator.words import capital

_BOOKKEEPING = {"kind", "system", "setting", "scheme", "shape", "seed", "rolled", "form", "pronouns", "audience"}
_BOOKKEEPING |= {"starts", "ends"}
#: Ordinary words that are often names too, whether or not the world's own text happens to use them.
_ALSO_WORDS = (
    "art bill black bob brown chase dawn drew faith frank grace grant gray green grey guy hope hunter jack joy june "
    "king little long mark may miles pat penny rich rob rose sharp stone strong sue swift white will wood young"
)
_VERBS = "is was has had does did says said knows knew wants wanted will would can cannot could must"
_AFTER_NAME = re.compile(r"(?:[.!?:|] |\n)\{\w+(?:\.first|\.last)?\} (\w+)")


class Doubts:
    """Tells a name from the same word in another sense: Will Black from "Will the party follow?"."""

    def __init__(self, names: Iterable[str], text: str) -> None:
        """`names` are single words. `text` shows which words are ordinary, and which follow a name in a scheme."""
        ordinary = {*_ALSO_WORDS.split(), *re.findall(r"\b[a-z]+\b", text)}
        self.words = {form for name in names if name.lower() in ordinary for form in (name, name.upper())}
        self._verbs = {*_VERBS.split(), *_AFTER_NAME.findall(text)}

    def is_doubtful(self, text: str, start: int, end: int) -> bool:
        word, before, after = text[start:end], text[max(0, start - 30) : start], text[end : end + 30]
        if word not in self.words:
            return False
        if word.isupper() or re.match(r"[ -][A-Z]", after):
            return True
        if starts_sentence(text, start) or re.search(r"(?:^|\n)#+ $|: $", before):
            following = re.match(r"['’]s\b| (\w+)", after)
            return not following or bool(following[1] and following[1] not in self._verbs)
        earlier = re.search(r"[A-Z]\w+ $", before)
        return bool(earlier and not starts_sentence(text, start - len(earlier[0])))


class Swaps:
    """Exact, whole-word replacements, the longest first. Names to `keep` shield any shorter name within them."""

    def __init__(self, swaps: Mapping[str, str], keep: Iterable[str] = (), doubts: Doubts | None = None) -> None:
        self._doubts = doubts
        self._given = {name: name for name in keep} | dict(swaps)
        # Telegrams are in capitals.
        self._swaps = {old.upper(): new.upper() for old, new in self._given.items() if len(old) > 2} | self._given
        choices = "|".join(map(re.escape, sorted(filter(None, self._swaps), key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W_])(?<!\bO['’])(?:{choices})(?![^\W_])")

    def text(self, text: str) -> str:
        def swap(match: re.Match[str]) -> str:
            new = match[0] if self._is_doubtful(match) else self._swaps[match[0]]
            return capital(new) if new.startswith("the ") and starts_sentence(text, match.start()) else new

        return self._pattern.sub(swap, text)

    def _is_doubtful(self, match: re.Match[str]) -> bool:
        return bool(self._doubts and self._doubts.is_doubtful(match.string, *match.span()))

    def mentions(self, text: str, whole_names: bool = False) -> Iterator[tuple[int, str]]:
        """The line and the word of each mention that is left in doubt, or else of each name of several words."""
        for match in self._pattern.finditer(text):
            changes = self._swaps[match[0]] != match[0]
            if changes and (" " in match[0] and len(match[0]) < 80 if whole_names else self._is_doubtful(match)):
                yield text.count("\n", 0, match.start()) + 1, match[0]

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
        escaped = Swaps(
            {escape(old, quote=False): escape(new, quote=False) for old, new in self._given.items()}, (), self._doubts
        )
        return re.sub(r"(?<=>)[^<>]+(?=<)", lambda words: escaped.text(words[0]), svg)

    def file(self, file: Path) -> bytes:
        change = {".md": self.note, ".svg": self.picture}.get(file.suffix.lower())
        return edited(file, change) if change else file.read_bytes()
