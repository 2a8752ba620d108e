"""Leaflet maps, and the pins of our own."""

import json
from pathlib import Path

import pytest

from generator.cli.site import open_campaign
from generator.editions.audience import GM, Audience
from generator.editions.survey import survey
from generator.publish.html.resolver import Resolver

DATA = ".obsidian/plugins/obsidian-leaflet-plugin/data.json"
BOUNDS = "bounds: [[0, 0], [50, 200]]\n"


@pytest.fixture
def pins(write, png):
    """Gives the pins of a note's first map, for players and for the GM."""

    def pins(text, files=None):
        notes = {"Inn.md": "## Bar\n## Secret\n### Cellar", "Secrets/Lair.md": "x", "a.png": png, "Note.md": text}
        for name, content in (notes | (files or {})).items():
            write(f"v/{name}", content)
        editions = survey(open_campaign(Path("v")), [Audience(), GM]).editions
        maps = (Resolver(edition).maps(edition.pages["Note.md"])[0] for edition in editions)
        return [[(p.label, p.x, p.y, *filter(None, (p.anchor, p.words, p.secret))) for p in made.pins] for made in maps]

    return pins


def leaflet(settings):
    return f"```leaflet\n### A comment\nid: town\nimage: [[a.png]]\n{settings}\n```"


@pytest.mark.parametrize(
    ("settings", "pin"),
    [
        (BOUNDS + "marker: default, 40, 50, [[Inn]]", ("Inn", 25, 20)),
        ('bounds:\n  - [50, 200]\n  - [0, 0]\nmarker:\n  - ferry,40,50,,"Slow, cheap"', ("Slow, cheap", 25, 20)),
        ("marker: default,-0.25,1.5,Inn#Bar,beds %%x%%", ("Bar", 75, 25, "bar", "beds")),
        ("maxZoom: 9\nmarker: well,-1,1", ("Well", 25, 50)),
    ],
)
def test_a_blocks_own_markers(pins, settings, pin):
    assert pins(leaflet(settings)) == [[pin], [pin]]


@pytest.mark.parametrize(
    "setting", ["markerFolder: Town", "markerFile: [[Mill]]", "markerTag: #place", "linksTo: [[Inn]]"]
)
def test_the_markers_of_notes(pins, setting):
    mill = "---\nlocation: [25, 100]\nmapmarkers:\n- [well, [50, 0], Deep]\ntags: [place]\n---\n[[Inn]]"
    found = pins(leaflet(BOUNDS + setting), {"Town/Mill.md": mill, "Far.md": "---\nlocation: [1, 1]\n---"})
    assert found[0] == [("Mill", 50, 50), ("Mill", 0, 0, "Deep")]


def test_the_plug_ins_markers_without_those_that_are_secret(pins):
    markers = [
        {"type": "default", "loc": [25, 100], "link": "Inn", "layer": "%5B%5Ba.png%5D%5D", "description": None},
        {"type": "default", "loc": [25, 100], "link": "Lair"},
        {"type": "default", "loc": [25, 100], "link": "Inn#Cellar"},
        {"type": "GM only", "loc": [25, 100]},
        {"type": "default", "loc": [25, 100], "description": "Secret: a trap"},
        {"type": "default", "loc": [25, 100], "description": "To the [[Lair]]"},
        {"type": "default", "loc": [25, 100], "link": "Inn", "layer": "%5B%5Bold.png%5D%5D"},
        {"loc": "nowhere"},
    ]
    players, gm = pins(leaflet(BOUNDS), {DATA: json.dumps({"mapMarkers": [{"id": "town", "markers": markers}]})})
    assert players == [("Inn", 50, 50)]
    assert [pin[-1] is True for pin in gm] == [False] + [True] * 5


@pytest.mark.parametrize("data", ["", "[]", '{"mapMarkers": 3}', '{"mapMarkers": [3, {"id": "town", "markers": [3]}]}'])
def test_damaged_data_holds_no_markers(pins, data):
    assert pins(leaflet(BOUNDS), {DATA: data}) == [[], []]


def test_data_that_is_not_json_is_reported(pins, run):
    pins(leaflet(BOUNDS), {DATA: "{\n<<<<<<< HEAD"})
    assert "data.json:2: warning: this file cannot be read" in run("check v").output


@pytest.mark.parametrize("start", ["image: a.png\n---\n", "---\n![[a.png]]\n\n"])
def test_our_own_pins_with_the_picture_in_the_front_matter_or_the_text(pins, run, start):
    players, gm = pins(f"---\nkind: map\n{start}- Ferry @ 40, 40\n- [[Inn]] @ 70, 20 — cheap beds\n- [[Lair]] @ 1, 1")
    assert players == [("Ferry", 40, 40), ("Inn", 70, 20, "cheap beds")]
    assert gm == [*players, ("Lair", 1, 1, True)]
    run("build v --no-pdf")
    run("print v/Note.md --out a.html")
    for file in ("v/site/players/note.html", "a.html"):
        page = Path(file).read_text("utf-8")
        assert ("Ferry" in page, "cheap beds" in page, "@ 40" in page) == (True, True, False)


def test_a_map_of_the_real_world_is_a_list_of_its_places(built):
    players, _ = built("```leaflet\nid: x\nmarker: default, 51, 0, [[Inn]]\n```", {"Inn.md": ""})
    assert '<li><a href="inn.html">Inn</a></li>' in players


def test_a_rebuild_follows_the_plug_ins_data_and_other_notes(built, png):
    def files(ferry, place):
        saved = {"mapMarkers": [{"id": "town", "markers": [{"loc": [1, 1], "description": f"Ferry {ferry}"}]}]}
        return {"a.png": png, DATA: json.dumps(saved), "Town/Mill.md": f"---\nlocation: [25, {place}]\n---"}

    block = leaflet(BOUNDS + "markerFolder: Town")
    built(block, files("east", 100))
    assert "Ferry west" in built(block, files("west", 100))[0]
    assert "75.0%" in built(block, files("west", 150))[0]
