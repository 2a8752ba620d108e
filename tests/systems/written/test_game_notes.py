"""Game notes: what they roll, the mistakes in them, and what becomes of people when they change."""

from pathlib import Path

import pytest
from helpers import everything_in

from generator import api
from generator.people.sheets import sheet_of
from generator.systems.contract import Attempt, Need
from generator.systems.sheet import Score

ARCHETYPES = """
## Callings
| Calling | Best | STR | HP | Gear | Talent | Magic |
| --- | --- | --- | --- | --- | --- | --- |
| Knight | STR | +20 | 50 + STR | {Weapons}, 1d1 horse | Deals 2d6 | |
| Witch | WIL | | | | | yes |

## Weapons
- axe (1d8, bulky)
"""


def sheet(name):
    campaign = api.Campaign(Path())
    record = next(record for _, record in campaign.records if record["name"] == name)
    return sheet_of(record, campaign.settings.ruleset(record["system"]))


def test_a_dozen_lines_are_a_whole_game(run_json, game):
    game()
    for person in run_json("roll character --count 30 --seed 1") + run_json("roll villain --seed 1"):
        assert list(person["scores"]) == ["STR", "DEX", "WIL"]
        assert all(3 <= score <= 18 for score in person["scores"].values())
        assert person["derived"] == {"Slots": 6 + person["scores"]["STR"] // 3}
        assert list(person["tracks"]) == ["HP"] and 1 <= person["tracks"]["HP"] <= 6


def test_a_sheet_has_the_chance_beside_each_score(game, vera):
    game()
    assert sheet("Vera").blocks[0].scores == (
        Score("STR", "12", "60%"),
        Score("DEX", "9", "45%"),
        Score("WIL", "15", "75%"),
    )
    game(test="d20 + modifier >= target", modifier="floor((score - 10) / 2)")
    assert sheet("Vera").blocks[0].scores[1] == Score("DEX", "−1", "45%", "score 9")


def test_an_array_is_assigned_and_any_part_can_be_pinned(run, run_json, game):
    game(array="[15, 10, 5]")
    for person in run_json("roll character --method array --count 5 --seed 1"):
        assert sorted(person["scores"].values()) == [5, 10, 15]
    for pin in ("scores.str=30", "STR=30"):
        (person,) = run_json(f"roll character --set {pin} --set tracks.HP=9")
        assert (person["scores"]["STR"], person["derived"], person["tracks"]) == (30, {"Slots": 16}, {"HP": 9})
    assert "did you mean 'STR'" in run("roll character --set scores.STRR=3", 2).stderr


def test_an_archetype_brings_what_its_row_says(run_json, game, write):
    game(ARCHETYPES, archetypes="Callings", gear="[Torch, {Weapons}, none]", traits="{Age: 1d1+19}")
    for knight in run_json("roll character --set archetype=knight --count 5 --seed 1"):
        assert knight["scores"]["STR"] - 20 >= max(knight["scores"]["DEX"], knight["scores"]["WIL"])
        assert knight["tracks"] == {"HP": 50 + knight["scores"]["STR"]}
        assert knight["gear"] == ["Axe (1d8, bulky)", "1 horse", "Torch", "Axe (1d8, bulky)"]
        assert knight["traits"] == {"Talent": "Deals 2d6", "Age": "20"}
    assert {member["archetype"] for member in run_json("roll party --count 2 --seed 1")} == {"Knight", "Witch"}
    write("gamerunner.toml", 'system = "barrow"\nmagic = false\n')
    assert {member["archetype"] for member in run_json("roll party --count 4 --seed 1")} == {"Knight"}


def test_a_games_own_tables_come_before_the_worlds(run_json, game, write):
    game(ARCHETYPES, archetypes="Callings", gear="[{Weapons}, {Hats}]")
    write("Tables.md", "---\nkind: table\n---\n## Callings\n- Clown\n## Weapons\n- pie\n## Hats\n- fez\n")
    for person in run_json("roll party --count 2 --seed 1"):
        assert person["archetype"] != "Clown" and person["gear"][-2:] == ["Axe (1d8, bulky)", "Fez"]


def test_names_may_have_spaces_and_formulas_commas(run_json, game):
    game(
        scores="{Body Mass: 7, Öga: 2}",
        derived="{Top Load: max(body mass, Öga) * 2, Half: Top Load / 4}",
        approaches=None,
    )
    assert run_json("roll npc")[0]["derived"] == {"Top Load": 14, "Half": 3}


def test_numbers_are_found_however_they_are_typed(run, game, write, vera):
    game()
    wanted = sheet("Vera")
    for text in (
        "strength: 12\nDex: 9\nWIL: 15\nhit_points: 4",
        "stats: {wil: 15, STR: 12, DEX: 9}\nhp: 4",
        "scores: [12, 9, 15]\nHP: 4",
    ):
        write("Vera.md", f"---\nkind: character\n{text}\n---\n")
        assert sheet("Vera") == wanted
        run("check --strict")


def test_adventures_get_tests_in_the_games_terms_and_no_odds_of_a_fight(run, game, vera):
    game(called="save")
    campaign = api.Campaign(Path())
    check = campaign.game.check(Attempt("craft", "hard"), campaign.party, campaign.context())
    assert (check.text, check.dice) == ("Hard DEX save (roll twice and keep the worse)", "d20")
    assert check.needs == (Need("Vera", "9 or less", pytest.approx(0.45**2)),)
    assert campaign.game.check_called(check.text, campaign.party, campaign.context()) == check
    assert "cannot be simulated" in run("roll villain --against Vera", 2).stderr


def test_a_test_in_the_gms_own_words_is_understood(game, vera):
    game(test="d20 + score >= target")
    campaign = api.Campaign(Path())
    check = campaign.game.check_called("dex check, DC 25, or fall", campaign.party, campaign.context())
    assert (check.form, check.needs) == ({"score": "DEX", "target": "25"}, (Need("Vera", "16 or more", 0.25),))
    assert campaign.game.check_called("Ask nicely", campaign.party, campaign.context()) is None


@pytest.mark.parametrize(
    ("changes", "line", "words"),
    [
        ({"scores": "{STR: 3d, DEX: 3d6, WIL: 3d6}"}, 5, "STR"),
        ({"scores": "\n  STR: 3d6\n  DEX: three\n  WIL: 3d6"}, 7, "DEX"),
        ({"scores": "[STR, DEX, WIL]"}, 5, "add an array"),
        ({"scores": "{STR: 3d6, str: 3d6, DEX: 3, WIL: 3}"}, 5, "twice"),
        ({"scores": "{STR: 5000d6, DEX: 3, WIL: 3}"}, 5, "limit"),
        ({"scores": "{STR: 999d999, DEX: 3, WIL: 3}"}, 5, "fewer dice"),
        ({"derived": "{Slots: STRR / 3}"}, 6, "did you mean 'STR'"),
        ({"derived": "{Slots: Slots + 1}"}, 6, "unknown name 'Slots'"),
        ({"derived": "{Slots: STR / 0}"}, 6, "zero"),
        ({"derived": "{Slots: __import__('os').getcwd()}"}, 6, "Slots"),
        ({"derived": "{Slots: STR.__class__}"}, 6, "Slots"),
        ({"derived": "{Slots: 999999 * 999999}"}, 6, "limit"),
        ({"derived": f"{{Slots: {'1 + ' * 200}1}}"}, 6, "limit"),
        ({"tracks": "{STR: 1d6}"}, 7, "taken"),
        ({"tracks": "HP"}, 7, "{HP: 1d6}"),
        ({"test": None}, 1, "test: d20 <= score"),
        ({"test": "d20 <="}, 8, "d20 <= score"),
        ({"test": "d20 <= scroe"}, 8, "did you mean 'score'"),
        ({"test": "score > 3"}, 8, "no dice"),
        ({"test": "2d6 + score"}, 8, "add bands"),
        ({"test": "d100 + d100 + d100 > score"}, 8, "limit"),
        ({"test": "d20 + modifier > 10"}, 8, "modifier:"),
        ({"approaches": "{force: STRENGTH}"}, 9, "unknown score"),
        ({"approaches": "{froce: STR}"}, 9, "did you mean 'force'"),
        ({"array": "[1, 2]"}, 10, "2 numbers for 3 scores"),
        ({"targets": "{easy: 1, fair: 2, hard: 3}"}, 10, "does not use them"),
        ({"test": "2d6 + score", "bands": "{miss: 6-, full: 8+}"}, 10, "leave out 7"),
        ({"never": "twenty"}, 10, "not a range"),
        ({"archetype": "Callings"}, 10, "did you mean 'archetypes'"),
        ({"archetypes": "Calings"}, 10, "unknown table 'Calings'"),
        ({"gear": "['{Wepons}']"}, 10, "unknown table 'Wepons'"),
        ({"reminders": "{Rest: Sleep %%and the dream takes you%%}"}, 10, "players see this"),
        ({"gear": "[a: b: c]"}, 10, "YAML"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(run, game, changes, line, words):
    game(**changes)
    for command in ("check", "roll character"):
        told = [text for text in run(command, 1).stderr.splitlines() if text.startswith(f"Barrow.md:{line}: ")]
        assert any(words in text and "; " in text for text in told), told


def test_check_finds_a_mistake_in_one_row_of_archetypes(run, game):
    game(ARCHETYPES.replace("| WIL |", "| WILL |"), archetypes="Callings")
    assert "Barrow.md:17: Best: unknown score 'WILL'" in run("check", 1).stderr


@pytest.mark.parametrize(
    "changes",
    [
        {"scores": "{Body: 2d6, DEX: d4}", "derived": "{Slots: Body}", "approaches": None},
        {"tracks": "{Guard: d8, Load: STR}", "derived": "{Odd: 1 / (STR - 12)}"},
        {"test": "(score - 11)d(score - 9) >= 4", "scores": "{STR: 14, DEX: 14, WIL: 14}"},
        {"modifier": "12 / (score - 9)"},
        None,
    ],
)
def test_people_stay_readable_when_the_game_changes_or_goes(run, game, vera, changes):
    game(**changes) if changes else game().unlink()
    blocks = sheet("Vera").blocks
    assert {(score.label, score.value) for score in blocks[0].scores} == {("STR", "12"), ("DEX", "9"), ("WIL", "15")}
    assert any(block.title == "HP" and len(block.boxes) == 4 for block in blocks)
    run("build --no-pdf")


def test_a_number_whose_name_sounds_secret_is_the_gms_alone(run, game, vera):
    game(derived="{Secret Doom: 54321 + STR}")
    run("build --no-pdf")
    assert "54333" in Path("site/gm/vera.html").read_text("utf-8")
    assert "54333" not in everything_in("site/players")


def test_a_changed_game_is_built_again(run, game, vera):
    for test, chance in (("d20 <= score", "60%"), ("d20 < score", "55%")):
        game(test=test)
        run("build --no-pdf")
        assert chance in Path("site/players/vera.html").read_text("utf-8")


def test_a_note_that_is_only_about_a_game_is_no_mistake(run, write):
    write("gamerunner.toml", "")
    write("Chess.md", "---\nkind: game\nplayers: 2\n---\n")
    run("check --strict")


def test_an_unused_game_or_a_near_name_is_pointed_out(run, game, write):
    game()
    for settings, words in (('system = "barow"', "did you mean 'barrow'"), ("", 'write system = "barrow"')):
        write("gamerunner.toml", settings)
        assert words in run("check").stderr
        assert words in run("roll character").stderr


@pytest.mark.parametrize("system", ["d20", "percentile", "2d6"])
def test_a_shipped_game_is_copied_for_the_gm_to_edit(run, run_json, system):
    run(f"new world --system {system}")
    rules = Path("world/Rules.md")
    rules.write_text(rules.read_text("utf-8").replace("tracks:\n", "tracks:\n  Grit: 3\n"), "utf-8")
    assert run_json("roll character --setting world")[0]["tracks"]["Grit"] == 3
    run("kit world --seed s --players 2 --no-pdf")
    run("check world-kit --strict")
    assert "Chances of success" in Path("world-kit/site/players/rules.html").read_text("utf-8")
    assert "Grit" in Path("world-kit/site/print/characters.html").read_text("utf-8")
    run("print --as blank --setting world --out blank.html")
    assert "Grit" in Path("blank.html").read_text("utf-8")


def test_a_derived_value_can_count_gear(run, game, write):
    game(derived='{Armor: "min(3, gear(Armor))", Load: gear(bulky), Ward: gear(spell ward)}')
    gear = ["Mail (1 Armor, bulky)", "Shield (armor +1)", "Axe (d10, bulky)", "Armor polish", "Ring (2 spell ward)"]
    write("Vera.md", f"---\nkind: character\nscores: {{STR: 12, DEX: 9, WIL: 15}}\ngear: {gear}\n---\n")
    assert [score[:2] for score in sheet("Vera").blocks[1].scores] == [("Armor", "2"), ("Load", "2"), ("Ward", "2")]
    run("roll character --set name=Odo --set gear='Plate (5 Armor)' --save")
    assert sheet("Odo").blocks[1].scores[0][:2] == ("Armor", "3")
    assert "derived" not in Path("Characters/Odo.md").read_text()
    game(tracks="{HP: gear(Armor)}")
    assert "only in a derived value" in run("check", 1).output


def test_no_two_of_a_party_carry_the_same_keepsake(run_json):
    for seed in range(8):
        party = run_json(f"roll party --system d20 --count 6 --seed {seed}")
        assert len({member["gear"][-2] for member in party}) == 6


def test_dice_in_a_trait_keep_their_small_letter(run_json):
    assert run_json("roll villain --system d20 --set rank=minion --seed 1")[0]["traits"] == {"Damage": "d6"}
