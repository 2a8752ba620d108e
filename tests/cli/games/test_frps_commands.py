"""`gamerunner frps` and `roll hand`, as a GM types them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from generator.cli.games.notes import load

ALL_ON = 'wards = true\nexchange = true\nnamed_cards = true\nraise_dead = "eight and jack"'


@pytest.fixture
def rulings(write):
    return lambda lines="": write("gamerunner.toml", f'system = "frps"\n[rulings]\n{lines}\n')


@pytest.fixture
def note(write):
    def note(name, scores, more="", kind="character"):
        abilities = "{{fighting: {}, practical: {}, people: {}, magical: {}}}".format(*scores)
        head = f"kind: {kind}\nsystem: frps\nname: {name}  # as known\nabilities: {abilities}\n{more}"
        return write(f"{name}.md", f"---\n{head}\n---\nMy own *notes*.\n")

    return note


@pytest.fixture(autouse=True)
def table(scratch, rulings, note):
    rulings(ALL_ON)
    note("Vera", "2225", "hand: [2C, 3D, 10H, QS, 8C]")
    note("Odo", "4322", "hand: [5C, KD]\nspecialisation: {ability: practical, area: trading, bonus: 2}")
    note("Hurt", "3220", "health: disabled")
    note("Gone", "3220", "health: dead")


def saved(name):
    return load(Path(f"{name}.md")).record


def files():
    return {file: file.read_bytes() for file in Path().rglob("*.md")}


@pytest.mark.parametrize(
    ("line", "odds"),
    [
        ("test --ability 3 --rating 4", "1/2"),
        ("test --ability 1 --rating 5", "0/1"),
        ("test --ability 1 --rating 5 --opposed", "35/216"),
        ("test Odo.md --ability trading --rating 3", "181/216"),
        ("test Odo.md --ability practical --rating 3", "3/8"),
        ("test Vera.md --ability fighting --against Odo.md", "3/8"),
        ("cast --magic 3 --card 2C --rating 4", "1/2"),
        ("cast --magic 3 --specialist black --card 4C --rating 4", "5/8"),
        ("cast --magic 6 --card 2C --rating 2", "103/108"),
        ("cast --magic 6 --card 2C --rating 2 --thing", "1/1"),
        ("cast Vera.md --card QS --target Odo.md", "49/54"),
        ("cast Vera.md --card QS --target Hurt.md", "181/216"),
        ("cast Vera.md --card QS --target Hurt.md --rule resistance=5", "5/8"),
        ("cast --magic 6 --card 8S --card JS --target Gone.md", "49/54"),
        ("cast --magic 3 --card JS --raise --target Gone.md --rule raise_dead=jack", "5/8"),
        ("heal --magic 3", "5/8"),
        ("heal --magic 3 --willing", "49/54"),
        ("heal --magic 4 --willing", "1/1"),
        ("heal Hurt.md", "181/216"),
        ("heal Hurt.md --practical 3", "397/432"),
        ("fight 3 --against 3", "1/2"),
        ("fight 3 --against 3 --ranged --rule disabled_fight_on", "1/2"),
    ],
)
def test_odds_and_rolls_agree(run_json, line, odds):
    answer = run_json(f"frps {line} --odds")
    assert (answer["chance"], answer["margin"]) == (odds, 0)
    rolls = run_json(f"frps {line} --count 1500 --seed 1")
    assert sum(roll["success"] for roll in rolls) / 1500 == pytest.approx(Fraction(odds), abs=0.035)


def test_known_seeds(run, run_json):
    assert run("frps test --ability 2 --rating 2 --seed 1").stdout == (
        "Ability 2 against 2 needs 11 or less, and rolls 13 (6+3+4): failure.\n"
    )
    first, second = run_json("roll hand --magic 3 --magic 5 --seed 4")
    assert first["cards"] == [{"card": card, "usable": True} for card in ("2H", "AC", "AH")]
    assert first["deal"] == ["Draws 2♥ A♣ 10♠.", "Replaces 10♠ with 10♣ (1 of 3).", "Replaces 10♣ with A♥ (2 of 3)."]
    assert second["magic"] == 5
    abilities = run_json("roll character --seed 1/1")[0]["abilities"]
    assert abilities == {"fighting": 4, "practical": 6, "people": 3, "magical": 0}


def test_jokers(run_json, rulings):
    def met(flag=""):
        return sum(
            "joker" in str(hand["deal"]) for hand in run_json(f"roll hand --magic 6 --count 100 --seed 1 {flag}")
        )

    assert met() > met("--jokers 1") > met("--jokers 0") == 0
    assert run_json("frps refresh --magic 3 --odds")["chance"] == "52/477"
    assert run_json("frps exchange --magic 1 --magic 5 --odds")["chance"] == "101/477"
    rulings("jokers = 0")
    assert met() == 0


def test_a_saved_hand_can_be_played(run, run_json):
    card = run_json("roll hand --magic 6 --seed 1 --save")[0]["cards"][0]["card"]
    (file,) = Path("Hands").iterdir()
    run(f"frps cast '{file}' --card {card} --save")
    assert len(load(file).record["cards"]) == 5
    run(f"frps refresh '{file}' --save")
    assert len(load(file).record["cards"]) == 6


def test_casting_saves_only_the_outcome(run):
    before = files()
    run("frps cast Vera.md --card 2C --target Odo.md --seed 2")
    assert files() == before
    run("frps cast Vera.md --card 2C --target Odo.md --seed 2 --save")
    assert Path("Vera.md").read_bytes() == before[Path("Vera.md")].replace(b"2C, ", b"")
    assert Path("Odo.md").read_bytes().replace(b"health: wounded\n", b"") == before[Path("Odo.md")]
    assert saved("Odo")["health"] == "wounded"


def test_a_failed_spell_spends_its_card(run_json):
    assert not run_json("frps cast Vera.md --card 2C --rating 12 --seed 1 --save")[0]["success"]
    assert "2C" not in saved("Vera")["hand"]


def test_healing_and_raising(run, run_json):
    run("frps heal Hurt.md --by Vera.md --card 3D --willing --save")
    assert saved("Hurt")["health"] == "wounded" and "3D" not in saved("Vera")["hand"]
    assert run_json("frps heal --health disabled --magic 4 --card KD --willing")[0]["health"] == "healthy"
    run("frps cast --magic 6 --card 8S,JS --target Gone.md --seed 2 --save")
    assert saved("Gone")["health"] == "disabled"
    courses = {
        (r["health"], r["days"]) for r in run_json("frps heal Gone.md --practical 3 --days 8 --count 200 --seed 1")
    }
    assert courses == {("wounded", 4), ("wounded", 8), ("dead", 8)}


@pytest.mark.parametrize(("people", "defends"), [(2, 5), (6, 6)])
def test_a_ward_lasts_while_its_card_is_held(run, run_json, note, people, defends):
    def rating(more=""):
        return run_json(f"frps cast --magic 3 --card QH --target Heir.md {more}")[0]["rating"]

    note("Heir", f"22{people}0", kind="npc")
    assert run_json("frps ward Vera.md --card 10H --for Heir.md --save")[0]["rating"] == defends
    assert (rating(), rating("--rule wards=false")) == (defends, people)
    run("frps ward Vera.md --card 10H --release --save")
    assert rating() == people
    run("frps ward Vera.md --card 10H --for Heir --save")
    run("frps refresh Vera.md --discard 10H --save")
    assert rating() == people and "wards" not in saved("Vera")


def test_saved_mages_share_a_deck_and_the_gm_has_another(run_json, note):
    def drawn(line):
        return {c["card"] for roll in run_json(f"{line} --count 150 --seed 1") for c in roll["hands"][0]["cards"]}

    note("Duke", "2226", kind="villain")
    held = set(saved("Vera")["hand"])
    assert not drawn("frps refresh Odo.md --discard KD") & held
    assert drawn("frps refresh Duke.md") >= held
    for seed in range(8):
        assert not set(run_json(f"roll character --set abilities.magical=6 --seed {seed}")[0]["hand"]) & held
    for roll in run_json("frps refresh Vera.md Odo.md Hurt.md --count 100 --seed 1"):
        assert len({card["card"] for hand in roll["hands"] for card in hand["cards"]}) == 7


@pytest.mark.parametrize(("quick", "hours"), [("false", 3), ("true", 2)])
def test_meditation(run_json, quick, hours):
    (roll,) = run_json(f"frps refresh --magic 3 --hand 5C,7H --by meditation --rule quick_meditation={quick}")
    assert roll["hands"][0]["hours"] == hours


def test_exchange(run):
    run("frps exchange Vera.md Odo.md --swap QS:KD --rule jokers=0 --save")
    assert "KD" in saved("Vera")["hand"] and "QS" in saved("Odo")["hand"]
    assert "Gives" in run("frps exchange Vera.md Odo.md --swap Vera:Odo").stdout


def test_a_fight_saves_wounds_and_spent_cards(run_json, note):
    note(
        "Duke",
        "5220",
        "followers: {name: thug, count: 2, abilities: {fighting: 2, practical: 1, people: 1}}",
        "villain",
    )
    (fight,) = run_json("frps fight Vera.md Odo.md Hurt.md --against Duke.md --followers --spells --seed 2 --save")
    assert list(fight["health"]) == ["Vera", "Odo", "Duke", "Thug 1", "Thug 2"]
    assert all(saved(name)["health"] == fight["health"][name] for name in ("Vera", "Odo", "Duke"))
    assert saved("Vera")["hand"] == ["3D", "10H", "QS", "8C"]


def test_group_odds_are_repeatable_and_agree_with_play(run_json):
    line = "frps fight 5x4 --against 6x3"
    odds = run_json(f"{line} --odds")
    assert odds == run_json(f"{line} --odds") and 0 < odds["margin"] <= 0.01 and odds["death"] == "0/1"
    won = sum(fight["success"] for fight in run_json(f"{line} --count 800 --seed 1"))
    assert won / 800 == pytest.approx(Fraction(odds["chance"]), abs=0.045)
    assert Fraction(run_json(f"{line} --odds --rule disabled_fight_on")["death"]) > 0


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("frps test --ability -1", 2, "below 0"),
        ("frps test --ability 3 --rule jokers=3", 2, "0 to 2"),
        ("frps test Odo.md --ability tradng", 2, "trading"),
        ("frps cast Vera.md --card 7S --save", 1, "Vera.md:6: 7S is not in the hand"),
        ("frps cast Vera.md --card 8C --save", 1, "unusable"),
        ("frps cast --magic 3 --card 5C", 2, "A 2 3 7 J Q K"),
        ("frps cast --magic 3 --card 1X", 2, "not a card"),
        ("frps cast Hurt.md --card 7S --save", 1, "no mage"),
        ("frps cast --magic 6 --card JS --raise", 2, "eight of spades"),
        ("frps cast --magic 6 --card 8S,JS --target Odo.md --save", 1, "not dead"),
        ("frps cast --magic 6 --card JS --raise --rule raise_dead=off", 1, "optional rule"),
        ("frps heal Hurt.md --by Vera.md --card 2C --save", 2, "diamond"),
        ("frps heal Gone.md --save", 1, "is dead"),
        ("frps ward Vera.md --card 2C --for Odo --save", 1, "7, 8, 9 or 10"),
        ("frps ward Vera.md --card 10H --for Odo --rule wards=false --save", 1, "optional rule"),
        ("frps refresh Vera.md --keep AS --save", 1, "not in the hand"),
        ("frps refresh --magic 1 --hand 7H,7S", 2, "one card for each point"),
        ("frps exchange Vera.md Odo.md --rule exchange=false --save", 1, "optional rule"),
        ("frps exchange Vera.md Odo.md" + " --magic 1" * 3, 2, "two and four"),
        ("frps exchange Vera.md Odo.md --save" + " --swap Vera:Odo" * 3, 2, "none left"),
        ("frps fight Hurt.md --against Odo.md --save", 1, "disabled"),
        ("frps fight Odo.md --against Jack.md --save", 1, "FERpg"),
        ("frps fight 99 --against 3", 2, "not possible"),
        ("roll hand --magic 0 --save", 2, "Magical 1"),
        ("roll character --set abilities.fighting=7 --save", 2, "at most 6"),
        ("roll character --set abilities.people=0 --save", 2, "no zero"),
        ("roll character --method normal --set abilities.magical=5 --save", 2, "7 points"),
        ("roll character --set hand=QS --save", 2, "share a deck"),
    ],
)
def test_bad_input_names_the_rule_and_changes_nothing(run, write, line, status, says):
    write("Jack.md", "---\nkind: character\nsystem: ferpg\noccupations: {Cop: 7}\n---\n")
    before = files()
    assert says in run(line, status).stderr
    assert files() == before


@pytest.mark.parametrize(
    ("scores", "more", "says"),
    [("9220", "", ":5: abilities"), ("2221", "hand: [7H, 7S]", ":6: hand"), ("2221", "hand: [Joker]", ":6: hand")],
)
def test_a_bad_note_gets_its_line(run, note, scores, more, says):
    note("Bad", scores, more)
    assert f"Bad.md{says}" in run("frps test Bad.md --ability people", 1).stderr


def test_reroll_keeps_a_mage_legal(run):
    run("roll character --set name=Ann --set mage=true --seed 1 --save")
    for field in ("abilities", "hand", "archetype", "gear", "points", "abilities"):
        before = saved("Characters/Ann")
        after = json.loads(run(f"reroll Characters/Ann.md {field} --format json").stdout)[0]
        assert after[field] != before[field] and len(after["hand"]) == after["magic"]
        assert not set(after["hand"]) & set(saved("Vera")["hand"])
    run("frps ward Vera.md --card 10H --for Odo --save")
    run("reroll Vera.md hand")
    assert "wards" not in saved("Vera") or "10H" in saved("Vera")["hand"]
