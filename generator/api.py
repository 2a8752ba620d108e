"""Gamerunner from Python. The commands are made of these same functions.

Bad input raises `Refusal`, whose `problems` each have a path, a line and a remedy.
Each game's own odds are in its package, such as `generator.systems.frps`.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from generator.campaign.folder import Campaign
from generator.campaign.saved import save_record
from generator.chance.dice import roll_dice
from generator.people.records import read_record
from generator.problems import Problem, Refusal
from generator.progress import Progress, unseen
from generator.publish.build import Built, build
from generator.publish.check import changes, check
from generator.publish.exports import export
from generator.publish.prep import prep
from generator.rolls.adventures import roll_adventure, save_adventure
from generator.rolls.new_campaign import Night, claimed, copy_world, roll_night
from generator.rolls.people import roll_people, roll_table
from generator.systems.contract import Record
from generator.week.close import close_session, roll_upkeep
from generator.week.reveal import reveal

__all__ = [
    "Campaign",
    "Problem",
    "Refusal",
    "build",
    "changes",
    "check",
    "close_session",
    "complete",
    "export",
    "kit",
    "prep",
    "reveal",
    "roll_adventure",
    "roll_dice",
    "roll_people",
    "roll_table",
    "roll_upkeep",
    "save_adventure",
    "save_record",
]


def complete(campaign: Campaign, record: Mapping[str, Any]) -> Record:
    """A rolled or typed record, checked, with its derived values."""
    return campaign.looked_up(dict(record) | read_record(record, campaign.settings.ruleset(record["system"])))


def kit(
    world: Campaign,
    out: Path,
    seed: str,
    players: int = 5,
    hours: float = 3,
    shape: str = "investigation",
    paper: str | None = None,
    pdf: bool = True,
    progress: Progress = unseen,
) -> tuple[Night, Built]:
    """Copy a world into the new folder `out`, roll a party and an adventure there, and build it."""
    with claimed(out):
        copy_world(world, out, paper)
        night = roll_night(out, seed, players, hours, shape)
    return night, build(Campaign(out), pdf=pdf, progress=progress)
