"""The documented functions of Bases. A method's name starts with a dot, and what it does depends on its owner."""

import html
import re
import statistics
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from hashlib import sha256
from typing import Any

from generator.queries.bases.files import File
from generator.queries.functions import COMMON, Function, call, rounded
from generator.queries.operators import repeated
from generator.queries.patterns import Pattern
from generator.queries.records.facts import link_to
from generator.queries.records.scope import Scope
from generator.queries.time_formats import luxon_text, moment_text
from generator.queries.times import EPOCH, Duration, between, midnight, milliseconds, read_date, read_duration
from generator.queries.values import (
    Link,
    as_list,
    distinct,
    equal,
    joined,
    leaves,
    order,
    text_of,
    tidy_number,
    truthy,
    type_of,
    web_link,
    wrong,
)
from generator.text.links import WIKILINK


def kind_of(value: Any) -> str:
    """The name that Bases give to a value's type."""
    if isinstance(value, File):
        return "file"
    return "list" if isinstance(value, list) else type_of(value)


def as_text(value: Any) -> str:
    if isinstance(value, datetime):
        return luxon_text(value, "yyyy-MM-dd" if value == midnight(value) else "yyyy-MM-dd'T'HH:mm:ss")
    return joined(map(as_text, value), ", ") if isinstance(value, list) else text_of(value, "")


def same(left: Any, right: Any) -> bool:
    """A file equals each link to it."""
    left, right = (value.shown if isinstance(value, File) else value for value in (left, right))
    if isinstance(left, Link) and isinstance(right, Link):
        return left.path == right.path
    return equal(left, right)


def as_link(scope: Scope, target: Any) -> Link:
    if isinstance(target, (File, Link)):
        return target.shown if isinstance(target, File) else target
    written = WIKILINK.fullmatch(text := as_text(target))
    return link_to(written[2] if written else text, scope.reader.find)


def _is_address(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("http://", "https://"))


def _link(scope: Scope, target: Any, display: Any = None) -> Any:
    if target is None or _is_address(target):
        return target and web_link(target, as_text(display))
    link = as_link(scope, target)
    return link._replace(display=as_text(display) or link.display, embed=False)


def picture(scope: Scope, target: Any) -> Any:
    if not truthy(target):
        return None
    return f"![](<{target}>)" if _is_address(target) else as_link(scope, target)._replace(embed=True)


def _file(scope: Scope, target: Any) -> File | None:
    return None if target is None else File.at(as_link(scope, target).path, scope.reader)


def _number(value: Any) -> Any:
    if isinstance(value, (datetime, Duration)):
        return milliseconds(value - EPOCH) if isinstance(value, datetime) else tidy_number(value.total)
    if isinstance(value, str) and not re.fullmatch(r"\s*[-+]?[0-9]*\.?[0-9]+\s*", value):
        raise wrong(f"'{value[:40]}' is not a number")
    return tidy_number(float(value))


def _random(scope: Scope) -> float:
    """Differs from call to call, and is the same in every build."""
    return int.from_bytes(sha256(str(scope.steps).encode()).digest()[:6]) / 2**48


def _relative(scope: Scope, date: datetime) -> str:
    amounts = between(midnight(date), scope.today).split(["year", "month", "day"])
    for unit, amount in amounts.items():
        if amount:
            span = f"a {unit}" if abs(amount) == 1 else f"{abs(amount)} {unit}s"
            return f"{span} ago" if amount > 0 else f"in {span}"
    return "today"


def _holds(whole: Any, part: Any) -> bool:
    if isinstance(whole, list):
        return any(same(item, part) for item in whole)
    if isinstance(part, str) and isinstance(whole, (str, Link, int, float)) and not isinstance(whole, bool):
        return part.casefold() in as_text(whole).casefold()
    return whole is not None and same(whole, part)


def _holds_some(enough: Callable[[Iterator[bool]], bool]) -> Function:
    def run(scope: Scope, whole: Any, *parts: Any) -> bool:
        return enough(_holds(scope.weighed(whole), part) for part in leaves(list(parts)))

    return _scoped("any any*", run)


def _replace(scope: Scope, text: str, old: Any, new: str) -> str:
    if isinstance(old, Pattern):
        return scope.matcher.replace(old, text, new)
    return joined(text.split(as_text(old)) if truthy(old) else [text], new)


def _split(scope: Scope, text: str, separator: Any, limit: float | None = None) -> list[str]:
    if isinstance(separator, Pattern):
        pieces = scope.matcher.split(separator, text)
    else:
        pieces = text.split(as_text(separator)) if as_text(separator) else list(text)
    return pieces[: None if limit is None else int(limit)]


def _reduce(items: list[Any], step: Callable[..., Any], total: Any = None) -> Any:
    for place, item in enumerate(items):
        total = step(item, place, total)
    return total


def _has_link(scope: Scope, file: File | None, target: Any) -> bool:
    path = None if target is None else as_link(scope, target).path
    return file is not None and any(link.path == path for link in scope.reader.links(file.facts.path))


def _has_tag(file: File, *wanted: Any) -> bool:
    tags = [f"{tag.casefold()}/" for tag in file.facts.tags]
    starts = tuple(f"#{as_text(tag).lstrip('#').casefold()}/" for tag in leaves(list(wanted)))
    return any(tag.startswith(starts) for tag in tags)


def numbers_in(values: list[Any]) -> list[float]:
    return [value for value in values if type_of(value) == "number"]


def _statistic(measure: Callable[[list[float]], float]) -> Function:
    return Function("any", lambda items: tidy_number(measure(found)) if (found := numbers_in(items)) else None)


def _scoped(takes: str, run: Callable[..., Any]) -> Function:
    return Function(takes, run, scoped=True)


_SLICE = Function("any number number?", lambda it, start, end=None: it[int(start) : None if end is None else int(end)])
_REVERSE = Function("any", lambda items: items[::-1])
#: The methods of each type. Those of `any` are for every type.
_METHODS: Mapping[str, Mapping[str, Function]] = {
    "any": {
        "isTruthy": Function("any", truthy),
        "isType": Function("any string", lambda value, name: kind_of(value) == name.lower()),
        "toString": Function("any", as_text),
        "isEmpty": Function("any", lambda value: value is None or (isinstance(value, (str, list, dict)) and not value)),
        "contains": Function("any any", _holds),
        "containsAll": _holds_some(all),
        "containsAny": _holds_some(any),
    },
    "date": {
        "date": Function("date", midnight),
        "format": Function("date string", moment_text),
        "time": Function("date", lambda date: moment_text(date, "HH:mm:ss")),
        "relative": _scoped("date", _relative),
    },
    "string": {
        "startsWith": Function("string string", str.startswith),
        "endsWith": Function("string string", str.endswith),
        "lower": Function("string", str.lower),
        "upper": Function("string", str.upper),
        "title": Function("string", lambda text: re.sub(r"(?<!\S)\w", lambda first: first[0].upper(), text)),
        "trim": Function("string", str.strip),
        "replace": _scoped("string any string", _replace),
        "split": _scoped("string any number?", _split),
        "repeat": Function("string number", repeated),
        "reverse": _REVERSE,
        "slice": _SLICE,
    },
    "number": {
        **{name: COMMON[name] for name in ("abs", "ceil", "floor", "round")},
        "toFixed": Function("number number?", lambda it, places=0: f"{rounded(it, places):.{min(int(places), 20)}f}"),
    },
    "list": {
        "filter": Function("any function", lambda it, test: [v for at, v in enumerate(it) if truthy(test(v, at))]),
        "map": Function("any function", lambda items, change: [change(item, at) for at, item in enumerate(items)]),
        "reduce": Function("any function any?", _reduce),
        "flat": Function("any", lambda items: list(leaves(items))),
        "join": Function("any string?", lambda items, separator=", ": joined(map(as_text, items), separator)),
        "sort": Function("any", lambda items: sorted(items, key=order)),
        "unique": Function("any", distinct),
        "reverse": _REVERSE,
        "slice": _SLICE,
        "sum": _statistic(sum),
        "min": _statistic(min),
        "max": _statistic(max),
        "mean": _statistic(statistics.fmean),
        "median": _statistic(statistics.median),
        "stddev": _statistic(statistics.pstdev),
    },
    "link": {
        "asFile": _scoped("any", _file),
        "linksTo": _scoped("any any", lambda scope, link, target: _has_link(scope, _file(scope, link), target)),
    },
    "file": {
        "asLink": _scoped("any any?", _link),
        "hasLink": _scoped("any any", _has_link),
        "hasProperty": Function("any string", lambda file, name: name.lower() in file.facts.properties),
        "hasTag": Function("any any*", _has_tag),
        "inFolder": Function("any string", lambda file, name: f"/{file.facts.path}".startswith(_as_folder(name))),
    },
    "object": {"keys": Function("any", list), "values": Function("any", lambda it: list(it.values()))},
    "regexp": {"matches": _scoped("any string", lambda scope, pattern, text: scope.matcher.test(pattern, text))},
}


def _as_folder(name: str) -> str:
    return f"/{name.strip('/')}/" if name.strip("/") else "/"


def _method(name: str) -> Function:
    def run(scope: Scope, owner: Any, *arguments: Any) -> Any:
        kind = kind_of(owner)
        method = _METHODS.get(kind, {}).get(name) or _METHODS["any"].get(name)
        if not method and kind in ("number", "link", "date") and name in _METHODS["string"]:
            owner, method = as_text(owner), _METHODS["string"][name]
        if not method and owner is not None:
            raise wrong(f"a {kind} has no function {name}()")
        return method and call(name, method, [owner, *arguments], scope)

    return _scoped("any any*", run)


FUNCTIONS = {
    **{name: COMMON[name] for name in ("[]", "{}", "if", "min", "max")},
    **{f".{name}": _method(name) for methods in _METHODS.values() for name in methods},
    "date": Function("string|date|link", lambda it: it if isinstance(it, datetime) else read_date(_bare(it))),
    "duration": Function("string|duration", lambda it: read_duration(it) if isinstance(it, str) else it),
    "escapeHTML": Function("string", html.escape),
    "html": Function("string", str),
    "icon": Function("string", lambda name: None),
    "file": _scoped("any", _file),
    "image": _scoped("one", picture),
    "link": _scoped("one any?", _link),
    "list": Function("any", as_list),
    "now": _scoped("", lambda scope: scope.today),
    "today": _scoped("", lambda scope: scope.today),
    "number": Function("string|number|boolean|date|duration", _number),
    "random": _scoped("", _random),
}


def _bare(value: Link | str) -> str:
    return value.name if isinstance(value, Link) else value
