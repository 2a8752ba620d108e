"""Finding the secrets inside a note's text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from generator import limits
from generator.campaign.audience import Condition, sounds_secret
from generator.campaign.blocks import Block, closed_code, heading_text, outline, too_deep, without_code
from generator.problems import Refusal

_OPENER = re.compile(
    r"%%|<!--|<%|<(?P<tag>[a-z]+)\s[^<>]{0,500}?\bclass\s*=\s*[\"']?[^\"'<>]{0,200}?\b(?:secret|[gd]m-only)\b[^<>]{0,500}>"
    r"|<(?P<folded>details)\b[^<>]{0,200}>(?=\s{0,99}<summary[^<>]{0,200}>(?P<summary>.{0,200}?)</summary>)",
    re.IGNORECASE,
)
_PAIRED = re.compile(
    r"<!--+\s{0,9}(?P<end>/|end[ -]?)?\s{0,9}(?P<name>[gd]m[-_ ]?only|spoilers?)\s{0,9}--+>", re.IGNORECASE
)
_STRAY_END = re.compile(r"<!--\s*(?:/|end\b)[\s-]*(?:[gd]m|secret|spoiler)", re.IGNORECASE)
_CALLOUT = re.compile(r"\[ ?! ?(?P<type>[^\[\]|\n]{1,40})(?:\|(?P<terms>[^\]\n]{0,500}))?\](?P<title>[^\n]{0,200})")
_SECRET_TYPES = ("secret", "keeper", "spoiler", "spoilers", "private", "hidden", "keeper-only")
_PREFIX = re.compile(r"(?:[ \t>]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*")
_HEADING = re.compile(
    r"(?im)^[ \t>]*(?:[-*+] +)?(?:(?P<marks>#{1,6})[ \t\xa0]+|<h(?P<level>[1-6])[^<>\n]*>)(?P<words>.*)"
)
_LABEL = re.compile(r"(?m)^[ \t>]*+(?:[-*+] +)?(?P<bold>\*\*(?P<label>[^*:\n]{1,30})(?::\*\*|\*\*:))")
_ADMONITION = re.compile(r"([ \t>]*)(?:(!!!|\?\?\?\+?) ?([\w|=, -]+?)|===)(?: +[\"“](.*)[\"”])? *")
_PLUG_INS = (
    "dataview|dataviewjs|datacorejsx?|leaflet|zoommap|templater|tasks|query|statblock|encounter|button|meta-bind[\\w-]*"
    "|chart|base|calendarium|timeline|mermaid|excalidraw|compressed-json|folder-overview|ad-(?:gm|dm|secret|spoiler)"
)
_PLUG_IN = re.compile(
    rf"(?:`{{3,}}|~{{3,}})[ \t]*({_PLUG_INS})\b|`(\$?= ?(?:this|dv|\[\[)|INPUT\[|VIEW\[)", re.IGNORECASE
)


class Span(NamedTuple):
    """A secret, from `start` to `end`. Its markers end at `inner[0]` and start at `inner[1]`."""

    start: int
    end: int
    inner: tuple[int, int]
    what: str
    condition: Condition = Condition()
    warning: str = ""


def comments(text: str) -> list[Span]:
    """Secrets with an opening and a closing marker. Between these and code, whichever opens first wins."""
    if "%%" not in text and "<" not in text:
        return []
    spans: list[Span] = []
    working, code, at, parses = text, closed_code(text), 0, 0
    while opener := _OPENER.search(text, at):
        place = bisect_right(code, (opener.start(), len(text))) - 1
        if place >= 0 and opener.start() < code[place][1]:
            at = code[place][1]
            continue
        span = _closed(text, opener, spans)
        at = span.end if span else opener.end()
        if not span:
            continue
        while spans and spans[-1].end > span.start:
            span = span._replace(start=min(span.start, spans.pop().start))
        spans.append(span)
        last = bisect_right(code, (span.end, 0)) - 1
        if (last >= 0 and code[last][1] > span.end) or text.count("```", span.start, span.end) % 2:
            # A backtick inside the secret has paired with one outside it.
            if (parses := parses + 1) > limits.DEPTH:
                raise Refusal(f"past the limit of {limits.DEPTH} secrets with an unpaired backtick; pair them")
            working = working[: span.start] + re.sub("[`~]", "'", text[span.start : at]) + working[at:]
            code = closed_code(working)
    return spans


def _closed(text: str, opener: re.Match[str], earlier: list[Span]) -> Span | None:
    start, inner = opener.span()
    closer: tuple[int, int] | None
    paired = _PAIRED.match(text, start)
    if opener["folded"] and not sounds_secret(re.sub(r"<[^<>]*>", "", opener["summary"])):
        return None
    if tag := opener["tag"] or opener["folded"]:
        what = f"a secret <{tag.lower()}>"
        closer = inner, inner
        if tag.lower() != "img":
            closer = _balanced(re.compile(rf"(?i)<(?P<end>/)?(?P<name>{tag})\b[^<>]*>"), text, start)
    elif paired and not paired["end"]:
        what, inner, closer = f"a {paired['name'].lower()} block", paired.end(), _balanced(_PAIRED, text, start)
    else:
        what, mark = {"%%": ("a %% comment", "%%"), "<!--": ("an HTML comment", "-->"), "<%": ("Templater", "%>")}[
            opener[0]
        ]
        found = text.find(mark, inner)
        closer = (found, found + len(mark)) if found >= 0 else None
        if closer and _STRAY_END.match(text, start):
            start = earlier[-1].start if earlier else 0
            warning = "this marker closes nothing, so the text before it is hidden too; add <!-- gm-only --> above"
            return Span(start, closer[1], (start, opener.start()), "a gm-only block", warning=warning)
    if closer:
        return Span(start, closer[1], (inner, closer[0]), what)
    if opener[0] == "%%":
        # With one marker too few, the pairs before it may be inside out. Those within a line can be trusted.
        suspects = [span.start for span in earlier if span.what == what and "\n" in text[span.start : span.end]]
        start = min([text.find("%%", text.rfind("\n", 0, start) + 1), *suspects])
        inner = start + 2
    warning = f"{what} is never closed, so the rest of the note is hidden; close it"
    return Span(start, len(text), (inner, len(text)), what, warning=warning)


def _balanced(marks: re.Pattern[str], text: str, start: int) -> tuple[int, int] | None:
    """The marker that closes the one at `start`, and everything opened since."""
    depths = {True: 0, False: 0}
    for mark in marks.finditer(text, start):
        family = mark["name"].lower().startswith("spoiler")
        depths[family] = max(0, depths[family] + (-1 if mark["end"] else 1))
        if not any(depths.values()):
            return mark.span()
    return None


def plug_ins(text: str) -> list[Span]:
    """Blocks that only a plug-in could show. Their source may name what they would have listed."""
    if ("`" not in text and "~~~" not in text) or not _PLUG_IN.search(text):
        return []
    found = [(start, end, _PLUG_IN.match(text, start)) for start, end in outline(text).code]
    return [Span(start, end, (end, end), (m[1] or "inline query").lower()) for start, end, m in found if m]


def with_callouts(text: str) -> str:
    """MkDocs' admonitions and tabs rewritten as callouts, line for line."""
    if "!!!" not in text and "???" not in text and '=== "' not in text:
        return text
    lines, visible = text.split("\n"), without_code(text).split("\n")
    for number, line in enumerate(lines):
        marker = _ADMONITION.fullmatch(_with_spaces(line)) if len(line) < 600 else None
        if not marker or not (marker[2] or marker[4]) or not visible[number].strip("·"):
            continue
        margin, words = marker[1], (marker[3] or "note").split()
        if margin.count(">") >= limits.DEPTH:
            raise too_deep()
        kind = next((word for word in words if _hides(word)), words[0] if words else "note")
        folded = {"???": "-", "???+": "+"}.get(marker[2], "")
        lines[number] = f"{margin}> [!{kind}]{folded} {marker[4] or ''}".rstrip()
        last = number
        for later in range(number + 1, len(lines)):
            wide = _with_spaces(lines[later])
            if wide.rstrip() in ("", margin.rstrip()):
                continue
            rest = wide.removeprefix(margin)
            # As in a quotation, a line that runs on from the one above need not be indented.
            runs_on = later == last + 1 and not rest.lstrip().startswith(("#", "!!!", "???", "==="))
            if not (wide.startswith(margin + " ") or runs_on):
                break
            lines[last + 1 : later] = [margin + ">"] * (later - last - 1)
            lines[later], last = f"{margin}> {rest[:4].lstrip(' ')}{rest[4:]}", later
    return "\n".join(lines)


def _with_spaces(line: str) -> str:
    return re.sub(r"^[ \t>]+", lambda margin: margin[0].replace("\t", "    "), line) if "\t" in line else line


def _hides(callout_type: str) -> bool:
    kind = callout_type.partition("|")[0].strip().lower()
    return kind in _SECRET_TYPES or sounds_secret(kind)


def callout_condition(kind: str, terms: str, title: str) -> tuple[Condition, str] | None:
    """None for a public callout. Otherwise what reveals it, and a warning if that could not be read."""
    if not _hides(kind):
        return (Condition(), "") if _hides(terms) or sounds_secret(title.lstrip("+-")) else None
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
        for found in (_CALLOUT.finditer(text) if "[!" in text or "[ !" in text else ())
        if (verdict := callout_condition(found["type"], found["terms"] or "", found["title"]))
        and not found["title"].startswith("(")
    ]
    may_have_sections = any("{" in line or sounds_secret(line) for line in _possible_headings(text))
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


def _hides_remark(label: re.Match[str]) -> bool:
    """`**GM:**` is more likely a line of dialogue."""
    return sounds_secret(label["label"]) and len(label["label"].strip()) > 3


def _remark(text: str, root: Block, label: re.Match[str]) -> Span:
    """`**Secret:** …` to the end of its paragraph, or the whole of a list item that it starts."""
    path = _around(root, label.start("label"))
    items = [block for block in path if block.kind == "Item" and block.start >= label.start()]
    end = _whole_lines(text, (items or path)[-1].end)
    return Span(label.start(), end, label.span("bold"), f"a stray remark '{label['label']}'")


def _possible_headings(text: str) -> Iterator[str]:
    """A quick look, which spares most notes a parse. An underlined heading may take in several lines."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if "#" in line or "<h" in line or "<H" in line:
            yield re.sub(r"<[^<>]*>", "", heading["words"]) if (heading := _HEADING.match(line)) else line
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
        if _line_start(text, quotes[-1].start) == start and _PREFIX.fullmatch(before):
            return Span(start, end, (marker.start(), marker.start("title")), what, condition, warning)
    else:
        # Not a callout to any renderer, but meant as one: hide the rest of the paragraph.
        blank = re.compile(r"\n[ \t]*\n").search(text, start)
        end = blank.start() + 1 if blank else len(text)
    start = start if _PREFIX.fullmatch(before) else marker.start()
    return Span(start, end, (marker.start(), marker.start("title")), "a stray " + what[2:], condition, warning)


def _sections(text: str, root: Block) -> Iterator[Span]:
    found = {
        _line_start(text, block.start): (block.start, block.level, heading_text(text, block))
        for block in root.walk()
        if block.kind == "Heading"
    }
    # A heading that raw HTML has swallowed still opens a secret, though it never closes one.
    for line in _HEADING.finditer(text):
        level = int(line["level"] or len(line["marks"]))
        found.setdefault(line.start(), (line.start("words"), level, re.sub(r"<[^<>]*>", "", line["words"])))
    covered = 0
    for start, (at, level, words) in sorted(found.items()):
        classes = "".join(re.findall(r"\{[:.# ][^{}]*\}\s*$", words))
        secret = re.search(r"\.(secret|gm)\b", classes) or (sounds_secret(words) and ".public" not in classes)
        if not secret or start < covered:
            continue
        parent = [block for block in _around(root, at) if block.kind in ("Root", "BlockQuote")][-1]
        later = parent.children[bisect_right(parent.children, at, key=lambda block: block.start) :]
        closer = next((block for block in later if block.kind == "Heading" and block.level <= level), None)
        covered = (
            _line_start(text, closer.start)
            if closer
            else len(text)
            if parent is root
            else _whole_lines(text, parent.end)
        )
        line_end = text.find("\n", at) if "\n" in text[at:covered] else covered
        yield Span(start, covered, (at, line_end), f"the section '{words[:60]}'")
