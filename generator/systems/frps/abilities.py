"""Creating abilities, by dice or by points."""

from collections.abc import Mapping

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems.frps.rules import ABILITIES, MUNDANE

POINTS = {"normal": 7, "heroic": 10, "great": 13}


def by_dice(stream: Stream, pinned: Mapping[str, int], mage: bool, insist: bool) -> dict[str, int]:
    """A d6 each, from which a mage moves points into Magical. Three ones make no mage, unless we `insist`."""
    check_pins(pinned, 6, "the random method gives at most 6")
    free = [name for name in MUNDANE if name not in pinned]
    least = pinned.get("magical", int(mage and insist))
    if least > 5 * len(free):  # The pinned scores must then have been rolled higher, and have paid for it.
        least = max(0, least - sum(6 - pinned[name] for name in MUNDANE if name in pinned))
    if least > 5 * len(free):
        raise Refusal("three d6 give at most 18 points, Magical included", remedy="lower one")
    while True:
        rolled = {name: stream.die(6) for name in free}
        if (spare := sum(rolled.values()) - len(free)) >= least:
            break
    wanted = max(1, min(6, spare, (spare + 1) // 3 + stream.die(2))) if mage and (spare or insist) else 0
    magical = pinned.get("magical", wanted)
    for _ in range(min(magical, spare)):
        rolled[free[stream.weighted(rolled[name] - 1 for name in free)]] -= 1
    scores = rolled | dict(pinned) | {"magical": magical}
    return {name: scores[name] for name in ABILITIES}


def by_points(
    stream: Stream, pinned: Mapping[str, int], mage: bool, points: int, cap: int, best: str
) -> dict[str, int]:
    """One point in everything, and the rest leaning towards the `best`. Pins may leave the total off `points`."""
    check_pins(pinned, cap, f"creation puts at most {cap} in one ability")
    scores = dict.fromkeys(MUNDANE, 1) | {"magical": int(mage)} | dict(pinned)
    free = [name for name in (ABILITIES if mage else MUNDANE) if name not in pinned]
    while sum(scores.values()) < points and (room := [name for name in free if scores[name] < cap]):
        scores[room[stream.weighted(2 if name == best else 1 for name in room)]] += 1
    return favouring(scores, best, free)


def favouring(scores: Mapping[str, int], best: str, free: list[str]) -> dict[str, int]:
    """The same scores, with the highest of the `free` ones moved to `best`."""
    if best not in free:
        return dict(scores)
    top = max(free, key=scores.__getitem__)
    return dict(scores) | {best: scores[top], top: scores[best]}


def check_pins(pinned: Mapping[str, int], cap: int, rule: str) -> None:
    for name, value in pinned.items():
        if value > cap:
            raise Refusal(f"{name} {value} is not possible ({rule})", remedy="lower it")
        if not value and name in MUNDANE:
            raise Refusal(
                f"{name} 0 is not possible (rolled characters get no zero)", remedy="use 1, or edit the saved note"
            )
