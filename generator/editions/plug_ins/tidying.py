"""Closing the holes that scripts and empty queries leave in the players' text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from generator import limits
from generator.text.blocks import Block, hide_bars, outline

#: Stands where something was left out. No note can hold it, as control characters are dropped.
LEFT_OUT = "\x15"
#: The short codes of the Iconize plug-in, such as `:FasCrown:`, which only it can draw.
ICON = r":(?:Fa[srb]|Li|Ri|Ib|Ra|Ti|Bo|Co|Si|Oc|Fi|Gi)[A-Z0-9][A-Za-z0-9]{0,60}:"

_HOLES = rf"{LEFT_OUT}(?>(?:[ ,;/·–—-]{{0,5}}{LEFT_OUT})*)"
_WRAPPED = re.compile(
    rf"(?<![^\s|>(\[*_=~])((?<!\*)\*{{1,3}}|(?<!_)_{{1,3}}|==|~~) ?{_HOLES} ?\1"
    rf"|[(\"“«] ?{_HOLES} ?[)\"”»]"
    rf"|!?\[\[{_HOLES}(?:\|[^\[\]\n]*)?\]\]"
    rf"|<(\w+)\b[^<>]*> ?{_HOLES} ?</\2>|{LEFT_OUT}{_HOLES}"
)
_MARGIN = r"[ \t>]*+(?:(?:[-*+]|[0-9]{1,9}[.)])(?: \[.\])? +|#+ +)?"
_LABEL = r"(?:[^\n:.!?|\[]{1,60}:[*_ ]{0,4})?"
_EMPTY_LINE = re.compile(rf"{_MARGIN}(?:{ICON} *)?{_LABEL} *{_HOLES}[ .]*(?:<br ?/?> *)?\\?")
_EMPTY_INFOBOX_LINE = re.compile(rf" *>[ >]*\*\*[^*\n]{{1,60}}\*\*[ |]*{_HOLES}[ .]*")
_EMPTY_ROW = re.compile(rf"[ \t>]*+\|?[^|]*(?>(?:\|[ \t]*+(?:{_HOLES}[ \t]*+)?)*)")
_FILLER = re.compile(r"[ \t>]*+(?:\^[\w-]+|[-*_]{3,}|<br ?/?>)?[ \t]*")
_CALLOUT_LINE = re.compile(r"[ \t>]*\[!")
#: What stands before the words of a heading, or of a callout's title.
TITLE_START = re.compile(r"[ \t>]*+(?:(?P<heading>#{1,6} )|(?<=[> ])\[!(?P<type>[^\]|]*+)[^\]]*+\][+-]? *)")


class Title(NamedTuple):
    """The line of a heading or callout, and how many lines above it read the same.

    With no `repeat`, it is the label that starts a line, up to where its value stood.
    """

    line: str
    repeat: int | None


class Tidied(NamedTuple):
    """`lost` are the headings, callouts and labels that went because nothing was left in them."""

    text: str
    lost: tuple[Title, ...] = ()


def tidy(text: str) -> str:
    """Removes each `LEFT_OUT`, and any line, row, table, list, callout or section that holds nothing else."""
    return tidied(text).text


def tidied(text: str) -> Tidied:
    if LEFT_OUT not in text:
        return Tidied(text)
    text = "\n".join(_unwrapped(line) if LEFT_OUT in line else line for line in text.split("\n"))
    note = _Lines(text)
    note.close_holes(outline(text).root)
    return Tidied(note.text(), note.lost_titles())


def titles(lines: Sequence[str]) -> Iterator[tuple[int, Title]]:
    """Each line that is a heading or starts a callout, with its number."""
    seen = Counter[str]()
    for number, line in enumerate(lines):
        if TITLE_START.match(line):
            yield number, Title(line.strip(), seen[line.strip()])
            seen[line.strip()] += 1


def _unwrapped(line: str) -> str:
    """Takes away the emphasis, brackets and elements that hold only marks."""
    for _ in range(limits.DEPTH):
        line, changes = _WRAPPED.subn(LEFT_OUT, line)
        if not changes:
            break
    return line


class _Lines:
    """A text's lines, and which of them go."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._source = text
        self._gone: set[int] = set()

    def _of(self, block: Block) -> range:
        end = block.start + len(self._source[block.start : block.end].rstrip(" \t\n>"))
        return range(bisect_right(self._starts, block.start) - 1, bisect_right(self._starts, max(block.start, end - 1)))

    def _remove_if_emptied(self, whole: range, own: int) -> None:
        """Removes all of some lines if, past the first `own` of them, something has gone and nothing is left."""
        rest = whole[own:]
        if not self._gone.isdisjoint(rest) and all(n in self._gone or _FILLER.fullmatch(self._lines[n]) for n in rest):
            self._gone.update(whole)

    def close_holes(self, block: Block) -> None:
        if LEFT_OUT not in self._source[block.start : block.end] or block.kind == "CodeBlock":
            return
        lines = self._of(block)
        if block.kind == "Table":
            self._gone.update(n for n in lines[2:] if _is_empty_row(self._lines[n]))
            self._remove_if_emptied(lines, 2)
            return
        for child in block.children:
            self.close_holes(child)
        if block.kind in ("Paragraph", "Heading", "HtmlBlock"):
            self._gone.update(n for n in lines if _is_empty_line(self._lines[n]))
        elif block.kind == "Item" and _is_empty_line(self._lines[lines[0]]):
            self._gone.add(lines[0])
            self._gone.update(n for n in lines if _is_empty_line(self._lines[n]))
            if any(n not in self._gone and not _FILLER.fullmatch(self._lines[n]) for n in lines):
                self._gone.discard(lines[0])  # It has items of its own.
        elif block.kind in ("Root", "BlockQuote"):
            self._close_sections(block, lines.stop)
            if block.kind == "BlockQuote":
                self._remove_if_emptied(lines, 1 if _CALLOUT_LINE.match(self._lines[lines[0]]) else 0)

    def _close_sections(self, parent: Block, end: int) -> None:
        ends = [end] * 7
        for heading in reversed([child for child in parent.children if child.kind == "Heading"]):
            own = self._of(heading)
            is_title = parent.kind == "Root" and heading is parent.children[0] and heading.level == 1
            if not is_title:
                self._remove_if_emptied(range(own.start, ends[heading.level]), len(own))
            ends[heading.level :] = [own.start] * (7 - heading.level)

    def lost_titles(self) -> tuple[Title, ...]:
        if not self._gone:
            return ()
        labels = (self._lines[number].partition(LEFT_OUT) for number in sorted(self._gone))
        return (
            *(title for number, title in titles(self._lines) if number in self._gone),
            *(Title(label, None) for label, hole, _ in labels if hole and re.search(r"[^\W\d]", label)),
        )

    def text(self) -> str:
        """What is left, with at most one blank line where something went."""
        kept: list[str] = []
        at_hole = False
        for number, line in enumerate(self._lines):
            if number in self._gone:
                at_hole = True
            elif at_hole and not line.strip(" \t>") and kept and not kept[-1].strip(" \t>"):
                kept[-1] = min(kept[-1].rstrip(), line.rstrip(), key=len)
            else:
                kept.append(_without_marks(line))
                at_hole = at_hole and not line.strip(" \t>")
        text = "\n".join(kept).strip("\n")
        return f"{text}\n" if text.strip() else ""


def _is_empty_line(line: str) -> bool:
    return LEFT_OUT in line and bool(_EMPTY_LINE.fullmatch(line) or _EMPTY_INFOBOX_LINE.fullmatch(line))


def _is_empty_row(line: str) -> bool:
    """A row goes if only its first cell, which is its label, is left."""
    row = hide_bars(line).replace("\\|", "")
    first, _, rest = row.lstrip(" \t>|").partition("|")
    return bool(_EMPTY_ROW.fullmatch(row)) and (LEFT_OUT in rest or first.strip() == LEFT_OUT)


def _without_marks(line: str) -> str:
    if LEFT_OUT not in line:
        return line
    line = re.sub(rf"(?<=[^\s>]) {LEFT_OUT}(?=[ .,;:!?]|$)|(?<![^\s>]){LEFT_OUT} ", "", line)
    return line.replace(LEFT_OUT, "")
