"""Closing a converted note's open references against one edition. Site, print and exports each say how."""

import re
from collections.abc import Sequence
from functools import cached_property
from html import escape

from generator import limits
from generator.chance.cells import roller_label
from generator.editions.edition import PICTURES, Edition
from generator.editions.pages import Page
from generator.editions.plug_ins.bestiary import Bestiary
from generator.editions.plug_ins.contents import unmarked_stat_block
from generator.problems import Problem
from generator.publish.html import holes, media
from generator.publish.html.anchors import Anchors
from generator.publish.html.bodies import Bodies
from generator.publish.html.body import Body, PlacedPin, Ref
from generator.publish.html.holes import HOLE
from generator.publish.html.maps import Map, PageMaps
from generator.text.fences import Fence, may_have_fences
from generator.text.stat_blocks import write_stat_block
from generator.words import capital, fold

_PICTURE = re.compile(r'<img\b([^<>]*?) src="ref:([0-9]{1,9})"([^<>]*)>')
_LINK = re.compile(r'<a\b([^<>]*?) href="ref:([0-9]{1,9})"([^<>]*)>(.*?)</a>', re.DOTALL)
_MATHS = re.compile(r'(<span class="maths[^"]*") data-maths="ref:([0-9]{1,9})">(.*?)</span>', re.DOTALL)
_IDS = re.compile(r'(<\w+\b[^<>]*? (?:id="|href="#))')
_SAFE_URL = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
_MOST_EMBEDS = 1000


class Resolver:
    """Gives a page's finished HTML. As it stands, links become plain text; a subclass overrides the last part."""

    #: Whether the HTML is for a browser, which can play sound and video and can draw MathML.
    on_screen = False

    def __init__(self, edition: Edition, bodies: Bodies | None = None) -> None:
        self.edition, self.bodies = edition, bodies or Bodies()
        self.problems: dict[Problem, None] = {}
        #: What did not resolve, with the path of the note that it is in.
        self.missing: dict[tuple[str, Ref], None] = {}
        self._embedding: list[tuple[str, str]] = []
        self._embeds = 0
        self._anchors: dict[str, Anchors] = {}

    def body(self, page: Page) -> Body:
        return self.bodies.of(page.prose, page.kind)

    def html(self, page: Page, prefix: str = "", text: str | None = None) -> str:
        """A page's prose, or other `text` as if written in it. Each id gets `prefix`, to share a document."""
        self._embeds, self._embedding = 0, [(page.path, "")]
        body = self.body(page) if text is None else self.bodies.of(text)
        markup = self._resolve(page, body, prefix)
        if body.pins and not self.edition.picture_of(page) and not self._maps.picture_in(page, body):
            markup += self.legend(self.pins(page))
        return holes.closed(markup)

    def pins(self, page: Page) -> list[PlacedPin]:
        """The pins that are typed in a note of the kind `map`."""
        return self._maps.typed_pins(page, self.body(page)) if page.kind == "map" else []

    def maps(self, page: Page) -> list[Map]:
        """Every map of a page that has a picture. `html` draws them all, but for the one in the front matter."""
        if page.kind != "map" and not may_have_fences(page.text, "leaflet"):
            return []
        body = self.body(page)
        found = [made for ref in body.refs if ref.kind == "leaflet" for made in self._maps.leaflet(page, ref.name)]
        if page.kind == "map":
            in_text = self._maps.picture_in(page, body)
            picture = self.find(page, in_text) if in_text else self.edition.picture_of(page)
            found.insert(0, Map(picture or "", self.pins(page)))
        return [made for made in found if made.picture]

    def anchors_of(self, page: Page) -> Anchors:
        known = self._anchors.get(page.path)
        if not known or known.page is not page:
            known = self._anchors[page.path] = Anchors(page, self.body(page))
        return known

    def warn(self, page: Page, fault: str, near: str = "", remedy: str = "", code: str = "invalid") -> None:
        self.problems[self.warning(page, fault, near, remedy, code)] = None

    def warning(self, page: Page, fault: str, near: str = "", remedy: str = "", code: str = "invalid") -> Problem:
        text = page.written or page.text
        line = page.line + text.count("\n", 0, max(0, text.find(near))) if self.edition.audience.gm else 0
        return Problem(fault, page.path, line, True, remedy, code)

    def find(self, page: Page, ref: Ref | None, quietly: bool = False) -> str | None:
        """The path that a reference leads to. Unless `quietly`, one that leads nowhere is reported."""
        if not ref:
            return None
        found, name = self.edition.links.find(ref.name, page.path, ref.relative), ref.name
        if not found and not quietly:
            self.missing[page.path, ref] = None
            if name.lower().endswith(PICTURES):
                self.warn(page, f"there is no picture '{name}'", name, "check its name and ending", "missing-picture")
            else:
                self.warn(page, f"there is no note '{name}'", name, "write it, or mend the link", "missing-note")
        elif found and found.rivals:
            fault = f"'{name}' could be {found.path} or {found.rivals[0]}"
            self.warn(page, fault, name, "add its folder", "ambiguous-link")
        return found.path if found else None

    @cached_property
    def _maps(self) -> PageMaps:
        return PageMaps(self)

    @cached_property
    def _bestiary(self) -> Bestiary:
        return Bestiary(self.edition, lambda page, name: name in self.body(page).secret_creatures)

    def _resolve(self, page: Page, body: Body, prefix: str) -> str:
        markup, refs = body.html, body.refs
        if prefix:
            markup = _IDS.sub(lambda start: start[1] + prefix, markup)
        if not refs:
            return markup

        def ref(found: re.Match[str]) -> Ref:
            return refs[int(found[2])] if int(found[2]) < len(refs) else Ref("url", "")

        def maths(found: re.Match[str]) -> str:
            return f"{found[1]}>{ref(found).name if self.on_screen and ref(found).kind == 'maths' else found[3]}</span>"

        def link(found: re.Match[str]) -> str:
            return _marked(self._link(page, ref(found), found[4], found[1] + found[3]), found[1] + found[3], "span")

        def embed(found: re.Match[str]) -> str:
            attributes = found[1] + found[3]
            if on_map and ref(found) is on_map:
                return _marked(self.map(page, self.find(page, on_map) or "", self.pins(page)), attributes, "div")
            made = self._embed(page, body, ref(found), attributes.replace(' data-block=""', ""), prefix)
            return _marked(made, attributes, "div") if "data-block" in attributes else made

        on_map = self._maps.picture_in(page, body) if body.pins else None
        markup = _LINK.sub(link, _MATHS.sub(maths, markup) if "data-maths" in markup else markup)
        if on_map:  # A paragraph cannot hold a map.
            number = next(number for number, other in enumerate(refs) if other is on_map)
            markup = re.sub(rf'<p>(<img\b[^<>]* src="ref:{number}"[^<>]*>)</p>', r"\1", markup)
        return _PICTURE.sub(embed, markup) if "<img" in markup else markup

    def _link(self, page: Page, ref: Ref, label: str, attributes: str = "") -> str:
        if ref.kind == "url":
            title = f' title="{words}"' if (words := media.attribute(attributes, "title")) else ""
            safe = _SAFE_URL.match(ref.name)
            return f'<a href="{escape(ref.name)}" rel="noreferrer"{title}>{label}</a>' if safe else label
        if ref.kind == "tag":
            return self.tag(ref.name, label)
        if ref.kind in ("dice", "roller"):
            return self.roll(page, ref, label)
        path = self.find(page, ref) if ref.kind == "link" else None
        if path not in self.edition.pages:
            return self.attachment(path, label) if path else label
        target = self.edition.pages[path]
        anchor = self.anchors_of(target).id_of(ref.anchor) if ref.anchor else ""
        if anchor is None:
            self.warn(page, f"'{target.title}' has no part '{ref.anchor}'", ref.anchor, "mend the link", "missing-part")
        return self.link(target, anchor or "", label)

    def _embed(self, page: Page, body: Body, ref: Ref, attributes: str, prefix: str) -> str:
        match ref.kind:
            case "table":  # A part of a note counts its own tables.
                return "" if self._embedding[-1][1] else self.table_button(page, int(ref.name))
            case "odds":
                return self.odds(page) or HOLE
            case "diagram":
                return media.diagram(ref.name, attributes)
            case "flaw":
                problem, near = body.flaws[int(ref.name)]
                return self._left_out(page, problem, near)
            case "leaflet":
                maps = self._maps.leaflet(page, ref.name)
                return "".join(self.map(page, *m) if m.picture else self.legend(m.pins) for m in maps) or HOLE
            case "creature":
                return self._creature(page, ref, prefix)
            case "url":
                fault = f"what is at {ref.name[:80]} is shown as a link"
                self.warn(page, fault, ref.name, "to show a picture, save it in the campaign", "remote-picture")
                link = self._link(page, ref, media.site_label(ref.name, attributes))
                return f'<span class="file">{link}</span>' if _SAFE_URL.match(ref.name) else HOLE
        if ref.kind == "embed" and not ref.name and not ref.anchor:
            return HOLE  # A template's place for a picture, such as `![[|cover]]`, that was never filled in.
        path = self.find(page, ref) if ref.kind == "embed" else None
        if not path:
            is_missed = ref.kind == "embed" and self.edition.audience.gm and self.on_screen
            return f'<span class="left-out">There is no file “{escape(ref.name)}”.</span>' if is_missed else HOLE
        if path.lower().endswith(PICTURES):
            return self.picture(page, path, attributes if " alt" in attributes else attributes + ' alt=""') or HOLE
        if path in self.edition.pages:
            return self._embed_note(page, self.edition.pages[path], ref, prefix)
        player = media.player(path, self.address(path)) if self.on_screen else ""
        return f'<p class="file">{player}{self.attachment(path, media.file_label(path))}</p>'

    def _left_out(self, page: Page, problem: Problem, near: str) -> str:
        """Reports what could not be shown. The GM also reads that in its place."""
        self.warn(page, problem.fault, near, problem.remedy, problem.code)
        return f'<div class="left-out">{escape(capital(problem.message))}.</div>' if self.edition.audience.gm else HOLE

    def _creature(self, page: Page, ref: Ref, prefix: str) -> str:
        """A stat block that names another creature."""
        fields, secret, missing = self._bestiary.completed(unmarked_stat_block(ref.name))
        self.problems |= dict.fromkeys(self._bestiary.problems)
        text = Fence("statblock", "", 0, 0).holding(write_stat_block(fields))
        markup = self._resolve(page, self.bodies.of(text), prefix)
        if missing:
            remedy = "write one, or save it in the plug-in's bestiary"
            problem = Problem(f"no note has a stat block for '{missing}'", remedy=remedy, code="missing-creature")
            markup += self._left_out(page, problem, missing)
        return f'<div class="secret">{markup}</div>' if secret else markup

    def _embed_note(self, page: Page, target: Page, ref: Ref, prefix: str) -> str:
        if target.record and not ref.anchor:
            return self.stat_block(target)
        self._embeds += 1
        if (target.path, ref.anchor) in self._embedding:
            fault = f"this note and '{target.title}' embed each other"
            self.warn(page, fault, ref.name, "make one of them a link", "embed-loop")
        elif len(self._embedding) > limits.DEPTH or self._embeds > _MOST_EMBEDS:
            fault = f"embeds are past the limit of {limits.DEPTH} deep or {_MOST_EMBEDS:,} in a page"
            problem = self.warning(page, fault, ref.name, "make some of them links", "limit")
            self.problems[problem._replace(warning=False)] = None
        elif (text := self.anchors_of(target).text_of(ref.anchor)) is None:
            fault = f"'{target.title}' has no part '{ref.anchor}'"
            self.warn(page, fault, ref.anchor, "mend the embed", "missing-part")
            return HOLE
        else:
            return self._embedded(target, ref.anchor, text, f"{prefix}embed{self._embeds}-")
        return f'<p class="embed">See {self.link(target, "", escape(target.title))}.</p>'

    def _embedded(self, target: Page, anchor: str, text: str, prefix: str) -> str:
        self._embedding.append((target.path, anchor))
        body = self.bodies.of(text, "" if anchor else target.kind)
        inside = self._resolve(target, body, prefix)
        self._embedding.pop()
        if body.pins and (picture := self.edition.picture_of(target)):
            inside = self.map(target, picture, self.pins(target)) + inside
        named = inside.startswith("<h") and body.headings and fold(body.headings[0].text) == fold(target.title)
        if not (anchor or named or inside.startswith('<div class="creature"')):
            inside = f'<p class="embed-title">{self.link(target, "", escape(target.title))}</p>\n{inside}'
        secret = target.hidden or (anchor and self.anchors_of(target).id_of(anchor) in self.body(target).secret_ids)
        return f'<div class="embed{" secret" if secret else ""}">{inside}</div>'

    # Each of these returns HTML. A `label` and `attributes` are HTML already.

    def link(self, target: Page, anchor: str, label: str) -> str:
        return label

    def picture(self, page: Page, path: str, attributes: str) -> str:
        return ""

    def attachment(self, path: str, label: str) -> str:
        return label

    def address(self, path: str) -> str:
        """Where a browser finds a file. This is asked only `on_screen`."""
        return ""

    def map(self, page: Page, path: str, pins: Sequence[PlacedPin]) -> str:
        """The picture at `path`, with its pins and their legend."""
        marks = "".join(
            f'<span class="pin{" secret" * pin.secret}" style="left: {pin.x}%; top: {pin.y}%">{number}</span>'
            for number, pin in enumerate(pins, 1)
        )
        picture = self.picture(page, path, f' alt="{escape(page.title)}"')
        return f'<div class="map">{picture}{marks}</div>{self.legend(pins)}'

    def legend(self, pins: Sequence[PlacedPin]) -> str:
        items = []
        for pin in pins:
            label = self.link(pin.target, pin.anchor, escape(pin.label)) if pin.target else escape(pin.label)
            marked = ' class="secret"' if pin.secret else ""
            items.append(f"<li{marked}>{label}{f' — {escape(pin.words)}' if pin.words else ''}</li>")
        return f'<ol class="legend">{"".join(items)}</ol>' if items else ""

    def stat_block(self, target: Page) -> str:
        return f"<p>{escape(target.title)}</p>"

    def odds(self, page: Page) -> str:
        return ""

    def tag(self, name: str, label: str) -> str:
        return label

    def roll(self, page: Page, ref: Ref, label: str) -> str:
        """Dice in the text, or a `dice:` reference, which has no label of its own."""
        return label or escape(roller_label(ref.name))

    def table_button(self, page: Page, number: int) -> str:
        """Before the page's rollable table of that number, as `find_tables` counts them."""
        return ""


def _marked(markup: str, attributes: str, tag: str) -> str:
    """Passes a reference's mark as a secret on to what it became."""
    secret = "secret" in attributes and "secret" in media.attribute(attributes, "class").split()
    return f'<{tag} class="secret">{markup}</{tag}>' if secret else markup
