"""Dataview's documented functions."""

import operator
import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import reduce
from hashlib import sha256
from typing import Any

from generator.queries.dataview.grammar import DAY_WORDS, LINK
from generator.queries.functions import COMMON, Function
from generator.queries.patterns import Pattern
from generator.queries.records.facts import link_to
from generator.queries.records.scope import Scope
from generator.queries.time_formats import duration_text, luxon_text, read_luxon
from generator.queries.times import Duration, later, midnight, read_date, read_duration
from generator.queries.values import (
    Link,
    check_length,
    digits,
    distinct,
    equal,
    joined,
    order,
    text_of,
    tidy_number,
    truthy,
    type_of,
    web_link,
    wrong,
)
from generator.text.links import WIKILINK
from generator.text.plain import plain

_CURRENCIES = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}


def _named_day(word: str, today: datetime) -> datetime:
    if word in ("now", "today", "tomorrow", "yesterday"):
        return today + timedelta(days=(word == "tomorrow") - (word == "yesterday"))
    start, length = {
        "w": (today - timedelta(days=today.weekday()), Duration(0, 7 * 86_400_000)),
        "m": (today.replace(day=1), Duration(1)),
        "y": (today.replace(month=1, day=1), Duration(12)),
    }[word.rpartition("-")[2][0] if "-" in word else word[2]]
    return start if word.startswith("s") else later(start, length) - timedelta(milliseconds=1)


def _date(scope: Scope, value: Any, form: str | None = None) -> datetime | None:
    if isinstance(value, Link):
        return read_date(value.display) or read_date(value.name) or scope.member(scope.member(value, "file"), "day")
    if not isinstance(value, str):
        return value  # type: ignore[no-any-return]
    if form:
        return read_luxon(value, form)
    return _named_day(value, scope.today) if re.fullmatch(DAY_WORDS, value) else read_date(value)


def _number(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    found = re.search(r"-?[0-9]+(?:\.[0-9]+)?", value)
    return tidy_number(float(found[0])) if found else None


def _link(scope: Scope, target: Any, display: str = "", embed: bool = False) -> Link:
    if not isinstance(target, Link):
        written = WIKILINK.fullmatch(target)
        target = link_to(written[2] if written else target, scope.reader.find)
    return Link(target.path, display or target.display, target.part, embed or target.embed)


def _contains(whole: Any, part: Any, fold: Callable[[str], str] = str) -> bool:
    """Looks for text inside each text of a list, too."""
    if isinstance(whole, list):
        return any(_contains(item, part, fold) for item in whole)
    if isinstance(part, str) and isinstance(digits(whole), str):
        return fold(part) in fold(str(whole))
    return part in whole if isinstance(whole, Mapping) and isinstance(part, str) else equal(whole, part)


def _contains_exactly(whole: Any, part: Any) -> bool:
    return any(equal(item, part) for item in whole) if isinstance(whole, list) else _contains(whole, part)


def _reduce(scope: Scope, items: Any, how: Any) -> Any:
    if not isinstance(items, list) or not items:
        return None if isinstance(items, list) else items
    if callable(how):
        return reduce(how, (item for item in items[1:] if item is not None), items[0])
    if how not in ("+", "-", "*", "/", "&", "|"):
        raise wrong(f"reduce() cannot use '{how[:20]}'", "give it +, -, *, /, & or |")
    sign = {"&": "and", "|": "or"}.get(how, how)
    return reduce(lambda left, right: scope.weighed(scope.operate(sign, left, right)), items)


def _average(scope: Scope, items: Any) -> Any:
    return scope.operate("/", _reduce(scope, items, "+"), len(items)) if isinstance(items, list) else items


def _extreme_by(pick: Callable[..., Any]) -> Function:
    def run(items: list[Any], measure: Callable[[Any], Any]) -> Any:
        measured = [(order(size), item) for item in items if (size := measure(item)) is not None]
        return pick(measured, key=operator.itemgetter(0))[1] if measured else next(iter(items), None)

    return Function("array function", run)


def _among(values: tuple[Any, ...]) -> list[Any]:
    """The items that `all`, `any`, `none` and `nonnull` are asked about."""
    if len(values) == 2 and isinstance(values[0], list) and callable(values[1]):
        return list(map(values[1], values[0]))
    if len(values) == 2 and callable(values[1]):
        return [] if values[0] is None else [values[1](values[0])]
    return values[0] if len(values) == 1 and isinstance(values[0], list) else list(values)


def _extract(scope: Scope, owner: Any, *keys: str) -> Any:
    if isinstance(owner, list):
        return [_extract(scope, item, *keys) for item in owner]
    return {key: scope.member(owner, key) for key in keys}


def _flat(items: list[Any], depth: float = 1) -> list[Any]:
    if depth < 1:
        return items
    return [leaf for item in items for leaf in (_flat(item, depth - 1) if isinstance(item, list) else [item])]


def _sort(items: Any, measure: Callable[[Any], Any] = lambda item: item) -> Any:
    return sorted(items, key=lambda item: order(measure(item))) if isinstance(items, list) else items


def _join(items: Any, separator: str = ", ") -> str | None:
    if items is None:
        return None
    return joined(map(text_of, items), separator) if isinstance(items, list) else text_of(items)


def _regex_match(scope: Scope, pattern: str, text: str) -> bool:
    whole = pattern if pattern.startswith("^") or pattern.endswith("$") else f"^(?:{pattern})$"
    return scope.matcher.test(Pattern(whole), text)


def _split(scope: Scope, text: str, pattern: str, limit: float | None = None) -> list[str]:
    return scope.matcher.split(Pattern(pattern), text)[: None if limit is None else int(limit)]


def _padding(text: str, length: float, filler: str) -> str:
    check_length(length)
    missing = max(int(length) - len(text), 0)
    return (filler * (missing // len(filler) + 1))[:missing] if filler else ""


def _substring(text: str, start: float, end: float | None = None) -> str:
    first, last = sorted(max(int(place), 0) for place in (start, len(text) if end is None else end))
    return text[first:last]


def _truncate(text: str, length: float, suffix: str = "...") -> str:
    return text if len(text) <= length else text[: max(int(length) - len(suffix), 0)] + suffix


def _display(value: Any) -> str:
    if isinstance(value, list):
        return joined(map(_display, value), ", ")
    return plain(text_of(value, ""))


def _currency(amount: float, code: str = "USD") -> str:
    code = code.upper()
    return f"{'-' * (amount < 0)}{_CURRENCIES.get(code, code + ' ')}{abs(amount):,.{0 if code == 'JPY' else 2}f}"


def _meta(link: Link) -> dict[str, Any]:
    kind = "block" if link.part.startswith("^") else "header" if link.part else "file"
    part = link.part.removeprefix("^") or None
    return {"display": link.display or None, "embed": link.embed, "path": link.path, "subpath": part, "type": kind}


def _slice(items: list[Any], start: float = 0, end: float | None = None) -> list[Any]:
    return items[int(start) : None if end is None else int(end)]


def _scoped(takes: str, run: Callable[..., Any]) -> Function:
    return Function(takes, run, scoped=True)


FUNCTIONS = COMMON | {
    LINK: _scoped("string boolean", lambda scope, inside, embed: link_to(inside, scope.reader.find, embed)),
    "()": Function("function any*", lambda function, *values: function(*values)),
    # Constructors
    "object": COMMON["{}"],
    "list": COMMON["[]"],
    "array": COMMON["[]"],
    "date": _scoped("string|date|link string?", _date),
    "dur": Function("string|duration", lambda value: read_duration(value) if isinstance(value, str) else value),
    "number": Function("string|number", _number),
    "string": Function("any", text_of),
    "link": _scoped("string|link string? boolean?", _link),
    "embed": Function("link boolean?", lambda link, embed=True: link._replace(embed=embed)),
    "elink": Function("string string?", web_link),
    "typeof": Function("any", type_of),
    # Numbers
    "sum": _scoped("any", lambda scope, items: _reduce(scope, items, "+")),
    "product": _scoped("any", lambda scope, items: _reduce(scope, items, "*")),
    "reduce": _scoped("array string|function", _reduce),
    "average": _scoped("any", _average),
    "minby": _extreme_by(min),
    "maxby": _extreme_by(max),
    # Lists and objects
    "contains": Function("any one", _contains),
    "icontains": Function("any one", lambda whole, part: _contains(whole, part, str.casefold)),
    "econtains": Function("any one", _contains_exactly),
    "containsword": Function(
        "string string", lambda text, word: bool(re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", text))
    ),
    "extract": _scoped("any string*", _extract),
    "sort": Function("any function?", _sort),
    "reverse": Function("any", lambda items: items[::-1] if isinstance(items, (list, str)) else items),
    "length": Function("array|object|string|null", lambda items: len(items) if items is not None else 0),
    "nonnull": Function("any*", lambda *values: [value for value in _among(values) if value is not None]),
    "firstvalue": Function("array", lambda items: next((item for item in items if item is not None), None)),
    "all": Function("any*", lambda *values: all(map(truthy, _among(values)))),
    "any": Function("any*", lambda *values: any(map(truthy, _among(values)))),
    "none": Function("any*", lambda *values: not any(map(truthy, _among(values)))),
    "join": Function("any string?", _join),
    "filter": Function("array function", lambda items, test: [item for item in items if truthy(test(item))]),
    "unique": Function("array", distinct),
    "map": Function("array function", lambda items, change: list(map(change, items))),
    "flat": Function("array number?", _flat),
    "slice": Function("array number? number?", _slice),
    # Text
    "regextest": _scoped("string string", lambda scope, pattern, text: scope.matcher.test(Pattern(pattern), text)),
    "regexmatch": _scoped("string string", _regex_match),
    "regexreplace": _scoped(
        "string string string", lambda scope, text, old, new: scope.matcher.replace(Pattern(old, "g"), text, new)
    ),
    "replace": Function("string string string", lambda text, old, new: joined(text.split(old) if old else text, new)),
    "lower": Function("string", str.lower),
    "upper": Function("string", str.upper),
    "split": _scoped("string string number?", _split),
    "startswith": Function("string string", str.startswith),
    "endswith": Function("string string", str.endswith),
    "padleft": Function(
        "string number string?", lambda text, length, filler=" ": _padding(text, length, filler) + text
    ),
    "padright": Function(
        "string number string?", lambda text, length, filler=" ": text + _padding(text, length, filler)
    ),
    "substring": Function("string number number?", _substring),
    "truncate": Function("string number string?", _truncate),
    # Others
    "default": Function("one one", lambda value, otherwise: otherwise if value is None else value),
    "ldefault": Function("any any", lambda value, otherwise: otherwise if value is None else value),
    "display": Function("any", _display),
    "hash": Function("any any*", lambda *parts: int(sha256(ascii(text_of(list(parts))).encode()).hexdigest()[:13], 16)),
    "striptime": Function("date", midnight),
    "dateformat": Function("date string", luxon_text),
    "durationformat": Function("duration string", duration_text),
    "currencyformat": Function("number string?", _currency),
    "localtime": Function("date", lambda date: date),
    "meta": Function("link", _meta),
}
