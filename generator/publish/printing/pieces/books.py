"""Notes set in two columns: booklets, chapters and stat blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from generator.editions.page_parts.sheet_notes import without_controls
from generator.editions.pages import Page
from generator.publish.art.covers import cover_scene
from generator.publish.art.landscapes import landscape_for
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.pieces.adventures import adventure_chapter
from generator.publish.printing.pieces.cards import own_blocks
from generator.publish.printing.pieces.chapters import Chapter, chapter, chapters
from generator.publish.printing.pieces.props import loose_prop

#: A note of more words than this has a banner across the page. Shorter ones follow each other down the columns.
_CHAPTER_WORDS = 700
#: With more lines than this, the contents list only notes, and not their headings.
_LONGEST_CONTENTS = 90
#: A book of one note with no more lines of contents than this has no page for them.
_SHORTEST_CONTENTS = 3
#: This many of a campaign's notes are read to choose the landscape on a cover.
_WORLD_NOTES = 40


class Entry(NamedTuple):
    """A line of the contents."""

    title: str
    place: str
    level: int = 1


def _text_of(builder: DocumentBuilder, page: Page) -> str:
    return _opening(builder, page) + str(builder.prose(page))


def _opening(builder: DocumentBuilder, page: Page) -> str:
    """What goes before a note's text: its date, and its picture or its map with numbered pins."""
    figure = ""
    if page.kind == "map" and (path := builder.edition.picture_of(page)):
        figure = builder.map(page, path, builder.pins(page))
    elif picture := builder.picture_of(page):
        placing = picture._replace(detailed=False).placing
        figure = Markup('<p><img class="{}" src="{}" alt="{}"></p>').format(placing, picture.url, page.title)
    date = Markup('<p class="dateline">{}</p>').format(page.field("date")) if page.field("date") else ""
    return "".join((date, figure, builder.blocks(own_blocks(page))))


def article(builder: DocumentBuilder, page: Page) -> str:
    place = builder.anchors.get(page.path, "")
    if page.record:
        return builder.stat_block(page, builder.prose(page))
    lowered = re.sub(r"<(/?)h([1-5])\b", lambda tag: f"<{tag[1]}h{max(3, int(tag[2]) + 1)}", _text_of(builder, page))
    return "".join((builder.render("book/heading", title=page.title, place=place, hidden=page.hidden), lowered))


def _note_text(builder: DocumentBuilder, page: Page, kicker: str = "") -> Chapter:
    markup = re.sub(r"<(/?)h1\b", r"<\1h2", _text_of(builder, page))
    return Chapter(page.title, markup, builder.anchors.get(page.path, ""), _kicker(page, kicker))


def _kicker(page: Page, kicker: str) -> str:
    return " · ".join(filter(None, (kicker, "GM only" * bool(page.hidden))))


def _in_scenes(builder: DocumentBuilder, page: Page, alone: bool, kicker: str = "") -> Part | None:
    """An adventure, if it has scenes that can be set in boxes and rows."""
    if page.kind != "adventure":
        return None
    return adventure_chapter(builder, page, _opening(builder, page), _kicker(page, kicker), alone)


def adventure(builder: DocumentBuilder, page: Page, alone: bool) -> Part:
    return _in_scenes(builder, page, alone, "Adventure") or chapter(builder, _note_text(builder, page, "Adventure"))


def _sections(builder: DocumentBuilder, page: Page) -> list[Entry]:
    place = builder.anchors[page.path]
    headings = builder.body(without_controls(page)).headings
    return [Entry(h.text, f"{place}-{h.id}", 2) for h in headings if h.level <= 2 and h.text]


def _stands_alone(page: Page) -> bool:
    return not page.record and (page.kind in ("adventure", "map") or len(page.text.split()) > _CHAPTER_WORDS)


def _folder(page: Page) -> str:
    return page.path.rpartition("/")[0]


def cover(builder: DocumentBuilder, pages: Sequence[Page], title: str) -> Part:
    """A title over a drawn scene, which is chosen by the notes' titles and by how the first of them starts."""
    about = " ".join([*(page.title for page in pages[:20]), *pages[0].prose.split()[:150]])
    world = [page for page in builder.edition.pages.values() if page.kind not in ("table", "game")][:_WORLD_NOTES]
    builder.landscape = landscape_for(" ".join(f"{page.title} {page.text[:1500]}" for page in (*pages[:20], *world)))
    scene = builder.coloured_art(cover_scene(title, builder.settings.theme, about, builder.landscape))
    return Part(builder.render("book/cover", title=title, scene=scene, gm=builder.edition.audience.gm), "framed")


def _grouped(pages: Sequence[Page]) -> list[list[Page]]:
    """One folder's notes, as chapters: each long one alone, and then the short ones together.

    If their names start with numbers, they keep that order instead.
    """
    if sum(page.path.rpartition("/")[2][:1].isdigit() for page in pages) > len(pages) / 2:
        pages = sorted(pages, key=lambda page: re.sub("[0-9]+", lambda number: number[0].zfill(9), page.path))
    else:
        pages = sorted(pages, key=lambda page: not _stands_alone(page))
    runs = [(alone, list(run)) for alone, run in groupby(pages, key=_stands_alone)]
    return [notes for alone, run in runs for notes in ([[page] for page in run] if alone else [run])]


def book(builder: DocumentBuilder, pages: Sequence[Page], title: str) -> list[Part]:
    """A cover, the contents, and the chapters of each folder followed by its props."""
    builder.bodies.prepare((page.prose, page.kind) for page in pages)
    builder.give_anchors(pages)
    pieces: list[Part | Chapter] = []
    contents, one_adventure = [], sum(page.kind == "adventure" for page in pages) == 1
    folders: dict[str, list[Page]] = {}
    for page in sorted(pages, key=lambda page: page.path.lower() not in ("home.md", "index.md")):
        folders.setdefault(_folder(page), []).append(page)
    for folder, held in folders.items():
        groups = _grouped([page for page in held if page.kind != "prop"])
        shared = [notes for notes in groups if notes[1:] or notes[0].record]
        for notes in groups:
            first = builder.anchors[notes[0].path]
            if notes not in shared:
                contents += [Entry(notes[0].title, first), *_sections(builder, notes[0])]
                pieces.append(_in_scenes(builder, notes[0], one_adventure) or _note_text(builder, notes[0]))
                continue
            name = "People" if all(page.record for page in notes) else folder.rpartition("/")[2] or title
            markup = "".join(article(builder, page) for page in notes)
            if shared[1:] or groups[-1] is not notes:  # Among numbered chapters, a few short notes need no banner.
                contents += [Entry(page.title, builder.anchors[page.path]) for page in notes]
                pieces.append(Chapter("", markup, heading=notes[0].title))
            else:
                contents.append(Entry(name, f"before-{first}"))
                contents += [Entry(page.title, builder.anchors[page.path], 2) for page in notes]
                pieces.append(Chapter(name, markup, f"before-{first}"))
        for page in (page for page in held if page.kind == "prop"):
            contents.append(Entry(page.title, builder.anchors[page.path]))
            pieces.append(loose_prop(builder, page))
    systems = {page.record["system"] for page in pages if page.record} | {builder.settings.system} - {""}
    credits = [builder.settings.games.named(system).credit for system in sorted(systems)]
    front = [cover(builder, pages, title)]
    if len(contents) > _LONGEST_CONTENTS:
        contents = [entry for entry in contents if entry.level == 1 or entry.place in builder.anchors.values()]
    if pages[1:] or len(contents) > _SHORTEST_CONTENTS or credits:
        front.append(Part(builder.render("book/contents", contents=contents, credits=credits), "book", "Contents"))
    return [*front, *_on_pages(builder, pieces)]


def _on_pages(builder: DocumentBuilder, pieces: Sequence[Part | Chapter]) -> Iterator[Part]:
    """Sets each run of chapters. Adventures and props have pages of their own already."""
    run: list[Chapter] = []
    for piece in pieces:
        if isinstance(piece, Chapter):
            run.append(piece)
        else:
            yield from (*chapters(builder, run), piece)
            run = []
    yield from chapters(builder, run)


def dense_notes(builder: DocumentBuilder, pages: Sequence[Page], title: str) -> Part:
    if len(pages) == 1 and not pages[0].record:
        return chapter(builder, _note_text(builder, pages[0]), "dense")
    return chapter(builder, Chapter(title, "".join(article(builder, page) for page in pages)), "dense")


def stat_blocks(builder: DocumentBuilder, pages: Sequence[Page], title: str, place: str = "") -> Part:
    return chapter(builder, Chapter(title, "".join(article(builder, page) for page in pages), place))


def handout(builder: DocumentBuilder, page: Page, label: str) -> Part:
    if page.record:
        return chapter(builder, Chapter(page.title, article(builder, page), kicker=label), "handout")
    return chapter(builder, _note_text(builder, page._replace(hidden=""), label), "handout")
