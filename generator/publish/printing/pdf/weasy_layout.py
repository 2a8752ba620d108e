"""Stand-ins for two steps of WeasyPrint's layout: filling columns, and breaking lines.

Its own `columns_layout` lays out every page of columns at least twice, and a last page many times to level it, which
nearly doubles a book's time. These functions are not public, so WeasyPrint's version is pinned.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from weasyprint.layout import block, column, inline
from weasyprint.layout.percent import percentage
from weasyprint.text.line_break import split_first_line

#: About the height of a line, in pixels.
_LINE = 16
_ANY_BREAK = {"break": "any", "page": None}


class _Columns(NamedTuple):
    """`rest` is where the text goes on, or None if it has all been set."""

    boxes: list[Any]
    rest: Any
    next_page: Any
    #: The most that the first was allowed, or 0 if it could reach the foot of the page.
    first_height: float

    @property
    def heights(self) -> list[float]:
        return [box.margin_height() for box in self.boxes]


@contextmanager
def better_layout() -> Iterator[None]:
    block.columns_layout, inline.split_first_line = _columns_layout, _first_line
    try:
        yield
    finally:
        block.columns_layout, inline.split_first_line = column.columns_layout, split_first_line


def _first_line(text: str, style: Any, context: Any, room: float | None, *more: Any, **options: Any) -> Any:
    """When all of a text fits except its last space, Pango may end the line after the first word. This does not."""
    line = split_first_line(text, style, context, room, *more, **options)
    _, _, rest, width, *_ = line
    if rest and room and width < room / 2 and text.endswith(" ") and "\n" not in text:
        layout, length, rest, width, *heights = split_first_line(text[:-1], style, context, room, *more, **options)
        if rest is None and width <= room:
            return layout, length, length + 1, width, *heights
    return line


def _is_plain(box: Any) -> bool:
    style = box.style
    plain = {"column_count": 2, "column_width": "auto", "height": "auto", "direction": "ltr", "position": "static"}
    spanned = any(child.style["column_span"] == "all" for child in box.children)
    return (
        bool(box.children)
        and not spanned
        and style["column_gap"] != "normal"
        and all(style[key] == plain[key] for key in plain)
    )


def _raise_to_top(laid: Any) -> None:
    """Takes away the margin over a heading that starts a column, so that the two columns start level."""
    if first := next((child for child in laid.children if child.is_in_normal_flow()), None):
        margin = max(0, first.border_box_y() - laid.content_box_y())
        for child in laid.children:
            child.translate(dy=-margin)
        laid.height -= margin


def _columns_layout(context: Any, box: Any, bottom_space: float, skip: Any, parent: Any, *more: Any) -> Any:
    if not _is_plain(box):
        return column.columns_layout(context, box, bottom_space, skip, parent, *more)
    page_is_empty, absolute, fixed, margins, *styles = more
    box = box.copy_with_children(box.children)
    box.position_y += block.collapse_margin(margins)
    block.block_level_width(box, parent)
    gap = percentage(box.style["column_gap"], box.style, box.width)
    width, top = (box.width - gap) / 2, box.content_box_y()

    def one_column(place: int, start: Any, space: float) -> tuple[Any, Any, Any]:
        """Its box, or None if nothing fits, with where the text goes on and the break that comes before that."""
        ((first, inside),) = (start or {0: None}).items()
        empty = column._create_column_box(box, parent, [child.copy() for child in box.children[first:]], width, top)
        empty.position_x += place * (width + gap)
        must_fit = page_is_empty and space == bottom_space
        laid, rest, next_page, *_ = block.block_box_layout(
            context,
            empty,
            space,
            start and {0: inside},
            parent,
            must_fit,
            absolute,
            fixed,
            None,
            *styles,
            False,
            None,
        )
        if laid is not None and start:
            _raise_to_top(laid)
        return laid, rest and {first + index: within for index, within in rest.items()}, next_page

    def filled(first_height: float = 0, instead_of: _Columns | None = None) -> _Columns:
        """Both columns. Each may reach the foot of the page, unless the first is given a height."""
        block.remove_placeholders(context, instead_of.boxes if instead_of else [], absolute, fixed)
        space = context.page_bottom - top - first_height if first_height else bottom_space
        first, rest, next_page = one_column(0, skip, space)
        if first is None:
            return _Columns([], {0: None}, _ANY_BREAK, first_height)
        second, after, then = one_column(1, rest, bottom_space) if rest else (None, None, None)
        if second is None:
            return _Columns([first], rest, next_page, first_height)
        return _Columns([first, second], after, then, first_height)

    def better(old: _Columns, first_height: float) -> _Columns:
        """The columns with a first one of that height, if they still hold everything and are no taller.

        Otherwise the old ones are laid out again, because the two share some of their boxes.
        """
        tallest, new = max(old.heights), filled(first_height, old)
        return new if new.rest is None and max(new.heights) <= tallest + 1 else filled(old.first_height, new)

    context.in_column = True
    columns = filled()
    if columns.rest is None and box.style["column_fill"] == "balance":
        if (half := sum(columns.heights) / 2 + _LINE) < columns.heights[0] - _LINE:
            columns = better(columns, half)
        if columns.first_height and columns.heights[-1] > columns.heights[0] + _LINE:
            columns = better(columns, columns.heights[-1])
    context.in_column = False
    if not columns.boxes:
        return None, (0, None), _ANY_BREAK, [], False
    box.children, box.height = columns.boxes, max(columns.heights)
    return box, columns.rest, columns.next_page, [], False
