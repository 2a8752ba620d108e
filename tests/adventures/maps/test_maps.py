from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from generator.adventures.maps.floor_drawing import STYLES, floor_drawing, style_for
from generator.adventures.maps.floor_plan import random_plan
from generator.chance.seeds import Stream


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@given(st.integers(3, 40), st.integers(0, 10**6))
def test_every_room_can_be_reached_without_the_secret_door(rooms, seed):
    plan = random_plan(rooms, Stream(str(seed)))
    reached = {"outside"}
    for _ in plan.plots:
        open_ways = [{way.here, way.there} for way in plan.ways if way.kind != "secret"]
        reached = reached.union(*(ends for ends in open_ways if ends & reached))
    assert reached == {"outside", *map(str, range(1, rooms + 1))} and len(set(plan.plots.values())) == rooms
    for way in plan.ways:
        beyond = tuple(map(sum, zip(plan.plots[way.here], way.heading, strict=True)))
        assert beyond not in plan.plots.values() if way.there == "outside" else beyond == plan.plots[way.there]


@pytest.mark.parametrize(
    ("place", "style"),
    [
        ("office The Fontenay Bank", "building"),
        ("speakeasy The Dragon's Lair", "building"),
        ("The Salt Mines", "cave"),
        ("crypt St Brendan's", "dungeon"),
        ("Somewhere", "building"),
    ],
)
def test_a_map_suits_its_place(place, style):
    assert style_for(place) == style


@pytest.mark.parametrize("style", STYLES)
def test_the_players_map_has_no_trace_of_the_secret_door(style):
    plan = random_plan(9, Stream("a"))
    without = plan._replace(ways=[way for way in plan.ways if way.kind != "secret"])
    assert plan.ways != without.ways
    assert floor_drawing(plan, "Hall", style=style) == floor_drawing(without, "Hall", style=style)


def test_roll_map_writes_each_format(run):
    line = 'roll map --rooms 12 --seed a --title "Mill <b> & Sons"'
    for ending in ("svg", "png", "pdf"):
        run(f"{line} --out map.{ending}")
    assert {"Mill <b> & Sons", "S", *map(str, range(1, 13))} <= set(texts(Path("map.svg").read_text("utf-8")))
    with Image.open("map.png") as picture:
        assert picture.width > 1000
    assert Path("map.pdf").read_bytes().startswith(b"%PDF")
    run(f"{line} --for players --out players.svg")
    assert not {"S", "1"} & set(texts(Path("players.svg").read_text("utf-8")))
    assert "3<=x<=40" in run("roll map --rooms 41 --out a.svg", status=2).stderr
    assert ".svg, .png or .pdf" in run("roll map --out a.doc", status=2).stderr
