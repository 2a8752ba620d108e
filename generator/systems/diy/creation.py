"""Rolling a person's dice, traits and gear."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from generator.chance.seeds import Stream
from generator.chance.tables import Roller, Tables
from generator.problems import Refusal
from generator.systems import values
from generator.systems.contract import FOLLOWER_WOUNDS, Draft, Field, Record
from generator.systems.diy.people import read_some_stats, read_stat, read_stats, read_stones, weapon_in
from generator.systems.diy.rules import COLOURS, LADDER, ORDINARY, STATS
from generator.words import capital, fold

Build = tuple[int, ...]

#: Steps up from all d6. Anyone else is ordinary.
_STEPS = {"character": 2, "lieutenant": 2, "boss": 4}
_ADVANTAGES = {"character": 2, "lieutenant": 1, "boss": 2}
_MOST_GEAR = 9


class Archetype(NamedTuple):
    place: int
    name: str
    best: str
    good_at: Sequence[str]


@cache
def builds(steps: int = 2) -> tuple[Build, ...]:
    """Every way to spend the steps, with one more for lowering one stat to d4."""
    total = len(STATS) * ORDINARY + 2 * steps
    return tuple(dice for dice in product(LADDER, repeat=len(STATS)) if sum(dice) == total and dice.count(4) <= 1)


def _archetypes(tables: Tables) -> list[Archetype]:
    table = tables.find("Archetypes")
    found = []
    for place, entry in enumerate(table.entries("Archetype", "Best", "Gear")):
        try:
            best = read_stat(entry["best"])
        except Refusal as refusal:
            raise refusal.at(table.path, table.rows[place].line) from None
        found.append(Archetype(place, entry["archetype"], best, values.texts(fold(entry.get("good at", "")))))
    return found


def archetype_of(record: Record, tables: Tables) -> Archetype | None:
    """The row for someone's archetype or role. Failing that, a private nurse is much like a night nurse."""
    words = fold(record.get("archetype") or record.get("role", "")).split()
    known = [(fold(archetype.name).split(), archetype) for archetype in _archetypes(tables)]
    alike = [archetype for name, archetype in known if name == words]
    alike += [archetype for name, archetype in known if name[-1:] == words[-1:]]
    return alike[0] if alike else None


def _standing(record: Record) -> str:
    return str(record.get("rank", record["kind"]))


def _pinned_stats(draft: Draft) -> dict[str, str]:
    if "targets" in draft.pins:
        raise Refusal(
            "are the averages of the dice", remedy="pin a die, as in --set stats.physical_power=d8", field="targets"
        )
    try:
        return read_some_stats(draft.pins.get("stats", {}))
    except Refusal as refusal:
        raise refusal.in_field("stats") from None


def _with_pins(choices: Sequence[Build], pinned: Mapping[str, str]) -> list[Build]:
    return [dice for dice in choices if all(f"d{dice[STATS.index(stat)]}" == die for stat, die in pinned.items())]


def _suited(choices: Sequence[Build], best: str) -> list[Build]:
    return [dice for dice in choices if dice[STATS.index(best)] == max(dice)]


def _pick_build(choices: Sequence[Build], archetype: Archetype | None, stream: Stream) -> Build:
    suited = _suited(choices, archetype.best) if archetype else []
    if not suited:
        return stream.pick(choices)
    # A build with two best stats suits twice as many archetypes, so it is halved to leave all builds equally likely.
    return suited[stream.weighted(12 // dice.count(max(dice)) for dice in suited)]


def _archetype(draft: Draft) -> str:
    known, possible = _archetypes(draft.context.tables), _with_pins(builds(), _pinned_stats(draft))
    taken = {fold(other.get("archetype", "")) for other in draft.party}
    suits = {stat for stat in STATS if _suited(possible, stat)}
    skip = {archetype.place for archetype in known if fold(archetype.name) in taken}
    unsuited = {archetype.place for archetype in known if archetype.best not in suits}
    if len(skip | unsuited) < len(known):
        skip |= unsuited
    return values.text(known[draft.context.tables.find("Archetypes").draw(draft.stream, skip=skip)[0]].name)


def _stats(draft: Draft) -> dict[str, str]:
    pinned, standing = _pinned_stats(draft), _standing(draft.record)
    if standing not in _STEPS:
        return read_stats(pinned)
    choices = _with_pins(builds(_STEPS[standing]), pinned)
    if not choices and standing == "character":
        raise Refusal(
            "no character starts with those dice (from all d6, two steps up, and a third for lowering one stat to d4)",
            remedy="pin fewer, or edit the saved note",
        )
    archetype = archetype_of(draft.record, draft.context.tables)
    dice = _pick_build(choices or builds(_STEPS[standing]), archetype, draft.stream)
    return {stat: f"d{die}" for stat, die in zip(STATS, dice, strict=True)} | pinned


def _advantages(draft: Draft) -> list[str] | None:
    chosen = values.texts(draft.pins.get("advantages", []))
    if draft.record["kind"] == "character" and (len(chosen) > 2 or len(set(map(fold, chosen))) < len(chosen)):
        raise Refusal("a character starts with two different advantages", remedy="pin one or two")
    taken = [advantage for other in draft.party for advantage in other.get("advantages", ())]
    while len(chosen) < _ADVANTAGES.get(_standing(draft.record), 0):
        advantage = draft.context.tables.roll("Advantages", draft.stream, [*taken, *chosen])
        if advantage in chosen:  # The party has used up the table.
            advantage = draft.context.tables.roll("Advantages", draft.stream, chosen)
        chosen.append(values.text(advantage))
    return chosen if chosen or "advantages" in draft.pins else None


def _disadvantage(draft: Draft) -> str | None:
    if draft.record["kind"] != "character":
        return None
    taken = [other.get("disadvantage", "") for other in draft.party]
    return values.text(draft.context.tables.roll("Disadvantages", draft.stream, taken))


def _gear(draft: Draft) -> list[str]:
    tables, stream, standing = draft.context.tables, draft.stream, _standing(draft.record)
    if archetype := archetype_of(draft.record, tables):
        gear = values.texts(Roller(tables, stream).row(tables.find("Archetypes"), archetype.place, "Gear"))
    else:
        gear = tables.several("Belongings", stream, 4 if standing == "character" else 2)
    if standing == "character":
        taken = [item for other in draft.party for item in other.get("gear", ())]
        gear = [*gear[: _MOST_GEAR - 1], tables.roll("Keepsakes", stream, taken)]
    else:
        gear = gear[:3]
        if standing != "npc" and weapon_in(gear) == "none" and (standing != "minion" or stream.coin()):
            gear.insert(0, tables.roll("Weapons", stream))
    return list(dict.fromkeys(map(capital, values.texts(gear))))


FIELDS = (
    Field("archetype", values.text, _archetype, kinds=("character",)),
    Field("stats", read_stats, _stats, follows=("archetype", "rank", "role"), parts=True),
    Field("targets", values.mapping_of(values.text), kinds=("npc", "villain")),
    Field("advantages", values.texts, _advantages, follows=("rank",), parts=True),
    Field("disadvantage", values.text, _disadvantage),
    Field("gear", values.texts, _gear, follows=("archetype", "rank", "role")),
    Field("weapon", values.text),
    *(Field(dish, read_stones, secret=True) for dish in COLOURS),
    Field(FOLLOWER_WOUNDS, values.list_of(read_stones), kinds=("villain",), secret=True),
)
