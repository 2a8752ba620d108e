"""The `gamerunner` command. Each subcommand is imported only when it is run, to keep a roll quick."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from generator.problems import Misuse, Refusal, problems_of, unknown

_COMMANDS = {
    "kit": "start",
    "new": "start",
    "init": "init",
    "list": "start",
    "roll": "roll",
    "reroll": "reroll",
    "test": "games.written",
    "round": "games.written",
    "hurt": "games.harm",
    "heal": "games.harm",
    "print": "printing",
    "build": "site",
    "serve": "serve",
    "check": "site",
    "changes": "site",
    "prep": "week",
    "reveal": "week",
    "close": "week",
    "export": "export",
}


def _game_commands() -> dict[str, str]:
    from generator.cli.games import command_modules

    return command_modules()


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS, *_game_commands()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _COMMANDS:
            command = getattr(import_module(f"{__name__}.{_COMMANDS[cmd_name]}"), f"{cmd_name}_command")
        elif cmd_name in _game_commands():
            command = import_module(_game_commands()[cmd_name]).group
        elif not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(unknown("command", cmd_name, self.list_commands(ctx)).message)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except (Refusal, OSError) as error:
            click.echo("\n".join(map(str, problems_of(error))), err=True)
            ctx.exit(2 if isinstance(error, Misuse) else 1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="gamerunner")
def gamerunner() -> None:
    """Roll a game night, print it like a book, and publish your notes without their secrets.

    \b
    Example:
      gamerunner kit mobhits --players 5
    """


def with_globs_expanded(arguments: list[str]) -> list[str]:
    """Does what a Windows shell leaves undone. Click would expand `%NAME%` too, and so turn `%%secret%%` public."""
    from glob import glob

    return [found for argument in arguments for found in sorted(glob(argument, recursive=True)) or [argument]]


def main() -> None:
    gc.set_threshold(50_000, 3, 3)  # A short command then ends before the collector has run.
    atexit.register(gc.freeze)  # The collector's last pass would free only what the exit frees anyway.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to a code page.
    arguments = sys.argv[1:]
    gamerunner(with_globs_expanded(arguments) if sys.platform == "win32" else arguments, prog_name="gamerunner")
