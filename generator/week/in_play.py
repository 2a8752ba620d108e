"""Which of a campaign's adventures are in play."""

from collections.abc import Mapping
from typing import Any

from generator.adventures.adventure import Adventure
from generator.adventures.notes.reading import read_adventure
from generator.editions.edition import Edition
from generator.rolls.world import is_finished
from generator.text.notes import stem_of
from generator.words import fold


def in_play(adventures: Mapping[str, tuple[Mapping[str, Any], Adventure]]) -> list[str]:
    """Given each one's front matter and text by its path: those that have started or were made for the party, or else
    all, but never one marked `finished`. Those that have started come first."""
    waiting = [path for path, (fields, _) in adventures.items() if not is_finished(fields)]
    started = [path for path in waiting if adventures[path][1].has_started]
    ours = [path for path in waiting if adventures[path][0].get("party") and path not in started]
    return started + ours or waiting


def without_shelved(gm: Edition) -> Edition:
    """The GM's edition less the adventures that are not in play, and their people and props, for tonight's printing."""
    adventures = {page.path: page for page in gm.of_kind("adventure")}
    playing = in_play({path: (page.fields, read_adventure(page.text)) for path, page in adventures.items()})
    shelved = [page for path, page in adventures.items() if path not in playing]
    titles = {fold(name) for page in shelved for name in (page.title, stem_of(page.path))}
    return gm.only(
        page for page in gm.pages.values() if page not in shelved and fold(page.field("adventure")) not in titles
    )
