"""What Obsidian finds inside text (tags, bare addresses), dice to roll, and writing a tree out as safe HTML."""

import re
from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element

from markdown import Markdown, treeprocessors
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString, Registry

from generator.chance.dice import IN_TEXT
from generator.editions.audience import TAG

_CLUE = re.compile(r"[#:*0-9]")
_EXTRAS = re.compile(r"#\w|[dD][0-9]|://|\*\*")
_ADDRESS = r"\bhttps?://[^\s<>\x02\x03]{1,2000}[^\s<>\x02\x03.,;:!?)\]'\"”’*]"
_BOLD_WITH_SPACE = r"\*\*([^\s*][^*]{0,200}?)( +)\*\*"
_TAGS = (
    "a abbr aside b blockquote br caption cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 "
    "hr i img ins kbd li mark ol p pre q s section small span strong sub summary sup "
    "table tbody td tfoot th thead tr u ul"
)
_ATTRIBUTES = {
    "*": {"class", "id", "title", "lang", "dir"},
    "a": {"href", "aria-label"},
    "img": {"src", "alt", "width", "data-block"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "ol": {"start"},
    "details": {"open"},
}


def may_have_extras(text: str) -> bool:
    """Most text has none, and a search for one character is several times quicker than the real one."""
    return bool(_CLUE.search(text) and _EXTRAS.search(text))


class _Pattern(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a", "code")

    def __init__(self, pattern: str, md: Markdown, make: Callable[[re.Match[str]], tuple[Element, int]]) -> None:
        super().__init__(pattern, md)
        self._make = make

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        element, end = self._make(m)
        return element, m.start(), end


class Inline:
    """One `Markdown` instance, reused, with only our patterns in it."""

    def __init__(self) -> None:
        self._md = md = Markdown(output_format="html")
        self._ref: Callable[[str, str], str]
        md.inlinePatterns = Registry()
        self._pass = treeprocessors.InlineProcessor(md)
        # CommonMark leaves `**Name: **` as typed, but Obsidian makes it bold.
        md.inlinePatterns.register(_Pattern(_BOLD_WITH_SPACE, md, self._bold), "bold", 4)
        for rank, (kind, pattern) in enumerate({"dice": IN_TEXT, "tag": TAG, "url": _ADDRESS}.items()):
            md.inlinePatterns.register(_Pattern(pattern, md, self._linker(kind)), kind, rank)

    def _linker(self, kind: str) -> Callable[[re.Match[str]], tuple[Element, int]]:
        def make(match: re.Match[str]) -> tuple[Element, int]:
            link = Element("a", href=self._ref(kind, match[match.lastindex or 0]))
            link.text = AtomicString(match[0])
            return link, match.end()

        return make

    def _bold(self, match: re.Match[str]) -> tuple[Element, int]:
        bold = Element("strong")
        bold.text = match[1] + match[2]
        return bold, match.end()

    def add_extras(self, blocks: Iterable[Element], ref: Callable[[str, str], str]) -> None:
        self._ref = ref
        holder = Element("div")
        holder.extend(blocks)
        if len(holder):
            tails = [(block, block.tail) for block in holder]
            for block in holder:
                block.tail = None
            self._pass.run(holder)
            for block, tail in tails:
                block.tail = tail

    def keep_raw(self, markup: str) -> str:
        """A placeholder for a user's own HTML, until `write`."""
        return self._md.htmlStash.store(markup)

    def write(self, root: Element, link: Callable[[str, str], str]) -> str:
        """The HTML inside `root`. If the user wrote any, it is all sanitised, and its addresses go through `link`."""
        markup = self._md.serializer(root)[len("<div>") : -len("</div>")]
        raw = self._md.htmlStash.rawHtmlBlocks[:]
        self._md.htmlStash.reset()
        if not raw:
            return markup
        import nh3

        def address(tag: str, attribute: str, value: str) -> str:
            if attribute in ("href", "src") and not value.startswith(("ref:", "#fn")):
                return link("link" if tag == "a" else "embed", value.strip())
            return value

        return nh3.clean(
            re.sub("\x02wzxhzdk:([0-9]+)\x03", lambda place: str(raw[int(place[1])]), markup),
            tags=set(_TAGS.split()),
            attributes=_ATTRIBUTES,
            attribute_filter=address,
            url_schemes={"ref", "http", "https", "mailto"},
            link_rel=None,
        )
