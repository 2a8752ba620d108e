"""What each of the desk's panels and commands is given, and what a command gives back."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from generator.campaign.folder import Campaign
from generator.editions.audience import Audience
from generator.editions.pages import Page, Reading
from generator.people.saving import edited_person
from generator.problems import Misuse, Refusal
from generator.publish.plan import Plan
from generator.publish.tonight.fighters import WITHIN, WOUNDS, Fighter, harm_by_crowd
from generator.systems.actions import Person
from generator.systems.contract import FOLLOWER_WOUNDS, Record
from generator.text.edits import edited_fields


class Form:
    """What the browser sent: any number of texts under each name."""

    def __init__(self, fields: Mapping[str, Sequence[str]]) -> None:
        self.fields = {name: [text for text in texts if text] for name, texts in fields.items()}

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return list(dict.fromkeys(self.fields.get(name, ())))

    def number(self, name: str) -> int:
        if not (self[name].isascii() and self[name].isdecimal() and len(self[name]) < 7):
            raise Misuse("should be a whole number", remedy="reload the page", field=name)
        return int(self[name])

    def changed(self, changes: Mapping[str, str]) -> "Form":
        return Form(self.fields | {name: [text] for name, text in changes.items()})


def ask(**fields: object) -> str:
    """What a button sends, as the value of its `data-ask`."""
    return urlencode(fields, doseq=True)


class Done(NamedTuple):
    """What a command comes to. Nothing has been written yet."""

    #: One line about it, which also names it for Undo.
    said: str = ""
    #: The new bytes of each file. None removes it.
    files: Mapping[Path, bytes | None] = {}
    #: What the panel shows as its result, or slow work that gives this and needs nothing of the table.
    told: str | Callable[[], str] = ""
    #: What changes in the panel's form.
    form: Mapping[str, str] = {}
    #: The new path of each note that moves, so that a page which is open on it can follow.
    moved: Mapping[str, str] = {}


class Table:
    """The campaign as it stands for one request. `unkept` lasts from request to request, and holds new rolls."""

    def __init__(self, campaign: Campaign, made: Plan, unkept: dict[str, Any]) -> None:
        self.campaign, self.made, self.unkept = campaign, made, unkept
        self.site = made.sites["gm"]
        self.gm, self.players = self.site.edition, made.sites["players"].edition
        self.tonight, self.fighters = self.site.tonight, self.site.tonight.fighters
        self._in_note: dict[str, dict[str, Fighter]] = {}
        #: Filled in by whoever first needs it: all the players under no name, and each character under theirs.
        self.viewers: dict[str, Audience] = {}

    def page(self, path: str) -> Page:
        if path not in self.gm.pages:
            raise Refusal("this note is not there any more", remedy="open it again").at(path)
        if not (reading := self.readings.get(path)) or not reading.access:
            raise Refusal(*reading.problems if reading else ["this is not a note"])
        return self.gm.pages[path]

    @cached_property
    def readings(self) -> dict[str, Reading]:
        return {reading.path: reading for reading in self.made.survey.readings}

    @cached_property
    def party(self) -> list[Fighter]:
        """The living characters of the campaign's own game."""
        game, everyone = self.campaign.game, map(self.fighters.own, self.fighters.party())
        return [
            one for one in everyone if one.record and one.record["system"] == game.name and not game.is_out(one.record)
        ]

    @cached_property
    def playing(self) -> list[Page]:
        return self.tonight.playing()

    @cached_property
    def cast(self) -> list[Page]:
        """The people, props and items of the adventures in play, but not the party."""
        linked = (other for page in self.playing for other in self.tonight.linked_from(page))
        return list({page.path: page for page in linked if page.kind != "character"}.values())

    def fighter(self, name: str) -> Fighter:
        """The one with that `Fighter.id`."""
        path = name if name in self.gm.pages else name.rpartition(WITHIN)[0] or name
        if path not in self._in_note:
            page = self.page(path)
            found = self.fighters.in_note(page) or [self.fighters.own(page)]
            self._in_note[path] = {one.id: one for one in found}
        if name not in self._in_note[path]:
            raise Refusal("this fighter is not in the note any more", remedy="choose again").at(path)
        return self._in_note[path][name]

    def person(self, fighter: Fighter, name: str = "") -> Person:
        """Someone as an action takes them. Their changes come back under their id, for `edits`."""
        if not fighter.record:
            fault = f"{fighter.name} has no numbers that the game can read"
            raise Refusal(fault, remedy="give them a note of their own, and link to it").at(fighter.note)
        if fighter.record["system"] != self.campaign.system:
            raise Refusal(f"{fighter.name} is not made for {self.campaign.game.title}", remedy="choose someone else")
        lines = {} if fighter.number else self.campaign.note(fighter.note).lines
        return Person(fighter.record, fighter.id, lines, bool(fighter.number)).called(name or fighter.name)

    def edits(self, changes: Mapping[str, Record]) -> dict[Path, bytes]:
        """The notes as they are with some fighters' changes."""
        notes: dict[str, Record] = {}
        for name, changed in changes.items():
            fighter = self.fighter(name)
            fields, page = notes.setdefault(fighter.note, {}), self.gm.pages[fighter.note]
            if fighter.crowd and fighter.record:
                after = fighter._replace(record=self.fighters.after(fighter.record, changed))
                _set_harm(fields, page, fighter, self.fighters.marked(after))
            elif not fighter.number:
                fields.update(changed)
            elif (
                fighter.record
                and (wound := self.campaign.settings.games.named(fighter.record["system"]).wound) in changed
            ):
                states = [one.record[wound] for one in self.fighters.followers(page) if one.record]
                fields.setdefault(FOLLOWER_WOUNDS, states)[fighter.number - 1] = changed[wound]
        return {self.file(path): edited_person(self.file(path), fields) for path, fields in notes.items() if fields}

    def harm_edits(self, fighter: Fighter, harm: int) -> dict[Path, bytes]:
        """The adventure as it is when one of its crowds' members has taken that much."""
        fields: Record = {}
        _set_harm(fields, self.gm.pages[fighter.note], fighter, harm)
        return {self.file(fighter.note): edited_fields(self.file(fighter.note), fields)}

    def file(self, path: str) -> Path:
        return self.campaign.root / path


def _set_harm(fields: Record, adventure: Page, fighter: Fighter, harm: int) -> None:
    crowds = (fields[WOUNDS] or {}) if WOUNDS in fields else harm_by_crowd(adventure)
    amounts = crowds.setdefault(fighter.crowd, [])
    amounts += [0] * (fighter.number - len(amounts))
    amounts[fighter.number - 1] = harm
    fields[WOUNDS] = {crowd: amounts for crowd, amounts in crowds.items() if any(amounts)} or None
