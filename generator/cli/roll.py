"""`gamerunner roll`."""

from importlib import import_module

import click

from generator.chance.dice import roll_dice
from generator.cli.options import count_option, echo_json, format_option, options, seed_option, seed_or_new
from generator.problems import unknown


class _Things(click.Group):
    """Adds what is slow to import, and whatever a game's `commands` module lists in `rolls`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["character", "party", "npc", "villain", "adventure", "map", *self._from_games(), "table", "dice"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = self.commands.get(cmd_name)
        if not command and cmd_name in ("character", "npc", "villain", "party", "table"):
            command = getattr(import_module("generator.cli.rolling.people"), cmd_name)
        if not command and cmd_name == "adventure":
            command = import_module("generator.cli.rolling.adventure").adventure
        if not command and cmd_name == "map":
            command = import_module("generator.cli.rolling.map").roll_map
        command = command or self._from_games().get(cmd_name)
        if not command and not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(unknown("thing to roll:", cmd_name, self.list_commands(ctx)).message)
        return command

    def _from_games(self) -> dict[str, click.Command]:
        from generator.cli.games import command_modules

        rolls = [getattr(import_module(module), "rolls", ()) for module in command_modules().values()]
        return {command.name: command for commands in rolls for command in commands}


@click.group("roll", cls=_Things)
def roll_command() -> None:
    """Roll a character, a villain, an adventure, a table or dice.

    \b
    Example:
      gamerunner roll character --setting gapnack
    """


@roll_command.command()
@click.argument("expression", nargs=-1, required=True)
@options(seed_option, count_option(), format_option())
def dice(expression: tuple[str, ...], seed: str | None, count: int, form: str | None) -> None:
    """Roll dice, such as 2d4+2, d%, d66, 4dF, 4d6kh3 or 2d6*10.

    \b
    Example:
      gamerunner roll dice 2d4+2 --count 3
    """
    text = " ".join(expression)
    rolls = roll_dice(text, seed_or_new(seed), count)
    if form == "json":
        echo_json([{"total": total, "rolls": faces} for total, faces in rolls])
    else:
        click.echo("\n".join([f"{total}  ({text}: {str(faces)[1:-1]})" for total, faces in rolls]))
