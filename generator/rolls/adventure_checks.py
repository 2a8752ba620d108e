"""Checking a campaign's schemes, moves and adventures."""

from collections.abc import Iterable, Iterator

from generator.adventures.guarantees import broken_guarantees
from generator.adventures.lineup import SHAPES
from generator.adventures.notes.reading import read_adventure
from generator.adventures.scheme import Scheme, read_scheme
from generator.adventures.scheme_checks import missing_places, scheme_problems
from generator.campaign.folder import Campaign
from generator.problems import Problem
from generator.rolls.moves import move_problems
from generator.rolls.world import name_of
from generator.systems.contract import Power
from generator.text.notes import Note
from generator.words import fold

_SECTIONS = {"investigation": "`## Opening` and `## Core`", "site": "`## Arrival`, `## Entrance` and `## Room`"}


def problems_in(scheme: Scheme, shapes: Iterable[str], campaign: Campaign) -> list[Problem]:
    """What would stop a scheme from being rolled in these shapes, whatever places the world has."""
    games = campaign.settings.games

    def powers() -> Iterator[Power]:
        """The campaign's own game comes first, so that the others are seldom loaded."""
        for name in dict.fromkeys(filter(None, (campaign.system, *games.names))):
            yield from games.named(name).powers

    return scheme_problems(scheme, shapes, campaign.tables, powers)


def adventure_problems(campaign: Campaign) -> list[Problem]:
    """What is wrong with each scheme and each adventure. Notes that cannot be read are left to the caller."""
    problems = move_problems(campaign)
    types = [fold(note.text("type")) for note in campaign.notes("place", strict=False)]
    for note in campaign.notes("scheme", "adventure", strict=False):
        found = _scheme_problems(note, campaign, types) if note.kind == "scheme" else _note_problems(note, campaign)
        problems += [problem._replace(path=problem.path or note.path) for problem in found]
    return problems


def _scheme_problems(note: Note, campaign: Campaign, types: list[str]) -> Iterator[Problem]:
    scheme = read_scheme(note.body, note.body_line)
    shapes = [shape for shape in SHAPES if scheme.has_shape(shape)] or list(SHAPES)
    for shape, sections in _SECTIONS.items():
        if shape not in shapes:
            remedy = f"to have one, add {sections} sections"
            yield Problem(f"this scheme makes no {shape}", line=1, warning=True, remedy=remedy, code="no-shape")
    yield from problems_in(scheme, shapes, campaign)
    # A scheme that the world has no places for is only passed over, so one word of it is enough.
    if missing := missing_places(scheme, types):
        yield missing[0].as_warning()


def _note_problems(note: Note, campaign: Campaign) -> Iterator[Problem]:
    adventure = read_adventure(note.body, note.body_line)
    if not adventure.scenes:
        remedy = "to have its clues checked, start each scene with a line such as *Scene, 20 minutes*"
        yield note.problem("kind", "this adventure has no scenes that Gamerunner can read", True, remedy, "no-scenes")
        return
    known = [(name_of(n), n.stem, *n.texts("aliases", "alias")) for n in campaign.notes("character", strict=False)]
    party = [
        (name, *(way for ways in known if fold(name) in map(fold, ways) for way in ways))
        for name in note.texts("party")
    ]
    for problem in broken_guarantees(adventure, party):
        yield problem if problem.line else problem.at(note.path, note.lines.get("party", 1))
