"""Maps and pictures, in a browser."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from helpers import main_of
from playwright.sync_api import expect


@pytest.fixture
def picture(tab, town):
    tab.goto(f"{town}/players/map.html")
    expect(tab.locator(".zoomable")).to_be_visible()
    return tab.locator(".map img")


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_pin_stays_on_its_place_and_keeps_its_size(tab, picture):
    whole, pin = picture.bounding_box(), tab.locator(".pin").first
    for zoom in (1, 1.6):
        box = picture.bounding_box()
        assert box["width"] == pytest.approx(whole["width"] * zoom, abs=1)
        assert middle(pin.bounding_box()) == pytest.approx((box["x"] + box["width"] / 4, middle(box)[1]), abs=2)
        assert pin.bounding_box()["width"] == 24
        tab.get_by_role("button", name="Zoom in").click()
    tab.locator(".map-view").press("0")
    pin.click()
    expect(tab.locator("h1")).to_have_text("Łódź")


def test_a_map_pans_and_zooms_by_mouse(tab, picture):
    whole = picture.bounding_box()
    tab.mouse.move(*middle(tab.locator(".pin").first.bounding_box()))
    tab.mouse.wheel(0, -120)
    expect(tab.locator(".zoomed")).to_be_visible()
    zoomed, (x, y) = picture.bounding_box(), middle(tab.locator(".pin").first.bounding_box())
    assert x == pytest.approx(whole["x"] + whole["width"] / 4, abs=2)
    tab.mouse.down()
    tab.mouse.move(x - 30, y, steps=3)
    tab.mouse.up()
    assert picture.bounding_box()["x"] == pytest.approx(zoomed["x"] - 30, abs=1)
    assert tab.url.endswith("map.html")  # Dragging from a pin does not follow it.


def test_a_map_pans_and_zooms_by_keyboard(tab, picture):
    whole, view = picture.bounding_box(), tab.locator(".map-view")
    view.press("+")
    zoomed = picture.bounding_box()
    view.press("ArrowRight")
    assert picture.bounding_box()["x"] == pytest.approx(zoomed["x"] - 60, abs=1)
    view.press("-")
    assert picture.bounding_box() == whole


def test_a_map_pans_and_zooms_by_touch(tab, picture):
    screen, whole = tab.context.new_cdp_session(tab), picture.bounding_box()
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    x, y = middle(whole)

    def stroke(*steps):
        for kind, fingers in zip(
            ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"], [*steps, ()], strict=True
        ):
            screen.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x + across, "y": y - 40} for across in fingers]},
            )
        tab.evaluate("new Promise(requestAnimationFrame)")

    stroke((-30, 30), (-50, 50), (-60, 60))
    zoomed = picture.bounding_box()
    assert zoomed["width"] == pytest.approx(2 * whole["width"], rel=0.05)
    stroke((0,), (25,), (50,))
    assert picture.bounding_box()["x"] == pytest.approx(zoomed["x"] + 50, abs=2)


def test_no_two_pins_of_mobhits_overlap_and_the_map_enlarges(tab, mobhits):
    tab.goto(f"{mobhits}/gm/world/map.html")
    expect(tab.locator(".pin").last).to_have_attribute("style", re.compile("margin"))
    boxes = [pin.bounding_box() for pin in tab.locator(".pin").all()]
    assert {round(box["width"]) for box in boxes} == {24}
    assert all(max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) >= 24 for a, b in combinations(boxes, 2))
    tab.get_by_role("button", name="Enlarge").click()
    assert tab.get_by_role("dialog").locator(".map-view").bounding_box()["height"] == 800
    tab.keyboard.press("Escape")
    expect(tab.locator("figure .pin")).to_have_count(len(boxes))


def test_a_places_page_shows_where_it_is(tab, town):
    tab.goto(f"{town}/players/01-world/łódź.html")
    box, view = tab.locator(".spot img").bounding_box(), tab.locator(".spot-view").bounding_box()
    assert box["x"] + box["width"] / 4 == pytest.approx(middle(view)[0], abs=2)
    tab.get_by_text("On the map").click()
    expect(tab.locator(".zoomed .pin.sought")).to_have_attribute("data-label", "Łódź")
    expect(tab.locator(".pin.sought")).to_be_in_viewport()


def test_a_picture_enlarges(tab, town):
    tab.goto(f"{town}/players/index.html")
    for enlarge in (tab.locator(".prose img").click, lambda: tab.locator(".prose img").press("Enter")):
        enlarge()
        expect(tab.get_by_role("dialog").locator("img")).to_be_visible()
        tab.wait_for_function("document.querySelector('dialog img').offsetWidth === innerWidth")
        tab.get_by_role("button", name="Close").click()
        expect(tab.get_by_role("dialog")).to_have_count(0)


def test_revealing_a_hidden_place_brings_its_pin(run, monkeypatch):
    run("new v --setting mobhits")
    monkeypatch.chdir("v")
    for revealed in (False, True):
        run("build --no-pdf")
        assert ("The Dead Line" in main_of(Path("site/players/world/map.html"))) == revealed
        run("reveal 'The Dead Line'")
