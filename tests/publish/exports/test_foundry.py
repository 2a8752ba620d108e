"""The export for Foundry VTT."""

import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import JACK

from generator.chance.dice import parse_dice
from generator.publish.exports.foundry.tables import formula

SECTION = re.compile(r'<section class="secret" id="secret-\w{16}">.*?</section>', re.DOTALL)


@pytest.fixture
def entry(run, write):
    """Exports one note for the GM, and gives its entry's HTML."""

    def entry(text):
        write("v/Inn.md", text)
        write("v/Secrets/Lair.md", "canary")
        run("export foundry v --for gm --out f")
        return json.loads(Path("f/journal/inn.json").read_text("utf-8"))["pages"][0]["text"]["content"]

    return entry


@pytest.mark.parametrize(
    "text",
    [
        "before %%canary%% after",
        "before **bold %%canary `canary`%%** after",
        "before\n\n> [!gm]- canary\n> canary\n\nafter",
        "before\n\n## Secret\ncanary\n\n- canary\n\n## Then\nafter",
        "- before\n- **Secret:** canary\n- after",
        "|before|b|\n|-|-|\n|%%canary%%|%%canary%%|\n|after|%%canary%%|",
        "before\n\n![[Lair]]\n\nafter",
        "---\ndate: before\nreward: canary\n---\nafter",
        JACK.replace("gear:", "secret: canary\nlook: before\ngear:") + "after",
    ],
)
def test_a_shared_entry_shows_no_secret(entry, text):
    made = entry(text)
    shared = SECTION.sub("", made)
    assert "canary" in made
    assert "canary" not in shared
    assert "before" in shared
    assert "after" in shared
    assert not re.search(r"<p\b(?:(?!</p>).)*<section", made, re.DOTALL)


def test_each_secret_has_its_own_id(entry):
    assert len(set(re.findall(r'id="(secret-\w+)"', entry("a %%b%% c %%b%% d")))) == 2


@pytest.fixture(scope="module")
def foundry():
    """Runs macros in a stand-in for Foundry, and gives the world that they leave."""
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    stand_in = Path(__file__).with_name("foundry_stand_in.js").read_text("utf-8").partition("*/")[2]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=found) as browser:
        page = browser.new_page()
        yield lambda *macros: page.evaluate(stand_in, list(macros))


@pytest.fixture
def macro(run, write):
    write("v/Jack.md", JACK)
    write("v/A/B/C/D/Inn.md", "## Bar\n[[Mill#Wheel|the mill]] 2d6 ![[a.svg]]\n\n## d4 Loot\n- gold\n- rust")
    write("v/Town/Mill.md", "## Wheel\nold")
    write("v/a.svg", "<svg/>")

    def macro(viewer="players"):
        run(f"export foundry v --out {viewer} --for {viewer}")
        return json.loads(Path(viewer, "import-macro.json").read_text("utf-8"))["command"]

    return macro


def by_name(documents):
    return {document["name"]: document for document in documents}


def test_one_macro_imports_everything(foundry, macro):
    world = foundry(macro())
    entries, folders = by_name(world["journal"]), {folder["_id"]: folder["name"] for folder in world["folders"]}
    inn, mill = entries["Inn"]["pages"][0]["text"]["content"], entries["Mill"]
    assert f"@UUID[JournalEntry.{mill['_id']}.JournalEntryPage.{mill['pages'][0]['_id']}#wheel]{{the mill}}" in inn
    assert "[[/r 2d6]]{2d6}" in inn
    assert world["files"][re.search(r'src="([^"]+)"', inn)[1]].startswith("<svg")
    assert (folders[mill["folder"]], folders[entries["Inn"]["folder"]]) == ("Town", "C")
    assert [result["description"] for result in world["tables"][0]["results"]] == ["gold", "rust"]
    assert world["said"] == ["Imported 3 journal entries and 1 tables."]
    assert "@UUID" not in Path("players/journal/a/b/c/d/inn.json").read_text("utf-8")


def test_each_edition_has_its_own_entries_and_readers(foundry, macro):
    world = foundry(macro(), macro("gm"), macro("Jack"))
    ownerships = [entry["ownership"] for entry in world["journal"] if entry["name"] == "Mill"]
    assert ownerships == [{"default": 2}, {"default": 0}, {"default": 0, "ann": 2}]


def test_a_later_macro_updates_and_takes_back_but_keeps_what_the_gm_added(foundry, macro, write):
    first = macro()
    add_page = """await game.journal.filter((entry) => entry.name == "Jack Spencer")[0]
        .createEmbeddedDocuments("JournalEntryPage", [{_id: "a".repeat(16), name: "Mine"}], {keepId: true})"""
    write("v/A/B/C/D/Inn.md", "## d4 Loot\n- salt\n- ash")
    write("v/Town/Mill.md", "---\naudience: gm\n---\nold")
    Path("v/Jack.md").unlink()
    before, after = foundry(first), foundry(first, add_page, macro(), macro())
    entries = by_name(after["journal"])
    assert sorted(entries) == ["Inn", "Jack Spencer"]
    assert entries["Inn"]["_id"] == by_name(before["journal"])["Inn"]["_id"]
    assert "salt" in entries["Inn"]["pages"][0]["text"]["content"]
    assert [page["name"] for page in entries["Jack Spencer"]["pages"]] == ["Mine"]
    assert [result["description"] for result in after["tables"][0]["results"]] == ["salt", "ash"]
    assert "Town" not in by_name(after["folders"])


def test_files_past_the_macros_limit_are_reported(macro, run, monkeypatch):
    monkeypatch.setattr("generator.publish.exports.foundry.MOST_CARRIED", 1)
    assert "does not carry 1 file" in run("export foundry v --out f").stderr
    assert len(list(Path("f/files").iterdir())) == 1


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3d6x10", "3d6*10"),
        ("1d8 − 1d4 + 1", "1d8-1d4+1"),
        ("d%", "1d100"),
        ("2W6", "2d6"),
        ("4d6dl1", "4d6kh3"),
        ("4dF", "(4d3-8)"),
        ("d66", "(1d6*1+1d6*10)"),
    ],
)
def test_dice_are_written_as_foundry_reads_them(typed, expected):
    assert formula(parse_dice(typed)) == expected
