"""`gamerunner roll character`, `party`, `npc`, `villain` and `table`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from generator.campaign.folder import Campaign, campaign_holding
from generator.cli.games.play import NOTE, load
from generator.cli.options import (
    count_option,
    echo_json,
    format_option,
    options,
    seed_option,
    seed_or_new,
    world_options,
)
from generator.cli.results import Delivery, deliver, printable_options, save_folder
from generator.problems import Misuse, Problem, Refusal
from generator.rolls.people import roll_people, roll_table
from generator.systems.contract import RANKS, THREATS, Record
from generator.text.front_matter import read_front_matter
from generator.text.plain import plain

_person_options = options(
    world_options,
    click.option("--method", default="", metavar="M", help="A way to create characters; see `gamerunner list`."),
    click.option("--set", "pins", multiple=True, metavar="FIELD=VALUE", help="Pin a field, or a part of one."),
    seed_option,
    printable_options,
)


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


def world_and_party(setting: str | None, system: str | None, against: Sequence[Path]) -> tuple[Campaign, list[Record]]:
    """The campaign to roll in, and the characters named by `--against`. For choice, it is their own campaign."""
    party, world = [load(file).record for file in against], setting or campaign_holding(against)
    if party and not system and not setting and not (world and Campaign(Path(world)).system):
        system = party[0]["system"]
    campaign = Campaign.choose(world, system)
    for file, member in zip(against, party, strict=True):
        if member["system"] != campaign.game.name:
            theirs, ours = campaign.settings.games.named(member["system"]).title, campaign.game.title
            remedy = f"name only characters for {ours}, or choose a world for {theirs} with --setting"
            raise Refusal(Problem(f"{member['name']} is made for {theirs}, not {ours}", str(file), remedy=remedy))
    return campaign, party


def _roll(
    kind: str,
    setting: str | None,
    system: str | None,
    method: str,
    pins: tuple[str, ...],
    seed: str | None,
    count: int,
    against: Sequence[Path] = (),
    threat: str = "fair",
    **delivery: Any,
) -> None:
    to = Delivery.of(count, **delivery)
    campaign, party = world_and_party(setting, system, against)
    campaign.saves_to = save_folder(campaign) if to.save else None
    people = roll_people(campaign, kind, seed_or_new(seed), count, method.lower(), read_pins(pins), party, threat)
    deliver(people, campaign, to)


@click.command()
@options(_person_options, count_option())
def character(**given: Any) -> None:
    """Roll a player character: scores, gear and a story.

    \b
    Examples:
      gamerunner roll character --setting mobhits --set name="Vera Kohl"
      gamerunner roll character --system frps --count 6 --out pregens.pdf
    """
    _roll("character", **given)


@click.command()
@options(_person_options, count_option(4, "How many members.  [default: 4]"))
@click.option("--players", "--size", type=click.IntRange(1, 100), help="The same as --count.")
def party(players: int | None, count: int, **given: Any) -> None:
    """Roll characters who differ, each tied to another by a bond.

    \b
    Example:
      gamerunner roll party --setting sevenmarch --count 6 --out party.pdf
    """
    if (players or count) > 100:
        raise Misuse("a party is at most 100", remedy="use `roll character --count` for a crowd")
    _roll("party", count=players or count, **given)


@click.command()
@options(_person_options, count_option())
def npc(**given: Any) -> None:
    """Roll a walk-on part, with a want and a voice.

    \b
    Example:
      gamerunner roll npc --setting mourning --set role=sexton
    """
    _roll("npc", **given)


@click.command()
@options(_person_options, count_option())
@click.option("--rank", type=click.Choice(RANKS, case_sensitive=False), help="[default: boss]")
@click.option("--against", multiple=True, type=NOTE, metavar="FILE...", help="Tune the villain to these characters.")
@click.option("--threat", type=click.Choice(list(THREATS), case_sensitive=False), help="[default: fair]")
@click.argument("more", nargs=-1, type=NOTE, metavar="")
def villain(
    rank: str | None, against: tuple[Path, ...], more: tuple[Path, ...], threat: str | None, **given: Any
) -> None:
    """Roll a villain with a goal, a weakness, a lair and followers.

    \b
    Examples:
      gamerunner roll villain --setting mobhits --rank lieutenant
      gamerunner roll villain --against Characters/*.md --threat deadly
    """
    if (threat or more) and not against:
        raise Misuse("say whom the villain threatens, as in --against Characters/*.md")
    given["pins"] += (f"rank={rank}",) if rank else ()
    _roll("villain", against=against + more, threat=threat or "fair", **given)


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
