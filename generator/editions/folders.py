"""Which folders are kept from players, and the paths by which players know what comes out of one."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from generator.campaign.settings import SETTINGS_FILE, Settings
from generator.editions.labels import is_named, sounds_secret
from generator.editions.markers.front_matter import is_one_slip_from
from generator.problems import Problem
from generator.words import fold, listed

if TYPE_CHECKING:
    from generator.editions.pages import Page

#: Where players find a revealed note whose own folder they do not know of. Any other kind is at the top.
_HOMES = {"npc": "People", "character": "Characters", "prop": "Handouts", "clue": "Clues", "place": "Places"}


class HidingFolder(NamedTuple):
    """`guess` is false for a folder that `private_folders` lists."""

    path: str
    guess: bool

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def is_listed(folder: str, entries: Iterable[str]) -> bool:
    """Whether a setting lists a folder: by its name, by the end of its path, or after a slash by its whole path."""
    path = f"/{fold(folder)}"
    typed = (fold(entry).replace("\\", "/").removeprefix(".").rstrip("/*") for entry in entries)
    return any(path == entry if entry.startswith("/") else path.endswith(f"/{entry}") for entry in typed)


def with_slips_mended(settings: Settings, paths: Iterable[str]) -> tuple[Settings, list[Problem]]:
    """An entry of `private_folders` that fits no folder is reported, and hides any folder that it nearly fits."""
    folders = sorted(known_folders(paths) - {""}) if settings.private_folders else []
    meant, problems = list[str](), []
    for entry in settings.private_folders:
        if not any(is_listed(folder, [entry]) for folder in folders):
            name = fold(entry.strip("/").rpartition("/")[2])
            near = [folder for folder in folders if is_one_slip_from(name, fold(folder.rpartition("/")[2]))]
            taken = f", so it was taken for {listed(near)}" if near else ""
            fault, remedy = (
                f"there is no folder '{entry}'{taken}",
                "check that it has not been renamed, and mend the list",
            )
            problems.append(Problem(fault, SETTINGS_FILE, 0, True, remedy, "near-miss", "private_folders"))
            meant += near
    return replace(settings, private_folders=(*settings.private_folders, *meant)), problems


def sounds_hidden(name: str) -> bool:
    """A guess from a folder's name."""
    return (name.startswith(("_", ".")) and name != "..") or sounds_secret(name) or is_named(name, "working")


def hiding_folder(path: str, settings: Settings, is_note: bool = True) -> HidingFolder | None:
    """The folder that keeps a note or file from players. A `_` at the start of a name hides only notes."""
    return _hiding(path.rpartition("/")[0], settings.private_folders, settings.public_folders, is_note)


@lru_cache(maxsize=4096)
def _hiding(folder: str, private: tuple[str, ...], public: tuple[str, ...], is_note: bool) -> HidingFolder | None:
    paths = list(_and_above(folder))[::-1]
    for path in paths:
        if is_listed(path, private):
            return HidingFolder(path, guess=False)
    for path in paths:
        name = path.rpartition("/")[2]
        if sounds_hidden(name if is_note else name.lstrip("_")) and not is_listed(path, public):
            return HidingFolder(path, guess=True)
    return None


def _and_above(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]


def known_folders(paths: Iterable[str]) -> set[str]:
    """The folders that hold some notes, at any depth."""
    return {""}.union(*(_and_above(folder) for folder in {path.rpartition("/")[0] for path in paths}))


def rehomed(pages: Sequence["Page"], known: Collection[str]) -> list["Page"]:
    """Gives each page from a folder that players do not know of a path that says nothing of where it is kept."""
    placed = {page.path: page for page in pages if page.path.rpartition("/")[0] in known}
    taken = set(map(fold, placed))
    moving = [page for page in pages if page.path not in placed]
    for page in sorted(moving, key=lambda page: (page.title, page.text, repr(page.fields), repr(page.record))):
        path = _free_path(_HOMES.get(page.kind, ""), page.path, taken)
        placed[path] = page._replace(path=path, moved_from=page.path)
    return [placed[path] for path in sorted(placed)]


def players_files(
    files: Iterable[str], pages: Sequence["Page"], known: Collection[str], settings: Settings
) -> dict[str, str]:
    """The files that players may be shown: the real path of each, by the path that they know it by.

    A revealed note brings along the files that it names, even from the hidden folder that it is in.
    """
    files = [path for path in files if not sounds_secret(path.rpartition("/")[2].rpartition(".")[0])]
    users: dict[str, list[Page]] = {}
    for page in pages:
        for name in file_names(page) if page.source.rpartition("/")[0] not in known else ():
            users.setdefault(name, []).append(page)
    found, moving = {}, []
    for path in files:
        folder, _, name = path.rpartition("/")
        hiding = hiding_folder(path, settings, is_note=False)
        bringing = [
            page for page in users.get(fold(name), ()) if not hiding or page.source.startswith(f"{hiding.path}/")
        ]
        if bringing and folder not in known:
            moving.append((bringing[0].path.rpartition("/")[0], path))
        elif not hiding:
            found[path] = path
    taken = set(map(fold, found))
    return found | {_free_path(home, path, taken): path for home, path in moving}


def file_names(page: "Page") -> set[str]:
    """Whatever in a page could be the name of a file."""
    text = unquote(page.text + json.dumps([page.fields, page.record], ensure_ascii=False, default=str))
    names = set()
    for ending in re.finditer(r"\.[A-Za-z0-9]{3,4}\b", text):
        before = text[max(0, ending.start() - 200) : ending.end()]
        names |= {fold(before[edge.end() :]) for edge in re.finditer(r"""[\[(/"'<\n\\]|: |^""", before)}
    return names


def _free_path(home: str, source: str, taken: set[str]) -> str:
    stem, _, ending = source.rpartition("/")[2].rpartition(".")
    path, number = f"{home}/{stem}.{ending}".lstrip("/"), 1
    while fold(path) in taken:
        number += 1
        path = f"{home}/{stem} {number}.{ending}".lstrip("/")
    taken.add(fold(path))
    return path
