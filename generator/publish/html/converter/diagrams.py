"""Mermaid diagrams as SVG."""

import re
from html import unescape
from typing import NamedTuple

from generator.editions.plug_ins.contents import public_diagram
from generator.problems import Refusal

MOST_LINES, MOST_CHARACTERS = 300, 20_000
#: The first draws as Mermaid does. The second reads some sources that the first refuses.
_BACKENDS = ("merman", "mermaid-rs-renderer")


class Diagram(NamedTuple):
    """`words` are its labels."""

    svg: str
    words: str


def draw(code: str) -> Diagram:
    import mmdr

    code = public_diagram(code)
    if len(re.findall(r"\n|;|&|-->", code)) > 2 * MOST_LINES or len(code) > MOST_CHARACTERS:
        limit = f"{MOST_LINES} lines or {MOST_CHARACTERS:,} characters"
        raise Refusal(f"this diagram is past the limit of {limit}", remedy="split it", code="diagram")
    errors = []
    for backend in _BACKENDS:
        try:
            svg = mmdr.render(code, backend=backend).svg()
        except ValueError as error:
            errors.append(str(error).partition("\n")[0][:100])
        else:
            labels = (re.sub(r"<[^<>]*>", " ", label) for label in re.findall(r"(?s)<text\b.*?</text>", svg))
            words = dict.fromkeys(" ".join(unescape(label).split()) for label in labels)
            return Diagram(_sized(svg), ", ".join(filter(None, words)))
    raise Refusal(f"this diagram cannot be drawn ({errors[0]})", remedy="check it in Obsidian", code="diagram")


def _sized(svg: str) -> str:
    """Gives the picture a size of its own, in place of the width of whatever holds it."""
    opening, _, rest = svg.partition(">")
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', opening)
    if not box:
        return svg
    opening = re.sub(r' (?:width|height|style)="[^"]*"', "", opening)
    return f'{opening} width="{box[1]}" height="{box[2]}">{rest}'
