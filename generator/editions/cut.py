"""A note's text with its secrets cut out for players, or marked for the GM."""

import re
from typing import NamedTuple

from generator import limits
from generator.editions import markers
from generator.editions.admonitions import with_callouts
from generator.editions.audience import Audience, Condition
from generator.editions.paired_markers import Span, comments
from generator.editions.plug_ins import plug_ins
from generator.text.blocks import Lines, closed_code, outline, too_deep, without_code
from generator.words import fold

#: In the GM's text, these stand around a secret. No note can hold them, as control characters are dropped.
SECRET_OPENS, SECRET_CLOSES = "\x0e", "\x0f"
_GAP = "\x00"
_EMPTIED_LINE = re.compile(r"[ \t>]*(?:(?:[-*+]|[0-9]+[.)]|#+)(?: \[.\])?)?[ \t|\x00]*")
_DEFINITION = re.compile(
    r"(?m)^[ >]*\[(?!\^)([^\[\]\n]{1,999})\]:[ \t]*\n?[ \t]*(?:<[^<>\n]*>|\S+)"
    r"(?:[ \t]*\n?[ \t]*[\"'(].*[\"')])?[ \t]*(?:\n|\Z)"
)
_LABEL = re.compile(r"\[([^\[\]]{1,999})\](?![\](])")
_SPARE_LINES = re.compile(r"\n(?:[ \t>]*\n){2,}|\n[ \t>]*[ \t]\n")


class Passage(NamedTuple):
    """A secret, or a plug-in's block, as `check` lists it."""

    line: int
    what: str
    condition: Condition
    warning: str
    plug_in: bool = False


def cut(text: str, audience: Audience) -> tuple[str, int | None]:
    """What a player may read, and the latest game session that revealed some of it.

    Cutting one secret can change how the rest parses, so it goes on until nothing more is found.
    """
    latest = None
    for _ in range(limits.DEPTH):
        before = text
        text = with_callouts(_without(text, comments(text)))
        text = _without(text, plug_ins(text))
        pieces, at = [], 0
        for span in markers.blocks(text):
            if span.start < at and span.end <= at:
                continue
            if not audience.meets(span.condition):
                pieces += [text[at : span.start], "" if text[span.start - 1 : span.start] in "\n" else "\n"]
                at = span.end
            elif span.inner[0] >= at:
                pieces += [text[at : span.inner[0]], "[!revealed]"]
                at = span.inner[1]
                if span.condition.session is not None:
                    latest = max(latest or 0, span.condition.session)
        text = _without_unused_definitions("".join(pieces) + text[at:])
        if text == before:
            return _tidy(text), latest
    raise too_deep()


def cut_line(text: str) -> str:
    """A field of the front matter, without any comment typed into it."""
    return _without(text, comments(text)).strip() if "%" in text or "<" in text else text


def _without(text: str, spans: list[Span]) -> str:
    """As if the spans had never been typed: no gap, doubled space or empty line shows where one was."""
    if not spans:
        return text
    ends = [0, *(span.end for span in spans)]
    text = _GAP.join(text[end : span.start] for end, span in zip(ends, spans, strict=False)) + _GAP + text[ends[-1] :]
    lines = []
    for line in text.split("\n"):
        if _GAP in line:
            if _EMPTIED_LINE.fullmatch(line):
                continue
            first, *rest = line.split(_GAP)
            kept = [first]
            for piece in filter(None, rest):
                if not kept[-1] or kept[-1].endswith(" "):
                    piece = piece.lstrip(" ") if piece.strip() else ""
                    if piece[:1] in tuple(".,;:!?)") and piece[:2] != "![" and kept[-1].strip(" >-*"):
                        kept[-1] = kept[-1].removesuffix(" ")
                kept += filter(None, [piece])
            line = "".join(kept) if rest[-1].strip() else "".join(kept).rstrip()
        lines.append(line)
    return "\n".join(lines)


def _without_unused_definitions(text: str) -> str:
    """A footnote or link definition goes when nothing that is left uses it, and a footnote's mark goes with it."""
    if "]:" not in text and "[^" not in text:
        return text
    every = list(outline(text).root.walk())
    visible = without_code(text)
    definitions = [
        (b.start, b.end, "^" + text[b.start + 2 : text.index("]", b.start)])
        for b in every
        if b.kind == "FootnoteDefinition"
    ]
    definitions += [(*found.span(), found[1]) for found in _DEFINITION.finditer(visible)]
    definitions.sort()
    starts = [*(start for start, _, _ in definitions), len(text)]
    ends = [0, *(end for _, end, _ in definitions)]
    inside: dict[str, str] = {}
    for start, end, label in definitions:
        inside[fold(label)] = inside.get(fold(label), "") + visible[start + len(label) : end]
    used: set[str] = set()
    waiting = [visible[end:start] for end, start in zip(ends, starts, strict=True)]
    while waiting:
        for label in map(fold, _LABEL.findall(waiting.pop())):
            if label in inside and label not in used:
                used.add(label)
                waiting.append(inside[label])
    unused = [(start, end) for start, end, label in definitions if fold(label) not in used]
    unused += [mark.span() for mark in re.finditer(r"\[(\^[^\[\]\s]+)\]", visible) if fold(mark[1]) not in inside]
    pieces, at = [], 0
    for start, end in sorted(unused):
        pieces.append(text[at:start])
        at = max(at, end)
    return "".join(pieces) + text[at:]


def _tidy(text: str) -> str:
    """Blank lines made regular outside code, so that their number says nothing of what stood between them."""
    if _SPARE_LINES.search(text):
        pieces, at = [], 0
        for start, end in [*closed_code(text), (len(text), len(text))]:
            pieces += [_SPARE_LINES.sub(_one_blank_line, text[at:start]), text[start:end]]
            at = end
        text = "".join(pieces)
    return text.lstrip("\n").rstrip(" \t\n") + "\n" if text.strip() else ""


def _one_blank_line(blank: re.Match[str]) -> str:
    lines = blank[0].split("\n")[1:-1]
    return "\n" + min((line.rstrip() for line in lines), key=len) + "\n"


def mark(text: str) -> tuple[str, list[Passage]]:
    """The GM's text, with every line where it was, and the secrets in it."""
    passages: list[Passage] = []

    def rewritten(text: str, spans: list[Span]) -> str:
        pieces, at, lines = [], 0, Lines(text, 0)
        for span in spans:
            dropped = span.form == "plug-in"
            passages.append(Passage(lines.at(span.start), span.what, span.condition, span.warning, dropped))
            opener, closer = text[span.start : span.inner[0]], text[span.inner[1] : span.end]
            inside = SECRET_OPENS + "\n" * opener.count("\n") + text[slice(*span.inner)] + SECRET_CLOSES
            pieces += [text[at : span.start], "\n" * text.count("\n", span.start, span.end) if dropped else inside]
            pieces.append("" if dropped else "\n" * closer.count("\n"))
            at = span.end
        return "".join(pieces) + text[at:]

    text = with_callouts(rewritten(text, comments(text)))
    text = rewritten(text, plug_ins(text))
    insertions, lines = [], Lines(text, 0)
    for span in markers.blocks(text):
        passages.append(Passage(lines.at(span.start), span.what, span.condition, span.warning))
        if span.form == "section":
            insertions.append((span.inner[0] + len(text[slice(*span.inner)].rstrip("# ")), " {.secret}"))
        elif span.form == "text":
            insertions += [(span.inner[0], SECRET_OPENS), (span.end - (text[span.end - 1] == "\n"), SECRET_CLOSES)]
    pieces, at = [], 0
    for place, insertion in sorted(insertions):
        pieces += [text[at:place], insertion]
        at = place
    return "".join(pieces) + text[at:], sorted(passages, key=lambda passage: passage.line)
