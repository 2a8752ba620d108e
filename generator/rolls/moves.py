"""The moves that adventures are composed from: ours, and the campaign's own."""

from collections.abc import Iterator

from generator.adventures.composing.moves import Library, part_problems
from generator.adventures.scheme import Part
from generator.campaign.folder import CONTENT, Campaign
from generator.problems import Problem, Refusal
from generator.text.notes import Note

_OURS = CONTENT / "moves"


def move_notes(campaign: Campaign) -> list[Note]:
    return [*Campaign(_OURS).notes(), *campaign.notes("move")]


def library_of(campaign: Campaign) -> Library:
    """Refuses if one of the campaign's own moves has a mistake."""
    library = _library(*Campaign(_OURS).notes())
    if problems := list(_added(library, list(campaign.notes("move")), campaign)):
        raise Refusal(*problems)
    return library


def party_words(campaign: Campaign) -> Part:
    """All that an adventure from a scheme needs of the library."""
    return _library(Campaign(_OURS).note("parts/Party.md"), *campaign.notes("move", strict=False)).part("party")


def move_problems(campaign: Campaign) -> list[Problem]:
    own = list(campaign.notes("move", strict=False))
    return list(_added(_library(*Campaign(_OURS).notes()), own, campaign)) if own else []


def _library(*notes: Note) -> Library:
    library = Library()
    for note in notes:
        library.add(note.body)
    return library


def _added(library: Library, notes: list[Note], campaign: Campaign) -> Iterator[Problem]:
    """Adds some notes to a library, and gives what is wrong with them."""
    for note, (parts, slips) in [(note, library.add(note.body, note.body_line)) for note in notes]:
        slips += [problem for part in parts for problem in part_problems(part, library, campaign.tables)]
        if not parts:
            slips.append(
                Problem("this note has no move", line=1, remedy="start one with a heading such as `## Move: bribe`")
            )
        yield from (problem.at(note.path) for problem in slips)
