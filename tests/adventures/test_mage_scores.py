"""A cast row that says `mage 4`."""

from dataclasses import replace
from pathlib import Path

import pytest

from generator.adventures.cast import Cast, Person
from generator.adventures.scheme import powers_asked, read_scheme
from generator.campaign.folder import Campaign, bundled_settings
from generator.campaign.saved import record_of
from generator.chance.seeds import Stream
from generator.people.rolling import roll_person
from generator.problems import Misuse
from generator.rolls.adventures import roll_adventure
from generator.rolls.world import world_of
from generator.text.notes import parse_note


class Untuned(Campaign):
    @property
    def game(self):
        return replace(super().game, tune=None)


SEVENMARCH = Campaign(bundled_settings()["sevenmarch"])


def cast_table(villain, other="person"):
    return f"## Cast\n| villain | {villain} | broker | to win |\n| other | {other} | warder | to rest |\n"


def rolled(kind, seed="a", **pins):
    return roll_person(SEVENMARCH.game, SEVENMARCH.context(), kind, seed, pins=pins)


@pytest.mark.parametrize("kind", ["character", "npc", "villain"])
@pytest.mark.parametrize("score", range(7))
def test_a_number_pinned_as_mage_is_the_magical_score(kind, score):
    for seed in "abcdef":
        record = rolled(kind, seed, mage=str(score))
        assert record["mage"] is (score > 0)
        assert record["abilities"]["magical"] == len(record.get("hand", [])) == score


@pytest.mark.parametrize("pins", [{"mage": "8"}, {"mage": "-1"}, {"mage": "4", "abilities": {"magical": "3"}}])
def test_an_impossible_pin_is_refused(pins):
    with pytest.raises(Misuse, match="Magical"):
        rolled("npc", **pins)


def test_a_row_gives_its_score_as_a_pin():
    text = cast_table("villain, Mage 4", "woman, mage")
    scheme = read_scheme(text)
    assert [slot.powers for slot in scheme.slots.values()] == [{"mage": "4"}, {"mage": "true"}]
    assert scheme.slips == []
    assert powers_asked(text) > powers_asked(cast_table("villain, mage"))


@pytest.mark.parametrize("score", ["0", "7", "four"])
def test_a_row_with_an_impossible_score_is_reported(score):
    (slip,) = read_scheme(cast_table(f"villain, mage {score}")).slips
    assert slip.line == 2
    assert "from 1 to 6" in slip.message


def test_every_score_that_sevenmarch_states_is_rolled():
    campaign, checked = Untuned(bundled_settings()["sevenmarch"]), 0
    for note in campaign.notes("scheme"):
        adventure, slots = roll_adventure(campaign, "degrees", hours=5, scheme=note.stem), read_scheme(note.body).slots
        for member in adventure.data["cast"]:
            for _, score in slots[member["slot"]].scores:
                path = next(path for path in adventure.files if path.endswith(f"/{member['name']}.md"))
                record = record_of(parse_note(path, adventure.files[path].encode()), campaign.settings)
                assert record["abilities"]["magical"] == score
                checked += 1
    assert checked >= 8


@pytest.mark.parametrize("players", [1, 6])
def test_tuning_leaves_the_score_alone(players):
    villain = roll_adventure(SEVENMARCH, "tuned", players=players, scheme="The Painted Ten").villain
    assert villain["odds"]
    assert villain["abilities"]["magical"] == 4


@pytest.mark.parametrize(("score", "cast"), [(3, False), (4, True), (5, False)])
def test_the_campaigns_own_people_are_cast_only_with_that_score(score, cast):
    def own(kind, name):
        return Person(name, name, "she", rolled(kind, name=name, role="warder", mage=str(score)), frozenset({"mage"}))

    world = world_of(SEVENMARCH)._replace(villains=[own("villain", "Vera")], people=[own("npc", "Odile")])
    people = Cast(read_scheme(cast_table("villain, mage 4", "person, mage 4")), world, [], Stream("own")).people
    assert [person.own is not None for person in people.values()] == [cast, cast]


def test_whoever_replaces_one_of_the_campaigns_own_has_the_schemes_score(run, run_json, monkeypatch):
    run("new world --setting sevenmarch")
    monkeypatch.chdir("world")
    run('roll npc --seed n --set name="Odile Quill" --set role="senior mage of the watch" --set mage=4 --save')
    (data,) = run_json('roll adventure --seed a --hours 5 --players 1 --scheme "The Second Seven" --save')
    assert {"slot": "senior", "name": "Odile Quill"} in data["cast"]
    (after,) = run_json(f'reroll "{next(Campaign(Path()).notes("adventure")).path}" senior')
    people = {record["name"]: record for _, record in Campaign(Path()).records}
    assert people[after["replaced"]["Odile Quill"]]["abilities"]["magical"] == 4
