"""`gamerunner roll hand`."""

from generator.cli.games.frps import rolls

__all__ = ["rolls"]
