"""The games' commands. Each finds the people that were named, calls one of the game's actions, and shows the result."""

from importlib.util import find_spec

from generator.systems import game_folders


def command_modules() -> dict[str, str]:
    """For each game that has commands, the module with its Click `group` and any `rolls` for `gamerunner roll`.

    A game that is added from outside keeps them in its own folder, in a module called `commands`.
    """
    places = {name: (f"{__name__}.{name}", f"generator.systems.{name}.commands") for name in game_folders()}
    found = {name: next(filter(find_spec, modules), "") for name, modules in places.items()}
    return {name: module for name, module in found.items() if module}
