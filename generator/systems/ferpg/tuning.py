"""Foes made into a given threat: first by their number, then by the followers' scores, then by the villain's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems.contract import Encounter, Fight, Record, Rulings
from generator.systems.ferpg.character import as_saved, complete, hit_points_left, main_job
from generator.systems.ferpg.combat import Battle, Fighter, fighter_of
from generator.systems.ferpg.rules import TOP_SCORE, Rules
from generator.systems.fights import Setting
from generator.systems.night import MOST_DEATH, Plan, tune_night
from generator.words import counted

#: By rank, the least that a main job may become, and the most that any score may.
_PLAUSIBLE = {"minion": (2, 8), "lieutenant": (3, 10), "boss": (4, TOP_SCORE)}
#: Roughly the foes' might as a share of the party's. It is only where the search starts.
_MIGHT = {"easy": 0.1, "moderate": 0.25, "fair": 0.8, "deadly": 1.1}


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


def night(party: Sequence[Record], fights: Sequence[Fight], rulings: Rulings, stream: Stream) -> list[Encounter]:
    """The party starts at full health, as it does each adventure, and nobody heals between the fights."""
    rules = Rules.of(rulings)
    heroes = [fighter_of(member | {"damage": 0}, rules) for member in party if member.get("fate") != "dead"]
    if not heroes:
        raise Refusal("everyone in this party is dead", remedy="name a living character")
    fresh: Sequence[int] = [hero.hit_points for hero in heroes]
    return tune_night(fights, fresh, lambda fight: _plans(heroes, fight, rulings), stream)


def _plans(heroes: Sequence[Fighter], fight: Fight, rulings: Rulings) -> Iterator[Plan[Sequence[int]]]:
    """If no foes are weak enough, the last resort is a villain who comes to the fight hurt."""
    rules, follower = Rules.of(rulings), {"rank": "minion"} | fight.follower
    followers = {0: follower} if fight.fixed_follower else _ladder(follower, rulings)
    if not fight.villain:
        yield _plan(heroes, {}, followers, fight, rules)
        return
    villain: Record = {key: value for key, value in fight.villain.items() if key != "fate"} | {"damage": 0}
    villains = {0: villain} if fight.fixed_villain else _ladder(villain, rulings)
    yield _plan(heroes, villains, followers, fight, rules)
    weakest = villains[min(villains)]
    hurt = {-damage: weakest | {"damage": damage} for damage in range(weakest["hit_points"])}

    def remark(setting: Setting, death_in: object) -> str:
        left = counted(hit_points_left(hurt[setting[2]]), "hit point")
        return f"That counts on the villain starting hurt, with only {left} left." if setting[2] else ""

    yield _plan(heroes, hurt, followers, fight, rules)._replace(remark=remark)


def _plan(
    heroes: Sequence[Fighter],
    villains: Mapping[int, Record],
    followers: Mapping[int, Record],
    fight: Fight,
    rules: Rules,
) -> Plan[Sequence[int]]:
    """The levers are the number of followers, their step on their ladder, and the villain's step."""

    def fighters_at(setting: Setting) -> list[Fighter]:
        number, training, greatness = setting
        leader = [fighter_of(villains[greatness], rules)] if villains else []
        return leader + [fighter_of(followers[training], rules)] * number

    def foes_at(setting: Setting) -> tuple[Record | None, Record, int]:
        number, training, greatness = setting
        leader = as_saved(villains[greatness]) | {"money": villains[greatness]["money"]} if villains else None
        return leader, as_saved(followers[training if number else 0]), number

    numbers, threat = fight.numbers(3 * len(heroes) + 1), fight.threat
    wanted = _MIGHT[threat] * _might(heroes, rules)
    training = min(followers) // 2 if threat in MOST_DEATH else 0  # Two weak foes make a better fight than one.
    guess = min(numbers, key=lambda number: abs(_might(fighters_at((number, training, 0)), rules) - wanted))
    steps = (range(min(ladder, default=0), max(ladder, default=0) + 1) for ladder in (followers, villains))
    return Plan(
        [numbers, *steps],
        [(guess, training, 0)],
        lambda setting: Battle(heroes, fighters_at(setting), rules).play_from,
        foes_at,
    )
