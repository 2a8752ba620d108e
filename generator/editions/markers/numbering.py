"""Closing the gaps that secrets leave in the numbers of a list."""

import re
from collections.abc import Iterator, Sequence

from generator.text.blocks import without_code

_ITEM = re.compile(r"(?m)^(?P<margin>[ \t>]*+)(?:%% ?|<!-- ?)?(?P<number>[0-9]{1,9})[.)](?=\s)")
_NUMBER_END = re.compile(r"[.)](?<=[0-9].)\s")


def renumbered(text: str, source: str, origins: Sequence[int]) -> Iterator[tuple[int, int, str]]:
    """Each number that should be lower now that items have gone from above it, as its place and the new number.

    `text` is what is left of `source`, and `origins` says where each of its characters was.
    """
    if not _NUMBER_END.search(text):
        return
    typed = {item.start("number"): int(item["number"]) for item in _ITEM.finditer(source)}
    if len(typed) == len(_ITEM.findall(text)):
        return
    # For each margin: the number that the last item was typed with, and how many have gone above it.
    lists: dict[str, tuple[int, int]] = {}
    for item in _ITEM.finditer(without_code(text)):
        if (number := typed.get(origins[item.start("number")])) is None:
            continue
        margin, kept = item["margin"], item.start()
        while kept and text[kept - 1] in " \t\n>":
            kept -= 1
        gap = _ITEM.finditer(source, origins[kept - 1] + 1 if kept else 0, origins[item.start("number")])
        gone = {int(other["number"]) for other in gap if other["margin"] == margin}
        previous, lost = lists.get(margin, (-1, 0))
        above = _ITEM.match(text, text.rfind("\n", 0, kept) + 1) if kept else None
        if 1 in gone and not (above and len(above["margin"]) >= len(margin)):
            previous = -1  # This is another list, which has lost its first item.
        first = number
        while first - 1 in gone and first - 1 != previous:
            first -= 1
        lost = (lost if first == previous + 1 else 0) + number - first
        lists[margin] = number, lost
        if int(item["number"]) != number - lost:
            yield *item.span("number"), str(number - lost)
