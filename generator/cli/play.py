"""What the games' own commands share: characters from files, outcomes, and `--save`."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import click

from generator.campaign.edits import edited_fields, write_all
from generator.campaign.folder import Campaign, enclosing_campaign
from generator.campaign.saved import record_of
from generator.chance.seeds import Stream
from generator.cli.options import (
    count_option,
    echo_json,
    format_option,
    options,
    seed_option,
    seed_or_new,
    tell,
)
from generator.problems import Misuse, Problem, Refusal
from generator.systems import game_named
from generator.systems.contract import Record

NOTE = click.Path(dir_okay=False, path_type=Path)
action_options = options(
    click.option("--odds", is_flag=True, help="Give the chance, and roll nothing."),
    seed_option,
    count_option(),
    format_option(),
)
save_option = click.option("--save", is_flag=True, help="Write the outcome to the notes.")


class Sides(click.Command):
    """Every name that follows --against is a foe, so that `--against Villains/*.md` means what it says."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        for arg in args:
            after_foe = spelt_out[-2:-1] == ["--against"] or "".join(spelt_out[-1:]).startswith("--against=")
            spelt_out += ["--against", arg] if after_foe and not arg.startswith("-") else [arg]
        return super().parse_args(ctx, spelt_out)


class Saved(NamedTuple):
    file: Path
    record: Record


class Outcome(NamedTuple):
    """`told` is what a GM would say, `data` goes into JSON, and `changes` is what `--save` writes to each note."""

    told: str
    data: dict[str, Any]
    changes: Mapping[Path, Record] = {}


def campaign_for(system: str, files: Iterable[Path] = (), setting: str | None = None) -> Campaign:
    """Whose rulings and tables apply: `--setting`, the first file's campaign, ours, or the game's first setting."""
    if not setting:
        for file in files:
            if root := enclosing_campaign(file.parent):
                return Campaign(root, system)
    return Campaign.choose(setting, system)


def load(file: Path, system: str = "") -> Saved:
    """A saved roll, complete, and of that game if one is named."""
    if not file.is_file():
        raise Refusal(Problem("there is no such note; check the path", str(file)))
    campaign = Campaign.around(file)
    try:
        note = campaign.note(campaign.path_of(file))
        record = record_of(note, campaign.settings)
    except Refusal as refusal:
        raise Refusal(*(problem._replace(path=str(file)) for problem in refusal.problems)) from None
    if record is None:
        message = f"this is not a saved character; give it kind: character and system: {system or 'ferpg'}"
        raise Refusal(Problem(message, str(file), 1))
    if system and record["system"] != system:
        theirs, ours = game_named(record["system"]).title, game_named(system).title
        message = f"{record['name']} is made for {theirs}, not {ours}; use `gamerunner {record['system']}`"
        raise Refusal(Problem(message, str(file), note.lines.get("system", 1)))
    return Saved(file, record)


def act(
    resolve: Callable[[Stream], Outcome], seed: str | None, count: int, form: str | None, save: bool = False
) -> None:
    """Roll an action `count` times, each from the same start, and show what happened."""
    if save and count > 1:
        raise Misuse("--save writes one outcome; leave out --count")
    stream = Stream(seed_or_new(seed), "action")
    outcomes = [resolve(stream) for _ in range(count)]
    if save:
        changed = {file: edited_fields(file, new) for file, new in outcomes[0].changes.items() if new}
        write_all(changed)
        for file in changed:
            tell(f"Saved {file}")
    if form == "json":
        echo_json([outcome.data | {"text": outcome.told} for outcome in outcomes])
    else:
        click.echo("\n".join(outcome.told for outcome in outcomes))


def show_odds(told: str, chance: Fraction, form: str | None, margin: float = 0, **more: Any) -> None:
    if form == "json":
        echo_json({"chance": f"{chance.numerator}/{chance.denominator}", "margin": margin, **more, "text": told})
    else:
        click.echo(told)
