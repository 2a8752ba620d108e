"""`gamerunner frps test`."""

from pathlib import Path
from typing import Any

import click

from generator.cli.games.play import NOTE, action_options
from generator.problems import Misuse, unknown
from generator.systems.contract import Record
from generator.systems.frps.commands.common import SCORE, FrpsPlay, Person
from generator.systems.frps.rules import ABILITIES, RATINGS, Test, score
from generator.words import fold


@click.command()
@click.argument("file", required=False, type=NOTE)
@click.option(
    "--ability", required=True, metavar="N|NAME", help="A score; or a note's ability, point or specialisation."
)
@click.option("--rating", type=SCORE, help=f"How hard it is.  [default: {RATINGS['fair']}]")
@click.option("--against", type=NOTE, metavar="FILE", help="Compete with this character, in the same ability.")
@click.option("--opposed", is_flag=True, help="Two characters compete, so no gap is automatic.")
@action_options
def test(
    file: Path | None, ability: str, rating: int | None, against: Path | None, opposed: bool, **given: Any
) -> None:
    """Test an ability against a rating: 3d6 + rating − ability, for 11 or less.

    \b
    Examples:
      gamerunner frps test --ability 3 --rating 4 --odds
      gamerunner frps test Characters/Vera.md --ability people --against People/Bailiff.md
    """
    play = FrpsPlay.of([file, against], given)
    if against and (rating is not None or not file):
        raise Misuse("--against compares two notes", remedy="name the one who acts, and leave out --rating")
    rating = RATINGS["fair"] if rating is None else rating
    if not file:
        if fold(ability) in ABILITIES:
            raise Misuse(f"whose {ability}? Name a note, or give a number, as in --ability 3")
        play.test("Ability", Test(SCORE(ability), rating, opposed))
        return
    actor = play.person(file)
    if actor.record["health"] == "dead" or actor.record.get("affliction") == "coma":
        play.able(actor)
    name, label = _ability_called(ability, actor)
    if name == "magical" and not actor.record["mage"]:
        raise actor.refusal("abilities", f"{actor.name} is no mage, and can only resist magic; test another ability")
    versus = ""
    if against:
        rival = play.person(against).record
        rating = rival["resistance"] if name == "magical" else score(rival, name, play.rulings, _inside(ability, rival))
        versus = f", against {rival['name']}"
    points = score(actor.record, name, play.rulings, _inside(ability, actor.record))
    play.test(f"{actor.name}{versus}: {label}", Test(points, rating, opposed or bool(against)))


def _inside(called: str, record: Record) -> bool:
    return fold(record.get("specialisation", {}).get("area", "")) == fold(called)


def _ability_called(called: str, actor: Person) -> tuple[str, str]:
    """The ability that a name, a named point or a specialisation stands for, and how to announce it."""
    special = actor.record.get("specialisation")
    names = {fold(point): name for name, points in actor.record.get("points", {}).items() for point in points}
    names |= {fold(special["area"]): special["ability"]} if special else {}
    names |= {name: name for name in ABILITIES}
    if fold(called) not in names:
        raise Misuse(unknown(f"ability of {actor.name}:", called, names))
    name = names[fold(called)]
    remarks = [] if fold(called) == name else [fold(called)]
    if special and special["ability"] == name:
        remarks.append(
            f"+{special['bonus']}"
            if _inside(called, actor.record)
            else f"−{special['bonus']} outside {special['area']}"
        )
    if name == "fighting" and actor.record["health"] != "healthy":
        remarks.append(actor.record["health"])
    return name, name.capitalize() + (f" ({', '.join(remarks)})" if remarks else "")
