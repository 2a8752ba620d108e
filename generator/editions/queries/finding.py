"""Finding the queries in a note's text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from generator.cache import digest
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.plug_ins.tidying import LEFT_OUT
from generator.editions.queries import INLINE_QUERY, may_have_queries
from generator.queries.records.facts import own_inline
from generator.text.blocks import outline
from generator.text.fences import fences
from generator.text.inline_fields import blank_code, with_fields_shown
from generator.text.links import wikilinks

_MARKED = re.compile(f"{SECRET_OPENS}[^{SECRET_CLOSES}]*{SECRET_CLOSES}|[{SECRET_OPENS}{SECRET_CLOSES}]")
_MARGIN = re.compile(r"(?:[ \t>]|(?:[-*+]|[0-9]{1,9}[.)]) )*")


class Found(NamedTuple):
    """A query. The `source` of a `base file` is what stands between the brackets of its embed."""

    kind: Literal["dataview", "base", "base file", "inline", "view"]
    source: str
    start: int
    end: int
    #: What each line of a block starts with. An inline query has None.
    margin: str | None = None


class Scan(NamedTuple):
    """What queries need of a text, whichever edition it is in."""

    text: str
    stamp: str
    #: The text with its inline fields written out. `found` are the queries in this.
    shown: str
    found: list[Found]
    inline: list[tuple[str, str]]


@lru_cache(maxsize=4)
def scan(text: str) -> Scan:
    shown = with_fields_shown(text, LEFT_OUT)
    inline = [(unmarked(key), unmarked(value)) for key, value in own_inline(text)]
    return Scan(text, digest(text), shown, find_queries(shown), inline)


def unmarked(text: str) -> str:
    return text.replace(SECRET_OPENS, "").replace(SECRET_CLOSES, "").replace(LEFT_OUT, "")


@lru_cache(maxsize=4)
def find_queries(text: str) -> list[Found]:
    if not may_have_queries(text):
        return []
    found = [*_in_fences(text), *_in_code_spans(text), *_embedded_bases(text)]
    if SECRET_OPENS in text:
        found = [query._replace(source=_MARKED.sub("", query.source)) for query in found]
    return sorted(found, key=lambda query: query.start)


def _in_fences(text: str) -> Iterator[Found]:
    for name, code, start, end, margin in fences(text, "dataview", "base", "meta-bind"):
        if name != "meta-bind":
            yield Found("base" if name == "base" else "dataview", code, start, end, margin)
        elif code.lstrip().startswith("VIEW["):
            yield Found("view", code.strip(), start, end, margin)


def _in_code_spans(text: str) -> Iterator[Found]:
    if not re.search(f"` ?(?:{INLINE_QUERY})", text):
        return
    from generator.queries.dataview.own_fields import is_query

    for start, end in outline(text).code:
        if text.startswith(("```", "~~~"), start):
            continue
        code = re.sub(r"\n[ \t>]*", " ", text[start:end].strip("` ")).replace("\\|", "|")
        if code.startswith("VIEW["):
            yield Found("view", code, start, end)
        elif re.match(INLINE_QUERY, code) and is_query(code[1:]):
            yield Found("inline", code[1:], start, end)


def _embedded_bases(text: str) -> Iterator[Found]:
    for link in wikilinks(blank_code(text)) if ".base" in text else ():
        if link.embed and link.name.endswith(".base"):
            before = _MARGIN.match(text, text.rfind("\n", 0, link.start) + 1)
            margin = re.sub(r"[^>\t]", " ", before[0] if before else "")
            yield Found("base file", f"{link.name}#{link.anchor}", link.start, link.end, margin)
