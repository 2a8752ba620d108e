"""Converted texts, remembered between editions and between builds."""

from collections.abc import Iterable

from generator.cache import Memo, digest
from generator.publish.html.body import Body


def convert_later(text: str, kind: str) -> Body:
    """A build that finds everything in its cache never imports the converter."""
    from generator.publish.html.convert import convert

    return convert(text, kind)


class Bodies:
    """Converted texts. One that two editions share is converted once."""

    def __init__(self, memo: Memo | None = None) -> None:
        self._memo = memo or Memo()
        self._known: dict[tuple[str, str], Body] = {}

    def prepare(self, texts: Iterable[tuple[str, str]]) -> None:
        """Convert many texts at once, on every core. Each comes with its note's kind."""
        jobs = dict.fromkeys((text, _mode(kind)) for text, kind in texts)
        self._memo.prepare("Converting", convert_later, {digest(*job): job for job in jobs})

    def of(self, text: str, kind: str = "") -> Body:
        job = text, _mode(kind)
        if job not in self._known:
            (self._known[job],) = self._memo.map("Converting", convert_later, {digest(*job): job}).values()
        return self._known[job]


def _mode(kind: str) -> str:
    return kind if kind in ("map", "table") else ""
