"""Foes made into a given threat: first by their number, then by the followers' scores, then by the villain's."""

from collections.abc import Sequence
from itertools import cycle, islice

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems import fights
from generator.systems.contract import Encounter, Record, Rulings
from generator.systems.ferpg.character import as_saved, complete, main_job
from generator.systems.ferpg.combat import Battle, Fighter, fighter_of
from generator.systems.ferpg.odds import duel_odds
from generator.systems.ferpg.rules import TOP_SCORE, Rules

#: By rank, the least that a main job may become, and the most that any score may.
_PLAUSIBLE = {"minion": (2, 8), "lieutenant": (3, 10), "boss": (4, TOP_SCORE)}
#: Roughly the foes' might as a share of the party's. It is only where the search starts.
_MIGHT = {"easy": 0.3, "moderate": 0.5, "fair": 0.8, "deadly": 1.1}


def _ladder(record: Record, rulings: Rulings) -> dict[int, Record]:
    """The record with points added or taken, one at a time and from each occupation in turn."""
    least, most = _PLAUSIBLE[record.get("rank", "boss")]
    ladder, stored = {0: record}, as_saved(record)
    for step in (1, -1):
        scores, points = dict(record["occupations"]), 0
        for name in islice(cycle(record["occupations"]), TOP_SCORE * len(scores)):
            if scores[name] < most if step > 0 else scores[name] > (least if name == main_job(record) else 1):
                scores, points = scores | {name: scores[name] + step}, points + step
                ladder[points] = complete(stored | {"occupations": scores}, rulings)
    return ladder


def _might(side: Sequence[Fighter], rules: Rules) -> float:
    """Attacks a round, times the attacks that the side can take."""
    toughness = {fighter: (fighter.hit_points + 2) / float(rules.mean_damage(fighter.defence)) for fighter in set(side)}
    return len(side) * sum(toughness[fighter] for fighter in side)


def tune(
    party: Sequence[Record], villain: Record | None, follower: Record, threat: str, rulings: Rulings, stream: Stream
) -> Encounter:
    """The party is taken at full health, as it is when an adventure begins."""
    rules = Rules.of(rulings)
    heroes = [fighter_of(member | {"damage": 0}, rules) for member in party if member.get("fate") != "dead"]
    if not heroes:
        raise Refusal("everyone in this party is dead", remedy="name a living character")
    followers = _ladder({"rank": "minion"} | follower, rulings)
    villains = _ladder(villain, rulings) if villain else {}

    def foes_at(setting: fights.Setting) -> list[Fighter]:
        number, training, greatness = setting
        leader = [fighter_of(villains[greatness] | {"damage": 0, "fate": ""}, rules)] if villain else []
        return leader + [fighter_of(followers[training], rules)] * number

    numbers = range(0 if villain else 1, 3 * len(heroes) + 2)
    wanted = _MIGHT[threat] * _might(heroes, rules)
    guess = min(numbers, key=lambda number: abs(_might(foes_at((number, 0, 0)), rules) - wanted))
    levers = [numbers, *(range(min(ladder, default=0), max(ladder, default=0) + 1) for ladder in (followers, villains))]

    def fight_at(setting: fights.Setting) -> fights.Fight:
        return Battle(heroes, foes_at(setting), rules).play

    setting, odds = fights.tune(fight_at, levers, (guess, 0, 0), fights.Aim.of(threat), stream)
    number, training, greatness = setting
    if len(heroes) == len(foes_at(setting)) == 1:
        odds = duel_odds(heroes[0], foes_at(setting)[0], rules)
    leader = as_saved(villains[greatness]) | {"money": villains[greatness]["money"]} if villain else None
    return Encounter(leader, as_saved(followers[training if number else 0]), number, float(odds.chance), odds.told())
