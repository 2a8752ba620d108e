"""The number that picks a person's portrait, and choosing one that sets them apart from everyone else."""

import re
from collections.abc import Iterable
from functools import cache
from math import prod
from operator import ne
from typing import NamedTuple

from generator.chance.seeds import face_number


class Style(NamedTuple):
    """The choices that tell two portraits apart at a glance. Each is a small number, counted from 0."""

    #: The hair or the hat.
    head: int
    collar: int
    #: The colour of ties, bands and ribbons, and the kind of beard that a man has.
    trim: int
    #: The colour behind the person.
    ground: int
    facing: int


#: How many there are of each choice.
CHOICES = Style(head=12, collar=4, trim=3, ground=4, facing=2)
_STYLES = prod(CHOICES)
#: It shares no factor with the number of styles, so steps of this size reach them all.
_STEP = 437


def number_in(face: str, name: str) -> int:
    """The number in a note's `face`. Without one, it is the number that goes with the name."""
    written = re.search(r"[0-9]{1,18}", face)
    return int(written[0]) if written else face_number(name)


def style_of(number: int) -> Style:
    return _style(number % _STYLES)


@cache
def _style(number: int) -> Style:
    choices = []
    for count in CHOICES:
        number, choice = divmod(number, count)
        choices.append(choice)
    return Style(*choices)


def differences(one: Style, other: Style) -> int:
    return sum(map(ne, one, other))


@cache
def _like(style: Style) -> frozenset[tuple[int, ...]]:
    """The styles that differ from one in a single choice at most."""
    changes = ((place, choice) for place, count in enumerate(CHOICES) for choice in range(count))
    return frozenset((*style[:place], choice, *style[place + 1 :]) for place, choice in changes)


def unlike_others(number: int, companions: Iterable[int], others: Iterable[int]) -> int:
    """`number`, or the next one whose style stands apart from those of the other people.

    It differs from the `companions`, who are seen side by side, in its head and in two more choices. It differs from
    the `others` in two choices. In a crowd so large that no style does, it is one that nobody has.
    """
    near = {style_of(other) for other in companions}
    everyone = near | {style_of(other) for other in others}
    too_alike = frozenset[tuple[int, ...]]().union(*map(_like, everyone))

    def stands_out(style: Style) -> bool:
        return all(style.head != other.head and differences(style, other) >= 3 for other in near)

    for taken, must_stand_out in ((too_alike, True), (too_alike, False), (everyone, True), (everyone, False)):
        for later in range(number, number + _STYLES * _STEP, _STEP):
            if (style := style_of(later)) not in taken and (not must_stand_out or stands_out(style)):
                return later
    return number
