"""Fenced blocks that are not shown as code: stat blocks, maps, diagrams, odds and scripts."""

import re
from xml.etree.ElementTree import Element, SubElement

from generator.editions.plug_ins.contents import marked_stat_block
from generator.editions.plug_ins.diagrams import drawn_source, public_diagram
from generator.editions.plug_ins.scripts import SCRIPT_FENCE
from generator.problems import Refusal
from generator.publish.html.body import Flaw
from generator.publish.html.converter.creatures import lines_of
from generator.publish.html.converter.elements import add_class, has_class
from generator.publish.html.converter.tree import Tree
from generator.text.stat_blocks import field_of


def show_fences(tree: Tree) -> None:
    """Fences inside a stat block's own text stay as code."""
    for element, name in tree.fences[:]:
        code = element[0].text or ""
        try:
            shown = _shown(tree, element, name, code)
        except Refusal as refusal:
            tree.flaws.append(Flaw(refusal.problems[0], code.strip().partition("\n")[0]))
            shown = Element("img", src=tree.ref("flaw", str(len(tree.flaws) - 1)))
        if shown is not None:
            if has_class(element, "secret"):
                add_class(shown, "secret")
            element.tag, element.attrib, element.text, element[:] = shown.tag, shown.attrib, shown.text, shown[:]


def _shown(tree: Tree, fence: Element, name: str, code: str) -> Element | None:
    if name == "statblock":
        return _stat_block(tree, fence, code)
    if name in ("odds", "leaflet"):
        return Element("img", {"src": tree.ref(name, code), "data-block": ""})
    if name == "mermaid":
        return _diagram(tree, code)
    if SCRIPT_FENCE.fullmatch(name):
        notice = Element("div", {"class": "left-out"})
        notice.text = f"This {name} block is left out, because only Obsidian can show it."
        return notice
    return None


def _diagram(tree: Tree, code: str) -> Element:
    """If it has secrets, which only the GM's text can, it is marked, and what players get of it follows."""
    from generator.publish.html.converter.diagrams import draw

    def picture(source: str) -> Element:
        diagram = draw(source)
        return Element("img", {"src": tree.ref("diagram", diagram.svg), "alt": diagram.words, "data-block": ""})

    if (public := public_diagram(code)) == drawn_source(code):
        return picture(code)
    both = Element("div")
    SubElement(both, "div", {"class": "secret"}).append(picture(code))
    both.extend([picture(public)] if public else [])
    return both


def _stat_block(tree: Tree, fence: Element, code: str) -> Element:
    fields = marked_stat_block(code)
    tree.named_creatures[fence] = str(field_of(fields, "name"))
    if field_of(fields, "monster", "creature", "extends"):
        return Element("img", {"src": tree.ref("creature", code), "data-block": ""})
    lines, headings = lines_of(fields), len(tree.headings)
    # A name by itself is a line of text, and not a box with nothing in it.
    creature = Element("div", {"class": "creature"} if any(line.role != "name" for line in lines) else {})
    for line in lines:
        holder = SubElement(Element("div"), "div")
        tree.grow(tree.source.prepared(line.markdown), holder)
        shown = holder[0] if len(holder) == 1 and not (holder.text or "").strip() else holder
        add_class(shown, f"creature-{line.role}")
        creature.append(shown)
    del tree.headings[headings:]
    tree.creatures += [part for part in creature if re.search("[-+−][0-9]", "".join(part.itertext()))]
    return creature
