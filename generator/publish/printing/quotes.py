"""Straight quotation marks in HTML, turned into the curly ones of a language."""

import re

_ENGLISH = "“”‘’"
#: The opening and closing double marks, and then the single ones, where they are not those of English.
_MARKS = {
    **dict.fromkeys(("de", "cs", "sk"), "„“‚‘"),
    **dict.fromkeys(("pl", "hu", "ro"), "„”‚’"),
    **dict.fromkeys(("fr", "es", "it", "ca", "ru", "uk", "el", "no", "nb"), "«»‘’"),
    **dict.fromkeys(("sv", "fi"), "””’’"),
}
#: Code is kept as it was typed.
_MARKUP = re.compile(r"(<(?:code|kbd)\b.*?</(?:code|kbd)>|<[^<>]*>)", re.DOTALL)
_WITHIN_A_LINE = re.compile(r"</?(?:a|b|i|em|strong|mark|del|s|u|sup|sub|code|kbd)\b|</span")
_QUOTE = re.compile(r"""("|&quot;|&#34;)|'|&#39;|&#x27;""")
_LETTERS_LEFT_OUT = re.compile(r"(?i)[0-9]{2}s?\b|(?:tis|twas|em|til|n|cause|bout|ere)\b")
_BEFORE_OPENING = "([{—–-/“‘„«"


def curled(markup: str, language: str = "en") -> str:
    """The same HTML with curly quotes and apostrophes. Feet and inches, as in 6'2", stay straight."""
    marks = _MARKS.get(language.partition("-")[0].lower(), _ENGLISH)
    pieces = _MARKUP.split(markup)
    before, opened = " ", set[bool]()

    def curl(quote: re.Match[str]) -> str:
        double, rest = bool(quote[1]), quote.string[quote.end() : quote.end() + 8]
        previous = quote.string[quote.start() - 1] if quote.start() else before
        opening, closing = (marks[0], marks[1]) if double else (marks[2], marks[3])
        nested = not double and True in opened and quote.string.endswith(('"', "&quot;", "&#34;"), 0, quote.start())
        starts_word = nested or previous.isspace() or previous in _BEFORE_OPENING
        if starts_word and not (double in opened and not rest[:1].isalnum()):
            if not double and _LETTERS_LEFT_OUT.match(rest):
                return "’"
            opened.add(double)
            return opening
        if not double and rest[:1].isalpha():
            return "’"
        if double in opened:
            opened.remove(double)
            return closing
        return quote[0] if previous.isdigit() else closing if double else "’"

    for place, piece in enumerate(pieces):
        if place % 2 == 0 and piece:
            pieces[place], before = _QUOTE.sub(curl, piece), piece[-1]
        elif piece.endswith(("</code>", "</kbd>")):
            before = "x"
        elif piece and not _WITHIN_A_LINE.match(piece):
            before = " "
            if piece.startswith(("</p", "</li", "</t", "</h")):
                opened.clear()
    return "".join(pieces)
