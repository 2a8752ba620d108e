"""One note of a world, and what its own words say of the person, place or thing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise

from generator.adventures.adventure import linked_names
from generator.adventures.composing.themes import themes
from generator.adventures.wording import ended, first_of, has_any, has_name
from generator.adventures.world import Person, Place
from generator.text.links import unlinked
from generator.words import fold

_APART = re.compile(
    r"(?i)\b(?:hostage|prisoner|captive|imprisoned|locked (?:up|in|away)|chained|caged|cell\b|in (?:the )?(?:jail|gaol)"
    r"|walled|trapped|marooned|castaway|ankle chain|in chains"
    r"|kidnapped|abducted|arrested|detained|condemned|hangs for|missing|vanished|disappeared|hiding"
    r"|hides (?:in|at|under|among)|hidden (?:in|at|under)|runaway|stowaway|fugitive|on the run|coma|unconscious|sleeper"
    r"|bedridden|quarantin|dying|ghost|exiled?|banished|hermit|recluse"
    r"|to (?:get out of (?:the|here|prison|jail)|escape|wake up|be (?:freed?|rescued)))"
)
_IS_HIDING = re.compile(r"(?i)\bs?he is hiding in")
#: Words that show that somebody does not talk, or not as most people do.
_OWN_SPEECH = re.compile(
    r"(?i)\b(?:(?:never|rarely|seldom|barely|hardly|only|not|n['’]t|cannot) (?:says?|speaks?|spoken"
    r"|talks?) ?(?!of|about|to)"
    r"(?:\W|$|a word|since|in\b|much)|mute|stone.deaf|vow of silence|stammer|stutter|(?:a|every) sentence\b"
    r"|says everything|one word|for yes\b"
    r"|(?:speaks?|talks?|answers?|communicates?) (?:no|only|through|in|by|like)\b|words (?:of (?:our|the|\w+ish)|left)"
    r"|(?:voice|tongue|speech) back|(?:lost|sold|no|without) (?:\w+ )?(?:voice|tongue)\b)"
)
_SPEECHLESS = re.compile(r"(?i)\b(?:robot|drone|baby|infant)$")
_IS_BLIND = re.compile(r"(?i)(?<!going )(?<!a )\bblind\b(?! (?:in|to|eye|spot))")
_NO_AIR_OR_QUIET = re.compile(
    r"(?i)\b(?:too loud (?:for|to)|deafening|underwater|sunken|fathoms|vacuum|airless|no air)\b"
)
_TIGHT_LIPPED = re.compile(
    r"(?i)\b(?:told nothing|no(?:body| one) (?:here )?(?:will talk|talks)|w(?:ill not|on['’]t) (?:talk|enter|go in))\b"
)
_YIELDS = re.compile(
    r"(?i)\b(?:cracks?|folds|caves in|will talk|can(?:not|['’]t) keep a secret|tells (?:all|anyone))\b"
)
_HAS_TERMS = re.compile(
    r"(?i)\b(?:w(?:ill not|on['’]t) (?:\w+ ){1,6}(?:for less|unless|without|until)|only (?:if|for|with|w/)|charges"
    r"|asks no questions|trusts no|bribe (?:w/|with)|can be bought|will need it)"
)
_FALLS_BACK = re.compile(
    r"(?i)\b(?:fall-?back|plan b|last resort|if (?:\w+ (?:is )?)?(?:cornered|exposed|caught|beaten))\b"
)
_CREATURE = re.compile(
    r"(?i)\b(?:dog|hound|terrier|cat|horse|pony|mule|donkey|goat|pig|cow|bull|sheep|goose|duck|hen|rooster|parrot|crow"
    r"|raven|owl|\w*bird|woodpecker|pigeon|hedgehog|badger|rabbit|squirrel|rat|mouse|fox|wolf|bear|monkey|toad|frog)$"
)
#: Words that refer to something in the sentence before.
_LEANS_BACK = re.compile(
    r"(?i)(?:Secret: )?(?:(?:\w+ ){1,2}(?:it|him|them|each one|told only)\b|s?he is \[\["
    r"|Some\w+ (?:has )?\w+ the \w+\.$)"
)
_AGES = "six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif)teen|1[0-5]|[6-9]"
_CHILD = re.compile(
    rf"(?i)\b(?:girl|boy|child|kid|urchin|schoolgirl|schoolboy)(?:$|[,.]| of| who)|\baged? (?:{_AGES})\b"
    rf"|(?:^|[,.] )(?:{_AGES})(?:[.,]|$|[ -](?:years?|summers|winters)[ -]old)"
)
_PEOPLED = re.compile(
    r"(?i)\b(?:queue|crowd|busy|bustl|market|bazaar|public|inn\b|tavern|saloon|bar\b|pub\b|club\b|caf[eé]|diner|street"
    r"|square|plaza|forum|galley|canteen|kitchen|shop|hotel|quarters?\b|district|village|town|city|camp\b|barracks|lounge"
    r"|quay\b|mess\b|cottage|hall\b|court|green\b|commons|baths|residents|parliament|apartments|school)"
)
_FORBIDDING = re.compile(
    r"(?i)\b(?:abandoned|deserted|ruin|derelict|forbidden|off.limits|sealed|secret|hidden|guarded|locked|haunted"
    r"|flooded|nobody (?:goes|comes|has been)|tomb|crypt|cave"
    r"|tunnel|no stairs|closed (?:for|since|by)|weightless|decompress)"
)
_GATHERED = re.compile(r"(?i)\bthe (\w{4,})\b(?!['’])")
#: A longer sentence tells a story, and the names in it need have little to do with each other.
_MOST_WORDS = 30
#: The most words of a note to quote in a scene, besides its secret.
_MOST_QUOTED = 90


@dataclass(eq=False)
class Entry:
    """One note. `sort` is villain, person, place or thing. Somebody who is still to be rolled has no `member`.

    `facts` holds what it states under a name, such as `want` or `goal`, `sentences` all that it says, and `remarks`
    those that are not facts. `account` is what can be quoted of it, in the order that it was typed.
    `names` are the ways in which other notes may speak of it. `distance` is 0 for a note
    that the GM asked for, and grows with each link away from those and the villain.
    """

    sort: str
    member: Person | Place | None
    facts: dict[str, str] = field(default_factory=dict)
    sentences: Sequence[str] = ()
    names: Sequence[str] = ()
    remarks: Sequence[str] = ()
    account: Sequence[str] = ()
    distance: int = 3

    def fact(self, name: str) -> str:
        return self.facts.get(name, "")

    def is_in(self, text: str) -> bool:
        """Whether some text links to this note, or names it."""
        if not self.member or not self.names:
            return False
        linked = "[[" in text and fold(self.member.note) in _linked(text)
        return linked or any(has_name(text, name) for name in self.names if name in text)

    def is_meant(self, text: str) -> bool:
        """As `is_in`, but "the dyke" will do for The Long Dyke."""
        noun = self.member.name.split()[-1].lower() if self.member and self.member.name else ""
        names = [f"the {noun}", f"the {noun}s", *(f"the {name.lower()}" for name in self.names)]
        return self.is_in(text) or bool(
            noun and noun in text.lower() and any(has_name(unlinked(text).lower(), name) for name in names)
        )

    def has_trade_in(self, text: str) -> bool:
        """Whether some words speak of this person by their trade, as "bribes the surveyor" does, or by name."""
        return self.is_in(text) or any(noun in self.trade.lower().split() for noun in _GATHERED.findall(text.lower()))

    @cached_property
    def trade(self) -> str:
        """What somebody is: their role, or else the first few words of their note."""
        return " ".join(
            re.split(r"[,.;]| (?:with|who|named) ", unlinked(self.fact("role")) or self.text)[0].split()[:5]
        )

    @cached_property
    def opening(self) -> str:
        """Their role, or else their first sentence."""
        return self.fact("role") or "".join(self.remarks[:1])

    @cached_property
    def text(self) -> str:
        return unlinked(" ".join(map(ended, self.sentences)))

    @cached_property
    def themes(self) -> set[str]:
        return themes(" ".join([*self.names[:1], *self.statements]))

    def speaks_of(self, words: str) -> bool:
        """Whether its name or its note has one of these words or their beginnings, which have commas between them."""
        return has_any(" ".join([*self.names[:1], self.text]), words)

    @cached_property
    def is_apart(self) -> bool:
        """Whether somebody cannot simply be called on and talked to, being held, hidden or asleep."""
        said = [self.fact("role"), self.fact("home"), *self.remarks[:6]]
        return bool(any(map(_says_is_apart, said)) or _APART.match(self.fact("want")) or _IS_HIDING.search(self.text))

    @cached_property
    def has_own_speech(self) -> bool:
        return bool(_OWN_SPEECH.search(self.text) or _SPEECHLESS.search(self.trade))

    @cached_property
    def is_unconscious(self) -> bool:
        return self.is_apart and bool(re.search(r"(?i)\b(?:coma|comatose|unconscious)\b", self.text))

    @cached_property
    def is_blind(self) -> bool:
        return bool(_IS_BLIND.search(self.text))

    @cached_property
    def bar_to_talk(self) -> str:
        """A sentence that makes it no place for a conversation."""
        return next(filter(_NO_AIR_OR_QUIET.search, self.sentences), "")

    @cached_property
    def is_creature(self) -> bool:
        return bool(_CREATURE.search(self.trade))

    @cached_property
    def is_closed(self) -> bool:
        """Whether a place is one where nothing can be learned by asking."""
        return bool(self.bar_to_talk or _TIGHT_LIPPED.search(self.text))

    @cached_property
    def is_yielding(self) -> bool:
        return bool(_YIELDS.search(self.text))

    @cached_property
    def terms(self) -> str:
        """A sentence that says what somebody will not do, or only at a price."""
        return next(filter(_HAS_TERMS.search, self.statements), "")

    @cached_property
    def fallback(self) -> str:
        """A sentence that says what a villain does when the plan fails."""
        return next(filter(_FALLS_BACK.search, self.sentences), "")

    @cached_property
    def is_child(self) -> bool:
        return any(map(_CHILD.search, [self.fact("role"), *self.remarks[:2]]))

    @cached_property
    def welcome(self) -> int:
        """How likely a place is to have people about, from -1 to 2."""
        name = " ".join([*self.names[:1], *self.text.partition(".")[0].split()[:2]])
        if self.is_closed or _FORBIDDING.search(f"{name} {self.text}"):
            return -1
        return 2 if _PEOPLED.search(name) else int(bool(_PEOPLED.search(self.text)))

    @property
    def excerpt(self) -> str:
        """The start of its note, and its secret. A villain's facts are told elsewhere."""
        said = [ended(s) for s in self.remarks if ended(s) in self.account] if self.sort == "villain" else self.account
        return excerpt(said, self.fact("secret"))

    def with_lead_in(self, words: str) -> str:
        """Some of its words, after the sentence before them if they make no sense alone."""
        for before, said in pairwise(self.account):
            if words and words.rstrip(".") in said and _LEANS_BACK.match(said):
                return f"{before} {said}"
        return words

    def says_of(self, other: "Entry") -> list[str]:
        return [sentence for sentence in self.statements if other is not self and other.is_in(sentence)]

    @cached_property
    def statements(self) -> list[str]:
        """Those of its sentences that are short enough to state one fact."""
        return [sentence for sentence in self.sentences if sentence.count(" ") < _MOST_WORDS]


@lru_cache(maxsize=2048)
def _linked(text: str) -> frozenset[str]:
    """Each sentence is searched for every note of the plot."""
    return frozenset(map(fold, linked_names(text)))


def excerpt(account: Sequence[str], secret: str = "") -> str:
    """A want is left to the cast list, unless the next sentence needs it."""
    pairs = pairwise([*account, ""])
    said = [one for one, following in pairs if not one.startswith("Wants: ") or _LEANS_BACK.match(following)]
    first = first_of(said, _MOST_QUOTED)
    kept = [*first, *(one for one in said[len(first) :] if secret and secret.rstrip(".") in one)]
    return unlinked(" ".join(kept))


def is_told_as_apart(person: Entry, sentence: str) -> bool:
    """Whether a sentence from elsewhere says so of somebody, within a few words of their name."""
    clauses = re.split(r"[,;:]| and ", sentence)
    return any(person.is_in(clause) and _says_is_apart(clause) for clause in clauses)


def _says_is_apart(text: str) -> bool:
    """What is in a name, or is said of somebody's brother, does not count."""
    return bool(_APART.search(re.sub(r"\[\[.*?\]\]|\w+['’]s \w+|\b(?:his|her|their) \w+", "", text)))
