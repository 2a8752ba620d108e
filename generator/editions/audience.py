"""Who is looking, and which names sound secret."""

import re
from functools import lru_cache
from typing import NamedTuple

from generator.campaign.settings import Settings
from generator.words import fold, listed

GM_KINDS = ("villain", "npc", "hand", "adventure", "prop", "scheme", "table", "prep")
TAG = r"#(?<![^\s*>,]#)([\w/-]*[^\W\d][\w/-]*)"
_SECRET_NAME = re.compile(
    r"\b[gd]\.?m(?:s|notes?|only)?\b|(?<!\bof )\bsecrets\b(?! of\b)|^(?:secret|spoilers?)$"
    r"|\b(?:secret|private) (?:notes|stuff)\b|\bnotes for the (?:keeper|referee|game ?master)\b"
    r"|\b(?:keeper|referee|(?:game|dungeon) ?master)(?:['’]?s['’]?)? (?:notes?|only)\b"
)
_SECRET_CALLOUTS = ("keeper", "private", "hidden")


class Condition(NamedTuple):
    """What makes a secret known: a game session, being one of some characters, or both. With neither, nothing."""

    session: int | None = None
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        who = f"for {listed(self.names)}" if self.names else ""
        when = f"from session {self.session}" if self.session is not None else ""
        return " ".join(filter(None, ("revealed" if who or when else "GM only", who, when)))


class Audience(NamedTuple):
    """The GM, all the players, or one character, who answers to any of `names`."""

    gm: bool = False
    session: int | None = None
    names: frozenset[str] = frozenset()

    def meets(self, condition: Condition) -> bool:
        if self.gm or condition == Condition():
            return self.gm
        in_time = condition.session is None or (self.session is not None and self.session >= condition.session)
        return in_time and (not condition.names or not self.names.isdisjoint(map(fold, condition.names)))


GM = Audience(gm=True)


@lru_cache(maxsize=4096)
def sounds_secret(name: str) -> bool:
    """A guess from a heading or a name. When unsure, it hides."""
    return bool(_SECRET_NAME.search(fold(re.sub(r"[_*=`~-]", " ", name)).strip(" :.")))


def is_secret_callout(callout_type: str) -> bool:
    kind = callout_type.partition("|")[0].strip().lower()
    return kind in _SECRET_CALLOUTS or sounds_secret(kind)


def secret_folder(path: str, settings: Settings) -> str:
    """The first folder of a path whose name keeps it from players."""
    for folder in path.split("/")[:-1]:
        bare = re.sub(r"^[\W\d_]+|[\W_]+$", "", fold(folder))
        hides = (
            (folder.startswith(("_", ".")) and folder != "..") or bare in ("private", "secret") or sounds_secret(folder)
        )
        if hides and fold(folder) not in (fold(name.strip("/")) for name in settings.public_folders):
            return folder
    return ""


def file_is_public(path: str, settings: Settings) -> bool:
    return not secret_folder(path, settings) and not sounds_secret(path.rpartition("/")[2].rpartition(".")[0])
