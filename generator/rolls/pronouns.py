"""Whether a GM's note speaks of somebody as "he" or "she". A wrong guess is worse than none, which gives their name."""

import re
from collections.abc import Sequence

from generator.text.links import unlinked
from generator.text.notes import Note

_OF_WORD = dict.fromkeys(("she", "her", "herself"), "she") | dict.fromkeys(("he", "him", "his", "himself"), "he")
_ANY = re.compile(rf"(?i)\b(?:{'|'.join(_OF_WORD)})\b")
#: One that comes before anybody else can have been spoken of, as in "She signed it" or "Counts on her fingers".
_EARLY = re.compile(r"(?:(?i:s?he)|(?:Wants|[A-Z][a-z]+s(?: (?:on|in|with|to|at))?) (?:his|her))\b")
_GENDERED = {
    "she": "mrs ms miss madam dame lady queen princess duchess countess doña donna suor sister matron mother aunt "
    "auntie widow daughter wife niece girl woman grandmother nun priestess empress abbess",
    "he": "mr sir lord king prince duke count don brother father uncle widower son husband nephew boy man "
    "grandfather monk emperor abbot",
}
_OF_NOUN = {noun: pronoun for pronoun, nouns in _GENDERED.items() for noun in nouns.split()}
_OF_GENDER = {"female": "she", "woman": "she", "male": "he", "man": "he"}
#: The opening words of a note say what somebody is, if there are fewer of them than this.
_OPENING = 5


def pronouns_in(note: Note, name: str, prose: Sequence[str], facts: Sequence[str]) -> str:
    """Those that the note states, or else those that its own words plainly use."""
    if stated := note.text("pronouns").lower().partition("/")[0].strip():
        return stated
    if gender := _OF_GENDER.get((note.text("gender") or note.text("sex")).lower()):
        return gender
    early = {found[0].split()[-1] for sentence in (*prose, *facts) if (found := _EARLY.match(sentence))}
    # In "[[Ann]]'s cook. Hears her boots", the pronoun may well be Ann's.
    is_unclear = "]]'s" in "".join(prose[:1])
    early = {word for word in early if not is_unclear or word.lower() in ("he", "she")}
    said = " ".join([*facts, *(() if "]]'s" in "".join(prose) else prose)])
    # In "sends her a card", it is somebody else.
    used = _ANY.findall(re.sub(r"\b(?:her|him) (?:an?|the)\b", "", said))
    # In "Works for [[Ann]]. She holds his debts", the first pronoun is Ann's, and nothing tells that for sure.
    if "[[" in "".join(prose[:1]) and any(_EARLY.match(s) and not _only(_ANY.findall(s)) for s in prose[1:2]):
        return _of_noun(name, prose)
    is_they = sum(sentence.startswith("They ") for sentence in prose) and not used
    return _of_noun(name, prose) or _only(list(early)) or "they" * bool(is_they) or _only(used)


def _only(words: Sequence[str]) -> str:
    found = {_OF_WORD[word.lower()] for word in words}
    return found.pop() if len(found) == 1 else ""


def _of_noun(name: str, prose: Sequence[str]) -> str:
    """From a title in the name, or from the first words of the note, such as "A girl of fifteen"."""
    opening = re.split(r"[,.;]| (?:of|who|with|to|in|at|for) ", unlinked(" ".join(prose[:1])))[0].split()
    is_noun = len(opening) < _OPENING and not _ANY.search(" ".join(opening))
    nouns = [*name.split()[:1], *(opening[-1:] if is_noun else ())]
    return next(filter(None, (_OF_NOUN.get(noun.lower().rstrip(".")) for noun in nouns)), "")
