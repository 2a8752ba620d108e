"""What players get of a person whose fields the GM typed."""

import shutil
from pathlib import Path

import pytest
from helpers import everything_in, main_of, marked_and_unmarked, tree

WIZARD = """---
kind: character
class: Wizard
stats: {STR: 8, INT: 18}
hp: 21/27
skills: {Arcana: +7}
spells: [Fireball]
look: {hair: red}
%s
---
Came south.
%s
"""
BLOCK = "```statblock\nname: Thug\nac: 11\nstats: [15, 11, 14, 10, 10, 7]\nhp: 32\nactions:\n  - name: Mace\n    desc: Hits hard.\n```"
HIDDEN_BLOCK = "\n> [!gm]\n> " + BLOCK.replace("\n", "\n> ")


def players(run, write, note, settings=""):
    shutil.rmtree("v", ignore_errors=True)
    write("v/gamerunner.toml", settings)
    write("v/Jo.md", note)
    run("build v --no-pdf")
    printed = Path("v/site/print/characters.html")
    return tree("v/site/players"), printed.exists() and printed.read_bytes()


@pytest.mark.parametrize("settings", ["", 'system = "d20"', 'system = "ferpg"'])
def test_players_get_statistics_and_no_secret_changes_a_byte(run, write, settings):
    plain = players(run, write, WIZARD % ("", ""), settings)
    for page in (main_of("v/site/players/jo.html"), plain[1].decode()):
        assert all(word in page for word in ("Wizard", "18", "Arcana", "Fireball"))
    secrets = "secret: A spy\ngm_notes: 4\nSecret Corruption: 3/9\nbackstory: Odo\nweakness: Bees\nrank_in_cult: High"
    note = (WIZARD % (secrets, HIDDEN_BLOCK)).replace("+7}", "+7, GM only: 9}").replace("red}", "red, secret: wig}")
    assert players(run, write, note.replace("Fireball", "Fireball %%cursed%%"), settings) == players(
        run, write, WIZARD % ("", "\n> [!gm]\n> x"), settings
    )


def test_public_fields_adds_to_a_character_and_to_a_revealed_villain(run, write):
    settings = 'public_fields = ["backstory", "gm_notes"]'
    more = "backstory: Raised by geese\ngm_notes: Is a goose"
    for note in (WIZARD % (more, ""), f"---\nkind: villain\naudience: players\nhp: 54321\n{more}\n---\n"):
        players(run, write, note, settings)
        assert main_of("v/site/players/jo.html").count("Raised by geese") == 1
        assert "is a goose" not in everything_in("v/site/players")
    assert "54321" not in main_of("v/site/players/jo.html")


def test_a_stat_block_serves_as_numbers_and_is_shown_once(run, write):
    sheet = players(run, write, f"---\nkind: character\n---\nBig.\n\n{BLOCK}\n\nSlow.\n")[1].decode()
    for page in (sheet, main_of("v/site/players/jo.html"), main_of("v/site/gm/jo.html")):
        assert page.count("Hits hard") == 1 and "Slow." in page and ">-2<" in page
    assert "HP 30 of 32" in run("hurt v/Jo.md 2").stdout


@pytest.mark.parametrize("kind", ["character", "villain\naudience: players"])
def test_a_hidden_stat_block_is_the_gms_alone(run, write, kind):
    note = f"---\nkind: {kind}\n---\nBig.\n"
    assert players(run, write, note + "\n> [!gm]\n> x") == players(run, write, note + HIDDEN_BLOCK)
    assert "Hits hard" in main_of("v/site/gm/jo.html")


@pytest.mark.parametrize("settings", ["", 'system = "ferpg"'])
@pytest.mark.parametrize("numbers", ["", "hp: 3\n"])
def test_a_revealed_villains_stat_blocks_stay_with_the_gm(run, write, settings, numbers):
    head = f"---\nkind: villain\naudience: players\n{numbers}---\n"
    plain = players(run, write, f"{head}Big.\n\nSlow.\n", settings)
    second = BLOCK.replace("Hits hard", "Bites")
    assert players(run, write, f"{head}Big.\n\n{BLOCK}\n\n{second}\nSlow.\n", settings) == plain
    marked, unmarked = marked_and_unmarked(main_of("v/site/gm/jo.html"))
    assert {"Hits", "Bites"} <= marked - unmarked and "Slow" in unmarked
    assert players(run, write, f"{head}{BLOCK}\n\nBig.\n\nSlow.\n{second}", settings) == plain


def test_a_villains_stat_block_can_be_given_to_players_on_purpose(run, write):
    note = "---\nkind: villain\naudience: players\nhp: 3\n---\n" + HIDDEN_BLOCK.replace("[!gm]", "[!gm|reveal=1]")
    players(run, write, note, "session = 2")
    assert "Hits hard" in main_of("v/site/players/jo.html")


def test_a_stat_block_beside_typed_numbers_is_someone_elses(run, write):
    write("Jo.md", WIZARD % ("", BLOCK))
    assert "HP 20 of 27" in run("hurt Jo.md").stdout
