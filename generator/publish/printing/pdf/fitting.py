"""Sharing scenes, and other things that must stay whole, between as few pages as possible and as evenly as possible.

A part marks each such run of its HTML with `data-run`. The quick engine measures them all on trial pages.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from generator.publish.printing.document import CLOSE_HEIGHT, Document, Part
from generator.publish.printing.fonts import POINT
from generator.publish.printing.pdf.depths import depths_of
from generator.publish.printing.pdf.engines import BOOK_MARGINS, Engine, quickest

_RUN = re.compile(r'<div data-run="(scene|whole|text|columns)">')
#: The sizes in points that scenes may have, as adventure.css has them. They are measured in the first.
_SIZES = (9, 9.5, 10, 10.5)
#: The share of a page that is left spare, since two engines never set a text exactly alike.
_SPARE = 0.012
#: The millimetres under the last run of a page, which may hang over its foot.
_GAP = 4
#: Scenes that fill less than this share of their page are given more room between their lines.
_SPARSE = 0.74
#: How much of its height each kind of run keeps when it is set tightly, as it is if that saves a page.
_TIGHT = {"scene": 0.92, "whole": 0.945, "columns": CLOSE_HEIGHT, "text": 1}
#: What each kind of run measures in WeasyPrint, for each millimetre on the trial page.
_IN_WEASYPRINT = {"scene": 0.98, "whole": 0.99, "text": 1.01, "columns": 0.515}


class _Run(NamedTuple):
    """A "scene" or a "whole" run is kept on one page. "text" and "columns" go on to the next. `height` is in pages."""

    kind: str
    height: float
    #: It is set tightly even where that saves no page.
    tight: bool = False

    @property
    def flows(self) -> bool:
        return self.kind in ("text", "columns")


class _Group(NamedTuple):
    """Runs that start a page, and share it."""

    runs: Sequence[_Run]
    tight: bool

    @property
    def height(self) -> float:
        return sum(run.height * (_TIGHT[run.kind] if self.tight or run.tight else 1) for run in self.runs)

    @property
    def holds_together(self) -> bool:
        """Whether its last run can go where the others end."""
        others = self._replace(runs=self.runs[:-1])
        return self.runs[-1].flows or not others.runs or int(self.height) == int(others.height)


class _Plan(NamedTuple):
    """The lesser of two plans is the better. `waste` sums the squares of each page's empty share."""

    pages: int = 0
    tight_pages: int = 0
    waste: float = 0
    groups: tuple[_Group, ...] = ()

    def adding(self, group: _Group) -> "_Plan":
        """A scene that is too tall for a page is split, which is worse than using two more."""
        is_split = group.runs[0].kind == "scene" and group._replace(runs=group.runs[:1]).height > 1
        pages, waste = int(group.height) + 1 + 2 * is_split, (1 - group.height % 1) ** 2
        return _Plan(self.pages + pages, self.tight_pages + group.tight, self.waste + waste, (*self.groups, group))


def has_runs(part: Part) -> bool:
    return bool(_RUN.search(part.markup))


def fitted(engine: Engine, document: Document, part: Part) -> Part:
    """The part with its page breaks chosen, and the largest type for its scenes that costs no more paper."""
    if document.bulk or document.imposed_on or not has_runs(part):
        return part
    if not (runs := _measured(engine, document, part)):
        return part
    if _spills(runs):
        runs[1] = runs[1]._replace(tight=True)
    sizes = _SIZES if " data-any-size" in part.markup else _SIZES[:1]
    plans = {size: _planned([_in_size(run, size) for run in runs]) for size in sizes}
    size = min(plans, key=lambda size: (plans[size].pages, plans[size].tight_pages, -size))
    marks = ([*names, f"scenes-{size * 10:.0f}"] for names in _classes(plans[size]))
    return part._replace(markup=_RUN.sub(lambda tag: f'{tag[0][:-1]} class="{" ".join(next(marks))}">', part.markup))


def _measured(engine: Engine, document: Document, part: Part) -> list[_Run]:
    """There are none if a run is longer than even a trial page."""
    kinds, in_columns = _RUN.findall(part.markup), engine is not quickest()
    trial = Part(f'<div class="trial{" in-one-column" * in_columns}">{part.markup}</div>', "trial")
    depths = depths_of(trial, quickest()(document, trial).data)
    if len(depths) != len(kinds):
        return []
    room = (document.height - sum(BOOK_MARGINS) * POINT + _GAP) * (1 - _SPARE)
    return [
        _Run(kind, (depth or 0) * POINT / room * (_IN_WEASYPRINT[kind] if in_columns else 1))
        for kind, depth in zip(kinds, depths, strict=True)
    ]


def _spills(runs: Sequence[_Run]) -> bool:
    """Whether the columns under the first banner run only a few lines on to a second page."""
    return len(runs) > 1 and runs[1].kind == "columns" and 0.97 < runs[0].height + runs[1].height < 1.15


def _in_size(run: _Run, size: float) -> _Run:
    """Larger type is both taller and wider."""
    return run._replace(height=run.height * (size / _SIZES[0]) ** 1.7) if run.kind == "scene" else run


def _planned(runs: Sequence[_Run]) -> _Plan:
    """Left to itself, an engine fills each page in turn, and a short scene may end up alone. This evens them out."""
    best = {0: _Plan()}
    for start, tight in product(range(len(runs)), (False, True)):
        for end in range(start + 1, len(runs) + 1) if start in best else ():
            if not (group := _Group(runs[start:end], tight)).holds_together:
                break
            if end == len(runs) or not runs[end].flows:
                plan = best[start].adding(group)
                best[end] = min(best.get(end, plan), plan)
    return best[len(runs)]


def _classes(plan: _Plan) -> Iterator[list[str]]:
    """For each run. No break is forced after columns, since a line or two of them might then have a page alone."""
    is_sure = False
    for group in plan.groups:
        for place, run in enumerate(group.runs):
            names = ["new-page"] if is_sure and not place else []
            if group.tight or run.tight:
                names.append("close" if run.kind == "columns" else "tight")
            elif group.height < _SPARSE:
                names.append("sparse")
            yield names
        is_sure = all(run.kind != "columns" for run in group.runs)
