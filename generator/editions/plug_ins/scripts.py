"""Scripts and editing controls, which only their plug-in can show."""

import re
from collections.abc import Collection
from typing import NamedTuple

from generator.editions.plug_ins.tidying import LEFT_OUT
from generator.text.blocks import outline
from generator.text.fences import fences

#: The names of fences that are left out. A query is among them only if nothing has answered it.
SCRIPT_FENCE = re.compile(
    r"dataview|base|dataviewjs|datacore\w*|js-engine[\w-]*|templater|meta-bind[\w-]*|button|tasks|query|zoommap"
    r"|encounter(?:-table)?|chart(?:sview)?|tracker|calendarium|calendar|timeline[\w-]*|aat-\w+|chronos|excalidraw"
    r"|compressed-json|folder-overview|ccard|folderv|table-of-contents|toc|custom-frames|mapview|(?:page|img)-gallery",
    re.IGNORECASE,
)
#: How a code span starts that runs a script, and one that is a control.
INLINE_SCRIPT = re.compile(r"\$= ?\S|= ?(?:this|\[\[)|VIEW\[")
CONTROL = re.compile(r"INPUT\[|BUTTON\[|button-[a-z0-9]{4}$")
#: Each with the sign that it starts with, which is much quicker to look for.
_CLUES = {
    "`": re.compile(rf"`(?:``[ \t]*(?i:{SCRIPT_FENCE.pattern})| ?(?:\$?=|[A-Z]+\[|button-))"),
    "~": re.compile("~~~"),
}


class Script(NamedTuple):
    start: int
    end: int
    name: str


def scripts(text: str) -> list[Script]:
    """In order. Their source may name what they would have listed, so players never get it."""
    if not any(sign in text and clue.search(text) for sign, clue in _CLUES.items()):
        return []
    found = [Script(fence.start, fence.end, fence.name) for fence in fences(text) if SCRIPT_FENCE.fullmatch(fence.name)]
    for start, end in outline(text).code:
        code = "" if text.startswith(("```", "~~~"), start) else text[start:end].strip("` ")
        if INLINE_SCRIPT.match(code) or CONTROL.match(code):
            found.append(Script(start, end, "inline control" if CONTROL.match(code) else "inline script"))
    return sorted(found)


def left_out(text: str, keep: Collection[int] = ()) -> str:
    """The text with `LEFT_OUT` in place of each script, but for those that start at the places in `keep`."""
    pieces, at = [], 0
    for start, end, name in (script for script in scripts(text) if script.start not in keep):
        pieces += [text[at:start], LEFT_OUT if name.startswith("inline ") else hole_at(text, start)]
        at = end
    return "".join(pieces) + text[at:]


def hole_at(text: str, start: int) -> str:
    """What stands in for a block that starts there: `LEFT_OUT`, as a paragraph of its own."""
    before = text[text.rfind("\n", 0, start) + 1 : start]
    margin = re.sub(r"[^>\t]", " ", before)
    return f"\n{margin}{LEFT_OUT}\n{margin}" if margin == before else LEFT_OUT
