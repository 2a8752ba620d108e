"""Who is looking, and what must be true for them to know a secret."""

from typing import NamedTuple

from generator.editions.labels import words_of
from generator.words import fold, listed

GM_KINDS = ("villain", "npc", "adventure", "prop", "scheme", "move", "table", "prep")
_EMOJI = "\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d"
TAG = rf"#(?<![^\s*>,]#)([\w/{_EMOJI}-]*(?:[^\W\d]|[{_EMOJI}])[\w/{_EMOJI}-]*)"
#: Stands for all the players, where a character's name could stand.
EVERYONE = "players"


def name_key(name: str) -> str:
    """A character's name as it is compared: blind to case, accents, punctuation and the brackets of a link."""
    target = name.strip("[] ").partition("|")[0].rpartition("/")[2]
    return " ".join([*words_of(target), *filter(str.isdigit, target)]) or fold(target)


class Told(NamedTuple):
    """What `gamerunner reveal` records: who was told, and in which game session, if the campaign counts them."""

    name: str
    session: int | None = None


class Condition(NamedTuple):
    """What makes a secret known. With none of these, nothing does.

    `session` and `names` are the GM's plan: once that game session is closed, and only to those characters.
    Those in `told` know it already, whatever the plan.
    """

    session: int | None = None
    names: tuple[str, ...] = ()
    told: tuple[Told, ...] = ()

    @property
    def characters(self) -> tuple[str, ...]:
        """Everyone whom it names."""
        return tuple(dict.fromkeys((*self.names, *(one.name for one in self.told if one.name != EVERYONE))))

    def __str__(self) -> str:
        who = f"for {listed(self.names)}" if self.names else ""
        when = f"after session {self.session}" if self.session is not None else ""
        plan = " ".join(filter(None, ("revealed" * bool(when), who, when)))
        told = f"known to {listed(one.name for one in self.told)}" if self.told else ""
        return ", and ".join(filter(None, (told, plan))) or "GM only"


class Audience(NamedTuple):
    """The GM, all the players, or one character, whose `names` are each a `name_key`.

    `closed` is the last game session that is over, and `current` the last in which anything can have been told.
    """

    gm: bool = False
    closed: int | None = None
    current: int | None = None
    names: frozenset[str] = frozenset()

    @classmethod
    def during(cls, session: int | None) -> "Audience":
        """All the players, while that game session is being prepared or played."""
        return cls(closed=None if session is None else session - 1, current=session)

    @property
    def everyone(self) -> "Audience":
        """All the players, at the same point in the campaign."""
        return Audience(closed=self.closed, current=self.current)

    def meets(self, condition: Condition) -> bool:
        return self.gm or bool(self._ways(condition))

    def learned_in(self, condition: Condition) -> int | None:
        """The game session in which they came to know a secret, if there was one."""
        return min((session for session in self._ways(condition) if session is not None), default=None)

    def _ways(self, condition: Condition) -> list[int | None]:
        """The game session of each way in which they know it."""
        ways = [
            one.session
            for one in condition.told
            if (one.name == EVERYONE or name_key(one.name) in self.names)
            and (one.session is None or self.current is None or one.session <= self.current)
        ]
        in_time = condition.session is None or (self.closed is not None and condition.session <= self.closed)
        named = not self.names.isdisjoint(map(name_key, condition.names))
        if in_time and (named or (not condition.names and condition.session is not None)):
            ways.append(condition.session)
        return ways


GM = Audience(gm=True)
#: All the players, before any game session is closed.
PLAYERS = Audience()
