"""Games that are written as a note. This folder is not itself a game: `game_from` makes one from each such note."""

from collections.abc import Sequence
from functools import partial

from generator.systems import any as any_game
from generator.systems.actions import Action
from generator.systems.any import tracks
from generator.systems.contract import Game
from generator.systems.written import creation, records, sheets, story
from generator.systems.written.reading import read_rules
from generator.systems.written.rules import Rules
from generator.text.notes import Note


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
        strengths=partial(story.strengths, rules),
        check=partial(story.check, rules),
        check_called=partial(story.check_called, rules),
        hurt=tracks.hurt,
        wound=tracks.LOST,
        actions=partial(_actions, rules),
    )


def _actions(rules: Rules) -> Sequence[Action]:
    from generator.systems.written.actions import actions

    return actions(rules)
