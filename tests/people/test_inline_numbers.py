"""A character whose numbers are Dataview's fields in the text."""

from pathlib import Path

from helpers import everything_in, tree

from generator.campaign.folder import Campaign
from generator.editions.audience import PLAYERS
from generator.editions.page_parts.sheet_notes import sheet_notes
from generator.editions.survey import survey

ILSE = """---
kind: character
level: 6
---
**Class**:: [[Cleric]]
Level:: 5
HP:: 21/30

## Scores
[STR:: 18], [DEX:: 13]

## Kit
- gear:: Mace
- gear:: Shield

## Goals

## Past
She met [ally:: Odo] at sea.

- [ ] Pray [priority:: 1]
"""


def page_of(write):
    write("v/Ilse.md", ILSE)
    return survey(Campaign(Path("v")), [PLAYERS]).editions[0].pages["Ilse.md"]


def test_statistics_reach_the_record_behind_the_front_matter(write):
    record = page_of(write).record
    wanted = {"class": "[[Cleric]]", "level": "6", "hp": "21/30", "str": "18", "dex": "13", "gear": ["Mace", "Shield"]}
    assert {key: value for key, value in record.items() if key not in ("kind", "system", "name")} == wanted


def test_the_notes_on_a_sheet_repeat_none_of_them_and_have_no_empty_heading(write):
    assert sheet_notes(page_of(write), True) == "## Past\nShe met **ally:** Odo at sea.\n\n- [ ] Pray **priority:** 1\n"


def test_harm_changes_the_number_where_it_was_typed(run, write):
    write("Ilse.md", ILSE.replace("HP::", "%% HP:: 1/2 %%\nHP::"))
    run("hurt Ilse.md 4 --save")
    assert Path("Ilse.md").read_text() == ILSE.replace("HP:: 21", "%% HP:: 1/2 %%\nHP:: 17")


def test_a_field_inside_a_secret_changes_nothing_for_players(run, write):
    write("plain/v/Ilse.md", ILSE)
    write("secret/v/Ilse.md", ILSE.replace("**Class**", "> [!gm]\n> str:: 777\n> gear:: canary\n\n**Class**"))
    for folder in ("plain", "secret"):
        run(f"build {folder}/v --no-pdf")
    assert tree("plain/v/site/players") == tree("secret/v/site/players")
    assert "canary" in everything_in("secret/v/site/gm")
