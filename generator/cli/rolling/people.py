"""`gamerunner roll character`, `party`, `npc`, `villain` and `table`."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from generator.campaign.folder import Campaign
from generator.campaign.worlds import campaign_holding
from generator.cli.options import (
    count_option,
    echo_json,
    format_option,
    options,
    seed_option,
    seed_or_new,
    world_options,
)
from generator.cli.rolling.results import (
    Delivery,
    deliver,
    method_option,
    printable_options,
    save_folder,
    uneven_option,
    warn_of_system,
)
from generator.problems import Misuse, Problem, Refusal
from generator.rolls.people import roll_people, roll_table
from generator.systems.contract import PEOPLE, RANKS, THREATS, Complete
from generator.text.front_matter import read_front_matter
from generator.text.plain import plain


def read_pins(settings: Iterable[str]) -> dict[str, Any]:
    """`abilities.magical=3` as `{"abilities": {"magical": "3"}}`. Brackets and braces are read as in a note."""
    pins: dict[str, Any] = {}
    for setting in settings:
        target, equals, text = (part.strip() for part in setting.partition("="))
        name, _, part = target.partition(".")
        value: Any = text
        if not equals or not text or (part and not isinstance(pins.get(name.lower(), {}), dict)):
            raise Misuse(
                f"--set {setting} is not understood",
                remedy="write it like --set name=Vera or --set abilities.magical=3",
            )
        if text[0] + text[-1] in ("[]", "{}"):
            try:
                value = read_front_matter(f"---\nvalue: {text}\n---\n").fields["value"]
            except Refusal:
                raise Misuse(
                    f"--set {setting} is not understood", remedy="write [one, two] or {One: 3, Two: 2}"
                ) from None
        pins[name.lower()] = pins.get(name.lower(), {}) | {part: value} if part else value
    return pins


def world_and_party(
    setting: str | None, system: str | None, against: Sequence[str | Path]
) -> tuple[Campaign, list[Complete]]:
    """The campaign to roll in, and the characters named by `--against`. For choice, it is their own campaign."""
    if not against:
        return Campaign.choose(setting, system), []
    from generator.campaign.names import find_note
    from generator.cli.games.notes import load

    root = Path(setting) if setting and Path(setting).is_dir() else None
    files = [find_note(name, PEOPLE, root) for name in against]
    party, world = [load(file).record for file in files], setting or campaign_holding(files)
    if not system and not setting and not (world and Campaign(Path(world)).settings.system):
        system = party[0]["system"]
    campaign = Campaign.choose(world, system)
    for file, member in zip(files, party, strict=True):
        if member["system"] != campaign.system:
            theirs, ours = campaign.settings.games.named(member["system"]).title, campaign.game.title
            remedy = f"name only characters for {ours}, or choose a world for {theirs} with --setting"
            raise Refusal(Problem(f"{member['name']} is made for {theirs}, not {ours}", str(file), remedy=remedy))
    return campaign, party


class Order(NamedTuple):
    """What the options that all four commands share ask for."""

    setting: str | None
    system: str | None
    method: str
    pins: dict[str, Any]
    seed: str | None
    form: str | None
    out: Path | None
    paper: str | None
    save: bool

    def roll(
        self, kind: str, count: int, against: Sequence[str] = (), threat: str = "fair", uneven: bool = False
    ) -> None:
        delivery = Delivery.of(count, self.form, self.out, self.paper, self.save)
        campaign, party = world_and_party(self.setting, self.system, against)
        campaign.saves_to = save_folder(campaign) if self.save else None
        warn_of_system(campaign, self.system)
        seed = seed_or_new(self.seed)
        deliver(
            roll_people(campaign, kind, seed, count, self.method, self.pins, party, threat, uneven), campaign, delivery
        )


def _ordering(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the shared options, gathered into an `Order`, which it takes first."""

    @wraps(command)
    def gather(
        setting: str | None,
        system: str | None,
        method: str,
        pins: tuple[str, ...],
        seed: str | None,
        form: str | None,
        out: Path | None,
        paper: str | None,
        save: bool,
        **own: object,
    ) -> None:
        command(Order(setting, system, method.lower(), read_pins(pins), seed, form, out, paper, save), **own)

    pin_option = click.option(
        "--set", "pins", multiple=True, metavar="FIELD=VALUE", help="Pin a field, or a part of one."
    )
    return options(world_options, method_option, pin_option, seed_option, printable_options)(gather)


@click.command()
@options(_ordering, count_option())
def character(order: Order, count: int) -> None:
    """Roll a player character: scores, gear and a story.

    \b
    Examples:
      gamerunner roll character --setting mobhits --set name="Vera Kohl"
      gamerunner roll character --system frps --count 6 --out pregens.pdf
    """
    order.roll("character", count)


@click.command()
@options(_ordering, count_option(4, "How many members.  [default: 4]"), uneven_option)
@click.option("--players", "--size", type=click.IntRange(1, 100), help="The same as --count.")
def party(order: Order, players: int | None, count: int, uneven: bool) -> None:
    """Roll characters who differ but are fairly matched, each tied to another by a bond.

    \b
    Example:
      gamerunner roll party --setting sevenmarch --count 6 --out party.pdf
    """
    if (players or count) > 100:
        raise Misuse("a party is at most 100", remedy="use `roll character --count` for a crowd")
    order.roll("party", players or count, uneven=uneven)


@click.command()
@options(_ordering, count_option())
def npc(order: Order, count: int) -> None:
    """Roll a walk-on part, with a want and a voice.

    \b
    Example:
      gamerunner roll npc --setting mourning --set role=sexton
    """
    order.roll("npc", count)


@click.command()
@options(_ordering, count_option())
@click.option("--rank", type=click.Choice(RANKS, case_sensitive=False), help="[default: boss]")
@click.option("--against", multiple=True, metavar="WHO...", help="Tune the villain to these characters.")
@click.option("--threat", type=click.Choice(list(THREATS), case_sensitive=False), help="[default: fair]")
@click.argument("more", nargs=-1, metavar="")
def villain(
    order: Order, count: int, rank: str | None, against: tuple[str, ...], more: tuple[str, ...], threat: str | None
) -> None:
    """Roll a villain with a goal, a weakness, a lair and followers.

    \b
    Examples:
      gamerunner roll villain --setting mobhits --rank lieutenant
      gamerunner roll villain --against Characters/*.md --threat deadly
    """
    if (threat or more) and not against:
        raise Misuse("say whom the villain threatens, as in --against Characters/*.md")
    ranked = order._replace(pins=order.pins | {"rank": rank}) if rank else order
    ranked.roll("villain", count, against + more, threat or "fair")


@click.command()
@click.argument("name", nargs=-1, required=True)
@options(world_options, seed_option, count_option(), format_option())
@click.option("--distinct", is_flag=True, help="Draw without repeats.")
def table(
    name: tuple[str, ...],
    setting: str | None,
    system: str | None,
    seed: str | None,
    count: int,
    form: str | None,
    distinct: bool,
) -> None:
    """Roll on any list or table, named by its heading, its block id or NOTE#HEADING.

    \b
    Example:
      gamerunner roll table Rumours --setting gapnack --count 3 --distinct
    """
    campaign = Campaign.choose(setting, system) if setting or system else Campaign.around(Path.cwd())
    results = map(plain, roll_table(campaign, " ".join(name), seed_or_new(seed), count, distinct))
    if form == "json":
        echo_json([{"text": text} for text in results])
    else:
        click.echo("\n".join(results))
