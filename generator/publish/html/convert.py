"""Markdown into HTML whose links are still open, so that a note is converted once and cached by its text.

`pyromark` parses, as it does for the cut. `markdown` adds what Obsidian has beyond CommonMark, and writes the HTML.
"""

import re
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

import pyromark
from markdown.util import AtomicString

from generator import limits
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.edition import PICTURES
from generator.publish.html import obsidian
from generator.publish.html.body import Body, Ref, words_of
from generator.publish.html.inline import Inline, may_have_extras
from generator.text.blocks import BAR, OPTIONS, hide_bars

_OPTIONS = OPTIONS | pyromark.Options.ENABLE_WIKILINKS
_SIMPLE = {"Paragraph": "p", "Item": "li", "Emphasis": "em", "Strong": "strong", "Strikethrough": "del"}
_SIMPLE |= {"BlockQuote": "blockquote", "HtmlBlock": ""}
_TEXT_BLOCKS = {"p", "li", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"}
# The parser drops the backslash of an escape, and these three matter after it has run.
_ESCAPES = {"\\#": "\x12", "\\=": "\x13", "\\*": "\x14"}
_IN_TEXT = str.maketrans({BAR: "|", SECRET_OPENS: "", SECRET_CLOSES: ""} | {v: k[1] for k, v in _ESCAPES.items()})
_IN_CODE = _IN_TEXT | str.maketrans({mark: typed for typed, mark in _ESCAPES.items()})
_MARKS = re.compile("[\x0e\x0f\x11-\x14]")
_SPLITS = re.compile(f"({SECRET_OPENS}|{SECRET_CLOSES}|(?<!=)==(?!=))")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_inline = Inline()


def convert(text: str, kind: str = "") -> Body:
    """On a map, list items become pins. In a note of tables, every list and table can be rolled."""
    if "\\" in text:
        text = re.sub(r"\\.", lambda escape: _ESCAPES.get(escape[0], escape[0]), text)
    tree = _Tree()
    tree.grow(pyromark.events(hide_bars(text), options=_OPTIONS))
    root = tree.root
    obsidian.add_footnotes(root, tree.footnotes)
    pins = obsidian.take_pins(root, tree.refs) if kind == "map" else ()
    _inline.add_extras(tree.with_extras, tree.ref)
    headings = obsidian.name_headings(tree.headings)
    block_ids = obsidian.name_blocks(root) if "^" in text else frozenset()
    obsidian.mark_tables(root, tree.tables, tree.ref, every=kind == "table")
    if "{.secret}" in text:
        obsidian.wrap_secret_sections(root)
    markup = _inline.write(root, tree.link)
    if _MARKS.search(markup):
        markup = markup.translate(_IN_TEXT)
        headings = tuple(heading._replace(text=heading.text.translate(_IN_TEXT)) for heading in headings)
    first = re.search(r"\n<p>(.*?)</p>", "\n" + markup, re.DOTALL)
    summary = words_of(first[1]).replace("\n", " ") if first else ""
    return Body(markup, tuple(tree.refs), headings, block_ids, pins, words_of(markup), summary)


class _Tree:
    """Grows an element tree from the parser's events."""

    def __init__(self) -> None:
        self.root = Element("div")
        self.refs: list[Ref] = []
        self.headings: list[Element] = []
        self.tables: list[tuple[Element, Element]] = []
        self.footnotes: dict[str, Element] = {}
        self.with_extras: dict[Element, None] = {}
        self._open = [self.root]
        self._secret = self._too_deep = 0
        self._aligns: tuple[str, ...] = ()
        self._literal = False

    def ref(self, kind: str, name: str, anchor: str = "") -> str:
        self.refs.append(Ref(kind, name.translate(_IN_TEXT), anchor.translate(_IN_TEXT)))
        return f"ref:{len(self.refs) - 1}"

    def link(self, kind: str, address: str) -> str:
        """A Markdown or HTML link, whose address is a URL."""
        if _SCHEME.match(address):
            return self.ref("url", address)
        name, _, anchor = address.partition("#")
        return self.ref(kind, unquote(name.partition("?")[0]), unquote(anchor))

    def grow(self, events: Any) -> None:
        run: list[str] = []
        for event in events:
            if type(event) is dict and "Text" in event:
                run.append(event["Text"])
                continue
            if run:
                self._text("".join(run))
                run = []
            if type(event) is str:
                SubElement(self._open[-1], "hr" if event == "Rule" else "br").tail = "\n"
                continue
            ((name, value),) = event.items()
            if name == "Start":
                self._start(*((value, None) if type(value) is str else next(iter(value.items()))))
            elif name == "End":
                self._end()
            elif name == "Code":
                self._code(value.translate(_IN_CODE))
            elif name == "TaskListMarker":
                self._open[-1].set("class", "task done" if value else "task")
            elif name == "FootnoteReference":
                SubElement(self._open[-1], "sup", {"data-footnote": value.casefold()})
            else:
                self._secret = max(0, self._secret + value.count(SECRET_OPENS) - value.count(SECRET_CLOSES))
                obsidian.add_text(self._open[-1], _inline.keep_raw(value))

    def _text(self, text: str) -> None:
        parent = self._open[-1]
        if self._literal:
            self._secret = max(0, self._secret + text.count(SECRET_OPENS) - text.count(SECRET_CLOSES))
            obsidian.add_text(parent, text)
            return
        if may_have_extras(text):
            self.with_extras[next((e for e in reversed(self._open) if e.tag in _TEXT_BLOCKS), parent)] = None
        if not self._secret and "==" not in text and SECRET_OPENS not in text:
            obsidian.add_text(parent, text)
            return
        pieces = _SPLITS.split(text)
        for place, piece in enumerate(pieces):
            parent = self._open[-1]
            if piece in (SECRET_OPENS, SECRET_CLOSES):
                self._secret = max(0, self._secret + (1 if piece == SECRET_OPENS else -1))
            elif piece == "==" and parent.tag == "mark":
                self._open.pop()
            elif piece == "==" and not pieces[place + 1].startswith(" "):
                self._open.append(SubElement(parent, "mark"))
            elif self._secret and piece.strip():
                SubElement(parent, "span", {"class": "secret"}).text = piece
            else:
                obsidian.add_text(parent, piece)

    def _code(self, code: str) -> None:
        if code.startswith("dice:"):
            SubElement(self._open[-1], "a", href=self.ref("roller", code[5:].strip()))
        else:
            marked = {"class": "secret"} if self._secret else {}
            SubElement(self._open[-1], "code", marked).text = AtomicString(code)

    def _start(self, name: str, info: Any) -> None:
        parent = self._open[-1]
        if len(self._open) > 4 * limits.DEPTH:  # Deeper trees would overflow the stack; their text is kept.
            self._too_deep += 1
            return
        if name in _SIMPLE:
            element = SubElement(parent, _SIMPLE[name]) if _SIMPLE[name] else parent
        elif name in ("Link", "Image"):
            element = self._start_link(parent, name == "Image", info)
        elif name == "Heading":
            self.headings.append(element := SubElement(parent, info["level"].lower()))
        elif name == "TableCell":
            element = SubElement(parent, "td")
            if (align := self._aligns[min(len(parent), len(self._aligns)) - 1]) in ("Center", "Right"):
                element.set("class", align.lower())
        elif name in ("TableHead", "TableRow"):
            table = parent[0]
            group = table[-1] if name == "TableRow" and table[-1].tag == "tbody" else None
            group = SubElement(table, "thead" if name == "TableHead" else "tbody") if group is None else group
            element = SubElement(group, "tr", {"data-head": ""} if name == "TableHead" else {})
        elif name in ("List", "Table"):
            element = self._start_table(parent, name, info)
        elif name == "CodeBlock":
            self._literal = True
            element = SubElement(parent, "pre", {"data-name": "" if info == "Indented" else info["Fenced"].strip()})
        else:
            element = self.footnotes.setdefault(str(info).casefold(), Element("li"))
        self._open.append(element)

    def _start_table(self, parent: Element, name: str, info: Any) -> Element:
        if name == "Table":
            self._aligns, element = info, SubElement(parent, "div", {"class": "table"})
            SubElement(element, "table")
        else:
            element = SubElement(
                parent, "ul" if info is None else "ol", {"start": str(info)} if info not in (None, 1) else {}
            )
        if all(around.tag in ("div", "blockquote") for around in self._open):
            self.tables.append((element, self.headings[-1] if self.headings else Element("p")))
        return element

    def _start_link(self, parent: Element, embed: bool, info: Any) -> Element:
        address, kind = info["dest_url"], "embed" if embed else "link"
        if type(info["link_type"]) is dict:
            target, _, label = address.replace("\\" + BAR, BAR).partition(BAR)
            name, _, anchor = (part.strip() for part in target.partition("#"))
            if not label and not embed:
                label = " › ".join(filter(None, [name, *anchor.split("#")]))
            attributes = {"href": self.ref(kind, name, anchor), "data-label": label.strip()}
        else:
            address = "mailto:" + address if info["link_type"] == "Email" else address
            attributes = {"href": self.link(kind, address)} | ({"title": info["title"]} if info["title"] else {})
        self._literal = self._literal or embed or "data-label" in attributes
        return SubElement(parent, "img" if embed else "a", attributes | ({"class": "secret"} if self._secret else {}))

    def _end(self) -> None:
        if self._too_deep:
            self._too_deep -= 1
            return
        element = self._open.pop()
        while element.tag == "mark":  # Never closed, so not a highlight after all.
            element.tag, element.text = "span", "==" + (element.text or "")
            element = self._open.pop()
        tag, parent = element.tag, self._open[-1]
        if element is parent or tag in ("em", "strong", "del"):
            return
        if tag in ("a", "img"):
            self._literal = parent.tag == "img"
            self._end_link(element)
            return
        element.tail = "\n"
        if tag == "tr" and element.attrib.pop("data-head", None) is not None:
            for cell in element:
                cell.tag = "th" if cell.text or len(cell) else "td"
        elif tag == "pre":
            self._literal, code, name = False, element.text or "", element.attrib.pop("data-name")
            element.text = None
            SubElement(element, "code").text = AtomicString(code.translate(_IN_CODE))
            if name == "odds":
                parent[-1] = Element("img", src=self.ref("odds", ""))
        elif tag == "p":
            obsidian.finish_paragraph(parent, element)
        elif tag == "li":
            if len(element) and element[0] in self.with_extras:
                self.with_extras[element] = None
            obsidian.tighten(element)
        elif tag == "blockquote":
            obsidian.finish_quote(element, self.with_extras)

    def _end_link(self, element: Element) -> None:
        label = element.attrib.pop("data-label", None)
        if element.tag == "a":
            if label is not None:
                del element[:]
                element.text = label
            return
        words, address = "".join(element.itertext()) if label is None else label, element.attrib.pop("href")
        size = re.search(rf"(?:^|[|{BAR}]) *([0-9]{{1,4}})(?:x[0-9]{{1,4}})? *$", words)
        ref = self.refs[int(address[4:])]
        del element[:]
        element.text = None
        element.attrib |= {"src": address, "alt": words[: size.start()] if size else words}
        if size:
            element.set("width", size[1])
        if ref.kind == "embed" and not ref.name.lower().endswith(PICTURES):
            element.set("data-block", "")
