"""One Markdown file, read."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any
from unicodedata import normalize

from generator import limits
from generator.problems import Problem, Refusal
from generator.text.blocks import outline, too_deep
from generator.text.front_matter import read_front_matter
from generator.text.repairs import repaired

#: Keys that decide who sees a note, so that a repeat of one is never settled by a guess.
_OUR_KEYS = {"kind", "system", "title", "name", "audience", "reveal", "tags", "tag", "draft", "private", "secret"}
_OUR_KEYS |= {"publish", "published", "dg-publish", "hidden", "visibility", "gm-only", "revealed_to", "audience_before"}
# Control characters show as nothing, and some are used further on as marks in the text.
_CONTROLS = [*map(chr, {*range(1, 32)} - {*b"\t\n\r"}), "\ufeff"]
_DEEP_MARGIN = re.compile(rf"\n[-*+>0-9.) \t]{{{limits.DEPTH}}}")
# Pasted text brings no-break spaces, which look the same but do not count as the space after a marker.
_NO_BREAK_SPACES = re.compile(r"(?m)^[ \xa0>]*+(?:(?:[-*+#]++|[\w-]++:)[ \xa0]++)?")
_HTML_NESTING = re.compile(r"(?i)<(/?)(?:div|details|section|blockquote|span|ul|ol|table)\b")
_LONG_RUN = limits.PARAGRAPH_BYTES // 4


@dataclass(frozen=True)
class Note:
    """`path` is relative to the campaign, with forward slashes. The body starts on `body_line`."""

    path: str
    fields: dict[str, Any]
    body: str
    lines: dict[str, int]
    body_line: int
    twice: dict[str, int]
    #: The front matter as it was typed.
    head: str = ""

    @property
    def kind(self) -> str:
        return self.text("kind").lower()

    @property
    def stem(self) -> str:
        return stem_of(self.path)

    def text(self, key: str) -> str:
        """A field, if it is one piece of text."""
        value = self.fields.get(key, "")
        value = value[0] if isinstance(value, list) and len(value) == 1 else value  # Obsidian's list property.
        return value.strip() if isinstance(value, str) else ""

    def texts(self, *keys: str) -> list[str]:
        """Fields that may be lists, or lines with commas."""
        if self.fields.keys().isdisjoint(keys):
            return []
        items: list[Any] = []
        for key in keys:
            value = self.fields.get(key, "")
            items += value.split(",") if isinstance(value, str) else value
        while any(isinstance(item, list) for item in items):  # An unquoted [[link]] is a list within a list.
            items = [part for item in items for part in (item if isinstance(item, list) else [item])]
        return [text for item in items if (text := str(item).strip().removeprefix("[[").removesuffix("]]"))]

    def problem(self, key: str, fault: str, warning: bool = False, remedy: str = "", code: str = "invalid") -> Problem:
        """A problem on the line of a key in the front matter."""
        return Problem(fault, self.path, self.lines.get(key, 1), warning, remedy, code)

    def placed(self, problem: Problem) -> Problem:
        """A problem that names a field, put on that field's line."""
        return problem.at(self.path, self.lines.get(problem.field, 1))


def stem_of(path: str) -> str:
    return normalize("NFC", path.rpartition("/")[2].rpartition(".")[0])


def read_bytes(file: Path | str) -> bytes:
    """At most one byte more than a note may hold."""
    with open(file, "rb", buffering=0) as source:
        start = source.read(1 << 15)
        return start if len(start) < 1 << 15 else start + source.read(limits.NOTE_BYTES + 1 - len(start))


def decode(data: bytes, path: str) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(Problem("this file is not UTF-8", path, line, remedy="save it as UTF-8")) from None
    if "\0" in text and not text.strip("\0"):
        raise Refusal(Problem("this file is damaged, and holds only zeros", path, 1, remedy="restore or delete it"))
    if "\0" in text:
        raise Refusal(Problem("this file is not UTF-8 text", path, 1, remedy="save it as UTF-8"))
    return text


def as_text(decoded: str) -> str:
    """With plain newlines, in one Unicode form, and without control characters."""
    text = normalize("NFC", decoded).replace("\r\n", "\n").replace("\r", "\n")
    for control in _CONTROLS:
        if control in text:
            text = text.replace(control, "")
    return text


def with_plain_spaces(text: str) -> str:
    return _NO_BREAK_SPACES.sub(lambda start: start[0].replace("\xa0", " "), text) if "\xa0" in text else text


def parse_note(path: str, data: bytes) -> Note:
    if len(data) > limits.NOTE_BYTES:
        raise Refusal(Problem("this note is past the limit of 2 MB", path, 1, remedy="split it"))
    text = with_plain_spaces(as_text(decode(data, path)))
    try:
        front = read_front_matter(text)
    except Refusal as refusal:
        raise refusal.at(path) from None
    for key, line in front.twice.items():
        if key in _OUR_KEYS:
            raise Refusal(Problem(f"'{key}' is given twice", path, line, remedy="keep one"))
    body_line = text.count("\n", 0, front.end) + 1
    note = Note(path, front.fields, text[front.end :], front.lines, body_line, front.twice, text[: front.end])
    if note.body.count("<") > limits.DEPTH:
        depths = accumulate(-1 if closes else 1 for closes in _HTML_NESTING.findall(note.body))
        if max(depths, default=0) > limits.DEPTH:
            raise too_deep().at(path, body_line)
    long_run = len(note.body) > _LONG_RUN and max(map(len, note.body.split("\n\n"))) > _LONG_RUN
    if long_run or _DEEP_MARGIN.search("\n" + note.body):
        _check_limits(note)
    return replace(note, body=repaired(note.body))


def _check_limits(note: Note) -> None:
    try:
        blocks = list(outline(note.body).root.walk())
    except Refusal as refusal:
        raise refusal.at(note.path, note.body_line) from None
    for block in blocks:
        if not block.children and block.kind not in ("CodeBlock", "Root"):
            text = note.body[block.start : block.end].rstrip("\n")
            if len(text.encode()) > limits.PARAGRAPH_BYTES:
                line = note.body_line + note.body.count("\n", 0, block.start)
                raise Refusal(Problem("this paragraph is past the limit of 64 KB", note.path, line, remedy="split it"))
