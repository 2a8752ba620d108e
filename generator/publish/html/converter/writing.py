"""Writing the element tree as HTML."""

from xml.etree.ElementTree import Element

_WITHOUT_END = ("br", "hr", "img")


def html_inside(parent: Element) -> str:
    """Attributes are in alphabetical order, which the resolver's patterns rely on."""
    parts = [_escaped(parent.text or "")]
    for child in parent:
        tag, text, tail = child.tag, child.text, child.tail
        attributes = "".join([_attribute(*pair) for pair in sorted(items)]) if (items := child.items()) else ""
        inside = html_inside(child) if len(child) else _escaped(text) if text else ""
        parts.append(f"<{tag}{attributes}>" if tag in _WITHOUT_END else f"<{tag}{attributes}>{inside}</{tag}>")
        if tail:
            parts.append(tail if tail == "\n" else _escaped(tail))
    return "".join(parts)


def _attribute(name: str, value: str) -> str:
    return " open" if name == "open" else f' {name}="{_escaped(value).replace(chr(34), "&quot;")}"'


def _escaped(text: str) -> str:
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text
