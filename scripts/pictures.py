"""Remakes the README's pictures from real kits. Run with `make pictures`."""

import io
import shutil
import tempfile
from pathlib import Path

import pdfplumber
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from generator import api

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
#: From each setting: a PDF, which of its pages, and a page of the site.
SHOWN = {
    "gapnack": ("gm", 0, "world/map.html"),
    "mobhits": ("characters", 0, "index.html"),
    "mourning": ("gm", 7, "timeline.html"),
    "sevenmarch": ("cards", 0, "characters.html"),
}


def save_side_by_side(pictures: list[Image.Image], name: str) -> None:
    framed = [ImageOps.expand(ImageOps.expand(picture.convert("RGB"), 1, "#999"), 8, "#e8e6e1") for picture in pictures]
    strip = Image.new("RGB", (sum(picture.width for picture in framed), framed[0].height))
    for place, picture in enumerate(framed):
        strip.paste(picture, (place * picture.width, 0))
    strip.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def main() -> None:
    pages, screens = [], []
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for setting, (document, number, address) in SHOWN.items():
            _, built = api.kit(api.Campaign.choose(setting), Path(folder, setting), seed="readme")
            with pdfplumber.open(built.out / "print" / f"{document}.pdf") as pdf:
                pages.append(pdf.pages[number].to_image(width=560, antialias=True).original)
            scheme = "dark" if setting == "mourning" else "light"
            tab = browser.new_page(
                viewport={"width": 1000, "height": 760}, device_scale_factor=0.56, color_scheme=scheme
            )
            tab.goto((built.out / "players" / address).as_uri())
            screens.append(Image.open(io.BytesIO(tab.screenshot())))
    PICTURES.mkdir(exist_ok=True)
    save_side_by_side(pages, "print.png")
    save_side_by_side(screens, "site.png")


if __name__ == "__main__":
    main()
