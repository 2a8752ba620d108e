"""The scenes of an investigation or a campaign, and the clues that lead from one to another."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.plan import Link
from generator.adventures.composing.scenes import FINALE, Scene, finale, hand_scene, move_scene
from generator.adventures.composing.teller import Scope, Teller
from generator.adventures.guarantees import CLUES
from generator.adventures.scheme import Part


def trail_scenes(teller: Teller, optional: int) -> list[Part]:
    """It opens on the latest move made. Each other move is a scene, and so is finding whoever ran the errands."""
    plan = teller.plan
    order = [*reversed(plan.made), plan.ahead]
    scenes = {link: move_scene(teller, link, "opening" if link is order[0] else "core") for link in order}
    opening, hand = scenes[order[0]], hand_scene(teller, "core", plan.haunt, tests=2)
    hand.set_at(plan.haunt)
    hand.quote_notes(plan.haunt)
    _ask_for_help(opening, order[0])
    for scene, mark in zip(cycle(scenes.values()), islice(cycle(teller.hand.all("mark")), max(CLUES, len(order)))):
        scene.clue(hand.part.id, teller.text(teller.hand, "mark", scene.scope, [mark]))
    for link in order[1:]:
        _clues_to_move(teller, link, scenes, hand)
    asides = list(islice(_asides(teller, list(scenes.values())), optional))
    # The opening gives no clue to the finale, so that the villain is not named in the first minutes.
    for link in order[1:]:
        scenes[link].clue(FINALE, teller.told(link, "proof") or _warning(scenes[link]))
    scenes[plan.ahead].clue(FINALE, _warning(scenes[plan.ahead]))
    for link, scene in scenes.items():
        _as_game_session(scene, teller.told(link, "then"))
    _as_game_session(hand, hand.text(teller.hand, "then"))
    *made, ahead = scenes.values()
    end = finale(teller, [teller.told(link, "undone") for link in plan.links[:-1]])
    return [scene.part for scene in (*made, hand, ahead, *asides, end)]


def _ask_for_help(opening: Scene, link: Link) -> None:
    told = opening.part.all("read")[-1]
    plea = opening.text(opening.teller.plot, "start", mark=link.target.mark or "")
    opening.part.items[opening.part.items.index(told)] = told._replace(text=f"{told.text}\n\n{plea}".strip())


def _warning(scene: Scene) -> str:
    """A sign that the goal is about to be reached."""
    teller = scene.teller
    return scene.text(teller.plot, "warning", trace=teller.told(teller.plan.goal, "trace"))


def _clues_to_move(teller: Teller, link: Link, scenes: Mapping[Link, Scene], hand: Scene) -> None:
    """A line of the list that is found in the opening, something that people have noticed, and a confession."""
    latest, second, *_ = scenes
    opening, target = scenes[latest], scenes[link].part.id
    found = opening.text(teller.hand, "list") if link is second else ""
    listed = opening.text(teller.plot, "listed", jot=teller.told(link, "jot"))
    opening.clue(target, f"{found} {listed}".strip())
    others = [other for other in scenes if other is not link]
    source = next((other for other in others if teller.noticed(other) is link), others[-1])
    keys = ["asked"] if teller.noticed(source) is link else ["heard", "rumour"]
    trace = teller.told(link, "trace")
    scenes[source].clue(target, next(filter(None, (scenes[source].text(teller.plot, k, trace=trace) for k in keys))))
    done, planned = (teller.told(link, "aim") if link.move.is_made == made else "" for made in (True, False))
    hand.clue(target, hand.text(teller.plot, "told", done=done, planned=planned, there=link.place))


def _as_game_session(scene: Scene, then: str) -> None:
    """What fills a whole game session round the scene, in a campaign."""
    teller = scene.teller
    troubles = [*teller.in_style(teller.plot, "obstacle"), *teller.plot.all("trouble")]
    trouble = teller.text(teller.plot, "trouble", scene.scope, troubles)
    close = scene.text(teller.plot, "close")
    scene.write("session", scene.text(teller.plot, "session", trouble=trouble, then=then, close=close))


def _asides(teller: Teller, scenes: Sequence[Scene]) -> Iterator[Scene]:
    """Optional scenes, for the people whom the plan does not touch."""
    lore, plan, stream = teller.lore, teller.plan, teller.stream.fork("asides")
    used = Counter([plan.haunt, *(link.place for link in plan.links)])
    met = [link.host for link in plan.links]

    def part_played(person: Entry) -> str:
        is_outsider = person in lore.outsiders and not person.is_silent and person not in plan.pawns
        parts = {"dear": person is lore.dear, "outsider": is_outsider}
        return next((name for name, is_theirs in parts.items() if is_theirs), "")

    people = [person for person in stream.shuffled(lore.people) if person not in met and part_played(person)]
    central = [lore.villain, *filter(None, [lore.remedy])]
    people.sort(key=lambda person: (bool(person.distance), not lore.tied(person, central)))
    parts = stream.shuffled(teller.library.of("aside"))
    for person in people:
        slot = part_played(person)
        if not (part := next((p for p in parts if any(who.head == slot for who in p.all("who"))), None)):
            continue
        parts.remove(part)
        free = min(stream.shuffled(lore.places), key=lambda place: (used[place], place.misfit(""), place.distance))
        place = lore.place_of(person) or (lore.lair if lore.between(person, lore.lair) else free)
        used[place] += 1
        scope: Scope = {"place": place, slot: person, "trace": teller.told(plan.goal, "trace")}
        scene = Scene(teller, "optional", f"aside {part.id}", scope)
        scene.tell(part, tests=1)
        scene.set_at(place)
        scene.quote_notes(person, place)
        scene.clue(FINALE, scene.text(part, "find"))
        min(scenes[1:], key=lambda other: len(other.part.all("clue"))).clue(scene.part.id, scene.text(part, "lead"))
        yield scene
