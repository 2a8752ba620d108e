"""Mermaid diagrams as SVG."""

import re
import subprocess
import sys
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from generator.editions.plug_ins.diagrams import drawn_source
from generator.problems import Problem, Refusal

MOST_CHARACTERS, MOST_SECONDS = 20_000, 15
#: The first backend draws as Mermaid does. The second reads some sources that the first refuses.
_PROGRAM = """
import sys, mmdr
code = sys.stdin.read()
try:
    print(mmdr.render(code, backend="merman").svg())
except ValueError as error:
    try:
        print(mmdr.render(code, backend="mermaid-rs-renderer").svg())
    except ValueError:
        sys.exit(str(error))
"""


class Diagram(NamedTuple):
    """`words` are its labels."""

    svg: str
    words: str


def draw(code: str) -> Diagram:
    code = drawn_source(code)
    if len(code) > MOST_CHARACTERS:
        raise Refusal(
            f"this diagram is past the limit of {MOST_CHARACTERS:,} characters", remedy="split it", code="diagram"
        )
    svg = _svg(code)
    if isinstance(svg, Problem):
        raise Refusal(svg)
    labels = (re.sub(r"<[^<>]*>", " ", label) for label in re.findall(r"(?s)<text\b.*?</text>", svg))
    words = dict.fromkeys(" ".join(unescape(label).split()) for label in labels)
    return Diagram(_sized(svg), ", ".join(filter(None, words)))


@lru_cache(maxsize=64)
def _svg(code: str) -> str | Problem:
    """Drawn in a process of its own, since a few lines can ask for hours of layout, which nothing else could stop.

    A problem is returned, so that it is remembered and the next edition does not wait for it again.
    """
    command = [sys.executable, "-P", "-X", "utf8", "-c", _PROGRAM]
    try:
        drawn = subprocess.run(command, input=code, capture_output=True, encoding="utf-8", timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        fault = f"this diagram takes over {MOST_SECONDS} seconds to draw"
        return Problem(fault, remedy="split it", code="diagram")
    if drawn.returncode:
        cause = drawn.stderr.strip().rpartition("\n")[2][:100]
        return Problem(f"this diagram cannot be drawn ({cause})", remedy="check it in Obsidian", code="diagram")
    return drawn.stdout.strip()


def _sized(svg: str) -> str:
    """Gives the picture a size of its own, in place of the width of whatever holds it."""
    opening, _, rest = svg.partition(">")
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', opening)
    if not box:
        return svg
    opening = re.sub(r' (?:width|height|style)="[^"]*"', "", opening)
    return f'{opening} width="{box[1]}" height="{box[2]}">{rest}'
