"""`gamerunner ferpg fight`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from generator.chance.seeds import Stream
from generator.cli.options import options, tell
from generator.cli.play import Outcome, action_options, save_option, show_odds
from generator.problems import Misuse, Refusal, unknown
from generator.story.records import follower_of
from generator.systems import values
from generator.systems.contract import Record
from generator.systems.ferpg.character import condition, hit_points_left, read_hit_points, read_modifier, read_score
from generator.systems.ferpg.combat import Attack, Battle, Event, Fighter, Rescue, Round, fighter_of
from generator.systems.ferpg.commands.common import Play, character, combat_options, left_with, throws
from generator.systems.ferpg.duel import duel_odds
from generator.systems.ferpg.rules import Rules
from generator.systems.fights import simulate
from generator.words import capital, counted, fold, listed

_MOST_A_SIDE = 100
_NUMBERS = re.compile(r"(?:([0-9]+)[x×])?([0-9]+)/([0-9]+)([+-][0-9]+)?")


class _Entrant(NamedTuple):
    """A fighter, with the note that takes their wounds and their hit points when unhurt."""

    fighter: Fighter
    file: Path | None = None
    most: int = 0


class _Sides(click.Command):
    """Every name that follows --against is a foe, so that `--against Villains/*.md` means what it says."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        for arg in args:
            after_foe = spelt_out[-2:-1] == ["--against"] or "".join(spelt_out[-1:]).startswith("--against=")
            spelt_out += ["--against", arg] if after_foe and not arg.startswith("-") else [arg]
        return super().parse_args(ctx, spelt_out)


@click.command(cls=_Sides)
@click.argument("party", nargs=-1, required=True, metavar="FILE...")
@click.option("--against", multiple=True, required=True, metavar="FILE...", help="The foes.")
@click.option("--followers", is_flag=True, help="Villains bring their followers.")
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
    play = Play.of([Path(name) for name in party + against if not _NUMBERS.fullmatch(name)], given)
    ours, theirs = _side(party, "Hero", followers, play), _side(against, "Foe", followers, play)
    entrants = _marked(_told_apart(ours + theirs), targets)
    heroes, foes = ([entrant.fighter for entrant in side] for side in (entrants[: len(ours)], entrants[len(ours) :]))
    battle = Battle(heroes, foes, play.rules)
    sides = (heroes[0].name if len(heroes) == 1 else "the party", foes[0].name if len(foes) == 1 else "the other side")
    if not play.odds:
        play.roll(lambda stream: _fought(battle, entrants, sides, play.rules, stream))
        return
    odds = duel_odds(heroes[0], foes[0], play.rules) if len(entrants) == 2 else simulate(battle.play, play.seed)
    told = odds.told(f"{sides[0]} wins", "falls") if len(heroes) == 1 else odds.told()
    show_odds(told, odds.chance, play.form, odds.margin, **odds.details())


def _side(names: Sequence[str], unnamed: str, followers: bool, play: Play) -> list[_Entrant]:
    side: list[_Entrant] = []
    for name in names:
        if numbers := _NUMBERS.fullmatch(name):
            side += _from_numbers(numbers, unnamed)
            continue
        record = character(Path(name))
        if hit_points_left(record):
            side.append(_Entrant(fighter_of(play.armed(record), play.rules), Path(name), record["hit_points"]))
        else:
            tell(f"{record['name']} is {condition(record)}, and takes no part.")
        if followers and (follower := follower_of(record, {})):
            fighter = fighter_of(play.armed(follower), play.rules)._replace(name=capital(follower["name"]))
            side += [_Entrant(fighter)] * record["followers"]["count"] * bool(fighter.hit_points)
        elif followers and record.get("followers"):
            tell(f"The followers of {record['name']} have no occupations, and take no part.")
    if not side:
        raise Refusal("nobody on this side can fight at 0 hit points; heal them with `gamerunner ferpg rest`").at(
            names[0]
        )
    if len(side) > _MOST_A_SIDE:
        raise Misuse(f"that is past the limit of {_MOST_A_SIDE} to a side; split the battle")
    return side


def _from_numbers(numbers: re.Match[str], name: str) -> list[_Entrant]:
    many, hit_points, defence, weapon = numbers.groups()
    try:
        fighter = Fighter(name, read_hit_points(hit_points), read_score(defence), read_modifier(weapon or 0))
        return [_Entrant(fighter)] * values.number(1, _MOST_A_SIDE)(many or 1)
    except Refusal as refusal:
        raise Misuse(f"{numbers[0]}: {refusal}") from None


def _told_apart(entrants: Sequence[_Entrant]) -> list[_Entrant]:
    """Namesakes are numbered. A note that is named twice stands for a type, so it takes no wounds."""
    names = Counter(entrant.fighter.name for entrant in entrants)
    files = Counter(entrant.file.resolve() for entrant in entrants if entrant.file)
    seen: Counter[str] = Counter()
    result = []
    for fighter, file, most in entrants:
        seen[fighter.name] += 1
        name = f"{fighter.name} {seen[fighter.name]}" if names[fighter.name] > 1 else fighter.name
        result.append(
            _Entrant(fighter._replace(name=name), file if file and files[file.resolve()] == 1 else None, most)
        )
    return result


def _marked(entrants: Sequence[_Entrant], targets: Sequence[str]) -> list[_Entrant]:
    """A target is named in full, or by the start of a name."""
    names, chosen = [entrant.fighter.name for entrant in entrants], set()
    for target in targets:
        found = [name for name in names if f"{fold(name)} ".startswith(f"{fold(target)} ")]
        if not found:
            raise Misuse(unknown("fighter", target, names))
        chosen.update(found)
    return [e._replace(fighter=e.fighter._replace(marked=e.fighter.name in chosen)) for e in entrants]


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
