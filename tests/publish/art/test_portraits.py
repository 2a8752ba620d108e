import io
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import plutoprint
import pypdfium2
import pytest
import weasyprint
from PIL import ImageChops, ImageStat

from generator.cache import Memo
from generator.campaign.folder import Campaign
from generator.campaign.settings import THEMES
from generator.chance.faces import differences
from generator.editions.audience import GM, Audience
from generator.editions.survey import survey
from generator.publish.art.covers import cover_scene
from generator.publish.art.features import features_of
from generator.publish.art.landscapes import LANDSCAPES, landscape_for
from generator.publish.art.likeness import Likeness, likeness_of, own_picture
from generator.publish.art.portraits import portrait
from generator.publish.art.shapes import drawings, read_shapes
from generator.publish.art.vignettes import Vignettes


def faces(folder="c"):
    """Everyone's portrait by name, as the players have it, which must be as the GM has it."""
    players, gm = survey(Campaign(Path(folder).resolve()), [Audience(), GM], Memo()).editions
    people = players.of_kind("character", "npc")
    assert [likeness_of(page) for page in people] == [likeness_of(gm.by_source[page.source]) for page in people]
    return {page.title: portrait(likeness_of(page), "neutral") for page in people}


def edit(file, **fields):
    text = file.read_text("utf-8")
    for key, value in fields.items():
        text = re.sub(rf"(?m)^{key}:.*\n", "", text).replace("---\n", f"---\n{key}: {value}\n", 1)
    file.write_text(text, "utf-8")


def test_a_face_outlasts_edits_and_depends_on_no_secret(run, monkeypatch):
    run("new c --system ferpg")
    monkeypatch.chdir("c")
    run("roll villain --set 'name=Ann Vane' --set 'look=A scarf' --seed 1 --save")
    note = next(Path().rglob("Ann Vane.md"))
    edit(note, audience="players")
    before = faces(".")["Ann Vane"]
    edit(note, seed="other", role="wizard", pronouns="he", look="A scarf %%and a false beard%%", name="Ann Bell")
    assert faces(".")["Ann Bell"] == before
    edit(note, face="woman 7")
    assert faces(".")["Ann Bell"] != before


def test_a_typed_villain_looks_like_anyone_else(write):
    def face(kind, more):
        write("c/Zed.md", f"---\nkind: {kind}\naudience: players\nlook: Bald, with a pipe\n{more}\n---\nText")
        return faces()["Zed"]

    assert face("villain", "role: king") == face("npc", "") == portrait(Likeness("Zed", "Bald, with a pipe"), "neutral")
    assert face("npc", "face: 12") == portrait(Likeness("Anyone", "Bald, with a pipe", "12"), "neutral")


def editions(write, fields, text):
    write("c/Zed Quill.md", f"---\nkind: npc\naudience: players\n{fields}\n---\n{text}")
    return survey(Campaign(Path("c").resolve()), [Audience(), GM], Memo()).editions


@pytest.mark.parametrize(
    ("fields", "text", "sex", "age"),
    [
        ("pronouns: She/Her\nage: 71", "He is her rival.", "woman", "old"),
        ("gender: male\nage: Young Adult", "", "man", "young"),
        ("pronouns: they/them", "She hired him. She left.", "anyone", ""),
        (
            "",
            "> [!infobox]\n> | A | B |\n> |-|-|\n> | :FasVenusMars: Gender | Female |\n> | Age | 17 |",
            "woman",
            "young",
        ),
        ("", "**Pronouns:** he/him\n**Age:** 80", "man", "old"),
        ("", "Zed is an old man who never sleeps.", "man", "old"),
        ("", "Ferry keeper. A girl of 15 with a plait.", "woman", "young"),
        ("", "She works out the tides, and tells him nothing.", "woman", ""),
        ("", "Owes money to a young woman. Has met him and her.", "anyone", ""),
        ("", "He guards the gate.\n\n> [!secret]\n> She is a spy. She lies. She runs.", "man", ""),
        ("", "He guards it.\n\n## GM Notes\n\n### More\nShe is a spy. She lies. She runs.", "man", ""),
    ],
)
def test_a_typed_persons_face_follows_their_note(write, fields, text, sex, age):
    _, gm = editions(write, fields, text)
    likeness = likeness_of(gm.pages["Zed Quill.md"])
    faces = [features_of(likeness._replace(face=str(number)), "neutral") for number in range(20)]
    assert {face.sex for face in faces} == {sex}
    assert (all(face.age > 0.8 for face in faces), all(face.age < 0.2 for face in faces)) == (
        age == "old",
        age == "young",
    )


def test_an_elf_of_ninety_is_not_drawn_old(write):
    _, gm = editions(write, "race: Elf\nage: 90", "")
    assert likeness_of(gm.pages["Zed Quill.md"]).told == "Elf"


def test_the_players_portrait_follows_only_what_they_can_read(write):
    def seen(fields, text):
        return likeness_of(editions(write, fields, text)[0].pages["Zed Quill.md"])

    assert seen("pronouns: she\nage: 400", "He waits. %%She lies. She runs.%%") == seen("", "He waits.") != seen("", "")


@pytest.mark.parametrize(
    ("fields", "text", "expected"),
    [
        ("art: b.png", "![[a.png]]", "b.png"),
        ("", "# Zed\n![[a.png|200]]\nHe waits.", "a.png"),
        ("", "He waits.\n\n> [!infobox]\n> ![](a.png)", "a.png"),
        ("", "His house is here. ![[a.png]] ![[imgZed.png]]", "imgZed.png"),
        ("", "His house is here.\n\n![[a.png]]", None),
        ("", "> [!secret]\n> ![[imgZed.png]]", None),
    ],
)
def test_a_persons_own_picture_is_found(write, fields, text, expected):
    for name in ("a", "b", "imgZed"):
        write(f"c/{name}.png", "")
    _, gm = editions(write, fields, text)
    assert own_picture(gm, gm.pages["Zed Quill.md"]) == expected


@pytest.mark.parametrize(
    ("text", "landscape"),
    [
        ("The airlocks of the ship's hull, near the reactor", "space"),
        ("Neon, implants and a hacker", "city"),
        ("A sheriff, a saloon and a ranch", "desert"),
        ("Pirates sail to the island", "sea"),
        ("Wolves in a pine forest", "forest"),
        ("A neon sign, neon light and more neon", "lake"),
    ],
)
def test_a_worlds_words_choose_its_landscape(text, landscape):
    assert landscape_for(text) == landscape
    assert cover_scene("Tonight", "neutral", text) == cover_scene("Tonight", "neutral", landscape=landscape)
    assert len({cover_scene("Tonight", "neutral", landscape=name) for name in LANDSCAPES}) == len(LANDSCAPES)
    assert ElementTree.fromstring(Vignettes("neutral", landscape).about("A room")).tag.endswith("svg")


@pytest.mark.parametrize("theme", THEMES)
def test_faces_differ_and_are_small_plain_svg(theme):
    drawn = [portrait(Likeness(f"Person {n}", face=("woman", "man", "")[n % 3]), theme) for n in range(150)]
    assert len(set(drawn)) == len(drawn)
    assert max(map(len, drawn)) < 9000
    tags = {element.tag.rpartition("}")[2] for face in drawn for element in ElementTree.fromstring(face).iter()}
    assert tags == {"svg", "g", "path"}


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("sex", ("woman", "man", "anyone"))
def test_each_choice_of_a_style_has_pieces_of_its_own(theme, sex):
    heads, collars = defaultdict(set), defaultdict(set)
    for number in range(200):
        features = features_of(Likeness("Zed", face=f"{sex} {number}"), theme)
        heads[features.hair if features.hat == "none" else features.hat].add(features.style.head)
        collars[features.collar].add(features.style.collar)
    assert {len(choices) for choices in (*heads.values(), *collars.values())} == {1}


def test_no_two_people_who_are_rolled_into_a_campaign_are_alike(run, monkeypatch):
    run("new c --setting mourning")
    monkeypatch.chdir("c")
    for line in ("party --count 6", "npc --count 20", "npc --count 9", "villain"):
        run(f"roll {line} --seed '{line}' --save")
    (gm,) = survey(Campaign(Path.cwd()), [GM], Memo()).editions
    people = gm.of_kind("character", "npc", "villain")
    styles = {page.path: features_of(likeness_of(page), "mourning").style for page in people}
    assert len(styles) == 36
    assert min(differences(*pair) for pair in combinations(styles.values(), 2)) >= 2
    for one, other in combinations((styles[page.path] for page in gm.of_kind("character")), 2):
        assert one.head != other.head and differences(one, other) >= 3


@pytest.mark.parametrize(
    ("likeness", "theme", "expected"),
    [
        (Likeness("Enzo Russo", "A top hat, a scarf and a pipe"), "mobhits", {"man", "top_hat", "scarf", "pipe"}),
        (Likeness("Zed", "Spectacles and a long grey beard"), "neutral", {"man", "spectacles", "long_beard"}),
        (Likeness("Zed", "A goblin with a plait"), "neutral", {"anyone", "long_ear", "plait", "none"}),
        (Likeness("Krik Sprocket"), "gapnack", {"long_ear"}),
        (Likeness("Sergeant Nora Doyle"), "mobhits", {"woman", "peaked_cap", "uniform"}),
        (Likeness("Zed", pronouns="she", trade="Clumsy Warrior"), "gapnack", {"woman", "armour"}),
        (Likeness("The Hooded Figure"), "mourning", {"hood"}),
    ],
)
def test_words_choose_the_pieces(likeness, theme, expected):
    features = features_of(likeness, theme)
    assert expected <= {features.sex, features.hair, features.hat, features.collar, *features.details}


def test_words_that_mean_something_else_choose_nothing():
    for name, look in (("Nora King", "No beard"), ("Nora Hood", "A wristwatch with a guard")):
        assert (
            features_of(Likeness(name, look, "3"), "mobhits")[1:]
            == features_of(Likeness("Nora", face="3"), "mobhits")[1:]
        )


def test_every_piece_that_is_named_is_drawn():
    pieces = {name: piece for file in ("hair", "hats", "collars", "details") for name, piece in drawings(file).items()}
    assert all(read_shapes(piece["shapes"]) for piece in pieces.values())
    for theme in THEMES:
        wardrobe = drawings("wardrobes")[theme]
        lists = [wardrobe["for_trades"], *wardrobe["beards"]]
        lists += [names for sex in ("woman", "man", "anyone") for names in wardrobe[sex].values()]
        assert set(" ".join(lists).split()) <= {"none", *pieces}


def test_a_neutral_cover_has_a_building_only_if_its_title_names_one():
    assert cover_scene("Tonight", "neutral", "castle church") == cover_scene("Tonight", "neutral")
    lit_window = drawings("covers")["neutral"]["colours"]["lit"]
    assert lit_window in cover_scene("The Castle", "neutral") and lit_window not in cover_scene("The Vault", "neutral")


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme != "neutral"])
def test_a_cover_belongs_to_its_adventure(theme):
    names = drawings("covers")[theme]["landmarks"].split()
    by_words = [cover_scene("Tonight", theme, drawings("landmarks")[name]["words"].replace("|", " ")) for name in names]
    assert len(set(by_words)) == len(names)
    assert len({cover_scene(f"Night {number}", theme) for number in range(12)}) == 12
    assert cover_scene("The Chapel", theme, "an inn") == cover_scene("The Chapel", theme)


@pytest.mark.parametrize("theme", THEMES)
def test_a_vignette_is_repeatable_and_not_the_same_twice_running(theme):
    book = Vignettes(theme)
    first = book.about("The old church")
    assert first == Vignettes(theme).about("The old church") != book.about("The old church")
    assert ElementTree.fromstring(first).get("viewBox") == "0 0 100 32"


def test_both_pdf_engines_draw_the_same():
    art = [drawn for theme in THEMES for drawn in (portrait(Likeness(theme), theme), cover_scene("A", theme))]
    style = "@page{size:1000px 100px;margin:0}body{margin:0}svg{float:left}"
    html, by_pluto = f"<style>{style}</style>{''.join(art)}", io.BytesIO()
    book = plutoprint.Book()
    book.load_html(html)
    book.write_to_pdf_stream(by_pluto)
    pdfs = (by_pluto.getvalue(), weasyprint.HTML(string=html).write_pdf())
    first, second = (pypdfium2.PdfDocument(pdf)[0].render(2).to_pil().convert("L") for pdf in pdfs)
    assert ImageStat.Stat(first).mean[0] < 200
    assert ImageStat.Stat(ImageChops.difference(first, second)).mean[0] < 2


def test_a_typed_characters_class_counts_only_if_players_get_it(write):
    def face(fields):
        write("c/Bo.md", f"---\nkind: character\n{fields}\n---\nText")
        return faces()["Bo"]

    assert face("class: Wizard %%or a thief%%\nrace: Elf") == portrait(Likeness("Bo", "Elf", trade="Wizard"), "neutral")
    assert face("class: Wizard, " + "and more besides " * 9) == portrait(Likeness("Bo"), "neutral")
