"""The site in a real browser: from disk, under a sub-path, and from `serve`."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import JACK
from playwright.sync_api import expect

from generator.campaign.settings import THEMES

NOTES = {
    "Home": "Welcome to [[Łódź]]. Roll 2d4+2, or `dice: [[Tables#^beasts]]|Beast`.\n\n![[Jack]]\n\n> [!gm]\n> [[Plot]]",
    "World/Łódź": (
        "---\nkind: place\ntype: town\ndate: 1926-03-14\n---\nA café by the ==river==. #town %%unseen%%[^1]\n\n## One\n"
        "> [!tip]- Folded\n> Inside\n\n## Two\n- [x] done\n\n## GM notes\n" + "verylongword" * 9 + "\n\n[^1]: Note."
    ),
    "Tables": "| d4 | Beast | Mood |\n|-|-|-|\n| 1-3 | {2 x Pests} | sly |\n| 4 | 1d1 wolf | sad |\n\n^beasts\n\n## Pests\n- rat\n- bat",
    "Map": "---\nkind: map\nimage: map.svg\n---\n- [[Łódź]] @ 25, 50\n\n> [!gm]\n> - [[Jack]] @ 75, 50",
    "Plot": "---\naudience: gm\n---\nunseen",
    "Jack": JACK,
    "Rules": "```odds\n```",
}


@pytest.fixture
def build(run, write):
    def build(theme="neutral"):
        for name, text in NOTES.items():
            write(f"v/{name}.md", text)
        write("v/map.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"/>')
        write("v/gamerunner.toml", f'title = "Test"\nsystem = "ferpg"\ntheme = "{theme}"')
        run("build v --no-pdf")
        return Path("v/site").resolve().as_uri()

    return build


@pytest.fixture(params=["disk", "sub-path"])
def site(request, build, tmp_path):
    on_disk = build()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield on_disk if request.param == "disk" else f"http://127.0.0.1:{server.server_port}/v/site"
        server.shutdown()


def test_search_the_tree_and_fonts_work_wherever_the_site_is(tab, site):
    tab.goto(f"{site}/players/world/index.html")
    tab.get_by_role("combobox").fill("river")
    tab.keyboard.press("Enter")
    expect(tab.locator("mark.found")).to_have_text("river")
    assert tab.evaluate("document.fonts.ready.then(fonts => [...fonts].some(font => font.status == 'loaded'))")
    if tab.viewport_size["width"] < 500:
        tab.get_by_role("button", name="Menu").click()
    expect(tab.locator("#gr-tree [aria-current]")).to_have_text("Łódź")


def test_dice_and_tables_roll(phone, site):
    sample = "button => Array.from({length: 400}, () => (button.click(), button.nextSibling.textContent))"
    phone.goto(f"{site}/players/index.html")
    assert set(map(int, phone.get_by_role("button", name="2d4+2").evaluate(sample))) == set(range(4, 11))
    beasts = phone.get_by_role("button", name="Roll beast").evaluate(sample)
    assert set(beasts) == {"rat and bat", "bat and rat", "1 wolf"}
    assert 50 < beasts.count("1 wolf") < 150
    phone.goto(f"{site}/players/tables.html")
    phone.get_by_role("button", name="Roll", exact=True).click()
    expect(phone.locator("output")).to_have_text(re.compile("sly|sad"))


def test_the_gms_link_to_the_players_view_and_drawing_a_character(phone, site):
    phone.goto(f"{site}/gm/map.html")
    expect(phone.locator(".pin")).to_have_count(2)
    phone.get_by_text("See the players' view").click()
    expect(phone.locator(".pin")).to_have_count(1)
    phone.goto(f"{site}/players/characters.html")
    phone.get_by_text("Draw one at random").click()
    expect(phone.locator("h1")).to_have_text("Jack Spencer")


def faults_in(tab):
    found = Axe().run(tab, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found if fault["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_fits_a_phone_and_passes_axe(open_tab, build, theme):
    site, tab = build(theme), open_tab(360)
    pages = {
        "light": ["index", "world/łódź", "map", "rules"],
        "dark": ["index", "world/łódź", "characters", "timeline"],
    }
    for scheme, names in pages.items():
        tab.emulate_media(color_scheme=scheme)
        for name in names:
            tab.goto(f"{site}/gm/{name}.html")
            assert tab.evaluate("document.documentElement.scrollWidth") <= 360, name
            if name == "index":
                tab.get_by_role("combobox").fill("unseen")
                expect(tab.locator("#gr-results mark")).to_have_count(2)
            assert faults_in(tab) == [], (scheme, name)


def test_the_tree_long_results_previews_and_dialogs_pass_axe(tab, town):
    tab.goto(f"{town}/gm/index.html")
    tab.locator(".prose").get_by_text("a plot").hover()
    expect(tab.get_by_role("tooltip")).to_be_visible()
    assert faults_in(tab) == []
    tab.get_by_role("combobox").fill("lantern")
    expect(tab.locator("#gr-results mark").first).to_be_visible()
    assert faults_in(tab) == []
    tab.keyboard.press("Escape")
    if tab.viewport_size["width"] < 500:
        tab.get_by_role("button", name="Menu").click()
        expect(tab.locator(".toggle").first).to_be_visible()
        assert faults_in(tab) == []
        tab.keyboard.press("Escape")
    tab.locator(".prose img").click()
    assert faults_in(tab) == []


def test_pages_read_without_javascript(browser, build):
    tab = browser.new_page(java_script_enabled=False, viewport={"width": 390, "height": 800})
    tab.goto(f"{build()}/players/index.html")
    expect(tab.get_by_text("2d4+2").first).to_be_visible()
    expect(tab.locator("#gr-search")).to_be_hidden()
    tab.get_by_role("button", name="Menu").click()
    tab.locator("#gr-menu").get_by_role("link", name="Map").click()
    tab.locator(".pin").click()
    expect(tab.locator("h1")).to_have_text("Łódź")
    tab.close()
