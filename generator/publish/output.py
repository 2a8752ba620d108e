"""A folder that Gamerunner writes into: it changes only what is out of date, and deletes only what it wrote."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from generator.cache import cache_read, cache_write, digest
from generator.campaign.listing import MANIFEST
from generator.files import write_whole
from generator.problems import Problem, Refusal
from generator.progress import Progress, unseen
from generator.workers import spread

_LOCK = ".gamerunner-lock"
_LITTER = (_LOCK, ".DS_Store", "Thumbs.db", "desktop.ini")
_FILES_IN_A_BATCH = 50
_TOO_MANY_FILES_TO_FORK = 10_000


class Artifact(NamedTuple):
    """A file to write. `key` changes whenever its bytes would.

    `make` may be run in another process. If a file is made from a `source`, a failure is only a warning about that.
    Files that share the work of making them name the same `batch`, and are then made by the same process.
    """

    key: str
    make: Callable[[], bytes]
    source: str = ""
    batch: str = ""


#: Artifacts to make one after another, each with the paths that it is written to.
_Batch = list[tuple[list[str], Artifact]]


def ready(content: bytes | str) -> Artifact:
    data = content.encode() if isinstance(content, str) else content
    return Artifact(digest(data), partial(bytes, data))


IGNORE = ready("# Only the players' site is safe to commit.\n/*\n!/.gitignore\n!/players/\n")


class Output:
    """`notes` is whatever the caller wants back next time.

    The manifest only names our files, so that the same input gives the same folder. Each one's key, size and time
    are in the cache, without which they are all written again.
    """

    def __init__(self, folder: Path, purpose: str) -> None:
        self.folder, self._purpose = folder, purpose
        self.notes: dict[str, Any] = {}
        self.files: dict[str, list[Any]] = {}
        self._manifest, self._stamps = b"", f"output-{digest(os.path.realpath(folder))}"
        if not (folder / MANIFEST).exists():
            return
        try:
            self._manifest = (folder / MANIFEST).read_bytes()
            stored, stamps = json.loads(self._manifest), json.loads(cache_read(self._stamps) or "{}")
            self.notes, self.files = (
                dict(stored["notes"]),
                {str(path): stamps.get(path, []) for path in stored["files"]},
            )
            made_by = stored["purpose"]
        except (ValueError, KeyError, TypeError, AttributeError):
            fault = "this list of built files is damaged"
            remedy = "move out anything of yours, and delete its folder"
            raise Refusal(Problem(fault, str(folder / MANIFEST), remedy=remedy)) from None
        if made_by != purpose:
            raise Refusal(
                Problem(f"this folder holds a {made_by}, not a {purpose}", str(folder), remedy="choose another --out")
            )

    def replace(
        self, scopes: tuple[str, ...], wanted: Mapping[str, Artifact], progress: Progress = unseen
    ) -> list[Problem]:
        """Make our files under these path prefixes exactly the wanted ones.

        A file that another program holds open is left as it is, and the rest are still written. That is a problem
        if it is one of the GM's printouts, and otherwise a refusal, since the old file may hold what is now secret.
        """
        stale = [path for path in self.files if path.startswith(scopes) and path not in wanted]
        changed = {path: artifact for path, artifact in wanted.items() if not self.is_current(path, artifact.key)}
        self._stay_inside([*stale, *changed])
        if not stale and not changed:
            self._save()
            return []
        # Old files go first, since they may hold what is now secret; only the GM's PDFs wait to be replaced.
        held = [path for path in stale if not self._remove(path)]
        for path in changed:
            if path not in self.files and os.path.lexists(f"{self.folder}/{path}"):
                fault = "this file is not Gamerunner's, and is in the way"
                raise Refusal(Problem(fault, f"{self.folder}/{path}", remedy="move it"))
        held += [path for path in changed if path in self.files and not _is_printout(path) and not self._unlink(path)]
        # Each new file is listed before it exists.
        self.files |= {path: [] for path in changed}
        self._save()
        problems = self._write_all({path: changed[path] for path in changed if path not in held}, held, progress)
        self._save()
        cache_write(self._stamps, json.dumps(self.files).encode())
        fault, remedy = "this file cannot be replaced", "close it in any program that has it open, and try again"
        problems += [Problem(fault, f"{self.folder}/{path}", remedy=remedy, code="file-in-use") for path in held]
        if not all(map(_is_printout, held)):
            raise Refusal(*problems)
        return list(dict.fromkeys(problems))

    def _write_all(self, artifacts: Mapping[str, Artifact], held: list[str], progress: Progress) -> list[Problem]:
        """Adds to `held` the files that could not be replaced."""
        for parent in {path.rpartition("/")[0] for path in artifacts}:
            os.makedirs(f"{self.folder}/{parent}", exist_ok=True)
        problems, done = [], 0
        batches = _in_batches(artifacts)
        jobs = [(str(self.folder), batch) for batch in batches]
        written = spread(_write_batch, jobs, per_worker=3, afresh=len(artifacts) > _TOO_MANY_FILES_TO_FORK)
        for batch, results in zip(batches, written, strict=True):
            for (paths, artifact), result in zip(batch, results, strict=True):
                if isinstance(result, Problem):
                    problems.append(result)
                    for path in paths:
                        self._remove(path)
                else:
                    stamps = dict(zip(paths, result, strict=True))
                    self.files |= {path: [artifact.key, *stamp] for path, stamp in stamps.items() if stamp}
                    held += [path for path, stamp in stamps.items() if not stamp]
                done += len(paths)
            progress("Writing", done, len(artifacts))
        return problems

    def _stay_inside(self, paths: list[str]) -> None:
        """A manifest may have come with a download, and a folder may have been swapped for a link."""
        root = os.path.realpath(self.folder)
        for parent in {path.replace("\\", "/").rpartition("/")[0] for path in paths}:
            place = os.path.join(root, *parent.split("/")) if parent else root
            if ":" in parent or parent.startswith("/") or os.path.realpath(place) != place:
                fault = "this leads out of the output folder"
                remedy = "remove the link, or choose another --out"
                raise Refusal(Problem(fault, f"{self.folder}/{parent}", remedy=remedy))

    def is_current(self, path: str, key: str) -> bool:
        if (entry := self.files.get(path)) and entry[0] == key:
            with suppress(OSError):
                found = os.lstat(f"{self.folder}/{path}")
                return entry[1:] == [found.st_size, found.st_mtime_ns]
        return False

    def _unlink(self, path: str) -> bool:
        """False if the file is held open, which on Windows keeps it from being deleted."""
        try:
            (self.folder / path).unlink(missing_ok=True)
        except PermissionError:
            return False
        return True

    def _remove(self, path: str) -> bool:
        """Deletes a file and any folders that this leaves empty, and forgets it."""
        if not self._unlink(path):
            return False
        del self.files[path]
        with suppress(OSError):
            for parent in Path(path).parents[:-1]:
                (self.folder / parent).rmdir()
        return True

    def _save(self) -> None:
        stored = {"purpose": self._purpose, "notes": self.notes, "files": sorted(self.files)}
        if (manifest := json.dumps(stored, sort_keys=True).encode()) != self._manifest:
            write_whole(self.folder / MANIFEST, manifest)
            self._manifest = manifest


def _is_printout(path: str) -> bool:
    return path.startswith(("print/", "prep/")) and path.endswith(".pdf")


def _in_batches(artifacts: Mapping[str, Artifact]) -> list[_Batch]:
    """Files with the same key are made once. One that has a source, such as a photograph, is a batch by itself.

    Slow batches come early, so that the workers finish together. One batch of pages goes before them, so that
    only its worker compiles the templates.
    """
    alike: dict[str, list[str]] = {}
    for path, artifact in artifacts.items():
        alike.setdefault(artifact.key, []).append(path)
    batches: dict[str | int, _Batch] = {}
    for number, paths in enumerate(alike.values()):
        artifact = artifacts[paths[0]]
        batches.setdefault(artifact.batch or artifact.source or number // _FILES_IN_A_BATCH, []).append(
            (paths, artifact)
        )
    plain = [batch for name, batch in batches.items() if isinstance(name, int)]
    return [*plain[:1], *(batch for name, batch in batches.items() if isinstance(name, str)), *plain[1:]]


def _write_batch(folder: str, batch: _Batch) -> list[list[tuple[int, int] | None] | Problem]:
    return [_write([f"{folder}/{path}" for path in paths], artifact) for paths, artifact in batch]


def _write(files: list[str], artifact: Artifact) -> list[tuple[int, int] | None] | Problem:
    """Make an artifact once, and write it to each file."""
    try:
        data = artifact.make()
    except (Refusal, OSError) as error:
        if not artifact.source:
            raise
        return Problem(str(error), artifact.source, warning=True)
    return [_write_file(file, data) for file in files]


def _write_file(file: str, data: bytes) -> tuple[int, int] | None:
    """The new file's size and time, or None if an old PDF is held open."""
    if file.endswith(".pdf") and not os.path.islink(file):
        try:
            write_whole(Path(file), data)
        except PermissionError:
            if os.path.exists(file):
                return None
            raise
    else:
        with open(file, "xb") as target:
            target.write(data)
    found = os.lstat(file)
    return found.st_size, found.st_mtime_ns


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, ends with its process however that ends, and is quick to import."""
    try:
        with closing(sqlite3.connect(folder / _LOCK, timeout=3600)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        fault = f"cannot lock this folder ({error})"
        raise Refusal(Problem(fault, str(folder), remedy="check its space and permissions")) from None


@contextmanager
def output_folder(folder: Path, campaign: Path, purpose: str) -> Iterator[Output]:
    """Claim a folder that is new, empty or ours, waiting for any other run that is writing to it."""
    if campaign.is_relative_to(folder.resolve()):
        raise Refusal(
            Problem("this folder holds the campaign itself", str(folder), remedy="choose a new folder for --out")
        )
    names = os.listdir(folder) if folder.exists() else []
    theirs = [name for name in names if name not in _LITTER and not name.startswith(".gamerunner-")]
    if theirs and MANIFEST not in names:
        fault = f"this folder holds files that Gamerunner did not write, such as {min(theirs)}"
        remedy = "choose a new one with --out"
        raise Refusal(Problem(fault, str(folder), remedy=remedy))
    folder.mkdir(parents=True, exist_ok=True)
    with _locked(folder):
        for place in ("", "*/", "*/sheets/"):
            for litter in list(folder.glob(f"{place}.gamerunner-*.tmp")):
                litter.unlink()
        yield Output(folder, purpose)
