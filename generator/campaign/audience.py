"""Who is looking, and whether a whole note or file is for them."""

import re
from functools import lru_cache
from typing import NamedTuple

from generator.campaign.blocks import without_code
from generator.campaign.notes import Note
from generator.campaign.settings import Settings
from generator.problems import Problem, Refusal
from generator.systems import game_named, game_names
from generator.words import fold, listed

GM_KINDS = ("villain", "npc", "hand", "adventure", "prop", "scheme", "table", "prep")
TAG = r"#(?<![^\s*>]#)([\w/-]*[^\W\d][\w/-]*)"
_TRUE, _FALSE = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")
_SECRET_TAGS = ("gm", "dm", "secret", "secrets", "private", "gm-only", "dm-only")
_SECRET_NAME = re.compile(
    r"\b[gd]\.?m(?:s|notes?|only)?\b|(?<!\bof )\bsecrets\b(?! of\b)|^(?:secret|spoilers?)$"
    r"|\b(?:keeper|referee|(?:game|dungeon) ?master)(?:['’]?s['’]?)? (?:notes?|only)\b"
)
_STRAY_FIELD = re.compile(
    r"(?im)^(?:audience: *(?:gm|dm|\[)|reveal: *\d+ *$|(?:private|secret|draft) *(?:::?|=) *true"
    r"|(?:dg-)?publish(?:ed)?: *false)"
)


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


class Access(NamedTuple):
    """`barred` says why no player ever sees a note. Otherwise a `condition`, if any, says who does and when."""

    barred: str = ""
    condition: Condition | None = None

    def allows(self, audience: Audience) -> bool:
        return audience.gm or not (self.barred or (self.condition and not audience.meets(self.condition)))

    def __str__(self) -> str:
        return self.barred or str(self.condition or "")


@lru_cache(maxsize=4096)
def sounds_secret(name: str) -> bool:
    """A guess from a heading or a name. When unsure, it hides."""
    return bool(_SECRET_NAME.search(fold(re.sub(r"[_*=`~-]", " ", name)).strip(" :.")))


def secret_folder(path: str, settings: Settings) -> str:
    """The first folder of a path whose name keeps it from players."""
    for folder in path.split("/")[:-1]:
        bare = re.sub(r"^[\W\d_]+|[\W_]+$", "", fold(folder))
        hides = folder.startswith("_") or bare in ("private", "secret") or sounds_secret(folder)
        if hides and fold(folder) not in (fold(name.strip("/")) for name in settings.public_folders):
            return folder
    return ""


def file_is_public(path: str, settings: Settings) -> bool:
    return not secret_folder(path, settings) and not sounds_secret(path.rpartition("/")[2].rpartition(".")[0])


def tags_of(note: Note, text: str) -> list[str]:
    """Those in the front matter, then those in some of its text."""
    typed = [tag.lstrip("#") for tags in note.texts("tags", "tag") for tag in re.split(r"\s+#", tags)]
    inline = re.findall(TAG, without_code(text)) if "#" in text and re.search(TAG, text) else []
    return list(dict.fromkeys(filter(None, map(fold, typed + inline))))


def opts_in(note: Note) -> bool:
    return any(note.text(key).lower() in _TRUE for key in ("publish", "dg-publish"))


def access_to(note: Note, settings: Settings) -> Access:
    """Where markers disagree, the strictest wins. A marker that cannot be read is refused."""
    stray = _STRAY_FIELD.search(note.body, 0, 2000) if ":" in note.body or "=" in note.body else None
    if stray and _STRAY_FIELD.search(without_code(note.body), 0, 2000):
        line = note.body_line + note.body.count("\n", 0, stray.start())
        raise Refusal(
            Problem("this marker is outside the front matter; put it at the top, between lines of ---", note.path, line)
        )
    names = note.texts("audience")
    everyone = [fold(name) for name in names] in (["players"], ["player"])
    if isinstance(note.fields.get("audience"), dict):
        raise Refusal(note.problem("audience", "this is no audience; write gm, players or a list of characters"))
    session = None
    if note.fields.get("reveal", "") != "":
        if not re.fullmatch(r"[0-9]{1,6}", note.text("reveal")):
            raise Refusal(note.problem("reveal", "reveal needs the number of a game session, as in reveal: 7"))
        session = int(note.text("reveal"))
    characters = () if everyone else tuple(name for name in names if fold(name) not in ("gm", "dm"))
    if barred := _barred(note, settings, everyone) or (names and not everyone and not characters and "audience: gm"):
        return Access(barred)
    if characters or session is not None:
        return Access(condition=Condition(session, characters))
    return Access(f"kind: {note.kind}" if not everyone and _is_gm_kind(note, settings) else "")


def _barred(note: Note, settings: Settings, everyone: bool) -> str:
    for key, value in note.fields.items():
        said = value.strip().lower() if isinstance(value, str) else "…"
        if (
            (key in ("draft", "private") and said not in (*_FALSE, ""))
            or (key in ("secret", "hidden", "gm", "gm-only", "gm_only", "dm-only") and said in _TRUE)
            or (key in ("publish", "published", "dg-publish") and said in _FALSE)
            or (key.startswith(("aud", "visib")) and key != "audience" and said.replace("_", "-") in _SECRET_TAGS)
        ):
            return f"{key}: {said}"
    for tag in tags_of(note, note.body):
        if any(word.partition("/")[0] in _SECRET_TAGS for word in tag.split()):
            return f"tagged {tag}"
    if folder := secret_folder(note.path, settings):
        return f"in the folder {folder}"
    if not everyone and (sounds_secret(note.stem) or sounds_secret(note.text("title"))):
        return "its name sounds secret"
    return ""


def _is_gm_kind(note: Note, settings: Settings) -> bool:
    system = note.text("system").lower() or settings.system
    misspelt = any(sorted(note.kind.removesuffix("s")) == sorted(kind) for kind in GM_KINDS)  # `villian`, `npcs`.
    return misspelt or bool(note.kind and system in game_names() and note.kind in game_named(system).kinds)
