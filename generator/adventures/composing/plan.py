"""The villain's plan: a move against each thing that stands in the way, and then the goal itself."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library, Move, suits_world, words_of
from generator.adventures.composing.stage import Stage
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
    """Draws one plan. In a site, the goal is reached from the lair."""

    def __init__(self, lore: Lore, library: Library, method: Method, is_site: bool, stream: Stream) -> None:
        self._lore, self._library, self._method = lore, library, method
        self._is_site, self._stream = is_site, stream
        self._people = people_in_the_way(lore, method, stream.fork("people"))
        self._moves = list(filter(self._is_possible, library.moves))

    def _is_possible(self, move: Move) -> bool:
        """Whether it suits this villain and this world, and the notes have something for each of its slots."""
        lore, method = self._lore, self._method
        filled = {"ally": lore.allies, "site": lore.sites, "method": method.ways, "deed": method.ways}
        can_be_told = all(filled[slot] for slot in move.slots & filled.keys())
        return can_be_told and method.allows(move) and suits_world(move.part, lore.world)

    def plan(self, length: int) -> Plan:
        """It has at most that many moves, and at least three."""
        targets, goal = self._targets(length - 1), self._goal()
        self._moves = [move for move in self._moves if _serves(move, goal.move)]
        moves = [self._move(target, is_made=target is not targets[-1]) for target in targets]
        stage = Stage(self._lore, self._people, targets, goal.place, self._stream.fork("stage"))
        links = []
        for move, target in zip(moves, targets, strict=True):
            place = stage.place_for(target, move.choice("where") or "busy")
            links.append(Link(move, target, place, target.mark or stage.onlooker(place)))
        pawns = [target.mark for target in self._people if target.against == "pawn" and target.mark]
        return Plan(links[:-1], links[-1], goal, stage.haunt([link.place for link in links]), pawns)

    def _targets(self, count: int) -> list[Target]:
        """In the order of the plan. Only the last is still to come, as a move against a pawn always is."""
        chief = self._chief_targets()
        first = groundwork(self._lore, self._method, self._stream.fork("groundwork"))[: max(count - 2, 2 - len(chief))]
        chief = self._stream.fork("order").shuffled(chief[: count - len(first)])
        chief.sort(key=lambda target: target.against == "pawn")
        return [*first, *chief]

    def _chief_targets(self) -> list[Target]:
        """The prize, and then the people, the most pressing first. Nobody is there twice, and one at most is a pawn."""
        if not self._people:
            remedy = "add a person who does not work for the villain"
            raise Refusal("no plan can be made from these notes", remedy=remedy, code="too-little")
        thing = prize(self._lore, self._people, self._stream.fork("prize"))
        people = [target for target in self._people if not thing or target.mark is not thing.mark]
        spare_pawns = [target for target in people if target.against == "pawn"][1:]
        return [target for target in (thing, *people) if target and target not in spare_pawns]

    def _move(self, target: Target, is_made: bool) -> Move:
        moves = [move for move in self._moves if move.is_made == is_made and _suits(move, target)]
        if target.against == "bystanders":
            moves = [move for move in moves if self._method.shown_by(move)] or moves
        return self._draw(moves)

    def _draw(self, moves: Sequence[Move]) -> Move:
        """No move is drawn twice."""
        if not moves:
            remedy = "give your moves names of their own, so that they replace none of ours"
            raise Refusal("there is no move for a part of the plan", remedy=remedy)
        move = moves[self._stream.fork("move", len(self._moves)).weighted(map(self._weight, moves))]
        self._moves.remove(move)
        return move

    def _weight(self, move: Move) -> int:
        weight = _SUITED if self._method.shown_by(move) else 1
        weight *= _SECRET if "secret" in move.slots else 1
        return weight * (_OWN if move.part in self._library.own else 1)

    def _goal(self) -> Link:
        """The last move is one that has the earliest word of the goal that any has.

        One with no words, which tells only what the notes do, is for any other goal, or a method that is a plot.
        """
        lore = self._lore
        moves = [move for move in self._moves if move.choice("against") == "goal"]
        moves = [move for move in moves if not (self._is_site and _leaves_lair(move))]
        worded = (
            [move for move in moves if has_any(word, words_of(move.part))]
            for word in ([] if self._method.is_plot else unlinked(lore.villain.fact("goal")).split())
        )
        move = self._draw(next((suited for suited in worded if suited), [m for m in moves if not words_of(m.part)]))
        places = {
            "site": [] if self._is_site else lore.sites,
            "hall": [place for place in lore.places if place.is_hall],
        }
        usual = lore.lair if self._is_site else lore.climax or lore.lair
        return Link(move, Target("goal", "goal"), next(iter(places.get(move.choice("where"), ())), usual), None)


def _leaves_lair(goal: Move) -> bool:
    """Whether a last move makes no sense in the lair."""
    return goal.choice("where") == "hall" or (goal.choice("where") == "site" and "site" in goal.slots)


def _serves(move: Move, goal: Move) -> bool:
    """Whether a move gives what the last one needs, and speaks of a judge only if the last one has one."""
    needs = goal.choice("needs")
    return (not needs or move.accepts("gives", needs)) and ("judge" not in move.slots or bool(goal.part.text("judge")))


def _suits(move: Move, target: Target) -> bool:
    """Whether a move can be made against a target without contradicting the notes."""
    if move.choice("against") != target.against or not move.accepts("only", target.reason):
        return False
    subject, needed = target.thing or target.mark, words_of(move.part, "if")
    if needed and not (subject and subject.speaks_of(needed)):
        return False
    if any(
        entry and entry.speaks_of(words_of(move.part, "unless")) for entry in (target.mark, target.thing, target.place)
    ):
        return False
    filled = {"mark": target.mark, "thing": target.thing}
    filled |= {fact: target.mark if target.mark and target.mark.fact(fact) else None for fact in ("want", "secret")}
    return all(filled[slot] for slot in move.slots & filled.keys())
