"""Remembering results between runs, by a digest of what they came from."""

import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from generator.progress import Progress, unseen
from generator.workers import spread

T = TypeVar("T")


def digest(*parts: str | bytes) -> str:
    hasher = sha256()
    for part in parts:
        hasher.update(part if isinstance(part, bytes) else part.encode(errors="surrogatepass"))
        hasher.update(b"\0")
    return hasher.hexdigest()[:32]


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
    return data if data and check == _checksum(data, version) else None


def _checksum(data: bytes, version: str) -> bytes:
    return zlib.crc32(data, zlib.crc32(version.encode())).to_bytes(4)


def cache_write(name: str, data: bytes, version: str = "") -> None:
    """A cache that cannot be written only makes the next run slower. It holds secrets, so only its owner reads it."""
    with suppress(OSError):
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
        with open(cache_folder() / name, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(_checksum(data, version))
            file.write(data)


class Memo:
    """Results by the content that they came from. With a name, they are kept between runs."""

    def __init__(self, name: str = "", progress: Progress = unseen) -> None:
        self.progress = progress
        self._file = f"memo-{digest(name)}" if name else ""
        self._known: dict[str, Any] = {}
        self._used: dict[str, Any] = {}
        self._news = 0
        if self._file and (data := cache_read(self._file, code_version())):
            self._known = pickle.loads(data)

    def map(self, doing: str, function: Callable[..., T], jobs: dict[str, tuple[Any, ...]]) -> dict[str, T]:
        """The result of each job, by its key. A key stands for everything that the result depends on."""
        missing = [key for key in jobs if key not in self._known]
        for done, result in enumerate(spread(function, [jobs[key] for key in missing], per_worker=60)):
            self._known[missing[done]] = result
            self.progress(doing, done + 1, len(missing))
        self._news += len(missing)
        results = {key: self._known[key] for key in jobs}
        self._used |= results
        return results

    def recall(self, key: str) -> Any:
        """What was kept under a key, or None. The caller checks that it still holds."""
        if key in self._known:
            self._used[key] = self._known[key]
        return self._known.get(key)

    def keep(self, key: str, value: Any) -> None:
        self._known[key] = self._used[key] = value
        self._news += 1

    def finish(self, keep: bool = True) -> None:
        """Forget what this run did not use. Writing it all out costs more than redoing a few jobs next time."""
        if keep and self._file and self._news > min(24, len(self._used) // 20):
            cache_write(self._file, pickle.dumps(self._used, pickle.HIGHEST_PROTOCOL), code_version())
            self._news = 0
        self._known, self._used = self._used, {}
