"""Hit points and the like: finding them among typed fields, and changing them in the form that the GM typed."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from generator.problems import Misuse, unknown
from generator.systems.any import names
from generator.systems.any.names import key_of, label_of
from generator.systems.any.shapes import figure_of, whole_number
from generator.systems.contract import Record, Rulings

#: The field that says how much has been lost from each track for which only the most was typed.
LOST = "lost"
_PART_OF_WHOLE = re.compile(r"(-?[0-9]{1,4}) ?(?:/|of) ?([0-9]{1,4})")
_NOT_TRACKS = names.BOOKKEEPING | names.PERSONAL
_MOST, _LEFT = ("max", "maximum", "total", "starting"), ("current", "now", "left", "value")


class Gauge(NamedTuple):
    """One track. `fields` are the fields that it was read from."""

    name: str
    left: int
    most: int
    fields: tuple[str, ...]
    note: str = ""
    #: The keys that lead to where `left` is typed. Without any, only the most is typed.
    place: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return label_of(self.name)


def gauges_of(fields: Mapping[str, Any]) -> list[Gauge]:
    """Every track, with what harm usually comes off first."""
    found: dict[str, Gauge] = {}
    fields = {key: value for key, value in fields.items() if key not in _NOT_TRACKS}
    for gauge in (*_pairs(fields), *_singles(fields), *_grouped(fields)):
        if gauge.most > 0:
            left = gauge.left if gauge.place else gauge.most - lost_from(fields, gauge.name)
            found.setdefault(identity_of(gauge.name), gauge._replace(left=max(0, left), most=max(left, gauge.most)))
    return sorted(found.values(), key=lambda gauge: key_of(gauge.name) not in names.HEALTH)


def identity_of(name: str) -> str:
    """What tells one track from another. `HP` and `Hit Points` are one track."""
    return "hp" if key_of(name) in ("hit points", "hitpoints", "hit protection") else key_of(name)


def lost_from(fields: Mapping[str, Any], name: str) -> int:
    amounts = (amount for key, amount in _map(fields, LOST).items() if identity_of(key) == identity_of(name))
    return max(0, whole_number(next(amounts, 0)) or 0)


def _map(fields: Mapping[str, Any], name: str) -> dict[str, Any]:
    return dict(fields[name]) if isinstance(fields.get(name), dict) else {}


def _pairs(fields: Mapping[str, Any]) -> Iterator[Gauge]:
    """Tracks typed as two fields, such as `hp` and `max_hp`."""
    numbers = {
        key_of(key): (key, number) for key, value in fields.items() if (number := whole_number(value)) is not None
    }

    def field_for(name: str, words: tuple[str, ...]) -> tuple[str, int] | None:
        spellings = (f"{a}{gap}{b}" for word in words for a, b in ((word, name), (name, word)) for gap in (" ", ""))
        return next((numbers[key] for key in spellings if key in numbers), None)

    for key in numbers:
        name = re.sub(r"^(max(imum)?|current) ?| ?(max(imum)?|current)$", "", key)
        if name == key:
            continue
        most, left, bare = field_for(name, _MOST[:2]), field_for(name, _LEFT[:1]), numbers.get(name)
        most, left = (most, left or bare) if most else (bare, left)
        if most and left:
            yield Gauge(name, left[1], most[1], (left[0], most[0]), place=(left[0],))
        elif most and name in names.TRACKS:
            yield Gauge(name, most[1], most[1], (most[0],))


def _singles(fields: Mapping[str, Any]) -> Iterator[Gauge]:
    for key, value in fields.items():
        if key_of(key) not in names.RATIOS and (gauge := _gauge(value, (key,), key_of(key) in names.TRACKS)):
            yield gauge


def _grouped(fields: Mapping[str, Any]) -> Iterator[Gauge]:
    """Everything under `tracks`, and any hit points that were typed among the scores."""
    for group in (key for key in fields if key == "tracks" or key_of(key) in names.ABILITY_GROUPS):
        for key, value in _map(fields, group).items():
            is_track = group == "tracks" or key_of(key) in names.TRACKS
            if is_track and (gauge := _gauge(value, (group, key), True)):
                yield gauge._replace(fields=())


def _gauge(value: Any, path: tuple[str, ...], is_track: bool) -> Gauge | None:
    """A track in one value: `9/12`, `{current: 9, max: 12}` or, if its name `is_track`, a plain `12`."""
    name = path[-1]
    if isinstance(value, dict):
        numbers = {key: number for key, item in value.items() if (number := whole_number(item)) is not None}
        most, left = (next((key for key in numbers if key_of(key) in words), "") for words in (_MOST, _LEFT))
        if not most or len(numbers) < len(value):
            return None
        note = ", ".join(f"{label_of(key)} {numbers[key]}" for key in numbers if key not in (most, left))
        return Gauge(name, numbers[left or most], numbers[most], path[:1], note, (*path, left) if left else ())
    if (parts := _PART_OF_WHOLE.fullmatch(str(value))) and (is_track or int(parts[1]) <= int(parts[2])):
        return Gauge(name, int(parts[1]), int(parts[2]), path[:1], place=path)
    figure, number = figure_of(value), whole_number(value)
    return Gauge(name, number, number, path[:1], figure.note) if is_track and figure and number else None


def _scores(record: Record) -> list[Gauge]:
    """Every other whole number, since in some games harm comes off strength or luck."""
    groups = [_map(record, key) for key in record if key == "derived" or key_of(key) in names.ABILITY_GROUPS]
    tracks = gauges_of(record)
    used = _NOT_TRACKS | {field for gauge in tracks for field in gauge.fields}
    numbers = {
        key: whole_number(value) for group in (*groups, record) for key, value in group.items() if key not in used
    }
    return [
        Gauge(name, number - lost_from(record, name), number, ())
        for name, number in numbers.items()
        if number is not None and identity_of(name) not in (identity_of(gauge.name) for gauge in tracks)
    ]


def hurt(record: Record, amount: int, track: str, rulings: Rulings) -> Record:
    """The changes when that much comes off the first track, or off the track or score that is named.

    If the amount is negative, it goes back on.
    """
    gauges = gauges_of(record) + (_scores(record) if track else [])
    if not gauges and not track:
        raise Misuse(f"{record['name']} has no hit points or other track", remedy="add a line such as hp: 12")
    gauge = next((gauge for gauge in gauges if identity_of(track) in ("", identity_of(gauge.name))), None)
    if not gauge:
        raise Misuse(unknown("track", track, [gauge.label for gauge in gauges]))
    left = min(gauge.most, max(min(0, gauge.left), gauge.left - amount))
    if left == gauge.left:
        return {}
    if gauge.place:
        return {gauge.place[0]: _with_left(record[gauge.place[0]], gauge.place[1:], left)}
    lost = {key: value for key, value in _map(record, LOST).items() if identity_of(key) != identity_of(gauge.name)}
    return {LOST: (lost | {gauge.label: gauge.most - left} if left < gauge.most else lost) or None}


def _with_left(value: Any, place: tuple[str, ...], left: int) -> Any:
    if place:
        return _with_numbers(value) | {place[0]: _with_left(value[place[0]], place[1:], left)}
    parts = _PART_OF_WHOLE.fullmatch(str(value))
    return f"{left}{str(value)[parts.end(1) :]}" if parts else left


def _with_numbers(value: dict[str, Any]) -> dict[str, Any]:
    """Front matter is read as text, and a number that is written back as text would gain quotes."""
    return {key: int(item) if re.fullmatch("0|[1-9][0-9]{0,8}", str(item)) else item for key, item in value.items()}


def condition(record: Record, rulings: Rulings) -> str:
    """The first track, and anything else that is not full: "HP 9 of 12"."""
    tracks = gauges_of(record)
    shown = tracks[:1] + [gauge for gauge in (*tracks[1:], *_scores(record)) if gauge.left < gauge.most]
    return ", ".join(f"{gauge.label} {gauge.left} of {gauge.most}" for gauge in shown)
