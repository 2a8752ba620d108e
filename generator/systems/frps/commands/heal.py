"""`gamerunner frps heal`."""

from pathlib import Path
from typing import Any

import click

from generator.chance.cards import parse_card
from generator.chance.seeds import Stream
from generator.cli.games.play import NOTE, Outcome, action_options, save_option
from generator.cli.options import options
from generator.problems import Misuse
from generator.systems.frps.commands.common import (
    CARDS,
    SCORE,
    FrpsPlay,
    Person,
    behind_wards,
    changes_to,
    magic_options,
    neighbours,
    rolled,
    stand_in,
)
from generator.systems.frps.recovery import CARE, Convalescence
from generator.systems.frps.rules import Test, score, stepped
from generator.words import counted


@click.command()
@click.argument("file", required=False, type=NOTE, metavar="[PATIENT]")
@click.option("--by", type=NOTE, metavar="FILE", help="The mage or, without --card, the carer.")
@click.option("--card", type=CARDS, metavar="CARD", help="The diamond to spend.")
@click.option("--willing", is_flag=True, help="The patient allows the spell, so the rating is 0.")
@click.option("--practical", type=SCORE, help="A carer's Practical, in place of a note.")
@click.option("--days", type=click.IntRange(1, 999), default=14, help="One step of natural healing.  [default: 14]")
@click.option("--health", type=click.Choice(list(CARE)), help="In place of a patient's note.  [default: wounded]")
@click.option("--resistance", type=SCORE, help="In place of a patient's note.")
@options(magic_options, action_options, save_option)
def heal(
    file: Path | None, by: Path | None, card: list[str] | None, health: str | None, resistance: int | None, **given: Any
) -> None:
    """Mend a wound: by magic with --card or --magic, and otherwise by rest and care.

    \b
    Examples:
      gamerunner frps heal --magic 3 --willing --odds
      gamerunner frps heal Characters/Odo.md --by Characters/Vera.md --card 3D --willing --save
      gamerunner frps heal Characters/Odo.md --practical 4 --days 10
    """
    play = FrpsPlay.of([file, by], given)
    if file and (health or resistance is not None):
        raise Misuse(
            "the patient's note gives their health and resistance", remedy="leave out --health and --resistance"
        )
    if file:
        patient = play.person(file)
    else:
        resists = play.rulings["resistance"] if resistance is None else resistance
        patient = stand_in("The patient", health=health or "wounded", resistance=resists)
    if patient.record["health"] not in CARE:
        remedy = "see `gamerunner frps cast --help`" if patient.record["health"] == "dead" else "check the note"
        message = f"{patient.name} is {patient.record['health']} (only the wounded and disabled heal); {remedy}"
        raise patient.refusal("health", message)
    magical = card is not None or given["magic"] is not None
    if given["practical"] is not None and (magical or by):
        raise Misuse("--practical stands for a carer, in natural healing", remedy="leave out --by, --card and --magic")
    if magical:
        codes = ["7D"] if card is None else card
        mage = play.able(play.mage(by, given["magic"], given["specialist"], codes))
        _by_magic(play, patient, mage, codes, given["willing"])
    elif given["willing"]:
        raise Misuse("--willing is for a spell", remedy="name its diamond, as in --card 3D")
    else:
        practical = score(play.able(play.person(by)).record, "practical", play.rulings) if by else given["practical"]
        _by_nature(play, patient, practical, given["days"])


def _after(steps: int, patient: Person, play: FrpsPlay) -> str:
    return stepped(patient.record["health"], steps, patient.record["abilities"]["fighting"], play.rulings)


def _by_magic(play: FrpsPlay, patient: Person, mage: Person, codes: list[str], willing: bool) -> None:
    if len(codes) != 1 or (card := parse_card(codes[0])).suit != "D":
        raise Misuse("healing takes one diamond", remedy="choose one, as in --card 3D")
    mage.check_cards(codes)
    rating, ward = 0, ""
    if not willing:
        near = neighbours([mage, patient])
        rating, ward = behind_wards(patient.record["resistance"], patient.name, "D", near, play.rulings)

    def then(success: bool) -> Outcome:
        health = _after(-success * (3 if card.is_face else 1), patient, play)
        state = (
            f"is still {health}" if not success else "heals fully within hours" if card.is_face else f"is now {health}"
        )
        changes = changes_to((mage, mage.spending(codes)), (patient, {"health": health} if success else {}))
        return Outcome(f"{patient.name} {state}. The card is spent.", {"health": health, "cards": codes}, changes)

    opening = f"{ward}{mage.name} heals with the {card.name}. Magical"
    play.test(opening, Test(mage.record["magic"], rating, opposed=not willing), then)


def _by_nature(play: FrpsPlay, patient: Person, practical: int | None, days: int) -> None:
    course = Convalescence.of(patient.record, practical)

    def resolve(stream: Stream) -> Outcome:
        told, treated, mends = [], False, True
        if course.care:
            treated, dice = course.care.roll(stream)
            told.append(f"Practical {rolled(course.care, dice)}: the care {'works' if treated else 'fails'}.")
        if not treated:
            mends, dice = course.infection.roll(stream)
            told.append(f"Untreated, Fighting {rolled(course.infection, dice)}: {'no ' * mends}infection.")
        health, span = _after(-1 if mends else 1, patient, play), -(-days // 2) if treated else days
        told.append(f"{patient.name} is {health} after {counted(span, 'day')}.")
        data = {"success": mends, "treated": treated, "health": health, "days": span}
        return Outcome(" ".join(told), data, changes_to((patient, {"health": health})))

    play.settle(resolve, f"{patient.name} mends a step, with no infection", course.chance)
