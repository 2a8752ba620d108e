"""`gamerunner diy conflict`, `fight` and `stones`."""

from fractions import Fraction
from pathlib import Path

import pytest

VERA = """---
kind: character
system: diy
# Played by Jo
stats: {physical_power: d8, mental_power: d8}
advantages: [Honest face, Honest toil]
disadvantage: Bad knee
gear: [Clasp knife]
sanity: 5 # since the cellar
---
Keeps *bees*.
"""


@pytest.fixture(autouse=True)
def notes(write):
    write("gamerunner.toml", 'system = "diy"\n')
    write("Vera.md", VERA)
    write("Tom.md", "---\nkind: character\nsystem: diy\nhit_points: 1\n---\n")
    write(
        "Thug.md", "---\nkind: villain\nsystem: diy\ngear: [Razor]\nfollowers: {name: boy, count: 2, stats: {}}\n---\n"
    )
    write("Prompts.md", "---\nkind: table\n---\n## Low sanity\n- Hum\n- Stare\n")


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("conflict --die d6 --against d6+1", "1/3"),
        ("conflict --die d8 --bonus 1 --against 4.5", "5/8"),
        ("conflict --die d8 --against d6+1 --against d6+1", "0/1"),
        ("conflict --die d10+1 --against d6+1 --against d6+1", "1/5"),
        ("conflict --die d10+1 --against 9 --ties succeed", "3/10"),
        ("conflict --die d6 --against hard --with luck", "1/3"),
        ("conflict Vera.md --against Thug.md --with knife", "5/8"),
        ("conflict Vera.md --against Thug.md --with knee --with toil --despite face", "5/8"),
        ("conflict Vera.md --against Thug.md --despite knee", "3/8"),
        ("conflict Vera.md --against Thug.md --stat mental-power", "5/8"),
        ("conflict Vera.md --against Thug.md --stat mental_power --resist physical_power", "1/2"),
        ("fight Vera.md --against Thug.md", "5/8"),
        ("fight Vera.md Tom.md --against Thug.md --followers", "9/16"),
        ("fight d6 d6 --against d8", "3/4"),
    ],
)
def test_odds_and_rolls_agree(run_json, line, chance):
    odds = run_json(f"diy {line} --odds")
    assert (odds["chance"], odds["margin"]) == (chance, 0)
    rolls = run_json(f"diy {line} --count 2000 --seed 1")
    assert sum(roll["success"] for roll in rolls) / 2000 == pytest.approx(float(Fraction(chance)), abs=0.035)


def test_a_known_seed(run):
    told = run("diy conflict Vera.md --against Thug.md --with knife --action 'trip him' --aim 'stop him' --seed 1")
    assert (
        told.stdout == "Trip him. Vera, d8+1 (+1 Clasp knife) against 4.5 (Thug): rolls 7, making 8. Success."
        " The aim is won: stop him.\n"
    )


def test_out_of_range_is_not_rolled(run_json):
    for target, success in (("9", False), ("0.5", True)):
        [outcome] = run_json(f"diy conflict --die d8 --against {target}")
        assert (outcome["success"], outcome["roll"]) == (success, None)


def test_switches(run_json, write):
    def state():
        return (
            run_json("diy conflict --die d8 --against 7 --odds")["chance"],
            run_json("diy conflict --die d4 --against 9")[0]["cost"],
            run_json("diy stones Vera.md")[0]["low_sanity"],
        )

    assert state() == ("1/8", 1, False)
    write("gamerunner.toml", 'system = "diy"\n[rulings]\nties = "succeed"\nfailure_cost = 2\nlow_sanity = 5\n')
    assert state() == ("1/4", 2, True)
    assert run_json("diy conflict --die d8 --against 7 --odds --ties fail")["chance"] == "1/8"


def test_only_save_writes_and_it_keeps_the_text(run):
    line = "diy conflict Vera.md --stat mental_power --against 20 --cost 2"
    run(line)
    run("diy stones Vera.md --sanity -1")
    run("diy conflict Vera.md --against 0 --save")
    assert Path("Vera.md").read_text() == VERA
    assert "3 sanity: low sanity" in run(f"{line} --save").stdout
    assert Path("Vera.md").read_text() == VERA.replace("sanity: 5", "sanity: 3")


def test_a_fight_can_take_the_last_stone(run, run_json):
    assert run_json("diy fight Tom.md --against Thug.md --odds")["death"] == "2/3"
    assert "out of the story" in run("diy fight Vera.md Tom.md --against 20 --save").stdout
    assert [(row["hit_points"], row["out"]) for row in run_json("diy stones")] == [(0, True), (9, False)]
    assert "out of the story" in run("diy conflict Tom.md --against easy", 1).stderr
    assert "takes no part" in run("diy fight Vera.md Tom.md --against easy").stderr
    assert "nobody is left" in run("diy fight Tom.md --against easy", 1).stderr


def test_a_tuned_villain_fights_at_the_stated_odds(run_json):
    [villain] = run_json("roll villain --against Vera.md Tom.md --set name=Boss --seed 1 --save")
    odds = run_json("diy fight Vera.md Tom.md --against Villains/Boss.md --followers --odds")
    assert villain["odds"].partition(",")[0] + " (exact)" in odds["text"]


def test_stones_move_within_the_dish(run_json):
    for move, left in (("-2", 3), ("+9", 10), ("-9", 0), ("7", 7)):
        assert run_json(f"diy stones Vera.md --sanity {move}")[0]["sanity"] == left
    rows = run_json("diy stones Vera.md Tom.md --white 4 --save")
    assert sorted(row["prompts"] for row in rows) == [["Hum"], ["Stare"]]
    assert Path("Vera.md").read_text() == VERA.replace("sanity: 5", "sanity: 4")
    assert [len(run_json(f"diy stones --sanity {n} --count 2")[0]["prompts"]) for n in (5, 4, 0)] == [0, 2, 0]


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("conflict --die d7 --against d6", 2, "a stat is one die"),
        ("conflict --die 2d6 --against d6", 2, "a stat is one die"),
        ("conflict --against d6", 2, "say who rolls"),
        ("conflict --die d6 --against d6 --save", 2, "name one"),
        ("conflict Vera.md --against d0 --save", 2, "a stat is one die"),
        ("conflict Vera.md --against=-3 --save", 2, "not an opponent"),
        ("conflict Vera.md --against 20 --with honest --save", 2, "could be"),
        ("conflict Vera.md --against 20 --with wings --save", 2, "unknown item or trait"),
        ("conflict Vera.md --against 20 --with knife --despite knife --save", 2, "counts once"),
        ("conflict Vera.md --against 20 --stat luck --save", 2, "unknown stat"),
        ("conflict Vera.md --against 20 --count 2 --save", 2, "one outcome"),
        ("conflict Thug.md --against Vera.md", 1, "only players' characters roll"),
        ("conflict Vera.md --against Nobody.md --save", 1, "no such note"),
        ("fight Vera.md Vera.md --against 20 --save", 2, "named twice"),
        ("fight Vera.md Bad.md --against 20 --save", 1, "Bad.md:4: sanity"),
        ("stones Vera.md Bad.md --sanity -1 --save", 1, "Bad.md:4: sanity"),
        ("stones", 1, "Bad.md:4: sanity"),
        ("stones Vera.md --sanity 11 --save", 2, "ten stones"),
        ("stones --sanity -1 --save", 2, "needs a note"),
        ("stones Vera.md Jack.md --sanity -1 --save", 1, "not DIY RPG"),
    ],
)
def test_bad_input_changes_nothing(run, write, line, status, said):
    write("Bad.md", "---\nkind: character\nsystem: diy\nsanity: 11\n---\n")
    write("Jack.md", "---\nkind: character\nsystem: ferpg\noccupations: {Cop: 7}\ndefends_with: Cop\n---\n")
    assert said in run(f"diy {line}", status).stderr
    assert Path("Vera.md").read_text() == VERA
