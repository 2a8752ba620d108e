"""Dates and durations in the formats of Luxon, which Dataview uses, and of Moment, which Bases use. In English."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from generator.queries.times import EPOCH, MONTHS, Duration, milliseconds
from generator.queries.values import wrong

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_NUMBERS: dict[str, Callable[[datetime], int]] = {
    "y": lambda date: date.year,
    "M": lambda date: date.month,
    "L": lambda date: date.month,
    "d": lambda date: date.day,
    "H": lambda date: date.hour,
    "h": lambda date: date.hour % 12 or 12,
    "m": lambda date: date.minute,
    "s": lambda date: date.second,
    "S": lambda date: date.microsecond // 1000,
    "E": lambda date: date.isoweekday(),
    "c": lambda date: date.isoweekday(),
    "W": lambda date: date.isocalendar().week,
    "k": lambda date: date.isocalendar().year,
    "o": lambda date: date.timetuple().tm_yday,
    "q": lambda date: (date.month + 2) // 3,
    "x": lambda date: milliseconds(date - EPOCH),
    "X": lambda date: milliseconds(date - EPOCH) // 1000,
}
_PRESETS = {"D": "M/d/y", "DD": "MMM d, y", "DDD": "MMMM d, y", "DDDD": "EEEE, MMMM d, y"}
_PRESETS |= {"t": "h:mm a", "tt": "h:mm:ss a", "T": "HH:mm", "TT": "HH:mm:ss"}
_PRESETS |= {"f" * n: "D" * n + ", t" for n in range(1, 5)} | {"F" * n: "D" * n + ", tt" for n in range(1, 5)}
#: Moment's tokens that Luxon spells otherwise.
_FROM_MOMENT = {"YYYY": "yyyy", "YY": "yy", "Y": "y", "DDDD": "ooo", "DDD": "o", "DD": "dd", "D": "d", "A": "a"}
_FROM_MOMENT |= {"dddd": "EEEE", "ddd": "EEE", "Q": "q", "ww": "WW", "w": "W", "GGGG": "kkkk", "gggg": "kkkk"}
_FROM_MOMENT |= {"LLLL": "DDDD t", "LLL": "DDD t", "LL": "DDD", "LTS": "tt", "LT": "t", "L": "MM/dd/y", "ll": "DD"}
_MOMENT_TOKEN = rf"\[([^\]]*)\]|Do|{'|'.join(_FROM_MOMENT)}|dd?|M{{1,4}}|HH?|hh?|mm?|ss?|SSS|WW?|[aExX]"
_LUXON_TOKEN = r"'([^']*)'|([A-Za-z])\2*"
_DURATION_UNITS = {"y": "year", "M": "month", "w": "week", "d": "day", "h": "hour", "m": "minute", "s": "second"}
_DURATION_UNITS |= {"S": "millisecond"}


def luxon_text(date: datetime, form: str) -> str:
    def part(token: re.Match[str]) -> str:
        letter, length = token[2], len(token[0])
        if not letter:
            return token[1]
        if token[0] in _PRESETS:
            return luxon_text(date, _PRESETS[token[0]])
        if letter in "MLEc" and length >= 3:
            name = MONTHS[date.month - 1] if letter in "ML" else _WEEKDAYS[date.weekday()]
            return name if length == 4 else name[: 3 if length == 3 else 1]
        if token[0] == "a":
            return "AM" if date.hour < 12 else "PM"
        if letter not in _NUMBERS:
            return token[0]
        number = _NUMBERS[letter](date)
        return str(number % 100 if token[0] in ("yy", "kk") else number).zfill(length)

    return re.sub(_LUXON_TOKEN, part, form)


def moment_text(date: datetime, form: str) -> str:
    def part(token: re.Match[str]) -> str:
        if token[1] is not None:
            return token[1]
        if token[0] == "Do":
            ending = "th" if 10 < date.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(date.day % 10, "th")
            return f"{date.day}{ending}"
        if token[0] in ("d", "dd"):
            return str(date.isoweekday() % 7) if token[0] == "d" else _WEEKDAYS[date.weekday()][:2]
        text = luxon_text(date, _FROM_MOMENT.get(token[0], token[0]))
        return text.lower() if token[0] == "a" else text

    return re.sub(_MOMENT_TOKEN, part, form)


def duration_text(duration: Duration, form: str) -> str:
    """Letters that are joined into a word, such as `months`, are not units."""
    token = r"'([^']*)'|(?<![A-Za-z])([yMwdhmsS])\2*(?![A-Za-z])"
    amounts = duration.split([_DURATION_UNITS[letter] for _, letter in re.findall(token, form) if letter])
    return re.sub(token, lambda it: str(amounts[_DURATION_UNITS[it[2]]]).zfill(len(it[0])) if it[2] else it[1], form)


def read_luxon(text: str, form: str) -> datetime:
    if form in ("x", "X") and (number := re.search("-?[0-9]{1,18}", text)):
        return EPOCH + timedelta(milliseconds=int(number[0]) * (1000 if form == "X" else 1))
    codes = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "LLL": "%b", "LLLL": "%B", "EEE": "%a", "EEEE": "%A"}
    letters = {"y": "%Y", "M": "%m", "L": "%m", "d": "%d", "H": "%H", "h": "%I", "m": "%M", "s": "%S", "a": "%p"}

    def code(token: re.Match[str]) -> str:
        return codes.get(token[0]) or letters.get(token[2], token[0]) if token[2] else token[1]

    try:
        return datetime.strptime(text, re.sub(_LUXON_TOKEN, code, form[:100].replace("%", "%%")))
    except (ValueError, re.error):
        raise wrong(f"'{text[:40]}' is not a date in the form '{form[:40]}'") from None
