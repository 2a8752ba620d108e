"""`gamerunner diy`."""

import click

from generator.systems.diy.commands.conflicts import conflict, fight
from generator.systems.diy.commands.runes import runes
from generator.systems.diy.commands.stones import stones


@click.group("diy", commands=[conflict, fight, stones, runes])
def group() -> None:
    """Play DIY RPG: conflicts, the hidden stones, and runes.

    \b
    Example:
      gamerunner diy conflict --die d8 --bonus 1 --against d6+1
    """
