"""Reading the people of a game that keeps every typed field."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from generator.problems import Refusal
from generator.systems.any.names import BOOKKEEPING, PERSONAL, key_of
from generator.systems.any.shapes import items_of, text_of

Reader = Callable[[Any], Any]


def open_readers(typed: Iterable[str], readers: Mapping[str, Reader]) -> dict[str, Reader]:
    """A reader for each of the game's fields, and for each other that was `typed`."""
    others = [name for name in typed if name not in readers and key_of(name) not in BOOKKEEPING]
    every = {**readers, **{name: text_of if name in PERSONAL else _as_typed for name in others}}
    every |= {name: partial(_in_any_shape, every[name]) for name in every.keys() & PERSONAL}
    return every | {"bonds": _bonds}


def _as_typed(value: Any) -> Any:
    return value


def _bonds(value: Any) -> list[str]:
    return [text_of(value)] if isinstance(value, str) else items_of(value)


def _in_any_shape(read: Reader, value: Any) -> Any:
    """The fields that all people have are never an error, even as `rank: Captain` or `look: [tall, grey]`."""
    try:
        return read(text_of(value) if isinstance(value, str) else value)
    except Refusal:
        return text_of(value)
