"""What is found inside text: tags, bare addresses, dice and maths. These are Python-Markdown's inline processors."""

import re
from collections.abc import Callable, Iterable
from html import escape
from xml.etree.ElementTree import Element

from markdown import Markdown, treeprocessors
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString, Registry

from generator.chance.dice import HINT, IN_TEXT
from generator.editions.audience import TAG
from generator.editions.plug_ins.tidying import ICON
from generator.publish.html.converter.raw import made_safe
from generator.publish.html.converter.source import FORMULA, Source

_EXTRAS = re.compile(rf"#\S|{HINT}|://|\*\*|{ICON}|{FORMULA.pattern}")
_IN_ADDRESS = r"[^\s<>()\x02\x03]"
_ADDRESS = rf"\bhttps?://(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*+\)){{1,2000}}(?<![.,;:!?\]'\"”’*])"
_EMPTY_BOLD = r"(?<!\S)\*\* ?\*\*(?!\S)"
#: In a stat block: `+5 to hit`, `+9 vs. AC`, an ability's `14 (+2)` and a save's `Dex +4`.
_BONUS = (
    r"(?<![\w+−-])[-+−][0-9]{1,2}(?= to hit| vs\.? [A-Z]{2}\b)|(?<=[0-9] \()[-+−][0-9]{1,2}(?=\))"
    r"|(?<=[A-Za-z]{3} )[-+−][0-9]{1,2}(?=,|$)"
)

Found = Element | str | None


def may_have_extras(text: str) -> bool:
    return bool(_EXTRAS.search(text))


class _Pattern(InlineProcessor):
    """Every text that the pattern matches in holds the `sign`."""

    ANCESTOR_EXCLUDES = ("a", "code")

    def __init__(self, sign: str, pattern: str, make: Callable[[re.Match[str]], Found]) -> None:
        super().__init__(pattern)
        self.sign, self._make = sign, make

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Found, int, int]:  # type: ignore[override]
        return self._make(m), m.start(), m.end()


class Inline:
    """One `Markdown` instance, reused, with only our patterns in it. Call `start` for each text."""

    def __init__(self) -> None:
        self._md = md = Markdown(output_format="html")
        md.inlinePatterns = Registry()
        self._pass = treeprocessors.InlineProcessor(md)
        self._extras = [
            _Pattern(FORMULA.pattern[0], FORMULA.pattern, self._maths),
            _Pattern("**", _EMPTY_BOLD, lambda _: ""),
            _Pattern("://", _ADDRESS, lambda found: self._link("url", found[0], found[0])),
            _Pattern(":", f"{ICON} ?", lambda _: ""),
            _Pattern("#", TAG, lambda found: self._link("tag", found[1], found[0])),
            _Pattern("", IN_TEXT, lambda found: self._link("dice", found[0], found[0])),
        ]
        self._bonuses = [_Pattern("", _BONUS, lambda found: self._link("dice", f"1d20{found[0]}", found[0]))]

    def start(self, source: Source, ref: Callable[[str, str], str]) -> None:
        self._source, self._ref = source, ref
        self._md.htmlStash.reset()

    def _link(self, kind: str, name: str, label: str) -> Element:
        link = Element("a", href=self._ref(kind, name))
        link.text = AtomicString(label)
        return link

    def _maths(self, found: re.Match[str]) -> Element:
        from generator.publish.html.converter.maths import typeset

        formula = self._source.formulas[int(found[1])]
        if made := typeset(formula):
            mathml, plain = made
            plain.set("data-maths", self._ref("maths", mathml))
            return plain
        typed = Element("span")
        typed.text = AtomicString(formula)
        return typed

    def add_extras(self, blocks: Iterable[Element]) -> None:
        self._run(self._extras, blocks)

    def add_bonus_rolls(self, blocks: Iterable[Element]) -> None:
        self._run(self._bonuses, blocks)

    def _run(self, patterns: list[_Pattern], blocks: Iterable[Element]) -> None:
        holder = Element("div")
        holder.extend(blocks)
        if len(holder):
            tails = [(block, block.tail) for block in holder]
            for block in holder:
                block.tail = None
            text = "".join(holder.itertext())
            self._pass.inlinePatterns = [one for one in patterns if one.sign in text]  # type: ignore[assignment]
            self._pass.run(holder)
            for block, tail in tails:
                block.tail = tail

    def keep_raw(self, markup: str) -> str:
        """A placeholder for a user's own HTML, until `write`."""
        return self._md.htmlStash.store(markup)

    def write(self, root: Element, link: Callable[[str, str], str]) -> str:
        """The HTML inside `root`. If the user wrote any, it is all sanitised, and its addresses go through `link`."""
        markup = self._md.serializer(root)[len("<div>") : -len("</div>")]
        raw = self._md.htmlStash.rawHtmlBlocks
        if raw:
            markup = re.sub("\x02wzxhzdk:([0-9]+)\x03", lambda place: str(raw[int(place[1])]), markup)
        markup = self._source.restored(markup, escape=escape)
        return made_safe(markup, link) if raw else markup
