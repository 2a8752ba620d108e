"""The rules, the odds and the tuning, below the command line."""

from collections import Counter
from fractions import Fraction

import pytest

from generator.chance.seeds import Stream
from generator.people.records import public_record, read_record
from generator.systems import fights
from generator.systems.contract import THREATS, Context, Fight, Ruleset
from generator.systems.ferpg import GAME
from generator.systems.ferpg.combat import Attack, Battle, Fighter, Rescue, Round, fighter_of
from generator.systems.ferpg.odds import duel_odds
from generator.systems.ferpg.rules import D4s, Rules, hit_point_chances
from generator.systems.night import MOST_DEATH

RULINGS = {name: switch.default for name, switch in GAME.switches.items()}
DICE, TIES, COINS = Rules(), Rules(ties_hit=True), Rules(coins=True)


def person(occupations, kind="character", **more):
    return read_record(
        {"kind": kind, "system": "ferpg", "name": "X", "occupations": occupations, **more}, Ruleset(GAME, RULINGS)
    )


JACK = person({"Detective": "7", "Cop": "3", "Criminal": "2"}, defends_with="cop")


def test_jack_spencer():
    assert (JACK["hit_points"], JACK["money"], JACK["defends_with"], JACK["defence"]) == (12, 700, "Cop", 3)
    assert [throw for throw in DICE.throws if DICE.passes(7, throw)] == [1, 2, 3, 4, 5, 6, 7]
    assert DICE.improvement_chance([7, 3, 2]) == Fraction(25, 96)
    assert GAME.complete(JACK, RULINGS) == JACK == read_record(JACK, Ruleset(GAME, RULINGS))
    assert GAME.blocks(public_record(JACK, GAME), RULINGS) == GAME.blocks(JACK, RULINGS)


@pytest.mark.parametrize(("lowest", "half"), [(1, 1), (2, 1), (3, 1), (5, 2)])
def test_untrained_and_unagile_use_half_the_lowest_score(lowest, half):
    doctor = person({"Doctor": 8, "Professor": 5, "Grocery Clerk": lowest})
    assert doctor["untrained"] == doctor["defence"] == half


def test_attacks():
    assert (DICE.to_hit(8), DICE.hit_chance(8), DICE.mean_damage(8)) == (9, Fraction(1, 3), Fraction(11, 8))
    assert (TIES.hit_chance(8), TIES.mean_damage(8)) == (Fraction(5, 12), Fraction(19, 12))
    rows = [DICE.damage_dice(3, throw) for throw in range(3, 9)]
    assert rows == [None, D4s(1), D4s(1, 2), D4s(1, 2), D4s(2), D4s(2)]
    assert DICE.mean_damage(8, -9) == DICE.hit_chance(8)


def test_coins():
    assert [COINS.chance(score) * 16 for score in range(1, 12)] == [1, 1, 5, 5, 5, 11, 11, 11, 15, 15, 15]
    assert all(COINS.hit_chance(defence) == COINS.chance(12 - defence) for defence in range(1, 12))
    assert [COINS.damage_dice(3, heads) for heads in range(5)] == [None, D4s(1), D4s(1, 2), D4s(2), D4s(2)]


@pytest.mark.parametrize(
    ("method", "expected"), [("standard", (8, 20, 14)), ("safe", (8, 20, 14)), ("risk", (4, 16, 10))]
)
def test_hit_points_by_method(method, expected):
    chances = hit_point_chances(method)
    assert (min(chances), max(chances), sum(total * chance for total, chance in chances.items())) == expected


@pytest.mark.parametrize(("scores", "living"), [((7, 4, 4), 15), ((6, 6, 1), 13), ((5, 2), 7)])
def test_the_gallotis(scores, living):
    occupations = dict(zip("ABC", scores, strict=False))
    assert person(occupations, "villain")["hit_points"] == living
    assert person(occupations, "villain", undead="true")["hit_points"] == living + 5
    assert person(occupations, "villain", undead="true", hit_points="40")["hit_points"] == 40


@pytest.mark.parametrize(("hit_points", "chance"), [(7, 0.630758), (12, 0.326152)])
def test_duels_are_exact(hit_points, chance):
    hero, foe = Fighter("", 12, 3), Fighter("", hit_points, 5)
    assert round(float(duel_odds(hero, foe, DICE).chance), 6) == chance
    assert duel_odds(hero, foe, DICE).chance + duel_odds(foe, hero, DICE).chance == 1


@pytest.mark.parametrize("rules", [DICE, TIES, COINS])
def test_simulation_agrees_with_the_exact_duel(rules):
    hero, foe = Fighter("", 12, 3, weapon=1), Fighter("", 9, 6)
    exact, simulated = duel_odds(hero, foe, rules), fights.simulate(Battle([hero], [foe], rules).play)
    assert 0 < simulated.margin <= 0.01
    assert abs(exact.chance - simulated.chance) < 0.015
    assert abs(exact.rounds - simulated.rounds) <= 1


def test_the_log_obeys_the_rules():
    party = [Fighter("a", 12, 3), Fighter("b", 14, 6, doctor=8), Fighter("c", 8, 2, weapon=2)]
    battle = Battle(party, [Fighter("x", 7, 5), Fighter("y", 7, 5), Fighter("z", 9, 4, marked=True)], DICE)
    stream, seen = Stream("log"), Counter()
    for _ in range(200):
        log, left = [], [fighter.hit_points for fighter in battle.fighters]
        won, death, rounds = battle.play(stream, log)
        for event in log:
            seen[type(event)] += 1
            if isinstance(event, Attack):
                by, at, throw, damage, _ = event
                dice = DICE.damage_dice(battle.fighters[at].defence, throw, battle.fighters[by].weapon)
                assert left[by]
                assert left[at]
                assert (by < 3) != (at < 3)
                assert damage in (dice.totals() if dice else [0])
                assert at == 5 or by >= 3 or not left[5]
                left[at] = max(0, left[at] - damage)
        saved = [event.patient for event in log if isinstance(event, Rescue) and event.saved and left[event.doctor]]
        assert won == any(left[:3]) != any(left[3:])
        assert death == any(not left[place] and place not in saved for place in range(3))
        assert rounds == sum(isinstance(event, Round) for event in log)
    assert seen[Rescue]


@pytest.mark.parametrize("threat", THREATS)
@pytest.mark.parametrize("size", [1, 4, 12])
@pytest.mark.parametrize("led", [True, False])
def test_tuning_reaches_the_threat(threat, size, led):
    party = [person({"A": 7, "B": 4 + place % 3, "C": 2}, defends_with="B") for place in range(size)]
    boss = person({"Baron": 8, "Cop": 5, "Spy": 3}, "villain", rank="boss", defends_with="Cop")
    thug = person({"Thug": 5, "Thief": 2}, "villain", rank="minion", defends_with="Thug")
    fight = GAME.night(party, [Fight(threat, boss if led else None, thug)], RULINGS, Stream("tune"))[0]
    assert (fight.villain is not None) == led
    assert not {"hit_points", "defence", "damage"} & {*fight.follower, *(fight.villain or ())}
    foes = [
        read_record(foe, Ruleset(GAME, RULINGS)) for foe in [fight.villain] * led + [fight.follower] * fight.followers
    ]
    battle = Battle(*([fighter_of(record, DICE) for record in side] for side in (party, foes)), DICE)
    stream = Stream("check")
    wins, deaths, _ = zip(*(battle.play(stream) for _ in range(1500)), strict=True)
    won, died = sum(wins) / 1500, sum(deaths) / 1500
    assert (fight.chance, fight.death) == pytest.approx((won, died), abs=0.06)
    if threat in MOST_DEATH:  # The limit on deaths is reached long before the party is likely to lose.
        assert won > THREATS[threat] - 0.03
        assert MOST_DEATH[threat] / 4 < died <= MOST_DEATH[threat]
    else:
        assert won == pytest.approx(THREATS[threat], abs=0.07)


def test_upkeep_improves_only_the_living():
    party = [person({"A": 1}) | {"name": str(place)} for place in range(5)] + [person({"A": 1}, fate="dead")]
    owed = GAME.upkeep(party, Stream("close"), Context(None, Ruleset(GAME, RULINGS)))
    assert [upkeep.name for upkeep in owed] == list("01234")
    assert {"occupations": {"A": 2}, "hit_points": None, "money": 100} in [upkeep.changes for upkeep in owed]


@pytest.mark.parametrize("switch", ["coins", "ties_hit", "weapon_modifiers"])
def test_printed_rules_follow_the_switches(switch):
    armed, other = JACK | {"weapon_modifier": 1}, RULINGS | {switch: True}
    assert GAME.blocks(armed, RULINGS) != GAME.blocks(armed, other)
    assert GAME.screen(RULINGS) != GAME.screen(other)
    assert (GAME.odds(RULINGS) == GAME.odds(other)) == (switch == "weapon_modifiers")
