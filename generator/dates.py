"""Dates, in our calendar or an invented one."""

import re
from typing import NamedTuple

_GREGORIAN = "January February March April May June July August September October November December"
_NUMERIC = re.compile(r"(-?[0-9]{1,6})(?:[-/.]([0-9]{1,2})(?:[-/.]([0-9]{1,3}))?)?(?:[T ][0-9:.+Z-]{4,})?")


class Date(NamedTuple):
    """Sorts in order of time. A month or day of 0 was not given."""

    year: int
    month: int = 0
    day: int = 0


class Calendar(NamedTuple):
    """`year` is the present, and `season` the months in which rolled adventures take place."""

    months: tuple[str, ...] = tuple(_GREGORIAN.split())
    year: int = 100
    season: tuple[str, ...] = ()

    def read(self, text: str) -> Date | None:
        """No day is impossible, since the calendar may not be ours. `01/02/2024` is ambiguous, so it is not a date."""
        if numeric := _NUMERIC.fullmatch(text.strip()):
            return Date(*(int(part or 0) for part in numeric.groups()))
        month = 0
        for place, name in sorted(enumerate(self.months, 1), key=lambda entry: -len(entry[1])):
            short = f"|{name[:3]}" if name in _GREGORIAN.split() else ""
            if found := re.search(rf"(?i)\b(?:{re.escape(name)}{short})\b", text):
                month, text = place, text.replace(found[0], " ", 1)
                break
        numbers = [int(number) for number in re.findall(r"(?<![\w])-?[0-9]{1,6}", text)]
        if not 1 <= len(numbers) <= (2 if month else 1):
            return None
        year = -numbers[-1] if re.search(r"\bB\.?C", text) else numbers[-1]
        return Date(year, month, abs(numbers[0]) if len(numbers) == 2 else 0)

    def write(self, text: str) -> str:
        """A numeric date in words, and any other as it was typed."""
        date = self.read(text)
        if not date or not _NUMERIC.fullmatch(text.strip()) or not 0 < date.month <= len(self.months):
            return text
        return f"{date.day or ''} {self.months[date.month - 1]} {date.year}".strip()
