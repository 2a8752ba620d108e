import re
from pathlib import Path
from random import Random

import pikepdf
import pytest
from PIL import Image

from generator.publish.printing.pdf.folding import folding_order
from generator.publish.printing.pieces.props import FORMS

MAP = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 600"><path d="M9 9H890V590Z" fill="#ccc"/></svg>'


@pytest.fixture
def notes(write, filler, character):
    """A small book with everything awkward in it. Gives the words that must be printed."""
    words = []

    def some(length):
        words.append(filler(length))
        return words[-1]

    def table(columns, rows):
        lines = ["|".join(some(1) for _ in range(columns)) for _ in range(rows)]
        return "\n".join(f"|{line}|" for line in (lines[0], "|".join("-" * columns), *lines[1:]))

    write("Book/map.svg", MAP)
    long = [some(300), "See [[Short]] and [[#Far]].", f"> [!read]\n> {some(450)}", table(12, 4), table(3, 55)]
    long += ["![[map.svg]]", f"> [!note]- Folded\n> {some(20)}", f"```\n{some(40)}\n```", "![[Jack]]", "## Far"]
    long += [f"- [ ] {some(9)}[^a]", f"[^a]: {some(9)}", f"|a|b|\n|-|-|\n|{'M' * 60}|{some(2)}|"]
    write("Book/Long.md", "\n\n".join(long))
    write("Book/Short.md", f"{some(40)} [[Elsewhere]]")
    write("Book/Map.md", "---\nkind: map\nimage: map.svg\n---\n- [[Short]] @ 50, 50")
    write("Elsewhere.md", "Not in the book.")
    character(more=f"look: {some(420)}", path="Book/Jack.md")
    return " ".join(words)


@pytest.mark.parametrize("options", ("--paper letter", "--impose"))
def test_a_booklet_loses_nothing(engine, printed, notes, options):
    book = printed(f"print Book {options}")
    assert not book.lacks(notes)
    assert "Not in the book" not in book
    book.check_legible()


def test_references_and_contents_give_the_right_page(engine, printed, notes):
    book = printed("print Book")
    with pikepdf.open("out.pdf") as pdf:
        marks = [mark for top in pdf.open_outline().root for mark in (top, *top.children)]
        pages = {mark.title: pikepdf.Page(mark.destination[0]).index + 1 for mark in marks}
    assert pages["Long"] == 3 < pages["Far"] < pages["Short"]
    read = book.squeezed("".join(page.extract_text() for page in book.pages))
    assert f"shortp.{pages['Short']}" in read and f"farp.{pages['Far']}" in read
    assert "elsewhere" in read and "elsewherep." not in read
    for title in ("Long", "Far", "Map", "Short"):
        assert re.search(rf"(?m)^{title}[ .]*{pages[title]}$", book.pages[1].extract_text())


def test_a_stat_block_is_never_split(engine, printed, write, character, filler):
    character("Ada Bell", "look: Firstword\nlair: Lastword", kind="villain")
    write("Long.md", "\n\n".join(f"{filler(length)}\n\n![[Jack]]" for length in range(60, 260, 20)))
    for text in printed("print Long.md --for gm").texts:
        assert text.count("adabell") == text.count("firstword") == text.count("lastword")


def test_folding_order():
    assert folding_order(6) == [(7, 0), (1, 6), (5, 2), (3, 4)]


def test_an_imposed_booklet_has_its_cover_on_the_right(printed, write):
    write("Note.md", "Words.")
    outside, _ = printed("print Note.md --impose --title Guide").pages
    assert outside.width > outside.height
    assert "Guide" in outside.crop((outside.width / 2, 0, outside.width, outside.height)).extract_text()


@pytest.mark.parametrize("form", FORMS)
def test_a_prop_shows_its_face_however_long(engine, printed, write, filler, form):
    fields = "from: Harbour Office\nto: Miss Bell\nheadline: Gone Missing\nreward: $500\ndate: 14 March 1926"
    for length, paper in ((60, "letter"), (1200, "a4")):
        text = "\n\n".join(filler(30) for _ in range(length // 30))
        write("Prop.md", f"---\nkind: prop\nform: {form}\n{fields}\n---\n{text}\n\n> [!gm]\n> Forgery\n")
        prop = printed(f"print Prop.md --paper {paper}")
        assert not prop.lacks(f"{text} Harbour Office 1926") and "Forgery" not in prop
        assert (len(prop.pages) == 1) == (length == 60)
        prop.check_legible()


def test_an_embedded_block_has_its_name(printed, write):
    write("Book/Lair.md", "Inside:\n\n![[Ogre]]")
    write("Monsters/Ogre.md", "**AC** 11, **HP** 59")
    write("gamerunner.toml", "")
    assert "Inside: Ogre AC 11" in printed("print Book")


def test_numbered_notes_keep_their_order(run, write, filler):
    for name, length in (("01 Short", 10), ("02 Long", 800), ("03 Brief", 10), ("04 Small", 10), ("10 Last", 800)):
        write(f"Book/{name}.md", filler(length))
    run("print Book --out a.html")
    found = re.findall(r"w(1000|1010|1810|1820|1830)x", Path("a.html").read_text("utf-8"))
    assert found == sorted(found) and len(found) == 5


def test_a_painting_is_printed_small_and_any_format_is_read(engine, printed, write):
    Image.frombytes("RGB", (900, 900), Random(1).randbytes(900 * 900 * 3)).resize((1800, 1800)).save("painting.png")
    Image.new("RGB", (30, 30), "red").save("plain.bmp")
    write("Note.md", "![[painting.png]]\n\n![[plain.bmp]]")
    book = printed("print Note.md")
    assert sum(len(page.images) for page in book.pages) == 2
    assert len(book.data) < Path("painting.png").stat().st_size / 4
