"""The fields of a note that its own queries read."""

from contextlib import suppress
from functools import lru_cache

from generator.editions.queries.finding import Found, scan
from generator.problems import Refusal
from generator.queries.dataview.own_fields import Uses, uses_of_expression, uses_of_query
from generator.queries.meta_bind import read_view


@lru_cache(maxsize=4)
def own_fields(text: str) -> Uses:
    """The fields of a note that the queries in this text of it read."""
    whole: set[str] = set()
    partly: set[str] = set()
    for query in scan(text).found:
        with suppress(Refusal):  # It is reported when it is run.
            uses = _uses(query)
            whole |= uses.whole
            partly |= uses.partly
    return Uses(whole, partly - whole)


def _uses(query: Found) -> Uses:
    if query.kind == "view":
        view = read_view(query.source)
        own = [target.keys for target in view.targets if target.keys and not target.note and not view.hidden]
        whole = {str(keys[0]).lower() for keys in own if len(keys) == 1 and view.shows_whole}
        return Uses(whole, {str(keys[0]).lower() for keys in own})
    if query.kind == "inline":
        return uses_of_expression(query.source)
    return uses_of_query(query.source) if query.kind == "dataview" else Uses(set(), set())
