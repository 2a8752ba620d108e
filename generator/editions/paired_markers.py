"""Finding secrets that have an opening and a closing marker: `%%`, HTML comments, and secret HTML elements."""

import re
from bisect import bisect_right
from typing import Literal, NamedTuple

from generator import limits
from generator.editions.audience import Condition, sounds_secret
from generator.problems import Refusal
from generator.text.blocks import closed_code

_OPENER = re.compile(
    r"%%|<!--|<%"
    r"|<(?P<tag>[a-z]+)\s[^<>]{0,500}?\bclass\s*=\s*[\"']?[^\"'<>]{0,200}?\b(?:secret|[gd]m-only)\b[^<>]{0,500}>"
    r"|<(?P<folded>details)\b[^<>]{0,200}>(?=\s{0,99}<summary[^<>]{0,200}>(?P<summary>.{0,200}?)</summary>)"
    r"|<h(?P<level>[1-6])\b[^<>]{0,200}>(?=(?P<heading>.{0,200}?)</h)",
    re.IGNORECASE | re.DOTALL,
)
_PAIRED = re.compile(
    r"<!--+\s{0,9}(?:(?P<end>/|end[ -]?)|(?:start|begin)[ -]?)?\s{0,9}(?P<name>[gd]m[-_ ]?only|spoilers?)"
    r"(?:[ :-]{1,3}(?:(?P<ends>end)|start|begin))?\s{0,9}--+>",
    re.IGNORECASE,
)
_STRAY_END = re.compile(r"(?i)<!--\s*(?:(?:/|end\b)[\s-]*(?:[gd]m|secret|spoiler)|(?:[gd]m|secret)[ :-]+end\s*--)")
_MEANT_TO_OPEN = re.compile(r"(?i)<!--\s*(?:start |begin )?(?:[gd]m|secret|spoiler)")
_CLOSERS = {"%%": ("a %% comment", "%%"), "<!--": ("an HTML comment", "-->"), "<%": ("Templater", "%>")}


class Span(NamedTuple):
    """A secret, from `start` to `end`. Its markers end at `inner[0]` and start at `inner[1]`."""

    start: int
    end: int
    inner: tuple[int, int]
    what: str
    condition: Condition = Condition()
    warning: str = ""
    #: How the GM's edition shows it. A callout marks itself, and a plug-in's block is left out.
    form: Literal["text", "callout", "section", "plug-in"] = "text"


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
        if (last >= 0 and code[last][1] > span.end) or text.count("```", opener.start(), span.end) % 2:
            # A backtick inside the secret has paired with one outside it.
            if (parses := parses + 1) > limits.DEPTH:
                raise Refusal(f"past the limit of {limits.DEPTH} secrets with an unpaired backtick", remedy="pair them")
            working = working[: span.start] + re.sub("[`~]", "'", text[span.start : at]) + working[at:]
            code = closed_code(working)
    return spans


def _closed(text: str, opener: re.Match[str], earlier: list[Span]) -> Span | None:
    start, inner = opener.span()
    closer: tuple[int, int] | None
    paired = _PAIRED.match(text, start)
    if (opener["folded"] or opener["level"]) and not sounds_secret(
        re.sub(r"<[^<>]*>", "", opener["summary"] or opener["heading"] or "")
    ):
        return None
    if level := opener["level"]:
        following = re.compile(rf"(?i)<h[1-{level}]\b|\n#{{1,{level}}} ").search(text, inner)
        end = following.start() if following else len(text)
        return Span(start, end, (start, end), "a secret section of HTML")
    if tag := opener["tag"] or opener["folded"]:
        what = f"a secret <{tag.lower()}>"
        closer = inner, inner
        if tag.lower() != "img":
            closer = _balanced(re.compile(rf"(?i)<(?P<end>/)?(?P<name>{tag})\b[^<>]*>"), text, start)
    elif paired and not (paired["end"] or paired["ends"]):
        what, inner, closer = f"a {paired['name'].lower()} block", paired.end(), _balanced(_PAIRED, text, start)
    else:
        what, mark = _CLOSERS[opener[0]]
        found = text.find(mark, inner)
        closer = (found, found + len(mark)) if found >= 0 else None
        if closer and (paired or _STRAY_END.match(text, start)):
            start = next((span.start for span in reversed(earlier) if _MEANT_TO_OPEN.match(text, span.start)), 0)
            warning = "this marker closes nothing, so the text before it is hidden too; add <!-- gm-only --> above"
            return Span(start, closer[1], (start, opener.start()), "a gm-only block", warning=warning)
    if closer:
        return Span(start, closer[1], (inner, closer[0]), what, form="plug-in" if opener[0] == "<%" else "text")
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
        depths[family] = max(0, depths[family] + (-1 if mark["end"] or mark.groupdict().get("ends") else 1))
        if not any(depths.values()):
            return mark.span()
    return None
