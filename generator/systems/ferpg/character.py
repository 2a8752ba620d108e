"""A character in play: the limits on a note, and what follows from its scores."""

import re
from collections.abc import Iterable
from typing import Any

from generator.problems import Problem, Refusal, unknown
from generator.systems import values
from generator.systems.contract import Record, Rulings
from generator.systems.ferpg.rules import MONEY_PER_POINT, TOP_SCORE, UNDEAD_HIT_POINTS, untrained
from generator.words import fold

MOST_OCCUPATIONS = 12
MOST_HIT_POINTS = 200
NO_OCCUPATION = "none"
_DOCTOR = re.compile(r"\b(doctor|surgeon|physician|medic|nurse|healer)\b", re.IGNORECASE)

read_score = values.number(1, TOP_SCORE, f"FERpg scores run from 1 to {TOP_SCORE}")
read_hit_points = values.number(1, MOST_HIT_POINTS)
read_damage = values.number(0, 999, "damage is the hit points lost")
read_modifier = values.number(-9, 9)
read_money = values.number(0, 999_999_999)


def read_occupations(value: Any) -> dict[str, int]:
    occupations = values.mapping_of(read_score)(value)
    if not 1 <= len(occupations) <= MOST_OCCUPATIONS or "" in occupations:
        raise Refusal(
            f"should be 1 to {MOST_OCCUPATIONS} names with scores", remedy="write it like {Detective: 7, Cop: 3}"
        )
    return occupations


def occupation_named(record: Record, name: str) -> str:
    """One of a character's occupations, as the note spells it."""
    for occupation in record["occupations"]:
        if fold(occupation) == fold(name):
            return str(occupation)
    raise Refusal(unknown(f"occupation of {record.get('name', 'this character')}:", name, record["occupations"]))


def main_job(record: Record) -> str:
    return str(next(iter(record["occupations"])))


def best_of(record: Record, trades: Iterable[str]) -> tuple[str, int]:
    """Someone's best occupation among these, with its score, or else their untrained score."""
    wanted = set(map(fold, trades))
    own = [(name, score) for name, score in record["occupations"].items() if fold(name) in wanted]
    return max(own, key=lambda entry: entry[1], default=("untrained", record["untrained"]))


def starting_money(record: Record) -> int:
    return int(record["occupations"][main_job(record)]) * MONEY_PER_POINT


def natural_hit_points(record: Record) -> int:
    return int(sum(record["occupations"].values())) + UNDEAD_HIT_POINTS * bool(record.get("undead"))


def natural_defence(record: Record) -> int:
    scores: dict[str, int] = record["occupations"]
    return scores.get(record.get("defends_with", ""), untrained(scores.values()))


def hit_points_left(record: Record) -> int:
    return 0 if record.get("fate") == "dead" else int(max(0, record["hit_points"] - record["damage"]))


def doctoring(record: Record) -> int:
    """The score with which someone can save the dying, or 0."""
    scores: dict[str, int] = record["occupations"]
    if "heals_with" in record:
        return scores.get(record["heals_with"], 0)
    return max((score for name, score in scores.items() if _DOCTOR.search(name)), default=0)


def complete(record: Record, rulings: Rulings) -> Record:
    if "occupations" not in record:
        raise Refusal(
            "are missing",
            remedy="add a line such as occupations: {Detective: 7, Cop: 3, Criminal: 2}",
            field="occupations",
        )
    record = {**record, "defends_with": record.get("defends_with", "")}
    for key in ("defends_with", "heals_with"):
        if fold(record.get(key, "")) not in ("", NO_OCCUPATION):
            try:
                record[key] = occupation_named(record, record[key])
            except Refusal as refusal:
                raise refusal.in_field(key) from None
    if record["defends_with"] not in record["occupations"]:
        record["defends_with"] = ""
    record.setdefault("defence", natural_defence(record))
    record.setdefault("hit_points", natural_hit_points(record))
    record.setdefault("damage", 0)
    record.setdefault("money", starting_money(record))
    record["untrained"] = untrained(record["occupations"].values())
    record["money_left"] = max(0, record["money"] - record.get("spent", 0))
    return record


def as_saved(record: Record) -> Record:
    """A complete record without the values that `complete` would give it again."""
    derived = {
        "defends_with": "",
        "defence": natural_defence(record),
        "hit_points": natural_hit_points(record),
        "damage": 0,
        "money": starting_money(record),
        "untrained": record["untrained"],
        "money_left": record["money_left"],
    }
    return {key: value for key, value in record.items() if key not in derived or derived[key] != value}


def warnings(record: Record) -> list[Problem]:
    slips = []
    if record["damage"] > record["hit_points"]:
        slips.append(
            Problem(
                f"is more than the {record['hit_points']} hit points, and counts as all of them",
                remedy="lower it",
                field="damage",
            )
        )
    if record.get("spent", 0) > record["money"]:
        slips.append(
            Problem(f"is more than the money, {record['money']}", remedy="lower it, or raise the money", field="spent")
        )
    return slips


def condition(record: Record) -> str:
    if left := hit_points_left(record):
        return f"{left} of {record['hit_points']} hit points"
    return {"dead": "dead", "rescued": "alive at 0 hit points"}.get(record.get("fate", ""), "dying at 0 hit points")


def hurt(record: Record, amount: int, track: str, rulings: Rulings) -> Record:
    values.one_of("track", "hit points")(track or "hit points")
    if record.get("fate") == "dead":
        raise Refusal(f"{record['name']} is dead", remedy="if not, remove `fate` from their note")
    left = max(0, min(record["hit_points"], hit_points_left(record) - amount))
    return {"damage": record["hit_points"] - left} | ({"fate": None} if left and "fate" in record else {})
