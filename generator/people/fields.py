"""The fields that make a person of a set of scores, whatever the game."""

from collections.abc import Callable
from functools import cache
from typing import Any

from generator.chance.faces import number_in, unlike_others
from generator.chance.seeds import face_number
from generator.people.names import pronouns_for, roll_name
from generator.problems import Refusal
from generator.systems import values
from generator.systems.contract import PEOPLE, RANKS, Context, Draft, Field, Game, Record

_FOLLOWERS = {"minion": (1, 1), "lieutenant": (2, 3), "boss": (3, 5)}
_FACES = {"she": "woman", "he": "man"}
_ROLES = {"npc": "Trades", "villain": "Villain roles"}


def _from(table: str, key: str) -> Callable[[Draft], str]:
    return lambda draft: draft.context.tables.roll(table, draft.stream, {r.get(key, "") for r in draft.party})


def _trait(name: str, table: str, *kinds: str, secret: bool = False) -> Field:
    return Field(name, values.text, _from(table, name), kinds=kinds or PEOPLE, secret=secret)


def _pronouns(draft: Draft) -> str | None:
    if "name" in draft.pins:
        return pronouns_for(draft.context.tables, values.text(draft.pins["name"]))
    return draft.stream.pick(("she", "he"))


def _name(draft: Draft) -> str:
    taken = [other["name"] for other in draft.party]
    return roll_name(draft.context.tables, draft.stream, draft.record.get("pronouns", ""), taken)


def _face(draft: Draft) -> str:
    """Chooses the portrait. The first is the one that goes with the name, unless somebody else looks too like it."""
    record = draft.record
    number = draft.stream.below(10**9) if "face" in record else face_number(record["name"])

    def is_another(other: Record) -> bool:
        """A seed gives the same face again after its person has been saved."""
        return other["kind"] in PEOPLE and any(other.get(key) != record.get(key) for key in ("name", "look"))

    saved = filter(is_another, draft.context.saved())
    number = unlike_others(number, map(_face_number_of, draft.party), map(_face_number_of, saved))
    return f"{_FACES.get(draft.record.get('pronouns', ''), 'person')} {number}"


def _face_number_of(person: Record) -> int:
    return number_in(str(person.get("face", "")), person.get("name", ""))


def _bonds(draft: Draft) -> list[str] | None:
    """A party's bonds are tied once all of it is rolled, so this serves `reroll`."""
    saved = draft.context.saved() if "bonds" in draft.record else ()
    others = [r["name"] for r in saved if r["kind"] == "character" and r["name"] != draft.record["name"]]
    if not others:
        return None
    return [draft.context.tables.roll("Bonds", draft.stream, slots={"other": draft.stream.pick(others)})]


def _sentences(value: Any) -> list[str]:
    return values.texts(value if isinstance(value, list) else [value])


def _description(value: Any) -> str:
    return ", ".join(_sentences(value))


def rolled_fields(context: Context, kind: str) -> list[Field]:
    """The fields that the dice fill in. In a world without magic, that is none of the magical ones."""
    game = context.ruleset.game
    return [f for f in fields_of(game, kind).values() if f.roll and (context.magic or f.name not in game.magic)]


def as_drafted(record: Record, context: Context) -> Record:
    """A record to roll the next field from. In a world without magic, it says that they have none of the powers."""
    if context.magic:
        return record
    game = context.ruleset.game
    fields = fields_of(game, record["kind"])
    return {power.field: fields[power.field].read("false") for power in game.powers if power.field in fields} | record


def roll_follower(draft: Draft, name: str) -> Record:
    """One of the rank and file: a name for the type, and the game's numbers."""
    record: Record = {"kind": "villain", "system": draft.record["system"], "rank": "minion", "role": name}
    known = set(record)
    context = draft.context
    for field in rolled_fields(context, "villain"):
        if field.roll and field in context.ruleset.game.fields:
            value = field.roll(
                Draft(draft.stream.fork(field.name), as_drafted(record, context), context, draft.method, {})
            )
            if value is not None:
                record[field.name] = value
    return {"name": name} | {key: value for key, value in record.items() if key not in known}


def _followers(draft: Draft) -> Record:
    pinned = draft.pins.get("followers", {})
    if not isinstance(pinned, dict):
        pinned = {"name": pinned}
    name = values.text(pinned.get("name") or draft.context.tables.roll("Followers", draft.stream))
    least, most = _FOLLOWERS.get(draft.record.get("rank", ""), _FOLLOWERS["boss"])
    count = least + draft.stream.below(most - least + 1)
    return {"name": name, "count": count} | roll_follower(draft, name) | pinned


def _read_followers(value: Any) -> Record | str:
    if not isinstance(value, dict):
        return _description(value)
    if not value.get("name"):
        raise Refusal("have no name", remedy="add one, as in {name: dock enforcer, count: 3}")
    return value | {"name": values.text(value["name"]), "count": values.number(0, 99)(value.get("count", 1))}


_BEFORE = (
    Field("pronouns", lambda value: values.text(value).lower().partition("/")[0].strip(), _pronouns),
    Field("name", values.text, _name, follows=("pronouns",)),
    Field("rank", values.one_of("rank", *RANKS), lambda draft: "boss", kinds=("villain",)),
    Field("role", values.text, lambda d: _from(_ROLES[d.record["kind"]], "role")(d), kinds=("npc", "villain")),
)
_AFTER = (
    Field("gear", values.texts),
    _trait("look", "Looks"),
    _trait("manner", "Manners"),
    _trait("motive", "Motives", "character"),
    _trait("secret", "Secrets", "character", secret=True),
    Field("bonds", _sentences, _bonds, kinds=("character",)),
    _trait("want", "Wants", "npc"),
    _trait("voice", "Voices", "npc"),
    _trait("goal", "Villain goals", "villain"),
    _trait("method", "Villain methods", "villain"),
    _trait("weakness", "Weaknesses", "villain"),
    _trait("tell", "Tells", "villain"),
    _trait("lair", "Lairs", "villain"),
    Field("followers", _read_followers, _followers, follows=("rank",), kinds=("villain",), parts=True),
    Field("odds", values.text, kinds=("villain",)),
    Field("portrait", values.text),
    Field("face", _description, _face, follows=("pronouns",)),
    Field("player", values.text, kinds=("character",)),
)


@cache
def fields_of(game: Game, kind: str) -> dict[str, Field]:
    """Every field of one kind of record, in the order of rolling. A game's own field replaces a common one."""
    own = [field for field in game.fields if kind in field.kinds]
    if kind not in PEOPLE:
        return {field.name: field for field in (Field("name", values.text), *own)}
    after = [field for field in _AFTER if field.name not in {mine.name for mine in own}]
    return {field.name: field for field in (*_BEFORE, *own, *after) if kind in field.kinds}
