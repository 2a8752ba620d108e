"""What a scheme pins: `mage 4`, cards, weapons, scores and trades."""

from dataclasses import replace
from pathlib import Path

import pytest

from generator.adventures.casting import cast_scheme
from generator.adventures.encounters import roll_for_slot
from generator.adventures.scheme import read_scheme
from generator.adventures.world import Person
from generator.campaign.folder import Campaign
from generator.campaign.saved import record_of
from generator.campaign.worlds import bundled_settings
from generator.chance.seeds import Stream
from generator.people.rolling import roll_person
from generator.problems import Misuse
from generator.rolls.adventure_checks import problems_in
from generator.rolls.adventures import roll_adventure
from generator.rolls.world import Stock
from generator.systems.contract import Demands
from generator.text.notes import parse_note


class Untuned(Campaign):
    @property
    def game(self):
        return replace(super().game, night=None)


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
    assert [list(slot.powers(SEVENMARCH.game).values()) for slot in scheme.slots.values()] == [["4"], ["true"]]
    assert scheme.slips == []


@pytest.mark.parametrize("score", ["0", "7", "four"])
def test_a_row_with_an_impossible_score_is_reported(score):
    problems = problems_in(read_scheme(cast_table(f"villain, mage {score}")), ["site"], SEVENMARCH)
    (slip,) = [problem for problem in problems if problem.line == 2]
    assert "from 1 to 6" in slip.message


def test_every_score_that_sevenmarch_states_is_rolled():
    campaign, checked = Untuned(bundled_settings()["sevenmarch"]), 0
    for note in campaign.notes("scheme"):
        adventure, slots = roll_adventure(campaign, "degrees", hours=5, scheme=note.stem), read_scheme(note.body).slots
        for member in adventure.data["cast"]:
            for score in filter(str.isdigit, slots[member["slot"]].powers(campaign.game).values()):
                path = next(path for path in adventure.files if path.endswith(f"/{member['name']}.md"))
                record = record_of(parse_note(path, adventure.files[path].encode()), campaign.settings)
                assert record["abilities"]["magical"] == int(score)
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

    world = Stock(SEVENMARCH).world()._replace(villains=[own("villain", "Vera")], people=[own("npc", "Odile")])
    people = cast_scheme(read_scheme(cast_table("villain, mage 4", "person, mage 4")), world, [], Stream("own")).people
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


def test_a_scheme_pins_cards_weapons_and_scores():
    slot = read_scheme(cast_table("villain, holds qd 7S, weapon Meat cleaver, score Police Inspector 7")).slots[
        "villain"
    ]
    assert (slot.details, slot.demands) == ((), Demands(("QD", "7S"), "Meat cleaver", {"Police Inspector": "7"}))
    slot = read_scheme(cast_table("villain", "person, mage, holds QD, score fighting 4")).slots["other"]
    record = roll_for_slot(slot, "npc", {}, SEVENMARCH.context(), "a")
    assert "QD" in record["hand"]
    assert record["abilities"]["fighting"] == 4


def test_a_test_names_its_trades():
    (test,) = read_scheme("## Core: a\n- Test: Craft, fair, Tailor or Costume Maker | Sew. | It tears.").parts[0].items
    assert (test.approach, test.difficulty, test.trades) == ("craft", "fair", ("Tailor", "Costume Maker"))
