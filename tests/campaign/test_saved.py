"""Which game a note's person belongs to, and what `check` says of them."""

from pathlib import Path

import pytest

from generator.campaign.folder import Campaign


@pytest.mark.parametrize(
    ("system", "fields", "game"),
    [
        ("", "kind: npc", "any"),
        ("", "kind: character\nsystem: Call of Cthulhu", "any"),
        ("", "kind: character\nsystem: D20", "d20"),
        ("", "kind: place\npopulation: 12", None),
        ("ferpg", "kind: npc\nwant: Soup", None),
        ("ferpg", "kind: character\nclass: Wizard", "any"),
        ("ferpg", "kind: npc\noccupations: {Cook: 5}", "ferpg"),
        ("d20", "kind: character", "d20"),
        ("d20", "kind: villain\ngoal: Soup", "any"),
        ("d20", "kind: villain\nhp: 12", "d20"),
    ],
)
def test_a_person_belongs_to_the_game_whose_numbers_they_have(write, system, fields, game):
    write("gamerunner.toml", f'system = "{system}"')
    write("Jo.md", f"---\n{fields}\n---\n")
    assert [record["system"] for _, record in Campaign(Path()).records] == ([game] if game else [])


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ("rank: Captain\ngenre: noir\ngold: 3\nmobile: no\nfollowers: {rats: many}", ""),
        ("secrte: A spy", "did you mean 'secret'"),
        ("system: ferpq", "did you mean 'ferpg'"),
        ("hp: 3\nhp: 4", "given twice"),
        ("system: d20\nscores: {STR: 9, DXE: 9}", "did you mean 'DEX'"),
    ],
)
def test_a_typed_person_is_never_an_error_but_a_slip_is_pointed_out(run, write, fields, warning):
    write("gamerunner.toml", "")
    write("Jo.md", f"---\nkind: character\n{fields}\n---\n")
    said = run("check").stderr
    assert warning in said if warning else "warning" not in said
