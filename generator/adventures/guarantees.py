"""What every adventure promises: that the players cannot get stuck, and that each has something to do."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import TypeVar

from generator.adventures.adventure import Adventure, Scene
from generator.problems import Problem, unknown
from generator.words import counted, fold

T = TypeVar("T", bound=Hashable)
CLUES, SOURCES = 3, 2


def reached(start: T, ways: Iterable[tuple[T, T]], skipped: Collection[T] = ()) -> set[T]:
    """Everywhere that one-way `ways` lead from `start`."""
    onward: dict[T, list[T]] = {}
    for here, there in ways:
        onward.setdefault(here, []).append(there)
    seen, waiting = {start}, [start]
    while waiting:
        for there in onward.get(waiting.pop(), ()):
            if there not in seen and there not in skipped:
                seen.add(there)
                waiting.append(there)
    return seen


def broken_guarantees(adventure: Adventure, party: Iterable[Collection[str]] = ()) -> list[Problem]:
    """Problems with lines but no path. Each member of the `party` is given as the names that a link may use."""
    problems = [*_loose_ends(adventure), *_too_few_clues(adventure), *_dead_ends(adventure)]
    linked = {fold(name) for scene in adventure.scenes for name in scene.names}
    for names in party:
        if linked.isdisjoint(map(fold, names)):
            name = next(iter(names))
            problems.append(Problem(f"{name} has no moment", remedy=f"link [[{name}]] from a scene that suits them"))
    return problems


def _loose_ends(adventure: Adventure) -> Iterator[Problem]:
    titles: dict[str, str] = {}
    for scene in adventure.scenes:
        if scene.id in titles:
            yield Problem(f"two scenes are called '{scene.title}'", line=scene.line, remedy="rename one")
        titles[scene.id] = scene.title
    for part in ("opening", "finale"):
        if not adventure.first(part):
            remedy = f"start a scene with a line such as *{part.capitalize()}, 20 minutes*"
            yield Problem(f"this adventure has no {part}", line=adventure.scenes[0].line, remedy=remedy)
    for scene in adventure.scenes:
        leads = [(clue.points_to, clue.line) for clue in scene.clues] + [(way.to, way.line) for way in scene.exits]
        for target, line in leads:
            if target not in titles:
                yield unknown("scene", target.replace("-", " "), titles.values())._replace(line=line)


def _too_few_clues(adventure: Adventure) -> Iterator[Problem]:
    mapped = {end for scene in adventure.scenes for way in scene.exits for end in (scene.id, way.to)}
    sources: dict[str, list[str]] = {}
    for clue in adventure.clues:
        if clue.found_in != clue.points_to:
            sources.setdefault(clue.points_to, []).append(clue.found_in)
    for scene in adventure.scenes:
        found = sources.get(scene.id, [])
        required = scene.part in ("scene", "finale") and scene.id not in mapped
        if required and (len(found) < CLUES or len(set(found)) < SOURCES):
            has = f"{counted(len(found), 'clue')} from {counted(len(set(found)), 'scene')}"
            remedy = f"give it at least {CLUES} clues from {SOURCES} scenes"
            yield Problem(
                f"too few clues point to '{scene.title}' ({has})", line=scene.line, remedy=remedy, code="few-clues"
            )


def _dead_ends(adventure: Adventure) -> Iterator[Problem]:
    opening, finale = adventure.first("opening"), adventure.first("finale")
    if not opening:
        return
    doors = [(scene.id, way.to) for scene in adventure.scenes for way in scene.exits]
    doors += [(there, here) for here, there in doors]
    # To hear of a room is not to be in it: only its doors lead there.
    indoors = {end for end, _ in doors} if opening.exits else set()
    clues = [clue for clue in adventure.clues if clue.points_to not in indoors]

    def within_reach(skipped: Scene | None = None, absent: str = "") -> set[str]:
        leads = [(clue.found_in, clue.points_to) for clue in clues if not absent or fold(clue.only) != fold(absent)]
        return reached(opening.id, doors + leads, [skipped.id] if skipped else [])

    everywhere = within_reach()
    for scene in adventure.scenes:
        if scene.id not in everywhere:
            fault = f"'{scene.title}' cannot be reached from the opening"
            remedy = "add a clue or an exit that leads to it"
            yield Problem(fault, line=scene.line, remedy=remedy, code="out-of-reach")
    if not finale or finale.id not in everywhere:
        return
    for scene in adventure.scenes:
        if scene.id not in (opening.id, finale.id) and finale.id not in within_reach(skipped=scene):
            fault = f"the finale cannot be reached if '{scene.title}' is skipped"
            remedy = "add a clue or an exit that avoids it"
            yield Problem(fault, line=scene.line, remedy=remedy, code="one-way")
    for name, line in {clue.only: clue.line for clue in reversed(clues) if clue.only}.items():
        if finale.id not in within_reach(absent=name):
            yield Problem(
                f"the finale cannot be reached if {name} is absent", line=line, remedy="add a clue that anyone can find"
            )
