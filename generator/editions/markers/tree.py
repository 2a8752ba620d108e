"""A note's parsed blocks, with the questions that the finders of labels ask about them."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from generator.editions.labels import lines_with_key_words
from generator.editions.markers.span import Span, slip
from generator.text.blocks import Block, closed_code, outline

#: The markers of the quotations, lists and tasks that a line's words are inside.
PREFIX = re.compile(r"(?>(?:[ \t>]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*)(?:(?<=[ \t])\[.\][ \t]+)?")
#: Overrules a guess from the label that it follows.
PUBLIC = re.compile(r" ?\{:? ?\.public ?\}")
_GAP = re.compile(r"\n(?=[ \t]*\n|#+ )")


class Tree:
    """The text is parsed only when a question needs it. Most notes have no label that sounds secret."""

    def __init__(self, text: str) -> None:
        self.text = text
        numbers = lines_with_key_words(text)
        lines = text.split("\n") if numbers else []
        starts = [0, *accumulate(len(line) + 1 for line in lines)]
        #: Each line that could hold a secret label, by where it starts.
        self.suspects = {starts[number]: lines[number] for number in numbers}

    @cached_property
    def root(self) -> Block:
        return outline(self.text).root

    @cached_property
    def _code(self) -> list[tuple[int, int]]:
        return closed_code(self.text)

    def in_code(self, at: int) -> bool:
        """The backtick that opens some code is not yet in it."""
        place = bisect_right(self._code, (at, -1)) - 1
        return place >= 0 and at < self._code[place][1]

    def around(self, at: int) -> list[Block]:
        """The blocks that hold an offset, outermost first."""
        path = [self.root]
        while children := path[-1].children:
            child = children[max(0, bisect_right(children, at, key=lambda block: block.start) - 1)]
            if not child.start <= at < child.end:
                break
            path.append(child)
        return path

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        """Where the newline is, or the text's end."""
        return found if (found := self.text.find("\n", at)) >= 0 else len(self.text)

    def whole_lines(self, end: int) -> int:
        """A block's end, moved to just after its last line that holds anything."""
        while (start := self.line_start(max(0, end - 1))) and not self.text[start:end].strip(" \t>\n"):
            end = start
        return min(len(self.text), self.line_end(max(0, end - 1)) + 1)

    def next_gap(self, at: int) -> int:
        """The start of the next blank line or heading, for text that has no structure to go by."""
        gap = _GAP.search(self.text, at)
        return gap.end() if gap else len(self.text)

    def paragraph_end(self, at: int) -> int:
        """The end of the paragraph that holds an offset. In a tight list, the parser gives an item no paragraph."""
        block = self.around(at)[-1]
        if block.kind in ("Root", "HtmlBlock", "CodeBlock", "List", "BlockQuote"):
            return min(self.next_gap(at), max(self.whole_lines(block.end), self.line_end(at)))
        following = self.first_after(block, at) if block.kind == "Item" else None
        return self.line_start(following.start) if following else self.whole_lines(block.end)

    def first_after(self, parent: Block, at: int) -> Block | None:
        """The first child of a block that starts at or after an offset."""
        place = bisect_right(parent.children, at - 1, key=lambda block: block.start)
        return parent.children[place] if place < len(parent.children) else None

    def section_end(self, at: int, level: int) -> int:
        """Where the section ends whose heading starts at `at`. It may run on past a list item, but not a quotation."""
        for parent in reversed(self.around(at)):
            first = bisect_right(parent.children, at, key=lambda block: block.start)
            for block in (parent.children[place] for place in range(first, len(parent.children))):
                # Among `#` headings, an underlined one is a line of the secret with a rule beneath it.
                is_heading = block.kind == "Heading" and (self.text[block.start] == "#" or self.text[at] != "#")
                if is_heading and block.level <= level:
                    return self.line_start(block.start)
            if parent.kind == "BlockQuote":
                return self.whole_lines(parent.end)
        return len(self.text)

    def next_block(self, parent: Block, label: Span) -> Span | None:
        """The block after a label that has nothing of its own to hide.

        A rule, or a heading after a blank line, starts something new, and so is left alone.
        """
        block = self.first_after(parent, label.end)
        between = self.text[label.end : block.start] if block else ""
        if not block or between.strip(" \t>\n") or (block.kind == "Heading" and "\n" in between):
            return None
        end = self.section_end(block.start, block.level) if block.kind == "Heading" else self.whole_lines(block.end)
        following = self.first_after(parent, end)
        if following and following.kind in ("List", "Table") and self.text[block.start : end].rstrip().endswith(":"):
            end = self.whole_lines(following.end)
        start = self.line_start(block.start)
        what = f"the block after {label.what}"
        warning = slip(f"{label.what} is empty, so the block after it is hidden too", "put the secret inside it")
        is_callout = label.form == "callout"
        return Span(
            start, end, (start, end), what, "lines", label.condition, label.guess, warning if is_callout else None
        )
