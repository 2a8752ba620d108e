"""Who may see a whole note."""

import re
from collections.abc import Collection
from typing import NamedTuple

from generator.campaign.settings import Settings
from generator.editions.audience import EVERYONE, GM_KINDS, Audience, Condition, Told, name_key
from generator.editions.folders import hiding_folder
from generator.editions.labels import Verdict, judge, sounds_secret
from generator.editions.markers.front_matter import TRUE, Bar, barring_field, secret_tag, stray_field
from generator.editions.page_parts.fields import PUBLIC_FIELDS
from generator.problems import Problem, Refusal
from generator.text.notes import Note
from generator.words import fold

#: What `gamerunner reveal` writes: who was told in which game session, and the `audience` that it set aside.
TOLD, AUDIENCE_BEFORE = "revealed_to", "audience_before"


class Access(NamedTuple):
    """`barred` says why no player sees a note. Otherwise a `condition`, if any, says who does and when."""

    barred: str = ""
    condition: Condition | None = None
    #: It is barred only because a name sounds secret.
    guess: bool = False
    #: Players would get it even if nothing revealed it, so they may know of the folder that it is in.
    shows_its_folder: bool = False
    warning: Problem | None = None

    def allows(self, audience: Audience) -> bool:
        return audience.gm or not (self.barred or (self.condition and not audience.meets(self.condition)))

    def __str__(self) -> str:
        return self.barred or str(self.condition or "")


def opts_in(note: Note) -> bool:
    return any(note.text(key).lower() in TRUE for key in ("publish", "dg-publish"))


def access_to(note: Note, settings: Settings) -> Access:
    """What the GM states beats a guess, and of two statements the strictest wins. An unreadable one is refused."""
    gm_kinds = _gm_kinds(note, settings)
    tag, tag_verdict = secret_tag(note)
    bar = stray_field(note) or barring_field(note, gm_kinds)
    bar = bar or (Bar(f"tagged {tag}") if tag_verdict >= Verdict.GM else None)
    stated, session, told = _audience(note, "audience"), _planned_session(note), _told(note)
    if bar or stated == ():
        return Access(bar.reason, warning=bar.warning) if bar else Access("audience: gm")
    if stated and EVERYONE not in stated:
        keys = set(map(name_key, stated))
        to_all = [Told(name, one.session) for one in told if one.name == EVERYONE for name in stated]
        told = (*to_all, *(one for one in told if any(_is_part(name_key(one.name), key) for key in keys)))
    audience = _audience(note, AUDIENCE_BEFORE) if stated is None else stated
    folder = hiding_folder(note.path, settings)
    if audience == () or (folder and not folder.guess):
        reason = f"in the private folder {folder.name}" if folder and not folder.guess else "audience: gm"
        if told:
            return Access(condition=Condition(told=told))
        fault = f"players will not get this note, since it is {reason}"
        remedy = "move it, or use `gamerunner reveal`"
        is_planned = audience or (audience is None and session is not None)
        return Access(
            reason,
            warning=note.problem("audience" if audience else "reveal", fault, True, remedy, "overruled")
            if is_planned
            else None,
        )
    everyone = bool(audience and EVERYONE in audience)
    names = () if everyone else audience or ()
    if names or session is not None or (told and not everyone):
        return Access(condition=Condition(session, names, told))
    is_gm_kind = any(kind.lower() in gm_kinds for kind in note.texts("kind"))
    if everyone:
        return Access(shows_its_folder=not folder and not is_gm_kind)
    if is_gm_kind:
        return Access(f"kind: {', '.join(note.texts('kind'))}")
    if folder:
        return Access(f"in the folder {folder.name}", guess=True)
    if sounds_secret(note.stem) or sounds_secret(note.text("title")):
        return Access("its name sounds secret", guess=True)
    return Access(f"tagged {tag}", guess=True) if tag_verdict else Access(shows_its_folder=True)


def _is_part(whole: str, part: str) -> bool:
    return f" {part} " in f" {whole} "


def _audience(note: Note, key: str) -> tuple[str, ...] | None:
    """The characters that a field names, or `EVERYONE`. It is empty for the GM alone, and None if it is not set."""
    if isinstance(note.fields.get(key), dict):
        raise Refusal(note.problem(key, "this is no audience", remedy="write gm, players or a list of characters"))
    names = [EVERYONE if fold(name) in ("players", "player") else name for name in note.texts(key)]
    return tuple(name for name in names if judge(name) < Verdict.GM) if names else None


def _planned_session(note: Note) -> int | None:
    if note.fields.get("reveal", "") == "":
        return None
    if not re.fullmatch(r"[0-9]{1,6}", note.text("reveal")):
        raise Refusal(note.problem("reveal", "reveal needs the number of a game session", remedy="write reveal: 7"))
    return int(note.text("reveal"))


def _told(note: Note) -> tuple[Told, ...]:
    told = note.fields.get(TOLD) or {}
    if not isinstance(told, dict) or not all(re.fullmatch(r"[0-9]{1,6}|now", str(when)) for when in told.values()):
        remedy = f"write it like {TOLD}: {{players: 3}}, or remove it and use `gamerunner reveal`"
        raise Refusal(note.problem(TOLD, "this does not say who was told, and in which game session", remedy=remedy))
    return tuple(Told(name, None if when == "now" else int(when)) for name, when in told.items())


def _gm_kinds(note: Note, settings: Settings) -> Collection[str]:
    """Ours, and those of every game, since a note need not say which game it is for."""
    if "kind" not in note.fields or note.kind in (*GM_KINDS, *filter(None, PUBLIC_FIELDS)):
        return GM_KINDS
    return (*GM_KINDS, *(kind for name in settings.games.names for kind in settings.games.kinds_of(name)))
