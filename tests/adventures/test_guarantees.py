"""Adventures written by hand: reading them, and holding them to the guarantees."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.adventures.adventure import Actor, Clue, Foe, Hook, Step
from generator.adventures.guarantees import broken_guarantees
from generator.adventures.notes.reading import read_adventure
from generator.campaign.folder import Campaign
from generator.rolls.adventure_checks import adventure_problems

NOTE = """---
kind: adventure
party: [Vera]
---
## The truth
The agent did it,
for money.

## Hooks
- **[[Vera]]:** You stood bail.

## Countdown
- [x] The first barge leaves.
- [ ] The second.

## The Stairs
*Opening, 20 minutes, at [[The Arches]]*

- **Fight:** Two dockers,
  who run when hurt.
- [x] A tally. → [[#The Clerk's Room]]
- [ ] A hat, with a [[Ticket]]
  in it. -> [[#The Clerk's Room|there]]
- [ ] A rope. → [[#The Barge]]

## The Clerk's Room
_Scene, 1 hour_

[[Vera]] knows the lock.

- [ ] A bill. → [[#The Barge]]
- [ ] A chart. → [The Barge](#the-barge)

```
## Not a scene
*Scene*
```

## The Barge
*Finale*

- [ ] A key. → [[#The Clerk's Room]]
"""
SITE = """---
kind: adventure
---
## Yard
*Opening*
- **Exits:** [[#Hall]] and [[#Cellar]]
- [ ] A light. → [[#Vault]]
## Hall
*Room 1*
- **Exits:** [[#Vault]]
## Cellar
*Room 2*
- **Exits:** [[#Vault]]
## Vault
*Finale*
"""


@pytest.fixture
def problems(write):
    def problems(text):
        write("Job.md", text)
        return [str(problem) for problem in adventure_problems(Campaign(Path()))]

    return problems


def test_reading():
    adventure = read_adventure(NOTE)
    stairs, room, barge = adventure.scenes
    assert adventure.truth == "The agent did it, for money."
    assert adventure.hooks == (Hook("Vera", "You stood bail."),)
    assert adventure.countdown == (Step("The first barge leaves.", True), Step("The second.", False))
    assert [step.line for step in adventure.countdown] == [13, 14]
    assert (stairs.part, stairs.minutes, stairs.line, stairs.names) == ("opening", 20, 16, ("The Arches", "Ticket"))
    assert (room.id, room.minutes, barge.part) == ("the-clerks-room", 60, "finale")
    assert [fight.text for fight in stairs.fights] == ["Two dockers, who run when hurt."]
    assert [(clue, clue.line, clue.last_line) for clue in stairs.clues[:2]] == [
        (Clue("A tally.", True, stairs.id, room.id), 21, 21),
        (Clue("A hat, with a [[Ticket]] in it.", False, stairs.id, room.id), 22, 23),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## The Barge\n", "The Barge\n---------\n"),
        ("## The Barge", "## The **Barge** {#boat} ##"),
        ("- [ ] A key.", "1. [ ] A key."),
        ("- [ ] A key.", "> [!note]\n> - [ ] A key."),
        ("- [ ] A key.", "- Under the mat:\n\t- [ ] A key."),
        ("*Finale*\n", "*Finale*\n\n<!--\n- [ ] An old idea. → [[#The Stairs]]\n-->\n"),
        ("A rope. → [[#The Barge]]", "A rope. → [[#The Barge]] <!-- was → [[#The Stairs]] -->"),
    ],
)
def test_clues_are_read_as_markdown_shows_them(old, new):
    assert read_adventure(NOTE.replace(old, new)).clues == read_adventure(NOTE).clues


def test_a_clue_may_end_in_a_block_id():
    clue = read_adventure(NOTE.replace("A rope. → [[#The Barge]]", "A rope. → [[#The Barge]] ^ab-12")).clues[2]
    assert clue == Clue("A rope.", False, "the-stairs", "the-barge", id="ab-12")


@pytest.mark.parametrize(
    ("typed", "actor"),
    [
        ("[[Dr. Bell]], nurse, wants to go. Lies.", Actor("[[Dr. Bell]]", "nurse", "to go", "Lies.")),
        ("[[Bell]] wants a drink. *Voice:* low.", Actor("[[Bell]]", want="a drink", voice="low.")),
        ("[[Bell]] regrets [[Ada]].", Actor("[[Bell]]", text="regrets [[Ada]].")),
        ("Ada Bell, nurse. *Wants:* Peace.", Actor("Ada Bell", "nurse", "Peace.")),
        ("a crowd of typists who will not go home", Actor("", text="a crowd of typists who will not go home")),
    ],
)
def test_a_person_is_read_without_losing_a_word(typed, actor):
    assert read_adventure(f"## Yard\n*Scene*\n- **Who:** {typed}").scenes[0].people == (actor,)


def test_a_fight_as_the_first_release_wrote_it():
    text = "## Yard\n*Finale*\n- **Fight (easy):** They rush.\n    - *Foes:* {}\n    - *Odds:* Good."
    (fight,) = read_adventure(text.format("[[Al]] (Cop 6; 9 hit points), and 3 × thug (Cop 3).")).scenes[0].fights
    assert (fight.threat, fight.odds) == ("easy", "Good.")
    assert fight.foes == (Foe("[[Al]]", "Cop 6; 9 hit points"), Foe("thug", "Cop 3", 3))
    (fight,) = read_adventure(text.format("[[Al]] (Cop 6). The followers only get in the way.")).scenes[0].fights
    assert (fight.text, fight.foes) == ("They rush. The followers only get in the way.", (Foe("[[Al]]", "Cop 6"),))


@pytest.mark.parametrize("text", [NOTE, SITE])
def test_sound_adventures_pass(problems, text):
    assert problems(text) == []


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        (NOTE, "- [ ] A key. → [[#The Clerk's Room]]", "", "Job.md:26: too few clues point to 'The Clerk's Room'"),
        (NOTE, "A rope. → [[#The Barge]]", "A rope.", "Job.md:26: the finale cannot be reached if 'The Clerk's Room'"),
        (NOTE, "A bill. → [[#The Barge]]", "A bill. → [[#The Brage]]", "Job.md:31: unknown scene 'the brage'; did you"),
        (NOTE, "[[Vera]] knows", "She knows", "Job.md:3: Vera has no moment"),
        (NOTE, "*Finale*", "*Scene*", "Job.md:16: this adventure has no finale"),
        (NOTE, "## The Barge", "## The Stairs", "Job.md:39: two scenes are called"),
        (NOTE.replace("->", "→"), ". →", ". (only [[Vera]]) →", "the finale cannot be reached if Vera is absent"),
        (SITE, " and [[#Cellar]]", "", "Job.md:8: the finale cannot be reached if 'Hall' is skipped"),
        (SITE, "*Finale*", "*Finale*\n## Attic\n*Optional*", "Job.md:16: 'Attic' cannot be reached"),
        ("---\nkind: adventure\n---\nIdeas.", "", "", "Job.md:2: warning: this adventure has no scenes"),
    ],
    ids=range(10),
)
def test_each_broken_guarantee_is_reported_on_its_line(problems, text, old, new, expected):
    found = problems(text.replace(old, new))
    assert any(expected in problem for problem in found), found


@given(st.lists(st.sampled_from([*NOTE.split("\n"), *SITE.split("\n"), "|", "- [", "## ", "> - [ ] → [[]]"])))
def test_any_jumble_of_lines_can_be_read_and_checked(lines):
    adventure = read_adventure("\n".join(lines))
    assert all(0 < problem.line <= len(lines) for problem in (broken_guarantees(adventure) if adventure.scenes else []))
