"""Characters, NPCs and villains as records: what may be typed, and what follows from it."""

import re
from collections.abc import Iterable
from typing import Any

from generator.problems import Problem, Refusal
from generator.systems import values
from generator.systems.contract import Record, Rulings
from generator.systems.diy.rules import COLOURS, LADDER, ORDINARY, PHYSICAL, STATS, STONES, Die, stones_after
from generator.systems.weapons import is_weapon
from generator.words import counted, fold, listed

read_stat = values.one_of("stat", *STATS)
read_stones = values.number(0, STONES, "a dish holds ten stones")


def read_die(value: Any) -> str:
    sides = re.sub(r"^1?d", "", fold(values.text(value)))
    if sides not in map(str, LADDER):
        raise Refusal(
            f"'{value}' is not possible (a stat is one die)", remedy=f"use {listed((f'd{n}' for n in LADDER), 'or')}"
        )
    return f"d{sides}"


def read_some_stats(value: Any) -> dict[str, str]:
    if not isinstance(value, dict | list):
        raise Refusal("should be stats with dice", remedy="write it like {physical_power: d8, mental_finesse: d8}")
    return values.mapping_of(read_die, read_stat)(value)


def read_stats(value: Any) -> dict[str, str]:
    """A stat that is left out is ordinary."""
    return dict.fromkeys(STATS, f"d{ORDINARY}") | read_some_stats(value)


def sides(record: Record, stat: str) -> int:
    return int(record["stats"][stat][1:])


def weapon_in(gear: Iterable[str]) -> str:
    return next((item for item in gear if is_weapon(item)), "none")


def weapon_of(record: Record) -> str:
    """Blank for someone unarmed."""
    return "" if fold(record["weapon"]) == "none" else str(record["weapon"])


def fighting_die(record: Record) -> Die:
    """The better physical die, and one for a weapon."""
    return Die(max(sides(record, stat) for stat in PHYSICAL), 1 if weapon_of(record) else 0)


def is_out(record: Record) -> bool:
    return not all(record[dish] for dish in COLOURS)


def complete_person(record: Record) -> Record:
    defaults = {"stats": read_stats({}), "advantages": [], "disadvantage": "", **dict.fromkeys(COLOURS, STONES)}
    record = record | {key: value for key, value in defaults.items() if key not in record}
    record.setdefault("weapon", weapon_in(record.get("gear", ())))
    if record["kind"] != "character":
        targets = {stat: Die(sides(record, stat)).average for stat in STATS}
        record["targets"] = targets | {"fight": fighting_die(record).average}
    return record


def as_stored(foe: Record) -> Record:
    """A complete foe without what `complete_person` would fill in again."""
    implied = complete_person({"kind": foe["kind"], "gear": foe.get("gear", [])})
    return {
        key: value
        for key, value in foe.items()
        if key in ("kind", "gear", "stats") or (key != "targets" and value != implied.get(key))
    }


def warnings(record: Record) -> list[Problem]:
    if record["kind"] != "character":
        return []
    slips = []
    steps = sum(LADDER.index(sides(record, stat)) - LADDER.index(ORDINARY) for stat in STATS)
    if steps > 2:
        slips.append(
            Problem(
                f"these are {steps} steps above all d6, and a new character has 2",
                remedy="check the dice",
                field="stats",
            )
        )
    if len(record["advantages"]) > 2:
        slips.append(
            Problem("a new character has two", remedy="put quotes round one that has a comma in it", field="advantages")
        )
    return slips


def condition(record: Record, rulings: Rulings) -> str:
    """For the GM alone."""
    if not COLOURS.keys() <= record.keys():
        return ""
    stones = f"{counted(record['hit_points'], 'hit point')} and {record['sanity']} sanity"
    if is_out(record):
        return f"{stones}: out of the story"
    return f"{stones}: low sanity" if is_shaken(record, rulings) else stones


def is_shaken(record: Record, rulings: Rulings) -> bool:
    return not is_out(record) and record["sanity"] <= int(rulings["low_sanity"])


def hurt(record: Record, amount: int, track: str, rulings: Rulings) -> Record:
    """Takes stones from a dish, which is named by its field or its colour."""
    dishes = {colour: dish for dish, colour in COLOURS.items()}
    named = values.one_of("track", *COLOURS, *dishes)(track or "hit_points")
    dish = dishes.get(named, named)
    return {dish: stones_after(record[dish], -amount)}
