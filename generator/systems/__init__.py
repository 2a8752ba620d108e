"""The games. Each folder here is one, and its `GAME` keeps the contract in `contract.py`."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from generator.problems import Misuse, unknown
from generator.systems.contract import Game


@cache
def game_folders() -> dict[str, Path]:
    """The games that are written in Python, by name."""
    return {found.parent.name: found.parent for root in __path__ for found in sorted(Path(root).glob("*/__init__.py"))}


@dataclass(frozen=True)
class Games:
    """The games that one campaign can play. Each is imported only when it is asked for."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(game_folders())

    def named(self, name: str) -> Game:
        if name.lower() not in self.names:
            raise Misuse(unknown("system", name, self.names))
        game: Game = import_module(f"{__name__}.{name.lower()}").GAME
        return game
