"""A scheme fitted to a shape and a length: which scenes are played, for how long, and whose moment each test is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.adventures.scheme import Line, Part, Scheme
from generator.chance.seeds import Stream
from generator.words import fold

SHAPES = ("investigation", "site", "campaign")
_PARTS = {"arrival": "opening", "core": "scene", "entrance": "room"}
_SHARES = {"opening": 4, "core": 5, "optional": 3, "finale": 7, "arrival": 3, "entrance": 2, "room": 3}
_MINUTES = 5
REQUIRED_ROOMS, _MOST_ROOMS = 3, 6


class Lineup(NamedTuple):
    """`scenes` run from the opening to the finale."""

    shape: str
    scenes: list[Part]
    optional: list[Part]

    def part(self, scene: Part) -> str:
        """What the scene is called in an adventure's note."""
        return "optional" if scene in self.optional else _PARTS.get(scene.kind, scene.kind)

    def clues(self, scene: Part) -> list[Line]:
        """A clue to a scene that is left out goes with it."""
        return [clue for clue in scene.all("clue") if any(clue.head == other.id for other in self.scenes)]

    @property
    def tests(self) -> list[tuple[Part, Line]]:
        """Those of the scenes that are not optional."""
        return [(s, test) for s in self.scenes if s not in self.optional for test in s.all("test", "win")]


def site_rooms(hours: float) -> int:
    """How many rooms a site has time for, besides its ways in and its finale."""
    return min(_MOST_ROOMS, REQUIRED_ROOMS + int(hours) - 1) if hours >= 3 else REQUIRED_ROOMS - 1


def line_up(scheme: Scheme, shape: str, hours: float, stream: Stream | None = None) -> Lineup:
    """With no `stream` to draw them, there are no optional scenes."""
    if shape == "site":
        rooms = scheme.of("room")
        least = min(REQUIRED_ROOMS, site_rooms(hours))
        required = scheme.of("arrival", "entrance") + rooms[:least]
        spare, wanted = rooms[REQUIRED_ROOMS:], site_rooms(hours) - least
    else:
        required = scheme.of("opening") + scheme.of("core")[: None if hours > 2 else 2]
        pointed_to = {clue.head for scene in required for clue in scene.all("clue")}
        spare = [scene for scene in scheme.of("optional") if scene.id in pointed_to]
        wanted = len(spare) if shape == "campaign" else max(0, int(hours) - 2)
    drawn = stream.shuffled(spare)[:wanted] if stream else []
    optional = [scene for scene in spare if scene in drawn]
    return Lineup(shape, required + optional + scheme.of("finale"), optional)


def timetable(lineup: Lineup, hours: float) -> dict[Part, int]:
    """Minutes for each scene, which add up to the hours. In a campaign, a scene is the heart of a game session."""
    if lineup.shape == "campaign":
        sessions = {scene: 1 / 3 if scene in lineup.optional else 1 / 2 for scene in lineup.scenes}
        return {scene: round(hours * 60 * share / _MINUTES) * _MINUTES for scene, share in sessions.items()}
    shares = {scene: _SHARES[scene.kind] + bool(scene.all("fight")) for scene in lineup.scenes}
    minutes = dict.fromkeys(lineup.scenes, _MINUTES)
    while (left := round(hours * 60) - sum(minutes.values())) > 0:
        minutes[min(lineup.scenes, key=lambda scene: minutes[scene] / shares[scene])] += min(left, _MINUTES)
    return minutes


def moments(lineup: Lineup, strengths: Sequence[Sequence[str]], callings: Sequence[str] = ()) -> list[Line]:
    """For each character, a test of one of their two best approaches that the lineup has, spread over the scenes.

    A test that names its trades goes for choice to somebody whose calling is among them.
    """
    tests = lineup.tests
    offered = {test.approach for _, test in tests}
    best = [[approach for approach in ranked if approach in offered][:2] for ranked in strengths]
    taken: Counter[object] = Counter()
    chosen = {}
    # Those with the fewest tests to choose from go first.
    for who in sorted(range(len(best)), key=lambda who: sum(test.approach == best[who][0] for _, test in tests)):
        suited = [(scene, test) for scene, test in tests if test.approach in best[who]]
        calling = fold(callings[who]) if callings else ""
        suited = [(s, t) for s, t in suited if not t.trades or calling in map(fold, t.trades)] or suited
        costs = [(taken[t], best[who].index(t.approach), t.key == "win", taken[scene]) for scene, t in suited]
        scene, chosen[who] = suited[costs.index(min(costs))]
        taken.update((scene, chosen[who]))
    return [chosen[who] for who in range(len(best))]
