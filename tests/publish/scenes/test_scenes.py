import re
from pathlib import Path

import pdfplumber
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from generator.campaign.folder import Campaign
from generator.editions.audience import GM, Audience
from generator.editions.survey import survey
from generator.publish.html.resolver import Resolver
from generator.publish.scenes import adventure_html

NOTE = """---
kind: adventure
audience: players
---
## The Gate
*Opening, 20 minutes, at the gate*

> [!read]
> Rain falls.

- **A bell** hangs here.
- **Who:** Ada Bell, porter, wants to sleep. Talks if paid. *Voice:* Hoarse.
- **Test:** Climb the wall. *Roll:* Acrobat test. *Fail:* A dog barks.
- **Fight (easy):** Guards come.
    - *Foes:* 2 × guard (Cop 3; 4 hit points).

**Clues**
- [x] A glove lies here. → [[#The Yard]] ^glove
- [ ] Mud leads in. → [[#The Yard]]

## The Yard
*Finale, 30 minutes*

Nothing stirs.
"""
#: Things that a GM might type into a scene. Each `@` becomes a word of its own.
EDITS = (
    "@ and @.",
    "- **@** is @.\n    - @ below it",
    "- **Who:** @, @, wants @. *Voice:* @ *Smell:* @",
    "- **Test:** @ *Roll:* @. *Fail:* @ *Fail:* @",
    "- **Test:** @\n\n    @ in a second paragraph",
    "- **Fight:** @\n    - *Foes:* @ (@), @",
    "- **Exits:** @ to [[#The Yard]], unless @",
    "- [ ] @ → [[#The Yard]] if @",
    "- [ ] @ → [[#Nowhere|@]]",
    "- @\n    - [ ] @ → [[#The Yard]]",
    "> [!read] @\n> @",
    "> [!gm]\n> - [ ] @ → [[#The Yard]]",
    "### @\n@",
    "If @, then:",
    "| @ | @ |\n|-|-|\n| @ | @ |",
    "- **Who:** @ %%@%% wants @",
    "@[^1]\n\n[^1]: @",
    "```\n@\n```",
    "<div>\n\n@",
    "1. **Win:** @",
)


@pytest.fixture
def drawn(write):
    def drawn(text, audience=GM):
        write("Job.md", text)
        (edition,) = survey(Campaign(Path()), [audience]).editions
        return adventure_html(Resolver(edition), edition.pages["Job.md"])

    return drawn


def test_a_scene_is_set_in_boxes_and_rows(drawn):
    html = drawn(NOTE)
    assert re.search(r"(?s)scene-person.*<svg.*Ada Bell.*Wants</b> to sleep.*Voice</b> Hoarse", html)
    assert re.search(
        r'(?s)Climb the wall.</td>\s*<td class="scene-roll">Acrobat test</td>\s*<td[^>]*>A dog barks', html
    )
    assert html.count('class="scene-box"') == 2 * 4 and 'id="the-gate-fight-1-foe-1-2-track-1-4"' in html
    assert re.search(
        r'(?s)scene-clue done" data-line="18" data-clue="glove"><td id="block-glove">.*?href="#the-yard"', html
    )
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids)) and {"the-gate", "the-yard", "the-gate-clue-2"} <= set(ids)


def test_players_get_a_revealed_adventure_as_plain_text(drawn):
    assert "scene" not in drawn(NOTE, Audience())


def test_a_secret_in_a_scene_stays_marked(drawn):
    assert re.search(r'class="secret">.*?or a spy', drawn(NOTE.replace("Talks if paid.", "Talks %%or a spy%%.")))


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from((6, 9, 12, 15, 19)), st.sampled_from(EDITS)), max_size=4))
def test_no_edit_loses_a_word(drawn, edits):
    lines = NOTE.split("\n")
    for line, edit in sorted(edits, reverse=True):
        lines.insert(line, f"\n{edit}\n")
    numbers = iter(range(1000, 2000))
    text = re.sub("@", lambda _: f"w{next(numbers)}x", "\n".join(lines))
    html = drawn(text).casefold()
    (edition,) = survey(Campaign(Path()), [GM]).editions
    plain = Resolver(edition).html(edition.pages["Job.md"])
    assert not [word for word in re.findall(r"w[0-9]{4}x", plain) if word not in html]


@pytest.mark.parametrize("pango", (True, False))
def test_a_scene_is_not_split_across_pages(run, monkeypatch, pango):
    monkeypatch.setattr("generator.publish.printing.pdf.weasy.has_pango", lambda: pango)
    scenes = [
        f"## Place{n}\n*Scene, 10 minutes*\n\n" + f"- [ ] {'A long clue. ' * 12} End{n} → [[#Finale]]\n" * (4 + 3 * n)
        for n in range(5)
    ]
    Path("Job.md").write_text("---\nkind: adventure\n---\n" + "\n".join(scenes), "utf-8")
    run("print Job.md --for gm --out a.pdf")
    with pdfplumber.open("a.pdf") as pdf:
        pages = [page.extract_text() for page in pdf.pages[2:]]
    assert len(pages) > 1
    for n in range(5):
        assert [f"Place{n}" in page for page in pages] == [f"End{n}" in page for page in pages]
