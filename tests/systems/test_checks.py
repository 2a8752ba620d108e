import pytest

from generator import api
from generator.campaign.folder import Campaign
from generator.chance.seeds import Stream
from generator.systems.checks import check_called
from generator.systems.contract import APPROACHES, DIFFICULTIES, Attempt
from generator.systems.harm import tracks_of


def world_and_party(system):
    campaign = Campaign.choose(system=system)
    return campaign, [api.complete(campaign, one) for one in api.roll_people(campaign, "party", "1", 3)]


@pytest.mark.parametrize("system", ["ferpg", "frps", "diy", "d20", "any"])
def test_the_words_of_every_test_lead_back_to_it(system):
    campaign, party = world_and_party(system)
    context = campaign.context()
    for attempt in (Attempt(approach, difficulty) for approach in APPROACHES for difficulty in DIFFICULTIES):
        check = campaign.game.check(attempt, party, context)
        assert check_called(check.text, party, context) == check


@pytest.mark.parametrize(
    ("system", "text", "form"),
    [
        ("frps", "people against 5, or 3 with a bribe", {"ability": "people", "rating": 5}),
        ("diy", "Mental power against 4.5", {"stat": "mental_power", "target": "4.5"}),
        (
            "ferpg",
            "Cook, Cop or Lion Tamer test (pass twice)",
            {"trades": ["Cook", "Cop", "Lion Tamer"], "difficulty": "hard"},
        ),
        ("frps", "Whatever seems fair", {}),
    ],
)
def test_a_test_that_the_gm_has_reworded(system, text, form):
    campaign, party = world_and_party(system)
    check = check_called(text, party, campaign.context())
    assert (check.text, check.form, bool(check.action)) == (text, form, True)


@pytest.mark.parametrize("system", ["ferpg", "frps", "diy", "d20"])
def test_harm_marks_the_track_that_is_named(system):
    campaign, party = world_and_party(system)
    ruleset = campaign.context().ruleset
    tracks = tracks_of(party[0], ruleset)
    assert tracks
    for place, track in enumerate(tracks):
        hurt = api.complete(campaign, party[0] | campaign.game.hurt(party[0], 1, track.title, ruleset.rulings))
        assert tracks_of(hurt, ruleset)[place].marked == track.marked + 1


@pytest.mark.parametrize("system", ["frps", "diy"])
def test_a_game_rolls_each_of_its_own_kinds(system):
    campaign = Campaign.choose(system=system)
    made = [roll.prepare(campaign.context(), {}).roll(Stream("1")).data for roll in campaign.game.rolls()]
    assert [api.complete(campaign, record)["kind"] for record in made] == list(campaign.game.kinds)
