"""Dates, in our calendar or an invented one."""

import re
from typing import NamedTuple

from generator.problems import Problem

_GREGORIAN = "January February March April May June July August September October November December"
_TIME = r"(?i)(?:T|,? (?:at )?)[0-9]{1,2}:[0-9]{2}[0-9:.+Z-]*(?: ?[ap]\.?m\.?)?"
_YEAR_FIRST = r"(-?[0-9]{1,6})(?:[-/.]([0-9]{1,2})(?:[-/.]([0-9]{1,3}))?)?"
_YEAR_LAST = r"(?:([0-9]{1,2})(?:[-/]|(\.) ?))?([0-9]{1,2})(?:[-/]|\. ?)([0-9]{3,6})"
#: `14/03/26` could start with its day, its month or its year.
_SHORT_YEAR = r"[0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{1,2}"
_MOST_DAYS = 31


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
        """None if it is no date, or could be several. No day is impossible, since the calendar may not be ours."""
        readings = self._readings(text)
        return readings[0] if len(readings) == 1 else None

    def problem(self, text: str) -> Problem | None:
        """A warning that says why `read` gives nothing. The caller places it."""
        readings = self._readings(text)
        if len(readings) == 1:
            return None
        fault = "could be " + " or ".join(map(self._in_words, readings)) if readings else "is not a date with a year"
        remedy = "write year-month-day, as in 1926-03-14"
        return Problem(f"'{text}' {fault}", warning=True, remedy=remedy, code="unread-date", field="date")

    def write(self, text: str) -> str:
        """A numeric date in words, and any other as it was typed."""
        date = self.read(text)
        numeric = not re.search(r"[^\W\d]", re.sub(_TIME, "", text))
        return self._in_words(date) if date and numeric and 0 < date.month <= len(self.months) else text

    def _in_words(self, date: Date) -> str:
        return f"{date.day or ''} {self.months[date.month - 1]} {date.year}".strip()

    def _readings(self, text: str) -> list[Date]:
        text = re.sub(_TIME, "", text).strip().replace("−", "-")
        if re.fullmatch(_SHORT_YEAR, text):
            first, second, third = map(int, re.split("[/.]", text))
            return self._possible(Date(third, second, first), Date(third, first, second), Date(first, second, third))
        if found := re.fullmatch(_YEAR_LAST, text):
            first, dotted, second, year = int(found[1] or 0), found[2], int(found[3]), int(found[4])
            day_first, month_first = Date(year, second, first), Date(year, first, second)
            return self._possible(day_first) if dotted else self._possible(day_first, month_first)
        if found := re.fullmatch(_YEAR_FIRST, text):
            return [Date(*(int(part or 0) for part in found.groups()))]
        return self._from_words(text)

    def _possible(self, *dates: Date) -> list[Date]:
        most_days = _MOST_DAYS if self.months == Calendar().months else 366
        return [date for date in dict.fromkeys(dates) if 0 < date.month <= len(self.months) and date.day <= most_days]

    def _from_words(self, text: str) -> list[Date]:
        month, month_at = 0, 0
        for place, name in sorted(enumerate(self.months, 1), key=lambda entry: -len(entry[1])):
            short = f"|{name[:4]}|{name[:3]}" if name in _GREGORIAN.split() else ""
            if found := re.search(rf"(?i)(?<![^\W\d])(?:{re.escape(name)}{short})(?![^\W\d])", text):
                month, month_at, text = place, found.start(), text.replace(found[0], "month", 1)
                break
        found_numbers = list(re.finditer(r"((?<!\S)-)?([0-9]{1,3}(?:,[0-9]{3})(?![0-9])|[0-9]+)(st|nd|rd|th)?", text))
        numbers = [int((number[1] or "") + number[2].replace(",", "")[:9]) for number in found_numbers]
        if len(numbers) == 2 and month:
            day, year = numbers
            if found_numbers[1][3] or day < 0 or (day > max(year, _MOST_DAYS) and not found_numbers[0][3]):
                day, year = year, day
        elif len(numbers) == 1 and not found_numbers[0][3]:
            day, year = 0, numbers[0]
            may_be_day = found_numbers[0].start() < month_at or self.months == Calendar().months
            if month and 0 < year <= _MOST_DAYS and may_be_day and not re.search(r"\b(B\.?C|A\.?D)", text):
                return []
        else:
            return []
        return [Date(-abs(year) if re.search(r"(?<![A-Za-z])B\.?C", text) else year, month, abs(day))]
