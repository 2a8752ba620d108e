"""Marking, in the GM's text, the headings and callouts that players lose because nothing is left in them."""

from collections.abc import Collection

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.plug_ins.scripts import left_out
from generator.editions.plug_ins.tidying import TITLE_START, Title, tidied, titles
from generator.editions.queries import query_starts
from generator.words import capital


def lost_to_scripts(public_text: str) -> tuple[Title, ...]:
    """The headings and callouts in the players' text that hold only scripts."""
    return tidied(left_out(public_text, query_starts(public_text))).lost


def with_titles_marked(text: str, lost: Collection[Title]) -> str:
    """Every line stays where it was."""
    if not lost:
        return text
    lines, wanted = text.split("\n"), set(lost)
    for number, title in list(titles(lines)):
        if title in wanted:
            lines[number] = _marked(lines[number])
    return "\n".join(lines)


def _marked(line: str) -> str:
    """A heading marks its whole section. A callout keeps its type, and so its look."""
    start = TITLE_START.match(line)
    assert start
    if start["heading"]:
        return f"{line.rstrip('# ')} {{.secret}}"
    words = line[start.end() :].strip() or capital(start["type"].strip())
    return f"{start[0].rstrip()} {SECRET_OPENS} {words} {SECRET_CLOSES}"
