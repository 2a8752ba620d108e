"""Reading the notes that a game's command names, and saving what an action changes in them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from generator.campaign.folder import Campaign
from generator.campaign.saved import record_of
from generator.campaign.worlds import enclosing_campaign
from generator.cli.options import tell
from generator.files import missing
from generator.people.saving import edited_person
from generator.problems import Problem, Refusal
from generator.systems.actions import Person
from generator.systems.contract import Record
from generator.text.edits import write_all


def load(file: Path, system: str = "", world: Campaign | None = None) -> Person:
    """A saved roll, complete, and of that game if one is named. `world` stands in for the note's own campaign."""
    if not file.is_file():
        raise missing(file)
    home = Campaign.around(file)
    world = world or home
    try:
        note = home.note_in(file)
        record = record_of(note, replace(home.settings, rulings=world.settings.rulings))
    except Refusal as refusal:
        own = ("", home.path_of(file))
        raise Refusal(*(p._replace(path=str(file)) if p.path in own else p for p in refusal.problems)) from None
    if record is None:
        fault = "this is not a saved character"
        remedy = f"give it kind: character and system: {system or 'ferpg'}"
        raise Refusal(Problem(fault, str(file), 1, remedy=remedy))
    if system and record["system"] != system:
        theirs, ours = home.settings.games.named(record["system"]).title, home.settings.games.named(system).title
        fault = f"{record['name']} is made for {theirs}, not {ours}"
        remedy = f"use `gamerunner {record['system']}`"
        raise Refusal(Problem(fault, str(file), note.lines.get("system", 1), remedy=remedy))
    return Person(world.looked_up(record), str(file), note.lines)


def neighbours(files: Iterable[Path], system: str) -> list[Record]:
    """Everyone of that game who is saved in these notes' campaigns or, outside a campaign, beside them."""
    found: list[Record] = []
    folders = {file.resolve().parent for file in files}
    homes = {enclosing_campaign(folder) or folder: bool(enclosing_campaign(folder)) for folder in sorted(folders)}
    for home, is_campaign in homes.items():
        if is_campaign:
            found += [record for _, record in Campaign(home).records if record["system"] == system]
            continue
        for file in sorted(home.glob("*.md")):
            with suppress(Refusal):
                found.append(load(file, system).record)
    return found


def save_changes(changes: Mapping[str, Record]) -> None:
    """Writes to all of the notes or to none."""
    edited = {Path(note): edited_person(Path(note), new) for note, new in changes.items() if new}
    write_all(edited)
    for file in edited:
        tell(f"Saved {file}")
