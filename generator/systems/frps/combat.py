"""Fights: played out a turn at a time, and solved exactly for a duel."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, product
from typing import NamedTuple

from generator.chance.cards import Card
from generator.chance.seeds import Stream
from generator.systems.contract import Record, Rulings
from generator.systems.fights import Odds, likely_rounds, simulate
from generator.systems.frps.rules import Test, chance, is_up, score, track
from generator.systems.frps.spells import harm, is_weak

_ROLLS = tuple(product(range(1, 7), repeat=3))


class Fighter(NamedTuple):
    """`health` is each state that further hits will bring, and `fighting` the score in those that can still fight.

    `spells` are cast first, one a turn. `warded` is the least that clubs are rolled against, and `unhurt` is the
    Fighting that face spades go by.
    """

    name: str
    health: tuple[str, ...]
    fighting: tuple[int, ...]
    shoots: bool = False
    spells: tuple[Card, ...] = ()
    magic: int = 0
    resistance: int = 0
    warded: int = 0
    unhurt: int = 3


class Turn(NamedTuple):
    """`hit` is who was hit, if anyone, leaving them with that `health` and `affliction`. Fighters go by place."""

    round: int
    by: int
    at: int
    card: Card | None
    test: Test
    dice: tuple[int, ...]
    hit: int | None
    health: str
    affliction: str = ""


def fighter_of(record: Record, rulings: Rulings, inside: bool = False) -> Fighter:
    way = track(record["abilities"]["fighting"], rulings)
    health = way[way.index(record["health"]) :]
    scores = (
        score(record | {"health": state}, "fighting", rulings, inside) for state in health if is_up(state, rulings)
    )
    magic, resistance, unhurt = record["magic"], record["resistance"], record["abilities"]["fighting"]
    return Fighter(record["name"], health, tuple(scores), magic=magic, resistance=resistance, unhurt=unhurt)


def attack(by: Fighter, hits: int, at: Fighter, their_hits: int, turn: int) -> tuple[int, int, bool]:
    """The ability and rating on a fighter's turn, counted from 0, and whether to fail is to be hit."""
    if turn >= len(by.spells):
        return by.fighting[hits], at.fighting[their_hits], not by.shoots
    return by.magic, at.resistance if by.spells[turn].suit == "S" else max(at.fighting[their_hits], at.warded), False


@cache
def _wins(gap: int) -> tuple[bool, ...]:
    return tuple(Test(gap, 0, opposed=True).succeeds(sum(dice)) for dice in _ROLLS)


class Party(NamedTuple):
    """How the party comes out of a fight: by place, the hits that each has taken and the turns that each has had."""

    hits: Sequence[int] = ()
    turns: Sequence[int] = ()
    #: Those who are out of the fighting.
    down: frozenset[int] = frozenset()


class Battle:
    """A coin picks the first side. Each round, everyone takes a turn, spreading themselves over the foes left.

    `orders` give some attackers a target, each by place. `rulings` are needed only if someone casts a face card.
    """

    def __init__(
        self,
        party: Sequence[Fighter],
        foes: Sequence[Fighter],
        orders: Mapping[int, int] | None = None,
        rulings: Rulings | None = None,
    ) -> None:
        self.fighters = (*party, *foes)
        self._size, self._orders, self._rulings = len(party), orders, rulings or {}

    def play(self, stream: Stream, log: list[Turn] | None = None) -> tuple[bool, bool, int]:
        """Whether the party won, whether one of them fell, and the rounds that it took."""
        won, rounds, party = self.play_from(Party(), stream, log)
        return won, bool(party.down), rounds

    def play_to_death(self, stream: Stream) -> tuple[bool, bool, int]:
        """The same, but for whether one of the party died."""
        won, rounds, party = self.play_from(Party(), stream)
        return won, self.has_dead(party), rounds

    def has_dead(self, party: Party) -> bool:
        return any(self.fighters[place].health[party.hits[place]] == "dead" for place in party.down)

    def play_from(
        self,
        before: Party,
        stream: Stream,
        log: list[Turn] | None = None,
        party_first: bool | None = None,
        most_rounds: int = -1,
    ) -> tuple[bool, int, Party]:
        """Whether a party in that state won, the rounds that it took, and the state that it is left in."""
        size, count = self._size, len(self.fighters)
        hits = [*before.hits, *[0] * (count - len(before.hits))]
        turns = [*before.turns, *[0] * (count - len(before.turns))]
        party, foes = [place for place in range(size) if place not in before.down], list(range(size, count))
        party_first = stream.coin() if party_first is None else party_first
        order = ((party, foes), (foes, party)) if party_first else ((foes, party), (party, foes))
        comas: list[int] = []
        rounds = 0
        while party and foes and rounds != most_rounds:
            rounds += 1
            for ours, theirs in order:
                if party and foes:
                    self._take_turns(ours, theirs, hits, turns, comas, stream, log, rounds)
        return not foes, rounds, Party(hits[:size], turns[:size], frozenset(range(size)).difference(party))

    def _take_turns(
        self,
        ours: list[int],
        theirs: list[int],
        hits: list[int],
        turns: list[int],
        comas: list[int],
        stream: Stream,
        log: list[Turn] | None,
        number: int,
    ) -> None:
        """Everyone on one side has a turn. Those who fall are taken from their side."""
        fighters, random, orders = self.fighters, stream.random, self._orders
        for place, by in enumerate(ours[:]):
            fighter, turn = fighters[by], turns[by]
            turns[by] += 1
            card = fighter.spells[turn] if turn < len(fighter.spells) else None
            at = theirs[place % len(theirs)]
            if orders and orders.get(by) in theirs:
                at = orders[by]
            elif card and card.is_face:
                at = self._prey(by, at, theirs, hits, comas)
            if at in comas:
                ability, rating, risky = fighter.magic, fighters[at].resistance, False
            else:
                ability, rating, risky = attack(fighter, hits[by], fighters[at], hits[at], turn)
            roll = int(random() * 216)
            hit = at if _wins(ability - rating)[roll] else by if risky else None
            affliction = ""
            if hit is not None:
                if card and card.is_face:
                    affliction = self._afflict(card, hit, hits, comas)
                else:
                    hits[hit] += 1
                side = ours if hit == by else theirs
                if (hits[hit] >= len(fighters[hit].fighting) or affliction == "coma") and hit in side:
                    side.remove(hit)
            if log is not None:
                health = "" if hit is None else fighters[hit].health[hits[hit]]
                log.append(
                    Turn(number, by, at, card, Test(ability, rating, True), _ROLLS[roll], hit, health, affliction)
                )
            if not ours or not theirs:
                return

    def _state(self, place: int, hits: Sequence[int], comas: Sequence[int]) -> Record:
        """As much of a fighter's record as a spell looks at."""
        fighter = self.fighters[place]
        state = {"health": fighter.health[hits[place]], "abilities": {"fighting": fighter.unhurt}}
        return state | ({"affliction": "coma"} if place in comas else {})

    def _prey(self, by: int, usual: int, standing: Sequence[int], hits: Sequence[int], comas: Sequence[int]) -> int:
        """Whom a face spade would harm most: someone in a coma, or else someone weak."""
        helpless = (place for place in comas if (place < self._size) != (by < self._size))
        weak = (place for place in standing if is_weak(self._state(place, hits, comas)))
        return next(chain(helpless, weak), usual)

    def _afflict(self, card: Card, place: int, hits: list[int], comas: list[int]) -> str:
        """Applies a face card that has worked, and returns any affliction that it brings."""
        changes = harm(card, self._state(place, hits, comas), self._rulings)
        if "health" in changes:
            hits[place] = self.fighters[place].health.index(changes["health"])
        if changes.get("affliction") == "coma":
            comas.append(place)
        elif "affliction" in changes and place in comas:
            comas.remove(place)
        return changes.get("affliction") or ""


def fight_odds(party: Sequence[Fighter], foes: Sequence[Fighter], seed: str | None = None) -> Odds:
    """Exact between two, and otherwise simulated. Its `death` is the chance that one of the party falls."""
    return duel_odds(party[0], foes[0]) if len(party) == len(foes) == 1 else simulate(Battle(party, foes).play, seed)


def duel_odds(one: Fighter, other: Fighter) -> Odds:
    """Exact, for the first of the two."""
    lengths: dict[int, float] = defaultdict(float)
    wins = (_opener_wins(one, other, lengths) + 1 - _opener_wins(other, one, lengths)) / 2
    return Odds(wins, 1 - wins, *likely_rounds(lengths))


def _opener_wins(first: Fighter, second: Fighter, lengths: dict[int, float]) -> Fraction:
    """The chance that whoever rolls first wins. How likely each round is to be the last is added to `lengths`."""
    pair = (first, second)
    last_spell = max(len(first.spells), len(second.spells))

    def over(hits: tuple[int, int]) -> bool:
        return hits[0] == len(first.fighting) or hits[1] == len(second.fighting)

    def turn(hits: tuple[int, int], by: int, number: int) -> Iterator[tuple[tuple[int, int], Fraction]]:
        ability, rating, risky = attack(pair[by], hits[by], pair[1 - by], hits[1 - by], number)
        lands = chance(Test(ability, rating, opposed=True))
        yield (hits[0] + by, hits[1] + 1 - by), lands
        yield (hits[0] + 1 - by, hits[1] + by) if risky else hits, 1 - lands

    @cache
    def after_round(hits: tuple[int, int], number: int) -> dict[tuple[int, int], Fraction]:
        ends: dict[tuple[int, int], Fraction] = {}
        for halfway, likely in turn(hits, 0, number):
            for end, then in [(halfway, Fraction(1))] if over(halfway) else turn(halfway, 1, number):
                ends[end] = ends.get(end, 0) + likely * then
        return ends

    @cache
    def wins(hits: tuple[int, int], number: int) -> Fraction:
        if over(hits):
            return Fraction(hits[0] < len(first.fighting))
        ends = dict(after_round(hits, number))
        # Once the spells are spent, a round of two misses starts the same round again.
        again = ends.pop(hits, 0) if number == last_spell else 0
        return sum((p * wins(end, min(number + 1, last_spell)) for end, p in ends.items()), Fraction(0)) / (1 - again)

    going, number = {(0, 0): 1.0}, 0
    while sum(going.values()) > 1e-6:
        before, going = going, defaultdict(float)
        for hits, share in before.items():
            for end, likely in after_round(hits, min(number, last_spell)).items():
                if over(end):
                    lengths[number + 1] += share * float(likely)
                else:
                    going[end] += share * float(likely)
        number += 1
    return wins((0, 0), 0)


def odds_told(odds: Odds, rulings: Rulings, alone: str = "") -> str:
    """`Odds.death` is the chance that someone falls, which is death only where the disabled fight on."""
    falls = "dies" if rulings["disabled_fight_on"] else "is disabled"
    told = odds.told(f"{alone} wins", falls) if alone else odds.told(death=f"someone in it {falls}")
    return told if rulings["disabled_fight_on"] else f"{told} Nobody dies unless the fallen are struck again."
