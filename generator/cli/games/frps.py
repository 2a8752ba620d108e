"""`gamerunner frps`, and `gamerunner roll hand`."""

from itertools import chain
from pathlib import Path

import click

from generator.campaign.folder import Campaign
from generator.cli.games import frps_magic
from generator.cli.games.frps_magic import CARDS, MAGIC, SCORE, magic_options, specialist_option
from generator.cli.games.play import Request, party_option, playing, who_argument
from generator.cli.games.sides import Sides, pairs, round_options, side_options
from generator.cli.options import count_option, options, seed_option, seed_or_new, setting_option
from generator.cli.rolling.results import Delivery, deliver, printable_options
from generator.systems.actions import for_everyone
from generator.systems.frps.actions import deals, fight, test
from generator.systems.frps.rules import RATINGS

_keep_options = options(
    click.option("--keep", multiple=True, type=CARDS, help="Keep these, even if they are unusable."),
    click.option("--discard", multiple=True, type=CARDS, help="Give these up, even if they are usable."),
)
_style_options = options(
    click.option("--ranged", is_flag=True, help="Everyone shoots, so a failure only misses."),
    click.option("--shoots", multiple=True, metavar="NAME", help="This one shoots."),
    click.option("--inside", multiple=True, metavar="NAME", help="This one's Fighting specialisation applies."),
)


@click.group("frps", commands=[frps_magic.cast, frps_magic.heal_command, frps_magic.ward])
def group() -> None:
    """Play Basic FRPS: tests, fights, spells and hands, with their odds.

    \b
    Example:
      gamerunner frps test --ability 3 --rating 4
    """


@group.command("test")
@who_argument
@party_option
@click.option(
    "--ability", required=True, metavar="N|NAME", help="A score; or a note's ability, point or specialisation."
)
@click.option("--rating", type=SCORE, help=f"How hard it is.  [default: {RATINGS['fair']}]")
@click.option("--against", metavar="WHO", help="Compete with this character, in the same ability.")
@click.option("--opposed", is_flag=True, help="Two characters compete, so no gap is automatic.")
@playing("frps")
def test_command(
    request: Request,
    who: str | None,
    whole_party: bool,
    ability: str,
    rating: int | None,
    against: str | None,
    opposed: bool,
) -> None:
    """Test an ability against a rating: 3d6 + rating − ability, for 11 or less.

    \b
    Examples:
      gamerunner frps test --ability 3 --rating 4 --odds
      gamerunner frps test Vera --ability people --against Bailiff
      gamerunner frps test --party --ability practical
    """
    play = request.play(who, against)
    rival = play.person(against)
    if not whole_party:
        play.run(test.test(play.context, ability, play.person(who), rating, rival, opposed))
        return
    party = play.whole_party(who)
    takers = [one for one in party if test.can_test(one.record, ability)] or party
    play.run(for_everyone([test.test(play.context, ability, one, rating, rival, opposed) for one in takers]))


@group.command("fight", cls=Sides)
@options(side_options, _style_options)
@click.option("--spells", is_flag=True, help="Mages first spend their usable clubs and spades, ace to 10.")
@playing("frps", save=True)
def fight_command(
    request: Request,
    party: tuple[str, ...],
    against: tuple[str, ...],
    followers: bool,
    ranged: bool,
    shoots: tuple[str, ...],
    inside: tuple[str, ...],
    spells: bool,
) -> None:
    """Fight to the finish. The odds are those of the first side, which is the party unless you name one.

    In place of a note, write a Fighting score. 3x2 is three fighters with Fighting 2.

    \b
    Examples:
      gamerunner frps fight 4 --against 3 --odds
      gamerunner frps fight --against Duke --followers --spells --save
    """
    play, ours, theirs = request.fight(party, against, fight.NUMBERS.fullmatch)
    play.run(fight.fight(play.context, ours, theirs, followers, ranged, shoots, inside, spells))


@group.command("round", cls=Sides)
@options(side_options, round_options)
@click.option("--card", "cards", multiple=True, metavar="NAME=CARD", help="Who casts which club or spade.")
@click.option("--first", type=click.Choice(fight.FIRST), help="The side that starts.  [default: a coin decides]")
@_style_options
@playing("frps", save=True)
def round_command(
    request: Request,
    party: tuple[str, ...],
    against: tuple[str, ...],
    followers: bool,
    attacks: tuple[str, ...],
    yields: tuple[str, ...],
    cards: tuple[str, ...],
    first: str | None,
    ranged: bool,
    shoots: tuple[str, ...],
    inside: tuple[str, ...],
) -> None:
    """Fight one round. With --save, everyone's wounds are kept for the next, the followers' too.

    \b
    Example:
      gamerunner frps round --against Duke --followers --attack Vera=Duke --card Vera=2C --save
    """
    play, ours, theirs = request.fight(party, against, fight.NUMBERS.fullmatch)
    orders, cast = pairs(attacks, "--attack Vera=Duke"), pairs(cards, "--card Vera=2C")
    play.run(
        fight.one_round(play.context, ours, theirs, followers, orders, yields, cast, first, ranged, shoots, inside)
    )


@group.command()
@click.argument("mages", nargs=-1, metavar="[WHO]...")
@click.option("--hand", "held", type=CARDS, help="With --magic: the cards held, as in 5C,7H.")
@click.option("--by", type=click.Choice(deals.WAYS), default="sunrise", show_default=True)
@options(_keep_options, magic_options)
@playing("frps", save=True)
def refresh(
    request: Request,
    mages: tuple[str, ...],
    held: list[str] | None,
    by: str,
    keep: tuple[list[str], ...],
    discard: tuple[list[str], ...],
    magic: int | None,
    specialist: str | None,
) -> None:
    """Keep the usable cards, draw up to Magical, and replace. The odds are of a joker before any replacement.

    \b
    Examples:
      gamerunner frps refresh --magic 3 --hand 5C,7H
      gamerunner frps refresh Vera Odo --save
    """
    play, kept, given_up = request.play(*mages), list(chain(*keep)), list(chain(*discard))
    play.run(deals.refresh(play.context, play.people(mages), by, kept, given_up, magic, specialist, held))


@group.command()
@click.argument("mages", nargs=-1, metavar="[WHO]...")
@click.option("--magic", "scores", multiple=True, type=MAGIC, help="In place of notes; once for each mage.")
@click.option("--swap", "swaps", multiple=True, metavar="A:B", help="Each is a card held or, face down, a mage's name.")
@_keep_options
@playing("frps", save=True)
def exchange(
    request: Request,
    mages: tuple[str, ...],
    scores: tuple[int, ...],
    swaps: tuple[str, ...],
    keep: tuple[list[str], ...],
    discard: tuple[list[str], ...],
) -> None:
    """Refresh two to four mages together. They swap unusable cards where both gain, and one joker hits them all.

    The odds are of a joker before any replacement.

    \b
    Examples:
      gamerunner frps exchange --magic 3 --magic 5 --odds
      gamerunner frps exchange Vera Odo --swap 7H:KS --save
    """
    play, kept, given_up = request.play(*mages), list(chain(*keep)), list(chain(*discard))
    play.run(deals.exchange(play.context, play.people(mages), swaps, kept, given_up, scores))


@click.command()
@click.option("--magic", "scores", required=True, multiple=True, type=MAGIC, help="Magical; once for each mage.")
@click.option("--jokers", type=click.IntRange(0, 2), help="In each deck.  [default: the campaign's, or 2]")
@options(specialist_option, setting_option, seed_option, count_option(help="How many deals."), printable_options)
def hand(
    scores: tuple[int, ...],
    jokers: int | None,
    specialist: str | None,
    setting: str | None,
    seed: str | None,
    count: int,
    form: str | None,
    out: Path | None,
    paper: str | None,
    save: bool,
) -> None:
    """Deal Basic FRPS magic, step by step. Several mages share the deck.

    \b
    Examples:
      gamerunner roll hand --magic 3
      gamerunner roll hand --magic 3 --magic 5 --jokers 1 --out hands.pdf
    """
    to, campaign = Delivery.of(count * len(scores), form, out, paper, save), Campaign.choose(setting, "frps")
    jokers = campaign.settings.ruleset("frps").rulings["jokers"] if jokers is None else jokers
    deliver(deals.new_hands(scores, specialist, jokers, seed_or_new(seed), count), campaign, to)


rolls = [hand]
