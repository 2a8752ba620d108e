"""What stands between the villain and the goal, as far as the notes say."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.methods import Method
from generator.adventures.composing.signs import sign_at, weight
from generator.adventures.composing.stances import Stances
from generator.adventures.composing.themes import themes
from generator.adventures.wording import ended
from generator.chance.seeds import Stream

_DANGEROUS = re.compile(
    r"(?i)\b(?:gone|destroy\w*|sink|ruin|prov(?:e|es)|proof|evidence|expose|fears?|afraid|burnt?)\b"
)
_EVIDENCE = re.compile(
    r"(?i)\b(?:prov(?:e|es)|proof|evidence|shows|records?|readings|lists?|names|signed|initialled|ledger|confession|true"
    r"|footage|recording|tape|photo\w*|letters?|diary|journal|log|logbook|receipts?|describes|would know)\b"
)
#: The lower its number, the sooner a reason is acted on. Chance adds up to `_LUCK` to each.
_URGENCY = {"decides": 1, "bought": -3, "foe": 0, "knows": 1, "close": 1, "wants": 1, "concerned": 2, "useful": 6}
_URGENCY |= {"needed": -9, "feared": -9, "risk": 0}
_LUCK = 3
#: What counts against a place that has a scene already.
_TAKEN = 4
#: How many people a plan is likely to need for its moves.
_MARKS = 2
#: The kinds of method by which a villain gets a hold on the person whom the method names.
_HOLDS = ("money", "debt", "confidences")


class Target(NamedTuple):
    """Something for a move to be made `against`. `words` are those of the notes that give the `reason`.

    The `mark` of a thing is its keeper, and `place` is where either belongs. `other` is a friend of the mark, whom a
    move may draw in.
    """

    against: str
    reason: str
    words: str = ""
    mark: Entry | None = None
    thing: Entry | None = None
    place: Entry | None = None
    other: Entry | None = None

    @property
    def subject(self) -> Entry | None:
        return self.thing or self.mark or self.place


def within_reach(stances: Stances) -> list[Entry]:
    """The grown people who go about freely, and do not work for the villain."""
    lore = stances.lore
    people = [person for person in lore.people if person not in stances.allies and lore.is_free(person)]
    # Many moves work by a written message.
    return [person for person in people if not person.is_blind and lore.place_of(person) is not lore.lair]


def runner(stances: Stances, stream: Stream) -> Entry | None:
    """Somebody who works for the villain or, if enough others are left to be marks, who is in the villain's power."""
    lore, free = stances.lore, [person for person in within_reach(stances) if person is not stances.key]
    able = list(filter(lore.is_free, stances.allies))
    if not able and len(free) > _MARKS and not lore.villain.fact("followers"):
        keepers = [lore.keeper_of(thing) for thing in lore.things]
        able = [person for person in free if stances.is_beholden(person) and person.distance and person not in keepers]
    return stream.pick(able) if able else None


def in_the_way(stances: Stances, method: Method, busy: Entry | None, stream: Stream) -> list[Target]:
    """People and things, the most pressing first. Whoever knows the weakness is kept out of it, if others will do."""
    lore, free = stances.lore, [person for person in within_reach(stances) if person is not busy]
    others = [person for person in lore.people if person not in stances.allies]
    spared = [person for person in free if stances.is_meant_by(lore.villain.fact("goal"), person)]
    spared += filter(stances.is_overlooked, free)
    choices = ([p for p in people if p is not stances.key] for people in ([p for p in free if p not in spared], free))
    people = next(filter(None, [*choices, free, others]), [])
    targets = [_person(stances, method, person) for person in people]
    targets = [_with_friend(target, stances, stream.fork("other", at)) for at, target in enumerate(targets)]
    targets += filter(None, (_thing(stances, thing, free) for thing in lore.things))

    def turn(target: Target) -> int:
        assert target.subject
        # After one adventure, the villain has dealt with the most pressing.
        urgency = 0 if lore.sequel else _URGENCY[target.reason]
        # What the GM's clock does with somebody may not fit a move against them.
        urgency += 8 * any(map(target.subject.is_in, lore.situation.clock))
        return urgency + stream.below(_LUCK + 1) - 12 * (not target.subject.distance)

    return sorted(stream.shuffled(targets), key=turn)


def _person(stances: Stances, method: Method, person: Entry) -> Target:
    target = Target("person", *stances.reason(person), mark=person, place=stances.lore.place_of(person))
    way = next(filter(person.has_trade_in, method.of_kinds(_HOLDS)), "")
    return target._replace(reason="bought", words=way) if way and target.reason not in ("foe", "decides") else target


def _with_friend(target: Target, stances: Stances, stream: Stream) -> Target:
    people = [
        person for person in stances.lore.people if person not in (*stances.allies, stances.dear, stances.arbiter)
    ]
    friends = [person for person in people if target.mark and stances.are_friends(target.mark, person)]
    return target._replace(other=next((p for p in stream.shuffled(friends) if not stances.lore.is_apart(p)), None))


def _thing(stances: Stances, thing: Entry, free: Sequence[Entry]) -> Target | None:
    """One that the villain is after, or else one that could be used against the plan and is free to be picked up."""
    lore = stances.lore
    keeper, place = lore.keeper_of(thing), lore.place_of(thing)
    if (
        lore.is_the_villains(thing)
        or (keeper and keeper not in free)
        or (place and (place is lore.ending.climax or place.bar_to_talk))
    ):
        return None
    words = next(filter(thing.is_meant, lore.needs), "")
    is_evidence = _EVIDENCE.search(f"{thing.names[0]} {thing.text}") or len(thing.themes & lore.business) > 1
    could_serve = (thing is stances.means or is_evidence) and not stances.is_overlooked(thing)
    if thing.distance and not (words or (could_serve and (keeper or place))):
        return None
    reason = "risk" if not words else "feared" if _DANGEROUS.search(words) else "needed"
    place = place or (lore.place_of(keeper) if keeper else None)
    return Target("thing", reason, words or " ".join(map(ended, thing.remarks[:2])), keeper, thing, place)


def where_it_shows(lore: Lore, method: Method, taken: Collection[Entry | None], stream: Stream) -> list[Target]:
    """The places at which the villain's work might be seen, the likeliest first. Those `taken` have a scene already."""
    how = " ".join(method.listed)

    def target(place: Entry) -> Target:
        words = place.with_lead_in(sign_at(lore, place))
        return Target("place", "prize" if place in lore.sites else "sign", words, place=place)

    def likelihood(target: Target) -> int:
        assert target.place
        is_named = any(map(target.place.is_in, [*lore.situation.standing, *lore.villain.statements]))
        is_worked = bool(themes(how) & target.place.themes) + 4 * target.place.is_meant(how)
        score = 2 * is_worked + 2 * is_named + (target.reason == "prize") + 8 * (not target.place.distance)
        # A place that the clock speaks of, and that shows nothing, may not have come into the story yet.
        score -= 4 * (not target.words and any(map(target.place.is_in, lore.situation.clock)))
        score += 3 * bool(target.words) + min(6, weight(lore, target.words)) - _TAKEN * (target.place in taken)
        return score - 2 * _TAKEN * target.place.is_closed + stream.below(_LUCK)

    return sorted(map(target, stream.shuffled(lore.places)), key=likelihood, reverse=True)
