"""Rolling some of a saved person's fields again."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from generator.chance.seeds import Stream
from generator.people.fields import as_drafted, fields_of, rolled_fields
from generator.people.marks import mark_of, marks_in
from generator.people.names import pronouns_for
from generator.people.records import read_fields, read_record
from generator.problems import Misuse, Refusal, unknown
from generator.systems.contract import Context, Draft, Field, Game, Record

_MOST_TURNS = 500


class Reroll:
    """One person's fields, and what has been rolled again so far."""

    def __init__(self, game: Game, context: Context, stored: Mapping[str, Any]) -> None:
        self._context, self._stored = context, stored
        self._fields = rolled_fields(context, stored["kind"])
        self._record = read_fields(stored, game) | {"kind": stored["kind"], "system": game.name}
        self._marks = marks_in(stored)
        turns = stored.get("rerolls")
        self._counts = (
            {key: int(n) for key, n in turns.items() if str(n).isdecimal()} if isinstance(turns, dict) else {}
        )
        self._method = stored["creation"] if stored.get("creation") in game.methods else game.methods[0]

    def _roll(self, field: Field, seed: str, turn: int) -> Any:
        assert field.roll
        stream = Stream(seed, self._record["kind"], field.name, turn)
        return field.roll(Draft(stream, as_drafted(self._record, self._context), self._context, self._method, {}))

    def _is_typed(self, field: Field) -> bool:
        """Whether the GM wrote, pinned or changed it."""
        if field.name not in self._record or mark_of(field.name, self._record[field.name]) in self._marks:
            return False
        return bool(field.follows) or not self._could_have_been_rolled(field)

    def _could_have_been_rolled(self, field: Field) -> bool:
        """Notes saved before people had a `face` mark only the fields that follow others, so the dice are tried.

        A party's members avoid each other's rows of a table, so for those one roll is not enough.
        """
        if "face" in self._stored or "seed" not in self._stored:
            return False
        seed, turn = str(self._stored["seed"]), self._counts.get(field.name, 0)
        turns = [turn] if field in self._context.ruleset.game.fields else [turn, *range(_MOST_TURNS)]
        with suppress(Refusal):
            return any(self._roll(field, seed, turn) == self._record[field.name] for turn in turns)
        return False

    def typed(self) -> list[str]:
        """The fields that `--all` keeps, because the GM wrote them."""
        return [field.name for field in self._fields if field.name != "rank" and self._is_typed(field)]

    def all_rolled(self) -> list[str]:
        """The fields that `--all` rolls. Pronouns and a face stay with a name that was typed."""
        kept = {"rank", *self.typed()}
        kept |= {"pronouns", "face"} if "name" in kept else set()
        if "seed" not in self._stored:  # A rule that the GM left out, such as a hand of cards, is not wanted.
            game = self._context.ruleset.game
            kept |= {field.name for field in game.fields if field.name not in self._record}
        return [field.name for field in self._fields if field.name not in kept]

    def changes(self, names: Collection[str], seed: str) -> Record:
        """The changes that rolling these fields again makes, in which None removes a key.

        A field that follows from a changed one is rolled too, unless the GM wrote it and it is still legal.
        """
        record, game = self._record, self._context.ruleset.game
        for name in set(names) - {field.name for field in self._fields}:
            raise Misuse(unknown("field to reroll:", name, [field.name for field in self._fields]))
        before, edited = dict(record), []
        for field in self._fields:
            if field.name in names:
                self._replace(field, seed, tries=20)  # What was asked for should come out different.
            elif any(record.get(name) != before.get(name) for name in field.follows):
                if field.name in record and self._is_typed(field):
                    edited.append(field)
                elif field.name in record or "seed" in self._stored:
                    self._replace(field, seed)
        for field in edited:
            try:
                read_record(record, self._context.ruleset)
            except Refusal as refusal:
                if refusal.problems[0].field == field.name:
                    self._replace(field, seed)
        read_record(record, self._context.ruleset)
        changes = {
            name: record.get(name) for name in fields_of(game, record["kind"]) if record.get(name) != before.get(name)
        }
        if "name" in changes and "pronouns" not in record:
            changes["pronouns"] = pronouns_for(self._context.tables, record["name"])
        if "odds" in record and changes.keys() & {"followers", *(field.name for field in game.fields)}:
            changes["odds"] = None  # They were the odds against the old numbers.
        return changes | {"rolled": " ".join(self._marks) or None, "rerolls": self._counts} if changes else {}

    def _replace(self, field: Field, seed: str, tries: int = 1) -> None:
        name, old = field.name, self._record.get(field.name)
        for _ in range(tries):
            self._counts[name] = self._counts.get(name, 0) + 1
            value = self._roll(field, seed, self._counts[name])
            if value != old or value is None:
                break
        if value is None and name == "bonds":
            return
        self._record.pop(name, None)
        self._marks = [mark for mark in self._marks if mark != mark_of(name, old)]
        if value is not None:
            self._record[name] = value
            self._marks.append(mark_of(name, value))
