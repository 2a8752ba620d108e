"""Finding every secret in a note's text, and what is left without them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from generator import limits
from generator.editions.audience import Audience
from generator.editions.markers.admonitions import with_callouts
from generator.editions.markers.callouts import secret_callouts, secret_fences
from generator.editions.markers.cells import secret_cells
from generator.editions.markers.definitions import unused_definitions, with_logs_as_text
from generator.editions.markers.dividers import secret_divisions
from generator.editions.markers.lead_ins import secret_lead_ins
from generator.editions.markers.numbering import renumbered
from generator.editions.markers.pairs import paired_secrets
from generator.editions.markers.remarks import secret_remarks
from generator.editions.markers.sections import secret_sections
from generator.editions.markers.span import Span
from generator.editions.markers.tree import Tree
from generator.editions.plug_ins.tidying import LEFT_OUT
from generator.text.blocks import too_deep

_GAP = "\x00"
_LINE_WITH_GAP = re.compile(r"(?m)^.*\x00.*\n?")
_EMPTIED_LINE = re.compile(r"[ \t>]*(?:(?:[-*+]|[0-9]+[.)]|#+)(?: \[.\])?)?[ \t|\x00]*\n?")
#: A gap, with any space that would be doubled, or left before a full stop or at the line's end.
_GAP_AND_SPACES = re.compile(
    r"(?<=[^\s>*-]) \x00[ \x00]*+(?=[.,;:?)\]]|!(?!\[))|(?<![ \t])[ \t]*+\x00[ \t\x00]*+$|(?<![^ ])\x00[ \x00]*|\x00"
)


class Found(NamedTuple):
    """`source` is the note's text with other tools' callouts rewritten as ours, and `spans` are all its secrets.

    `public` is what the audience may read, and `known` the secrets in that which they have been told.
    """

    source: str
    spans: tuple[Span, ...]
    public: str
    known: tuple[Span, ...]


@lru_cache(maxsize=8)
def find_secrets(text: str, audience: Audience, styles: str = "") -> Found:
    """Removing one secret can change how the rest parses, so this goes on until nothing more is found."""
    source = with_logs_as_text(with_callouts(text))
    rest, spans = _Remainder(source), dict[tuple[int, str], Span]()
    for _ in range(limits.DEPTH):
        before, known = rest.text, []
        for find in (lambda text: paired_secrets(text, styles), _labelled_secrets, unused_definitions):
            found = find(rest.text)
            for span in map(rest.in_source, found):
                spans.setdefault((span.start, span.form), span)
            known += [span for span in found if audience.meets(span.condition)]
            rest.remove(span for span in found if not audience.meets(span.condition))
        if rest.text == before:
            return Found(source, tuple(sorted(spans.values(), key=_outer_first)), rest.text, tuple(known))
        rest.renumber(source)
    raise too_deep()


def without_pairs(text: str) -> str:
    """Some text without its comments, spoilers and hidden elements."""
    rest = _Remainder(text)
    rest.remove(span._replace(form="pair") for span in paired_secrets(text))
    return rest.text


def _outer_first(span: Span) -> tuple[int, int]:
    return span.start, -span.end


def _labelled_secrets(text: str) -> list[Span]:
    tree = Tree(text)
    if divisions := [*secret_divisions(tree)]:
        return divisions  # They go first, or the line that closes one would be a label for what follows it.
    finders = secret_callouts, secret_fences, secret_sections, secret_cells, secret_remarks
    spans = [span for find in finders for span in find(tree)]
    return sorted([*spans, *secret_lead_ins(tree, spans)], key=_outer_first)


class _Remainder:
    """What is left of a text, and where each of its characters was."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._origins: range | list[int] = range(len(text) + 1)

    def in_source(self, span: Span) -> Span:
        def stretch(start: int, end: int) -> tuple[int, int]:
            return self._origins[start], self._origins[end - 1] + 1 if end > start else self._origins[start]

        start, end = stretch(span.start, span.end)
        return span._replace(start=start, end=end, inner=stretch(*span.inner))

    def remove(self, spans: Iterable[Span]) -> None:
        """As if they had never been typed: no gap, doubled space or empty line shows where one was."""
        self._replace((span.start, span.end, self._stand_in(span)) for span in sorted(spans, key=_outer_first))
        if _GAP not in self.text:
            return
        closing: list[tuple[int, int, str]] = []
        for line in _LINE_WITH_GAP.finditer(self.text):
            gaps = [(0, len(line[0]))] if _EMPTIED_LINE.fullmatch(line[0]) else []
            gaps = gaps or [gap.span() for gap in _GAP_AND_SPACES.finditer(line[0])]
            closing += [(line.start() + start, line.start() + end, "") for start, end in gaps]
        self._replace(closing)

    def renumber(self, source: str) -> None:
        self._replace(renumbered(self.text, source, self._origins))

    def _stand_in(self, span: Span) -> str:
        if span.form == "plug-in":
            return LEFT_OUT
        if span.form in ("pair", "words", "element"):
            return _GAP
        starts_a_line = self.text[span.start - 1 : span.start] in "\n"
        return "" if starts_a_line else _GAP + "\n" * self.text.endswith("\n", 0, span.end)

    def _replace(self, changes: Iterable[tuple[int, int, str]]) -> None:
        """Makes changes that are in order. One that starts inside another is joined to it."""
        pieces, origins, at = [], list[int](), 0
        for start, end, new in changes:
            if start >= at:
                pieces += [self.text[at:start], new]
                origins += [*self._origins[at:start], *[self._origins[start]] * len(new)]
            at = max(at, end)
        if pieces:
            self.text, self._origins = "".join(pieces) + self.text[at:], [*origins, *self._origins[at:]]
