"""The scenes of a composed adventure: one for each move, some asides or the rooms of the lair, and a finale."""

from collections.abc import Iterator, Sequence
from itertools import islice

from generator.adventures.composing.chain import Link
from generator.adventures.composing.lore import Entry
from generator.adventures.composing.teller import Scope, Teller
from generator.adventures.scheme import Line, Part, literal
from generator.adventures.world import Place
from generator.systems.contract import APPROACHES

_FINALE = "finale"
_ROOMS = 6
#: Stands for a prop until the scheme is cast.
_PAPERS = {"orders": "{orders}", "record": "{record}"}


def trail_scenes(teller: Teller, optional: int) -> list[Part]:
    """The opening is the latest move made. Each other move is a scene that three clues lead to."""
    opening = teller.made[-1]
    order = [opening, *reversed(teller.made[:-1]), *teller.ahead]
    scenes = [_move_scene(teller, link, "opening" if link is opening else "core") for link in order]
    for link, scene in zip(order, scenes, strict=True):
        _clues_to_finale(teller, link, scene)
    for at in range(1, len(order)):
        _clues_to(teller, at, order, scenes)
    asides = list(islice(_asides(teller, scenes), optional))
    for scene in scenes:
        scene.items.sort(key=lambda item: item.key == "clue" and item.head == _FINALE)
    finale = _finale(teller)
    _test_every_approach(teller, scenes, finale)
    return [*scenes, *asides, finale]


def site_scenes(teller: Teller) -> list[Part]:
    """The lair, room by room. What is found there tells the moves that have been made."""
    library, stream, latest = teller.library, teller.stream.fork("site"), teller.made[-1]
    story: Scope = {"story": teller.told(latest, "trace"), "teller": teller.guide}
    scenes = [_framed(teller, stream.pick(library.of("arrival")), story)]
    chosen = [*stream.shuffled(library.of("entrance"))[:2], *stream.shuffled(library.of("room"))[:_ROOMS]]
    lair = teller.lore.lair.member
    details = stream.shuffled(lair.details if isinstance(lair, Place) else ())
    for number, part in enumerate(chosen, -2):
        link = teller.made[number % len(teller.made)]
        scope = teller.scope(link) | {"next": teller.told(teller.ahead[0], "aim")}
        scenes.append(room := _framed(teller, part, scope))
        room.items += [Line("thing", f"**Not far off:** {literal(details.pop())}", 0)] if details else []
        # The first rooms are always there, so each of them tells one of the moves that have been made.
        if 0 <= number < len(teller.made):
            _add_clue(room, _FINALE, teller.text(library.part("plot"), "account", {"deed": teller.told(link, "done")}))
    arrival, _, _, first_room, second_room, *_ = scenes
    _add_clue(
        arrival,
        _FINALE,
        teller.text(library.part("paper", "record"), "find", _PAPERS | {"place": latest.cast["place"]}),
    )
    last = teller.scope(teller.ahead[-1]) | _PAPERS
    _add_clue(first_room, _FINALE, teller.text(library.part("paper", "orders"), "find", last))
    _add_clue(second_room, _FINALE, teller.text(library.part("plot"), "flaw"))
    _add(teller, second_room, library.part("ahead"), {}, "fight")
    finale = _finale(teller)
    _test_every_approach(teller, scenes[:5], finale)
    return [*scenes, finale]


def _add(teller: Teller, scene: Part, source: Part, scope: Scope, *keys: str, as_keys: Sequence[str] = ()) -> None:
    """Adds one telling of each of these items, under the scheme's own names for them if those differ."""
    for key, new_key in zip(keys, as_keys or keys, strict=True):
        if line := teller.line(source, key, scope):
            scene.items.append(line._replace(key=new_key))


def _add_clue(scene: Part, target: str, text: str) -> None:
    if text:
        scene.items.append(Line("clue", text, 0, target))


def _at(teller: Teller, scene: Part, place: Entry) -> None:
    scene.items.append(Line("place", teller.slots[place], 0))


def _host(teller: Teller, scene: Part) -> Entry | None:
    """Whom the characters meet in a scene."""
    return next((entry for entry, slot in teller.slots.items() for who in scene.all("who") if who.head == slot), None)


def _framed(teller: Teller, part: Part, scope: Scope) -> Part:
    """A scene from a part that is written whole. What is found in it leads to the finale."""
    scene = Part(part.kind, f"{part.kind} {part.id}", 0)
    _add(teller, scene, part, scope, "title", "read", "thing", "who", "obstacle", "test")
    _add_clue(scene, _FINALE, teller.text(part, "find", scope))
    return scene


def _move_scene(teller: Teller, link: Link, kind: str) -> Part:
    scene, move, scope = Part(kind, link.move.part.id, 0), link.move.part, teller.scope(link)
    _at(teller, scene, link.cast["place"])
    if kind == "opening":
        # Nobody who has been got at would ask for it to be looked into.
        got_at = [link.host, *(made.gained for made in teller.made)]
        guide = teller.guide if teller.guide not in got_at else ""
        _add(teller, scene, teller.library.part("plot"), {"guide": guide, "host": link.host}, "start", as_keys=["read"])
    if link.made:
        _add(teller, scene, move, scope, "title", "read", "thing", "who", "test")
    else:
        _add(teller, scene, move, scope, "title", "soon", "ready", "stop", as_keys=("title", "read", "thing", "test"))
        _add(teller, scene, teller.library.part("ahead"), scope, "who", *["fight"] * (link is teller.ahead[-1]))
    _add(
        teller, scene, teller.library.part("plot"), scope | {"host": _host(teller, scene) or ""}, "obstacle", "session"
    )
    return scene


def _clues_to_finale(teller: Teller, link: Link, scene: Part) -> None:
    """The opening gives none, so that the villain is not named in the first minutes."""
    plot, scope = teller.library.part("plot"), teller.scope(link) | {"teller": _host(teller, scene) or ""}
    if scene.kind == "opening":
        return
    proof = teller.told(link, "proof") if link.made else teller.text(teller.library.part("ahead"), "find", scope)
    _add_clue(scene, _FINALE, proof)
    flaw = teller.text(plot, "flaw", scope) if link is teller.made[0] else ""
    _add_clue(scene, _FINALE, flaw or teller.text(plot, "trail", scope))


def _clues_to(teller: Teller, at: int, order: Sequence[Link], scenes: Sequence[Part]) -> None:
    """One clue in the opening and two elsewhere. The best of them shows what the move was for."""
    link, target, library = order[at], scenes[at].id, teller.library
    scope, others = teller.scope(link) | _PAPERS, [n for n in range(1, len(order)) if n != at]
    others.sort(key=lambda n: (len(scenes[n].all("clue")), abs(n - at)))
    sources = [0, *others, 0][:3]
    if link.made:
        source = order.index(teller.chain[teller.chain.index(link) + 1])
        scope |= {"there": link.cast["place"], "teller": _host(teller, scenes[source]) or ""}
        _add_clue(scenes[source], target, teller.text(teller.gain(link), "back", scope))
    else:
        # The orders lie at the start of the trail, and the opening does not give them away.
        source, key = len(teller.made) - 1, "find" if link is teller.ahead[0] else "again"
        _add_clue(scenes[source], target, teller.text(library.part("paper", "orders"), key, scope))
    sources.remove(source if source in sources else sources[-1])
    for source in sources:
        if link is teller.made[0] and source == sources[-1]:
            _add_clue(scenes[source], target, teller.text(library.part("paper", "record"), "find", scope))
            continue
        host = _host(teller, scenes[source])
        trace, is_told = teller.noticed(link, host)
        told: Scope = {"teller": host or "", "trace": trace}
        _add_clue(scenes[source], target, teller.text(library.part("plot"), "heard" if is_told else "rumour", told))


def _asides(teller: Teller, scenes: Sequence[Part]) -> Iterator[Part]:
    """Optional scenes, for the people and places that the plan does not touch."""
    lore, stream = teller.lore, teller.stream.fork("asides")
    used = {entry for link in teller.chain for entry in link.cast.values()}
    spare = [person for person in lore.bystanders if all(person is not link.host for link in teller.chain)]
    spare = [person for person in spare if all(person is not link.cast.get("pawn") for link in teller.ahead)]
    spare = sorted(stream.shuffled(spare), key=lambda person: (person not in lore.spared, person.distance))
    places = sorted(stream.shuffled(lore.places), key=lambda place: (place in used, place.distance))
    made = 0
    parts = stream.shuffled(teller.library.of("aside"))
    # Somebody who was asked for, or whom the weakness names, must not go without a scene.
    if spare and (spare[0] in lore.spared or not spare[0].distance):
        parts.sort(key=lambda part: [who.head for who in part.all("who")][:1] != ["friend"])
    for part in parts:
        whom = next((who.head for who in part.all("who")), "")
        outsiders = [person for person in spare if person in lore.foes or not lore.between(person, lore.villain)]
        hosts = {"ally": [teller.agent] if teller.agent else [], "friend": spare, "outsider": outsiders}
        host = next(iter(hosts.get(whom, ())), None)
        if whom and not host:
            continue
        place = (host and lore.place_of(host)) or places[made % len(places)]
        scope: Scope = {
            "place": place,
            "mark": teller.ahead[-1].cast["mark"],
            "next": teller.told(teller.ahead[-1], "aim"),
        }
        scope = {**scope, whom: host, "want": teller.phrase(host.fact("want"))} if host else scope
        if all(any(teller.can_tell(item, scope) for item in part.all(key)) for key in ("test", "find")):
            spare = [person for person in spare if person is not host]
            scene = _framed(teller, part, scope)
            scene.kind, made = "optional", made + 1
            _at(teller, scene, place)
            _add_clue(min(scenes, key=lambda s: len(s.all("clue"))), scene.id, teller.text(part, "lead", scope))
            yield scene


def _finale(teller: Teller) -> Part:
    """It can be won through the weakness, by undoing one of the moves, or by a third way."""
    scene, part = Part(_FINALE, _FINALE, 0), teller.library.part("finale")
    scope = teller.scope(teller.ahead[-1])
    _at(teller, scene, teller.lore.lair)
    _add(teller, scene, part, scope, "title", "read", "thing", "who", "test", "fight")
    _add(teller, scene, part, scope | {"next": teller.told(teller.ahead[-1], "aim")}, "early", as_keys=["thing"])
    weakness = teller.lore.villain.fact("weakness")
    dear = next((person for person in teller.lore.people if person.is_in(weakness)), "")
    _add(teller, scene, part, {"dear": dear}, "dear", as_keys=["thing"])
    _add(teller, scene, teller.library.part("finale", "weakness" if weakness else "unknown weakness"), scope, "win")
    undone = teller.stream.fork("undone").pick(teller.made)
    _add(teller, scene, teller.gain(undone), teller.scope(undone), "win")
    _add(teller, scene, part, scope, "win")
    return scene


def _test_every_approach(teller: Teller, scenes: Sequence[Part], finale: Part) -> None:
    """Adds a test for each common approach that has none, so that everyone can have a moment, and two to a scene."""
    plot = teller.library.part("plot")
    offered = {test.approach for scene in (*scenes, finale) for test in scene.all("test", "win")}
    for approach in APPROACHES[:6]:
        tests = [test for test in plot.all("test") if test.approach == approach]
        if approach not in offered and (test := teller.line(plot, "test", among=tests)):
            min(reversed(scenes), key=lambda scene: len(scene.all("test"))).items.append(test)
    for scene in scenes:
        tried = {test.approach for test in scene.all("test")}
        others = [test for test in plot.all("test") if test.approach not in tried]
        if len(scene.all("test")) < 2 and (test := teller.line(plot, "test", among=others)):
            scene.items.append(test)
