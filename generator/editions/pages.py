"""A note as each audience sees it. This is the one place where that is decided."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from generator.campaign.saved import record_of, record_warnings
from generator.campaign.settings import Settings
from generator.editions.access import Access, access_to, opts_in, tags_of
from generator.editions.audience import Audience
from generator.editions.cut import Passage, cut, cut_line, mark
from generator.editions.fields import PUBLIC_FIELDS, players_fields, without_comments
from generator.people.records import public_record
from generator.problems import Problem, Refusal
from generator.systems.contract import PEOPLE, Record
from generator.text.notes import Note, parse_note
from generator.text.plain import plain
from generator.words import fold

_FIRST_HEADING = re.compile(r"\s*+# (.{1,500})(?:\n|\Z)")


class Page(NamedTuple):
    """All that one audience may know of a note.

    `text` is Markdown; the GM's has marks around its secrets, and starts on `line` of the file.
    `hidden` tells the GM why players do not see the page. `revealed` is the latest game session that revealed
    any of it. `aliases` resolve links, and are never shown: one may be a true name.
    """

    path: str
    title: str
    kind: str
    fields: dict[str, Any]
    record: Record | None
    text: str
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    line: int = 1
    hidden: str = ""
    revealed: int | None = None
    #: Where the note really is, if players know it by another `path`. Never show this to them.
    moved_from: str = ""

    @property
    def source(self) -> str:
        """The note's path in the campaign, which is the same in every edition."""
        return self.moved_from or self.path

    @property
    def prose(self) -> str:
        """The text, less a first heading that only repeats the title."""
        heading = _FIRST_HEADING.match(self.text)
        if heading and fold(_title(heading[1])) == fold(self.title):
            return "\n" * heading[0].count("\n") + self.text[heading.end() :]
        return self.text

    def field(self, key: str) -> str:
        value = self.fields.get(key, "")
        return value if isinstance(value, str) else ""


class Reading(NamedTuple):
    """One note, read for several audiences. With no `access`, it could not be read, and nobody sees it."""

    path: str
    pages: tuple[Page | None, ...]
    access: Access | None
    passages: Sequence[Passage] = ()
    problems: Sequence[Problem] = ()
    opts_in: bool = False
    #: An `audience` given as a bare word, which must turn out to be a character's name.
    lone_name: Problem | None = None


def read_note(path: str, data: bytes, audiences: Sequence[Audience], settings: Settings) -> Reading:
    try:
        note = parse_note(path, data)
        access, record = access_to(note, settings), record_of(note, settings)
        marked, passages = mark(note.body)
        passages = [passage._replace(line=passage.line + note.body_line) for passage in passages]
        pages = tuple(
            _gm_page(note, record, marked, access)
            if audience.gm
            else (players_page(note, record, audience, settings, access) if access.allows(audience) else None)
            for audience in audiences
        )
    except Refusal as refusal:
        # A slip in the one note that opts in must not make the whole vault public.
        opted = bool(re.search(rb"(?im)^\W*(dg-)?publish\W*(true|yes)", data[:20_000].replace(b"\0", b"")))
        return Reading(path, (None,) * len(audiences), None, (), refusal.at(path, 1).problems, opted)
    problems = [Problem(passage.warning, path, passage.line, True) for passage in passages if passage.warning]
    problems += record_warnings(note, record, settings.games.named(record["system"])) if record else []
    lone_name = None
    if isinstance(note.fields.get("audience"), str) and access.condition and access.condition.names:
        remedy = "write gm, players, or characters' names in brackets"
        lone_name = note.problem("audience", f"unknown audience '{note.text('audience')}'", remedy=remedy)
    return Reading(path, pages, access, passages, problems, opts_in(note), lone_name)


def _gm_page(note: Note, record: Record | None, text: str, access: Access) -> Page:
    aliases = tuple(note.texts("aliases", "alias"))
    title, tags = _title_of(note, record, text), tuple(tags_of(note, note.body))
    return Page(note.path, title, note.kind, note.fields, record, text, tags, aliases, note.body_line, str(access))


def players_page(note: Note, record: Record | None, audience: Audience, settings: Settings, access: Access) -> Page:
    """The caller has made sure that the note is for this audience."""
    text, latest = cut(note.body, audience)
    sessions = [s for s in (latest, access.condition and access.condition.session) if isinstance(s, int)]
    kind = "npc" if note.kind == "villain" else note.kind if note.kind in PUBLIC_FIELDS or record else ""
    fields = players_fields(note, kind, settings)
    fields = {} if record and kind not in PEOPLE else fields
    record = without_comments(public_record(record, settings.games.named(record["system"]))) if record else None
    tags = () if kind == "npc" else tuple(tags_of(note, text))
    aliases = tuple(note.texts("aliases", "alias"))
    title = _title_of(note, record, text)
    return Page(note.path, title, kind, fields, record, text, tags, aliases, revealed=max(sessions, default=None))


def _title_of(note: Note, record: Record | None, text: str) -> str:
    named = note.text("name") if note.kind in PEOPLE or record else ""
    heading = _FIRST_HEADING.match(text)
    from_heading = _title(heading[1]) if heading and "{.secret}" not in heading[1] else ""
    return " ".join((cut_line(named or note.text("title")) or from_heading or note.stem or "Untitled").split())


def _title(heading: str) -> str:
    return plain(re.sub(r"\{[:.#][^{}]*\}\s*$|\x0e[^\x0f]*\x0f?", "", heading.strip(" #")))
