"""The HTML twins, printed from a browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

MM = 72 / 25.4


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def from_browser(browser, proof):
    def from_browser(path):
        tab = browser.new_page()
        tab.goto(Path(path).resolve().as_uri())
        return proof(tab.pdf(prefer_css_page_size=True, print_background=True))

    return from_browser


@pytest.mark.parametrize("lines", (8, 12, 16, 40))
def test_a_two_page_sheet_keeps_its_rules_whole(run, character, from_browser, lines):
    character(notes="\n\n".join(f"Line {number}" for number in range(lines)))
    run("print Jack.md --out a.html")
    sheet = from_browser("a.html")
    assert sheet.pages_with("Roll a d12, at or under") == sheet.pages_with("After a session") == [len(sheet.pages)]
    sheet.check_legible()


def test_every_cut_line_is_on_the_paper(run, write, character, from_browser):
    write("gamerunner.toml", 'system = "ferpg"')
    for name in ("Ada", "Ben", "Cy", "Di"):
        character(name, "secret: Owes money", path=f"{name}.md")
    for name in ("Wire", "Reply"):  # One by itself would get an envelope, with a caption under it.
        write(f"{name}.md", "---\nkind: prop\nform: telegram\n---\nCOME ALONE")
    run("build --no-pdf")
    for page in from_browser("site/print/props.html").pages:
        ink = page.to_image(resolution=200).original.convert("L").point(lambda grey: 255 * (grey < 245))
        left, top, right, bottom = ink.getbbox()
        assert min(left, top, ink.width - right, ink.height - bottom) > 10 / 25.4 * 200
        # The outermost ink on each side is a line, and not the end of one.
        for side in ((left, top, left + 3, bottom), (right - 3, top, right, bottom), (left, bottom - 3, right, bottom)):
            assert ink.crop(side).histogram()[255] > 300, (page.page_number, side)
