"""The one judge of whether a label sounds secret, whatever carries it. Its words are in `labels.toml`."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise, product
from pathlib import Path
from unicodedata import normalize

#: Accents, and the characters that take no room, which pasted text has inside its words.
_ACCENTS = re.compile("[\u0300-\u036f\xad\u200b-\u200d\u2060\ufeff]")
_SPACED_OUT = re.compile(r"(?<![^\W_])[^\W\d_]([ .·-])[^\W\d_](?:\1[^\W\d_])*(?![^\W_])")
_INITIALS = re.compile(r"\b([a-z])\.([a-z])\b\.?")
_POSSESSIVE = re.compile(r"['’`´]s\b|['’](?=t\b)")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[GD]M)(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W\d_]+")
_NUMBERING = re.compile(r"\W*(?:[ivx]{1,5}|[a-z])[.)] ")
#: Where one part of a label ends and the next starts.
_BETWEEN_PARTS = re.compile(r"[:;,/|&+()\[\]{}!?—–·•«»#^]|\s-\s|--|\.\s")
_TO_SPACES = bytes(byte if byte > 127 or chr(byte).isalpha() or byte == 10 else 32 for byte in range(256))
#: With these, each letter of some UTF-8 becomes one `a`.
_TO_LETTER, _LATER_BYTES = bytes(32 if byte in (10, 32) else 97 for byte in range(256)), bytes(range(128, 192))
_SIGNS_BEYOND_ASCII, _DIGITS_BEYOND_ASCII = re.compile(r"[^\x00-\x7f\w]"), re.compile(r"[^\x00-\x7f\D]")
#: Key words that are not words by themselves: `G.M.`, `secretLair`, `gmNotes`.
#: Apart, each is found by its first letters, which is several times quicker than one pattern for all.
_RUN_TOGETHER = [
    *map(re.compile, (r"\.[mMjJlL]\b", "ecret[A-Za-z]", "idden[A-Za-z]", "Secret", "m[A-Z]", "M[A-Z][a-z]"))
]


class Verdict(IntEnum):
    """How plainly a label says that something is secret. Only `PUBLIC` is false."""

    PUBLIC = 0
    #: It mentions the GM or secrets among other words: "Advice for a new GM".
    MENTION = 1
    #: It is one word that has other meanings too: "Master".
    COMMON = 2
    #: It is only a name for the GM, which in a transcript marks speech: "GM".
    GM = 3
    PLAIN = 4


def _folded(text: str) -> str:
    """In lower case, without accents."""
    text = text.casefold()
    return text if text.isascii() else _ACCENTS.sub("", normalize("NFKD", text)).casefold().replace("ł", "l")


def words_of(label: str) -> list[str]:
    """A label's words, without case, accents, emphasis, emoji, numbers or punctuation."""
    return _WORD.findall(_POSSESSIVE.sub("", _closed_up(_folded(label))))


def _closed_up(label: str) -> str:
    """`g.m.` as `gm`, and `s e c r e t` as `secret`."""
    if len(label) >= 7 and any(len(letters[0]) >= 7 for letters in _SPACED_OUT.finditer(label)):
        label = _SPACED_OUT.sub(lambda letters: _respaced(letters[0][::2]), label)
    return _INITIALS.sub(r"\1\2 ", label) if "." in label else label


def _respaced(letters: str) -> str:
    """`gmnotes` as `gm notes`. Where every letter has a space after it, nothing shows where a word ends."""
    known = _words_in_labels()
    ends = (at for at in range(2, min(len(letters), 20)) if letters[:at] in known and letters[at:] in known)
    return letters if letters in known or not (at := next(ends, 0)) else f"{letters[:at]} {letters[at:]}"


@cache
def _languages() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def vocabulary(*lists: str) -> frozenset[str]:
    """The entries of some lists in `labels.toml`, in all languages, each written as `words_of` gives it."""
    if len(lists) > 1:
        return frozenset().union(*map(vocabulary, lists))
    return frozenset(" ".join(_WORD.findall(_POSSESSIVE.sub("", entry))) for entry in _entries(*lists)) - {""}


def _entries(*lists: str) -> Iterator[str]:
    """Each form of each entry, in lower case and without accents."""
    typed = ",".join(language.get(name, "") for language in _languages().values() for name in lists)
    for entry in _folded(typed).split(","):
        yield from map(" ".join, product(*(word.split("/") for word in entry.split())))


def language_of(text: str) -> str:
    """The code of the language that a text is most likely in. English wins a tie."""
    uses = Counter(_WORD.findall(text.casefold()))
    return max(_languages(), key=lambda code: sum(uses[word] for word in _languages()[code]["usual"].split(", ")))


def is_named(label: str, *lists: str) -> bool:
    """Whether a whole label is an entry of those lists. A letter that only sorts it, as in `z_Plots`, is ignored."""
    words = words_of(label)
    sorts = len(words) > 1 and re.fullmatch("z+|x+|[a-y]", words[0])
    return " ".join(words[1:] if sorts else words) in vocabulary(*lists)


@lru_cache(maxsize=1 << 14)
def judge(label: str) -> Verdict:
    label = _closed_up(_folded(_HUMP.sub(" ", label[:2000])))
    if numbering := _NUMBERING.match(label):
        label = label[numbering.end() :]
    words = words_of(label)
    parts = (words if part == label else words_of(part) for part in set(_BETWEEN_PARTS.split(label)))
    whole, verdict = " ".join(words), max(map(_judge_part, parts))
    if verdict == Verdict.GM and whole not in vocabulary("gm"):
        return Verdict.PLAIN
    if re.search(r"\w['’]s secret\W*$", label):
        return Verdict.PLAIN
    return max(verdict, Verdict.COMMON) if whole in vocabulary("common") else verdict


def sounds_secret(label: str) -> bool:
    """A guess from a name, heading or other label."""
    return bool(judge(label))


@lru_cache(maxsize=1 << 12)
def is_secret_field(name: str) -> bool:
    """In the name of a field, unlike a title, a word such as "secret" counts anywhere: `secret_lair`."""
    words = words_of(_HUMP.sub(" ", name))
    joined = (re.match(r"secret(?!ar|ion|iv)|hidden|[gd]m(?:note|only|secret)", word) for word in words)
    return sounds_secret(name) or not vocabulary("secret", "secrets").isdisjoint(words) or any(joined)


def _judge_part(words: list[str]) -> Verdict:
    part = " ".join(words)
    if part in vocabulary("gm"):
        return Verdict.GM
    if part in vocabulary("ordinary"):
        return Verdict.PUBLIC
    if part in vocabulary("secret", "secrets"):
        return Verdict.PLAIN
    if len(words) > 2 and words[0] in vocabulary("secrets") and words[1] in vocabulary("and"):
        return Verdict.PLAIN
    terms = _terms(words)
    is_title = len(words) > 2 and words[-2] in vocabulary("of") and words[-1] in vocabulary("secrets")
    if len(terms) > 1 and _is_all_vocabulary(terms) and not is_title:  # Not "Keeper of Secrets".
        return Verdict.PLAIN
    for place, pair in enumerate(pairwise(terms)):
        # "Keeper's notes on the cult" is a label, and so is "Notes du MJ". "In the judge's eyes" is not.
        people = vocabulary("gm", "common") if place else vocabulary("gm", "common", "narrator")
        if any(
            one in people and (other in vocabulary("notes") or other == "only") for one, other in (pair, pair[::-1])
        ):
            return Verdict.MENTION if place else Verdict.PLAIN
    for place, word in enumerate(words):
        beside = words[max(0, place - 1) : place + 2]
        in_title = word in vocabulary("secrets") and not vocabulary("of").isdisjoint(beside)  # "Tower of Secrets"
        if word in vocabulary("anywhere") and not in_title:
            return Verdict.PLAIN if len(words) == 1 else Verdict.MENTION
    is_private_notes = any(a in ("secret", "private") and b in ("notes", "stuff") for a, b in pairwise(words))
    return Verdict.MENTION if is_private_notes else Verdict.PUBLIC


def _terms(words: list[str]) -> list[str]:
    """The words without articles, and with a name of several words, such as "game master", as one."""
    terms, at = [], 0
    while at < len(words):
        size = next((size for size in (3, 2) if " ".join(words[at : at + size]) in vocabulary("gm")), 1)
        terms.append(" ".join(words[at : at + size]))
        at += size
    return [term for term in terms if term not in vocabulary("small") or term in vocabulary("only")]


def _is_all_vocabulary(terms: list[str]) -> bool:
    """Whether some terms name the GM or a secret, and say nothing else: "Only for the Keeper", "Geheime Notizen"."""
    named = vocabulary("secret", "secrets", "anywhere", "gm", "common", "narrator")
    around = vocabulary("notes", "only")
    sure = vocabulary("secret", "secrets", "anywhere", "gm")
    if named.isdisjoint(terms) or not all(term in named or term in around for term in terms):
        return False
    if not around.isdisjoint(terms):
        return True
    return all(term in sure for term in terms) or not vocabulary("secrets").isdisjoint(
        terms[1:]
    )  # Not "Secret Keeper".


def is_only_a_label(text: str) -> bool:
    """Whether some text says that something is secret, and nothing more: "GM notes", but not "GM: he lies"."""
    if not _words_in_labels().issuperset(words_of(text[:60])[:-3]):  # Most prose is ruled out by how it starts.
        return False
    words = words_of(text)
    return " ".join(words) in vocabulary("secret", "secrets", "anywhere", "gm", "common") or (
        len(terms := _terms(words)) > 1 and _is_all_vocabulary(terms)
    )


def is_surely_a_label(text: str) -> bool:
    """Whether some text is only a label, and could not be the name of a thing or a person, as "Hidden" or "GM" can."""
    return is_only_a_label(text) and judge(text) == Verdict.PLAIN and not is_named(text, "everyday")


@cache
def _words_in_labels() -> frozenset[str]:
    """Every word that can be part of a text that is only a label."""
    entries = vocabulary("secret", "secrets", "anywhere", "gm", "common", "narrator", "notes", "only", "small")
    return frozenset(word for entry in entries for word in entry.split())


def _bare_words(text: str) -> bytes:
    """The text in lower case, with spaces in place of all but its letters and line breaks."""
    folded = _folded(text)
    for pattern in (_SIGNS_BEYOND_ASCII, _DIGITS_BEYOND_ASCII):
        folded = folded if folded.isascii() else pattern.sub(" ", folded)
    return folded.encode().translate(_TO_SPACES)


@cache
def _keys() -> tuple[frozenset[bytes], dict[bytes, list[frozenset[bytes]]]]:
    """Every secret label holds all the words of some key. Returns those words, and the keys by their longest word."""
    entries = "\n".join(_entries("secret", "secrets", "anywhere", "gm", "common", "narrator"))
    keys = {frozenset(entry.split()) for entry in _bare_words(entries).split(b"\n") if entry.strip()}
    by_longest: dict[bytes, list[frozenset[bytes]]] = {}
    for key in keys:
        by_longest.setdefault(max(sorted(key), key=len), []).append(key)
    return frozenset().union(*keys), by_longest


@lru_cache(maxsize=8)
def lines_with_key_words(text: str) -> list[int]:
    """The numbers, from 0, of the lines that could hold a secret label. This quick look spares most notes a parse."""
    words, (known, by_longest) = _bare_words(text), _keys()
    present = known.intersection(words.split())
    keys = [key for word in present for key in by_longest.get(word, ()) if key <= present]
    numbers = set[int]()
    if keys:
        longest = {max(key, key=len) for key in keys}
        for number, line in enumerate(map(bytes.split, words.split(b"\n"))):
            if not longest.isdisjoint(line) and any(map(set(line).issuperset, keys)):
                numbers.add(number)
    if _is_spaced_out(words):
        numbers |= {number for number, line in enumerate(words.split(b"\n")) if _is_spaced_out(line)}
    for pattern in (pattern for pattern in _RUN_TOGETHER if pattern.search(text)):
        numbers |= {number for number, line in enumerate(text.split("\n")) if pattern.search(line)}
    return sorted(numbers)


def _is_spaced_out(words: bytes) -> bool:
    return b" a a a a " in b" %b " % words.translate(_TO_LETTER, _LATER_BYTES)


def may_hold_a_label(text: str) -> bool:
    return bool(lines_with_key_words(text))
