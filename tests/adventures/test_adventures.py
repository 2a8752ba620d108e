"""Rolled adventures, in every bundled setting and shape."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest

from generator.adventures.adventure import linked_names
from generator.adventures.guarantees import broken_guarantees
from generator.adventures.lineup import SHAPES, line_up, moments
from generator.adventures.maps.floor_drawing import floor_drawing
from generator.adventures.maps.floor_plan import draw_up
from generator.adventures.notes.reading import read_adventure
from generator.adventures.scheme import read_scheme
from generator.campaign.folder import Campaign
from generator.campaign.saved import record_of
from generator.campaign.worlds import NEUTRAL_WORLD, bundled_settings
from generator.chance.seeds import Stream
from generator.editions.pages import Page
from generator.people.records import read_record
from generator.people.rolling import roll_party
from generator.rolls.adventure_checks import adventure_problems
from generator.rolls.adventures import roll_adventure
from generator.text.notes import parse_note, stem_of
from generator.week.run_sheet import run_sheet
from generator.words import fold, with_article

SETTINGS = list(bundled_settings())


class Untuned(Campaign):
    """Tuning takes most of a roll's time, and has no bearing on the plot."""

    @property
    def game(self):
        return replace(super().game, night=None)


@cache
def world(setting):
    campaign = Untuned(bundled_settings()[setting])
    context = campaign.context()
    return campaign, [read_record(member, context.ruleset) for member in roll_party(campaign.game, context, 5, "us")]


def assert_sound(rolled, party, hours):
    notes = [parse_note(path, text.encode()) for path, text in rolled.files.items() if path.endswith(".md")]
    adventure, names = read_adventure(notes[0].body), [member["name"] for member in party]
    assert adventure == rolled.adventure
    assert broken_guarantees(adventure, [[name] for name in names]) == []
    assert [hook.character for hook in adventure.hooks] == names
    moments = " ".join(re.findall(r"\*\*Moment\*\*.*", notes[0].body))
    assert sorted(linked_names(moments)) == sorted(names)
    assert rolled.data["shape"] == "campaign" or sum(scene.minutes for scene in adventure.scenes) == hours * 60

    known = {fold(name) for name in [*names, *map(stem_of, rolled.files | rolled.places)]}
    assert {fold(name.removesuffix(".svg")) for name in linked_names(notes[0].body)} <= known
    handed_over = {fold(name) for clue in adventure.clues for name in linked_names(clue.text)}
    assert sum(fold(note.stem) in handed_over for note in notes if note.kind == "prop") >= 2
    assert not any("[[" in note.body for note in notes[1:])

    for note in notes:
        text = note.body.replace("[[", "")
        assert not re.search(r"[{}\x01]|\b[Tt]he the\b|\b[Aa]n? the\b", note.body.replace("[[", "")), note.path
        assert not re.search(r"(?m)(?:^[->] |[a-z]{4}\. )the ", text.replace("*", "")), note.path
        for article, word in re.findall(r"\b(an?) ([a-z]{3,})", text):
            assert with_article(word) == f"{article} {word}" or word[0] in "hu", (note.path, article, word)
    cast = [person["name"] for person in rolled.data["cast"]]
    for one, other in combinations(cast + names, 2):
        assert one.split()[0] != other.split()[0]
        assert other in cast or set(one.split()).isdisjoint(other.split()) or one in names


@pytest.mark.parametrize("setting", [*SETTINGS, "blank"])
def test_bundled_schemes_and_sample_adventures_pass_their_checks(setting):
    assert adventure_problems(Campaign(bundled_settings().get(setting, NEUTRAL_WORLD))) == []


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("setting", SETTINGS)
def test_every_scheme_meets_the_guarantees(setting, shape):
    campaign, party = world(setting)
    for place, scheme in enumerate(campaign.notes("scheme")):
        hours = (1, 2, 2.5, 3, 4, 6)[place % 6]
        assert_sound(roll_adventure(campaign, f"{shape}{place}", shape, hours, party, scheme.stem), party, hours)


def test_rolls_draw_on_every_scheme():
    campaign, party = world("gapnack")
    rolled = [roll_adventure(campaign, str(seed), hours=2, party=party).data for seed in range(25)]
    assert len({data["title"] for data in rolled}) >= 20
    assert len({data["scheme"] for data in rolled}) >= 7


def test_rolls_of_one_scheme_differ_in_each_element():
    campaign, party = world("mobhits")
    rolled = [roll_adventure(campaign, str(seed), party=party, scheme="Public Enemy").data for seed in range(8)]
    least = {"villain": 7, "places": 7, "hooks": 8, "title": 3, "twist": 2}
    assert all(len({str(data[key]) for data in rolled}) >= number for key, number in least.items())
    assert len({scene["title"] for data in rolled for scene in data["scenes"] if scene["optional"]}) >= 2
    clues = [{clue["text"] for clue in data["clues"]} for data in rolled]
    assert max(len(a & b) / len(a) for a, b in combinations(clues, 2)) < 0.4


@pytest.mark.parametrize("setting", SETTINGS)
def test_fights_show_their_odds_and_the_cast_are_valid_notes(setting):
    campaign = Campaign(bundled_settings()[setting])
    rolled = roll_adventure(campaign, "odds")
    finale = read_adventure(rolled.files[rolled.path]).first("finale")
    assert rolled.villain["odds"] == finale.fights[0].odds
    notes = [parse_note(path, text.encode()) for path, text in rolled.files.items() if path.endswith(".md")]
    people = [record_of(note, campaign.settings)["name"] for note in notes if note.kind in ("npc", "villain")]
    assert people == [person["name"] for person in rolled.data["cast"]]


@pytest.mark.parametrize(
    ("setting", "word", "field"), [("mobhits", "sorcerer", "black_magic"), ("sevenmarch", "mage", "mage")]
)
def test_a_villain_has_magic_just_when_the_scheme_says(setting, word, field):
    campaign, party = world(setting)
    for note in campaign.notes("scheme"):
        villain = roll_adventure(campaign, "magic", party=party, scheme=note.stem).villain
        assert bool(villain[field]) == (word in " ".join(read_scheme(note.body).slots["villain"].details))


def test_a_moment_in_ferpg_names_an_occupation_that_its_character_has():
    campaign, party = world("mobhits")
    for seed in "abc":
        rolled = roll_adventure(campaign, seed, party=party[:2])
        for member in party[:2]:
            roll = re.search(rf"\*Roll:\* ([^.]*).*Moment.*{member['name']}", rolled.files[rolled.path])[1]
            assert any(occupation in roll for occupation in member["occupations"]) or "Main" in roll


def any_scheme():
    return read_scheme(next(world("mobhits")[0].notes("scheme")).body)


def test_a_moment_suits_its_character_even_when_all_are_alike():
    strengths = [["magic", "lore", "craft", "force"]] * 3 + [["stealth", "talk"]]
    chosen = moments(line_up(any_scheme(), "investigation", 2), strengths)
    assert {test.approach for test in chosen[:3]} <= {"magic", "lore", "craft"}
    assert chosen[3].approach == "stealth"
    assert len(set(chosen)) >= 3


@pytest.mark.parametrize("hours", [2, 3, 5])
def test_a_site_has_a_loop_two_ways_in_and_exits_that_agree(hours):
    opposite = {"north": "south", "south": "north", "east": "west", "west": "east"}
    for seed in range(15):
        plan = draw_up(line_up(any_scheme(), "site", hours, Stream(str(seed))), Stream(str(seed)))
        inside = [way for way in plan.ways if way.there != plan.outside]
        assert len(plan.ways) - len(inside) == 2
        assert len(inside) >= len(plan.plots)
        for room, (x, y) in plan.plots.items():
            for words, there in plan.exits(room):
                point = words.partition(",")[0]
                if there != plan.outside:
                    step = {"north": (x, y - 1), "south": (x, y + 1), "east": (x + 1, y), "west": (x - 1, y)}[point]
                    assert plan.plots[there] == step
                    assert (words.replace(point, opposite[point]), room) in plan.exits(there)


def test_the_players_map_is_the_same_without_its_secret_door():
    plan = draw_up(line_up(any_scheme(), "site", 3), Stream("map"))
    honest = plan._replace(ways=[way for way in plan.ways if way.kind != "secret"])
    key = {room: (number, "<b> & co") for number, room in enumerate(plan.plots, 1)}
    assert floor_drawing(plan, "Here") == floor_drawing(honest, "Here")
    assert floor_drawing(plan, "Here", key) != floor_drawing(honest, "Here", key)
    words = list(ElementTree.fromstring(floor_drawing(plan, "<script>", key)).itertext())
    assert {"<script>", "1. <b> & co"} <= set(words)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_run_sheet_fits_its_page_and_keeps_every_scene(shape):
    campaign, party = world("mourning")
    rolled = roll_adventure(campaign, "sheet", shape, 5, party)
    sheet = run_sheet(Page(rolled.path, rolled.title, "adventure", {}, None, rolled.files[rolled.path]))
    assert len(re.findall(r"\S*\w\S*", sheet)) <= 650
    assert rolled.data["truth"] in sheet
    assert all(scene["title"] in sheet for scene in rolled.data["scenes"])
