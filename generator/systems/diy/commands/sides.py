"""Who takes part in a conflict: plain dice and numbers, or saved notes."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.cli.games.play import Saved, load
from generator.cli.games.sides import followers_of
from generator.problems import Misuse, Problem, Refusal
from generator.systems.contract import PEOPLE, Record, Ruleset
from generator.systems.diy.people import fighting_die, sides, weapon_of
from generator.systems.diy.rules import LADDER, TARGETS, Die
from generator.words import listed

MOST_BONUS = 99
_DIE = re.compile(r"(?P<count>[0-9]{0,2})d(?P<sides>[0-9]{1,3})(?P<bonus>[+-][0-9]{1,2})?")
_NUMBER = re.compile(r"[0-9]{1,3}(\.[0-9]{1,2})?")
_MEANT_AS_NUMBERS = re.compile(r"[-+.,0-9d%]*")


class Opponent(NamedTuple):
    name: str
    target: float


def _plain(text: str) -> str:
    return "".join(text.lower().replace("−", "-").split())


def is_note(text: str) -> bool:
    return _plain(text) not in TARGETS and not _MEANT_AS_NUMBERS.fullmatch(_plain(text))


def notes_among(texts: Iterable[str]) -> list[Path]:
    return [Path(text) for text in texts if is_note(text)]


def read_die(text: str) -> Die:
    match = _DIE.fullmatch(_plain(text))
    if not match or match["count"] not in ("", "1") or int(match["sides"]) not in LADDER:
        dice = listed((f"d{size}" for size in LADDER), "or")
        raise Misuse(f"'{text}' is not possible (a stat is one die)", remedy=f"use {dice}, with any bonus, as in d8+1")
    return Die(int(match["sides"]), int(match["bonus"] or 0))


def load_person(file: Path) -> Saved:
    saved = load(file, "diy")
    if saved.record["kind"] not in PEOPLE:
        raise Refusal(Problem("this is a lexicon, not a person", str(file), 1, remedy="name a character's note"))
    return saved


def load_characters(files: Sequence[Path]) -> list[Saved]:
    if len({file.resolve() for file in files}) < len(files):
        raise Misuse("a character is named twice", remedy="name each once")
    party = [load_person(file) for file in files]
    for file, record in party:
        if record["kind"] != "character":
            fault = "only players' characters roll or have stones"
            remedy = f"put {record['name']} after an --against"
            raise Refusal(Problem(fault, str(file), 1, remedy=remedy))
    return party


def die_of(record: Record, stat: str | None) -> Die:
    """Someone's die in a fight, or else in that stat."""
    return Die(sides(record, stat)) if stat else fighting_die(record)


def opponents(texts: Iterable[str], stat: str | None, followers: bool, ruleset: Ruleset) -> list[Opponent]:
    """Each `--against`, resisting with that stat or else fighting. A weapon adds to physical power."""

    def opponent(record: Record) -> Opponent:
        armed = stat == "physical_power" and weapon_of(record)
        return Opponent(record["name"], die_of(record, stat).average + (1 if armed else 0))

    found = []
    for text in texts:
        if not is_note(text):
            found.append(_plain_opponent(text))
            continue
        record = load_person(Path(text)).record
        found.append(opponent(record))
        if followers:
            found += map(opponent, followers_of(record, ruleset))
    return found


def _plain_opponent(text: str) -> Opponent:
    plain = _plain(text)
    if plain in TARGETS or _NUMBER.fullmatch(plain):
        return Opponent("", TARGETS.get(plain) or float(plain))
    if "d" not in plain or ((match := _DIE.fullmatch(plain)) and match["count"] not in ("", "1")):
        raise Misuse(
            f"'{text}' is not an opponent", remedy="give each its own --against, as a die (d6+1) or a target (4.5)"
        )
    die = read_die(text)
    return Opponent(str(die), die.average)
