"""Reading the front matter of a game note. Every mistake is reported at once, each on its own line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from math import inf
from typing import Any, TypeVar

from generator.chance.cells import parse_cell
from generator.chance.seeds import Stream
from generator.problems import Problem, Refusal, nearest, unknown
from generator.queries.formulas import Formula, parse_formula
from generator.systems import values
from generator.systems.any.names import key_of
from generator.systems.any.shapes import joined_in_brackets
from generator.systems.contract import APPROACHES, DIFFICULTIES
from generator.systems.written.resolution import Band, Span, Test
from generator.systems.written.rules import LARGEST, Rules, variable, whole
from generator.text.notes import Note

T = TypeVar("T")
#: Entries under one key, such as `scores`, and characters in one formula.
MOST_ENTRIES, LONGEST_FORMULA = 50, 300
#: Each key of a game note, with an example of it.
KEYS = {
    "credit": "Barrow is by Ann Other.",
    "scores": "{STR: 3d6, DEX: 3d6}",
    "array": "[2, 1, 0, -1]",
    "modifier": "floor((score - 10) / 2)",
    "derived": "{Slots: 6 + floor(STR / 3)}",
    "tracks": "{HP: 1d6}",
    "test": "d20 <= score",
    "called": "save",
    "always": "1",
    "never": "20",
    "bands": "{miss: 6-, partial: 7-9, full: 10+}",
    "targets": "{easy: 10, fair: 15, hard: 20}",
    "approaches": "{force: STR, stealth: DEX}",
    "archetypes": "Backgrounds",
    "ranks": "Villains",
    "gear": '[Torch, 3d6 coins, "{Weapons}"]',
    "traits": '{Age: 2d20+10, Virtue: "{Virtues}"}',
    "reminders": "{Rest: A night's sleep restores HP.}",
}
_RESERVED = ("score", "modifier", "target", "roll", "total")
_NUMBER = "(-?[0-9]{1,6})"
_SPAN = re.compile(rf"{_NUMBER}(?: ?(?:[-–]|to) ?{_NUMBER}|( ?\+| or (?:more|higher))|( ?[-–]| or (?:less|lower)))?")


def read_rules(name: str, note: Note) -> Rules:
    """The rules in a game note, or a `Refusal` that lists its mistakes."""
    reader = _Reader(note)
    scores = reader.scores()
    array = tuple(reader.one("array", values.list_of(values.number(-LARGEST, LARGEST))) or ())
    modifier = reader.one("modifier", lambda text: _without_dice(read_formula(text, ["score"])))
    known = [*scores, *(f"{variable(score)}_modifier" for score in scores)]
    derived = reader.formulas("derived", known)
    tracks = reader.formulas("tracks", list(known))
    rolled = all(scores.values())
    rules = Rules(
        note=note,
        name=name,
        title=note.text("title") or note.text("name") or note.stem,
        credit=reader.one("credit", _words) or "",
        scores=scores,
        array=array,
        methods=tuple(method for method, offered in (("rolled", rolled), ("array", array)) if offered),
        modifier=modifier,
        derived=derived,
        tracks=tracks,
        test=reader.test(known),
        called=reader.one("called", _words) or "test",
        stated_targets={key_of(key): n for key, n in reader.each("targets", values.number(-LARGEST, LARGEST)).items()},
        approaches=reader.approaches(scores),
        archetypes=reader.one("archetypes", _archetypes) or (),
        ranks=reader.one("ranks", _words) or "",
        gear=tuple(reader.one("gear", _gear) or ()),
        traits=reader.each("traits", _cell, bare=lambda table: f"{{{table}}}"),
        reminders=reader.each("reminders", _words),
    )
    reader.check_keys()
    if not reader.problems:
        reader.check_together(rules)
    if not reader.problems:
        reader.try_out(rules)
    if reader.problems:
        raise Refusal(*sorted(reader.problems, key=lambda problem: problem.line))
    return rules


def problem_at(note: Note, key: str, problem: Problem, entry: str = "") -> Problem:
    """A problem on the line of a key, or of one entry under it."""
    first = note.lines.get(key, 1)
    end = min((line for line in note.lines.values() if line > first), default=note.body_line)
    lines = note.head.split("\n")[first - 1 : end - 1]
    start = re.compile(rf"(?:^|[{{,])[\s\"'-]*{re.escape(entry)}[\s\"']*:")
    below = next((at for at, line in enumerate(lines) if entry and start.search(line)), 0)
    fault = f"{entry}: {problem.fault}" if entry else problem.fault
    return problem._replace(fault=fault, path=note.path, line=first + below, field=key, code="game-note")


class _Reader:
    def __init__(self, note: Note) -> None:
        self.note = note
        self.problems: list[Problem] = []

    @contextmanager
    def at(self, key: str, entry: str = "") -> Iterator[None]:
        """Keeps any refusal as a problem at that place, and goes on."""
        try:
            yield
        except Refusal as refusal:
            for problem in refusal.problems:
                remedy = f"write it like {key}: {KEYS[key]}" if problem.code == "query-syntax" else problem.remedy
                self.problems.append(problem_at(self.note, key, problem._replace(remedy=remedy), entry))

    def refuse(self, key: str, fault: str, remedy: str = "") -> None:
        with self.at(key):
            raise Refusal(fault, remedy=remedy or f"write it like {key}: {KEYS[key]}")

    def one(self, key: str, read: Callable[[Any], T]) -> T | None:
        with self.at(key):
            return read(self.note.fields[key]) if self.note.fields.get(key) else None
        return None

    def entries(self, key: str, bare: Callable[[str], str] | None = None) -> dict[str, Any]:
        """A map as it was typed. Given `bare`, a list of names will do, and `bare` gives each its value."""
        typed = self.note.fields.get(key) or {}
        items = typed if isinstance(typed, list) else values.texts(typed) if isinstance(typed, str) else [typed]
        if not bare and not all(isinstance(item, dict) for item in items):
            self.refuse(key, "should be names with values")
            return {}
        pairs = [pair for item in items for pair in _pairs(item, bare or str)]
        if len(pairs) > MOST_ENTRIES:
            self.refuse(key, f"it is past the limit of {MOST_ENTRIES} entries", "keep fewer")
            return {}
        if key in self.note.twice or len({key_of(name) for name, _ in pairs}) < len(pairs):
            self.refuse(key, "it, or a name in it, is given twice", "keep one")
        return dict(pairs)

    def each(self, key: str, read: Callable[[Any], T], bare: Callable[[str], str] | None = None) -> dict[str, T]:
        found = {}
        for name, value in self.entries(key, bare).items():
            with self.at(key, name):
                found[_words(name)] = read(value)
        return found

    def scores(self) -> dict[str, Formula | None]:
        typed = self.entries("scores", bare=lambda name: "")
        if not self.note.fields.get("scores"):
            self.refuse("scores", "the game has none", f"add a line such as scores: {KEYS['scores']}")
        scores: dict[str, Formula | None] = dict.fromkeys(typed)
        for name, text in typed.items():
            with self.at("scores", name):
                _check_name(name, [])
                if not text and not self.note.fields.get("array"):
                    raise Refusal("it has no dice", remedy=f"write it like {name}: 3d6, or add an array to assign")
                scores[name] = read_formula(text, []) if text else None
        return scores

    def formulas(self, key: str, known: list[str]) -> dict[str, Formula]:
        """Each may use those before it, and is added to `known`."""
        found = {}
        for name, text in self.entries(key).items():
            with self.at(key, name):
                _check_name(name, known)
                found[name] = read_formula(text, known)
            known.append(name)
        return found

    def test(self, known: list[str]) -> Test:
        names = [*known, "score", "modifier", "target", "roll"]
        if not self.note.fields.get("test"):
            self.refuse("test", "the game has none", f"add a line such as test: {KEYS['test']}")
        formula = self.one("test", lambda text: read_formula(text, names))
        if formula and not formula.has_dice:
            self.refuse("test", "it rolls no dice")
        conditions = self.each("bands", lambda text: _span_or_condition(text, [*names, "total"]))
        bands = [Band(name, when) for name, when in conditions.items()]
        if formula and bands and not formula.comparison:
            bands = self._every_total(bands)
        always, never = (self.one(key, _span) or Span() for key in ("always", "never"))
        return Test(formula or parse_formula("d6"), tuple(bands), always, never)

    def _every_total(self, bands: list[Band]) -> list[Band]:
        """Bands that share out all totals, with the lowest and the highest left open at their ends."""
        spans = sorted((when, name) for name, when in bands if isinstance(when, Span))
        if len(spans) < max(2, len(bands)):
            self.refuse("bands", "a test that compares nothing needs two or more ranges of totals")
            return []
        for (lower, below), (upper, above) in pairwise(spans):
            if upper.low != lower.high + 1:
                fault = "overlap" if upper.low <= lower.high else f"leave out {lower.high + 1:g}"
                self.refuse("bands", f"'{below}' and '{above}' {fault}", "give each total one band")
        first, *middle, last = (Band(name, span) for span, name in spans)
        return [
            first._replace(when=Span(-inf, spans[0][0].high)),
            *middle,
            last._replace(when=Span(spans[-1][0].low, inf)),
        ]

    def approaches(self, scores: Iterable[str]) -> dict[str, str]:
        found = {}
        for approach, score in self.entries("approaches").items():
            with self.at("approaches", approach):
                found[values.one_of("approach", *APPROACHES)(approach)] = values.one_of("score", *scores)(score)
        return found

    def check_keys(self) -> None:
        """Other tools keep their own keys in a note, so only one that is nearly ours is a mistake."""
        unused = [key for key in KEYS if key not in self.note.fields]
        for key in self.note.fields.keys() - KEYS.keys() - {"tags", "aliases", "created", "status", "title", "type"}:
            alike = [ours for ours in unused if ours[0] == key[:1] and abs(len(ours) - len(key)) < 3]
            if len(key) > 3 and nearest(key, alike):
                self.problems.append(unknown("key", key, alike).at(self.note.path, self.note.lines[key]))
        for key in self.note.twice.keys() & {"array", "modifier", "test", "always", "never", "archetypes", "gear"}:
            self.refuse(key, "it is given twice", "keep one")

    def check_together(self, rules: Rules) -> None:
        if rules.array and len(rules.array) != len(rules.scores):
            self.refuse(
                "array", f"it has {len(rules.array)} numbers for {len(rules.scores)} scores", "give one for each"
            )
        if rules.stated_targets and not rules.test.uses("target"):
            self.refuse("targets", "the test does not use them", "write it like test: d20 + score >= target")
        elif rules.stated_targets and (lacking := [name for name in DIFFICULTIES if name not in rules.stated_targets]):
            self.refuse("targets", f"there is none for '{lacking[0]}'")
        if rules.test.uses("modifier") and not rules.modifier:
            self.refuse("test", "it uses a modifier", f"add a line such as modifier: {KEYS['modifier']}")

    def try_out(self, rules: Rules) -> None:
        """Works everything out once, so that a formula that cannot be is found here and not in play."""
        stream, scores = Stream("trial"), dict.fromkeys(rules.scores, max(rules.array, default=1))
        for name, dice in rules.scores.items():
            with self.at("scores", name):
                scores[name] = whole(dice.roll(stream).value) if dice else scores[name]
        if self.problems:
            return
        with self.at("scores"):
            scores = dict.fromkeys(scores, rules.typical_score)
        with self.at("modifier"):
            rules.modifier_of(max(scores.values()))
        numbers = rules.numbers(scores)
        for key, formulas in (("derived", rules.derived), ("tracks", rules.tracks)):
            for name, formula in formulas.items() if not self.problems else ():
                with self.at(key, name):
                    numbers[variable(name)] = whole(formula.roll(stream, numbers).value)
        if not self.problems:
            with self.at("test"):
                rules.chance(numbers, rules.typical_score, rules.difficulty("fair"))
        if not self.problems:
            with self.at("bands"):
                rules.test.roll(stream, rules.for_test(numbers, rules.typical_score, rules.difficulty("fair")))


def _pairs(item: Any, bare: Callable[[str], str]) -> list[tuple[str, Any]]:
    """YAML ends a value at the comma of `{Slots: max(STR, 10)}`, so such a value is joined up again."""
    if not isinstance(item, Mapping):
        return [(str(item), bare(str(item)))]
    pairs: list[tuple[str, Any]] = []
    for name, value in item.items():
        last = pairs[-1][1] if pairs else ""
        if value == "" and isinstance(last, str) and last.count("(") > last.count(")"):
            pairs[-1] = (pairs[-1][0], f"{last}, {name}")
        else:
            pairs.append((name.strip(), value))
    return pairs


def _check_name(name: str, taken: Iterable[str]) -> None:
    if not _words(name)[:1].isalpha() or len(name) > 40 or re.fullmatch(r"(?i)d[0-9]+|.*:.*", name):
        raise Refusal("this will not do as a name", remedy="start with a letter, and put a space after the colon")
    if variable(name) in (*_RESERVED, *map(variable, taken)):
        raise Refusal("this name is taken", remedy="choose another")


def read_formula(typed: Any, names: Iterable[str]) -> Formula:
    """A formula in which a name may have spaces, and `modifier(DEX)` is that score's modifier."""
    text = source = values.text(typed)
    if len(text) > LONGEST_FORMULA:
        raise Refusal(f"it is past the limit of {LONGEST_FORMULA} characters", remedy="make it simpler")
    known = {name: name if name.isidentifier() else variable(name) for name in names}
    for name in sorted((name for name in known if not name.isidentifier()), key=len, reverse=True):
        source = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", known[name], source)
    if "modifier" in source.lower():
        source = re.sub(r"(?i)\bmodifier ?\( ?(\w+) ?\)", r"\1_modifier", source)
    return parse_formula(source, known.values())._replace(text=text)


def _without_dice(formula: Formula) -> Formula:
    if formula.has_dice:
        raise Refusal("dice cannot be rolled here", remedy="use numbers and names only")
    return formula


def _span(typed: Any) -> Span:
    if not (match := _SPAN.fullmatch(values.text(typed).replace("−", "-"))):
        raise Refusal(f"'{typed}' is not a range", remedy="write it like 20, 7-9, 10+ or 6-")
    first = int(match[1])
    return Span(-inf if match[4] else first, inf if match[3] else int(match[2] or first))


def _span_or_condition(typed: Any, names: Iterable[str]) -> Span | Formula:
    is_span = _SPAN.fullmatch(values.text(typed).replace("−", "-"))
    return _span(typed) if is_span else _without_dice(read_formula(typed, names))


def _words(typed: Any) -> str:
    """Text that players will read on their sheets."""
    if "%%" in values.text(typed) or "<!--" in typed:
        raise Refusal("players see this, so it cannot hold a comment", remedy="move the comment into the note's text")
    return values.text(typed)


def _cell(typed: Any) -> str:
    """Without quotes, YAML reads `{Weapons}` as a map."""
    if isinstance(typed, dict) and len(typed) == 1 and not any(typed.values()):
        typed = f"{{{next(iter(typed))}}}"
    parse_cell(_words(typed))
    return _words(typed)


def _gear(typed: Any) -> list[str]:
    cells = values.list_of(_cell)([typed] if isinstance(typed, dict) else typed)
    if len(cells) > MOST_ENTRIES:
        raise Refusal(f"it is past the limit of {MOST_ENTRIES} entries", remedy="keep fewer")
    return joined_in_brackets(cells)


def _archetypes(typed: Any) -> str | tuple[str, ...]:
    names = values.list_of(_words)(typed)
    return names[0] if len(names) == 1 else tuple(names)
