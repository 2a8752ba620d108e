"""Foes made into a given threat: by their number, then the followers' Fighting, then the villain's."""

from collections.abc import Sequence

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems import fights
from generator.systems.contract import Encounter, Record, Rulings
from generator.systems.frps.combat import Battle, Fighter, duel_odds, fighter_of, odds_told
from generator.systems.frps.records import as_saved

_NEAR = 0.04


def _with_fighting(record: Record, fighting: int) -> Record:
    return record | {"abilities": record["abilities"] | {"fighting": fighting}}


def tune(
    party: Sequence[Record], villain: Record | None, follower: Record, threat: str, rulings: Rulings, stream: Stream
) -> Encounter:
    """Everyone is taken unhurt, as when an adventure begins, and without their cards, which change daily."""

    def unhurt(record: Record) -> Fighter:
        return fighter_of(record | {"health": "healthy"}, rulings)

    def foes_at(setting: fights.Setting) -> list[Fighter]:
        number, training, greatness = setting
        leader = [unhurt(_with_fighting(villain, greatness))] if villain else []
        return leader + [unhurt(_with_fighting(follower, training))] * number

    heroes = [unhurt(member) for member in party if member["health"] != "dead"]
    if not heroes:
        raise Refusal("everyone in this party is dead", remedy="name a living character")
    cap = rulings["ability_cap"]
    own = max(1, min(cap, villain["abilities"]["fighting"])) if villain else 1
    levers = [
        range(0 if villain else 1, 3 * len(heroes) + 2),
        range(1, cap),
        range(1, cap + 1) if villain else range(1, 2),
    ]
    # Followers who are a little worse than the party come in about its numbers.
    likely = sum(hero.fighting[0] for hero in heroes) / len(heroes) - (threat != "deadly")
    matched, found = max(levers[0][0], len(heroes) - bool(villain)), []
    aim = fights.Aim.of(threat, lethal=rulings["disabled_fight_on"])
    # A point of Fighting is a big step, so a search can stall. Small fights are cheap enough to start again.
    for training in sorted(levers[1], key=lambda score: abs(score - likely))[: max(1, 16 // len(heroes))]:
        start = (matched, training, own)
        setting, odds = fights.tune(lambda at: Battle(heroes, foes_at(at)).play, levers, start, aim, stream)
        fault = too_deadly, gap, _ = aim.fault(float(odds.chance), float(odds.death))
        found.append((fault, setting, odds))
        if gap <= _NEAR and not too_deadly:
            break
    _, setting, odds = min(found)
    number, training, greatness = setting
    if len(heroes) == len(foes_at(setting)) == 1:
        odds = duel_odds(heroes[0], foes_at(setting)[0])
    told = odds_told(odds, rulings)
    if any(record["mage"] for record in (*party, villain or follower)):
        told += " Spells are not counted."
    if any(member["health"] != "healthy" for member in party):
        told += " Present wounds are not counted."
    leader = as_saved(_with_fighting(villain, greatness), rulings) if villain else None
    return Encounter(leader, as_saved(_with_fighting(follower, training), rulings), number, float(odds.chance), told)
