"""What happened last time, and the handouts that players were given."""

import re
from pathlib import Path

import pytest
from helpers import JACK, main_of
from playwright.sync_api import expect

from generator.publish.printing.pieces.props import FORMS

NOTES = {
    "gamerunner.toml": 'session = 3\nsystem = "ferpg"',
    "Home": "Welcome.",
    "One": "---\nkind: recap\nsession: 1\n---\nWe arrived.",
    "Two": "---\nkind: recap\nsession: 2\n---\nWe dug.\n\nThen we ran.",
    "Mab": "---\nkind: npc\nreveal: 1\n---\n",
    "Crypt": "---\nkind: place\nreveal: 2\n---\nCold.",
    "Letter": "---\nkind: prop\nreveal: 2\n---\nDear Sir,\n\nCome alone.",
    "Inn": "Warm beer.\n\n> [!gm|reveal=2]\n> The cellar floods.\n\n> [!gm|reveal=3]\n> Not yet.",
}


@pytest.mark.parametrize("edition", ["players", "gm"])
def test_game_sessions_are_listed_latest_first_with_what_was_learned(vault, edition):
    vault(NOTES)
    order = [
        "Session 2",
        "We dug",
        "Then we ran",
        "Places",
        "Crypt",
        "Handouts",
        "Come alone",
        "cellar floods",
        "Session 1",
        "We arrived",
        "People",
        ">Mab",
    ]
    assert re.findall("|".join([*order, "Warm beer", "Not yet"]), main_of(f"v/site/{edition}/new.html")) == order


def test_the_last_game_session_leads_the_front_page(tab, vault):
    vault(NOTES)
    tab.goto(Path("v/site/players/index.html").resolve().as_uri())
    lead = tab.locator(".last-time")
    expect(lead.get_by_text("We dug.")).to_be_in_viewport()
    expect(lead.locator(".cards b")).to_have_text(["Crypt", "Letter"])
    assert lead.bounding_box()["y"] < tab.get_by_text("Welcome.").bounding_box()["y"]
    lead.get_by_text("Every session").click()
    expect(tab.locator(".session")).to_have_count(2)


def test_the_last_recap_stays_until_the_next_is_written(vault):
    vault(NOTES | {"Two": "---\nkind: recap\nsession: 2\ndraft: true\n---\n"})
    assert re.findall("Crypt|We arrived", main_of("v/site/players/index.html"))[:2] == ["Crypt", "We arrived"]


def test_a_site_with_no_recap_and_no_reveal_has_no_such_section(vault):
    vault({"Home": "Welcome."})
    assert "last time" not in Path("v/site/players/index.html").read_text("utf-8")


def test_a_characters_edition_marks_what_only_they_know(phone, vault):
    notes = {
        "Jack": JACK,
        "F/Debt": "---\naudience: [Jack]\n---\nOwed.",
        "F/Inn": "Warm.\n\n> [!gm|for=Jack]\n> A trapdoor.",
    }
    vault(notes | {"gamerunner.toml": 'language = "de"'}, "--for Jack")
    site = next(Path("v/site/for").iterdir()).resolve()
    for page in ("debt", "inn"):
        assert "Das weißt nur du" in main_of(site / f"f/{page}.html")
    phone.goto((site / "f/index.html").as_uri())
    expect(phone.locator(".cards .private b")).to_have_text("Debt")
    phone.get_by_role("combobox").fill("trapdoor")
    expect(phone.locator("#gr-results > .private")).to_contain_text("Das weißt nur du")


def test_a_prop_looks_as_it_does_on_paper_and_fits_the_screen(tab, vault):
    fields = "kind: prop\naudience: players\nheadline: Coffins Taken\nfrom: The Beacon\nto: Ann\ndate: 3 May 1926\nreward: $500\nimage: plan.svg"
    vault(
        {form: f"---\n{fields}\nform: {form}\n---\nSee the [[Inn]] tonight." for form in FORMS}
        | {"Inn": "", "plan.svg": ""}
    )
    for form in FORMS:
        tab.goto(Path(f"v/site/players/{form}.html").resolve().as_uri())
        expect(tab.locator(f".paper .{form}").get_by_role("link", name="Inn")).to_be_visible()
        expect(tab.locator(".infobox")).to_have_count(0)
        assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"], form
    assert tab.locator(".paper img").bounding_box()["width"] > 0.9 * tab.locator("main").bounding_box()["width"]
    tab.goto(Path("v/site/players/letter.html").resolve().as_uri())
    assert tab.evaluate("document.fonts.load('1em Caveat').then(fonts => fonts.length)") == 1
