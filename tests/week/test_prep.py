"""What `prep` remembers from one game session to the next."""

from pathlib import Path

import pytest

from generator.campaign.folder import Campaign
from generator.week.prep import write_prep


@pytest.fixture
def prep(write):
    def prep(session):
        write("gamerunner.toml", f'system = "frps"\nsession = {session}\n')
        return write_prep(Campaign(Path()), "a")[0].read_text("utf-8")

    return prep


def section(text, title):
    return text.partition(f"## {title}\n")[2].partition("\n\n")[0].splitlines()


@pytest.mark.parametrize("field", ["health: dead", "status: Deceased", "dead: true", "tags: [npc, dead]"])
def test_the_dead_are_marked(prep, write, field):
    write("Ada.md", f"---\nkind: npc\nrole: clerk\nwant: To retire\n{field}\n---\n")
    write("Bo.md", "---\nkind: npc\nrole: cook\nwant: To travel\n---\n")
    assert section(prep(1), "People and places in play") == [
        "- **[[Bo]].** Cook. To travel.",
        "- **[[Ada]].** Dead. Clerk.",
    ]


def test_the_last_recaps_open_threads_are_offered(prep, write):
    write("One.md", "---\nkind: recap\nsession: 1\n---\n- [ ] An old matter\n")
    recap = "We won. Who paid the cook?\n\n- [x] Find Ada\n- [ ] Pay Bo\n- A fight\n\n### Loose ends\n- The key\n"
    write("Two.md", f"---\nkind: recap\nsession: 2\n---\n{recap}")
    assert section(prep(3), "Open threads") == ["- Who paid the cook?", "- Pay Bo", "- The key"]


def test_no_hook_opening_or_rumour_is_offered_twice(prep, run, write):
    write("gamerunner.toml", 'system = "frps"\n')
    run("roll party --count 2 --seed p --save")
    run("roll adventure --seed a --save")
    texts = [prep(session) for session in (1, 2, 3)]
    for title in ("Characters", "Rumours"):
        lines = [line for text in texts for line in section(text, title)]
        assert len(set(lines)) == len(lines) >= 6
