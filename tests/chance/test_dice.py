import re
from collections import Counter

import icepool
import pytest
from icepool import d

from generator.chance.cells import parse_cell
from generator.chance.dice import HINT, IN_TEXT, THROW, parse_dice, roll_dice
from generator.problems import Refusal

FUDGE = icepool.Die([-1, 0, 1])
EVERYWHERE = {
    "2d6*10": (2 @ d(6)) * 10,
    "1d6 - 1": d(6) - 1,
    "1d6 – 1": d(6) - 1,
    "1d8-1d4": d(8) - d(4),
    "3d6x10": (3 @ d(6)) * 10,
    "1d6 × 1,000": d(6) * 1000,
    "(2d6+6)x5": (2 @ d(6) + 6) * 5,
    "d%": d(100),
    "4dF": 4 @ FUDGE,
    "2W6+1": 2 @ d(6) + 1,
    "1T20": d(20),
    "1d66": d(6) * 10 + d(6),
    "1D666": d(6) * 100 + d(6) * 10 + d(6),
    "4d6kh3": d(6).highest(4, 3),
    "4d6dl1": d(6).highest(4, 3),
    "2d20kh": d(20).highest(2),
    "3d8dh": d(8).lowest(3, 2),
}
IN_COMMANDS = {"d66%": d(6) * 10 + d(6), "2d[3, 5]": 2 @ (d(3) + 2), "10 x d4": d(4) * 10, "W6": d(6), "d00": d(100)}


@pytest.mark.parametrize(("text", "die"), (EVERYWHERE | IN_COMMANDS).items())
def test_exact_odds_and_rolls(text, die):
    assert parse_dice(text).ways() == dict(die.items())
    assert {roll.total for roll in roll_dice(text, "x", 300)} <= set(die.outcomes())


@pytest.mark.parametrize("text", EVERYWHERE)
def test_commands_cells_and_running_text_agree(text):
    assert re.search(HINT, text)
    assert re.findall(IN_TEXT, f"Take {text} coins.") == [text]
    assert parse_cell(f"{text} coins") == (parse_dice(text), " coins")
    assert parse_cell(f"{{{text}}}") == (parse_dice(text),)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("3d6x10gp, 2d4sp", ["3d6x10", "2d4"]),
        (r"2d6\*10", [r"2d6\*10"]),
        ("1d4 x 1d6", ["1d4", "1d6"]),
        ("1d6 x 1.5 miles", ["1d6"]),
        ("a 1d6-foot drop (1d4) 1d6, 2 each", ["1d6", "1d4", "1d6"]),
        ("two d6s, R2-D2, #3d6, 3d6fa1, a PDF, London W6, 2026-01-01T10, /1d6/", []),
    ],
)
def test_running_text(text, found):
    assert re.findall(IN_TEXT, text) == found


def test_one_throw_is_found_in_a_formula():
    assert re.findall(THROW, "d20 + 4d6kh3 >= 4dF") == ["d20", "4d6kh3", "4dF"]


def test_d66_is_two_dice(run_json):
    totals = Counter(roll["total"] for roll in run_json("roll dice d66 --count 900 --seed 1"))
    assert set(totals) == {tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)}


@pytest.mark.parametrize("text", ["1000d1000", "d999999999", "500d20kh250", "d9999+d9999"])
def test_odds_past_the_limit_are_refused(text):
    with pytest.raises(Refusal, match="too many results"):
        parse_dice(text).ways()
