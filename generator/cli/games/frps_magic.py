"""`gamerunner frps cast`, `heal` and `ward`: the commands that play a card."""

from itertools import chain

import click

from generator.cli.games.play import Read, Request, playing, who_argument
from generator.cli.options import options
from generator.problems import Misuse, Refusal
from generator.systems.actions import Person
from generator.systems.frps.actions import heal
from generator.systems.frps.actions import magic as spells
from generator.systems.frps.actions.people import read_score
from generator.systems.frps.records import read_cards, read_magic, read_specialist
from generator.systems.frps.recovery import CARE
from generator.systems.sides import is_called

SCORE, MAGIC, CARDS = Read("n", read_score), Read("n", read_magic), Read("cards", read_cards)
specialist_option = click.option(
    "--specialist", type=Read("suits", read_specialist), help="With --magic: red, black, or one suit."
)
magic_options = options(click.option("--magic", type=MAGIC, help="Magical, in place of a note."), specialist_option)


@click.command()
@who_argument
@click.option("--card", "played", required=True, multiple=True, type=CARDS, metavar="CARD", help="Such as 10H.")
@click.option("--target", "--against", metavar="WHO", help="Whom it is cast on.")
@click.option("--rating", type=SCORE, help="In place of a target.  [default: the world's resistance]")
@click.option("--thing", is_flag=True, help="The rating is no character's, so a gap above 3 is automatic.")
@click.option("--willing", is_flag=True, help="The target allows it, so the rating is 0.")
@click.option("--harmless", is_flag=True, help="Use a club or spade for something other than harm.")
@click.option("--raise", "raising", is_flag=True, help="Raise the dead.")
@magic_options
@playing("frps", save=True)
def cast(
    request: Request,
    who: str | None,
    played: tuple[list[str], ...],
    target: str | None,
    rating: int | None,
    thing: bool,
    willing: bool,
    harmless: bool,
    raising: bool,
    magic: int | None,
    specialist: str | None,
) -> None:
    """Spend a card on a spell. Its suit chooses the rating, and it is spent even if the spell fails.

    \b
    Examples:
      gamerunner frps cast --magic 3 --card 2C --rating 4 --odds
      gamerunner frps cast Vera --card QS --target Duke --save
    """
    play, cards = request.play(who, target), list(chain(*played))
    caster, victim = play.person(who), play.person(target)
    play.run(
        spells.cast(play.context, cards, caster, victim, rating, thing, willing, harmless, raising, magic, specialist)
    )


@click.command("heal")
@click.argument("who", required=False, metavar="[PATIENT]")
@click.option("--by", metavar="WHO", help="The mage or, without --card, the carer.")
@click.option("--card", type=CARDS, metavar="CARD", help="The diamond to spend.")
@click.option("--willing", is_flag=True, help="The patient allows the spell, so the rating is 0.")
@click.option("--practical", type=SCORE, help="A carer's Practical, in place of a note.")
@click.option("--days", type=click.IntRange(1, 999), default=heal.DAYS, show_default=True, help="For one natural step.")
@click.option("--health", type=click.Choice(list(CARE)), help="In place of a patient's note.  [default: wounded]")
@click.option("--resistance", type=SCORE, help="In place of a patient's note.")
@magic_options
@playing("frps", save=True)
def heal_command(
    request: Request,
    who: str | None,
    by: str | None,
    card: list[str] | None,
    willing: bool,
    practical: int | None,
    days: int,
    health: str | None,
    resistance: int | None,
    magic: int | None,
    specialist: str | None,
) -> None:
    """Mend a wound: by magic with --card or --magic, and otherwise by rest and care.

    \b
    Examples:
      gamerunner frps heal --magic 3 --willing --odds
      gamerunner frps heal Odo --by Vera --card 3D --willing --save
      gamerunner frps heal Odo --practical 4 --days 10
    """
    magical = card is not None or magic is not None
    if who and (health or resistance is not None):
        fault = "the patient's note gives their health and resistance"
        raise Misuse(fault, remedy="leave out --health and --resistance")
    if practical is not None and (magical or by):
        raise Misuse("--practical stands for a carer, in natural healing", remedy="leave out --by, --card and --magic")
    if willing and not magical:
        raise Misuse("--willing is for a spell", remedy="name its diamond, as in --card 3D")
    if card is not None and len(card) != 1:
        raise Misuse("healing takes one diamond", remedy="choose one, as in --card 3D")
    play = request.play(who, by)
    patient = play.person(who) or heal.nameless_patient(play.context.rulings, health, resistance)
    if magical:
        play.run(
            heal.by_magic(play.context, patient, play.person(by), card[0] if card else None, willing, magic, specialist)
        )
    else:
        play.run(heal.by_nature(play.context, patient, play.person(by), practical, days))


@click.command()
@who_argument
@click.option("--card", "held", required=True, type=CARDS, metavar="CARD", help="A usable 7, 8, 9 or 10.")
@click.option("--for", "whom", metavar="WHO", help="Whom it is held for. They need not have a note.")
@click.option("--rating", type=SCORE, help="Their own score in that suit, if they have no note.")
@click.option("--attacker", type=MAGIC, default=3, help="With --odds, the Magical of a foe.  [default: 3]")
@click.option("--release", is_flag=True, help="End the ward, and keep the card.")
@magic_options
@playing("frps", save=True)
def ward(
    request: Request,
    who: str | None,
    held: list[str],
    whom: str | None,
    rating: int | None,
    attacker: int,
    release: bool,
    magic: int | None,
    specialist: str | None,
) -> None:
    """Hold a card for someone, as counter-magic. The odds are that a spell of its suit fails against them.

    \b
    Examples:
      gamerunner frps ward --magic 5 --card 10H --rating 2 --odds
      gamerunner frps ward Vera --card 7H --for Heir --save
    """
    if len(held) != 1:
        raise Misuse("a ward is one card", remedy="give one, as in --card 10H")
    play = request.play(who)
    mage = play.person(who)
    if release:
        play.run(spells.release(play.context, held[0], mage, magic, specialist))
        return
    charge = _charge(request, whom) if whom and (rating is None or _is_path(whom)) else whom
    move = spells.ward(play.context, held[0], mage, charge, rating, attacker, magic, specialist)
    if request.save and mage and (not whom or mage.record["kind"] == "hand"):
        fault = "a ward is saved in a character's note, for someone"
        raise Misuse(fault, remedy="name the mage's note, and add --for NAME")
    play.run(move)


def _is_path(whom: str) -> bool:
    return whom.lower().endswith((".md", ".markdown"))


def _charge(request: Request, whom: str) -> Person | str:
    """The one whom a ward is for: from their note if they have one, and otherwise by the name as it was typed."""
    try:
        play = request.play(whom)
    except Refusal as refusal:
        if _is_path(whom) or refusal.problems[0].code != "missing-note":
            raise
        return whom
    found = play.person(whom)
    return found if _is_path(whom) or is_called(found.name, whom) else whom
