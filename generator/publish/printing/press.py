"""One document in the making: its look and paper, and how a note's links and pictures come out in print."""

import io
import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from html import escape, unescape
from itertools import count, zip_longest
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.people.sheets import sheet_of
from generator.problems import Problem, Refusal
from generator.publish.art import emblems
from generator.publish.art.pictures import clean_picture, published_ending
from generator.publish.art.themes import THEMES
from generator.publish.html.resolver import Bodies, Resolver
from generator.publish.printing import art
from generator.publish.printing.document import Document
from generator.publish.printing.flow import words_in
from generator.publish.printing.fonts import covers
from generator.publish.templating import Templates
from generator.systems.contract import Ruleset
from generator.systems.sheet import Sheet

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
#: About how wide a letter in a table is, in millimetres.
_LETTER = 1.6
#: A table of fewer characters than this, tags included, is kept in one piece.
_SHORT_TABLE = 700
#: Between them, these have the letters and signs that a theme's own faces may lack.
_FALLBACKS = ("Spectral", "Alegreya Sans")
_INK_SAVING = {"ink": "#000", "accent": "#000", "accent-2": "#444", "tint": "#fff", "solid": "#fff", "on-solid": "#000"}
_SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
_HEADING = re.compile(r"(<h[1-6]\b[^<>]*)>(.*?)(?=</h[1-6]>)", re.DOTALL)
_TABLE = re.compile(r"<table\b[^<>]*>(?=(.*?)</table>)", re.DOTALL)
#: A bulk job is laid out in parts of this many pieces, which keeps memory flat and every core busy.
_PART = 25


class Picture(NamedTuple):
    """`shape` is its width over its height. One that is `detailed` deserves more than a column."""

    url: str
    shape: float
    detailed: bool


class Press(Resolver):
    def __init__(
        self,
        edition: Edition,
        bodies: Bodies | None = None,
        paper: str | None = None,
        *,
        save_ink: bool = False,
        fillable: bool = False,
        imposed: bool = False,
    ) -> None:
        super().__init__(edition, bodies)
        self.settings, self.theme = edition.settings, edition.settings.theme
        self.save_ink, self.fillable = save_ink, fillable
        short, long = PAPERS[paper or self.settings.paper]
        self.imposed_on = (long, short) if imposed else None
        self.width, self.height = (long / 2, short) if imposed else (short, long)
        #: The notes that can be referred to by page, and the id of each.
        self.places: dict[str, str] = {}
        self.shown: set[str] = set()
        self.families = dict.fromkeys((*THEMES[self.theme], *_FALLBACKS))
        self._styles = dict.fromkeys(["base"])
        self._sources: dict[str, frozenset[str]] = {}
        self._pictures: dict[str, Picture | None] = {}
        self._numbers = count(1)

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.edition.overrides)

    @cached_property
    def colours(self) -> dict[str, str]:
        """The theme's custom properties. They are filled in here, since WeasyPrint is slow over `var()`."""
        name = f"themes/{self.theme}.css"
        css = Templates().source(name) + self.templates.source(name) + self.templates.source("print/extra.css")
        found = {name: value.strip() for name, value in re.findall(r"--([\w-]+)\s*:([^;{}]+)", css)}
        for role in ("display", "body", "label"):
            first = found[role].partition(",")[0]
            found[role] = ", ".join([first, *(f'"{family}"' for family in _FALLBACKS), "serif"])
        found |= {"paper": "#fff", "solid": found["accent"], "on-solid": "#fff"}
        return found | _INK_SAVING if self.save_ink else found

    def ruleset(self, system: str) -> Ruleset:
        return self.settings.ruleset(system)

    def render(self, name: str, **values: Any) -> Markup:
        """A template under `print/`, whose stylesheet of the same name the document then gets."""
        self._styles[name.partition("/")[0]] = None
        return Markup(self.templates.render(f"print/{name}.html", self._globals | values))

    @cached_property
    def _globals(self) -> dict[str, Any]:
        return {
            "campaign": self.settings.title,
            "tagline": self.settings.tagline,
            "fillable": self.fillable,
            "ornament": self._coloured(emblems.ornament(self.theme), "accent-2"),
        }

    def _coloured(self, drawing: str, colour: str) -> str:
        return art.data_url(str(drawing).replace("currentColor", escape(self.colours[colour])).encode())

    def emblem(self, name: str) -> str:
        return self._coloured(emblems.emblem(name, self.theme), "accent")

    def border(self, width: float, height: float) -> str:
        return art.border(self.theme, width, height, self.colours, self.save_ink)

    def take(self, page: Page) -> None:
        """Note that a page is in this document."""
        written = f"{page.title}{page.text}{json.dumps([page.fields, page.record], ensure_ascii=False, default=str)}"
        self._sources[page.path] = frozenset(letter for letter in set(written) if not letter.isascii())

    def absorb(self, other: "Press") -> None:
        """Take on what another press found, whose pieces go in this document."""
        self.problems |= other.problems
        self._sources |= other._sources

    def prose(self, page: Page, text: str | None = None) -> Markup:
        self.take(page)
        if not (page.prose if text is None else text).strip():
            return Markup()
        own = self.places.get(page.path) if text is None else None
        markup = self.html(page, f"{own or f'part{next(self._numbers)}'}-", text)
        markup = _TABLE.sub(lambda table: _fitted(table, self.width - 45), markup)
        # Nothing can be unfolded on paper.
        return Markup(re.sub(r"<(/?)(details|summary)\b", r"<\1div", markup))

    def sheet(self, page: Page) -> Sheet:
        assert page.record
        self.take(page)
        sheet = sheet_of(page.record, self.ruleset(page.record["system"]))
        return sheet._replace(title=sheet.title or page.title)

    def load(self, page: Page, path: str) -> Picture | None:
        if path not in self._pictures:
            try:
                self._pictures[path] = _picture(clean_picture(self.edition.files[path]), published_ending(path))
            except (Refusal, OSError) as error:
                self._pictures[path] = None
                self.warn(
                    page, f"{path}: {error.strerror if isinstance(error, OSError) else error}", path.rpartition("/")[2]
                )
        return self._pictures[path]

    def picture_of(self, page: Page) -> Picture | None:
        if path := self.edition.picture_of(page):
            return self.load(page, path)
        if name := page.fields.get("portrait") or page.fields.get("image"):
            while isinstance(name, list) and name:
                name = name[0]
            self.warn(
                page, f"there is no picture '{name}' to print", remedy="save it in the campaign, and check its name"
            )
        return None

    def link(self, target: Page, anchor: str, label: str) -> str:
        if place := self.places.get(target.path):
            return f'<a class="ref" href="#{place}{"-" + escape(anchor) if anchor else ""}">{label}</a>'
        return label

    def picture(self, page: Page, path: str, attributes: str) -> str:
        if not (found := self.load(page, path)):
            return ""
        if size := re.search(r' width="([0-9]{1,4})"', attributes):
            marks = f'style="width: {size[1]}px"'
        else:
            marks = 'class="wide"' if found.detailed else ""
        alt = re.search(r' alt="([^"]+)"', attributes)
        return f'<img {marks} src="{found.url}" alt="{alt[1] if alt else "Picture"}">'

    def stat_block(self, target: Page, notes: str = "") -> str:
        """A reference leads to someone's first stat block."""
        place = "" if target.path in self.shown else self.places.get(target.path, "")
        self.shown.add(target.path)
        picture = self.picture_of(target)
        return str(self.render("book/stat-block", sheet=self.sheet(target), notes=notes, place=place, picture=picture))

    def odds(self, page: Page) -> str:
        if not (system := self.settings.system):
            return ""
        return self.templates.render(
            "blocks.html", {"blocks": self.ruleset(system).game.odds(self.ruleset(system).rulings), "level": 3}
        )

    def document(self, title: str, pieces: Sequence[str], bulk: bool = False) -> Document:
        """With `bulk`, each piece starts a page and refers to no other."""
        size = _PART if bulk and len(pieces) > 2 * _PART and not self.fillable else max(1, len(pieces))
        parts = tuple(self._finish("".join(pieces[start : start + size])) for start in range(0, len(pieces), size))
        names = ["themes/blocks", *(f"print/{name}" for name in self._styles), f"print/looks/{self.theme}"]
        names += ["print/ink"] * self.save_ink + ["print/folded"] * bool(self.imposed_on) + ["print/extra"]
        return Document(
            title,
            self.settings.language,
            parts,
            self._style(names),
            self._style(["print/pdf"]),
            self._style(["print/browser"]),
            tuple(self.families),
            self.fillable,
            self.imposed_on,
            tuple[Problem, ...](self.problems),
            self._sources,
        )

    def _finish(self, markup: str) -> str:
        def heading(found: re.Match[str]) -> str:
            fits = covers(THEMES[self.theme].display, unescape(found[2]))
            return found[0] if fits else f"{found[1]} data-plain>{found[2]}"

        def suit(found: re.Match[str]) -> str:
            return self.render("base/suit", card=_SUITS[found[1]]).strip() if found[1] else found[0]

        markup = _HEADING.sub(heading, markup)
        markup = re.sub(r"<(input|textarea)\b", lambda tag: f'{tag[0]} name="field{next(self._numbers)}"', markup)
        return re.sub("<[^<>]*>|([♣♦♥♠])\ufe0f?", suit, markup) if any(s in markup for s in _SUITS) else markup

    @cached_property
    def _variables(self) -> dict[str, str]:
        w, h = self.width, self.height
        frame = f'<g transform="translate(10 10)">{self.border(w - 20, h - 20)}</g>'
        card = f'<g transform="translate(2.5 2.5) scale(.5)">{self.border(117, 167.8)}</g>'
        pictures = {
            "page-frame": art.picture(w, h, frame),
            "page-ruled": art.picture(w, h, frame + art.ruled(18, w - 18, 20, h - 20)),
            "page-lines": art.picture(w, h, art.ruled(15.2, w - 15.2, 20, h - 20)),
            "card-frame": art.picture(63.5, 88.9, card),
            "creases": art.picture(160, 222, art.stroke("M0 73L160 73.6M0 148.5L160 148", "#ddd", 0.25)),
            "feint": art.picture(
                160, 270, art.stroke("".join(f"M0 {y}H160" for y in range(9, 270, 9)), "#8fb0cf", 0.15)
            ),
            "lattice": art.picture(51, 75, art.lattice(self.colours["accent"], 51, 75, 3)),
        }
        sizes = {"width": f"{w:g}mm", "height": f"{h:g}mm"}
        title = "".join(f"\\{ord(letter):x} " for letter in self.settings.title[:60])
        return (
            self.colours | sizes | {name: f'url("{url}")' for name, url in pictures.items()} | {"title": f'"{title}"'}
        )

    def _style(self, names: Iterable[str]) -> str:
        css = "".join(self.templates.source(f"{name}.css") for name in names)
        return re.sub(r"var\(--([\w-]+)\)", lambda use: self._variables.get(use[1], use[0]), css)


def _fitted(table: re.Match[str], page: float) -> str:
    """Mark a table whose longest words would push it out of a column or a page, so that they are broken."""
    rows = [re.split(r"</t[dh]>", row)[:-1] for row in table[1].split("</tr>")]
    columns = zip_longest(*rows, fillvalue="")
    least = sum(2 + max(map(len, words_in(" ".join(column)).split()), default=0) for column in columns)
    crowds = "page" if least * _LETTER > page else "column" if least * _LETTER > page / 2 else ""
    marks = f' data-crowds="{crowds}"' * bool(crowds) + " data-short" * (len(table[1]) < _SHORT_TABLE)
    return table[0].replace("<table", f"<table{marks}", 1)


def _picture(data: bytes, ending: str) -> Picture:
    if ending == ".svg":
        box = re.search(rb'viewBox="\S+[ ,]+\S+[ ,]+([1-9][0-9]*)[.0-9]*[ ,]+([1-9][0-9]*)', data)
        box = box or re.search(rb'width="([1-9][0-9]*)[^<>]*?height="([1-9][0-9]*)', data)
        width, height = map(int, box.groups()) if box else (1, 1)
        return Picture(art.data_url(data), width / height, width > 640)
    from PIL import Image

    with Image.open(io.BytesIO(data)) as image:
        width, height = image.size
        return Picture(art.data_url(data, Image.MIME[image.format or ""]), width / height, width > max(height, 1000))
