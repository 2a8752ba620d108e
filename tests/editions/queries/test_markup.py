import json

import pytest
from helpers import everything_in, main_of


def shown(read, value):
    notes = {
        "A.md": f"---\nx: {json.dumps(value)}\n---\n`= this.x`",
        "B.md": "Text.",
        "Lair.md": "---\naudience: gm\n---\n",
    }
    return read(notes | {"Shop [Inn].md": "", "map.png": "", "GM/plan.png": ""}).players["A.md"].strip()


@pytest.mark.parametrize(
    ("value", "markdown"),
    [
        (
            "A **bold** [[B|bee]], `dice: 1d6` and [a site](https://example.org/a_b)",
            "A **bold** [[B|bee]], `dice: 1d6` and [a site](https://example.org/a_b)",
        ),
        ("![[map.png|200]] ![[plan.png]]", "![[map.png|200]]"),
        ("[[Lair|a cave]] and [it](Lair.md)", "a cave and it"),
        ("![[B]]", "[[B]]"),
        ("[inn](<Shop [Inn].md>)", "[inn](Shop%20%5BInn%5D)"),
        ("one\ntwo | three", "one<br>two \\| three"),
        ("<b>Bold</b> <script>x</script>", "Bold \\<script\\>x\\</script\\>"),
        ("[x](javascript:alert(1))", "x"),
        ("1. 5 * 3", "1\\. 5 \\* 3"),
        ("a `= this.y`", "a"),
        ("Pay [cost:: 5]", "Pay **cost:** 5"),
        ("a\x0fb\x0e", "ab"),
    ],
)
def test_a_value_keeps_its_emphasis_and_links_and_nothing_else(read, value, markdown):
    assert shown(read, value) == markdown


@pytest.mark.parametrize(
    "value",
    ['"[!gm|" + "reveal=1] x"', '"x {.pub" + "lic}"', '"<" + "/div>"', '"%" + "%"', '"![" + "[Lair]]"', '"x ^" + "id"'],
)
def test_a_value_cannot_become_a_marker(run, write, value):
    write("v/Lair.md", "---\naudience: gm\n---\ncanary")
    write(
        "v/A.md",
        f"> `= string({value})`\n\n## Part `= string({value})`\n\n## Last\n\nEnd.\n\n> [!gm]\n> `= string({value})` canary\n",
    )
    run("build v --no-pdf")
    page = main_of("v/site/players/a.html")
    assert "canary" not in everything_in("v/site/players")
    assert "callout" not in page and 'id="block-id"' not in page and "End." in page


def test_dates_follow_the_campaigns_calendar(read):
    notes = {"gamerunner.toml": '[calendar]\nmonths = ["Thaw", "Sowing"]', "A.md": "`= date(1402-02-11)`"}
    assert read(notes).players["A.md"] == "11 Sowing 1402\n"
