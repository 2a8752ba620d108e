"""The villain's lair as a site. Its rooms hold what the plan has left there, and what the lair's own note gives."""

import re

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.plan import Link
from generator.adventures.composing.scenes import FINALE, Scene, features_of, finale, hand_scene
from generator.adventures.composing.teller import Scope, Teller
from generator.adventures.scheme import Part, literal
from generator.adventures.wording import sentences
from generator.adventures.world import Place

_ONE_ROOM = re.compile(
    r"(?i)(?:room|office|study|cabin|chamber|cell|core|bridge|attic|cellar|hut|tent|vault|parlou?r)$"
)
#: The rooms that every site of three hours or more has, and the most that one can have.
_LEAST_ROOMS, _MOST_ROOMS = 3, 6


def is_one_room(lair: Entry) -> bool:
    """Whether its name says so. The site is then the rooms round it."""
    return bool(lair.member and _ONE_ROOM.search(lair.member.name))


def site_scenes(teller: Teller, hours: float) -> list[Part]:
    plan, library, stream = teller.plan, teller.library, teller.stream.fork("site")
    latest, *earlier = reversed(plan.made)
    guide = latest.host or "your informant"
    arrival = _scene(teller, stream.pick(library.of("arrival")), {**_scope(teller, latest), "guide": guide})
    arrival.quote_notes(latest.host)
    for feature in features_of(teller, teller.lore.lair)[:1]:
        arrival.write("thing", arrival.text(feature, "approach"))
    ways_in = [_scene(teller, part, _scope(teller, latest)) for part in stream.shuffled(library.of("entrance"))[:2]]
    frames = stream.shuffled(library.of("room"))

    def room(holds: str, scope: Scope) -> Scene:
        frames.remove(part := next(part for part in frames if part.text("holds") == holds))
        return _scene(teller, part, scope)

    def move_room(link: Link) -> Scene:
        scene = room("evidence" if link.move.is_made else "kit", _scope(teller, link))
        if link is plan.ahead:
            scene.add(library.part("reason", "muster"), "fight")
        return scene

    rooms = [
        move_room(latest),
        hand_scene(teller, "room", teller.lore.lair, tests=1),
        move_room(plan.ahead),
        *map(move_room, earlier),
    ]
    for slot, person in (("dear", teller.lore.dear), ("ally", teller.ally)):
        if person and (slot == "ally" or person is not teller.ally):
            rooms.append(room(slot, _scope(teller, plan.goal)))
            rooms[-1].quote_notes(person)
    wanted = min(_MOST_ROOMS, _LEAST_ROOMS + int(hours) - 1) if hours >= 3 else _LEAST_ROOMS - 1
    rooms += [room("people", _scope(teller, plan.goal)) for _ in range(wanted - len(rooms))]
    # The people of the earlier moves are not in the lair, so only these two can count at the end.
    counted = [teller.told(link, "undone") for link in plan.links if link.target.thing or link is plan.ahead]
    end = finale(teller, [teller.text(library.part("finale"), "proof", teller.scope(latest)), *counted])
    end.quote_notes(teller.lore.lair)
    _furnish(teller.lore.lair, rooms[:wanted], end)
    return [scene.part for scene in (arrival, *ways_in, *rooms[:wanted], end)]


def _scope(teller: Teller, link: Link) -> Scope:
    told = {key: teller.told(link, key) for key in ("aim", "kept", "trace")}
    story = teller.told(link, "done" if link.move.is_made else "step")
    return {**teller.scope(link), **told, "story": story, "sign": teller.told(teller.plan.goal, "trace")}


def _scene(teller: Teller, part: Part, scope: Scope) -> Scene:
    """A scene from a part that is written whole. What is found in it leads to the finale."""
    scene = Scene(teller, part.kind, f"{part.kind} {part.id}", scope)
    scene.tell(part, tests=1)
    scene.clue(FINALE, scene.text(part, "find"))
    return scene


def _furnish(lair: Entry, rooms: list[Scene], end: Scene) -> None:
    """Shares out the details of the lair's note among the rooms, unless it is all one room."""
    if not isinstance(lair.member, Place):
        return
    details = [*lair.member.details, *sentences(lair.member.look)[1:]]
    count = 0 if is_one_room(lair) else len(rooms)
    for room, detail in zip(rooms[:count], details, strict=False):
        room.write("thing", f"**Close by, from your note:** {literal(detail)}")
    if rest := details[count:]:
        end.write("thing", f"**Here, from your note:** {literal(' '.join(rest))}")
