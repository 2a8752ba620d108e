"""What a card says, and how that breaks into rows. Lines are broken here, so that it is known what fits."""

import re
from collections.abc import Iterator, Sequence
from html import escape, unescape
from itertools import groupby, zip_longest
from math import ceil
from typing import NamedTuple, TypeAlias

from generator.publish.printing.fonts import width, wrap
from generator.systems.sheet import Block, Chart, Facts, Grid, Listing, Prose, Score, Scores, Track

# These match cards.css. Lengths are in millimetres.
FONT, WIDTH = "Alegreya Sans", 52.0
_VALUE, _BOX, _CELL_GAP, _MOST_COLUMNS, _MOST_BOXES = 9.0, 4.3, 1.0, 7, 30
#: Titles that say nothing that the lines under them do not.
_UNTITLED = ("Story", "Details")

_TAG = re.compile(r"<(/?)(\w+)([^<>]*)>")
_TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL)
_RAISED = re.compile(r"<(sup|sub)\b([^<>]*)>(.*?)</\1>", re.DOTALL)
_ON_A_PAGE_ONLY = re.compile(r'<(a|span)\b[^<>]*class="(?:footnote-back|pin)\b[^<>]*>.*?</\1>', re.DOTALL)
_BOLD_CLASS = re.compile(r'class="(badge|creature-name|creature-heading|callout-title|embed-title)')
_NEW_LINE = re.compile(r"p|div|li|h[1-6]|br|hr|pre|blockquote|section|d[dt]|ul|ol")
_BOLD, _ITALIC = re.compile(r"b|strong|h[1-6]|dt"), ("i", "em", "cite")


class Type(NamedTuple):
    """A size in points, with the height of a line and the gap after a paragraph in millimetres."""

    size: float
    leading: float
    gap: float


PLAIN, TIGHT, LARGE = Type(8.5, 3.2, 0.6), Type(8, 2.85, 0.25), Type(9.5, 3.6, 0.6)


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


Line: TypeAlias = tuple[Span, ...]


class Paragraph(NamedTuple):
    """It may stand beside a `value` in large figures."""

    spans: Line
    value: str = ""


class Boxes(NamedTuple):
    """Boxes to tick, each with its label and whether it is ticked."""

    boxes: tuple[tuple[str, bool], ...]


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Content: TypeAlias = Paragraph | Boxes | Table


class Cell(NamedTuple):
    width: float
    lines: tuple[Line, ...]
    centred: bool


class Row(NamedTuple):
    """One strip across a card: lines of text, boxes to tick, or cells of a table under their headings."""

    lines: tuple[Line, ...] = ()
    value: str = ""
    track: tuple[tuple[str, bool], ...] = ()
    cells: tuple[Cell, ...] = ()

    def height(self, kind: Type) -> float:
        lines = max([len(self.lines), *(len(cell.lines) for cell in self.cells)])
        return kind.gap + max(lines * kind.leading, _BOX if self.value or self.track else 0)


def labelled(label: str, text: str, value: str = "") -> Paragraph:
    return Paragraph((Span(label, bold=True), Span(f" {text}")), value)


def block_content(block: Block) -> Iterator[Content]:
    """A block of a sheet, as it is put on a card. Playing cards and runes get cards of their own instead."""
    match block:
        case Scores() if len(block.scores) > 4 and all(len(score.label) < 6 for score in block.scores):
            yield from _score_tables(block.scores)
        case Scores() if len(block.scores) > 5:
            pairs = [labelled(score.label, f"{_in_full(score)}; ").spans for score in block.scores]
            yield _without_last_stop([span for pair in pairs for span in pair])
        case Scores():
            for score in block.scores:
                more = " · ".join(filter(None, (score.odds, score.note)))
                large = len(score.value) < 5
                yield labelled(score.label, more if large else f"{score.value} {more}", (score.value or " ") * large)
        case Track() if len(block.boxes) > _MOST_BOXES:
            yield labelled(block.title, f"{len(block.boxes) - block.marked} of {len(block.boxes)} {block.note}")
        case Track():
            boxes = Boxes(tuple((box, place < block.marked) for place, box in enumerate(block.boxes)))
            if all(len(box) < 3 for box in block.boxes):
                yield from (labelled(f"{block.title} {len(block.boxes)}", block.note), boxes)
            else:
                yield from (boxes, labelled("", block.note))
        case Facts() if block.columns:
            yield labelled(block.title, ", ".join(f"{label} {text}".strip() for label, text in block.facts))
        case Facts():
            yield labelled("" if block.title in _UNTITLED else block.title, "")
            yield from (labelled(label, text) for label, text in block.facts)
        case Listing():
            yield labelled(block.title, "; ".join(filter(None, (*block.items, block.note))))
        case Grid():
            yield from (labelled(block.title, ""), Table(block.header, block.rows), labelled("", block.note))
        case Chart():
            yield labelled(block.title, "; ".join(f"{label} {chance:.0%}" for label, chance in block.bars))
        case Prose():
            yield labelled(block.title, block.text)


def _in_full(score: Score) -> str:
    more = ", ".join(filter(None, (score.odds, score.note)))
    return f"{score.value} ({more})" if more else score.value


def _without_last_stop(spans: Sequence[Span]) -> Paragraph:
    """A paragraph of labelled values that each end in a semicolon, but for the last."""
    return Paragraph((*spans[:-1], *(Span(last.text.removesuffix("; ")) for last in spans[-1:])))


def _score_tables(scores: Sequence[Score]) -> Iterator[Table]:
    """Many scores go side by side, each under its name."""
    across = ceil(len(scores) / ceil(len(scores) / 6))
    for some in (scores[start : start + across] for start in range(0, len(scores), across)):
        yield Table(
            tuple(score.label for score in some),
            (tuple(map(_in_full, some)),),
        )


def note_content(markup: str) -> Iterator[Content]:
    """A note's HTML, as paragraphs that keep their bold and italics, and tables."""
    markup = _ON_A_PAGE_ONLY.sub("", markup)
    markup = _RAISED.sub(_on_the_line, markup)
    start = 0
    for table in _TABLE.finditer(markup):
        yield from _paragraphs(markup[start : table.start()])
        rows = [tuple(map(_words, re.split(r"</t[dh]>", row)[:-1])) for row in table[0].split("</tr>")[:-1]]
        headed = bool(rows) and "<td" not in table[0].partition("</tr>")[0]
        yield Table(rows[0], tuple(rows[1:])) if headed else Table((), tuple(rows))
        start = table.end()
    yield from _paragraphs(markup[start:])


def _on_the_line(raised: re.Match[str]) -> str:
    """A power as 6^2, an index as x_1 and a footnote's mark as [1], since a card's type cannot be made smaller."""
    words = escape(_words(raised[3]))
    if "footnote" in raised[0] or "<a " in raised[3]:
        return f"[{words}]"
    if words in ("st", "nd", "rd", "th"):
        return words
    return ("^" if raised[1] == "sup" else "_") + (words if len(words) == 1 or words.isdecimal() else f"({words})")


def _words(markup: str) -> str:
    return " ".join(unescape(_TAG.sub(lambda tag: " " * (tag[2] == "br"), markup)).split())


def _paragraphs(markup: str) -> Iterator[Paragraph]:
    spans: list[Span] = []
    inside: list[tuple[str, bool]] = []  # The open elements, and whether each is bold.
    lists: list[int] = []  # The next number in each open list, or 0 for bullets.
    marker, start = "", 0
    for tag in _TAG.finditer(markup + "<p>"):
        text, start, name = unescape(markup[start : tag.start()]), tag.end(), tag[2]
        if text.strip() or spans:
            bold, italic = any(bold for _, bold in inside), any(name in _ITALIC for name, _ in inside)
            spans += [Span(marker), Span(text, bold, italic)]
            marker = ""
        if _NEW_LINE.fullmatch(name) and spans:
            yield Paragraph(tuple(spans))
            spans = []
        if tag[1]:
            inside = inside[:-1] if inside and inside[-1][0] == name else inside
            lists = lists[:-1] if name in ("ul", "ol") else lists
        elif name in ("ul", "ol"):
            first = re.search(r'start="([0-9]{1,6})"', tag[3])
            lists.append(0 if name == "ul" else int(first[1]) if first else 1)
        elif name == "li" and lists:
            marker = f"{lists[-1]}. " if lists[-1] else "• "
            lists[-1] += bool(lists[-1])
        elif name in ("p", "span", *_ITALIC) or _BOLD.fullmatch(name):
            inside.append((name, bool(_BOLD.fullmatch(name) or _BOLD_CLASS.search(tag[3]))))


def rows_of(content: Sequence[Content], kind: Type, room: float = WIDTH) -> list[Row]:
    rows: list[Row] = []
    for item in content:
        match item:
            case Paragraph():
                rows.append(Row(broken(item.spans, room - _VALUE * bool(item.value), kind), item.value))
            case Boxes():
                rows += _box_rows(item.boxes, room)
            case Table():
                rows += _table_rows(item, kind, room)
    return [row for row in rows if row.lines or row.track or row.cells]


def broken(spans: Line, room: float, kind: Type) -> tuple[Line, ...]:
    """A paragraph as lines no wider than `room`."""
    letters: list[Span] = []
    for span in spans:
        for letter in re.sub(r"\s", " ", span.text):
            if letter != " " or (letters and letters[-1].text != " "):
                letters.append(span._replace(text=letter))
    text = "".join(letter.text for letter in letters).rstrip()
    lines, start = [], 0
    for line in wrap(text, room, FONT, kind.size, [letter.bold for letter in letters]):
        runs = groupby(letters[start : start + len(line.rstrip())], key=lambda letter: letter[1:])
        lines.append(tuple(Span("".join(letter.text for letter in run), *style) for style, run in runs))
        start += len(line)
    return tuple(lines)


def _box_rows(boxes: Sequence[tuple[str, bool]], room: float) -> Iterator[Row]:
    row: list[tuple[str, bool]] = []
    used = 0.0
    for box in boxes:
        needed = _BOX if len(box[0]) < 3 else width(box[0], FONT, 8) + 2.8
        if row and used + needed > room:
            yield Row(track=tuple(row))
            row, used = [], 0
        row.append(box)
        used += needed
    yield Row(track=tuple(row))


def _table_rows(table: Table, kind: Type, room: float) -> Iterator[Row]:
    """Values under their headings. A table that is too wide for that names each value instead."""
    columns = list(zip_longest(table.header, *table.rows, fillvalue=""))

    def widest(texts: Iterator[str]) -> float:
        return _CELL_GAP + max((width(text, FONT, kind.size, 700) for text in texts), default=0)

    least = [widest(word for cell in column for word in cell.split()) for column in columns]
    if len(columns) > 1 and len(table.rows) == 1 and (sum(least) > room or len(columns) > _MOST_COLUMNS):
        for half in (columns[: (len(columns) + 1) // 2], columns[(len(columns) + 1) // 2 :]):
            header, values = zip(*half, strict=True)
            yield from _table_rows(Table(header, (values,)), kind, room)
    elif sum(least) > room:
        for row in table.rows or ((),):
            pairs = [labelled(name, f"{cell}; ").spans for name, cell in zip_longest(table.header, row, fillvalue="")]
            yield Row(broken(_without_last_stop([span for pair in pairs for span in pair]).spans, room, kind))
    else:
        wanted = [widest(iter(column)) - own + 1 for column, own in zip(columns, least, strict=True)]
        widths = [own + (room - sum(least)) * more / sum(wanted) for own, more in zip(least, wanted, strict=True)]
        centred = [len(table.rows) == 1 or all(len(cell) < 9 for cell in column[1:]) for column in columns]
        strips = [
            [
                broken((Span(text, bold=place == 0),), across - _CELL_GAP + 0.01, kind)
                for place, text in enumerate(column)
            ]
            for column, across in zip(columns, widths, strict=True)
        ]
        for place in range(len(table.rows) + 1):
            if any(strip[place] for strip in strips):
                yield Row(cells=tuple(map(Cell, widths, (strip[place] for strip in strips), centred)))
