"""Glyphs, the lexicon and `gamerunner diy runes`."""

import re
from itertools import combinations, product
from pathlib import Path

import pytest

from generator.campaign.folder import Campaign
from generator.chance.seeds import Stream
from generator.people.records import public_record, read_record
from generator.systems.contract import Ruleset
from generator.systems.diy import GAME
from generator.systems.diy.glyphs import glyph_path

TABLE = """---
kind: table
---
## Runes
| Translation | Part | Meanings |
| --- | --- | --- |
| give | verb | burn [target] with [element]; enchant [target] with [element] |
| fire | element | flame |
| other | target | a stranger; a rival |
| the dead | target | a corpse |
"""
NOTE = Path("Runes/Lexicon.md")


@pytest.fixture
def campaign(write):
    write("gamerunner.toml", 'system = "diy"')
    write("Table.md", TABLE)


def test_every_glyph_is_its_own_drawing_inside_the_box():
    codes = [f"{head}{body}{foot}" for head, body, foot in product("abcdefghijklmn", range(1, 17), "abcdefghijklmn")]
    paths = set(map(glyph_path, codes))
    assert len(paths) == len(codes)
    assert max(int(number) for path in paths for number in re.findall(r"\d+", path)) <= 97


@pytest.mark.parametrize("seed", range(10))
def test_glyphs_in_a_lexicon_differ_in_two_strokes(seed):
    [lexicon] = GAME.starters(Stream(str(seed)), Campaign.choose("mourning").context())
    strokes = [re.findall(r"\d+|\D", rune["glyph"]) for rune in lexicon["runes"].values()]
    for one, other in combinations(strokes, 2):
        assert all(sum(a != b for a, b in zip(one, way, strict=True)) >= 2 for way in (other, other[::-1]))


def test_a_known_seed(campaign, run_json):
    [lexicon] = run_json("diy runes --seed known")
    assert [rune["glyph"] for rune in lexicon["runes"].values()] == ["f9d", "c4i", "a10m", "l13c"]
    assert glyph_path("a2h") == "M50 32 L50 8 M34 18 L66 18 M50 32 L72 50 L50 68 L28 50 Z M50 68 L50 88 M74 88 L26 88"


def test_players_learn_nothing_of_the_meanings(campaign, run_json, write):
    [first] = run_json("diy runes --seed 1")
    write("Table.md", TABLE.replace("flame", "fever; rage; light").replace("a stranger; ", ""))
    [second] = run_json("diy runes --seed 1")
    second = read_record(second | {"readings": {"give fire other": "Boom"}}, Ruleset(GAME, {}))
    assert public_record(first, GAME) == public_record(second, GAME)
    assert public_record(second, GAME).keys() == {"kind", "system", "name", "runes"}
    assert not re.search("fever|Boom", str(GAME.blocks(public_record(second, GAME), {})))
    assert {"fever", "Boom"} <= set(re.findall(r"\w+", str(GAME.blocks(second, {}))))


def test_a_chosen_reading_holds(campaign, run, run_json):
    run("diy runes --seed 1 --save")
    NOTE.write_text(mine := NOTE.read_text().replace("runes:\n", "# From the well\nrunes:\n") + "My notes.\n")
    [cast] = run_json("diy runes Give fire 'the dead'")
    assert sorted(cast["readings"]) == ["Burn a corpse with flame", "Enchant a corpse with flame"]
    assert not run_json("diy runes give fire 'the dead' --choose 2")[0]["recorded"]
    assert NOTE.read_text() == mine
    run("diy runes give fire 'the dead' --choose 2 --save")
    run("diy runes give fire other --reading 'Tea: hot, #1' --save")
    assert run_json("diy runes give, fire, the dead")[0]["reading"] == cast["readings"][1]
    assert run("diy runes give fire other").stdout == "Give, fire, other always means: Tea: hot, #1\n"
    assert re.sub("readings: .*\n", "", NOTE.read_text()) == mine
    assert "holds" in run("diy runes give fire other --choose 1 --save", 2).stderr
    run("diy runes give fire other --reading Soup --replace --save")
    assert "Soup" in run("diy runes").stdout


def test_a_lexicon_saved_outside_a_campaign_is_found_again(run, run_json):
    run("diy runes give fire other --reading Soup --save")
    assert run_json("diy runes")[0]["readings"] == {"give, fire, other": "Soup"}


def test_a_typed_lexicon_gets_glyphs(run_json, write):
    write(
        "Mine.md",
        "---\nkind: runes\nsystem: diy\nrunes: {eat: verb, ice: element, me: target}\n"
        "meanings: {ice: cold; glass}\n---\n",
    )
    assert run_json("diy runes eat ice me --lexicon Mine.md")[0]["readings"] == ["Eat, cold, me", "Eat, glass, me"]
    [lexicon] = run_json("diy runes --lexicon Mine.md")
    assert len({rune["glyph"] for rune in lexicon["runes"].values()}) == 3
    assert read_record(lexicon, Ruleset(GAME, {})) == lexicon


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--save", "saved already"),
        ("fire give other", "a sentence is verb, element, target"),
        ("give fier other --choose 1 --save", "did you mean 'fire'"),
        ("give fire other --choose 3 --save", "no reading 3"),
        ("give fire other --reading ' ' --save", "your own words"),
        ("--choose 1 --save", "belongs to a sentence"),
    ],
)
def test_bad_input_changes_nothing(campaign, run, line, said):
    run("diy runes --save")
    before = NOTE.read_text()
    assert said in run(f"diy runes {line}", 2).stderr
    assert (list(NOTE.parent.iterdir()), NOTE.read_text()) == ([NOTE], before)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("runes: {give: {part: verb, meaning: burn}}", "4: runes: give: should be like"),
        ("runes: {give: {part: verb, glyph: z9z}}", "is not a glyph"),
        ("runes: {a: {part: verb, glyph: a1a}, b: {part: verb, glyph: a1a}}", "same glyph"),
        ("runes: {give: verb}\nmeanings: {giev: burn}", "5: meanings: unknown rune"),
        ("runes: {give: verb}\nreadings: {give: burn}", "5: readings: 'give' is verb"),
    ],
)
def test_a_faulty_lexicon_is_reported_not_replaced(campaign, run, write, fields, said):
    write("Mine.md", f"---\nkind: runes\nsystem: diy\n{fields}\n---\n")
    assert said in run("diy runes --save", 1).stderr
    assert not NOTE.exists()
