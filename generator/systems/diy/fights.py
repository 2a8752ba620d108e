"""A fight between two sides, by a house rule made of ordinary conflicts, and foes tuned to a party."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from generator.chance.seeds import Stream
from generator.systems.contract import THREATS, Encounter, Fight, Record, Rulings
from generator.systems.diy.people import as_stored, complete_person, fighting_die, is_out, sides, weapon_in, weapon_of
from generator.systems.diy.rules import LADDER, ORDINARY, PHYSICAL, STONES, Die, chance, target_of
from generator.systems.night import aims_of
from generator.words import percent

_BEST_DIE = {"minion": 10, "lieutenant": 10, "boss": 12}
_NEAR_ENOUGH = 0.04
_WORTH_SAYING = 0.055


class Pairing(NamedTuple):
    """One character's conflict, with places in the party and among the foes. `helpers` is counted in `die`."""

    character: int
    die: Die
    helpers: int
    foes: Sequence[int]
    target: float

    @classmethod
    def of(cls, character: int, own: Die, helpers: int, foes: Sequence[int], targets: Sequence[float]) -> "Pairing":
        return cls(character, Die(own.sides, own.bonus + helpers), helpers, foes, target_of(targets[at] for at in foes))


def pair_off(party: Sequence[Die], foes: Sequence[float]) -> list[Pairing]:
    """Strongest against strongest, going round the smaller side again until everyone has an opponent.

    Foes who share a character add up. Characters who share a foe get +1 for each companion.
    """
    ours = sorted(range(len(party)), key=lambda at: (-party[at].average, party[at]))
    theirs = sorted(range(len(foes)), key=lambda at: -foes[at])
    pairings = []
    for turn, at in enumerate(ours):
        first = turn % len(theirs)
        share, helpers = theirs[first :: len(ours)], len(ours[first :: len(theirs)]) - 1
        pairings.append(Pairing.of(at, party[at], helpers, share, foes))
    return pairings


def needed(characters: int) -> int:
    """The successes that win a fight: at least half."""
    return (characters + 1) // 2


def chance_to_win(chances: Sequence[Fraction]) -> Fraction:
    ways, total = [1], 1  # The ways to get each number of successes.
    for each in chances:
        hits, misses = each.numerator, each.denominator - each.numerator
        ways = [same * misses + fewer * hits for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
        total *= each.denominator
    return Fraction(sum(ways[needed(len(chances)) :]), total)


def fight_chance(party: Sequence[Die], foes: Sequence[float], rulings: Rulings) -> Fraction:
    """The exact chance that a party with these dice beats foes with these averages."""
    return chance_to_win([chance(pairing.die, pairing.target, rulings) for pairing in pair_off(party, foes)])


def _refitted(foe: Record, die: Die) -> Record:
    """The same foe, made to fight with that die."""
    best = max(PHYSICAL, key=lambda stat: sides(foe, stat))
    stats = {stat: f"d{die.sides if stat == best else min(die.sides, sides(foe, stat))}" for stat in PHYSICAL}
    foe = foe | {"stats": foe["stats"] | stats}
    if weapon_of(foe) and not die.bonus:
        foe |= {"gear": [item for item in foe["gear"] if weapon_in([item]) == "none"], "weapon": "none"}
    return as_stored(complete_person(foe))


def _refits(foe: Record, fixed: bool) -> Iterator[tuple[int, Die]]:
    """Each die that a foe might plausibly fight with, and how far it is from the one rolled."""
    own = fighting_die(foe)
    if fixed:
        yield 0, own
        return
    most = max(own.sides, _BEST_DIE[foe.get("rank", "boss")])
    can_disarm = weapon_of(foe) in foe["gear"]
    for size, bonus in product(LADDER, (1, 0) if can_disarm else (own.bonus,)):
        if size <= most:
            yield abs(size - own.sides) + 2 * (own.bonus - bonus + (size < ORDINARY)), Die(size, bonus)


def _line_ups(size: int, fight: Fight) -> Iterable[tuple[tuple[Die, ...], Die, int]]:
    """The leader (if any), the followers' die and their number, with the least changed and best matched first."""
    villain = fight.villain
    leaders = [(2 * strain, (die,)) for strain, die in _refits(villain, fight.fixed_villain)] if villain else [(0, ())]
    usual = max(1, size - 1) if villain else size
    ranked = [
        # Followers who outfight their leader are a last resort.
        (strain + more + abs(count - usual) + 4 * any(die.average > own.average for own in leader), leader, die, count)
        for (strain, leader), (more, die) in product(leaders, _refits(fight.follower, fight.fixed_follower))
        for count in fight.numbers(2 * size + 1)
    ]
    return (line_up[1:] for line_up in sorted(ranked))


class _Trial(NamedTuple):
    """One line-up's exact odds. `failures` has, for each character, the chance of each number of failures so far."""

    leader: tuple[Die, ...]
    die: Die
    followers: int
    wins: Fraction
    failures: list[list[float]]
    death: float


def night(party: Sequence[Record], fights: Sequence[Fight], rulings: Rulings, stream: Stream) -> list[Encounter]:
    """The party comes with the stones that it has now. A lost fight costs stones and the aim, but the night goes on."""
    members = [member for member in party if not is_out(member)] or [m | {"hit_points": STONES} for m in party]
    failures, encounters = [[1.0] for _ in members], []
    for fight, aim in zip(fights, aims_of([fight.threat for fight in fights]), strict=True):
        best = _best(members, failures, fight, aim.death, rulings)
        failures, odds = best.failures, _odds(len(members), best)
        if abs(best.wins - THREATS[fight.threat]) > _WORTH_SAYING:
            odds += f" No plausible foes come nearer to {fight.threat} ({percent(THREATS[fight.threat])})."
        villain = _refitted(fight.villain, best.leader[0]) if fight.villain else None
        follower = _refitted(fight.follower, best.die)
        encounters.append(Encounter(villain, follower, best.followers, float(best.wins), odds, best.death))
    return encounters


def _best(
    members: Sequence[Record], failures: Sequence[list[float]], fight: Fight, most_death: float, rulings: Rulings
) -> _Trial:
    """The least changed foes that are safe enough and near enough to the threat, or else the nearest."""
    dice, cost = list(map(fighting_die, members)), rulings["failure_cost"]
    chance_of = cache(lambda die, target: chance(die, target, rulings))
    tried = []
    for leader, die, count in _line_ups(len(dice), fight):
        pairings = sorted(pair_off(dice, [own.average for own in leader] + [die.average] * count))
        chances = [chance_of(pairing.die, pairing.target) for pairing in pairings]
        after = [_one_more(before, float(success)) for before, success in zip(failures, chances, strict=True)]
        survivals = (
            1 - sum(likely for times, likely in enumerate(own) if times * cost >= member["hit_points"])
            for own, member in zip(after, members, strict=True)
        )
        trial = _Trial(leader, die, count, chance_to_win(chances), after, float(1 - prod(survivals)))
        # It is a poor fight in which somebody cannot win, or nobody can lose, however near its chance is.
        miss = abs(float(trial.wins) - THREATS[fight.threat]) + _NEAR_ENOUGH * (not all(chances) or trial.wins == 1)
        tried.append(((max(0, trial.death - most_death), miss), trial))
        if trial.death <= most_death and miss < _NEAR_ENOUGH:
            break
    return min(tried, key=lambda found: found[0])[1]


def _one_more(failures: Sequence[float], success: float) -> list[float]:
    """The chance of each number of failures, after one more conflict."""
    return [same * success + fewer * (1 - success) for same, fewer in zip([*failures, 0], [0, *failures], strict=True)]


def _odds(size: int, trial: _Trial) -> str:
    how = "its one roll" if size == 1 else f"{needed(size)} of its {size} rolls"
    wins = f"The party wins {percent(trial.wins)} of the time, needing {how} to succeed"
    if not trial.death:
        return f"{wins}. Nobody has few enough stones to die."
    return f"{wins}, and someone has lost a last stone by the end {percent(trial.death)} of the time."
