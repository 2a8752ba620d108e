"""A night's stated odds, held against fights that are played here from the rules' own words."""

from random import Random

import pytest

from generator.chance.seeds import Stream
from generator.people.records import read_record
from generator.systems import Games
from generator.systems.contract import Fight, Ruleset

NIGHTS = 4000


def ruleset(system, **switches):
    game = Games().named(system)
    return Ruleset(game, {name: switch.default for name, switch in game.switches.items()} | switches)


def person(rules, kind="character", **fields):
    return read_record({"kind": kind, "name": "Jo", **fields}, rules)


def tuned(rules, party, boss, thug, finale="moderate", fixed=False):
    fights = [Fight("easy", None, thug), Fight("easy", None, thug), Fight(finale, boss, thug, fixed)]
    encounters = rules.game.night(party, fights, rules.rulings, Stream("night"))
    foes = [[one.villain] * bool(one.villain) + [one.follower] * one.followers for one in encounters]
    return encounters[-1], [[read_record(foe, rules) for foe in side] for side in foes]


def shares(night, *sides):
    dice = Random(1)
    wins, deaths = zip(*(night(dice, *sides) for _ in range(NIGHTS)), strict=True)
    return sum(wins) / NIGHTS, sum(deaths) / NIGHTS


def ferpg_night(dice, party, fights):
    def standing(side):
        return [one for one in side if one["left"] > 0]

    heroes = [{"left": one["hit_points"], "defence": one["defence"]} for one in party]
    for side in fights:
        foes = [{"left": one["hit_points"] - one["damage"], "defence": one["defence"]} for one in side]
        while standing(heroes) and standing(foes):
            for attackers, targets in dice.sample([(heroes, foes), (foes, heroes)], 2):
                for _ in standing(attackers):
                    if standing(targets):
                        target = dice.choice(standing(targets))
                        over = dice.randint(1, 12) - target["defence"]
                        extra = dice.randint(1, 4) if over >= 4 else 2 if over >= 2 else 0
                        target["left"] -= dice.randint(1, 4) + extra if over > 0 else 0
    return bool(standing(heroes)), len(standing(heroes)) < len(heroes)


def ferpg_people(size):
    rules = ruleset("ferpg")
    party = [person(rules, occupations={"A": 5 + at, "B": 3, "C": 1}, defends_with="B") for at in range(size)]
    boss = person(rules, "villain", rank="boss", occupations={"Don": 8, "Cop": 5}, defends_with="Cop", undead=True)
    return rules, party, boss, person(rules, "villain", rank="minion", occupations={"Thug": 5, "Thief": 2})


@pytest.mark.parametrize(("size", "fixed"), [(2, False), (2, True), (3, False), (5, False)])
def test_a_ferpg_night_seldom_kills_and_says_how_seldom(size, fixed):
    rules, party, boss, thug = ferpg_people(size)
    last, foes = tuned(rules, party, boss, thug, fixed=fixed)
    won, died = shares(ferpg_night, party, foes)
    assert (last.chance, last.death) == pytest.approx((won, died), abs=0.04)
    assert 0.03 < died <= 0.15
    assert ("hit point" in last.odds) == bool(foes[-1][0]["damage"])
    assert not fixed or last.villain["occupations"] == boss["occupations"]


def test_a_frail_character_alone_is_spared_the_early_fights():
    rules, party, boss, thug = ferpg_people(1)
    last, foes = tuned(rules, party, boss, thug)
    assert last.death == pytest.approx(shares(ferpg_night, party, foes)[1], abs=0.04)
    assert (foes[0], last.death <= 0.15) == ([], True)


def test_a_night_that_cannot_be_made_safe_says_so():
    rules, _, boss, thug = ferpg_people(1)
    last, _ = tuned(rules, [person(rules, occupations={"A": 2})], boss, thug)
    assert last.death > 0.15
    assert "cannot be made weaker" in last.odds


def test_a_worse_threat_asks_for_more_deaths_in_the_finale_alone():
    rules, party, boss, thug = ferpg_people(4)
    last, foes = tuned(rules, party, boss, thug, "deadly")
    assert last.death > 0.5
    assert shares(ferpg_night, party, foes)[0] == pytest.approx(0.4, abs=0.07)
    assert shares(ferpg_night, party, foes[:-1])[1] < 0.06


def frps_night(dice, party, fights):
    def fighter(record):
        cards = sorted(record.get("hand", ()), key=lambda card: card != "QS")
        return {**record["abilities"], "resists": record["resistance"], "hits": 0, "cards": cards}

    def standing(side):
        return [one for one in side if one["hits"] < 2]

    def fighting(one):
        return max(0, one["fighting"] - one["hits"])

    def passes(ability, rating):
        return sum(dice.randint(1, 6) for _ in range(3)) + rating - ability <= 11

    def turn(one, target, others):
        if not one["cards"]:
            (target if passes(fighting(one), fighting(target)) else one)["hits"] += 1
        elif (card := one["cards"].pop(0)) != "QS":
            target["hits"] += passes(one["magical"], target["resists"] if "S" in card else fighting(target))
        else:
            weak = [other for other in others if other["hits"] or other["fighting"] < 3]
            target = weak[0] if weak else target
            if passes(one["magical"], target["resists"]):
                target["hits"] = 3 if weak else 2

    heroes = list(map(fighter, party))
    for side in fights:
        foes = list(map(fighter, side))
        order = dice.sample([(heroes, foes), (foes, heroes)], 2)
        while standing(heroes) and standing(foes):
            for ours, theirs in order:
                for place, one in enumerate(standing(ours)):
                    if left := standing(theirs):
                        turn(one, left[place % len(left)], left)
    return bool(standing(heroes)), any(one["hits"] == 3 for one in heroes)


def frps_people():
    rules = ruleset("frps", named_cards=True)

    def one(fighting, magical=0, kind="character", **more):
        scores = {"fighting": fighting, "practical": 2, "people": 2, "magical": magical}
        return person(rules, kind, abilities=scores, **more)

    party = [one(4), one(3), one(2, 3, hand=["2C", "7S"]), one(5)]
    return rules, party, one(3, 4, "villain", rank="boss", hand=["3C", "QS"]), one(2, 0, "villain", rank="minion")


@pytest.mark.parametrize("finale", ["moderate", "fair"])
def test_an_frps_night_counts_earlier_wounds_and_the_killing_card(finale):
    rules, party, boss, thug = frps_people()
    last, foes = tuned(rules, party, boss, thug, finale)
    won, died = shares(frps_night, party, foes)
    assert (last.chance, last.death) == pytest.approx((won, died), abs=0.05)
    assert shares(frps_night, party, foes[-1:])[0] > won + 0.02
    if finale == "moderate":
        assert (last.villain["hand"], died) == (["3C"], 0)
    else:
        assert (last.villain["hand"], died > 0.4) == (["3C", "QS"], True)


def test_a_killing_card_that_the_story_needs_is_kept_with_a_warning():
    rules, party, boss, thug = frps_people()
    last, foes = tuned(rules, party, boss, thug, fixed=True)
    assert (last.villain["hand"], last.death) == (["3C", "QS"], 0)
    stated = int(last.odds.partition("otherwise someone dies ")[2].partition("%")[0]) / 100
    assert stated == pytest.approx(shares(frps_night, party, foes)[1], abs=0.06)


def test_where_the_disabled_fight_on_a_night_still_seldom_kills():
    _, party, boss, thug = frps_people()
    assert 0 < tuned(ruleset("frps", disabled_fight_on=True), party, boss, thug)[0].death <= 0.15


@pytest.mark.parametrize(
    ("stones", "finale", "least", "most"), [(10, "moderate", 0, 0), (2, "moderate", 0.01, 0.15), (1, "deadly", 0.16, 1)]
)
def test_a_diy_night_counts_the_stones_that_are_left(stones, finale, least, most):
    rules = ruleset("diy")
    party = [person(rules, stats={"physical_power": "d10"}, hit_points=left) for left in (stones, 10, 10)]
    boss, thug = (person(rules, "villain", rank=rank) for rank in ("boss", "minion"))
    assert least <= tuned(rules, party, boss, thug, finale)[0].death <= most
