"""The notes named on the command line, as one audience sees them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from generator.campaign.folder import Campaign
from generator.campaign.saved import FOLDERS
from generator.campaign.worlds import enclosing_campaign
from generator.editions.edition import Edition
from generator.editions.folders import sounds_hidden
from generator.editions.pages import Page
from generator.editions.queries import may_have_queries
from generator.editions.survey import survey, with_prop_faces
from generator.editions.viewers import audience_named
from generator.files import missing
from generator.problems import Problem, Refusal
from generator.text.links import wikilinks
from generator.text.notes import read_bytes, stem_of
from generator.words import counted, fold, listed

#: How many folders are looked into for an embedded note, around a note that is in no campaign.
_MOST_FOLDERS = 500


def chosen_pages(
    targets: Sequence[Path], viewer: str, faces: bool = False
) -> tuple[Edition, list[Page], list[Problem]]:
    """Notes and folders named on the command line, as `viewer` sees them, and the edition that they belong to.

    A note that is named must be theirs to see, apart from a prop's face. A folder gives those that are, and says what
    it leaves out. It gives its props' faces too if it holds nothing else, or with `faces`.
    """
    for target in targets:
        if not target.exists():
            raise missing(target, "note or folder")
    marked = enclosing_campaign(targets[0] if targets[0].is_dir() else targets[0].parent)
    campaign = Campaign(marked or _likely_vault(targets))
    audience = audience_named(campaign, viewer)
    if not audience.gm and not marked and sounds_hidden(campaign.root.name):
        fault = f"this is not for players (in the folder {campaign.root.name})"
        raise Refusal(Problem(fault, str(targets[0]), remedy="print it with --for gm"))
    paths: dict[str, None] = {}
    named, handed_over = set[str](), set[str]()
    props = {note.path for note in campaign.notes("prop", strict=False)}
    for target in targets:
        path = campaign.path_of(target.resolve())
        prefix = "" if path == "." else path + "/"
        inside = [note for note in campaign.listing.notes if note.startswith(prefix)] if target.is_dir() else [path]
        paths |= dict.fromkeys(inside)
        named.update([] if target.is_dir() else inside)
        handed_over.update(inside if faces or not target.is_dir() or props.issuperset(inside) else [])
    found = survey(campaign, [audience], also=list(paths))
    own = {problem for reading in found.readings if reading.path in paths for problem in reading.problems}
    problems = [problem for problem in dict.fromkeys(found.problems) if problem.path in paths or problem in own]
    errors = [problem for problem in problems if not problem.warning]
    unread = {reading.path for reading in found.readings if not reading.access}
    if errors and (named & unread or unread.issuperset(paths) or not unread):
        raise Refusal(*errors)
    problems = [problem.as_warning() for problem in problems]  # One slip must not stop a whole folder.
    if audience.gm:
        edition = _with_results_marked(campaign, found.editions[0], list(paths))
    else:
        edition = with_prop_faces(campaign, found.editions[0], handed_over)
    reasons = {problem.path: problem.message for problem in found.withheld(audience)[0]}
    paths = {path: None for path in paths if path not in unread}
    lacking = [path for path in paths if path not in edition.by_source]
    if refused := [path for path in lacking if path in named]:
        faults = {path: f"'{stem_of(path)}' is not for players ({reasons.get(path)})" for path in refused}
        raise Refusal(*(Problem(fault, path, remedy="print it with --for gm") for path, fault in faults.items()))
    if len(lacking) == len(paths):
        raise Refusal(
            Problem("there are no notes for players here", str(targets[0]), remedy="try --for gm, or --as prop")
        )
    if lacking:
        names = listed([*map(stem_of, lacking[:8]), *["more"] * (len(lacking) > 8)])
        fault = f"left out {counted(len(lacking), 'note')} that {viewer} may not see: {names}"
        remedy = "print them with --for gm" + ", or the props with --as prop" * bool(props.intersection(lacking))
        problems.append(Problem(fault, warning=True, remedy=remedy, code="left-out"))
    return edition, [edition.by_source[path] for path in paths if path in edition.by_source], problems


def _with_results_marked(campaign: Campaign, edition: Edition, paths: list[str]) -> Edition:
    """The GM's edition, with marks on the results that players lack. That takes their edition, so only if need be."""
    chosen = [edition.by_source[path] for path in paths if path in edition.by_source]
    embeds = any("![[" in page.text for page in chosen)
    if any(may_have_queries(page.written) for page in (edition.pages.values() if embeds else chosen)):
        with suppress(Refusal):  # The players' edition may be refused, which must not stop the GM's printout.
            return survey(campaign, [audience_named(campaign, "players"), edition.audience], also=paths).editions[1]
    return edition


def _likely_vault(targets: Sequence[Path]) -> Path:
    """Where a vault that nothing marks starts: the last folder going up that holds notes, or what they link to."""
    root = Path(os.path.commonpath([(t if t.is_dir() else t.parent).resolve() for t in targets]))
    linked = set[str]()
    for file in (file for t in targets for file in (islice(t.rglob("*.md"), 200) if t.is_dir() else [t])):
        with suppress(OSError):
            text = read_bytes(file).decode(errors="replace")
            linked.update(fold(link.name.rpartition("/")[2]) for link in wikilinks(text) if link.name)
    while root.parent not in (root, Path.home(), Path(root.anchor)):
        above = root.parent
        is_part = root.name in FOLDERS.values() or any(above.glob("*.md"))
        is_part = is_part or (sounds_hidden(above.name) and any(above.parent.glob("*.md")))
        linked = linked if is_part or not linked else linked - _names_under(root)
        if not is_part and not (linked and linked & _names_under(above, depth=2)):
            break
        root = above
    return root


def _names_under(folder: Path, depth: int = 32) -> set[str]:
    names = set[str]()
    for place, folders, files in islice(os.walk(folder), _MOST_FOLDERS):
        is_deepest = len(Path(place).relative_to(folder).parts) >= depth
        folders[:] = [] if is_deepest else sorted(name for name in folders if not name.startswith("."))
        names.update(fold(name.removesuffix(".md")) for name in files)
    return names
