"""What can be done in a game of FERpg."""

from generator.systems.actions import Action, Parameter
from generator.systems.contract import DIFFICULTIES, Record
from generator.systems.ferpg.actions import between, fight, single, spells
from generator.systems.ferpg.character import read_modifier, read_score
from generator.systems.sides import ROUND, SIDES


def _occupation(label: str, of: str) -> Parameter:
    def occupations(record: Record) -> list[str]:
        return list(record["occupations"])

    return Parameter("occupation", label, "choice", choices_of=(of, occupations))


_WHO = Parameter("who", "Who", "person")
_SCORE = Parameter("score", "Or a score", "number", read_score)
_MARKED = Parameter("marked", "Is attacked first", "fighter", many=True)

ACTIONS = (
    Action(
        "test",
        "Test an occupation",
        single.test,
        (
            _WHO,
            _occupation("Occupation", "who"),
            Parameter("trades", "Or the best of these", "text", many=True),
            _SCORE,
            Parameter("unfit", "Untrained", "flag"),
            Parameter("difficulty", "Difficulty", "choice", choices=DIFFICULTIES),
        ),
    ),
    Action(
        "attack",
        "Attack",
        single.attack,
        (
            Parameter("by", "Attacker", "person"),
            Parameter("target", "Target", "person"),
            Parameter("defence", "Or a defence", "number", read_score),
            Parameter("weapon", "Weapon modifier", "number", read_modifier),
        ),
    ),
    Action("round", "Fight one round", fight.one_round, (*SIDES, *ROUND)),
    Action("fight", "Fight to the finish", fight.fight, (*SIDES, _MARKED)),
    Action(
        "rescue",
        "Save the dying",
        single.rescue,
        (
            Parameter("patient", "Patient", "person"),
            Parameter("doctor", "Doctor", "person"),
            _occupation("Occupation in place of Doctor", "doctor"),
            _SCORE,
        ),
    ),
    Action("spell", "Cast a spell", spells.spell, (_WHO, _SCORE, Parameter("player", "A player casts it", "flag"))),
    Action(
        "improve",
        "Improve",
        between.improve,
        (
            _WHO,
            _occupation("Occupation to raise", "who"),
            Parameter("scores", "Or each score", "number", read_score, many=True),
        ),
    ),
    Action("rest", "Heal fully", between.rest, (Parameter("people", "Who", "person", required=True, many=True),)),
)
