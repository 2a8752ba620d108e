"""Rolling people: one, a party, or a villain to match a party."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from generator.chance.seeds import Stream
from generator.people.fields import as_drafted, fields_of, rolled_fields
from generator.people.marks import as_rolled, marked
from generator.people.records import follower_of, read_record
from generator.problems import Misuse, Refusal, unknown
from generator.systems.contract import Complete, Context, Draft, Encounter, Field, Fight, Game, Record, Stored
from generator.words import fold, with_article

#: In a fair party, the weakest has at least this share of the strongest's points.
FAIR_SHARE = Fraction(7, 10)
#: How often one member is rolled again. Pins may leave no roll that is fair, and then the nearest is kept.
_MOST_TRIES = 200


def roll_person(
    game: Game,
    context: Context,
    kind: str,
    seed: str,
    method: str = "",
    pins: Mapping[str, Any] | None = None,
    party: Sequence[Record] = (),
) -> Stored:
    """A record as it would be saved. `read_record` adds the derived values."""
    method, asked = method or game.methods[0], pins or {}
    fields = fields_of(game, kind)
    if method not in game.methods:
        raise Misuse(unknown(f"{game.title} method", method, game.methods))
    others = {name: value for name, value in asked.items() if name not in fields}
    if others:
        _check_other_pins(game, kind, others)
    wanted = {field.name for field in rolled_fields(context, kind)} | asked.keys()
    record: Record = {"kind": kind, "system": game.name}
    try:
        for field in (field for field in fields.values() if field.name in wanted):
            draft = Draft(Stream(seed, kind, field.name, 0), as_drafted(record, context), context, method, asked, party)
            if (value := _value(field, draft)) is not None:
                record[field.name] = value
        if asked:
            parts = {fold(part) for value in record.values() if isinstance(value, dict) for part in value}
            record |= {name: value for name, value in others.items() if fold(name.replace("_", " ")) not in parts}
            read_record(record, context.ruleset)
    except Refusal as refusal:
        raise (Misuse(*refusal.problems) if asked and not refusal.problems[0].path else refusal) from None
    head = {"kind": kind, "system": game.name, "name": record["name"]}
    rolled = [name for name in fields if name not in asked]
    return Stored(marked(head | record | {"creation": method, "seed": seed}, rolled))


def _check_other_pins(game: Game, kind: str, pins: Mapping[str, Any]) -> None:
    """A game that keeps every typed field can be given any ordinary statistic, such as `class`."""
    from generator.people.statistics import is_statistic

    for name, value in pins.items():
        if not (game.open_fields and is_statistic(name, value)):
            raise Misuse(unknown(f"field of {with_article(kind)} in {game.title}:", name, fields_of(game, kind)))


def _value(field: Field, draft: Draft) -> Any:
    if field.name not in draft.pins:
        return field.roll(draft) if field.roll else None
    try:
        return field.read(field.roll(draft) if field.parts and field.roll else draft.pins[field.name])
    except Refusal as refusal:
        raise refusal.in_field(field.name) from None


def roll_party(
    game: Game,
    context: Context,
    size: int,
    seed: str,
    method: str = "",
    pins: Mapping[str, Any] | None = None,
    uneven: bool = False,
    joining: Sequence[Record] = (),
) -> list[Record]:
    """Characters who differ in name and calling, from each other and from any that they are `joining`.

    Each is tied by a bond to the next. Unless `uneven`, none is much weaker than another.
    """
    if size > 1 and "name" in (pins or {}):
        raise Misuse("a party cannot share one name", remedy="leave out --set name, or roll one character")
    party: list[Record] = []

    def roll(place: int, attempt: int = 0) -> Record:
        others = [*joining, *party[:place], *party[place + 1 :]]
        own_seed = f"{seed}/{place + 1}" + (f".{attempt}" if attempt else "")
        return roll_person(game, context, "character", own_seed, method, pins, others)

    for place in range(size):
        party.append(roll(place))
    if game.points and size > 1 and not uneven:
        points = [game.points(read_record(member, context.ruleset)) for member in party]
        least, most = _fair_range(points)
        for place in range(size):
            for attempt in range(1, _MOST_TRIES + 1):
                if not (gap := max(0, least - points[place], points[place] - most)):
                    break
                other = roll(place, attempt)
                if max(least - (its := game.points(read_record(other, context.ruleset))), its - most) < gap:
                    party[place], points[place] = other, its
    return _with_bonds(party, joining, context, seed) if size + len(joining) > 1 else party


def _fair_range(points: Sequence[int]) -> tuple[float, float]:
    """The fair range that most of the party are already in. Of several, it is the one nearest their middle."""
    middle = sorted(points)[len(points) // 2]
    tops = [top for top in range(middle, max(points) + 1) if top > 0 and top * FAIR_SHARE <= middle]
    if not tops:
        return min(points), max(points)  # A share of nothing, or of less, means nothing.
    top = max(tops, key=lambda top: sum(top * FAIR_SHARE <= one <= top for one in points))
    return float(-(-top * FAIR_SHARE // 1)), top


def _with_bonds(party: list[Record], joining: Sequence[Record], context: Context, seed: str) -> list[Record]:
    stream, used, bonded = Stream(seed, "bonds"), set[str](), []
    for member, other in zip(party, [*party[1:], *joining, party[0]], strict=False):
        bond = context.tables.roll("Bonds", stream, used, {"other": other["name"]})
        used.add(bond.replace(other["name"], "{other}"))
        bonded.append(
            member if "bonds" in member else marked(member | {"bonds": [bond]}, [*as_rolled(member), "bonds"])
        )
    return bonded


def tune_villain(game: Game, context: Context, villain: Record, party: Sequence[Complete], threat: str) -> Record:
    """The villain and followers made into that threat to the party, with the odds reached."""
    if not game.night:
        fault = "this game's fights cannot be simulated, so no villain can be tuned and no odds stated"
        raise Misuse(fault, remedy="leave out --against, and choose a --rank")
    complete = read_record(villain, context.ruleset)
    if not (follower := follower_of(complete, context.ruleset)):
        raise Misuse(
            f"{game.title} cannot tune a villain whose followers have no numbers", remedy="leave out --against"
        )
    (fight,) = game.night(party, [Fight(threat, complete, follower)], context.rulings, Stream(villain["seed"], "tune"))
    return with_encounter(game, villain, fight)


def with_encounter(game: Game, villain: Record, fight: Encounter) -> Stored:
    """A stored villain with the numbers, followers and odds of a tuned fight. These do not count as the GM's edits."""
    tuned = villain | game_fields(game, fight.villain or {})
    followers = {"name": villain["followers"]["name"], "count": fight.followers} | game_fields(game, fight.follower)
    changes = {"followers": followers, "odds": fight.odds}
    new = [name for name in game_fields(game, tuned) if name not in villain]
    return Stored(marked(tuned | changes, [*as_rolled(villain), *new]))


def game_fields(game: Game, record: Record) -> Record:
    return {field.name: record[field.name] for field in game.fields if field.name in record}
