import re

import pikepdf
import pytest

SETTINGS = ("mobhits", "gapnack", "sevenmarch", "mourning")
PAPERS = ("a4", "letter")


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize(("paper", "count"), [("letter", 200), ("a4", 6)])
def test_each_rolled_character_takes_one_page(run, run_json, setting, paper, count):
    roll = f"roll character --setting {setting} --seed many --count {count}"
    run(f"{roll} --paper {paper} --out many.pdf")
    with pikepdf.open("many.pdf") as pdf:
        assert len(pdf.pages) == count
        marks = pdf.open_outline().root
        assert [mark.title for mark in marks] == [record["name"] for record in run_json(roll)]
        assert [pikepdf.Page(mark.destination[0]).index for mark in marks] == list(range(count))
        assert pdf.Root.Lang == "en" and "Characters" in str(pdf.docinfo.Title)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_sheet_has_all_but_the_secret(engine, printed, run_json, setting):
    roll = f"roll party --setting {setting} --seed one --count 3"
    sheets = printed(f"{roll} --paper letter")
    sheets.check_legible()
    assert len(sheets.pages) == 3
    for number, record in enumerate(run_json(roll), 1):
        for text in (record["name"], record["look"], record["motive"], *record["gear"], *record["bonds"]):
            assert number in sheets.pages_with(text)
        assert record["secret"] not in sheets
        assert max(sheets.letters[number - 1], key=lambda letter: letter["size"])["text"] in "d0123456789"


@pytest.mark.parametrize("paper", PAPERS)
def test_a_long_sheet_continues(engine, printed, character, filler, paper):
    name, gear, look, notes = filler(14), filler(70), filler(500), filler(900)
    character(name, f"gear: [{gear.replace(' ', ', ')}]\nlook: {look}", f"{notes}\n\n{'W' * 150}")
    sheet = printed(f"print Jack.md --paper {paper}")
    assert not sheet.lacks(f"{name} {gear} {look} {notes} {'W' * 150} Improve")
    sheet.check_legible()


@pytest.mark.parametrize("system", ("ferpg", "frps", "diy"))
@pytest.mark.parametrize("paper", PAPERS)
def test_blank_sheets_and_screens_take_one_page(printed, system, paper):
    for piece in ("blank", "screen", "blank --fillable"):
        page = printed(f"print --as {piece} --system {system} --paper {paper}")
        assert len(page.pages) == 1, piece
        page.check_legible()
    with pikepdf.open("out.pdf") as pdf:
        names = [str(field.T) for field in pdf.Root.AcroForm.Fields]
    assert len(set(names)) == len(names) > 15


def test_a_pdf_is_titled_tagged_and_embeds_its_fonts(run, character, write):
    write("gamerunner.toml", 'language = "pl"')
    character("Łódź Őri Жанна")
    run("print Jack.md --out a.pdf")
    with pikepdf.open("a.pdf") as pdf:
        assert (pdf.docinfo.Title, pdf.Root.Lang, pdf.Root.MarkInfo.Marked) == ("Łódź Őri Жанна", "pl", True)
        fonts = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and o.get("/Type") == "/FontDescriptor"]
        assert fonts and all("/FontFile2" in font for font in fonts)


@pytest.mark.parametrize("theme", ("neutral", *SETTINGS))
def test_a_name_is_set_in_one_face(printed, character, write, theme):
    write("gamerunner.toml", f'theme = "{theme}"')
    character("Łódź Őri Жанна")
    name = [letter for letter in printed("print Jack.md").letters[0] if 28 < letter["size"] < 34]
    assert len(name) == 12
    assert {letter["fontname"].partition("+")[2] for letter in name} == {"Spectral-Bold"}


def test_saving_ink_leaves_no_colour(printed):
    (page,) = printed("print --as blank --setting gapnack --save-ink").pages
    pixels = page.to_image(resolution=40).original.convert("HSV")
    assert pixels.getchannel("S").getextrema() == (0, 0) and pixels.getchannel("V").getextrema()[0] < 100


def test_tents_and_slips(engine, printed, run, character, filler):
    name, secret = filler(12), filler(200)
    character(name, f"secret: {secret}")
    tents = printed("print Jack.md --as tents")
    assert tents.texts[0].count(tents.squeezed(name)) == 2 and "w1100x" not in tents
    assert "--for gm" in run("print Jack.md --as slips --out a.pdf", status=1).stderr
    slips = printed("print Jack.md --as slips --for gm")
    assert not slips.lacks(f"{name} {secret}")
    assert "w1100x" not in printed("print Jack.md --for gm")
    for page in (tents, slips):
        page.check_legible()


WIZARD = """---
kind: character
name: Ilyra
class: Wizard
level: 5
str: 8
dex: 14
con: 13
int: 18
wis: 12
cha: 10
ac: 12
hp: 27
speed: 30
skills: {Arcana: +7, History: +7, Insight: +4, Investigation: +7, Perception: +4}
languages: [Common, Elvish, Draconic]
gear: [Spellbook, Quarterstaff, Dagger]
backstory: Expelled at ninety.
gm_notes: Her mentor is the lich.
---
"""


def test_a_character_of_another_game_fills_one_page(engine, printed, write):
    write("gamerunner.toml", 'system = "any"')
    write("Ilyra.md", WIZARD)
    sheet = printed("print Ilyra.md --for gm")
    assert len(sheet.pages) == 1 and not sheet.lacks("Investigation Draconic Quarterstaff Expelled 18 27")
    assert "lich" not in sheet and "Any game" not in sheet
    sheet.check_legible()


def test_the_fields_left_off_a_sheet_are_named(run, write):
    write("gamerunner.toml", 'system = "any"')
    write("Ilyra.md", WIZARD)
    said = run("print Ilyra.md --out a.html").stderr
    assert re.search(r"left off.*backstory.*public_fields", said) and "kept back as secret: gm_notes" in said
    assert "left off" not in run("print Ilyra.md --for gm --out a.html").stderr


def test_the_frps_tracker_has_wound_boxes_for_the_foes_too(run, run_json, printed, monkeypatch):
    run("new game --setting sevenmarch")
    monkeypatch.chdir("game")
    people = [*run_json("roll party --count 3 --seed a --save"), *run_json("roll villain --seed a --save")]
    tracker = printed("print Characters Villains --as trackers --for gm")
    assert not any(tracker.lacks(person["name"]) for person in people)
    assert "".join(tracker.texts).count("woundeddisabled") >= len(people)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_tents_of_a_party_of_four_share_a_page(engine, printed, run, paper):
    run("new v --setting gapnack"), run("roll party --setting v --seed 1 --save")
    assert len(printed(f"print v/Characters --as tents --paper {paper}").texts) == 1
