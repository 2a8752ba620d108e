"""What the games' own commands share: the rules in force, characters from files, outcomes, and `--save`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import click

from generator.campaign.folder import Campaign, campaign_holding
from generator.campaign.saved import record_of
from generator.chance.seeds import Stream
from generator.cli.options import (
    count_option,
    echo_json,
    format_option,
    options,
    seed_option,
    seed_or_new,
    setting_option,
    tell,
)
from generator.files import missing
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.systems.contract import Record, Ruleset, Rulings
from generator.text.edits import edited_fields, write_all
from generator.words import percent, ratio

NOTE = click.Path(dir_okay=False, path_type=Path)
rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="SWITCH[=VALUE]", help="Set a switch, for this command only."
)
action_options = options(
    setting_option,
    rule_option,
    click.option("--odds", is_flag=True, help="Give the chance, and roll nothing."),
    seed_option,
    count_option(),
    format_option(),
)
save_option = click.option("--save", is_flag=True, help="Write the outcome to the notes.")


class Read(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """An option that is read as the same value would be in a note."""

    def __init__(self, name: str, read: Callable[[Any], Any]) -> None:
        self.name, self._read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value)
        except Refusal as refusal:
            self.fail(str(refusal), param, ctx)


class Saved(NamedTuple):
    file: Path
    record: Record


class Outcome(NamedTuple):
    """`told` is what a GM would say, `data` goes into JSON, and `changes` is what `--save` writes to each note."""

    told: str
    data: dict[str, Any]
    changes: Mapping[Path, Record] = {}


def campaign_for(system: str, files: Iterable[Path], given: Mapping[str, Any]) -> Campaign:
    """Whose rulings and tables apply: `--setting`, the first file's campaign, ours, or the game's first setting.

    Its rulings are amended by `--rule`, and by any option in `given` that has the name of a switch.
    """
    home = None if given["setting"] else campaign_holding(files)
    campaign = Campaign(home, system) if home else Campaign.choose(given["setting"], system)
    switches, rulings = campaign.settings.games.named(system).switches, dict(campaign.settings.rulings)
    for rule in given.get("rules", ()):
        name, _, value = rule.partition("=")
        if (name := name.strip().replace("-", "_")) not in switches:
            raise Misuse(unknown("switch", name, switches))
        try:
            rulings[name] = switches[name].read(value or "true")
        except Refusal as refusal:
            raise Misuse(f"--rule {name}: {refusal}") from None
    rulings |= {name: given[name] for name in switches if given.get(name) is not None}
    campaign.settings = replace(campaign.settings, rulings=rulings)
    return campaign


def load(file: Path, system: str = "", world: Campaign | None = None) -> Saved:
    """A saved roll, complete, and of that game if one is named. `world` stands in for the note's own campaign."""
    if not file.is_file():
        raise missing(file)
    home = Campaign.around(file)
    world = world or home
    try:
        note = home.note_in(file)
        record = record_of(note, replace(home.settings, rulings=world.settings.rulings))
    except Refusal as refusal:
        raise Refusal(*(problem._replace(path=str(file)) for problem in refusal.problems)) from None
    if record is None:
        fault = "this is not a saved character"
        remedy = f"give it kind: character and system: {system or 'ferpg'}"
        raise Refusal(Problem(fault, str(file), 1, remedy=remedy))
    if system and record["system"] != system:
        theirs, ours = home.settings.games.named(record["system"]).title, home.settings.games.named(system).title
        fault = f"{record['name']} is made for {theirs}, not {ours}"
        remedy = f"use `gamerunner {record['system']}`"
        raise Refusal(Problem(fault, str(file), note.lines.get("system", 1), remedy=remedy))
    return Saved(file, world.looked_up(record))


@dataclass(frozen=True)
class Play:
    """One action: the rules in force, and what `action_options` ask for. Each game's subclass names its `system`."""

    system: ClassVar[str]
    campaign: Campaign
    ruleset: Ruleset
    odds: bool
    seed: str | None
    count: int
    form: str | None
    save: bool

    @classmethod
    def of(cls, files: Iterable[Path | None], given: Mapping[str, Any]) -> Self:
        notes, save = [file for file in files if file], given.get("save", False)
        if save and given["odds"]:
            raise Misuse("--odds rolls nothing, so there is nothing to save", remedy="leave out one or the other")
        if save and not notes:
            raise Misuse("--save writes to a character's note", remedy="name one, or leave out --save")
        if save and given["count"] > 1:
            raise Misuse("--save writes one outcome", remedy="leave out --count")
        campaign = campaign_for(cls.system, notes, given)
        ruleset = campaign.settings.ruleset(cls.system)
        return cls(campaign, ruleset, given["odds"], given["seed"], given["count"], given["form"], save)

    @property
    def rulings(self) -> Rulings:
        return self.ruleset.rulings

    def record(self, file: Path) -> Record:
        return load(file, self.system, self.campaign).record

    def roll(self, resolve: Callable[[Stream], Outcome]) -> None:
        """Roll the action `count` times, each from the same start."""
        stream = Stream(seed_or_new(self.seed), "action")
        self._show([resolve(stream) for _ in range(self.count)])

    def declare(self, outcome: Outcome) -> None:
        """For an action that needs no dice, and so no seed."""
        self._show([outcome] * self.count)

    def _show(self, outcomes: list[Outcome]) -> None:
        if self.save:
            changed = {file: edited_fields(file, new) for file, new in outcomes[0].changes.items() if new}
            write_all(changed)
            for file in changed:
                tell(f"Saved {file}")
        if self.form == "json":
            echo_json([outcome.data | {"text": outcome.told} for outcome in outcomes])
        else:
            click.echo("\n".join(outcome.told for outcome in outcomes))

    def show_odds(self, told: str, chance: Fraction, margin: float = 0, **data: Any) -> None:
        if self.form == "json":
            echo_json({"chance": ratio(chance), "margin": margin, **data, "text": told})
        else:
            click.echo(told)

    def show_chance(self, question: str, chance: Fraction, more: str = "", **data: Any) -> None:
        self.show_odds(f"{question}: {percent(chance)} ({chance}){more}.", chance, **data)

    def settle(
        self, resolve: Callable[[Stream], Outcome], question: str, chance: Fraction, more: str = "", **data: Any
    ) -> None:
        """Roll the action or, with `--odds`, give its chance."""
        if self.odds:
            self.show_chance(question, chance, more, **data)
        else:
            self.roll(resolve)
