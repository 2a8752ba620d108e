"""People of a game that is a note. They stay readable, whatever becomes of the note's scores and tracks."""

from collections.abc import Collection, Iterator
from typing import Any

from generator.problems import Problem, unknown
from generator.systems import any as any_game
from generator.systems import values
from generator.systems.any import names
from generator.systems.any.names import key_of
from generator.systems.any.shapes import simplified, whole_number
from generator.systems.any.tracks import LOST, gauges_of, identity_of, lost_from
from generator.systems.contract import Record
from generator.systems.written.rules import LARGEST, Rules, settled
from generator.words import listed

_read_number = values.number(-LARGEST, LARGEST)


def _number(value: Any) -> int:
    """Also `45%` or `16 (+3)`."""
    number = whole_number(value)
    return _read_number(value) if number is None else number


read_numbers = values.mapping_of(_number)


def read_scores(rules: Rules, value: Any) -> dict[str, int]:
    in_order = isinstance(value, list) and len(value) == len(rules.scores) and not isinstance(value[0], dict)
    return read_numbers(dict(zip(rules.scores, value, strict=True)) if in_order else value)


def read_tracks(value: Any) -> dict[str, Any]:
    """Each is a number, unless the GM has written what is left too, as in `4/6`."""
    return values.mapping_of(lambda item: item if _has_left(item) else _number(item))(value)


def _has_left(value: Any) -> bool:
    return any(gauge.place for gauge in gauges_of({"hp": value}))


def complete(rules: Rules, record: Record) -> Record:
    """Gathers the game's numbers from wherever they were typed, and works out those that follow from them."""
    record = any_game.complete(record, {})
    # A track that is typed with what is left of it, such as `hp: 4/6`, stays as it is, so that harm can change it.
    in_use = {_name_among(rules.tracks, g.name): g.most for g in gauges_of(record) if g.place and g.fields}
    stated = record.pop("scores", {})
    scores = _in_order(rules.scores, stated | _take(record, rules.scores))
    derived = rules.derived_from(scores, record.get("derived", {}) | _take(record, rules.derived), record["gear"])
    most = record.get("tracks", {}) | _take(record, [name for name in rules.tracks if name not in in_use])
    most |= {name: number for name, number in in_use.items() if name}
    most = settled(rules.tracks, rules.numbers(scores, derived), most)
    return record | {"scores": scores, "derived": derived, "tracks": most, LOST: record.get(LOST, {})}


def _in_order(known: Collection[str], numbers: dict[str, int]) -> dict[str, int]:
    """With the game's own spelling and order, and then any that the game no longer has."""
    spelt = {_name_among(known, name) or name: number for name, number in numbers.items()}
    return {name: spelt[name] for name in known if name in spelt} | spelt


def _name_among(known: Collection[str], typed: str) -> str | None:
    """The game's name for something. `strength` is the same as `STR`, and `hp` as `Hit Points`."""
    key = key_of(typed)
    exact = next((name for name in known if identity_of(name) == identity_of(typed)), None)
    if exact or key not in names.ABILITIES or len(key) < 3:
        return exact
    abilities = (name for name in known if key_of(name) in names.ABILITIES)
    return next((name for name in abilities if key.startswith(key_of(name)) or key_of(name).startswith(key)), None)


def _take(record: Record, known: Collection[str]) -> dict[str, int]:
    """Removes and returns the numbers that were typed as fields of their own, or in a group such as `stats`."""
    taken = {}

    def without_ours(fields: dict[str, Any]) -> dict[str, Any]:
        rest = {}
        for key, value in fields.items():
            name = _name_among(known, key)
            if name and (number := whole_number(value)) is not None:
                taken[name] = number
            else:
                rest[key] = value
        return rest

    for key in [key for key in record if key_of(key) in names.ABILITY_GROUPS]:
        group = simplified(record[key])
        if isinstance(group, list) and len(group) == len(known) == len(names.SIX_SCORES):
            group = dict(zip(names.SIX_SCORES, group, strict=True))
        if isinstance(group, dict):
            record[key] = without_ours(group)
    kept = without_ours(record)
    for key in [key for key in record if key not in kept or kept[key] == {}]:
        if key not in names.PERSONAL | names.BOOKKEEPING:
            del record[key]
    return taken


def scores_now(record: Record) -> dict[str, int]:
    """The scores, less whatever harm has taken from them."""
    return {name: score - lost_from(record, name) for name, score in record["scores"].items()}


def warnings(rules: Rules, record: Record) -> Iterator[Problem]:
    """Where a person's numbers and the game's names differ, because of a slip or because the game has changed."""
    missing = [name for name in rules.scores if name not in record["scores"]]
    for name in record["scores"]:
        if name not in rules.scores:
            yield unknown(f"score of {rules.title}:", name, missing or rules.scores).in_field("scores")
    if record["kind"] == "character" and record["scores"]:
        lacking = {"scores": missing, "tracks": [name for name in rules.tracks if name not in record["tracks"]]}
        for key, absent in lacking.items():
            if absent:
                remedy = f"add it, as in {absent[0]}: 10"
                yield Problem(f"there is no {listed(absent, 'or')}", remedy=remedy, code="missing-score", field=key)
