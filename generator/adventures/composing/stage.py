"""Where each scene is played, and which of the world's people and things are met with there."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.stances import Stances
from generator.adventures.composing.targets import Target, within_reach
from generator.chance.seeds import Stream

#: What counts against a place for somebody who has none: each scene that it has already, that nobody goes
#: there, and at most from chance.
_USED, _FORBIDDING, _LUCK = 5, 8, 3
#: What counts for it: that the GM asked for it, that the front page names it, and each point of its welcome.
_ASKED_FOR, _NAMED, _WELCOME = 18, 2, 6


class Visit(NamedTuple):
    """A scene in which the villain makes no move. `sort` says which tellings suit it.

    Somebody who is out of reach has no `place` unless the notes give one.
    """

    sort: str
    host: Entry | None = None
    place: Entry | None = None


class Stage:
    """Hands out the places and people that the `targets` of one plan have left."""

    def __init__(self, stances: Stances, targets: Sequence[Target], finale: Entry, stream: Stream) -> None:
        self._stances, self._lore, self._stream = stances, stances.lore, stream
        self._finale = finale
        self._scenes = Counter([finale, *(target.place for target in targets if target.place)])
        marks = [target.mark for target in targets]
        awake = [person for person in self._lore.people if not person.is_unconscious]
        self._unmet = stream.fork("people").shuffled(person for person in awake if person not in marks)
        self._unmet.sort(key=lambda person: bool(person.distance))

    def place_for(self, target: Target, is_opening: bool) -> Entry:
        start = self._lore.start
        if is_opening and start and not target.place:
            self._scenes[start] += 1
            return start
        return target.place or self._meeting_place()

    def key_visit(self) -> Visit:
        """To whoever knows the weakness or, failing that, has had most chance to notice it."""
        stances, lore = self._stances, self._lore
        watchful = sorted(self._unmet, key=lambda p: (lore.is_apart(p), stances.reason(p)[0] not in ("close", "knows")))
        watchful.sort(key=lambda person: person in stances.allies)
        host = stances.key if stances.key in self._unmet else next(iter(watchful), None)
        means_at = lore.place_of(means) if (means := stances.means) and means.sort == "thing" else means
        spare = means_at if means_at and not self._scenes[means_at] else None
        return self._visit(host, spare) if host else self._look_round(spare or self._meeting_place())

    def onlooker(self, place: Entry) -> Entry | None:
        """Somebody who belongs at a place or, if people come there, who belongs nowhere else."""
        free = [person for person in within_reach(self._stances) if person in self._unmet]
        # Whoever has to be convinced at the end must not have watched the proof being found.
        free = [person for person in free if person is not self._stances.arbiter]
        suited = [person for person in free if self._lore.place_of(person) is place]
        if place.welcome > 0 and len(self._unmet) > 1:
            suited += [person for person in free if not self._lore.place_of(person)]
        self._unmet = [person for person in self._unmet if person not in suited[:1]]
        return next(iter(suited), None)

    def asides(self, used: Collection[Entry]) -> Iterator[Visit]:
        """The lair, the people who are left and the places that hold an unused thing, and then any other places."""
        lore = self._lore
        holding = [lore.place_of(thing) for thing in lore.things if thing not in used]
        places = self._stream.fork("places").shuffled(lore.places)
        first = [*self._unmet, *(place for place in places if place in holding or not place.distance)]
        first = self._stream.fork("asides").shuffled(first)
        first.sort(key=lambda entry: not any(map(entry.is_in, lore.situation.standing)))
        first = sorted([*[lore.lair] * bool(lore.lair.account), *first], key=lambda entry: bool(entry.distance))
        for entry in (*first, *places):
            if entry in self._unmet:
                yield self._visit(entry)
            elif entry.sort == "place" and not self._scenes[entry] and not (entry.is_closed and entry.distance):
                yield self._look_round(entry)

    def _look_round(self, place: Entry) -> Visit:
        self._scenes[place] += 1
        return Visit("lair" if place is self._lore.lair else "place", None, place)

    def _visit(self, host: Entry, spare: Entry | None = None) -> Visit:
        stances, lore = self._stances, self._lore
        self._unmet.remove(host)
        place = lore.place_of(host)
        is_apart = lore.is_apart(host) or (place is lore.lair and host not in stances.allies)
        if place and not is_apart and place is not lore.lair and (place is self._finale or place.is_closed):
            place = None
        sorts = {
            "creature": lore.is_wordless(host) and not host.has_own_speech,
            "wordless": lore.is_wordless(host),
            "apart": is_apart,
            "child": host.is_child,
            "dear": stances.is_loved(host),
            "kin": stances.is_kin(host),
            "ally": host in stances.allies,
            "involved": stances.is_involved(host),
        }
        sort = next((sort for sort, is_theirs in sorts.items() if is_theirs), "helper")
        if place or (spare and spare.welcome >= 0 and spare is not lore.lair and not is_apart):
            self._scenes[place := place or spare or lore.lair] += 1
        return Visit(sort, host, place or (None if is_apart else self._meeting_place()))

    def _meeting_place(self) -> Entry:
        """A second scene where people are is better than a first one where nobody would be."""
        stream, lore = self._stream.fork(self._scenes.total()), self._lore
        # Nobody chooses to meet on a castaway's rock.
        held = [lore.place_of(person) for person in lore.people if person.is_apart]
        shut_off = [place for place in held if place and place.welcome < 1]

        def cost(place: Entry) -> int:
            liked = _ASKED_FOR * (not place.distance and not self._scenes[place]) + _WELCOME * place.welcome
            liked -= _FORBIDDING * (place.welcome < 0)
            liked += _NAMED * any(map(place.is_in, self._lore.situation.standing))
            return _USED * self._scenes[place] - liked + stream.below(_LUCK + 1)

        best = min(self._lore.places, key=lambda place: (place is self._finale, place in shut_off, cost(place)))
        self._scenes[best] += 1
        return best
