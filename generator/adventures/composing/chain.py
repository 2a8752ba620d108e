"""The villain's plan: a chain of moves, each of which gives what the next one needs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from generator.adventures.composing.lore import Entry, Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import AHEAD, MADE, ROLES, Gain, Library, Move
from generator.adventures.wording import has_any
from generator.chance.seeds import Stream
from generator.words import fold

#: The most chains that are drawn in search of one that fits the world well.
_DRAWS = 8
#: How much more often a move is drawn if it shows the method, if the notes call for it, and if the GM wrote it.
_SUITED, _CALLED_FOR, _OWN = 2, 2, 4


class Link(NamedTuple):
    """A move, with who and what stands in each of its slots. Only the last of a plan is not yet `made`."""

    move: Move
    cast: dict[str, Entry]
    made: bool

    @property
    def host(self) -> Entry:
        """Whom the characters meet in its scene."""
        return self.cast[self.move.host(self.made)]

    @property
    def gained(self) -> Entry:
        return self.cast[self.move.gives.slot]


class Planner:
    """Searches for chains of moves that the world can be cast in."""

    def __init__(self, lore: Lore, library: Library, method: Method) -> None:
        self._lore, self._library, self._method = lore, library, method
        self._moves = [move for move in library.moves if method.allows(move)]
        self._ways: dict[tuple[str, int], int] = {}

    def plan(self, length: int, ending: str, stream: Stream) -> list[Link]:
        """From the first move to the last, whose gain is about the `ending`: a person, a place or a thing.

        It is empty if these moves make no such chain in this world.
        """
        drawn = []
        for number in range(_DRAWS):
            draw = stream.fork(number)
            chain = next(filter(None, (self._staged(c, draw) for c in self._chains(length, ending, [], draw))), None)
            if not chain or not self._faults(chain):
                return chain or []
            drawn.append(chain)
        return min(drawn, key=self._faults)

    def _faults(self, chain: Sequence[Link]) -> int:
        """How badly a chain fits: it leaves out people who were asked for, shows no method, or uses one face."""
        used = {entry for link in chain for entry in link.cast.values()}
        left_out = sum(not person.distance and person not in used for person in self._lore.bystanders)
        hides_method = bool(self._method.ways) and not any(self._method.shown_by(link.move) for link in chain)
        has_no_helper = chain[0].cast["mark"] is chain[-1].cast["mark"]
        witnesses = [link.cast["witness"] for link in chain if "witness" in link.cast]
        return 3 * left_out + 2 * hides_method + has_no_helper + max(0, len(witnesses) - len(set(witnesses)) - 1)

    def _chains(self, length: int, ending: str, later: list[Link], stream: Stream) -> Iterator[list[Link]]:
        """Chains that end with the `later` links. They are built backwards, since the goal decides the last move."""
        if len(later) == length:
            yield later
            return
        moves = [move for move in self._moves if self._fits(move, length - len(later), ending, later)]
        # A move that few chains lead to is drawn less often, or the same few moves would always come before it.
        weights = [self._weight(move) * isqrt(self._ways_to(move.needs, length - len(later) - 1)) for move in moves]
        while moves:
            at = stream.weighted(weights)
            move, _ = moves.pop(at), weights.pop(at)
            if cast := self._cast(move, later, stream):
                yield from self._chains(length, ending, [Link(move, cast, bool(later)), *later], stream)

    def _fits(self, move: Move, left: int, ending: str, later: Sequence[Link]) -> bool:
        if not self._ways_to(move.needs, left - 1) or not move.has(MADE if later else AHEAD):
            return False
        if not later:
            return ROLES[move.gives.slot] == ending and bool(self._library.part("gain", move.gives.name).all("last"))
        if len(later) > 1 and move.host(True) == "mark" and "pawn" in move.slots:
            return False  # Worse has been done to the mark since, which this scene would know nothing of.
        needs = later[0].move.needs
        # A plan that gains the same thing twice goes round in a circle.
        return bool(needs and needs.name == move.gives.name and all(k.move.gives.name != needs.name for k in later))

    def _ways_to(self, gain: Gain | None, length: int) -> int:
        """How many chains of that length would give a gain, if there were somebody for every part."""
        if not gain or not length:
            return int(not gain and not length)
        if (gain.name, length) not in self._ways:
            givers = [move for move in self._moves if move.gives.name == gain.name and move.has(MADE)]
            self._ways[gain.name, length] = sum(self._ways_to(move.needs, length - 1) for move in givers)
        return self._ways[gain.name, length]

    def _weight(self, move: Move) -> int:
        weight = _SUITED if self._method.shown_by(move) else 1
        weight *= _CALLED_FOR if fold(move.part.text("only")) in ("friend", "beholden", "secretive") else 1
        return weight * (_OWN if move.part in self._library.own else 1)

    def _cast(self, move: Move, later: Sequence[Link], stream: Stream) -> dict[str, Entry] | None:
        """Finds a move its prize, its mark and its pawn. Nothing, if the world has nobody to suit."""
        lore, cast = self._lore, dict[str, Entry]()
        if later and (needs := later[0].move.needs):
            cast[move.gives.slot] = later[0].cast[needs.slot]
        elif (sort := ROLES[move.gives.slot]) != "person":
            if not (prizes := [entry for entry in lore.wanted if entry.sort == sort]):
                return None
            cast[move.gives.slot] = prize = stream.pick(prizes)
            cast |= {"mark": keeper} if (keeper := lore.keeper_of(prize)) else {}
        if "mark" not in cast:
            if not (marks := [person for person in self._likely_marks() if self._suits(person, move)]):
                return None
            cast["mark"] = min(stream.shuffled(marks), key=lambda person: person.distance + stream.below(2))
        if not self._suits(cast["mark"], move) or ("thing" in move.slots and "thing" not in cast):
            return None
        if "pawn" in move.slots and "pawn" not in cast:
            if not (pawns := self._pawns(move, [cast["mark"], *(link.cast["mark"] for link in later)])):
                return None
            near = lore.tied(cast["mark"], pawns)
            costs = {p: stream.below(7) - 2 * (p in near) + 3 * p.is_silent - 4 * (not p.distance) for p in pawns}
            cast["pawn"] = min(pawns, key=costs.__getitem__)
        return cast

    def _pawns(self, move: Move, marks: Sequence[Entry]) -> list[Entry]:
        """Who could be used against the `marks`. The villain's foes and dear ones are, only if there is nobody else."""
        lore = self._lore
        # The villain's friend would not sit and listen to the villain's foe.
        barred = [*marks, *(lore.friends if fold(move.part.text("only")) == "foe" else ())]
        others = [person for person in lore.bystanders if person not in marks]
        likely = [person for person in others if person not in (*lore.foes, *lore.spared)] or others
        return [p for p in likely if p not in barred and not has_any(p.text, move.part.text("unless"))]

    def _likely_marks(self) -> list[Entry]:
        """Who could be in the villain's way. After one adventure, it is somebody new."""
        lore = self._lore
        return (not lore.sequel and lore.foes) or lore.outsiders or lore.bystanders

    def _suits(self, person: Entry, move: Move) -> bool:
        """Whether a move can be made on somebody without contradicting their notes."""
        lore, gain = self._lore, self._library.part("gain", move.gives.name)
        limits = {fold(move.part.text("only")), fold(gain.text("only")) if move.gives.slot == "mark" else ""}
        is_friend, is_beholden = person in lore.friends, person in lore.beholden
        if has_any(person.text, move.part.text("unless")) or not all(map(person.fact, move.slots & {"want", "secret"})):
            return False
        if "friend" in limits or "beholden" in limits:
            return (is_friend if "friend" in limits else is_beholden) and person not in lore.foes
        if "secretive" in limits and not person.fact("secret"):
            return False
        if "no foe" in limits:
            # Somebody whom the villain has won already needs no winning.
            return not (is_friend or is_beholden or (person in lore.foes and "anyone" not in limits))
        if "foe" in limits:
            return person in self._likely_marks()
        return not ("unknown" in limits and is_beholden)

    def _staged(self, chain: Sequence[Link], stream: Stream) -> list[Link]:
        """The chain with a place and a witness for each move. It is empty if nobody is left to be a witness."""
        lore = self._lore
        involved = [entry for link in chain for entry in link.cast.values()]
        onlookers = [person for person in lore.outsiders if person not in involved and person.can_be_witness]
        if not onlookers and any("witness" in link.move.slots for link in chain):
            return []
        staged, used = [link._replace(cast=dict(link.cast)) for link in chain], Counter[Entry]()

        def best(entries: Sequence[Entry], liked: Sequence[Entry], where: str = "") -> Entry:
            costs = {e: 14 * used[e] - 6 * (e in liked) + (e.distance or -4) + stream.below(4) for e in entries}
            chosen = min(
                entries, key=lambda entry: costs[entry] + 5 * entry.misfit(where) + 5 * (entry in lore.beholden)
            )
            used[chosen] += 1
            return chosen

        # The last move has the first choice, and then those that have somebody's own place to go to.
        for link in sorted(staged, key=lambda link: (link.made, "witness" in link.move.slots)):
            cast = link.cast
            fixed = cast.get("place") or (lore.home_of(cast["thing"]) if "thing" in cast else None)
            theirs = [
                place for slot in ("mark", "pawn") if slot in cast for place in lore.tied(cast[slot], lore.places)
            ]
            cast["place"] = best([fixed] if fixed else lore.places, theirs, fold(link.move.part.text("where")))
            used[cast["place"]] += not link.made  # Clues to the last move should lead somewhere new.
            if "witness" in link.move.slots:
                cast["witness"] = best(onlookers, lore.tied(cast["place"], onlookers))
        return staged
