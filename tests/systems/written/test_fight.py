"""A round of a fight in a game that is a note."""

from pathlib import Path

import pytest

D20 = {
    "test": "d20 + score >= target",
    "derived": "{Defence: DEX, Armor: gear(Armor)}",
    "attack": "{with: [STR, DEX], against: Defence, armor: Armor, order: WIL}",
}


@pytest.fixture
def fighters(write):
    def fighters(ogre="tracks: {HP: 9}"):
        scores = "scores: {STR: 2, DEX: 12, WIL: 3}\ntracks: {HP: 4}"
        write("Vera.md", f"---\nkind: character\n{scores}\ngear: [Knife (d4), Axe (1d1+5), Rope (50 ft)]\n---\n")
        scores = "scores: {STR: 1, DEX: 0, WIL: 1}\ngear: [Hide (2 Armor)]\ndamage: 3"
        write("Ogre.md", f"---\nkind: villain\n{scores}\n{ogre}\n---\n")

    return fighters


def test_the_odds_are_each_fighters_chance_to_hit_with_their_best_score_and_weapon(run, game, fighters):
    game(**D20)
    fighters()
    assert run("round --against Ogre --odds").stdout == "To hit: Vera 100% for 1d1+5. The foes: Ogre 50% for 3.\n"


def test_armour_comes_off_the_damage_and_wounds_are_saved(run, run_json, game, fighters):
    game(derived="{Armor: gear(Armor)}", attack="{armour: Armor}")
    fighters()
    assert run("round --against Ogre --save").stdout.splitlines() == [
        "Vera attacks Ogre: a hit for 4 (1d1+5, less 2 Armor). Ogre has 5 left.",
        "Ogre attacks Vera: a hit for 3 (3). Vera has 1 left.",
        "Standing: Vera (1) and Ogre (5).",
    ]
    (second,) = run_json("round --against Ogre --save")
    assert (second["left"], second["over"], second["success"]) == ({"Vera": 0, "Ogre": 1}, True, False)
    assert "Vera is down" in run("round Vera --against Ogre", 1).stderr


def test_someone_who_falls_before_their_turn_does_not_attack(run_json, game, fighters):
    game(**D20)
    fighters("hp: 4/9")
    (outcome,) = run_json("round --against Ogre --save")
    assert (outcome["left"], outcome["success"]) == ({"Vera": 4, "Ogre": 0}, True)
    assert "hp: 0/9" in Path("Ogre.md").read_text()


def test_followers_fight_and_keep_their_wounds(run_json, game, fighters):
    game(attack="{damage: 0}")
    fighters("tracks: {HP: 9}\nfollowers: {name: rat, count: 2, tracks: {HP: 7}}")
    run_json("round --against Ogre --followers --attack 'Vera=Rat 2' --yields Ogre --save")
    (outcome,) = run_json("round --against Ogre --followers --attack 'Vera=Rat 1' --yields Ogre")
    assert outcome["left"] == {"Vera": 4, "Rat 1": 1, "Rat 2": 1}


@pytest.mark.parametrize(
    ("attack", "said"),
    [
        ("{with: SRT}", "unknown score 'SRT'"),
        ("{wiht: STR}", "unknown part 'wiht'"),
        ("{with: STR, against: Slots}", "needs a test that has a target"),
        ("{damage: d6 + Luck}", "unknown name 'Luck'"),
    ],
)
def test_a_mistake_in_an_attack_has_its_line(run, game, attack, said):
    game(attack=attack)
    assert any(line.startswith("Barrow.md:10") and said in line for line in run("check", 1).stderr.splitlines())


def test_a_game_without_an_attack_says_how_to_add_one(run, game, fighters):
    game()
    fighters()
    assert "attack:" in run("round --against Ogre", 2).stderr
