"""What the rest of the program asks of every game, without knowing which one it is."""

from inspect import signature

import pytest

from generator.campaign.folder import Campaign
from generator.chance.seeds import Stream
from generator.people.records import read_record
from generator.people.rolling import roll_party, roll_person
from generator.problems import Misuse
from generator.systems.actions import Person
from generator.systems.contract import APPROACHES, DIFFICULTIES, Attempt, Demands, Draft
from generator.systems.harm import actions_of
from generator.systems.sheet import Track

SETTINGS = ("mobhits", "sevenmarch", "mourning")


def world(setting):
    campaign = Campaign.choose(setting)
    return campaign.game, campaign.context()


def rolled(game, context, kind, seed="1", **pins):
    return read_record(roll_person(game, context, kind, seed, pins=pins), context.ruleset)


def party_of(game, context):
    return [read_record(member, context.ruleset) for member in roll_party(game, context, 3, "party")]


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_form_asks_for_all_that_an_action_needs_and_nothing_else(setting):
    actions = actions_of(world(setting)[0])
    assert len({action.name for action in actions}) == len(actions) > 5
    for action in actions:
        _, *taken = signature(action.function).parameters.values()
        needed = {parameter.name for parameter in taken if parameter.default is parameter.empty}
        asked = {parameter.name: parameter for parameter in action.parameters}
        assert asked.keys() <= {parameter.name for parameter in taken}
        assert needed <= {name for name in asked if asked[name].required}
        assert all(one.choices_of[0] in ("", *asked) for one in asked.values() if one.choices_of)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_checks_form_makes_the_test_whose_odds_it_states(setting):
    game, context = world(setting)
    party, actions = party_of(game, context), {action.name: action for action in game.actions()}
    for attempt in (Attempt(approach, difficulty) for approach in APPROACHES for difficulty in DIFFICULTIES):
        check = game.check(attempt, party, context)
        assert check.needs
        for need in check.needs:
            who = Person(next(member for member in party if member["name"] == need.name))
            move = actions[check.action].prepare(context, {**check.form, "who": who})
            assert float(move.odds(None).chance) == need.chance
            assert need.name in move.roll(Stream("1")).told


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_round_can_be_played_from_a_form(setting):
    game, context = world(setting)
    party = [Person(member, f"{place}.md") for place, member in enumerate(party_of(game, context))]
    (action,) = (action for action in game.actions() if action.name == "round")
    form = {
        "party": party,
        "against": [Person(rolled(game, context, "villain"), "v.md")],
        "followers": "on",
        "yields": "",
    }
    ours, theirs = action.prepare(context, form).fighters
    move = action.prepare(context, form | {"attacks": {ours[0].name: theirs[-1].name}})
    outcomes = [move.roll(Stream(str(seed))) for seed in range(20)]
    assert 0 <= move.odds(None).chance <= 1
    assert {note for outcome in outcomes for note in outcome.changes} >= {"0.md", "v.md"}
    for wrong, field in (({"followers": "maybe"}, "followers"), ({"against": []}, "against")):
        with pytest.raises(Misuse) as refused:
            action.prepare(context, form | wrong)
        assert refused.value.problems[0].field == field


def test_a_story_names_the_trade_that_a_test_calls_for():
    game, context = world("mobhits")
    tailor = rolled(game, context, "character", occupations={"Cop": "7", "Tailor": "4", "Spy": "2"})
    check = game.check(Attempt("craft", "fair", ("tailor",)), [tailor], context)
    assert (check.text, check.dice, check.needs[0].roll) == ("Tailor test", "1d12", "4 or less")


def fitted(setting, demands, seed="1", others=(), **pins):
    game, context = world(setting)
    stored = roll_person(game, context, "villain", seed, pins=pins)
    changes = game.fit(Draft(Stream(seed), stored, context, game.methods[0], {}, others), demands)
    return read_record({key: value for key, value in (stored | changes).items() if value is not None}, context.ruleset)


@pytest.mark.parametrize("seed", "123456")
def test_a_mage_holds_the_cards_that_a_story_names(seed):
    mage = fitted("sevenmarch", Demands(cards=("QD", "3H")), seed)
    assert {"QD", "3H"} <= set(mage["hand"])
    assert len(set(mage["hand"])) == mage["magic"] >= 3
    rival = fitted("sevenmarch", Demands(cards=("QD",)), seed + "b", others=[mage])
    assert "QD" in rival["hand"]
    assert not list(world("sevenmarch")[0].clashes([mage, rival]))


@pytest.mark.parametrize(
    ("setting", "field", "name", "score"),
    [
        ("mobhits", "occupations", "Tailor", 7),
        ("sevenmarch", "abilities", "fighting", 5),
        ("mourning", "stats", "mental_power", "d12"),
    ],
)
def test_a_foe_has_the_weapon_and_scores_that_a_story_names(setting, field, name, score):
    foe = fitted(setting, Demands(weapon="cleaver", scores={name.replace("_", " "): str(score)}), gear="Knife, Hat")
    assert (foe[field][name], foe["gear"]) == (score, ["Cleaver", "Hat"])
    assert fitted(setting, Demands(weapon="none"), gear="Knife, Hat")["gear"] == ["Hat"]


@pytest.mark.parametrize("setting", ["mobhits", "sevenmarch"])
def test_powers_can_be_pinned_on_and_off(setting):
    game, context = world(setting)
    for power in game.powers:
        assert rolled(game, context, "villain", **{power.field: "true"})[power.field]
        assert not rolled(game, context, "villain", **{power.field: "false"}).get(power.field)
        for score in power.scores:
            assert rolled(game, context, "villain", **{power.field: str(score)})[power.score] == score


def test_the_frps_tracker_has_wound_boxes_for_the_party_and_every_foe():
    game, context = world("sevenmarch")
    villain = rolled(game, context, "villain", name="Duke", followers={"name": "thug", "count": "2"})
    party = party_of(game, context)
    (sheet,) = game.trackers([*party, villain | {"follower_wounds": ["healthy", "wounded"]}], context)
    tracks = {block.title: block.marked for block in sheet.blocks if isinstance(block, Track)}
    assert tracks == dict.fromkeys([*(member["name"] for member in party), "Duke", "Thug 1"], 0) | {"Thug 2": 1}
