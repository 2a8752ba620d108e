"""Headings, and the parts of a note that a link can name."""

import re
from functools import lru_cache

from generator.text.blocks import Block, outline
from generator.text.plain import plain
from generator.words import fold

#: What may follow a heading's words: `{.public}`, `{#anchor}`, `{: .secret}`.
ATTRIBUTES = re.compile(r"(?: ?\{[:.# ][^{}]*\})+\s*$")
BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9-]+)\s*$")


def split_attributes(heading: str) -> tuple[str, str]:
    """A heading's words, and the attributes in braces after them."""
    found = ATTRIBUTES.search(heading) if "{" in heading else None
    return (heading[: found.start()], found[0]) if found else (heading, "")


def heading_text(text: str, heading: Block) -> str:
    source = text[heading.start : heading.end].strip()
    if source.startswith("#"):
        return source.lstrip("#").rstrip("#").strip()
    return " ".join(source.split("\n")[:-1]).strip()


@lru_cache(maxsize=1 << 14)
def heading_key(text: str) -> str:
    """A heading as links name it, whether by its words or by its address on GitHub."""
    words = fold(split_attributes(text)[0])
    return re.sub(r"[\W_]+", "", words) or words


@lru_cache(maxsize=64)
def _parsed(text: str) -> tuple[Block, dict[str, list[tuple[int, int]]]]:
    """A note's blocks, and the start and end of each section by its heading's key."""
    root, sections = outline(text).root, dict[str, list[tuple[int, int]]]()
    ends = [len(text)] * 7
    for heading in reversed([block for block in root.walk() if block.kind == "Heading"]):
        sections.setdefault(heading_key(plain(heading_text(text, heading))), []).append(
            (heading.start, ends[heading.level])
        )
        ends[heading.level :] = [heading.start] * (7 - heading.level)
    return root, sections


def part_of(text: str, anchor: str) -> str | None:
    """The section or block that `Heading`, `Heading#Subheading` or `^block` names."""
    root, sections = _parsed(text)
    if anchor.startswith("^"):
        return _block(text, root, anchor)
    start, end = 0, len(text)
    for name in filter(None, anchor.split("#")):
        inside = [span for span in sections.get(heading_key(name), ()) if start <= span[0] < end]
        if not inside:
            return None
        start, end = min(inside)
    return text[start:end]


def _block(text: str, root: Block, anchor: str) -> str | None:
    label = re.search(rf"(?im)(?:^|\s)({re.escape(anchor)})[ \t]*$", text)
    if not label:
        return None
    at = label.start(1)
    holders = [b for b in root.walk() if b.start <= at < b.end and b.kind in ("Paragraph", "Item", "Table", "Heading")]
    items = [block for block in holders if block.kind == "Item" and text[at - 1] != "\n"]
    before = [block for block in root.children if block.start < at]
    if items or (holders and holders[-1].start < at and text[at - 1] != "\n"):
        block = (items or holders)[-1]
    elif before:
        block = before[-1]  # A label on a line of its own names the whole block above it.
    else:
        return None
    return text[block.start : block.end]
