"""Starting a campaign: a copy of a setting, and the rolls for a first night."""

import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from string import capwords
from typing import NamedTuple

from generator.campaign.folder import Campaign
from generator.campaign.games import game_notes
from generator.campaign.saved import save_record
from generator.campaign.settings import SETTINGS_FILE
from generator.campaign.worlds import NEUTRAL_WORLD
from generator.chance.seeds import Stream
from generator.people.rolling import roll_party
from generator.problems import Problem, Refusal
from generator.rolls.adventures import roll_adventure, save_adventure
from generator.systems import ANY, shipped_notes
from generator.systems.contract import Record
from generator.text.edits import edited_setting, write_all

USUAL_PLAYERS = 5


class Night(NamedTuple):
    party: list[Record]
    villain: Record
    title: str
    warnings: Sequence[Problem] = ()


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """A folder that is new or empty, and is left so if the work fails."""
    existed = folder.exists()
    if existed and (not folder.is_dir() or any(entry.name != ".DS_Store" for entry in folder.iterdir())):
        remedy = "choose a new or empty one, which for `kit` is done with --out"
        raise Refusal(Problem("this folder is in use", str(folder), remedy=remedy))
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        for entry in folder.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        if not existed:
            folder.rmdir()
        raise


def copy_world(world: Campaign, folder: Path, paper: str | None = None, system: str = "") -> None:
    """The world's notes, pictures and templates, with its game's rules page.

    `system` is what to call the game in the settings, if that is not its own name.
    """
    is_empty = world.root == NEUTRAL_WORLD.resolve()
    sources = {path: world.root / path for path in (*world.listing.notes, *world.listing.files)}
    if is_empty:  # Its town and plots are borrowed until the GM has their own, and would only get in the way.
        sources = {path: file for path, file in sources.items() if not path.startswith(("Places/", "Schemes/"))}
    own_templates = [] if (world.root / "templates").is_symlink() else sorted(world.root.glob("templates/**/*.*"))
    sources |= {world.path_of(file): file for file in own_templates if file.resolve() == file and file.is_file()}
    for path, source in (_rules_pages(world, is_empty, sources) | sources).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / path)
    title = _title_from(folder.resolve().name) if is_empty else world.settings.title
    system = system or (world.system if world.system != ANY else world.settings.system) or ANY
    chosen = {"title": title, "system": system, "paper": paper or world.settings.paper, "session": 1}
    if world.settings.session is not None:
        del chosen["session"]
    settings = folder / SETTINGS_FILE
    write_all({settings: edited_setting(settings, chosen)})


def _rules_pages(world: Campaign, is_empty: bool, taken: Collection[str]) -> dict[str, Path]:
    """The notes that the world's game brings, by the paths that they get."""
    if note := world.settings.games.note_of(world.system):
        if note in world.settings.games.notes:
            return {}
        return {note.path if "Rules.md" in taken else "Rules.md": shipped_notes()[world.system]}
    if world.system == ANY and not world.bundled:
        return {}
    files = sorted(game_notes(world.system).glob("*.md"))
    tables = {f"Tables/{file.name}": file for file in files if "tables" in file.stem.lower()}
    return {file.name: file for file in files if file not in tables.values()} | (tables if is_empty else {})


def roll_night(
    folder: Path, seed: str, players: int | None, hours: float, shape: str, method: str = "", uneven: bool = False
) -> Night:
    """A party, and an adventure made for it, saved in the campaign.

    The campaign's own characters are in the party. Others are rolled only to make it up to `players`.
    """
    campaign = Campaign(folder)
    game, context, own = campaign.game, campaign.context(), campaign.living_party
    wanted = max(0, (players or len(own) or USUAL_PLAYERS) - len(own))
    rolled = roll_party(game, context, wanted, seed, method, uneven=uneven, joining=own) if wanted else []
    starters = game.starters(Stream(seed, "starters"), context)
    for record in (*rolled, *(record for record in starters if context.magic or record["kind"] not in game.magic)):
        save_record(campaign.root, record)
    adventure = roll_adventure(Campaign(folder), seed, shape, hours)
    save_adventure(campaign.root, adventure)
    return Night([*own, *rolled], adventure.villain, adventure.title, adventure.warnings)


def _title_from(name: str) -> str:
    """`salt-road` as "Salt Road". A name with a capital letter in it is as its owner wants it."""
    return capwords(name.replace("-", " ").replace("_", " ")) if name.islower() else name
