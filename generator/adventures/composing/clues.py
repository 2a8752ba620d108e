"""The clues that lead from one scene of a composed adventure to another. The notes' own words come first."""

from collections.abc import Iterator, Sequence

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.plan import Link
from generator.adventures.composing.scenes import FINALE, Scene
from generator.adventures.composing.signs import CLEAR, is_odd, weight
from generator.adventures.composing.teller import quoted
from generator.adventures.composing.themes import themes
from generator.adventures.guarantees import CLUES, SOURCES
from generator.adventures.wording import has_own_words


def lead_to(scene: Scene, scenes: Sequence[Scene], link: Link | None) -> None:
    """Adds clues until there are enough, in the scenes that have the fewest to it. A move's are its traces."""
    sources = [other for other in scenes if other is not scene]

    def count(source: Scene) -> int:
        return sum(clue.head == scene.part.id for clue in source.part.all("clue"))

    def is_there(source: Scene) -> bool:
        return bool(link and link.target.against == "place" and link.place in source.entries)

    def is_full(source: Scene) -> bool:
        return count(source) > CLUES - SOURCES

    while sum(map(count, sources)) < CLUES:
        source = min(sources, key=lambda one: (is_full(one), is_there(one), count(one), len(one.part.all("clue"))))
        told = "" if count(source) else _link_between(source, scene)
        if link and not told:
            # A second clue from one scene does not quote the same words again.
            trace = scene.teller.told(link, "trace", **{"words": ""} if count(source) else {})
            told = source.text(source.shared, "heard", trace=trace)
        source.clue(scene.part.id, told or _pointer(source, scene, "key"))


def lead_aside(source: Scene, aside: Scene) -> None:
    source.clue(aside.part.id, _link_between(source, aside) or _pointer(source, aside, "aside"))


def lead_to_the_end(scene: Scene) -> None:
    """By what the scene's own notes say of the villain or the lair. A secret that is a clue is no longer held back."""
    lore = scene.teller.lore
    entries = [entry for entry in scene.entries if entry is not lore.lair]
    said = [(entry, s) for entry in entries for s in (*entry.says_of(lore.villain), *entry.says_of(lore.lair))]
    secrets = [(entry, s) for entry, s in said if s == entry.fact("secret") and scene.give_up_secret()]
    open_to_all = [(entry, s) for entry, s in said if s in entry.remarks and _is_evidence(scene, entry, s)]
    words = next((entry.with_lead_in(s) for entry, s in (*secrets, *open_to_all)), "")
    told = scene.text(scene.shared, "evidence", words=quoted(words, 3))
    scene.clue(FINALE, told or scene.text(scene.shared, "warning"))


def _is_evidence(scene: Scene, entry: Entry, sentence: str) -> bool:
    """To be the villain's husband is not."""
    is_a_service = entry.sort == "person" and scene.teller.stances.reason(entry) == ("bought", sentence)
    return has_own_words(sentence) and (is_a_service or weight(scene.teller.lore, sentence) > CLEAR)


def _pointer(source: Scene, scene: Scene, key: str) -> str:
    """Something that is said of whoever is in a scene, if their note has anything left to say."""
    teller, place, host = scene.teller, scene.scope.get("place", ""), scene.scope.get("host", "")
    who, there = teller.name(host), "" if host and place in source.entries else teller.name(place)
    slots = {"who": who, "whither": f"{who} (at {there})" if who and there else who or there}
    subject = host or place
    said = next(_worth_telling(scene, subject), "") if isinstance(subject, Entry) else ""
    teller.hinted.add(said)
    return source.text(source.shared, "hint", words=quoted(said), **slots) or source.text(source.shared, key, **slots)


def _worth_telling(scene: Scene, entry: Entry) -> Iterator[str]:
    """The sentences of a note that bear on the weakness or the plan, the closest first."""
    teller = scene.teller
    weak, business = themes(teller.lore.villain.fact("weakness")), teller.lore.business

    def bearing(sentence: str) -> int:
        return 2 * len(themes(sentence) & weak) + len(themes(sentence) & business)

    said = [s for s in entry.remarks if s in entry.statements and bearing(s) and entry.with_lead_in(s) == s]
    return (sentence for sentence in sorted(said, key=bearing, reverse=True) if sentence not in teller.hinted)


def _link_between(source: Scene, scene: Scene) -> str:
    """A sentence that the notes of one scene have about somebody or somewhere in the other."""
    others = [entry for entry in scene.entries if entry not in source.entries]
    for entry, other in ((entry, other) for entry in source.entries for other in others):
        told = [s for s in entry.says_of(other) if s in entry.remarks and has_own_words(s)]
        # That one place is next to another is no reason to go there.
        if said := next((s for s in told if is_odd(s) or not entry.sort == other.sort == "place"), ""):
            source.teller.hinted.add(said)
            return source.text(source.shared, "linked", it=entry, words=quoted(entry.with_lead_in(said), 3), to=other)
    return ""
