"""Preparing a text for the parser, where Obsidian reads it otherwise than CommonMark does.

Signs that the parser must not act on are swapped for control characters, which no note can hold.
"""

import re
from collections.abc import Callable
from urllib.parse import quote

from generator.chance.dice import IN_TEXT
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.plug_ins.tidying import LEFT_OUT
from generator.text.blocks import BAR, hide_bars, with_tables_ended, without_code
from generator.text.links import LINK, WIKILINK, read_wikilink

# The parser drops the backslash of an escape, and these three matter after it has run.
_ESCAPES = {"\\#": "\x12", "\\=": "\x13", "\\*": "\x14"}
_STAR, _TILDE, _FORMULA = "\x16", "\x17", "\x18"
#: Stands for a piece of maths, by its number in `Source.formulas`.
FORMULA = re.compile(f"{_FORMULA}([0-9]+){_FORMULA}")
_IN_TEXT = str.maketrans(
    {BAR: "|", _STAR: "*", _TILDE: "~", SECRET_OPENS: "", SECRET_CLOSES: "", LEFT_OUT: ""}
    | {mark: typed[1] for typed, mark in _ESCAPES.items()}
)
_IN_CODE = _IN_TEXT | str.maketrans({mark: typed for typed, mark in _ESCAPES.items()})
_MARKS = (*map(chr, _IN_TEXT), _FORMULA)

# As in Obsidian, maths has no space inside its dollar signs and no digit after them, so `$5 and $10` is money.
_MATHS = re.compile(
    rf"\\.|{LINK}|\]\([^()\s]*\)|://\S+|<[a-zA-Z][^<>$]*>"
    r"|(?P<maths>\$\$(?>(?:[^$\n\x0e\x0f]|\n(?![ \t>]*\n)){1,5000})\$\$"
    r"|(?<![\w$])\$(?![\s|*])(?>(?:[^$\n\x0e\x0f\\]|\\.){1,1000})(?<![\s*(/–—-])\$(?![\w$]))"
)
_LINKED_EMBED = re.compile(rf"\[{WIKILINK.pattern}\](?=\()")
_LINK_BEFORE_BRACKET = re.compile(rf"{WIKILINK.pattern}(?=\()")
_INLINE_FOOTNOTE = re.compile(r"(?<![\[\\])\^\[(?>(?:[^\[\]\n]|\[\[?[^\[\]\n]*\]\]?){1,2000})\]")
# A comment around a whole item is still an item. One around a heading is only its words, and so ends no section.
_SECRET_LINE = re.compile(rf"(?<![^\n]){SECRET_OPENS} ?(?:#{{1,6}} |(?P<item>[-*+] ))")
_CONTROL_ENTITY = re.compile(r"(?i)&#(?:0*(?:[1-8]|1[4-9]|2[0-9]|3[01])|x0*(?:[1-8ef]|1[0-9a-f]));")
_TIMES_A_NUMBER = re.compile(r"\*(?:(?<=[0-9%Fkhl)].)|(?<=[0-9%Fkhl)] .))[0-9]")
_ONE_TILDE = re.compile(r"(?<![~\\])~(?!~)")


class Source:
    """Prepares the texts of one note, and remembers what it took out of them."""

    def __init__(self) -> None:
        #: Each piece of maths as it was typed, with its dollar signs.
        self.formulas: list[str] = []
        self._footnotes: list[str] = []

    def prepared(self, text: str) -> str:
        text = with_tables_ended(text)
        if "&#" in text:
            text = _outside_code(_CONTROL_ENTITY, lambda _: "", text)
        if SECRET_OPENS in text:
            text = _SECRET_LINE.sub(rf"\g<item>{SECRET_OPENS}", text)
        if text.count("$") > 1:
            text = _outside_code(_MATHS, self._keep_formula, text)
        if "]]](" in text:
            text = _outside_code(_LINKED_EMBED, _as_markdown_picture, text)
        if "]](" in text:  # The parser would take what is in the brackets for an address.
            text = _outside_code(_LINK_BEFORE_BRACKET, lambda link: link + LEFT_OUT, text)
        if "^[" in text:
            earlier = len(self._footnotes)
            text = _outside_code(_INLINE_FOOTNOTE, self._keep_footnote, text)
            text = "".join(self._footnotes[earlier:]) + text  # In front, where no open fence can swallow them.
        if "\\" in text:
            text = re.sub(r"\\.", lambda escape: _ESCAPES.get(escape[0], escape[0]), text)
        if "~" in text:
            text = _ONE_TILDE.sub(_TILDE, text)
        if _TIMES_A_NUMBER.search(text):
            text = re.sub(IN_TEXT, lambda dice: dice[0].replace("*", _STAR), text)
        return hide_bars(text)

    def _keep_formula(self, typed: str) -> str:
        if not typed.startswith("$"):
            return typed
        self.formulas.append(typed)
        return f"{_FORMULA}{len(self.formulas) - 1}{_FORMULA}"

    def _keep_footnote(self, typed: str) -> str:
        label = f"[^{_STAR}{len(self._footnotes)}]"
        self._footnotes.append(f"{label}: {typed[2:-1]}\n\n{LEFT_OUT}\n\n")
        return label

    def restored(self, text: str, code: bool = False, escape: Callable[[str], str] = str) -> str:
        """Some of the parser's output without our marks. In `code`, a backslash is only a backslash."""
        if text.isprintable() or not any(mark in text for mark in _MARKS):
            return text
        text = FORMULA.sub(lambda formula: escape(self.formulas[int(formula[1])]), text)
        return text.translate(_IN_CODE if code else _IN_TEXT)


def with_stars(text: str) -> str:
    """Text that has been parsed, with the stars of its dice put back."""
    return text.replace(_STAR, "*")


def _outside_code(pattern: re.Pattern[str], replace: Callable[[str], str], text: str) -> str:
    if not pattern.search(text):
        return text
    pieces, at = [], 0
    for found in pattern.finditer(without_code(text)):
        pieces += [text[at : found.start()], replace(text[found.start() : found.end()])]
        at = found.end()
    return "".join(pieces) + text[at:]


def _as_markdown_picture(typed: str) -> str:
    """`[![[a.png|300]]]` as `[![300](a.png)]`."""
    if not typed.startswith("[!"):
        return typed
    link = read_wikilink(typed[4:-3])
    return f"[![{link.label.replace('|', BAR)}]({quote(link.name)})]"
