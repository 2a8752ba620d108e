"""An adventure as a chapter: what the GM reads beforehand in columns, and each scene whole on one page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from markupsafe import Markup

from generator.adventures.adventure import Scene
from generator.editions.pages import Page
from generator.publish.art.likeness import Likeness
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.look import Look
from generator.publish.printing.markup import words_in
from generator.publish.printing.pieces.columns import bookmarked, column_runs, with_page_numbers
from generator.publish.scenes import Section, adventure_sections
from generator.publish.scenes.blocks import outermost
from generator.text.plain import plain

#: Two sections of fewer words than this between them stand side by side.
_PAIR_WORDS = 330
#: The larger sizes of a scene in adventure.css, and how much taller each makes it.
_SIZES = (("largest", 1.48), ("larger", 1.22))
#: The first scene starts wherever the opening text ends, which is taken to be this many millimetres down a page.
_AFTER_OPENING = 60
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
    for number, (section, size) in enumerate(zip(sections, _sizes(sections, builder.look), strict=True)):
        markup = re.sub(r"<(/?)h1\b", r"<\1h2", builder.for_paper(before * (number == 0) + section.markup))
        if section.scene:
            markup = markup.replace('class="scene ', f'class="scene {size} ', 1)
            runs.append(("scene", [Markup(bookmarked(with_page_numbers(markup)))]))
        else:
            runs += _text_runs(markup, is_opening=number == 0)
    if [kind for kind, _ in runs[-2:]] == ["scene", "side-by-side"] and _fits_with_ending(sections, builder.look):
        runs[-2:] = [("ending", [*runs[-2][1], *runs[-1][1]])]
    markup = builder.render("adventure", title=page.title, kicker=kicker, place=place, runs=runs)
    return Part(markup, "jotter", page.title)


def _sizes(sections: Sequence[Section], look: Look) -> list[str]:
    """The size class of each section. A scene that is likely to have a page to itself gets larger type."""
    room = look.height - 40
    heights: dict[int, float] = {}
    for place, section in enumerate(sections):
        if section.scene:
            heights[place] = _height(section.scene)
        elif heights:  # What follows a scene stays with it.
            heights[max(heights)] += _text_height(section)
    sizes, tall = [""] * len(sections), [*heights.values(), room]
    tall[0] += _AFTER_OPENING
    used = 0.0
    for number, place in enumerate(heights):
        starts_page = used + tall[number] > room
        used = tall[number] + (0 if starts_page else used)
        if number and starts_page and used + tall[number + 1] > room and not look.imposed_on:
            sizes[place] = next((name for name, growth in _SIZES if used * growth < room), "")
    return sizes


def _fits_with_ending(sections: Sequence[Section], look: Look) -> bool:
    """Whether the last scene and the text after it can be kept together, so that the text is not alone on a page."""
    scene = sections[-2].scene
    return bool(scene and _height(scene) + _text_height(sections[-1]) < look.height - 55)


def _text_height(section: Section) -> float:
    return 12 + len(words_in(section.markup)) / 22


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
    return 17 + 6 * tables + 3.75 * text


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
