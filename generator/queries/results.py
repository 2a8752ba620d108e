"""What a query gives: rows of values, and how to lay them out."""

from typing import Any, Literal, NamedTuple


class Row(NamedTuple):
    cells: list[Any]
    #: The note that the row is about, if any.
    path: str = ""
    #: How many levels a list's item is indented.
    depth: int = 0
    #: A task's status, such as " " or "x".
    status: str | None = None
    #: Whether it names or sums up the rows beside it.
    heading: bool = False


class Result(NamedTuple):
    """A `value` has one row of one cell. The first cell of a card is its picture, and the second its title."""

    form: Literal["value", "list", "numbers", "table", "cards"]
    rows: list[Row]
    #: A label for each cell of a row.
    headers: tuple[str, ...] = ()
    #: What stands between the cells of a list's item.
    separator: str = ": "
    #: Whether each item of a list in a table's cell has its own line.
    stacked: bool = False


def single(value: Any) -> Result:
    return Result("value", [Row([value])])
