"""Improving, after a game session."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from generator.chance.seeds import Stream
from generator.systems.contract import Context, Record, Upkeep
from generator.systems.ferpg.character import MOST_HIT_POINTS, main_job, natural_hit_points
from generator.systems.ferpg.rules import TOP_SCORE, Rules
from generator.systems.ferpg.sheets import heads
from generator.words import listed


class Improvement(NamedTuple):
    """`raised` is the occupation that gained a point, if any did."""

    told: str
    throws: list[int]
    raised: str | None
    changes: Record


def can_rise(record: Record) -> list[str]:
    return [name for name, score in record["occupations"].items() if score < TOP_SCORE]


def chance_to_improve(record: Record, rules: Rules) -> Fraction:
    return rules.improvement_chance(record["occupations"].values()) * bool(can_rise(record))


def improve(record: Record, rules: Rules, stream: Stream, choice: str = "") -> Improvement:
    """Without a `choice`, the point goes to the first occupation that can take it."""
    scores: dict[str, int] = record["occupations"]
    who = record["name"] or "The character"
    if not can_rise(record):
        return Improvement(f"{who} has every score at {TOP_SCORE}, and can rise no further.", [], None, {})
    throws = [rules.throw(stream) for _ in scores]
    rolled = listed(
        f"{heads(throw) if rules.coins else throw} against {f'{name} {score}' if record['name'] else score}"
        for throw, (name, score) in zip(throws, scores.items(), strict=True)
    )
    told = f"{who} {'flips' if rules.coins else 'rolls'} {rolled}"
    if not rules.improves(scores.values(), throws):
        return Improvement(f"{told}: no improvement this time.", throws, None, {})
    name = choice or can_rise(record)[0]
    changes: Record = {"occupations": scores | {name: scores[name] + 1}}
    # Hit points rise with the scores unless they were typed, and money must not, even if it never was.
    hit_points = min(record["hit_points"] + 1, MOST_HIT_POINTS)
    changes["hit_points"] = None if record["hit_points"] == natural_hit_points(record) else hit_points
    if name == main_job(record):
        changes["money"] = record["money"]
    gain = f"{name} rises to {scores[name] + 1}, and hit points to {hit_points}"
    return Improvement(f"{told}: {gain if record['name'] else 'a point to spend'}.", throws, name, changes)


def upkeep(party: Sequence[Record], stream: Stream, context: Context) -> list[Upkeep]:
    """Everyone rolls to improve. Wounds stay, since a game session need not end an adventure."""
    rules = Rules.of(context.rulings)
    living = [member for member in party if member.get("fate") != "dead"]
    rolled = [improve(member, rules, stream.fork(member["name"])) for member in living]
    return [Upkeep(member["name"], roll.told, roll.changes) for member, roll in zip(living, rolled, strict=True)]
