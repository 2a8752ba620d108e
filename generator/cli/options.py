"""Options and habits that many commands share."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from generator import limits
from generator.chance.seeds import new_seed
from generator.problems import Problem

FOLDER = click.Path(file_okay=False, path_type=Path)
_MOST_WARNINGS = 12
_ABOUT_SECRETS = (
    "near-miss",
    "secret-marker",
    "unknown-character",
    "overruled",
    "hidden-name",
    "hidden-file",
    "withheld-field",
)
F = TypeVar("F", bound=Callable[..., Any])


def options(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _within_limit(ctx: click.Context, param: click.Parameter, count: int | None) -> int | None:
    if count is not None and not 1 <= count <= limits.COUNT:
        raise click.BadParameter(f"the limit is {limits.COUNT:,}, and the least is 1")
    return count


def count_option(default: int = 1, help: str = "How many to roll.") -> Callable[[F], F]:
    return click.option("--count", type=int, default=default, callback=_within_limit, metavar="N", help=help)


def format_option(*more: str) -> Callable[[F], F]:
    choice = click.Choice(["text", "json", *more], case_sensitive=False)
    return click.option("--format", "form", type=choice, help="How to show the result.  [default: text]")


seed_option = click.option("--seed", metavar="TEXT", help="Any text. The same seed gives the same result.")
paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="[default: the campaign's, or a4]",
)
setting_option = click.option("--setting", metavar="NAME|DIR", help="A bundled setting, or a campaign folder.")
system_option = click.option("--system", metavar="SYSTEM", help="A game; alone, it stands for its first setting.")
world_options = options(setting_option, system_option)


def seed_or_new(seed: str | None) -> str:
    """A new seed is shown on standard error, so that the roll can be made again."""
    if seed is None:
        seed = new_seed()
        tell(f"Seed: {seed}")
    return seed


def tell(message: object) -> None:
    """Standard output carries only the result. Everything else goes here."""
    click.echo(message, err=True)


def report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.secho(str(problem), err=True, fg="yellow" if problem.warning else "red")


def echo_json(result: list[Any] | dict[str, Any]) -> None:
    """A long array is written without indents, which is several times quicker."""
    click.echo(json.dumps(result, ensure_ascii=False, indent=2 if len(result) <= 100 else None))


def report_briefly(problems: list[Problem]) -> None:
    """Every error, after the warnings. Where those are many, they are summed up by kind, with secrets first."""
    kinds: dict[str, list[Problem]] = {}
    for problem in (problem for problem in problems if problem.warning):
        kinds.setdefault(problem.code, []).append(problem)
    is_short = sum(map(len, kinds.values())) <= _MOST_WARNINGS
    for code in sorted(kinds, key=lambda code: (code not in _ABOUT_SECRETS, code == "missing-note", -len(kinds[code]))):
        most = _MOST_WARNINGS if is_short else 3 if code in _ABOUT_SECRETS else 1
        if code == "missing-note" and not is_short:
            tell(f"Links to notes that are not written yet: {len(kinds[code]):,}. They are shown as plain text.")
            continue
        report(kinds[code][:most])
        if len(kinds[code]) > most:
            tell(f"  …and {len(kinds[code]) - most:,} more of this kind.")
    if not is_short:
        tell("`gamerunner check` lists every warning.")
    report(problem for problem in problems if not problem.warning)


def shown(path: Path) -> Path:
    """A path as it is best typed from here."""
    path, here = path.resolve(), Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path
