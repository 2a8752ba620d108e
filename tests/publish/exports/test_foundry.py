"""The export for Foundry VTT."""

import json
import re
from pathlib import Path

import pytest
from helpers import JACK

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
