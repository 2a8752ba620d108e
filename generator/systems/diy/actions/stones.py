"""Looking at the hidden stones, and moving them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from generator.chance.seeds import Stream
from generator.problems import Misuse
from generator.systems.actions import Chance, Move, Outcome, Person, changes_to
from generator.systems.contract import Context, Record
from generator.systems.diy.actions.opponents import check_characters
from generator.systems.diy.people import condition, is_out, is_shaken
from generator.systems.diy.rules import COLOURS, STONES, stones_after
from generator.text.plain import plain


def stones(
    context: Context,
    people: Sequence[Person] = (),
    hit_points: str | None = None,
    sanity: str | None = None,
    prompts: int = 1,
) -> Move:
    """Takes ("-2"), gives ("+1") or sets ("7") stones, and draws prompts for anyone who is then low on sanity."""
    check_characters(people)
    people = people or [Person.stand_in({"name": "A character"} | dict.fromkeys(COLOURS, STONES))]
    moves = {dish: move for dish, move in zip(COLOURS, (hit_points, sanity), strict=True) if move is not None}
    changes = [{dish: _moved(person.record, dish, move) for dish, move in moves.items()} for person in people]
    after = [person.record | change for person, change in zip(people, changes, strict=True)]
    shaken = [is_shaken(record, context.rulings) for record in after]
    states = [f"{record['name']} has {condition(record, context.rulings)}." for record in after]

    def roll(stream: Stream) -> Outcome:
        # Dealt from one draw, so that two players do not get the same prompt while there are others.
        drawn = context.tables.several("Low sanity", stream, prompts * sum(shaken)) if any(shaken) else []
        hands = (list(map(plain, drawn[turn % len(drawn) :: sum(shaken)])) for turn in range(sum(shaken)))
        rows: list[Record] = [
            {key: record[key] for key in ("name", *COLOURS)}
            | {"low_sanity": low, "out": is_out(record), "prompts": next(hands) if low else []}
            for record, low in zip(after, shaken, strict=True)
        ]
        lines = (" Try this: ".join([state, *row["prompts"]]) for state, row in zip(states, rows, strict=True))
        return Outcome("\n".join(lines), {"people": rows}, changes_to(*zip(people, changes, strict=True)))

    return Move(lambda seed: Chance("\n".join(states), Fraction(1)), roll, random=any(shaken))


def _moved(record: Record, dish: str, move: str) -> int:
    match = re.fullmatch(r"([+-]?)([0-9]{1,2})", move.strip().replace("−", "-"))
    if not match or int(match[2]) > STONES:
        remedy = "take with -2, give with +1, or set with 7"
        raise Misuse(f"'{move}' is not possible (a dish holds ten stones)", remedy=remedy)
    return stones_after(record[dish], int(match[0])) if match[1] else int(match[2])
