"""Dates and durations: reading them, adding them and their usual text. A date has no time zone."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAY = 86_400_000
#: Milliseconds in each unit. Where no calendar says otherwise, a year is 365 days and a month is 30.
UNITS = {
    "year": 365 * _DAY,
    "month": 30 * _DAY,
    "week": 7 * _DAY,
    "day": _DAY,
    "hour": 3_600_000,
    "minute": 60_000,
    "second": 1_000,
    "millisecond": 1,
}
_SHORT_UNITS = {"y": "year", "yr": "year", "M": "month", "mo": "month", "w": "week", "wk": "week", "d": "day"}
_SHORT_UNITS |= {"h": "hour", "hr": "hour", "m": "minute", "min": "minute", "s": "second", "sec": "second"}
_AMOUNT = r"(-?[0-9]{1,15}(?:\.[0-9]{1,15})?) ?([a-zM]{1,12})"
DATE = (
    r"([0-9]{4})-([0-9]{2})(?:-([0-9]{2})(?:[T ]([0-9]{2})(?::([0-9]{2})(?::([0-9]{2})(?:\.([0-9]{3}))?)?)?"
    r"(?:Z|[+-][0-9]{1,2}(?::[0-9]{2})?)?)?)?"
)
EPOCH = datetime(1970, 1, 1)


class Duration(NamedTuple):
    """Months are kept apart, since their length depends on the date that they are added to."""

    months: float = 0
    milliseconds: float = 0
    #: For the time between two dates: how much longer its months really were than they count for.
    extra: float = 0

    @property
    def total(self) -> float:
        """The whole length, in milliseconds."""
        years = int(self.months / 12)
        return years * UNITS["year"] + (self.months - 12 * years) * UNITS["month"] + self.milliseconds + self.extra

    def times(self, factor: float) -> "Duration":
        return Duration(*(part * factor for part in self))

    def plus(self, other: "Duration") -> "Duration":
        return Duration(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def measured_in(self, unit: str) -> float:
        if unit in ("year", "month"):
            return self.months / (12 if unit == "year" else 1) + self.milliseconds / UNITS[unit]
        return self.total / UNITS[unit]

    def split(self, units: list[str]) -> dict[str, int]:
        """How many of each unit it holds, largest first. What is less than the smallest unit is dropped."""
        sign = -1 if self.total < 0 else 1
        left, amounts = self.times(sign), {}
        left = left._replace(extra=0) if "year" in units or "month" in units else left
        for unit in (unit for unit in UNITS if unit in units):
            amount = int(left.measured_in(unit) + 1e-9)
            amounts[unit] = amount * sign
            months = min(amount * {"year": 12, "month": 1}.get(unit, 0), left.months)
            rest = amount * UNITS[unit] - months * UNITS[unit] / (12 if unit == "year" else 1)
            left = left.plus(Duration(-months, -rest))
        return amounts

    def __str__(self) -> str:
        amounts = self.split(list(UNITS)).items()
        return ", ".join(f"{n} {unit}{'s' * (abs(n) != 1)}" for unit, n in amounts if n) or "0 seconds"


def read_duration(text: str) -> Duration | None:
    """Reads `2 days, 4 hours` or `1h30m`."""
    if not re.fullmatch(rf"(?>(?:{_AMOUNT}[, ]*+)+)", text := text.strip()):
        return None
    total = Duration()
    for amount, word in re.findall(_AMOUNT, text):
        word = word[:-1] if len(word) > 2 and word.endswith("s") else word
        if (unit := _SHORT_UNITS.get(word, word)) not in UNITS:
            return None
        one = {"year": Duration(12), "month": Duration(1)}.get(unit) or Duration(0, UNITS[unit])
        total = total.plus(one.times(float(amount)))
    return total


def read_date(text: str) -> datetime | None:
    """Reads `2021-04`, `2021-04-18` or `2021-04-18T04:19:35`. The time stays as written, whatever its zone."""
    if not (found := re.fullmatch(DATE, text.strip())):
        return None
    year, month, day, hour, minute, second, millisecond = (int(part or 0) for part in found.groups())
    try:
        return datetime(year, month, day if found[3] else 1, hour, minute, second, millisecond * 1000)
    except ValueError:
        return None


def later(date: datetime, duration: Duration) -> datetime:
    whole = int(duration.months)
    year, month = divmod(date.year * 12 + date.month - 1 + whole, 12)
    last_day = 31 if month == 11 else (datetime(year, month + 2, 1) - timedelta(days=1)).day
    rest = (duration.months - whole) * UNITS["month"] + duration.milliseconds
    return date.replace(year, month + 1, min(date.day, last_day)) + timedelta(milliseconds=rest)


def between(start: datetime, end: datetime) -> Duration:
    """The time from one date to another, in whole calendar months and a remainder."""
    if end < start:
        return between(end, start).times(-1)
    months = (end.year - start.year) * 12 + end.month - start.month
    months -= later(start, Duration(months)) > end
    rough = Duration(months, milliseconds(end - later(start, Duration(months))))
    return rough._replace(extra=milliseconds(end - start) - rough.total)


def milliseconds(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)


def midnight(date: datetime) -> datetime:
    return datetime(date.year, date.month, date.day)


def date_part(date: datetime, unit: str) -> int | None:
    if unit == "millisecond":
        return date.microsecond // 1000
    return getattr(date, unit) if unit in UNITS and unit != "week" else None


def date_text(date: datetime) -> str:
    day = f"{MONTHS[date.month - 1]} {date.day:02}, {date.year}"
    if date == midnight(date):
        return day
    return f"{date.hour % 12 or 12}:{date.minute:02} {'AM' if date.hour < 12 else 'PM'} - {day}"
