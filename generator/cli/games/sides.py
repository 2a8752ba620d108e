"""The two sides of a fight, as any game's command line names them."""

from collections.abc import Iterable

import click

from generator.cli.options import options
from generator.problems import Misuse

followers_option = click.option("--followers", is_flag=True, help="Villains bring their followers.")
side_options = options(
    click.argument("party", nargs=-1, metavar="[WHO]..."),
    click.option("--against", multiple=True, required=True, metavar="WHO...", help="The foes."),
    followers_option,
)
round_options = options(
    click.option("--attack", "attacks", multiple=True, metavar="NAME=NAME", help="Who attacks whom."),
    click.option("--yields", multiple=True, metavar="NAME", help="This one has yielded or fled, and takes no part."),
)


class Sides(click.Command):
    """Every name that follows --against is a foe, so that `--against Villains/*.md` means what it says."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        for arg in args:
            after_foe = spelt_out[-2:-1] == ["--against"] or "".join(spelt_out[-1:]).startswith("--against=")
            spelt_out += ["--against", arg] if after_foe and not arg.startswith("-") else [arg]
        return super().parse_args(ctx, spelt_out)


def pairs(typed: Iterable[str], example: str) -> dict[str, str]:
    """Options of the form NAME=VALUE, by name."""
    found = {}
    for text in typed:
        name, _, value = map(str.strip, text.partition("="))
        if not name or not value or name in found:
            raise Misuse(f"'{text}' is not understood", remedy=f"write it like {example}, once for each fighter")
        found[name] = value
    return found
