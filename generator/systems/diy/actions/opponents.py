"""Who takes part in a conflict: plain dice and numbers, or saved people."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.problems import Misuse
from generator.systems.actions import Person
from generator.systems.contract import PEOPLE, Record, Ruleset
from generator.systems.diy.people import fighting_die, is_out, sides, weapon_of
from generator.systems.diy.rules import LADDER, TARGETS, Die
from generator.systems.sides import followers_of, unscored_followers
from generator.words import listed

MOST_BONUS = 99
_DIE = re.compile(r"(?P<count>[0-9]{0,2})d(?P<sides>[0-9]{1,3})(?P<bonus>[+-][0-9]{1,2})?")
_NUMBER = re.compile(r"[0-9]{1,3}(\.[0-9]{1,2})?")
_MEANT_AS_NUMBERS = re.compile(r"[-+.,0-9d%]*")


class Opponent(NamedTuple):
    """A plain target has no name."""

    name: str
    target: float


def _plain(text: str) -> str:
    return "".join(text.lower().replace("−", "-").split())


def is_someone(text: str) -> bool:
    """Whether typed text names a person, and not a die or a target."""
    return _plain(text) not in TARGETS and not _MEANT_AS_NUMBERS.fullmatch(_plain(text))


def read_die(text: str) -> Die:
    match = _DIE.fullmatch(_plain(text))
    if not match or match["count"] not in ("", "1") or int(match["sides"]) not in LADDER:
        dice = listed((f"d{size}" for size in LADDER), "or")
        raise Misuse(f"'{text}' is not possible (a stat is one die)", remedy=f"use {dice}, with any bonus, as in d8+1")
    return Die(int(match["sides"]), int(match["bonus"] or 0))


def _someone(person: Person) -> Record:
    if person.record["kind"] not in PEOPLE:
        raise person.refusal("this is a lexicon, not a person", "name a character's note", "kind")
    return person.record


def check_characters(party: Sequence[Person]) -> None:
    if len({person.note or person.name for person in party}) < len(party):
        raise Misuse("a character is named twice", remedy="name each once")
    for person in party:
        if _someone(person)["kind"] != "character":
            remedy = f"put {person.name} after an --against"
            raise person.refusal("only players' characters roll or have stones", remedy, "kind")


def die_of(record: Record, stat: str | None) -> Die:
    """Someone's die in that stat, or else in a fight."""
    return Die(sides(record, stat)) if stat else fighting_die(record)


def opponents(named: Iterable[Person | str], stat: str | None, followers: bool, ruleset: Ruleset) -> list[Opponent]:
    """Each opponent, resisting with that stat or else fighting. A weapon adds to physical power."""

    def opponent(record: Record) -> Opponent:
        armed = stat == "physical_power" and weapon_of(record)
        return Opponent(record["name"], die_of(record, stat).average + (1 if armed else 0))

    found = []
    for one in named:
        if isinstance(one, str):
            found.append(_plain_opponent(one))
            continue
        found.append(opponent(_someone(one)))
        if followers:
            found += [opponent(follower) for follower in followers_of(one.record, ruleset) if not is_out(follower)]
    return found


def absent_followers(named: Iterable[Person | str], followers: bool) -> list[str]:
    """A remark for each opponent whose followers were asked for, but have no dice."""
    return [
        remark for one in named if followers and isinstance(one, Person) for remark in unscored_followers(one.record)
    ]


def _plain_opponent(text: str) -> Opponent:
    plain = _plain(text)
    if plain in TARGETS or _NUMBER.fullmatch(plain):
        return Opponent("", TARGETS.get(plain) or float(plain))
    if "d" not in plain or ((match := _DIE.fullmatch(plain)) and match["count"] not in ("", "1")):
        remedy = "give each its own --against, as a die (d6+1) or a target (4.5)"
        raise Misuse(f"'{text}' is not an opponent", remedy=remedy)
    die = read_die(text)
    return Opponent(str(die), die.average)
