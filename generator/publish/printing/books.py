"""Notes set in two columns: booklets, chapters and stat blocks."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from markupsafe import Markup

from generator.editions.pages import Page
from generator.publish.printing.flow import outermost, paragraphs
from generator.publish.printing.press import Press
from generator.publish.printing.props import prop

#: A note of more words than this has a banner across the page. Shorter ones follow each other down the columns.
_CHAPTER_WORDS = 700
_WIDE_COLUMNS = 5
_COLUMN_LINES = 48
#: A line wholly in italics or bold introduces what follows it.
_LEAD_IN = re.compile(r"<p>(?=<(em|strong)>(?:(?!</\1>).){1,400}</\1></p>)")
_REFERENCE = re.compile(r'<h[12]\b|<a class="ref" href="([^"]*)">')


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


def _halved(blocks: list[str]) -> list[str]:
    """A chapter that is well short of a page turns to the second column near its middle, at a heading if it can."""
    ends = list(accumulate(map(_lines, blocks)))
    if len(blocks) < 2 or ends[-1] > 2 * _COLUMN_LINES:
        return blocks

    def fault(turn: int) -> float:
        after_heading = re.match(r"\s*(<h[1-6]|<p class=.(badge|lead-in))", blocks[turn - 1])
        at_heading = re.match(r'\s*(<h[1-6]|<div class="stat-block)', blocks[turn])
        return abs(ends[turn - 1] - ends[-1] / 2 - 1) + 1000 * bool(after_heading) + 4 * (not at_heading)

    turn = min((turn for turn in range(1, len(blocks)) if ends[turn - 1] <= _COLUMN_LINES), key=fault, default=0)
    return [*blocks[:turn], '<div class="turn"></div>', *blocks[turn:]] if turn and fault(turn) < 1000 else blocks


def _in_columns(markup: str) -> list[tuple[bool, Markup]]:
    """Runs of blocks, and whether each needs the whole width of the page. A heading goes with what follows it."""
    seen: set[str] = set()

    def once(found: re.Match[str]) -> str:
        """A page number is given at the first mention under each heading."""
        if found[1] is None:
            seen.clear()
        elif found[1] in seen:
            return found[0].replace('class="ref"', 'class="again"')
        seen.add(found[1])
        return found[0]

    markup = _LEAD_IN.sub('<p class="lead-in">', markup)
    blocks = outermost(_REFERENCE.sub(once, markup))
    wide = [_is_wide(block) for block in blocks]
    for place in reversed(range(len(blocks) - 1)):
        wide[place] |= wide[place + 1] and bool(re.match(r"\s*<h[1-6]", blocks[place]))
    if not any(wide):
        return [(False, Markup("".join(_halved(blocks))))]
    runs = groupby(zip(wide, blocks, strict=True), key=lambda pair: pair[0])
    return [(is_wide, Markup("".join(block for _, block in run))) for is_wide, run in runs]


def chapter(press: Press, title: str, markup: str, place: str = "", kind: str = "", kicker: str = "") -> str:
    return press.render("book/chapter", title=title, runs=_in_columns(markup), place=place, kind=kind, kicker=kicker)


def _text_of(press: Press, page: Page) -> str:
    """A note's prose, under its picture or its map with numbered pins."""
    picture, figure = press.picture_of(page), ""
    pins = press.body(page).pins if page.kind == "map" else ()
    if picture and page.kind == "map":
        targets = [press.edition.pages.get(press.find(page, pin.ref) or "") for pin in pins]
        labels = [Markup.escape(pin.label) for pin in pins]
        key = [Markup(press.link(to, "", label)) if to else label for to, label in zip(targets, labels, strict=True)]
        width = min(press.width - 36, (press.height - 130) * picture.shape)
        figure = press.render("book/map", picture=picture, pins=pins, key=key, width=width, title=page.title)
    elif picture:
        figure = Markup('<p><img src="{}" alt="{}"></p>').format(picture.url, page.title)
    date = Markup('<p class="dateline">{}</p>').format(page.field("date")) if page.field("date") else ""
    return "".join((date, figure, press.prose(page)))


def article(press: Press, page: Page) -> str:
    place = press.places.get(page.path, "")
    if page.record:
        return press.stat_block(page, press.prose(page))
    lowered = re.sub(r"<(/?)h([1-5])\b", lambda tag: f"<{tag[1]}h{max(3, int(tag[2]) + 1)}", _text_of(press, page))
    return "".join((press.render("book/heading", title=page.title, place=place, hidden=page.hidden), lowered))


def note_chapter(press: Press, page: Page, kind: str = "", kicker: str = "") -> str:
    markup = re.sub(r"<(/?)h1\b", r"<\1h2", _text_of(press, page))
    kicker = " · ".join(filter(None, (kicker, "GM only" * bool(page.hidden))))
    return chapter(press, page.title, markup, press.places.get(page.path, ""), kind, kicker)


def _sections(press: Press, page: Page) -> list[Entry]:
    place = press.places[page.path]
    return [Entry(h.text, f"{place}-{h.id}", 2) for h in press.body(page).headings if h.level <= 2 and h.text]


def give_places(press: Press, pages: Iterable[Page]) -> None:
    press.places = {page.path: f"note{number}" for number, page in enumerate(pages, 1)}


def _stands_alone(page: Page) -> bool:
    return not page.record and (page.kind in ("adventure", "map") or len(page.text.split()) > _CHAPTER_WORDS)


def _folder(page: Page) -> str:
    return page.path.rpartition("/")[0]


def book(press: Press, pages: Sequence[Page], title: str) -> list[str]:
    """Each folder is a chapter of its short notes, after those that are long enough to be chapters themselves."""
    press.bodies.prepare((page.prose, page.kind) for page in pages)
    give_places(press, pages)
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
            contents += [Entry(page.title, press.places[page.path]), *_sections(press, page)]
            pieces.append(note_chapter(press, page))
        if short:
            name = "People" if all(page.record for page in short) else folder.rpartition("/")[2] or title
            contents += [Entry(name, f"folder{number}"), *(Entry(p.title, press.places[p.path], 2) for p in short)]
            pieces.append(chapter(press, name, "".join(article(press, page) for page in short), f"folder{number}"))
        for page in props:
            contents.append(Entry(page.title, press.places[page.path]))
            pieces.append(prop(press, page, alone=True))
    systems = {page.record["system"] for page in pages if page.record} | {press.settings.system} - {""}
    credits = [press.settings.games.named(system).credit for system in sorted(systems)]
    gm = press.edition.audience.gm
    front = press.render(
        "book/cover", title=title, emblem=press.emblem(title), gm=gm, contents=contents, credits=credits
    )
    return [front, *pieces]


def dense_notes(press: Press, pages: Sequence[Page], title: str) -> str:
    if len(pages) == 1 and not pages[0].record:
        return note_chapter(press, pages[0], "dense")
    return chapter(press, title, "".join(article(press, page) for page in pages), kind="dense")


def stat_blocks(press: Press, pages: Sequence[Page], title: str, place: str = "", kind: str = "") -> str:
    return chapter(press, title, "".join(article(press, page) for page in pages), place, kind)


def handout(press: Press, page: Page, label: str) -> str:
    if page.record:
        return chapter(press, page.title, article(press, page), kind="handout", kicker=label)
    return note_chapter(press, page._replace(hidden=""), "handout", label)
