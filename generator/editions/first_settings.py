"""What `init` suggests for a vault, and writing the GM's answers into its settings."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from generator.campaign.folder import Campaign
from generator.campaign.settings import SETTINGS_FILE
from generator.editions.folders import hiding_folder, is_listed, known_folders
from generator.editions.labels import is_named, language_of
from generator.problems import Refusal
from generator.text.edits import edited_setting, write_all
from generator.words import fold

#: How many notes are read to tell the vault's language.
_SAMPLE = 60


class Folder(NamedTuple):
    """`notes` counts those at any depth. `why_private` is empty if we guess that players may read it."""

    path: str
    notes: int
    why_private: str
    inside: tuple["Folder", ...]

    def surprises(self) -> Iterator["Folder"]:
        """The folders below a public one that we guess are private."""
        for folder in self.inside:
            yield from [folder] if folder.why_private else folder.surprises()


def vault_folders(campaign: Campaign) -> tuple[Folder, ...]:
    """The top folders that hold notes. One that holds the whole vault stands for the folders in it."""
    counts = Counter(folder for path in campaign.listing.notes for folder in known_folders([path]))
    children: dict[str, list[str]] = {}
    for path in sorted(counts.keys() - {""}, key=fold):
        children.setdefault(path.rpartition("/")[0], []).append(path)

    def folder(path: str) -> Folder:
        return Folder(path, counts[path], _why_private(path, campaign), tuple(map(folder, children.get(path, ()))))

    folders = folder("").inside
    while (
        len(folders) == 1
        and not folders[0].why_private
        and sum(one.notes for one in folders[0].inside) == folders[0].notes
    ):
        folders = folders[0].inside
    return folders


def _why_private(path: str, campaign: Campaign) -> str:
    if not path or (
        is_listed(path, campaign.settings.public_folders) and not hiding_folder(f"{path}/", campaign.settings)
    ):
        return ""
    if hiding := hiding_folder(f"{path}/", campaign.settings):
        return "its name sounds secret" if hiding.guess else "private_folders lists it"
    return "such a folder often holds secrets" if is_named(path.rpartition("/")[2], "doubtful") else ""


def stated_settings(campaign: Campaign) -> set[str]:
    file = campaign.root / SETTINGS_FILE
    return set(tomllib.loads(file.read_text("utf-8-sig"))) if file.is_file() else set()


def write_settings(campaign: Campaign, may_read: Mapping[str, bool]) -> dict[str, Any]:
    """Adds the settings that the file lacks, and returns them. `may_read` has the answer for each folder's path."""
    paths = campaign.listing.notes
    sample = []
    for path in paths[:: len(paths) // _SAMPLE + 1]:
        with suppress(Refusal):  # `check` reports it.
            sample.append(campaign.note(path).body[:2000])
    private = [path for path, public in may_read.items() if not public and not _holds_reveals(campaign, path)]
    others = known_folders(paths)
    wanted = {
        "title": campaign.root.name,
        "language": language_of(" ".join(sample)),
        # A name stands for every folder that has it, unless a slash comes first.
        "private_folders": [
            "/" * any(other != path and is_listed(other, [path]) for other in others) + path for path in private
        ],
        "public_folders": [path for path, public in may_read.items() if public],
    }
    stated, file = stated_settings(campaign), campaign.root / SETTINGS_FILE
    added = {key: value for key, value in wanted.items() if key not in stated}
    write_all({file: edited_setting(file, added)})
    return added


def _holds_reveals(campaign: Campaign, folder: str) -> bool:
    """Whether a folder is hidden by its name already, and holds plans that listing it as private would cancel."""
    if not hiding_folder(f"{folder}/", campaign.settings):
        return False
    notes = (note for note in campaign.notes(strict=False) if note.path.startswith(f"{folder}/"))
    return any(
        note.kind == "prop" or "reveal" in note.fields or set(map(fold, note.texts("audience"))) - {"gm", "dm"}
        for note in notes
    )
