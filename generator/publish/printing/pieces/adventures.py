"""An adventure as a chapter: what the GM reads beforehand in columns, and each scene whole on one page."""

import re
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from generator.editions.pages import Page
from generator.publish.art.likeness import Likeness
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.markup import words_in
from generator.publish.printing.pieces.columns import bookmarked, column_runs, with_page_numbers
from generator.publish.scenes import adventure_sections
from generator.publish.scenes.blocks import outermost

#: Two sections of fewer words than this between them stand side by side.
_PAIR_WORDS = 330
_STAT_BLOCK = '<div class="stat-block'


def adventure_chapter(builder: DocumentBuilder, page: Page, before: str, kicker: str) -> Part | None:
    """None if the note has no scene that can be drawn. `before` is any HTML that goes before its text."""

    def draw(likeness: Likeness) -> Markup:
        return Markup('<img src="{}" alt="Portrait">').format(builder.drawn(likeness))

    place = builder.anchors.get(page.path, "")
    sections = adventure_sections(builder, page, builder.prefix(page), builder.templates, draw)
    if not any(section.scene for section in sections):
        return None
    builder.include(page)
    builder.use_style("print/book", "scenes/scenes")
    runs: list[tuple[str, list[Markup]]] = []
    for number, section in enumerate(sections):
        markup = re.sub(r"<(/?)h1\b", r"<\1h2", builder.for_paper(before * (number == 0) + section.markup))
        if section.scene:
            runs.append(("scene", [Markup(bookmarked(with_page_numbers(markup)))]))
        else:
            runs += _text_runs(markup, is_opening=number == 0)
    markup = builder.render("adventure", title=page.title, kicker=kicker, place=place, runs=runs)
    return Part(markup, "jotter", page.title)


def _text_runs(markup: str, is_opening: bool) -> Iterator[tuple[str, list[Markup]]]:
    """Stat blocks, and short sections such as the rewards and the aftermath, go two abreast. The rest is in columns."""
    blocks = outermost(markup)
    if is_opening:
        groups = [(False, blocks)]
    else:
        groups = [
            (stats, list(run)) for stats, run in groupby(blocks, key=lambda b: b.lstrip().startswith(_STAT_BLOCK))
        ]
    for are_stats, run in groups:
        starts = [place for place, block in enumerate(run) if are_stats or block.lstrip().startswith("<h2")]
        short = len(starts) == 2 and not starts[0] and len(words_in("".join(run)).split()) < _PAIR_WORDS
        if are_stats or (short and not is_opening):
            cells = ["".join(run[start:end]) for start, end in zip(starts, [*starts[1:], len(run)], strict=True)]
            cells = [Markup(cell if are_stats else bookmarked(with_page_numbers(cell))) for cell in (*cells, "")]
            yield from (("side-by-side", [*map(Markup, cells[n : n + 2])]) for n in range(0, len(cells) - 1, 2))
        else:
            yield from (("across" if wide else "columns", [text]) for wide, text in column_runs("".join(run), 0))
