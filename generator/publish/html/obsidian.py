"""What Obsidian makes of a parsed note's blocks: callouts, block ids, footnotes; and our pins and rollable tables."""

import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.toc import slugify_unicode

from generator.campaign.tables import DIE_HEADING
from generator.editions.markers import callout_condition
from generator.publish.html.body import Heading, Pin, Ref
from generator.text.sections import BLOCK_ID
from generator.words import capital

_CALLOUT = re.compile(r"\[ ?! ?([^\[\]|]{1,40})(?:\|([^\]]*))?\]([+-]?) *")
_ATTRIBUTES = re.compile(r" ?\{[:.# ][^{}]*\}\s*$")
_PIN = re.compile(r"@ *([0-9]{1,3}(?:\.[0-9]+)?) *%? *[, ] *([0-9]{1,3}(?:\.[0-9]+)?) *%?")
_RAW = re.compile("\x02[^\x03]*\x03")
_UNTITLED = ("read", "readaloud", "read-aloud", "quote")


def add_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def _words(element: Element) -> str:
    return _RAW.sub("", "".join(element.itertext())).strip()


def _take_ending(element: Element, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Remove what matches from the end of an element's own text, before any list inside it."""
    inline = [child for child in element if child.tag not in ("ul", "ol")]
    found = pattern.search(((inline[-1].tail if inline else element.text) or "")[-300:])
    if found and inline:
        inline[-1].tail = (inline[-1].tail or "").removesuffix(found[0])
    elif found:
        element.text = (element.text or "").removesuffix(found[0])
    return found


def finish_paragraph(parent: Element, paragraph: Element) -> None:
    """Drop what a secret's markers left empty, and lift out embedded notes, which a paragraph cannot hold."""
    if paragraph.text and not len(paragraph):
        return
    while len(paragraph) and paragraph[0].tag == "br" and not paragraph.text:
        paragraph.text = (paragraph[0].tail or "").lstrip("\n")
        del paragraph[0]
    while len(paragraph) and paragraph[-1].tag == "br" and not (paragraph[-1].tail or "").strip():
        del paragraph[-1]
    embeds = [child for child in paragraph if "data-block" in child.attrib]
    if len(embeds) == sum(child.tag != "br" for child in paragraph) and not _words(paragraph):
        parent[-1:] = embeds
    elif embeds:
        paragraph.tag, paragraph.attrib["class"] = "div", "paragraph"


def tighten(item: Element) -> None:
    """An item of one paragraph is the same with blank lines around it or without, as in Obsidian."""
    if len(item) and item[0].tag == "p" and not item.text and sum(child.tag == "p" for child in item) == 1:
        paragraph = item[0]
        item.text, item[:1] = paragraph.text, list(paragraph)
        item.attrib |= paragraph.attrib


def finish_quote(quote: Element, with_extras: dict[Element, None]) -> None:
    first = quote[0] if len(quote) else None
    marker = _CALLOUT.match(first.text or "") if first is not None and first.tag in ("p", "div") else None
    if first is None or not marker:
        return
    kind, title = re.sub(r"[^a-z0-9]+", "-", marker[1].strip().lower()), Element("summary" if marker[3] else "p")
    line_end = next((place for place, child in enumerate(first) if child.tag == "br"), len(first))
    title.text, title[:] = (first.text or "")[marker.end() :], first[:line_end]
    if line_end < len(first):
        first.text, first[:] = (first[line_end].tail or "").lstrip("\n"), first[line_end + 1 :]
    else:
        quote.remove(first)
    if first in with_extras:
        with_extras[title] = None
    secret = callout_condition(marker[1], marker[2] or "", _words(title))
    if secret:
        badge = Element("span", {"class": "badge"})
        badge.text, badge.tail, title.text = capital(str(secret[0])), " " + (title.text or ""), None
        title.insert(0, badge)
    elif not _words(title) and (kind not in _UNTITLED or marker[3]):
        title.text = capital(kind.replace("-", " "))
    if _words(title):
        title.set("class", "callout-title")
        title.tail = "\n"
        quote.insert(0, title)
    quote.tag = "details" if marker[3] else "div"
    quote.set("class", "callout secret" if secret else f"callout callout-{'read' if kind.startswith('read') else kind}")
    if marker[3] == "+":
        quote.set("open", "open")


def name_headings(elements: Sequence[Element]) -> tuple[Heading, ...]:
    headings, taken = [], dict[str, int]()
    for element in elements:
        attributes = ""
        while found := _take_ending(element, _ATTRIBUTES):
            attributes += found[0]
        text, own = _words(element), re.search(r"#([\w-]+)", attributes)
        slug = own[1] if own else slugify_unicode(text, "-") or "section"
        name = slug
        while name in taken:
            taken[slug] += 1
            name = f"{slug}-{taken[slug]}"
        taken[name] = 0
        element.set("id", name)
        if ".secret" in attributes:
            element.set("class", "secret")
        headings.append(Heading(int(element.tag[1]), name, text))
    return tuple(headings)


def wrap_secret_sections(root: Element) -> None:
    for parent in [element for element in root.iter() if element.tag in ("div", "blockquote", "details")]:
        children, section, level = [], None, ""
        for child in parent:
            is_heading = re.fullmatch("h[1-6]", child.tag)
            if is_heading and child.tag <= level:
                section, level = None, ""
            if is_heading and child.attrib.pop("class", "") and section is None:
                section, level = Element("section", {"class": "secret"}), child.tag
                SubElement(section, "span", {"class": "badge"}).text = "GM only"
                children.append(section)
            (children if section is None else section).append(child)
        parent[:] = children


def name_blocks(root: Element) -> frozenset[str]:
    """`^label` at the end of a block names it; on a line of its own, it names the block above."""
    names = set()
    for parent in list(root.iter()):
        kept: list[Element] = []
        for child in parent:
            owner = child[0] if child.tag == "tr" and len(child) and not "".join(map(_words, child[1:])) else child
            if owner.tag in ("p", "li", "td") and (label := _take_ending(owner, BLOCK_ID)):
                names.add(label[1].lower())
                if len(owner) and owner[-1].tag == "br" and not (owner[-1].tail or "").strip():
                    del owner[-1]
                if not _words(child) and not len(owner) and kept:
                    (parent if child.tag == "tr" else kept[-1]).set("id", f"block-{label[1].lower()}")
                    continue
                child.set("id", f"block-{label[1].lower()}")
            kept.append(child)
        if len(kept) < len(parent):
            parent[:] = kept
    return frozenset(names)


def add_footnotes(root: Element, notes: dict[str, Element]) -> None:
    """Numbered in the order of use, so that a number says nothing of a footnote that was cut."""
    if not notes:
        return
    numbers: dict[str, int] = {}
    items, waiting = Element("ol"), [root]
    for holder in waiting:
        for mark in list(holder.iter("sup")):
            label = mark.attrib.pop("data-footnote", "")
            if label in notes and label not in numbers:
                numbers[label] = len(numbers) + 1
                mark.set("id", f"fnref-{numbers[label]}")
                note = notes[label]
                note.set("id", f"fn-{numbers[label]}")
                back = {"href": f"#fnref-{numbers[label]}", "class": "footnote-back", "aria-label": "Back to the text"}
                add_text(note, " ")
                SubElement(note, "a", back).text = "↑"
                items.append(note)
                waiting.append(note)
            if label in numbers:
                SubElement(mark, "a", href=f"#fn-{numbers[label]}").text = str(numbers[label])
    if len(items):
        SubElement(root, "div", {"class": "footnotes"}).append(items)


def take_pins(parent: Element, refs: Sequence[Ref], secret: bool = False) -> tuple[Pin, ...]:
    pins: list[Pin] = []
    for child in list(parent):
        link = child.find("a") if child.tag == "li" else None
        if link is not None and link.get("href", "").startswith("ref:") and (at := _PIN.search(_words(child))):
            hidden = secret or link.get("class") == "secret"
            x, y = (min(100.0, float(number)) for number in at.groups())
            pins.append(Pin(refs[int(link.attrib["href"][4:])], _words(link), x, y, hidden))
            parent.remove(child)
        elif child.tag in ("ul", "ol", "div", "details", "blockquote"):
            inside = take_pins(child, refs, secret or "secret" in child.get("class", ""))
            pins += inside
            if inside and all(part.get("class") == "callout-title" for part in child):
                parent.remove(child)
    return tuple(pins)


def mark_tables(
    root: Element, tables: Sequence[tuple[Element, Element]], ref: Callable[[str, str], str], every: bool
) -> None:
    """Put a place for a button before each list or table that is meant to be rolled, and has none yet."""
    wanted = {}
    for number, (table, heading) in enumerate(tables):
        corner = table.find("table/thead/tr/th")
        by_die = corner is not None and DIE_HEADING.fullmatch(_words(corner))
        if every or by_die or re.search(r"\b[0-9]?d[0-9]{1,3}\b", _words(heading)):
            wanted[table] = number
    for parent in [parent for parent in root.iter() if any(child in wanted for child in parent)] if wanted else ():
        children: list[Element] = []
        for child in parent:
            has_button = children and any(not link.text and not len(link) for link in children[-1].iter("a"))
            if child in wanted and not has_button:
                children.append(Element("img", src=ref("table", str(wanted[child]))))
            children.append(child)
        parent[:] = children
