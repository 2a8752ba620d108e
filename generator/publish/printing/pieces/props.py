"""Notes as the objects that the characters find."""

import re
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from generator.chance.seeds import Stream
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.problems import unknown
from generator.publish.art.likeness import Likeness, likeness_of
from generator.publish.printing import drawing
from generator.publish.printing.builder import DocumentBuilder
from generator.publish.printing.document import Part
from generator.publish.printing.fonts import covers, width
from generator.publish.printing.markup import paragraphs, words_in
from generator.publish.printing.pictures import Picture
from generator.publish.printing.quotes import curled
from generator.publish.scenes.blocks import outermost
from generator.words import fold

#: Each form, and the fonts that it is set in, whatever the theme. A letter adds its writer's hand.
FORMS = {
    "newspaper": ("Abril Fatface", "DM Serif Display"),
    "letter": (),
    "telegram": ("IBM Plex Mono", "Marcellus"),
    "ledger": ("Caveat",),
    "wanted": ("Abril Fatface",),
    "casefile": ("IBM Plex Mono",),
    "proclamation": ("Marcellus",),
    "picture": (),
}
#: What a letter's `hand` can be, with its font. A letter is typed only if it says so.
HANDS = {
    "quick": "Caveat",
    "fine": "Dancing Script",
    "firm": "Kalam",
    "round": "Indie Flower",
    "typed": "IBM Plex Mono",
}

#: The forms that can share a page, with the millimetres that each needs for its heading and for each line of its
#: text, and the letters in a line.
#: A cutting's heading is allowed two lines each for the paper's name and the headline.
_SMALL = {"newspaper": (88, 2.4, 38), "telegram": (63, 8.8, 57)}
#: The millimetres more that each needs as a front page, or with its envelope.
_FILLING = {"newspaper": 89, "telegram": 142}
#: The letters in a line of a letter that takes half a page, and the lines that it has room for.
_NOTE_LETTERS, _NOTE_LINES = 50, 12
#: Fewer words than this are written larger. The end of each paragraph counts as seven.
_BRIEF = 105
_POSTSCRIPT = r"\s*(?:<\w+>)*(?:(?:P\.? ?)+S\b|P\.D\.|N\.B\.|(?i:post ?script))"


class Placing(NamedTuple):
    """How a prop sits on its page. A cutting or a telegram that is not `alone` shares the page with others."""

    alone: bool = False
    #: It is to fill its page: a cutting becomes a front page, and a telegram gets an envelope.
    whole_page: bool = False
    label: str = ""
    #: It is one of two short letters on a page.
    half_page: bool = False


def props(builder: DocumentBuilder, pages: Iterable[Page], room: float = 0) -> list[Part]:
    """Those that can share a page come first, starting in the `room` left on the page before, in millimetres."""
    pages = list(pages)
    if builder.as_pictures:
        return [prop(builder, page, Placing(alone=True)) for page in pages]
    notes = [page for page in pages if _is_short_note(page)]
    notes = notes[: len(notes) // 2 * 2] if not builder.look.imposed_on else []
    small = [page for page in pages if form_of(page) in _SMALL]
    sheets: list[list[Page]] = [[]]
    page_height, started = builder.look.height - 30, bool(room)
    for page in small:
        if _height(page) > room:
            sheets.append([])
            room = page_height
        sheets[-1].append(page)
        room -= _height(page)
    pieces = [prop(builder, page) for page in sheets[0] if started]
    for sheet in sheets[1:]:
        lone = len(sheet) == 1 and _needs_filling(builder, sheet[0])
        pieces += [prop(builder, page, Placing(page is sheet[0], lone)) for page in sheet]
    pieces += [prop(builder, page, Placing(place % 2 == 0, half_page=True)) for place, page in enumerate(notes)]
    return pieces + [prop(builder, page) for page in pages if form_of(page) not in _SMALL and page not in notes]


def _is_short_note(page: Page) -> bool:
    """Whether it is a letter that needs only half a page. Its date, address and signature count as lines."""
    lines = sum(ceil(len(text) / _NOTE_LETTERS) + 0.3 for text in page.prose.split("\n") if text.strip())
    lines += sum(1.6 for key in ("from", "from", "to", "at", "date") if page.field(key))
    has_picture = page.fields.get("image") or "![" in page.prose
    return form_of(page) == "letter" and not has_picture and lines <= _NOTE_LINES


def loose_prop(builder: DocumentBuilder, page: Page, label: str = "") -> Part:
    """A prop on a page of its own."""
    return prop(builder, page, Placing(True, _needs_filling(builder, page), label))


def _needs_filling(builder: DocumentBuilder, page: Page) -> bool:
    """Whether a prop would leave much of a whole sheet of paper empty, and there is room for what would fill it."""
    if form_of(page) not in _SMALL or builder.look.imposed_on or builder.as_pictures:
        return False
    return _height(page) + _FILLING[form_of(page)] < builder.look.height - 30


def prop(builder: DocumentBuilder, page: Page, placing: Placing | None = None) -> Part:
    for key, known, instead in (("form", FORMS, "as a letter"), ("hand", HANDS, "in the writer's own hand")):
        if (given := _keyword(page, key)) and given not in known:
            problem = unknown(key, given, known)
            builder.warn(page, f"printed {instead}: {problem.fault}", remedy=problem.remedy, code=problem.code)
    return Part(_face(builder, page, builder.prose(page), builder.picture_of(page), placing or Placing()))


def prop_fragment(edition: Edition, page: Page, body: Markup, picture_url: str = "") -> tuple[Markup, tuple[str, ...]]:
    """A prop for a web page, and the font families that it needs. Its styles are in `print/props.css`."""
    builder = DocumentBuilder(edition)
    builder.families = {"Spectral": None}
    markup = _face(builder, page, body, Picture(picture_url, 1, False) if picture_url else None, Placing())
    return Markup(curled(markup, edition.settings.language)), tuple(builder.families)


def form_of(page: Page) -> str:
    form = _keyword(page, "form") or ("picture" if page.fields.get("image") else "letter")
    return form if form in FORMS else "letter"


def hand_of(page: Page) -> str:
    """The hand that a letter names, or else its writer's. `D. Galloti` and `Don Galloti` are one writer."""
    if (named := _keyword(page, "hand")) in HANDS:
        return named
    names = re.findall(r"\w+", fold(page.field("from") or page.title))
    hand = Stream("hand", names[0][0], names[-1]).pick(list(HANDS)[:-1]) if names else "quick"
    return hand if covers(HANDS[hand], page.field("from") + page.prose) else "quick"


def _keyword(page: Page, key: str) -> str:
    return page.field(key).lower().replace(" ", "")


def _height(page: Page) -> float:
    """About how many millimetres tall a cutting or a telegram is."""
    heading, line, letters = _SMALL[form_of(page)]
    lines = sum(ceil(len(text) / letters) for text in page.prose.split("\n"))
    return heading + line * max(3, lines) + 76 * bool(page.fields.get("image") or "![" in page.prose)


def _face(builder: DocumentBuilder, page: Page, body: Markup, picture: Picture | None, placing: Placing) -> Markup:
    form = form_of(page)
    hand = hand_of(page) if form == "letter" else ""
    builder.families |= dict.fromkeys((HANDS[hand],) if hand else FORMS[form])

    def size(text: str, room: float, largest: float) -> float:
        """The size in points for one line of that many millimetres if it is not too small, or else for two."""
        one_line = room / width(f"{text} ".upper() if form == "newspaper" else f"{text} ", FORMS[form][0], 1)
        return round(max(18, min(largest, one_line if one_line > 0.65 * largest else 1.6 * one_line)), 1)

    fields = {key: page.field(key) for key in ("from", "to", "at", "date", "headline", "reward")}
    words = len(words_in(body).split())
    brief = not picture and not placing.half_page and words + 7 * len(paragraphs(body)) < _BRIEF
    body, postscript = _before_postscript(body) if form == "letter" else (body, Markup())
    return builder.render(
        f"props/{form}",
        form=form,
        title=page.title,
        place=builder.anchors.get(page.path, ""),
        field=fields,
        body=body,
        postscript=postscript,
        hand=hand,
        words=words,
        brief=brief,
        picture=picture,
        emblem=builder.emblem(fields["from"]) if form == "proclamation" else "",
        portrait=builder.drawn(_wanted(builder, page, body)) if form == "wanted" and not picture else "",
        newsprint=lambda width, height: drawing.newsprint(width, height, Stream(page.title)),
        size=size,
        **placing._asdict(),
    )


def _wanted(builder: DocumentBuilder, poster: Page, description: Markup) -> Likeness:
    """The face of whoever a poster names, as on their own note if this edition has it."""
    name = poster.field("headline") or poster.title
    known = (page for page in builder.edition.of_kind("character", "npc", "villain") if fold(page.title) == fold(name))
    if not poster.field("face") and (person := next(known, None)):
        return likeness_of(person)
    return Likeness(name, words_in(description), poster.field("face"))


def _before_postscript(body: Markup) -> tuple[Markup, Markup]:
    """A letter's text up to its first P.S., and the rest, which goes under the signature."""
    blocks = outermost(body)
    for place, block in enumerate(blocks):
        if block.lstrip().startswith("<p") and (
            found := re.search(rf"(?:(^\s*<p[^<>]*>)|<br ?/?>)(?={_POSTSCRIPT})", block)
        ):
            before = "" if found[1] else block[: found.start()] + "</p>"
            return Markup("".join(blocks[:place]) + before), Markup(
                "".join(["<p>", block[found.end() :], *blocks[place + 1 :]])
            )
    return body, Markup()
