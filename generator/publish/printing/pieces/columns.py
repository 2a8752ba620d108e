"""Setting a note's HTML in two columns: what spans them, where a short chapter turns, and references to pages."""

import re
from itertools import accumulate, groupby
from math import ceil

from markupsafe import Markup

from generator.publish.printing.markup import paragraphs, words_in
from generator.publish.scenes.blocks import outermost

_WIDE_COLUMNS = 5
#: How many lines a column is sure to hold, in ordinary and in dense type.
COLUMN_LINES, DENSE_LINES = 48, 60
#: The lines that both columns of a page hold, and those of them that a chapter's banner takes.
_PAGE_LINES, _BANNER_LINES = 114, 10
#: A line wholly in italics or bold introduces what follows it.
_LEAD_IN = re.compile(r"<p>(?=<(em|strong)>(?:(?!</\1>).){1,400}</\1></p>)")
_HEADING = re.compile(r"\s*<h[1-6]")
_PICTURE = re.compile(r"\s*(<p>)?<img [^<>]*>(</p>)?\s*")
_REFERENCE = re.compile(r'<h[12]\b|<a class="ref" href="([^"]*)">.*?</a>', re.DOTALL)


def _is_wide(block: str) -> bool:
    if re.fullmatch(r'\s*(<p>)?<img class="wide"[^<>]*>(</p>)?\s*', block) or block.lstrip().startswith("<figure"):
        return True
    return block.lstrip().startswith('<div class="table"') and block.count("</th>") >= _WIDE_COLUMNS


def _lines(block: str) -> float:
    """Roughly how many lines of a column it takes."""
    items = block.count("<li") + block.count("<tr")
    letters, gap = (52, 0.17) if items else (56, 0.4)
    text = sum(ceil(len(words) / letters) + gap for words in paragraphs(block))
    headings = 1.4 * block.count("<h2") + 0.5 * len(re.findall("<h[3-6]", block))
    return text + headings + 3 * block.count('"stat-block"') + 18 * block.count("<img")


def spills(markup: str, has_banner: bool) -> bool:
    """Whether a chapter would likely run a little way on to a last page, which tighter type would save."""
    lines = sum(map(_lines, outermost(markup))) + _BANNER_LINES * has_banner
    pages = round(lines / _PAGE_LINES)
    return pages > 0 and 0.93 < lines / (pages * _PAGE_LINES) < 1.17


def _halved(blocks: list[str], column: int) -> list[str]:
    """Marks where a chapter of less than a page turns to its second column: near the middle, best at a heading."""
    ends = list(accumulate(map(_lines, blocks)))
    if len(blocks) < 2 or ends[-1] > 2 * column:
        return blocks

    def fault(turn: int) -> float:
        after_heading = re.match(r"\s*(<h[1-6]|<p class=.(badge|lead-in))", blocks[turn - 1])
        at_heading = re.match(r'\s*(<h[1-6]|<div class="stat-block)', blocks[turn])
        return abs(ends[turn - 1] - ends[-1] / 2 - 1) + 1000 * bool(after_heading) + 4 * (not at_heading)

    turn = min((turn for turn in range(1, len(blocks)) if ends[turn - 1] <= column), key=fault, default=0)
    return [*blocks[:turn], '<div class="turn"></div>', *blocks[turn:]] if turn and fault(turn) < 1000 else blocks


def with_page_numbers(markup: str) -> str:
    """Leaves a gap for the page's number after the first link to each note under each heading."""
    seen: set[str] = set()

    def once(found: re.Match[str]) -> str:
        if found[1] is None:
            seen.clear()
        elif found[1] not in seen:
            seen.add(found[1])
            return f'{found[0]}<a class="page-number reference" href="{found[1]}">\u00a0</a>'
        return found[0]

    return _REFERENCE.sub(once, markup)


def bookmarked(markup: str) -> str:
    """Gives the first second-level heading a bookmark."""

    def marked(heading: re.Match[str]) -> str:
        return heading[0].replace("<h2", f'<h2 data-section="{Markup.escape(words_in(heading[0]))}"', 1)

    return re.sub(r"(?s)<h2\b.*?</h2>", marked, markup, count=1)


def column_runs(markup: str, column: int) -> list[tuple[bool, Markup]]:
    """Runs of blocks, and whether each needs the whole width of the page. A heading goes with what follows it."""
    markup = _LEAD_IN.sub('<p class="lead-in">', markup)
    blocks = [
        bookmarked(block) if block.lstrip().startswith("<h2") else block
        for block in outermost(with_page_numbers(markup))
    ]
    wide = [_is_wide(block) for block in blocks]
    for place in reversed(range(len(blocks) - 1)):
        wide[place] |= wide[place + 1] and bool(_HEADING.match(blocks[place]))
    for place in reversed(range(len(blocks) - 1)):
        if _HEADING.match(blocks[place]) and _PICTURE.fullmatch(blocks[place + 1]):
            blocks[place : place + 2] = [f'<div class="together">{blocks[place]}{blocks[place + 1]}</div>']
            del wide[place]
    if not any(wide):
        return [(False, Markup("".join(_halved(blocks, column))))]
    runs = groupby(zip(wide, blocks, strict=True), key=lambda pair: pair[0])
    return [(is_wide, Markup("".join(block for _, block in run))) for is_wide, run in runs]
