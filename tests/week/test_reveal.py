"""Plans, reveals and taking them back."""

import shutil
from pathlib import Path

import pytest
from helpers import JACK, everything_in, main_of, tree

PLOT = """---
kind: adventure
---
## The Quay
*Opening, 20 minutes*

- [ ] A tally stamped heron lies in the mud. → [[#The Shed]]
- [ ] A tally stamped osprey
  lies on the wall. → [[#The Shed]]

## The Shed
*Finale, 20 minutes*
"""


@pytest.fixture
def vault(write):
    write("gamerunner.toml", "session = 2\n")
    write("Jack.md", JACK)
    write("Vera.md", JACK.replace("Jack Spencer", "Vera Kohl"))


@pytest.fixture
def seen(run, tmp_path_factory):
    def seen(options=""):
        folder = tmp_path_factory.mktemp("export")
        run(f"export markdown --out {folder.as_posix()} {options}")
        return everything_in(folder)

    return seen


def test_a_plan_is_in_the_prep_and_goes_online_when_its_game_session_is_closed(run, write, vault):
    write("Letter.md", "---\nkind: prop\nreveal: 3\n---\nkestrel")
    write("Inn.md", "> [!gm|reveal=3]\n> dunlin")
    for line in ("close --no-upkeep", "build --no-pdf", "prep --no-pdf", "build --no-pdf --session 3"):
        run(line)
    assert "kestrel" in everything_in("site/prep") and "kestrel" in everything_in("site/preview")
    assert "kestrel" not in everything_in("site/players") and "dunlin" not in everything_in("site/players")
    run("close --no-upkeep")
    run("build --no-pdf")
    assert "kestrel" in everything_in("site/players") and "dunlin" in everything_in("site/players")


def test_with_no_session_set_a_later_state_is_only_a_preview(run, write):
    write("Later.md", "---\nreveal: 1\n---\nkestrel")
    run("build --session 1")
    assert "kestrel" in everything_in("site/preview") and not Path("site/players").exists()


def test_one_character_learns_now_and_the_rest_as_planned(run, write, vault, seen):
    write("b.md", "---\nreveal: 5\n---\nkestrel")
    run("reveal b --for Jack")
    assert "kestrel" in seen("--for Jack")
    assert "kestrel" not in seen() + seen("--for Vera") + seen("--session 4")
    assert "kestrel" in seen("--session 5")


def test_a_reveal_just_after_closing_belongs_to_the_game_session_just_played(run, write, vault):
    for name in "AB":
        write(f"{name}.md", "---\nkind: npc\n---\n")
    run("close --no-upkeep")
    assert "from session 2" in run("reveal A").stdout
    run("prep --no-pdf")
    assert "from session 3" in run("reveal B").stdout


@pytest.mark.parametrize(
    "front",
    [
        "audience:\n  - Vera  # hers\n  - 'Vera Kohl'",
        "audience:\xa0gm",
        '"Audience" : GM',
        "tags:\n\t- a\naudience: [ gm ]",
    ],
)
def test_undo_gives_the_same_bytes(run, write, vault, seen, front):
    before = write("Note.md", f"---\n{front}\nz: 1\n---\nkestrel\n").read_bytes()
    run("reveal Note --for Jack")
    run("reveal Note")
    assert "kestrel" in seen()
    run("reveal Note --undo")
    assert Path("Note.md").read_bytes() == before


def test_a_later_marker_or_undo_still_hides_what_was_revealed(run, write, vault, seen):
    write("A.md", "---\nkind: npc\n---\nkestrel")
    write("B.md", "---\nreveal: 2\n---\ndunlin")
    run("reveal A B")
    write("A.md", Path("A.md").read_text().replace("kind:", "audience: gm\nkind:"))
    run("close --no-upkeep")
    run("reveal B --undo")
    assert "kestrel" not in seen() and "dunlin" not in seen()


def test_a_clue_is_taken_back_after_its_adventure_is_edited_and_renamed(run, write, vault, seen):
    write("Plot.md", PLOT)
    run("reveal the-quay/2")
    lines = [line for line in Path("Plot.md").read_text("utf-8").split("\n") if "heron" not in line]
    write("Renamed.md", "\n".join(lines).replace("The Quay", "The Dock").replace("on the wall", "in a boat"))
    Path("Plot.md").unlink()
    assert "osprey" in seen()
    run("reveal the-dock/1 --undo")
    assert "osprey" not in seen() and not list(Path("Clues").iterdir())


def test_a_clue_that_was_never_told_is_not_said_to_be_taken_back(run, write, vault):
    write("Plot.md", PLOT)
    run("reveal the-quay/2")
    assert "name one that has: the-quay/2" in run("reveal the-quay/1 --undo", 1).stderr


@pytest.mark.parametrize("marker", ["[!gm]", "[!GM|reveal=9]- Title", "[!info] Secret"])
def test_one_block_is_told_and_taken_back(run, write, vault, seen, marker):
    before = write(
        "Inn.md", f"---\na: 1\n---\nInn.\r\n\r\n> {marker}\r\n> kestrel\r\n\r\n> [!gm]\r\n> canary\r\n"
    ).read_bytes()
    run("reveal Inn:6 --for Vera")
    assert "kestrel" in seen("--for Vera") and "kestrel" not in seen("--for Jack")
    run("reveal Inn:6")
    assert "kestrel" in seen() and "canary" not in seen() and "revealed_to" not in seen()
    run("reveal Inn:6 --undo")
    assert Path("Inn.md").read_bytes() == before
    assert "no secret callout" in run("reveal Inn:4", 1).stderr


def test_sheets_stay_pdfs_through_a_build_without_pdfs(run, vault):
    run("build")
    sheets = tree("site/players/sheets")
    run("build --no-pdf")
    assert tree("site/players/sheets") == sheets and ".pdf" in main_of("site/players/jack.html")


def test_a_campaign_in_format_1_keeps_its_reveals(run, seen):
    """The folder was played through two game sessions with the first release."""
    shutil.copytree(Path(__file__).parent / "format_1", ".", dirs_exist_ok=True)
    words = {"albatross", "bittern", "cormorant", "dunlin", "egret", "osprey", "nightjar", "heron", "canary"}

    def known(options=""):
        text = seen(options)
        return {word for word in words if word in text}

    assert known() == words - {"nightjar", "heron", "canary"}
    assert known("--for Vera") == words - {"heron", "canary"}
    run("reveal Fence Cellar Dream the-quay/2 --undo")
    assert known("--for Vera") == {"bittern", "dunlin"}
    assert Path("Dream.md").read_text() == "---\naudience: gm\n---\nnightjar\n"
