"""Short checksums of rolled values, kept in a note's `rolled` field, which tell what the GM has since edited."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

_as_json = json.JSONEncoder(sort_keys=True).encode


def mark_of(name: str, value: Any) -> str:
    """The same for a value as it was rolled and as it is read back from a note, where every number is text."""
    return f"{crc32(_as_json([name, _as_typed(value)]).encode()) & 0xFFFFFF:06x}"


def _as_typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_typed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_typed(item) for item in value]
    return str(value) if type(value) is int else value


def marks_in(record: Mapping[str, Any]) -> list[str]:
    return str(record.get("rolled", "")).split()


def marked(record: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """The record with just those fields marked as rolled, and its bookkeeping at the end."""
    last = {key: record[key] for key in ("creation", "seed") if key in record}
    rest = {key: value for key, value in record.items() if key not in (*last, "rolled")}
    return rest | last | {"rolled": " ".join(mark_of(name, record[name]) for name in names if name in record)}


def as_rolled(record: Mapping[str, Any]) -> list[str]:
    """The fields that still hold what was rolled."""
    marks = marks_in(record)
    return [name for name, value in record.items() if mark_of(name, value) in marks]
