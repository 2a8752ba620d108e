"""The villain's plan: a move against each thing that stands in the way, and then the goal itself."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.adventures.composing.lore import Entry, Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library, Move, suits_world, words_of
from generator.adventures.composing.targets import Target, groundwork, people_in_the_way, prize
from generator.adventures.wording import has_any
from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.text.links import unlinked

#: How much more often a move is drawn if it shows the method, if it uses the mark's secret, and if the GM wrote it.
_SUITED, _SECRET, _OWN = 2, 3, 4


class Link(NamedTuple):
    """One move of a plan. Its `host` is the one of the world's people whom the characters meet in its scene."""

    move: Move
    target: Target
    place: Entry
    host: Entry | None


class Plan(NamedTuple):
    """The moves in order. Whoever has run the villain's errands is lying low near the `haunt`.

    `pawns` are all those on whom the notes give the villain a hold, whether or not it is used.
    """

    made: Sequence[Link]
    ahead: Link
    goal: Link
    haunt: Entry
    pawns: Sequence[Entry]

    @property
    def links(self) -> list[Link]:
        return [*self.made, self.ahead, self.goal]


class Planner:
    """Draws one plan. In a site, a prize has been taken already, and the goal is reached from the lair."""

    def __init__(self, lore: Lore, library: Library, method: Method, is_site: bool, stream: Stream) -> None:
        self._lore, self._library, self._method = lore, library, method
        self._is_site, self._stream = is_site, stream
        self._people = people_in_the_way(lore, method, stream.fork("people"))
        self._moves = [move for move in library.moves if method.allows(move) and suits_world(move.part, lore.is_closed)]
        self._used = Counter[Entry]()

    def plan(self, length: int) -> Plan:
        """It has at most that many moves, and at least three."""
        *made, ahead = targets = self._targets(length - 1)
        self._used.update(target.mark for target in targets if target.mark)
        goal = self._goal()
        # Those that have a place of their own get it, and the others take what is left.
        order = sorted(targets, key=lambda target: not self._own_place(target))
        needs = goal.move.choice("needs")
        self._moves = [move for move in self._moves if not needs or move.accepts("gives", needs)]
        links = {target: self._link(target, is_made=target is not ahead) for target in order}
        # Traces lead from each of those places to the haunt, so it is none of them.
        haunt = self._free_place("quiet", avoid=[link.place for link in links.values()])
        pawns = [target.mark for target in self._people if target.against == "pawn" and target.mark]
        return Plan([links[target] for target in made], links[ahead], goal, haunt, pawns)

    def _targets(self, count: int) -> list[Target]:
        """In the order of the plan. Only the last is still to come, as a move against a pawn always is."""
        if not self._people:
            remedy = "add a person who does not work for the villain"
            raise Refusal("no plan can be made from these notes", remedy=remedy, code="too-little")
        thing, people = prize(self._lore, self._stream.fork("prize")), self._people
        if thing and not thing.mark:
            thing = thing._replace(mark=min(people, key=lambda target: target.against == "pawn").mark)
        pawn = next((target for target in people if target.against == "pawn"), None)
        people = [target for target in people if target.against == "person" or target is pawn]
        chief = list({target.mark: target for target in [*people, *filter(None, [thing])]}.values())
        chief.sort(key=lambda target: target is not thing)
        first = groundwork(self._lore, self._method, self._stream.fork("groundwork"))[: max(count - 2, 2 - len(chief))]
        chief = self._stream.fork("order").shuffled(chief[: count - len(first)])
        return [*first, *sorted(chief, key=lambda target: (target is pawn, self._is_site and target is not thing))]

    def _link(self, target: Target, is_made: bool) -> Link:
        stream = self._stream.fork("move", target.against, len(self._used))
        moves = [move for move in self._moves if move.is_made == is_made and self._suits(move, target)]
        if target.against == "bystanders":
            moves = [move for move in moves if self._method.shown_by(move)] or moves
        move = self._draw(moves, stream)
        self._moves.remove(move)
        place = self._own_place(target) or self._free_place(move.choice("where") or "busy", wants_host=not target.mark)
        self._used[place] += 1
        return Link(move, target, place, target.mark or self._onlooker(place))

    def _draw(self, moves: Sequence[Move], stream: Stream) -> Move:
        if not moves:
            remedy = "give your moves names of their own, so that they replace none of ours"
            raise Refusal("there is no move for a part of the plan", remedy=remedy)
        return moves[stream.weighted(map(self._weight, moves))]

    def _weight(self, move: Move) -> int:
        weight = _SUITED if self._method.shown_by(move) else 1
        weight *= _SECRET if "secret" in move.slots else 1
        return weight * (_OWN if move.part in self._library.own else 1)

    def _suits(self, move: Move, target: Target) -> bool:
        """Whether a move can be made against a target without contradicting the notes."""
        if move.choice("against") != target.against or not move.accepts("only", target.reason):
            return False
        about = [target.mark, target.thing, self._own_place(target)]
        text = " ".join(f"{entry.names[:1]} {entry.text}" for entry in about if entry)
        if has_any(text, move.part.text("unless")):
            return False
        subject, needed = target.thing or target.mark, move.part.text("if")
        if needed and not (subject and has_any(f"{subject.names[:1]} {subject.text}", needed)):
            return False
        return all(target.mark and target.mark.fact(fact) for fact in move.slots & {"want", "secret"})

    def _goal(self) -> Link:
        """The last move is one that has the earliest word of the goal that any has, or else one that has no words."""
        lore, target = self._lore, Target("goal", "goal")
        moves = [
            move
            for move in self._moves
            if move.choice("against") == "goal"
            and (lore.sites or "site" not in move.slots)
            and (move.choice("where") != "site" or lore.sites)
            and not (self._is_site and move.choice("where"))
        ]
        worded = (
            [move for move in moves if has_any(word, words_of(move.part))]
            for word in unlinked(lore.villain.fact("goal")).split()
        )
        suited = next(filter(None, worded), None) or [move for move in moves if not words_of(move.part)]
        move = self._draw([m for m in suited if m.choice("where") == "site"] or suited, self._stream.fork("goal"))
        places = {"site": lore.sites, "hall": [place for place in lore.places if place.is_hall]}
        place = next(iter(places.get(move.choice("where"), ())), lore.lair)
        self._used[place] += 1
        return Link(move, target, place, None)

    def _own_place(self, target: Target) -> Entry | None:
        return target.place or (self._lore.place_of(target.mark) if target.mark else None)

    def _free_place(self, where: str, wants_host: bool = False, avoid: Sequence[Entry] = ()) -> Entry:
        """The least used of the places that suit. Somebody's own place is for choice left to them."""

        def cost(place: Entry) -> int:
            locals_ = self._lore.tied(place, self._onlookers() if wants_host else self._lore.people)
            taken = -4 if wants_host else 3
            nearness = min(place.distance, 2) or -12 * (not self._used[place])
            return 14 * self._used[place] + 4 * place.misfit(where) + taken * bool(locals_) + nearness + luck[place]

        luck = {
            place: self._stream.fork("place", len(self._used), n).below(5) for n, place in enumerate(self._lore.places)
        }
        places = [place for place in self._lore.places if place not in avoid]
        lived_in = [place for place in places if where == "busy" and place.is_busy]
        return min(lived_in or places, key=cost, default=self._lore.lair)

    def _onlookers(self) -> list[Entry]:
        people = [target.mark for target in self._people if target.against == "person" and target.mark]
        return [person for person in people if person not in self._used and not person.is_silent]

    def _onlooker(self, place: Entry) -> Entry | None:
        """Somebody who belongs at a place, or else whoever has most cause to come and look."""
        people = self._onlookers()
        found = next(iter([p for p in people if not p.distance] or self._lore.tied(place, people) or people), None)
        self._used.update([found] if found else [])
        return found
