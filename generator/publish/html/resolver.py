"""Closing a converted note's open references against one edition. Site, print and exports each say how."""

import re
from collections.abc import Iterable
from html import escape

from generator import limits
from generator.cache import Memo, digest
from generator.editions.edition import PICTURES, Edition
from generator.editions.pages import Page
from generator.problems import Problem
from generator.publish.html.body import Body, Ref
from generator.text.sections import heading_key, part_of

_PICTURE = re.compile(r'<img\b([^<>]*?) src="ref:([0-9]+)"([^<>]*)>')
_LINK = re.compile(r'<a\b([^<>]*?) href="ref:([0-9]+)"([^<>]*)>(.*?)</a>', re.DOTALL)
_IDS = re.compile(r'(<\w+\b[^<>]*? (?:id="|href="#))')
_SAFE_URL = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
_MOST_EMBEDS = 1000


def convert_later(text: str, kind: str) -> Body:
    """A build that finds everything in its cache never imports the converter."""
    from generator.publish.html.convert import convert

    return convert(text, kind)


class Bodies:
    """Converted texts. One that two editions share is converted once."""

    def __init__(self, memo: Memo | None = None) -> None:
        self._memo = memo or Memo()
        self._known: dict[tuple[str, str], Body] = {}

    def prepare(self, texts: Iterable[tuple[str, str]]) -> None:
        """Convert many texts at once, on every core. Each comes with its note's kind."""
        jobs = {digest(*job): job for job in {(text, _mode(kind)) for text, kind in texts} - self._known.keys()}
        self._known |= {jobs[key]: body for key, body in self._memo.map("Converting", convert_later, jobs).items()}

    def of(self, text: str, kind: str = "") -> Body:
        if (text, _mode(kind)) not in self._known:
            self.prepare([(text, kind)])
        return self._known[text, _mode(kind)]


def _mode(kind: str) -> str:
    return kind if kind in ("map", "table") else ""


class Resolver:
    """Gives a page's finished HTML. As it stands, links become plain text; a subclass overrides the second half."""

    def __init__(self, edition: Edition, bodies: Bodies | None = None) -> None:
        self.edition, self.bodies = edition, bodies or Bodies()
        self.problems: dict[Problem, None] = {}
        #: What did not resolve, with the path of the note that it is in.
        self.missing: dict[tuple[str, Ref], None] = {}
        self._embedding: list[tuple[str, str]] = []
        self._embeds = 0

    def body(self, page: Page) -> Body:
        return self.bodies.of(page.prose, page.kind)

    def html(self, page: Page, prefix: str = "", text: str | None = None) -> str:
        """A page's prose, or other `text` as if written in it. Each id gets `prefix`, to share a document."""
        self._embeds, self._embedding = 0, [(page.path, "")]
        return self._resolve(page, self.body(page) if text is None else self.bodies.of(text), prefix)

    def _resolve(self, page: Page, body: Body, prefix: str) -> str:
        markup, refs = body.html, body.refs
        if prefix:
            markup = _IDS.sub(lambda start: start[1] + prefix, markup)
        if not refs:
            return markup

        def ref(found: re.Match[str]) -> Ref:
            return refs[int(found[2])] if int(found[2]) < len(refs) else Ref("url", "")

        markup = _LINK.sub(lambda a: self._link(page, ref(a), a[1] + a[3], a[4]), markup)
        if "<img" in markup:
            markup = _PICTURE.sub(lambda img: self._embed(page, ref(img), img[1] + img[3], prefix), markup)
        return markup

    def warn(self, page: Page, fault: str, near: str = "", remedy: str = "", code: str = "invalid") -> None:
        self.problems[self.warning(page, fault, near, remedy, code)] = None

    def warning(self, page: Page, fault: str, near: str = "", remedy: str = "", code: str = "invalid") -> Problem:
        line = page.line + page.text.count("\n", 0, max(0, page.text.find(near))) if self.edition.audience.gm else 0
        return Problem(fault, page.path, line, True, remedy, code)

    def find(self, page: Page, ref: Ref) -> str | None:
        found = self.edition.links.find(ref.name, page.path)
        if not found:
            self.missing[page.path, ref] = None
            if ref.name.lower().endswith(PICTURES):
                self.warn(
                    page,
                    f"there is no picture '{ref.name}'",
                    ref.name,
                    remedy="check its name and ending",
                    code="missing-picture",
                )
            else:
                self.warn(
                    page,
                    f"there is no note '{ref.name}'",
                    ref.name,
                    remedy="write it, or mend the link",
                    code="missing-note",
                )
        elif found.rivals:
            self.warn(
                page, f"'{ref.name}' could be {found.path} or {found.rivals[0]}", ref.name, remedy="add its folder"
            )
        return found.path if found else None

    def _link(self, page: Page, ref: Ref, attributes: str, label: str) -> str:
        if ref.kind == "url":
            safe = _SAFE_URL.match(ref.name)
            return f'<a href="{escape(ref.name)}" rel="noreferrer"{attributes}>{label}</a>' if safe else label
        if ref.kind == "tag":
            return self.tag(ref.name, label)
        if ref.kind in ("dice", "roller"):
            return self.roll(page, ref, label)
        path = self.find(page, ref) if ref.kind == "link" else None
        if path in self.edition.pages:
            target = self.edition.pages[path]
            label = self.link(target, self._anchor(page, target, ref.anchor) if ref.anchor else "", label)
        elif path:
            label = self.attachment(path, label)
        return f'<span class="secret">{label}</span>' if 'class="secret"' in attributes else label

    def _anchor(self, page: Page, target: Page, anchor: str) -> str:
        body = self.body(target)
        if anchor[1:].lower() in body.block_ids and anchor.startswith("^"):
            return f"block-{anchor[1:].lower()}"
        headings, found = iter(body.headings), None
        for name in filter(None, anchor.split("#")):
            if heading_key(name) == heading_key(target.title) and target.prose != target.text:
                continue
            found = next((h for h in headings if h.id == name or heading_key(h.text) == heading_key(name)), None)
            if not found:
                if f'id="{escape(anchor)}"' in body.html:
                    return anchor
                self.warn(page, f"'{target.title}' has no part '{anchor}'", anchor, remedy="mend the link")
                return ""
        return found.id if found else ""

    def _embed(self, page: Page, ref: Ref, attributes: str, prefix: str) -> str:
        if ref.kind == "table":
            return "" if self._embedding[-1][1] else self.table_button(page, int(ref.name))  # A part counts its own.
        if ref.kind == "odds":
            return self.odds(page)
        if ref.kind == "url":
            self.warn(
                page, f"the picture at {ref.name[:80]} is shown as a link", ref.name, remedy="save it in the campaign"
            )
            alt = re.search(r'alt="([^"]+)"', attributes)
            return self._link(page, ref, "", alt[1] if alt else "Picture")
        path = self.find(page, ref) if ref.kind == "embed" else None
        if not path:
            return ""
        if path.lower().endswith(PICTURES):
            attributes = attributes.replace(' data-block=""', "")
            return self.picture(page, path, attributes if " alt" in attributes else attributes + ' alt=""')
        if path not in self.edition.pages:
            return self.attachment(path, escape(path.rpartition("/")[2]))
        return self._embed_note(page, self.edition.pages[path], ref, prefix)

    def _embed_note(self, page: Page, target: Page, ref: Ref, prefix: str) -> str:
        if target.record and not ref.anchor:
            return self.stat_block(target)
        self._embeds += 1
        if (target.path, ref.anchor) in self._embedding:
            self.warn(
                page, f"this note and '{target.title}' embed each other", ref.name, remedy="make one of them a link"
            )
        elif len(self._embedding) > limits.DEPTH or self._embeds > _MOST_EMBEDS:
            limit = f"{limits.DEPTH} deep or {_MOST_EMBEDS:,} in a page"
            fault = f"embeds are past the limit of {limit}"
            remedy = "make some of them links"
            self.problems[self.warning(page, fault, ref.name, remedy=remedy)._replace(warning=False)] = None
        elif (text := part_of(target.text, ref.anchor) if ref.anchor else target.prose) is None:
            self.warn(page, f"'{target.title}' has no part '{ref.anchor}'", ref.anchor, remedy="mend the embed")
            return ""
        else:
            self._embedding.append((target.path, ref.anchor))
            inside = self._resolve(target, self.bodies.of(text), f"{prefix}embed{self._embeds}-")
            self._embedding.pop()
            return f'<div class="embed{" secret" if target.hidden else ""}">{inside}</div>'
        return f'<p class="embed">See {self.link(target, "", escape(target.title))}.</p>'

    # Each of these returns HTML. A `label` and `attributes` are HTML already.

    def link(self, target: Page, anchor: str, label: str) -> str:
        return label

    def picture(self, page: Page, path: str, attributes: str) -> str:
        return ""

    def attachment(self, path: str, label: str) -> str:
        return label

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


def roller_label(reference: str) -> str:
    """`[[Note#^town-events]]|Mood` as "Roll mood", and plain dice as they are."""
    table = re.search(r"\[\[([^\]]*)\]\](?:\|(.+))?", reference)
    if not table:
        return reference.partition("|")[0]
    name = table[2] or re.sub(r"^[0-9]*d[0-9]+ ", "", table[1].rpartition("#")[2].lstrip("^").replace("-", " "))
    return f"Roll {name.lower()}"
