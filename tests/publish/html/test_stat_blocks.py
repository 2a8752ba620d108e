"""Stat blocks from the Fantasy Statblocks and Admonition plug-ins."""

import json
from pathlib import Path

import pytest
from helpers import everything_in

from generator.publish.html.body import words_of
from generator.publish.html.convert import convert

OGRE = """```statblock
name: Ogre
size: Large
type: giant
alignment: hungry
ac: 11
hp: 59
hit_dice: 7d10 + 21
stats: [19, 8, 16, 5, 7, 7]
saves:
  - strength: 6
cr: 2
actions:
  - name: Club
    desc: "_Melee:_ +6 to hit. Hit: 13 (2d8 + 4), as [[Note]] says."
  - name: Roar
    desc: Loud.
```
"""


def test_the_fifth_editions_layout():
    body = convert(OGRE)
    assert words_of(body.html).split("\n") == [
        "Ogre",
        "Large giant, hungry",
        "Armor Class 11",
        "Hit Points 59 (7d10 + 21)",
        "STR DEX CON INT WIS CHA",
        "19 (+4) 8 (-1) 16 (+3) 5 (-3) 7 (-2) 7 (-2)",
        "Saving Throws Strength +6",
        "Challenge 2",
        "Actions",
        "Club. Melee: +6 to hit. Hit: 13 (2d8 + 4), as Note says.",
        "Roar. Loud.",
    ]
    assert {"7d10 + 21", "2d8 + 4", "1d20+6", "1d20-3", "Note"} <= {ref.name for ref in body.refs}


def test_any_other_layout_has_every_field_in_order():
    code = "layout: Mine\nname: Wisp\nrole: caster\nlevel: 3\nbigMoves:\n- name: Lure +7 vs. MD\n  desc: Follow.\n  traits:\n  - {name: Miss, desc: Blink.}\nac: 1\npd: 2\nhp: 3\nloot: [oil, salt]"
    assert words_of(convert(f"```statblock\n{code}\n```").html).split("\n") == [
        "Wisp",
        "Role caster · Level 3",
        "Big moves",
        "Lure +7 vs. MD. Follow.",
        "Miss. Blink.",
        "AC PD HP",
        "1 2 3",
        "Loot oil, salt",
    ]


def test_dice_roll_on_the_site_and_an_admonition_is_a_stat_block_too(built):
    players, _ = built(OGRE + "\n```ad-statblock\ntitle: Imp\n- **Hit Points** 3d4\n```")
    assert players.count('class="creature"') == 2
    assert all(f'">{dice}</button>' in players for dice in ("2d8 + 4", "+6", "3d4"))


def test_a_block_may_name_a_creature_and_change_it(built):
    block = "```statblock\nmonster: ogre\nname: Old ogre\nhp: 9\nactions-: [{name: Roar}]\nactions+: [{name: Spit, desc: Far.}]\n```"
    words = words_of(built(block, {"Beasts/A.md": OGRE})[0])
    assert all(part in words for part in ("Old ogre", "Hit Points 9", "Club.", "Spit. Far."))
    assert "Roar" not in words


def test_a_creature_may_be_front_matter_or_saved_in_the_plug_in(built):
    saved = {
        "monsters": [["Rat", {"name": "Rat", "bite": 2}], ["Lich", {"name": "Lich", "bite": "canary", "note": "L.md"}]]
    }
    text = "---\nstatblock: true\nmood: sullen\ngm_notes: canary\n---\n"
    text += "".join(f"```statblock\ncreature: {name}\n```\n" for name in ("Note", "Rat", "Lich"))
    players, gm = built(text, {".obsidian/plugins/obsidian-5e-statblocks/data.json": json.dumps(saved)})
    assert all(words in words_of(players) for words in ("Mood sullen", "Bite 2", "Lich"))
    assert "canary" not in everything_in("v/site/players")
    assert "No note has a stat block for &#x27;Lich" in gm


@pytest.mark.parametrize(
    "source",
    [
        {"Secrets/A.md": OGRE},
        {"A.md": f"%%\n{OGRE}%%"},
        {"A.md": f"a\n\n## Secret\n{OGRE}"},
        {"A.md": f"**GM note:**\n{OGRE}"},
        {"Ogre.md": "---\nstatblock: true\nweapon: Club\n---\nNo block here."},
    ],
)
def test_a_hidden_creature_is_only_its_name_to_players_and_marked_for_the_gm(built, source):
    players, gm = built("```statblock\nmonster: Ogre\n```", source)
    assert ("Ogre" in players, "Club" in players, "left-out" in players) == (True, False, False)
    assert 'class="creature"' not in players
    assert "Club" in gm.partition('<div class="secret"><div class="creature">')[2]


@pytest.mark.parametrize(
    "lines",
    [
        "gmNotes: canary",
        "mood: calm %%canary%%",
        "traits:\n- {name: Secret, desc: canary}",
        "traits:\n- {name: Shy, desc: '**GM note:** canary'}",
        "<!-- gm-only -->\nmood: canary\n<!-- /gm-only -->",
    ],
)
def test_secrets_in_a_block_are_cut_for_players_and_marked_for_the_gm(built, lines):
    players, gm = built(f"```statblock\nname: Ogre\n{lines}\n```")
    assert "Ogre" in players
    assert "canary" not in everything_in("v/site/players")
    assert "canary</span>" in gm.replace("canary <", "canary<")


def test_a_block_that_cannot_be_read_is_reported_and_costs_only_itself(built, run):
    players, gm = built("before\n\n```statblock\nname: a: canary\n```\nafter")
    assert "after" in players
    assert "canary" not in players
    assert "This stat block cannot be read" in gm
    assert "Note.md:4: warning: this stat block" in run("check v").output


@pytest.mark.parametrize("form", ["book", "cards"])
def test_it_is_printed(run, write, form):
    write("v/Note.md", OGRE)
    run(f"print v/Note.md {'--as cards' * (form == 'cards')} --out a.html")
    words = " ".join(words_of(Path("a.html").read_text("utf-8")).split())
    assert all(part in words for part in ("Armor Class 11", "19 (+4)", "Roar."))
