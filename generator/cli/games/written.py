"""`gamerunner test` and `gamerunner round`, for a game that is written as a note."""

from dataclasses import replace

import click

from generator.cli.games.play import Play, Request, party_option, playing
from generator.cli.games.sides import Sides, pairs, round_options, side_options
from generator.cli.options import options
from generator.problems import Misuse
from generator.systems import ANY
from generator.systems.actions import Action, for_everyone


@click.command("test")
@click.argument("who", required=False)
@click.argument("score", nargs=-1)
@click.option("--score", "value", type=int, metavar="N", help="A number to test, in place of someone's score.")
@click.option("--target", metavar="N", help="A number, or easy, fair or hard.  [default: fair]")
@click.option("--system", metavar="SYSTEM", help="The game, if it is not the campaign's.")
@party_option
@playing()
def test_command(
    request: Request,
    who: str | None,
    score: tuple[str, ...],
    value: int | None,
    target: str | None,
    system: str | None,
    whole_party: bool,
) -> None:
    """Roll a test in a game that is written as a note, or give its exact odds.

    \b
    Examples:
      gamerunner test Vera STR --target hard
      gamerunner test --party WIS
      gamerunner test --system d20 --score 14 --target 15 --odds
    """
    if who and (whole_party or (value is not None and not score)):
        score = (who, *score)  # With nobody to look up, the first word is the score's name.
        who = None
    play = replace(request, system=system or "").play(who)
    action, form = _action_of(play, "test"), {"score": " ".join(score), "value": value, "target": target}
    people = play.whole_party(who) if whole_party else [play.person(who) if who else None]
    moves = [action.prepare(play.context, form | {"who": person}) for person in people]
    play.run(for_everyone(moves) if whole_party else moves[0])


@click.command("round", cls=Sides)
@options(side_options, round_options)
@playing(save=True)
def round_command(
    request: Request,
    party: tuple[str, ...],
    against: tuple[str, ...],
    followers: bool,
    attacks: tuple[str, ...],
    yields: tuple[str, ...],
) -> None:
    """Fight one round in a game that is written as a note. With --save, everyone's wounds are kept for the next.

    \b
    Example:
      gamerunner round --against Ogre --attack Vera=Ogre --save
    """
    play, ours, theirs = request.fight(party, against)
    action, orders = _action_of(play, "round"), pairs(attacks, "--attack Vera=Ogre")
    play.run(action.function(play.context, ours, theirs, followers, orders, yields))


def _action_of(play: Play, name: str) -> Action:
    campaign = play.campaign
    if campaign.settings.games.note_of(campaign.system):
        if action := next((action for action in campaign.game.actions() if action.name == name), None):
            return action
        remedy = "add a line such as attack: {with: SCORE, damage: d4} to its note"
        raise Misuse(f"{campaign.game.title} has no rules for a round", remedy=remedy)
    if campaign.system == ANY:
        ours = "use --system d20, percentile or 2d6, or " * (name == "test")
        remedy = f"{ours}write your game's {name} in a note with kind: game"
        raise Misuse("no game's rules are known here", remedy=remedy)
    raise Misuse(f"{campaign.game.title} has commands of its own", remedy=f"see `gamerunner {campaign.system} --help`")
