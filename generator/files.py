"""Writing files so that a failure never leaves half of one."""

import os
import re
from pathlib import Path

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


def not_a_device(name: str) -> str:
    """Windows keeps names such as `con` and `aux` for itself."""
    return _DEVICE.sub(r"\1-", name, count=1) if _DEVICE.match(name) else name


def file_stem(title: str) -> str:
    """A title as a file name that every system allows, and that a wikilink can hold."""
    stem = " ".join(_FORBIDDEN.sub(" ", title).split()).encode()[:120].decode(errors="ignore")
    return not_a_device(stem.strip(". _") or "Untitled")
