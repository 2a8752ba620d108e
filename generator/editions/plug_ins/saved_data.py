"""What a plug-in keeps in the vault's `.obsidian` folder."""

import json
import re
from pathlib import Path
from typing import Any

from generator.problems import Problem

MOST_BYTES = 64 << 20
LEAFLET, STATBLOCKS = "obsidian-leaflet-plugin", "obsidian-5e-statblocks"
# As in a note, since some of these are used as marks in the text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")


def data_file(root: Path, plug_in: str) -> Path | None:
    """A plug-in's `data.json`, unless it is missing, too large, or a link to somewhere else."""
    file = root.resolve() / ".obsidian" / "plugins" / plug_in / "data.json"
    return file if file.is_file() and file.resolve() == file and file.stat().st_size <= MOST_BYTES else None


def saved_list(root: Path, plug_in: str, key: str, problems: list[Problem]) -> list[Any]:
    """A list in a plug-in's `data.json`, with every value as text. A damaged file is added to `problems`."""
    path = f".obsidian/plugins/{plug_in}/data.json"
    try:
        file = data_file(root, plug_in)
        if not file and (root / path).is_file():
            fault = f"this file is a link, or past the limit of {MOST_BYTES >> 20} MB, so it is not read"
            problems.append(Problem(fault, path, 0, True, "put a smaller, ordinary file here", "plug-in-data"))
        saved = json.loads(file.read_bytes()) if file else {}
        found = _as_text(saved.get(key)) if isinstance(saved, dict) else None
    except (OSError, ValueError, RecursionError) as error:
        fault, remedy = "this file cannot be read, so what the plug-in saved is left out", "restore it from a backup"
        problems.append(Problem(fault, path, getattr(error, "lineno", 0), True, remedy, "plug-in-data"))
        return []
    return found if isinstance(found, list) else []


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {_as_text(key): _as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_as_text, value)]
    text = "" if value is None or value is False else str(value)
    return _CONTROLS.sub("", text)
