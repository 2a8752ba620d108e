"""The tick boxes of a note, such as its clues and its countdown, each with a key that survives edits around it."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from generator.adventures.notes.outline import Outline
from generator.cache import digest
from generator.text.notes import Note
from generator.text.plain import plain

_BOX = re.compile(r"\[.\]")


class Task(NamedTuple):
    key: str
    line: int
    words: str
    done: bool


class Keys:
    """Names things by their words. Of several with the same words, each also has its place among them."""

    def __init__(self) -> None:
        self._seen = Counter[str]()

    def of(self, words: str) -> str:
        self._seen[words] += 1
        return f"{digest(words)[:10]}-{self._seen[words]}"


def tasks_in(note: Note) -> tuple[Task, ...]:
    return _tasks(note.body, note.body_line)


@lru_cache(maxsize=64)
def _tasks(body: str, first_line: int) -> tuple[Task, ...]:
    if not may_have_tasks(body):
        return ()
    outline, keys = Outline(body, first_line), Keys()
    items = [item for section in outline.sections for item in outline.items(*section.blocks) if item.box]
    return tuple(Task(keys.of(item.text), item.line, plain(item.text), bool(item.box.strip())) for item in items)


def may_have_tasks(text: str) -> bool:
    return "] " in text and bool(re.search(r"[-*+.)][ \t]+\[.\] ", text))


def with_task_ticked(text: str, task: Task, done: bool) -> str:
    """`text` is the whole of the note."""
    lines = text.split("\n")
    lines[task.line - 1] = _BOX.sub("[x]" if done else "[ ]", lines[task.line - 1], count=1)
    return "\n".join(lines)
