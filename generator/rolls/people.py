"""Rolling in a campaign, with its tables and rulings."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from generator.campaign.folder import Campaign
from generator.campaign.saved import FOLDERS, placed, stored_of
from generator.chance.faces import number_in, unlike_others
from generator.chance.seeds import Stream, new_seed, nth_seed
from generator.chance.tables import Table, roll_result
from generator.people.marks import as_rolled, marked
from generator.people.names import roll_name
from generator.people.rolling import roll_party, roll_person, tune_villain
from generator.problems import Misuse, Problem, Refusal
from generator.systems.contract import PEOPLE, Complete, Record, Stored
from generator.words import fold

#: Up to this many people who are rolled at once all get faces that differ. More are a crowd, where speed matters.
_LARGEST_CAST = 64


def roll_people(
    campaign: Campaign,
    kind: str,
    seed: str,
    count: int = 1,
    method: str = "",
    pins: Mapping[str, Any] | None = None,
    against: Sequence[Complete] = (),
    threat: str = "fair",
    uneven: bool = False,
) -> list[Record]:
    """Records as they would be saved. The kind "party" is `count` characters who belong together.

    A party's members are of nearly the same strength, unless it is `uneven`.
    """
    game, context = campaign.game, campaign.context()
    if kind == "party":
        return roll_party(game, context, count, seed, method, pins, uneven)
    against = [campaign.looked_up(member) for member in against]
    people: list[Record] = []
    for place in range(count):
        # A tableful at a time differ from each other, and share a deck where the game has one.
        table = people[place - place % 8 :]
        person = roll_person(game, context, kind, nth_seed(seed, place), method, pins, table)
        if count <= _LARGEST_CAST and place >= 8 and "face" in as_rolled(person):
            person = _with_own_face(person, table, [*people, *context.saved()])
        people.append(tune_villain(game, context, person, against, threat) if against else person)
    return people


def _with_own_face(person: Record, table: Sequence[Record], others: Sequence[Record]) -> Stored:
    """With a face that also differs from those of people at earlier tables, who are not saved yet."""

    def number(record: Record) -> int:
        return number_in(str(record.get("face", "")), record["name"])

    people = (other for other in others if other["kind"] in PEOPLE)
    chosen = unlike_others(number(person), map(number, table), map(number, people))
    face = person["face"].replace(str(number(person)), str(chosen))
    return Stored(marked(person | {"face": face}, as_rolled(person)))


def roll_table(campaign: Campaign, name: str, seed: str, count: int = 1, distinct: bool = False) -> list[str]:
    """Results from any list or table. `Name|Column` or `Name.Column` rolls one column."""
    tables, column = campaign.tables, ""
    if not any(table in tables.all for table in tables.matches(name)):
        tables = campaign.all_tables()
    name = name.strip().replace("[[", "").replace("]]", "")
    if name not in tables and (split := name.rpartition("|" if "|" in name else "."))[0] in tables:
        name, column = split[0], split[2]
    table, stream = _the_one(tables.matches(name) or [tables.find(name)], name), Stream(seed, "table")
    if fold(name) == "names" and "surnames" in map(fold, table.columns) and not column:
        names: list[str] = []
        for _ in range(count):
            names.append(roll_name(tables, stream, "", names if distinct else ()))
        return names
    places = table.draw(stream, count) if distinct else [table.draw(stream)[0] for _ in range(count)]
    return [roll_result(tables, table, place, stream, column) for place in places]


def _the_one(found: list[Table], name: str) -> Table:
    """Under one heading, the first table is meant. Between headings, we do not guess."""
    found = [table for table in found if fold(table.name) == fold(name)] or found
    names = list(dict.fromkeys(f"'{table.names[-1]}#{table.name}'" for table in found))
    if len(names) > 1:
        raise Misuse("\n  ".join([f"'{name}' could be several tables; choose one:", *names]))
    return found[0]


class Rerolled(NamedTuple):
    #: The new value of each field. None removes a key.
    changes: Record
    #: The fields that were not rolled with all the others, because the GM typed them.
    kept: list[str]


def reroll_note(campaign: Campaign, file: Path, names: Collection[str], seed: str | None) -> Rerolled:
    """Roll fields of a saved person again. With no `names`, that is all but those that the GM typed."""
    from generator.people.rerolling import Reroll
    from generator.text.edits import edited_fields, write_all

    note = campaign.note_in(file)
    stored = stored_of(note, campaign.settings)
    if stored is None or note.kind not in PEOPLE:
        raise Refusal(Problem("only a saved character, NPC, villain or adventure can be rerolled", str(file), 1))
    game = campaign.settings.games.named(stored["system"])
    tables_from = Campaign.choose(system=game.name) if campaign.loose else campaign
    if campaign.loose:
        tables_from.saves_to = campaign.root.parent if campaign.root.name in FOLDERS.values() else campaign.root
    try:
        reroll = Reroll(game, tables_from.context(game.name), stored)
        kept = [] if names else reroll.typed()
        changes = reroll.changes(names or reroll.all_rolled(), seed or note.text("seed") or new_seed())
    except Misuse:
        raise
    except Refusal as refusal:
        raise placed(refusal, note) from None
    write_all({file: edited_fields(file, changes)})
    return Rerolled(changes, [name for name in kept if name not in changes])
