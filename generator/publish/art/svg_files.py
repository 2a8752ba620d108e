"""A GM's SVG as it may be published: without scripts, outside addresses, or anything that is hidden in it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import cssselect2  # type: ignore[import-untyped]
import tinycss2  # type: ignore[import-untyped]

from generator.editions.labels import sounds_secret
from generator.problems import Refusal
from generator.publish.art.svg_geometry import Style, unseen_texts

_SVG = "http://www.w3.org/2000/svg"
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_TEXTS = {"text", "tspan", "textPath"}
#: These are drawn only where something refers to them.
_DEFINITIONS = {"symbol", "pattern", "marker", "mask", "clipPath", "linearGradient", "radialGradient", "filter"}
_FILTERS = "Blend ColorMatrix Composite DisplacementMap Flood GaussianBlur Merge MergeNode Offset Turbulence"
_ALLOWED = {"svg", "g", "a", "defs", "use", "image", "stop", "title", "style"} | _SHAPES | _TEXTS | _DEFINITIONS
_ALLOWED |= {f"fe{name}" for name in _FILTERS.split()}
_INHERITED = ("visibility", "fill", "fill-opacity", "stroke", "stroke-opacity", "font-size", "--")
#: Where drawing programs keep a layer's name.
_LABELS = ("id", "label", "name", "data-name", "data-layer", "aria-label")
_INSIDE = re.compile(r"#|data:image/(png|jpeg|gif|webp)[;,]")
_REACHES_OUT = re.compile(r"(?i)@import|\\|image-set|url\(\s*+[\"']?+(?!#)")
_ZERO = re.compile(r"(?:-[0-9.]+|0*\.0[01][0-9]*|0+\.?0*)[a-z%]*")
_NO_PAINT = re.compile(r"none|transparent|#[0-9a-f]{3}0|#[0-9a-f]{6}00|\w+\((?:(?:[^,]+,){3}|.*/) *0*\.?0+%? *\)")


def clean_svg(data: bytes, gm: bool = False) -> bytes:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise Refusal(f"this SVG cannot be read ({error})", remedy="save it again") from None
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise Refusal("this is not an SVG picture", remedy="save it again")
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    try:
        sheets = {sheet: _rules(sheet.text or "") for sheet in root.iter("style")}
        styles = _styles(root, [rule for rules in sheets.values() for rule in rules])
        _remove_hidden(root, {}, styles, gm)
        if unseen := set() if gm else unseen_texts(root, styles):
            for parent in root.iter():
                parent[:] = [child for child in parent if child not in unseen]
        _keep_used_rules(root, sheets)
        for element in root.iter():
            element.tag = "g" if element.tag == "a" else element.tag
            element.attrib = dict(_safe_attributes(element))
        _remove_unused_definitions(root)
        root.set("xmlns", _SVG)
        return ElementTree.tostring(root, encoding="unicode").encode()
    except RecursionError:
        raise Refusal("this SVG is nested too deeply", remedy="flatten it") from None


def _rules(sheet: Any) -> list[Any]:
    return [rule for rule in tinycss2.parse_stylesheet(sheet, True, True) if rule.type != "error"]


def _matches(root: Element, rules: Iterable[Any]) -> Iterator[tuple[Element, list[Any]]]:
    """Each element with the rules that select it, weakest first. A rule under `@media` counts as always in force."""
    matcher = cssselect2.Matcher()

    def add(rule: Any, outermost: Any) -> None:
        if rule.type == "at-rule":
            for inner in _rules(rule.content or []) if rule.lower_at_keyword in ("media", "supports", "layer") else ():
                add(inner, outermost)
            return
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except (cssselect2.SelectorError, SyntaxError, AttributeError):  # It raises all three for bad selectors.
            if _is_invisible(Element("g"), _cascade([rule.content])):
                fault = "this SVG hides something by a style rule that cannot be read"
                raise Refusal(fault, remedy="save it as a plain SVG or a PNG") from None
            return
        for selector in selectors:
            matcher.add_selector(selector, (rule, outermost))

    for rule in rules:
        add(rule, rule)
    for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        yield wrapped.etree_element, [payload for *_, pseudo, payload in matcher.match(wrapped) if not pseudo]


def _cascade(blocks: Iterable[Any]) -> Style:
    """The values that win among blocks of declarations, given weakest first."""
    found = [
        d for block in blocks for d in tinycss2.parse_blocks_contents(block, True, True) if d.type == "declaration"
    ]
    found.sort(key=lambda declaration: declaration.important)
    return {
        d.lower_name: "".join(getattr(t, "lower_value", None) or t.serialize() for t in d.value if t.type != "comment")
        for d in found
    }


def _styles(root: Element, rules: list[Any]) -> dict[Element, Style]:
    """What each element is given by its attributes, the style sheets and its own `style`."""
    styles = {}

    @cache
    def declared(inline: str, *matched: Any) -> Style:
        return _cascade([*(rule.content for rule, _ in matched), inline])

    for element, matched in _matches(root, rules):
        style = element.attrib | declared(element.get("style", ""), *matched)
        styles[element] = {name: value.strip().lower() for name, value in style.items() if len(value) < 200}
    return styles


def _remove_hidden(element: Element, inherited: Style, styles: dict[Element, Style], gm: bool) -> bool:
    """Takes what is hidden out of an element, and says whether the element itself may stay."""
    style = inherited | {name: value for name, value in styles[element].items() if value != "inherit"}
    style = {name: _without_variable(value, style) for name, value in style.items()}
    passed_on = {name: value for name, value in style.items() if name.startswith(_INHERITED)}
    # A definition takes its paint from whatever uses it.
    if element.tag in ("defs", *_DEFINITIONS):
        passed_on = {name: value for name, value in passed_on.items() if name.startswith("--")}
    elif _is_invisible(element, style | {"visibility": ""}):
        element[:] = []
        return False
    kept: list[Element] = []
    for child in element:
        known = child.tag in _ALLOWED and (gm or not _is_labelled_secret(child))
        if known and _remove_hidden(child, passed_on, styles, gm):
            kept.append(child)
        elif element.tag in _TEXTS and kept:  # Inside a line of text, the words after the child stay.
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        elif element.tag in _TEXTS:
            element.text = (element.text or "") + (child.tail or "")
    element[:] = kept
    if element.tag in _TEXTS and (_is_invisible(element, style) or not _is_legible(style)):
        element.text = None
        for child in element:
            child.tail = None
        return len(element) > 0
    # A child can be made visible again inside a parent that is not.
    visible_children = any(child.tag != "title" for child in element)
    return element.tag in ("defs", "style", *_DEFINITIONS) or visible_children or not _is_invisible(element, style)


def _without_variable(value: str, style: Style) -> str:
    found = re.fullmatch(r"var\( *(--[\w-]+) *(?:, *(.*))?\)", value) if value.startswith("var(") else None
    return style.get(found[1], found[2] or "") if found else value


def _is_invisible(element: Element, style: Style) -> bool:
    value = {name: style.get(name, "").strip() for name in ("display", "visibility", "opacity", "transform")}
    return (
        value["display"] == "none"
        or value["visibility"] in ("hidden", "collapse")
        or bool(_ZERO.fullmatch(value["opacity"]) or re.search(r"scale\( *0(\.0*)? *[ ,)]", value["transform"]))
        or "hidden" in element.attrib
        or (element.tag in _SHAPES and "fill-opacity" in style and not _is_painted(style) and "id" not in style)
    )


def _is_painted(style: Style) -> bool:
    return any(
        not _NO_PAINT.fullmatch(style.get(paint, default)) and not _ZERO.fullmatch(style.get(f"{paint}-opacity", "1"))
        for paint, default in (("fill", "black"), ("stroke", "none"))
    )


def _is_legible(style: Style) -> bool:
    return _is_painted(style) and not re.fullmatch(r"0+\.?0*[a-z%]*", style.get("font-size", "1"))


def _is_labelled_secret(element: Element) -> bool:
    labels = [value for name, value in element.attrib.items() if name.rpartition("}")[2] in _LABELS]
    labels += [*element.get("class", "").split(), element.findtext("title", "") if element.tag == "g" else ""]
    for label in filter(None, labels):
        # An id cannot hold a space, so a layer "GM notes" may be saved as `GM_x20_notes_1_` or `gmNotes`.
        words = re.sub(r"_x[0-9A-F]{2,4}_|[_0-9-]+|(?<=[a-z])(?=[A-Z])", " ", label[:200]).strip()
        if re.fullmatch(r"[a-z]{1,2}[0-9]+", label):  # Programs make up names such as `st0` and `sl4`.
            continue
        # On a map, "Secret doors" and "Hidden rooms" are secrets, though a heading such as "Secret Garden" is not.
        if re.match(r"(?i)(secret|hidden)\b", words) or sounds_secret(words):
            return True
    return False


def _keep_used_rules(root: Element, sheets: dict[Element, list[Any]]) -> None:
    """A rule for something that was taken out could tell of it."""
    rules = [rule for rules in sheets.values() for rule in rules]
    used = {id(outermost) for _, matched in _matches(root, rules) for _, outermost in matched} if rules else set()
    for sheet, rules in sheets.items():
        kept = (rule.serialize() for rule in rules if id(rule) in used)
        sheet.text = "".join(text for text in kept if not _REACHES_OUT.search(text))
    for parent in root.iter() if sheets else ():
        parent[:] = [child for child in parent if child.tag != "style" or child.text]


def _safe_attributes(element: Element) -> Iterator[tuple[str, str]]:
    """draw.io keeps the whole diagram, with its hidden layers, in `content`."""
    for name, value in element.attrib.items():
        if name.endswith("href"):
            if _INSIDE.match(value):
                yield "href", value
        elif not name.lower().startswith(("on", "{", "data-", "content")) and not _REACHES_OUT.search(value):
            yield name, value


def _remove_unused_definitions(root: Element) -> None:
    """A symbol or a pattern that only a hidden layer used goes with it."""
    parents = {child: parent for parent in root.iter() for child in parent}
    unused = {
        element
        for element, parent in parents.items()
        if element.tag in _DEFINITIONS or (parent.tag == "defs" and element.tag != "style")
    }
    by_id = {element.get("id"): element for element in parents}
    waiting = [root]
    while waiting:
        element = waiting.pop()
        waiting += [child for child in element if child not in unused]
        values = [*element.attrib.values(), (element.text or "") if element.tag == "style" else ""]
        for name in (name for value in values for name in re.findall(r"#([^\s\"');]+)", value)):
            target = by_id.get(name)
            while target is not None:
                if target in unused:
                    unused.remove(target)
                    waiting.append(target)
                target = parents.get(target)
    for parent in {parents[element] for element in unused}:
        parent[:] = [child for child in parent if child not in unused]
    root[:] = [child for child in root if child.tag != "defs" or len(child)]
