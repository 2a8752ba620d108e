"""The moves that come with the product, and how a villain's method is matched to them."""

import re
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import REASONS, missing_items, part_problems
from generator.campaign.folder import Campaign
from generator.rolls.moves import library_of, move_notes


@pytest.fixture(autouse=True)
def empty_campaign(write):
    write("gamerunner.toml", "")


def test_our_moves_are_many_sound_and_of_no_period():
    campaign = Campaign(Path())
    library = library_of(campaign)
    assert len(library.moves) >= 40
    for move in library.moves:
        assert [*part_problems(move.part, campaign.tables), *missing_items(move.part)] == []
        assert len(move.part.all("done", "step")) >= 2
    period = r"(?i)\b(carts?|candles?|police|horses?|swords?|guns?|phones?|cars?|coins?|windows?|streets?|spells?)\b"
    told = re.sub(r"(?m)^- (?:Words|Unless|If):.*", "", "".join(note.body for note in move_notes(campaign)))
    assert not re.findall(period, told)
    # A world may be one ship, with no stranger in it, and any of its people may be blind.
    assert not re.findall(r"(?i)\b(?:stranger|\{(?:mark|host)\} (?:saw|wrote))\b", told)


def test_every_target_has_a_move_that_suits_any_world():
    limits = ("unless", "if", "world", "words", "where")
    plain = [
        move
        for move in library_of(Campaign(Path())).moves
        if not move.slots & {"want", "secret", "site", "judge", "method"}
    ]
    plain = [move for move in plain if not move.part.all(*limits) and move.accepts("suits", "any")]
    states = {"person": (True, False), "thing": (True, False), "pawn": (False,), "goal": (False,)}
    for against, reasons in REASONS.items():
        for reason, is_made in product(reasons, states.get(against, (True,))):
            suited = [move for move in plain if move.choice("against") == against and move.accepts("only", reason)]
            for need in ("voices", "silence", "hands"):
                assert any(move.is_made == is_made and move.accepts("gives", need) for move in suited), (reason, need)


def test_no_room_speaks_of_its_exits_which_the_map_decides():
    rooms = library_of(Campaign(Path())).of("room")
    assert not re.findall(r"(?i)\b(?:doors?|exits?|passages?|stairs)\b", str([room.items for room in rooms]))


def test_no_two_scenes_can_have_one_title():
    library = library_of(Campaign(Path()))
    parts = [part for kind in ("move", "hand", "aside", "arrival", "entrance", "room") for part in library.of(kind)]
    titles = [title for part in parts for item in part.all("title") for title in item.text.strip("{}").split("|")]
    assert [title for title, count in Counter(titles).items() if count > 1] == []


@pytest.mark.parametrize(
    ("method", "ways"),
    [
        ("Falsified logs and bought silence", ["Falsified logs", "bought silence"]),
        ("Smoke and mirrors.", ["Smoke and mirrors"]),
        ("Geese, coached as witnesses", ["Geese, coached as witnesses"]),
        ("Kindness, confession, and dreams", ["Kindness", "confession", "dreams"]),
        ("Bribes; never violence", ["Bribes"]),
        ("Opens the sluices, then bribes the surveyor", ["Opens the sluices", "bribes the surveyor"]),
        ("Opens the sluices to rot the pilings, then bribes him", ["bribes him"]),
        ("", []),
    ],
)
def test_a_method_is_split_into_the_ways_that_it_lists(method, ways):
    assert Method(method, library_of(Campaign(Path()))).ways == ways
