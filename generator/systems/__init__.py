"""The games. Each folder here is one, and its `GAME` keeps the contract in `contract.py`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from generator.problems import Misuse, unknown
from generator.systems.contract import Game


def game_folders() -> dict[str, Path]:
    return {found.parent.name: found.parent for root in __path__ for found in sorted(Path(root).glob("*/__init__.py"))}


@cache
def game_names() -> tuple[str, ...]:
    return tuple(game_folders())


@cache
def game_named(name: str) -> Game:
    if name.lower() not in game_names():
        raise Misuse(unknown("system", name, game_names()))
    game: Game = import_module(f"{__name__}.{name.lower()}").GAME
    return game
