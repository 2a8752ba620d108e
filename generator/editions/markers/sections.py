"""Sections whose heading sounds secret."""

import re
from collections.abc import Iterator
from html import unescape

from generator.editions.labels import sounds_secret
from generator.editions.markers.span import Span
from generator.editions.markers.tree import Tree
from generator.text.links import LINK
from generator.text.plain import plain
from generator.text.sections import heading_text, split_attributes

_HEADING = re.compile(r"(?m)^[ \t>]*+(?:[-*+] +)?(?P<marks>#{2,6}(?!#)|#(?=[ \t]))(?P<words>.*)")
_UNDERLINE = re.compile(r"\n[ \t>]*[-=]+[ \t]*(?=\n|\Z)")
_PICTURE = re.compile(rf"!\[[^\[\]]*\]\([^()]*\)|!{LINK}")


def as_read(label: str) -> str:
    """A label without its pictures, Markdown and HTML."""
    return unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", plain(_PICTURE.sub("", label)))).strip()


def has_secret_class(attributes: str) -> bool:
    return any(map(sounds_secret, re.findall(r"\.([\w-]+)", attributes)))


def _has_underline(tree: Tree) -> bool:
    ends = (found.start() for found in _UNDERLINE.finditer(tree.text))
    return any(tree.text[tree.line_start(end) : end].strip() for end in ends)


def secret_sections(tree: Tree) -> Iterator[Span]:
    text = tree.text
    has_heading = any("# " in line or _HEADING.match(line) for line in tree.suspects.values())
    if not has_heading and not (tree.suspects and _has_underline(tree)):
        return
    found = {
        tree.line_start(block.start): (block.start, block.level, heading_text(text, block))
        for block in tree.root.walk()
        if block.kind == "Heading"
    }
    parsed = set(found)
    # A heading that lacks its space, or that raw HTML has swallowed, still opens a secret, though it closes none.
    for line in _HEADING.finditer(text):
        found.setdefault(line.start(), (line.start("marks"), len(line["marks"]), line["words"].strip()))
    covered = 0
    for start, (at, level, heading) in sorted(found.items()):
        if text[at] == "#" and start not in tree.suspects:
            continue
        words, attributes = split_attributes(heading)
        is_marked = has_secret_class(attributes)
        is_guessed = ".public" not in attributes and sounds_secret(as_read(words))
        if start < covered or not (is_marked or is_guessed) or tree.in_code(at):
            continue
        covered = tree.section_end(at, level)
        inner, what = (at, min(covered, tree.line_end(at))), f"the section '{as_read(words)[:60]}'"
        # The converter ends a section by its own reading, which agrees with ours only among plain headings.
        is_plain = start in parsed and text[at] == "#" and all(block.kind != "Item" for block in tree.around(at))
        yield Span(start, covered, inner, what, "section" if is_plain else "lines", guess=not is_marked)
