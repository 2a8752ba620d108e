"""Fights: played out a turn at a time, and solved exactly for a duel."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from generator.chance.cards import Card
from generator.chance.seeds import Stream
from generator.systems.contract import Record, Rulings
from generator.systems.fights import Odds, likely_rounds, simulate
from generator.systems.frps.rules import Test, chance, is_up, score, track

_ROLLS = tuple(product(range(1, 7), repeat=3))


class Fighter(NamedTuple):
    """`health` is each state that further hits will bring, and `fighting` the score in those that can still fight.

    `spells` are cast first, one a turn. `warded` is the least that clubs are rolled against.
    """

    name: str
    health: tuple[str, ...]
    fighting: tuple[int, ...]
    shoots: bool = False
    spells: tuple[Card, ...] = ()
    magic: int = 0
    resistance: int = 0
    warded: int = 0


class Turn(NamedTuple):
    """`hit` is who was hit, if anyone, and `health` what that left them. Fighters are given by place."""

    round: int
    by: int
    at: int
    card: Card | None
    test: Test
    dice: tuple[int, ...]
    hit: int | None
    health: str


def fighter_of(record: Record, rulings: Rulings, inside: bool = False) -> Fighter:
    way = track(record["abilities"]["fighting"], rulings)
    health = way[way.index(record["health"]) :]
    scores = (
        score(record | {"health": state}, "fighting", rulings, inside) for state in health if is_up(state, rulings)
    )
    return Fighter(record["name"], health, tuple(scores), magic=record["magic"], resistance=record["resistance"])


def attack(by: Fighter, hits: int, at: Fighter, their_hits: int, turn: int) -> tuple[int, int, bool]:
    """The ability and rating on a fighter's turn, counted from 0, and whether to fail is to be hit."""
    if turn >= len(by.spells):
        return by.fighting[hits], at.fighting[their_hits], not by.shoots
    return by.magic, at.resistance if by.spells[turn].suit == "S" else max(at.fighting[their_hits], at.warded), False


@cache
def _wins(gap: int) -> tuple[bool, ...]:
    return tuple(Test(gap, 0, opposed=True).succeeds(sum(dice)) for dice in _ROLLS)


class Battle:
    """A coin picks the first side. Each round, everyone takes a turn, spreading themselves over the foes left."""

    def __init__(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> None:
        self.fighters = (*party, *foes)
        self._size = len(party)

    def play(self, stream: Stream, log: list[Turn] | None = None) -> tuple[bool, bool, int]:
        """Whether the party won, whether one of them fell, and the rounds that it took."""
        fighters, random = self.fighters, stream.random
        hits = [0] * len(fighters)
        party, foes = list(range(self._size)), list(range(self._size, len(fighters)))
        order = ((party, foes), (foes, party)) if stream.coin() else ((foes, party), (party, foes))
        rounds = 0
        while True:
            for ours, theirs in order:
                for place, by in enumerate(ours[:]):
                    at = theirs[place % len(theirs)]
                    ability, rating, risky = attack(fighters[by], hits[by], fighters[at], hits[at], rounds)
                    roll = int(random() * 216)
                    hit = at if _wins(ability - rating)[roll] else by if risky else None
                    if log is not None:
                        card = next(iter(fighters[by].spells[rounds:]), None)
                        health = "" if hit is None else fighters[hit].health[hits[hit] + 1]
                        log.append(
                            Turn(rounds + 1, by, at, card, Test(ability, rating, True), _ROLLS[roll], hit, health)
                        )
                    if hit is not None:
                        hits[hit] += 1
                        if hits[hit] == len(fighters[hit].fighting):
                            side = ours if hit == by else theirs
                            side.remove(hit)
                            if not side:
                                return bool(party), len(party) < self._size, rounds + 1
            rounds += 1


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
