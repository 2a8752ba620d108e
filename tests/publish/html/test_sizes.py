"""A picture's room is kept for it."""

from pathlib import Path

from helpers import main_of
from PIL import Image

BOXES = "[...document.querySelectorAll('main img')].map((one) => [one.offsetWidth, one.offsetHeight])"
LOAD = """async () => {
  for (const one of document.querySelectorAll('main img')) { one.loading = 'eager'; await one.decode(); }
}"""


def test_a_picture_takes_the_same_room_before_and_after_it_arrives(run, write, open_tab):
    embeds = ("wide.png", "wide.png|120", "wide.png|100x100", "turned.jpg", "small.gif|right", "plan.svg")
    write("v/Page.md", "\n\n".join(f"![[{name}]]" for name in embeds) + "\n\n| A |\n| - |\n| ![[turned.jpg]] |")
    write("v/plan.svg", '<svg xmlns="http://www.w3.org/2000/svg" stroke-width="2" width="600" height="900px"/>')
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (3000, 1000)).save("v/wide.png")
    Image.new("RGB", (2400, 600)).save("v/turned.jpg", exif=exif)
    Image.new("P", (40, 30)).save("v/small.gif")
    run("build v --no-pdf")
    address = Path("v/site/players/page.html").resolve().as_uri()
    waiting, loaded = open_tab(820), open_tab(820)
    waiting.route("**/files/*", lambda _: None)
    waiting.goto(address, wait_until="domcontentloaded")
    waiting.wait_for_function("getComputedStyle(document.querySelector('main img')).contain === 'size'")
    loaded.goto(address)
    waiting.evaluate("document.fonts.ready"), loaded.evaluate("document.fonts.ready")
    loaded.evaluate(LOAD)
    boxes = loaded.evaluate(BOXES)
    assert waiting.evaluate(BOXES) == boxes
    loaded.evaluate("document.querySelectorAll('main img').forEach((one) => one.removeAttribute('style'))")
    assert loaded.evaluate(BOXES) == boxes
    assert len(boxes) == 7
    waiting.unroute_all(behavior="ignoreErrors")


def test_a_page_follows_a_picture_that_is_replaced(run, write):
    write("v/Page.md", "![[view.png]]")
    for size in (30, 50):
        Image.new("RGB", (size, 20)).save("v/view.png")
        run("build v --no-pdf")
        assert f"--size: {size}px 20px" in main_of("v/site/players/page.html")
