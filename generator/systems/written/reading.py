"""Reading the front matter of a game note. Every mistake is reported at once, each on its own line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import inf
from typing import Any, TypeVar

from generator.chance.seeds import Stream
from generator.problems import Problem, Refusal, nearest, unknown
from generator.queries.formulas import Formula, parse_formula
from generator.systems import values
from generator.systems.any.names import key_of
from generator.systems.contract import APPROACHES, DIFFICULTIES
from generator.systems.written.readers import (
    MOST_ENTRIES,
    check_name,
    pairs_in,
    problem_at,
    read_archetypes,
    read_band,
    read_cell,
    read_formula,
    read_gear,
    read_span,
    read_words,
    without_dice,
)
from generator.systems.written.resolution import NO_NUMBERS, Band, Span, Test
from generator.systems.written.rules import IN_GEAR, LARGEST, Attack, Rules, variable, whole
from generator.text.notes import Note

T = TypeVar("T")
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
    "attack": "{with: [STR, DEX], against: Defence, damage: 1}",
    "archetypes": "Backgrounds",
    "ranks": "Villains",
    "gear": '[Torch, 3d6 coins, "{Weapons}"]',
    "traits": '{Age: 2d20+10, Virtue: "{Virtues}"}',
    "reminders": "{Rest: A night's sleep restores HP.}",
}


def read_rules(name: str, note: Note) -> Rules:
    """The rules in a game note, or a `Refusal` that lists its mistakes."""
    reader = _Reader(note)
    scores = reader.scores()
    array = tuple(reader.one("array", values.list_of(values.number(-LARGEST, LARGEST))) or ())
    modifier = reader.one("modifier", lambda text: without_dice(read_formula(text, ["score"])))
    known = [*scores, *(f"{variable(score)}_modifier" for score in scores)]
    derived = reader.formulas("derived", known)
    tracks = reader.formulas("tracks", list(known))
    rolled = all(scores.values())
    rules = Rules(
        note=note,
        name=name,
        title=note.text("title") or note.text("name") or note.stem,
        credit=reader.one("credit", read_words) or "",
        scores=scores,
        array=array,
        methods=tuple(method for method, offered in (("rolled", rolled), ("array", array)) if offered),
        modifier=modifier,
        derived=derived,
        tracks=tracks,
        test=reader.test(known),
        called=reader.one("called", read_words) or "test",
        stated_targets={key_of(key): n for key, n in reader.each("targets", values.number(-LARGEST, LARGEST)).items()},
        approaches=reader.approaches(scores),
        archetypes=reader.one("archetypes", read_archetypes) or (),
        ranks=reader.one("ranks", read_words) or "",
        gear=tuple(reader.one("gear", read_gear) or ()),
        traits=reader.each("traits", read_cell, bare=lambda table: f"{{{table}}}"),
        reminders=reader.each("reminders", read_words),
        attack=reader.attack(scores, derived, known),
    )
    reader.check_keys()
    if not reader.problems:
        reader.check_together(rules)
    if not reader.problems:
        reader.try_out(rules)
    if reader.problems:
        raise Refusal(*sorted(reader.problems, key=lambda problem: problem.line))
    return rules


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
        pairs = [pair for item in items for pair in pairs_in(item, bare or str)]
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
                found[read_words(name)] = read(value)
        return found

    def scores(self) -> dict[str, Formula | None]:
        typed = self.entries("scores", bare=lambda name: "")
        if not self.note.fields.get("scores"):
            self.refuse("scores", "the game has none", f"add a line such as scores: {KEYS['scores']}")
        scores: dict[str, Formula | None] = dict.fromkeys(typed)
        for name, text in typed.items():
            with self.at("scores", name):
                check_name(name, [])
                if not text and not self.note.fields.get("array"):
                    raise Refusal("it has no dice", remedy=f"write it like {name}: 3d6, or add an array to assign")
                scores[name] = read_formula(text, []) if text else None
        return scores

    def formulas(self, key: str, known: list[str]) -> dict[str, Formula]:
        """Each may use those before it, and is added to `known`."""
        found = {}
        for name, text in self.entries(key).items():
            with self.at(key, name):
                check_name(name, known)
                found[name] = read_formula(text, known, gear=key == "derived")
                if any(used.endswith(IN_GEAR) for used in found[name].names):
                    without_dice(found[name])
            known.append(name)
        return found

    def test(self, known: list[str]) -> Test:
        names = [*known, "score", "modifier", "target", "roll"]
        if not self.note.fields.get("test"):
            self.refuse("test", "the game has none", f"add a line such as test: {KEYS['test']}")
        formula = self.one("test", lambda text: read_formula(text, names))
        if formula and not formula.has_dice:
            self.refuse("test", "it rolls no dice")
        conditions = self.each("bands", lambda text: read_band(text, [*names, "total"]))
        bands = [Band(name, when) for name, when in conditions.items()]
        if formula and bands and not formula.comparison:
            bands = self._every_total(bands)
        always, never = (self.one(key, read_span) or NO_NUMBERS for key in ("always", "never"))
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

    def attack(self, scores: Iterable[str], derived: Iterable[str], known: list[str]) -> Attack | None:
        number = values.one_of("score or derived value", *scores, *derived)
        readers: dict[str, Callable[[Any], Any]] = {
            "with": values.list_of(values.one_of("score", *scores)),
            "against": number,
            "armour": number,
            "damage": lambda text: read_formula(text, known),
            "order": lambda text: read_formula(text, known),
        }
        found = {}
        for name, value in self.entries("attack").items():
            with self.at("attack", name):
                part = values.one_of("part", *readers)(key_of(name).replace("armor", "armour"))
                found[part] = readers[part](value)
        if not found:
            return None
        against, armour = found.get("against", ""), found.get("armour", "")
        return Attack(
            tuple(found.get("with", ())), against, armour, found.get("damage") or parse_formula("1"), found.get("order")
        )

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
        if rules.attack and rules.attack.against and not (rules.test.uses("target") and rules.attack.scores):
            self.refuse("attack", "'against' needs a test that has a target, and scores to attack 'with'")
        if rules.attack and not rules.tracks:
            self.refuse("attack", "its damage has nothing to come off", f"add a line such as tracks: {KEYS['tracks']}")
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
