"""The villain's plan: a chain of moves, each of which gives what the next one needs."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from generator.adventures.composing.lore import Entry, Lore
from generator.adventures.composing.moves import AHEAD, MADE, ROLES, Library, Move
from generator.chance.seeds import Stream
from generator.words import fold

#: How many chains are drawn, of which the one that fits the world best is kept.
_DRAWS = 6
#: How much more often a move is drawn if it suits the villain's method, and if the GM wrote it.
_SUITED, _OWN = 2, 4


class Link(NamedTuple):
    """A move, with who and what stands in each of its slots."""

    move: Move
    cast: Mapping[str, Entry]
    made: bool

    @property
    def host(self) -> Entry:
        """Whom the characters meet in its scene."""
        return self.cast[self.move.part.all("who")[0].head if self.made else "mark"]

    @property
    def gained(self) -> Entry:
        return self.cast[self.move.gives.slot]


def plan_chain(lore: Lore, library: Library, length: int, endings: Collection[str], stream: Stream) -> list[Link]:
    """From the first move to the last, whose gain is about one of the `endings`: a person, a place or a thing.

    It is empty if these moves make no such chain in this world.
    """
    drawn = [_Planner(lore, library, endings).chains(length, [], stream.fork(number)) for number in range(_DRAWS)]
    chains = [chain for draw in drawn for chain in islice(draw, 1)]
    return min(chains, key=lambda chain: _faults(chain, lore), default=[])


def _faults(chain: Sequence[Link], lore: Lore) -> int:
    """How badly a chain fits: notes that were asked for and are left out, and scenes that share a place."""
    used = {entry for link in chain for slot, entry in link.cast.items() if slot != "witness"}
    left_out = sum(not entry.distance and entry not in used for entry in (*lore.bystanders, *lore.places, *lore.things))
    # A move that needs a way into a place is bound to be made there.
    free = [link for link in chain if not link.move.needs or link.move.needs.slot != "place"]
    return 3 * left_out + len(free) - len({link.cast["place"] for link in free})


class _Planner:
    """Searches for chains of moves that the world can be cast in."""

    def __init__(self, lore: Lore, library: Library, endings: Collection[str]) -> None:
        self._endings = endings
        self._lore, self._library, self._moves = lore, library, library.moves
        self._method = fold(lore.villain.fact("method"))
        self._marks = [person for person in lore.bystanders if person not in lore.spared] or lore.bystanders
        #: Moves from which no chain of some length leads back to a start.
        self._dead_ends: set[tuple[Move, int]] = set()

    def chains(self, length: int, later: list[Link], stream: Stream) -> Iterator[list[Link]]:
        """Chains that end with the `later` links. They are built backwards, since the goal decides the last move."""
        left = length - len(later)
        if not left:
            yield later
            return
        moves = [move for move in self._moves if self._fits(move, left, later)]
        weights = [self._weight(move) for move in moves]
        while moves:
            at = stream.weighted(weights)
            move, _ = moves.pop(at), weights.pop(at)
            if cast := self._cast(move, later, stream):
                # At least two moves have been made, so that there is a trail to follow.
                ahead = not later or (len(later) == 1 and left > 2 and move.has(AHEAD) and stream.below(4) > 0)
                if ahead or move.has(MADE):
                    yield from self.chains(length, [Link(move, cast, not ahead), *later], stream)
                    self._dead_ends.add((move, left))

    def _fits(self, move: Move, left: int, later: Sequence[Link]) -> bool:
        if (move.needs is None) != (left == 1) or (move, left) in self._dead_ends:
            return False
        if not later:
            can_end = bool(self._library.part("gain", move.gives.name).all("last"))
            return can_end and move.has(AHEAD) and ROLES[move.gives.slot] in self._endings
        needs = later[0].move.needs
        # A plan that gains the same thing twice goes round in a circle.
        return bool(needs and needs.name == move.gives.name and all(k.move.gives.name != needs.name for k in later))

    def _weight(self, move: Move) -> int:
        words = [word.strip() for word in fold(move.part.text("suits")).split(",") if word.strip()]
        suited = any(re.search(rf"\b{re.escape(word)}", self._method) for word in words)
        return (_SUITED if suited else 1) * (_OWN if move.part in self._library.own else 1)

    def _cast(self, move: Move, later: Sequence[Link], stream: Stream) -> dict[str, Entry] | None:
        """Fills a move's slots, starting from what the next move needs. Nothing, if the world has nobody to suit."""
        lore, cast = self._lore, dict[str, Entry]()
        if later and (needs := later[0].move.needs):
            cast[move.gives.slot] = later[0].cast[needs.slot]
        # A plan that works on one person again and again could have got what it wanted by asking.
        if sum(link.gained is cast.get(move.gives.slot) for link in later) > 1:
            return None
        taken = Counter(entry for link in later for entry in link.cast.values())
        worked_on = [link.cast.get(slot) for link in later for slot in ("mark", "pawn")]
        for slot in ("thing", "mark", "place", "pawn", "witness"):
            if slot not in move.slots:
                continue
            able = self._able(move, slot, cast, is_last=not later)
            if slot in cast:
                able = [entry for entry in able if entry is cast[slot]]
            else:
                is_keeper = slot == "mark" and ("thing" in cast or ("place" in cast and self._breaks_in(move)))
                barred = [*cast.values(), *(() if slot == "witness" or is_keeper else worked_on)]
                able = [entry for entry in able if entry not in barred]
            if not able:
                return None
            liked, reuse = self._liked(move, slot, cast), 6 if slot == "place" else 2
            costs = {e: reuse * taken[e] - 5 * (e in liked) + (e.distance or -4) + stream.below(3) for e in able}
            cast[slot] = min(stream.shuffled(able), key=costs.__getitem__)
        if self._breaks_in(move) and "mark" in cast and not lore.belongs(cast["mark"], cast["place"]):
            return None
        return cast if "want" not in move.slots or cast.get("mark", lore.lair).fact("want") else None

    def _able(self, move: Move, slot: str, cast: Mapping[str, Entry], is_last: bool) -> Sequence[Entry]:
        """Those who can stand in a slot without contradicting their notes."""
        lore, thing = self._lore, cast.get("thing")
        must_be_wanted = is_last and slot == move.gives.slot
        if slot == "thing":
            return [entry for entry in lore.takeable if not must_be_wanted or entry in lore.wanted]
        if slot == "place":
            kept_at = thing and move.gives.slot == "thing" and lore.home_of(thing)
            places = [kept_at] if kept_at else [p for p in lore.places if not must_be_wanted or p in lore.wanted]
            return [place for place in places if place.can_be_shut or "shut" not in self._asked(move, slot)]
        if slot == "witness":
            return lore.bystanders
        keeper = lore.keeper_of(thing) if thing and slot == "mark" else None
        people, asked = [keeper] if keeper else self._marks, self._asked(move, slot)
        if "foe" in asked and not lore.sequel and not keeper:
            people = [person for person in people if person in lore.foes] or people
        barred = [*lore.foes * ("no foe" in asked), *lore.beholden * ("no foe" in asked or "unknown" in asked)]
        if slot == "pawn" and "absent" in asked:
            barred += lore.tied(cast["place"], people)  # Nobody can be impersonated where they are to be found.
        return [person for person in people if person not in barred]

    def _liked(self, move: Move, slot: str, cast: Mapping[str, Entry]) -> Sequence[Entry]:
        """Those whom the notes tie to what is in the move already."""
        lore = self._lore
        if slot == "place":
            whose = cast.get("mark") or cast.get("pawn")
            return lore.tied(whose, lore.places) if whose else ()
        if slot == "mark":
            return lore.tied(cast["place"], lore.bystanders) if "place" in cast else ()
        return [person for entry in cast.values() for person in lore.tied(entry, lore.bystanders)]

    def _breaks_in(self, move: Move) -> bool:
        return "shut" in self._asked(move, "place")

    def _asked(self, move: Move, slot: str) -> list[str]:
        """What the move, and its gains that are about this slot, ask of whoever or whatever stands in it."""
        gains = [gain.name for gain in (move.needs, move.gives) if gain and gain.slot == slot]
        parts = [self._library.part("gain", name) for name in gains] + [move.part] * (slot == "mark")
        return [fold(part.text("only")) for part in parts]
