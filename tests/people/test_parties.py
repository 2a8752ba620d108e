"""Fair parties, and worlds without magic."""

from pathlib import Path

import pytest

from generator import api


def spread(campaign, party):
    points = [campaign.game.points(api.complete(campaign, member)) for member in party]
    return min(points) / max(points)


@pytest.mark.parametrize(("system", "size"), [("ferpg", 5), ("ferpg", 12), ("frps", 5), ("d20", 6), ("percentile", 6)])
def test_the_weakest_has_seven_tenths_of_the_strongests_points(system, size):
    campaign = api.Campaign.choose(system=system)
    for method in campaign.game.methods:
        for seed in map(str, range(8)):
            party = api.roll_people(campaign, "party", seed, size, method)
            assert spread(campaign, party) >= 0.7
            assert len({member["name"] for member in party}) == size
            names = [member["name"] for member in party]
            assert all(name in member["bonds"][0] for member, name in zip(party, names[1:], strict=False))


def test_uneven_keeps_the_dice_as_they_fell(run_json):
    campaign = api.Campaign.choose("mobhits")
    parties = [run_json(f"roll party --setting mobhits --count 5 --seed {seed} --uneven") for seed in range(5)]
    assert min(spread(campaign, party) for party in parties) < 0.7
    assert [member["seed"] for member in parties[0]] == [f"0/{place}" for place in range(1, 6)]


@pytest.mark.parametrize("setting", ["mobhits", "sevenmarch", "mourning"])
def test_a_world_without_magic_rolls_none(run, run_json, setting):
    run(f"new world --setting {setting}")
    settings = Path("world/gamerunner.toml")
    settings.write_text("magic = false\n" + settings.read_text("utf-8"), "utf-8")
    game = api.Campaign(Path("world")).game
    people = [
        p for kind in ("party", "npc", "villain") for p in run_json(f"roll {kind} --setting world --count 20 --seed 1")
    ]
    people += [villain["followers"] for villain in people if "followers" in villain]
    run("roll villain --setting world --set name=Big --seed 1 --save")
    people += [run_json("reroll world/Villains/Big.md --all")[0] for _ in range(5)]
    assert not [(person["name"], key) for person in people for key in game.magic if person.get(key)]
    assert not any(person.get("abilities", {}).get("magical") for person in people)
