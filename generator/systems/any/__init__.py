"""Any game at all: it knows no rules, and shows the fields that the GM typed."""

from collections.abc import Sequence

from generator.chance.seeds import Stream
from generator.systems.any import names, tracks
from generator.systems.any.layout import MOST_BOXES, blocks_of, calling_of, own_fields, track_of
from generator.systems.any.shapes import items_of, text_of
from generator.systems.contract import APPROACHES, Attempt, Check, Context, Draft, Field, Game, Record, Rulings
from generator.systems.sheet import Block, Facts, Score, Scores, Sheet, Track
from generator.words import capital

#: Each approach as something that a person is good at, and as the name of a test.
KNACKS = {
    "force": "strength",
    "stealth": "stealth",
    "talk": "persuasion",
    "notice": "perception",
    "lore": "knowledge",
    "craft": "handiwork",
    "nerve": "courage",
    "magic": "magic",
}
_FOR_EVERYONE = APPROACHES[:6]


def roll_calling(draft: Draft, key: str, table: str) -> str:
    """A row of a table, which nobody else in the party has."""
    taken = {other.get(key, "") for other in draft.party}
    return capital(draft.context.tables.roll(table, draft.stream, taken | {name.lower() for name in taken}))


def _occupation(draft: Draft) -> str | None:
    if any(key in draft.pins or key in draft.record for key in names.CALLINGS if key != "occupation"):
        return None
    return roll_calling(draft, "occupation", "Trades")


def _good_at(draft: Draft) -> list[str]:
    """Two things, and for choice those that the party still lacks."""
    covered = [knack for other in draft.party for knack in other.get("good_at", ())]
    return sorted(draft.stream.shuffled(KNACKS[approach] for approach in _FOR_EVERYONE), key=covered.count)[:2]


def _gear(draft: Draft) -> list[str] | None:
    if draft.record["kind"] != "character":
        return None
    taken = {item for other in draft.party for item in other.get("gear", ())}
    return [draft.context.tables.roll("Keepsakes", draft.stream, taken)]


def complete(record: Record, rulings: Rulings) -> Record:
    """Knows `gear` and `player` by their other names, such as `inventory` and `played_by`."""
    if "player" not in record and (played := next((key for key in record if names.key_of(key) in names.PLAYER), "")):
        record = {key: value for key, value in record.items() if key != played} | {"player": text_of(record[played])}
    others = [key for key in record if key in names.GEAR]
    gear = record.get("gear", []) + [item for key in others for item in items_of(record[key])]
    return {key: value for key, value in record.items() if key not in others} | {"gear": gear}


def _strengths(record: Record, context: Context) -> Sequence[str]:
    good = [approach for approach, knack in KNACKS.items() if knack in record.get("good_at", ())]
    return list(dict.fromkeys([*good, *Stream(record["name"], "strengths").shuffled(_FOR_EVERYONE), *APPROACHES]))


def _check(attempt: Attempt, party: Sequence[Record], context: Context) -> Check:
    return Check(f"{capital(attempt.difficulty)} test of {KNACKS[attempt.approach]}")


def _blank(rulings: Rulings) -> tuple[Block, ...]:
    return (
        Scores("Scores", (Score("", ""),) * 6),
        Track("Hit points", tuple(map(str, range(20, 0, -1)))),
        Facts("Skills", (("", ""),) * 12, columns=True),
    )


def trackers(party: Sequence[Record], context: Context) -> tuple[Sheet, ...]:
    """Everyone's tracks on one page."""
    blocks = tuple(
        track_of(gauge)._replace(title=f"{member['name']}: {gauge.label}")
        for member in party
        for gauge in tracks.gauges_of(member)
        if gauge.most <= MOST_BOXES
    )
    return (Sheet("The party in a fight", "What each has left", blocks, "tracker"),) if blocks else ()


def is_out(record: Record) -> bool:
    """Games differ on what happens at no hit points, so only the GM's own word counts."""
    said = (text_of(record.get(key, "")).lower() for key in ("status", "fate"))
    return any(word in ("dead", "deceased", "retired") for word in said) or text_of(record.get("dead", "")) == "yes"


GAME = Game(
    name="any",
    title="Any game",
    credit="",
    methods=("standard",),
    fields=(
        Field("occupation", text_of, _occupation, kinds=("character",)),
        Field("good_at", items_of, _good_at, kinds=("character",)),
        Field("gear", items_of, _gear),
    ),
    open_fields=True,
    complete=complete,
    blocks=lambda record, rulings: blocks_of(own_fields(record)),
    calling=calling_of,
    blank=_blank,
    trackers=trackers,
    condition=tracks.condition,
    is_out=is_out,
    strengths=_strengths,
    check=_check,
    hurt=tracks.hurt,
)
