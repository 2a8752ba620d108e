"""Finishing a note's paragraphs, items, headings and tables as Obsidian does, and marking the tables that roll."""

import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.toc import slugify_unicode

from generator.publish.html.body import Heading
from generator.publish.html.converter.elements import has_class, is_empty, take_ending, words_in
from generator.text.sections import ATTRIBUTES, BLOCK_ID

_TASK = re.compile(r"\[([^\[\]\d])\] ")
_TASK_STATES = {"/": "task begun", "-": "task dropped"}


def finish_paragraph(parent: Element, paragraph: Element) -> None:
    """Drops what a secret's markers left empty, and lifts out embedded notes, which a paragraph cannot hold."""
    starts_with_words = paragraph.text and not paragraph.text.isspace()
    if starts_with_words and paragraph.find("br") is None and paragraph.find("img") is None:
        return
    while len(paragraph) and paragraph[0].tag == "br" and not paragraph.text:
        paragraph.text = (paragraph[0].tail or "").lstrip("\n")
        del paragraph[0]
    while len(paragraph) and paragraph[-1].tag == "br" and not (paragraph[-1].tail or "").strip():
        del paragraph[-1]
    embeds = [child for child in paragraph if "data-block" in child.attrib]
    if is_empty(paragraph) and paragraph.find("sup") is None:
        del parent[-1]
    elif len(embeds) == sum(child.tag != "br" for child in paragraph) and not "".join(paragraph.itertext()).strip():
        parent[-1:] = embeds
    elif embeds:
        paragraph.tag, paragraph.attrib["class"] = "div", "paragraph"


def finish_item(item: Element) -> None:
    """An item of one paragraph is the same with blank lines around it or without, and any sign makes a task."""
    if len(item) and item[0].tag == "p" and not item.text and sum(child.tag == "p" for child in item) == 1:
        paragraph = item[0]
        item.text, item[:1] = paragraph.text, list(paragraph)
        item.attrib |= paragraph.attrib
    if item.text and (task := _TASK.match(item.text)):
        item.text = item.text[task.end() :]
        item.set("class", _TASK_STATES.get(task[1], "task done"))


def finish_table(table: Element) -> None:
    """A head with no words goes, and a head of one cell spans the table."""
    head = table[0][0]
    if is_empty(head):
        del table[0]
    elif len(head) > 1 and all(map(is_empty, head[1:])):
        head[0].set("colspan", str(len(head)))
        del head[1:]
    for cell in head:
        cell.tag = "td" if is_empty(cell) else "th"


def name_headings(elements: Sequence[Element], restored: Callable[[str], str]) -> tuple[Heading, ...]:
    headings, taken = [], dict[str, int]()
    for element in elements:
        attributes = found[0] if (found := take_ending(element, ATTRIBUTES)) else ""
        text, own = restored(words_in(element)).strip(), re.search(r"#([\w-]+)", attributes)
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
    for parent in [element for element in root.iter() if element.tag in ("div", "blockquote", "details", "li")]:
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
            owner = child[0] if child.tag == "tr" and len(child) and not "".join(map(words_in, child[1:])) else child
            holds_text = owner.tag in ("p", "li", "td") or has_class(owner, "paragraph")
            if holds_text and (label := take_ending(owner, BLOCK_ID)):
                names.add(label[1].lower())
                if len(owner) and owner[-1].tag == "br" and not (owner[-1].tail or "").strip():
                    del owner[-1]
                if is_empty(child) and child.tag != "li":
                    above = kept[-1] if kept and child.tag != "tr" and "id" not in kept[-1].attrib else parent
                    if above is not root:
                        above.set("id", f"block-{label[1].lower()}")
                    continue
                child.set("id", f"block-{label[1].lower()}")
            kept.append(child)
        if len(kept) < len(parent):
            parent[:] = kept
    return frozenset(names)


def add_roll_buttons(root: Element, wanted: dict[Element, int], ref: Callable[[str, str], str]) -> None:
    """Puts a place for a button before each of some lists and tables, by their numbers, unless it has one."""
    holders = (parent for tag in ("div", "blockquote", "details", "section") for parent in root.iter(tag))
    for parent in [parent for parent in holders if not wanted.keys().isdisjoint(parent)]:
        children: list[Element] = []
        for child in parent:
            if child in wanted and not (children and _holds_a_roller(children[-1])):
                children.append(Element("img", src=ref("table", str(wanted[child]))))
            children.append(child)
        parent[:] = children


def _holds_a_roller(element: Element) -> bool:
    return any(not link.text and not len(link) for link in element.iter("a"))
