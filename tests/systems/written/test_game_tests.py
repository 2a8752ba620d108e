"""`gamerunner test`, and the odds behind it."""

from fractions import Fraction

import icepool
import pytest

D20 = "d20 + floor((score - 10) / 2) >= target"
BANDS = "{miss: 6-, partial: 7-9, full: 10+}"


@pytest.mark.parametrize(
    ("changes", "options", "chance"),
    [
        ({}, "--score 12", Fraction(3, 5)),
        ({}, "--score 12 --target easy", (icepool.d20.lowest(2) <= 12).probability(True)),
        ({}, "--score 12 --target hard", (icepool.d20.highest(2) <= 12).probability(True)),
        ({"always": 1, "never": 20}, "--score 25", Fraction(19, 20)),
        ({"always": 1, "never": 20}, "--score 0", Fraction(1, 20)),
        ({"test": "score >= 3d6"}, "--score 10", Fraction(1, 2)),
        ({"test": D20}, "--score 7 --target 15", Fraction(1, 5)),
        ({"test": D20}, "--score 10 --target easy", Fraction(3, 4)),
        ({"test": D20, "targets": "{easy: 5, fair: 9, hard: 20}"}, "--score 10", Fraction(3, 5)),
        (
            {"test": "d% <= score * 5 + target", "targets": "{easy: 20, fair: 0, hard: -20}"},
            "--score 9 --target hard",
            Fraction(1, 4),
        ),
        ({"test": "(score)d6kh1 >= 4", "scores": "{STR: d3, DEX: d3, WIL: d3}"}, "--score 3", Fraction(7, 8)),
        ({"test": "d6 + score > 2d10kl1"}, "--score 2", (icepool.d6 + 2 > icepool.d10.lowest(2)).probability(True)),
        ({"test": "2d6 + score", "bands": BANDS}, "--score 1", Fraction(13, 18)),
    ],
)
def test_odds_are_exact_and_the_dice_agree(run_json, game, changes, options, chance):
    game(**changes)
    assert Fraction(run_json(f"test {options} --odds")["chance"]) == chance
    rolls = run_json(f"test {options} --count 1000 --seed 1")
    assert sum(roll["success"] for roll in rolls) / 1000 == pytest.approx(float(chance), abs=0.05)


@pytest.mark.parametrize(
    ("target", "dice"),
    [("fair", 2 @ icepool.d6), ("easy", (2 @ icepool.d6).highest(2)), ("hard", (2 @ icepool.d6).lowest(2))],
)
def test_each_band_has_its_odds(run_json, target, dice):
    named = (dice + 1).map(lambda total: "miss" if total < 7 else "partial" if total < 10 else "full")
    bands = run_json(f"test --system 2d6 --score 1 --target {target} --odds")["bands"]
    assert {name: Fraction(chance) for name, chance in bands.items()} == {
        name: named.probability(name) for name in named
    }


def test_a_band_can_be_a_condition(run_json):
    odds = run_json("test --system percentile --score 60 --odds")
    assert (odds["chance"], odds["bands"]) == ("3/5", {"triumph": "3/25", "disaster": "1/50"})


def test_someone_is_tested_by_name_and_score(run, game, vera):
    game()
    assert run("test Vera wil --odds").stdout == "Vera, WIL 15: 75% (3/4).\n"
    assert run("test Vera stealth --odds").stdout == "Vera, DEX 9: 45% (9/20).\n"
    assert run("test STR --score 3 --odds").stdout == "STR 3: 15% (3/20).\n"
    assert "Vera, STR 12: 60%" in run("test --party STR --odds").stdout
    assert "add STR, DEX or WIL" in run("test Vera", 2).stderr
    assert "did you mean 'WIL'" in run("test Vera will", 2).stderr
    assert "has no target" in run("test Vera STR --target 12", 2).stderr


def test_harm_to_a_score_changes_its_test(run, game, vera):
    game()
    run("hurt Vera 3 --save")
    assert "HP 1 of 4, STR 10 of 12" in run("hurt Vera 2 --track STR --save").stdout
    assert run("test Vera STR --odds").stdout == "Vera, STR 10: 50% (1/2).\n"


def test_a_typed_skill_is_tested_only_where_it_is_a_score(run, write):
    write("A.md", "---\nkind: character\nsystem: percentile\nskills: {Spot Hidden: 45%}\n---\n")
    write("B.md", "---\nkind: character\nsystem: d20\nstr: 16\nskills: {Arcana: +5}\n---\n")
    assert "45% (9/20)" in run("test A.md spot hidden --odds").stdout
    assert "unknown score 'Arcana'" in run("test B.md Arcana", 2).stderr


def test_without_a_written_game_the_command_says_what_to_do(run):
    assert "--system d20" in run("test --score 3", 2).stderr
    assert "gamerunner ferpg --help" in run("test --score 3 --setting mobhits", 2).stderr
