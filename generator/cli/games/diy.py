"""`gamerunner diy`."""

from collections.abc import Sequence

import click

from generator.chance.seeds import Stream
from generator.cli.games.diy_runes import runes
from generator.cli.games.notes import save_changes
from generator.cli.games.play import (
    Play,
    Request,
    Side,
    party_option,
    playing,
    rule_option,
    save_option,
    switch_option,
    who_argument,
)
from generator.cli.games.sides import Sides, followers_option, pairs, round_options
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
from generator.cli.terminal import show
from generator.problems import Misuse
from generator.systems.actions import for_everyone
from generator.systems.diy.actions import conflicts, fight, stones
from generator.systems.diy.actions.opponents import MOST_BONUS, is_someone
from generator.systems.diy.rules import COLOURS, STONES, TIES
from generator.systems.diy.sheets import stones_sheet

_against_options = options(
    click.option(
        "--against",
        multiple=True,
        required=True,
        metavar="DIE|TARGET|WHO",
        help="An opponent: d6+1, 4.5, easy, fair, hard or a name. Repeat it for several.",
    ),
    followers_option,
    switch_option("--cost", "failure_cost", "Stones lost by a failure.  [default: 1]", click.IntRange(0, STONES)),
    switch_option("--ties", "ties", "[default: the campaign's, or fail]", click.Choice(TIES, case_sensitive=False)),
)
_members_argument = click.argument("members", nargs=-1, metavar="[WHO|DIE]...")


@click.group("diy", commands=[runes])
def group() -> None:
    """Play DIY RPG: conflicts, the hidden stones, and runes.

    \b
    Example:
      gamerunner diy conflict --die d8 --bonus 1 --against d6+1
    """


def _sides(request: Request, ours: Sequence[str], theirs: Sequence[str]) -> tuple[Play, Side, Side]:
    if request.save and ours and not any(map(is_someone, ours)):
        raise Misuse("--save writes lost stones to a character's note", remedy="name one, or leave out --save")
    return request.fight(ours, theirs, lambda typed: not is_someone(typed))


@group.command()
@who_argument
@party_option
@click.option("--die", metavar="DIE", help="The player's die, in place of a note: d8.")
@click.option("--stat", default="physical_power", show_default=True, help="The stat that is rolled.")
@click.option("--resist", metavar="STAT", help="The stat that opponents' notes resist with.  [default: the same]")
@click.option("--with", "helps", multiple=True, metavar="NAME", help="An item or trait that helps: +1.")
@click.option("--despite", "hinders", multiple=True, metavar="NAME", help="An item or trait that hinders: -1.")
@click.option("--bonus", type=click.IntRange(-MOST_BONUS, MOST_BONUS), default=0, help="Any other bonus.")
@click.option("--action", default="", help="What the character does.")
@click.option("--aim", default="", help="What they hope to gain by it.")
@click.option(
    "--stones",
    "colour",
    type=click.Choice(list(COLOURS.values()), case_sensitive=False),
    help="Which a failure costs.  [default: black for a physical stat, white for a mental one]",
)
@_against_options
@playing("diy", save=True)
def conflict(
    request: Request,
    who: str | None,
    whole_party: bool,
    die: str | None,
    stat: str,
    resist: str | None,
    helps: tuple[str, ...],
    hinders: tuple[str, ...],
    bonus: int,
    action: str,
    aim: str,
    colour: str | None,
    against: tuple[str, ...],
    followers: bool,
) -> None:
    """Settle a conflict with one roll against the opponents' averages.

    \b
    Examples:
      gamerunner diy conflict --die d8 --bonus 1 --against d6+1 --odds
      gamerunner diy conflict Vera --stat mental_power --against hard --save
      gamerunner diy conflict --party --stat mental_power --against fair --save
    """
    if request.save and not (who or whole_party):
        raise Misuse("--save writes lost stones to a character's note", remedy="name one, or leave out --save")
    play = request.play(who, *filter(is_someone, against))
    foes = play.side(against)
    moves = [
        conflicts.conflict(
            play.context, one, stat, foes, None, followers, resist, helps, hinders, bonus, colour, action, aim, die
        )
        for one in (play.whole_party(who) if whole_party else [play.person(who)])
    ]
    play.run(for_everyone(moves) if whole_party else moves[0])


@group.command("fight", cls=Sides)
@options(_members_argument, _against_options)
@playing("diy", save=True)
def fight_command(request: Request, members: tuple[str, ...], against: tuple[str, ...], followers: bool) -> None:
    """Pair a party off against its foes, for one conflict each. It wins if at least half succeed.

    Everyone uses their better physical die, with +1 for a weapon and for each companion on the same foe.
    With no names, the campaign's party fights.

    \b
    Example:
      gamerunner diy fight --against Hayter --followers --odds
    """
    play, ours, theirs = _sides(request, members, against)
    play.run(fight.fight(play.context, ours, theirs, followers))


@group.command("round", cls=Sides)
@options(_members_argument, round_options, _against_options)
@playing("diy", save=True)
def round_command(
    request: Request,
    members: tuple[str, ...],
    attacks: tuple[str, ...],
    yields: tuple[str, ...],
    against: tuple[str, ...],
    followers: bool,
) -> None:
    """Fight one round, with characters choosing their foes, and see which foes are beaten.

    \b
    Example:
      gamerunner diy round --against Hayter --followers --attack Vera=Hayter --save
    """
    orders = pairs(attacks, "--attack Vera=Hayter")
    play, ours, theirs = _sides(request, members, against)
    play.run(fight.one_round(play.context, ours, theirs, followers, orders, yields))


@group.command("stones")
@click.argument("people", nargs=-1, metavar="[WHO]...")
@click.option("--hit-points", "--black", metavar="-N|+N|N", help="Take, give or set black stones.")
@click.option("--sanity", "--white", metavar="-N|+N|N", help="Take, give or set white stones.")
@options(setting_option, rule_option)
@options(seed_option, count_option(1, "How many prompts for each."), format_option(), save_option)
def stones_command(
    people: tuple[str, ...],
    hit_points: str | None,
    sanity: str | None,
    setting: str | None,
    rules: tuple[str, ...],
    seed: str | None,
    count: int,
    form: str | None,
    save: bool,
) -> None:
    """For the GM alone: show or move stones, with prompts for anyone low on sanity.

    With no names and no numbers, it shows the campaign's party.

    \b
    Examples:
      gamerunner diy stones
      gamerunner diy stones Vera --sanity -2 --save
    """
    moving = hit_points is not None or sanity is not None
    if save and not (people and moving):
        raise Misuse("--save needs a note and a change", remedy="give both, as in Vera --sanity -1 --save")
    play = Request("diy", setting, rules).play(*people)
    party = play.people(people) if people or moving else list(play.characters())
    if not party and not moving:
        raise Misuse("there are no saved characters here", remedy="name their notes, or give numbers, as in --sanity 3")
    move = stones.stones(play.context, party, hit_points, sanity, count)
    outcome = move.roll(Stream(seed_or_new(seed) if move.random else "", "prompts"))
    if save:
        save_changes(outcome.changes)
    elif people and moving:
        tell("Nothing is saved without --save.")
    if form == "json":
        echo_json(outcome.data["people"])
    else:
        show(stones_sheet(row, row["prompts"], play.context.rulings) for row in outcome.data["people"])
