from pathlib import Path
from typing import NamedTuple

import pytest

from generator.campaign.folder import Campaign
from generator.editions.audience import GM, Audience
from generator.editions.survey import survey


class Read(NamedTuple):
    """The text of each page, by path. In the GM's, « and » stand around secrets."""

    players: dict[str, str]
    gm: dict[str, str]
    problems: list


@pytest.fixture
def read(write):
    def read(notes, memo=None):
        for path, text in notes.items():
            write(f"v/{path}", text)
        found = survey(Campaign(Path("v")), [Audience(), GM], memo)
        marks = str.maketrans("\x0e\x0f", "«»", "\x15")
        players, gm = ({path: page.text.translate(marks) for path, page in it.pages.items()} for it in found.editions)
        return Read(players, gm, found.problems)

    return read
