"""Typed, checked records from what is stored, and the part of one that players may see."""

from collections.abc import Collection, Mapping
from typing import Any

from generator.people.fields import fields_of
from generator.problems import Problem, Refusal
from generator.systems.any.names import BOOKKEEPING, PERSONAL, key_of
from generator.systems.any.shapes import items_of, text_of
from generator.systems.contract import PEOPLE, Complete, Field, Game, Public, Record, Ruleset

_KNOWN_BY_SIGHT = ("name", "look", "manner", "portrait", "face")


def read_record(stored: Mapping[str, Any], ruleset: Ruleset) -> Complete:
    """A complete record, with derived values. Each problem names its field."""
    game, rulings = ruleset
    record = {"kind": stored["kind"], "system": game.name} | read_fields(stored, game)
    if record["kind"] in PEOPLE:
        record.setdefault("gear", [])
    record = game.complete(record, rulings)
    try:
        follower = follower_of(record, ruleset)
    except Refusal as refusal:
        raise refusal.in_field("followers") from None
    if follower:
        record["followers"] = {key: follower.get(key, value) for key, value in record["followers"].items()}
    return Complete(record)


def read_fields(stored: Mapping[str, Any], game: Game) -> Record:
    """The game's fields as typed values. A game with `open_fields` also keeps all others, as they were typed."""
    fields = fields_of(game, stored["kind"])
    others = [key for key in stored if key_of(key) not in BOOKKEEPING] if game.open_fields else []
    found: Record = {}
    problems: list[Problem] = []
    for name in dict.fromkeys(("name", *fields, *others)):
        if stored.get(name, "") != "":
            try:
                found[name] = (_read_freely if game.open_fields else _read)(name, stored[name], fields)
            except Refusal as refusal:
                problems += refusal.in_field(name).problems
    if problems:
        raise Refusal(*problems)
    return found


def _read(name: str, value: Any, fields: Mapping[str, Field]) -> Any:
    return fields[name].read(value)


def _read_freely(name: str, value: Any, fields: Mapping[str, Field]) -> Any:
    """The fields that all people have may be typed in any shape, as in `rank: Captain` or `look: [tall, grey]`."""
    if name not in PERSONAL:
        return fields[name].read(value) if name in fields else value
    if name == "bonds":
        return [text_of(value)] if isinstance(value, str) else items_of(value)
    try:
        return fields[name].read(text_of(value) if isinstance(value, str) else value)
    except (Refusal, KeyError):
        return text_of(value)


def follower_of(villain: Record, ruleset: Ruleset) -> Complete | None:
    """One of a villain's followers as a complete record, if they have numbers of their own."""
    followers = villain.get("followers")
    if not isinstance(followers, dict) or followers.keys() <= {"name", "count"}:
        return None
    minion = {"kind": "villain", "system": villain["system"], "rank": "minion", "followers": "", "count": ""}
    return read_record(followers | minion, ruleset)


def public_record(record: Record, game: Game, also: Collection[str] = ()) -> Public:
    """Only fields that are known to be public, and `also` those that the caller has found to be.

    Of a villain or NPC, what is known to be public is what can be seen across a room.
    """
    if record["kind"] in ("npc", "villain"):
        seen = {key: record[key] for key in (*_KNOWN_BY_SIGHT, *also) if key in record}
        return Public(seen | {"kind": "npc", "system": record["system"], "glimpsed": True})
    fields = fields_of(game, record["kind"])
    public = {"kind", "system", *also, *fields} - {field.name for field in fields.values() if field.secret}
    return Public({key: value for key, value in record.items() if key in public})
