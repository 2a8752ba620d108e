"""An adventure as a chapter: what the GM reads beforehand in columns, and each scene whole on one page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from generator.editions.pages import Page
from generator.publish.art.likeness import Likeness
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.markup import words_in
from generator.publish.printing.pieces.columns import bookmarked, column_runs, is_picture, lines_in, with_page_numbers
from generator.publish.scenes import adventure_sections
from generator.publish.scenes.blocks import outermost
from generator.text.plain import plain

#: Two sections of fewer words than this between them stand side by side.
_PAIR_WORDS = 330
#: The most lines of text that are set beside a picture.
_BESIDE_PICTURE = 29
_STAT_BLOCK = '<div class="stat-block'


class _Run(NamedTuple):
    """A scene, or text that is set in one way: in "columns", "across" the page or "side-by-side"."""

    kind: str
    markups: list[Markup]


def adventure_chapter(builder: DocumentBuilder, page: Page, before: str, kicker: str, alone: bool) -> Part | None:
    """None if the note has no scene that can be drawn. `before` is any HTML that goes before its text.

    A book has one size of type for all its scenes. An adventure that is `alone` in it gets the size that fits best.
    """

    def draw(likeness: Likeness) -> Markup:
        return Markup('<img src="{}" alt="Portrait">').format(builder.drawn(likeness))

    place = builder.anchors.get(page.path, "")
    sections = adventure_sections(builder, page, builder.prefix(page), builder.templates, draw)
    if not any(section.scene for section in sections):
        return None
    builder.include(page)
    builder.use_style("print/book", "scenes/scenes")
    runs: list[_Run] = []
    for number, section in enumerate(sections):
        markup = re.sub(r"<(/?)h1\b", r"<\1h2", builder.for_paper(before * (number == 0) + section.markup))
        if scene := section.scene:
            about = plain(" ".join((scene.title, scene.where, *(passage.text for passage in scene.aloud[:1]))))
            drawn = Markup(bookmarked(with_page_numbers(markup), about.partition("\n")[0]))
            runs.append(_Run("scene", [drawn]))
        else:
            runs += _text_runs(markup) if number else _opening_runs(markup)
    markup = builder.render("adventure", title=page.title, kicker=kicker, place=place, runs=runs, alone=alone)
    return Part(markup, "jotter", page.title)


def _opening_runs(markup: str) -> Iterator[_Run]:
    """What the GM reads beforehand. A diagram or a plan at its end stands beside the short sections before it."""
    blocks = outermost(markup)
    starts = [place for place, block in enumerate(blocks) if block.lstrip().startswith("<h2")]
    beside = next((n for n in starts[1:-1] if lines_in("".join(blocks[n : starts[-1]])) < _BESIDE_PICTURE), 0)
    if beside and len(blocks) == starts[-1] + 2 and is_picture(blocks[-1]):
        yield from _in_columns(blocks[:beside])
        yield _abreast([_with_marks(blocks[beside:-2]), _with_marks(blocks[-2:])])
    else:
        yield from _in_columns(blocks)


def _text_runs(markup: str) -> Iterator[_Run]:
    """Stat blocks, and short sections such as the rewards and the aftermath, go two abreast. The rest is in columns."""
    for are_stats, group in groupby(outermost(markup), key=lambda block: block.lstrip().startswith(_STAT_BLOCK)):
        run = list(group)
        starts = [place for place, block in enumerate(run) if block.lstrip().startswith("<h2")]
        if are_stats:
            yield from (_abreast([*run[place : place + 2], ""][:2]) for place in range(0, len(run), 2))
        elif len(starts) == 2 and not starts[0] and len(words_in("".join(run)).split()) < _PAIR_WORDS:
            yield _abreast([_with_marks(run[: starts[1]]), _with_marks(run[starts[1] :])])
        else:
            yield from _in_columns(run)


def _with_marks(blocks: Sequence[str]) -> str:
    """With their bookmarks and the gaps for page numbers."""
    return with_page_numbers("".join(map(bookmarked, blocks)))


def _abreast(cells: Sequence[str]) -> _Run:
    return _Run("side-by-side", [*map(Markup, cells)])


def _in_columns(blocks: Sequence[str]) -> Iterator[_Run]:
    for wide, text in column_runs("".join(blocks), 0):
        yield _Run("across" if wide else "columns", [text])
