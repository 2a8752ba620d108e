"""Footnotes and link definitions, which go when nothing public uses them."""

import re

from generator.editions.labels import sounds_secret
from generator.editions.markers.span import Span
from generator.text.blocks import outline, without_code
from generator.words import fold

_DEFINITION = re.compile(
    r"(?m)^[ >]*\[(?!\^)([^\[\]\n]{1,999})\]:[ \t]*\n?[ \t]*(<[^<>\n]*>|\S+)"
    r"(?:[ \t]*\n?[ \t]*[\"'(].*[\"')])?[ \t]*(?:\n|\Z)"
)
_ADDRESS = re.compile(r"[<#]|.*(?:/|\w\.\w|^\w+:\w)")
_LABEL = re.compile(r"\[([^\[\]]{1,999})\](?![\](])")


def with_logs_as_text(text: str) -> str:
    """Escapes a line such as `[10:32]: Gunfire`, which Markdown would swallow as the definition of a link."""
    if "]:" not in text:
        return text
    pieces, at, referred_to = [], 0, set(re.findall(r"\]\[([^\[\]]+)\]", text)) | {"//", "comment"}
    for found in _DEFINITION.finditer(without_code(text)):
        if not (_ADDRESS.match(found[2]) or found[1] in referred_to or sounds_secret(found[1])):
            pieces += [text[at : found.end(1) + 1], "\\"]
            at = found.end(1) + 1
    return "".join(pieces) + text[at:]


def unused_definitions(text: str) -> list[Span]:
    """The definitions that nothing in the text uses, and the marks of footnotes that have none."""
    if "]:" not in text and "[^" not in text:
        return []
    visible = without_code(text)
    definitions = [
        (block.start, block.end, "^" + text[block.start + 2 : text.index("]", block.start)])
        for block in outline(text).root.walk()
        if block.kind == "FootnoteDefinition"
    ]
    definitions = sorted(definitions + [(*found.span(), found[1]) for found in _DEFINITION.finditer(visible)])
    inside: dict[str, str] = {}
    for start, end, label in definitions:
        inside[fold(label)] = inside.get(fold(label), "") + visible[start + len(label) : end]
    starts = [*(start for start, _, _ in definitions), len(text)]
    ends = [0, *(end for _, end, _ in definitions)]
    used: set[str] = set()
    waiting = [visible[end:start] for end, start in zip(ends, starts, strict=True)]
    while waiting:
        for label in map(fold, _LABEL.findall(waiting.pop())):
            if label in inside and label not in used:
                used.add(label)
                waiting.append(inside[label])
    spans = []
    for start, end, label in definitions:
        if fold(label) not in used and label.startswith("^"):
            inner = min(end, start + len(label) + 3), end
            spans.append(Span(start, end, inner, f"the footnote [{label}], which no public text uses", "lines"))
        elif fold(label) not in used:
            spans.append(Span(start, end, (end, end), f"the address of [{label}], which no public text uses", "lines"))
    marks = (mark for mark in re.finditer(r"\[(\^[^\[\]\s]+)\]", visible) if fold(mark[1]) not in inside)
    return spans + [Span(*mark.span(), mark.span(), "", "words") for mark in marks]
