"""Where each move of a plan is made, and which of the world's people is there to see it."""

from collections import Counter
from collections.abc import Sequence

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.targets import Target
from generator.chance.seeds import Stream

#: What counts against a place: each scene that it has already, each point of its misfit, and at most from chance.
_USED, _MISFIT, _LUCK = 14, 4, 4
#: What counts for a place: that the GM asked for it, and that somebody who is free to be met belongs there.
_ASKED_FOR, _HOSTED = 12, 4


class Stage:
    """Hands out places and onlookers for the `targets` of one plan. `people` are all who might have been targets."""

    def __init__(
        self, lore: Lore, people: Sequence[Target], targets: Sequence[Target], finale: Entry, stream: Stream
    ) -> None:
        self._lore, self._stream = lore, stream
        self._scenes = Counter([finale, *(target.place for target in targets if target.place)])
        marks = [target.mark for target in targets]
        others = [target.mark for target in people if target.against == "person" and target.mark not in marks]
        self._onlookers = [person for person in others if person and not person.is_silent]

    def place_for(self, target: Target, where: str) -> Entry:
        """The target's own place, or else one that is `busy` or `quiet`."""
        if target.place:
            return target.place
        busy = [place for place in self._lore.places if where == "busy" and place.is_busy]
        return self._best(busy or self._lore.places, where, hosts=() if target.mark else self._onlookers)

    def haunt(self, scenes: Sequence[Entry]) -> Entry:
        """Traces lead to it from the places of those scenes, so it is none of them."""
        places = [place for place in self._lore.places if place not in scenes]
        return self._best(places, "quiet") if places else self._lore.lair

    def onlooker(self, place: Entry) -> Entry | None:
        """Somebody who was asked for, or who belongs at a place, or else whoever has most cause to come and look."""
        asked = [person for person in self._onlookers if not person.distance]
        found = next(iter(asked or self._lore.tied(place, self._onlookers) or self._onlookers), None)
        self._onlookers = [person for person in self._onlookers if person is not found]
        return found

    def _best(self, places: Sequence[Entry], where: str, hosts: Sequence[Entry] = ()) -> Entry:
        stream = self._stream.fork(self._scenes.total())

        def cost(place: Entry) -> int:
            against = _USED * self._scenes[place] + _MISFIT * place.misfit(where) + min(place.distance, 2)
            is_owed = not place.distance and not self._scenes[place]
            liked = _ASKED_FOR * is_owed + _HOSTED * bool(self._lore.tied(place, hosts))
            return against - liked + stream.below(_LUCK + 1)

        best = min(places, key=cost)
        self._scenes[best] += 1
        return best
