"""The one test of Basic FRPS, its wound track, and its switches."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from generator.chance.seeds import Stream
from generator.systems import values
from generator.systems.contract import Record, Rulings, Switch

MUNDANE = ("fighting", "practical", "people")
ABILITIES = (*MUNDANE, "magical")
HEALTH = ("healthy", "wounded", "disabled", "dead")
RATINGS = {"easy": 1, "fair": 3, "hard": 5}
#: How many of the 216 rolls of 3d6 give each total.
TOTALS = Counter(map(sum, product(range(1, 7), repeat=3)))


def _raising(value: Any) -> str:
    aliases = {"false": "off", "js": "jack", "8s js": "eight and jack", "8s+js": "eight and jack"}
    way = aliases.get(values.text(value).lower(), value)
    return values.one_of("way to raise the dead", "off", "jack", "eight and jack")(way)


SWITCHES = {
    "resistance": Switch(3, values.number(0, 7), "What anyone or anything without Magical resists magic at."),
    "ability_cap": Switch(6, values.number(6, 7), "The most points that creation may put in one ability: 6 or 7."),
    "named_points": Switch(True, values.flag, "Rolled characters have a name for each point."),
    "specialisations": Switch(True, values.flag, "Some rolled characters are better in one area and worse outside it."),
    "specialists": Switch(False, values.flag, "Some rolled mages keep to one colour or suit, and count higher."),
    "disabled_fight_on": Switch(False, values.flag, "The disabled may fight on, at −3."),
    "frail": Switch(False, values.flag, "Below Fighting 3, the first wound disables and the second kills."),
    "jokers": Switch(2, values.number(0, 2), "Jokers in each deck: 2, 1 or 0."),
    "quick_meditation": Switch(False, values.flag, "Each card kept saves an hour of meditation."),
    "exchange": Switch(False, values.flag, "Up to four mages who refresh together may swap cards."),
    "wards": Switch(False, values.flag, "A usable 7 to 10 may be held for someone, as counter-magic."),
    "named_cards": Switch(False, values.flag, "The queen of spades kills, and other face spades bring a coma."),
    "raise_dead": Switch("off", _raising, 'The spades that raise the dead: "off", "jack" or "eight and jack".'),
}


class Test(NamedTuple):
    """An ability against a rating. It is `opposed` when two characters compete."""

    ability: int
    rating: int
    opposed: bool = False

    @property
    def automatic(self) -> bool:
        return abs(self.ability - self.rating) > 3 and not self.opposed

    @property
    def needs(self) -> int:
        """The highest total that succeeds."""
        return 11 + self.ability - self.rating

    def succeeds(self, total: int) -> bool:
        return self.ability > self.rating if self.automatic else total <= self.needs

    def roll(self, stream: Stream) -> tuple[bool, list[int]]:
        dice = [] if self.automatic else [stream.die(6), stream.die(6), stream.die(6)]
        return self.succeeds(sum(dice)), dice


@cache
def chance(test: Test) -> Fraction:
    return Fraction(sum(ways for total, ways in TOTALS.items() if test.succeeds(total)), 216)


def is_frail(fighting: int, rulings: Rulings) -> bool:
    return bool(rulings["frail"]) and fighting < 3


def track(fighting: int, rulings: Rulings) -> tuple[str, ...]:
    """The steps from health to death, for someone of that unhurt Fighting."""
    return ("healthy", "disabled", "dead") if is_frail(fighting, rulings) else HEALTH


def stepped(health: str, steps: int, fighting: int, rulings: Rulings) -> str:
    """One step down the track for a hit, and -1 for a mending."""
    way = track(fighting, rulings)
    place = way.index(health if health in way else "disabled") + steps
    return way[max(0, min(place, len(way) - 1))]


def penalty(health: str, fighting: int, rulings: Rulings) -> int:
    """The frail are disabled by what is only a first wound, so they lose only one point."""
    if health == "healthy":
        return 0
    return 1 if health == "wounded" or is_frail(fighting, rulings) else 3


def is_up(health: str, rulings: Rulings) -> bool:
    return health in ("healthy", "wounded") or (health == "disabled" and bool(rulings["disabled_fight_on"]))


def can_act(record: Record, rulings: Rulings) -> bool:
    return is_up(record["health"], rulings) and record.get("affliction") != "coma"


def unhurt_score(record: Record, ability: str, inside: bool = False) -> int:
    """An ability, raised `inside` its specialisation and lowered outside it."""
    special = record.get("specialisation", {})
    shift = special["bonus"] if special.get("ability") == ability else 0
    return max(0, int(record["abilities"][ability] + (shift if inside else -shift)))


def score(record: Record, ability: str, rulings: Rulings, inside: bool = False) -> int:
    """What someone rolls with now."""
    if ability == "magical":
        return int(record["magic"])
    lost = penalty(record["health"], record["abilities"]["fighting"], rulings) if ability == "fighting" else 0
    return max(0, unhurt_score(record, ability, inside) - lost)
