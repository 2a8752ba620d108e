"""Text as the terms that the index holds. `templates/site/scripts/terms.js` reads a query in the same way."""

import re
from functools import lru_cache
from unicodedata import normalize

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ς": "σ", "ß": "ss", "æ": "ae", "œ": "oe"})
#: Thai, Japanese and Chinese have no spaces, so each of their letters is a term.
_UNSPACED = "\u0e01-\u0e30\u3041-\u3096\u30a1-\u30fa\u3400-\u9fff"
_TERM = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_COMPOUND = re.compile(r"[^\W_]++(?:['’-][^\W_]++)+|[^\W_]+")
#: Makes ASCII letters small, and turns ASCII that cannot be part of a word into spaces.
_TIDY = bytes(byte if byte > 127 or chr(byte).isalnum() or byte in b"'-" else 32 for byte in range(256)).lower()


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[bytes, ...]:
    """The different words of a text, roughly split. Bytes are several times quicker at this than text."""
    return tuple(set(text.encode().translate(_TIDY).split()))


def terms_in(text: str) -> list[str]:
    """In lower case and without accents. `wash-house` gives both its parts, and `washhouse`."""
    text = text.lower()
    if not text.isascii():
        text = _ACCENTS.sub("", normalize("NFKD", text)).lower().translate(_PLAIN)
    elif text.isalnum():
        return [text]
    terms = _TERM.findall(text)
    if len(terms) > 1:
        terms += [re.sub("['’-]", "", word) for word in _COMPOUND.findall(text) if not word.isalnum()]
    return terms


def bucket_of(term: str, buckets: int) -> int:
    """Terms that start with the same two letters are in the same file."""
    return (ord(term[0]) * 53 + (ord(term[1]) if term[1:] else 0)) % buckets
