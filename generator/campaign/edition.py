"""An edition: everything in a campaign that one audience may see, and nothing else."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from generator.campaign.audience import GM, Access, Audience, file_is_public
from generator.campaign.folder import Campaign, default_tables, enclosing_campaign
from generator.campaign.links import Links
from generator.campaign.notes import stem_of
from generator.campaign.pages import Page, Reading, players_page, read_note
from generator.campaign.saved import record_of
from generator.campaign.settings import Settings
from generator.campaign.tables import find_tables
from generator.chance.tables import Tables
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.systems.contract import Context
from generator.words import counted, fold
from generator.workers import Memo, digest

#: The only files that are ever copied out of a campaign.
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg")
ATTACHMENTS = (".pdf", ".mp3", ".ogg", ".wav", ".m4a", ".flac", ".mp4", ".webm")


class Edition:
    def __init__(
        self, audience: Audience, settings: Settings, root: Path, pages: Iterable[Page], files: Iterable[str]
    ) -> None:
        self.audience, self.settings = audience, settings
        self.pages = {page.path: page for page in pages}
        usable = [path for path in files if path.lower().endswith(PICTURES + ATTACHMENTS)]
        self.files = {path: root / path for path in usable if audience.gm or file_is_public(path, settings)}
        #: Where a campaign keeps its own styles and templates.
        self.overrides = root / "templates"
        self._root = root

    @cached_property
    def links(self) -> Links:
        return Links(self.pages.values(), self.files)

    def source(self, path: str) -> bytes:
        """A note as it was saved, which only the GM's edition has."""
        assert self.audience.gm
        return (self._root / path).read_bytes()

    def only(self, pages: Iterable[Page]) -> "Edition":
        return Edition(self.audience, self.settings, self._root, pages, self.files)

    def of_kind(self, *kinds: str) -> list[Page]:
        return [page for page in self.pages.values() if page.kind in kinds]

    @cached_property
    def tables(self) -> Tables:
        """The tables of this edition's `kind: table` notes."""
        return Tables(table for page in self.of_kind("table") for table in find_tables(page.text, page.path))

    def context(self, system: str) -> Context:
        """What a game's rules need from this edition: its tables, with the game's own behind them."""
        tables = (table for page in self.of_kind("table") for table in find_tables(page.text, page.path))
        return Context(Tables(tables, lambda: default_tables(system)), self.settings.rulings_for(system))

    def picture_of(self, page: Page) -> str | None:
        """The path of a page's portrait, map or other picture."""
        for key in ("portrait", "image"):
            value = page.fields.get(key)
            while isinstance(value, list) and value:  # An unquoted [[link]] is a list within a list.
                value = value[0]
            if isinstance(value, str) and (name := value.strip("![] ").partition("|")[0]):
                found = self.links.find(name, page.path)
                if found and found.path.lower().endswith(PICTURES):
                    return found.path
        return None


class Survey(NamedTuple):
    """A campaign read for some audiences, with what the GM should be told about it."""

    editions: list[Edition]
    readings: list[Reading]
    problems: list[Problem]
    opt_in: bool

    def withheld(self, audience: Audience) -> tuple[list[Problem], list[Problem]]:
        """The notes, and the passages in other notes, that an audience does not see, each with the reason."""
        notes, passages = [], []
        for reading in self.readings:
            if not reading.access or not reading.access.allows(audience):
                notes.append(Problem(str(reading.access or "it cannot be read"), reading.path))
                continue
            passages += [
                Problem(f"{passage.what}, {passage.condition}", reading.path, passage.line)
                for passage in reading.passages
                if not passage.plug_in and not audience.meets(passage.condition)
            ]
        return notes, passages


def survey(
    campaign: Campaign, audiences: Sequence[Audience], memo: Memo | None = None, also: Sequence[str] = ()
) -> Survey:
    """Read every note, and those at the paths in `also`. One that cannot be read is reported and withheld."""
    settings, listing = campaign.settings, campaign.listing
    problems = list(listing.problems)
    context = repr(([(a.gm, a.session, sorted(a.names)) for a in audiences], settings))
    jobs = {}
    for path in dict.fromkeys([*listing.notes, *also]):
        try:
            data = campaign.read(path)
        except Refusal as refusal:
            problems += refusal.problems
            continue
        jobs[digest(context, path, data)] = (path, data, audiences, settings)
    readings = list((memo or Memo()).map("Reading notes", read_note, jobs).values())
    opt_in = settings.publish == "opt-in" or (not settings.publish and any(reading.opts_in for reading in readings))
    known = _names(campaign) if any(reading.lone_name for reading in readings) else {}
    for place, reading in enumerate(readings):
        problems += reading.problems
        access = reading.access
        if (
            reading.lone_name
            and access
            and access.condition
            and not known.keys() >= set(map(fold, access.condition.names))
        ):
            problems.append(reading.lone_name)
            readings[place] = reading._replace(access=None, pages=(None,) * len(audiences))
        elif opt_in and not reading.opts_in and access and not access.barred:
            barred = Access("the vault is opt-in, and it lacks publish: true")
            pairs = zip(reading.pages, audiences, strict=True)
            pages = tuple(page._replace(hidden=barred.barred) if page and who.gm else None for page, who in pairs)
            readings[place] = reading._replace(access=barred, pages=pages)

    def pages_for(place: int) -> Iterator[Page]:
        for page in filter(None, (reading.pages[place] for reading in readings)):
            yield page._replace(record=campaign.looked_up(page.record, strict=False)) if page.record else page

    editions = [Edition(who, settings, campaign.root, pages_for(at), listing.files) for at, who in enumerate(audiences)]
    return Survey(editions, readings, problems + _plug_in_warnings(readings), opt_in)


def _plug_in_warnings(readings: Iterable[Reading]) -> list[Problem]:
    found = [(passage, reading.path) for reading in readings for passage in reading.passages if passage.plug_in]
    counts = Counter(passage.what for passage, _ in found)
    firsts = {passage.what: (path, passage.line) for passage, path in reversed(found)}
    return [
        Problem(
            f"left out {counted(number, what + ' block')}, from here on: only its plug-in can show it",
            *firsts[what],
            True,
        )
        for what, number in counts.items()
    ]


def _names(campaign: Campaign) -> dict[str, str]:
    """Each character's name, by every way of writing it that could mean nobody else."""
    full = {note.stem: note.text("name") or note.stem for note in campaign.notes("character", strict=False)}
    words = Counter(word for name in set(full.values()) for word in set(fold(name).split()))
    names = {word: name for name in full.values() for word in fold(name).split() if words[word] == 1}
    return names | {fold(way): name for stem, name in full.items() for way in (stem, name)}


def audience_named(campaign: Campaign, name: str, session: int | None = None) -> Audience:
    """`players`, `gm`, or a character: one with a note, or one whom some secret is for."""
    session = campaign.settings.session if session is None else session
    if fold(name) in ("players", "gm"):
        return GM if fold(name) == "gm" else Audience(session=session)
    known = _names(campaign)
    if full := known.get(fold(name)):
        return Audience(session=session, names=frozenset(way for way in known if known[way] == full))
    readings = survey(campaign, []).readings
    conditions = [passage.condition for reading in readings for passage in reading.passages]
    conditions += [reading.access.condition for reading in readings if reading.access and reading.access.condition]
    mentioned = {who for condition in conditions for who in condition.names}
    sharing = sorted({full for full in known.values() if fold(name) in fold(full).split()})
    if sharing:
        raise Misuse(f"'{name}' could be {' or '.join(sharing)}; give the whole name")
    if fold(name) not in map(fold, mentioned):
        raise Misuse(unknown("character", name, sorted({*known.values(), *mentioned})))
    return Audience(session=session, names=frozenset([fold(name)]))


def character_name(campaign: Campaign, name: str) -> str:
    """A character's whole name, from any way of writing it."""
    known = _names(campaign)
    if known and fold(name) not in known:
        audience_named(campaign, name)
    return known.get(fold(name), name)


def with_prop_faces(campaign: Campaign, edition: Edition, paths: Iterable[str] | None = None) -> Edition:
    """A players' edition that also holds the faces of props (all, or those at `paths`), to print and hand over."""
    wanted = None if paths is None else set(paths)
    notes = campaign.notes("prop", strict=False) if wanted is None else map(campaign.note, sorted(wanted))
    faces = []
    for note in notes:
        try:
            if note.kind == "prop":
                faces.append(
                    players_page(
                        note, record_of(note, campaign.settings), edition.audience, campaign.settings, Access()
                    )
                )
        except Refusal:
            continue  # The survey has reported it.
    return edition.only([*edition.pages.values(), *faces])


def chosen_pages(
    targets: Sequence[Path], viewer: str, faces: bool = False
) -> tuple[Edition, list[Page], list[Problem]]:
    """Notes and folders named on the command line, as `viewer` sees them, and the edition that they belong to.

    A note that is named must be theirs to see, apart from a prop's face. A folder gives those that are,
    and with `faces` its props too.
    """
    for target in targets:
        if not target.exists():
            raise Refusal(Problem("there is no such note or folder; check the path", str(target)))
    first = targets[0] if targets[0].is_dir() else targets[0].parent
    campaign = Campaign(enclosing_campaign(first) or _common_folder(targets))
    paths: dict[str, bool] = {}
    for target in targets:
        path = campaign.path_of(target.resolve())
        if target.is_dir():
            prefix = "" if path == "." else path + "/"
            paths |= {note: False for note in campaign.listing.notes if note.startswith(prefix) and note not in paths}
        else:
            paths[path] = True
    audience = audience_named(campaign, viewer)
    found = survey(campaign, [audience], also=list(paths))
    problems = [problem for problem in found.problems if problem.path in paths]
    if errors := [problem for problem in problems if not problem.warning]:
        raise Refusal(*errors)
    edition = found.editions[0]
    if not audience.gm:
        edition = with_prop_faces(campaign, edition, [path for path, named in paths.items() if named or faces])
    reasons = {problem.path: problem.message for problem in found.withheld(audience)[0]}
    refused = [
        Problem(f"'{stem_of(path)}' is not for players ({reasons.get(path)}); print it with --for gm", path)
        for path, named in paths.items()
        if named and path not in edition.pages
    ]
    pages = [edition.pages[path] for path in paths if path in edition.pages]
    if refused or not pages:
        raise Refusal(
            *refused or [Problem("there are no notes for players here; try --for gm, or --as prop", str(targets[0]))]
        )
    return edition, pages, problems


def _common_folder(targets: Sequence[Path]) -> Path:
    """Outside a campaign, links resolve from the working folder if it holds the notes, so that its name counts."""
    common = Path(os.path.commonpath([(t if t.is_dir() else t.parent).resolve() for t in targets]))
    here = Path.cwd().resolve()
    return here if common.is_relative_to(here) and here not in (Path.home(), Path(here.anchor)) else common
