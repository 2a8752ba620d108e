"""`gamerunner frps fight`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from generator.chance.seeds import Stream
from generator.cli.games.play import Outcome, action_options, save_option
from generator.cli.games.sides import Sides, check_size, fighters_called, followers_of, side_options, told_apart
from generator.cli.options import options, tell
from generator.problems import Misuse
from generator.systems.contract import Record
from generator.systems.frps.combat import Battle, Fighter, Turn, fight_odds, fighter_of, odds_told
from generator.systems.frps.commands.common import (
    SCORE,
    FrpsPlay,
    Person,
    behind_wards,
    changes_to,
    neighbours,
    rolled,
    stand_in,
)
from generator.systems.frps.hands import hand_of, mage_of
from generator.systems.frps.rules import can_act
from generator.words import counted, listed

_NUMBERS = re.compile(r"(?:([0-9]{1,6})[x×])?([0-9]+)")


@click.command(cls=Sides)
@side_options
@click.option("--ranged", is_flag=True, help="Everyone shoots, so a failure only misses.")
@click.option("--shoots", multiple=True, metavar="NAME", help="This one shoots.")
@click.option("--inside", multiple=True, metavar="NAME", help="This one's Fighting specialisation applies.")
@click.option("--spells", is_flag=True, help="Mages first spend their usable clubs and spades, ace to 10.")
@options(action_options, save_option)
def fight(party: tuple[str, ...], against: tuple[str, ...], followers: bool, **given: Any) -> None:
    """Fight to the finish, turn by turn. The odds are those of the first side.

    In place of a note, write a Fighting score. 3x2 is three fighters with Fighting 2.

    \b
    Examples:
      gamerunner frps fight 4 --against 3 --odds
      gamerunner frps fight Characters/*.md --against Villains/Duke.md --followers --spells --save
    """
    play = FrpsPlay.of([Path(name) for name in party + against if not _NUMBERS.fullmatch(name)], given)
    ours, theirs = _side(party, "Hero", followers, play), _side(against, "Foe", followers, play)
    people = _told_apart(ours + theirs)
    fighters = _fighters(people, play, given)
    heroes, foes = fighters[: len(ours)], fighters[len(ours) :]
    alone = people[0].name if len(ours) == 1 else ""
    sides = (alone or "The party", people[-1].name if len(theirs) == 1 else "The other side")
    if not play.odds:
        battle = Battle(heroes, foes)
        play.roll(lambda stream: _fought(battle, people, sides, stream))
        return
    odds = fight_odds(heroes, foes, play.seed)
    details = odds.details()
    details |= {"falls": details["death"]} | ({} if play.rulings["disabled_fight_on"] else {"death": "0/1"})
    play.show_odds(odds_told(odds, play.rulings, alone), odds.chance, odds.margin, **details)


def _side(names: Sequence[str], unnamed: str, followers: bool, play: FrpsPlay) -> list[Person]:
    side: list[Person] = []
    for name in names:
        if numbers := _NUMBERS.fullmatch(name):
            person = stand_in(unnamed, resistance=play.rulings["resistance"])
            person.record["abilities"]["fighting"] = SCORE(numbers[2])
            side += [person] * int(numbers[1] or 1)
            continue
        side.append(person := play.person(Path(name)))
        if followers:
            side += map(Person, followers_of(person.record, play.ruleset))
    if not side:
        raise Misuse("a side needs at least one fighter", remedy="change the numbers")
    check_size(side)
    able = [person for person in side if can_act(person.record, play.rulings)] or [play.able(side[0])]
    for person in side:
        if person not in able:
            tell(f"{person.name} cannot fight, and takes no part.")
    return able


def _told_apart(people: Sequence[Person]) -> list[Person]:
    apart = told_apart([(person.name, person.file) for person in people])
    return [Person(person.record | {"name": name}, file) for person, (name, file) in zip(people, apart, strict=True)]


def _fighters(people: Sequence[Person], play: FrpsPlay, given: dict[str, Any]) -> list[Fighter]:
    names = [person.name for person in people]
    shooters, inside = fighters_called(given["shoots"], names), fighters_called(given["inside"], names)
    near = neighbours(people) if given["spells"] else []
    fighters = []
    for person in people:
        record, name = person.record, person.name
        fighter = fighter_of(record, play.rulings, name in inside)
        if given["spells"]:
            free = [card for card in hand_of(record) if str(card) not in record.get("wards", ())]
            fighter = fighter._replace(
                spells=tuple(c for c in free if c.suit in "CS" and not c.is_face and mage_of(record).can_use(c)),
                resistance=behind_wards(fighter.resistance, name, "S", near, play.rulings)[0],
                warded=behind_wards(0, name, "C", near, play.rulings)[0],
            )
        fighters.append(fighter._replace(shoots=given["ranged"] or name in shooters))
    return fighters


def _fought(battle: Battle, people: Sequence[Person], sides: tuple[str, str], stream: Stream) -> Outcome:
    log: list[Turn] = []
    won, _, rounds = battle.play(stream, log)
    hurt = {turn.hit: turn.health for turn in log if turn.hit is not None}
    changes: list[tuple[Person, Record]] = [(people[place], {"health": health}) for place, health in hurt.items()]
    for place, person in enumerate(people):
        if spent := [str(turn.card) for turn in log if turn.card and turn.by == place]:
            changes.append((person, person.spending(spent)))
    health = {person.name: hurt.get(place, person.record["health"]) for place, person in enumerate(people)}
    states = {state: [name for name in health if health[name] == state] for state in ("wounded", "disabled", "dead")}
    summary = " ".join(f"{state.capitalize()}: {listed(names)}." for state, names in states.items() if names)
    lines = [*_narrated(log, battle.fighters), f"{sides[not won]} wins in {counted(rounds, 'round')}. {summary}"]
    return Outcome("\n".join(lines), {"success": won, "rounds": rounds, "health": health}, changes_to(*changes))


def _narrated(log: Sequence[Turn], fighters: Sequence[Fighter]) -> Iterator[str]:
    for number, turns in groupby(log, lambda turn: turn.round):
        yield f"Round {number}"
        for turn in turns:
            by = fighters[turn.by]
            does = f"plays the {turn.card.name} on" if turn.card else "shoots at" if by.shoots else "attacks"
            result = "a miss" if turn.hit is None else f"{fighters[turn.hit].name} is {turn.health}"
            yield f"  {by.name} {does} {fighters[turn.at].name}. {rolled(turn.test, turn.dice)}: {result}."
