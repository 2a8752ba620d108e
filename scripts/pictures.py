"""Remakes the pictures of the README and the manual from real campaigns. Run with `make pictures`."""

import io
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import Browser, sync_playwright

from generator import api

DOCS = Path(__file__).parent.parent / "docs"
SEED = "readme"


def save_side_by_side(pictures: list[Image.Image], name: str) -> None:
    framed = [ImageOps.expand(ImageOps.expand(picture.convert("RGB"), 1, "#999"), 8, "#e8e6e1") for picture in pictures]
    strip = Image.new("RGB", (sum(picture.width for picture in framed), framed[0].height), "#e8e6e1")
    for place, picture in enumerate(framed):
        strip.paste(picture, (place * picture.width, 0))
    strip.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / "pictures" / name, optimize=True)


def printed_page(site: Path, document: str, words: str = "") -> Image.Image:
    """The first page of a printout that has these words."""
    pages = pypdfium2.PdfDocument(site / "print" / f"{document}.pdf")
    page = next(page for page in pages if words.lower() in page.get_textpage().get_text_range().lower())
    return page.render(scale=560 / page.get_width()).to_pil()


def screen(browser: Browser, address: str, link: str = "") -> Image.Image:
    """A page in the browser, or the one that a link on it leads to."""
    tab = browser.new_page(viewport={"width": 1180, "height": 1000}, device_scale_factor=0.95)
    tab.goto(address)
    if link:
        tab.locator("main").get_by_role("link", name=link).first.click()
        tab.wait_for_load_state()
        tab.locator(".scene").first.evaluate("scene => scene.scrollIntoView()")
    tab.wait_for_timeout(1000)
    return Image.open(io.BytesIO(tab.screenshot()))


def desk(browser: Browser, campaign: Path, title: str) -> Image.Image:
    command = [sys.executable, "-m", "generator", "serve", str(campaign), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            return screen(browser, server.stdout.readline().split()[-1], title)
        finally:
            server.terminate()


def own_game(folder: Path) -> Path:
    """Takes the walk "My own game and world", and returns the folder that it builds."""
    api.new_campaign(folder, system="d20")
    walk = (DOCS / "walk-own-game.md").read_text("utf-8")
    for path, text in re.findall(r"(?ms)^`([^`\n]+\.md)`:\n\n```markdown\n(.*?)^```", walk):
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    for member in api.roll_people(api.Campaign(folder), "party", SEED, 4):
        api.save_record(folder, member)
    api.save_adventure(folder, api.roll_adventure(api.Campaign(folder), SEED))
    return api.build(api.Campaign(folder)).out


def main() -> None:
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, browser = Path(scratch), playwright.chromium.launch(executable_path=chromium)
        shown = {
            "gapnack": ("gm",),
            "mobhits": ("characters",),
            "mourning": ("gm", "Scene 4, "),
            "sevenmarch": ("cards",),
        }
        kits = {name: api.kit(api.Campaign.choose(name), folder / name, SEED) for name in shown}
        save_side_by_side([printed_page(kits[name][1].out, *page) for name, page in shown.items()], "print.png")

        site = own_game(folder / "The Salt Road")
        pages = [("gm",), ("characters",), ("gm", "On a fail")]
        save_side_by_side([printed_page(site, *page) for page in pages], "own-game.png")

        example = shutil.copytree(DOCS / "example", folder / "example" / "The Salt Road")
        vault = screen(browser, (api.build(api.Campaign(example)).out / "players/places/low-ferrin.html").as_uri())
        at_desk = desk(browser, folder / "mobhits", kits["mobhits"][0].title)
        save_side_by_side([vault], "vault.png")
        save_side_by_side([at_desk], "desk.png")
        save_side_by_side([vault, at_desk], "screens.png")


if __name__ == "__main__":
    main()
