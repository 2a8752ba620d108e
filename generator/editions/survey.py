"""Reading a whole campaign into editions."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from generator.cache import Memo, digest
from generator.campaign.folder import Campaign
from generator.campaign.saved import record_of
from generator.campaign.settings import Settings
from generator.editions.access import Access
from generator.editions.audience import Audience, name_key
from generator.editions.edition import Edition
from generator.editions.folders import is_listed, known_folders, players_files, rehomed, with_slips_mended
from generator.editions.markers.elements import hiding_rules
from generator.editions.opt_in import refuse_if_lapsed
from generator.editions.pages import Page, Readers, Reading, players_page, read_note
from generator.editions.queries import with_own_results, with_results
from generator.problems import Problem, Refusal, unknown
from generator.words import counted

if TYPE_CHECKING:
    from generator.editions.queries.filling import Results

#: The code of something that is withheld because its label sounds secret, and not because it is marked.
GUESS = "guess"


class Survey(NamedTuple):
    """A campaign read for some audiences, with what the GM should be told about it."""

    editions: list[Edition]
    readings: list[Reading]
    #: All the problems but those of queries.
    note_problems: list[Problem]
    opt_in: bool
    #: Notes that make no page in any edition: templates and drawings.
    left_out: list[Problem]
    readers: Readers
    #: None if no note has a query.
    results: "Results | None"

    @property
    def problems(self) -> list[Problem]:
        return self.note_problems + (self.results.problems if self.results else [])

    def alike_texts(self) -> dict[str, str]:
        """For some of the last edition's prose, the first edition's, which a reader could not tell from it."""
        pairs = ((reading.pages[-1], reading.pages[0]) for reading in self.readings if reading.reads_alike)
        return {last.prose: first.prose for last, first in pairs if last and first}

    def withheld(self, audience: Audience) -> tuple[list[Problem], list[Problem]]:
        """The notes, and the passages in other notes, that an audience does not see, each with the reason."""
        notes, passages = list(self.left_out), []
        for reading in (reading for reading in self.readings if not reading.is_drawing):
            access = reading.access
            if not access or not access.allows(audience):
                code = GUESS if access and access.guess else "marked"
                notes.append(Problem(str(access or "it cannot be read"), reading.path, code=code))
                continue
            passages += [
                Problem(f"{one.what}, {one.condition}", reading.path, one.line, code=GUESS if one.guess else "marked")
                for one in reading.passages
                if not one.plug_in and not audience.meets(one.condition)
            ]
        return notes, passages


def survey(
    campaign: Campaign, audiences: Sequence[Audience], memo: Memo | None = None, also: Sequence[str] = ()
) -> Survey:
    """Read every note, and those at the paths in `also`. One that cannot be read is reported and withheld."""
    listing, (notes, unread) = campaign.listing, campaign.read_all()
    settings, problems = with_slips_mended(campaign.settings, [*listing.notes, *listing.files, *listing.templates])
    readers = _readers(campaign, audiences)._replace(settings=settings)
    wanted = [path for path, folder in listing.templates.items() if is_listed(folder, settings.public_folders)]
    problems += [*listing.problems, *unread]
    context = repr(([(*a[:3], sorted(a.names)) for a in audiences], *readers[1:]))
    for path in dict.fromkeys(path for path in (*wanted, *also) if path not in notes):
        try:
            notes[path] = campaign.read(path)
        except Refusal as refusal:
            problems += refusal.problems
    jobs = {digest(context, path, data): (path, data, readers) for path, data in notes.items()}
    memo = memo or Memo()
    readings = list(memo.map("Reading notes", read_note, jobs).values())
    opt_in = settings.is_opt_in(reading.opts_in for reading in readings)
    if not all(audience.gm for audience in audiences):
        refuse_if_lapsed(campaign, opt_in)
    known = character_names(campaign) if any(map(characters_in, readings)) else {}
    for place, reading in enumerate(readings):
        problems += reading.problems
        access = reading.access
        names = access.condition.names if access and access.condition else ()
        if reading.lone_name and any(name_key(name) not in known for name in names):
            problems.append(reading.lone_name)
            readings[place] = barred(reading, Access("its audience is unknown"), audiences)
            continue
        problems += _strangers(reading, known) if known else ()
        if opt_in and not reading.opts_in and access and (not access.barred or access.guess):
            readings[place] = barred(reading, Access("the vault is opt-in, and it lacks publish: true"), audiences)
    read = {reading.path for reading in readings}
    left_out = [Problem("it is a template", path, code="template") for path in listing.templates if path not in read]
    left_out += [Problem("it is a drawing", one.path, code="drawing") for one in readings if one.is_drawing]
    editions = [_edition(campaign, settings, who, readings, place) for place, who in enumerate(audiences)]
    editions, results = with_results(editions, memo)
    return Survey(editions, readings, problems + _script_warnings(readings), opt_in, left_out, readers, results)


def _readers(campaign: Campaign, audiences: Sequence[Audience]) -> Readers:
    now = Audience.during(campaign.settings.session)
    players = next((who for who in audiences if not who.gm and not who.names), now)
    sheets = [campaign.root / "templates" / "site" / "custom.css"]
    with suppress(OSError, ValueError, LookupError, TypeError):
        snippets = json.loads((campaign.root / ".obsidian" / "appearance.json").read_bytes())["enabledCssSnippets"]
        sheets += [file for file in sorted(campaign.root.glob(".obsidian/snippets/*.css")) if file.stem in snippets]
    styles = "".join(hiding_rules(file.read_text("utf-8", "replace")) for file in sheets if file.is_file())
    return Readers(audiences, players, campaign.settings, styles)


def _edition(
    campaign: Campaign, settings: Settings, audience: Audience, readings: Sequence[Reading], place: int
) -> Edition:
    files = campaign.listing.files
    pages = [page for reading in readings if (page := reading.pages[place])]
    drawings = [one.path for one in readings if one.is_drawing and one.access and one.access.allows(audience)]
    if audience.gm:
        # Tables are secret, so only the GM's records are completed from them.
        pages = [
            p._replace(record=campaign.looked_up(own, strict=False)) if (own := p.whole_record) else p for p in pages
        ]
        return Edition(audience, settings, campaign.root, pages, {path: path for path in files}, drawings)
    known = known_folders(r.path for r in readings if r.pages[place] and r.access and r.access.shows_its_folder)
    pages = rehomed(pages, known)
    hidden = [reading.path for reading in readings if not reading.pages[place]]
    return Edition(
        audience, settings, campaign.root, pages, players_files(files, pages, known, settings), drawings, hidden
    )


def barred(reading: Reading, access: Access, audiences: Sequence[Audience]) -> Reading:
    hidden = {"hidden": access.barred, "revealed_in": None, "revealed_blocks": ()}
    pairs = zip(reading.pages, audiences, strict=True)
    pages = tuple(page._replace(**hidden) if page and who.gm else None for page, who in pairs)  # type: ignore[arg-type]
    return reading._replace(access=access, pages=pages)


def characters_in(reading: Reading) -> list[tuple[str, int]]:
    """Each character whom the note or one of its secrets is for, with the line."""
    condition = reading.access and reading.access.condition
    named = [(name, 1) for name in condition.characters] if condition else []
    return named + [(name, one.line) for one in reading.passages if one.condition for name in one.condition.characters]


def characters_mentioned(readings: Iterable[Reading]) -> set[str]:
    return {name for reading in readings for name, _ in characters_in(reading)}


def _strangers(reading: Reading, known: dict[str, str]) -> Iterator[Problem]:
    for name, line in characters_in(reading):
        if name_key(name) not in known:
            problem = unknown("character", name, known.values())
            yield problem._replace(path=reading.path, line=line, warning=True, code="unknown-character")


def _script_warnings(readings: Iterable[Reading]) -> list[Problem]:
    found = [(passage, reading.path) for reading in readings for passage in reading.passages if passage.plug_in]
    counts = Counter(passage.what for passage, _ in found)
    firsts = {passage.what: (path, passage.line) for passage, path in reversed(found)}
    return [
        Problem(
            f"left out {counted(number, what + ' block')}, from here on: only its plug-in can show it",
            *firsts[what],
            warning=True,
            code="script",
        )
        for what, number in counts.items()
    ]


def character_names(campaign: Campaign) -> dict[str, str]:
    """Each character's name, by the `name_key` of every way of writing it that could mean nobody else."""
    notes = list(campaign.notes("character", strict=False))
    full = {note.stem: note.text("name") or note.stem for note in notes}
    short = {(word, name) for name in full.values() for word in name_key(name).split()}
    short |= {(name_key(alias), full[note.stem]) for note in notes for alias in note.texts("aliases", "alias")}
    uses = Counter(way for way, _ in short)
    names = {way: name for way, name in sorted(short) if uses[way] == 1}
    return names | {name_key(way): name for stem, name in full.items() for way in (stem, name)}


def with_prop_faces(campaign: Campaign, edition: Edition, paths: Iterable[str]) -> Edition:
    """A players' edition that also holds the faces of the props at `paths`, under those paths, for printing."""
    readers, faces = _readers(campaign, [edition.audience]), dict[str, Page]()
    for path in sorted(set(paths)):
        with suppress(Refusal):  # The survey has reported it.
            if (note := campaign.note(path)).kind == "prop":
                faces[path] = players_page(
                    note, record_of(note, campaign.settings), edition.audience, readers, Access()
                )
    pages = [page for page in edition.pages.values() if page.source not in faces]
    brought = players_files(campaign.listing.files, list(faces.values()), {""}, campaign.settings)
    others = edition.only(
        pages, {path: source for path, source in brought.items() if source not in edition.sources.values()}
    )
    return others.only([*pages, *(with_own_results(others, face) for face in faces.values())])
