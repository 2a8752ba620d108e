"""How a long job says how far it has got."""

from collections.abc import Callable
from typing import TypeAlias

#: Called with what is being done, how many are done, and how many there are.
Progress: TypeAlias = Callable[[str, int, int], None]


def unseen(doing: str, done: int, total: int) -> None:
    """For callers that show no progress."""
