import sys
from pathlib import Path

import pytest
from helpers import JACK, SETTINGS, main_of, tree

from generator import systems
from generator.campaign.folder import Campaign
from generator.text.edits import with_fields
from generator.text.notes import parse_note


def fields(path):
    return parse_note(str(path), Path(path).read_bytes()).fields


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("character", "name look manner motive secret gear"),
        ("npc", "name role want voice"),
        ("villain", "name goal method weakness tell lair followers"),
    ],
)
def test_people_are_whole_repeatable_and_survive_being_saved(run_json, setting, kind, keys):
    people = run_json(f"roll {kind} --setting {setting} --seed s --count 12 --save")
    assert all(person[key] and "{" not in str(person["name"]) for person in people for key in keys.split())
    assert people == run_json(f"roll {kind} --setting {setting} --seed s --count 12")
    by_name = {record["name"]: record for _, record in Campaign(Path(), "").records}
    assert all(by_name[person["name"]]["gear"] == person["gear"] for person in people)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_party_differs_and_is_tied_together(run_json, setting):
    party = run_json(f"roll party --setting {setting} --seed s --count 6")
    game = Campaign.choose(setting).game
    assert len({word for member in party for word in member["name"].split()}) == 12
    assert len({game.calling(member) for member in party}) == 6
    assert all(any(other["name"] in member["bonds"][0] for other in party if other is not member) for member in party)


def test_a_pin_changes_only_what_follows_from_it(run_json):
    (free,) = run_json("roll character --setting mobhits --seed s")
    (pinned,) = run_json("roll character --setting mobhits --seed s --set look=Tall --set 'gear=[Hat, Cane]'")
    assert (pinned["look"], pinned["gear"]) == ("Tall", ["Hat", "Cane"])
    assert all(pinned[key] == free[key] for key in ("name", "manner", "occupations", "secret"))


def test_a_new_seed_is_shown_on_standard_error_and_repeats_the_roll(run):
    first = run("roll character --system diy")
    assert run(f"roll character --system diy --seed {first.stderr.split()[-1]}").stdout == first.stdout


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("roll character --setting mobhit", "mobhits"),
        ("roll character --system fprs", "frps"),
        ("roll character --system ferpg --method risky", "risk"),
        ("roll character --system ferpg --set manors=x", "manner"),
        ("roll charcter", "character"),
        ("biuld", "build"),
        ("kit gapnak", "gapnack"),
    ],
)
def test_an_unknown_name_gets_the_nearest(run, line, nearest):
    assert f"did you mean '{nearest}'" in run(line, 2).stderr


def test_saving_never_overwrites_and_names_are_safe(run):
    for name in ("Vera", "Vera", "vera", "../up: <b>?", "CON"):
        run(f"roll character --system diy --set 'name={name}' --save")
    assert sorted(tree(".")) == [f"Characters/{stem}.md" for stem in ("CON-", "Vera 2", "Vera", "up b", "vera 3")]


def test_reroll_changes_a_field_and_what_follows_but_not_the_users_edits(run, write):
    run("roll character --setting mobhits --seed s --set name=Vera --save")
    path = "Characters/Vera.md"
    text = Path(path).read_text("utf-8").replace("look:", "# My comment\nlook:") + "My notes.\n"
    write(path, "\ufeff" + text.replace("\n", "\r\n"))
    before = fields(path)
    run(f"reroll {path} occupations")
    after = fields(path)
    assert after["occupations"] != before["occupations"]
    assert after["gear"] != before["gear"]
    assert all(after[key] == before[key] for key in ("name", "look", "secret"))
    data = Path(path).read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and b"# My comment\r\nlook:" in data and data.endswith(b"My notes.\r\n")
    assert data.count(b"\n") == data.count(b"\r\n")
    write(path, with_fields(data.decode("utf-8-sig").replace("\r\n", "\n"), {"gear": ["Lucky hat"]}))
    run(f"reroll {path} occupations")
    assert fields(path)["gear"] == ["Lucky hat"]
    run(f"reroll {path} --all")
    assert (fields(path)["name"], fields(path)["gear"]) == ("Vera", ["Lucky hat"])


def test_reroll_keeps_a_typed_character_legal(run, write):
    write("Jack.md", JACK)
    for _ in range(5):
        run("reroll Jack.md occupations")
        jack = fields("Jack.md")
        assert jack["gear"] == ["Revolver", "Overcoat"]
        assert jack.get("defends_with") in (None, *jack["occupations"])
    before = tree(".")
    assert "did you mean 'look'" in run("reroll Jack.md lok", 2).stderr
    assert tree(".") == before


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("a:   1  # one\nb: 2\n", {"a": 5}, "a:   5  # one\nb: 2\n"),
        (
            "a:\n  x: 1  # ex\n  y: 2\n# next\nb: 2\n",
            {"a": {"x": 3, "y": 2}},
            "a:\n  x: 3  # ex\n  y: 2\n# next\nb: 2\n",
        ),
        ("a:\n  - x  # ex\n  - y\nb: 2\n", {"a": ["p: q"]}, "a:\n  # ex\n  - 'p: q'\nb: 2\n"),
        ("a:\nb: 2\n", {"a": "é", "c": [1]}, "a: é\nb: 2\nc: [1]\n"),
        ("a: |\n  long\n  text\nb: 2\n", {"a": "x"}, "a: x\nb: 2\n"),
        ("A: 1 # why\nb: 2\n", {"a": None}, "# why\nb: 2\n"),
    ],
)
def test_an_edit_is_the_smallest_possible(before, changes, after):
    assert with_fields(f"---\n{before}---\nBody", changes) == f"---\n{after}---\nBody"


TOY = """
from generator.systems import values
from generator.systems.contract import Field, Game
from generator.systems.sheet import Score, Scores

GAME = Game(
    name="toy",
    title="Toy",
    credit="",
    methods=("only",),
    fields=(Field("luck", values.number(1, 6), lambda draft: draft.stream.die(6)),),
    complete=lambda record, rulings: record,
    blocks=lambda record, rulings: (Scores("Scores", (Score("Luck", str(record["luck"])),)),),
    calling=lambda record: "Gambler",
)
"""


def test_a_fourth_game_is_one_folder(run, run_json, write, monkeypatch, request):
    folder = write("games/toy/__init__.py", TOY).parent.parent
    monkeypatch.setattr(systems, "__path__", [*systems.__path__, str(folder)])
    systems.game_folders.cache_clear()
    request.addfinalizer(systems.game_folders.cache_clear)
    request.addfinalizer(lambda: sys.modules.pop("generator.systems.toy"))
    assert "toy" in run("list").stdout
    assert run_json("roll character --system toy --set luck=6")[0]["luck"] == 6
    run("new world --system toy")
    run("kit world --out night --seed s --no-pdf")
    assert "Luck" in main_of(next(Path("night/site/players/characters").glob("*-*.html")))
    assert "Luck" in Path("night/site/print/characters.html").read_text("utf-8")


def test_a_table_given_twice_is_not_chosen_by_guess(run, write):
    run("new w --system diy")
    write("w/Mine.md", "---\nkind: table\n---\n## Looks\n- Tall")
    assert "Mine.md has a table 'Looks' too" in run("roll character --setting w", 1).stderr
    assert "Mine.md has a table 'Looks' too" in run("check w").stderr


@pytest.mark.parametrize("command", ["print {} --out x.html", "reroll {} look", "check {}", "ferpg test {}"])
@pytest.mark.parametrize("typed", ["Characters/Jak.md", "Charactres/Jack.md", "Characters/Jack"])
def test_a_mistyped_note_gets_the_nearest_one(run, write, command, typed):
    write("Characters/Jack Spencer.md", JACK)
    write("Characters/Vera.md", "")
    assert f"did you mean '{Path('Characters/Jack Spencer.md')}'?" in run(command.format(typed), 1).stderr


def test_a_note_that_is_like_no_other_gets_no_guess(run, write):
    write("Characters/Jack Spencer.md", JACK)
    assert "no such note; check the path" in run("reroll Characters/Odo.md look", 1).stderr


def test_a_party_of_another_game_is_refused_with_a_remedy_that_works(run, write):
    write("gamerunner.toml", 'system = "frps"')
    write("Jack.md", JACK)
    refusal = run("roll villain --against Jack.md", 1).stderr
    assert "Jack.md: Jack Spencer is made for FERpg, not Basic FRPS" in refusal
    assert "--setting" in refusal
    run("roll villain --against Jack.md --setting mobhits --seed a")
    assert "such as sevenmarch" in run("frps test --ability 3 --setting mobhits", 2).stderr


@pytest.mark.parametrize(
    ("setting", "end"), [("mobhits", "fate=dead"), ("sevenmarch", "health=dead"), ("mourning", "hit_points=0")]
)
def test_the_dead_get_no_part_in_a_new_adventure(run, run_json, monkeypatch, setting, end):
    run(f"new world --setting {setting}")
    monkeypatch.chdir("world")
    for note in list(Campaign(Path()).notes("villain")):
        Path(note.path).unlink()
    run("roll character --seed a --set name=Quick --save")
    run(f"roll character --seed b --set name=Late --set {end} --save")
    run(f"roll villain --seed c --set name=Slain --set {end} --save")
    (adventure,) = run_json("roll adventure --seed d --players 1")
    assert [hook["character"] for hook in adventure["hooks"]] == ["Quick"]
    assert adventure["villain"] != "Slain"
