"""Group fights in any game: their odds by seeded simulation, and the search for foes that make a given threat."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, inf, sqrt
from typing import Any, NamedTuple, TypeAlias

from generator.chance.seeds import Stream
from generator.words import counted, percent, ratio

#: Plays one fight, and says whether the party won, whether one of them died, and how many rounds it took.
Fight: TypeAlias = Callable[[Stream], tuple[bool, bool, int]]
#: A position for each of the levers that `tune` may pull.
Setting: TypeAlias = tuple[int, ...]

MARGIN = 0.01
_Z = 1.96  # Standard errors in a margin, for 95% confidence.
_BATCH = 200
_STOP_WITHIN = 0.02  # A lever is left alone once the aim is this near.
_CLOSE = 0.03  # Fights this near to the aim count as equally near.
_SHIFTS = (0, -1, 1, -2, 2)
_TUNING_TRIALS = (30, 60, 120, 250, 500, 1000)


class Odds(NamedTuple):
    """`rounds` is the median, and eight fights in ten last from `shortest` to `longest`. Exact odds have no margin."""

    chance: Fraction
    death: Fraction
    shortest: int
    rounds: int
    longest: int
    margin: float = 0
    trials: int = 0

    def told(self, winner: str = "The party wins", death: str = "someone in it dies") -> str:
        span = f" (usually {self.shortest} to {self.longest})" if self.shortest < self.longest else ""
        basis = f"±{counted(ceil(self.margin * 100), 'point')}, from {self.trials:,} simulated fights"
        return (
            f"{winner} {self._percent(self.chance)} of the time ({basis if self.trials else 'exact'}), "
            f"and {death} {self._percent(self.death)} of the time. Expect {counted(self.rounds, 'round')}{span}."
        )

    def _percent(self, chance: Fraction) -> str:
        return roughly(chance) if self.trials else percent(chance)

    def details(self) -> dict[str, Any]:
        """For JSON, beside `chance` and `margin`."""
        return {
            "death": ratio(self.death),
            "rounds": self.rounds,
            "rounds_range": [self.shortest, self.longest],
            "trials": self.trials,
        }


def roughly(chance: Fraction | float) -> str:
    """A simulated chance as a percentage. It is never 0% or 100%, since a simulation proves nothing certain."""
    return percent(min(max(float(chance), 0.001), 0.999))


class Aim(NamedTuple):
    """A chance of winning to reach, and a chance of a death to stay under, even if the fight is then won more often.

    Simulated odds are rough, so the search aims a third below `death`, and accepts nothing within a sixth of it.
    """

    chance: float
    death: float = inf

    def gap(self, chance: float, death: float) -> float:
        """How much too easy a fight is."""
        return min(chance - self.chance, self.death * 2 / 3 - death)

    def is_too_deadly(self, death: float) -> bool:
        return death > self.death * 5 / 6

    def fault(self, chance: float, death: float) -> tuple[float, float, float]:
        """Least for the best fight: of those that are safe enough and come close, the one least likely to kill."""
        return death * self.is_too_deadly(death), max(abs(self.gap(chance, death)), _CLOSE), death


def likely_rounds(weights: Mapping[int, float]) -> tuple[int, int, int]:
    """The `shortest`, `rounds` and `longest` of `Odds`, from how likely a fight is to end in each round."""
    rounds = sorted(weights)
    totals = list(accumulate(weights[number] for number in rounds))

    def reached(share: float) -> int:
        return next(number for number, total in zip(rounds, totals, strict=True) if total >= share * totals[-1])

    return reached(0.1), reached(0.5), reached(0.9)


class _Tally:
    def __init__(self, fight: Fight, stream: Stream) -> None:
        self._fight, self._stream = fight, stream
        self._results: Counter[tuple[bool, bool, int]] = Counter()
        self.trials = self.wins = self.deaths = 0

    def run_to(self, trials: int) -> None:
        fight, stream = self._fight, self._stream
        self._results.update([fight(stream) for _ in range(trials - self.trials)])
        self.trials = self._results.total()
        self.wins = sum(times for (won, _, _), times in self._results.items() if won)
        self.deaths = sum(times for (_, died, _), times in self._results.items() if died)

    def margin_of(self, times: int) -> float:
        """The Agresti-Coull interval, which stays honest near 0 and 1."""
        share = (times + 2) / (self.trials + 4)
        return _Z * sqrt(share * (1 - share) / (self.trials + 4))

    @property
    def margin(self) -> float:
        return max(self.margin_of(self.wins), self.margin_of(self.deaths))

    @property
    def shares(self) -> tuple[float, float]:
        return self.wins / self.trials, self.deaths / self.trials

    def is_off(self, aim: Aim) -> bool:
        """Whether the fights so far show, beyond doubt, that these foes are too weak or too strong."""
        (chance, death), by_wins, by_deaths = self.shares, self.margin_of(self.wins), self.margin_of(self.deaths)
        at_worst = aim.gap(chance - 1.5 * by_wins, death + 1.5 * by_deaths)
        return at_worst > 0 or aim.gap(chance + 1.5 * by_wins, death - 1.5 * by_deaths) < 0

    def odds(self) -> Odds:
        rounds: Counter[int] = Counter()
        for (_, _, length), times in self._results.items():
            rounds[length] += times
        chance, death = Fraction(self.wins, self.trials), Fraction(self.deaths, self.trials)
        return Odds(chance, death, *likely_rounds(rounds), ceil(self.margin * 10_000) / 10_000, self.trials)


def simulate(fight: Fight, seed: str | None = None) -> Odds:
    """Fight until both chances are known to within `MARGIN`. Without a seed, the answer is the same every time."""
    tally = _Tally(fight, Stream("odds" if seed is None else seed, "fight"))
    tally.run_to(5 * _BATCH)
    while tally.margin > MARGIN:
        tally.run_to(tally.trials + _BATCH)
    return tally.odds()


def tune(
    fight_at: Callable[[Setting], Fight], levers: Sequence[range], starts: Sequence[Setting], aim: Aim, stream: Stream
) -> tuple[Setting, Odds]:
    """The setting that best meets `aim`, and the odds there.

    Each lever, such as the number of followers or a bonus to their scores, makes the foes stronger as it rises.
    Put the coarsest first: a lever is moved from its start only when those before it cannot get close enough.
    Levers move in steps, so a search can stall. It then begins again from the next of `starts`.
    """
    tallies: dict[Setting, _Tally] = {}

    def gap(setting: Setting) -> float:
        """How much too easy a setting is. One that is plainly wrong is given only a few fights."""
        if setting not in tallies:
            tally = tallies[setting] = _Tally(fight_at(setting), stream.fork(*setting))
            for trials in _TUNING_TRIALS:
                tally.run_to(trials)
                if tally.is_off(aim):
                    break
        return aim.gap(*tallies[setting].shares)

    def refined(setting: Setting) -> Setting:
        for place in range(1, len(levers)):
            setting = _pull(gap, setting, place, levers[place])
        if abs(gap(setting)) < 0.1 and tallies[setting].trials < _TUNING_TRIALS[-3]:  # It may be close by luck.
            tallies[setting].run_to(_TUNING_TRIALS[-3])
        return setting

    def close_enough() -> bool:
        return any(abs(gap(at)) <= _CLOSE and not aim.is_too_deadly(tallies[at].shares[1]) for at in found)

    def rank(setting: Setting) -> tuple[float, ...]:
        """A setting that was only passed on the way is chosen if nothing else is safe enough."""
        too_deadly, *rest = aim.fault(*tallies[setting].shares)
        return too_deadly, setting not in found, *rest

    found: list[Setting] = []
    for start in starts:
        coarse = _pull(gap, start, 0, levers[0])
        # The finer levers' steps fall elsewhere beside another coarse position.
        for shift in _SHIFTS:
            if not close_enough() and coarse[0] + shift in levers[0]:
                found.append(refined((coarse[0] + shift, *coarse[1:])))
        if close_enough():
            break
    while True:  # The best may be so by luck, until it has been fought in full.
        best = min(tallies, key=rank)
        if tallies[best].trials == _TUNING_TRIALS[-1]:
            return best, tallies[best].odds()
        tallies[best].run_to(next(trials for trials in _TUNING_TRIALS if trials > tallies[best].trials))


def _pull(gap: Callable[[Setting], float], setting: Setting, place: int, lever: range) -> Setting:
    """Move one lever in growing strides until the aim is passed, then halve the difference."""
    low, high, stride = lever[0], lever[-1], 1
    tried = [setting]
    while abs(gap(setting)) > _STOP_WITHIN:
        at, too_easy = setting[place], gap(setting) > 0
        low, high = (at + 1, high) if too_easy else (low, at - 1)
        if low > high:
            break
        passed = low > lever[0] and high < lever[-1]
        at = (low + high) // 2 if passed else min(high, at + stride) if too_easy else max(low, at - stride)
        stride *= 2
        setting = (*setting[:place], at, *setting[place + 1 :])
        tried.append(setting)
    return min(tried, key=lambda found: abs(gap(found)))
