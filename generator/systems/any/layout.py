"""Typed fields as the blocks of a sheet, each chosen by the shape of its value."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from generator.systems.any import names
from generator.systems.any.names import key_of, label_of
from generator.systems.any.shapes import entry_of, figure_of, is_described, items_of, simplified, text_of, whole_number
from generator.systems.any.tracks import LOST, Gauge, gauges_of, identity_of, lost_from
from generator.systems.sheet import Block, Facts, Grid, Listing, Prose, Score, Scores, Track
from generator.words import capital

#: A longer track is shown as a number.
MOST_BOXES = 100
#: A box has room for this many characters as its value, and as its note.
_VALUE_ROOM, _NOTE_ROOM = 6, 40
#: More numbers than this in a row of boxes would crowd it, so they become a list.
_MOST_SCORES = 12
_SHORT_FACT, _SHORT_CELL, _MOST_COLUMNS = 90, 40, 7
#: A file or a web address, which is of no use on paper.
_ADDRESS = re.compile(r"(?i)https?://\S+|.*\.(?:png|jpe?g|webp|gif|svg|pdf|mp3|webm)(?:\|.*)?\]*")


def own_fields(record: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a person that are left to their game to show, without those that `calling_of` says."""
    said = _calling_fields(record)
    return {key: value for key, value in record.items() if key not in names.PERSONAL and key not in said}


def calling_of(record: Mapping[str, Any]) -> str:
    """What someone is: "Level 5 High Elf Wizard"."""
    said = _calling_fields(record)
    return " ".join(f"Level {text}" if key == "level" else text for key, text in said.items())


def _calling_fields(record: Mapping[str, Any]) -> dict[str, str]:
    def first(*keys: str) -> dict[str, str]:
        texts = ((key, text_of(record[key])) for key in keys if key in record and not isinstance(record[key], dict))
        return next(({key: text} for key, text in texts if 0 < len(text) <= _NOTE_ROOM), {})

    if record.get("role"):  # The sheet's heading shows that instead.
        return {}
    return first("level") | first(*names.PEOPLES) | (first(*names.CALLINGS) or first("background"))


def blocks_of(fields: Mapping[str, Any], main_title: str = "Scores") -> tuple[Block, ...]:
    """The main scores come first, then other numbers, tracks, short facts, and the rest in the order typed."""
    shown = {key: simplified(value) for key, value in fields.items() if _is_shown(key, value)}
    gauges = gauges_of(shown)
    main: list[Score] = []
    lesser = [_as_number(gauge) for gauge in gauges if gauge.most > MOST_BOXES]
    tracks = [track_of(gauge) for gauge in gauges if gauge.most <= MOST_BOXES]
    facts: list[tuple[str, str]] = []
    rest: list[Block] = []
    for key, value, is_main in _entries(shown, gauges):
        label = label_of(key)
        if isinstance(value, dict) and (slots := _slots(label, value)):
            tracks.append(slots)
        elif isinstance(value, dict) or (isinstance(value, list) and not _is_short_list(value)):
            rest.append(_collection(label, value))
        elif (is_main or key_of(key) not in names.DESCRIPTIVE) and (score := _score(label, value)):
            (main if is_main else lesser).append(_less_harm(score, lost_from(shown, key)))
        elif len(text := text_of(value)) <= _SHORT_FACT:
            facts.append((label, text))
        else:
            rest.append(Prose(label, text))
    if len(main) < 2:
        main, lesser = [*main, *lesser][:_MOST_SCORES], [*main, *lesser][_MOST_SCORES:]
    numbers = [_numbers(title, scores) for title, scores in ((main_title, main), ("In play", lesser)) if scores]
    if len(facts) == 1 and len(facts[0][1]) > _SHORT_CELL:  # One sentence needs no other heading than its label.
        rest.insert(0, Prose(*facts.pop()))
    return (*numbers, *tracks, *([Facts("Details", tuple(facts))] if facts else []), *rest)


def _is_shown(key: str, value: Any) -> bool:
    is_address = isinstance(value, str) and _ADDRESS.fullmatch(value)
    return key_of(key) not in names.BOOKKEEPING and value not in ("", [], {}, None) and not is_address


def _is_short_list(value: list[Any]) -> bool:
    """Whether a list is a few words, which need no heading of their own."""
    return all(isinstance(item, str) for item in value) and len(text_of(value)) <= _SHORT_CELL


def _entries(fields: Mapping[str, Any], gauges: list[Gauge]) -> Iterator[tuple[str, Any, bool]]:
    """Each name and value that is not a track, and whether it is a main score. A group such as `stats` is opened."""
    tracked = {identity_of(gauge.name) for gauge in gauges}
    used = {field for gauge in gauges for field in gauge.fields}
    for key, value in fields.items():
        if key in used or (key == LOST and isinstance(value, dict)):
            continue
        if group := _group(key, value):
            is_main = key_of(key) in names.ABILITY_GROUPS
            yield from ((name, item, is_main) for name, item in group.items() if identity_of(name) not in tracked)
        else:
            yield key, value, key_of(key) in names.ABILITIES


def _group(key: str, value: Any) -> dict[str, Any]:
    """The entries of a field that only holds others, such as `stats`."""
    if key in ("tracks", "derived") and isinstance(value, dict):
        return value
    if key_of(key) not in names.ABILITY_GROUPS:
        return {}
    if isinstance(value, list) and len(value) == len(names.SIX_SCORES) and all(map(figure_of, value)):
        return dict(zip(names.SIX_SCORES, value, strict=True))
    return value if isinstance(value, dict) and any(_score("", item) for item in value.values()) else {}


def _less_harm(score: Score, lost: int) -> Score:
    number = whole_number(score.value)
    return Score(score.label, str(number - lost), note=f"was {score.value}") if lost and number is not None else score


def _score(label: str, value: Any) -> Score | None:
    """A value as a box, if it is short enough for one."""
    figure = figure_of(value)
    if not figure or len(figure.value.replace(" ", "")) > _VALUE_ROOM or len(figure.note) > _NOTE_ROOM:
        return None
    return Score(label, figure.value.replace(" ", ""), note=" ".join(filter(None, (figure.unit, figure.note))))


def track_of(gauge: Gauge) -> Track:
    return Track(gauge.label, tuple(map(str, range(gauge.most, 0, -1))), gauge.most - gauge.left, gauge.note)


def _as_number(gauge: Gauge) -> Score:
    return Score(gauge.label, str(gauge.left), note=f"of {gauge.most}" if gauge.left < gauge.most else gauge.note)


def _numbers(title: str, scores: list[Score]) -> Block:
    if len(scores) <= _MOST_SCORES:
        return Scores(title, tuple(scores))
    return Facts(title, tuple((score.label, f"{score.value} {score.note}".strip()) for score in scores), columns=True)


def _collection(title: str, value: list[Any] | dict[str, Any]) -> Block:
    if isinstance(value, dict):
        return _grid(title, _named_rows(value)) or _map(title, value)
    if all(isinstance(item, dict) for item in value):
        entries = tuple(map(entry_of, value))
        if block := _grid(title, value) or (all(name for name, _ in entries) and Facts(title, entries)):
            return block
    return Listing(title, tuple(items_of(value)))


def _map(title: str, value: dict[str, Any]) -> Facts:
    facts = tuple((_part_label(key), text_of(item)) for key, item in value.items())
    return Facts(title, facts, columns=len(facts) > 1 and all(len(text) <= 10 for _, text in facts))


def _part_label(key: str) -> str:
    return f"Level {key}" if key.isdigit() else label_of(key)


def _slots(title: str, value: dict[str, Any]) -> Track | None:
    """Spell slots by level, as one row of boxes."""
    counts = {key: whole_number(item) or 0 for key, item in value.items()}
    levels = [re.search("[0-9]+", key) for key in counts]
    if "slots" not in title.lower() or not all(levels) or not all(0 < count < 10 for count in counts.values()):
        return None
    boxes = (level[0] for level, count in zip(levels, counts.values(), strict=True) if level for _ in range(count))
    return Track(title, tuple(boxes), note=", ".join(f"{_part_label(key)}: {count}" for key, count in counts.items()))


def _named_rows(value: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"": label_of(key)} | row for key, row in value.items()] if _all_maps(value) else []


def _all_maps(value: dict[str, Any]) -> bool:
    return all(isinstance(row, dict) for row in value.values())


def _grid(title: str, rows: list[dict[str, Any]]) -> Grid | None:
    """Maps with short values, such as weapons, as a table."""
    columns = list(dict.fromkeys(key for row in rows for key in row))
    cells = tuple(tuple(text_of(row.get(key, "")) for key in columns) for row in rows)
    if not 1 < len(columns) <= _MOST_COLUMNS or any(len(cell) > _SHORT_CELL for row in cells for cell in row):
        return None
    if not all(row[0] for row in cells) or any(map(is_described, rows)):
        return None
    return Grid(title, tuple(capital(label_of(key)) for key in columns), cells)
