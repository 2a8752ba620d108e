"""Gathers the parts of one document, and says how a note's links and pictures come out in print."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from html import escape, unescape
from itertools import count, groupby
from typing import Any

from markupsafe import Markup

from generator.cache import digest
from generator.editions.edition import PICTURES, Edition
from generator.editions.page_parts.sheet_notes import without_controls
from generator.editions.pages import Page
from generator.people.sheets import sheet_of
from generator.problems import Refusal
from generator.publish.art import emblems
from generator.publish.art.likeness import Likeness, likeness_of, shown_by
from generator.publish.art.portraits import portrait
from generator.publish.art.themes import THEMES
from generator.publish.html.bodies import Bodies
from generator.publish.html.body import PlacedPin, Ref
from generator.publish.html.resolver import Resolver
from generator.publish.printing import drawing
from generator.publish.printing.document import Document, Part
from generator.publish.printing.fonts import covers
from generator.publish.printing.look import FALLBACK_FONTS, Look
from generator.publish.printing.markup import with_bookmarks, with_tables_fitted, with_unique_ids
from generator.publish.printing.pictures import Picture, PinnedMap, read_picture
from generator.publish.printing.quotes import curled
from generator.publish.templating import Templates
from generator.systems.contract import PEOPLE, Ruleset
from generator.systems.sheet import Block, Sheet

#: A document of more sheets than this is a bulk job. It is laid out in parts of half as many, which keeps memory flat.
BULK_SHEETS = 50
#: Up to this many character sheets are laid out one by one, since each is also wanted as a file of its own.
_PARTY = 8

_SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
_HEADING = re.compile(r"(<h[1-6]\b[^<>]*)>(.*?)(?=</h[1-6]>)", re.DOTALL)


class DocumentBuilder(Resolver):
    """Pieces are rendered through this, and `document` then puts them together with the styles and fonts they use."""

    def __init__(
        self,
        edition: Edition,
        bodies: Bodies | None = None,
        paper: str | None = None,
        *,
        save_ink: bool = False,
        fillable: bool = False,
        imposed: bool = False,
        as_pictures: bool = False,
    ) -> None:
        super().__init__(edition, bodies)
        self.settings, self.fillable = edition.settings, fillable
        #: The pages will become pictures, so each holds one thing.
        self.as_pictures = as_pictures
        self.templates = Templates(edition.overrides)
        self.look = Look(self.templates, self.settings.theme, paper or self.settings.paper, save_ink, imposed)
        self.fonts = THEMES[self.settings.theme]
        self.families = dict.fromkeys((*self.fonts, *FALLBACK_FONTS))
        #: The id in this document of each note that can be referred to by page.
        self.anchors: dict[str, str] = {}
        #: The people whose stat blocks are in this document.
        self.shown: set[str] = set()
        #: What the drawings of the neutral theme show. A cover chooses it.
        self.landscape = "lake"
        self._styles = dict.fromkeys(["print/base"])
        self._sources: dict[str, frozenset[str]] = {}
        self._pictures: dict[tuple[str, bool, bool], Picture | None] = {}
        self._numbers = count(1)

    def ruleset(self, system: str) -> Ruleset:
        return self.settings.ruleset(system)

    def render(self, name: str, **values: Any) -> Markup:
        """Fills in a template under `print/`. The document then gets the style sheet of the same name."""
        self.use_style(f"print/{name.partition('/')[0]}")
        return Markup(self.templates.render(f"print/{name}.html", self._globals | values))

    def use_style(self, *names: str) -> None:
        self._styles |= dict.fromkeys(names)

    @cached_property
    def _globals(self) -> dict[str, Any]:
        return {
            "campaign": self.settings.title,
            "tagline": self.settings.tagline,
            "fillable": self.fillable,
            "ornament": self.look.coloured(emblems.ornament(self.settings.theme), "accent-2"),
        }

    def emblem(self, name: str) -> str:
        return self.look.coloured(emblems.emblem(name, self.settings.theme), "accent")

    def portrait(self, page: Page) -> str:
        """The address of someone's drawn portrait."""
        return self.drawn(likeness_of(page))

    def drawn(self, likeness: Likeness) -> str:
        return self.coloured_art(portrait(likeness, self.settings.theme))

    def coloured_art(self, svg: str) -> str:
        """The address of a drawing that has colours of its own. They become greys to save ink."""
        return drawing.art_url(svg, self.look.save_ink)

    def face(self, page: Page) -> str:
        """The address of someone's own picture if they have one, or else of their drawn portrait."""
        picture = self.own_picture(page)
        return picture.url if picture else self.portrait(page)

    def own_picture(self, page: Page) -> Picture | None:
        """Like `picture_of`, but a person's may also be one in their text."""
        path = shown_by(self.edition, page)
        return self.load(page, path) if path else self.picture_of(page)

    def give_anchors(self, pages: Iterable[Page]) -> None:
        """Links to these notes will give their pages. An id depends on no other note, so an edit changes one part."""
        self.anchors = {page.path: f"note-{digest(page.path)[:8]}" for page in pages}

    def include(self, page: Page) -> None:
        """Records that a note is in this document, so that a character that no font has can be traced to it."""
        written = f"{page.title}{page.text}{json.dumps([page.fields, page.record], ensure_ascii=False, default=str)}"
        self._sources[page.path] = frozenset(letter for letter in set(written) if not letter.isascii())

    def absorb(self, other: "DocumentBuilder") -> None:
        """Takes over the problems, notes, styles and fonts of another builder, whose pieces go in this document."""
        self.problems |= other.problems
        self._sources |= other._sources
        self._styles |= other._styles
        self.families |= other.families

    def prose(self, page: Page, text: str | None = None) -> Markup:
        """A note's text as HTML, or other `text` as if it were written in that note."""
        self.include(page)
        page = without_controls(page)
        if not (page.prose if text is None else text).strip():
            return Markup()
        return self.for_paper(self.html(page, self.prefix(page if text is None else None), text))

    def prefix(self, page: Page | None) -> str:
        """What keeps the ids in a note apart from all others in this document."""
        return ((page and self.anchors.get(page.path)) or f"part{next(self._numbers)}") + "-"

    def for_paper(self, markup: str) -> Markup:
        """Fits a note's tables to the page, and opens what is folded."""
        self.use_style("html/notes", "html/paper")
        markup = with_tables_fitted(markup, self.look.width - 45)
        return Markup(re.sub(r"<(/?)(details|summary)\b", r"<\1div", markup))

    def sheet(self, page: Page) -> Sheet:
        assert page.record
        self.include(page)
        sheet = sheet_of(page.record, self.ruleset(page.record["system"]))
        return sheet._replace(title=sheet.title or page.title)

    def load(self, page: Page, path: str, is_map: bool = False) -> Picture | None:
        """The picture at `path`. If it cannot be read, `page` gets a warning."""
        is_prop = page.kind == "prop"  # It is handed over, so it has no secret layers whoever prints it.
        key = path, self.edition.audience.gm and not is_prop, is_map or is_prop
        if key not in self._pictures:
            try:
                self._pictures[key] = read_picture(self.edition.files[path], *key[1:], self.fonts.body)
            except (Refusal, OSError) as error:
                self._pictures[key] = None
                fault = error.strerror if isinstance(error, OSError) else error.problems[0].fault
                name = path.rpartition("/")[2]
                self.warn(page, f"{path}: {fault}", name, remedy="save it again as PNG or JPEG", code="bad-picture")
        return self._pictures[key]

    def picture_of(self, page: Page) -> Picture | None:
        """The picture that a note names as its `portrait` or `image`."""
        if path := self.edition.picture_of(page):
            return self.load(page, path)
        if name := page.fields.get("portrait") or page.fields.get("image"):
            while isinstance(name, list) and name:
                name = name[0]
            remedy = "save it in the campaign, and check its name"
            self.warn(page, f"there is no picture '{name}' to print", remedy=remedy, code="missing-picture")
        return None

    def find(self, page: Page, ref: Ref | None, quietly: bool = False) -> str | None:
        """A link in a players' copy may lead to a note that is only hidden. It is plain text, and not a fault."""
        may_be_hidden = bool(ref and ref.kind == "link" and not self.edition.audience.gm)
        return super().find(page, ref, quietly or may_be_hidden)

    def link(self, target: Page, anchor: str, label: str) -> str:
        if own := self.anchors.get(target.path):
            return f'<a class="ref" href="#{own}{"-" + escape(anchor) if anchor else ""}">{label}</a>'
        return label

    def picture(self, page: Page, path: str, attributes: str) -> str:
        if not (found := self.load(page, path)):
            return ""
        given = dict(re.findall(r' (alt|class|width|height)="([^"]+)"', attributes))
        sizes = [f"{side}: {given[side]}px" for side in ("width", "height") if given.get(side, "").isdecimal()]
        classes = given.get("class", "" if sizes else found.placing)
        marks = f' class="{classes}"' * bool(classes) + f' style="{"; ".join(sizes)}"' * bool(sizes)
        return f'<img{marks} src="{found.url}" alt="{given.get("alt", "Picture")}">'

    def stat_block(self, target: Page, notes: str = "") -> str:
        """A reference to someone leads to the first of their stat blocks."""
        place = self.anchors.get(target.path, "")
        self.shown.add(target.path)
        face = self.face(target) if target.kind in PEOPLE else ""
        return str(self.render("book/stat-block", sheet=self.sheet(target), notes=notes, place=place, face=face))

    def map(self, page: Page, path: str, pins: Sequence[PlacedPin]) -> str:
        """A picture with numbered pins, over their key."""
        if not (picture := self.load(page, path, is_map=True)):
            return ""
        labels = [(pin, escape(pin.label)) for pin in pins]
        key = [Markup(self.link(pin.target, pin.anchor, label) if pin.target else label) for pin, label in labels]
        width = min(self.look.width - 36, (self.look.height - 130) * picture.shape)
        return str(self.render("book/map", picture=picture, pins=pins, key=key, width=width, title=page.title))

    def map_in(self, page: Page) -> PinnedMap | None:
        """A note's first map with its pins, or else its first picture."""
        self.include(page)
        embedded = (ref for ref in self.body(page).refs if ref.kind == "embed" and ref.name.lower().endswith(PICTURES))
        path, pins = next(iter(self.maps(page)), ("", ()))
        path = path or self.edition.picture_of(page) or self.find(page, next(embedded, None)) or ""
        picture = self.load(page, path, is_map=True) if path else self.picture_of(page)
        return PinnedMap(page.title, picture, tuple(pins)) if picture else None

    def odds(self, page: Page) -> str:
        if not (system := self.settings.system):
            return ""
        game, rulings = self.ruleset(system)
        return self.blocks(game.odds(rulings))

    def blocks(self, blocks: Sequence[Block]) -> str:
        return self.templates.render("blocks.html", {"blocks": blocks, "level": 3}) if blocks else ""

    def document(self, title: str, pieces: Sequence[Part], sheets: bool = False, bulk: bool = False) -> Document:
        """With `sheets`, each piece is a sheet of paper that refers to no other, so that many make a bulk job."""
        bulk = (bulk or (sheets and (self.as_pictures or len(pieces) > BULK_SHEETS))) and not self.fillable
        if self.fillable:  # A form is laid out whole, because its fields belong to one PDF.
            pieces = [Part("".join(piece.markup for piece in pieces))]
        is_party = len(pieces) <= _PARTY and all(piece.page == "sheet" for piece in pieces)
        parts = tuple(
            map(self._finished, _joined(pieces, BULK_SHEETS // 2 if bulk else 1 if is_party else len(pieces)))
        )
        return Document(
            title=title,
            language=self.settings.language,
            campaign=self.settings.title,
            theme=self.settings.theme,
            landscape=self.landscape,
            save_ink=self.look.save_ink,
            height=self.look.height,
            parts=parts,
            styles=self.look.styles(self._styles),
            families=tuple(self.families),
            fillable=self.fillable,
            bulk=bulk,
            imposed_on=self.look.imposed_on,
            problems=tuple(self.problems),
            sources=self._sources,
        )

    def _finished(self, part: Part) -> Part:
        """Curls the quotes, draws the suits, names the form fields and finds the bookmarks."""

        def heading(found: re.Match[str]) -> str:
            return found[0] if covers(self.fonts.display, unescape(found[2])) else f"{found[1]} data-plain>{found[2]}"

        def suit(found: re.Match[str]) -> str:
            return self.render("base/suit", card=_SUITS[found[1]]).strip() if found[1] else found[0]

        markup = curled(_HEADING.sub(heading, part.markup), self.settings.language)
        if self.fillable:
            markup = re.sub(r"<(input|textarea)\b", lambda tag: f'{tag[0]} name="field{next(self._numbers)}"', markup)
        if any(sign in markup for sign in _SUITS):
            markup = re.sub("<[^<>]*>|([♣♦♥♠])\ufe0f?", suit, markup)
        markup, bookmarks = with_bookmarks(with_unique_ids(markup))
        return part._replace(markup=markup, bookmarks=bookmarks)


def _joined(pieces: Iterable[Part], most: int) -> Iterator[Part]:
    """Joins neighbours that have the same kind of page and the same heading, up to `most` at a time."""
    for (page, heading), group in groupby(pieces, key=lambda piece: (piece.page, piece.heading)):
        run = [piece.markup for piece in group]
        for start in range(0, len(run), most):
            yield Part("".join(run[start : start + most]), page, heading)
