"""One note of a world, and what its own words say of the person, place or thing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from generator.adventures.adventure import linked_names
from generator.adventures.wording import has_any, has_name
from generator.adventures.world import Person, Place
from generator.text.links import unlinked
from generator.words import fold

_SILENT = re.compile(
    r"(?i)\b(?:never (?:says|speaks|talks|tells)|mute|deaf|tight-lipped|discreet|vow of silence|can(?:not|'t) speak)"
)
_BUSY = re.compile(
    r"(?i)\b(?:queue|open (?:all|to)|crowd|busy|bustl|market|public|inn\b|tavern|saloon|bar\b|pub\b|club\b|caf[eé]"
    r"|street|square|galley|canteen|shop|hotel|quarter\b|district|village|camp\b"
    r"|barracks|lounge|rink\b|library|quay\b|gambling|mess\b)"
)
_WATCHED = re.compile(r"(?i)\b(?:court|school|jail|police|guards|beds|patients)")
_NO_PLACE_TO_TALK = re.compile(
    r"(?i)\b(?:too loud|deafening|no gravity|airless|no air|underwater|nobody (?:goes|comes)|forbidden|clipped)"
)
_DESERTED = re.compile(r"(?i)\b(?:abandoned|deserted|ruin|empty|derelict)")
_HALL = re.compile(
    r"(?i)\b(?:court ?(?:room|house)|council|assembly|(?:town|guild|moot|meeting) ?hall|senate|parliament)"
)
_CHILD = r"\ban? (?:\w+ )?(?:girl|boy|child) (?:of|who)\b|(?:^|\. )(?:nine|ten|eleven|twelve|(?:thir|four|fif)teen)[.,]"
#: A longer sentence tells a story, and the names in it need have little to do with each other.
_MOST_WORDS = 30


@dataclass(eq=False)
class Entry:
    """One note. `sort` is villain, person, place or thing. Somebody who is still to be rolled has no `member`.

    `facts` holds what it states under a name, such as `want` or `goal`, and `sentences` all that it says.
    `names` are the ways in which other notes may speak of it. `distance` is 0 for a note that the GM asked for,
    and grows with each link away from those and the villain.
    """

    sort: str
    member: Person | Place | None
    facts: dict[str, str] = field(default_factory=dict)
    sentences: Sequence[str] = ()
    names: Sequence[str] = ()
    distance: int = 3

    def fact(self, name: str) -> str:
        return self.facts.get(name, "")

    def is_in(self, text: str) -> bool:
        """Whether some text links to this note, or names it."""
        if not self.member or not self.names:
            return False
        linked = "[[" in text and fold(self.member.note) in map(fold, linked_names(text))
        return linked or any(has_name(text, name) for name in self.names if name in text)

    def is_meant(self, text: str) -> bool:
        """As `is_in`, but "the dyke" will do for The Long Dyke."""
        noun = self.member.name.split()[-1].lower() if self.member and self.member.name else ""
        return self.is_in(text) or bool(
            noun and any(has_name(unlinked(text).lower(), f"the {noun}{s}") for s in ("", "s"))
        )

    def has_trade_in(self, text: str) -> bool:
        """Whether some words speak of this person by their trade, as "bribes the surveyor" does, or by name."""
        trade = (self.fact("role") or self.text).lower().replace(",", ".").partition(".")[0].split()[:4]
        return self.is_in(text) or any(noun in trade for noun in re.findall(r"\bthe (\w{4,})\b(?!['’])", text.lower()))

    @cached_property
    def text(self) -> str:
        return unlinked(" ".join(self.sentences))

    def speaks_of(self, words: str) -> bool:
        """Whether its name or its note has one of these words or their beginnings, which have commas between them."""
        return has_any(" ".join([*self.names[:1], self.text]), words)

    @property
    def is_silent(self) -> bool:
        """Whether their note says that they do not talk, do not tell, or cannot hear."""
        return bool(_SILENT.search(self.text))

    @property
    def is_unlikely_victim(self) -> bool:
        """Whether they are blind or a child. Most scenes have a grown victim, who can see."""
        return bool(re.search(rf"(?i)\bblind\b|{_CHILD}", self.text))

    @property
    def is_hall(self) -> bool:
        """Whether it is a place where public matters are decided."""
        return bool(_HALL.search(" ".join([*self.names, self.text])))

    @property
    def is_busy(self) -> bool:
        """Whether it is a place where people gather."""
        said = " ".join([*self.names, self.text])
        return bool(_BUSY.search(said)) and not _DESERTED.search(said)

    def misfit(self, where: str) -> int:
        """How badly a place suits a scene full of talk, which may have to be somewhere `quiet`."""
        said = " ".join([*self.names, self.text])
        is_wrong = where == "quiet" and (self.is_busy or bool(_WATCHED.search(said)))
        return 4 * is_wrong + 2 * bool(_NO_PLACE_TO_TALK.search(said))

    def says_of(self, other: "Entry") -> list[str]:
        return [sentence for sentence in self.statements if other is not self and other.is_in(sentence)]

    @cached_property
    def statements(self) -> list[str]:
        """Those of its sentences that are short enough to state one fact."""
        return [sentence for sentence in self.sentences if sentence.count(" ") < _MOST_WORDS]
