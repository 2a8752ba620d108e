"""Typed, checked records from what is stored, and the part of one that players may see."""

from collections.abc import Collection, Mapping
from typing import Any

from generator.people.fields import fields_of
from generator.problems import Problem, Refusal
from generator.systems.contract import PEOPLE, Complete, Game, Public, Record, Ruleset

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
    readers = {name: field.read for name, field in fields_of(game, stored["kind"]).items()}
    if game.open_fields:
        from generator.people.open_fields import open_readers

        readers = open_readers(stored, readers)
    found: Record = {}
    problems: list[Problem] = []
    for name in dict.fromkeys(("name", *readers)):
        if stored.get(name, "") != "":
            try:
                found[name] = readers[name](stored[name])
            except Refusal as refusal:
                problems += refusal.in_field(name).problems
    if problems:
        raise Refusal(*problems)
    return found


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
