"""Gamerunner from Python. The commands call the same functions, from the modules that define them.

Bad input raises `Refusal`, whose `problems` each have a path, a line and a remedy.
Each game's own odds are in its package, such as `generator.systems.frps`.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from generator.campaign.folder import Campaign
from generator.campaign.saved import save_record
from generator.campaign.worlds import NEUTRAL_WORLD
from generator.chance.dice import roll_dice
from generator.chance.seeds import Stream
from generator.people.records import read_record
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.progress import Progress, unseen
from generator.publish.build import Built, build
from generator.publish.check import changes, check
from generator.publish.exports import export
from generator.publish.prep import prep
from generator.rolls.adventures import roll_adventure, save_adventure
from generator.rolls.new_campaign import Night, claimed, copy_world, roll_night
from generator.rolls.people import reroll_note, roll_people, roll_table
from generator.systems import ANY, Games
from generator.systems.actions import Move, Person
from generator.systems.contract import Complete
from generator.week.close import close_session, roll_upkeep
from generator.week.reveal import reveal

__all__ = [
    "Campaign",
    "Problem",
    "Refusal",
    "Stream",
    "act",
    "build",
    "changes",
    "check",
    "close_session",
    "complete",
    "export",
    "kit",
    "new_campaign",
    "prep",
    "reroll_note",
    "reveal",
    "roll_adventure",
    "roll_dice",
    "roll_people",
    "roll_table",
    "roll_upkeep",
    "save_adventure",
    "save_record",
]


def complete(campaign: Campaign, record: Mapping[str, Any]) -> Complete:
    """A rolled or typed record, checked, with its derived values."""
    ruleset = campaign.settings.ruleset(record.get("system") or campaign.system)
    return campaign.looked_up(Complete(dict(record) | read_record(record, ruleset)))


def act(campaign: Campaign, action: str, who: Complete | None = None, **form: object) -> Move:
    """One of the game's actions, such as "test", ready to give its odds or be rolled. Nothing is saved.

    `who` is a complete record, and `form` holds the action's other parameters.
    """
    actions = {known.name: known for known in campaign.game.actions()}
    if action not in actions:
        raise Misuse(unknown("action", action, actions))
    return actions[action].prepare(campaign.context(), form | ({"who": Person(who)} if who else {}))


def new_campaign(folder: Path, system: str = ANY, paper: str | None = None) -> Campaign:
    """Start a campaign for a game in a new folder, with a small neutral world to rewrite."""
    world = Campaign(NEUTRAL_WORLD, Games().chosen(system).name)
    with claimed(folder):
        copy_world(world, folder, paper, system)
    return Campaign(folder)


def kit(
    world: Campaign,
    out: Path,
    seed: str,
    players: int | None = None,
    hours: float = 3,
    shape: str = "investigation",
    paper: str | None = None,
    pdf: bool = True,
    progress: Progress = unseen,
    method: str = "",
    uneven: bool = False,
) -> tuple[Night, Built]:
    """Copy a world into the new folder `out`, roll a party and an adventure there, and build it.

    Without `players`, the party is the world's own characters or, if it has none, five new ones.
    """
    with claimed(out):
        copy_world(world, out, paper)
        night = roll_night(out, seed, players, hours, shape, method, uneven)
    return night, build(Campaign(out), pdf=pdf, progress=progress)
