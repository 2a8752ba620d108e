"""An evaluator that can read a vault, and that uses its index to pass over notes which a test cannot accept."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, TypeVar

from generator.problems import Refusal
from generator.queries import limits
from generator.queries.evaluator import Evaluator
from generator.queries.patterns import Matcher
from generator.queries.records.vault import EVERY_NOTE, Reader, Selector, index_key
from generator.queries.syntax import Call, Name, Node, Operation, children
from generator.queries.values import Link, digits, type_of

Row = TypeVar("Row")
Outcome = TypeVar("Outcome")


def _reads_the_row(node: Node) -> bool:
    return node.name != "this" if isinstance(node, Name) else any(map(_reads_the_row, children(node)))


class Scope(Evaluator):
    #: The functions that are true only if their first argument holds their second.
    containing: tuple[str, ...] = ()

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader, self.matcher = reader, Matcher()

    @property
    def today(self) -> datetime:
        """Stands for "now" too, so that two builds on one day give the same pages."""
        today: datetime = self.reader.ask("today")
        return today

    def for_each(self, rows: Iterable[Row], work: Callable[[Row], Outcome]) -> Iterator[tuple[Row, Outcome]]:
        """A row for which the work fails is passed over. If it fails for all of them, so does the query."""
        fault, any_done = None, False
        for count, row in enumerate(rows):
            if count >= limits.ROWS:
                raise limits.PastLimit(limits.ROWS, "rows")
            try:
                outcome = work(row)
            except limits.PastLimit:
                raise
            except Refusal as refusal:
                fault = fault or refusal
                continue
            any_done = True
            yield row, outcome
        if fault and not any_done:
            raise fault

    def column_of(self, node: Node) -> tuple[str, str] | None:
        """The column of the index that a node reads from each row, if it is one."""
        raise NotImplementedError

    def candidates(self, test: Node) -> Selector:
        """Notes among which are all that pass a test. There may be others."""
        if isinstance(test, Operation) and test.operator in ("and", "or"):
            return ("all" if test.operator == "and" else "any", *map(self.candidates, test.operands))
        if isinstance(test, Operation) and test.operator == "=":
            left, right = test.operands
            return self._holding(left, right, "text") or self._holding(right, left, "text") or EVERY_NOTE
        if isinstance(test, Call) and test.name in self.containing and len(test.arguments) == 2:
            whole, part = test.arguments
            return self._holding(whole, part, "containing") or self._linked(whole, part) or EVERY_NOTE
        return EVERY_NOTE

    def fixed(self, node: Node) -> Any:
        """The value of a node that is the same for every row, and otherwise None."""
        if _reads_the_row(node):
            return None
        try:
            return self.value(node, {})
        except limits.PastLimit:
            raise
        except Refusal:
            return None

    def _holding(self, field: Node, wanted: Node, for_text: str) -> Selector | None:
        if not (column := self.column_of(field)):
            return None
        value = digits(self.fixed(wanted))
        if isinstance(value, str):
            return (for_text, *column, value)
        if type_of(value) in ("link", "boolean", "date", "duration"):
            return ("value", *column, index_key(value))
        return None

    def _linked(self, links: Node, row: Node) -> Selector | None:
        """For `contains(this.members, file.link)`."""
        if self.column_of(row) != ("file", "link") or not isinstance(value := self.fixed(links), list):
            return None
        return ("paths", *(link.path for link in value)) if all(isinstance(link, Link) for link in value) else None
