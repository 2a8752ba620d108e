"""A real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# A wait ends as soon as the page is right, so this only spares a busy machine from a false alarm.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert found, "install Chromium to run the browser tests"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def open_tab(browser):
    """Opens tabs of some width. A script's error, or a request to another host, fails the test."""
    tabs, faults = [], []

    def open_tab(width):
        tab = browser.new_page(viewport={"width": width, "height": 800}, has_touch=width < 500)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on(
            "request",
            lambda sent: sent.url.startswith(("file:", "data:", "http://127.0.0.1")) or faults.append(sent.url),
        )
        tabs.append(tab)
        return tab

    yield open_tab
    for tab in tabs:
        tab.context.close()
    assert faults == []
