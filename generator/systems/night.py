"""Tuning a night's fights in order, each against the party as the fights before it have left it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from math import inf
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from generator.chance.seeds import Stream
from generator.systems import fights
from generator.systems.contract import THREATS, Encounter, Fight, Record
from generator.systems.fights import Aim, Odds, Setting, roughly

#: The state of the party between fights, in whatever form a game keeps it.
State = TypeVar("State")
#: Plays one fight from a state. It says whether the party won, whether one of them died, the rounds, and the new state.
Bout: TypeAlias = Callable[[State, Stream], tuple[bool, bool, int, State]]

#: The most that the chance of a death may be in a night whose worst fight is this. Worse threats have no limit.
MOST_DEATH = {"easy": 0.08, "moderate": 0.15}
#: How a night's risk is shared among its fights.
_WEIGHTS = {"easy": 1, "moderate": 8, "fair": 13, "deadly": 32}
#: How far from its aim a chance may be and still count as near, and how far before the GM is warned.
_NEAR, _FAR = 0.04, 0.15
#: The fights that are played to rule a plan out, and to give odds in a remark.
_GLANCE, _ASIDE = 150, 600
_SPARED = "This party cannot afford a fight here as well as the finale, so nobody comes to blows."


class Plan(NamedTuple, Generic[State]):
    """One way to tune a fight. Each lever makes the foes stronger as it rises, and the coarsest comes first."""

    levers: Sequence[range]
    #: Where the search begins. It begins again from the next of these if it ends far from its aim.
    starts: Sequence[Setting]
    bout_at: Callable[[Setting], Bout[State]]
    #: The villain and the follower as they should be saved, and the number of followers.
    foes_at: Callable[[Setting], tuple[Record | None, Record, int]]
    #: False if the rules let nobody die in this fight.
    lethal: bool = True
    #: A sentence to add. It is given the setting, and a function that finds the chance of a death in another bout.
    remark: Callable[[Setting, Callable[[Bout[State]], float]], str] = lambda setting, death_in: ""

    @property
    def weakest(self) -> Setting:
        return tuple(lever[0] for lever in self.levers)


class _Night(NamedTuple, Generic[State]):
    """One simulated night so far. A party that has lost a fight is in no state for the next."""

    won: bool
    died: bool
    state: State


def aims_of(threats: Sequence[str]) -> list[Aim]:
    """What to aim for by the end of each fight. The night as a whole is as risky as its worst threat."""
    worst, aims = max(threats, key=_WEIGHTS.__getitem__, default=""), []
    for end in range(1, len(threats) + 1):
        share = sum(map(_WEIGHTS.__getitem__, threats[:end])) / sum(map(_WEIGHTS.__getitem__, threats))
        gentle = MOST_DEATH.keys() >= set(threats[:end])
        death = MOST_DEATH.get(worst, MOST_DEATH["moderate"]) * share if gentle else inf
        aims.append(Aim(1 - (1 - THREATS[worst]) * share, death))
    return aims


def tune_night(
    night: Sequence[Fight], fresh: State, plans: Callable[[Fight], Iterable[Plan[State]]], stream: Stream
) -> list[Encounter]:
    """Tunes each fight by the first of its `plans` that makes it safe enough, or else by the last.

    A night can still be too much for one or two frail characters. Its first fights against followers alone are then
    left with no foes, for as long as each such step helps.
    """
    if not night:
        return []
    options, aims = [list(plans(fight)) for fight in night], aims_of([fight.threat for fight in night])
    spared: list[Encounter] = []
    fought = _tune_in_order(options, aims, fresh, stream)
    while len(fought) > 1 and not fought[0].villain and _shortfall(fought[-1], aims[-1]):
        fewer = _tune_in_order(options[len(spared) + 1 :], aims[len(spared) + 1 :], fresh, stream)
        if _shortfall(fewer[-1], aims[-1]) > max(0, _shortfall(fought[-1], aims[-1]) - _NEAR):
            break
        spared.append(Encounter(None, fought[0].follower, 0, 1, _SPARED))
        fought = fewer
    return [*spared, *fought]


def _shortfall(finale: Encounter, aim: Aim) -> float:
    """How much too deadly or too hard a night is."""
    too_deadly = finale.death if aim.is_too_deadly(finale.death) else 0
    return too_deadly + max(0, aim.chance - _FAR - finale.chance)


def _tune_in_order(
    plans: Sequence[Sequence[Plan[State]]], aims: Sequence[Aim], fresh: State, stream: Stream
) -> list[Encounter]:
    nights: Sequence[_Night[State]] = [_Night(True, False, fresh)]
    encounters: list[Encounter] = []
    lethal = False
    for place, ((*preferred, last), aim) in enumerate(zip(plans, aims, strict=True)):
        search = _Search(nights, aim, stream.fork(place))
        for plan in [*filter(search.may_be_safe, preferred), last]:
            setting, odds, nights = search.best(plan)
            if not aim.is_too_deadly(float(odds.death)):
                break
        lethal = lethal or plan.lethal
        told = [_told(odds, lethal, bool(place)), plan.remark(setting, search.death_in)]
        if place == len(aims) - 1 and (odds.death > aim.death or odds.chance < aim.chance - _FAR):
            told.append("These foes cannot be made weaker, so offer a way round them.")
        sentence = " ".join(filter(None, told))
        encounters.append(Encounter(*plan.foes_at(setting), float(odds.chance), sentence, float(odds.death)))
    return encounters


def _told(odds: Odds, lethal: bool, follows_others: bool) -> str:
    wins = (
        f"{'After the earlier fights, the' if follows_others else 'The'} party wins {roughly(odds.chance)} of the time"
    )
    if not lethal:
        return f"{wins}. Nobody dies unless the fallen are struck again."
    died = "has died by the end" if follows_others else "dies"
    return f"{wins}, and someone in it {died} {roughly(odds.death)} of the time."


class _Search(Generic[State]):
    """The search for one fight's foes, given many ways in which the night may have gone until now."""

    def __init__(self, nights: Sequence[_Night[State]], aim: Aim, stream: Stream) -> None:
        self._nights, self._aim, self._stream = nights, aim, stream

    def _fight(self, bout: Bout[State], results: list[_Night[State]]) -> fights.Fight:
        """Goes on with each night in turn, and keeps what becomes of it in `results`."""
        nights = cycle(self._nights)

        def fight(stream: Stream) -> tuple[bool, bool, int]:
            night, rounds = next(nights), 0
            if night.won:
                won, died, rounds, state = bout(night.state, stream)
                night = _Night(won, died or night.died, state)
            results.append(night)
            return night.won, night.died, rounds

        return fight

    def death_in(self, bout: Bout[State], trials: int = _ASIDE) -> float:
        fight, stream = self._fight(bout, []), self._stream.fork("aside")
        return sum(fight(stream)[1] for _ in range(trials)) / trials

    def may_be_safe(self, plan: Plan[State]) -> bool:
        """Whether a few fights against a plan's weakest foes leave it worth a search."""
        weakest = plan.bout_at(plan.weakest)
        return self._aim.death == inf or not plan.lethal or self.death_in(weakest, _GLANCE) < self._aim.death + _NEAR

    def best(self, plan: Plan[State]) -> tuple[Setting, Odds, Sequence[_Night[State]]]:
        """The setting that best meets the aim, its odds, and the nights as that fight leaves them."""
        aim = self._aim if plan.lethal else Aim(self._aim.chance)
        results: dict[Setting, list[_Night[State]]] = {}

        def fight_at(setting: Setting) -> fights.Fight:
            return self._fight(plan.bout_at(setting), results.setdefault(setting, []))

        setting, odds = fights.tune(fight_at, plan.levers, plan.starts, aim, self._stream)
        return setting, odds, results[setting]
