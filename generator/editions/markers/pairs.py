"""Secrets between an opening and a closing marker: comments, spoiler marks and hidden HTML elements."""

import re
from bisect import bisect_right
from typing import NamedTuple

from generator import limits
from generator.editions.labels import Verdict, is_only_a_label, judge, vocabulary, words_of
from generator.editions.markers import elements
from generator.editions.markers.span import Span, never_closed, slip
from generator.problems import Refusal
from generator.text.blocks import closed_code
from generator.text.links import WIKILINK

_OPENER = re.compile(r"%%|<!--|<%|\|\||>!(?!!)|\[(?=[^\W\d][\w -]{0,30}(?:=[^\[\]\n]{0,80})?\])|<[A-Za-z]")
_COMMENTS = {"%%": ("a %% comment", "%%"), "<!--": ("an HTML comment", "-->"), "<%": ("Templater", "%>")}
#: A short comment, or a tag as forums write it. It is a lookahead, since `%%` both opens and closes.
_SHORT = re.compile(r"(?=(%%([^%]{1,80})%%|<!--([^<>]{1,80})-->|\[(/?[\w -]{1,30})(?:=[^\[\]\n]{0,80})?\]))")
_TABLE_RULE = re.compile(r"(?m)^[ \t>]*(?=.*\|)[-:| \t]*-[-:| \t]*$")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n|\Z")


class _Paragraph(NamedTuple):
    end: int
    is_table: bool


def paired_secrets(text: str, styles: str = "") -> list[Span]:
    """Finds them in order. Between one of these and code, whichever opens first wins.

    `styles` is CSS from outside the note, which may hide an element too.
    """
    if not any(mark in text for mark in ("%%", "<", "||", ">!", "[/")):
        return []
    spans: list[Span] = []
    span: Span | None
    working, code, at, parses = text, closed_code(text), 0, 0
    hidden = elements.hidden_selectors(text, styles)
    tags = (short for short in _SHORT.finditer(text) if short[4] and short[4][0] == "/") if "[/" in text else ()
    last_closing_tag = max((short.start() for short in tags if _label_in(short)), default=0)
    paragraph = _Paragraph(0, False)
    while opener := _OPENER.search(text, at):
        place = bisect_right(code, (opener.start(), len(text))) - 1
        if place >= 0 and opener.start() < code[place][1]:
            at = code[place][1]
            continue
        if opener[0] in _COMMENTS:
            span = _labelled_block(text, opener.start(), spans) or _comment(text, opener, spans)
        elif opener[0] == "[":
            span = _labelled_block(text, opener.start(), spans) if opener.start() < last_closing_tag else None
        elif opener[0][0] == "<":
            span = elements.hidden_element(text, opener.start(), hidden)
        else:
            paragraph = paragraph if opener.start() < paragraph.end else _paragraph_at(text, opener.start())
            span = _spoiler(text, opener, paragraph)
        at = span.end if span else opener.end()
        if not span:
            continue
        while spans and spans[-1].end > span.start:
            spans.pop()
        spans.append(span)
        last = bisect_right(code, (span.end, 0)) - 1
        if (last >= 0 and code[last][1] > span.end) or text.count("```", opener.start(), span.end) % 2:
            # A backtick inside the secret has paired with one outside it.
            if (parses := parses + 1) > limits.DEPTH:
                raise Refusal(f"past the limit of {limits.DEPTH} secrets with an unpaired backtick", remedy="pair them")
            working = working[: span.start] + re.sub("[`~]", "'", text[span.start : at]) + working[at:]
            code = closed_code(working)
    return spans


def _comment(text: str, opener: re.Match[str], earlier: list[Span]) -> Span:
    start, inner = opener.span()
    what, mark = _COMMENTS[opener[0]]
    if (close := text.find(mark, inner)) >= 0:
        return Span(start, close + len(mark), (inner, close), what, "plug-in" if opener[0] == "<%" else "pair")
    if opener[0] == "%%":
        # With one marker too few, the pairs before it may be inside out. Those within a line can be trusted.
        suspects = [span.start for span in earlier if span.what == what and "\n" in text[span.start : span.end]]
        start = min([text.find("%%", text.rfind("\n", 0, start) + 1), *suspects])
        start = min([start, *(span.start for span in earlier if span.end > start)])
        inner = start + 2 * text.startswith("%%", start)
    return Span(start, len(text), (inner, len(text)), what, warning=never_closed(what))


def _label_in(short: re.Match[str] | None) -> tuple[str, bool] | None:
    """If a short comment holds only a label: the label's family, and whether it closes a block.

    A bare `end` closes any family.
    """
    inside = (short[2] or short[3] or short[4] or "").strip(" -\n") if short else ""
    words = words_of(inside)
    closes = inside.startswith("/") or any(word in vocabulary("ends") for word in words[:1] + words[-1:])
    label = [word for word in words if word not in vocabulary("starts", "ends")]
    if not label:
        return ("", True) if closes and short and not short[4] else None
    if "#" in inside or not is_only_a_label(" ".join(label)):
        return None
    return "spoiler" if "spoil" in inside.lower() else "secret", closes


def _labelled_block(text: str, start: int, earlier: list[Span]) -> Span | None:
    """From a comment that holds only a label, such as `%% gm-only %%`, to its closing partner."""
    opener = _SHORT.match(text, start)
    label = _label_in(opener)
    if not opener or not label or not label[0]:
        return None
    inner, is_tag = opener.end(1), bool(opener[4])
    if label[1]:
        return None if is_tag else _stray_closer(text, start, inner, earlier)
    what, waiting = f"a block marked {' '.join(opener[1].split())}", [label[0]]
    at = inner
    while short := _SHORT.search(text, at):
        other = _label_in(short) if bool(short[4]) == is_tag else None
        at = short.end(1) if other else short.start() + 1
        if other and not other[1]:
            waiting += [] if is_tag else [other[0]]
        elif other and (other[0] or waiting[-1]) in waiting:
            waiting.remove(other[0] or waiting[-1])
            if not waiting:
                return Span(start, at, (inner, short.start()), what)
    if is_tag:
        return None  # Then it is a lead-in, or plain words.
    warning = slip(
        f"{' '.join(opener[1].split())} has no closing partner, so the rest of the note is hidden",
        "close it as in %% /gm-only %%, or put the secret inside the comment",
    )
    return Span(start, len(text), (inner, len(text)), what, warning=warning)


def _stray_closer(text: str, closer: int, end: int, earlier: list[Span]) -> Span:
    """Hides back to the last comment that may have been meant to open it, or else to the top."""
    meant = (span.start for span in reversed(earlier) if _starts_with_a_label(text[slice(*span.inner)]))
    start = next(meant, 0)
    warning = slip("this marker closes nothing, so the text before it is hidden too", "add <!-- gm-only --> above")
    return Span(start, end, (start, end), "a gm-only block", "lines", warning=warning)


def _starts_with_a_label(comment: str) -> bool:
    words = [word for word in words_of(comment[:80]) if word not in vocabulary("starts")]
    return bool(words) and judge(words[0]) >= Verdict.GM


def _paragraph_at(text: str, at: int) -> _Paragraph:
    end = gap.start() if (gap := _BLANK_LINE.search(text, at)) else len(text)
    return _Paragraph(end, bool(_TABLE_RULE.search(text, max(0, text.rfind("\n\n", 0, at)), end)))


def _spoiler(text: str, opener: re.Match[str], paragraph: _Paragraph) -> Span | None:
    """`||x||` as on Discord, `>!x!<` as on Reddit, and a line that starts `>!` as on Stack Exchange."""
    start, inner = opener.span()
    line = text.rfind("\n", 0, start) + 1
    if opener[0] == ">!":
        if re.search(r"</?[A-Za-z][^<>]*$", text[max(line, start - 500) : start]):
            return None  # The end of a tag.
        if (close := text.find("!<", inner, paragraph.end)) >= 0:
            return Span(start, close + 2, (inner, close), "a spoiler")
        if text[line:start].strip(" \t>") or text[inner : inner + 1] == "[":
            return None  # A picture in a quotation, or plain words.
        return Span(start, paragraph.end, (inner, paragraph.end), "a spoiler")
    close = text.find("||", inner)
    before, after = text[start - 1 : start], text[inner : inner + 1]
    if paragraph.is_table:
        # Two bars are also an empty cell. A spoiler there hugs its words, and holds no bar outside a link.
        inside = WIKILINK.sub("x", text[inner:close]) if close > inner else "|"
        hugs = inside == inside.strip() and not before.isalnum() and not text[close + 2 : close + 3].isalnum()
        is_spoiler = hugs and not re.search(r"[|\n]", inside) and inside.strip("-:")
        return Span(start, close + 2, (inner, close), "a spoiler") if is_spoiler else None
    opens = after.strip() not in ("", "|") and not before.isalnum()
    if close > inner and (close < paragraph.end or (opens and not _TABLE_RULE.search(text, inner, close + 200))):
        return Span(start, close + 2, (inner, close), "a spoiler")
    if not opens:
        return None
    warning = slip("a spoiler is never closed, so the rest of its paragraph is hidden", "close it with ||")
    return Span(start, paragraph.end, (inner, paragraph.end), "a spoiler", warning=warning)
