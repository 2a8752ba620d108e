"""The moves that adventures are composed from: ours, and the campaign's own."""

import pickle
from functools import cache

from generator.adventures.composing.moves import Library, missing_items, part_problems, read_moves
from generator.adventures.scheme import Part
from generator.cache import cache_read, cache_write, code_version, digest
from generator.campaign.folder import Campaign
from generator.campaign.worlds import CONTENT
from generator.problems import Problem, Refusal
from generator.text.notes import Note


def move_notes(campaign: Campaign) -> list[Note]:
    return [*_our_notes(), *campaign.notes("move")]


def library_of(campaign: Campaign) -> Library:
    """Refuses if one of the campaign's own moves has a mistake."""
    library, problems = _library(campaign, list(campaign.notes("move")))
    if problems:
        raise Refusal(*problems)
    return library


def party_words(campaign: Campaign) -> list[Part]:
    """All that an adventure from a scheme needs of the library."""
    return _library(campaign, list(campaign.notes("move", strict=False)))[0].of("party")


def move_problems(campaign: Campaign) -> list[Problem]:
    own = list(campaign.notes("move", strict=False))
    return _library(campaign, own)[1] if own else []


def _our_notes() -> list[Note]:
    return list(Campaign(CONTENT / "moves").notes())


@cache
def _our_parts() -> list[Part]:
    """Kept between runs, since parsing them takes as long as the rest of a roll."""
    notes = _our_notes()
    version = digest(code_version(), *(note.body for note in notes))
    kept = cache_read("moves", version)
    parts: list[Part] = pickle.loads(kept) if kept else [part for note in notes for part in read_moves(note.body)[0]]
    if not kept:
        cache_write("moves", pickle.dumps(parts), version)
    return parts


def _library(campaign: Campaign, own: list[Note]) -> tuple[Library, list[Problem]]:
    """Our parts and those in the campaign's `own` notes, and what is wrong with the latter."""
    library, problems = Library(), list[Problem]()
    read = [(note, *read_moves(note.body, note.body_line)) for note in own]
    library.add(_our_parts())
    library.add([part for _, parts, _ in read for part in parts], own=True)
    for note, parts, slips in read:
        slips += [problem for part in parts for problem in part_problems(part, campaign.tables)]
        slips += [problem for part in parts for problem in missing_items(library.part(part.kind, part.id))]
        if not parts:
            remedy = "start one with a heading such as `## Move: bribe`"
            slips.append(Problem("this note has no move", line=1, remedy=remedy))
        problems += [problem.at(note.path) for problem in slips]
    return library, problems
