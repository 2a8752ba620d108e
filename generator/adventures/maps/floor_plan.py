"""How a site's rooms lie: two ways in, loops, a secret door, and no room that every route must pass."""

from collections.abc import Collection, Iterator
from itertools import combinations, product
from math import ceil, sqrt
from typing import NamedTuple, TypeAlias

from generator.adventures.guarantees import reached
from generator.adventures.lineup import Lineup
from generator.chance.seeds import Stream

#: A column and a row.
Plot: TypeAlias = tuple[int, int]
Pair: TypeAlias = tuple[str, str]

_SIDE = 3
_GRID = [(x, y) for x in range(_SIDE) for y in range(_SIDE)]
_COMPASS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
_WAYS = ("door", "door", "door", "passage", "steps")
_TOLD = {"door": "a door", "passage": "an open passage", "steps": "steps", "secret": "a hidden way"}


class Way(NamedTuple):
    """It leaves `here` on that `heading`. A way in leaves its entrance for the scene outside."""

    here: str
    there: str
    heading: Plot
    kind: str


class Plan(NamedTuple):
    """Rooms go by their scenes' ids. `style` seeds whatever a drawing adds.

    The rooms of a route are places that may be far apart, so it has no doors and no compass.
    """

    plots: dict[str, Plot]
    ways: list[Way]
    outside: str
    finale: str
    style: Stream
    is_route: bool = False

    def exits(self, room: str) -> Iterator[tuple[str, str]]:
        """Each way out of a room, in words that lead up to the name of where it goes."""
        if self.is_route:
            joined = [(way, way.there if way.here == room else way.here) for way in self.ways if room in way[:2]]
            return ((f"a {'hidden ' * (way.kind == 'secret')}way to", there) for way, there in joined)
        return self._exits_by_compass(room)

    def _exits_by_compass(self, room: str) -> Iterator[tuple[str, str]]:
        if room == self.outside:
            yield from ((f"on the {_COMPASS[way.heading]} side,", way.here) for way in self.ways if way.there == room)
        for (across, down), point in _COMPASS.items():
            for way in self.ways:
                if way.here == room and way.heading == (across, down):
                    yield f"{point}, {'back outside' if way.there == self.outside else _TOLD[way.kind]} to", way.there
                elif way.there == room != self.outside and way.heading == (-across, -down):
                    yield f"{point}, {_TOLD[way.kind]} to", way.here


def draw_up(lineup: Lineup, stream: Stream) -> Plan:
    """Rooms are dealt on to a grid until they lie well, and then some of the doors between neighbours are walled up."""
    outside, *rooms = (scene.id for scene in lineup.scenes)
    entrances, finale = [scene.id for scene in lineup.scenes if scene.kind == "entrance"], rooms[-1]
    optional = {scene.id for scene in lineup.optional}

    def sound(pairs: Collection[Pair]) -> bool:
        """Every room is joined up and lies before the finale, which needs no optional room and no one other."""
        inside = [way for pair in pairs for way in (pair, pair[::-1])]
        ways = inside + [(outside, entrance) for entrance in entrances]
        return (
            len(reached(finale, inside)) == len(rooms)
            and len(reached(outside, ways, {finale})) == len(rooms)
            and len(reached(outside, ways, optional)) == len(lineup.scenes) - len(optional)
            and all(finale in reached(outside, ways, {room, *optional}) for room in rooms[:-1])
        )

    while True:
        plots = dict(zip(rooms, stream.shuffled(_GRID), strict=False))
        pairs = [
            (a, b)
            for a, b in combinations(rooms, 2)
            if _heading(plots[a], plots[b]) in _COMPASS and not {a, b} <= {*entrances, finale}
        ]
        doors = [_outward(plots, entrance) for entrance in entrances]
        headings = [(a, b) for a, b in product(*doors) if a != b]
        if len(pairs) < len(rooms) or not headings or not sound(pairs):
            continue
        if spare := [pair for pair in pairs if sound(set(pairs) - {pair})]:
            break
    secret = max(stream.shuffled(spare), key=lambda pair: finale in pair)
    for pair in stream.shuffled(spare):
        if pair != secret and len(pairs) > len(rooms) + 1 and sound(set(pairs) - {pair, secret}):
            pairs.remove(pair)
    ways = [
        Way(a, b, _heading(plots[a], plots[b]), "secret" if (a, b) == secret else stream.pick(_WAYS)) for a, b in pairs
    ]
    ways += [
        Way(room, outside, heading, "passage") for room, heading in zip(entrances, stream.pick(headings), strict=True)
    ]
    return Plan(plots, ways, outside, finale, stream.fork("style"))


def _heading(start: Plot, end: Plot) -> Plot:
    return end[0] - start[0], end[1] - start[1]


def _outward(plots: dict[str, Plot], room: str) -> list[Plot]:
    """The sides of a room that have nothing beyond them."""
    (x, y), taken = plots[room], plots.values()
    return [
        (dx, dy)
        for dx, dy in _COMPASS
        if all((x + dx * far, y + dy * far) not in taken for far in range(1, len(plots)))
    ]


def random_plan(rooms: int, stream: Stream) -> Plan:
    """A plan of any size that belongs to no adventure. Its rooms are "1", "2" and so on, going inwards."""
    side = ceil(sqrt(rooms * 1.2))
    grid = set(product(range(side), repeat=2))
    plots, joined = [(side // 2, side // 2)], list[tuple[Plot, Plot]]()
    while len(plots) < rooms:
        free = [(plot, beside) for plot in plots for beside in _beside(plot) if beside in grid and beside not in plots]
        joined.append(stream.pick(free))
        plots.append(joined[-1][1])
    spare = [pair for pair in combinations(plots, 2) if pair[1] in _beside(pair[0]) and pair not in joined]
    loops = stream.shuffled(spare)[: 1 + rooms // 4]
    front = max(plots, key=lambda plot: (plot[1], -abs(plot[0] - side // 2)))
    order = [front]
    for plot in order:  # It grows as it is read, so the nearest rooms come first.
        order += [b for pair in (*joined, *loops[1:]) for a, b in (pair, pair[::-1]) if a == plot and b not in order]
    names = {plot: str(number) for number, plot in enumerate(order, 1)}
    by_name = {name: plot for plot, name in names.items()}
    ways = [
        Way(names[a], names[b], _heading(a, b), "secret" if (a, b) in loops[:1] else stream.pick(_WAYS))
        for a, b in (*joined, *loops)
    ]
    backs = [(name, out) for name in list(by_name)[1:-1] for out in _outward(by_name, name) if out != (0, 1)]
    doors = [("1", (0, 1)), *stream.shuffled(backs)[:1]]
    ways += [Way(name, "outside", heading, "passage") for name, heading in doors]
    return Plan(by_name, ways, "outside", str(rooms), stream.fork("style"))


def _beside(plot: Plot) -> list[Plot]:
    return [(plot[0] + across, plot[1] + down) for across, down in _COMPASS]
