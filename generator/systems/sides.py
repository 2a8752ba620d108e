"""The two sides of a fight in any game: who takes part, what each is called, and where their wounds are kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from generator.problems import Misuse, unknown
from generator.systems.actions import Parameter, Person
from generator.systems.contract import FOLLOWER_WOUNDS, Complete, Record, Ruleset
from generator.words import capital, fold, listed

MOST_A_SIDE = 100
#: What every game's fight asks for, and what a single round adds.
SIDES = (
    Parameter("party", "Party", "person", required=True, many=True),
    Parameter("against", "Foes", "person", required=True, many=True),
    Parameter("followers", "Villains bring their followers", "flag"),
)
ROUND = (
    Parameter("attacks", "Who attacks whom", "orders"),
    Parameter("yields", "Has yielded or fled", "fighter", many=True),
)


class Entry(NamedTuple):
    """How one game lets people into a fight."""

    #: Why someone cannot fight, as in "dead". It is blank if they can.
    unfit: Callable[[Record], str]
    #: The fighters that typed numbers stand for, under the name given.
    from_numbers: Callable[[str, str], Sequence[Record]]


class Member(NamedTuple):
    """One fighter. A follower has their `leader`, whose note keeps their wounds, and a `place` among the followers."""

    person: Person
    in_party: bool
    leader: Person | None = None
    place: int = 0


class Sides(NamedTuple):
    """Those who can fight, with the party first. `remarks` say who cannot."""

    members: Sequence[Member]
    ruleset: Ruleset
    remarks: Sequence[str]

    @property
    def people(self) -> list[Person]:
        return [member.person for member in self.members]

    @property
    def party_size(self) -> int:
        return sum(member.in_party for member in self.members)

    @property
    def both(self) -> tuple[list[Person], list[Person]]:
        return self.people[: self.party_size], self.people[self.party_size :]

    def place_of(self, called: str) -> int:
        return place_called(called, [person.name for person in self.people])

    def targets(self, attacks: Mapping[str, str]) -> dict[int, int]:
        """The place of each attacker who has orders, with the place of their target."""
        names, chosen = [person.name for person in self.people], {}
        for attacker, called in attacks.items():
            target = self.place_of(called)
            for place in places_called([attacker], names):
                if self.members[place].in_party == self.members[target].in_party:
                    raise Misuse(f"{names[place]} and {names[target]} are on one side", remedy="choose a foe")
                chosen[place] = target
        return chosen

    def changes(self, by_place: Mapping[int, Record]) -> dict[str, Record]:
        """What to write to each note, from what has changed in each fighter."""
        notes: dict[str, Record] = {}
        wound = self.ruleset.game.wound
        for at, changes in by_place.items():
            person, _, leader, place = self.members[at]
            if person.note:
                notes.setdefault(person.note, {}).update(changes)
            elif leader and leader.note and wound in changes:
                wounds = [follower[wound] for follower in followers_of(leader.record, self.ruleset)]
                notes.setdefault(leader.note, {}).setdefault(FOLLOWER_WOUNDS, wounds)[place] = changes[wound]
        return notes


def muster(
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool,
    yields: Sequence[str],
    entry: Entry,
    ruleset: Ruleset,
) -> Sides:
    """Namesakes are numbered before anyone is left out, so that each keeps their number from round to round."""
    remarks: list[str] = []
    everyone = [
        member
        for in_party, side in ((True, party), (False, against))
        for member in _side(side, in_party, followers, entry, ruleset, remarks)
    ]
    everyone = _told_apart(everyone)
    gone = places_called(yields, [member.person.name for member in everyone])
    present = [member for place, member in enumerate(everyone) if place not in gone]
    able = [member for member in present if not entry.unfit(member.person.record)]
    for in_party in (True, False):
        side = [member.person for member in present if member.in_party == in_party]
        if not side:
            raise Misuse("nobody is left on one side, so the fight is over", remedy="name someone who fights on")
        if not any(member.in_party == in_party for member in able):
            fault = f"{side[0].name} is {entry.unfit(side[0].record)}, and nobody on this side can fight"
            raise side[0].refusal(fault, "heal them with `gamerunner heal`", ruleset.game.wound)
    for person, _, leader, _ in present:
        if not leader and (why := entry.unfit(person.record)):
            remarks.append(f"{person.name} is {why}, and takes no part.")
    return Sides(able, ruleset, remarks)


def _side(
    named: Sequence[Person | str], in_party: bool, followers: bool, entry: Entry, ruleset: Ruleset, remarks: list[str]
) -> list[Member]:
    side: list[Member] = []
    for one in named:
        if isinstance(one, str):
            side += [
                Member(Person.stand_in(r), in_party) for r in entry.from_numbers(one, "Hero" if in_party else "Foe")
            ]
            continue
        side.append(Member(one, in_party))
        if followers:
            records = followers_of(one.record, ruleset)
            side += [Member(Person(record), in_party, one, place) for place, record in enumerate(records)]
            remarks += unscored_followers(one.record)
    if len(side) > MOST_A_SIDE:
        raise Misuse(f"that is past the limit of {MOST_A_SIDE} to a side", remedy="split the battle")
    return side


def _told_apart(members: Sequence[Member]) -> list[Member]:
    """Namesakes are numbered. A note that is named twice stands for a type, so nothing is saved to it."""
    notes = Counter(member.person.note for member in members)
    apart = []
    for member, name in zip(members, numbered([member.person.name for member in members]), strict=True):
        person, leader = member.person.called(name), member.leader
        person = person if notes[person.note] == 1 else person._replace(note="")
        leader = leader._replace(note="") if leader and notes[leader.note] > 1 else leader
        apart.append(member._replace(person=person, leader=leader))
    return apart


def numbered(names: Sequence[str]) -> list[str]:
    """The same names, with a number after each that is shared."""
    counts, numbers = Counter(names), {name: count(1) for name in names}
    return [f"{name} {next(numbers[name])}" if counts[name] > 1 else name for name in names]


def _has_scores(followers: object) -> bool:
    return isinstance(followers, dict) and not followers.keys() <= {"name", "count"}


def followers_of(villain: Record, ruleset: Ruleset) -> list[Complete]:
    """A complete record for each follower of a complete villain, with the wounds that the villain's note lists."""
    game = ruleset.game
    if not _has_scores(typed := villain.get("followers", "")):
        return []
    minion = {"gear": [], **typed, "kind": "villain", "system": game.name, "rank": "minion"}
    follower = ruleset.completed(minion, {"name": capital(typed.get("name", "follower"))})
    hurt = [ruleset.completed(follower, {game.wound: state}) for state in villain.get(FOLLOWER_WOUNDS, ())]
    size: int = typed["count"]
    return [*hurt, *[follower] * size][:size]


def unscored_followers(villain: Record) -> list[str]:
    """A remark, if there are followers who cannot be brought into a fight."""
    if villain.get("followers") and not _has_scores(villain["followers"]):
        return [f"The followers of {villain['name']} have no scores of their own, and take no part."]
    return []


def is_called(name: str, called: str) -> bool:
    """Whether these are some whole words of the name."""
    return f" {fold(called)} " in f" {fold(name)} "


def places_called(wanted: Iterable[str], names: Sequence[str]) -> set[int]:
    """Everyone who answers to one of these, so that "Thug" stands for all the thugs."""
    chosen = set()
    for called in wanted:
        found = {place for place, name in enumerate(names) if f"{fold(name)} ".startswith(f"{fold(called)} ")}
        found = found or {place for place, name in enumerate(names) if is_called(name, called)}
        if not found:
            raise Misuse(unknown("fighter", called, names))
        chosen |= found
    return chosen


def place_called(called: str, names: Sequence[str]) -> int:
    """The one fighter who answers to this."""
    exact = [place for place, name in enumerate(names) if fold(name) == fold(called)]
    found = exact or sorted(places_called([called], names))
    if len(found) > 1:
        raise Misuse(f"'{called}' could be {listed((names[at] for at in found), 'or')}", remedy="give more of the name")
    return found[0]
