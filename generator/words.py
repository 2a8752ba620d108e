"""Small pieces of English that every layer needs."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_SOUNDS_LIKE_VOWEL = re.compile(r"(?i)(?!eu|ewe|one\b|once|uni[^nmd]|us[eu]|ut[ei]|uku)[aeiou]|hono|hones|hour|heir|8")
_MINOR = {"a", "an", "and", "at", "but", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}


@lru_cache(maxsize=1 << 15)
def fold(name: str) -> str:
    """A name as it is compared: blind to case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    return ("an " if _SOUNDS_LIKE_VOWEL.match(noun) else "a ") + noun


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def title_case(text: str) -> str:
    words = text.split()
    return " ".join(
        word.lower()
        if word.lower() in _MINOR and 0 < place < len(words) - 1 and not words[place - 1].endswith(":")
        else "-".join(part if n and part in _MINOR else capital(part) for n, part in enumerate(word.split("-")))
        for place, word in enumerate(words)
    )


def percent(chance: Fraction | float) -> str:
    """A whole percentage that never rounds a doubt into a certainty."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def ratio(fraction: Fraction) -> str:
    """For JSON, where even a whole number has its denominator: `1/1`."""
    return f"{fraction.numerator}/{fraction.denominator}"
