"""Typed, checked records from what is stored, and the part of one that players may see."""

from collections.abc import Mapping
from typing import Any

from generator.people.fields import fields_of
from generator.problems import Problem, Refusal
from generator.systems.contract import PEOPLE, Game, Record, Ruleset

_KNOWN_BY_SIGHT = ("name", "look", "manner", "portrait")


def read_record(stored: Mapping[str, Any], ruleset: Ruleset) -> Record:
    """A complete record, with derived values. Each problem names its field."""
    game, rulings = ruleset
    record: Record = {"kind": stored["kind"], "system": game.name}
    fields = fields_of(game, stored["kind"])
    problems: list[Problem] = []
    for name in dict.fromkeys(("name", *fields)):
        if stored.get(name, "") != "":
            try:
                record[name] = fields[name].read(stored[name])
            except Refusal as refusal:
                problems += refusal.in_field(name).problems
    if problems:
        raise Refusal(*problems)
    if record["kind"] in PEOPLE:
        record.setdefault("gear", [])
    record = game.complete(record, rulings)
    try:
        follower = follower_of(record, ruleset)
    except Refusal as refusal:
        raise refusal.in_field("followers") from None
    if follower:
        record["followers"] = {key: follower.get(key, value) for key, value in record["followers"].items()}
    return record


def follower_of(villain: Record, ruleset: Ruleset) -> Record | None:
    """One of a villain's followers as a complete record, if they have numbers of their own."""
    followers = villain.get("followers")
    if not isinstance(followers, dict) or followers.keys() <= {"name", "count"}:
        return None
    minion = {"kind": "villain", "system": villain["system"], "rank": "minion", "followers": ""}
    return read_record(followers | minion, ruleset)


def public_record(record: Record, game: Game) -> Record:
    """Only fields that are known to be public. Of a villain or NPC, that is what can be seen across a room."""
    fields = fields_of(game, record["kind"])
    if record["kind"] in ("npc", "villain"):
        return {"kind": "npc", "system": record["system"], "glimpsed": True} | {
            key: record[key] for key in _KNOWN_BY_SIGHT if key in record
        }
    return {
        key: value
        for key, value in record.items()
        if key in ("kind", "system") or (key in fields and not fields[key].secret)
    }
