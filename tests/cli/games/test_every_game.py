"""What the three games' commands have in common, with notes as short as a GM would type them."""

from pathlib import Path

import pytest

GEAR = "---\nkind: table\n---\n## Gear\n| Item | Price | Damage |\n| --- | --- | --- |\n| gun | 5 | +3 |\n"
SCORES = {
    "ferpg": "occupations: {Cop: 7, Spy: 3}",
    "frps": "abilities: {fighting: 3, practical: 2, people: 2}",
    "diy": "stats: {physical_power: d8}",
}


@pytest.fixture
def note(write):
    def note(name, system, fields, kind="character"):
        return write(f"{name}.md", f"---\nkind: {kind}\nsystem: {system}\n{fields}\n---\n")

    return note


def mage(hand, more=""):
    return f"abilities: {{fighting: 2, practical: 2, people: 2, magical: 2}}\nhand: [{hand}]\n{more}"


@pytest.mark.parametrize(
    ("action", "rule", "without", "with_it"),
    [
        ("ferpg attack --defence 8", "ties-hit", "1/3", "5/12"),
        ("frps cast --magic 3 --card 2C", "resistance=4", "5/8", "1/2"),
        ("diy conflict --die d6 --against 4", "ties=succeed", "1/3", "1/2"),
    ],
)
def test_a_rule_sets_a_switch_for_one_command(run, run_json, action, rule, without, with_it):
    assert run_json(f"{action} --odds --rule {rule}")["chance"] == with_it
    assert run_json(f"{action} --odds")["chance"] == without
    assert "unknown switch" in run(f"{action} --rule x{rule}", 2).stderr
    assert "--rule" in run(f"{action} --rule {rule.partition('=')[0]}=maybe", 2).stderr


@pytest.mark.parametrize("system", SCORES)
def test_every_name_after_against_is_a_foe(run_json, note, system):
    note("Hero", system, SCORES[system])
    note("A", system, SCORES[system], "villain")
    note("B", system, SCORES[system], "villain")
    fight = f"{system} fight Hero.md --odds --against A.md"
    assert run_json(f"{fight} B.md") == run_json(f"{fight} --against B.md") != run_json(fight)


@pytest.mark.parametrize("system", SCORES)
def test_a_saved_villains_followers_come_back_as_they_were_rolled(run_json, system):
    rolled = run_json(f"roll villain --system {system} --set name=Big --seed 1 --save")[0]
    assert run_json("reroll Villains/Big.md look")[0]["followers"] == rolled["followers"]


def test_sheets_tuning_and_attacks_all_find_a_typed_weapon(run, run_json, write, note):
    write("gamerunner.toml", 'system = "ferpg"\n[rulings]\nweapon_modifiers = true\n')
    write("Gear.md", GEAR)
    for name, modifier in (("Typed", ""), ("Stated", "weapon_modifier: 3"), ("Blunt", "weapon_modifier: 0")):
        note(name, "ferpg", f"name: Jo\n{SCORES['ferpg']}\ngear: [Gun]\n{modifier}")

    def sheet(name):
        run(f"print {name}.md --for gm --out sheet.html")
        return "added to damage" in Path("sheet.html").read_text(encoding="utf-8")

    def attack(name):
        return run_json(f"ferpg attack --defence 5 --by {name}.md --odds")

    def tuned(name):
        return run_json(f"roll villain --against {name}.md --seed 1")[0]["odds"]

    for result in (sheet, attack, tuned):
        assert result("Typed") == result("Stated") != result("Blunt")


def test_mages_saved_outside_a_campaign_share_a_deck(run, run_json):
    roll = "roll character --setting sevenmarch --set abilities.magical=6 --method great --seed 1 --save"
    hands = [run_json(f"{roll} --set name={name}")[0]["hand"] for name in "ABCD"]
    assert len({card for hand in hands for card in hand}) == 24
    for _ in range(3):
        assert not set(run_json("reroll Characters/A.md hand")[0]["hand"]) & {*hands[1], *hands[2], *hands[3]}


def test_check_warns_of_a_card_held_twice(run, write, note):
    write("gamerunner.toml", 'system = "frps"\n')
    note("Ann", "frps", mage("7H, KS"))
    note("Duke", "frps", mage("7H"), "villain")
    note("Gone", "frps", mage("KS", "health: dead"))
    assert "also held" not in run("check").output
    note("Bob", "frps", mage("2C, 7H"))
    assert "Bob.md:5: warning: hand: 7H is also held by Ann" in run("check").output
    for name, card in zip("XYZ", ("AC", "AD", "AH"), strict=True):
        note(name, "frps", mage(card))
    assert "also held" not in run("check").output  # Five mages have two decks.
