"""Rolling and playing FERpg from the command line, in a small world of the tests' own."""

from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from generator.campaign.folder import Campaign
from generator.cli.games.notes import load
from generator.systems.contract import Attempt
from generator.systems.ferpg import GAME
from generator.systems.ferpg.rules import METHODS

TABLES = """---
kind: table
---
## Occupations
| Occupation | Good at | Agile | Gear | About |
| --- | --- | --- | --- | --- |
| Cop | force, notice | yes | gun, whistle, car | |
| Detective | notice, talk | no | gun, lens | |
| Criminal | stealth | yes | cosh, car | |
| Doctor | craft | no | bag, lens | |
| Priest | lore | no | bag | You count as a doctor. |

## Gear
| Item | Price | Damage |
| --- | --- | --- |
| gun | 150 | +2 |
| cosh | 5 | 0 |
| whistle | 1 | |
| lens | 30 | |
| bag | 90 | |
| car | 500 | |

## Keepsakes
- A button
"""
PRICES = {"Gun": 150, "Cosh": 5, "Whistle": 1, "Lens": 30, "Bag": 90, "Car": 500, "A button": 0}
SORCERY = "---\nkind: table\n---\n## Black magic\n- Hex\n- Jinx\n## Corruption\n- Claws\n## Undead signs\n- Cold\n"
JACK = """---
kind: character
system: ferpg
name: Jack
occupations: {Detective: 7, Cop: 3, Criminal: 2}  # rolled in March
defends_with: Cop
gear: [Gun]
---
Owes *everybody*.
"""
THUG = "---\nkind: villain\nsystem: ferpg\noccupations: {Mobster: 5, Thief: 2}\ndefends_with: Mobster\n---\n"
DOC = "---\nkind: npc\nsystem: ferpg\noccupations: {Doctor: 8, Professor: 5, Grocery Clerk: 2}\n---\n"


@pytest.fixture(autouse=True)
def rulings(write):
    def rulings(lines=""):
        write("gamerunner.toml", f'system = "ferpg"\n[rulings]\n{lines}\n')

    rulings()
    for name, text in {"Tables": TABLES, "Jack": JACK, "Thug": THUG, "Doc": DOC}.items():
        write(f"{name}.md", text)
    return rulings


def record(name):
    return load(Path(f"{name}.md")).record


def jack_with(lines):
    Path("Jack.md").write_text(JACK.replace("gear:", f"{lines}\ngear:"))


@pytest.mark.parametrize("method", METHODS)
def test_characters_are_legal_and_rightly_distributed(run_json, method):
    people = run_json(f"roll character --method {method} --count 1000 --seed 1")
    for place, dice in enumerate(METHODS[method]):
        rolled = Counter(list(person["occupations"].values())[place] for person in people)
        assert set(rolled) == set(dice.totals())
        assert all(abs(times / 1000 - dice.totals().count(score) / 16) < 0.05 for score, times in rolled.items())
    for person in people:
        scores = person["occupations"]
        assert len(scores) == len(METHODS[method])
        assert (person["hit_points"], person["money"]) == (sum(scores.values()), next(iter(scores.values())) * 100)
        assert person["money"] - sum(PRICES[item] for item in person["gear"]) == person["money_left"] >= 0
        agile = [scores[name] for name in ("Cop", "Criminal") if name in scores]
        assert person["defence"] == max(agile, default=person["untrained"])
        assert ("heals_with" in person) == ("Priest" in scores)


def test_known_seeds(run, run_json):
    assert run_json("roll character --seed 1")[0]["occupations"] == {"Doctor": 7, "Criminal": 4, "Priest": 4}
    assert run("ferpg attack Jack.md --seed 1").stdout == (
        "An attack against Jack (defence 3) needs 4 or more and rolls 11: a hit for 5 (2d4). Jack has 7 left.\n"
    )


def test_a_party_differs_in_calling(run_json):
    assert len({next(iter(member["occupations"])) for member in run_json("roll party --count 5 --seed 1")}) == 5


def test_villains_scale_and_take_their_trade_from_their_role(run_json):
    means = []
    for rank in ("minion", "lieutenant", "boss"):
        villains = run_json(f"roll villain --rank {rank} --set 'role=beer baron' --count 40 --seed 1")
        assert {next(iter(villain["occupations"])) for villain in villains} == {"Beer Baron"}
        assert not any("undead" in villain or "black_magic" in villain for villain in villains)
        means.append(sum(villain["hit_points"] for villain in villains))
    assert means == sorted(means)


def test_sorcery_comes_from_the_tables_and_can_be_forced(run_json, write):
    write("Sorcery.md", SORCERY)
    assert len({("undead" in v, "black_magic" in v) for v in run_json("roll villain --count 40 --seed 1")}) == 4
    for villain in run_json("roll villain --set undead=true --set black_magic=true --count 8 --seed 1"):
        assert (sorted(villain["black_magic"]), villain["undead_sign"]) == (["Hex", "Jinx"], "Cold")
        assert villain["hit_points"] == sum(villain["occupations"].values()) + 5
        assert "Wizard" in villain["occupations"]
    for villain in run_json("roll villain --set undead=false --set black_magic=false --count 8 --seed 1"):
        assert (villain["undead"], villain["black_magic"]) == (False, [])


def test_pins(run_json):
    def pinned(pins):
        return run_json(f"roll character --seed 1 {pins}")[0]

    assert next(iter(pinned("--set occupations=Juggler")["occupations"])) == "Juggler"
    assert list(pinned("--set occupations.cop=2")["occupations"].items())[2] == ("Cop", 2)
    assert pinned("--set 'occupations={A: 11, B: 9, C: 1}'")["hit_points"] == 21
    assert "Dancer" in pinned("--set defends_with=Dancer")["occupations"]
    assert pinned("--set defends_with=none")["defends_with"] == ""
    assert pinned("--set money=0")["gear"] == ["A button"]


def test_saved_rolls_read_back_and_reroll(run, run_json, write):
    write("Sorcery.md", SORCERY)
    for kind in ("character", "npc", "villain --set black_magic=true --set undead=true"):
        rolled = run_json(f"roll {kind} --set name={kind[:3]} --seed 1 --save")[0]
        saved = load(next(Path().glob(f"*/{kind[:3]}.md"))).record
        assert all(rolled[key] == value for key, value in saved.items() if key != "followers")
    for _ in range(5):
        before = record("Characters/cha")
        run("reroll Characters/cha.md occupations")
        after = record("Characters/cha")
        assert after["occupations"] != before["occupations"]
        assert after["money"] == next(iter(after["occupations"].values())) * 100
        assert after["spent"] == sum(PRICES[item] for item in after["gear"]) <= after["money"]
    run("reroll Villains/vil.md undead")
    assert not {"undead", "undead_sign"} & record("Villains/vil").keys()


def test_strengths_and_tests_come_from_the_table():
    context = Campaign(Path()).context()
    assert GAME.strengths(record("Jack"), context)[:4] == ["notice", "talk", "force", "stealth"]
    assert GAME.check(Attempt("notice", "hard"), context.saved(), context).text == "Detective or Cop test (pass twice)"


@pytest.mark.parametrize(
    ("action", "chance"),
    [
        ("test --score 7", "7/12"),
        ("test --score 7 --coins", "11/16"),
        ("test --score 6 --difficulty easy", "3/4"),
        ("test --score 6 --difficulty hard", "1/4"),
        ("test Jack.md --occupation cop", "1/4"),
        ("test Doc.md --untrained", "1/12"),
        ("attack --defence 8", "1/3"),
        ("attack --defence 8 --ties-hit", "5/12"),
        ("attack Thug.md --coins", "11/16"),
        ("rescue --doctor Doc.md", "2/3"),
        ("improve Jack.md", "25/96"),
        ("improve --score 7 --score 3 --score 2", "25/96"),
        ("improve --score 11", "0/1"),
        ("rest Jack.md", "1/1"),
        ("fight Jack.md --against Thug.md", None),
        ("fight Jack.md Doc.md --against 2x7/5+1 --coins", None),
    ],
)
def test_rolls_agree_with_the_odds(run_json, action, chance):
    odds = run_json(f"ferpg {action} --odds")
    assert odds["margin"] <= 0.01
    assert not chance or (odds["chance"], odds["margin"]) == (chance, 0)
    rolls = run_json(f"ferpg {action} --count 2000 --seed 1")
    assert abs(sum(roll["success"] for roll in rolls) / 2000 - Fraction(odds["chance"])) < 0.035


@pytest.mark.parametrize(
    ("switch", "flag", "action"),
    [
        ("coins", "--dice", "test Jack.md"),
        ("ties_hit", "--ties-miss", "attack Jack.md"),
        ("weapon_modifiers", "--no-weapons", "attack Thug.md --by Jack.md"),
        ("weapon_modifiers", "--no-weapons", "fight Jack.md --against Thug.md"),
    ],
)
def test_switches_and_their_flags(run_json, rulings, switch, flag, action):
    off = run_json(f"ferpg {action} --odds")
    rulings(f"{switch} = true")
    assert run_json(f"ferpg {action} --odds") != off
    assert run_json(f"ferpg {action} --odds {flag}") == off


def test_currency(run, rulings):
    assert "1,200 coins" in run("roll character --set money=1200").stdout
    rulings('currency = "${}"')
    assert "left of $1,200" in run("roll character --set money=1200").stdout
    rulings('currency = "gold"')
    assert "gamerunner.toml:3" in run("roll character", 1).stderr


def test_spells(run, run_json, rulings, write):
    assert "no magic" in run("ferpg spell", 1).stderr
    write("Sorcery.md", SORCERY)
    assert run_json("ferpg spell Thug.md --odds")["chance"] == "5/12"
    assert "for villains" in run("ferpg spell Jack.md", 1).stderr
    assert "for villains" in run("roll character --set black_magic=true", 2).stderr
    rulings("players_black_magic = true")
    run("ferpg spell Jack.md --save")
    assert (
        record("Jack")["corruption"] == run_json("roll character --set black_magic=true")[0]["corruption"] == ["Claws"]
    )
    write("Sorcery.md", "---\nkind: table\n---\n## Misfires\n- soup\n")
    assert run("ferpg spell Jack.md").stdout == "Jack's spell misfires. Soup.\n"


def test_wounds_rescue_and_rest_keep_the_users_text(run, run_json):
    run("ferpg fight Jack.md --against 3x20/9 --seed 1")
    assert Path("Jack.md").read_text() == JACK
    run("ferpg fight Jack.md --against 3x20/9 --seed 1 --save")
    assert record("Jack")["damage"] == 12
    run("ferpg fight Jack.md --against Thug.md", 1)
    assert run_json("ferpg rescue Jack.md --score 11 --seed 1 --save")[0]["success"]
    assert "one try" in run("ferpg rescue Jack.md --score 11", 1).stderr
    run("ferpg rest Jack.md --save")
    assert Path("Jack.md").read_text().replace("damage: 0\n", "") == JACK


def test_the_dead_stay_dead(run):
    jack_with("damage: 12")
    run("ferpg rescue Jack.md --score 1 --seed 1 --save")
    run("ferpg rest Jack.md --save")
    assert GAME.condition(record("Jack"), {}) == "dead"


@pytest.mark.parametrize(("typed", "hit_points"), [("", 13), ("hit_points: 12", 13), ("hit_points: 20", 21)])
def test_improving_raises_hit_points_but_not_money(run_json, typed, hit_points):
    jack_with(typed)
    assert any(run_json(f"ferpg improve Jack.md --save --seed {seed}")[0]["success"] for seed in range(40))
    jack = record("Jack")
    assert (jack["occupations"]["Detective"], jack["hit_points"], jack["money"]) == (8, hit_points, 700)
    assert "# rolled in March" in Path("Jack.md").read_text()


def test_sides(run_json, write):
    write("Boss.md", THUG.replace("defends", "followers: {name: goon, count: 2, occupations: {Goon: 4}}\ndefends"))
    left = run_json("ferpg fight Jack.md --against Boss.md Thug.md Thug.md --followers --save --seed 1")[0]["left"]
    assert list(left) == ["Jack", "Boss", "Goon 1", "Goon 2", "Thug 1", "Thug 2"]
    assert Path("Thug.md").read_text() == THUG
    log = run_json("ferpg fight 50/9 --against Doc.md Thug.md --target thug --seed 1")[0]["text"]
    assert log.index("Thug falls") < log.index("against Doc")


def test_a_tuned_villain_fights_at_the_odds_stated(run_json):
    villain = run_json("roll villain --against Jack.md Doc.md --threat deadly --set name=Big --seed 1 --save")[0]
    odds = run_json("ferpg fight Jack.md Doc.md --against Villains/Big.md --followers --odds")
    assert abs(Fraction(odds["chance"]) - Fraction(2, 5)) < 0.06
    assert villain["odds"].startswith("The party wins")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("ferpg test --score 12", 2, "1 to 11"),
        ("ferpg test", 2, "--score"),
        ("ferpg test Jack.md --occupation Cob", 2, "did you mean 'Cop'"),
        ("ferpg attack --defence 0", 2, "1 to 11"),
        ("ferpg attack Jack.md --save --odds", 2, "nothing to save"),
        ("ferpg fight Jack.md --against 7/12 --save", 2, "1 to 11"),
        ("ferpg fight Jack.md --against Bad.md --save", 1, "Bad.md:4: occupations"),
        ("ferpg fight Jack.md --against Thug.md --target Tug --save", 2, "did you mean"),
        ("ferpg rest Jack.md Missing.md --save", 1, "no such note"),
        ("ferpg rescue Jack.md --doctor Doc.md --save", 1, "not dying"),
        ("ferpg rescue --doctor Jack.md", 1, "only a doctor"),
        ("roll character --set occupations.Cop=12", 2, "1 to 11"),
        ("roll character --set occupations.Cop=9 --method risk", 2, "2d4"),
        ("roll character --set gear=car --set money=10", 2, "within the money"),
        ("roll villain --set black_magic=true", 2, "no 'Black magic' table"),
    ],
)
def test_bad_input_names_the_rule_and_changes_nothing(run, write, line, status, words):
    write("Bad.md", THUG.replace("5", "12"))
    jack_with("damage: 3")
    before = {file: file.read_bytes() for file in Path().rglob("*.md")}
    assert words in run(line, status).stderr
    assert {file: file.read_bytes() for file in Path().rglob("*.md")} == before


@pytest.mark.parametrize(("good", "bad", "line"), [("| 150 |", "| lots |", 16), ("| yes | gun", "| very | gun", 7)])
def test_a_fault_in_a_table_gets_its_line(run, write, good, bad, line):
    write("Tables.md", TABLES.replace(good, bad))
    assert f"Tables.md:{line}:" in run("roll character", 1).stderr


@pytest.mark.parametrize("setting", ["mobhits", "gapnack"])
def test_the_bundled_settings(run_json, setting):
    assert all(
        2 <= len(person["gear"]) <= 9 for person in run_json(f"roll character --setting {setting} --count 50 --seed 1")
    )
    assert run_json(f"ferpg spell --setting {setting}")[0]["effect"]
