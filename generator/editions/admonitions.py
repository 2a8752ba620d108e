"""MkDocs' admonitions and tabs rewritten as callouts, line for line."""

import re

from generator import limits
from generator.editions.audience import is_secret_callout
from generator.text.blocks import too_deep, without_code

_MARKER = re.compile(
    r"(?P<margin>[ >]*)(?P<item>(?:[-*+]|[0-9]{1,3}[.)]) +)?(?P<mark>!!!|\?\?\?\+?|===) *(?P<rest>\S.*)"
)
_WORDS_AND_TITLE = re.compile(r"((?:[\w|=,-]+ ?)*+) *(?:[\"“'](.*)[\"”'])?")
_FOLDED = {"???": "-", "???+": "+"}


def with_callouts(text: str) -> str:
    if "!!!" not in text and "???" not in text and '=== "' not in text:
        return text
    lines, visible = text.split("\n"), without_code(text).split("\n")
    for number, line in enumerate(lines):
        marker = _MARKER.fullmatch(_with_spaces(line).rstrip()) if visible[number].strip("·") else None
        if not marker or not (callout := _callout(marker["mark"], marker["rest"])):
            continue
        if marker["margin"].count(">") >= limits.DEPTH:
            raise too_deep()
        lines[number] = f"{marker['margin']}{marker['item'] or ''}> {callout}".rstrip()
        margin, last = marker["margin"] + " " * len(marker["item"] or ""), number
        for later in range(number + 1, len(lines)):
            wide = _with_spaces(lines[later])
            if wide.rstrip() in ("", margin.rstrip()):
                continue
            rest = wide.removeprefix(margin)
            # As in a quotation, a line that runs on from the one above need not be indented.
            runs_on = later == last + 1 and not _MARKER.match(rest) and not rest.lstrip().startswith("#")
            if not (wide.startswith(margin + " ") or runs_on):
                break
            lines[last + 1 : later] = [margin + ">"] * (later - last - 1)
            lines[later], last = f"{margin}> {rest[:4].lstrip(' ')}{rest[4:]}", later
    return "\n".join(lines)


def _callout(mark: str, rest: str) -> str:
    """A secret is taken for one however it is typed. Anything else must be in form, as `??? who knows` is prose."""
    formed = _WORDS_AND_TITLE.fullmatch(rest)
    words = formed[1].split() if formed else re.findall(r"[\w|=,-]+", rest)[:1]
    title = (formed[2] or "") if formed else rest.removeprefix("".join(words)).strip()
    kind = next((word for word in words if is_secret_callout(word) and mark != "==="), "")
    if not kind and not (
        formed and (formed[2] is not None or (mark != "===" and len(words) == 1) or "inline" in words)
    ):
        return ""
    return f"[!{kind or ''.join(words[:1]) or 'note'}]{_FOLDED.get(mark, '')} {title}"


def _with_spaces(line: str) -> str:
    return re.sub(r"^[ \t>]+", lambda margin: margin[0].replace("\t", "    "), line) if "\t" in line else line
