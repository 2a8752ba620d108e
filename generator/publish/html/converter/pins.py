"""The items of a map's lists that are pins: `- [[Inn]] @ 70, 20 — cheap beds`."""

import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from generator.publish.html.body import Pin, Ref
from generator.publish.html.converter.elements import has_class, with_secrecy, words_in

#: The place of a pin, in percent across and down.
PLACE = re.compile(r"@ *([0-9]{1,3}(?:\.[0-9]+)?) *%? *[, ] *([0-9]{1,3}(?:\.[0-9]+)?) *%?")


def take_pins(parent: Element, refs: Sequence[Ref], restored: Callable[[str], str], secret: bool = False) -> list[Pin]:
    """Removes the pins, and any list or callout that held nothing else."""
    pins: list[Pin] = []
    for child in list(parent):
        hidden = secret or has_class(child, "secret")
        if child.tag == "li" and (pin := _pin(child, refs, restored, hidden)):
            pins.append(pin)
            inner = [item for inside in child if inside.tag in ("ul", "ol") for item in inside]
            holder = Element("ul")
            holder.extend(inner)
            pins += take_pins(holder, refs, restored, hidden)
            place = list(parent).index(child)
            parent[place : place + 1] = holder[:]
        elif child.tag in ("ul", "ol", "li", "div", "section", "details", "blockquote"):
            inside = [] if has_class(child, "footnotes") else take_pins(child, refs, restored, hidden)
            pins += inside
            if inside and not child.text and all(has_class(part, "callout-title") for part in child):
                parent.remove(child)
    return pins


def _pin(item: Element, refs: Sequence[Ref], restored: Callable[[str], str], secret: bool) -> Pin | None:
    line = Element("p")
    line.text, line[:] = item.text, [child for child in item if child.tag not in ("ul", "ol", "sup")]
    text = restored(words_in(line))
    place = PLACE.search(text)
    label = text[: place.start()].strip() if place else ""
    if not place or not label:
        return None
    links = (link for link in line.iter("a") if link.get("href", "").startswith("ref:") and words_in(link) in label)
    ref = next((ref for link in links if (ref := refs[int(link.attrib["href"][4:])]).kind == "link"), None)
    secrets = " ".join(words_in(part) for part, hidden in with_secrecy(line) if hidden)
    x, y = (min(100.0, float(number)) for number in place.groups())
    return Pin(ref, label, x, y, secret or "@" in secrets, text[place.end() :].strip(" —–-:,;"))
