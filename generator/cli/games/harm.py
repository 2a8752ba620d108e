"""`gamerunner hurt` and `gamerunner heal`, for any game."""

import click

from generator.cli.games.play import Read, Request, save_option
from generator.cli.options import format_option, options, setting_option, tell
from generator.problems import Misuse
from generator.systems import harm

_AMOUNT = Read("n", harm.read_amount)
_shared_options = options(
    click.argument("who"),
    click.argument("amount", type=_AMOUNT, required=False, metavar="[N]"),
    click.option("--track", default="", metavar="NAME", help="What changes, if not the usual: sanity, for example."),
    click.option("--follower", type=_AMOUNT, help="Not WHO, but their follower with this number."),
    setting_option,
    format_option(),
    save_option,
)


@click.command("hurt")
@_shared_options
def hurt_command(
    who: str, amount: int | None, track: str, follower: int | None, setting: str | None, form: str | None, save: bool
) -> None:
    """Hurt someone by N hit points, wounds or stones, as their game counts harm. N is 1 unless you give it.

    \b
    Examples:
      gamerunner hurt Jack 3 --save
      gamerunner hurt Don 4 --follower 2 --save
    """
    play = Request(setting=setting, form=form, save=save).play(who)
    play.run(harm.hurt(play.context, play.person(who), amount or 1, track, follower))
    _remind(save)


@click.command("heal")
@_shared_options
@click.option("--fully", is_flag=True, help="Heal everything.")
def heal_command(
    who: str,
    amount: int | None,
    track: str,
    follower: int | None,
    setting: str | None,
    form: str | None,
    save: bool,
    fully: bool,
) -> None:
    """Heal someone by N hit points, wounds or stones, with no roll. N is 1 unless you give it.

    \b
    Examples:
      gamerunner heal Jack 2 --save
      gamerunner heal Vera --fully --track sanity --save
    """
    if fully and amount:
        raise Misuse("--fully heals everything", remedy="leave out the number")
    play = Request(setting=setting, form=form, save=save).play(who)
    play.run(harm.heal(play.context, play.person(who), amount or 1, track, follower, fully))
    _remind(save)


def _remind(saved: bool) -> None:
    if not saved:
        tell("Nothing is saved without --save.")
