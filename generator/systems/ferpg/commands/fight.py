"""`gamerunner ferpg fight`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from generator.chance.seeds import Stream
from generator.cli.games.play import Outcome, action_options, save_option
from generator.cli.games.sides import (
    MOST_A_SIDE,
    Sides,
    check_size,
    fighters_called,
    followers_of,
    side_options,
    told_apart,
)
from generator.cli.options import options, tell
from generator.problems import Misuse, Refusal
from generator.systems import values
from generator.systems.contract import Record
from generator.systems.ferpg.character import condition, hit_points_left, read_hit_points, read_modifier, read_score
from generator.systems.ferpg.combat import Attack, Battle, Event, Fighter, Rescue, Round, fighter_of
from generator.systems.ferpg.commands.common import FerpgPlay, combat_options, left_with, throws
from generator.systems.ferpg.odds import fight_odds
from generator.systems.ferpg.rules import Rules
from generator.words import capital, counted, listed

_NUMBERS = re.compile(r"(?:([0-9]+)[x×])?([0-9]+)/([0-9]+)([+-][0-9]+)?")


class _Entrant(NamedTuple):
    """A fighter, with the note that takes their wounds and their hit points when unhurt."""

    fighter: Fighter
    file: Path | None = None
    most: int = 0


@click.command(cls=Sides)
@side_options
@click.option("--target", "targets", multiple=True, metavar="NAME", help="The other side attacks this one first.")
@options(combat_options, action_options, save_option)
def fight(
    party: tuple[str, ...], against: tuple[str, ...], followers: bool, targets: tuple[str, ...], **given: Any
) -> None:
    """Fight to the finish, round by round. The odds are those of the first side.

    In place of a note, write HIT_POINTS/DEFENCE, as in 12/3. 3x7/5+1 is three alike, with +1 weapons.

    \b
    Examples:
      gamerunner ferpg fight 12/3 --against 7/5 --odds
      gamerunner ferpg fight Characters/*.md --against Villains/Don.md --followers --save
    """
    play = FerpgPlay.of([Path(name) for name in party + against if not _NUMBERS.fullmatch(name)], given)
    ours, theirs = _side(party, "Hero", followers, play), _side(against, "Foe", followers, play)
    entrants = _named(ours + theirs, targets)
    heroes, foes = ([entrant.fighter for entrant in side] for side in (entrants[: len(ours)], entrants[len(ours) :]))
    sides = (heroes[0].name if len(heroes) == 1 else "the party", foes[0].name if len(foes) == 1 else "the other side")
    if not play.odds:
        battle = Battle(heroes, foes, play.rules)
        play.roll(lambda stream: _fought(battle, entrants, sides, play.rules, stream))
        return
    odds = fight_odds(heroes, foes, play.rules, play.seed)
    told = odds.told(f"{sides[0]} wins", "falls") if len(heroes) == 1 else odds.told()
    play.show_odds(told, odds.chance, odds.margin, **odds.details())


def _side(names: Sequence[str], unnamed: str, followers: bool, play: FerpgPlay) -> list[_Entrant]:
    side: list[_Entrant] = []
    for name in names:
        if numbers := _NUMBERS.fullmatch(name):
            side += _from_numbers(numbers, unnamed)
            continue
        record = play.record(Path(name))
        if hit_points_left(record):
            side.append(_Entrant(fighter_of(record, play.rules), Path(name), record["hit_points"]))
        else:
            tell(f"{record['name']} is {condition(record)}, and takes no part.")
        if followers:
            standing = filter(hit_points_left, followers_of(record, play.ruleset))
            side += [_Entrant(fighter_of(follower, play.rules)) for follower in standing]
    if not side:
        fault = "nobody on this side can fight at 0 hit points"
        remedy = "heal them with `gamerunner ferpg rest`"
        raise Refusal(fault, remedy=remedy).at(names[0])
    check_size(side)
    return side


def _from_numbers(numbers: re.Match[str], name: str) -> list[_Entrant]:
    many, hit_points, defence, weapon = numbers.groups()
    try:
        fighter = Fighter(name, read_hit_points(hit_points), read_score(defence), read_modifier(weapon or 0))
        return [_Entrant(fighter)] * values.number(1, MOST_A_SIDE)(many or 1)
    except Refusal as refusal:
        raise Misuse(f"{numbers[0]}: {refusal}") from None


def _named(entrants: Sequence[_Entrant], targets: Sequence[str]) -> list[_Entrant]:
    """Each under a name of their own, with the targets marked."""
    apart = list(told_apart([(entrant.fighter.name, entrant.file) for entrant in entrants]))
    marked = fighters_called(targets, [name for name, _ in apart])
    return [
        _Entrant(fighter._replace(name=name, marked=name in marked), file, most)
        for (fighter, _, most), (name, file) in zip(entrants, apart, strict=True)
    ]


def _fought(
    battle: Battle, entrants: Sequence[_Entrant], sides: tuple[str, str], rules: Rules, stream: Stream
) -> Outcome:
    log: list[Event] = []
    won, death, rounds = battle.play(stream, log)
    fighters = battle.fighters
    wounded = {event.target: event.left for event in log if isinstance(event, Attack) and event.damage}
    fates = {event.patient: "rescued" if event.saved else "dead" for event in log if isinstance(event, Rescue)}
    left = {fighter.name: wounded.get(place, fighter.hit_points) for place, fighter in enumerate(fighters)}
    dying = [fighter.name for place, fighter in enumerate(fighters) if not left[fighter.name] and place not in fates]
    lines = [*_narrated(log, fighters, sides, rules), f"{capital(sides[not won])} wins in {counted(rounds, 'round')}."]
    lines.append("Standing: " + listed(f"{name} ({points})" for name, points in left.items() if points) + ".")
    if dying:
        lines.append(f"Dead unless a doctor passes a test: {listed(dying)}.")
    changes: dict[Path, Record] = {
        file: {"damage": most - wounded[place], "fate": fates.get(place)}
        for place, (_, file, most) in enumerate(entrants)
        if file and place in wounded
    }
    return Outcome("\n".join(lines), {"success": won, "death": death, "rounds": rounds, "left": left}, changes)


def _narrated(log: Sequence[Event], fighters: Sequence[Fighter], sides: tuple[str, str], rules: Rules) -> Iterator[str]:
    for event in log:
        match event:
            case Round(number, party_first):
                yield f"Round {number}: {'heads' if party_first else 'tails'}, so {sides[not party_first]} goes first."
            case Attack(by, at, throw, damage, left):
                attacker, target = fighters[by], fighters[at]
                dice = rules.damage_dice(target.defence, throw, attacker.weapon)
                result = f"a hit for {damage} ({dice}). {left_with(target.name, left)}" if dice else "a miss"
                yield f"  {attacker.name} {throws(rules, throw)} against {target.name} ({target.defence}): {result}."
            case Rescue(by, at, throw, saved):
                doctor, patient = fighters[by], fighters[at].name
                end = f"{patient} lives, at 0 hit points" if saved else f"{patient} dies"
                yield f"{doctor.name} ({doctor.doctor}) tends {patient} and {throws(rules, throw)}: {end}."
