"""After play: improving, and healing fully."""

from collections.abc import Sequence
from fractions import Fraction

from generator.chance.seeds import Stream
from generator.problems import Misuse
from generator.systems.actions import Chance, Move, Outcome, Person, changes_to
from generator.systems.contract import FOLLOWER_WOUNDS, Context, Record
from generator.systems.ferpg import downtime
from generator.systems.ferpg.actions.wording import occupation_of
from generator.systems.ferpg.character import MOST_OCCUPATIONS, complete
from generator.systems.ferpg.rules import TOP_SCORE, Rules
from generator.words import counted


def improve(
    context: Context, who: Person | None = None, occupation: str | None = None, scores: Sequence[int] = ()
) -> Move:
    """Rolls over every score, to raise one of them."""
    if bool(who) == bool(scores) or len(scores) > MOST_OCCUPATIONS or (occupation and not who):
        remedy = "give one or the other, as in --score 7 --score 3 --score 2"
        raise Misuse("improving needs either a note or each score", remedy=remedy)
    nameless = {"name": "", "occupations": {f"score {place}": score for place, score in enumerate(scores, 1)}}
    person, rules = who or Person.stand_in(complete(nameless, {})), Rules.of(context.rulings)
    record = person.record
    if record.get("fate") == "dead":
        raise person.refusal(f"{person.name} is dead, and past improving", "if not, remove `fate`")
    choice = occupation_of(record, occupation) if occupation else ""
    if choice and choice not in downtime.can_rise(record):
        raise Misuse(f"{choice} is at {TOP_SCORE}, and no score rises above that", remedy="choose another occupation")

    def roll(stream: Stream) -> Outcome:
        told, rolls, raised, changes = downtime.improve(record, rules, stream, choice)
        return Outcome(told, {"success": bool(raised), "rolls": rolls, "raised": raised}, changes_to((who, changes)))

    return Move.of(
        Chance.of(f"{person.name or 'The character'} improves", downtime.chance_to_improve(record, rules)), roll
    )


def rest(context: Context, people: Sequence[Person]) -> Move:
    """Heals everyone who is alive. A villain's followers are made good too."""
    everyone = list({person.note or person.name: person for person in people}.values())
    living = [person for person in everyone if person.record.get("fate") != "dead"]
    hurt = [p for p in living if p.record["damage"] or p.record.keys() & {"fate", FOLLOWER_WOUNDS}]
    all_heal = len(living) == len(everyone)
    outcome = Outcome(
        "\n".join(_rested(person.record) for person in everyone),
        {"success": all_heal, "healed": {person.name: _lost(person.record) for person in living}},
        changes_to(*((person, {"damage": 0, "fate": None, FOLLOWER_WOUNDS: None}) for person in hurt)),
    )
    return Move.certain(outcome, Chance.of("Everyone heals fully", Fraction(all_heal)))


def _lost(record: Record) -> int:
    return int(min(record["damage"], record["hit_points"]))


def _rested(record: Record) -> str:
    name, full = record["name"], counted(record["hit_points"], "hit point")
    if record.get("fate") == "dead":
        return f"{name} is dead, and rest does not mend that."
    return f"{name} heals {_lost(record)}, and is back to {full}." if record["damage"] else f"{name} has all {full}."
