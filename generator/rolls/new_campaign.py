"""Starting a campaign: a copy of a setting, and the rolls for a first night."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from generator.campaign.folder import NEUTRAL_WORLD, Campaign, game_notes
from generator.campaign.saved import save_record
from generator.campaign.settings import SETTINGS_FILE
from generator.chance.seeds import Stream
from generator.problems import Problem, Refusal
from generator.rolls.adventures import roll_adventure, save_adventure
from generator.rolls.people import roll_people
from generator.systems.contract import Record
from generator.text.edits import edited_setting, write_all


class Night(NamedTuple):
    party: list[Record]
    villain: Record
    title: str


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """A folder that is new or empty, and is left so if the work fails."""
    existed = folder.exists()
    if existed and (not folder.is_dir() or any(entry.name != ".DS_Store" for entry in folder.iterdir())):
        raise Refusal(Problem("this folder is in use", str(folder), remedy="choose a new one, or an empty one"))
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        for entry in folder.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        if not existed:
            folder.rmdir()
        raise


def copy_world(world: Campaign, folder: Path, paper: str | None = None) -> None:
    """The world's notes, pictures and templates, with its game's rules page."""
    system, is_empty = world.game.name, world.root == NEUTRAL_WORLD.resolve()
    sources = {path: world.root / path for path in (*world.listing.notes, *world.listing.files)}
    own_templates = [] if (world.root / "templates").is_symlink() else sorted(world.root.glob("templates/**/*.*"))
    sources |= {world.path_of(file): file for file in own_templates if file.resolve() == file and file.is_file()}
    for file in sorted(game_notes(system).glob("*.md")):
        is_tables = "tables" in file.stem.lower()
        if is_empty or not is_tables:
            sources.setdefault(f"Tables/{file.name}" if is_tables else file.name, file)
    for path, source in sources.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / path)
    title = folder.resolve().name if is_empty else world.settings.title
    chosen = {"title": title, "system": system, "paper": paper or world.settings.paper, "session": 1}
    if world.settings.session is not None:
        del chosen["session"]
    write_all({folder / SETTINGS_FILE: edited_setting(folder / SETTINGS_FILE, chosen)})


def roll_night(folder: Path, seed: str, players: int, hours: float, shape: str) -> Night:
    """A party, and an adventure made for it, saved in the campaign."""
    campaign = Campaign(folder)
    party = roll_people(campaign, "party", seed, players)
    for record in (*party, *campaign.game.starters(Stream(seed, "starters"), campaign.context())):
        save_record(campaign.root, record)
    adventure = roll_adventure(Campaign(folder), seed, shape, hours)
    save_adventure(campaign.root, adventure)
    return Night(party, adventure.villain, adventure.title)
