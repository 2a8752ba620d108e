"""A conflict: one character's roll against the averages of their opponents."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from generator.chance.seeds import Stream
from generator.problems import Misuse, Refusal, unknown
from generator.systems.actions import Chance, Move, Outcome, Person, changes_to
from generator.systems.contract import Context, Record, Rulings
from generator.systems.diy.actions.opponents import (
    Opponent,
    absent_followers,
    check_characters,
    die_of,
    opponents,
    read_die,
)
from generator.systems.diy.people import condition, is_out, read_stat, weapon_of
from generator.systems.diy.rules import COLOURS, PHYSICAL, Die, chance, foregone, stones_after, succeeds, target_of
from generator.words import capital, counted, fold, listed, percent


class Conflict(NamedTuple):
    """One character's conflict. `why` lists the bonuses, and `dish` is the field that pays for a failure."""

    who: Person | None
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

    @property
    def odds(self) -> Chance:
        exact = "no roll" if self.chance.denominator == 1 else self.chance
        return Chance(f"{self}: {percent(self.chance)} ({exact}).", self.chance, data={"target": self.target})

    def __str__(self) -> str:
        names = Counter(opponent.name or f"{opponent.target:g}" for opponent in self.opponents)
        foes = listed(f"{number} × {name}" if number > 1 else name for name, number in names.items())
        target = foes if foes == f"{self.target:g}" else f"{self.target:g} ({foes})"
        return f"{self.who.name + ', ' if self.who else ''}{self.die}{self.why} against {target}"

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
        record = self.who.record
        after = {self.dish: stones_after(record[self.dish], -cost)} if cost else {}
        told += f" (GM: {condition(record | after, self.rulings)}.)" if cost else ""
        return Outcome(told, {"name": record["name"]} | data, changes_to((self.who, after)))


def conflict(
    context: Context,
    who: Person | None = None,
    stat: str = "physical_power",
    against: Sequence[Person | str] = (),
    target: str | None = None,
    followers: bool = False,
    resist: str | None = None,
    helps: Sequence[str] = (),
    hinders: Sequence[str] = (),
    bonus: int = 0,
    stones: str | None = None,
    action: str = "",
    aim: str = "",
    die: str | None = None,
) -> Move:
    """Settles a conflict. `target` is one more opponent, given as a die, a number or a difficulty."""
    if (who is None) == (die is None):
        raise Misuse(
            "a conflict needs one die", remedy="say who rolls, with a character's note or with --die d8, but not both"
        )
    if not (foes := [*against, *filter(None, [target])]):
        raise Misuse("a conflict needs an opponent", remedy="name one, or give a target")
    stat = _stat(stat)
    if who:
        check_characters([who])
        if is_out(who.record):
            raise who.refusal(f"{who.name} has an empty dish, and is out of the story", "see `gamerunner diy stones`")
    own = die_of(who.record, stat) if who else read_die(die or "")
    modifiers = _modifiers(who, helps, hinders)
    colour = stones or ("black" if stat in PHYSICAL else "white")
    struggle = Conflict(
        who,
        Die(own.sides, own.bonus + bonus + sum(modifiers.values())),
        opponents(foes, _stat(resist or stat), followers, context.ruleset),
        next(dish for dish in COLOURS if COLOURS[dish] == colour),
        context.rulings,
        f" ({', '.join(f'{amount:+} {name}' for name, amount in modifiers.items())})" if modifiers else "",
    )
    stakes = {key: text.strip().rstrip(".") for key, text in (("action", action), ("aim", aim)) if text.strip()}

    def roll(stream: Stream) -> Outcome:
        told, data, changes = struggle.roll(stream)
        if "action" in stakes:
            told = f"{capital(stakes['action'])}. {told}"
        if "aim" in stakes:
            told += f" The aim is {'won' if data['success'] else 'lost'}: {stakes['aim']}."
        return Outcome(told, {**data, **stakes}, changes)

    return Move.of(struggle.odds, roll)._replace(remarks=absent_followers(against, followers))


def traits_of(record: Record) -> list[str]:
    """Everything on someone's sheet that can help or hinder."""
    traits = (*record["advantages"], record["disadvantage"], *record["gear"], weapon_of(record))
    return list(dict.fromkeys(filter(None, traits)))


def _stat(text: str) -> str:
    try:
        return read_stat(text.replace("-", " "))
    except Refusal as refusal:
        raise Misuse(*refusal.problems) from None


def _on_sheet(name: str, record: Record) -> str:
    """The item, advantage or disadvantage that a few letters stand for."""
    owned = traits_of(record)
    found = [each for each in owned if fold(each) == fold(name)] or [each for each in owned if fold(name) in fold(each)]
    if len(found) > 1:
        raise Misuse(f"'{name}' could be {listed(found, 'or')}", remedy="give more of the name")
    if not found:
        problem = unknown(f"item or trait of {record['name']}:", name, owned)
        raise Misuse(problem._replace(remedy=f"{problem.remedy} (--bonus adds anything else)"))
    return found[0]


def _modifiers(who: Person | None, helps: Sequence[str], hinders: Sequence[str]) -> dict[str, int]:
    named = [(name, 1) for name in helps] + [(name, -1) for name in hinders]
    modifiers = {_on_sheet(name, who.record) if who else name: amount for name, amount in named}
    if len(modifiers) < len(named):
        raise Misuse("an item or trait counts once, for or against", remedy="name each once")
    return modifiers
