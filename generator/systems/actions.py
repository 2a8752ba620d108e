"""What an action is: a plain function from people and typed values to a `Move`, which gives odds or an outcome.

An action reads no file and prints nothing. The terminal and the desk find the people, call it, and save its changes.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from generator.chance.seeds import Stream
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.systems import values
from generator.systems.contract import PEOPLE, Complete, Context, Record
from generator.words import percent


class Person(NamedTuple):
    """Someone who takes part in an action. Without a `note` they are only numbers, and nothing is saved for them."""

    #: Their complete record.
    record: Complete
    #: The path of their note, by which `Outcome.changes` names them.
    note: str = ""
    #: The line of each field in that note.
    lines: Mapping[str, int] = {}
    #: One of a crowd, such as a follower. Their `note` is then only a name for their changes, which the caller keeps.
    extra: bool = False

    @classmethod
    def stand_in(cls, numbers: Record) -> "Person":
        """Someone who is only the numbers that an action needs."""
        return cls(Complete(numbers))

    @property
    def name(self) -> str:
        return str(self.record["name"])

    def called(self, name: str) -> "Person":
        return self._replace(record=Complete(self.record | {"name": name}))

    def refusal(self, fault: str, remedy: str, about: str = "") -> Refusal:
        """Why they cannot do something, placed on the line of the field that it is `about`."""
        if not self.note:
            return Misuse(fault, remedy=remedy)
        return Refusal(Problem(fault, self.note, self.lines.get(about, 1) if about else 0, remedy=remedy))


class Outcome(NamedTuple):
    """What happened: the words for the GM, the same as data, and the new fields of each note. None removes a field."""

    told: str
    data: Mapping[str, Any] = {}
    changes: Mapping[str, Record] = {}


class Chance(NamedTuple):
    """The odds of an action, in words and as data. Exact odds have no `margin`."""

    told: str
    chance: Fraction
    margin: float = 0
    data: Mapping[str, Any] = {}

    @classmethod
    def of(cls, question: str, chance: Fraction, **data: Any) -> "Chance":
        return cls(f"{question}: {percent(chance)} ({chance}).", chance, data=data)


class Move(NamedTuple):
    """An action that has been checked and is ready. Neither `odds` nor `roll` changes anything."""

    #: Takes a seed, which matters only to odds that are simulated.
    odds: Callable[[str | None], Chance]
    roll: Callable[[Stream], Outcome]
    #: False if the outcome is certain, so that no seed need be shown.
    random: bool = True
    #: What the GM should hear first, such as who takes no part.
    remarks: Sequence[str] = ()
    #: In a fight, the party and the foes who take part, under the names that orders call them by.
    fighters: Sequence[Sequence[Person]] = ()

    @classmethod
    def of(cls, odds: Chance, roll: Callable[[Stream], Outcome]) -> "Move":
        return cls(lambda seed: odds, roll)

    @classmethod
    def certain(cls, outcome: Outcome, odds: Chance | None = None) -> "Move":
        return cls(lambda seed: odds or Chance(outcome.told, Fraction(1)), lambda stream: outcome, random=False)


class Parameter(NamedTuple):
    """One keyword of an action's function, as a form would ask for it.

    A "person" is given as a `Person`, and everything else as text. A "fighter" is the name of someone in the fight,
    and "orders" map such names to other fighters or, for "cards", to a card. `Move.fighters` lists the names.
    """

    name: str
    label: str
    kind: Literal["person", "number", "flag", "choice", "text", "fighter", "orders", "cards"]
    read: Callable[[Any], Any] = values.text
    required: bool = False
    #: Whether the function takes a list of these.
    many: bool = False
    choices: tuple[str, ...] = ()
    #: For choices that depend on a person, such as the cards in a hand: that person's parameter, and their choices.
    #: For "cards" the parameter is blank, since each fighter has their own.
    choices_of: tuple[str, Callable[[Record], Sequence[str]]] | None = None
    #: The kinds of saved roll that a "person" may be.
    kinds: tuple[str, ...] = PEOPLE

    def value_of(self, given: Any) -> Any:
        """The typed value of what a form holds."""
        if self.kind == "person":
            return given
        if self.kind in ("orders", "cards"):
            return values.mapping_of(self.read)(given)
        read = values.flag if self.kind == "flag" else self.read
        read = values.one_of(self.label.lower(), *self.choices) if self.choices else read
        return values.list_of(read)(given) if self.many else read(given)


class Action(NamedTuple):
    """Something that can be done in a game. `function` takes a `Context`, and then `parameters` by keyword."""

    name: str
    title: str
    function: Callable[..., Move]
    parameters: tuple[Parameter, ...]

    def prepare(self, context: Context, form: Mapping[str, Any]) -> Move:
        """Calls the function with what a form holds. A blank is left to the function's default."""
        known = {parameter.name: parameter for parameter in self.parameters}
        if strange := form.keys() - known.keys():
            raise Misuse(unknown(f"parameter of {self.name}:", min(strange), known))
        typed = {}
        for name, parameter in known.items():
            if form.get(name) not in (None, "", [], {}):
                try:
                    typed[name] = parameter.value_of(form[name])
                except Refusal as refusal:
                    raise Misuse(*refusal.in_field(name).problems) from None
            elif parameter.required:
                raise Misuse("is missing", remedy=f"fill in '{parameter.label}'", code="missing", field=name)
        return self.function(context, **typed)


def changes_to(*changed: tuple[Person | None, Record]) -> dict[str, Record]:
    """What to write to each note. One person may be listed twice, as both caster and target."""
    notes: dict[str, Record] = {}
    for person, changes in changed:
        if person and person.note:
            notes.setdefault(person.note, {}).update(changes)
    return notes


def for_everyone(moves: Sequence[Move]) -> Move:
    """One test for each member of a party. Its chance is that all of them succeed."""

    def odds(seed: str | None) -> Chance:
        each = [move.odds(seed) for move in moves]
        everyone, nobody = Fraction(1), Fraction(1)
        for one in each:
            everyone, nobody = everyone * one.chance, nobody * (1 - one.chance)
        summary = f"Everyone succeeds {percent(everyone)} of the time, and at least one {percent(1 - nobody)}."
        return Chance("\n".join([*(one.told for one in each), summary]), everyone)

    def roll(stream: Stream) -> Outcome:
        each = [move.roll(stream) for move in moves]
        successes = sum(bool(one.data["success"]) for one in each)
        return Outcome(
            "\n".join([*(one.told for one in each), f"{successes} of {len(each)} succeeded."]),
            {"success": successes == len(each), "successes": successes, "tests": [dict(one.data) for one in each]},
            {note: changes for one in each for note, changes in one.changes.items()},
        )

    return Move(odds, roll)
