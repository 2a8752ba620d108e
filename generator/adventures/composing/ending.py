"""When and where the notes have the villain's plan come to a head."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.themes import themes
from generator.adventures.wording import sentences
from generator.text.links import unlinked
from generator.words import capital

if TYPE_CHECKING:
    from generator.adventures.composing.lore import Lore

_SPANS = "days|nights|hours|weeks|minutes|sunrises|dawns|sleeps|tides"
_DUE = re.compile(
    r"(?i)\b(?:(?:on|by|until|before|here|next|this|arrives?|comes?|due|it|is) "
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|tomorrow|tonight|at (?:midnight|noon|dawn|dusk|sun(?:rise|set|up|down))|end of the (?:week|month)"
    r"|is at (?:\w+\.|\w+ o['’]clock|[0-9])"
    rf"|in \W*\w+ (?:{_SPANS})|\w+ (?:{_SPANS})(?: of \w+)? (?:from|until|before|left|off|hence|away)|more (?:{_SPANS})"
    r"|on the \w+ (?:day|night)|(?:expected|due) .{0,40}\b(?:at|on) (?-i:[A-Z]))"
)
_CALLED_THE_CLOCK = re.compile(r"(?i)\bis (?:my|our|the) (?:clock|deadline|time limit|timer)\b")
_IS_PAST = re.compile(r"(?i)\b(?:was|were|went|had|came|ago|since|last|[a-z]{3,}(?<!e)ed back)\b")
_AT_AN_EVENT = re.compile(r"(?i)\b(?:at|during) the \w+")
_A_DEED = re.compile(
    r"(?i)^(?:to )?(?:hang|awaken|blow|break|bring (?:back|down)|burn|collapse|complete|crash|destroy|detonate"
    r"|drain|drown|flood|free|kill|launch|murder|open|poison|raise|release|resurrect|ring|rob|sacrifice|sink|steal"
    r"|summon|unleash|upload|wake|wipe|wreck)\b|\bby (?:dropp|burn|blow|sink|flood|kill|destroy|crash|poison)ing\b"
)
_GRANTED = re.compile(
    r"(?i)(?:to )?(?:win|be|become|inherit|marry|prevent|stop|keep|(?:have|get) .* (?:grant|sign|vote)\w*) "
)
_AT_A_TIME = re.compile(r"(?i)\b(?:(?:at|on|by) the|during|when|until|before|eclipse|moon|on (?-i:[A-Z]\w+))\b")
_GATHERING = re.compile(
    r"(?i)\b(?:vote|election|meeting|council|assembly|hearing|trial|auction|sale|signing|ceremony|coronation|wedding"
    r"|funeral|feast|banquet|dinner|ball|dance|gala|party|festival|fair|f[eê]te|show|judging|contest|tournament|race"
    r"|match|parade|procession|premiere|concert|performance|speech|service)\b"
)
_THE_END = re.compile(
    r"(?i)\b(?:finale|climax|show-?down|denouement|big (?:reveal|finish|accusation)|it (?:all )?ends (?:here|at|in)"
    r"|(?:final|last) (?:scene|fight|battle|confrontation|act))\b"
)


@dataclass(eq=False)
class Ending:
    lore: "Lore"

    @property
    def _goal(self) -> str:
        return self.lore.villain.fact("goal")

    @cached_property
    def deadline(self) -> str:
        """A sentence of the front page, or else of the villain's note or a place's, that says when something is due.

        It is told by itself, so it must not speak of a "he" or "she" from the sentence before.
        """
        said = [*self.lore.situation.standing, *self.lore.situation.start]
        said += [*self.lore.situation.sentences] * bool(said) + [*self.lore.villain.remarks]
        events = [(p, s) for p in self.lore.places for s in p.statements if _GATHERING.search(s)]
        said += [f"{capital(place.names[0])}: {sentence}" for place, sentence in events]
        said = [sentence for sentence in said if sentence not in self.lore.situation.omens]
        due = [sentence for sentence in said if _DUE.search(sentence) and not _IS_PAST.search(sentence)]
        due = [sentence for sentence in due if not re.match(r"(?i)(?:s?he|begin|start|open|if)\b", sentence)]
        due = list(filter(_CALLED_THE_CLOCK.search, self.lore.situation.sentences)) or due
        aim = themes(self._goal)
        due = [re.split(r", (?:so|but) if ", sentence)[0] for sentence in due]
        return min(due, key=lambda sentence: not themes(sentence) & aim, default="")

    @cached_property
    def is_a_deed(self) -> bool:
        """Whether the goal is something that the villain does, at the place of the finale.

        Others are granted, like a prize, or just come about."""
        is_elsewhere = self.lore.sites and self.climax not in self.lore.sites
        return not is_elsewhere and bool(_A_DEED.search(unlinked(self._goal)))

    @cached_property
    def is_granted(self) -> bool:
        """Whether it is sure to be no deed. Of some goals the words tell neither."""
        return not self.is_a_deed and bool(_GRANTED.match(self._goal))

    @cached_property
    def is_timed(self) -> bool:
        """Whether the notes say when it comes to a head, so that the villain cannot choose."""
        situation = self.lore.situation
        return bool(self.deadline or situation.clock or situation.doom or _AT_A_TIME.search(self._goal))

    @cached_property
    def occasion(self) -> Entry | None:
        """The place where it falls due, if people gather there for it."""
        said = " ".join([*self.lore.situation.clock[-1:], self.deadline, self._goal])
        return self._due_at if _GATHERING.search(said) else None

    @cached_property
    def _due_at(self) -> Entry | None:
        """The place that the last step of the clock names, or else the deadline, or else the goal."""
        clauses = [clause for clause in self.deadline.split(", and ") if _DUE.search(clause) and "left" not in clause]
        said, goal = " ".join(self.lore.situation.clock[-1:] or clauses), self._goal
        both = themes(said) & themes(self.deadline) if self.lore.situation.clock else set()
        named = [place for place in (self.lore.lair, *self.lore.places) if place.is_in(said)]
        named += [place for place in self.lore.places if themes("".join(place.names[:1])) & both]
        if _AT_AN_EVENT.search(goal) and not self.lore.sites:
            plan = themes(f"{goal} {''.join(sentences(self.lore.villain.fact('method'))[-1:])}")
            named += [place for place in self.lore.places if place.themes & plan]
        return next(iter(named), None)

    @cached_property
    def climax(self) -> Entry | None:
        """Where the notes have it come to a head, if they say."""
        aim = themes(self._goal)
        said = list(filter(_THE_END.search, self.lore.situation.sentences))
        chosen = [p for p in (self.lore.lair, *self.lore.places) if _THE_END.search(p.text) or any(map(p.is_in, said))]
        holding = [self.lore.place_of(thing) for thing in self.lore.things if themes(thing.names[0].split()[-1]) & aim]
        # Every finale is partly talk.
        likely = [place for place in (self._due_at, *holding, *self.lore.sites) if place and not place.bar_to_talk]
        return next(iter([*chosen, *likely]), None)
