"""What can be done in a game of DIY RPG."""

from generator.systems import values
from generator.systems.actions import Action, Parameter
from generator.systems.diy.actions import conflicts, fight, runes, stones
from generator.systems.diy.actions.opponents import MOST_BONUS
from generator.systems.diy.rules import COLOURS, STATS
from generator.systems.diy.runes import KIND
from generator.systems.sides import ROUND, SIDES

_TRAITS = ("who", conflicts.traits_of)

ROLLS = (Action(KIND, "Runes", runes.new_lexicon, ()),)

ACTIONS = (
    Action(
        "conflict",
        "Settle a conflict",
        conflicts.conflict,
        (
            Parameter("who", "Who", "person", required=True),
            Parameter("stat", "Stat", "choice", choices=STATS),
            Parameter("target", "Target: easy, fair, hard, a die or a number", "text"),
            Parameter("against", "Or opponents", "person", many=True),
            Parameter("followers", "Villains bring their followers", "flag"),
            Parameter("resist", "They resist with", "choice", choices=STATS),
            Parameter("helps", "Helps", "choice", many=True, choices_of=_TRAITS),
            Parameter("hinders", "Hinders", "choice", many=True, choices_of=_TRAITS),
            Parameter("bonus", "Any other bonus", "number", values.number(-MOST_BONUS, MOST_BONUS)),
            Parameter("stones", "A failure costs", "choice", choices=tuple(COLOURS.values())),
            Parameter("action", "What they do", "text"),
            Parameter("aim", "What they hope to gain", "text"),
        ),
    ),
    Action("round", "Fight one round", fight.one_round, (*SIDES, *ROUND)),
    Action("fight", "Fight to the finish", fight.fight, SIDES),
    Action(
        "stones",
        "Move stones",
        stones.stones,
        (
            Parameter("people", "Who", "person", required=True, many=True),
            Parameter("hit_points", "Black stones: -2, +1 or 7", "text"),
            Parameter("sanity", "White stones: -2, +1 or 7", "text"),
        ),
    ),
    Action(
        "runes",
        "Cast runes",
        runes.cast,
        (
            Parameter("lexicon", "Lexicon", "person", required=True, kinds=(KIND,)),
            Parameter("sentence", "Verb, element and target", "text", required=True),
            Parameter("choose", "The reading that comes true", "number", values.number(1, 9999)),
            Parameter("reading", "Or a reading in your own words", "text"),
            Parameter("replace", "Overrule a recorded reading", "flag"),
        ),
    ),
)
