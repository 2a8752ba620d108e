"""The GM's secrets in the one form that Foundry hides from players: `<section class="secret" id="…">`."""

from html.parser import HTMLParser
from itertools import count
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.cache import digest

_VOID = ("br", "hr", "img", "input", "col", "wbr")
#: A browser moves a section out of these, so one goes inside them or around them, and never in their place.
_PARTS = ("li", "tr", "td", "th", "thead", "tbody", "tfoot", "caption", "summary", "dt", "dd")


def with_secret_sections(markup: str, name: str) -> str:
    """Puts everything of the class `secret` in a section. `name` makes the ids differ from those of other entries."""
    if "secret" not in markup:
        return markup
    reader = _Reader()
    reader.feed(markup)
    reader.close()
    _mark_wholly_secret(reader.root)
    _wrap(reader.root)
    numbers = count()
    for section in reader.root.iterfind(".//section[@class='secret']"):
        section.set("id", f"secret-{digest(name, str(next(numbers)))[:16]}")
    return tostring(reader.root, encoding="unicode", method="html")[len("<div>") : -len("</div>")]


class _Reader(HTMLParser):
    """Reads the well-formed HTML that the converter writes."""

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("div")
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = SubElement(self._open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in _VOID:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID and len(self._open) > 1:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        parent = self._open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


def _is_secret(element: Element) -> bool:
    return "secret" in element.get("class", "").split()


def _mark_wholly_secret(root: Element) -> None:
    """A paragraph, list or table that holds only secrets is hidden whole, so that no empty frame shows."""
    for element in reversed(list(root.iter())[1:]):
        shown = [child for child in element if child.tag != "br"]
        own_text = (element.text or "") + "".join(child.tail or "" for child in element)
        if shown and all(map(_is_secret, shown)) and not own_text.strip() and not _is_secret(element):
            element.set("class", f"{element.get('class', '')} secret".lstrip())


def _unmark(secret: Element) -> None:
    for element in filter(_is_secret, secret.iter()):
        if classes := [name for name in element.attrib.pop("class").split() if name != "secret"]:
            element.set("class", " ".join(classes))


def _wrap(parent: Element) -> bool:
    """Wraps the outermost secrets, with neighbours in one section. Returns whether there were any."""
    children: list[Element] = []
    section, found = None, False
    for child in parent:
        if _is_secret(child) and child.tag not in _PARTS:
            if section is None:
                children.append(section := Element("section", {"class": "secret"}))
            _unmark(child)
            section.append(child)
            found = True
            if (child.tail or "").strip():
                section.tail, child.tail, section = child.tail, None, None
            continue
        if _is_secret(child):
            _mark_contents(child)
        found |= _wrap(child)
        children.append(child)
        section = None
    parent[:] = children
    if found and parent.tag == "p":  # A section would end the paragraph.
        parent.tag = "div"
    return found


def _mark_contents(part: Element) -> None:
    """Moves the mark from a row, cell or item to what it holds."""
    _unmark(part)
    if part.tag in ("tr", "thead", "tbody", "tfoot"):
        for inner in part:
            inner.set("class", "secret")
    else:
        holder = Element("div", {"class": "secret"})
        holder.text, holder[:] = part.text, part[:]
        part.text, part[:] = None, [holder]
