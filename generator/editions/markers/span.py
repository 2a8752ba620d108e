"""A stretch of a note's text that players may not get."""

from typing import Literal, NamedTuple

from generator.editions.audience import Condition
from generator.problems import Problem


class Span(NamedTuple):
    """A secret, from `start` to `end`. Its `form` says what `inner` is, and so how the GM's edition shows it.

    - `pair`: it lies between two markers, which are not shown. `inner` is what they hold.
    - `words`: part of a line. `inner` is the part to mark.
    - `lines`: whole blocks, from `inner[0]` on.
    - `element`: an HTML element, and `inner` is its content.
    - `callout`: `inner` is its `[!type]`.
    - `section`: `inner` is its heading's words.
    - `plug-in`: a script, which nobody is shown.
    """

    start: int
    end: int
    inner: tuple[int, int]
    what: str
    form: Literal["pair", "words", "lines", "element", "callout", "section", "plug-in"] = "pair"
    condition: Condition = Condition()
    #: Whether it is hidden only because a label sounds secret.
    guess: bool = False
    warning: Problem | None = None


def slip(fault: str, remedy: str) -> Problem:
    """A warning about a marker, which has no place yet."""
    return Problem(fault, warning=True, remedy=remedy, code="secret-marker")


def never_closed(what: str) -> Problem:
    return slip(f"{what} is never closed, so the rest of the note is hidden", "close it")
