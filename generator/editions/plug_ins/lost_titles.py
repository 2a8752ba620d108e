"""Marking, in the GM's text, the headings, callouts and labels that players lose because nothing is left in them."""

import re
from collections.abc import Collection

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.plug_ins.scripts import left_out
from generator.editions.plug_ins.tidying import TITLE_START, Title, tidied, titles
from generator.editions.queries import query_starts
from generator.words import capital

#: A label's words, between the marks of its list or row and those of its cell's end.
_LABEL = re.compile(r"[ \t>|]*+(?:(?:[-*+]|[0-9]{1,9}[.)])(?: \[.\])? +)?(?P<words>.*?)[ \t|]*")
#: These callouts only arrange what is in them, so their type is no title.
_LAYOUTS = ("column", "columns", "multi-column", "infobox", "blank", "cards", "caption")
#: A value that is marked as secret, or that is a script.
_WITHHELD = re.compile(f"{SECRET_OPENS}[^{SECRET_CLOSES}]*|`[^`]*`|<[^<>]*>")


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
    if labels := tuple(title.line for title in lost if title.repeat is None):
        lines = [_with_label_marked(line, labels) if line.startswith(labels) else line for line in lines]
    return "\n".join(lines)


def _with_label_marked(line: str, labels: tuple[str, ...]) -> str:
    """Another line may have the same label and a value that players do get."""
    label = max(filter(line.startswith, labels), key=len)
    found = _LABEL.fullmatch(label)
    if not found or TITLE_START.match(line) or re.search(r"\w", _WITHHELD.sub("", line[len(label) :])):
        return line
    start, end = found.span("words")
    return f"{line[:start]}{SECRET_OPENS} {found['words']} {SECRET_CLOSES}{line[end:]}"


def _marked(line: str) -> str:
    """A heading marks its whole section. A callout keeps its type, and so its look."""
    start = TITLE_START.match(line)
    assert start
    if start["heading"]:
        return f"{line.rstrip('# ')} {{.secret}}"
    words = line[start.end() :].strip()
    if not words and start["type"].strip().lower() in _LAYOUTS:
        return line
    words = words or capital(start["type"].strip())
    return f"{start[0].rstrip()} {SECRET_OPENS} {words} {SECRET_CLOSES}"
