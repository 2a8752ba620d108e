"""An action's parameters as the fields of a form, and the filled form as the action takes it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from generator.problems import Refusal
from generator.publish.desk.table import Form, Table
from generator.publish.site.cards import View
from generator.publish.tonight.fighters import Fighter, is_person
from generator.systems.actions import Parameter
from generator.systems.contract import PEOPLE
from generator.words import capital

#: Stands before a parameter's name in a form, to keep it apart from the desk's own fields.
PREFIX = "p-"
_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_MOST_PEOPLE = 300
#: A list of these is typed on one line, with commas.
_TYPED = ("text", "number")


def label_of(choice: str) -> str:
    is_card = choice[-1:] in _SUITS and (choice[:-1].isdecimal() or choice[:-1] in ("A", "J", "Q", "K"))
    return choice[:-1] + _SUITS[choice[-1]] if is_card else capital(choice.replace("_", " "))


def people(table: Table, kinds: Sequence[str] = PEOPLE) -> list[tuple[str, list[Fighter]]]:
    """Those who can be chosen, in groups. Followers and crowds are among them if their adventure is in play."""
    ours = [page for page in table.gm.of_kind(*kinds) if page.record and page.record["system"] == table.campaign.system]
    if kinds != PEOPLE:
        return [("", [*map(table.fighters.own, ours)])]
    notes = [*filter(is_person, table.cast), *table.playing]
    tonight = [one for page in notes for one in table.fighters.in_note(page) if one.record]
    listed = {one.note for one in (*table.party, *tonight)}
    others = [table.fighters.own(page) for page in ours if page.path not in listed][:_MOST_PEOPLE]
    groups = [("The party", table.party), ("Tonight", tonight), ("Others", sorted(others, key=lambda one: one.name))]
    return [(name, group) for name, group in groups if group]


class Fields:
    """`fighters` are the names that a parameter of that kind may hold."""

    def __init__(self, table: Table, form: Form, parameters: Iterable[Parameter], fighters: Sequence[str] = ()) -> None:
        self._table, self._form, self._parameters, self._fighters = table, form, list(parameters), fighters

    def given(self) -> dict[str, Any]:
        """For `Action.prepare`. A choice that is no longer on offer, such as a card that was cast, is left out."""
        given: dict[str, Any] = {}
        for parameter in self._parameters:
            values: list[Any] = self._values(parameter)
            if parameter.kind == "person":
                values = [self._table.person(self._table.fighter(name)) for name in values]
            if values:
                given[parameter.name] = values if parameter.many and parameter.kind not in _TYPED else values[0]
        return given

    def views(self) -> list[View]:
        groups = {
            kinds: people(self._table, kinds) for kinds in {p.kinds for p in self._parameters if p.kind == "person"}
        }
        return [
            {"name": PREFIX + parameter.name, "label": parameter.label, "kind": parameter.kind, "many": parameter.many}
            | {"values": self._values(parameter), "is_main": self._is_main(parameter)}
            | {
                "choices": [
                    (choice, label_of(choice)) for choice in self._choices(parameter) or self._values(parameter)
                ]
            }
            | {
                "groups": [
                    (name, [(one.id, one.name) for one in group]) for name, group in groups.get(parameter.kinds, ())
                ]
            }
            for parameter in self._parameters
        ]

    def _is_main(self, parameter: Parameter) -> bool:
        """Whether it is shown at once. The rest wait under "More"."""
        is_first = parameter in self._parameters[:3] and parameter.kind == "person"
        is_offered = parameter.kind == "choice" and not (parameter.many and not parameter.required)
        return parameter.required or is_first or is_offered or bool(self._values(parameter))

    def _values(self, parameter: Parameter) -> list[str]:
        values, choices = self._form.all(PREFIX + parameter.name), self._choices(parameter)
        return values if choices is None else [value for value in values if value in choices]

    def _choices(self, parameter: Parameter) -> Sequence[str] | None:
        """None if any value may be given, or if the choices depend on someone who is not chosen yet."""
        if parameter.kind == "fighter":
            return self._fighters
        if parameter.choices_of:
            owner, choices = parameter.choices_of
            with suppress(Refusal):
                return choices(self._table.person(self._table.fighter(self._form[PREFIX + owner])).record)
        return parameter.choices or None
