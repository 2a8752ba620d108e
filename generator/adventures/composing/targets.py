"""What stands between the villain and the goal, as far as the notes say."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.lore import Lore
from generator.adventures.composing.methods import Method
from generator.adventures.wording import has_own_words
from generator.chance.seeds import Stream

_NOTICES = re.compile(
    r"(?i)\b(?:hears?|knows every(?:thing|body|one)|notice[sd]|logged|logs|counted|checked|watches|overhear[sd]"
    r"|suspects|witnessed|sells gossip)\b"
)
_ASKS = re.compile(r"(?i)\b(?:find out|(?:know|learn|understand|discover) (?:wh|how)\w*|the truth|justice)\b")
_DANGEROUS = re.compile(
    r"(?i)\b(?:gone|destroy\w*|sink|ruin|prov(?:e|es)|proof|evidence|expose|fears?|afraid|burnt?)\b"
)
#: The lower its number, the sooner a reason is acted on. Chance adds up to `_LUCK` to each.
_URGENCY = {"bought": -3, "foe": 0, "guardian": 0, "seeker": 0, "beholden": 1, "witness": 1, "close": 2, "friend": 2}
_URGENCY |= {"chance": 4}
_LUCK = 3
#: One plan in this many starts at the place that the goal names.
_SITE_FIRST = 4
#: The kinds of method by which a villain gets a hold on the person whom the method names.
_HOLDS = ("money", "debt", "confidences")


class Target(NamedTuple):
    """Something for a move to be made `against`. `words` are those of the notes that give the `reason`.

    The `mark` of a thing is its keeper, and `place` is where either belongs.
    `way` is the part of the villain's method that names the target.
    """

    against: str
    reason: str
    words: str = ""
    mark: Entry | None = None
    thing: Entry | None = None
    place: Entry | None = None
    way: str = ""


def people_in_the_way(lore: Lore, method: Method, stream: Stream) -> list[Target]:
    """The most pressing first. Nobody is used by the villain unless their notes give the villain a hold on them."""
    pawns = {pawn.mark: pawn for pawn in _pawns(lore, method)}
    people = [person for person in lore.outsiders if person not in pawns and not person.is_silent]
    people = people or [person for person in lore.bystanders if person not in (*pawns, *lore.spared)]
    targets = [*pawns.values(), *(_threat(lore, person) for person in people or lore.bystanders)]

    def turn(target: Target) -> int:
        assert target.mark
        # After one adventure, the villain has dealt with the most pressing.
        urgency = 0 if lore.sequel else _URGENCY[target.reason]
        urgency += 8 * target.mark.is_unlikely_victim
        return urgency + stream.below(_LUCK + 1) - 12 * (not target.mark.distance) + (target.mark.distance > 2)

    placed = [target._replace(place=lore.place_of(target.mark)) for target in targets if target.mark]
    return sorted(stream.shuffled(placed), key=turn)


def _pawns(lore: Lore, method: Method) -> Iterator[Target]:
    for person in lore.bystanders:
        if person in lore.foes or person in lore.spared:
            continue
        if way := next(filter(person.has_trade_in, method.of_kinds(_HOLDS)), ""):
            yield Target("pawn", "bought", mark=person, way=way)
        elif lore.villain.is_in(person.fact("secret")):
            yield Target("pawn", "beholden", person.fact("secret"), person)
        elif person in lore.friends:
            yield Target("pawn", "friend", lore.between(person, lore.villain)[0], person)


def _threat(lore: Lore, person: Entry) -> Target:
    """Why somebody is a danger to the villain. Anybody may be one by chance."""
    said = {
        "foe": [lore.grudge(person)],
        "guardian": [sentence for site in lore.sites[:1] for sentence in lore.between(person, site)],
        "seeker": [want for want in [person.fact("want")] if _ASKS.search(want)],
        "witness": [
            sentence
            for sentence in person.statements
            if _NOTICES.search(sentence) and sentence not in person.facts.values()
        ],
        "close": lore.between(person, lore.villain),
    }
    found = ((reason, words) for reason in said for words in said[reason] if has_own_words(words))
    return Target("person", *next(found, ("chance", "")), mark=person)


def prize(lore: Lore, people: Sequence[Target], stream: Stream) -> Target | None:
    """A thing that the villain must get, or get rid of. It is got only once, unless the GM asks for it again.

    If the notes do not say who keeps it, one of the `people` does.
    """
    things = [thing for thing in lore.wanted if not (lore.sequel and thing.distance)]
    if not things:
        return None
    thing = stream.pick(things)
    words = next(filter(thing.is_meant, lore.needs), "")
    reason = "feared" if _DANGEROUS.search(words) else "needed"
    if keeper := lore.keeper_of(thing):
        return Target("thing", reason, words, keeper, thing, lore.place_of(thing) or lore.place_of(keeper))
    guess = min(people, key=lambda target: target.against == "pawn")
    return Target("thing", reason, words, guess.mark, thing, lore.place_of(thing) or guess.place)


def groundwork(lore: Lore, method: Method, stream: Stream) -> list[Target]:
    """What a plan can start with, the best first. It is usually the villain's method at work."""
    named = [(place, way) for way in method.listed for place in lore.places if place.is_meant(way)]
    workplaces = [Target("place", "workplace", place=place, way=way) for place, way in named[:1]]
    sites = [Target("place", "prize", place=site) for site in lore.sites[:1] if site not in dict(named)]
    backing = Target("bystanders", "backing")
    return [*workplaces, *([backing, *sites] if stream.below(_SITE_FIRST) else [*sites, backing])]
