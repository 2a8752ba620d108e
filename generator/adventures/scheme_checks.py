"""Whether a scheme makes a sound adventure, in every shape and at every length."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from generator.adventures.adventure import Adventure, Clue, Scene, scene_id
from generator.adventures.cast import DAY, FACETS
from generator.adventures.guarantees import broken_guarantees
from generator.adventures.lineup import Lineup, line_up
from generator.adventures.scheme import DEMANDS, PEOPLE_SORTS, SCENE_KINDS, Line, Part, Scheme, Slot
from generator.chance.cells import Draw, draws, parse_cell
from generator.chance.tables import Tables
from generator.problems import Problem, Refusal, unknown
from generator.systems.contract import APPROACHES, DIFFICULTIES, THREATS, Power
from generator.words import counted, fold, listed

#: The least and the most sections of each kind.
_ALWAYS = {"cast": (1, 1), "plot": (1, 1), "finale": (1, 1)}
_LINKED = {"opening": (1, 1), "core": (2, 3), "optional": (0, 3)}
_SITE = {"arrival": (1, 1), "entrance": (2, 2), "room": (2, 6)}
_SCENE_NEEDS = ("title", "read", "thing", "who or obstacle", "test")
_NEEDS = {
    "cast": (),
    "plot": ("title", "truth", "pitch", "goal", "method", "weakness", "hook", "countdown", "twist", "reward"),
    "prop": ("title", "body"),
    "finale": (*_SCENE_NEEDS, "place", "win"),
}
_PROPS = 2


def scheme_problems(
    scheme: Scheme, shapes: Iterable[str], tables: Tables, powers: Callable[[], Iterable[Power]]
) -> list[Problem]:
    """Problems with lines but no path. `powers` gives those of every game, since a scheme can be played in any."""
    shapes = list(shapes)
    sections = _ALWAYS | (_SITE if "site" in shapes else {}) | (_LINKED if set(shapes) - {"site"} else {})
    miscounted = list(_sections(scheme, sections))
    problems = [*scheme.slips, *miscounted, *_cast(scheme, powers), *slot_problems(scheme, tables)]
    problems += [problem for part in scheme.parts for problem in _items(scheme, part)]
    if not miscounted:
        problems += _lineups(scheme, shapes)
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.line)


def missing_places(scheme: Scheme, place_types: Iterable[str]) -> list[Problem]:
    """A problem for each slot that no place is left for. `place_types` has the type of every place."""
    left, problems = Counter(place_types), []
    for slot in scheme.slots.values():
        left[slot.type] -= slot.sort == "place"
        if slot.sort == "place" and left[slot.type] < 0:
            fault = f"there is no place of type '{slot.type}' left for '{slot.name}'"
            remedy = f"add a note with `kind: place` and `type: {slot.type}`, or change the type here"
            problems.append(Problem(fault, line=slot.line, remedy=remedy, code="missing-place"))
    return problems


def _sections(scheme: Scheme, wanted: dict[str, tuple[int, int]]) -> Iterator[Problem]:
    for kind, (least, most) in wanted.items():
        parts = scheme.of(kind)
        if not least <= len(parts) <= most:
            remedy = f"write {least}" + (f" to {most}" if most > least else "")
            fault = f"this scheme has {counted(len(parts), f'`## {kind.capitalize()}` section')}"
            yield Problem(fault, line=parts[-1].line if parts else 1, remedy=remedy)
    for kinds, seen in ((SCENE_KINDS, {""}), (("prop",), {"", *scheme.slots})):
        for part in scheme.of(*kinds):
            if part.id in seen:
                remedy = f"give it one, as in `## {part.kind.capitalize()}: cellar`"
                yield Problem("this section has no id of its own", line=part.line, remedy=remedy)
            seen.add(part.id)


def _cast(scheme: Scheme, powers: Callable[[], Iterable[Power]]) -> Iterator[Problem]:
    if [slot.name for slot in scheme.slots.values() if slot.sort == "villain"] != ["villain"]:
        remedy = "give it a row `| villain | villain | role | wants |`"
        yield Problem("the cast needs just one villain", line=1, remedy=remedy)
    plain_details = ["woman", "man"]
    for slot in scheme.slots.values():
        if slot.sort != "place" and (not slot.role or (slot.sort in PEOPLE_SORTS and not slot.wants)):
            fault = f"'{slot.name}' has no {'Wants' if slot.role else 'Role'}"
            yield Problem(fault, line=slot.line, remedy="fill in that column")
        if slot.sort in PEOPLE_SORTS:
            yield from _details(slot, plain_details, powers)
            plain_details.append(f"kin {slot.name}")


def _details(slot: Slot, plain_details: list[str], powers: Callable[[], Iterable[Power]]) -> Iterator[Problem]:
    for detail in slot.details:
        if detail in plain_details:
            continue
        word, _, score = detail.partition(" ")
        power = next((power for power in powers() if power.word == word), None)
        if not power:
            known = [*plain_details, *DEMANDS, *(power.word for power in powers())]
            yield unknown("detail", detail, known)._replace(line=slot.line)
        elif score and score not in map(str, power.scores):
            scores = f", or with a score from {power.scores[0]} to {power.scores[-1]}" if power.scores else ""
            yield Problem(f"'{detail}' is not possible", line=slot.line, remedy=f"write `{word}` alone{scores}")


def _items(scheme: Scheme, part: Part) -> Iterator[Problem]:
    for need in _NEEDS.get(part.kind, _SCENE_NEEDS):
        keys = need.split(" or ")
        if not any(item.text for item in part.all(*keys)):
            remedy = "add a quotation" if need == "body" else f"add `- {keys[0].capitalize()}: …`"
            yield Problem(f"this section has no {need}", line=part.line, remedy=remedy)
    for item in part.items:
        for what, value, known in _choices(scheme, item):
            if value not in known:
                yield unknown(what, value, known)._replace(line=item.line)


def _choices(scheme: Scheme, item: Line) -> list[tuple[str, str, Iterable[str]]]:
    """Each word of an item that must be one of a few."""
    match item.key:
        case "test" | "win":
            return [("approach", item.approach, APPROACHES), ("difficulty", item.difficulty, DIFFICULTIES)]
        case "fight":
            return [("threat", item.head, THREATS)]
        case "clue":
            return [("scene", item.head, [part.id for part in scheme.of(*SCENE_KINDS)])]
        case "who":
            return [("person", item.head, [s.name for s in scheme.slots.values() if s.sort in PEOPLE_SORTS])]
        case "place":
            return [("place", fold(item.text), [s.name for s in scheme.slots.values() if s.sort == "place"])]
    return []


def slot_problems(scheme: Scheme, tables: Tables) -> Iterator[Problem]:
    """Slots and tables that the text calls on, and that do not exist."""
    sorts = {slot.name: slot.sort for slot in scheme.slots.values()} | dict.fromkeys(scheme.props, "prop")
    # Roles and props' titles are settled in order, so each can use only the slots above it.
    texts = []
    above: dict[str, str] = {}
    for slot in scheme.slots.values():
        texts += [(slot.role, slot.line, dict(above)), (slot.wants, slot.line, sorts)]
        above[slot.name] = slot.sort
    for part in scheme.parts:
        for item in part.items:
            known = above if (part.kind, item.key) == ("prop", "title") else sorts
            texts += [(item.text, item.line, known), (item.cost, item.line, known)]
    for text, line, known in texts:
        try:
            slips = [slip for draw in draws(parse_cell(text, False)) for slip in _slips(draw, known, tables)]
        except Refusal as refusal:
            slips = list(refusal.problems)
        yield from (slip._replace(line=line) for slip in slips)


def _slips(draw: Draw, sorts: dict[str, str], tables: Tables) -> Iterator[Problem]:
    name = fold(draw.name)
    if name in sorts:
        if draw.column not in ("", *(facets := FACETS.get(sorts[name], ()))):
            yield unknown(f"part of {{{name}}}:", draw.column, facets)
    elif not (DAY.fullmatch(name) or name == "year" or name in tables):
        yield unknown("slot", draw.name, [*sorts, "day", "year"])


def _lineups(scheme: Scheme, shapes: list[str]) -> Iterator[Problem]:
    """The barest lineups are enough to try, since an optional scene only adds to them."""
    seen = set()
    for shape in dict.fromkeys("site" if shape == "site" else "investigation" for shape in shapes):
        for hours in (3, 2):
            lineup = line_up(scheme, shape, hours)
            broken = [] if shape == "site" else broken_guarantees(_skeleton(lineup))
            for problem in [*_lacks(scheme, lineup), *broken]:
                if (key := (problem.code, problem.line)) not in seen:
                    seen.add(key)
                    yield problem._replace(fault=f"{problem.fault} in the {shape} of {hours} hours")
    if set(shapes) - {"site"}:
        pointed_to = {clue.head for scene in scheme.of("opening", "core") for clue in scene.all("clue")}
        for scene in scheme.of("optional"):
            if scene.id not in pointed_to:
                yield Problem(
                    f"no clue points to '{scene.id}'", line=scene.line, remedy="add one to the opening or a core scene"
                )


def _lacks(scheme: Scheme, lineup: Lineup) -> Iterator[Problem]:
    line = lineup.scenes[0].line
    offered = {test.approach for _, test in lineup.tests}
    if missing := [approach for approach in APPROACHES[:6] if approach not in offered]:
        yield Problem(
            f"nothing tests {listed(missing, 'or')}",
            line=line,
            remedy="add a Test, so that everyone has a moment",
            code="no-test",
        )
    clues = " ".join(clue.text for scene in lineup.scenes for clue in lineup.clues(scene)).lower()
    if sum(f"{{{name}}}" in clues for name in scheme.props) < _PROPS:
        yield Problem(
            f"clues hand over fewer than {_PROPS} props",
            line=line,
            remedy="name a prop's slot in another clue",
            code="few-props",
        )


def _skeleton(lineup: Lineup) -> Adventure:
    """The scenes and clues alone, on the scheme's own lines."""

    def clues(scene: Part) -> tuple[Clue, ...]:
        found_in = scene_id(scene.id)
        return tuple(Clue(c.text, False, found_in, scene_id(c.head), line=c.line) for c in lineup.clues(scene))

    return Adventure(tuple(Scene(s.id, lineup.part(s), clues=clues(s), line=s.line) for s in lineup.scenes))
