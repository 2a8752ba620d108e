"""Notes set in two columns: booklets, run sheets and the GM's book."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from generator.campaign.pages import Page
from generator.campaign.run_sheet import run_sheet as run_sheet_text
from generator.problems import Refusal
from generator.publish.printing.flow import outermost
from generator.publish.printing.press import Press
from generator.publish.printing.props import prop
from generator.story.sheets import numbers_line
from generator.systems import game_named
from generator.systems.contract import Game
from generator.systems.sheet import Grid, Sheet
from generator.words import capital

#: A note of more words than this has a banner across the page. Shorter ones follow each other down the columns.
_CHAPTER_WORDS = 700
_WIDE_COLUMNS = 5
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

    blocks = outermost(_REFERENCE.sub(once, markup))
    wide = [_is_wide(block) for block in blocks]
    for place in reversed(range(len(blocks) - 1)):
        wide[place] |= wide[place + 1] and bool(re.match(r"\s*<h[1-6]", blocks[place]))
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


def _article(press: Press, page: Page) -> str:
    place = press.places.get(page.path, "")
    if page.record:
        return press.stat_block(page, press.prose(page), place)
    lowered = re.sub(r"<(/?)h([1-5])\b", lambda tag: f"<{tag[1]}h{max(3, int(tag[2]) + 1)}", _text_of(press, page))
    return "".join((press.render("book/heading", title=page.title, place=place, hidden=page.hidden), lowered))


def _note_chapter(press: Press, page: Page, kind: str = "", kicker: str = "") -> str:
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
    for page in pages:
        folders.setdefault(_folder(page), []).append(page)
    for number, (folder, held) in enumerate(folders.items()):
        props = [page for page in held if page.kind == "prop"]
        short = [page for page in held if page.kind != "prop" and not _stands_alone(page)]
        long = [page for page in held if page.kind != "prop" and _stands_alone(page)]
        if len(short) == 1 and not short[0].record:
            long, short = long + short, []
        for page in long:
            contents += [Entry(page.title, press.places[page.path]), *_sections(press, page)]
            pieces.append(_note_chapter(press, page))
        if short:
            name = "People" if all(page.record for page in short) else folder.rpartition("/")[2] or title
            contents += [Entry(name, f"folder{number}"), *(Entry(p.title, press.places[p.path], 2) for p in short)]
            pieces.append(chapter(press, name, "".join(_article(press, page) for page in short), f"folder{number}"))
        for page in props:
            contents.append(Entry(page.title, press.places[page.path]))
            pieces.append(prop(press, page, alone=True))
    systems = {page.record["system"] for page in pages if page.record} | {press.settings.system} - {""}
    credits = [game_named(system).credit for system in sorted(systems)]
    gm = press.edition.audience.gm
    front = press.render(
        "book/cover", title=title, emblem=press.emblem(title), gm=gm, contents=contents, credits=credits
    )
    return [front, *pieces]


def dense_notes(press: Press, pages: Sequence[Page], title: str) -> str:
    if len(pages) == 1 and not pages[0].record:
        return _note_chapter(press, pages[0], "dense")
    return chapter(press, title, "".join(_article(press, page) for page in pages), kind="dense")


def stat_blocks(press: Press, pages: Sequence[Page], title: str, place: str = "", kind: str = "") -> str:
    return chapter(press, title, "".join(_article(press, page) for page in pages), place, kind)


def handout(press: Press, page: Page, label: str) -> str:
    if page.record:
        return chapter(press, page.title, _article(press, page), kind="handout", kicker=label)
    return _note_chapter(press, page._replace(hidden=""), "handout", label)


def run_sheet(press: Press, page: Page, place: str = "") -> str:
    return chapter(press, page.title, press.prose(page, run_sheet_text(page)), place, "dense", "Run sheet")


def screen(press: Press, game: Game, place: str = "") -> str:
    """A table with long cells or many columns has the page's width."""
    blocks = game.screen(press.rulings(game.name))
    wide = [
        b for b in blocks if isinstance(b, Grid) and (len(b.header) > 8 or max(map(len, map("".join, b.rows))) > 60)
    ]
    narrow = [block for block in blocks if block not in wide]
    return press.render("book/screen", game=game, wide=wide, narrow=narrow, place=place)


def party_summary(press: Press, pages: Sequence[Page], place: str = "", contents: Sequence[Entry] = ()) -> str:
    members = []
    for page in pages:
        assert page.record
        game, rulings = game_named(page.record["system"]), press.rulings(page.record["system"])
        sheet, record = press.sheet(page), page.record
        lines = [(capital(key), record[key]) for key in ("player", "motive", "secret") if record.get(key)]
        lines += [("Bond", bond) for bond in record.get("bonds", ())]
        state = game.condition(record, rulings) if press.edition.audience.gm else ""
        members.append((sheet, press.emblem(page.title), numbers_line(record, rulings), capital(state), lines))
    return press.render("book/party", members=members, place=place, contents=contents)


def trackers(press: Press, pages: Sequence[Page], place: str = "") -> list[tuple[str, str]]:
    """Each one's title and markup."""
    found: list[Sheet] = []
    for system in dict.fromkeys(page.record["system"] for page in pages if page.record):
        party = [{"name": p.title} | p.record for p in pages if p.record and p.record["system"] == system]
        try:
            found += game_named(system).trackers(party, press.edition.context(system))
        except Refusal as refusal:
            press.problems |= dict.fromkeys(problem._replace(warning=True) for problem in refusal.problems)
    return [
        (sheet.title, press.render("book/tracker", sheet=sheet, place=f"{place}{number}"))
        for number, sheet in enumerate(found)
    ]


def gm_book(press: Press, party: Sequence[Page], villains: Sequence[Page], adventures: Sequence[Page]) -> list[str]:
    """No cover: it opens on the party and the contents."""
    give_places(press, [*villains, *adventures])
    pieces, contents = [], []
    for number, (title, markup) in enumerate(trackers(press, party, "tracker")):
        contents.append(Entry(title, f"tracker{number}"))
        pieces.append(markup)
    if press.settings.system and (game := game_named(press.settings.system)).screen(press.rulings(game.name)):
        contents.append(Entry("Rules screen", "screen"))
        pieces.append(screen(press, game, "screen"))
    for page in adventures:
        place = press.places[page.path]
        contents += [Entry(page.title, place), Entry("Its run sheet", f"run-{place}", 2)]
        pieces += [_note_chapter(press, page, kicker="Adventure"), run_sheet(press, page, f"run-{place}")]
    if villains:
        contents.append(Entry("Villains", "villains"))
        pieces.append(stat_blocks(press, villains, "Villains", "villains"))
    return [party_summary(press, party, "party", contents), *pieces] if party or contents[1:] else pieces
