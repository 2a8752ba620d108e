"""What the games' commands share: their options, the rules in force, and showing an action's odds or outcome."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, overload

import click

from generator.campaign.folder import Campaign
from generator.campaign.names import find_notes
from generator.campaign.saved import stored_of
from generator.campaign.worlds import campaign_holding
from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.cli.games.notes import load, neighbours, save_changes
from generator.cli.options import (
    count_option,
    echo_json,
    format_option,
    options,
    seed_option,
    seed_or_new,
    setting_option,
    shown,
    tell,
)
from generator.problems import Misuse, Refusal, unknown
from generator.systems import Games
from generator.systems.actions import Move, Person
from generator.systems.contract import PEOPLE, Context
from generator.words import ratio

#: People from their notes, and any numbers as they were typed.
Side = Sequence[Person | str]
_SWITCHES = f"{__name__}.switches"
rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="SWITCH[=VALUE]", help="Set a switch, for this command only."
)
save_option = click.option("--save", is_flag=True, help="Write the outcome to the notes.")
party_option = click.option("--party", "whole_party", is_flag=True, help="Everyone in the party takes the test.")
who_argument = click.argument("who", required=False)


class Read(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """An option that is read as the same value would be in a note."""

    def __init__(self, name: str, read: Callable[[Any], Any]) -> None:
        self.name, self._read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(value)
        except Refusal as refusal:
            self.fail(str(refusal), param, ctx)


def switch_option(flags: str, switch: str, help: str, type: object = None) -> Callable[[Any], Any]:
    """An option that sets one of the game's switches, as --rule does."""

    def remember(ctx: click.Context, param: click.Parameter, value: object) -> None:
        if value is not None:
            ctx.meta.setdefault(_SWITCHES, {})[switch] = value

    return click.option(flags, switch, default=None, type=type, help=help, callback=remember, expose_value=False)


def playing(system: str = "", save: bool = False) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the options of every action, gathered into a `Request`, which it takes first."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def gather(
            setting: str | None,
            rules: tuple[str, ...],
            odds: bool,
            seed: str | None,
            count: int,
            form: str | None,
            save: bool = False,
            **own: object,
        ) -> None:
            switches = click.get_current_context().meta.get(_SWITCHES, {})
            command(Request(system, setting, rules, switches, odds, seed, count, form, save), **own)

        odds_option = click.option("--odds", is_flag=True, help="Give the chance, and roll nothing.")
        shared = [setting_option, rule_option, odds_option, seed_option, count_option(), format_option()]
        return options(*shared, *([save_option] if save else []))(gather)

    return decorate


@dataclass(frozen=True)
class Request:
    """How an action is asked for. With no `system`, the game is that of the first note, or else the campaign's."""

    system: str = ""
    setting: str | None = None
    rules: Sequence[str] = ()
    switches: Mapping[str, object] = field(default_factory=dict)
    odds: bool = False
    seed: str | None = None
    count: int = 1
    form: str | None = None
    save: bool = False

    def play(self, *named: str | Path | None) -> "Play":
        """Finds the notes with these names or paths, and the campaign whose rules apply to them."""
        if self.save and self.odds:
            raise Misuse("--odds rolls nothing, so there is nothing to save", remedy="leave out one or the other")
        if self.save and self.count > 1:
            raise Misuse("--save writes one outcome", remedy="leave out --count")
        typed = [str(name) for name in named if name]
        kinds = (*PEOPLE, *(Games().named(self.system).kinds if self.system else ()))
        root = Path(self.setting) if self.setting and Path(self.setting).is_dir() else None
        files = find_notes(typed, kinds, root)
        spelling = {file.resolve(): file for file in reversed(files)}  # A note that is named twice has one path.
        found = {name: spelling[file.resolve()] for name, file in zip(typed, files, strict=True)}
        return Play(self, self._campaign(files), found)

    def fight(
        self, party: Sequence[str], against: Sequence[str], is_numbers: Callable[[str], object] = lambda typed: False
    ) -> tuple["Play", Side, Side]:
        """With both sides of a fight. Where nobody is named for ours, it is the whole party."""
        play = self.play(*(name for name in (*party, *against) if not is_numbers(name)))
        return play, play.side(party) or play.party(), play.side(against)

    def _campaign(self, files: Sequence[Path]) -> Campaign:
        """That of `--setting`, of the first note, of this folder, or else the game's first setting."""
        system = self.system or (load(files[0]).record["system"] if files else "")
        home = None if self.setting else campaign_holding(files)
        campaign = Campaign(home, system) if home else Campaign.choose(self.setting, system)
        switches, rulings = campaign.game.switches, dict(campaign.settings.rulings)
        for rule in self.rules:
            name, _, value = rule.partition("=")
            if (name := name.strip().replace("-", "_")) not in switches:
                raise Misuse(unknown("switch", name, switches))
            try:
                rulings[name] = switches[name].read(value or "true")
            except Refusal as refusal:
                raise Misuse(*refusal.in_field(f"--rule {name}").problems) from None
        campaign.settings = replace(campaign.settings, rulings=rulings | dict(self.switches))
        return campaign


@dataclass
class Play:
    """One command's campaign, and the files of the people that it names."""

    request: Request
    campaign: Campaign
    files: dict[str, Path]

    @cached_property
    def context(self) -> Context:
        """Tables and other people's notes are read only if the action asks for them."""
        system, settings = self.campaign.system, self.campaign.settings
        tables = Tables((), lambda: self.campaign.tables)
        return Context(
            tables, settings.ruleset(system), lambda: neighbours(self.files.values(), system), settings.magic
        )

    @overload
    def person(self, named: str) -> Person: ...
    @overload
    def person(self, named: None) -> None: ...
    def person(self, named: str | None) -> Person | None:
        return load(self.files[named], self.campaign.system, self.campaign) if named else None

    def people(self, named: Iterable[str]) -> list[Person]:
        return [self.person(name) for name in named]

    def side(self, named: Iterable[str]) -> list[Person | str]:
        """People from their notes, and any numbers as they were typed."""
        return [self.person(name) if name in self.files else name for name in named]

    def characters(self) -> Iterator[Person]:
        """The campaign's characters. They are read afresh, so that a faulty note is reported and not left out."""
        campaign = self.campaign
        for note in campaign.notes("character") if not campaign.bundled else ():
            if (stored := stored_of(note, campaign.settings)) and stored["system"] == campaign.system:
                file = shown(campaign.root / note.path)
                self.files[str(file)] = file
                yield self.person(str(file))

    def party(self) -> list[Person]:
        """The campaign's characters who are still in the story, apart from any that the command names as foes."""
        named, is_out = {file.resolve() for file in self.files.values()}, self.campaign.game.is_out
        party = [one for one in self.characters() if not is_out(one.record) and Path(one.note).resolve() not in named]
        if not party:
            raise Misuse("there are no living characters here", remedy="name someone, or run this inside a campaign")
        return party

    def whole_party(self, who: str | None = None) -> list[Person]:
        """The party, for `--party`, with which nobody else may be named to take the test."""
        if who:
            raise Misuse("--party tests everyone", remedy="leave out the name")
        return self.party()

    def run(self, move: Move) -> None:
        """Shows the move's odds, or else rolls it `count` times from the same start, and saves it if asked."""
        request = self.request
        if request.save and not self.files:
            raise Misuse("--save writes to a character's note", remedy="name one, or leave out --save")
        for remark in move.remarks:
            tell(remark)
        if request.odds:
            odds = move.odds(request.seed)
            self._show(odds.told, {"chance": ratio(odds.chance), "margin": odds.margin, **odds.data, "text": odds.told})
            return
        stream = Stream(seed_or_new(request.seed) if move.random else "", "action")
        outcomes = [move.roll(stream) for _ in range(request.count)]
        if request.save:
            save_changes(outcomes[0].changes)
        told = "\n".join(outcome.told for outcome in outcomes)
        self._show(told, [{**outcome.data, "text": outcome.told} for outcome in outcomes])

    def _show(self, told: str, data: list[Any] | dict[str, Any]) -> None:
        if self.request.form == "json":
            echo_json(data)
        else:
            click.echo(told)
