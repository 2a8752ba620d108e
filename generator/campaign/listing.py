"""Which files in a folder belong to the campaign."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from generator import limits
from generator.campaign.settings import SETTINGS_FILE
from generator.problems import Problem, Refusal

#: Marks a folder as output, which is never read as notes.
MANIFEST = ".gamerunner-manifest.json"


class Listing(NamedTuple):
    """Paths from the campaign's root, sorted, with forward slashes."""

    notes: list[str]
    files: list[str]
    problems: list[Problem]


def list_folder(root: Path) -> Listing:
    """List the notes and other files under `root`, with a problem for each thing that had to be left out."""
    found = Listing([], [], [])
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
            if entry.name.startswith(".") or path in ("templates", "node_modules"):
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
                (found.notes if path.lower().endswith((".md", ".markdown")) else found.files).append(path)
        if len(found.notes) > limits.NOTES:
            fault = f"this folder is past the limit of {limits.NOTES:,} notes"
            raise Refusal(Problem(fault, str(root), remedy="choose a smaller one"))
    found.notes.sort()
    found.files.sort()
    return found
