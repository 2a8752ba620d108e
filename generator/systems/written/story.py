"""What an adventure asks of a game that is a note: who is good at what, and tests in the game's own terms."""

import re
from collections.abc import Sequence
from contextlib import suppress

from generator.chance.dice import THROW
from generator.problems import Refusal
from generator.systems import any as any_game
from generator.systems.contract import APPROACHES, DIFFICULTIES, Attempt, Check, Complete, Context, Need, Record
from generator.systems.written.records import scores_now
from generator.systems.written.rules import Difficulty, Rules
from generator.systems.written.sheets import how_hard
from generator.words import capital, fold


def strengths(rules: Rules, record: Complete, context: Context) -> Sequence[str]:
    fair = rules.difficulty("fair")
    needs = {approach: _need(rules, record, rules.score_for(approach), fair) for approach in APPROACHES}
    chances = {approach: need.chance for approach, need in needs.items() if need}
    return sorted(any_game.GAME.strengths(record, context), key=lambda approach: -chances.get(approach, 0))


def check(rules: Rules, attempt: Attempt, party: Sequence[Record], context: Context) -> Check:
    level = rules.difficulty(attempt.difficulty)
    if score := rules.score_for(attempt.approach):
        return _check(rules, score, level, party)
    return Check(_in_words(f"{rules.called} of {any_game.KNACKS[attempt.approach]}", level), _dice(rules))


def check_called(rules: Rules, text: str, party: Sequence[Record], context: Context) -> Check | None:
    """The test in words such as "Hard STR save" or "DEX check, DC 15"."""
    levels, scores = (
        "|".join(map(re.escape, map(fold, names))) for names in (rules.targets or DIFFICULTIES, rules.scores)
    )
    called = f"{re.escape(fold(rules.called))}|test|check|save|roll"
    target = r"(?:\W+(?:target|against|dc) ([-+]?[0-9]{1,6}))?"
    found = re.match(rf"(?:({levels}) )?({scores}) (?:{called})\b{target}", fold(text))
    if not found or not (score := rules.score_named(found[2])):
        return None
    level = rules.difficulty(found[1] or "fair")
    if rules.targets and found[3] and int(found[3]) != level.target:
        level = rules.difficulty(found[3])
    return _check(rules, score, level, party)


def _check(rules: Rules, score: str, level: Difficulty, party: Sequence[Record]) -> Check:
    needs = filter(None, (_need(rules, member, score, level) for member in party))
    form = {"score": score, "target": level.name or str(level.target)}
    return Check(_in_words(f"{score} {rules.called}", level), _dice(rules), tuple(needs), "test", form)


def _in_words(what: str, level: Difficulty) -> str:
    return capital(f"{level.name} {what}".strip()) + (f" ({how})" if (how := how_hard(level)) else "")


def _dice(rules: Rules) -> str:
    """The test's dice, if they are one throw that is the same for everyone."""
    throws = re.findall(rf"(?<![\w)]){THROW}(?![\w(])", rules.test.formula.text)
    return throws[0] if len(throws) == 1 else ""


def _need(rules: Rules, member: Record, score: str | None, level: Difficulty) -> Need | None:
    now = scores_now(member) if member["system"] == rules.name else {}
    if score in now:
        with suppress(Refusal):  # A typed score may be one that the game's formulas cannot take.
            numbers = rules.for_test(rules.numbers(now, member["derived"]), now[score], level)
            return Need(member["name"], rules.test.need(numbers), float(rules.test.chance(numbers, level.edge)))
    return None
