"""The two sides of a fight, as any game's command line names them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from pathlib import Path

import click

from generator.cli.options import options, tell
from generator.people.records import follower_of
from generator.problems import Misuse, unknown
from generator.systems.contract import Record, Ruleset
from generator.words import capital, fold

MOST_A_SIDE = 100
followers_option = click.option("--followers", is_flag=True, help="Villains bring their followers.")
side_options = options(
    click.argument("party", nargs=-1, required=True, metavar="FILE..."),
    click.option("--against", multiple=True, required=True, metavar="FILE...", help="The foes."),
    followers_option,
)


class Sides(click.Command):
    """Every name that follows --against is a foe, so that `--against Villains/*.md` means what it says."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        for arg in args:
            after_foe = spelt_out[-2:-1] == ["--against"] or "".join(spelt_out[-1:]).startswith("--against=")
            spelt_out += ["--against", arg] if after_foe and not arg.startswith("-") else [arg]
        return super().parse_args(ctx, spelt_out)


def followers_of(villain: Record, ruleset: Ruleset) -> list[Record]:
    """A record for each follower."""
    if follower := follower_of(villain, ruleset):
        count: int = villain["followers"]["count"]
        return [follower | {"name": capital(follower["name"])}] * count
    if villain.get("followers"):
        tell(f"The followers of {villain['name']} have no scores of their own, and take no part.")
    return []


def check_size(side: Sized) -> None:
    if len(side) > MOST_A_SIDE:
        raise Misuse(f"that is past the limit of {MOST_A_SIDE} to a side", remedy="split the battle")


def told_apart(fighters: Sequence[tuple[str, Path | None]]) -> Iterator[tuple[str, Path | None]]:
    """Namesakes are numbered. A note that is named twice stands for a type, so nothing is saved to it."""
    names = Counter(name for name, _ in fighters)
    files = Counter(file.resolve() for _, file in fighters if file)
    seen: Counter[str] = Counter()
    for name, file in fighters:
        seen[name] += 1
        yield f"{name} {seen[name]}" if names[name] > 1 else name, file if file and files[file.resolve()] == 1 else None


def is_called(name: str, called: str) -> bool:
    """A name is given in full, or by its first words."""
    return f"{fold(name)} ".startswith(f"{fold(called)} ")


def fighters_called(wanted: Iterable[str], names: Sequence[str]) -> set[str]:
    chosen = set()
    for called in wanted:
        if not (found := {name for name in names if is_called(name, called)}):
            raise Misuse(unknown("fighter", called, names))
        chosen |= found
    return chosen
