"""`reroll --all` rolls what the dice gave, and keeps what the GM typed."""

from pathlib import Path

import pytest
from helpers import JACK

from generator.people.marks import mark_of
from generator.text.edits import with_fields
from generator.text.notes import parse_note


def fields(path):
    return parse_note(str(path), Path(path).read_bytes()).fields


@pytest.mark.parametrize("system", ["ferpg", "frps", "diy", "any", "d20", "2d6"])
@pytest.mark.parametrize("what", ["party --count 3", "villain", "npc"])
def test_nothing_that_was_rolled_is_taken_for_typed(run, system, what):
    run(f"roll {what} --system {system} --seed 1 --save")
    note = sorted(Path().glob("*/*.md"))[-1]
    for _ in range(2):
        before = fields(note)
        assert "Kept" not in run(f'reroll "{note}" --all').stderr
        assert all(fields(note)[key] != before[key] for key in ("name", "look", "manner"))


@pytest.mark.parametrize("older", [False, True])
def test_an_edited_secret_and_look_are_kept(run, older):
    run("roll party --setting mobhits --count 3 --seed 1 --save")
    note = max(Path("Characters").iterdir(), key=lambda file: fields(file)["seed"])
    text = with_fields(note.read_text("utf-8"), {"secret": "Is two children", "look": "A long coat"})
    if older:  # It has no face, and marks only the fields that follow others.
        followers = ("name", "occupations", "defends_with", "heals_with", "money", "gear", "spent", "weapon_modifier")
        marks = " ".join(mark_of(key, value) for key, value in fields(note).items() if key in followers)
        text = with_fields(text, {"face": None, "rolled": marks})
    note.write_text(text, "utf-8")
    before = fields(note)
    assert "typed: look and secret." in run(f'reroll "{note}" --all').stderr
    after = fields(note)
    assert (after["secret"], after["look"]) == ("Is two children", "A long coat")
    assert after["manner"] != before["manner"] and after["motive"] != before["motive"]
    run(f'reroll "{note}" look')
    assert fields(note)["look"] != "A long coat"


def test_a_typed_character_only_gains_the_story_that_they_lack(run, write):
    write("Jack.md", JACK.replace("gear:", "look: A long coat\ngear:"))
    before = fields("Jack.md")
    run("reroll Jack --all")
    after = fields("Jack.md")
    assert {key: after[key] for key in before} == before
    assert after.keys() - before.keys() == {"manner", "motive", "secret", "rolled", "rerolls"}


def test_a_name_that_was_pinned_keeps_its_pronouns_and_face(run):
    run("roll character --system d20 --set name=Vera --set pronouns=she --save")
    before = fields("Characters/Vera.md")
    run("reroll Vera --all")
    after = fields("Characters/Vera.md")
    assert [after[key] for key in ("name", "pronouns", "face")] == ["Vera", "she", before["face"]]
    assert after["scores"] != before["scores"]
