"""The party's part in an adventure: a hook for each character, and one secret that bears on the plot."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from generator.adventures.adventure import Hook
from generator.adventures.cast import Cast, slots_in
from generator.adventures.lineup import Lineup
from generator.adventures.scheme import Part, bind, literal
from generator.adventures.wording import as_phrase, ended
from generator.chance.seeds import Stream
from generator.systems.contract import Record
from generator.text.links import unlinked

T = TypeVar("T")
#: The items of the `## Party` section, which has the words that tie characters to any plot.
PARTY_KEYS = ("motive", "bond", "secret", "friend")


class Party(NamedTuple):
    """Complete records, and a link to each. Stand-ins, who are rolled only to tune the fights, have no `links`."""

    members: Sequence[Record]
    links: Sequence[str] = ()


def hook_lines(cast: Cast, party: Party, seed: str) -> list[str]:
    """The scheme's hooks that are used, unfilled."""
    return [hook.text for hook in Stream(seed, "hooks").shuffled(cast.scheme.plot.all("hook"))[: len(party.members)]]


def hooks(cast: Cast, lineup: Lineup, party: Party, words: Part, seed: str) -> tuple[Hook, ...]:
    """Each is one of the scheme's, and then a reason that comes from the character's own motive or bond."""
    lines = hook_lines(cast, party, seed)
    if not party.links:
        return tuple(Hook("", cast.fill(line)) for line in lines)
    tellings = {key: Stream(seed, "party", key).shuffled(words.all(key)) for key in PARTY_KEYS}
    names = {word for member in party.members for word in member["name"].split()}
    contacts, found = _contacts(lineup), []
    for place, member in enumerate(party.members):
        friend = {"friend": literal(party.links[place % len(lines)])}
        line = lines[place] if place < len(lines) else bind(_nth(tellings["friend"], place).text, friend)
        reasons = {
            "motive": as_phrase(member.get("motive", ""), names),
            "bond": ended(as_phrase(next(iter(member.get("bonds", ())), ""), names)),
        }
        # Motives say more about a character, so they are used twice as often.
        order = ("bond", "motive") if place % 3 == 2 else ("motive", "bond")
        if key := next((key for key in order if reasons[key]), None):
            usable = [item for item in tellings[key] if contacts or "contact" not in slots_in(item.text)]
            contact = next((slot for slot in slots_in(line) if slot in contacts), None)
            named = f"{{{contact}.last}}" if contact else f"{{{_nth(contacts, place)}}}" if contacts else ""
            line += " " + bind(_nth(usable, place).text, {key: literal(reasons[key]), "contact": named})
        found.append(Hook(unlinked(party.links[place]), cast.fill(line)))
    return tuple(found)


def secret(cast: Cast, party: Party, words: Part, scenes: Sequence[str], seed: str) -> Hook | None:
    """How one character's secret comes into play, and in which of the `scenes`, which are titles."""
    stream = Stream(seed, "party", "secret")
    keepers = [(member, link) for member, link in zip(party.members, party.links, strict=False) if member.get("secret")]
    if not keepers:
        return None
    member, link = stream.pick(keepers)
    values = {"character": literal(member["name"]), "scene": literal(f"[[#{stream.pick(scenes)}]]")}
    told = cast.fill(bind(stream.pick(words.all("secret")).text, values))
    return Hook(unlinked(link), f"{ended(' '.join(member['secret'].split()))} {told}")


def _contacts(lineup: Lineup) -> list[str]:
    """The people whom the party is sure to meet before the finale."""
    scenes = [scene for scene in lineup.scenes[:-1] if scene not in lineup.optional]
    return list(dict.fromkeys(who.head for scene in scenes for who in scene.all("who") if who.head != "villain"))


def _nth(items: Sequence[T], place: int) -> T:
    return items[place % len(items)]
