"""Rolling people: one, a party, or one field again."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any
from zlib import crc32

from generator.chance.seeds import Stream
from generator.people.fields import fields_of
from generator.people.names import pronouns_for
from generator.people.records import follower_of, read_record
from generator.problems import Misuse, Refusal, unknown
from generator.systems.contract import Context, Draft, Field, Game, Record


def roll_person(
    game: Game,
    context: Context,
    kind: str,
    seed: str,
    method: str = "",
    pins: Mapping[str, Any] | None = None,
    party: Sequence[Record] = (),
) -> Record:
    """A record as it would be saved. `read_record` adds the derived values."""
    method, pins = method or game.methods[0], pins or {}
    fields = fields_of(game, kind)
    if method not in game.methods:
        raise Misuse(unknown(f"{game.title} method", method, game.methods))
    for name in pins:
        if name not in fields:
            raise Misuse(unknown(f"field of a {game.title} {kind}:", name, fields))
    record: Record = {"kind": kind, "system": game.name}
    marks = []
    try:
        for field in fields.values():
            draft = Draft(Stream(seed, kind, field.name, 0), record, context, method, pins, party)
            if (value := _value(field, draft)) is not None:
                record[field.name] = value
                if field.follows and field.name not in pins:
                    marks.append(_mark(field.name, value))
        if pins:
            read_record(record, context.ruleset)
    except Refusal as refusal:
        raise (Misuse(*refusal.problems) if pins and not refusal.problems[0].path else refusal) from None
    head = {"kind": kind, "system": game.name, "name": record["name"]}
    return head | record | {"creation": method, "seed": seed, "rolled": " ".join(marks)}


def _value(field: Field, draft: Draft) -> Any:
    if field.name not in draft.pins:
        return field.roll(draft) if field.roll else None
    try:
        return field.read(field.roll(draft) if field.parts and field.roll else draft.pins[field.name])
    except Refusal as refusal:
        raise refusal.in_field(field.name) from None


def _mark(name: str, value: Any) -> str:
    """A short checksum of a rolled value, by which `reroll` tells whether the user has edited it."""
    as_typed = json.loads(json.dumps(value), parse_int=str)
    return f"{crc32(json.dumps([name, as_typed], sort_keys=True).encode()) & 0xFFFFFF:06x}"


def roll_party(
    game: Game,
    context: Context,
    size: int,
    seed: str,
    method: str = "",
    pins: Mapping[str, Any] | None = None,
) -> list[Record]:
    """Characters who differ in name and calling, each tied by a bond to the next."""
    if size > 1 and "name" in (pins or {}):
        raise Misuse("a party cannot share one name", remedy="leave out --set name, or roll one character")
    party: list[Record] = []
    for place in range(size):
        party.append(roll_person(game, context, "character", f"{seed}/{place + 1}", method, pins, party))
    if size > 1:
        table, stream = context.tables.find("Bonds"), Stream(seed, "bonds")
        used: set[str] = set()
        for member, other in zip(party, party[1:] + party[:1], strict=True):
            bond = context.tables.roll(table.name, stream, used, {"other": other["name"]})
            used.add(bond.replace(other["name"], "{other}"))
            bookkeeping = {key: member.pop(key) for key in ("creation", "seed", "rolled")}
            member.setdefault("bonds", [bond])
            member.update(bookkeeping)
    return party


def tune_villain(game: Game, context: Context, villain: Record, party: Sequence[Record], threat: str) -> Record:
    """The villain and followers made into that threat to the party, with the odds reached."""
    complete = read_record(villain, context.ruleset)
    follower = follower_of(complete, context.ruleset)
    if not game.tune or not follower:
        raise Misuse(f"{game.title} cannot tune this villain to a party", remedy="leave out --against")
    fight = game.tune(party, complete, follower, threat, context.rulings, Stream(villain["seed"], "tune"))
    tuned = villain | game_fields(game, fight.villain or {})
    followers = {"name": follower["name"], "count": fight.followers} | game_fields(game, fight.follower)
    return _marked_as_rolled(tuned | {"followers": followers, "odds": fight.odds}, villain)


def game_fields(game: Game, record: Record) -> Record:
    return {field.name: record[field.name] for field in game.fields if field.name in record}


def _marked_as_rolled(changed: Record, rolled: Record) -> Record:
    """A record that Gamerunner itself has changed, marked so that the changes do not count as a user's edits."""
    marks = rolled.get("rolled", "").split()
    kept = [_mark(name, value) for name, value in changed.items() if _mark(name, rolled.get(name)) in marks]
    bookkeeping = {key: changed[key] for key in ("creation", "seed") if key in changed}
    return {key: changed[key] for key in changed if key not in bookkeeping} | bookkeeping | {"rolled": " ".join(kept)}


def reroll_person(game: Game, context: Context, stored: Mapping[str, Any], names: Collection[str], seed: str) -> Record:
    """The changes that rolling these fields again makes, in which None removes a key.

    A field that follows from a changed one is rolled too, unless the user wrote it and it is still legal.
    """
    fields = fields_of(game, stored["kind"])
    for name in names:
        if name not in fields or not fields[name].roll:
            raise Misuse(unknown("field to reroll:", name, [f.name for f in fields.values() if f.roll]))
    record = {key: fields[key].read(stored[key]) for key in fields if stored.get(key, "") != ""}
    record |= {"kind": stored["kind"], "system": game.name}
    marks = str(stored.get("rolled", "")).split()
    turns = stored.get("rerolls")
    counts = {key: int(n) for key, n in turns.items() if str(n).isdecimal()} if isinstance(turns, dict) else {}
    method = stored["creation"] if stored.get("creation") in game.methods else game.methods[0]
    changes: Record = {}

    def roll(field: Field) -> None:
        assert field.roll
        old = record.get(field.name)
        for _ in range(20 if field.name in names else 1):  # What was asked for should come out different.
            counts[field.name] = counts.get(field.name, 0) + 1
            stream = Stream(seed, record["kind"], field.name, counts[field.name])
            value = field.roll(Draft(stream, record, context, method, {}))
            if value != old or value is None:
                break
        if value is None and field.name == "bonds":
            return
        if value != old:
            changes[field.name] = value
        record.pop(field.name, None)
        if value is not None:
            record[field.name] = value
            if field.follows:
                marks[:] = [mark for mark in marks if mark != _mark(field.name, old)] + [_mark(field.name, value)]

    edited = []
    for field in fields.values():
        if field.name in names:
            roll(field)
        elif field.roll and any(name in changes for name in field.follows):
            if _mark(field.name, record.get(field.name)) in marks or (field.name not in record and "seed" in stored):
                roll(field)
            elif field.name in record:
                edited.append(field)
    for field in edited:
        try:
            read_record(record, context.ruleset)
        except Refusal as refusal:
            if refusal.problems[0].field == field.name:
                roll(field)
    read_record(record, context.ruleset)
    if "name" in changes and "pronouns" not in record:
        changes["pronouns"] = pronouns_for(context.tables, changes["name"])
    if "odds" in record and any(field.name in changes for field in (*game.fields, fields["followers"])):
        changes["odds"] = None  # They were the odds against the old numbers.
    if not changes:
        return {}
    return changes | {"rolled": " ".join(marks) or None, "rerolls": counts}
