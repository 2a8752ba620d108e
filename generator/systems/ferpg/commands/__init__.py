"""`gamerunner ferpg`."""

import click

from generator.systems.ferpg.commands import actions, between, fight


@click.group(
    "ferpg",
    commands=[actions.test, actions.attack, fight.fight, actions.rescue, between.improve, between.rest, actions.spell],
)
def group() -> None:
    """Play FERpg: tests, fights, spells and improvement, with their odds.

    \b
    Example:
      gamerunner ferpg test --score 7
    """
