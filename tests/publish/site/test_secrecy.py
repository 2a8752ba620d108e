"""The GM's site marks what players lack, and one character's site marks what only they know."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from helpers import JACK, main_of

VILLAIN = "---\nkind: villain\nsystem: ferpg\nname: Duke\naudience: players\nlook: Tall\nmotive: greed\nlodging: attic\noccupations: {Spy: 7}\ntags: [traitor]\n---\n"


class Marked(HTMLParser):
    """The text and the pictures' names in a page's `main`, apart by whether they are inside an element of a class."""

    def __init__(self, page, mark="secret"):
        super().__init__()
        self._mark, self._open, self.inside, self.outside = mark, [False], "", ""
        self.feed(main_of(f"v/site/{page}.html"))

    def handle_starttag(self, tag, attributes):
        self._open.append(self._open[-1] or self._mark in (dict(attributes).get("class") or "").split())
        if tag in ("img", "br", "hr", "input"):
            self.handle_data(dict(attributes).get("src", ""))
            self._open.pop()

    def handle_startendtag(self, tag, attributes):
        self.handle_starttag(tag, attributes)
        if tag not in ("img", "br", "hr", "input"):
            self._open.pop()

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        if self._open[-1]:
            self.inside += f" {data}"
        else:
            self.outside += f" {data}"


@pytest.mark.parametrize(
    ("notes", "page", "public", "secret"),
    [
        (
            {"Fire": "---\ndate: 1900\n---\nHot.", "Plot": "---\ndate: 1901\naudience: gm\n---\nCold."},
            "timeline",
            "Fire Hot",
            "Plot 1901 Cold",
        ),
        (
            {"F/Inn": "Warm %%poisoned%% beer.", "F/Crypt": "---\naudience: gm\n---\nBones."},
            "f/index",
            "Inn Warm beer",
            "Crypt Bones",
        ),
        ({"F/Inn": "## GM notes\nPoisoned."}, "f/index", "Inn", "Poisoned"),
        ({"F/Inn": "", "F/Crypt": "---\naudience: gm\n---\n", "Secrets/A": ""}, "index", "Inn", "Crypt Secrets"),
        ({"Inn": "![[door.svg]] ![[GM/trap.svg]]", "door.svg": "", "GM/trap.svg": ""}, "inn", "door", "trap"),
        (
            {"Inn": "---\nkind: place\ntype: tavern\nowner: Mab\nimage: trap (GM).svg\n---\n", "trap (GM).svg": ""},
            "inn",
            "tavern",
            "Mab trap",
        ),
        ({"Inn": "---\nkind: place\ntype: tavern %%front%%\n---\n"}, "inn", "tavern", "front"),
        ({"Inn": "![[Jack]]", "Jack": JACK.replace("gear:", "secret: forger\ngear:")}, "inn", "Revolver", "forger"),
        ({"Duke": VILLAIN}, "duke", "Duke Tall", "greed attic Spy traitor"),
        ({"Duke": VILLAIN}, "people", "Duke Tall", "Spy"),
        (
            {"Inn": "", "Road": "[[Inn]]", "Hint": "%%[[Inn]]%%", "Plot": "---\naudience: gm\n---\n[[Inn]]"},
            "inn",
            "Road",
            "Hint Plot",
        ),
        ({"Inn": "#ale %% and #poison%%"}, "tags", "#ale", "#poison"),
        ({"Inn": "#ale", "Well": "Deep. %% has #ale%%"}, "tagged/ale", "Inn", "Well"),
        ({"Fire": "---\ndate: 1900\n---\n", "Plot": "---\ndate: 1901\naudience: gm\n---\n"}, "fire", "Fire", "Plot"),
        ({"F/index": "---\naudience: gm\n---\nPlans.", "F/Inn": ""}, "f/index", "Inn", "Plans"),
        (
            {"Inn": "", "Map": "---\nkind: map\nimage: plan.svg\n---\n> [!gm]\n> - [[Inn]] @ 1, 2", "plan.svg": ""},
            "inn",
            "Inn",
            "plan",
        ),
    ],
)
def test_the_gms_site_marks_exactly_what_players_lack(vault, notes, page, public, secret):
    vault(notes)
    gm = Marked(f"gm/{page}")
    assert [word for word in public.split() if word not in gm.outside] == []
    assert [word for word in secret.split() if word not in gm.inside or word in gm.outside] == []
    players = Marked(f"players/{page}")
    assert players.inside == ""
    assert [word for word in secret.split() if word in players.outside] == []


def test_cards_and_search_mark_secrets_in_fields_and_in_a_folders_note(vault):
    vault({"F/F": "---\naudience: gm\n---\nPlans.", "F/Inn": "---\nkind: place\ntype: tavern %%front%%\n---\n"})
    assert "Plans" not in Marked("gm/index").outside
    assert "front" not in Marked("gm/places").outside
    index = "".join(file.read_text("utf-8") for file in Path("v/site/gm/assets/search").glob("text-*"))
    assert re.findall(r"\\u000e(.*?)\\u000f", index) == ["Plans.", "front"]


def test_a_revealed_note_is_not_marked(vault):
    vault(
        {
            "gamerunner.toml": "session = 3",
            "Old": "---\nreveal: 1\n---\nKnown.",
            "Later": "---\nreveal: 9\n---\nPlanned.",
        }
    )
    assert Marked("gm/old").inside == ""
    assert "Not for all players" not in main_of("v/site/gm/old.html")
    assert "Not for all players" in Marked("gm/later").inside


def test_on_this_page_marks_secret_headings(vault):
    vault({"Inn": "## Beds\na\n\n## GM notes\nb"})
    page = Path("v/site/gm/inn.html").read_text("utf-8")
    assert '<a href="#beds">' in page
    assert '<a href="#gm-notes" class="secret">' in page


def test_a_dated_item_clue_or_map_is_on_the_players_timeline(vault):
    vault({kind: f"---\nkind: {kind}\ndate: 1900\n---\n" for kind in ("item", "clue", "map")})
    assert [
        kind for kind in ("item", "clue", "map") if f'href="{kind}.html"' not in main_of("v/site/players/timeline.html")
    ] == []
