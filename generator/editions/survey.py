"""Reading a whole campaign into editions."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from generator.cache import Memo, digest
from generator.campaign.folder import MANIFEST, Campaign
from generator.campaign.saved import record_of
from generator.campaign.settings import SETTINGS_FILE
from generator.editions.access import Access
from generator.editions.audience import Audience
from generator.editions.edition import Edition
from generator.editions.pages import Page, Reading, players_page, read_note
from generator.problems import Problem, Refusal, unknown
from generator.words import counted, fold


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
    opt_in = settings.is_opt_in(reading.opts_in for reading in readings)
    if not all(audience.gm for audience in audiences):
        keep_opt_in(campaign, _notes_of_last_build(campaign), opt_in)
    conditions = (reading.access.condition for reading in readings if reading.access)
    known = character_names(campaign) if any(condition and condition.names for condition in conditions) else {}
    for place, reading in enumerate(readings):
        problems += reading.problems
        access = reading.access
        if known and access and access.condition and not reading.lone_name:
            strangers = [name for name in access.condition.names if fold(name) not in known]
            problems += [
                unknown("character", name, known.values()).at(reading.path, 1).as_warning() for name in strangers
            ]
        names = access.condition.names if access and access.condition else ()
        if reading.lone_name and any(fold(name) not in known for name in names):
            problems.append(reading.lone_name)
            readings[place] = reading._replace(access=None, pages=(None,) * len(audiences))
        elif opt_in and not reading.opts_in and access and not access.barred:
            barred = Access("the vault is opt-in, and it lacks publish: true")
            pairs = zip(reading.pages, audiences, strict=True)
            pages = tuple(page._replace(hidden=barred.barred) if page and who.gm else None for page, who in pairs)
            readings[place] = reading._replace(access=barred, pages=pages)

    def pages_for(place: int) -> Iterator[Page]:
        for page in filter(None, (reading.pages[place] for reading in readings)):
            # Tables are secret, so nothing that is looked up in them may change a player's page.
            if page.record and audiences[place].gm:
                page = page._replace(record=campaign.looked_up(page.record, strict=False))
            yield page

    editions = [Edition(who, settings, campaign.root, pages_for(at), listing.files) for at, who in enumerate(audiences)]
    return Survey(editions, readings, problems + _plug_in_warnings(readings), opt_in)


def _notes_of_last_build(campaign: Campaign) -> dict[str, Any]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads((campaign.root / "site" / MANIFEST).read_bytes())["notes"])
    return {}


def keep_opt_in(campaign: Campaign, notes: dict[str, Any], opt_in: bool) -> None:
    """Refuse to turn an opt-in vault public by accident. `notes` is what an output folder remembers."""
    if notes.get("opt_in") and not opt_in and not campaign.settings.publish:
        fault = "no note says publish: true any more, so every note would become public"
        remedy = f'set publish = "all" in {SETTINGS_FILE} if you mean that, or publish = "opt-in"'
        raise Refusal(Problem(fault, str(campaign.root), remedy=remedy))
    notes["opt_in"] = opt_in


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


def character_names(campaign: Campaign) -> dict[str, str]:
    """Each character's name, by every way of writing it that could mean nobody else."""
    full = {note.stem: note.text("name") or note.stem for note in campaign.notes("character", strict=False)}
    words = Counter(word for name in set(full.values()) for word in set(fold(name).split()))
    names = {word: name for name in full.values() for word in fold(name).split() if words[word] == 1}
    return names | {fold(way): name for stem, name in full.items() for way in (stem, name)}


def with_prop_faces(campaign: Campaign, edition: Edition, paths: Iterable[str]) -> Edition:
    """A players' edition that also holds the faces of the props at `paths`, to print and hand over."""
    settings, faces = campaign.settings, []
    for note in map(campaign.note, sorted(set(paths))):
        if note.kind == "prop":
            with suppress(Refusal):  # The survey has reported it.
                faces.append(players_page(note, record_of(note, settings), edition.audience, settings, Access()))
    return edition.only([*edition.pages.values(), *faces])
