"""`gamerunner diy conflict` and `fight`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import click

from generator.chance.seeds import Stream
from generator.cli.games.play import NOTE, Outcome, Play, Saved, action_options, save_option
from generator.cli.games.sides import Sides, followers_option
from generator.cli.options import options, tell
from generator.problems import Misuse, Problem, Refusal, unknown
from generator.systems.contract import Record, Rulings
from generator.systems.diy.commands import sides
from generator.systems.diy.commands.sides import Opponent
from generator.systems.diy.fights import fight_chance, needed, pair_off
from generator.systems.diy.people import condition, is_out, read_stat, weapon_of
from generator.systems.diy.rules import (
    COLOURS,
    PHYSICAL,
    STONES,
    TIES,
    Die,
    chance,
    foregone,
    stones_after,
    succeeds,
    target_of,
)
from generator.words import capital, counted, fold, listed, percent, ratio

_shared_options = options(
    click.option(
        "--against",
        multiple=True,
        required=True,
        metavar="DIE|TARGET|FILE",
        help="An opponent: d6+1, 4.5, easy, fair, hard or a note. Repeat it for several.",
    ),
    followers_option,
    click.option(
        "--cost", "failure_cost", type=click.IntRange(0, STONES), help="Stones lost by a failure.  [default: 1]"
    ),
    click.option("--ties", type=click.Choice(TIES, case_sensitive=False), help="[default: the campaign's, or fail]"),
    action_options,
    save_option,
)


class DiyPlay(Play):
    system = "diy"


class Attempt(NamedTuple):
    """One character's conflict. `why` lists the bonuses, and `dish` is the field that pays for a failure."""

    who: Saved | None
    die: Die
    opponents: Sequence[Opponent]
    dish: str
    rulings: Rulings
    why: str = ""

    @property
    def target(self) -> float:
        return target_of(opponent.target for opponent in self.opponents)

    @property
    def chance(self) -> Fraction:
        return chance(self.die, self.target, self.rulings)

    @property
    def chance_out(self) -> Fraction:
        last_stones = self.who and self.who.record[self.dish] <= self.rulings["failure_cost"]
        return 1 - self.chance if last_stones else Fraction(0)

    def __str__(self) -> str:
        names = Counter(opponent.name or f"{opponent.target:g}" for opponent in self.opponents)
        foes = listed(f"{number} × {name}" if number > 1 else name for name, number in names.items())
        target = foes if foes == f"{self.target:g}" else f"{self.target:g} ({foes})"
        return f"{self.who.record['name'] + ', ' if self.who else ''}{self.die}{self.why} against {target}"

    def roll(self, stream: Stream) -> Outcome:
        success, face, total = foregone(self.die, self.target, self.rulings), None, None
        if success is None:
            face = stream.die(self.die.sides)
            total, success = face + self.die.bonus, succeeds(face, self.die.bonus, self.target, self.rulings)
            how = f"rolls {face}" + (f", making {total}" if self.die.bonus else "")
            how += ", a tie" if total == self.target else ""
        else:
            how = "no roll, since it cannot be " + ("missed" if success else "reached")
        cost = 0 if success else self.rulings["failure_cost"]
        told = f"{self}: {how}. {'Success' if success else 'Failure'}"
        told += f", at a cost of {counted(cost, COLOURS[self.dish] + ' stone')}." if cost else "."
        data = {"success": success, "die": str(self.die), "roll": face, "total": total, "target": self.target}
        data |= {"cost": cost, "stones": COLOURS[self.dish]}
        if not self.who:
            return Outcome(told, data)
        file, record = self.who
        after = {self.dish: stones_after(record[self.dish], -cost)} if cost else {}
        told += f" (GM: {condition(record | after, self.rulings)}.)" if cost else ""
        return Outcome(told, {"name": record["name"]} | data, {file: after})


def _begin(files: Sequence[Path], against: Sequence[str], given: dict[str, Any]) -> tuple[DiyPlay, list[Saved]]:
    if given["save"] and not files:
        raise Misuse("--save writes lost stones to a character's note", remedy="name one, or leave out --save")
    return DiyPlay.of([*files, *sides.notes_among(against)], given), sides.load_characters(files)


def _stat(text: str) -> str:
    try:
        return read_stat(text.replace("-", " "))
    except Refusal as refusal:
        raise Misuse(*refusal.problems) from None


def _on_sheet(name: str, record: Record) -> str:
    """The item, advantage or disadvantage that a few letters stand for."""
    owned = dict.fromkeys(filter(None, (*record["advantages"], record["disadvantage"], *record["gear"])))
    owned |= dict.fromkeys(filter(None, [weapon_of(record)]))
    found = [each for each in owned if fold(each) == fold(name)] or [each for each in owned if fold(name) in fold(each)]
    if len(found) > 1:
        raise Misuse(f"'{name}' could be {listed(found, 'or')}", remedy="give more of the name")
    if not found:
        problem = unknown(f"item or trait of {record['name']}:", name, owned)
        raise Misuse(problem._replace(remedy=f"{problem.remedy} (--bonus adds anything else)"))
    return str(found[0])


def _modifiers(who: Saved | None, helps: Sequence[str], hinders: Sequence[str]) -> dict[str, int]:
    named = [(name, 1) for name in helps] + [(name, -1) for name in hinders]
    modifiers = {_on_sheet(name, who.record) if who else name: amount for name, amount in named}
    if len(modifiers) < len(named):
        raise Misuse("an item or trait counts once, for or against", remedy="name each once")
    return modifiers


@click.command()
@click.argument("file", type=NOTE, required=False)
@click.option("--die", metavar="DIE", help="The player's die, in place of a note: d8.")
@click.option("--stat", default="physical_power", show_default=True, help="The stat that is rolled.")
@click.option("--resist", metavar="STAT", help="The stat that opponents' notes resist with.  [default: the same]")
@click.option("--with", "helps", multiple=True, metavar="NAME", help="An item or trait that helps: +1.")
@click.option("--despite", "hinders", multiple=True, metavar="NAME", help="An item or trait that hinders: -1.")
@click.option("--bonus", type=click.IntRange(-sides.MOST_BONUS, sides.MOST_BONUS), default=0, help="Any other bonus.")
@click.option("--action", default="", help="What the character does.")
@click.option("--aim", default="", help="What they hope to gain by it.")
@click.option(
    "--stones",
    type=click.Choice(list(COLOURS.values()), case_sensitive=False),
    help="Which a failure costs.  [default: black for a physical stat, white for a mental one]",
)
@_shared_options
def conflict(file: Path | None, die: str | None, against: tuple[str, ...], **given: Any) -> None:
    """Settle a conflict with one roll against the opponents' averages.

    \b
    Examples:
      gamerunner diy conflict --die d8 --bonus 1 --against d6+1 --odds
      gamerunner diy conflict Characters/Vera.md --stat mental_power --against hard --save
    """
    if (file is None) == (die is None):
        raise Misuse("say who rolls, with a character's note or with --die d8, but not both")
    play, party = _begin([file] if file else [], against, given)
    who, stat = party[0] if party else None, _stat(given["stat"])
    if who and is_out(who.record):
        fault = f"{who.record['name']} has an empty dish, and is out of the story"
        remedy = "see `gamerunner diy stones`"
        raise Refusal(Problem(fault, str(file), remedy=remedy))
    own = sides.die_of(who.record, stat) if who else sides.read_die(die or "")
    modifiers = _modifiers(who, given["helps"], given["hinders"])
    colour = given["stones"] or ("black" if stat in PHYSICAL else "white")
    attempt = Attempt(
        who,
        Die(own.sides, own.bonus + given["bonus"] + sum(modifiers.values())),
        sides.opponents(against, _stat(given["resist"] or stat), given["followers"], play.ruleset),
        next(dish for dish in COLOURS if COLOURS[dish] == colour),
        play.rulings,
        f" ({', '.join(f'{amount:+} {name}' for name, amount in modifiers.items())})" if modifiers else "",
    )
    if play.odds:
        play.show_odds(_chance_line(attempt), attempt.chance, target=attempt.target)
        return
    stakes = {key: given[key].strip().rstrip(".") for key in ("action", "aim") if given[key].strip()}

    def resolve(stream: Stream) -> Outcome:
        told, data, changes = attempt.roll(stream)
        if "action" in stakes:
            told = f"{capital(stakes['action'])}. {told}"
        if "aim" in stakes:
            told += f" The aim is {'won' if data['success'] else 'lost'}: {stakes['aim']}."
        return Outcome(told, data | stakes, changes)

    play.roll(resolve)


def _chance_line(attempt: Attempt) -> str:
    exact = "no roll" if attempt.chance.denominator == 1 else attempt.chance
    return f"{attempt}: {percent(attempt.chance)} ({exact})."


@click.command(cls=Sides)
@click.argument("members", nargs=-1, required=True, metavar="FILE|DIE...")
@_shared_options
def fight(members: tuple[str, ...], against: tuple[str, ...], **given: Any) -> None:
    """Pair a party off against its foes, for one conflict each. It wins if at least half succeed.

    Everyone uses their better physical die, with +1 for a weapon and for each companion on the same foe.

    \b
    Example:
      gamerunner diy fight Characters/*.md --against Villains/Hayter.md --followers --odds
    """
    play, party = _begin(sides.notes_among(members), against, given)
    fighters: list[tuple[Saved | None, Die]] = [
        (saved, sides.die_of(saved.record, None)) for saved in party if not is_out(saved.record)
    ]
    fighters += [(None, sides.read_die(text)) for text in members if not sides.is_note(text)]
    for saved in party:
        if is_out(saved.record):
            tell(f"{saved.record['name']} has an empty dish, and takes no part.")
    if not fighters:
        raise Refusal("nobody is left to fight", remedy="give back some stones with `gamerunner diy stones`")
    foes = sides.opponents(against, None, given["followers"], play.ruleset)
    dice, targets = [die for _, die in fighters], [foe.target for foe in foes]
    attempts = [
        Attempt(
            fighters[pairing.character][0],
            pairing.die,
            [foes[at] for at in pairing.foes],
            "hit_points",
            play.rulings,
            f" (+{pairing.helpers} for help)" if pairing.helpers else "",
        )
        for pairing in pair_off(dice, targets)
    ]
    if play.odds:
        _show_fight_odds(play, attempts, fight_chance(dice, targets, play.rulings))
    else:
        play.roll(lambda stream: _fought(attempts, stream))


def _fought(attempts: Sequence[Attempt], stream: Stream) -> Outcome:
    rolls = [attempt.roll(stream) for attempt in attempts]
    successes = sum(roll.data["success"] for roll in rolls)
    won = successes >= needed(len(rolls))
    verdict = f"The party {'wins' if won else 'loses'}: {successes} of {len(rolls)} succeeded."
    return Outcome(
        "\n".join([*(roll.told for roll in rolls), verdict]),
        {"success": won, "conflicts": [roll.data for roll in rolls]},
        {file: changes for roll in rolls for file, changes in roll.changes.items()},
    )


def _show_fight_odds(play: DiyPlay, attempts: Sequence[Attempt], win: Fraction) -> None:
    out = Fraction(1 - prod(1 - attempt.chance_out for attempt in attempts))
    verdict = (
        f"The party wins {percent(win)} of the time (exact), needing {needed(len(attempts))} of {len(attempts)}"
        f" to succeed. Someone loses a last stone {percent(out)} of the time."
    )
    told = "\n".join([*map(_chance_line, attempts), verdict])
    play.show_odds(told, win, death=ratio(out), rounds=1)
