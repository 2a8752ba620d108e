from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.campaign.tables import find_tables
from generator.chance.cards import pack, parse_card
from generator.chance.cells import parse_cell
from generator.chance.dice import parse_dice, roll_dice
from generator.chance.seeds import Stream, new_seed
from generator.chance.tables import Roller, Tables
from generator.problems import Refusal


def shares(results):
    return {result: count / len(results) for result, count in Counter(results).items()}


def rolled(text, name, count=4000):
    tables, stream = Tables(find_tables(text, "T.md")), Stream("test")
    return [tables.roll(name, stream) for _ in range(count)]


def test_a_seed_gives_the_same_numbers_everywhere():
    assert [roll.rolls for roll in roll_dice("3d6", "ünï code", 2)] == [[1, 6, 5], [6, 5, 2]]
    assert Stream("a").shuffled(range(6)) == [3, 1, 5, 2, 0, 4]
    assert len(new_seed().replace("-", "")) * 4 >= 64


def test_a_shuffle_is_fair():
    stream = Stream("fair")
    orders = shares([tuple(stream.shuffled("abc")) for _ in range(6000)])
    assert list(orders.values()) == pytest.approx([1 / 6] * 6, abs=0.02)


def test_dice_are_rightly_distributed():
    totals = shares([roll.total for roll in roll_dice("2d4+2", "x", 8000)])
    assert totals == pytest.approx({total: (4 - abs(total - 7)) / 16 for total in range(4, 11)}, abs=0.02)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("D6 − 1", lambda r: r[0] - 1),
        ("4d6kh3", lambda r: sum(r) - min(r)),
        ("2d20kl1", min),
        ("2d6 × 10 + 5", lambda r: sum(r) * 10 + 5),
        ("d%-d4", lambda r: r[0] - r[1]),
    ],
)
def test_dice_expressions(text, total):
    assert all(roll.total == total(roll.rolls) for roll in roll_dice(text, "x", 50))


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "d0", "0d6", "2d6+", "2d6 3", "2d6kh3", "1001d6", "600d6+600d6", "٣d6"]
)
def test_bad_dice_are_wrong_usage(run, text):
    assert ";" in run(f"roll dice '{text}'", 2).stderr


def test_the_count_has_a_limit(run):
    assert "100,000" in run("roll dice d6 --count 100001", 2).stderr
    assert "2,000" in run("roll character --system diy --count 2001 --out a.pdf", 2).stderr


def test_cards():
    assert len(set(pack())) == 53
    assert all(parse_card(str(card).lower()) == card for card in pack(0))
    assert parse_card("10♥").name == "ten of hearts"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- a (x3)\n- b", {"a": 0.75, "b": 0.25}),
        ("| X | Weight |\n|-|-|\n| a | 3 |\n| b | |", {"a": 0.75, "b": 0.25}),
        ("| 2d6 | X |\n|-|-|\n| 2–6 | a |\n| 7 | b |\n| 8+ | c |", {"a": 15 / 36, "b": 6 / 36, "c": 15 / 36}),
        ("| d% | X |\n|-|-|\n| 01-90 | a |\n| 91-00 | b |", {"a": 0.9, "b": 0.1}),
        ("| d4 | X | d4 | X |\n|-|-|-|-|\n| 1 | a | 3 | b |\n| 2 | a | 4 | c |", {"a": 0.5, "b": 0.25, "c": 0.25}),
        ("1. 1d2 rats, {d1+1} `1d6`", {"1 rats, 2 `1d6`": 0.5, "2 rats, 2 `1d6`": 0.5}),
        ("- {x|{2 x B}} \\{\n## B\n- p\n- q", {"x {": 0.5, "p and q {": 0.25, "q and p {": 0.25}),
        ("- `dice: [[T#^b]]|Two` {B.One}\n## B\n| One | Two |\n|-|-|\n| p | q |\n\n^b", {"q p": 1}),
    ],
)
def test_tables(text, expected):
    assert shares(rolled("## A\n" + text, "a")) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("- {A}", "T.md:2: tables call on each other past the limit of 32"),
        ("- {B}{B}{B}\n## B\n- " + "{C}" * 99 + "\n## C\n- " + "{D}" * 99 + "\n## D\n- x", "limit of 10,000"),
        ("- {Bee}\n## Bees\n- x", "T.md:2: unknown table 'Bee'; did you mean 'Bees'"),
        ("- {open", "T.md:2: a { is never closed"),
        ("- {3 x B}\n## B\n- x", "cannot draw 3 different"),
        ("| d6 | X |\n|-|-|\n| 1-4 | a |\n| 4-6 | b |", "T.md:5: the range 4-6 overlaps"),
    ],
)
def test_bad_tables_name_the_line(text, said):
    with pytest.raises(Refusal) as refusal:
        rolled("## A\n" + text, "A", 1)
    assert said in str(refusal.value)


PIECES = [*"{}|`\\[]. x+-d%k#^0169", "dice:", "[[", "]]", "2d6", "A", "\n", "\n- ", "\n|-|-|\n", "| d6 |", "(x0)", "é"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
@settings(max_examples=1500)
def test_any_text_rolls_or_is_refused(text):
    tables, stream = Tables(find_tables("## A\n" + text, "T.md")), Stream("fuzz")
    for attempt in (
        lambda: str(parse_dice(text).roll(stream).total),
        lambda: Roller(tables, stream).cell(parse_cell(text)),
        lambda: tables.roll("A", stream),
    ):
        try:
            assert isinstance(attempt(), str)
        except Refusal as refusal:
            assert ";" in str(refusal)


def test_roll_table_finds_lists_in_any_vault(run, run_json, write):
    write("Town.md", "## 1d2 Moods\n1. **glad**\n2. [[Inn|sad]]\n\n^moods-id")
    for name in ("Moods", "'1d2 moods'", "moods-id", "'Town#^moods-id'", "Town"):
        assert {result["text"] for result in run_json(f"roll table {name} --count 2 --distinct")} == {"glad", "sad"}
    assert "did you mean '1d2 Moods'" in run("roll table '1d2 Mods'", 2).stderr
