"""Reading a few edited notes again, at a cost that does not grow with the campaign."""

from collections.abc import Collection
from typing import NamedTuple

from generator.campaign.folder import Campaign
from generator.editions.edition import Edition
from generator.editions.folders import file_names
from generator.editions.pages import Page, Reading, read_note
from generator.editions.queries import may_have_queries, with_own_results
from generator.editions.queries.base_files import linked_bases
from generator.editions.survey import Survey, barred, characters_in


class Edited(NamedTuple):
    """`pages` has the new pages of each edition. The survey's editions still hold the old ones."""

    survey: Survey
    pages: list[list[Page]]


def asks(page: Page) -> bool:
    """Whether a page has queries, or their results."""
    return may_have_queries(page.written or page.text)


def resurvey(found: Survey, campaign: Campaign, paths: Collection[str]) -> Edited | None:
    """These notes' queries are run again. The results of those in other notes are left as they were.

    None if an edit may matter beyond that, as when it changes who gets a note. Then make a new survey.
    """
    readings, problems = list(found.readings), found.note_problems
    places = {reading.path: place for place, reading in enumerate(readings)}
    edited: list[list[Page]] = [[] for _ in found.editions]
    for path in paths:
        if path not in places:
            return None
        old, new = readings[places[path]], read_note(path, campaign.read(path), found.readers)
        if found.opt_in and not new.opts_in and old.access and new.access and not new.access.barred:
            new = barred(new, old.access, found.readers.audiences)
        if _standing(new) != _standing(old) or (_asks(new) and not found.results):
            return None
        for edition, pages, page in zip(found.editions, edited, new.pages, strict=True):
            if page and _brings_other_files(edition, page):
                return None
            pages += [_as_surveyed(campaign, edition, page)] if page else []
        readings[places[path]] = new
        problems = [problem for problem in problems if problem not in old.problems] + list(new.problems)
    if found.results:
        edited = found.results.refilled(edited)
    else:
        edited = [
            [with_own_results(edition, page) for page in pages]
            for edition, pages in zip(found.editions, edited, strict=True)
        ]
    return Edited(found._replace(readings=readings, note_problems=problems), edited)


def _asks(reading: Reading) -> bool:
    return any(page and asks(page) for page in reading.pages)


def _standing(reading: Reading) -> tuple[object, ...]:
    """All that a survey judges by looking at several notes together."""
    return (
        (reading.access, reading.opts_in, reading.lone_name, reading.is_drawing, characters_in(reading)),
        [page and (page.kind, page.title, page.aliases) for page in reading.pages],
        [passage for passage in reading.passages if passage.plug_in],
        [page and linked_bases(page.text) for page in reading.pages],
    )


def _brings_other_files(edition: Edition, page: Page) -> bool:
    """A note that is revealed from a hidden folder brings along the files that it names."""
    old = edition.by_source[page.path]
    return not edition.audience.gm and bool(old.moved_from) and file_names(old) != file_names(page)


def _as_surveyed(campaign: Campaign, edition: Edition, page: Page) -> Page:
    old = edition.by_source[page.path]
    page = page._replace(path=old.path, moved_from=old.moved_from)
    if edition.audience.gm and (record := page.whole_record):
        page = page._replace(record=campaign.looked_up(record, strict=False))
    return page
