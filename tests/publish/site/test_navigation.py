"""Addresses, folders, the menu and previews."""

import re
from pathlib import Path

import pytest
from helpers import JACK, main_of, tree
from playwright.sync_api import expect

from generator.publish.site.addresses import shown_names


def menu_of(tab):
    if tab.get_by_role("button", name="Menu").is_visible():
        tab.get_by_role("button", name="Menu").click()
    return tab.get_by_role("navigation", name="Menu")


def test_the_tree_opens_closes_and_remembers(tab, town):
    tab.goto(f"{town}/players/index.html")
    menu = menu_of(tab)
    for folder in ("World", "Deep", "Deeper", "Lore"):
        menu.get_by_role("button", name=folder, exact=True).click()
    menu.get_by_role("link", name="Well").click()
    expect(menu_of(tab).locator("[aria-current]")).to_have_text("Well")
    expect(menu.get_by_role("link", name="Long Read")).to_be_visible()
    menu.get_by_role("button", name="Lore").click()
    tab.reload()
    expect(menu_of(tab).get_by_role("button", name="Lore")).to_have_attribute("aria-expanded", "false")


def test_the_tree_reaches_every_note_of_twenty_folders_and_of_a_large_one(tab, vault):
    vault({f"F{number}/N": "" for number in range(19)} | {f"Big/N{number}": "" for number in range(210)})
    tab.goto(Path("v/site/players/big/n0.html").resolve().as_uri())
    menu = menu_of(tab)
    menu.get_by_role("button", name="Show all").click()
    expect(menu.get_by_role("link")).to_have_count(20 + 210)


def test_a_folder_that_is_alone_shows_its_children_in_the_menu(tab, vault):
    vault({"All/Beasts/Rat": "", "All/Spells/Zap": ""})
    assert "Spells" in Path("v/site/players/all/beasts/rat.html").read_text("utf-8")
    tab.goto(Path("v/site/players/index.html").resolve().as_uri())
    expect(menu_of(tab).get_by_role("button", name="Spells")).to_be_visible()


def test_the_gms_tree_marks_what_players_lack(tab, town):
    tab.goto(f"{town}/gm/index.html")
    expect(menu_of(tab).locator(".secret")).to_have_text(["Schemes", "Plot", "Years Owed"])


def test_on_this_page_and_search_stay_within_reach(tab, town):
    tab.goto(f"{town}/players/02-lore/long-read.html#cellars")
    expect(tab.get_by_role("combobox")).to_be_in_viewport(ratio=1)
    if tab.viewport_size["width"] < 500:
        expect(tab.get_by_role("button", name="On this page")).to_be_in_viewport(ratio=1)
        tab.get_by_role("button", name="On this page").click()
    link = tab.get_by_role("navigation", name="On this page").get_by_role("link", name="End")
    expect(link).to_be_in_viewport()
    link.click()
    expect(tab.locator("#end")).to_be_in_viewport()
    assert tab.locator("#end").bounding_box()["y"] >= tab.get_by_role("combobox").bounding_box()["y"] + 30
    expect(tab.locator(":popover-open")).to_have_count(0)


def test_hovering_over_or_focusing_a_link_shows_the_start_of_its_page(tab, town):
    tab.goto(f"{town}/players/index.html")
    preview = tab.get_by_role("tooltip")
    tab.locator(".prose").get_by_text("Łódź").hover()
    expect(preview).to_contain_text("A café by the river.")
    expect(preview).to_be_in_viewport(ratio=1)
    tab.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    tab.locator(".prose").get_by_text("cellars").focus()
    expect(preview).to_contain_text("Long ReadCellarsDamp.")


def test_the_gms_previews_mark_secrets(tab, town):
    tab.goto(f"{town}/gm/index.html")
    tab.locator(".prose").get_by_text("a plot").hover()
    expect(tab.locator("#gr-preview.secret")).to_contain_text("unseen")
    tab.locator(".prose").get_by_text("Łódź").focus()
    tab.locator(".prose").get_by_text("Łódź").hover()
    expect(tab.locator("#gr-preview:not(.secret) .secret")).to_have_text(["unseen", "GM notes", "smugglers"])


def test_dated_events_have_a_previous_and_a_next(tab, vault):
    dates = {"Fire": "1900", "Plot": "1901\naudience: gm", "Flood": "1902", "Peace": "1903"}
    vault({name: f"---\ndate: {date}\n---\n" for name, date in dates.items()})
    tab.goto(Path("v/site/players/fire.html").resolve().as_uri())
    expect(tab.locator("[rel=prev]")).to_have_count(0)
    tab.locator("[rel=next]").click()
    expect(tab.locator(".neighbours span")).to_have_text(["Fire", "Peace"])


@pytest.mark.parametrize("note", ["Bestiary/Bestiary", "Bestiary/index", "Bestiary/README", "Bestiary"])
def test_a_folder_note_introduces_its_folder(vault, note):
    vault({note: "Here be beasts.", "Bestiary/Rat": "See [[" + note + "|all]]."})
    page = main_of("v/site/players/bestiary/index.html")
    assert re.findall("<h1>Bestiary|Here be beasts|<b>Rat", page) == ["<h1>Bestiary", "Here be beasts", "<b>Rat"]
    assert 'href="../bestiary/index.html">all' in main_of("v/site/players/bestiary/rat.html")


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (
            ["01 World", "2. Lore", "3_Maps", "00 - Inbox", "1.1 La Compagnie"],
            ["World", "Lore", "Maps", "Inbox", "La Compagnie"],
        ),
        (["1 World", "2 Lore"], ["World", "Lore"]),
        (["7 Wonders", "13th Age", "1926 Events", "2024-03", "12"], None),
        (["01 Maps", "02 Maps"], None),
    ],
)
def test_numbers_that_only_order_folders_are_not_shown(names, shown):
    assert list(shown_names(names).values()) == (shown or names)


def test_numbers_order_folders(vault):
    vault({"10 Apples/A": "", "2 Zebras/2 Zebras": "Striped."})
    assert re.findall("<b>(.*?)</b>", main_of("v/site/players/index.html")) == ["Zebras", "Apples"]
    assert "<h1>Zebras</h1>" in main_of("v/site/players/2-zebras/index.html")


def test_no_page_stands_beside_a_folder_of_its_name(vault):
    notes = {"Journal/One": "---\nkind: recap\n---\nWe won.", "Journal/Pitch": "", "Journal/index": "Our story."}
    notes |= {
        "Places/Inn": "---\nkind: place\n---\n",
        "Characters/Jack": JACK,
        "Lore": "",
        "Lore/index": "",
        "Index/A": "",
    }
    vault(notes)
    files = tree("v/site/players")
    assert not [name for name in files if name.replace(".html", "/index.html") in files.keys() - {name}]
    assert re.findall("Our story|We won|Pitch", main_of("v/site/players/journal.html")) == [
        "Our story",
        "We won",
        "Pitch",
    ]


def test_a_page_does_not_grow_with_the_vault_and_adding_a_note_rewrites_few(vault):
    vault({f"Notes/N{number}": "Text." for number in range(5)})
    before = tree("v/site/players")
    vault({f"Notes/M{number}": "Text." for number in range(60)})
    after = tree("v/site/players")
    assert {name for name in before if name.endswith(".html") and after[name] != before[name]} == {
        "index.html",
        "notes/index.html",
    }
