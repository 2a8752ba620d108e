"""The villain's method, in the GM's words, and the moves that would carry it out."""

import re
from collections.abc import Collection

from generator.adventures.composing.moves import Library, Move, words_of
from generator.adventures.scheme import Part
from generator.adventures.wording import has_any, sentences
from generator.text.links import unlinked
from generator.words import fold

_BETWEEN_ITEMS = re.compile(r"[,;.] +(?!wh(?:o|om|ich|ose) |so )(?:and |or |but |then )?")
_JOINED = re.compile(r";|, (?:and|or|but|then) ")
_RULED_OUT = re.compile(r"(?i)^(?:never|no|not|without|avoids?|refuses?|won['’]t|will not|does(?: not|n['’]t))\b")
_PARTICULAR = re.compile(r"(?i)^\w+(?:s|ed) an? |\w the ")
_VERB = r"[A-Za-z]+[^siu\W]s (?!(?:and|or|of|for|from|to|in|on|with|by|that|which|who|are|were|\w+ed)\b)"
_ONE_DEED = re.compile(r"(?i)\w+s (?:an?|the|up|out|his|her|their|people)\b|\w+i[sz]es ")
_NEXT_DEED = re.compile(rf"(?:[,;] (?:and |then )?| and )(?=(?!(?:his|its|this|as) ){_VERB})")
#: In `Suits`, a move that any villain might make, and the kind of a way that is of none.
_ANY, _OTHER = "any", "other"
#: The most words in a way that is short.
_SHORT = 5


class Method:
    """`listed` are the things that the GM's words list, and `ways` those of them that are ways of using people.

    `kinds` are the `## Method` parts that the ways belong to.
    """

    def __init__(self, words: str, library: Library) -> None:
        self._words = {kind.id: words_of(kind) for kind in library.of("method")}
        self.listed = [way for way in self._split(unlinked(words).strip(" .")) if way and not _RULED_OUT.match(way)]
        is_plain = _ONE_DEED.match(words) or (re.match(_VERB, words) and _NEXT_DEED.search(words))
        #: Whether it is typed as things that somebody does, as in "Opens the sluices, then bribes the surveyor".
        self.is_deeds = bool(is_plain) and len(sentences(words)) == 1
        self.ways = self.listed
        # Beside known ways, a long unknown one is likelier a part of the plot than a way of using people.
        if any(map(self._is_known, self.ways)):
            self.ways = [way for way in self.ways if self._is_known(way) or len(way.split()) <= _SHORT]
        kinds = {self._kind(way) for way in self.ways}
        self.kinds: list[Part] = [kind for kind in library.of("method") if kind.id in kinds]
        self._shown: dict[Move, str] = {}

    def _split(self, words: str) -> list[str]:
        """The things that a method lists: two in "Bribes and threats", but one in "Smoke and mirrors"."""
        deeds = [deed for sentence in sentences(words) for deed in _NEXT_DEED.split(sentence.rstrip("."))]
        if len(deeds) > 1 and re.match(_VERB, words):
            return deeds
        items = _BETWEEN_ITEMS.split(words)
        known = [bool(self._is_known(item) or _RULED_OUT.match(item)) for item in items]
        if len(items) == 2 and not (any(known) if _JOINED.search(words) else all(known)):
            items = [words]
        halves = [re.split(r" (?:and|or) ", item) for item in items]
        return [
            way
            for item, two in zip(items, halves, strict=True)
            for way in (two if all(map(self._is_known, two)) else [item])
        ]

    def _kind(self, way: str) -> str:
        """Of one particular deed, such as "invents a plague", only the verb tells the kind."""
        said = " ".join(way.split()[:2]) if _PARTICULAR.search(way) else way
        return next((kind for kind, words in self._words.items() if has_any(said, words)), _OTHER)

    def _is_known(self, way: str) -> bool:
        return self._kind(way) != _OTHER

    def of_kinds(self, kinds: Collection[str]) -> list[str]:
        return [way for way in self.ways if self._kind(way) in kinds]

    def shown_by(self, move: Move) -> str:
        """The GM's words for the way that a move carries out, if there is one."""
        if move not in self._shown:
            self._shown[move] = next((way for name in _suits(move) for way in self.ways if self._is(way, name)), "")
        return self._shown[move]

    def _is(self, way: str, name: str) -> bool:
        """Whether a way is of the kind with this name. A name that no kind has is a word to look for."""
        return self._kind(way) == name if name in self._words else name != _ANY and has_any(way, name)

    def allows(self, move: Move) -> bool:
        suits = _suits(move)
        return bool(not suits or _ANY in suits or self.shown_by(move))


def _suits(move: Move) -> list[str]:
    return [word.strip() for word in fold(move.part.text("suits")).split(",") if word.strip()]
