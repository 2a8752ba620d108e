"""One note beside the text, and the party: ticks, wounds, and rolling part of a saved note again."""

from pathlib import Path

from generator.campaign.saved import placed, stored_of
from generator.chance.seeds import Stream, new_seed
from generator.editions.pages import Page
from generator.people.fields import rolled_fields
from generator.people.rerolling import Reroll
from generator.problems import Misuse, Refusal
from generator.publish.desk.panels import revealing
from generator.publish.desk.table import Done, Form, Table
from generator.publish.site.cards import View
from generator.publish.tonight.fighters import Fighter, is_person
from generator.publish.tonight.tasks import tasks_in, with_task_ticked
from generator.rolls.recast import Recasting
from generator.rolls.world import cast_of
from generator.systems import harm
from generator.systems.actions import Person
from generator.systems.contract import Record
from generator.text.edits import edited, edited_fields
from generator.words import listed


def view(table: Table, form: Form) -> View:
    page = table.page(form["note"])
    table.site.resolver.start("")
    table.site.resolver.root = "/gm/"
    note = table.tonight.pane(page)
    can_be_hurt = is_person(page) and bool(note["wounds"][0]["condition"])
    return {
        "note": note,
        "rolls": table.site.resolver.rolls.json(),
        "counted": note["wounds"][0] if can_be_hurt and not _has_boxes(note["wounds"][0]) else None,
        "known": revealing.of_note(table, page),
        "secrets": revealing.secrets_in(table, page),
        "can_show": page.kind == "prop" or is_person(page) or page.path in table.players.by_source,
        "fields": _rerollable(table, page),
        "cast": _replaceable(table, page) if page.kind == "adventure" else [],
    }


def _has_boxes(wounds: View) -> bool:
    return any(track["boxes"] for track in wounds["tracks"])


def party_view(table: Table, form: Form) -> View:
    return {
        "party": [
            table.tonight.wounds(table.fighters.own(page)) | {"path": page.path} for page in table.fighters.party()
        ],
        "cast": [(page.path, page.title) for page in table.cast],
    }


def tick(table: Table, form: Form) -> Done:
    """Only the box changes, so a clue that is ticked is not thereby revealed."""
    path, done = table.page(form["note"]).path, bool(form["done"])
    task = next((task for task in tasks_in(table.campaign.note(path)) if task.key == form["task"]), None)
    if not task:
        raise Refusal("that line has been edited, or has gone", remedy="tick it again").at(path)
    if task.done == done:
        return Done()
    data = edited(table.file(path), lambda text: with_task_ticked(text, task, done), table.campaign.read(path))
    return Done(f"{'Ticked' if done else 'Unticked'}: {task.words}", {table.file(path): data})


def wound(table: Table, form: Form) -> Done:
    """Brings a track to so many marked boxes, so that asking twice does no more than asking once."""
    fighter, wanted = table.fighter(form["who"]), min(form.number("marked"), harm.MOST)
    tracks = table.fighters.tracks(fighter)
    if fighter.crowd and not tracks:
        return _harmed(table, fighter, wanted - fighter.harm, "")
    track = next((track for track in tracks if track.title == form["track"]), None)
    if not track:
        raise Refusal(f"{fighter.name} has no such boxes in their note", remedy="add them").at(fighter.note)
    return _harmed(table, fighter, wanted - track.marked, track.title)


def hurt(table: Table, form: Form) -> Done:
    amount = harm.read_amount(form["amount"])
    return _harmed(table, table.fighter(form["who"]), -amount if form["heals"] else amount, "")


def _harmed(table: Table, fighter: Fighter, amount: int, track: str) -> Done:
    if fighter.crowd and not table.fighters.tracks(fighter):
        taken = max(0, min(fighter.harm + amount, harm.MOST))
        return Done(f"{fighter.name} has taken {taken}.", table.harm_edits(fighter, taken))
    if not amount or not fighter.record:
        return Done()
    context = table.campaign.context(fighter.record["system"])
    person = Person(fighter.record, fighter.id).called(fighter.name)
    outcome = (harm.hurt if amount > 0 else harm.heal)(context, person, abs(amount), track).roll(Stream(""))
    return Done(outcome.told, table.edits(outcome.changes))


def _rerollable(table: Table, page: Page) -> list[str]:
    return fields_to_reroll(table, page.record) if page.record and is_person(page) else []


def fields_to_reroll(table: Table, record: Record) -> list[str]:
    fields = rolled_fields(table.campaign.context(record["system"]), record["kind"])
    return [field.name for field in fields if record.get(field.name)]


def rerolled(table: Table, stored: Record, field: str) -> Record:
    """The changes to a person when that field is rolled again."""
    context = table.campaign.context(stored["system"])
    return Reroll(context.ruleset.game, context, stored).changes([field], str(stored.get("seed") or new_seed()))


def reroll(table: Table, form: Form) -> Done:
    page = table.page(form["note"])
    note, file = table.campaign.note(page.path), table.file(page.path)
    if not is_person(page) or not (stored := stored_of(note, table.campaign.settings)):
        raise Misuse("only a person's fields can be rolled again here")
    try:
        changes = rerolled(table, stored, form["field"])
    except Refusal as refusal:
        raise placed(refusal, note) from None
    names = [name.replace("_", " ") for name in changes if name not in ("rolled", "rerolls")]
    return Done(
        f"{page.title}: new {listed(names)}." if names else "It came out the same.",
        {file: edited_fields(file, changes)},
    )


def _replaceable(table: Table, adventure: Page) -> list[str]:
    """Those whom it was rolled with or, if it was written by hand, the people that it links to."""
    people = (one for one in table.tonight.linked_from(adventure) if one.kind in ("npc", "villain"))
    names = cast_of(table.campaign.note(adventure.path)).values()
    found = (table.gm.links.find(name, adventure.path) for name in names)
    cast = [table.gm.pages[one.path] for one in found if one and one.path in table.gm.pages] or people
    return list(dict.fromkeys(one.title for one in cast if one.field("rank").lower() != "minion"))


def recast(table: Table, form: Form) -> Done:
    """Replaces a person or a place throughout a saved adventure."""
    page = table.page(form["note"])
    if page.kind != "adventure":
        raise Misuse("only an adventure has people and places to replace")
    job = Recasting(table.campaign, table.campaign.note(page.path))
    job.replace([form["name"]], new_seed())
    files, path, names = job.rewriting()
    for file in filter(Path.exists, files):  # Only a file that has been read may be written, and its pictures have not.
        table.campaign.read(table.campaign.path_of(file))
    said = " ".join(f"{old} is now {new}." for old, new in names.items())
    return Done(said, files, form={"note": path}, moved={page.path: path} if path != page.path else {})
