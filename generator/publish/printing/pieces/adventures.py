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
from generator.publish.printing.pieces.chapters import BANNER_LINES
from generator.publish.printing.pieces.columns import LINE, bookmarked, column_runs, lines_in, with_page_numbers
from generator.publish.scenes import adventure_sections
from generator.publish.scenes.blocks import outermost
from generator.text.plain import plain

#: Two sections of fewer words than this between them stand side by side.
_PAIR_WORDS = 330
#: A run is kept on one page only if it is likely to leave this share of it spare, since heights are estimates.
_SPARE = 0.01
#: The room between two runs, in millimetres.
_GAP = 5
_STAT_BLOCK = '<div class="stat-block'


class _Run(NamedTuple):
    """A scene, or text that is set in one way. `height` is an estimate, in millimetres."""

    kind: str
    markups: list[Markup]
    height: float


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
    runs: list[_Run] = []
    for number, section in enumerate(sections):
        markup = re.sub(r"<(/?)h1\b", r"<\1h2", builder.for_paper(before * (number == 0) + section.markup))
        if scene := section.scene:
            about = plain(" ".join((scene.title, scene.where, *(passage.text for passage in scene.aloud[:1]))))
            drawn = Markup(bookmarked(with_page_numbers(markup), about.partition("\n")[0]))
            runs.append(_Run("scene", [drawn], _height(scene)))
        else:
            runs += _text_runs(markup, is_opening=number == 0)
    pages = [runs[start:end] for start, end in pairwise(_page_starts(runs, builder.look))]
    markup = builder.render("adventure", title=page.title, kicker=kicker, place=place, pages=pages)
    return Part(markup, "jotter", page.title)


def _page_starts(runs: Sequence[_Run], look: Look) -> list[int]:
    """Where the runs are divided into those that should share a page. The last place is their end.

    Left to itself, an engine fills each page in turn, and a short scene may end up alone. This shares out the spare
    room evenly instead. If an estimate is wrong, the engine still breaks the page between two scenes.
    """
    room = (look.height - 37) * (1 - _SPARE)
    first = next(place for place, run in enumerate(runs) if run.kind == "scene")
    if look.imposed_on:
        return list(range(len(runs) + 1))
    opening = (BANNER_LINES * LINE / 2 + sum(run.height for run in runs[:first])) % room
    # For each place: the least sum of the squares of the empty room on the pages before it, and their starts.
    best = {first: ((room - opening) ** 2, list(range(first + 1)))}
    for end in range(first + 1, len(runs) + 1):
        choices = []
        for start in range(end - 1, first - 1, -1):
            height = sum(run.height for run in runs[start:end])
            if height > room and start < end - 1:
                break
            waste, starts = best[start]
            shares_opening = start == first and opening + height < room
            waste = (room - opening - height) ** 2 if shares_opening else waste + (room - height % room) ** 2
            choices.append((waste, [*starts, end]))
        best[end] = min(choices)
    return best[len(runs)][1]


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


def _text_runs(markup: str, is_opening: bool) -> Iterator[_Run]:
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
            for pair in (cells[n : n + 2] for n in range(0, len(cells) - 1, 2)):
                yield _Run("side-by-side", [*map(Markup, pair)], _GAP + max(map(lines_in, pair)) * LINE)
        else:
            for wide, text in column_runs("".join(run), 0):
                yield _Run("across" if wide else "columns", [text], _GAP + lines_in(text) * LINE / 2)
