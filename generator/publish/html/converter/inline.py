"""What is found inside text, after it is parsed: tags, bare addresses, dice and maths."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.chance.dice import HINT, IN_TEXT
from generator.editions.audience import TAG
from generator.editions.plug_ins.tidying import ICON
from generator.publish.html.converter.source import FORMULA, Source

_EXTRAS = re.compile(rf"#\S|{HINT}|://|\*\*|{ICON}|{FORMULA.pattern}")
_IN_ADDRESS = r"[^\s<>()\x02\x03]"
_ADDRESS = rf"\bhttps?://(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*+\)){{1,2000}}(?<![.,;:!?\]'\"”’*])"
_EMPTY_BOLD = r"(?<!\S)\*\* ?\*\*(?!\S)"
#: In a stat block: `+5 to hit`, `+9 vs. AC`, an ability's `14 (+2)` and a save's `Dex +4`.
_BONUS = (
    r"[-+−](?:(?<![\w+−-].)[0-9]{1,2}(?= to hit| vs\.? [A-Z]{2}\b)|(?<=[0-9] \(.)[0-9]{1,2}(?=\))"
    r"|(?<=[A-Za-z]{3} .)[0-9]{1,2}(?=,|$))"
)


def may_have_extras(text: str) -> bool:
    return bool(_EXTRAS.search(text))


class _Extra(NamedTuple):
    """Every text that the `pattern` matches in holds the `sign`. `make` gives None for what is only taken out."""

    sign: str
    pattern: str
    make: Callable[[re.Match[str]], Element | None]


class Inline:
    """Finds them in the blocks of one text. `ref` gives the address by which its HTML points at something."""

    def __init__(self, source: Source, ref: Callable[[str, str], str]) -> None:
        self._source, self._ref = source, ref

    def add_extras(self, blocks: Iterable[Element]) -> None:
        extras = [
            _Extra(FORMULA.pattern[0], FORMULA.pattern, self._maths),
            _Extra("**", _EMPTY_BOLD, lambda _: None),
            _Extra("://", _ADDRESS, lambda found: self._link("url", found[0], found[0])),
            _Extra(":", f"{ICON} ?", lambda _: None),
            _Extra("#", TAG, lambda found: self._link("tag", found[1], found[0])),
            _Extra("", IN_TEXT, lambda found: self._link("dice", found[0], found[0])),
        ]
        for block in blocks:
            _add(extras, block)

    def add_bonus_rolls(self, blocks: Iterable[Element]) -> None:
        bonus = _Extra("", _BONUS, lambda found: self._link("dice", f"1d20{found[0]}", found[0]))
        for block in blocks:
            _add([bonus], block)

    def _link(self, kind: str, name: str, label: str) -> Element:
        link = Element("a", href=self._ref(kind, name))
        link.text = label
        return link

    def _maths(self, found: re.Match[str]) -> Element:
        from generator.publish.html.converter.maths import typeset

        formula = self._source.formulas[int(found[1])]
        if made := typeset(formula):
            mathml, plain = made
            plain.set("data-maths", self._ref("maths", mathml))
            return plain
        typed = Element("span")
        typed.text = found[0]  # It is restored when the HTML is written.
        return typed


def _add(extras: Sequence[_Extra], parent: Element) -> None:
    """Nothing is looked for in links, code or maths."""
    if parent.tag in ("a", "code") or parent.get("data-maths"):
        return
    parent.text, children = _split(extras, parent.text)
    for child in parent:
        _add(extras, child)
        child.tail, made = _split(extras, child.tail)
        children += [child, *made]
    if len(children) > len(parent):
        parent[:] = children


def _split(extras: Sequence[_Extra], text: str | None) -> tuple[str | None, list[Element]]:
    """The text before the first extra, and the extras with the rest as their tails. Of two, the earlier one wins."""
    if not text or text == "\n":
        return text, []
    found = [(match, extra) for extra in extras if extra.sign in text for match in re.finditer(extra.pattern, text)]
    texts, made, at = [""], [], 0
    for match, extra in sorted(found, key=lambda pair: pair[0].start()):
        if match.start() >= at:
            texts[-1] += text[at : match.start()]
            at = match.end()
            if (element := extra.make(match)) is not None:
                made.append(element)
                texts.append("")
    texts[-1] += text[at:]
    for element, tail in zip(made, texts[1:], strict=True):
        element.tail = tail
    return texts[0], made
