"""Paragraphs and items that start with a label, as in `**GM note:** …` or `secret:: …`, or that end with one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.editions.labels import (
    Verdict,
    is_named,
    is_only_a_label,
    is_secret_field,
    is_surely_a_label,
    judge,
    words_of,
)
from generator.editions.markers.remarks import DECORATION, STYLED, is_code_label
from generator.editions.markers.sections import as_read, has_secret_class
from generator.editions.markers.span import Span
from generator.editions.markers.tree import PREFIX, PUBLIC, Tree
from generator.text.blocks import Block
from generator.text.sections import split_attributes

_LEAD_IN = re.compile(
    DECORATION + rf"(?:{STYLED}|\\?\[(?![\[!^])(?P<brackets>[^\[\]\n]{{1,500}}?)\\?\](?![\[(])"
    r"|[({【](?P<aside>[^(){}【】:\n]{1,40})[)}】]|(?P<bare>[^\s:\[({][^:\n]{0,80}?)(?=:(?:\s|$)))(?P<colon> ?[:：])?"
)
#: Plain words, and then something else than a colon and a space: `GM note - …`, `Secret -> …`, `GM NOTE he lies`.
_LOOSE_LEAD_IN = re.compile(
    DECORATION + r"(?:(?P<words>[^\W\d_][\w'’ ]{1,40}?) *(?: --?>?|[—–→：!]| =>?|:(?![:/]))"
    r"|(?P<capitals>[A-Z]{2,20}(?: [A-Z]{2,20}){1,3})(?= [A-Z]?[a-z]))"
)
_FIELD = re.compile(r"(?P<key>[^\[\]():\n]{1,80})::")
_LAST_WORDS = re.compile(r"(?<=\S) +[*_]*[(\[][*_]*(?P<label>[^()\[\]]{1,40}?)[*_]*[)\]][*_. ]*$")
_LINE = re.compile(".+")
_SPEECH = re.compile(r"""["“«„*(]|.*[.!?…]["”»*)]*\s*$""")


class _LeadIn(NamedTuple):
    """`start` to `end` is the label with its marks. `style` is those marks, or `-` for a loose lead-in."""

    start: int
    end: int
    label: str
    style: str
    has_colon: bool


def secret_lead_ins(tree: Tree, others: Sequence[Span]) -> Iterator[Span]:
    """`others` are the note's other secrets, in which nobody counts as a speaker."""
    verdicts = {lead_in: _verdict(tree, lead_in) for lead_in in _lead_ins(tree, tree.suspects.items())}
    verdicts = {
        lead_in: verdict for lead_in, verdict in verdicts.items() if verdict and not tree.in_code(lead_in.start)
    }
    may_be_speech = [lead_in for lead_in, verdict in verdicts.items() if verdict in (Verdict.COMMON, Verdict.GM)]
    sure = [
        span
        for one, verdict in verdicts.items()
        if verdict in (Verdict.MENTION, Verdict.PLAIN)
        for span in _spans(tree, one)
    ]
    sure += [*_whole_lines(tree), *_labelled_at_the_end(tree)]
    yield from sure
    if may_be_speech:
        hidden = bytearray(len(tree.text))
        for span in (*others, *sure):
            hidden[span.start : span.end] = b"\1" * (span.end - span.start)
        every = _lead_ins(tree, ((line.start(), line[0]) for line in _LINE.finditer(tree.text)))
        speaking = [
            one for one in every if one not in verdicts and not hidden[one.start] and not tree.in_code(one.start)
        ]
        spoken = _transcript_styles(tree, speaking)
        yield from (span for one in may_be_speech if one.style not in spoken for span in _spans(tree, one))


def _words_of_lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Given lines by where they start: where the words of each start, after any list's marker, and those words."""
    for at, line in lines:
        margin = prefix.end() if (prefix := PREFIX.match(line)) else 0
        if line[margin:]:
            yield at + margin, line[margin:]


def _lead_ins(tree: Tree, lines: Iterable[tuple[int, str]]) -> Iterator[_LeadIn]:
    for start, line in _words_of_lines(lines):
        found, loose = _LEAD_IN.match(tree.text, start), _LOOSE_LEAD_IN.match(line)
        is_field = (field := _FIELD.match(line)) and not (found and found.end() < start + field.end("key"))
        if line[0] in "#|" or is_field:
            continue
        label = (loose["words"] or loose["capitals"]) if loose else ""
        if loose and (not found or (len(label) < len((found["bare"] or "").rstrip()) and is_only_a_label(label))):
            yield _LeadIn(start, start + loose.end(), label, "-", True)
        elif found:
            style = found["mark"] or found["tag"] or ("[" if found["brackets"] else "(" if found["aside"] else "")
            label = as_read(found["emphasis"] or found["html"] or found["brackets"] or found["aside"] or found["bare"])
            yield _LeadIn(start, found.end(), label, style, bool(found["colon"]) or label.endswith(":"))
        elif _is_typed_heading(tree, start, line):
            yield _LeadIn(start, start + len(line), line.strip(), "", True)


def _is_typed_heading(tree: Tree, start: int, line: str) -> bool:
    """Whether a plain line is only a label, such as `GM NOTES`, and starts a paragraph or has items under it."""
    if not line[0].isalpha() or not is_only_a_label(line):
        return False
    *_, parent, block = [tree.root, *tree.around(start)]
    item = next((one for one in (block, parent) if one.kind == "Item" and one.start >= tree.line_start(start)), None)
    if item and any(child.kind == "List" for child in item.children):
        return is_surely_a_label(line)
    is_label = line.isupper() or " " in line.strip() or (line[0].isupper() and not item and is_surely_a_label(line))
    is_first = block.start == start or (
        tree.text.startswith("[!", block.start) and tree.text.count("\n", block.start, start) == 1
    )
    return is_label and block.kind == "Paragraph" and is_first


def _verdict(tree: Tree, lead_in: _LeadIn) -> Verdict:
    """A whole sentence in italics is no label, so of a long lead-in with no colon only the start is judged."""
    label = lead_in.label
    if PUBLIC.match(tree.text, lead_in.end) or PUBLIC.search(label):
        return Verdict.PUBLIC
    if lead_in.style == "`":
        return judge(label) if is_code_label(label, lead_in.has_colon) else Verdict.PUBLIC
    if lead_in.style == "-" or (lead_in.style == "(" and not lead_in.has_colon):
        return judge(label) if is_only_a_label(label) and not is_named(label, "everyday", "common") else Verdict.PUBLIC
    if not lead_in.style:
        sentences = re.split(r"(?<=\w{3})[.!?;] ", label)
        has_secret = bool(tree.text[lead_in.end : tree.line_end(lead_in.end)].strip())
        if has_secret and len(sentences) > 1 and is_only_a_label(sentences[-1]) and not judge(sentences[0]):
            return Verdict.PUBLIC  # It is a remark within the line, and the words before it are public.
        return verdict if (verdict := judge(label)) >= Verdict.GM and _starts_plainly(label) else Verdict.PUBLIC
    if lead_in.has_colon or (len(words_of(label)) <= 3 and not label.endswith((".", "!", "?"))):
        return judge(label)
    if is_only_a_label(label):
        return judge(label)
    return Verdict.PLAIN if _starts_plainly(label) else Verdict.PUBLIC


def _starts_plainly(label: str) -> bool:
    """Whether the first words are a label, as in "GM note if they ask" or "Secret: he lies"."""
    first_part = re.split(r"[:(\[—–]|\s-\s", label.lstrip("([ "), maxsplit=1)[0]
    words = words_of(first_part)
    sizes = () if not words or is_named(words[0], "small") else (2, 3, 4)  # Not "The secret garden is…"
    return judge(first_part) >= Verdict.GM or any(is_only_a_label(" ".join(words[:size])) for size in sizes)


def _transcript_styles(tree: Tree, lead_ins: list[_LeadIn]) -> set[str]:
    """The styles in which two or more people speak, more often than fields such as `**Age:**` are given."""
    speakers: dict[str, set[str]] = {}
    balance: Counter[str] = Counter()
    for lead_in in (one for one in lead_ins if one.has_colon or one.style in ("[", "(")):
        name = re.sub(r"\(.*\)", "", lead_in.label).strip(": ")
        words = name.split()
        is_name = 1 <= len(words) <= 4 and not words[-1][0].islower() and not is_named(words[-1], "stock")
        said = tree.text[lead_in.end : tree.line_end(lead_in.end)].strip()
        if is_name and not is_named(name, "stock") and (_SPEECH.match(said) or said.count(" ") >= 3):
            speakers.setdefault(lead_in.style, set()).add(name)
            balance[lead_in.style] += 1
        else:
            balance[lead_in.style] -= 1
    return {style for style, names in speakers.items() if len(names) >= 2 and balance[style] > 0}


def _is_title_of(tree: Tree, quote: Block, lead_in: _LeadIn) -> bool:
    """Whether a label has the first line of a quotation to itself, as the title of a callout does."""
    above = tree.text[quote.start : lead_in.start]
    is_first = bool(re.fullmatch(r"[\s>]*(?:\[![\w-]+\][+-]?[\s>]*)?", above))
    is_alone = not tree.text[lead_in.end : tree.line_end(lead_in.end)].strip()
    return (
        is_first and is_alone and ":" not in tree.text[lead_in.start : lead_in.end] and is_only_a_label(lead_in.label)
    )


def _spans(tree: Tree, lead_in: _LeadIn) -> Iterator[Span]:
    """The rest of the paragraph, or the whole of an item that the label starts, and what follows a label alone."""
    text, at = tree.text, lead_in.start
    start, path = tree.line_start(at), tree.around(at)
    if any(block.kind == "Table" for block in path):
        end, items = tree.whole_lines(tree.line_end(at)), []
    else:
        items = [place for place, block in enumerate(path) if block.kind == "Item" and block.start >= start]
        end = tree.whole_lines(path[items[-1]].end) if items else tree.paragraph_end(at)
    span = Span(start, end, (at, end), f"the remark '{lead_in.label.rstrip(':')[:60]}'", "lines", guess=True)
    yield span
    quote = next((block for block in reversed(path) if block.kind == "BlockQuote"), None)
    if quote and not items and _is_title_of(tree, quote, lead_in):
        yield span._replace(start=tree.line_start(quote.start), end=tree.whole_lines(quote.end), what="")
        return
    rest = text[lead_in.end : end].strip(" \t\n>")
    is_alone = not re.search(r"\w", rest) and (lead_in.has_colon or is_only_a_label(lead_in.label))
    parent = path[items[-1] - 1] if items else [b for b in path if b.kind in ("Root", "BlockQuote", "Item")][-1]
    below = tree.first_after(parent, end)
    runs_on = rest.endswith(":") or (below and below.kind == "List" and tree.line_start(below.start) == end)
    if not is_alone and (items or not runs_on):
        return
    following = tree.next_block(parent, span)
    prefix = PREFIX.match(text, following.start) if following and items else None
    if following and not (prefix and (own := _LEAD_IN.match(text, prefix.end())) and not own["bare"]):
        yield following


def _whole_lines(tree: Tree) -> Iterator[Span]:
    """Lines that are a secret field, and paragraphs that end in a secret class."""
    for start, line in _words_of_lines(tree.suspects.items()):
        if (not line.endswith("}") and "::" not in line) or tree.in_code(start):
            continue
        if (field := _FIELD.match(line)) and is_secret_field(as_read(field["key"])):
            path, what = tree.around(start), f"the field '{as_read(field['key'])}'"
            is_item = any(block.kind == "Item" and block.start >= tree.line_start(start) for block in path)
            if is_item or not line[field.end() :].strip():
                yield from _spans(tree, _LeadIn(start, start + field.end(), as_read(field["key"]), "", True))
            else:
                end = tree.whole_lines(start + len(line))
                yield Span(tree.line_start(start), end, (start, end), what, "lines", guess=True)
        elif line.endswith("}") and line[0] != "#" and has_secret_class(split_attributes(line)[1]):
            block = tree.around(start + len(line) - 1)[-1]
            if block.kind in ("Paragraph", "Item"):
                first, end = tree.line_start(block.start), tree.whole_lines(block.end)
                yield Span(first, end, (first, end), "a paragraph with a secret class", "lines")


def _labelled_at_the_end(tree: Tree) -> Iterator[Span]:
    """Items and lines that end as in `He is the killer (GM only)`."""
    for start, line in _words_of_lines(tree.suspects.items()):
        found = _LAST_WORDS.search(line, max(0, len(line) - 60)) if line[0] not in "#|" and "[!" not in line else None
        if not found or not is_surely_a_label(found["label"]) or tree.in_code(start + found.start("label")):
            continue
        first, path = tree.line_start(start), tree.around(start)
        if all(block.kind not in ("Table", "Heading") for block in path):
            item = next((block for block in path if block.kind == "Item" and block.start >= first), None)
            end = tree.whole_lines(item.end if item else start + len(line))
            yield Span(first, end, (start, end), f"the line marked '{found['label']}'", "lines", guess=True)
