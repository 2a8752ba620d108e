"""Which files in a folder belong to the campaign."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from generator import limits
from generator.campaign.settings import SETTINGS_FILE
from generator.files import ADDED_ENDINGS, added_ending
from generator.problems import Problem, Refusal
from generator.words import fold

#: Marks a folder as output, which is never read as notes.
MANIFEST = ".gamerunner-manifest.json"
_TEMPLATE_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}
_TEMPLATE_NAME = re.compile(
    r"(?:[\W\d_]|[xz]+(?=[\W_]))*(?:(?:note|obsidian)[ _-])?"
    r"(?:template[sr]?|vorlagen?|mod[eè]les?|gabarits|plantillas?|modelli|modelos|sjablonen|szablony|mallar|шаблоны)\W*"
)


class Listing(NamedTuple):
    """Paths from the campaign's root, sorted, with forward slashes."""

    notes: list[str]
    files: list[str]
    problems: list[Problem]
    #: Obsidian's templates, which are not notes: the folder of templates that holds each, by its path.
    templates: Mapping[str, str] = {}


def list_folder(root: Path) -> Listing:
    """List the notes and other files under `root`, with a problem for each thing that had to be left out."""
    found = Listing([], [], [], {})
    waiting = [""]
    while waiting:
        prefix = waiting.pop()
        try:
            entries = list(os.scandir(os.path.join(root, prefix)))
        except OSError as error:
            fault = f"cannot read this folder ({error.strerror})"
            found.problems.append(Problem(fault, prefix, remedy="check its permissions"))
            continue
        if prefix and any(entry.name == MANIFEST for entry in entries):
            continue
        if prefix and any(entry.name == SETTINGS_FILE for entry in entries):
            fault = "this is a campaign of its own, with its own secrets, so it is left out"
            found.problems.append(Problem(fault, prefix[:-1], warning=True, remedy="build it by itself"))
            continue
        for entry in entries:
            path = prefix + entry.name
            if entry.name.startswith(".") or path == "node_modules":
                continue
            if entry.is_symlink():
                # Even a link that stays inside could lead into a secret folder, under a public name.
                fault = "links to other files are not followed"
                found.problems.append(Problem(fault, path, warning=True, remedy="copy it in"))
            elif not entry.name.isprintable() and re.search("[\ud800-\udfff]", entry.name):
                fault = "this name is not UTF-8"
                found.problems.append(Problem(fault, ascii(path)[1:-1], warning=True, remedy="rename it"))
            elif entry.is_dir():
                waiting.append(path + "/")
            elif entry.is_file():
                if path.lower().endswith((".md", ".markdown")):
                    found.notes.append(path)
                elif path.lower().endswith(tuple(f".md{ending}" for ending in ADDED_ENDINGS)):
                    found.problems.append(added_ending(path).as_warning())
                elif not path.startswith("templates/"):  # Those are the campaign's own Jinja templates and styles.
                    found.files.append(path)
        if len(found.notes) > limits.NOTES:
            fault = f"this folder is past the limit of {limits.NOTES:,} notes"
            raise Refusal(Problem(fault, str(root), remedy="choose a smaller one"))
    stated = _stated_template_folders(root)
    holders = {folder: _template_folder(folder, stated) for folder in {path.rpartition("/")[0] for path in found.notes}}
    templates = {path: holder for path in sorted(found.notes) if (holder := holders[path.rpartition("/")[0]])}
    notes = sorted(path for path in found.notes if path not in templates)
    return Listing(notes, sorted(found.files), found.problems, templates)


def _stated_template_folders(root: Path) -> set[str]:
    stated = set()
    for file, key in _TEMPLATE_SETTINGS.items():
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stated.add(fold(json.loads((root / ".obsidian" / file).read_bytes())[key].strip("/")))
    return stated - {""}


def _template_folder(folder: str, stated: set[str]) -> str:
    """The folder of templates at or above this one. Where Obsidian's settings name none, it is known by its name."""
    path = ""
    for name in folder.split("/"):
        path = f"{path}/{name}".lstrip("/")
        if fold(path) in stated or ((not stated or path == "templates") and _TEMPLATE_NAME.fullmatch(fold(name))):
            return path
    return ""
