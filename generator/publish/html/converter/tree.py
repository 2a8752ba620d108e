"""Growing an element tree from the parser's events."""

import re
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

import pyromark

from generator import limits
from generator.chance.cells import ROLLER
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS, TEMPLATER
from generator.editions.edition import PICTURES
from generator.editions.plug_ins.scripts import CONTROL, INLINE_SCRIPT
from generator.editions.plug_ins.tidying import LEFT_OUT
from generator.publish.html.body import Flaw, Ref
from generator.publish.html.converter import blocks, raw
from generator.publish.html.converter.callouts import finish_quote
from generator.publish.html.converter.elements import RAW, add_class, add_text, has_class, is_empty
from generator.publish.html.converter.embeds import picture_attributes
from generator.publish.html.converter.inline import may_have_extras
from generator.publish.html.converter.source import Source, with_stars
from generator.publish.html.converter.writing import html_inside
from generator.text.blocks import BAR, OPTIONS
from generator.text.fences import fence_name
from generator.text.links import read_wikilink

_OPTIONS = OPTIONS | pyromark.Options.ENABLE_WIKILINKS
_SIMPLE = {"Paragraph": "p", "Item": "li", "Emphasis": "em", "Strong": "strong", "Strikethrough": "del"}
_SIMPLE |= {"BlockQuote": "blockquote", "HtmlBlock": ""}
_TEXT_BLOCKS = {"p", "li", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"}
#: Text that has none of these characters is shown as it is. Most text has none.
_ANY_SIGN = re.compile(r"[#:*%=0-9\x0e-\x18]")
_ENTITY = re.compile(r"&#?\w{1,32};")
_SPLITS = re.compile(f"({SECRET_OPENS}|{SECRET_CLOSES}|(?<!=)==(?!=)|(?<!\\*)\\*\\*(?!\\*))")
#: Pairs of signs that the parser leaves as text, and the tag of one that is still open. CommonMark has no highlights,
#: and does not make `**Name: **` or `**Name:**Bo` bold as Obsidian does.
_PAIRS = {"==": "mark", "**": "b"}
_SIGNS = {tag: signs for signs, tag in _PAIRS.items()}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_ESCAPED_CONTROL = re.compile(r"%[01][0-9a-fA-F]")
_ROLLER = re.compile(ROLLER)


class Tree:
    """A text's elements, and what later steps need to know about them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.root = Element("div")
        self.refs: list[Ref] = []
        self.flaws: list[Flaw] = []
        self.headings: list[Element] = []
        #: The words of a heading that holds links, as they were typed.
        self.typed_links: dict[Element, str] = {}
        #: Each outermost list or table, with the heading above it.
        self.tables: list[tuple[Element, Element]] = []
        #: Each fenced block, with its name.
        self.fences: list[tuple[Element, str]] = []
        #: The parts of stat blocks, in which a bonus can be rolled.
        self.creatures: list[Element] = []
        self.named_creatures: dict[Element, str] = {}
        self.with_extras: dict[Element, None] = {}
        self.has_footnotes = False
        #: The pieces of the user's own HTML. In the tree, each one's number stands for it.
        self.raw: list[str] = []
        self._open = [self.root]
        self._secret = self._too_deep = 0
        self._aligns: tuple[str, ...] = ()
        self._literal = False

    def ref(self, kind: str, name: str, anchor: str = "", relative: bool = False) -> str:
        self.refs.append(Ref(kind, self.source.restored(name), anchor and self.source.restored(anchor), relative))
        return f"ref:{len(self.refs) - 1}"

    def link(self, kind: str, address: str) -> str:
        """A Markdown or HTML link, whose address is a URL."""
        if _SCHEME.match(address):
            return self.ref("url", address)
        name, _, anchor = address.partition("#")
        name = name.partition("?")[0]
        if "%" in address:
            name, anchor = (unquote(_ESCAPED_CONTROL.sub("", part)) for part in (name, anchor))
        return self.ref(kind, name, anchor, relative=True)

    def grow(self, text: str, parent: Element) -> None:
        """Adds the elements of some text, which `source` has prepared, to `parent`."""
        self._open, self._secret = [parent], 0
        events: Any = pyromark.events(text, merge_text=True, options=_OPTIONS)
        for event in events:
            if type(event) is str:
                SubElement(self._open[-1], "hr" if event == "Rule" else "br").tail = "\n"
                continue
            name, value = event.popitem()
            if name == "Text":
                if self._secret or self._literal or _ANY_SIGN.search(value):
                    self._text(value)
                else:
                    add_text(self._open[-1], value)
            elif name == "End":
                self._end()
            elif name == "Start" and type(value) is str:
                self._start(value, None)
            elif name == "Start":
                self._start(*value.popitem())
            elif name == "Code":
                self._code(self.source.restored(value, code=True))
            elif name == "TaskListMarker":
                self._open[-1].set("class", "task done" if value else "task")
            elif name == "FootnoteReference":
                self._add("sup", {"data-footnote": value.casefold()})
            else:
                markup, self._secret = raw.prepared(value, self._secret)
                add_text(self._open[-1], f"\x02{len(self.raw)}\x03")
                self.raw.append(markup)

    def html(self) -> str:
        """If the user wrote any HTML, it is all sanitised, and its addresses become references too."""
        markup = html_inside(self.root)
        if self.raw:
            markup = RAW.sub(lambda place: self.raw[int(place[1])], markup)
        markup = self.source.restored(markup, escape=escape)
        return raw.made_safe(markup, self.link) if self.raw else markup

    def _add(self, tag: str, attributes: dict[str, str]) -> Element:
        """Adds something other than text, marked if it lies in a secret."""
        element = SubElement(self._open[-1], tag, attributes)
        if self._secret:
            add_class(element, "secret")
        return element

    def _text(self, text: str) -> None:
        parent = self._open[-1]
        if self._literal:
            self._secret = max(0, self._secret + text.count(SECRET_OPENS) - text.count(SECRET_CLOSES))
            add_text(parent, text)
            return
        text = with_stars(text.replace(LEFT_OUT, ""))
        if may_have_extras(text):
            self.with_extras[next((e for e in reversed(self._open) if e.tag in _TEXT_BLOCKS), parent)] = None
        if not self._secret and "==" not in text and "**" not in text and SECRET_OPENS not in text:
            add_text(parent, text)
            return
        pieces = _SPLITS.split(text)
        for place, piece in enumerate(pieces):
            parent = self._open[-1]
            if piece in (SECRET_OPENS, SECRET_CLOSES):
                self._secret = max(0, self._secret + (1 if piece == SECRET_OPENS else -1))
            elif _PAIRS.get(piece) == parent.tag:
                self._open.pop().tag = "strong" if piece == "**" else "mark"
            elif piece in _PAIRS and not pieces[place + 1].startswith(" "):
                self._open.append(SubElement(parent, _PAIRS[piece]))
            elif self._secret and piece.strip():
                self._add("span", {}).text = piece
            else:
                add_text(parent, piece)

    def _code(self, code: str) -> None:
        if roller := _ROLLER.match(code):
            self._add("a", {"href": self.ref("roller", code[roller.end() :].strip())})
        elif INLINE_SCRIPT.match(code) or f"`{code}`" == TEMPLATER:
            self._add("span", {"class": "left-out"}).text = "script left out"
        elif not CONTROL.match(code):
            self._add("code", {}).text = code

    def _start(self, name: str, info: Any) -> None:
        parent = self._open[-1]
        if len(self._open) > 4 * limits.DEPTH:  # Deeper trees would overflow the stack; their text is kept.
            self._too_deep += 1
            return
        if name in _SIMPLE:
            element = SubElement(parent, _SIMPLE[name]) if _SIMPLE[name] else parent
        elif name in ("Link", "Image"):
            element = self._start_link(name == "Image", info)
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
            element = SubElement(group, "tr")
        elif name in ("List", "Table"):
            element = self._start_table(parent, name, info)
        elif name == "CodeBlock":
            self._literal = True
            element = self._add("pre", {})
            if info != "Indented":
                self.fences.append((element, fence_name(self.source.restored(info["Fenced"]))))
        else:
            self.has_footnotes = True
            element = SubElement(parent, "li", {"data-defines": str(info).casefold()})
        self._open.append(element)

    def _start_table(self, parent: Element, name: str, info: Any) -> Element:
        if name == "Table":
            self._aligns, element = info, SubElement(parent, "div", {"class": "table"})
            SubElement(element, "table")
        else:
            numbering = {"start": str(info)} if info not in (None, 1) else {}
            element = SubElement(parent, "ul" if info is None else "ol", numbering)
        if self._open[0] is self.root and all(around.tag in ("div", "blockquote") for around in self._open):
            self.tables.append((element, self.headings[-1] if self.headings else Element("p")))
        return element

    def _start_link(self, embed: bool, info: Any) -> Element:
        address, kind = info["dest_url"], "embed" if embed else "link"
        if type(info["link_type"]) is dict:
            link = read_wikilink(address.replace(BAR, "|"))
            label = (
                link.label
                if link.label or embed
                else " › ".join(dict.fromkeys(filter(None, [link.name, *link.anchor.split("#")])))
            )
            label = _ENTITY.sub(lambda entity: unescape(entity[0]), label) if "&" in label else label
            attributes = {"href": self.ref(kind, link.name, link.anchor), "data-label": label, "data-typed": address}
        else:
            address = "mailto:" + address if info["link_type"] == "Email" else address
            attributes = {"href": self.link(kind, address)} | ({"title": info["title"]} if info["title"] else {})
        self._literal = self._literal or embed or "data-label" in attributes
        return self._add("img" if embed else "a", attributes)

    def _end(self) -> None:
        if self._too_deep:
            self._too_deep -= 1
            return
        element = self._open.pop()
        while element.tag in _SIGNS:  # Never closed, so only text after all.
            element.tag, element.text = "span", _SIGNS[element.tag] + (element.text or "")
            element = self._open.pop()
        tag, parent = element.tag, self._open[-1]
        if element is parent or tag in ("em", "strong", "del"):
            return
        if tag in ("a", "img"):
            self._literal = parent.tag == "img"
            self._end_link(element)
            return
        element.tail = "\n"
        if tag == "p":
            blocks.finish_paragraph(parent, element)
        elif tag == "li":
            if len(element) and element[0] in self.with_extras:
                self.with_extras[element] = None
            blocks.finish_item(element)
        elif tag == "pre":
            self._literal, code, element.text = False, element.text or "", None
            if SECRET_OPENS in code:
                add_class(element, "secret")
            code = code.replace(f"{SECRET_OPENS} ", "").replace(f" {SECRET_CLOSES}", "")
            SubElement(element, "code").text = self.source.restored(code, code=True)
        elif tag == "div":
            blocks.finish_table(element[0])
        elif tag == "blockquote":
            self._end_quote(parent, element)
        elif self.headings and element is self.headings[-1] and is_empty(element):
            del parent[-1], self.headings[-1]

    def _end_quote(self, parent: Element, quote: Element) -> None:
        first_has_extras = len(quote) and quote[0] in self.with_extras
        if (title := finish_quote(parent, quote)) is not None and first_has_extras:
            self.with_extras[title] = None
        if has_class(quote, "creature"):
            self.creatures.append(quote)

    def _end_link(self, element: Element) -> None:
        label, typed = element.attrib.pop("data-label", None), element.attrib.pop("data-typed", None)
        if element.tag == "a":
            if label is not None:
                del element[:]
                element.text = label
                if self.headings and self.headings[-1] in self._open:
                    self.typed_links[element] = typed or ""
            return
        words = self.source.restored("".join(element.itertext()) if label is None else label)
        address, secret = element.attrib.pop("href"), element.attrib.pop("class", "")
        ref = self.refs[int(address[4:])]
        del element[:]
        element.text = None
        element.attrib |= {"src": address} | picture_attributes(words, ref.anchor)
        if secret:
            add_class(element, "secret")
        if ref.kind == "embed" and not ref.name.lower().endswith(PICTURES):
            element.set("data-block", "")
