"""Small helpers for the element tree."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

#: Stands for a piece of the user's own HTML, by its number.
RAW = re.compile("\x02([0-9]+)\x03")


def add_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def words_in(element: Element) -> str:
    return RAW.sub("", "".join(element.itertext())).strip()


def is_empty(element: Element) -> bool:
    """It has no words, and nothing that a resolver will fill in."""
    if element.text and not element.text.isspace():
        return False
    return not any(map(str.strip, element.itertext())) and not any(e.tag in ("img", "a") for e in element.iter())


def has_class(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def add_class(element: Element, name: str) -> None:
    if not has_class(element, name):
        element.set("class", f"{element.get('class', '')} {name}".lstrip())


def with_secrecy(root: Element) -> Iterator[tuple[Element, bool]]:
    """Each element in order, and whether it is a secret or lies in one."""
    waiting = [(root, False)]
    while waiting:
        element, secret = waiting.pop()
        secret = secret or has_class(element, "secret")
        yield element, secret
        waiting += [(child, secret) for child in reversed(element)]


def take_ending(element: Element, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Removes what matches from the end of an element's own text, before any list inside it."""
    inline = [child for child in element if child.tag not in ("ul", "ol")]
    if inline and inline[-1].tag == "span" and not (inline[-1].tail or "").strip():
        return take_ending(inline[-1], pattern)
    found = pattern.search(((inline[-1].tail if inline else element.text) or "")[-300:])
    if found and inline:
        inline[-1].tail = (inline[-1].tail or "").removesuffix(found[0])
    elif found:
        element.text = (element.text or "").removesuffix(found[0])
    return found
