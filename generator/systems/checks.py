"""Finding the test that an adventure's words ask for, in any game."""

from collections.abc import Sequence

from generator.systems.contract import APPROACHES, DIFFICULTIES, Attempt, Check, Complete, Context
from generator.words import fold


def check_called(text: str, party: Sequence[Complete], context: Context) -> Check:
    """Words that the game does not know give its usual dice and its usual action, with nothing filled in."""
    game = context.ruleset.game
    found = (game.check_called or _like_a_rolled_one)(text, party, context)
    if found:
        return found._replace(text=text)
    usual = game.check(Attempt("notice", "fair"), (), context)
    return Check(text, usual.dice, action=usual.action)


def _like_a_rolled_one(text: str, party: Sequence[Complete], context: Context) -> Check | None:
    """The test whose words, as an adventure is rolled with them, these start with."""
    check = context.ruleset.game.check
    attempts = (Attempt(approach, difficulty) for approach in APPROACHES for difficulty in DIFFICULTIES)
    found = (attempt for attempt in attempts if fold(text).startswith(fold(check(attempt, (), context).text)))
    return next((check(attempt, party, context) for attempt in found), None)
