"""Which sentences of the notes are signs of what the villain has been doing."""

import re
from collections.abc import Iterable

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.themes import themes

#: Words by which a note points something out.
_TELLTALE = re.compile(
    r"(?i)\b(?:scene of|tracks?|\w*prints|trail|stains?|fresh|newer|new|recently|lately|missing|wasn['’]t there|someone"
    r"|somebody|hidden|wrong|(?:has|have) (?:started|begun)|appear\w*|overnight|last (?:week|month)|yesterday)\b"
)
#: Words that say that something has been done, and not by whom.
_TAMPERED = re.compile(
    r"(?i)(?:\b(?:has|have|had) been|['’]s been|\bwas|\bwere) (?:\w+ly )?(?:\w+ed|cut|dug|\w+[kt]en|torn|bent|burnt)\b"
    r"|\b(?:sabotaged|tampered|forged|faked|falsified|smashed|disabled|cut (?:clean|through))\b"
)
_CALLED_A_CLUE = re.compile(r"(?i)^\W*(?:clues?|evidence)\W*:")
#: What a sentence weighs if it is a sign beyond much doubt.
CLEAR = 3


def is_odd(sentence: str) -> bool:
    """Whether a sentence points something out, whatever that has to do with."""
    return any(pattern.search(sentence) for pattern in (_TELLTALE, _TAMPERED, _CALLED_A_CLUE))


def weight(lore: Lore, sentence: str) -> int:
    """How much a sentence tells of the plan."""
    shared = themes(sentence) & lore.business
    oddness = 2 * min(2, len(_TELLTALE.findall(sentence))) + 2 * bool(_TAMPERED.search(sentence))
    names = 3 * lore.villain.is_meant(sentence) + lore.lair.is_in(sentence)
    return 4 * bool(_CALLED_A_CLUE.match(sentence)) + oddness + names + len(shared) + len(shared & lore.aim)


def weightiest(lore: Lore, said: Iterable[str]) -> str:
    """The sentence that tells most, if any tells anything."""
    best = max(said, key=lambda sentence: weight(lore, sentence), default="")
    return best if weight(lore, best) else ""


def sign_at(lore: Lore, place: Entry) -> str:
    """A note's first sentence says what the place is, and the later ones what is wrong with it."""
    said = place.statements[1:] or place.statements
    return weightiest(lore, (s for s in reversed(said) if is_odd(s) or weight(lore, s) >= CLEAR))
