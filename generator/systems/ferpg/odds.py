"""The odds of a fight: exact between two, and otherwise simulated."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from generator.systems.ferpg.combat import Battle, Fighter
from generator.systems.ferpg.rules import Rules, blows
from generator.systems.fights import Odds, likely_rounds, simulate


def fight_odds(party: Sequence[Fighter], foes: Sequence[Fighter], rules: Rules, seed: str | None = None) -> Odds:
    if len(party) == len(foes) == 1:
        return duel_odds(party[0], foes[0], rules)
    return simulate(Battle(party, foes, rules).play, seed)


def duel_odds(hero: Fighter, foe: Fighter, rules: Rules) -> Odds:
    dealt, taken = Counter(blows(rules, foe.defence, hero.weapon)), Counter(blows(rules, hero.defence, foe.weapon))
    chance = _chance(hero.hit_points, foe.hit_points, dealt, taken)
    ends, before = {}, 1.0
    both = zip(_standing(hero.hit_points, taken), _standing(foe.hit_points, dealt), strict=True)
    for number, (ours, theirs) in enumerate(both, 1):
        ends[number], before = before - ours * theirs, ours * theirs
        if before < 1e-9:
            break
    return Odds(chance, 1 - chance, *likely_rounds(ends))


def _chance(ours: int, theirs: int, dealt: Counter[int], taken: Counter[int]) -> Fraction:
    """Work up from the last hit point, as if both struck at once: if both would fall, the round's coin decides.

    A round of two misses changes nothing, so it is left out. Every other round divides by `decisive` and costs a
    hit point, so all chances are whole multiples of 1 / `certain`. Whole numbers are far quicker than fractions.
    """
    decisive = dealt.total() * taken.total() - dealt[0] * taken[0]
    certain = 2 * decisive ** (ours + theirs)
    hits, wounds = ([(damage, ways) for damage, ways in side.items() if damage] for side in (dealt, taken))
    wins = [[certain // 2] + [0] * theirs]  # By our hit points, then by theirs.
    for mine in range(1, ours + 1):
        row = [certain]
        after_reply: list[int] = []
        for other in range(theirs + 1):
            wounded = sum(ways * wins[max(0, mine - damage)][other] for damage, ways in wounds)
            if other:
                hitting = sum(ways * after_reply[max(0, other - damage)] for damage, ways in hits)
                row.append((hitting + dealt[0] * wounded) // decisive)
            after_reply.append(wounded + taken[0] * row[other])
        wins.append(row)
    return Fraction(wins[ours][theirs], certain)


def _standing(hit_points: int, taken: Counter[int]) -> Iterator[float]:
    """The chance of still standing after one attack, after two, and so on."""
    lost = [1.0] + [0.0] * (hit_points - 1)
    shares = [(damage, ways / taken.total()) for damage, ways in taken.items()]
    while True:
        lost = [sum(share * lost[at - damage] for damage, share in shares if damage <= at) for at in range(hit_points)]
        yield sum(lost)
