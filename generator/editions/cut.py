"""A note's text with its secrets cut out for players, or marked for the GM. Both come from one search for them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

from generator.editions.audience import PLAYERS, Audience, Condition
from generator.editions.markers.admonitions import with_callouts
from generator.editions.markers.callouts import MARKER, ONLY_YOU, REVEALED
from generator.editions.markers.search import find_secrets, without_pairs
from generator.editions.markers.span import Span
from generator.editions.markers.tree import PREFIX, PUBLIC
from generator.editions.plug_ins.tidying import tidy
from generator.problems import Problem
from generator.text.blocks import Lines, closed_code, without_code
from generator.words import capital

#: In the GM's text, these stand around a secret. No note can hold them, as control characters are dropped.
SECRET_OPENS, SECRET_CLOSES = "\x0e", "\x0f"
#: In the GM's text, a callout that players lack has this type, and then says who gets it: `[!secret|GM only]`.
SECRET_CALLOUT = "secret"
#: What the GM's text has in place of one of Templater's commands.
TEMPLATER = "`<%%>`"
_SPARE_LINES = re.compile(r"\n(?:[ \t>]*\n){2,}|\n[ \t>]*[ \t]\n")
_EMPTY_END_OF_QUOTE = re.compile(r"\n(?:[ \t]*>[ \t>]*\n)+(?=\n|\Z)")
#: What a mark must stand after, or before, to leave a block's syntax whole.
_BLOCK_START = re.compile(r"#+ +|\| *|(?<=[> ])\[![^\]\n]*\][+-]? *|(?:```|~~~).*\n")
_BLOCK_END = re.compile(r"(?:\n[ \t>]*(?:[-=*_:| ]*|`{3,}|~{3,}|\^[\w-]+)[ \t]*)*\Z")
_LINE_END = re.compile(r"(?: \^[\w-]+|[ \t]*\|| \{[^{}]*\})?[ \t]*\Z")
_FENCE_END = re.compile(r"(?:```|~~~)[ \t]*\n(?=\n|\Z)")
_UNDERLINE = re.compile(r"(?m)\S *\n[ >]*[-=]+ *$")
_Edit = tuple[int, int, str]


class Cut(NamedTuple):
    """`revealed` holds each block that a game session revealed: the session, and the block as they read it."""

    text: str
    revealed: tuple[tuple[int, str], ...] = ()


class Passage(NamedTuple):
    """A secret as `check` lists it. Its `line` is counted from 0."""

    line: int
    what: str
    condition: Condition = Condition()
    guess: bool = False
    warning: Problem | None = None
    #: It is a script, which nobody is shown.
    plug_in: bool = False


@lru_cache(maxsize=4)
def cut(text: str, audience: Audience, styles: str = "") -> Cut:
    """What a player may read. `styles` is the campaign's own CSS."""
    found = find_secrets(text, audience, styles)
    if found.spans and with_callouts(found.public) != found.public:
        return cut(found.public, audience, styles)  # A comment stood in the middle of a marker.
    public = found.public
    edits = [edit for span in found.known for edit in _as_known(public, span, audience)]
    revealed = []
    for span in found.known:
        if (session := audience.learned_in(span.condition)) is not None and span.what:
            inside = edits[bisect_left(edits, (span.start,)) : bisect_left(edits, (span.end,))]
            block = _edited(
                public[span.start : span.end], [(a - span.start, b - span.start, new) for a, b, new in inside]
            )
            revealed.append((session, _finished(dedent(block))))
    return Cut(_finished(_edited(public, edits)), tuple(revealed))


def cut_line(text: str) -> str:
    """A field of the front matter, without any comment, spoiler or hidden element typed into it."""
    return without_pairs(text).strip() if any(sign in text for sign in ("%", "<", ">", "|", "[/")) else text


def mark(text: str, players: Audience = PLAYERS, styles: str = "") -> tuple[str, list[Passage]]:
    """The GM's text, with every line where it was and marks around what `players` lack, and the secrets in it."""
    found = find_secrets(text, players, styles)
    source, lines = found.source, Lines(found.source, 0)
    passages = [
        Passage(lines.at(span.start), span.what, span.condition, span.guess, span.warning, span.form == "plug-in")
        for span in found.spans
        if span.what
    ]
    long_comments = [s.start for s in found.spans if s.form in ("pair", "element") and "\n" in source[s.start : s.end]]
    edits: list[_Edit] = []
    stretches: list[tuple[int, int]] = []
    for span in found.spans:
        if players.meets(span.condition):
            edits += _as_known(source, span, players)
            continue
        edits += _marks(source, span)
        if span.form == "lines" or _may_be_read_otherwise(source, span, long_comments):
            start = span.inner[0] if span.form == "lines" else span.start
            if stretches and not source[stretches[-1][1] : span.start].strip(" \t\n>"):
                stretches[-1] = stretches[-1][0], max(span.end, stretches[-1][1])
            else:
                stretches.append((start, span.end))
    edits += [edit for start, end in stretches for edit in _around_blocks(source, start, end)]
    return _without_overrulings(_edited(source, edits)), passages


def _as_known(text: str, span: Span, audience: Audience) -> Iterator[_Edit]:
    """A callout's new marker, which does not say who else knows it."""
    if (marker := MARKER.match(text, span.inner[0])) and marker.end() == span.inner[1]:
        yield *span.inner, f"[!{REVEALED if audience.everyone.meets(span.condition) else ONLY_YOU}]"


def _marks(text: str, span: Span) -> Iterator[_Edit]:
    start, end = span.inner
    if span.form == "pair":
        yield span.start, start, SECRET_OPENS + "\n" * text.count("\n", span.start, start)
        yield end, span.end, SECRET_CLOSES + "\n" * text.count("\n", end, span.end)
    elif span.form == "plug-in":
        yield span.start, span.end, TEMPLATER + "\n" * text.count("\n", span.start, span.end)
    elif span.form == "callout":
        yield start, end, f"[!{SECRET_CALLOUT}|{capital(re.sub(r'[][|]', '', str(span.condition)))}]"
    elif span.form == "section":
        at = start + len(text[start:end].rstrip("# "))
        yield at, at, " {.secret}"
    elif span.form == "element" and (name := re.compile(r"<[\w-]+").match(text, span.start)):
        yield name.end(), name.end(), ' class="secret"'  # Of two, HTML keeps the first.
    if span.form in ("words", "element") and text[start:end].strip():
        space = " " * (span.form == "words")  # Emphasis needs one, to start or end beside a mark.
        yield start, start, SECRET_OPENS + space
        yield end, end, space + SECRET_CLOSES


def _may_be_read_otherwise(text: str, span: Span, long_comments: list[int]) -> bool:
    """Whether the converter could end a section or callout sooner than we do, and so needs marks around it too."""
    if span.form not in ("section", "callout"):
        return False
    has_comment = bisect_left(long_comments, span.start) < bisect_left(long_comments, span.end)
    return has_comment or (span.form == "section" and bool(_UNDERLINE.search(text, span.start, span.end)))


def _around_blocks(text: str, start: int, end: int) -> Iterator[_Edit]:
    """Marks around some whole lines, placed so that their lists, tables and fences still parse."""
    first = start + len(text[start:end]) - len(text[start:end].lstrip("\n"))
    if first == 0 or text[first - 1] == "\n":
        first = prefix.end() if (prefix := PREFIX.match(text, first)) else first
    first = opening.end() if (opening := _BLOCK_START.match(text, first)) else first
    tail = max(first, end - 400)
    last = closing.start() if (closing := _BLOCK_END.search(text, tail, end)) else end
    last = ending.start() if (ending := _LINE_END.search(text, max(first, last - 400), last)) else last
    if first < last:
        yield first, first, f"{SECRET_OPENS} "
        # A stat block or diagram must not have a mark in its source, so that goes on the blank line after it.
        after_fence = _FENCE_END.search(text, last, end + 1)
        yield (
            (after_fence.end(), after_fence.end(), SECRET_CLOSES) if after_fence else (last, last, f" {SECRET_CLOSES}")
        )


def _edited(text: str, edits: list[_Edit]) -> str:
    pieces, at = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        if start <= len(text):
            pieces += [text[at:start], new]
            at = max(at, end)
    return "".join(pieces) + text[at:]


def _without_overrulings(text: str) -> str:
    if ".public" not in text:
        return text
    return _edited(text, [(*found.span(), "") for found in PUBLIC.finditer(without_code(text))])


def _finished(text: str) -> str:
    """The number of blank lines must say nothing of what stood between them."""
    return with_regular_gaps(tidy(_without_overrulings(text)))


@lru_cache(maxsize=2)
def with_regular_gaps(text: str) -> str:
    """At most one blank line in a row outside code, and none at the start or end."""
    if _SPARE_LINES.search(text):
        pieces, at = [], 0
        for start, end in [*closed_code(text), (len(text), len(text))]:
            pieces += [_SPARE_LINES.sub(_one_blank_line, text[at:start]), text[start:end]]
            at = end
        text = "".join(pieces)
    text = _EMPTY_END_OF_QUOTE.sub("\n", text) if ">" in text else text
    return text.lstrip("\n").rstrip(" \t\n") + "\n" if text.strip() else ""


def _one_blank_line(blank: re.Match[str]) -> str:
    lines = blank[0].split("\n")[1:-1]
    return "\n" + min((line.rstrip() for line in lines), key=len) + "\n"
