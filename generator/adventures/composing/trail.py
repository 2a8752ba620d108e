"""The scenes of a composed adventure, and the clues that lead from each to the others."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, cycle, islice, repeat

from generator.adventures.composing.plan import Link
from generator.adventures.composing.scenes import FINALE, Scene, finale, key_scene, move_scene, visit_scene
from generator.adventures.composing.stage import Visit
from generator.adventures.composing.teller import Teller, quoted
from generator.adventures.guarantees import CLUES
from generator.adventures.lineup import REQUIRED_ROOMS, site_rooms
from generator.adventures.scheme import Part
from generator.adventures.wording import has_own_words

_WAYS_IN = 2


def trail_scenes(teller: Teller, optional: int, is_campaign: bool) -> list[Part]:
    """It opens on the latest move made. Each other move is a scene, and so is learning the weakness."""
    moves, key = _required(teller, "opening", repeat("core"))
    required = [*moves.values(), key]
    asides = _visits(teller, teller.plan.asides, "optional", optional, [key])
    for aside, source in zip(asides, cycle(sorted(required[1:], key=lambda scene: len(scene.part.all("clue"))))):
        source.clue(aside.part.id, _link_between(source, aside) or source.text(source.shared, "aside", **_to(aside)))
    for scene, link in zip(required, [*moves, None], strict=True):
        if is_campaign:
            then = teller.told(link, "then") if link else scene.text(teller.plot, "then")
            close = scene.text(teller.plot, "close")
            scene.write("session", scene.text(teller.plot, "session", trouble=_trouble(scene), then=then, close=close))
    _add_troubles(asides if is_campaign else [*required[1:], *asides])
    *made, ahead = moves.values()
    return [scene.part for scene in (*made, key, ahead, *asides, finale(teller))]


def site_scenes(teller: Teller, hours: float) -> list[Part]:
    """The same scenes, as places on the way to the lair. Where the notes have too few, the way itself has scenes."""
    plan = teller.plan
    moves, key = _required(teller, "arrival", chain(repeat("entrance", _WAYS_IN), repeat("room")))
    scenes = [*moves.values(), key]
    wanted = 1 + _WAYS_IN + site_rooms(hours) - len(scenes)
    scenes += _visits(teller, plan.asides, "room", wanted, [key])
    lacking = 1 + _WAYS_IN + min(REQUIRED_ROOMS, site_rooms(hours)) - len(scenes)
    scenes += _visits(teller, [Visit("way")] * lacking, "room", lacking, [])
    _add_troubles(scenes[1:])
    return [scene.part for scene in (*scenes, finale(teller))]


def _required(teller: Teller, first: str, kinds: Iterator[str]) -> tuple[dict[Link, Scene], Scene]:
    """The scene of each move, from the opening on, and that of the weakness, with three clues to all but the first."""
    plan = teller.plan
    latest, *rest = [*reversed(plan.made), plan.ahead]
    moves = {latest: move_scene(teller, latest, first)} | {link: move_scene(teller, link, next(kinds)) for link in rest}
    opening, key = moves[latest], key_scene(teller, next(kinds))
    told = opening.part.all("read")[-1]
    plea = opening.text(teller.plot, "start")
    opening.part.items[opening.part.items.index(told)] = told._replace(text=f"{told.text}\n\n{plea}")
    opening.clue(moves[rest[0]].part.id, opening.text(opening.shared, "account", there=rest[0].place))
    key.clue(moves[plan.ahead].part.id, key.text(key.shared, "signs", there=plan.ahead.place))
    for link, following in zip(plan.made, plan.links[1:], strict=False):
        if following is not latest:
            moves[link].clue(moves[following].part.id, teller.onward(link, "lead"))
    for link in rest:
        _lead_to(moves[link], [*moves.values(), key], link)
    _lead_to(key, list(moves.values()), None)
    # The opening gives no clue to the finale, so that the players do not go straight there.
    for link in rest:
        moves[link].clue(FINALE, teller.told(link, "proof"))
    _lead_to_the_end(key)
    return moves, key


def _lead_to(scene: Scene, scenes: Sequence[Scene], link: Link | None) -> None:
    """Adds clues until there are enough, in the scenes that have the fewest to it. The notes' own links come first."""
    teller, target = scene.teller, scene.part.id
    sources = [other for other in scenes if other is not scene]

    def clues_in(source: Scene) -> list[str]:
        return [clue.text for clue in source.part.all("clue") if clue.head == target]

    while sum(len(clues_in(source)) for source in sources) < CLUES:
        source = min(sources, key=lambda source: (len(clues_in(source)), len(source.part.all("clue"))))
        own = "" if clues_in(source) else _link_between(source, scene)
        if link:
            told = own or source.text(source.shared, "heard", trace=teller.told(link, "trace"))
        else:
            told = own or source.text(source.shared, "key", **_to(scene))
        source.clue(target, told)


def _lead_to_the_end(scene: Scene) -> None:
    """By what the scene's own notes say of the villain or the lair, if they say anything."""
    lore = scene.teller.lore
    entries = [entry for entry in scene.entries if entry is not lore.lair]
    secrets = [entry.with_lead_in(entry.fact("secret")) for entry in entries]
    said = (e.with_lead_in(s) for e in entries for s in (*e.says_of(lore.villain), *e.says_of(lore.lair)))
    words = quoted(min(filter(has_own_words, said), key=lambda s: s not in secrets, default=""), 3)
    scene.clue(FINALE, scene.text(scene.shared, "evidence", words=words) or scene.text(scene.shared, "warning"))


def _to(scene: Scene) -> Mapping[str, str]:
    """The slots by which another scene speaks of this one."""
    who, there = (scene.teller.name(scene.scope.get(slot, "")) for slot in ("host", "place"))
    return {"who": who, "there": there, "whither": f"{who} (at {there})" if who and there else who or there}


def _link_between(source: Scene, scene: Scene) -> str:
    """A sentence that the notes of one scene have about somebody or somewhere in the other."""
    others = [entry for entry in scene.entries if entry not in source.entries]
    for entry, other in ((entry, other) for entry in source.entries for other in others):
        if said := next((s for s in entry.says_of(other) if s in entry.remarks and has_own_words(s)), ""):
            return source.text(source.shared, "linked", it=entry, words=quoted(entry.with_lead_in(said), 3), to=other)
    return ""


def _visits(teller: Teller, visits: Sequence[Visit], kind: str, count: int, others: Sequence[Scene]) -> list[Scene]:
    def told() -> Iterator[Scene]:
        scenes = list(others)
        for visit in visits:
            if scene := visit_scene(teller, visit, kind, scenes):
                _lead_to_the_end(scene)
                scenes.append(scene)
                yield scene

    return list(islice(told(), max(0, count)))


def _trouble(scene: Scene) -> str:
    teller = scene.teller
    return teller.text(teller.plot, "trouble", scene.scope, teller.in_style(teller.plot, "trouble"))


def _add_troubles(scenes: Sequence[Scene]) -> None:
    """A scene in which the villain's people are at work has trouble enough."""
    for scene in scenes:
        if scene.part.id != f"move {scene.teller.plan.ahead.move.part.id}":
            scene.write("thing", f"**If it drags:** {_trouble(scene)}")
