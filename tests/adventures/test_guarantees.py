"""Adventures written by hand: reading them, and holding them to the guarantees."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.adventures.adventure import read_adventure
from generator.adventures.guarantees import broken_guarantees
from generator.campaign.folder import Campaign
from generator.rolls.adventures import adventure_problems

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
    assert adventure.hooks == (("Vera", "You stood bail."),)
    assert adventure.countdown == (("The first barge leaves.", True, 13), ("The second.", False, 14))
    assert (stairs.part, stairs.minutes, stairs.line, stairs.names) == ("opening", 20, 16, ("The Arches", "Ticket"))
    assert (room.id, room.minutes, barge.part) == ("the-clerks-room", 60, "finale")
    assert stairs.fight == "Two dockers, who run when hurt."
    assert [clue[:5] for clue in stairs.clues[:2]] == [
        ("A tally.", True, 21, stairs.id, room.id),
        ("A hat, with a [[Ticket]] in it.", False, 22, stairs.id, room.id),
    ]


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
