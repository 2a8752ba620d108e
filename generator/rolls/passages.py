"""A GM's note as a run of headings, paragraphs, list items and table rows, each on one line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.adventures.notes.outline import Outline
from generator.adventures.wording import ended, sentences
from generator.text.blocks import Block
from generator.text.links import wikilinks
from generator.text.sections import BLOCK_ID, heading_text

#: A label and its words, or else the first line of a callout.
LABELLED = re.compile(r"\W*(\w+(?: \w+)?)[*_]*::?[*_]* *(\S.*)|\[!(\w+)[^\]]*\].*")
_REMINDER = re.compile(
    r"^\(.*\)$|^I (?:shall|will|must) |\bTODO\b|\bTBD\b|(?:^|[,;(] ?)[Ss]ee (?:also )?\[\["
    r"|\b[Rr]emind(?:er)? [A-Z:]|\?$"
)
_NOT_WORDS = re.compile(r"~~.*?~~|!\[[^\]]*\]\([^)]*\)|%%|<[^<>]*>|(?<!\S)#[\w/-]+|`[^`]*`|\[\^\w+\]|:[A-Z]\w+:")


class Passage(NamedTuple):
    """`kind` is heading, paragraph, item, ticked (an item) or row. A row's cells have colons between them."""

    kind: str
    text: str


def passages(body: str) -> Iterator[Passage]:
    """A label on a new line starts a new paragraph."""
    note = Outline(body)

    def within(block: Block) -> Iterator[Passage]:
        if block.kind == "Heading":
            yield Passage("heading", heading_text(body, block))
        elif block.kind == "List":
            yield from (
                Passage("ticked" if item.box.strip() else "item", cleaned(item.text)) for item in note.items(block)
            )
        elif block.kind == "Table":
            rows = (filter(None, map(note.words, row.children)) for row in block.children)
            yield from (Passage("row", cleaned(": ".join(row))) for row in rows)
        elif block.kind == "Paragraph":
            pieces = [""]
            for line in (line.lstrip("> ") for line in note.source(block).split("\n")):
                is_new = LABELLED.fullmatch(line) or pieces[-1].startswith("[!")
                pieces[-1:] = [pieces[-1], line] if is_new else [f"{pieces[-1]} {line}".strip()]
            yield from (Passage("paragraph", cleaned(piece)) for piece in pieces)
        else:
            for child in block.children:
                yield from within(child)

    for section in note.sections:
        yield Passage("heading", section.title)
        yield from (passage for block in section.blocks for passage in within(block) if passage.text)


def cleaned(text: str) -> str:
    """Without struck-out words, pictures, icons, block ids, tags and the marks of comments."""
    for embed in reversed([link for link in wikilinks(text) if link.embed]):
        text = text[: embed.start] + text[embed.end :]
    return " ".join(_NOT_WORDS.sub("", BLOCK_ID.sub("", text)).split())


def without_reminders(text: str) -> list[str]:
    """Its sentences, but for those that the GM wrote as a reminder, a query or a pointer to another note."""
    if re.fullmatch(r"\([^()]*\)", text):
        return []
    # A jotting often has no capital, and so is run together with the sentence before it.
    pieces = (s.split(". ") if _REMINDER.search(s) else [s] for s in sentences(text))
    return [ended(piece) if len(run) > 1 else piece for run in pieces for piece in run if not _REMINDER.search(piece)]
