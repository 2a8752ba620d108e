"""Finding the secrets that a note's blocks make: callouts, remarks and sections."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile

from generator.editions.audience import Condition, is_secret_callout, sounds_secret
from generator.editions.paired_markers import Span
from generator.text.blocks import Block, closed_code, outline
from generator.text.plain import plain
from generator.text.sections import heading_text

# Slips count too: `![gm]`, and `[!gm` with no end.
_CALLOUT = re.compile(
    r"(?:\[ ?!|!\[) ?(?P<type>[^\[\]|\n]{1,40})(?:\|(?P<terms>[^\]\n]{0,500}))?\]?(?=(?P<title>[^\n]{0,200}))"
)
_HEADING = re.compile(r"(?m)^[ \t>]*+(?:[-*+] +)?(?P<marks>#{2,6}(?!#)|#(?=[ \t]))(?P<words>.*)")
_PREFIX = re.compile(r"(?:[ \t>]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*")
_LABEL = re.compile(r"(?m)^[ \t>]*+(?:[-*+] +)?(?P<bold>\*\*(?P<label>[^*:\n]{1,30})(?::\*\*|\*\*:))")


def callout_condition(kind: str, terms: str, title: str) -> tuple[Condition, str] | None:
    """None for a public callout. Otherwise what reveals it, and a warning if that could not be read."""
    if not is_secret_callout(kind):
        return (Condition(), "") if is_secret_callout(terms) or sounds_secret(title.lstrip("+-")) else None
    session, names = None, list[str]()
    for term in filter(None, map(str.strip, re.split(r"(?i)\||[, ]+(?=(?:reveal|for) ?=)", terms))):
        key, _, value = (part.strip(" \"'") for part in term.partition("="))
        if key.lower() == "reveal" and re.fullmatch(r"[0-9]{1,6}", value):
            session = max(session or 0, int(value))
        elif key.lower() == "for" and value:
            names += filter(None, map(str.strip, value.split(",")))
        else:
            return Condition(), f"'{term}' is not understood, so the block stays hidden; write reveal=7 or for=NAME"
    return Condition(session, tuple(names)), ""


def blocks(text: str) -> list[Span]:
    """Secret callouts and sections, in order. One may lie inside another. `inner` is the marker itself."""
    callouts = [
        (found, verdict)
        for found in (_CALLOUT.finditer(text) if "!" in text else ())
        if _is_marker(text, found)
        and (verdict := callout_condition(found["type"], found["terms"] or "", found["title"]))
    ]
    may_have_sections = any("{" in line or "[" in line or sounds_secret(line) for line in _possible_headings(text))
    labels = [found for found in _LABEL.finditer(text) if _hides_remark(found)] if ":" in text else []
    if not callouts and not labels and not may_have_sections:
        return []
    parsed = outline(text)
    code = closed_code(text, parsed)

    def in_code(at: int) -> bool:
        place = bisect_right(code, (at, len(text))) - 1
        return place >= 0 and at < code[place][1]

    spans = [_callout(text, parsed.root, found, *verdict) for found, verdict in callouts if not in_code(found.start())]
    spans += [_remark(text, parsed.root, found) for found in labels if not in_code(found.start("label"))]
    if may_have_sections:
        spans += [span for span in _sections(text, parsed.root) if not in_code(span.inner[0])]
    return sorted(spans, key=lambda span: span[:2])


def _is_marker(text: str, found: re.Match[str]) -> bool:
    """Not a picture, nor a link whose words start with `!`."""
    quoted = text[max(0, found.start() - 9) : found.start()].rstrip(" \t").endswith(">")
    linked = found["title"].startswith(("(", "["))
    return quoted and not linked if found[0].startswith("!") else quoted or not linked


def _hides_remark(label: re.Match[str]) -> bool:
    """`**GM:**` is more likely a line of dialogue."""
    return sounds_secret(label["label"]) and len(label["label"].strip()) > 3


def _remark(text: str, root: Block, label: re.Match[str]) -> Span:
    """`**Secret:** …` to the end of its paragraph, or the whole of a list item that it starts."""
    path = _around(root, label.start("label"))
    items = [block for block in path if block.kind == "Item" and block.start >= label.start()]
    end = _whole_lines(text, (items or path)[-1].end)
    return Span(label.start(), end, label.span("bold"), f"the remark '{label['label']}'")


def _possible_headings(text: str) -> Iterator[str]:
    """A quick look, which spares most notes a parse. An underlined heading may take in several lines."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if "#" in line:
            yield line.partition("#")[2].strip("# ")
        elif line.endswith(("-", "=", " ", "\t")) and line.strip(" \t>") and not line.strip(" \t>-="):
            yield from takewhile(str.strip, reversed(lines[max(0, number - 200) : number]))


def _around(root: Block, at: int) -> list[Block]:
    """The blocks that hold an offset, outermost first."""
    path = [root]
    while children := path[-1].children:
        child = children[max(0, bisect_right(children, at, key=lambda block: block.start) - 1)]
        if not child.start <= at < child.end:
            break
        path.append(child)
    return path


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _whole_lines(text: str, end: int) -> int:
    """A block's end, moved to the end of a line."""
    start = _line_start(text, end)
    return start if not text[start:end].strip(" \t>") else (text.find("\n", end) + 1 or len(text))


def _callout(text: str, root: Block, marker: re.Match[str], condition: Condition, warning: str) -> Span:
    start = _line_start(text, marker.start())
    path = _around(root, marker.start())
    quotes = [block for block in path if block.kind == "BlockQuote"]
    before = text[start : marker.start()]
    what = f"a [!{marker['type'].strip().lower()}] block"
    if quotes and before.rstrip().endswith(">") and path[-1].kind not in ("HtmlBlock", "CodeBlock"):
        end = _whole_lines(text, quotes[-1].end)
        if len(quotes) == 1 and ">" not in text[_line_start(text, end - 1) : end][: len(before)]:
            # Its writer has stopped typing the `>`, so the secret may run on into a list.
            gap = re.compile(r"\n(?=[ \t]*\n|#+ )").search(text, end - 1)
            end = gap.end() if gap else len(text)
        if _line_start(text, quotes[-1].start) == start and _PREFIX.fullmatch(before):
            return Span(start, end, (marker.start(), marker.start("title")), what, condition, warning, "callout")
    else:
        # Not a callout to any renderer, but meant as one: hide the rest of the paragraph.
        blank = re.compile(r"\n[ \t]*\n").search(text, start)
        end = blank.start() + 1 if blank else len(text)
    start = start if _PREFIX.fullmatch(before) else marker.start()
    return Span(start, end, (marker.start(), marker.start("title")), "a stray " + what[2:], condition, warning)


def _sections(text: str, root: Block) -> Iterator[Span]:
    headings = [block for block in root.walk() if block.kind == "Heading"]
    found = {
        _line_start(text, block.start): (block.start, block.level, heading_text(text, block)) for block in headings
    }
    # A heading that lacks its space, or that raw HTML has swallowed, still opens a secret, though it closes none.
    for line in _HEADING.finditer(text):
        found.setdefault(line.start(), (line.start("marks"), len(line["marks"]), line["words"].strip()))
    covered = 0
    for start, (at, level, words) in sorted(found.items()):
        classes = "".join(re.findall(r"\{[:.# ][^{}]*\}$", words))
        guessed = sounds_secret(plain(words.removesuffix(classes))) and ".public" not in classes
        if start < covered or not (guessed or re.search(r"\.(secret|gm)\b", classes)):
            continue
        parent = [block for block in _around(root, at) if block.kind in ("Root", "BlockQuote")][-1]
        covered = len(text) if parent is root else _whole_lines(text, parent.end)
        for place in range(bisect_right(parent.children, at, key=lambda block: block.start), len(parent.children)):
            block = parent.children[place]
            # Among `#` headings, an underlined one is a line of the secret with a rule beneath it.
            if block.kind == "Heading" and block.level <= level and (text[block.start] == "#" or text[at] != "#"):
                covered = _line_start(text, block.start)
                break
        line_end = text.find("\n", at, covered)
        yield Span(
            start, covered, (at, covered if line_end < 0 else line_end), f"the section '{words[:60]}'", form="section"
        )
