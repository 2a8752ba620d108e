"""DIY RPG for a story: its tests in the game's terms, and people whose numbers agree with it."""

import re
from collections.abc import Sequence

from generator.systems.contract import APPROACHES, Attempt, Check, Context, Demands, Draft, Need, Record
from generator.systems.diy.creation import archetype_of
from generator.systems.diy.people import read_some_stats, sides
from generator.systems.diy.rules import STATS, TARGETS, Die, chance, stat_label
from generator.systems.weapons import armed_with
from generator.words import capital, fold

_STAT_FOR = {
    "force": "physical_power",
    "stealth": "physical_finesse",
    "talk": "mental_power",
    "notice": "mental_finesse",
    "lore": "mental_finesse",
    "craft": "physical_finesse",
    "nerve": "mental_power",
    "magic": "mental_power",
}


def strengths(record: Record, context: Context) -> list[str]:
    """By the die that each approach rolls. Being in one's own line of work is worth a step or two."""
    archetype = archetype_of(record, context.tables)
    practice = dict(zip(archetype.good_at if archetype else (), (5, 3, 3), strict=False))
    return sorted(APPROACHES, key=lambda approach: -sides(record, _STAT_FOR[approach]) - practice.get(approach, 0))


def check(attempt: Attempt, party: Sequence[Record], context: Context) -> Check:
    """A trade that names a stat is tested in place of the approach's own."""
    named = (fold(trade).replace(" ", "_") for trade in attempt.trades)
    stat = next((name for name in named if name in STATS), _STAT_FOR[attempt.approach])
    return _check(stat, TARGETS[attempt.difficulty], party, context)


def check_called(text: str, party: Sequence[Record], context: Context) -> Check | None:
    found = re.match(r"(\w+ \w+) against ([0-9]{1,2}(?:\.5)?)\b", fold(text))
    stat = found[1].replace(" ", "_") if found else ""
    return _check(stat, float(found[2]), party, context) if found and stat in STATS else None


def _check(stat: str, target: float, party: Sequence[Record], context: Context) -> Check:
    needs = []
    for member in party:
        die = Die(sides(member, stat))
        odds = float(chance(die, target, context.rulings))
        needs.append(Need(member["name"], f"over {target:g} on a {die}", odds, str(die)))
    form = {"stat": stat, "target": next((name for name in TARGETS if TARGETS[name] == target), f"{target:g}")}
    return Check(f"{stat_label(stat)} against {target:g}", "", tuple(needs), "conflict", form)


def fit(draft: Draft, demands: Demands) -> Record:
    changes: Record = {}
    if demands.scores:
        changes["stats"] = draft.record["stats"] | read_some_stats(dict(demands.scores))
    if demands.weapon:
        changes["gear"] = armed_with(demands.weapon, draft.record.get("gear", ()))
        changes["weapon"] = "none" if fold(demands.weapon) == "none" else capital(demands.weapon)
    return changes
