"""Where `gamerunner roll` looks for `roll hand`."""

from generator.cli.games.frps import group
from generator.systems.frps.commands.deals import rolls

__all__ = ["group", "rolls"]
