"""Props, pictures for a screen, tokens and posters."""

import re
from pathlib import Path

import pytest
from PIL import Image

from generator.publish.printing.pieces.props import HANDS

MM = 72 / 25.4


@pytest.fixture
def prop(write):
    return lambda name, fields, text="Come alone.": write(f"{name}.md", f"---\nkind: prop\n{fields}\n---\n{text}\n")


@pytest.fixture
def town(write):
    Image.new("RGB", (600, 400), "tan").save(write("town.png", b""))
    write("gamerunner.toml", "")
    write("Inn.md", "Beds.")
    write("GM/Lair.md", "Teeth.")
    write(
        "Town.md",
        "---\nkind: map\nimage: town.png\n---\n- [[Inn]] @ 10, 20 — cheap beds\n- [[Lair]] @ 80, 80\n- Ferry @ 90, 90",
    )


@pytest.mark.parametrize(
    "text", ("Come.\n\nP.S. Burn this.", "Come.\nPS Burn this.", "Come.\n\n*P.P.S.* Burn\n\nthis.")
)
def test_a_postscript_is_below_the_signature(printed, prop, text):
    prop("Letter", "form: letter\nfrom: Zed\nhand: typed", text)
    tops = {word["text"]: word["top"] for word in printed("print Letter.md").pages[0].extract_words()}
    assert tops["Come."] < tops["Zed"] < tops["Burn"]


def test_each_writer_keeps_their_hand(run, prop):
    def hand(writer, text="Come alone."):
        prop("Letter", f"from: {writer}", text)
        run("print Letter.md --out a.html")
        return re.search(r'class="prop letter[^"]* hand-(\w+)', Path("a.html").read_text("utf-8"))[1]

    assert hand("Don Galloti") == hand("D. Galloti", "Another letter.")
    assert len({hand(name) for name in ("Ada Bell", "Ben Cole", "Cy Dunn", "Di Eddy", "Ed Fox", "Flo Gray")}) >= 3
    assert hand("Ada Bell\nhand: Round") == "round"


@pytest.mark.parametrize("hand", HANDS)
def test_a_hand_has_its_own_font(engine, printed, prop, hand):
    prop("Letter", f"hand: {hand}")
    fonts = {re.sub(r"\W", "", letter["fontname"]) for letter in printed("print Letter.md").letters[0]}
    assert all(HANDS[hand].replace(" ", "") in font for font in fonts)


@pytest.mark.parametrize("form", ("newspaper", "telegram"))
def test_a_lone_cutting_fills_its_page_and_two_share_one(engine, printed, prop, form):
    prop("Props/One", f"form: {form}")
    (page,) = printed("print Props").pages
    drawn = page.to_image(resolution=20).original.convert("L").point(lambda grey: grey < 250).getbbox()
    assert drawn[3] > 0.7 * page.height * 20 / 72
    prop("Props/Two", f"form: {form}")
    assert len(printed("print Props").pages) == 1


def test_a_cutting_too_tall_to_follow_the_name_tents_fills_its_own_page(run, proof, character, write):
    write("gamerunner.toml", 'system = "ferpg"')
    for name in ("Jack Spencer", "Vera Lane"):
        character(name, path=f"{name}.md")
    heading = "from: The Marlhaven Intelligencer\nheadline: Sad Occurrence in the Frost\ndate: 9 February 1895"
    write("Cutting.md", f"---\nkind: prop\nform: newspaper\n{heading}\n---\n" + "The door was bolted all night. " * 13)
    run("build")
    page = proof("site/print/props.pdf").pages[-1]
    drawn = page.to_image(resolution=20).original.convert("L").point(lambda grey: grey < 250).getbbox()
    assert drawn[3] > 0.7 * page.height * 20 / 72


def test_slips_have_a_sheet_to_themselves_and_hold_each_hook(run, proof, character, prop, write):
    write("gamerunner.toml", 'system = "ferpg"')
    character(more="secret: Owes the mob")
    prop("Wire", "form: telegram")
    write(
        "Job.md",
        "---\nkind: adventure\n---\n## Hooks\n- **[[Jack Spencer]]:** It was *your* truck. %%Vera took it%%\n\n> [!gm]\n> - **Jack Spencer:** Vera lies.\n",
    )
    run("build")
    props = proof("site/print/props.pdf")
    assert props.pages_with("Owes the mob") == props.pages_with("It was your truck") == [1]
    assert props.pages_with("Come alone") == [2] and "Vera" not in props


def test_props_and_items_print_together_and_the_rest_is_named(run, printed, prop, write):
    write("gamerunner.toml", "")
    prop("Props/Letter", "form: letter")
    write("Items/Key.md", "---\nkind: item\n---\nIron.")
    both = printed("print Props Items")
    assert both.pages_with("Come alone") == [1] and both.pages_with("Iron") == [2] and len(both.pages) == 2
    assert (
        "1 note left out, as --as prop needs a note with kind: prop: Key"
        in run("print Props Items --as prop --out a.html").stderr
    )


def test_a_png_is_trimmed_and_several_are_numbered(run, prop, character):
    prop("Wire", "form: telegram")
    prop("Letter", "form: letter")
    assert run("print Wire --out a.png").stderr == "Wrote a.png\n"
    with Image.open("a.png") as wire:
        assert wire.width > 1.5 * wire.height and wire.width > 1000
    assert run("print Wire Letter --out b.png").stderr == "Wrote b-1.png to b-2.png\n"
    assert sorted(path.name for path in Path().glob("b*")) == ["b-1.png", "b-2.png"]
    character()
    run("print Jack --as cards --out card.png")
    with Image.open("card.png") as card:
        assert card.size == (pytest.approx(750, abs=1), pytest.approx(1050, abs=1))


def test_tokens_are_round_and_use_a_persons_own_picture(run, printed, character):
    Image.new("RGB", (40, 60), "#00ff00").save("face.png")
    character(more="portrait: face.png")
    character("Ada Bell", path="Ada.md")
    run("print Jack Ada --as tokens --out t.png")
    with Image.open("t-1.png") as own, Image.open("t-2.png") as drawn:
        assert own.size == drawn.size == (512, 512) and own.getpixel((256, 256)) == (0, 255, 0, 255)
        assert [token.getpixel(spot)[3] for token in (own, drawn) for spot in ((40, 40), (256, 30))] == [0, 255] * 2
    sheet = printed("print Jack Ada --as tokens")
    assert not sheet.lacks("Jack Spencer Ada Bell") and len(sheet.pages) == 1


def test_a_poster_is_turned_to_fit_with_only_the_players_pins(engine, printed, town):
    poster = printed("print Town --as poster")
    (page,) = poster.pages
    assert page.width > page.height and page.images[0]["width"] > 230 * MM
    assert "1 Inn: cheap beds" in poster and "2 Ferry" in poster and "Lair" not in poster
    assert "Lair (GM only)" in printed("print Town --as poster --for gm")
    poster.check_legible()


def test_a_poster_is_tiled(engine, printed, town):
    poster = printed("print Town --pages 4")
    assert len(poster.pages) == 4 and poster.pages_with("Row 2 of 2, column 1 of 2") == [3]
    assert all(page.images[0]["width"] > 480 * MM for page in poster.pages)
