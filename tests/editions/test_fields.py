from pathlib import Path

import pytest

from generator.campaign.folder import Campaign
from generator.editions.audience import Audience
from generator.editions.page_parts.fields import public_part
from generator.editions.survey import survey


@pytest.fixture
def page_of(write):
    def page_of(front, text="", settings=""):
        write("v/gamerunner.toml", settings)
        write("v/A.md", f"---\n{front}\n---\n{text}\n")
        (page,) = survey(Campaign(Path("v")), [Audience()]).editions[0].pages.values()
        return page

    return page_of


@pytest.mark.parametrize(
    ("front", "text", "settings", "keys"),
    [
        ("date: 1402\nruler: Odo", "", "", {"date"}),
        (
            "Ruler: Odo\nsecret plan: flee\naliases: [y]",
            "",
            'public_fields = ["Ruler", "secret plan", "aliases"]',
            {"ruler"},
        ),
        ("kind: npc\naudience: players\nrank: 3\nwants: gold", "", 'public_fields = ["rank", "kind"]', {"rank"}),
        (
            "Home town: Brine\nage: 3\naliases: [y]\nrank: 2",
            "`= this.home-town` `VIEW[{age}]` `= this.file.aliases`",
            "",
            {"home town", "age", "aliases"},
        ),
        (
            "age: 3",
            "%% `= this.age` %%\n\n> [!gm]\n> `VIEW[{age}]`\n\n`VIEW[{age}][math(hidden)]` `INPUT[number:age]`",
            "",
            set(),
        ),
        (
            "gm notes: He lies\nsecretName: Vane\nseed: 4",
            "`= this.gm-notes` `= this.seed` `= this.secretName`",
            "",
            set(),
        ),
        ("kind: item\nweight: 3\ndamage: 1d6\ncurse: It drinks blood\nsecret bonus: 2", "", "", {"weight", "damage"}),
        ("kind: place\nweight: 3", "", "", set()),
    ],
)
def test_which_fields_players_get(page_of, front, text, settings, keys):
    assert set(page_of(front, text, settings).fields) == keys


def test_a_field_that_the_text_only_tests_is_not_published(page_of):
    page = page_of(
        "known: false\ntrue name: Vane\nstats: {hp: 7, luck: 1}",
        '`= choice(this.known, this.true-name, "Nobody")`, `= this.stats.hp`, `= [[A]].true-name`',
    )
    assert (page.fields, page.text.strip(", \n")) == ({}, "Nobody, 7")


@pytest.mark.parametrize(
    ("value", "public"),
    [
        ("tall %%a wig%%", "tall"),
        ("Tall.\n\n> [!gm]\n> A wig.", "Tall."),
        ("**GM:** a wig", ""),
        (["a", "%%b%%", "", {"gm": "c"}], ["a", ""]),
        ({"hair": "red", "GM notes": "a wig", "more": {"secret": 1}}, {"hair": "red"}),
    ],
)
def test_secrets_inside_a_value(value, public):
    assert public_part(value) == public
