"""A rebuild works out only the pages that an edit touches, and equals a clean build."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from helpers import JACK, tree

from generator import workers
from generator.publish.html import bodies
from generator.publish.site import site
from generator.publish.site.search import groups

NOTES = {
    "Home": "![[Inn#Beds]] ![[Jack]] [[Road#Bend]] `dice: [[Lists#^rats]]` [[Nowhere]]",
    "World/Inn": "---\nkind: place\ndate: 1900\n---\nWarm. #ale\n\n## Beds\nTwo. ![[Road]]",
    "World/Road": "Long.\n\n## Bend\nSharp.",
    "Lists": "| d2 | Rat |\n|-|-|\n| 1 | {Moods} rat |\n| 2 | grey |\n\n^rats",
    "Other": "## Moods\n- sly\n- sad",
    "Map": "---\nkind: map\nimage: plan.svg\n---\n- [[Inn]] @ 10, 10",
    "Journal/One": "---\nkind: recap\nsession: 1\n---\nWe won.",
    "Jack": JACK,
    "plan.svg": "",
    "gamerunner.toml": "session = 2",
}
EDITS = {
    "World/Road": [("Sharp", "Wide [[Jack]]"), ("## Bend", "## Fork"), ("Long.", "%%Long.%%")],
    "World/Inn": [("Warm", "Cold ![[plan.svg]]"), ("date: 1900", "type: tavern"), ("#ale", "#wine")],
    "Other": [("sly", "shy")],
    "Lists": [("grey", "brown")],
    "Map": [("10, 10", "60, 60"), ("- [[Inn]]", "> [!gm]\n> - [[Inn]]")],
    "Journal/One": [("We won", "We lost")],
    "Jack": [("Revolver", "Cane")],
}


def test_after_each_kind_of_edit_a_rebuild_equals_a_clean_build(vault, run, monkeypatch, tmp_path):
    vault(NOTES)
    for name, edits in EDITS.items():
        for old, new in edits:
            rebuilt = vault({name: Path(f"v/{name}.md").read_text("utf-8").replace(old, new)})
            with monkeypatch.context() as patch:
                patch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / "clean/cache"))
                clean = run("build v --no-pdf --out clean/site")
            assert tree("v/site") == tree("clean/site"), new
            assert re.findall(".*warning.*", rebuilt.stderr) == re.findall(".*warning.*", clean.stderr)
            shutil.rmtree("clean")


@pytest.mark.parametrize("forks", [True, False], ids=["forked", "spawned"])
def test_a_build_on_two_cores_equals_one_on_one_core(vault, run, monkeypatch, tmp_path, forks):
    if forks and sys.platform != "linux":
        pytest.skip("workers are forked only on Linux")
    text = "`= this.file.name` 2d6 [[N{0}]] [[Lost {0}]] ![[plan.svg]] %%Hidden {0}%%"
    monkeypatch.setattr(workers, "cores", lambda: 1)
    alone = vault(NOTES | {f"Many/N{number}": text.format(number + 1) for number in range(130)})
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "can_fork", lambda: forks)
    monkeypatch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path / "shared/cache"))
    together = run("build v --no-pdf --out shared/site")
    assert tree("v/site") == tree("shared/site")
    assert re.findall(".*(?:warning|not written).*", alone.stderr) == re.findall(
        ".*(?:warning|not written).*", together.stderr
    )


@pytest.fixture
def worked_out(monkeypatch):
    addresses, real = [], site.Site._view
    monkeypatch.setattr(site.Site, "_view", lambda self, address: addresses.append(address) or real(self, address))
    return addresses


def test_an_edit_costs_only_the_pages_that_read_the_note(vault, worked_out):
    vault({f"F{number % 5}/N{number}": f"Text. [[N{number + 1}]]" for number in range(50)})
    worked_out.clear()
    vault({"F2/N7": "More text. [[N8]]"})
    assert set(worked_out) == {"f2/n7.html", "f2/index.html", "f1/n6.html"}


def test_a_note_without_secrets_is_converted_once_for_both_editions(vault, monkeypatch):
    converted, real = [], bodies.convert_later
    monkeypatch.setattr(bodies, "convert_later", lambda *job: converted.append(job[0]) or real(*job))
    block = '```statblock\nname: "Rat"\nhp:   "3"\n{}```'
    vault({"Open": f"\n\nOpen\n\n\n\n{block.format('')}", "Shut": "Shut\n\n" + block.format("secret: Plague\n")})
    assert sorted(text.split()[0] for text in converted) == ["Open", "Shut", "Shut"]
    assert "Plague" in Path("v/site/gm/shut.html").read_text("utf-8")


def test_a_broken_table_is_reported_at_its_own_line_when_the_editions_share_a_conversion(vault):
    built = vault({"Loot": "One.\n\n\n\n\n## Coins\n\n\n| d2 | Coin |\n|-|-|\n| 1 | tin |\n| x | gold |\n"})
    assert "Loot.md:12: warning: 'x' is not a result" in built.stderr


def test_an_edit_has_only_its_own_words_indexed_again(vault, monkeypatch):
    vault({f"N{number}": f"Common word{number}" for number in range(20)})
    read, real = [], groups.words_in
    monkeypatch.setattr(groups, "words_in", lambda text: read.append(text) or real(text))
    vault({"N7": "Common %%word7%% other"})
    assert {word for text in read for word in re.findall(r"\w+", text)} == {"Common", "word7", "other"}
    terms = Path("v/site/players/assets/search/terms-0-0.js").read_text("utf-8")
    assert "word8" in terms and "other" in terms and "word7" not in terms
