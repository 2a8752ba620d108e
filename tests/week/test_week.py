import json
import re
from pathlib import Path

import pdfplumber
import pytest
from helpers import JACK, everything_in, main_of, tree

from generator.adventures.notes.reading import read_adventure
from generator.campaign.folder import Campaign
from generator.week.clues import named_clues

PLOT = """---
kind: adventure
---
## Countdown
- [x] The barge is loaded.
- [ ] The barge leaves.

## The Quay
*Opening, 20 minutes*

- [ ] A tally stamped heron lies in the mud %%canary%%. → [[#The Shed]]
- [ ] A tally stamped osprey lies on the wall. → [[#The Shed]]

## The Shed
*Finale, 20 minutes*
"""


def pdf_text(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text() for page in pdf.pages).lower().split()), len(pdf.pages)


def test_three_game_sessions(run, write, monkeypatch):
    """At each step players see just what has been revealed: on the site, in print and in both exports."""
    run("kit mobhits --players 2 --hours 2 --seed week --no-pdf")
    monkeypatch.chdir("mobhits")
    write("mobhits/Letter.md", "---\nkind: prop\nform: letter\n---\nalbatross\n\n> [!gm]\n> canary")
    write("mobhits/Dream.md", "---\nkind: prop\nform: telegram\n---\nbittern")
    write("mobhits/Cellar.md", "---\naudience: gm\n---\ncormorant\n\n> [!gm|reveal=2]\n> dunlin")
    campaign = Campaign(Path())
    hero = campaign.party[0]["name"]
    adventure = next(note for note in campaign.notes("adventure") if note.texts("party"))
    clue = next(named_clues(adventure, read_adventure(adventure.body, adventure.body_line)))
    clue_words = " ".join(clue.words.lower().split()[-6:])
    words = {"albatross", "bittern", "cormorant", "dunlin", "canary", clue_words}

    def players_see(*expected, handouts=()):
        run("build --no-pdf")
        run("export markdown --out ../vault")
        run("export foundry --out ../foundry")
        for folder in ("site/players", "../vault", "../foundry"):
            text = everything_in(folder)
            assert {word for word in words if word in text} == set(expected), folder
        run("print . --as booklet --out ../book.html")
        book = re.sub("<[^>]*>", "", Path("../book.html").read_text("utf-8").lower()).replace("’", "'")
        assert {word for word in words if word in book} == set(expected)
        run("prep")
        assert pdf_text("site/prep/run-sheet.pdf")[1] <= 2
        printed = pdf_text("site/prep/handouts.pdf")[0] if Path("site/prep/handouts.pdf").exists() else ""
        assert {word for word in words if word in printed} == set(handouts)
        return printed

    players_see()
    assert clue.name in Path("Sessions/Session 1 prep.md").read_text("utf-8")
    run(f"reveal Letter {clue.name}")
    assert run("changes").stdout.count("New: ") == 2
    players_see("albatross", clue_words, handouts=["albatross"])
    assert "nothing new" in run("changes").stdout

    assert hero in run("close --upkeep --seed 1").stdout
    write("mobhits/Journal/Session 1.md", "---\nkind: recap\nsession: 1\n---\nWe read a letter.")
    run("prep --no-pdf")
    run(f"reveal Dream --for {hero.split()[0]}")
    run("reveal Cellar")
    printed = players_see("albatross", clue_words, "cormorant", handouts=["bittern", "cormorant", "dunlin"])
    assert f"for {hero.lower()} only" in printed
    assert f"`{clue.name}`" not in Path("Sessions/Session 2 prep.md").read_text("utf-8")
    assert "We read a letter." in main_of("site/players/journal.html")
    assert "Cellar" in main_of("site/players/new.html")
    # Game session 2 has no recap yet, so the front page keeps the one before, each with its own reveals.
    last_time = main_of("site/players/index.html").partition("Every session")[0]
    order = re.findall("Session 2|Cellar|We read a letter|Letter", last_time)
    assert order == ["Session 2", "Cellar", "We read a letter", "Letter"]

    run("close --no-upkeep")
    run(f"reveal Letter {clue.name} --undo")
    assert "Changed: Cellar\n  + Revealed\n  + dunlin" in run("changes").stdout
    players_see("cormorant", "dunlin")
    run(f"build --no-pdf --for '{hero}'")
    assert "bittern" in everything_in("site/for")


@pytest.fixture
def vault(write):
    write("gamerunner.toml", "# Mine\nsession = 2  # so far\n")
    write("Jack.md", JACK)
    write("Vera.md", JACK.replace("Jack Spencer", "Vera Kohl"))
    write("Plot.md", PLOT)


@pytest.mark.parametrize(
    "front", ["kind: npc", "# why\naudience: gm  # mine\nz: 1", "reveal: 7\nkind: prop", "audience: [Vera Kohl]"]
)
@pytest.mark.parametrize("who", ["", "--for Jack"])
def test_undo_restores_a_note_byte_for_byte(run, write, vault, front, who):
    before = write("Note.md", f"\ufeff---\n{front}\n---\nknown\n".replace("\n", "\r\n")).read_bytes()
    run(f"reveal note {who}")
    run(f"export markdown --out seen {who}")
    assert Path("seen/Note.md").exists()
    run(f"reveal note --undo {who}")
    assert Path("Note.md").read_bytes() == before


def test_a_clue_is_ticked_told_and_taken_back(run, vault):
    before = tree(".")
    run("reveal 'tally stamped heron' the-quay/2")
    assert re.sub(r" \^clue-\w+", "", Path("Plot.md").read_text("utf-8")) == PLOT.replace("- [ ] A", "- [x] A")
    assert "heron" in everything_in("Clues") and "canary" not in everything_in("Clues")
    run("reveal the-quay/1 the-quay/2 --undo")
    assert tree(".") == before


@pytest.mark.parametrize(
    ("names", "status", "said"),
    [
        ("Plot Plott", 2, "did you mean 'Plot'"),
        ("Plot 'a tally stamped'", 2, "Plot/the-quay/2"),
        ("Twin", 2, "B/Twin.md"),
        ("Plot --for Nobody", 2, "unknown character"),
        ("Plot Map", 1, "draft: true"),
    ],
)
def test_a_name_that_cannot_be_revealed_changes_nothing(run, write, vault, names, status, said):
    for path in ("A/Twin.md", "B/Twin.md", "GM/Map.md"):
        write(path, "---\nkind: npc\ndraft: true\n---\n")
    before = tree(".")
    assert said in run(f"reveal {names}", status).stderr
    assert tree(".") == before


def test_prep_follows_the_campaign_until_it_is_edited(run, write, vault):
    note = Path("Sessions/Session 2 prep.md")
    run("prep --no-pdf")
    assert "Next: The barge leaves." in note.read_text("utf-8")
    run("reveal the-quay/1")
    run("prep --no-pdf")
    assert "heron" not in note.read_text("utf-8")
    write(note, note.read_text("utf-8") + "\nMy own idea.")
    edited = note.read_bytes()
    run("reveal the-quay/2")
    assert "kept" in run("prep --no-pdf").stdout
    assert note.read_bytes() == edited
    assert "My own idea." in Path("site/prep/run-sheet.html").read_text("utf-8")


def test_closing_advances_the_counter_and_saves_upkeep_only_when_told(run, write):
    write("gamerunner.toml", '# Mine\nsystem = "frps"\nsession = 2  # so far\n')
    hurt = "---\nkind: character\nabilities: {fighting: 3, practical: 2, people: 2}\nhealth: wounded\n---\n"
    write("Bo.md", hurt)
    assert "not saved" in run("close").stdout
    assert Path("Bo.md").read_text() == hurt
    run("close --upkeep")
    assert "health: healthy" in Path("Bo.md").read_text()
    assert Path("gamerunner.toml").read_text() == '# Mine\nsystem = "frps"\nsession = 4  # so far\n'


def test_a_markdown_export_is_a_clean_vault(run, write):
    write(
        "v/A.md",
        "---\ntruth: x\n---\n[[Old name]], [[Plot|a plot]] and [b](Plot.md) `[[code]]`\n\n![[Plot]]\n\n![[art/p.svg]]\n",
    )
    write("v/W/B.md", "---\naliases: [Old name]\n---\nb")
    write("v/Plot.md", PLOT)
    write("v/art/p.svg", "<svg/>")
    run("export markdown v --out players")
    assert sorted(path for path in tree("players") if path[0] != ".") == ["A.md", "W/B.md", "art/p.svg"]
    assert Path("players/A.md").read_text() == "[[W/B|Old name]], a plot and b `[[code]]`\n\n![[art/p.svg]]\n"
    run("export markdown v --out gm --for gm")
    assert Path("gm/Plot.md").read_text("utf-8") == PLOT
    assert "did not write" in run("export markdown v --out v/W", 1).stderr


def test_a_foundry_export_has_the_published_shape(run, write):
    write("v/Jack.md", JACK)
    write("v/T.md", "---\nkind: table\n---\n## Loot\n- 2d6 coins <b> (x3)\n- nothing")
    run("export foundry v --out out --for gm")
    entry = json.loads(Path("out/journal/jack.json").read_text("utf-8"))
    (page,) = entry["pages"]
    assert (entry["name"], page["type"], page["text"]["format"], len(page["_id"])) == ("Jack Spencer", "text", 1, 16)
    assert "Detective" in page["text"]["content"]
    table = json.loads(next(Path("out/tables").iterdir()).read_text("utf-8"))
    assert (table["formula"], table["replacement"], table["_stats"]["coreVersion"]) == ("1d4", True, "13.341")
    assert [(result["description"], result["weight"], result["range"]) for result in table["results"]] == [
        ("[[2d6]] coins &lt;b&gt;", 3, [1, 3]),
        ("nothing", 1, [4, 4]),
    ]


def test_undoing_in_any_order_gives_nothing_back(run, write, vault):
    before = write("Fence.md", "---\nkind: npc\nreveal: 7\n---\n").read_bytes()
    assert "nothing to undo" in run("reveal Fence --undo", 1).stderr
    for line in ("Vera", "Jack", "Vera --undo", "Jack --undo"):
        run(f"reveal Fence --for {line}")
    assert Path("Fence.md").read_bytes() == before


def test_a_private_handout_is_set_from_its_readers_edition(run, write, vault):
    write("Memory.md", "---\naudience: [Vera]\n---\nkestrel")
    write("Letter.md", "---\nkind: prop\naudience: [Vera, Jack]\nreveal: 2\n---\n![[Memory]]")
    run("prep --no-pdf")
    assert Path("site/prep/handouts.html").read_text("utf-8").count("kestrel") == 1


@pytest.mark.parametrize("front", ["kind: npc", "audience: gm", "reveal: 1"])
def test_with_no_session_a_reveal_and_its_undoing_touch_nothing_else(run, write, front):
    write("Lair.md", f"---\n{front}\n---\nknown")
    write("Plot.md", PLOT)
    before = tree(".")
    run("reveal Lair the-quay/1")
    run("export markdown --out seen")
    assert "known" in everything_in("seen") and "heron" in everything_in("seen")
    run("reveal Lair the-quay/1 --undo")
    assert {path: data for path, data in tree(".").items() if not path.startswith("seen/")} == before
