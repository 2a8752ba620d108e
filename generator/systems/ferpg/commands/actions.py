"""Single rolls: `test`, `attack`, `rescue` and `spell`."""

from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any

import click

from generator.chance.seeds import Stream
from generator.cli.games.play import NOTE, Outcome, action_options, save_option
from generator.cli.options import options
from generator.problems import Misuse, Refusal
from generator.systems.contract import DIFFICULTIES, Record
from generator.systems.ferpg.character import condition, doctoring, hit_points_left, main_job
from generator.systems.ferpg.combat import fighter_of
from generator.systems.ferpg.commands.common import (
    MODIFIER,
    SCORE,
    FerpgPlay,
    coins_option,
    combat_options,
    left_with,
    occupation_of,
    throws,
)
from generator.systems.ferpg.rules import untrained, wound
from generator.systems.ferpg.sheets import to_hit, to_pass
from generator.systems.ferpg.sorcery import BLACK_MAGIC, CORRUPTION, FOR_VILLAINS, MISFIRES, casting_score
from generator.text.plain import plain
from generator.words import capital, ratio

_note = click.argument("file", required=False, type=NOTE)


def _tested(record: Record | None, score: int | None, occupation: str | None, unfit: bool) -> tuple[str, int]:
    """What is tested, in words, and its score."""
    if occupation and (unfit or not record):
        raise Misuse("--occupation picks a score from a note", remedy="name the note, and leave out --untrained")
    if record and not score:
        name = "untrained" if unfit else occupation_of(record, occupation or main_job(record))
        score = record["untrained"] if unfit else record["occupations"][name]
        return f"{record['name']} ({name} {score})", score
    if record or not score:
        raise Misuse("give either a note or a score, as in --score 7")
    return (f"Untrained {untrained([score])}", untrained([score])) if unfit else (f"Score {score}", score)


@click.command()
@_note
@click.option("--score", type=SCORE, help="The score, in place of a note.")
@click.option("--occupation", "--as", metavar="NAME", help="Which of the note's to test.  [default: the main job]")
@click.option("--untrained", "unfit", is_flag=True, help="No occupation fits: halve the lowest score, or --score.")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    default="fair",
    help="House rule: easy allows two tries, and hard needs two passes.",
)
@options(coins_option, action_options)
def test(
    file: Path | None, score: int | None, occupation: str | None, unfit: bool, difficulty: str, **given: Any
) -> None:
    """Roll a d12 at or under a score.

    \b
    Examples:
      gamerunner ferpg test --score 7 --odds
      gamerunner ferpg test "Characters/Jack Spencer.md" --occupation Cop
    """
    play = FerpgPlay.of([file], given)
    who, number = _tested(play.record(file) if file else None, score, occupation, unfit)
    rules, tries = play.rules, 1 if difficulty == "fair" else 2
    needs = f"{who} needs {to_pass(rules, number)}" + {"easy": " in two tries", "hard": " twice"}.get(difficulty, "")

    def resolve(stream: Stream) -> Outcome:
        rolls = [rules.throw(stream) for _ in range(tries)]
        success = rules.passes_at(difficulty, number, rolls)
        told = f"{needs} and {throws(rules, *rolls)}: {'success' if success else 'failure'}."
        return Outcome(told, {"success": success, "score": number, "rolls": rolls})

    results = [rules.passes_at(difficulty, number, rolls) for rolls in product(rules.throws, repeat=tries)]
    play.settle(resolve, needs, Fraction(sum(results), len(results)))


@click.command()
@_note
@click.option("--defence", "--defense", type=SCORE, help="The number to beat.  [default: the target's]")
@click.option("--weapon", type=MODIFIER, help="A modifier to the damage.")
@click.option("--by", type=NOTE, metavar="FILE", help="The attacker, for their name and weapon.")
@options(combat_options, action_options, save_option)
def attack(file: Path | None, defence: int | None, weapon: int | None, by: Path | None, **given: Any) -> None:
    """Attack a defence, or the target in FILE, and roll the damage.

    \b
    Examples:
      gamerunner ferpg attack --defence 8 --odds
      gamerunner ferpg attack "Characters/Jack Spencer.md" --weapon 2 --save
    """
    play = FerpgPlay.of([file, by], given)
    target = play.record(file) if file else {}
    if not (guard := defence or target.get("defence", 0)):
        raise Misuse("name the target's note, or give a defence, as in --defence 8")
    if play.save and not file:
        raise Misuse("--save writes the wound to the target", remedy="name the target's note")
    rules = play.rules
    if target and not hit_points_left(target):
        raise Refusal(f"{target['name']} is {condition(target)}, and out of the fight", remedy="choose another").at(
            str(file)
        )
    attacker = fighter_of(play.record(by), rules) if by else None
    modifier = weapon if weapon is not None else attacker.weapon if attacker else 0
    against = f"{target['name']} (defence {guard})" if target else f"defence {guard}"
    needs = f"{attacker.name if attacker else 'An attack'} against {against} needs {to_hit(rules, guard)}"

    def resolve(stream: Stream) -> Outcome:
        throw = rules.throw(stream)
        dice = rules.damage_dice(guard, throw, modifier)
        damage = wound(dice.roll(stream)) if dice else 0
        data = {"success": bool(dice), "defence": guard, "rolls": [throw], "damage": damage}
        told = f"{needs} and {throws(rules, throw)}: " + (f"a hit for {damage} ({dice})." if dice else "a miss.")
        if not file or not dice:
            return Outcome(told, data)
        left = max(0, hit_points_left(target) - damage)
        told += f" {left_with(target['name'], left)}" + ("." if left else ", and dies unless a doctor passes a test.")
        return Outcome(told, data | {"left": left}, {file: {"damage": target["hit_points"] - left, "fate": None}})

    mean = rules.mean_damage(guard, modifier)
    more = f", for {float(mean):.1f} damage an attack on average"
    play.settle(resolve, needs, rules.hit_chance(guard), more, mean_damage=ratio(mean))


def _doctor(play: FerpgPlay, file: Path | None, score: int | None, occupation: str | None) -> tuple[str, int]:
    if score and not file and not occupation:
        return f"The doctor ({score})", score
    if score or not file:
        raise Misuse("give either the doctor's note, with --doctor, or their score, as in --score 6")
    doctor = play.record(file)
    score = doctor["occupations"][occupation_of(doctor, occupation)] if occupation else doctoring(doctor)
    if not score:
        remedy = "if another occupation will do, name it with --occupation"
        raise Refusal(f"only a doctor can save the dying, and {doctor['name']} is none", remedy=remedy).at(str(file))
    if not hit_points_left(doctor):
        raise Refusal(f"{doctor['name']} is {condition(doctor)}, and cannot help", remedy="find another doctor").at(
            str(file)
        )
    return f"{doctor['name']} ({score})", score


@click.command()
@_note
@click.option("--doctor", "--by", type=NOTE, metavar="FILE", help="The doctor's note.")
@click.option("--occupation", "--as", metavar="NAME", help="An occupation of theirs that is as good as Doctor.")
@click.option("--score", type=SCORE, help="The doctor's score, in place of a note.")
@options(coins_option, action_options, save_option)
def rescue(file: Path | None, doctor: Path | None, occupation: str | None, score: int | None, **given: Any) -> None:
    """A doctor's one try at saving the character in FILE, who is at 0 hit points.

    \b
    Examples:
      gamerunner ferpg rescue --score 8
      gamerunner ferpg rescue Characters/Jack.md --doctor Characters/Rubence.md --save
    """
    if given["save"] and not file:
        raise Misuse("--save writes the patient's fate", remedy="name the patient's note")
    play = FerpgPlay.of([file, doctor], given)
    who, number = _doctor(play, doctor, score, occupation)
    patient = play.record(file) if file else {}
    name = patient.get("name", "the patient")
    if patient and not play.odds and (hit_points_left(patient) or "fate" in patient):
        rule = "a doctor has one try, at someone who has just dropped to 0"
        raise Refusal(f"{name} is not dying ({condition(patient)})", remedy=f"{rule}").at(str(file))
    needs = f"{who} needs {to_pass(play.rules, number)} to save {name}"

    def resolve(stream: Stream) -> Outcome:
        throw = play.rules.throw(stream)
        saved = play.rules.passes(number, throw)
        end = "lives, at 0 hit points and out of the fight" if saved else "dies"
        data = {"success": saved, "score": number, "rolls": [throw]}
        changes = {file: {"fate": "rescued" if saved else "dead"}} if file else {}
        return Outcome(f"{needs} and {throws(play.rules, throw)}: {name} {end}.", data, changes)

    play.settle(resolve, needs, play.rules.chance(number))


@click.command()
@_note
@click.option("--score", type=SCORE, help="The score to test for black magic, in place of the caster's.")
@click.option("--player", is_flag=True, help="With no note: the caster is a player character.")
@click.option(
    "--players-black-magic/--villains-only", "players_black_magic", default=None, help="Who may use black magic."
)
@options(coins_option, action_options, save_option)
def spell(file: Path | None, score: int | None, player: bool, **given: Any) -> None:
    """Cast a spell: a misfire or black magic, as the world's tables have it. FILE is the caster.

    \b
    Examples:
      gamerunner ferpg spell --setting gapnack
      gamerunner ferpg spell --setting mobhits --score 7
    """
    play = FerpgPlay.of([file], given)
    caster, tables = play.record(file) if file else {}, play.campaign.tables
    if not caster.get("black_magic"):
        if MISFIRES in tables:
            _misfire(play, caster)
            return
        if BLACK_MAGIC not in tables:
            raise Refusal("this world has no magic", remedy=f"add a table called '{MISFIRES}' or '{BLACK_MAGIC}'")
    corrupts = caster["kind"] == "character" if caster else player
    if corrupts and not play.rulings["players_black_magic"]:
        raise Refusal(FOR_VILLAINS).at(str(file)) if file else Misuse(FOR_VILLAINS)
    _black_magic(play, file, caster, score or (casting_score(caster) if caster else 0), corrupts)


def _sentence(text: str) -> str:
    return capital(plain(text)) + ("" if text.rstrip("\"”'’").endswith((".", "!", "?")) else ".")


def _misfire(play: FerpgPlay, caster: Record) -> None:
    tables = play.campaign.tables
    whose = f"{caster['name']}'s spell" if caster else "The spell"

    def resolve(stream: Stream) -> Outcome:
        effect = _sentence(tables.roll(MISFIRES, stream))
        return Outcome(f"{whose} misfires. {effect}", {"success": False, "effect": effect})

    play.settle(resolve, f"{whose} does what was meant", Fraction(0))


def _black_magic(play: FerpgPlay, file: Path | None, caster: Record, score: int, corrupts: bool) -> None:
    """With no score, there is no test: the spell simply works."""
    tables, rules, marks = play.campaign.tables, play.rules, caster.get("corruption", [])
    who = caster.get("name", "The sorcerer")
    needs = f"{who} needs {to_pass(rules, score)}" if score else f"{who} works black magic"

    def resolve(stream: Stream) -> Outcome:
        known = caster.get("black_magic")
        effect = _sentence(stream.pick(known) if known else tables.roll(BLACK_MAGIC, stream))
        rolls = [rules.throw(stream)] if score else []
        success = all(rules.passes(score, throw) for throw in rolls)
        told = f"{needs} and {throws(rules, *rolls)}: the spell {'works' if success else 'fails'}" if score else needs
        told += f". {effect}" if success else "."
        data = {"success": success, "rolls": rolls, "effect": effect if success else None}
        if not corrupts or CORRUPTION not in tables:
            return Outcome(told, data)
        mark = tables.roll(CORRUPTION, stream, avoid=marks)
        changes = {file: {"corruption": list(dict.fromkeys([*marks, mark]))}} if file else {}
        return Outcome(f"{told} Corruption: {_sentence(mark)}", data | {"corruption": mark}, changes)

    play.settle(resolve, needs, rules.chance(score) if score else Fraction(1))
