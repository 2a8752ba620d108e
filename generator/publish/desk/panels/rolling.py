"""Rolling something new. It stays in memory until the GM keeps it."""

from itertools import count
from pathlib import Path
from secrets import token_hex

from generator.adventures.lineup import SHAPES
from generator.campaign.saved import folders_for, note_text
from generator.chance.seeds import Stream, new_seed
from generator.editions.pages import Page
from generator.files import file_stem
from generator.people.records import read_record
from generator.people.sheets import sheet_of
from generator.problems import Misuse, Refusal
from generator.publish.desk.panels.fields import Fields
from generator.publish.desk.panels.notes import fields_to_reroll, rerolled
from generator.publish.desk.table import Done, Form, Table
from generator.publish.site.cards import View, likeness
from generator.rolls.adventures import RolledAdventure, roll_adventure
from generator.rolls.people import roll_people, roll_table
from generator.systems import values
from generator.systems.actions import Action, Parameter
from generator.systems.contract import PEOPLE, RANKS, THREATS, Record
from generator.text.plain import plain

_MOST_UNKEPT = 50
_TITLES = {"npc": "NPC", "character": "Character", "villain": "Villain", "table": "Table", "adventure": "Adventure"}
_PARAMETERS = {
    "npc": (Parameter("role", "Role, if you need a certain one", "text"),),
    "villain": (
        Parameter("rank", "Rank", "choice", choices=RANKS),
        Parameter("threat", "Tuned to the party", "choice", choices=tuple(THREATS)),
    ),
    "adventure": (
        Parameter("shape", "Shape", "choice", choices=tuple(SHAPES)),
        Parameter("hours", "Hours", "choice", choices=("2", "3", "4")),
    ),
}


def _own_rolls(table: Table) -> dict[str, Action]:
    game = table.campaign.game
    return {roll.name: roll for roll in game.rolls() if table.campaign.settings.magic or roll.name not in game.magic}


def _fields(table: Table, form: Form, what: str) -> Fields:
    own = _own_rolls(table).get(what)
    return Fields(table, form, own.parameters if own else _PARAMETERS.get(what, ()))


def view(table: Table, form: Form) -> View:
    what, rolled = form["what"] or "npc", table.unkept.get(form["rolled"])
    tables = {one.name for one in table.campaign.tables.all if one.name} if what == "table" else set()
    return {
        "titles": _TITLES | {name: roll.title for name, roll in _own_rolls(table).items()},
        "what": what,
        "fields": _fields(table, form, what).views(),
        "tables": sorted(tables, key=str.casefold),
        "adventure": _summary(rolled) if isinstance(rolled, RolledAdventure) else None,
        "record": _sheet(table, rolled) if isinstance(rolled, dict) else None,
    }


def _summary(rolled: RolledAdventure) -> View:
    scenes = [plain(scene.title) for scene in rolled.adventure.scenes]
    return {
        "title": rolled.title,
        "pitch": plain(rolled.data["pitch"]),
        "truth": rolled.data["truth"],
        "scenes": scenes,
    }


def complete(table: Table, stored: Record) -> Record:
    return stored | read_record(stored, table.campaign.settings.ruleset(stored["system"]))


def _sheet(table: Table, stored: Record) -> View:
    record, settings = complete(table, stored), table.campaign.settings
    is_person = record["kind"] in PEOPLE
    page = Page("", record.get("name", ""), record["kind"], stored, record, "")
    return {
        "sheet": sheet_of(record, settings.ruleset(record["system"])),
        "likeness": likeness(page),
        "fields": fields_to_reroll(table, stored) if is_person else [],
    }


def roll(table: Table, form: Form) -> Done:
    campaign, what, seed = table.campaign, form["what"], new_seed()
    given = _fields(table, form, what).given()
    if what == "table":
        return Done(told=plain(roll_table(campaign, form["table"], seed)[0]), form={"table": form["table"]})
    if what == "adventure":
        hours = values.number(1, 12)(given.get("hours", 3))
        return _unkept(table, roll_adventure(campaign, seed, given.get("shape", SHAPES[0]), hours))
    if what in PEOPLE:
        threat = given.pop("threat", "")
        party = [member.record for member in table.party if member.record] if threat else []
        if threat and not party:
            raise Misuse("there is no party to tune a villain to", remedy="keep some characters first")
        return _unkept(table, roll_people(campaign, what, seed, pins=given, against=party, threat=threat or "fair")[0])
    if not (own := _own_rolls(table).get(what)):
        raise Misuse("that cannot be rolled in this game", remedy="reload the page")
    return _unkept(table, dict(own.prepare(campaign.context(), given).roll(Stream(seed, what)).data))


def _unkept(table: Table, rolled: Record | RolledAdventure) -> Done:
    name = token_hex(8)
    table.unkept[name] = rolled
    for oldest in list(table.unkept)[:-_MOST_UNKEPT]:
        del table.unkept[oldest]
    return Done(form={"rolled": name})


def rolled_in(table: Table, form: Form) -> Record | RolledAdventure:
    if form["rolled"] not in table.unkept:
        raise Refusal("that roll has gone, as `serve` was started again or many have followed", remedy="roll again")
    rolled: Record | RolledAdventure = table.unkept[form["rolled"]]
    return rolled


def again(table: Table, form: Form) -> Done:
    """Rolls one field of an unkept person again."""
    stored = rolled_in(table, form)
    if not isinstance(stored, dict) or stored["kind"] not in PEOPLE:
        raise Misuse("only a person's fields can be rolled again here")
    changed = stored | rerolled(table, stored, form["field"])
    return _unkept(table, {key: value for key, value in changed.items() if value is not None})


def keep(table: Table, form: Form) -> Done:
    rolled = rolled_in(table, form)
    if isinstance(rolled, RolledAdventure):
        if taken := next((path for path in rolled.files if table.file(path).exists()), None):
            raise Refusal("this file is there already", remedy="move it, or roll again").at(taken)
        texts = {table.file(path): text for path, text in (rolled.files | rolled.places).items()}
        files = {file: text.encode() for file, text in texts.items() if not file.exists()}
        return Done(f"Kept {rolled.path}.", files, form={"rolled": ""})
    file = _free_file(table, rolled)
    path = table.campaign.path_of(file)
    return Done(f"Kept {path}.", {file: note_text(rolled).encode()}, form={"rolled": "", "panel": "note", "note": path})


def _free_file(table: Table, record: Record) -> Path:
    """A name that nothing in its folder has, whatever its case."""
    folder = table.file(folders_for(table.campaign.game)[record["kind"]])
    stem, taken = (
        file_stem(record.get("name") or record["kind"].capitalize()),
        {f.name.casefold() for f in folder.glob("*")},
    )
    names = (f"{stem} {number}.md" if number > 1 else f"{stem}.md" for number in count(1))
    return folder / next(name for name in names if name.casefold() not in taken)
