"""Setting a note's HTML in two columns: what spans them, where a short chapter turns, and references to pages."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from math import ceil

from markupsafe import Markup

from generator.publish.printing.markup import paragraphs, words_in
from generator.publish.scenes.blocks import outermost

_WIDE_COLUMNS = 5
#: How many lines a column is sure to hold, in ordinary and in dense type.
COLUMN_LINES, DENSE_LINES = 48, 60
#: The height of a line in millimetres.
LINE = 4.26
#: A heading and what stands under it stay in one column if they take no more lines than this.
_SHORT_SECTION = 11
#: A list whose items have at most this many letters is set in two halves side by side.
_SHORT_ITEM = 23
#: The items in a pair of such halves. A longer list has several pairs, so that a column can end between them.
_FEWEST_ITEMS, _MOST_ITEMS = 8, 50
_PLAIN_LIST = re.compile(
    r'\s*<(ul|ol)( id="[^"]*")?>((?:\s*<li>(?:(?!<(?:/?li|p|ul|ol|img|div)\b).)*</li>)+)\s*</\1>\s*'
)
#: A line wholly in italics or bold introduces what follows it.
_LEAD_IN = re.compile(r"<p>(?=<(em|strong)>(?:(?!</\1>).){1,400}</\1></p>)")
_HEADING = re.compile(r"\s*<h[1-6]")
_SUBHEADING = re.compile(r"\s*<h[3-6]")
_PICTURE = re.compile(r"\s*(<p>)?<img [^<>]*>(</p>)?\s*")
_REFERENCE = re.compile(
    r'<h[12]\b|<div class="scene-aloud">.*?</div>|<a class="ref" href="([^"]*)">.*?</a>(?:(?:\'|’|&#39;)s\b)?',
    re.DOTALL,
)


def _is_wide(block: str) -> bool:
    if re.fullmatch(r'\s*(<p>)?<img class="wide"[^<>]*>(</p>)?\s*', block) or block.lstrip().startswith("<figure"):
        return True
    return block.lstrip().startswith('<div class="table"') and _cells(block) >= _WIDE_COLUMNS


def is_picture(block: str) -> bool:
    """Whether it is one picture that fits in a column."""
    return bool(_PICTURE.fullmatch(block)) and not _is_wide(block)


def _cells(table: str) -> int:
    """How many cells are in a table's first row."""
    return len(re.findall("</t[dh]>", table.partition("</tr>")[0]))


def _lines(block: str) -> float:
    """Roughly how many lines of a column it takes. What spans both columns counts twice."""
    if block.startswith('<div class="together">'):
        return sum(map(_lines, outermost(block.removeprefix('<div class="together">').removesuffix("</div>"))))
    if block.startswith('<div class="bare-headings">'):
        return 1 + len(words_in(block)) / 53
    items, pictures = block.count("<li") + block.count("<tr"), block.count("<img")
    if _is_wide(block):
        return 68 * pictures + 2.3 * items + len(words_in(block)) / 90
    letters, gap = (49, 0.17) if items else (53, 0.4)
    text = sum(ceil(len(words) / letters) + gap for words in paragraphs(block))
    text /= 2 if block.startswith('<div class="halves">') else 1
    headings = 1.4 * block.count("<h2") + 0.5 * len(re.findall("<h[3-6]", block))
    return text + headings + 3 * block.count('"stat-block"') + 18 * pictures


def _blocks(markup: str) -> list[str]:
    """The outermost elements. Subheadings with nothing under them, as a template leaves them, are run together."""
    blocks = outermost(markup)
    bare = [
        bool(_SUBHEADING.match(block) and (not after or _HEADING.match(after)))
        for block, after in pairwise([*blocks, ""])
    ]
    found: list[str] = []
    for are_bare, group in groupby(zip(bare, blocks, strict=True), key=lambda pair: pair[0]):
        run = [block for _, block in group]
        found += [f'<div class="bare-headings">{" · ".join(run)}</div>'] if are_bare and run[2:] else run
    return found


def lines_in(markup: str) -> float:
    """Roughly how many lines of a column some HTML takes."""
    return sum(_lines(piece) for block in _blocks(markup) for piece in _in_halves(block))


def _in_halves(block: str) -> list[str]:
    """A long list of short items, such as a table of names, as pairs of lists side by side."""
    if not (found := _PLAIN_LIST.fullmatch(block)):
        return [block]
    tag, items = found[1], re.findall("<li>(.*?)</li>", found[3])
    if len(items) < _FEWEST_ITEMS or max(len(words_in(item)) for item in items) > _SHORT_ITEM:
        return [block]
    # Numbers and bullets are written into the items, which WeasyPrint sets in half the time.
    figures = len(str(len(items)))
    signs = [f"{n:\u2007>{figures}}." if tag == "ol" else "•" for n in range(1, len(items) + 1)]
    items = [f"<li>{sign}\u2002{item}</li>" for sign, item in zip(signs, items, strict=True)]
    length = ceil(len(items) / 2 / ceil(len(items) / _MOST_ITEMS))
    lists = [
        f"<{tag}{'' if start else found[2] or ''}>{''.join(items[start : start + length])}</{tag}>"
        for start in range(0, len(items), length)
    ]
    return [f'<div class="halves">{"".join(lists[n : n + 2])}</div>' for n in range(0, len(lists), 2)]


def _kept_together(blocks: list[str]) -> Iterator[str]:
    """Joins a heading to a section that is short or is one picture, so that the two are never parted."""
    starts = [place for place, block in enumerate(blocks) if not place or _HEADING.match(block)]
    for start, end in pairwise([*starts, len(blocks)]):
        section = blocks[start:end]
        kept = len(section) if sum(map(_lines, section)) <= _SHORT_SECTION else 0
        kept = 2 if section[1:] and is_picture(section[1]) else kept
        if kept > 1 and _HEADING.match(section[0]):
            section[:kept] = [f'<div class="together">{"".join(section[:kept])}</div>']
        yield from section


def _halved(blocks: list[str], column: int) -> list[str]:
    """Marks where a chapter of less than a page turns to its second column, for an engine that has no columns."""
    ends = list(accumulate(map(_lines, blocks)))
    if len(blocks) < 2 or ends[-1] > 2 * column:
        return blocks

    def fault(turn: int) -> float:
        after_heading = re.match(r"\s*(<h[1-6]|<p class=.(badge|lead-in))", blocks[turn - 1])
        at_heading = re.match(r'\s*(<h[1-6]|<div class="(stat-block|together))', blocks[turn])
        return abs(ends[turn - 1] - ends[-1] / 2 - 1) + 1000 * bool(after_heading) + 4 * (not at_heading)

    turn = min((turn for turn in range(1, len(blocks)) if ends[turn - 1] <= column), key=fault, default=0)
    return [*blocks[:turn], '<div class="turn"></div>', *blocks[turn:]] if turn and fault(turn) < 1000 else blocks


def with_page_numbers(markup: str) -> str:
    """Leaves a gap for the page's number after the first link to each note under each heading.

    What a scene has to be read aloud is left clear.
    """
    seen: set[str] = set()

    def once(found: re.Match[str]) -> str:
        if found[0].startswith("<h"):
            seen.clear()
        elif found[1] and found[1] not in seen:
            seen.add(found[1])
            return f'{found[0]}<a class="page-number reference" href="{found[1]}">\u00a0</a>'
        return found[0]

    return _REFERENCE.sub(once, markup)


def bookmarked(markup: str, about: str = "") -> str:
    """Gives the first second-level heading a bookmark, with the words that say where a scene is."""

    def marked(heading: re.Match[str]) -> str:
        marks = f'data-section="{Markup.escape(words_in(heading[0]))}"'
        marks += f' data-about="{Markup.escape(about)}"' if about else ""
        return heading[0].replace("<h2", f"<h2 {marks}", 1)

    return re.sub(r"(?s)<h2\b.*?</h2>", marked, markup, count=1)


def column_runs(markup: str, column: int) -> list[tuple[bool, Markup]]:
    """Runs of blocks, and whether each needs the whole width of the page. A heading goes with what follows it."""
    markup = _LEAD_IN.sub('<p class="lead-in">', markup)
    blocks = [
        bookmarked(piece) if piece.lstrip().startswith("<h2") else piece
        for block in _blocks(with_page_numbers(markup))
        for piece in _in_halves(block)
    ]
    wide = [_is_wide(block) for block in blocks]
    for place in reversed(range(len(blocks) - 1)):
        wide[place] |= wide[place + 1] and bool(_HEADING.match(blocks[place]))
    runs = [
        (is_wide, [block for _, block in run])
        for is_wide, run in groupby(zip(wide, blocks, strict=True), key=lambda pair: pair[0])
    ]
    runs = [(is_wide, run if is_wide else list(_kept_together(run))) for is_wide, run in runs]
    return [(is_wide, Markup("".join(run if any(wide) else _halved(run, column)))) for is_wide, run in runs]
