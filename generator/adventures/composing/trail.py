"""The scenes of a composed adventure in each shape."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, repeat

from generator.adventures.composing.clues import lead_aside, lead_to, lead_to_the_end
from generator.adventures.composing.plan import Link, Plan
from generator.adventures.composing.scenes import FINALE, Scene, finale, key_scene, move_scene, visit_scene
from generator.adventures.composing.stage import Visit
from generator.adventures.composing.teller import Teller
from generator.adventures.lineup import REQUIRED_ROOMS, site_rooms
from generator.adventures.scheme import Part

_WAYS_IN = 2


def trail_scenes(teller: Teller, optional: int, is_campaign: bool) -> list[Part]:
    """It opens on the latest move made. Each other move is a scene, and so is learning the weakness."""
    moves, key = _required(teller, "opening", repeat("core"))
    required = [*moves.values(), key]
    asides = _visits(teller, teller.plan.asides, "optional", optional, [key])
    for aside, source in zip(asides, cycle(sorted(required[1:], key=lambda scene: len(scene.part.all("clue"))))):
        lead_aside(source, aside)
    for scene, link in zip(required, [*moves, None], strict=True):
        if is_campaign:
            then = teller.told(link, "then") if link else scene.text(teller.plot, "then")
            close = scene.text(teller.plot, "close")
            scene.write("session", scene.text(teller.plot, "session", trouble=_trouble(scene), then=then, close=close))
    _add_troubles(asides if is_campaign else [*required[1:], *asides])
    *made, ahead = moves.values()
    return [scene.part for scene in (*made, key, ahead, *asides, finale(teller))]


def site_scenes(teller: Teller, hours: float) -> list[Part]:
    """The same scenes, as places on the way to the finale. The way itself has one, or more if places are few."""
    plan = teller.plan
    moves, key = _required(teller, "arrival", chain(repeat("entrance", _WAYS_IN), repeat("room")))
    scenes = [*moves.values(), key]
    wanted = 1 + _WAYS_IN + site_rooms(hours) - len(scenes)
    scenes += _visits(teller, _elsewhere(plan), "room", wanted - 1, [key])
    lacking = max(min(1, wanted), 1 + _WAYS_IN + min(REQUIRED_ROOMS, site_rooms(hours)) - len(scenes))
    scenes += _visits(teller, [Visit("way")] * lacking, "room", lacking, [])
    _add_troubles(scenes[1:])
    return [scene.part for scene in (*scenes, finale(teller))]


def _elsewhere(plan: Plan) -> list[Visit]:
    """The visits that do not bring a route back to a place, and those to somebody whom the GM asked for."""
    found, seen = [], {plan.key.place, *(link.place for link in plan.links)}
    for visit in plan.asides:
        if visit.place not in seen or (visit.host and not visit.host.distance):
            found.append(visit)
            seen.add(visit.place)
    return found


def _required(teller: Teller, first: str, kinds: Iterator[str]) -> tuple[dict[Link, Scene], Scene]:
    """The scene of each move, from the opening on, and that of the weakness, with three clues to all but the first."""
    plan = teller.plan
    latest, *rest = plan.in_play
    moves = {latest: move_scene(teller, latest, first)} | {link: move_scene(teller, link, next(kinds)) for link in rest}
    opening, key = moves[latest], key_scene(teller, next(kinds))
    told = opening.part.all("read")[-1]
    plea = opening.text(teller.plot, "start")
    opening.part.items[opening.part.items.index(told)] = told._replace(text=f"{told.text}\n\n{plea}")
    opening.clue(moves[rest[0]].part.id, opening.text(opening.shared, "account", there=plan.first_lead))
    key.clue(moves[plan.ahead].part.id, key.text(key.shared, "signs", it=plan.ahead.target.subject or ""))
    for link, following in zip(plan.made, plan.links[1:], strict=False):
        if following is not latest:
            moves[link].clue(moves[following].part.id, teller.onward(link, "lead"))
    for link in rest:
        lead_to(moves[link], [*moves.values(), key], link)
    lead_to(key, list(moves.values()), None)
    # The opening gives no clue to the finale, so that the players do not go straight there.
    for link in rest:
        moves[link].clue(FINALE, teller.told(link, "proof"))
    lead_to_the_end(key)
    return moves, key


def _visits(teller: Teller, visits: Sequence[Visit], kind: str, count: int, others: Sequence[Scene]) -> list[Scene]:
    def told() -> Iterator[Scene]:
        scenes = list(others)
        for visit in visits:
            if scene := visit_scene(teller, visit, kind, scenes):
                lead_to_the_end(scene)
                scenes.append(scene)
                yield scene

    return list(islice(told(), max(0, count)))


def _trouble(scene: Scene) -> str:
    teller = scene.teller
    return teller.text(teller.plot, "trouble", scene.scope, teller.in_style(teller.plot, "trouble"))


def _add_troubles(scenes: Sequence[Scene]) -> None:
    """A scene in which the villain's people are at work has trouble enough. Nobody drops in on a prisoner."""
    for scene in scenes:
        is_shut_off = any(entry.sort == "person" and entry.is_apart for entry in scene.entries)
        if scene.part.id != f"move {scene.teller.plan.ahead.move.part.id}" and not is_shut_off:
            scene.write("thing", f"**If it drags:** {_trouble(scene)}")
