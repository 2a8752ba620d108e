"""A quotation that starts `[!type]`, as a callout, an infobox, columns or a stat block."""

import re
from xml.etree.ElementTree import Element

from generator.editions.cut import SECRET_CALLOUT
from generator.editions.markers.callouts import ONLY_YOU
from generator.publish.html.converter.elements import is_empty
from generator.words import capital

_MARKER = re.compile(r"\[ ?! ?([^\[\]|]{0,40})(?:\|([^\]]*))?\]([+-]?) *")
#: Types that look the same as another, by Obsidian's help and by the ITS theme.
_SAME_AS = {
    other: kind
    for kind, others in {
        "abstract": "summary tldr",
        "tip": "hint important",
        "success": "check done",
        "question": "help faq",
        "warning": "caution attention",
        "failure": "fail missing",
        "danger": "error",
        "quote": "cite",
        "read": "readaloud read-aloud recite",
        "columns": "column multi-column",
        "statblock": "statblocks",
    }.items()
    for other in others.split()
}
#: Unless a title is typed, these have none.
_UNTITLED = ("read", "quote", "infobox", "columns", "statblock", "blank", "caption", "cards")
_NO_TITLE = {"no-t", "no-title", "notitle"}


def finish_quote(parent: Element, quote: Element) -> Element | None:
    """Makes a callout of the last quotation in `parent`, if it is one, and returns its title."""
    first = quote[0] if len(quote) else None
    marker = _MARKER.match(first.text or "") if first is not None and first.tag in ("p", "div") else None
    if first is None or not marker:
        if is_empty(quote):
            del parent[-1]
        return None
    typed = re.sub(r"[\W_]+", "-", marker[1].strip().lower()) or "note"
    kind, options, fold = _SAME_AS.get(typed, typed), set(re.split(r"[ |]+", (marker[2] or "").lower())), marker[3]
    title = _take_title(quote, first, marker.end())
    secret = typed == SECRET_CALLOUT
    fold = "" if kind == "infobox" and is_empty(title) else fold
    if not secret and not fold and options & _NO_TITLE:
        title = Element("p")
    elif not secret and is_empty(title) and (kind not in _UNTITLED or fold):
        title.text = "Only you know this" if typed == ONLY_YOU else capital(typed.replace("-", " "))
    if secret:
        badge = Element("span", {"class": "badge"})
        badge.text, badge.tail, title.text = marker[2] or "GM only", " " + (title.text or ""), None
        title.insert(0, badge)
    if not is_empty(title):
        title.tag, title.tail = "summary" if fold else "p", "\n"
        title.set("class", "creature-name" if kind == "statblock" and not fold else "callout-title")
        quote.insert(0, title)
    if is_empty(quote):
        del parent[-1]
    quote.tag = "details" if fold else "div"
    quote.set("class", "callout secret" if secret else _classes(kind, options))
    if fold == "+":
        quote.set("open", "open")
    return title


def _take_title(quote: Element, first: Element, start: int) -> Element:
    """Takes the rest of the marker's line out of the first paragraph."""
    title = Element("p")
    line_end = next((place for place, child in enumerate(first) if child.tag == "br"), len(first))
    title.text, title[:] = (first.text or "")[start:], first[:line_end]
    if line_end < len(first):
        first.text, first[:] = (first[line_end].tail or "").lstrip("\n"), first[line_end + 1 :]
    else:
        quote.remove(first)
    return title


def _classes(kind: str, options: set[str]) -> str:
    if kind == "statblock":
        return "creature"
    return f"callout callout-{kind}" + (" on-left" if kind == "infobox" and "left" in options else "")
