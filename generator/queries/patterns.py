"""Regular expressions as JavaScript writes them, stopped if they run away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from time import process_time
from typing import Any

from generator.queries import limits
from generator.queries.values import joined, wrong


@dataclass(frozen=True)
class Pattern:
    source: str
    flags: str = ""

    def __str__(self) -> str:
        return f"/{self.source}/{self.flags}"


@lru_cache(maxsize=256)
def _compiled(pattern: Pattern) -> Any:
    import regex

    if len(pattern.source) > limits.PATTERN:
        raise limits.PastLimit(limits.PATTERN, "characters in a regular expression")
    # The library writes out each counted repeat in full, and no time limit covers that.
    counts = (max(int(count), 1) for count in re.findall(r"\{([0-9]+)", pattern.source))
    if prod(counts) > limits.PATTERN_REPEATS:
        raise limits.PastLimit(limits.PATTERN_REPEATS, "repeats in a regular expression")
    if re.search(r"(?<!\\)\(\?[^:=!<]", pattern.source):  # JavaScript has no recursion, and no flags in a pattern.
        raise wrong(f"'{pattern.source[:60]}' is not a regular expression that Obsidian reads", "correct it")
    flags = sum(flag for letter, flag in {"i": regex.I, "m": regex.M, "s": regex.S}.items() if letter in pattern.flags)
    try:
        return regex.compile(re.sub(r"\\k<(\w+)>", r"\\g<\1>", pattern.source), flags)
    except (regex.error, RecursionError) as error:
        raise wrong(f"'{pattern.source[:60]}' is not a regular expression", "correct it") from error


class Matcher:
    """Runs the regular expressions of one query, which share one allowance of time."""

    def __init__(self) -> None:
        self._seconds_left = limits.PATTERN_SECONDS

    def _matches(self, pattern: Pattern, text: str, every: bool = True) -> list[Any]:
        compiled, started = _compiled(pattern), process_time()
        try:
            found = compiled.finditer(text, timeout=max(self._seconds_left, 0.001))
            matches = list(found) if every else list(filter(None, [next(found, None)]))
        except (TimeoutError, MemoryError):
            self._seconds_left = 0
        self._seconds_left -= process_time() - started
        if self._seconds_left <= 0:
            raise limits.PastLimit(limits.PATTERN_SECONDS, "seconds for regular expressions", code=limits.SLOW)
        return matches

    def test(self, pattern: Pattern, text: str) -> bool:
        return bool(self._matches(pattern, text, every=False))

    def split(self, pattern: Pattern, text: str) -> list[str]:
        pieces, at = [], 0
        for found in self._matches(pattern, text):
            if found[0] or at < found.start() < len(text):
                pieces += [text[at : found.start()], *found.groups("")]
                at = found.end()
        return [*pieces, text[at:]]

    def replace(self, pattern: Pattern, text: str, replacement: str) -> str:
        """Replaces the first match, or every match if the pattern has the flag `g`."""
        parts = re.split(r"\$([$&]|[0-9]{1,2}|<\w+>)", replacement)

        def pieces() -> Iterator[str]:
            at = 0
            for found in self._matches(pattern, text, every="g" in pattern.flags):
                yield text[at : found.start()]
                yield from (_group(found, part) if place % 2 else part for place, part in enumerate(parts))
                at = found.end()
            yield text[at:]

        if len(text) * len(parts) > 10 * limits.STEPS:
            raise limits.PastLimit(limits.STEPS, "steps", code=limits.SLOW)
        return joined(pieces(), "")


def _group(found: Any, name: str) -> str:
    """What `$1`, `$&`, `$<name>` or `$$` stands for."""
    if name == "$":
        return name
    try:
        return found[0 if name == "&" else int(name) if name.isdigit() else name[1:-1]] or ""
    except IndexError:
        return "$" + name
