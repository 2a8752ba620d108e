"""Markdown into HTML whose links are still open, so that a note is converted once and cached by its text.

`pyromark` parses, as it does for the cut. The steps in `converter/` add all that CommonMark lacks.
"""

import pickle
import re
from xml.etree.ElementTree import Element

from generator.campaign.tables import read_tables
from generator.chance.ranges import names_a_die
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.publish.html.body import Body, words_of
from generator.publish.html.converter import blocks
from generator.publish.html.converter.elements import has_class, words_in
from generator.publish.html.converter.fences import show_fences
from generator.publish.html.converter.footnotes import add_footnotes
from generator.publish.html.converter.inline import Inline
from generator.publish.html.converter.pins import take_pins
from generator.publish.html.converter.source import Source
from generator.publish.html.converter.tree import Tree


def convert(text: str, kind: str = "") -> Body:
    """On a map, list items become pins. In a note of tables, every list and table can be rolled."""
    source = Source()
    tree = Tree(source)
    root, inline = tree.root, Inline(source, tree.ref)
    tree.grow(source.prepared(text), root)
    show_fences(tree)
    rolled = _rollable(tree, every=kind == "table")
    headings = blocks.name_headings(tree.headings, source.restored)
    linked_headings = _linked_headings(tree)
    if "{.secret}" in text:
        blocks.wrap_secret_sections(root)
    if tree.has_footnotes:
        add_footnotes(root)
    pins = take_pins(root, tree.refs, source.restored) if kind == "map" else []
    inline.add_extras(tree.with_extras)
    inline.add_bonus_rolls(tree.creatures)
    block_ids = blocks.name_blocks(root) if "^" in text else frozenset[str]()
    if rolled:
        blocks.add_roll_buttons(root, rolled, tree.ref)
    markup = tree.html()
    first = re.search(r"\n<p>(.*?)</p>", "\n" + markup, re.DOTALL)
    return Body(
        html=markup,
        refs=tuple(tree.refs),
        headings=headings,
        block_ids=block_ids,
        pins=tuple(pins),
        summary=words_of(first[1]).replace("\n", " ") if first else "",
        packed_tables=_packed_tables(text) if rolled else b"",
        flaws=tuple(tree.flaws),
        secret_ids=_secret_ids(root) if "secret" in markup else frozenset(),
        secret_creatures=_secret_creatures(tree) if tree.named_creatures and "secret" in markup else frozenset(),
        linked_headings=linked_headings,
    )


def _packed_tables(text: str) -> bytes:
    return pickle.dumps(read_tables(text.replace(SECRET_OPENS, "").replace(SECRET_CLOSES, "")))


def _rollable(tree: Tree, every: bool) -> dict[Element, int]:
    """The lists and tables that are meant to be rolled, each with its number among all of them."""

    def is_rolled(table: Element, heading: Element) -> bool:
        corner = table.find("table/thead/tr/th")
        if corner is None:
            return names_a_die(words_in(heading))
        has_roller = any(tree.refs[int(link.attrib["href"][4:])].kind == "roller" for link in corner.iter("a"))
        return has_roller or names_a_die(words_in(heading)) or names_a_die(words_in(corner), column=True)

    return {table: number for number, (table, heading) in enumerate(tree.tables) if every or is_rolled(table, heading)}


def _linked_headings(tree: Tree) -> tuple[tuple[str, str], ...]:
    def typed(element: Element) -> str:
        inside = "".join(typed(child) + (child.tail or "") for child in element)
        return tree.typed_links.get(element, (element.text or "") + inside)

    linked = (h for h in tree.headings if tree.typed_links and any(link in tree.typed_links for link in h.iter("a")))
    return tuple((heading.attrib["id"], tree.source.restored(typed(heading))) for heading in linked)


def _secret_ids(root: Element) -> frozenset[str]:
    """Those of the elements in a secret, and of those that start with one."""
    inside = _in_secrets(root)
    named = ((element, name) for element in root.iter() if (name := element.get("id")))
    return frozenset(name for element, name in named if element in inside or _starts_with_a_secret(element))


def _in_secrets(root: Element) -> set[Element]:
    """Each secret element, and all that is in one."""
    secrets = (element for element in root.iter() if element.get("class") and has_class(element, "secret"))
    return {element for secret in secrets for element in secret.iter()}


def _starts_with_a_secret(element: Element) -> bool:
    while len(element) and not (element.text or "").strip() and not has_class(element, "secret"):
        element = element[0]
    return has_class(element, "secret")


def _secret_creatures(tree: Tree) -> frozenset[str]:
    inside = _in_secrets(tree.root)
    return frozenset(name for element, name in tree.named_creatures.items() if element in inside)
