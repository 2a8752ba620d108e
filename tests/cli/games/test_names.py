"""Finding a note by its name."""

from pathlib import Path

import pytest

from generator.campaign.names import find_note
from generator.problems import Refusal

CLEMENCE = "Adventures/Doctor Ximenes’s Bad Luck/Clemence Thirkell.md"


@pytest.fixture(autouse=True)
def notes(write):
    write("gamerunner.toml", "")
    write(CLEMENCE, "---\nkind: npc\naliases: [The Widow]\n---\n")
    write("Adventures/Doctor Ximenes’s Bad Luck/Doctor Ximenes’s Bad Luck.md", "---\nkind: adventure\n---\n")
    write("People/z.md", "---\nkind: character\nname: Zoë Ash\n---\n")
    write("People/Ash.md", "---\nkind: npc\n---\n")
    write("People/Ashby.md", "---\nkind: npc\n---\n")
    write("Places/Ashby.md", "")
    write("Places/Thirkell Hall.md", "")
    write("Broken.md", "---\nkind: [npc\n---\n")


@pytest.mark.parametrize(
    ("typed", "kinds", "found"),
    [
        ("clemence", (), CLEMENCE),
        ("Thirk", ("npc",), CLEMENCE),
        ("the widow", (), CLEMENCE),
        ("[[Clemence Thirkell]]", (), CLEMENCE),
        ("Clemence Thirkell.md", (), CLEMENCE),
        ("ZOE", (), "People/z.md"),
        ("Ash", (), "People/Ash.md"),
        ("Ashby", ("npc",), "People/Ashby.md"),
        ("Places/Ashby", (), "Places/Ashby.md"),
        ("ximenes's bad", (), "Adventures/Doctor Ximenes’s Bad Luck/Doctor Ximenes’s Bad Luck.md"),
        ("People", (), "People"),
    ],
)
def test_a_name_or_enough_of_one_finds_the_note(typed, kinds, found):
    assert find_note(typed, kinds) == Path(found)


def test_a_note_is_found_from_any_folder_of_its_campaign(monkeypatch, tmp_path):
    monkeypatch.chdir("Places")
    assert find_note("zoe") == find_note("People/z.md") == tmp_path / "People/z.md"


@pytest.mark.parametrize(
    ("typed", "code", "words"),
    [
        ("Ashby", "ambiguous-name", "People/Ashby.md or Places/Ashby.md"),
        ("Thirkell", "ambiguous-name", "Thirkell Hall"),
        ("Clemance Thirkell", "missing-note", "did you mean 'Clemence Thirkell'"),
        ("", "missing-note", "no such note"),
    ],
)
def test_a_doubtful_name_is_never_guessed(typed, code, words):
    with pytest.raises(Refusal) as refused:
        find_note(typed)
    assert refused.value.problems[0].code == code
    assert words in str(refused.value)
