"""Where campaigns are: the bundled settings, and the folder that holds a file."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from generator.campaign.settings import SETTINGS_FILE

CONTENT = Path(import_module("generator.content").__path__[0])
NEUTRAL_WORLD = CONTENT / "blank"


def bundled_settings() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(CONTENT.glob(f"*/{SETTINGS_FILE}"))}


def enclosing_campaign(start: Path) -> Path | None:
    """The nearest folder, at or above `start`, that has a settings file or is an Obsidian vault."""
    start = Path(os.path.abspath(start))
    for mark in (SETTINGS_FILE, ".obsidian"):
        for folder in (start, *start.parents):
            if (folder / mark).exists():
                return folder
    return None


def campaign_holding(files: Iterable[Path]) -> Path | None:
    """The campaign of the first of these files that is in one."""
    return next(filter(None, (enclosing_campaign(file.parent) for file in files)), None)
