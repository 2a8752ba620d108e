"""The actions of a game that is a note: a test and, if it has an `attack`, a round of a fight."""

from collections.abc import Iterator, Sequence
from functools import partial

from generator.chance.seeds import Stream
from generator.problems import Misuse, unknown
from generator.systems import values
from generator.systems.actions import Action, Chance, Move, Outcome, Parameter, Person
from generator.systems.any.names import key_of, label_of
from generator.systems.any.shapes import simplified, whole_number
from generator.systems.any.tracks import gauges_of
from generator.systems.contract import Context, Record
from generator.systems.sides import ROUND, SIDES
from generator.systems.written.fight import one_round
from generator.systems.written.records import scores_now
from generator.systems.written.resolution import Result
from generator.systems.written.rules import LARGEST, Difficulty, Rules
from generator.systems.written.sheets import how_hard
from generator.words import capital, listed, percent, ratio


def actions(rules: Rules) -> Sequence[Action]:
    parameters = (
        Parameter("who", "Who", "person"),
        Parameter("score", "Score", "choice", choices_of=("who", lambda record: list(dict(_testable(rules, record))))),
        Parameter("value", "Or a number", "number", values.number(-LARGEST, LARGEST)),
        Parameter("target", "Easy, fair, hard or a target" if rules.targets else "Easy, fair or hard", "text"),
    )
    fights = [Action("round", "One round", partial(one_round, rules), (*SIDES, *ROUND))] if rules.attack else []
    return (Action("test", capital(rules.called), partial(test, rules), parameters), *fights)


def _testable(rules: Rules, record: Record) -> Iterator[tuple[str, int]]:
    """Every number that can stand for `score`. A skill of +5 cannot, in a game whose scores are like 15."""
    yield from scores_now(record).items()
    if not rules.test.uses("target") and not rules.modifier:
        yield from record["derived"].items()
        yield from ((gauge.label, gauge.left) for gauge in gauges_of(record))
    skills = simplified(record.get("skills"))
    for name, value in skills.items() if isinstance(skills, dict) and not rules.modifier else ():
        if (number := whole_number(value)) is not None and (rules.signed or not rules.test.uses("target")):
            yield label_of(name), number


def _named_score(rules: Rules, who: Person, typed: str) -> tuple[str, int]:
    numbers = dict(reversed(list(_testable(rules, who.record))))
    if not typed and len(who.record["scores"]) != 1:
        remedy = f"add {listed(who.record['scores'] or rules.scores, 'or')}"
        raise Misuse(f"say which score {who.name} rolls", remedy=remedy)
    wanted = key_of(rules.approaches.get(key_of(typed), typed) or next(iter(who.record["scores"])))
    found = [name for name in numbers if key_of(name) == wanted]
    found = found or [name for name in numbers if key_of(name).startswith(wanted)]
    if len(found) == 1:
        return found[0], numbers[found[0]]
    if name := rules.score_named(typed):
        raise who.refusal(f"{who.name} has no {name}", f"add it, as in {name}: 10", "scores")
    raise Misuse(unknown("score", typed, reversed(numbers)))


def test(
    rules: Rules,
    context: Context,
    who: Person | None = None,
    score: str = "",
    value: int | None = None,
    target: str = "fair",
) -> Move:
    """A test of someone's `score`, or of a `value`. The `target` is a number, or easy, fair or hard."""
    if who and value is None and (score or rules.test.uses("score") or rules.test.uses("modifier")):
        score, value = _named_score(rules, who, score)
    if value is None and (rules.test.uses("score") or rules.test.uses("modifier")):
        raise Misuse("say what to test", remedy="name someone and one of their scores, or give --score N")
    difficulty = rules.difficulty(target)
    own = rules.numbers(scores_now(who.record), who.record["derived"]) if who else rules.typical
    numbers = rules.for_test(own, value or 0, difficulty)
    label = _label(rules, who, rules.score_named(score) or score, value, difficulty)
    stated = {"who": who.name if who else None, "score": value, "target": difficulty.target}

    def odds(seed: str | None) -> Chance:
        bands = rules.test.band_chances(numbers, difficulty.edge)
        exact = {name: ratio(chance) for name, chance in bands.items()}
        found = Chance.of(label, rules.test.chance(numbers, difficulty.edge), **stated, bands=exact)
        each = ", ".join(f"{name} {percent(chance)} ({chance})" for name, chance in bands.items())
        return found._replace(told=f"{found.told} {capital(each)}.") if bands else found

    def roll(stream: Stream) -> Outcome:
        result, faces = rules.test.roll(stream, numbers, difficulty.edge)
        data = {"success": result.success, "band": result.band or None, "roll": result.roll, "total": result.total}
        return Outcome(f"{label}: {_told(rules, result, faces)}", stated | data | {"dice": faces})

    return Move(odds, roll)


def _label(rules: Rules, who: Person | None, score: str, value: int | None, difficulty: Difficulty) -> str:
    number = "" if value is None else f"{score or 'score'} {value:{'+' if rules.signed else ''}}"
    hard = how_hard(difficulty) if difficulty.target is not None else difficulty.name * bool(difficulty.edge)
    return capital(", ".join(filter(None, (who.name if who else "", number, hard))) or rules.called)


def _told(rules: Rules, result: Result, faces: list[list[int]]) -> str:
    dice = " and ".join(str(one[0]) if len(one) == 1 else f"({', '.join(map(str, one))})" for one in faces)
    kept = f", keeping {result.roll}" if len(faces) > 1 else ""
    total = f", for {result.total:g}" if result.total != result.roll or (not kept and len(faces[0]) > 1) else ""
    verdict = "Success" if result.success else "Failure"
    if result.band:
        verdict = f"{verdict} ({result.band})" if rules.test.formula.comparison else capital(result.band)
    return f"rolled {dice}{kept}{total}. {verdict}."
