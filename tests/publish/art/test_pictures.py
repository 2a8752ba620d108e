import io
from pathlib import Path

import pytest
from helpers import everything_in
from PIL import Image, ImageFile, PngImagePlugin

from generator.problems import Refusal
from generator.publish.art.pictures import clean_picture
from generator.publish.art.svg_files import clean_svg

TEXT = "<text>canary</text>"


def svg(inside, attributes=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
    return f"<svg {spaces}{attributes}><text>Harbour</text>{inside}</svg>".encode()


@pytest.mark.parametrize(
    "layer",
    [
        f'<g display="none">{TEXT}</g>',
        f'<g style="DISPLAY : /* off */ None">{TEXT}</g>',
        f'<style>.st0{{display:none}}</style><g class="a st0">{TEXT}</g>',
        f'<defs><style><![CDATA[ svg > #one, .b {{ visibility: hidden }} ]]></style></defs><g id="one">{TEXT}</g>',
        f'<style>@import "a.css"; @media screen {{ g[data-x] {{ opacity: 0 }} }}</style><g data-x="1">{TEXT}</g>',
        f'<style>.a{{display:none!important}}</style><g class="a" style="display:inline">{TEXT}</g>',
        f'<style>.a{{--show:none;display:var(--show)}}</style><g class="a">{TEXT}</g>',
        f'<g visibility="hidden"><title>canary</title>{TEXT}<path d="M0 0"/></g>',
        f'<g style="visibility:collapse">{TEXT}</g>',
        f'<g opacity="0.0">{TEXT}</g>',
        f'<g style="opacity:0%">{TEXT}</g>',
        f'<g hidden="">{TEXT}</g>',
        f'<g transform="scale(0)">{TEXT}</g>',
        '<text fill-opacity="0">canary</text><text fill="rgba(0, 0, 0, 0)">canary</text><text font-size="0">canary</text>',
        '<path d="M1 2" fill-opacity="0"/>',
        f'<g class="layer secret">{TEXT}</g>',
        f'<g class="gm-only">{TEXT}</g>',
        f'<g inkscape:label="GM notes">{TEXT}</g>',
        f'<g inkscape:label="Secret doors">{TEXT}</g>',
        f'<g id="GM_x20_Notes_1_">{TEXT}</g>',
        f'<g data-name="Spoilers">{TEXT}</g>',
        f"<g><title>Secrets</title>{TEXT}</g>",
        f'<defs><symbol id="s">{TEXT}</symbol></defs><g display="none"><use href="#s"/></g>',
    ],
)
def test_a_hidden_layer_leaves_no_trace(layer):
    assert clean_svg(svg(layer)) == clean_svg(svg(""))


def test_a_diagrams_source_is_left_out():
    assert b"canary" not in clean_svg(svg("", ' content="&lt;mxfile&gt;canary"'))


@pytest.mark.parametrize(
    "layer",
    [
        '<style>.a{display:none} #b{display:inline}</style><g class="a" id="b"><text>kept</text></g>',
        '<g visibility="hidden"><text visibility="visible">kept</text></g>',
        '<g opacity="0.4" fill="none"><text stroke="red">kept</text></g>',
        '<text font-size="0"><tspan font-size="9">kept</tspan></text>',
        '<text>a <tspan display="none">canary</tspan>kept</text>',
        '<defs><g id="a"><use href="#b"/></g><text id="b">kept</text></defs><use href="#a"/>',
        '<style>.a{fill:url(#kept)}</style><pattern id="kept"><title>kept</title></pattern><path class="a"/>',
        '<g id="Master_bedroom"><text>kept</text></g>',
    ],
)
def test_what_can_be_seen_is_kept(layer):
    cleaned = clean_svg(svg(layer))
    assert b"kept<" in cleaned
    assert b"canary" not in cleaned


def test_the_gm_keeps_a_secret_layer():
    assert b"canary" in clean_svg(svg(f'<g id="Secrets">{TEXT}</g>'), gm=True)


def test_a_rule_that_hides_and_cannot_be_read_is_refused():
    with pytest.raises(Refusal, match="style rule"):
        clean_svg(svg("<style>g:unheard-of{display:none}</style>"))


def test_players_get_no_hidden_layer(run, write):
    write("v/map.svg", svg(f'<style>.st0{{display:none}}</style><g class="st0">{TEXT}</g><g id="GM_only">{TEXT}</g>'))
    write("v/Home.md", "![[map.svg]]")
    run("build v")
    assert "harbour" in everything_in("v/site/players")
    assert "canary" not in everything_in("v/site/players")


@pytest.mark.parametrize("name", ["a.png", "a.webp", "a.gif", "a.jpg"])
def test_what_was_erased_from_a_picture_cannot_be_brought_back(name):
    cleaned = []
    for erased in ("red", "blue"):
        picture = Image.new("RGBA", (16, 16), "white")
        picture.paste(erased, (10, 2, 14, 6))
        picture.putalpha(0)
        picture.paste("green", (0, 0, 8, 16))
        picture.save(name, "PNG")
        cleaned.append(clean_picture(Path(name)))
    assert cleaned[0] == cleaned[1]
    assert Image.open(io.BytesIO(cleaned[0])).convert("RGB").getpixel((1, 1)) == pytest.approx((0, 128, 0), abs=8)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "P", "1"])
def test_a_png_keeps_its_pixels_and_nothing_else(mode):
    picture, notes, exif = Image.linear_gradient("L").convert(mode), PngImagePlugin.PngInfo(), Image.Exif()
    (
        notes.add_text("Comment", "canary"),
        notes.add_itxt("Layers", "canary", zip=True),
        notes.add(b"prVt", b"canary", True),
    )
    exif[0x010E] = "canary"
    picture.save("plain.png"), picture.save("a.png", pnginfo=notes, exif=exif)
    Path("a.png").write_bytes(Path("a.png").read_bytes() + b"canary")
    assert clean_picture(Path("a.png")) == Path("plain.png").read_bytes()


def test_a_png_that_was_saved_on_its_side_is_turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (4, 2)).save("a.png", exif=exif)
    assert Image.open(io.BytesIO(clean_picture(Path("a.png")))).size == (2, 4)


@pytest.mark.parametrize("lenient", [False, True])
def test_a_png_that_is_cut_short_or_changed_anywhere_is_refused(monkeypatch, lenient):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", lenient)  # Importing WeasyPrint sets it.
    Image.linear_gradient("L").resize((9, 9)).save("a.png")
    whole = Path("a.png").read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x40]) + whole[at + 1 :]):
            Path("a.png").write_bytes(damaged)
            with pytest.raises(Refusal, match="damaged"):
                clean_picture(Path("a.png"))


@pytest.mark.parametrize(("saved", "middle"), [({}, (64, 255)), ({"transparency": 0x4000}, (0, 0))])
def test_a_16_bit_grey_picture_keeps_its_shades(saved, middle):
    picture = Image.new("I;16", (3, 1))
    for x, level in enumerate((0, 0x4000, 0xFFFF)):
        picture.putpixel((x, 0), level)
    picture.save("a.png", **saved)
    cleaned = Image.open(io.BytesIO(clean_picture(Path("a.png")))).convert("LA")
    assert [cleaned.getpixel((x, 0)) for x in range(3)] == [(0, 255), middle, (255, 255)]


def test_a_bmp_is_published(run, write):
    write("v/Home.md", "![[a.bmp]]")
    Image.new("RGB", (4, 4), "red").save("v/a.bmp")
    assert "warning" not in run("build v").stderr
    with Image.open(next(Path("v/site/players").rglob("*.bmp"))) as published:
        assert published.getpixel((0, 0)) == (255, 0, 0)
