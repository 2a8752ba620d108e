"""The stat blocks in an NPC's or a villain's note. They are numbers, so players lack them as they lack its fields.

The rule rests on the note's kind alone. If it asked which block the GM's sheet uses, a secret could change the answer.
"""

import re
from bisect import bisect

from generator.editions.cut import SECRET_CALLOUT
from generator.editions.markers.callouts import ONLY_YOU, REVEALED
from generator.text.fences import Fence, fences

_BLANK_LINES = re.compile(r"(?>(?:[ \t>]*\n)*)")


def without_stat_blocks(text: str) -> str:
    """The players' text, as if no block had been typed in it but those in a callout that the GM revealed."""
    pieces, at = [], 0
    for fence in _blocks_outside(text, REVEALED, ONLY_YOU):
        before = text[at : fence.start].rstrip(" \t\n>")
        blank = _BLANK_LINES.match(text, fence.end)
        at = blank.end() if blank else fence.end
        gap = fence.margin.rstrip() if text.startswith(">", at) else ""
        pieces.append(f"{before}\n{gap}\n" if before else "")
    return "".join(pieces) + text[at:] if text[at:] else "".join(pieces).removesuffix("\n")


def with_stat_blocks_marked(text: str) -> str:
    """The GM's text, with each block that players lack in a secret callout. Every line stays where it was."""
    pieces, at = [], 0
    for fence in withheld_stat_blocks(text):
        # The callout's first line makes up for the fence's last, which the end of a callout makes needless.
        lines = [
            f"[!{SECRET_CALLOUT}|GM only]",
            text[fence.start : fence.end].partition("\n")[0],
            *fence.code.splitlines(),
        ]
        pieces += [text[at : fence.start], f"\n{fence.margin}".join(f"> {line}" for line in lines)]
        at = fence.end
    return "".join(pieces) + text[at:]


def withheld_stat_blocks(marked: str) -> list[Fence]:
    """The blocks in the GM's text that players lack for no other reason."""
    return _blocks_outside(marked, REVEALED, ONLY_YOU, SECRET_CALLOUT)


def _blocks_outside(text: str, *callouts: str) -> list[Fence]:
    """The stat blocks that are not in a callout of one of these types."""
    if not (blocks := fences(text, "statblock")):
        return []
    callout = rf"(?m)^([ \t>]*>) *\[!(?:{'|'.join(callouts)}).*(?:\n\1.*)*"
    edges = [edge for found in re.finditer(callout, text) for edge in found.span()]
    return [fence for fence in blocks if bisect(edges, fence.start) % 2 == 0]
