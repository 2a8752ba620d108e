"""Notes set in two columns: booklets, chapters and stat blocks."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from markupsafe import Markup

from generator.editions.pages import Page
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.markup import outermost, paragraphs, words_in
from generator.publish.printing.pieces.props import prop

#: A note of more words than this has a banner across the page. Shorter ones follow each other down the columns.
_CHAPTER_WORDS = 700
_WIDE_COLUMNS = 5
#: How many lines a column is sure to hold, in ordinary and in dense type.
_COLUMN_LINES, _DENSE_LINES = 48, 60
#: A line wholly in italics or bold introduces what follows it.
_LEAD_IN = re.compile(r"<p>(?=<(em|strong)>(?:(?!</\1>).){1,400}</\1></p>)")
_REFERENCE = re.compile(r'<h[12]\b|<a class="ref" href="([^"]*)">.*?</a>', re.DOTALL)


class Entry(NamedTuple):
    """A line of the contents."""

    title: str
    place: str
    level: int = 1


def _is_wide(block: str) -> bool:
    if re.fullmatch(r'\s*(<p>)?<img class="wide"[^<>]*>(</p>)?\s*', block) or block.lstrip().startswith("<figure"):
        return True
    return block.lstrip().startswith('<div class="table"') and block.count("</th>") >= _WIDE_COLUMNS


def _lines(block: str) -> float:
    """Roughly how many lines of a column it takes."""
    text = sum(len(label + rest) // 52 + 1.2 for label, rest in paragraphs(block))
    return text + len(re.findall("<h[1-3]", block)) + 3 * block.count('"stat-block"') + 18 * block.count("<img")


def _halved(blocks: list[str], column: int) -> list[str]:
    """A chapter that is well short of a page turns to the second column near its middle, at a heading if it can."""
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


def _bookmarked(block: str) -> str:
    if block.lstrip().startswith("<h2"):
        return block.replace("<h2", f'<h2 data-section="{Markup.escape(words_in(block))}"', 1)
    return block


def _in_columns(markup: str, column: int) -> list[tuple[bool, Markup]]:
    """Runs of blocks, and whether each needs the whole width of the page. A heading goes with what follows it."""
    markup = _LEAD_IN.sub('<p class="lead-in">', markup)
    blocks = [_bookmarked(block) for block in outermost(with_page_numbers(markup))]
    wide = [_is_wide(block) for block in blocks]
    for place in reversed(range(len(blocks) - 1)):
        wide[place] |= wide[place + 1] and bool(re.match(r"\s*<h[1-6]", blocks[place]))
    if not any(wide):
        return [(False, Markup("".join(_halved(blocks, column))))]
    runs = groupby(zip(wide, blocks, strict=True), key=lambda pair: pair[0])
    return [(is_wide, Markup("".join(block for _, block in run))) for is_wide, run in runs]


def chapter(
    builder: DocumentBuilder, title: str, markup: str, place: str = "", kind: str = "", kicker: str = ""
) -> Part:
    """A handout is a loose page, with no heading or number."""
    runs = _in_columns(markup, _DENSE_LINES if kind == "dense" else _COLUMN_LINES)
    markup = builder.render("book/chapter", title=title, runs=runs, place=place, kind=kind, kicker=kicker)
    return Part(markup) if kind == "handout" else Part(markup, "book", title)


def _text_of(builder: DocumentBuilder, page: Page) -> str:
    """A note's prose, under its picture or its map with numbered pins."""
    picture, figure = builder.picture_of(page), ""
    pins = builder.body(page).pins if page.kind == "map" else ()
    if picture and page.kind == "map":
        targets = [builder.edition.pages.get(builder.find(page, pin.ref) or "") for pin in pins]
        labels = [Markup.escape(pin.label) for pin in pins]
        key = [Markup(builder.link(to, "", label)) if to else label for to, label in zip(targets, labels, strict=True)]
        width = min(builder.look.width - 36, (builder.look.height - 130) * picture.shape)
        figure = builder.render("book/map", picture=picture, pins=pins, key=key, width=width, title=page.title)
    elif picture:
        figure = Markup('<p><img src="{}" alt="{}"></p>').format(picture.url, page.title)
    date = Markup('<p class="dateline">{}</p>').format(page.field("date")) if page.field("date") else ""
    return "".join((date, figure, builder.prose(page)))


def article(builder: DocumentBuilder, page: Page) -> str:
    place = builder.anchors.get(page.path, "")
    if page.record:
        return builder.stat_block(page, builder.prose(page))
    lowered = re.sub(r"<(/?)h([1-5])\b", lambda tag: f"<{tag[1]}h{max(3, int(tag[2]) + 1)}", _text_of(builder, page))
    return "".join((builder.render("book/heading", title=page.title, place=place, hidden=page.hidden), lowered))


def note_chapter(builder: DocumentBuilder, page: Page, kind: str = "", kicker: str = "") -> Part:
    markup = re.sub(r"<(/?)h1\b", r"<\1h2", _text_of(builder, page))
    kicker = " · ".join(filter(None, (kicker, "GM only" * bool(page.hidden))))
    return chapter(builder, page.title, markup, builder.anchors.get(page.path, ""), kind, kicker)


def _sections(builder: DocumentBuilder, page: Page) -> list[Entry]:
    place = builder.anchors[page.path]
    return [Entry(h.text, f"{place}-{h.id}", 2) for h in builder.body(page).headings if h.level <= 2 and h.text]


def _stands_alone(page: Page) -> bool:
    return not page.record and (page.kind in ("adventure", "map") or len(page.text.split()) > _CHAPTER_WORDS)


def _folder(page: Page) -> str:
    return page.path.rpartition("/")[0]


def book(builder: DocumentBuilder, pages: Sequence[Page], title: str) -> list[Part]:
    """Each folder is a chapter of its short notes, after those that are long enough to be chapters themselves."""
    builder.bodies.prepare((page.prose, page.kind) for page in pages)
    builder.give_anchors(pages)
    pieces, contents = [], []
    folders: dict[str, list[Page]] = {}
    for page in sorted(pages, key=lambda page: page.path.lower() not in ("home.md", "index.md")):
        folders.setdefault(_folder(page), []).append(page)
    for number, (folder, held) in enumerate(folders.items()):
        props = [page for page in held if page.kind == "prop"]
        short = [page for page in held if page.kind != "prop" and not _stands_alone(page)]
        long = [page for page in held if page.kind != "prop" and _stands_alone(page)]
        if len(short) == 1 and not short[0].record:
            long, short = long + short, []
        for page in long:
            contents += [Entry(page.title, builder.anchors[page.path]), *_sections(builder, page)]
            pieces.append(note_chapter(builder, page))
        if short:
            name = "People" if all(page.record for page in short) else folder.rpartition("/")[2] or title
            contents += [Entry(name, f"folder{number}"), *(Entry(p.title, builder.anchors[p.path], 2) for p in short)]
            pieces.append(chapter(builder, name, "".join(article(builder, page) for page in short), f"folder{number}"))
        for page in props:
            contents.append(Entry(page.title, builder.anchors[page.path]))
            pieces.append(prop(builder, page, alone=True))
    systems = {page.record["system"] for page in pages if page.record} | {builder.settings.system} - {""}
    credits = [builder.settings.games.named(system).credit for system in sorted(systems)]
    gm = builder.edition.audience.gm
    front = [Part(builder.render("book/cover", title=title, emblem=builder.emblem(title), gm=gm), "framed")]
    if len(contents) > 1 or credits:
        front.append(Part(builder.render("book/contents", contents=contents, credits=credits), "book", "Contents"))
    return [*front, *pieces]


def dense_notes(builder: DocumentBuilder, pages: Sequence[Page], title: str) -> Part:
    if len(pages) == 1 and not pages[0].record:
        return note_chapter(builder, pages[0], "dense")
    return chapter(builder, title, "".join(article(builder, page) for page in pages), kind="dense")


def stat_blocks(builder: DocumentBuilder, pages: Sequence[Page], title: str, place: str = "", kind: str = "") -> Part:
    return chapter(builder, title, "".join(article(builder, page) for page in pages), place, kind)


def handout(builder: DocumentBuilder, page: Page, label: str) -> Part:
    if page.record:
        return chapter(builder, page.title, article(builder, page), kind="handout", kicker=label)
    return note_chapter(builder, page._replace(hidden=""), "handout", label)
