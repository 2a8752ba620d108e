"""After play: `improve` and `rest`."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from generator.chance.seeds import Stream
from generator.cli.games.play import NOTE, Outcome, action_options, save_option
from generator.cli.options import options
from generator.problems import Misuse, Refusal
from generator.systems.contract import Record
from generator.systems.ferpg import downtime
from generator.systems.ferpg.character import MOST_OCCUPATIONS, complete
from generator.systems.ferpg.commands.common import SCORE, FerpgPlay, coins_option, occupation_of
from generator.systems.ferpg.rules import TOP_SCORE
from generator.words import counted


@click.command()
@click.argument("file", required=False, type=NOTE)
@click.option("--score", "scores", type=SCORE, multiple=True, help="Each score, in place of a note.")
@click.option("--occupation", "--raise", metavar="NAME", help="Where the point goes.  [default: the first below 11]")
@options(coins_option, action_options, save_option)
def improve(file: Path | None, scores: tuple[int, ...], occupation: str | None, **given: Any) -> None:
    """After a game session, roll over every score to raise one of them.

    \b
    Examples:
      gamerunner ferpg improve --score 7 --score 3 --score 2 --odds
      gamerunner ferpg improve "Characters/Jack Spencer.md" --occupation Cop --save
    """
    if bool(file) == bool(scores) or len(scores) > MOST_OCCUPATIONS or (occupation and not file):
        raise Misuse("give either a note or each score, as in --score 7 --score 3 --score 2")
    play = FerpgPlay.of([file], given)
    nameless = {"name": "", "occupations": {f"score {place}": score for place, score in enumerate(scores, 1)}}
    record = play.record(file) if file else complete(nameless, {})
    if record.get("fate") == "dead":
        raise Refusal(f"{record['name']} is dead, and past improving", remedy="if not, remove `fate`").at(str(file))
    choice = occupation_of(record, occupation) if occupation else ""
    if choice and choice not in downtime.can_rise(record):
        raise Misuse(f"{choice} is at {TOP_SCORE}, and no score rises above that", remedy="choose another occupation")

    def resolve(stream: Stream) -> Outcome:
        told, rolls, raised, changes = downtime.improve(record, play.rules, stream, choice)
        return Outcome(
            told, {"success": bool(raised), "rolls": rolls, "raised": raised}, {file: changes} if file else {}
        )

    question = f"{record['name'] or 'The character'} improves"
    play.settle(resolve, question, downtime.chance_to_improve(record, play.rules))


@click.command()
@click.argument("files", nargs=-1, required=True, type=NOTE)
@options(action_options, save_option)
def rest(files: tuple[Path, ...], **given: Any) -> None:
    """Heal fully, as everyone does between adventures.

    \b
    Example:
      gamerunner ferpg rest Characters/*.md --save
    """
    play = FerpgPlay.of(files, given)
    records = {file: play.record(file) for file in files}
    living = {file: record for file, record in records.items() if record.get("fate") != "dead"}
    everyone = len(living) == len(records)
    outcome = Outcome(
        "\n".join(map(_rested, records.values())),
        {"success": everyone, "healed": {r["name"]: _lost(r) for r in living.values()}},
        {file: {"damage": 0, "fate": None} for file, record in living.items() if record["damage"] or "fate" in record},
    )
    if play.odds:
        play.show_chance("Everyone heals fully", Fraction(everyone))
    else:
        play.declare(outcome)


def _lost(record: Record) -> int:
    return int(min(record["damage"], record["hit_points"]))


def _rested(record: Record) -> str:
    name, full = record["name"], counted(record["hit_points"], "hit point")
    if record.get("fate") == "dead":
        return f"{name} is dead, and rest does not mend that."
    return f"{name} heals {_lost(record)}, and is back to {full}." if record["damage"] else f"{name} has all {full}."
