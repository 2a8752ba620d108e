"""Remembering results between runs, by a digest of what they came from."""

import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, TypeVar

from generator.progress import Progress, unseen
from generator.shelf import Bytes, Shelf
from generator.workers import can_fork, spread

T = TypeVar("T")
#: The arguments of each job, by its key.
Jobs = Mapping[str, tuple[Any, ...]]
Spread = Callable[[Callable[..., bytes], Sequence[tuple[Any, ...]], int], Iterator[bytes]]
_JOBS_WORTH_A_FORK, _JOBS_WORTH_A_SPAWN = 20, 100


def digest(*parts: str | bytes) -> str:
    encoded = [part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass") for part in parts]
    return sha256(b"\0".join([*encoded, b""])).hexdigest()[:32]


@cache
def code_version() -> str:
    """Changes whenever Gamerunner's code or templates do, or a library is installed beside it."""
    import pyromark

    stamps = [sys.version, os.stat(Path(pyromark.__file__).parent.parent).st_mtime_ns]
    for package in (os.path.dirname(__file__), import_module("generator.templates").__path__[0]):
        for folder, folders, files in os.walk(package):
            folders[:] = sorted(set(folders) - {"__pycache__", "content"})
            stamps += [(name, os.stat(f"{folder}/{name}").st_mtime_ns) for name in sorted(files)]
    return digest(repr(stamps))


def cache_folder() -> Path:
    """Never inside a campaign, which may be a download."""
    if chosen := os.environ.get("GAMERUNNER_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("gamerunner")


def cache_read(name: str, version: str = "") -> bytes | None:
    """What was kept under a name, unless it is missing, damaged or of another version."""
    try:
        with open(cache_folder() / name, "rb", buffering=0) as file:
            check, data = file.read(4), file.read()
    except OSError:
        return None
    return data if data and check == zlib.crc32(data, zlib.crc32(version.encode())).to_bytes(4) else None


def cache_write(name: str, data: bytes | Iterable[Bytes], version: str = "") -> None:
    """A cache that cannot be written only makes the next run slower. It holds secrets, so only its owner reads it."""
    check = zlib.crc32(version.encode())
    with suppress(OSError):
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
        with open(cache_folder() / name, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.seek(4)
            for part in [data] if isinstance(data, bytes) else data:
                file.write(part)
                check = zlib.crc32(part, check)
            file.seek(0)
            file.write(check.to_bytes(4))


def _joined(entries: Iterable[tuple[str, Bytes]]) -> Iterator[Bytes]:
    """The parts of a file that holds many entries: each one, then their keys and sizes, and where those start."""
    sizes = {}
    for key, entry in entries:
        sizes[key] = len(entry)
        yield entry
    yield pickle.dumps(sizes) + sum(sizes.values()).to_bytes(8)


def _split(data: bytes) -> dict[str, Bytes]:
    """The entries that were `_joined`, without a copy of any."""
    view = memoryview(data)
    sizes: dict[str, int] = pickle.loads(view[int.from_bytes(view[-8:]) :])
    places = accumulate(sizes.values(), initial=0)
    return {key: view[start:end] for key, (start, end) in zip(sizes, pairwise(places), strict=True)}


def _packed_result(function: Callable[..., Any], *job: Any) -> bytes:
    return pickle.dumps(function(*job), pickle.HIGHEST_PROTOCOL)


class Memo:
    """Results by the content that they came from. With a name, they are kept between runs.

    Each is pickled once, by the worker that made it, and is unpickled only when it is asked for.
    """

    def __init__(self, name: str = "", progress: Progress = unseen) -> None:
        self.progress = progress
        self._file = f"memo-{digest(name)}" if name else ""
        data = cache_read(self._file, code_version()) if name else None
        self._packed = Shelf(_split(data) if data else {})
        self._known: dict[str, Any] = {}
        self._used: set[str] = set()
        self._news = 0

    def prepare(self, doing: str, function: Callable[..., Any], jobs: Jobs) -> None:
        """Does the jobs whose keys are not known yet. A key stands for everything that the result depends on."""
        self._used.update(jobs)
        missing = {key: job for key, job in jobs.items() if key not in self._packed and key not in self._known}
        self.work_out(doing, function, missing)

    def map(self, doing: str, function: Callable[..., T], jobs: Jobs) -> dict[str, T]:
        """The result of each job, by its key."""
        self.prepare(doing, function, jobs)
        return {key: self.recall(key) for key in jobs}

    def work_out(self, doing: str, function: Callable[..., Any], jobs: Jobs, run: Spread = spread) -> None:
        """Does every job, and keeps its result in place of whatever its key had."""
        per_worker = _JOBS_WORTH_A_FORK if can_fork() else _JOBS_WORTH_A_SPAWN
        results = run(partial(_packed_result, function), list(jobs.values()), per_worker)
        for done, (key, packed) in enumerate(zip(jobs, results, strict=True), 1):
            self._packed[key] = packed
            self._known.pop(key, None)
            self.progress(doing, done, len(jobs))
        self._used.update(jobs)
        self._news += len(jobs)

    def recall(self, key: str) -> Any:
        """What was kept under a key, or None. The caller checks that it still holds."""
        if key not in self._known:
            if key not in self._packed:
                return None
            self._known[key] = pickle.loads(self._packed[key])
        self._used.add(key)
        return self._known[key]

    def copy_of(self, key: str) -> Any:
        """A result that was prepared, without holding on to it. It takes less memory while it is pickled."""
        return self._known[key] if key in self._known else pickle.loads(self._packed[key])

    def keep(self, key: str, value: Any) -> None:
        self._known[key] = value
        self._packed.pop(key, None)
        self._used.add(key)
        self._news += 1

    def finish(self, keep: bool = True) -> None:
        """Forget what this run did not use. Writing it all out costs more than redoing a few jobs next time."""
        used, known, packed = self._used, self._known, self._packed
        if keep and self._file and self._news > min(24, len(used) // 20):
            every = ((key, packed.get(key) or pickle.dumps(known[key], pickle.HIGHEST_PROTOCOL)) for key in used)
            cache_write(self._file, _joined(every), code_version())
            self._news = 0
        self._known = {key: known[key] for key in used if key in known}
        for key in [key for key in packed if key not in used or key in known]:
            del packed[key]
        self._used = set()
