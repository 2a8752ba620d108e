"""The villain's plan: a move against each thing that stands in the way, and then the goal itself."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import Library, Move, lists, words_of
from generator.adventures.composing.stage import Stage, Visit
from generator.adventures.composing.stances import Stances
from generator.adventures.composing.targets import Target, in_the_way, runner, where_it_shows
from generator.adventures.wording import has_any
from generator.chance.seeds import Stream
from generator.problems import Refusal

#: How much more often a move is drawn if it suits the method or the occasion, and if the GM wrote it.
_SUITED, _OWN = 3, 4
#: The most scenes that any shape has room for, besides those of the plan and the weakness.
_MOST_ASIDES = 5


class Link(NamedTuple):
    """One move of a plan. Its `host` is the one of the world's people whom the characters meet in its scene."""

    move: Move
    target: Target
    place: Entry
    host: Entry | None


class Plan(NamedTuple):
    """The moves in order, the visit at which the weakness is learned, and those that there may be time for.

    The `runner` is the one of the world's people who carries out the move that is still to come, if any does.
    """

    made: Sequence[Link]
    ahead: Link
    goal: Link
    key: Visit
    asides: Sequence[Visit]
    runner: Entry | None

    @property
    def links(self) -> list[Link]:
        return [*self.made, self.ahead, self.goal]

    @property
    def first_lead(self) -> Entry | str:
        """The place that the opening points to."""
        opening, following = self.in_play[:2]
        return "this very place" if following.place is opening.place else following.place

    @property
    def in_play(self) -> list[Link]:
        """Those before the goal, in the order of their scenes."""
        return [*reversed(self.made), self.ahead]


class Planner:
    """Draws one plan."""

    def __init__(self, stances: Stances, library: Library, method: Method, stream: Stream) -> None:
        self._stances, self._lore, self._library, self._method = stances, stances.lore, library, method
        self._stream, self._finale = stream, self._lore.ending.climax or self._lore.lair
        self._moves = list(filter(self._is_possible, library.moves))
        self._runner = runner(stances, stream.fork("runner"))

    def _is_possible(self, move: Move) -> bool:
        """Whether it suits this villain, and the notes have something for each of its slots."""
        stances, method = self._stances, self._method
        filled = {"ally": stances.allies, "site": self._lore.sites, "method": method.ways, "way": method.ways}
        has = {slot: bool(entries) for slot, entries in filled.items()}
        has |= {"crowd": self._lore.is_crowded} | dict.fromkeys(("gang", "follower"), stances.gang_roams)
        has["arbiter"] = bool(stances.arbiter)
        has |= {"den": self._finale is self._lore.lair, "occasion": self._finale is self._lore.ending.occasion}
        if move.choice("manner") == "harsh" and self._lore.is_gentle and not method.shown_by(move):
            return False
        if move.choice("manner") == "hushing" and self._lore.wants_alarm:
            return False
        if self._lore.is_broke and lists(move.part, "suits", "money"):
            return False
        return all(has[slot] for slot in move.slots & has.keys()) and method.allows(move)

    def plan(self, length: int) -> Plan:
        """It has at most that many moves, and at least three."""
        targets = self._targets(length - 1)
        moves = [self._move(target, is_made=target is not targets[-1]) for target in targets]
        stage = Stage(self._stances, targets, self._finale, self._stream.fork("stage"))
        places = [stage.place_for(target, is_opening=target is targets[-2]) for target in targets]
        key = stage.key_visit()
        links = [
            Link(move, target, place, target.mark or stage.onlooker(place))
            for move, target, place in zip(moves, targets, places, strict=True)
        ]
        asides = list(islice(stage.asides([target.thing for target in targets if target.thing]), _MOST_ASIDES))
        first = next((link.place for link in links[:-1] if link.target.against == "place"), None)
        reason = "granted" if not self._lore.ending.is_a_deed else "timed" if self._lore.ending.is_timed else "open"
        end = Target("goal", reason, mark=links[-2].host, place=first)
        goal = Link(self._move(end, is_made=False), end, self._finale, None)
        return Plan(links[:-1], links[-1], goal, key, asides, self._runner)

    def _targets(self, count: int) -> list[Target]:
        """In the order of the plan. The last is still to come, and the one before it is the person who is met first."""
        pressing = in_the_way(self._stances, self._method, self._runner, self._stream.fork("targets"))
        first = next((target for target in pressing if target.thing and target.reason != "risk"), None)
        people = [target for target in pressing if target.against == "person"]
        if not people:
            remedy = "add a person who does not work for the villain"
            raise Refusal("no plan can be made from these notes", remedy=remedy, code="too-little")
        opening = min(people, key=lambda target: bool(first and first.mark is target.mark))
        rest: list[Target] = []
        for target in pressing:
            if not target.mark or all(target.mark is not other.mark for other in (opening, *rest)):
                rest.append(target)
        rest = rest[: max(1, count - 2)]
        key = self._stances.key and self._lore.place_of(self._stances.key)
        taken = [self._finale, key, *(target.place for target in (opening, *rest))]
        places = where_it_shows(self._lore, self._method, taken, self._stream.fork("places"))
        places.sort(key=lambda target: target.place is self._finale)
        ahead = rest.pop(0) if rest else places.pop(1)._replace(reason="telltale")
        # Nobody is met where the plan ends, where its method is found out, or where they could not talk.
        shown = places[: count > 2]
        kept = [self._finale, *(target.place for target in shown), *(p for p in self._lore.places if p.is_closed)]
        met = [t._replace(place=None) if t.mark and t.place in kept else t for t in (*rest, opening, ahead)]
        return [*shown, *met]

    def _move(self, target: Target, is_made: bool) -> Move:
        """No move is drawn twice, and nor are two that are alike."""
        moves = [move for move in self._moves if move.is_made == is_made and self._suits(move, target)]
        if not moves:
            remedy = "give your moves names of their own, so that they replace none of ours"
            raise Refusal("there is no move for a part of the plan", remedy=remedy)
        move = moves[self._stream.fork("move", len(self._moves)).weighted(map(self._weight, moves))]
        like = move.choice("like")
        self._moves = [
            other for other in self._moves if other is not move and not (like and other.choice("like") == like)
        ]
        return move

    def _weight(self, move: Move) -> int:
        weight = _SUITED if self._method.shown_by(move) or "occasion" in move.slots else 1
        return weight * (_OWN if move.part in self._library.own else 1)

    def _suits(self, move: Move, target: Target) -> bool:
        """Whether a move can be made against a target without contradicting the notes."""
        if move.choice("against") != target.against or not move.accepts("only", target.reason):
            return False
        subject, mark = self._lore.villain if target.against == "goal" else target.subject, target.mark
        assert subject
        said = subject.fact("goal") if target.against == "goal" else " ".join([*subject.names[:1], subject.text])
        needed, barred = words_of(move.part, "if"), words_of(move.part, "unless")
        if (needed and not has_any(said, needed)) or has_any(said, barred):
            return False
        # A thing that somebody keeps may be locked away, so it has to be got from them.
        if target.thing and mark and "mark" not in move.slots:
            return False
        filled = {"mark": mark, "thing": target.thing, "other": target.other, "first": target.place}
        filled |= {fact: mark if mark and mark.fact(fact) else None for fact in ("want", "secret")}
        return all(filled[slot] for slot in move.slots & filled.keys())
