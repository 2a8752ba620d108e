"""A note as each audience sees it. This is the one place where that is decided."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from generator.campaign.saved import record_of, record_warnings
from generator.campaign.settings import Settings
from generator.editions.access import Access, access_to, opts_in
from generator.editions.audience import Audience
from generator.editions.cut import Passage, cut, cut_line, mark, with_regular_gaps
from generator.editions.markers.front_matter import tags_of
from generator.editions.page_parts.fields import PUBLIC_FIELDS, Queried, players_fields, with_queried
from generator.editions.page_parts.records import page_text, players_record
from generator.editions.page_parts.stat_blocks import withheld_stat_blocks
from generator.editions.page_parts.titles import heading_title, opening_heading, without_title
from generator.editions.plug_ins.contents import for_players, secrets_in_blocks, with_public_blocks_rewritten
from generator.editions.plug_ins.front_matter import PlugInFields, plug_in_fields
from generator.editions.plug_ins.lost_titles import lost_to_scripts, with_titles_marked
from generator.editions.plug_ins.scripts import left_out, scripts
from generator.editions.queries import query_starts
from generator.problems import Problem, Refusal
from generator.systems.contract import PEOPLE, Complete, Record
from generator.text.blocks import Lines
from generator.text.inline_fields import blank_code
from generator.text.notes import Note, as_text, parse_note, stem_of
from generator.words import capital, fold

#: How much of a note that cannot be read the GM's edition shows.
_MOST_UNREAD = 20_000


class Page(NamedTuple):
    """All that one audience may know of a note.

    `text` is Markdown; the GM's has marks around its secrets, and starts on `line` of the file.
    `aliases` resolve links, and are never shown: one may be a true name.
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
    #: For the GM: why the players as a whole do not get this page now. It is empty if they do.
    hidden: str = ""
    #: The game session that revealed the note itself.
    revealed_in: int | None = None
    #: Each block in it that a game session revealed: the session, and the block's Markdown.
    revealed_blocks: tuple[tuple[int, str], ...] = ()
    #: In one character's edition: the other players do not get this page.
    only_you: bool = False
    #: Where the note really is, if players know it by another `path`. Never show this to them.
    moved_from: str = ""
    plug_in_fields: PlugInFields | None = None
    #: The text before its queries were replaced by their results, if it had any. The GM's has the lines of the file.
    written: str = ""
    queried: Queried = Queried()

    @property
    def source(self) -> str:
        """The note's path in the campaign, which is the same in every edition."""
        return self.moved_from or self.path

    @property
    def revealed(self) -> int | None:
        """The latest game session that revealed any of it."""
        if not self.revealed_blocks:
            return self.revealed_in
        sessions = [self.revealed_in, *(session for session, _ in self.revealed_blocks)]
        return max(session for session in sessions if session is not None)

    @property
    def whole_record(self) -> Complete | None:
        """The record of one of the GM's pages. On a players' page, it would lack its secret fields."""
        return Complete(self.record) if self.record else None

    @property
    def prose(self) -> str:
        """The text, less a first heading that only repeats the title."""
        return without_title(self.text, self.title)

    def field(self, key: str) -> str:
        value = self.fields.get(key, "")
        return value if isinstance(value, str) else ""


class Readers(NamedTuple):
    """Whom notes are read for. The GM's pages mark what `players` lack. `styles` is the campaign's own CSS."""

    audiences: Sequence[Audience]
    players: Audience
    settings: Settings
    styles: str = ""


class Reading(NamedTuple):
    """One note, with a page or None for each audience. With no `access`, it could not be read."""

    path: str
    pages: tuple[Page | None, ...]
    access: Access | None
    passages: Sequence[Passage] = ()
    problems: Sequence[Problem] = ()
    opts_in: bool = False
    #: An `audience` given as a bare word, which must turn out to be a character's name.
    lone_name: Problem | None = None
    #: It holds an Excalidraw drawing, and so makes no page.
    is_drawing: bool = False
    #: The texts of its first and last pages differ, but only in ways that no reader sees, such as blank lines.
    reads_alike: bool = False


def read_note(path: str, data: bytes, readers: Readers) -> Reading:
    try:
        return _read(parse_note(path, data), readers)
    except Refusal as refusal:
        problems = refusal.at(path, 1).problems
        # A slip in the one note that opts in must not make the whole vault public.
        opted = bool(re.search(rb"(?im)^\W*(dg-)?publish\W*(true|yes)", data[:20_000].replace(b"\0", b"")))
        pages = tuple(_unread_page(path, data, problems) if who.gm else None for who in readers.audiences)
        return Reading(path, pages, None, (), problems, opted)


def _read(note: Note, readers: Readers) -> Reading:
    settings = readers.settings
    access = access_to(note, settings)
    if "excalidraw-plugin" in note.fields or note.stem.lower().endswith(".excalidraw"):
        return Reading(note.path, (None,) * len(readers.audiences), access, is_drawing=True)
    record = record_of(note, settings)
    marked, passages = mark(_body(note), readers.players, readers.styles)
    lines, queries = Lines(marked, 0), query_starts(marked)
    passages += [Passage(lines.at(at), name, plug_in=True) for at, _, name in scripts(marked) if at not in queries]
    passages += [Passage(Lines(note.body, 0).at(at), what) for at, what in secrets_in_blocks(note.body)]
    if note.kind in ("npc", "villain"):
        passages += [Passage(lines.at(block.start), "a person's stat block") for block in withheld_stat_blocks(marked)]
    passages = [passage._replace(line=passage.line + note.body_line) for passage in passages]
    pages = tuple(
        _gm_page(note, record, marked, access, readers)
        if audience.gm
        else (players_page(note, record, audience, readers, access) if access.allows(audience) else None)
        for audience in readers.audiences
    )
    problems = [passage.warning.at(note.path, passage.line) for passage in passages if passage.warning]
    problems += [access.warning] if access.warning else []
    problems += record_warnings(note, record, settings.games.named(record["system"])) if record else []
    lone_name = None
    if isinstance(note.fields.get("audience"), str) and access.condition and access.condition.names:
        remedy = "write gm, players, or characters' names in brackets"
        lone_name = note.problem("audience", f"unknown audience '{note.text('audience')}'", remedy=remedy)
    alike = len(pages) > 1 and not passages and _read_alike(pages)
    return Reading(note.path, pages, access, passages, problems, opts_in(note), lone_name, reads_alike=alike)


def _read_alike(pages: Sequence[Page | None]) -> bool:
    first, last = pages[0], pages[-1]
    if not first or not last or first.text == last.text:
        return False
    return first.text == with_public_blocks_rewritten(with_regular_gaps(last.text))


def _body(note: Note) -> str:
    """A first heading that repeats the note's name is judged with the note, and not again as a section."""
    heading = opening_heading(note.body)
    if heading and not heading.attributes and fold(heading.words) in (fold(note.stem), fold(note.text("title"))):
        at = len(note.body[: heading.end].rstrip("\n #"))
        return f"{note.body[:at]} {{.public}}{note.body[at:]}"
    return note.body


def _gm_page(note: Note, record: Complete | None, text: str, access: Access, readers: Readers) -> Page:
    public = cut(_body(note), readers.players, readers.styles)
    is_known = access.allows(readers.players)
    text = with_titles_marked(text, lost_to_scripts(public.text)) if is_known else text
    page = Page(
        note.path,
        _title(note, record, public.text),
        note.kind,
        note.fields,
        record,
        page_text(note, record, text, readers.settings),
        _tags(note, note.body),
        tuple(note.texts("aliases", "alias")),
        note.body_line,
        hidden="" if is_known else str(access),
        revealed_in=readers.players.learned_in(access.condition) if access.condition else None,
        revealed_blocks=public.revealed if is_known else (),
        plug_in_fields=plug_in_fields(note, gm=True),
    )
    return with_queried(page, note, gm=True)


def players_page(note: Note, record: Record | None, audience: Audience, readers: Readers, access: Access) -> Page:
    """The caller has made sure that the note is for this audience."""
    settings, public = readers.settings, cut(_body(note), audience, readers.styles)
    text = for_players(left_out(public.text, query_starts(public.text)))
    kind = "npc" if note.kind == "villain" else note.kind if note.kind in PUBLIC_FIELDS or record else ""
    fields = {} if record and kind not in PEOPLE else players_fields(note, kind, settings, text)
    record, text = players_record(note, record, text, fields, settings)
    for_plug_ins = plug_in_fields(note, gm=False)
    page = Page(
        note.path,
        _title(note, record, public.text),
        kind,
        fields,
        record,
        text,
        () if kind == "npc" else _tags(note, text),
        tuple(note.texts("aliases", "alias")),
        revealed_in=audience.learned_in(access.condition) if access.condition else None,
        revealed_blocks=tuple((at, for_players(left_out(block))) for at, block in public.revealed),
        only_you=not access.allows(audience.everyone),
        plug_in_fields=PlugInFields(for_plug_ins.markers) if for_plug_ins and kind == "npc" else for_plug_ins,
    )
    return with_queried(page, note, gm=False)


def _tags(note: Note, text: str) -> tuple[str, ...]:
    """A tag that a query asks for is not the note's, even if the query's fence is never closed."""
    return tuple(tags_of(note, blank_code(text) if "dataview" in text else text))


def _unread_page(path: str, data: bytes, problems: Sequence[Problem]) -> Page:
    """What is wrong with a note, and then its text as it was typed."""
    typed = as_text(data[:_MOST_UNREAD].replace(b"\0", b"").decode(errors="replace"))
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", typed)))
    said = "\n".join(
        f"> Line {problem.line}: " + re.sub(r"([^\w\s])", r"\\\1", capital(problem.message)) for problem in problems
    )
    text = f"> [!error] This note cannot be read, so players do not get it\n{said}\n\n{fence}text\n{typed}\n{fence}\n"
    return Page(path, stem_of(path) or "Untitled", "", {}, None, text, hidden="it cannot be read")


def _title(note: Note, record: Record | None, public_text: str) -> str:
    named = note.text("name") if note.kind in PEOPLE or record else ""
    title = cut_line(named or note.text("title")) or heading_title(public_text) or note.stem or "Untitled"
    return " ".join(title.split())
