"""Search, in a browser."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from generator.publish.site.search import index, read_index
from generator.publish.site.search.terms import bucket_of, terms_in

TITLES = "query => gamerunner.find(query).then(found => found.results.map(result => result.page.title))"


def search(tab, query):
    tab.get_by_role("combobox").fill(query)
    return tab.get_by_role("option")


def test_slips_punctuation_plurals_and_joined_words_are_forgiven(tab, mobhits):
    tab.goto(f"{mobhits}/players/world/harlem.html")
    for query, title in {
        "alcazer": "The Alcazar Hotel",
        "lacazra": "The Alcazar Hotel",
        "hells kitchen": "Hell's Kitchen",
        "St. Brendan's": "St Brendan's",
        '"blue heron"': "The Blue Heron",
        "hotels": "Hotel",
        "redhook": "Red Hook",
        "broad way": "Broadway",
        "timeline": "Timeline",
    }.items():
        expect(search(tab, query).first.locator("b")).to_contain_text(title)


def test_words_in_the_text_are_found_however_they_are_joined(phone, town):
    phone.goto(f"{town}/players/index.html")
    for query in (
        "washhouse",
        "wash house",
        "Wash-House",
        "auberge",
        "l’auberge",
        "boatyard",
        "aubrege",
        "東京",
        "yards",
    ):
        assert phone.evaluate(TITLES, query) == ["Well"], query
    for query in ("unseen", "smugglers", "grand design", "(((", "x" * 5000):
        assert phone.evaluate(TITLES, query) == [], query


def test_search_by_keyboard_blind_to_case_and_accents(tab, town):
    tab.goto(f"{town}/players/01-world/index.html")
    assert tab.evaluate("performance.getEntriesByType('resource').every(file => !/terms|text/.test(file.name))")
    tab.keyboard.press("/")
    tab.keyboard.type("unseen")
    expect(tab.get_by_role("status")).to_have_text("Nothing found.")
    expect(search(tab, "LODZ cafe").locator("mark")).to_have_text("café")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text("Łódź")


def test_a_result_opens_at_its_passage_with_the_words_marked(tab, mobhits, town):
    tab.goto(f"{mobhits}/players/index.html")
    search(tab, "improve")
    tab.keyboard.press("Enter")
    expect(tab.locator("main mark").first).to_have_text(re.compile("improve"))
    expect(tab.locator("main mark").first).to_be_in_viewport()
    tab.goto(f"{town}/players/index.html")
    results = search(tab, "silver key")
    results.filter(has_text="Long Read").filter(has_text="Cellars").click()
    expect(tab.locator("main mark")).to_have_text(["silver", "key"])
    expect(tab.locator("main mark").first).to_be_in_viewport()


def test_words_in_one_section_come_before_words_apart(phone, town):
    phone.goto(f"{town}/players/index.html")
    assert phone.evaluate(TITLES, "damp silver") == ["Long Read"]
    assert phone.evaluate(TITLES, "some silver")[0] == "Keys"


def test_results_are_counted_ranked_and_can_all_be_shown(tab, town):
    tab.goto(f"{town}/players/index.html")
    results = search(tab, "lantern")
    expect(tab.get_by_role("status")).to_have_text("109 pages")  # 108 notes, and their folder.
    assert results.locator("b").all_inner_texts()[:4] == ["The Lantern", "Lanterns", "Zeal", "A0"]
    tab.get_by_text("Show all").click()
    expect(results).to_have_count(109)


def test_the_list_closes_when_the_focus_leaves(tab, town):
    tab.goto(f"{town}/players/index.html")
    for key in ("Tab", "Escape"):
        expect(search(tab, f"lantern{' ' * len(key)}").first).to_be_visible()
        tab.keyboard.press(key)
        expect(tab.get_by_role("listbox")).to_be_hidden()


@pytest.mark.parametrize("name", ["pages.js", "terms-0-0.js", "text-*.js"])
def test_a_file_that_fails_to_load_is_tried_again(phone, town, name):
    phone.route(f"**/search/{name}", lambda route: route.abort(), times=1)
    phone.goto(f"{town}/players/index.html")
    expect(search(phone, "cafe").locator("mark")).to_have_text("café")


def test_files_of_two_builds_are_not_mixed(phone, vault):
    vault({"B": "badger", "C": "crow"})
    stale = Path("v/site/players/assets/search/pages.js").read_text("utf-8")
    vault({"A": "adder"})
    phone.route("**/pages.js", lambda route: route.fulfill(body=stale), times=1)
    phone.goto(Path("v/site/players/index.html").resolve().as_uri())
    expect(search(phone, "badger").locator("b")).to_have_text("B")


def test_the_gms_results_say_what_is_secret(tab, town):
    tab.goto(f"{town}/gm/index.html")
    for query, title in {"smugglers": "Łódź", "grand design": "Plot"}.items():
        expect(search(tab, query).and_(tab.locator(".secret"))).to_contain_text(["GM only" + title])
    expect(search(tab, "cafe").locator("mark")).to_have_text("café")
    expect(tab.locator("#gr-results .secret")).to_have_text(["unseen"])


def test_an_adventure_comes_before_its_scheme(phone, town):
    phone.goto(f"{town}/gm/index.html")
    for query in ("easy terms", "moneylender"):
        assert phone.evaluate(TITLES, query)[:2] == ["Years Owed", "Easy Terms"]


def test_a_title_with_one_slip_is_among_the_first_three(phone, mobhits):
    phone.goto(f"{mobhits}/players/index.html")
    chance = random.Random(1)
    for title in chance.sample(
        phone.evaluate("gamerunner.catalogue().then(all => all.pages.map(page => page.title))"), 50
    ):
        at = chance.randrange(len(title) - 1)
        before, here, after = title[:at], title[at], title[at + 1 :]
        typed = chance.choice(
            [before + after, before + "x" + after, before + "e" + here + after, before + after[0] + here + after[1:]]
        )
        assert title in phone.evaluate(TITLES, typed)[:3], typed


def test_an_index_in_many_files_finds_the_same(phone, vault, monkeypatch):
    monkeypatch.setattr(index, "_LETTERS_IN_A_GROUP", 100)
    vault({f"N{number}": f"## Part\ncommon word{number}x Zürich" for number in range(40)})
    assert len(list(Path("v/site/players/assets/search").glob("terms-*"))) > 50
    phone.goto(Path("v/site/players/index.html").resolve().as_uri())
    assert len(phone.evaluate(TITLES, "comon zurich")) == 40
    expect(search(phone, "word17x").locator("mark")).to_have_text("word17x")


def test_python_and_the_browser_read_words_alike(phone, town):
    phone.goto(f"{town}/players/index.html")
    for word in [
        "Łódź",
        "STRAẞE",
        "İstanbul",
        "ΟΔΟΣ",
        "Ёлка",
        "œuvre",
        "ﬁne",
        "東京",
        "がっこう",
        "한국",
        "हिन्दी",
        "𝐁old",
        "x²",
        "٣",
        "№5",
    ]:
        terms = terms_in(word)
        assert phone.evaluate("word => gamerunner.termsIn(word)", word) == terms
        assert [phone.evaluate("term => gamerunner.bucketOf(term, 13)", term) for term in terms] == [
            bucket_of(term, 13) for term in terms
        ]


def test_the_text_of_a_built_site_can_be_read_back_also_from_version_1(vault, write):
    vault({"Inn": "Warm.\n\n## Beds\n- two %%hidden%%"})
    assert [tuple(entry) for entry in read_index(Path("v/site/players"))] == [("inn.html", "Inn", "Warm.\nBeds\ntwo")]
    shutil.rmtree("v/site/players/assets")
    write(
        "v/site/players/assets/search-0.js", f"gamerunnerIndex({json.dumps([['inn.html', 'Inn', '', 'Warm (very).']])})"
    )
    write("v/site/players/assets/search-1.js", "gamerunnerIndex([[")
    assert [tuple(entry) for entry in read_index(Path("v/site/players"))] == [("inn.html", "Inn", "Warm (very).")]
