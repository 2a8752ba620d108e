import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import JACK, SETTINGS, everything_in, tree

from generator.campaign.folder import Campaign


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_kit_is_a_whole_night_with_nothing_wrong_and_nothing_leaked(run, setting):
    said = run(f"kit {setting} --players 3 --seed canary --no-pdf")
    assert "warning" not in said.stderr
    for path in (
        "gm/index.html",
        "players/index.html",
        *(f"print/{n}.html" for n in ("characters", "cards", "props", "gm")),
    ):
        assert str(Path(setting, "site", path)) in said.stdout
    run(f"check {setting} --strict")
    campaign, public = Campaign(Path(setting)), everything_in(f"{setting}/site/players")
    villains = [
        record["name"] for note, record in campaign.records if record["kind"] == "villain" and note.text("seed")
    ]
    assert len(campaign.party) == 3 and villains
    assert all(member["name"].lower() in public for member in campaign.party)
    assert not [
        s for s in ("canary", *villains, *(member["secret"] for member in campaign.party)) if s.lower() in public
    ]


def test_only_adventures_in_play_are_printed(run):
    run("kit mobhits --players 1 --seed s --no-pdf")
    assert "a hundred coffins" not in everything_in("mobhits/site/print")
    sample = Path("mobhits/Adventures/A Hundred Coffins/A Hundred Coffins.md")
    sample.write_text(sample.read_text("utf-8").replace("- [ ]", "- [x]", 1), "utf-8")
    run("build mobhits --no-pdf")
    assert "a hundred coffins" in everything_in("mobhits/site/print")


def test_the_same_seed_gives_the_same_kit_in_another_process(run):
    run("kit gapnack --seed s --out a/k --no-pdf")
    command = [sys.executable, "-m", "generator", "kit", "gapnack", "--seed", "s", "--out", "b/k", "--no-pdf"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7", "GAMERUNNER_CACHE_DIR": "other"})
    assert tree("a") == tree("b")


@pytest.mark.parametrize("line", ["kit mobhits --out used", "new used --setting mobhits"])
def test_a_folder_in_use_is_refused(run, write, line):
    write("used/mine.txt", "x")
    assert "in use" in run(line, 1).stderr
    assert tree("used") == {"mine.txt": b"x"}


@pytest.mark.parametrize("system", ["ferpg", "frps", "diy"])
def test_an_empty_world_works_from_any_folder_inside_it(run, monkeypatch, system):
    run(f"new world --system {system}")
    monkeypatch.chdir("world/Tables")
    for line in (
        "roll party --save",
        "roll villain --save",
        "roll adventure --save",
        "prep --no-pdf",
        "check --strict",
    ):
        run(line)
    assert len(list(Path("../Characters").iterdir())) == 4


def test_without_pango_a_kit_still_makes_its_pdfs(write):
    write("fake/weasyprint.py", "print('noise')\nraise OSError('cannot load library pango')")
    command = [sys.executable, "-m", "generator", "kit", "mourning", "--seed", "s", "--players", "1"]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": "fake"})
    assert result.returncode == 0
    assert "Traceback" not in result.stderr and "noise" not in result.stdout
    assert Path("mourning/site/print/characters.pdf").read_bytes().startswith(b"%PDF")
    assert Path("mourning/site/players/index.html").is_file()


def test_without_pdfs_a_build_keeps_only_those_that_are_still_true(run, write):
    write("v/Jack.md", JACK)
    run("build v")
    run("build v --no-pdf")
    assert Path("v/site/print/characters.pdf").read_bytes().startswith(b"%PDF")
    write("v/Jack.md", JACK + "More.")
    run("build v --no-pdf")
    assert not Path("v/site/print/characters.pdf").exists()


def test_a_new_campaign_needs_no_game(run, run_json, monkeypatch):
    run("new world")
    monkeypatch.chdir("world")
    assert 'system = "any"' in Path("gamerunner.toml").read_text("utf-8")
    for line in ("roll party --save", "roll npc --save", "roll villain --save", "roll adventure --save --seed 1"):
        run(line)
    for piece in ("sheet", "cards", "tents", "slips --for gm", "party --for gm"):
        run(f"print Characters --as {piece} --out ../piece.html")
    run("prep --no-pdf")


def test_a_game_that_we_do_not_know_is_any_game_and_a_slip_is_pointed_out(run, run_json):
    assert "does not know the rules" in run("new world --system 'Blades in the Dark'").stderr
    assert "does not know the rules" in run("roll npc --system gurps").stderr
    assert run_json("roll character --setting world")[0]["system"] == "any"
    assert "did you mean 'ferpg'" in run("new other --system ferpq", 2).stderr


def test_a_kit_of_the_gms_own_world_keeps_its_party_and_leaves_it_alone(run, write):
    run("new world")
    write("world/Jo.md", "---\nkind: character\nclass: Wizard\nhp: 9\n---\n")
    before = tree("world")
    assert "For Jo." in run("kit world --seed 1 --no-pdf").stdout
    run("kit world --seed 1 --players 3 --out more --no-pdf")
    assert tree("world") == before
    assert [len(Campaign(Path(folder)).party) for folder in ("world-kit", "more")] == [1, 3]


def test_a_kit_takes_a_method(run):
    run("kit sevenmarch --method great --players 2 --seed 1 --no-pdf")
    assert {note.text("creation") for note in Campaign(Path("sevenmarch")).notes("character")} == {"great"}
    assert "unknown" in run("kit mobhits --method best --no-pdf", 2).stderr
    assert not Path("mobhits").exists()


def test_a_setting_can_be_played_with_a_game_that_is_a_note(run, run_json):
    run("new world --setting mobhits --system percentile")
    assert "Brawn" in run_json("roll character --setting world")[0]["scores"]
    run("roll adventure --setting world --seed 1")
    assert "is for percentile" in run("roll character --setting world --system diy", 2).stderr
