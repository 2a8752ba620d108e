"""Front matter and tags that hide a whole note, and the slips that were probably meant to."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from generator.editions.audience import GM_KINDS, TAG, Audience
from generator.editions.labels import Verdict, is_surely_a_label, judge, sounds_secret
from generator.editions.markers.search import find_secrets
from generator.problems import Problem, Refusal
from generator.text.blocks import without_code
from generator.text.notes import Note
from generator.words import fold

TRUE, FALSE = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")
_HIDE_IF_TRUE = ("draft", "private", "secret", "hidden", "gm", "gm-only", "gm_only", "dm-only")
_HIDE_IF_FALSE = ("publish", "published", "dg-publish")
#: Other tools' keys, and other words for ours.
_LIKE_TRUE = (
    "hide",
    "dg-hide",
    "unlisted",
    "unpublished",
    "exclude",
    "excluded",
    "no-publish",
    "nopublish",
    "restricted",
)
_LIKE_FALSE = (
    *("public", "visible", "share", "shared", "show", "revealed", "players", "player", "for-players"),
    *("player-visible", "players-visible", "visible-to-players", "player-facing", "player-safe", "player-known"),
    *("known-to-players", "show-to-players", "show-players", "player-access", "discovered"),
)
_LIKE_AUDIENCE = ("visible", "visible-to", "access", "privacy", "status", "readers", "for", "permission", "permissions")
#: These say what sort of note it is, so only a value such as "GM notes" hides it.
_SORTS = ("type", "category", "cssclass", "cssclasses")
#: Each key as it is known when it is typed `playerVisible` or `is_secret`.
_RUN_TOGETHER = {
    f"{start}{key.replace('-', '')}": key
    for key in (*_HIDE_IF_TRUE, *_HIDE_IF_FALSE, *_LIKE_TRUE, *_LIKE_FALSE)
    for start in ("", "is")
    if "_" not in key
}
_LIKE_VISIBILITY = ("aud", "visib", "visab")
#: These are one letter from a kind of ours, but are meant as they are.
_OTHER_KINDS = (
    "pc",
    "land",
    "band",
    "sand",
    "wand",
    "crop",
    "drop",
    "fable",
    "cable",
    "stable",
    "tablet",
    "rules",
    "dunes",
    "cove",
    "love",
    "movie",
    "tunes",
    "schema",
)
_QUOTES = "\"'“”‘’„«» "

_SECRET_WORD = r"(?:[gd]m(?:[-_](?:only|notes?))?|secrets?|private)"
_STRAY_FIELD = re.compile(
    r"(?m)^(?:(?i:(?:audience|visibility) *::? *[\"“]?(?:gm|dm|hidden|private)[\"”]?"
    r"|(?:private|secret|draft|hidden|[gd]m(?:.only)?) *(?:::?|=) *true|(?:dg-)?publish(?:ed)? *(?:::?|=) *false)"
    rf"|audience: *\[.*|\Aaudience:.*|reveal: *[0-9]+|kind: *(?:character|{'|'.join(GM_KINDS)})"
    rf"|tags:.*\b{_SECRET_WORD}\b.*) *$"
)
# YAML takes `tags: #gm` for a comment, and Obsidian's users hide a note's tags as `%% #gm %%`.
_TAG_LINES = re.compile(r"(?im)^tags?:.*(?:\n[ \t-].*)*")
_COMMENTED_TAGS = re.compile(r"%%\s*((?:#[\w/-]+[\s,]*+)+)%%")


class Bar(NamedTuple):
    """Why players do not get a note. A `warning` says what a slip was taken for."""

    reason: str
    warning: Problem | None = None


@lru_cache(maxsize=4096)
def is_one_slip_from(typed: str, word: str) -> bool:
    """Whether they are the same but for one letter added, lost, changed or swapped with the next."""
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    one, other = typed[same:], word[same:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return one[1:] in (other, other[1:]) or one == other[1:] or swapped


def tags_of(note: Note, text: str) -> list[str]:
    """Those in the front matter, then those in some of its text."""
    typed = [tag.lstrip("#") for tags in note.texts("tags", "tag") for tag in re.split(r"\s+#", tags)]
    inline = re.findall(TAG, without_code(text)) if "#" in text and re.search(TAG, text) else []
    return list(dict.fromkeys(filter(None, map(fold, typed + inline))))


def _open_text(body: str) -> str:
    """What is typed inside a secret must not decide whether players see the rest."""
    return find_secrets(body, Audience()).public


def secret_tag(note: Note) -> tuple[str, Verdict]:
    """The note's tag that sounds most secret. `gm/plots` is as plain as `gm`, and `npc/secret` is only a guess."""

    def verdict(tag: str) -> Verdict:
        first, _, rest = tag.partition("/")
        verdict = max(map(judge, first.split()), default=Verdict.PUBLIC)
        return verdict or (Verdict.MENTION if "/" not in rest and judge(rest) >= Verdict.GM else Verdict.PUBLIC)

    may_be_inline = "#" in note.body and any(map(verdict, re.findall(r"#([\w/-]+)", note.body)))
    tags = tags_of(note, _open_text(note.body) if may_be_inline else "")
    aside = [*_TAG_LINES.findall(note.head), *(_COMMENTED_TAGS.findall(note.body) if may_be_inline else ())]
    tags += [tag for text in aside for tag in re.findall(r"#([\w/-]+)", text)]
    return max(((tag, verdict(tag)) for tag in tags), key=lambda pair: pair[1], default=("", Verdict.PUBLIC))


def stray_field(note: Note) -> Bar | None:
    """One of our fields outside the front matter, which would otherwise be published as text."""
    body = note.body.lstrip()
    stray = _STRAY_FIELD.search(body, 0, 2000) if ":" in body or "=" in body else None
    if not stray:
        return None
    # `secret:: true` is itself a secret field, and so is not in the open text.
    opens_the_note = stray[0].lower().endswith("true") and not re.search(r"[%<>`]|\n\n", body[: stray.start()].strip())
    open_text = without_code(_open_text(body.replace("\n---", "\n\n---")))
    if not opens_the_note and not _STRAY_FIELD.search(open_text, 0, 2000):
        return None
    line = note.body_line + note.body.count("\n", 0, len(note.body) - len(body) + stray.start())
    remedy = "put it at the very top, between two lines of ---"
    if re.search(r"(?m)^(?:---|\+\+\+)", body[: stray.start()]):
        raise Refusal(Problem("this field is outside the front matter", note.path, line, remedy=remedy))
    fault = f"'{stray[0].strip()}' was taken for front matter, so players do not get this note"
    return Bar(stray[0].strip(), Problem(fault, note.path, line, True, remedy, "near-miss"))


def barring_field(note: Note, gm_kinds: Collection[str]) -> Bar | None:
    """The first field that keeps a note from all players."""
    slips = []
    for key, value in (field for field in note.fields.items() if _may_hide(field[0])):
        said = note.text(key).lower() or ("…" if value else "")
        if (
            (key in ("draft", "private") and said not in (*FALSE, ""))
            or (key in _HIDE_IF_TRUE and said in TRUE)
            or (key in _HIDE_IF_FALSE and said in FALSE)
            or (key == "visibility" and said in ("gm", "dm"))
        ):
            return Bar(f"{key}: {said}")
        if key == "password" and said:
            fault = "this note has a password, which a website cannot keep, so players do not get it"
            remedy = "remove the password to publish it"
            return Bar("it has a password", note.problem(key, fault, True, remedy, "near-miss"))
        slips += [(key, meant) for meant in _meanings(note, key, gm_kinds)] if said else []
    is_stated = not note.fields.keys().isdisjoint(("audience", "reveal", "revealed_to"))
    for key in (key for key in _SORTS if key in note.fields and not is_stated):
        slips += [(key, "audience: gm") for value in note.texts(key) if judge(value) and is_surely_a_label(value)]
    for key, meant in slips:
        typed = f"{key}: {', '.join(note.texts(key))[:40]}"
        fault = f"'{typed}' was taken for '{meant}', so players do not get this note"
        return Bar(
            typed, note.problem(key, fault, True, f"write {meant} if you mean that, or else change it", "near-miss")
        )
    return None


def _as_ours(key: str) -> str:
    key = re.sub(r"[\s_]+", "-", key.strip(_QUOTES))
    return _RUN_TOGETHER.get(key.replace("-", ""), key)


@lru_cache(maxsize=4096)
def _may_hide(typed_key: str) -> bool:
    """Whether some value of this key could hide a note. Most keys of a real vault are nothing like ours."""
    key, ours = _as_ours(typed_key), (*_HIDE_IF_TRUE, *_HIDE_IF_FALSE, "audience", "reveal", "revealed", "tags", "kind")
    return (
        key in (*_LIKE_TRUE, *_LIKE_FALSE, *_LIKE_AUDIENCE, "password")
        or key.startswith(_LIKE_VISIBILITY)
        or any(is_one_slip_from(key, our) for our in ours)
        or sounds_secret(key)
    )


def _meanings(note: Note, typed_key: str, gm_kinds: Collection[str]) -> Iterator[str]:
    """What a field that is not quite one of ours was probably meant to be."""
    key = _as_ours(typed_key)
    values = [value.lower().strip(_QUOTES + ".!") for value in note.texts(typed_key)[:20]]
    said = values[0] if len(values) == 1 else ""

    def is_like(*ours: str) -> bool:
        return any(key == our or (len(our) > 3 and is_one_slip_from(key, our)) for our in ours)

    is_true = said in (*TRUE, "ja", "oui", "si", "sí", "sim", "tak", "да", "x") or is_one_slip_from(said, "true")
    is_true = (is_true and said != "1") or said in ("yse", "yess", "ys")
    is_false = said in (*FALSE, "nein", "non", "não", "nee", "nie", "nej", "нет", "none") or is_one_slip_from(
        said, "false"
    )
    if is_true and (is_like(*_HIDE_IF_TRUE) or key in _LIKE_TRUE or judge(key) >= Verdict.GM):
        yield f"{next((our for our in _HIDE_IF_TRUE if is_like(our)), 'secret')}: true"
    elif (is_false and (is_like(*_HIDE_IF_FALSE) or (key in _LIKE_FALSE and said != "0"))) or (
        key in ("publish", "dg-publish") and note.text(typed_key).lower() not in TRUE
    ):
        yield "publish: false"
    elif (typed_key != "audience" and is_like("audience") and values != ["players"]) or (
        typed_key == "audience" and any(value != value.strip(_QUOTES) for value in note.texts(typed_key))
    ):
        yield "audience: gm"
    elif typed_key not in ("audience", "audience_before") and (
        key in _LIKE_AUDIENCE or key.startswith(_LIKE_VISIBILITY)
    ):
        if any(judge(value) >= Verdict.GM for value in values) and not (key == "status" and said == "hidden"):
            yield "audience: gm"
    elif typed_key != "reveal" and is_like("reveal", "revealed") and said.isdecimal():
        yield f"reveal: {said}"
    elif typed_key not in ("tags", "tag") and is_like("tags") and any(sounds_secret(value) for value in values):
        yield "tags: gm"
    elif is_like("kind") and not (typed_key == "kind" and note.kind in gm_kinds):
        for value in (value for value in values if value not in _OTHER_KINDS):
            near = (
                kind for kind in gm_kinds if is_one_slip_from(value, kind) or sorted(value.rstrip("s")) == sorted(kind)
            )
            yield from (f"kind: {kind}" for kind in near if key == "kind" or value == kind)
