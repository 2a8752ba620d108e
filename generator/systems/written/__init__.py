"""Games that are written as a note. This folder is not itself a game: `game_from` makes one from each such note."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from generator.problems import Refusal
from generator.systems import any as any_game
from generator.systems.actions import Action
from generator.systems.any import tracks
from generator.systems.contract import APPROACHES, Attempt, Check, Context, Game, Need, Record
from generator.systems.written import creation, records, sheets
from generator.systems.written.reading import read_rules
from generator.systems.written.rules import Rules
from generator.text.notes import Note
from generator.words import capital


def game_from(name: str, note: Note) -> Game:
    """The game that a note states, or a `Refusal` with each of the note's mistakes."""
    rules = read_rules(name, note)
    return Game(
        name=name,
        title=rules.title,
        credit=rules.credit,
        methods=rules.methods,
        fields=creation.fields(rules),
        open_fields=True,
        complete=lambda record, rulings: records.complete(rules, record),
        blocks=lambda record, rulings: sheets.blocks(rules, record),
        calling=any_game.GAME.calling,
        points=lambda record: sum(record["scores"].values()),
        warnings=lambda record: list(records.warnings(rules, record)),
        reminders=lambda rulings: sheets.reminders(rules),
        blank=lambda rulings: sheets.blank(rules),
        screen=lambda rulings: sheets.screen(rules),
        odds=lambda rulings: sheets.summary(rules),
        trackers=any_game.trackers,
        condition=tracks.condition,
        is_out=any_game.is_out,
        strengths=partial(_strengths, rules),
        check=partial(_check, rules),
        hurt=tracks.hurt,
        wound=tracks.LOST,
        actions=partial(_actions, rules),
    )


def _actions(rules: Rules) -> Sequence[Action]:
    from generator.systems.written.actions import actions

    return actions(rules)


def _need(rules: Rules, member: Record, score: str | None, difficulty: str) -> Need | None:
    now, level = records.scores_now(member), rules.difficulty(difficulty)
    if score in now:
        with suppress(Refusal):  # A typed score may be one that the game's formulas cannot take.
            numbers = rules.for_test(rules.numbers(now, member["derived"]), now[score], level)
            return Need(member["name"], rules.test.need(numbers), float(rules.test.chance(numbers, level.edge)))
    return None


def _strengths(rules: Rules, record: Record, context: Context) -> Sequence[str]:
    needs = {approach: _need(rules, record, rules.score_for(approach), "fair") for approach in APPROACHES}
    chances = {approach: need.chance for approach, need in needs.items() if need}
    return sorted(any_game.GAME.strengths(record, context), key=lambda approach: -chances.get(approach, 0))


def _check(rules: Rules, attempt: Attempt, party: Sequence[Record], context: Context) -> Check:
    score, level = rules.score_for(attempt.approach), rules.difficulty(attempt.difficulty)
    what = f"{score} {rules.called}" if score else f"{rules.called} of {any_game.KNACKS[attempt.approach]}"
    how = sheets.how_hard(level)
    text = f"{capital(level.name)} {what}" + (f" ({how})" if how else "")
    needs = (_need(rules, member, score, attempt.difficulty) for member in party if "derived" in member)
    dice = re.findall(r"(?i)(?<![\w)])[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]*)?", rules.test.formula.text)
    form = {"score": score or "", "target": attempt.difficulty}
    return Check(text, dice[0] if len(dice) == 1 else "", tuple(filter(None, needs)), "test", form)
