"""Paragraphs and items that start with a label, as in `**GM note:** …`, and inline fields, as in `secret:: …`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.editions.labels import Verdict, is_named, is_only_a_label, is_secret_field, judge, words_of
from generator.editions.markers.sections import as_read, has_secret_class
from generator.editions.markers.span import Span
from generator.editions.markers.tree import PREFIX, PUBLIC, Tree
from generator.text.blocks import Block
from generator.text.sections import split_attributes

#: Emoji and the like, which may stand before a label.
_DECORATION = r"(?:[^\w\s*_~\[(<=|`\"“'‘«!#\\-]+ *|:\w+: *)?"
_STYLED = (
    r"(?P<mark>\*{1,3}+|_{1,3}+|==|~~)(?P<emphasis>(?:[^\n]|\n(?![ \t>]*\n)){1,2000}?)(?P=mark)(?!\*)"
    r"|(?:<(?P<tag>b|strong|em|i|u|mark|span|font)\b[^<>]*>)(?P<html>.{1,500}?)</(?P=tag)>"
)
_LEAD_IN = re.compile(
    _DECORATION + rf"(?:{_STYLED}|\\?\[(?![\[!^])(?P<brackets>[^\[\]\n]{{1,500}}?)\\?\](?![\[(])"
    r"|(?P<bare>[^\s:\[][^:\n]{0,80}?)(?=:(?:\s|$)))(?P<colon> ?[:：])?"
)
#: A label after a sentence's end, or one in brackets with its secret: `He lies. **GM:** …`, `(GM: …)`, `[key:: …]`.
_WITHIN_A_LINE = re.compile(
    rf"(?:(?<=[.!?|>\"”)] )|(?<=<br>)|(?<=/>)|(?<=\]: )){_DECORATION}(?:{_STYLED})(?P<colon> ?:)?"
    r"|[\[(](?!!)(?P<key>[^\[\]():\n]{1,80}):"
)
_FIELD = re.compile(r"(?P<key>[^\[\]():\n]{1,80})::")
_SPEECH = re.compile(r"""["“«„*(]|.*[.!?…]["”»*)]*\s*$""")


class _LeadIn(NamedTuple):
    """`start` is where the label's marks start, and `end` where they end. `style` is those marks."""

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
    sure += [*_whole_lines(tree), *_within_lines(tree)]
    yield from sure
    if may_be_speech:
        hidden = bytearray(len(tree.text))
        for span in (*others, *sure):
            hidden[span.start : span.end] = b"\1" * (span.end - span.start)
        every = _lead_ins(tree, ((line.start(), line[0]) for line in re.finditer(".+", tree.text)))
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
        if line[0] not in "#|" and (found := _LEAD_IN.match(tree.text, start)):
            style = found["mark"] or found["tag"] or ("[" if found["brackets"] else "")
            label = as_read(found["emphasis"] or found["html"] or found["brackets"] or found["bare"])
            yield _LeadIn(start, found.end(), label, style, bool(found["colon"]) or label.endswith(":"))
        elif _is_typed_heading(tree, start, line):
            yield _LeadIn(start, start + len(line), line.strip(), "", True)


def _is_typed_heading(tree: Tree, start: int, line: str) -> bool:
    """Whether a paragraph starts with a line of plain text that is only a label, such as `GM NOTES`."""
    is_label = line[0].isalpha() and (line.isupper() or " " in line.strip()) and is_only_a_label(line)
    return is_label and (block := tree.around(start)[-1]).kind == "Paragraph" and block.start == start


def _verdict(tree: Tree, lead_in: _LeadIn) -> Verdict:
    """A whole sentence in italics is no label, so of a long lead-in with no colon only the start is judged."""
    label = lead_in.label
    if PUBLIC.match(tree.text, lead_in.end) or PUBLIC.search(label):
        return Verdict.PUBLIC
    if not lead_in.style:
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
    for lead_in in (one for one in lead_ins if one.has_colon or one.style == "["):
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


def _paragraph_end(tree: Tree, path: list[Block], at: int) -> int:
    """The end of the paragraph that holds an offset. In a tight list, the parser gives an item no paragraph."""
    block = path[-1]
    if block.kind in ("Root", "HtmlBlock", "CodeBlock", "List", "BlockQuote"):
        return min(tree.next_gap(at), max(tree.whole_lines(block.end), tree.line_end(at)))
    following = tree.first_after(block, at) if block.kind == "Item" else None
    return tree.line_start(following.start) if following else tree.whole_lines(block.end)


def _spans(tree: Tree, lead_in: _LeadIn) -> Iterator[Span]:
    """The rest of the paragraph, or the whole of an item that the label starts, and what follows a label alone."""
    text, at = tree.text, lead_in.start
    start, path = tree.line_start(at), tree.around(at)
    if any(block.kind == "Table" for block in path):
        end, items = tree.whole_lines(tree.line_end(at)), []
    else:
        items = [place for place, block in enumerate(path) if block.kind == "Item" and block.start >= start]
        end = tree.whole_lines(path[items[-1]].end) if items else _paragraph_end(tree, path, at)
    span = Span(start, end, (at, end), f"the remark '{lead_in.label.rstrip(':')[:60]}'", "lines", guess=True)
    yield span
    rest = text[lead_in.end : end].strip(" \t\n>")
    is_alone = not re.search(r"\w", rest) and (lead_in.has_colon or is_only_a_label(lead_in.label))
    if not is_alone and (items or not rest.endswith(":")):
        return
    parent = path[items[-1] - 1] if items else [b for b in path if b.kind in ("Root", "BlockQuote", "Item")][-1]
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


def _within_lines(tree: Tree) -> Iterator[Span]:
    """Labels and inline fields that do not start their line."""
    text, end = tree.text, 0
    lines = ((at, line) for at, line in tree.suspects.items() if ":" in line)
    for found in (one for at, line in lines for one in _WITHIN_A_LINE.finditer(text, at, at + len(line))):
        if found.start() < end:
            continue
        label = as_read(found["key"] or found["emphasis"] or found["html"])
        is_field = bool(found["key"]) and text.startswith(":", found.end())
        is_label = (found["key"] or found["colon"] or label.endswith(":")) and judge(label) >= Verdict.GM
        line_start = tree.line_start(found.start())
        if not (is_label or (is_field and is_secret_field(label))) or PUBLIC.match(text, found.end()):
            continue
        if tree.in_code(found.start()) or (not found["key"] and PREFIX.fullmatch(text, line_start, found.start())):
            continue
        path = tree.around(found.start())
        if path[-1].kind == "Heading" or (
            found["key"] and not is_field and text[found.start() - 1 : found.start()] in ("[", "]")
        ):
            continue
        end = path[-1].end if path[-1].kind == "TableCell" else _paragraph_end(tree, path, found.start())
        end = found.start() + len(text[found.start() : end].rstrip())
        end = _closing_bracket(text, found.start(), end) if found["key"] else end
        what = f"the {'field' if is_field else 'remark'} '{label.rstrip(':')[:60]}'"
        yield Span(found.start(), end, (found.start(), end), what, "words", guess=True)


def _closing_bracket(text: str, start: int, end: int) -> int:
    """Just past the bracket that closes the one at `start`, or else `end`."""
    depth, opens = 0, text[start]
    for bracket in re.compile(r"[\[\]]" if opens == "[" else "[()]").finditer(text, start, end):
        if not (depth := depth + (1 if bracket[0] == opens else -1)):
            return bracket.end()
    return end
