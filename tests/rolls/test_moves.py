"""The moves that come with the product, and how a villain's method is matched to them."""

import re
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from rig import NOTES, VILLAIN, rolls

from generator.adventures.composing.methods import Method
from generator.adventures.composing.moves import REASONS, missing_items, part_problems, read_moves
from generator.campaign.folder import Campaign
from generator.rolls.moves import library_of, move_notes

MANUAL = Path(__file__).parents[2] / "docs/moves.md"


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
    optional = {"want", "secret", "other", "site", "method", "arbiter", "crowd", "gang", "den", "occasion"}
    plain = [move for move in library_of(Campaign(Path())).moves if not move.slots & optional]
    plain = [move for move in plain if not move.part.all("unless", "if", "manner") and move.accepts("suits", "any")]
    for against, reasons in REASONS.items():
        for reason, is_made in product(reasons, (False,) if against == "goal" else (True, False)):
            suited = [move for move in plain if move.choice("against") == against and move.accepts("only", reason)]
            assert any(move.is_made == is_made for move in suited), (reason, is_made)


def test_no_move_puts_anything_off_to_a_day_that_the_notes_may_not_have():
    told = [item.text for move in library_of(Campaign(Path())).moves for item in move.part.items]
    assert not re.findall(r"(?i)\b(?:tomorrow|tonight|next week|few days)\b", " ".join(told))


def test_every_line_of_our_moves_is_read():
    assert [slip for note in move_notes(Campaign(Path())) for slip in read_moves(note.body)[1]] == []


def test_none_of_our_moves_replaces_another():
    names = re.findall(r"(?m)^## (?:Move|Visit): .*", "\n".join(note.body for note in move_notes(Campaign(Path()))))
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_no_two_scenes_can_have_one_title():
    library = library_of(Campaign(Path()))
    parts = [part for kind in ("move", "visit") for part in library.of(kind)]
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
        ("Opens the sluices to rot the old pilings, then bribes him", ["bribes him"]),
        ("Forges permits, cuts wires and moves witnesses", ["Forges permits", "cuts wires", "moves witnesses"]),
        ("", []),
    ],
)
def test_a_method_is_split_into_the_ways_that_it_lists(method, ways):
    assert Method(method, library_of(Campaign(Path()))).ways == ways


@pytest.fixture
def move(write):
    """The manual's example, in a world that it suits."""
    for path, text in (NOTES | {"Karin Voss.md": VILLAIN.replace("Falsified logs", "Sabotage at sea")}).items():
        write(path, text.replace("She needs the [[Pressure Log]].", ""))
    return re.search(r"(?s)```markdown\n(.*?)```", MANUAL.read_text("utf-8"))[1]


def test_a_gm_can_add_a_move(run, run_json, write, move):
    write("Mine.md", move)
    assert any("on a buoy" in str(data["plan"]) for data in rolls(run_json, 12))
    wrong = move.replace("from {place}", "from {plaec}").replace(": person", ": persn").replace("Trace", "Read")
    write("Mine.md", wrong)
    errors = run("roll adventure", 1).stderr
    assert "Mine.md:4: this move has no trace" in errors
    assert "Mine.md:5: unknown value for against: 'persn'; did you mean 'person'" in errors
    assert "Mine.md:10: unknown slot 'plaec'; did you mean 'place'" in errors


def test_no_plan_has_two_moves_that_are_alike(run_json, write, move):
    first = move.replace("- Against: person", "- Against: person\n- Like: boats")
    second = first.partition("## ")[2].replace("strand", "stranded").replace("- Step:", "- Done:")
    write("Mine.md", f"{first}\n## {second}")
    assert {sum("buoy" in step.partition("Why:")[0] for step in data["plan"]) for data in rolls(run_json, 30)} == {0, 1}


def test_a_gms_move_is_passed_over_if_the_notes_cannot_fill_it(run_json, write, move):
    write("Mine.md", move.replace("{mark} is pulling", "{site} is pulling"))
    assert not any("buoy" in str(data["plan"]) for data in rolls(run_json, 12))


@pytest.mark.usefixtures("move")
def test_a_gm_can_add_one_telling_to_a_visit_but_not_half_a_visit(run, write):
    write("Mine.md", "---\nkind: move\n---\n## Visit: a test\n- Read: {host} sings.\n")
    run("roll adventure")
    write("Mine.md", "---\nkind: move\n---\n## Visit: a song\n- Read: {host} sings.\n")
    assert "Mine.md:4: this visit has no title" in run("roll adventure", 1).stderr
