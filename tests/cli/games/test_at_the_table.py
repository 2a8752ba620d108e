"""What a GM does in the middle of play, in every game: names, harm, single rounds and tests for the party."""

from fractions import Fraction

import pytest
from helpers import tree

from generator.cli import with_globs_expanded

SYSTEMS = ("ferpg", "frps", "diy")
TESTS = {"ferpg": "ferpg test", "frps": "frps test --ability people", "diy": "diy conflict --against fair"}
MAGE = "---\nkind: character\nabilities: {fighting: 2, practical: 2, people: 2, magical: 6}\nhand: [2C, JD, QD, 3D, QS]\n---\n"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_name_does_what_the_path_does(table, run, system):
    table(system)
    by_path = run(f"{system} fight 'Characters/Vera Pike.md' --against Villains/Duke.md --followers --seed 1").stdout
    assert run(f"{system} fight pike --against duk --followers --seed 1").stdout == by_path
    assert "Vera Pike" in by_path


@pytest.mark.parametrize("system", SYSTEMS)
def test_with_nobody_named_the_party_fights(table, run_json, system):
    table(system)
    assert run_json(f"{system} fight --against Duke --odds") == run_json(
        f"{system} fight Odo Vera --against Duke --odds"
    )


@pytest.mark.parametrize(
    ("system", "field", "hurt", "healed"),
    [("ferpg", "damage", 2, 1), ("frps", "health", "disabled", "wounded"), ("diy", "hit_points", 8, 9)],
)
def test_hurt_and_heal(table, run, record, system, field, hurt, healed):
    table(system)
    before, whole = tree("."), record("Odo")[field]
    assert "Nothing is saved" in run("hurt Odo 2").stderr
    assert tree(".") == before
    for line, state in (("hurt Odo 2", hurt), ("heal Odo", healed), ("heal Odo --fully", whole), ("heal Odo 5", whole)):
        run(f"{line} --save")
        assert record("Odo")[field] == state
    assert tree(".")["Characters/Odo.md"].endswith(b"---\nMy words.\n")
    run("hurt Duke 2 --follower 2 --save")
    assert record("Duke")["follower_wounds"] == [whole, hurt, whole]
    assert record("Duke")[field] == whole
    run("heal Duke --fully --save")
    assert "follower_wounds" not in record("Duke")


def test_harm_can_go_to_another_track(table, run, record):
    table("diy")
    run("hurt Vera 3 --track sanity --save")
    assert (record("Vera Pike")["hit_points"], record("Vera Pike")["sanity"]) == (10, 7)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("hurt Odo 0", 2, "from 1 to 999"),
        ("hurt Odo --track luck", 2, "unknown track 'luck'"),
        ("hurt Duke --follower 4", 2, "choose from 1 to 3"),
        ("hurt Oda", 1, "did you mean 'Odo'"),
        ("heal Ghost", 1, "Ghost is dead"),
        ("heal Odo 2 --fully", 2, "leave out the number"),
        ("frps round --against Duke --attack Odo=Vera", 2, "on one side"),
        ("frps round --against Duke --followers --attack Odo=Thug", 2, "could be Thug 1, Thug 2 or Thug 3"),
        ("frps round --against Duke --attack Odo", 2, "write it like"),
        ("frps round --against Duke --yields Duke", 2, "the fight is over"),
        ("frps round --against Duke --card Odo=2C", 1, "not in the hand"),
        ("frps round --against Duke --card Mab=3D", 2, "wounds nobody"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(table, write, run, line, status, words):
    table("frps")
    write("Characters/Mab.md", MAGE)
    write("Ghost.md", "---\nkind: npc\nabilities: {fighting: 1, practical: 1, people: 1}\nhealth: dead\n---\n")
    before = tree(".")
    assert words in run(f"{line} --save", status).stderr
    assert tree(".") == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_whole_party_takes_a_test(table, run_json, system):
    table(system)
    one = Fraction(
        run_json(f"{TESTS[system]} Odo --odds".replace("--against fair Odo", "Odo --against fair"))["chance"]
    )
    assert Fraction(run_json(f"{TESTS[system]} --party --odds")["chance"]) == one**2
    (rolled,) = run_json(f"{TESTS[system]} --party --seed 1")
    assert rolled["successes"] == sum(test["success"] for test in rolled["tests"])
    assert [name in rolled["text"] for name in ("Odo", "Vera Pike", "Duke")] == [True, True, False]


def test_whoever_lacks_the_occupation_tests_untrained(table, write, run):
    table("ferpg")
    write("Characters/Doc.md", "---\nkind: character\noccupations: {Doctor: 8, Clerk: 4}\n---\n")
    told = run("ferpg test --party --occupation 'Spy, Thief' --odds").stdout
    assert "Doc (untrained 2)" in told
    assert "Odo (Spy 3)" in told


@pytest.mark.parametrize("system", SYSTEMS)
def test_rounds_keep_followers_wounds_and_numbers_until_the_fight_is_over(table, run, run_json, record, system):
    table(system)
    line, fallen = f"{system} round --against Duke --followers --yields Duke", set()
    for seed in range(60):
        (outcome,) = run_json(f"{line} --seed {seed} --save")
        assert not any(name in outcome["text"] for name in ("Duke", *fallen))
        wounds = record("Duke").get("follower_wounds", [])
        down = {"ferpg": 10, "frps": "disabled", "diy": 0}[system]
        fallen = {f"Thug {number}" for number, state in enumerate(wounds, 1) if state == down}
        if outcome["over"]:
            break
        if system == "frps":  # Two cannot outlast three without help.
            run("heal Odo --fully --save")
            run("heal Vera --fully --save")
    assert outcome["over"]
    assert seed > 0
    assert (len(fallen) == 3) == outcome["success"]
    assert fallen


@pytest.mark.parametrize(
    ("system", "aimed"),
    [("ferpg", "against Thug 3"), ("frps", "Odo attacks Thug 3"), ("diy", "Thug 3")],
)
def test_a_fighter_attacks_the_chosen_target(table, run, system, aimed):
    table(system)
    told = run(f"{system} round --against Duke --followers --attack 'Odo=Thug 3' --seed 1 --count 20").stdout
    odos = [line for line in told.splitlines() if line.strip().startswith(("Odo rolls", "Odo attacks", "Odo, "))]
    assert len(odos) > 5
    assert sum(aimed in line for line in odos) >= len(odos) * 0.8  # Someone else may fell that thug first.


def test_a_card_cast_in_a_round_is_spent_and_can_kill(table, write, run, run_json, record):
    table("frps", "named_cards = true")
    write("Characters/Mab.md", MAGE)
    run("hurt Duke --save")
    (outcome,) = run_json("frps round Mab --against Duke --card Mab=QS --first party --seed 1 --save")
    assert (outcome["over"], outcome["success"], outcome["first"]) == (True, True, "party")
    assert (record("Duke")["health"], record("Mab")["hand"]) == ("dead", ["2C", "JD", "QD", "3D"])


@pytest.mark.parametrize(
    ("health", "affliction", "line", "after"),
    [
        ("disabled", "coma", "heal Ill --by Mab --card QD", ("healthy", None)),
        ("disabled", "coma", "heal Ill --by Mab --card 3D", ("wounded", None)),
        ("healthy", "poisoned", "heal Ill --by Mab --card JD", ("healthy", None)),
        ("wounded", "poisoned", "heal Ill --by Mab --card JD", ("healthy", None)),
        ("wounded", "poisoned", "heal Ill --by Mab --card 3D", ("healthy", "poisoned")),
        ("healthy", "poisoned", "cast Mab --target Ill --card JD", ("healthy", None)),
    ],
)
def test_healing_ends_a_coma_and_any_face_diamond_cures_poison(
    table, write, run, record, health, affliction, line, after
):
    table("frps", "named_cards = true")
    write("Characters/Mab.md", MAGE)
    write(
        "Ill.md",
        f"---\nkind: npc\nabilities: {{fighting: 3, practical: 1, people: 1}}\nhealth: {health}\naffliction: {affliction}\n---\n",
    )
    run(f"frps {line} --willing --save")
    assert (record("Ill")["health"], record("Ill").get("affliction")) == after


def test_a_ward_is_for_a_named_note_or_for_a_stranger(table, write, run, record):
    table("frps", "wards = true")
    write("Characters/Mab.md", MAGE.replace("2C, JD", "7H, 8H"))
    run("frps ward Mab --card 7H --for vera --save")
    run("frps ward Mab --card 8H --for Era --save")
    assert record("Mab")["wards"] == {"7H": "Vera Pike", "8H": "Era"}


def test_windows_arguments_have_only_their_globs_expanded(write, monkeypatch):
    monkeypatch.setenv("X", "leak")
    write("b.md", "")
    write("a.md", "")
    kept = ["look=Tall %%X%%", "%X%", "$X", "~", "2d6*10"]
    assert with_globs_expanded(["*.md", *kept]) == ["a.md", "b.md", *kept]


def test_a_character_named_as_a_foe_is_not_on_both_sides(table, run_json):
    table("ferpg")
    assert run_json("ferpg fight --against Odo --odds") == run_json("ferpg fight Vera --against Odo --odds")
