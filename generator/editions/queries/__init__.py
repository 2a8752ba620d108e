"""Replacing each query in an edition by its result. A campaign that has no queries imports nothing more than this."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from generator.cache import Memo
from generator.editions.plug_ins.tidying import LEFT_OUT, tidy

if TYPE_CHECKING:
    from generator.editions.edition import Edition
    from generator.editions.pages import Page
    from generator.editions.queries.filling import Results
    from generator.editions.queries.finding import Scan

#: How a code span starts that may be a query. Other code that starts with `=` stays as code.
INLINE_QUERY = r"=(?!=)[^`]{0,2000}?(?:\bthis\b|\[\[|\w\()|VIEW\["
#: What the GM reads in place of a query that finds nothing.
NO_RESULTS = "No results."
_FENCE_NAME = r"[ \t]*(?i:dataview|base|meta-bind)\s"
#: Each with the sign that it starts with, which is much quicker to look for.
_CLUES = {"`": re.compile(rf"`(?: ?(?:{INLINE_QUERY})|``{_FENCE_NAME})"), "~": re.compile(f"~~~{_FENCE_NAME}")}


@lru_cache(maxsize=4)
def may_have_queries(text: str) -> bool:
    return ".base" in text or any(sign in text and clue.search(text) for sign, clue in _CLUES.items())


def scan_of(text: str) -> "Scan | None":
    if not may_have_queries(text):
        return None
    from generator.editions.queries.finding import scan

    return scan(text)


def query_starts(text: str) -> set[int]:
    """The place in a text at which each of its queries starts."""
    if not may_have_queries(text):
        return set()
    from generator.editions.queries.finding import find_queries

    return {query.start for query in find_queries(text)}


def with_results(editions: Sequence["Edition"], memo: Memo) -> tuple[list["Edition"], "Results | None"]:
    """The editions with their queries answered, and what answered them, if they have any."""
    if any(page.queried.scan for edition in editions for page in edition.pages.values()):
        from generator.editions.queries.filling import Results

        results = Results(editions, memo)
        return results.editions, results
    return [_with_only_fields(edition) for edition in editions], None


def with_own_results(edition: "Edition", page: "Page") -> "Page":
    """Runs the queries of a page that is handed out beside an edition, and that no page of the edition may list."""
    if not may_have_queries(page.text):
        return _with_fields_shown(page, edition.audience.gm)
    from generator.editions.queries.filling import filled_page

    return filled_page(edition, page)


def _with_only_fields(edition: "Edition") -> "Edition":
    if not any("::" in page.text for page in edition.pages.values()):
        return edition
    return edition.only(_with_fields_shown(page, edition.audience.gm) for page in edition.pages.values())


def _with_fields_shown(page: "Page", gm: bool) -> "Page":
    if "::" not in page.text:
        return page
    from generator.text.inline_fields import with_fields_shown

    text = with_fields_shown(page.text, LEFT_OUT)
    return page._replace(text=text if gm else tidy(text), written=page.text)
