"""Typed fields, laid out by their shape."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.people.fields import fields_of
from generator.people.records import public_record, read_record
from generator.people.sheets import item_blocks, numbers_line, sheet_of
from generator.people.statistics import is_statistic
from generator.systems import Games
from generator.systems.any import names
from generator.systems.any.layout import blocks_of
from generator.systems.contract import PEOPLE, Ruleset
from generator.systems.sheet import Facts, Grid, Listing, Prose, Score, Scores, Track
from generator.text.front_matter import read_front_matter

ANY = Ruleset(Games().named("any"), {})


def typed(text):
    return read_front_matter(f"---\n{text}\n---\n").fields


def person(text, kind="character"):
    return read_record({"kind": kind, "name": "Jo"} | typed(text), ANY)


def test_main_scores_lead_and_other_numbers_follow():
    assert blocks_of(typed("ac: 15 (mail)\nstr: 16 (+3)\nspeed: 30 ft.\ndex: 9\nspell_save_dc: 13\nage: 40")) == (
        Scores("Scores", (Score("STR", "16", note="+3"), Score("DEX", "9"))),
        Scores(
            "In play", (Score("AC", "15", note="mail"), Score("Speed", "30", note="ft."), Score("Spell save DC", "13"))
        ),
        Facts("Details", (("Age", "40"),)),
    )


@pytest.mark.parametrize(
    "text",
    [
        "stats: [8, 14, 13, 17, 12, 10]",
        "abilities: {STR: 8, DEX: 14, CON: 13, INT: 17, WIS: 12, CHA: 10}",
        "Ability Scores:\n- str: 8\n- dex: 14\n- con: 13\n- int: 17\n- wis: 12\n- cha: 10",
        "STR: 8\nDEX: '14'\nCON: 13\nINT: 17\nWIS: 12\nCHA: 10",
    ],
)
def test_scores_are_the_same_however_they_are_typed(text):
    scores = tuple(map(Score, names.SIX_SCORES, ("8", "14", "13", "17", "12", "10")))
    assert blocks_of(typed(text)) == (Scores("Scores", scores),)


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("hp: 9/12", {"hp": "7/12"}),
        ("HP: 9 of 12", {"hp": "7 of 12"}),
        ("hp: 9\nmax_hp: 12", {"hp": 7}),
        ("hp_max: 12\nhp_current: 9", {"hp_current": 7}),
        ("currentHP: 9\nhp: 12", {"currenthp": 7}),
        ("hp: {current: 9, max: 12}", {"hp": {"current": 7, "max": 12}}),
        ("stats: {HP: 9/12}", {"stats": {"HP": "7/12"}}),
        ("hp: 12\nlost: {HP: 3}", {"lost": {"HP": 5}}),
    ],
)
def test_hit_points_are_a_track_and_harm_keeps_the_form_that_was_typed(text, after):
    assert blocks_of(typed(text)) == (Track("HP", tuple(map(str, range(12, 0, -1))), 3),)
    assert ANY.game.hurt(person(text), 2, "", {}) == after


def test_harm_can_come_off_a_score_and_heal_no_further_than_it_was():
    assert ANY.game.hurt(person("str: 12\nhp: 4"), 5, "STR", {}) == {"lost": {"STR": 5}}
    hurt = person("str: 12\ndex: 9\nhp: 4\nlost: {STR: 5}")
    assert sheet_of(hurt, ANY).blocks[0].scores[0] == Score("STR", "7", note="was 12")
    assert ANY.game.condition(hurt, {}) == "HP 4 of 4, STR 7 of 12"
    assert ANY.game.hurt(hurt, -99, "str", {}) == {"lost": None}


@pytest.mark.parametrize("text", ["cr: 1/4", "range: 20/60", "hp: 700", "hp: 2d8", "seed: 1/2", "xp: 900/300"])
def test_what_only_looks_like_a_track_has_no_boxes(text):
    assert not any(isinstance(block, Track) for block in blocks_of(typed(text)))


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("skills: {Arcana: +7, Spot Hidden: 60%}", Facts("Skills", (("Arcana", "+7"), ("Spot Hidden", "60%")), True)),
        ("senses: [Darkvision, Scent]", Facts("Details", (("Senses", "Darkvision, Scent"),))),
        ("languages: [Common, '[[Elvish|Elven]]', [[Orc]]]", Listing("Languages", ("Common", "Elven", "Orc"))),
        ("spells: {1: [Sleep, Shield], 2: [Web]}", Facts("Spells", (("Level 1", "Sleep, Shield"), ("Level 2", "Web")))),
        ("feats:\n- {name: Alert, desc: Never *surprised*.}", Facts("Feats", (("Alert", "Never surprised."),))),
        ("weapons:\n- {name: Axe, damage: d8}", Grid("Weapons", ("Name", "Damage"), (("Axe", "d8"),))),
        ("spell_slots: {1st: 2, 2nd: 1}", Track("Spell slots", ("1", "1", "2"), note="1st: 2, 2nd: 1")),
        (f"backstory: {'Long ago. ' * 12}", Prose("Backstory", ("Long ago. " * 12).strip())),
    ],
)
def test_each_shape_has_its_block(text, block):
    assert blocks_of(typed(text)) == (block,)


def test_a_sheet_says_what_someone_is_and_gathers_their_gear():
    jo = person("class: Wizard\nlevel: 5\nrace: '[[Elf]]'\ngear: Staff\ninventory: [Axe (d8, bulky), Soap]\ntags: [pc]")
    sheet = sheet_of(jo, ANY)
    assert sheet.subtitle == "Level 5 Elf Wizard"
    assert sheet.blocks == (Listing("Gear", ("Staff", "Axe (d8, bulky)", "Soap")),)


def test_an_item_has_blocks_too():
    blocks = item_blocks(typed("kind: item\ntype: wand\ndamage: 1d4+1\ncharges: 2/3\nrarity: rare"))
    assert [type(block) for block in blocks] == [Scores, Track, Facts]


def test_the_personal_fields_are_those_that_all_people_have():
    common = {name for kind in PEOPLE for name in fields_of(ANY.game, kind)} - {"occupation", "good_at"}
    assert common == names.PERSONAL


@pytest.mark.parametrize(
    ("text", "ordinary"),
    [
        *(
            (text, True)
            for text in (
                "moxie: 3",
                "bite: 2d6 + 1",
                "class: Wizard",
                "Hit-Points: 9/12",
                "ac: 15 (mail)",
                "Fertigkeiten: {Klettern: gut}",
                "knacks: {Climb: 3, Swim: 40%}",
                "spells: [Sleep]",
            )
        ),
        *(
            (text, False)
            for text in (
                "backstory: A spy",
                "true_name: Odo",
                "traitor: true",
                "dies_on: 1926-03-04",
                "loyalty: 2 (works for the Duke)",
                "debts: {Duke: his soul}",
                f"background: {'Was a spy. ' * 9}",
                "seed: 12",
                "weakness: 3",
                "reveal: 4",
            )
        ),
    ],
)
def test_only_ordinary_statistics_count_as_such(text, ordinary):
    ((name, value),) = typed(text).items()
    assert is_statistic(name, value) is ordinary


KEYS = st.sampled_from(
    sorted(
        names.PERSONAL - {"name"}
        | {"hp", "max_hp", "stats", "tracks", "derived", "lost", "skills", "class", "level", "inventory", "spell_slots"}
        | {"current", "max", "desc", "occupation", "good_at", "count", "x"}
    )
)
VALUES = st.recursive(
    st.sampled_from(["", "0", "7", "-3", "9/12", "0/0", "2d6", "true", "a, b (c", "[[x]]", "²", "1" * 12]),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(KEYS | st.just("name"), inner, max_size=3),
    max_leaves=8,
)


@given(st.sampled_from(PEOPLE), st.dictionaries(KEYS, VALUES, max_size=6))
def test_no_typed_value_is_an_error(kind, fields):
    record = read_record(fields | {"kind": kind, "name": "Jo"}, ANY)
    for shown in (record, public_record(record, ANY.game, fields)):
        sheet = sheet_of(shown, ANY)
        assert sheet.title == "Jo"
        assert all(
            isinstance(text, str) for block in sheet.blocks if isinstance(block, Facts) for _, text in block.facts
        )
    assert isinstance(numbers_line(record, ANY) + ANY.game.condition(record, {}), str)


def test_a_sheet_leaves_off_addresses_and_knows_the_player_by_other_names():
    typed = {"art": "Art/Ilse.jpg", "sheet": "https://example.org/1", "played_by": "Sam", "faith": "Sun"}
    record = ANY.game.complete(typed, {})
    assert record["player"] == "Sam"
    assert ANY.game.blocks(record, {}) == (Facts("Details", (("Faith", "Sun"),)),)
