"""Fenced blocks, in which Obsidian's plug-ins keep their settings."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from generator.text.blocks import outline

_MARKS = re.compile(r"`{3,}|~{3,}")


class Fence(NamedTuple):
    """`name` is the first word after the backticks, in lower case, and `code` the lines between, without `margin`.

    `start` is at the first backtick, and `end` before the line break that ends the block.
    """

    name: str
    code: str
    start: int
    end: int
    #: What each line of the block starts with, such as the `> ` of a callout.
    margin: str = ""

    def holding(self, code: str) -> str:
        """The text from `start` to `end`, with other code in it."""
        marks = "`" * max([3, *(len(run) + 1 for run in re.findall("```+", code))])
        return f"\n{self.margin}".join([marks + self.name, *code.rstrip("\n").split("\n"), marks])


def fence_name(info: str) -> str:
    return "".join(info.lower().split()[:1])


def may_have_fences(text: str, *names: str) -> bool:
    """A quick look, without parsing. One character is found much sooner than three."""
    has_marks = ("`" in text and "```" in text) or ("~" in text and "~~~" in text)
    return has_marks and (not names or any(map(text.lower().__contains__, names)))


def fences(text: str, *names: str) -> list[Fence]:
    """Those of some names, or all. One that is never closed ends with the callout or item that it is in."""
    if not may_have_fences(text, *names):
        return []
    return [fence for fence in _every_fence(text) if not names or fence.name in names]


@lru_cache(maxsize=4)
def _every_fence(text: str) -> list[Fence]:
    """Several steps ask about the same text in turn."""
    found = []
    for block in outline(text).root.walk():
        if block.kind != "CodeBlock" or block.info == "Indented":
            continue
        opener = _MARKS.search(text, block.start)
        assert opener
        first, *lines = text[opener.end() : block.end].rstrip("\n").split("\n")
        margin = re.sub(r"[^>\t]", " ", text[text.rfind("\n", 0, opener.start()) + 1 : opener.start()])
        end = opener.end() + len("\n".join([first, *lines]))
        indent = len(margin.rpartition(">")[2])
        prefix = re.compile(rf"(?:[ \t]*>){{0,{margin.count('>')}}}[ \t]{{0,{indent}}}")
        lines = [prefix.sub("", line, count=1) for line in lines] if margin else lines
        if lines and lines[-1].strip().startswith(opener[0]) and not lines[-1].strip(" \t`~"):
            lines.pop()
        found.append(Fence(fence_name(first), "".join(f"{line}\n" for line in lines), opener.start(), end, margin))
    return found


def rewritten(text: str, rewrite: Callable[[Fence], str], *names: str) -> str:
    """The text with each fence of those names replaced."""
    pieces, at = [], 0
    for fence in fences(text, *names):
        pieces += [text[at : fence.start], rewrite(fence)]
        at = fence.end
    return "".join(pieces) + text[at:]
