"""The party's part in an adventure: a hook for each character, and one secret that bears on the plot."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from generator.adventures.adventure import Hook, linked_names
from generator.adventures.cast import Cast, slots_in
from generator.adventures.lineup import Lineup
from generator.adventures.scheme import Line, Part, bind, literal
from generator.adventures.wording import as_phrase, as_wish, capitalised, ended, has_any, has_name
from generator.adventures.world import Person
from generator.chance.seeds import Stream
from generator.systems.contract import Complete
from generator.text.links import unlinked
from generator.words import fold

T = TypeVar("T")
#: The items of the `## Party` sections, which have the words that tie characters to any plot.
PARTY_KEYS = ("words", "motive", "aim", "bond", "close", "tie", "secret", "friend")


class Party(NamedTuple):
    """Complete records, and a link to each. Stand-ins, who are rolled only to tune the fights, have no `links`."""

    members: Sequence[Complete]
    links: Sequence[str] = ()


class Bond(NamedTuple):
    """A character's bond, and the slot of the person whom it names."""

    words: str
    slot: str


def hook_lines(cast: Cast, party: Party, seed: str) -> list[str]:
    """The scheme's hooks that are used, unfilled. A character gets one about somebody whom their bond names."""
    left = [hook.text for hook in Stream(seed, "hooks").shuffled(cast.scheme.plot.all("hook"))]
    count, own = min(len(left), len(party.members)), {}
    for place, member in enumerate(party.members[:count]):
        bond = _bond_to_cast(cast, member)
        if line := next((line for line in left if bond and bond.slot in slots_in(line)), ""):
            own[place] = left.pop(left.index(line))
    return [own.get(place) or left.pop(0) for place in range(count)]


def _bond_to_cast(cast: Cast, member: Complete) -> Bond | None:
    """A character's bond with one of the world's own people who has a part, for choice one whom the hooks speak of."""
    hooked = slots_in(*(hook.text for hook in cast.scheme.plot.all("hook")))
    found = [
        Bond(unlinked(words).rstrip("."), slot)
        for words in member.get("bonds", ())
        for slot, person in cast.people.items()
        if person.own is not None and slot != "villain" and f"{{{slot}}}" in cast.scheme.source
        if fold(person.note) in map(fold, linked_names(words)) or has_name(words, person.name)
    ]
    return min(found, key=lambda bond: bond.slot not in hooked, default=None)


def hooks(cast: Cast, lineup: Lineup, party: Party, words: Sequence[Part], seed: str) -> tuple[Hook, ...]:
    """Each is one of the scheme's, with a reason that comes from the character's own motive or bond.

    No two characters get the same telling while another is left.
    """
    lines = hook_lines(cast, party, seed)
    if not party.links:
        return tuple(Hook("", cast.fill(line)) for line in lines)
    contacts, told, found = _contacts(lineup), list[Line](), []
    friends = Stream(seed, "party", "friend").shuffled(_tellings(words, "friend"))
    for place, member in enumerate(party.members):
        friend = {"friend": literal(party.links[place % len(lines)])}
        line = lines[place] if place < len(lines) else bind(_nth(friends, place).text, friend)
        tellings, values = _reason(party, place, words, Stream(seed, "party", place))
        if bond := _bond_to_cast(cast, member):
            tellings = Stream(seed, "party", "close").shuffled(_tellings(words, "close"))
            values = {"bond": literal(bond.words), "person": f"{{{bond.slot}}}"}
        if usable := [item for item in tellings if contacts or "contact" not in slots_in(item.text)]:
            told.append(min(usable, key=told.count))
            line = _with_reason(line, told[-1].text, values, contacts[place:] + contacts[:place])
        found.append(Hook(unlinked(party.links[place]), cast.fill(line)))
    return tuple(found)


def _with_reason(hook: str, telling: str, values: dict[str, str], contacts: Sequence[str]) -> str:
    """A hook within a telling. Its contact is somebody whom the hook names, or else the first of the `contacts`."""
    before, _, after = telling.partition("{hook}") if "{hook}" in telling else ("", "", telling)
    named = next((slot for slot in slots_in(hook) if slot in contacts), None)
    values = values | {"contact": f"{{{named}.last}}" if named else f"{{{contacts[0]}}}" if contacts else ""}
    return " ".join(filter(None, [bind(before.strip(), values), hook, bind(after.strip(), values)]))


def _reason(party: Party, place: int, words: Sequence[Part], stream: Stream) -> tuple[list[Line], dict[str, str]]:
    """The tellings that suit one character's motive or bond, the best first, and the words for their slots."""
    member = party.members[place]
    names = {word for one in party.members for word in one["name"].split()}
    motive = as_wish(as_phrase(member.get("motive", ""), names))
    bond = ended(as_phrase(next(iter(member.get("bonds", ())), ""), names))
    others = [one["name"] for one in party.members if one is not member and one["name"] in bond]
    # Motives say more about a character, so they are used twice as often.
    if others and re.search(r"(?i)\byour?\b", bond) and (not motive or place % 3 == 2):
        values = {"bond": literal(bond), "other": literal(Person(others[0], "").first)}
        return stream.shuffled(_tellings(words, "bond")), values
    if bond and not motive:
        return stream.shuffled(_tellings(words, "tie")), {"bond": literal(bond.rstrip("."))}
    # "To clear her name" cannot be said to the character, and so is quoted.
    if not motive.startswith("to ") or re.search(r"\b(?:his|her|their|my)\b", motive):
        return stream.shuffled(_tellings(words, "aim")) if motive else [], {"motive": literal(motive)}
    suited = [part for part in words if has_any(motive, part.text("words"))]
    general = stream.shuffled(_tellings([part for part in words if not part.id], "motive"))
    return [*stream.shuffled([*_tellings(suited, "motive"), *general[:2]]), *general], {"motive": literal(motive)}


def _tellings(words: Sequence[Part], key: str) -> list[Line]:
    return [item for part in words for item in part.all(key)]


def secret(cast: Cast, party: Party, words: Sequence[Part], scenes: Sequence[str], seed: str) -> Hook | None:
    """How one character's secret comes into play, and in which of the `scenes`, which are titles."""
    stream = Stream(seed, "party", "secret")
    keepers = [(member, link) for member, link in zip(party.members, party.links, strict=False) if member.get("secret")]
    if not keepers:
        return None
    member, link = stream.pick(keepers)
    values = {"character": literal(member["name"]), "scene": literal(f"[[#{stream.pick(scenes)}]]")}
    told = cast.fill(bind(stream.pick(_tellings(words, "secret")).text, values))
    return Hook(unlinked(link), f"{ended(capitalised(' '.join(member['secret'].split())))} {told}")


def _contacts(lineup: Lineup) -> list[str]:
    """The people whom the party is sure to meet before the finale."""
    scenes = [scene for scene in lineup.scenes[:-1] if scene not in lineup.optional]
    return list(dict.fromkeys(who.head for scene in scenes for who in scene.all("who") if who.head != "villain"))


def _nth(items: Sequence[T], place: int) -> T:
    return items[place % len(items)]
