"""An adventure as a chapter: what the GM reads beforehand in columns, and each scene whole on one page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from generator.adventures.adventure import Scene
from generator.editions.pages import Page
from generator.publish.art.likeness import Likeness
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.look import Look
from generator.publish.printing.markup import words_in
from generator.publish.printing.pieces.chapters import BANNER_LINES, CLOSE
from generator.publish.printing.pieces.columns import (
    LINE,
    bookmarked,
    column_runs,
    is_picture,
    lines_in,
    with_page_numbers,
)
from generator.publish.scenes import adventure_sections
from generator.publish.scenes.blocks import outermost
from generator.text.plain import plain

#: Two sections of fewer words than this between them stand side by side.
_PAIR_WORDS = 330
#: A run is kept on one page only if it is likely to leave this share of it spare, since heights are estimates.
_SPARE = 0.025
#: The sizes in points that scenes may have. Heights are estimated for the first, which is the usual one.
_SIZES = (9.5, 9, 10, 10.5)
_BANNER = BANNER_LINES * LINE / 2
#: The room between two runs, in millimetres.
_GAP = 5
#: The most lines of text that are set beside a picture.
_BESIDE_PICTURE = 29
_STAT_BLOCK = '<div class="stat-block'


class _Run(NamedTuple):
    """A scene, or text that is set in one way. `height` is an estimate, in millimetres."""

    kind: str
    markups: list[Markup]
    height: float
    close: bool = False


class _Plan(NamedTuple):
    """`waste` sums the squares of each page's empty room. `starts` has each page's first run, and then their end."""

    waste: float
    starts: list[int]
    size: float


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
            runs.append(_Run("scene", [drawn], _height(scene)))
        else:
            runs += _text_runs(markup) if number else _opening_runs(markup)
    runs[0] = _fitted_to_page(runs[0], builder.look)
    plans = (_planned(runs, size, builder.look) for size in (_SIZES if alone else _SIZES[:1]))
    plan = min(plans, key=lambda plan: plan.waste)
    pages = [runs[start:end] for start, end in pairwise(plan.starts)]
    markup = builder.render("adventure", title=page.title, kicker=kicker, place=place, pages=pages, size=plan.size)
    return Part(markup, "jotter", page.title)


def _fitted_to_page(opening: _Run, look: Look) -> _Run:
    """Opening text that would spill a few lines on to a second page has its lines set closer."""
    room = look.height - 37 - _BANNER
    if opening.kind == "columns" and 0.95 < opening.height / room < 1.15:
        return opening._replace(height=opening.height * CLOSE, close=True)
    return opening


def _planned(runs: Sequence[_Run], size: float, look: Look) -> _Plan:
    """The best way to share the runs out between pages, with the scenes in one size of type.

    Left to itself, an engine fills each page in turn, and a short scene may end up alone. This evens out the spare
    room instead. If an estimate is wrong, the engine still breaks the page between two scenes.
    """
    if look.imposed_on:
        return _Plan(0, list(range(len(runs) + 1)), min(_SIZES))
    room, growth = (look.height - 37 + _GAP) * (1 - _SPARE), (size / _SIZES[0]) ** 1.6
    heights = [run.height * (growth if run.kind == "scene" else 1) for run in runs]
    first = next(place for place, run in enumerate(runs) if run.kind == "scene")
    opening = (_BANNER + sum(heights[:first])) % room
    best = {first: _Plan((room - opening) ** 2, list(range(first + 1)), size)}
    for end in range(first + 1, len(runs) + 1):
        plans = []
        for start in range(end - 1, first - 1, -1):
            height = sum(heights[start:end])
            if height > room and start < end - 1:
                break
            # A scene that is too tall for a page is split, which is worse than any empty room.
            waste = best[start].waste + (room - height % room) ** 2 + (height > room) * 4 * room**2
            if start == first and opening + height < room:
                waste = (room - opening - height) ** 2
            plans.append(_Plan(waste, [*best[start].starts, end], size))
        best[end] = min(plans)
    return best[len(runs)]


def _height(scene: Scene) -> float:
    """About how many millimetres a scene takes on a whole page."""

    def lines(text: str, letters: int) -> int:
        return sum(ceil(len(plain(line)) / letters) for line in text.split("\n"))

    things = sum(lines(thing.text, 48 if scene.people else 130) + 0.2 for thing in (*scene.things, *scene.obstacles))
    people = sum(max(5.3, 4 + lines(person.text, 60)) for person in scene.people)
    text = sum(lines(passage.text, 125) + 0.6 for passage in (*scene.aloud, *scene.prose)) + max(things, people)
    text += sum(0.4 + max(lines(t.attempt + t.moment, 62), lines(t.roll, 20), lines(t.cost, 34)) for t in scene.tests)
    text += sum(0.4 + lines(clue.text, 100) for clue in scene.clues) + bool(scene.exits) * 2
    text += sum(2.6 + lines(fight.text, 115) + 2.6 * len(fight.foes) for fight in scene.fights)
    tables = len({test.wins for test in scene.tests}) + bool(scene.clues)
    return 22 + 6 * tables + 3.8 * text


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
    return _Run("side-by-side", [*map(Markup, cells)], max(map(lines_in, cells)) * LINE)


def _in_columns(blocks: Sequence[str]) -> Iterator[_Run]:
    for wide, text in column_runs("".join(blocks), 0):
        yield _Run("across" if wide else "columns", [text], _GAP + lines_in(text) * LINE / 2)
