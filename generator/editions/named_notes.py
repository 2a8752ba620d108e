"""The notes named on the command line, as one audience sees them."""

import os
from collections.abc import Sequence
from pathlib import Path

from generator.campaign.folder import Campaign, enclosing_campaign
from generator.campaign.saved import FOLDERS
from generator.campaign.settings import Settings
from generator.editions.audience import secret_folder
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.editions.survey import survey, with_prop_faces
from generator.editions.viewers import audience_named
from generator.files import missing
from generator.problems import Problem, Refusal
from generator.text.notes import stem_of


def chosen_pages(
    targets: Sequence[Path], viewer: str, faces: bool = False
) -> tuple[Edition, list[Page], list[Problem]]:
    """Notes and folders named on the command line, as `viewer` sees them, and the edition that they belong to.

    A note that is named must be theirs to see, apart from a prop's face. A folder gives those that are,
    and with `faces` its props too.
    """
    for target in targets:
        if not target.exists():
            raise missing(target, "note or folder")
    first = targets[0] if targets[0].is_dir() else targets[0].parent
    marked = enclosing_campaign(first)
    campaign = Campaign(marked or _likely_vault(targets))
    paths: dict[str, bool] = {}
    for target in targets:
        path = campaign.path_of(target.resolve())
        if target.is_dir():
            prefix = "" if path == "." else path + "/"
            paths |= {note: False for note in campaign.listing.notes if note.startswith(prefix) and note not in paths}
        else:
            paths[path] = True
    audience = audience_named(campaign, viewer)
    if not audience.gm and not marked and _is_secret(campaign.root):
        fault = f"this is not for players (in the folder {campaign.root.name})"
        remedy = "print it with --for gm"
        raise Refusal(Problem(fault, str(targets[0]), remedy=remedy))
    found = survey(campaign, [audience], also=list(paths))
    problems = [problem for problem in found.problems if problem.path in paths]
    if errors := [problem for problem in problems if not problem.warning]:
        raise Refusal(*errors)
    edition = found.editions[0]
    if not audience.gm:
        edition = with_prop_faces(campaign, edition, [path for path, named in paths.items() if named or faces])
    reasons = {problem.path: problem.message for problem in found.withheld(audience)[0]}
    refused = [
        Problem(f"'{stem_of(path)}' is not for players ({reasons.get(path)})", path, remedy="print it with --for gm")
        for path, named in paths.items()
        if named and path not in edition.pages
    ]
    pages = [edition.pages[path] for path in paths if path in edition.pages]
    if refused or not pages:
        raise Refusal(
            *refused
            or [Problem("there are no notes for players here", str(targets[0]), remedy="try --for gm, or --as prop")]
        )
    return edition, pages, problems


def _likely_vault(targets: Sequence[Path]) -> Path:
    """Where a vault that nothing marks starts: at the last folder going up that holds notes."""
    root = Path(os.path.commonpath([(t if t.is_dir() else t.parent).resolve() for t in targets]))
    while root.parent not in (root, Path.home(), Path(root.anchor)):
        is_part = root.name in FOLDERS.values() or any(root.parent.glob("*.md"))
        if not is_part and not (_is_secret(root.parent) and any(root.parent.parent.glob("*.md"))):
            break
        root = root.parent
    return root


def _is_secret(folder: Path) -> bool:
    return bool(secret_folder(f"{folder.name}/", Settings()))
