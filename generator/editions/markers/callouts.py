"""Callouts whose type or title sounds secret, and the terms that reveal one: `[!gm|reveal=7|for=Vera]`."""

import re
from collections.abc import Iterator

from generator.editions.audience import EVERYONE, Condition, Told
from generator.editions.labels import Verdict, is_only_a_label, judge, sounds_secret
from generator.editions.markers.sections import as_read
from generator.editions.markers.span import Span, slip
from generator.editions.markers.tree import PREFIX, PUBLIC, Tree
from generator.problems import Problem
from generator.text.links import LINK

#: The types that a callout is given once players know it. Its title no longer hides it.
REVEALED, ONLY_YOU = "revealed", "only-you"
# Slips count too: `![gm]`, and `[!gm` with no end.
MARKER = re.compile(
    r"(?:\[ ?!|!\[) ?(?P<type>[^\[\]|\n]{1,40})"
    rf"(?:\|(?P<terms>(?:{LINK}|\[[^\[\]\n]*\]|[^\]\n]){{0,500}}))?"
    r"\]?(?=(?P<title>[^\n]{0,500}))"
)
_BETWEEN_TERMS = re.compile(r"(?i)\|(?![^\[]*\]\])|[, ]+(?=(?:reveal|for|revealed.to) ?[=:])")
_BETWEEN_NAMES = re.compile(r"(?i),(?![^\[]*\]\])|;|&|\+|\s(?:and|und|et|y|e|en|och|и)\s")
_FENCE = re.compile(r"(?:`{3,}|~{3,}) *([\w-]+)")
_OUR_TERM = re.compile(r"(?i)(?:^|[|, ])(?:reveal|for|revealed.to) ?[=:]")


def read_terms(terms: str) -> tuple[Condition, Problem | None]:
    """What reveals a secret callout, and a warning if that could not be read."""
    session, names, told = None, list[str](), list[Told]()
    for term in filter(None, map(str.strip, _BETWEEN_TERMS.split(terms))):
        key, value = (part.strip(" \"'“”") for part in [*re.split("[=:]", term, maxsplit=1), ""][:2])
        if key.lower() == "reveal" and re.fullmatch(r"[0-9]{1,6}", value):
            session = max(session or 0, int(value))
        elif key.lower() == "for" and value:
            names += filter(None, (name.strip("[]\"'“” ").partition("|")[0] for name in _BETWEEN_NAMES.split(value)))
        elif key == "revealed_to" and (one := re.fullmatch(r"(.+?)(?:@([0-9]{1,6}))?", value)):
            told.append(Told(one[1], int(one[2]) if one[2] else None))
        elif value or not is_only_a_label(term):
            fault = f"'{term}' is not understood, so the block stays hidden"
            return Condition(), slip(fault, "write reveal=7 or for=NAME")
    if any(name.lower() == EVERYONE for name in names):
        names, told = [], told + [Told(EVERYONE)] * (session is None)
    return Condition(session, tuple(name for name in names if judge(name) != Verdict.GM), tuple(told)), None


def secret_callouts(tree: Tree) -> Iterator[Span]:
    for marker in MARKER.finditer(tree.text) if "!" in tree.text else ():
        kind, terms, title = marker["type"].strip(), marker["terms"] or "", marker["title"].lstrip("+-")
        if kind in (REVEALED, ONLY_YOU) or not _is_marker(tree.text, marker):
            continue
        is_marked = judge(kind) >= Verdict.COMMON or is_only_a_label(terms) or bool(_OUR_TERM.search(terms))
        is_guessed = (sounds_secret(kind) or sounds_secret(as_read(title))) and not PUBLIC.search(title)
        if (is_marked or is_guessed) and not tree.in_code(marker.start()):
            condition, warning = read_terms(terms) if sounds_secret(kind) or _OUR_TERM.search(terms) else read_terms("")
            what = f"a [!{kind.lower()}] block" if is_marked else f"the callout '{as_read(title)[:60] or kind}'"
            inner = marker.start(), marker.start("title")
            yield from _spans(tree, Span(0, 0, inner, what, "callout", condition, not is_marked, warning), title)


def secret_fences(tree: Tree) -> Iterator[Span]:
    """Fenced blocks that are named as secret, as the spoiler plug-ins have them."""
    for start, line in tree.suspects.items():
        if (fence := _FENCE.search(line)) and judge(fence[1]) >= Verdict.GM:
            block = tree.around(start + fence.start())[-1]
            if block.kind == "CodeBlock" and block.start == start + fence.start():
                end = tree.whole_lines(block.end)
                yield Span(start, end, (start, end), f"a {fence[1].lower()} block", "lines")


def _is_marker(text: str, found: re.Match[str]) -> bool:
    """Not a picture, nor a link whose words start with `!`."""
    quoted = text[max(0, found.start() - 9) : found.start()].rstrip(" \t").endswith(">")
    linked = found["title"].startswith(("(", "["))
    return quoted and not linked if found[0].startswith("!") else quoted or not linked


def _spans(tree: Tree, callout: Span, title: str) -> Iterator[Span]:
    """The callout with its extent, and the block after it if it is empty."""
    text, (at, _) = tree.text, callout.inner
    start, path = tree.line_start(at), tree.around(at)
    before = text[start:at]
    start = start if PREFIX.fullmatch(before) else at
    quotes = [place for place, block in enumerate(path) if block.kind == "BlockQuote"]
    if quotes and before.rstrip().endswith(">") and path[-1].kind not in ("HtmlBlock", "CodeBlock"):
        quote, parent = path[quotes[-1]], path[quotes[-1] - 1]
        end = min(len(text), tree.line_end(quote.end - 1) + 1)
        if len(quotes) == 1 and ">" not in text[tree.line_start(end - 1) : end][: len(before)]:
            end = tree.next_gap(end - 1)  # Its writer has stopped typing the `>`, so the secret may run on into a list.
        is_whole = tree.line_start(quote.start) == start and text[at] == "[" and text[callout.inner[1] - 1] == "]"
        span = callout._replace(start=start, end=end, form="callout" if is_whole else "lines")
        yield span
        if is_whole and end > quote.end + 1:
            yield span._replace(start=quote.end, inner=(quote.end, end), form="lines", what="")
    else:
        # Not a callout to any renderer, but meant as one: hide the rest of the paragraph.
        blank = re.compile(r"\n[ \t]*\n").search(text, at)
        parent = [block for block in path if block.kind in ("Root", "BlockQuote", "Item")][-1]
        span = callout._replace(start=start, end=blank.start() + 1 if blank else len(text), form="lines")
        yield span
    is_empty = not text[tree.line_end(at) : span.end].strip(" \t\n>") and (
        not title.strip() or is_only_a_label(as_read(title))
    )
    if is_empty and (following := tree.next_block(parent, span._replace(form="callout"))):
        yield following
