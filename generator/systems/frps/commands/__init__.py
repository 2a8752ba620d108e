"""`gamerunner frps`, and `gamerunner roll hand`."""

import click

from generator.systems.frps.commands import deals, fight, heal, magic, test

rolls = [deals.hand]


@click.group(
    "frps", commands=[test.test, fight.fight, magic.cast, heal.heal, magic.ward, deals.refresh_command, deals.exchange]
)
def group() -> None:
    """Play Basic FRPS: tests, fights, spells and hands, with their odds.

    \b
    Example:
      gamerunner frps test --ability 3 --rating 4
    """
