"""Who may see a whole note."""

import re
from typing import NamedTuple

from generator.campaign.settings import Settings
from generator.editions.audience import GM_KINDS, TAG, Audience, Condition, secret_folder, sounds_secret
from generator.editions.cut import cut
from generator.problems import Problem, Refusal
from generator.text.blocks import without_code
from generator.text.notes import Note
from generator.words import fold

_TRUE, _FALSE = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")
_SECRET_WORD = r"(?:[gd]m(?:[-_](?:only|notes?))?|secrets?|private)"
_SECRET_TAG = re.compile(rf"(?i)(?:^|[\s#]){_SECRET_WORD}(?![\w-])")
_STRAY_FIELD = re.compile(
    rf"(?m)^(?:audience: *(?:gm|dm|\[.*)|reveal: *[0-9]+|(?:private|secret|draft) *(?:::?|=) *true"
    rf"|(?:dg-)?publish(?:ed)?: *false|kind: *(?:character|{'|'.join(GM_KINDS)})|tags:.*\b{_SECRET_WORD}\b.*) *$"
)
# YAML takes `tags: #gm` for a comment, and Obsidian's users hide a note's tags as `%% #gm %%`.
_TAG_LINES = re.compile(r"(?im)^tags?:.*(?:\n[ \t-].*)*")
_COMMENTED_TAGS = re.compile(r"%%\s*((?:#[\w/-]+[\s,]*+)+)%%")


class Access(NamedTuple):
    """`barred` says why no player ever sees a note. Otherwise a `condition`, if any, says who does and when."""

    barred: str = ""
    condition: Condition | None = None

    def allows(self, audience: Audience) -> bool:
        return audience.gm or not (self.barred or (self.condition and not audience.meets(self.condition)))

    def __str__(self) -> str:
        return self.barred or str(self.condition or "")


def tags_of(note: Note, text: str) -> list[str]:
    """Those in the front matter, then those in some of its text."""
    typed = [tag.lstrip("#") for tags in note.texts("tags", "tag") for tag in re.split(r"\s+#", tags)]
    inline = re.findall(TAG, without_code(text)) if "#" in text and re.search(TAG, text) else []
    return list(dict.fromkeys(filter(None, map(fold, typed + inline))))


def opts_in(note: Note) -> bool:
    return any(note.text(key).lower() in _TRUE for key in ("publish", "dg-publish"))


def access_to(note: Note, settings: Settings) -> Access:
    """Where markers disagree, the strictest wins. A marker that cannot be read is refused."""
    _refuse_stray_fields(note)
    names = note.texts("audience")
    everyone = [fold(name) for name in names] in (["players"], ["player"])
    if isinstance(note.fields.get("audience"), dict):
        raise Refusal(
            note.problem("audience", "this is no audience", remedy="write gm, players or a list of characters")
        )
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
    return Access(f"kind: {', '.join(note.texts('kind'))}" if not everyone and _is_gm_kind(note, settings) else "")


def _refuse_stray_fields(note: Note) -> None:
    """Front matter that has slipped from the top would otherwise be published as text."""
    stray = _STRAY_FIELD.search(note.body, 0, 2000) if ":" in note.body or "=" in note.body else None
    if stray and _STRAY_FIELD.search(without_code(_open_text(note.body.replace("\n---", "\n\n---"))), 0, 2000):
        line = note.body_line + note.body.count("\n", 0, stray.start())
        fault = "this field is outside the front matter"
        remedy = "put it at the very top, between two lines of ---"
        raise Refusal(Problem(fault, note.path, line, remedy=remedy))


def _open_text(body: str) -> str:
    """What is typed inside a secret must not decide whether players see the rest."""
    return cut(body, Audience())[0]


def _secret_tag(note: Note) -> str:
    may_be_inline = "#" in note.body and any(_SECRET_TAG.match(tag) for tag in re.findall(TAG, note.body))
    tags = tags_of(note, _open_text(note.body) if may_be_inline else "")
    aside = [
        *_TAG_LINES.findall(note.head),
        *(_COMMENTED_TAGS.findall(note.body) if may_be_inline or "%%#" in note.body else ()),
    ]
    tags += [tag for text in aside for tag in re.findall(r"#([\w/-]+)", text)]
    return next((tag for tag in tags if _SECRET_TAG.search(tag)), "")


def _barred(note: Note, settings: Settings, everyone: bool) -> str:
    for key, value in note.fields.items():
        said = note.text(key).lower() or ("…" if value else "")
        if (
            (key in ("draft", "private") and said not in (*_FALSE, ""))
            or (key in ("secret", "hidden", "gm", "gm-only", "gm_only", "dm-only") and said in _TRUE)
            or (key in ("publish", "published", "dg-publish") and said in _FALSE)
            or (key.startswith(("aud", "visib")) and key != "audience" and _SECRET_TAG.match(said))
        ):
            return f"{key}: {said}"
    if tag := _secret_tag(note):
        return f"tagged {tag}"
    if folder := secret_folder(note.path, settings):
        return f"in the folder {folder}"
    if not everyone and (sounds_secret(note.stem) or sounds_secret(note.text("title"))):
        return "its name sounds secret"
    return ""


def _is_gm_kind(note: Note, settings: Settings) -> bool:
    system = note.text("system").lower() or settings.system
    letters = [sorted(kind.lower().removesuffix("s")) for kind in note.texts("kind")]  # Also `villian` and `npcs`.
    return any(sorted(kind) in letters for kind in GM_KINDS if letters) or bool(
        note.kind and system in settings.games.names and note.kind in settings.games.named(system).kinds
    )
