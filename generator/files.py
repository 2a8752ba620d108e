"""Naming files, seeing that one is changed or missing, and writing one so that a failure never leaves half of it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from generator.problems import Problem, Refusal

#: Notepad and TextEdit add these to a name such as `Bo.md`, and the system then often hides them.
ADDED_ENDINGS = (".txt", ".rtf")
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*#^\[\]%\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?= *(\.|$))")


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, keeping its permissions."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".gamerunner-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def stamp(path: Path | str) -> tuple[int, ...]:
    """Changes whenever a file does. It is empty if there is no such file."""
    try:
        found = os.stat(path)
    except OSError:
        return ()
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


def not_a_device(name: str) -> str:
    """Windows keeps names such as `con` and `aux` for itself."""
    return _DEVICE.sub(r"\1-", name, count=1) if _DEVICE.match(name) else name


def file_stem(title: str) -> str:
    """A title as a file name that every system allows, and that a wikilink can hold."""
    stem = " ".join(_FORBIDDEN.sub(" ", title).split()).encode()[:120].decode(errors="ignore")
    return not_a_device(stem.strip(". _") or "Untitled")


def added_ending(path: str) -> Problem:
    name, _, ending = path.rpartition("/")[2].rpartition(".")
    fault = f"this file is not read, because an editor has added .{ending} to its name"
    remedy = f"{'save it as plain text, and ' * (ending.lower() == 'rtf')}rename it to {name}"
    return Problem(fault, path, remedy=remedy, code="added-ending")


def missing(path: Path, what: str = "note") -> Refusal:
    nearest = _nearest(path)
    remedy = f"did you mean '{nearest}'?" if nearest and nearest != path else "check the path"
    return Refusal(Problem(f"there is no such {what}", str(path), remedy=remedy))


def _nearest(path: Path) -> Path | None:
    """The note or folder that a mistyped path is most like. One word of its name will do: `Jak` for `Jack Spencer`."""
    from difflib import get_close_matches

    if os.path.exists(path):
        return path
    if path == path.parent or not (folder := _nearest(path.parent)):
        return None
    beside: list[Path] = []
    with suppress(OSError):
        beside = sorted(entry for entry in folder.iterdir() if entry.suffix.lower() in ("", ".md", ".markdown"))
    whole = {entry.stem.casefold(): entry for entry in beside if not entry.name.startswith(".")}
    names = {word: entry for stem, entry in whole.items() for word in stem.split()} | whole
    near = get_close_matches(path.stem.casefold(), names, n=1)
    return names[near[0]] if near else None
