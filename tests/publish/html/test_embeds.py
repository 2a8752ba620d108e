"""What a page takes from other notes and files."""

import re
from pathlib import Path

import pytest
from helpers import main_of

from generator.publish.html import anchors


def test_sound_and_video_have_players_and_other_things_tidy_links(built):
    text = "![[a.mp3]]\n\n![[b.mov]]\n\n![[c.pdf#page=2]]\n\n<audio controls><source src='a.mp3'></audio>\n\n<iframe src=\"https://www.example.org/x\"></iframe>"
    players, _ = built(text, {"a.mp3": b"a", "b.mov": b"b", "c.pdf": b"c"})
    assert re.findall(r"<(audio|video) controls", players) == ["audio", "video", "audio"]
    assert re.search(r'<a href="files/c-\w+.pdf"><b>PDF</b> c</a>', players)
    assert '<a href="https://www.example.org/x" rel="noreferrer">example.org</a>' in players


def test_a_part_brings_its_footnotes_and_a_picture_may_be_a_block(built, png):
    other = "## A\nbell[^1]\n## B\n![[a.png]]^pic\n\n[^1]: brass"
    players, _ = built("![[Other#A]]\n\n![[Other#^pic]]", {"Other.md": other, "a.png": png})
    assert "brass" in players
    assert "<img" in players
    assert not re.search(r"\^", players)


@pytest.mark.parametrize("anchor", ["See Robert", "See Bob Robert", "see-robert"])
def test_a_heading_that_holds_a_link_can_be_named(built, anchor):
    players, _ = built(f"[[Other#{anchor}]]\n\n![[Other#{anchor}]]", {"Other.md": "## See [[Bob|Robert]]\nfound"})
    assert 'href="other.html#see-robert"' in players
    assert "found" in players


def test_an_embedded_note_has_its_name(built):
    assert '<p class="embed-title"><a href="ogre.html">Ogre</a></p>' in built("![[Ogre]]", {"Ogre.md": "Big."})[0]


@pytest.mark.parametrize(
    "text", ["> [!tip] Look\n> ![[Lair]]", "## Look\n![[gone.png]]", "- **![[Lair]]**", "> [!infobox]\n> ![[gone.png]]"]
)
def test_an_embed_with_nothing_to_show_leaves_no_hole(built, text):
    players, _ = built(f"one\n\n{text}\n\n## End\ntwo", {"Secrets/Lair.md": "x"})
    assert '<p>one</p><h2 id="end">' in players


def test_a_secret_part_is_marked_where_it_is_embedded(built):
    players, gm = built("a\n\n![[Other#Cellar]]", {"Other.md": "b\n## Secret\n### Cellar\ncanary"})
    assert "canary" not in players
    assert '<div class="embed secret">' in gm


def test_a_secret_table_is_marked_where_it_is_embedded(built):
    _, gm = built("![[Other#^t]]", {"Other.md": "b\n%%\n\n|a|\n|-|\n|canary|\n\n^t\n\n%%"})
    assert '<div class="embed secret">' in gm


def test_an_embedded_map_has_its_pins(built, png):
    town = "---\nkind: map\nimage: a.png\n---\n- Ferry @ 1, 2"
    assert "Ferry" in built("![[Town]]", {"Town.md": town, "a.png": png})[0]


def test_the_gm_is_told_in_place_of_a_script_and_players_see_no_hole(built):
    players, gm = built("a\n\n## List\n```dataviewjs\ndv.canary()\n```\n\n**Age:** `$= dv.canary`\n<% canary %>")
    assert not re.search("List|Age|canary|left-out", players)
    assert ("This dataviewjs block is left out" in gm, gm.count("script left out"), "canary" in gm) == (True, 2, False)


def test_maths_is_mathml_on_the_site_and_html_on_paper(built, run):
    assert "<msup>" in built("$x^2$")[0]
    run("print v/Note.md --out a.html")
    assert "<i>x</i><sup>2</sup>" in Path("a.html").read_text("utf-8")


def test_links_to_a_notes_own_headings_cost_the_same_each(built, monkeypatch):
    calls = []
    monkeypatch.setattr(anchors, "heading_key", lambda text, key=anchors.heading_key: calls.append(text) or key(text))
    players, _ = built("".join(f"## H {n}\n[[#H {299 - n}]]\n\n" for n in range(300)))
    assert "#h-299" in players
    assert len(calls) < 300 * 20


def test_an_embed_with_no_name_shows_nothing(built):
    for page in built("Before.\n\n![[|cover hsmall]]\n\nAfter."):
        assert "<p>Before.</p><p>After.</p>" in page


def test_a_secret_paragraph_straight_under_a_table_is_hidden_whole(built):
    players, gm = built("|a|b|\n|-|-|\n|1|2|\n**Secret:** he lies\nand steals.\n\nOpen.")
    assert "steals" not in players and "Open." in players
    assert '</table></div><p> <strong><span class="secret">Secret:' in gm and "steals" in gm


def test_a_person_whose_text_shows_their_picture_has_it_on_their_card_and_no_drawn_face(built, png):
    def person(text):
        return f"---\nkind: npc\naudience: players\n---\n{text}"

    people = {"Bo.md": person("![[bo.png]]"), "Al.md": person("%%![[al.png]]%%"), "bo.png": png, "al.png": png}
    built("Text.", people)
    cards = main_of("v/site/players/people.html")
    assert "files/bo-" in cards and "files/al-" not in cards
    assert ['class="emblem"' in main_of(f"v/site/players/{name}.html") for name in ("bo", "al")] == [False, True]
