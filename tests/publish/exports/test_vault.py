"""The export as a Markdown vault."""

import json
from pathlib import Path

import pytest
from helpers import tree


@pytest.fixture
def exported(run, write):
    def exported(text, files=None, viewer="players"):
        others = {"Inn.md": "## Bar", "Secrets/Lair.md": "x", "a.svg": '<svg viewBox="0 0 9 9"/>'}
        for name, content in (others | {"Note.md": text} | (files or {})).items():
            write(f"v/{name}", content)
        run(f"export markdown v --out out --for {viewer}")
        return Path("out/Note.md").read_text("utf-8")

    return exported


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n\n> [!tip] Look\n> ![[Lair]]\n\n## Art\n![[gone.png]]", "a"),
        ("|a|\n|-|\n|[[Lair\\|here]] [[Inn\\|there]]|", "|a|\n|-|\n|here [[Inn\\|there]]|"),
        ("---\nkind: map\n---\n- [[Lair]] @ 1, 2 — deep\n- Ferry @ 3, 4", "---\nkind: map\n---\n- Ferry @ 3, 4"),
    ],
)
def test_what_players_lack_leaves_no_hole(exported, text, expected):
    assert exported(text) == expected + "\n"


def test_a_link_through_a_hidden_folder_does_not_name_it(exported):
    text = exported("![[_art/b.svg|9]] ![x](_art/b.svg)", {"_art/b.svg": "<svg/>"})
    (picture,) = (path for path in tree("out") if path.endswith("b.svg"))
    assert text == f"![[{picture}|9]] ![x]({picture})\n"


def test_a_stat_block_is_written_in_full_with_its_picture(exported):
    ogre = "```statblock\nname: Ogre\nimage: [[a.svg]]\nhome: In [[Lair|a cave]]\nhp: 3\n```"
    text = exported("```statblock\nmonster: Ogre\nhp: 9\n```", {"B.md": ogre})
    assert text == "```statblock\nname: Ogre\nimage: a.svg\nhome: In a cave\nhp: 9\n```\n"
    assert "a.svg" in tree("out")


@pytest.mark.parametrize("viewer", ["players", "gm"])
def test_a_map_keeps_its_picture_and_the_markers_that_were_placed_by_hand(exported, viewer):
    markers = [
        {"type": "inn", "loc": [1, 2], "link": "Inn#Bar", "description": "Warm, dry"},
        {"loc": [3, 4], "link": "Lair"},
    ]
    data = ".obsidian/plugins/obsidian-leaflet-plugin/data.json"
    block = "```leaflet\nid: m\nimage: [[a.svg]]\nmarkerFolder: Secrets\n```\n"
    text = exported(block, {data: json.dumps({"mapMarkers": [{"id": "m", "markers": markers}]})}, viewer)
    assert "a.svg" in tree("out")
    assert (data in tree("out")) == (viewer == "gm")
    public = '```leaflet\nid: m\nimage: [[a.svg]]\nmarker: inn,1.0,2.0,Inn#Bar,"Warm, dry"\n```\n'
    assert text == (block if viewer == "gm" else public)
