"""TeX as MathML for a browser, and as ordinary HTML for paper."""

import re
from html import unescape
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.publish.html.converter.elements import add_text

_TAGS = (
    "math mrow mi mn mo mtext mspace mfrac msqrt mroot mstyle mpadded mphantom menclose msub msup msubsup "
    "munder mover munderover mtable mtr mtd"
)
_ATTRIBUTES = "display mathvariant stretchy fence form accent linethickness displaystyle columnalign minsize maxsize"
#: What the children of each element are, after the first.
_SCRIPTS = {"msub": ["sub"], "munder": ["sub"], "msup": ["sup"], "mover": ["sup"]}
_SCRIPTS |= {"msubsup": ["sub", "sup"], "munderover": ["sub", "sup"]}
_SPACED = "=<>≤≥≠≈+−×÷→±"


def typeset(formula: str) -> tuple[str, Element] | None:
    """A formula with its dollar signs, as MathML and as HTML. None if it cannot be read."""
    from latex2mathml.converter import convert_to_element

    tex, shown = re.sub(r"\n[ \t>]*", " ", formula.strip("$")), "block" if formula.startswith("$$") else "inline"
    plain = Element("span", {"class": "maths" if shown == "inline" else "maths maths-block"})
    try:
        maths = convert_to_element(tex, display=shown)
        for element in maths.iter():
            element.tag = element.tag if element.tag in _TAGS.split() else "mrow"
            element.attrib = {name: value for name, value in element.items() if name in _ATTRIBUTES.split()}
            element.text = unescape(element.text or "")
        _write_plain(maths, plain)
        return tostring(maths, encoding="unicode", short_empty_elements=False), plain
    except Exception:  # The library has a dozen errors with no common base, and others escape it.
        return None


def _write_plain(maths: Element, into: Element) -> None:
    text = maths.text or ""
    if maths.tag == "mi" and len(text) == 1 and text.isalpha():
        SubElement(into, "i").text = text
    elif text:
        add_text(into, f" {text} " if text in _SPACED and into.tag == "span" else text)
    elif maths.tag == "mspace":
        add_text(into, " ")
    elif maths.tag in _SCRIPTS:
        _write_plain(maths[0], into)
        for tag, part in zip(_SCRIPTS[maths.tag], maths[1:], strict=False):
            _write_plain(part, SubElement(into, tag))
    elif maths.tag == "mfrac":
        _write_group(maths[0], into)
        add_text(into, " choose " if maths.get("linethickness") == "0" else "/")
        _write_group(maths[1], into)
    elif maths.tag in ("msqrt", "mroot"):
        if maths.tag == "mroot":
            _write_plain(maths[1], SubElement(into, "sup"))
        add_text(into, "√")
        _write_group(maths[0], into)
    else:
        for place, part in enumerate(maths):
            add_text(into, {"mtr": "; ", "mtd": "\u2002"}.get(part.tag, "") if place else "")
            _write_plain(part, into)


def _write_group(maths: Element, into: Element) -> None:
    brackets = "()" if sum(bool(part.text) for part in maths.iter()) > 1 else ("", "")
    add_text(into, brackets[0])
    _write_plain(maths, into)
    add_text(into, brackets[1])
