"""Converted texts, remembered between editions and between builds."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from generator.cache import Memo, digest
from generator.publish.html.body import Body

#: How many converted texts are held ready. The others are unpickled again when they are wanted.
_MOST_HELD = 2048


def convert_later(text: str, kind: str) -> Body:
    """A build that finds everything in its cache never imports the converter."""
    from generator.publish.html.convert import convert

    return convert(text, kind)


class Bodies:
    """Converted texts. One that two editions share is converted once.

    `alike` gives, for some texts, another that is converted in its place.
    """

    def __init__(self, memo: Memo | None = None, alike: Mapping[str, str] | None = None) -> None:
        self._memo, self._alike = memo or Memo(), alike or {}
        self._recent = lru_cache(_MOST_HELD)(self._load)

    def prepare(self, texts: Iterable[tuple[str, str]]) -> None:
        """Convert many texts at once, on every core. Each comes with its note's kind."""
        jobs = dict.fromkeys(self._job(text, kind) for text, kind in texts)
        self._memo.prepare("Converting", convert_later, {digest(*job): job for job in jobs})

    def of(self, text: str, kind: str = "") -> Body:
        return self._recent(*self._job(text, kind))

    def _job(self, text: str, kind: str) -> tuple[str, str]:
        return self._alike.get(text, text), kind if kind in ("map", "table") else ""

    def _load(self, text: str, mode: str) -> Body:
        key = digest(text, mode)
        self._memo.prepare("Converting", convert_later, {key: (text, mode)})
        body: Body = self._memo.copy_of(key)
        return body
