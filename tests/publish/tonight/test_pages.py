"""The GM's site, opened from disk."""

from pathlib import Path

import pytest
from helpers import JACK, main_of
from playwright.sync_api import expect

from generator.publish.tonight.spots import Spot, spots_in


@pytest.mark.parametrize(("shape", "width"), [("investigation", 1280), ("site", 820)])
def test_running_an_adventure_from_disk(run, open_tab, shape, width):
    for line in (
        "new v --setting mobhits",
        "roll party --setting v --seed 2 --save",
        f"roll adventure --setting v --shape {shape} --seed 3 --save",
    ):
        run(line)
    run("build v --no-pdf")
    tab = open_tab(width)
    pane = tab.locator("#gr-pane")
    tab.goto(Path("v/site/gm/index.html").resolve().as_uri())
    expect(tab.locator(".tonight .party a")).to_have_count(4)
    assert Path("v/site/gm", tab.get_by_role("link", name="GM’s book").get_attribute("href")).is_file()
    tab.locator(".in-play").click()
    expect(tab.locator("main .not-saved")).to_contain_text("not in your notes")

    scenes = tab.locator("#gr-scenes a")
    spot = tab.locator(".spotted a").last
    heading = tab.locator(f'[id="{spot.get_attribute("href")[1:]}"]')
    assert tab.locator(".spotted a").count() >= scenes.count() - 1
    spot.click()
    expect(heading).to_be_in_viewport()
    expect(tab.locator("#gr-scenes a[aria-current]")).to_be_in_viewport()

    person = tab.locator(".scene-name a").first
    person.scroll_into_view_if_needed()
    tab.evaluate("document.fonts.ready")
    height = tab.locator("main").bounding_box()["height"]
    person.click()
    expect(pane.locator("h2").first).to_have_text(person.inner_text())
    expect(person).to_be_in_viewport()
    assert tab.locator("main").bounding_box()["height"] == height
    pane.get_by_role("checkbox").nth(1).click()
    tab.keyboard.press("Escape")

    assert tab.locator(".test-dice").count() == tab.locator("td.scene-roll").count() > 0
    tab.locator(".test-dice").first.click()
    expect(pane.locator(".need")).to_have_count(4)
    pane.get_by_role("button", name="1d12").first.click()
    assert 1 <= int(pane.locator("output").inner_text()) <= 12
    tab.keyboard.press("Escape")

    boxes = [tab.locator(where).get_by_role("checkbox").first for where in (".scene-clues", "li.task", ".scene-wounds")]
    for box in boxes:
        box.click()
    tab.reload()
    for box in boxes:
        expect(box).to_be_checked()
    person.click()
    expect(pane.get_by_role("checkbox", checked=True)).to_have_count(2)


def test_a_tick_in_the_note_overrules_what_the_browser_remembers(run, write, open_tab):
    tab, page = open_tab(820), Path("v/site/gm/list.html").resolve().as_uri()
    for text, expected, taps in (
        ("- [ ] One\n- [ ] One", [False, False], 1),
        ("- [ ] New\n- [ ] One\n- [ ] One", [False, False, True], 0),
        ("- [ ] One\n- [x] One", [False, True], 1),
    ):
        write("v/List.md", text)
        run("build v --no-pdf")
        tab.goto(page)
        boxes = tab.get_by_role("checkbox")
        assert [box.is_checked() for box in boxes.all()] == expected
        boxes.last.click(click_count=taps) if taps else None
    expect(boxes.last).not_to_be_checked()


def test_an_adventure_typed_by_hand_has_its_boxes_and_buttons(run, write, open_tab):
    scene = "- **Test:** Pick it. %%trapped%% *Roll:* DC 15.\n- **Fight:** Now. *Foes:* [[Ogre]], and 1 × [[Imp]]."
    write("v/Heist.md", f"---\nkind: adventure\n---\n- [ ] Roll `dice: 1d6` twice\n\n## Door\n*Opening*\n\n{scene}")
    write("v/Ogre.md", "---\nkind: npc\nhp: 39/59\n---"), write("v/Imp.md", "---\nkind: npc\nhp: 3\n---")
    run("build v --no-pdf")
    tab = open_tab(820)
    tab.goto(Path("v/site/gm/heist.html").resolve().as_uri())
    expect(tab.locator("li.task").get_by_role("checkbox")).to_have_count(1)
    expect(tab.locator(".scene-track")).to_have_text(["HP 39 of 59", "321"])
    tab.get_by_role("button", name="Roll", exact=True).click()
    expect(tab.locator("#gr-pane").get_by_role("button", name="d20")).to_be_visible()


def test_tonight_follows_the_notes_from_build_to_build(run, write):
    plot = (
        "---\nkind: adventure\n---\n## Countdown\n- [ ] Dusk.\n- [ ] Dawn.\n\n## A\n*Opening*\n\n- [ ] A clue. → [[#A]]"
    )
    write("v/gamerunner.toml", 'system = "ferpg"\nsession = 2'), write("v/Jack.md", JACK), write("v/Case/Notes.md", "x")
    write("v/Case/The Plot.md", plot), write("v/Prep.md", "---\nkind: prep\nsession: 2\ntitle: Run sheet\n---")
    run("build v --no-pdf")
    front = main_of("v/site/gm/index.html")
    assert all(words in front for words in ("Session 2", "0 of 1 clues", "Dusk.", "12 of 12", "Run sheet"))
    assert "A clue." in main_of("v/site/gm/case/index.html")
    assert "Tonight" not in main_of("v/site/players/index.html")
    (
        write("v/Case/The Plot.md", plot.replace("[ ] D", "[x] D", 1)),
        write("v/Jack.md", JACK.replace("gear", "damage: 2\ngear")),
    )
    run("build v --no-pdf")
    assert all(words in main_of("v/site/gm/index.html") for words in ("Dawn.", "10 of 12"))


@pytest.mark.parametrize(
    ("inside", "spots"),
    [
        ('<text x="50" y="35" font-size="15">2</text><text x="1" y="1">9</text>', [Spot(2, 25, 30)]),
        ('<g transform="scale(2)"><text x="5" y="5">2</text></g>', []),
        ('<text x="5em">2</text>', []),
        ("<text", []),
    ],
)
def test_only_numbers_whose_place_is_certain_can_be_tapped(write, inside, spots):
    file = write("map.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">{inside}</svg>')
    assert spots_in(file, {1, 2}) == spots
