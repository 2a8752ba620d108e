from fractions import Fraction

import icepool
import pytest

from generator.chance.dice import parse_dice
from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.queries.formulas import parse_formula

d6, d20 = icepool.d6, icepool.d20


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("6 + floor(STR / 3)", 10),
        ("str-1", 12),
        ("-STR + 2 * (3 - 1)", -9),
        ("floor((7 - 10) / 2)", -2),
        ("round(2.5) + ceil(0.1) + abs(-2)", 6),
        ("max(1, STR − 20) × 2", 2),
        ("if(STR >= 13, 1, 1 / 0)", 1),
        ("STR = 1 and STR = 2 or STR == 13", True),
        ("(STR > 3) + (STR > 4)", 2),
        ("[0, 5, 9][1]", 5),
        ("d6_bonus + Stärke", 3),
    ],
)
def test_values(text, value):
    found = parse_formula(text).value({"STR": 13, "d6_bonus": 1, "stärke": 2})
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6", 3 @ d6),
        ("4d6kh3", d6.highest(4, 3)),
        ("2d20kl1 <= score", d20.lowest(2) <= 3),
        ("d20 + floor((score - 10) / 2) >= 12", d20 - 4 >= 12),
        ("(score)d6kh1", d6.highest(3)),
        ("(score - 3)d6", icepool.Die([0])),
        ("d(score * 2) - D6", d6 - d6),
        ("(d4)d6", icepool.d4 @ d6),
        ("max(d6, d6) * 10", d6.highest(2) * 10),
        ("4dF + d66", 4 @ icepool.Die([-1, 0, 1]) + d6 * 10 + d6),
        ("d% <= 45", icepool.d100 <= 45),
        ("d6 > 3 and d6 > 3 and d6 > 3", icepool.coin(1, 8)),
    ],
)
def test_odds_agree_with_icepool(text, die):
    exact = {outcome: Fraction(count, die.denominator()) for outcome, count in die.items()}
    assert parse_formula(text).odds({"score": 3}) == exact


def test_a_roll_is_the_same_as_that_of_plain_dice():
    plain = parse_dice("4d6kh3+2").roll(Stream("a", "b"))
    rolled = parse_formula("4d6kh3 + bonus >= 12").roll(Stream("a", "b"), {"bonus": 2})
    assert rolled == (plain.total >= 12, plain.rolls, (plain.total, 12))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("STT + 1", "did you mean 'STR'"),
        ("flor(STR)", "did you mean 'floor'"),
        ("__import__('os')", "unknown function"),
        ("floor(STR", r"expected ',' or '\)' at the end"),
        ("3 STR", "expected an operator at 'STR'"),
        ("1 / (STR - STR)", "divides by zero"),
        ("d0", "cannot be rolled"),
        ("5000d6", "limit of 1,000 dice"),
        ("1000d1000", "too many results"),
        ("d1000 * d1000 * d1000", "limit of 1,000,000 steps"),
        ("d(999999999)", "too many results"),
        ("(" * 500 + "1" + ")" * 500, "limit of 50 brackets"),
        ("1" + "+1" * 500, "limit of 100 operations"),
        ("'a' * 999999999", "limit of 100,000 characters"),
        ("9" * 400, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(text, words):
    with pytest.raises(Refusal, match=words):
        parse_formula(text, ["STR"]).odds({"STR": 1})
