"""HTML elements that are hidden, or whose name, class or title sounds secret."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape

from generator.editions.labels import Verdict, is_only_a_label, is_surely_a_label, judge, sounds_secret
from generator.editions.markers.span import Span, never_closed

_TAG = re.compile(r"""<([A-Za-z][\w-]*)((?:[\s/](?>(?:"[^"]{0,9999}"|'[^']{0,9999}'|[^<>])*))?)>""")
_ATTRIBUTE = re.compile(r"""([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|[“”]([^“”]*)[“”]|([^\s>]+)))?""")
#: The first child of an element, where that names it. A row is named only by a cell that has a value beside it.
_TITLE = re.compile(
    r"(?is)\s{0,99}<(summary|legend|caption|t[hd])\b[^<>]{0,200}>((?>(?:(?!</\1).){0,200}))</\1>(?P<value>\s{0,99}<td)?"
)
_TERM = re.compile(r"(?is)(.{0,200}?)</dt>.*?(?=<dt\b|</dl|\Z)")
_TABLE_PART = re.compile(
    r"(?is)<(?P<name>table|tr|th|td)\b[^<>]*>(?=(?P<words>.{0,200}?)</?t[rhd]\b>?(?P<value>\s*<td)?)?"
)
_STYLE_SHEET = re.compile(r"(?is)<style\b[^<>]*>(.*?)(?:</style|\Z)")
_UNSEEN = re.compile(
    r"(?i)(?:^|[;{\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*:\s*0(?:\.0+)?[a-z%]*\s*(?:[;!}]|$)|color\s*:\s*transparent)"
)
_EMPTY_TAGS = ("img", "input", "br", "hr", "source", "track", "embed", "area", "col", "wbr")
_CLOSED_BY_THE_NEXT = ("li", "p", "tr", "td", "th", "dt", "dd")


def _selectors(sheet: str) -> Iterator[str]:
    """Those of a style sheet's rules that hide something."""
    for rule in re.sub(r"(?s)/\*.*?\*/", "", sheet).split("}"):
        before, _, declarations = rule.rpartition("{")
        if _UNSEEN.search(declarations):
            yield from (selector.strip().lower() for selector in before.rpartition("{")[2].split(","))


def hiding_rules(sheet: str) -> str:
    """What counts of a style sheet from outside a note. As it mostly styles other things, only plain classes do."""
    return "".join(f"{one}{{display:none}}" for one in _selectors(sheet) if re.fullmatch(r"\w*(?:[.#][\w-]+)+", one))


def hidden_selectors(text: str, styles: str) -> list[frozenset[str]]:
    """What style sheets hide, each as the tag, `.class` and `#id` that an element must have.

    Only the last step of a selector is read, which errs towards hiding.
    """
    sheet = styles + " ".join(_STYLE_SHEET.findall(text)) if "<" in text else ""
    steps = (re.split(r"[:\[]", re.split(r"[\s>+~]+", selector)[-1])[0] for selector in _selectors(sheet))
    return [frozenset(re.findall(r"[.#]?[\w-]+", step)) for step in steps if re.search(r"\w", step)]


def hidden_element(text: str, start: int, selectors: list[frozenset[str]]) -> Span | None:
    """The element whose tag opens at `start`, if it is a secret."""
    tag = _TAG.match(text, start)
    if not tag:
        return None
    name, inner = tag[1].lower(), tag.end()
    if re.fullmatch("h[1-6]", name) and (section := _section(text, tag)):
        return section
    if name == "dt" and (term := _TERM.match(text, inner)) and sounds_secret(words := _words_in(term[1])):
        return Span(start, term.end(), (inner, term.end()), f"the remark '{words[:60]}'", "words", guess=True)
    guess = _has_secret_title(name, text, inner) or (name in ("td", "th") and start in _cells_of_secret_columns(text))
    if not guess and not _is_hidden(name, tag[2], selectors):
        return None
    what = f"a secret <{name}>"
    if name in _EMPTY_TAGS or (tag[2].endswith("/") and name not in ("div", "span", "section", "p")):
        return Span(start, inner, (inner, inner), what, "element")
    depth = 0
    for mark in re.compile(rf"(?i)<(/?){re.escape(name)}(?![\w-])[^<>]*>").finditer(text, start):
        if name in _CLOSED_BY_THE_NEXT and depth and not mark[1] and _last_closing_tag(text, name) < inner:
            return Span(start, mark.start(), (inner, mark.start()), what, "element", guess=guess)
        if not (depth := depth + (-1 if mark[1] else 1)):
            return Span(start, mark.end(), (inner, mark.start()), what, "element", guess=guess)
    return Span(start, len(text), (inner, len(text)), what, "element", guess=guess, warning=never_closed(what))


def _has_secret_title(name: str, text: str, inner: int) -> bool:
    title = _TITLE.match(text, inner) if name in ("details", "fieldset", "table", "tr") else None
    if not title or (name == "tr" and not title["value"]):
        return False
    return judge(_words_in(title[2])) > (Verdict.COMMON if name == "tr" else Verdict.PUBLIC)


@lru_cache(maxsize=8)
def _last_closing_tag(text: str, name: str) -> int:
    return text.lower().rfind(f"</{name}")


@lru_cache(maxsize=4)
def _cells_of_secret_columns(text: str) -> set[int]:
    """Where each cell starts that stands under a heading which sounds secret."""
    cells, secret, column = set[int](), set[int](), 0
    for tag in _TABLE_PART.finditer(text):
        name = tag["name"].lower()
        if name in ("table", "tr"):
            secret, column = set() if name == "table" else secret, 0
            continue
        column += 1
        if name == "th" and not tag["value"] and sounds_secret(_words_in(tag["words"] or "")):
            secret.add(column)
        if column in secret:
            cells.add(tag.start())
    return cells


def _is_hidden(name: str, typed: str, selectors: list[frozenset[str]]) -> bool:
    attributes = {key.lower(): unescape("".join(values)) for key, *values in reversed(_ATTRIBUTE.findall(typed))}
    classes = attributes.get("class", "").split()
    labels = [*classes, *(value for key, value in attributes.items() if key in ("data-callout", "data-visibility"))]
    data = {key: value for key, value in attributes.items() if key.startswith("data-")}
    has = {name, *(f".{one.lower()}" for one in classes), "#" + attributes.get("id", "").lower()}
    return (
        "hidden" in attributes
        or name == "template"
        or ("=" not in typed and is_only_a_label(name + typed) and judge(name + typed) >= Verdict.GM)
        or (name in ("div", "section", "span", "p") and is_surely_a_label(attributes.get("id", "")))
        or any(value in ("", "true") and is_surely_a_label(key[5:]) for key, value in data.items())
        or any(sounds_secret(label) or "secret" in label.lower().split("-") for label in labels)
        or any(_UNSEEN.search(f"{key}:{value}") for key, value in attributes.items() if key != "color")
        or bool(_UNSEEN.search(attributes.get("style", "")))
        or any(selector <= has for selector in selectors)
    )


def _section(text: str, tag: re.Match[str]) -> Span | None:
    """A heading in HTML hides its section, as one in Markdown does."""
    heading = re.compile(r"(?is)(.{0,200}?)</h").match(text, tag.end())
    if not heading or not sounds_secret(words := _words_in(heading[1])) or "public" in tag[2]:
        return None
    level = tag[1][1]
    following = re.compile(rf"(?i)<h[1-{level}]\b|(?<=\n)#{{1,{level}}} ").search(text, tag.end())
    end = following.start() if following else len(text)
    return Span(tag.start(), end, (tag.end(), end), f"the section '{words[:60]}'", "lines", guess=True)


def _words_in(markup: str) -> str:
    return unescape(re.sub(r"<[^<>]*>", "", markup)).strip()
