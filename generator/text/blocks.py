"""Where the blocks of a Markdown text lie, as CommonMark, Obsidian and GitHub read it.

The cut for secrets and the renderer both parse through here, so they cannot disagree.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import pyromark

from generator import limits
from generator.problems import Refusal

#: Stands in for the bar of `[[Note|label]]` while parsing, so that a table does not split the cell there.
BAR = "\x11"
OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_NESTING = {"BlockQuote", "List", "FootnoteDefinition"}
_LABELLED_LINK = re.compile(r"\[\[[^\[\]\n|]*+\|[^\[\]\n]*+\]\]")
_ITEM_MARKER, _MARGIN = re.compile(r"\s*(?:[-*+]|\d+[.)])"), re.compile(r"\n[ \t>]*")
_OPENING_STAR = re.compile(r"\*(?=\*?[a-zA-Z])")
_BAR_AND_DASH = re.compile(r"\|[ :]*-")
_TEXT_UNDER_A_BAR = re.compile(r"\|[^|\n]*+\n[ \t>]*+[^\s|]")
_QUOTES, _DASHES = re.compile(r"[ \t>]*"), re.compile(r"[|: ]*-[-|:\s]*")
_CLOSED = re.compile(r"`{1,2}[^`].*|(`{3}|~{3}).+\1", re.DOTALL)


class Block:
    """`kind` is the parser's name for it, and `info` what the parser knows: a heading's level, a fence's name."""

    __slots__ = ("children", "end", "info", "kind", "start")

    def __init__(self, kind: str, info: Any, start: int, end: int) -> None:
        self.kind, self.info, self.start, self.end = kind, info, start, end
        self.children: list[Block] = []

    @property
    def level(self) -> int:
        return int(self.info["level"][1])

    def walk(self) -> Iterator["Block"]:
        waiting = [self]
        while waiting:
            block = waiting.pop()
            yield block
            waiting += reversed(block.children)


class Outline(NamedTuple):
    root: Block
    #: Fenced blocks and code spans, in order.
    code: list[tuple[int, int]]
    #: The start of each line that ends a table, though no blank line is above it.
    after_tables: list[int]


def hide_bars(text: str) -> str:
    return _LABELLED_LINK.sub(lambda link: link[0].replace("|", BAR), text) if "[[" in text else text


def too_deep() -> Refusal:
    return Refusal(f"this note is nested past the limit of {limits.DEPTH} deep", remedy="flatten it")


@lru_cache(maxsize=4)
def outline(text: str) -> Outline:
    """The tree of a text's blocks. Callers share it, so none may change it."""
    # The parser counts bytes. Structure is all ASCII, so one byte for each character keeps offsets true.
    source = hide_bars(text).encode("ascii", "replace").decode()
    # Emphasis and links would be half of the events. A link may matter only to code and to a definition.
    source = _OPENING_STAR.sub("x", source if "`" in source or "]:" in source else source.replace("](", "]x"))
    parsed = _parsed(source)
    return _with_breaks(source, parsed.after_tables) if parsed.after_tables else parsed


def with_tables_ended(text: str) -> str:
    """With a blank line under each table that lacks one. Obsidian needs none, but the parser does."""
    breaks = outline(text).after_tables if _TEXT_UNDER_A_BAR.search(text) and _BAR_AND_DASH.search(text) else ()
    return "".join(text[start:end] + _blank_line(text, end) for start, end in pairwise([0, *breaks, len(text)]))


def _blank_line(text: str, above: int) -> str:
    """One that leaves the quotations open that the line at that place is in."""
    margin = _QUOTES.match(text, above)
    return f"{margin[0]}\n" if margin and above < len(text) else ""


def _with_breaks(source: str, breaks: list[int]) -> Outline:
    """The outline as if a blank line stood at each of these places."""
    pieces, places = [], list[int]()
    for start, end in pairwise([0, *breaks, len(source)]):
        blank = _blank_line(source, end)
        pieces += [source[start:end], blank]
        places += [*range(start, end), *[end] * len(blank)]
    places.append(len(source))
    root, code, _ = _parsed("".join(pieces))
    for block in root.walk():
        block.start, block.end = places[block.start], places[block.end]
    return Outline(root, [(places[start], places[end]) for start, end in code], breaks)


def _ends_in(table: Block, source: str) -> Iterator[int]:
    """Where text starts under a table, and under any others that follow. The parser takes it all for rows."""
    rows = [source[row.start : row.end] for row in table.children]
    text_at = None
    for block, row, below in zip(table.children, rows, [*rows[1:], ""], strict=True):
        if "|" not in row and not row.startswith("^"):
            text_at = text_at or source.rfind("\n", 0, block.start) + 1
        elif text_at and _DASHES.fullmatch(below):  # Another table starts.
            yield text_at
            text_at = None
        elif row.startswith("|"):  # The table goes on, as it does around a comment.
            text_at = None
    if text_at:
        yield text_at


def _parsed(source: str) -> Outline:
    root = Block("Root", None, 0, len(source))
    block, around, code, tables = root, list[Block](), [], []
    events: Any = pyromark.events_with_range(source, merge_text=True, options=OPTIONS)
    for event, span in events:
        if "Text" in event or type(event) is str:
            continue
        if "End" in event:
            block = around.pop()
        elif "Start" in event:
            around.append(block)
            kind, info = event["Start"], None
            if type(kind) is not str:
                kind, info = kind.popitem()
            if kind not in _INLINE:
                block = Block(kind, info, span["start"], span["end"])
                around[-1].children.append(block)
                if kind == "CodeBlock" and info != "Indented":
                    code.append((block.start, block.end))
                elif kind == "Table":
                    tables.append(block)
                elif kind in _NESTING and sum(outer.kind in _NESTING for outer in around) >= limits.DEPTH:
                    raise too_deep()
        elif "Code" in event:
            code.append((span["start"], span["end"]))
    return Outline(root, code, [end for table in tables for end in _ends_in(table, source)])


def item_text(text: str, item: Block) -> str:
    """A list item's own words on one line, without its marker or the lists inside it."""
    end = next((child.start for child in item.children if child.kind != "Paragraph"), item.end)
    marker = _ITEM_MARKER.match(text, item.start, end)
    return " ".join(_MARGIN.sub(" ", text[marker.end() if marker else item.start : end]).split())


class Lines:
    """Line numbers for offsets that are asked for in order."""

    def __init__(self, text: str, first: int = 1) -> None:
        self._text, self._line, self._at = text, first, 0

    def at(self, offset: int) -> int:
        self._line += self._text.count("\n", self._at, offset) - self._text.count("\n", offset, self._at)
        self._at = offset
        return self._line


def closed_code(text: str, parsed: Outline | None = None) -> list[tuple[int, int]]:
    """Code in which a marker is only text. A fence that is never closed is a slip, and protects nothing."""
    if "`" not in text and "~~~" not in text:
        return []
    code = (parsed or outline(text)).code
    return [(start, end) for start, end in code if _CLOSED.fullmatch(text[start:end].rstrip())]


def without_code(text: str) -> str:
    """The text with its code blanked out, and everything else where it was."""
    pieces, at = [], 0
    for start, end in closed_code(text):
        pieces += [text[at:start], re.sub(r"[^\n]", "·", text[start:end])]
        at = end
    return "".join(pieces) + text[at:]
