"""The scenes of a composed adventure: one for each move, some asides or the rooms of the lair, and a finale."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from generator.adventures.composing.chain import Link
from generator.adventures.composing.lore import Entry
from generator.adventures.composing.teller import Scope, Teller
from generator.adventures.scheme import Line, Part, literal
from generator.adventures.world import Place

_FINALE = "finale"
_ROOMS = 6
#: What a scheme calls the items that it has under other names.
_IN_A_SCHEME = {"first": "session", "soon": "read", "meet": "who"}
_IN_A_SCHEME |= dict.fromkeys(("ready", "early", "proof", "second", "dear"), "thing")
#: Stands for a prop until the scheme is cast.
_PAPERS = {"orders": "{orders}", "record": "{record}"}


def trail_scenes(teller: Teller, optional: int) -> list[Part]:
    """The opening is the latest move made. Each other move is a scene that three clues lead to."""
    order = [*reversed(teller.made), teller.last]
    scenes = [_move_scene(teller, link, "core" if at else "opening") for at, link in enumerate(order)]
    # The opening gives no clue to the finale, so that the villain is not named in the first minutes.
    for link, scene in zip(order[1:], scenes[1:], strict=True):
        _clues_to_finale(teller, link, scene)
    for at in range(1, len(order)):
        _clues_to(teller, at, order, scenes)
    asides = list(islice(_asides(teller, scenes), optional))
    for scene in scenes:
        scene.items.sort(key=lambda item: item.key == "clue" and item.head == _FINALE)
    return [*scenes, *asides, _finale(teller)]


def site_scenes(teller: Teller) -> list[Part]:
    """The lair, room by room. What is found there tells the moves that have been made."""
    library, stream = teller.library, teller.stream.fork("site")
    story: Scope = {"story": teller.trace(teller.made[-1]), "teller": teller.guide}
    scenes = [_framed(teller, stream.pick(library.of("arrival")), story)]
    rooms = [room for room in library.of("room") if all(teller.can_tell(who, {}) for who in room.all("who"))]
    rooms = stream.shuffled(rooms)
    # A room with one of the world's people in it is the third, and so is there in all but the shortest night.
    rooms.insert(2, rooms.pop(max(range(len(rooms)), key=lambda at: bool(rooms[at].all("who")))))
    chosen = [*stream.shuffled(library.of("entrance"))[:2], *rooms[:_ROOMS]]
    for number, part in enumerate(chosen, -2):
        link = teller.made[number % len(teller.made)]
        scenes.append(room := _framed(teller, part, teller.scope(link) | {"next": teller.told(teller.last, "aim")}))
        # The first rooms are always there, so each of them tells one of the moves that have been made.
        if 0 <= number < len(teller.made):
            _add_clue(room, _FINALE, teller.text(library.part("plot"), "account", {"deed": teller.told(link, "done")}))
    arrival, _, _, first_room, second_room, *_ = scenes
    first, last = (teller.scope(link) | _PAPERS for link in (teller.made[0], teller.last))
    _add_clue(arrival, _FINALE, teller.text(library.part("paper", "record"), "find", first))
    _add_clue(first_room, _FINALE, teller.text(library.part("paper", "orders"), "find", last))
    _add_clue(second_room, _FINALE, teller.text(library.part("plot"), "flaw"))
    _add(teller, second_room, library.part("ahead", "site"), {}, "fight")
    finale, lair = _finale(teller, is_site=True), teller.lore.lair.member
    finale.items += [Line("thing", literal(detail), 0) for detail in (lair.details if isinstance(lair, Place) else ())]
    return [*scenes, finale]


def _add(teller: Teller, scene: Part, source: Part, scope: Scope, *keys: str) -> None:
    """Adds one telling of each of these items."""
    for key in keys:
        _add_line(scene, teller.line(source, key, scope))


def _add_line(scene: Part, line: Line | None) -> None:
    if line:
        scene.items.append(line._replace(key=_IN_A_SCHEME.get(line.key, line.key)))


def _add_clue(scene: Part, target: str, text: str) -> None:
    if text:
        scene.items.append(Line("clue", text, 0, target))


def _at(teller: Teller, scene: Part, place: Entry) -> None:
    scene.items.append(Line("place", teller.slots[place], 0))


def _framed(teller: Teller, part: Part, scope: Scope) -> Part:
    """A scene from a part that is written whole. What is found in it leads to the finale."""
    scene = Part(part.kind, f"{part.kind} {part.id}", 0)
    _add(teller, scene, part, scope, "title", "read", "who", "obstacle")
    scene.items += teller.each(part, "thing", scope)
    scene.items += teller.tests(part, "test", scope, 1)
    _add_clue(scene, _FINALE, teller.text(part, "find", scope))
    return scene


def _move_scene(teller: Teller, link: Link, kind: str) -> Part:
    scene, move, plot = Part(kind, link.move.part.id, 0), link.move.part, teller.library.part("plot")
    scope, ahead = teller.scope(link) | {"host": link.host}, teller.library.part("ahead")
    _at(teller, scene, link.cast["place"])
    if link.cast["place"].is_loud:
        scene.items.append(Line("read", teller.text(plot, "noise"), 0))
    _add(teller, scene, move, scope, "title", "read" if link.made else "soon")
    # Its tests and clues may speak of any of its things, so all of them are there.
    for thing in teller.each(move, "thing" if link.made else "ready", scope):
        _add_line(scene, thing)
    if link.made:
        _add(teller, scene, move, scope, "who")
    else:
        _add_line(scene, teller.line(move, "meet", scope) or teller.line(ahead, "who", scope))
        _add(teller, scene, ahead, scope, "fight")
    scene.items += teller.tests(move, "test" if link.made else "stop", scope, 2)
    if kind == "opening":
        asker = {"victim" if link.host is teller.target else "bystander": link.host}
        *_, told = scene.all("read")
        scene.items[scene.items.index(told)] = told._replace(text=f"{told.text}\n\n{teller.text(plot, 'start', asker)}")
    elif link.made:
        # The opening is for taking the case, and the last move is an obstacle in itself.
        among = teller.in_style(plot, "obstacle") if link is teller.made[0] else None
        _add_line(scene, teller.line(plot, "obstacle", scope, among))
    _add(teller, scene, plot, scope, "first" if kind == "opening" else "session")
    return scene


def _informant(teller: Teller, host: Entry) -> Entry | str:
    """The host of a scene, unless their notes say that they would not pass things on."""
    return host if host in teller.lore.outsiders and host.can_be_witness else ""


def _clues_to_finale(teller: Teller, link: Link, scene: Part) -> None:
    plot, scope = teller.library.part("plot"), teller.scope(link) | {"teller": _informant(teller, link.host)}
    proof = teller.told(link, "proof") if link.made else teller.text(teller.library.part("ahead"), "find", scope)
    _add_clue(scene, _FINALE, proof)
    flaw = teller.text(plot, "flaw", scope) if link is teller.made[0] else ""
    # No trail leads from the finale's own place to itself.
    part, key = (teller.library.part("ahead"), "find") if link.cast["place"] is teller.lore.lair else (plot, "trail")
    _add_clue(scene, _FINALE, flaw or teller.text(part, key, scope))


def _clues_to(teller: Teller, at: int, order: Sequence[Link], scenes: Sequence[Part]) -> None:
    """One clue in the opening and two elsewhere. The best of them shows what the move was for."""
    link, target, library = order[at], scenes[at].id, teller.library
    scope, others = teller.scope(link) | _PAPERS, [n for n in range(1, len(order)) if n != at]
    others.sort(key=lambda n: (len(scenes[n].all("clue")), abs(n - at)))
    sources = [0, *others, 0][:3]

    def clue(source: int, *parts: tuple[Part, str]) -> str:
        """A trace, in the first of these items that can tell it. Nobody gossips about what they took part in."""
        host = order[source].host
        informant, took_part = _informant(teller, host), host in link.cast.values()
        # What was done to find a helper was kept from the one whom the helper is used against.
        informant = "" if host is teller.target and not took_part else informant
        told = {**scope, "trace": teller.trace(link), "teller": "" if took_part else informant}
        key = "rumour" if not informant else "own" if took_part else "heard"
        texts = (teller.text(part, key, told) for part, key in parts)
        return next(filter(None, texts), "") or teller.text(library.part("plot"), key, {**told, "teller": informant})

    # The orders lie at the start of the trail, and the opening does not give them away.
    best = (teller.gain(link), "back") if link.made else (library.part("paper", "orders"), "find")
    _add_clue(scenes[at - 1], target, clue(at - 1, best))
    sources.remove(at - 1 if at - 1 in sources else sources[-1])
    for source in sources:
        has_tip = link is teller.made[0] and source == sources[-1]
        _add_clue(scenes[source], target, clue(source, *[(library.part("paper", "record"), "find")] * has_tip))


def _asides(teller: Teller, scenes: Sequence[Part]) -> Iterator[Part]:
    """Optional scenes, for the people and places that the plan does not touch."""
    lore, stream = teller.lore, teller.stream.fork("asides")
    used = Counter(entry for link in teller.chain for entry in link.cast.values())
    spare = sorted(stream.shuffled(p for p in lore.bystanders if p not in used), key=lambda person: person.distance)
    hosts = {
        "ally": [teller.agent] if teller.agent else [],
        "friend": [person for person in spare if person in lore.friends],
        "outsider": [person for person in spare if _informant(teller, person)],
    }

    def host_of(part: Part) -> tuple[str, Entry | None]:
        slot = next((who.head for who in part.all("who")), "")
        return slot, next((person for person in hosts.get(slot, ()) if person not in used), None)

    def is_asked_for(part: Part) -> bool:
        return bool((host := host_of(part)[1]) and not host.distance)

    for part in sorted(stream.shuffled(teller.library.of("aside")), key=is_asked_for, reverse=True):
        slot, host = host_of(part)
        if slot and not host:
            continue
        free = min(
            stream.shuffled(lore.places),
            key=lambda place: (used[place], place is teller.last.cast["place"], place.distance),
        )
        place = (host and lore.place_of(host)) or free
        scope: Scope = {"place": place, "next": teller.told(teller.last, "aim"), slot: host or ""}
        if all(teller.can_tell(item, scope) for item in part.all("who", "test", "find")):
            used.update([place, *filter(None, [host])])
            scene = _framed(teller, part, scope)
            scene.kind = "optional"
            _at(teller, scene, place)
            source = min(scenes, key=lambda s: (s.text("place") == scene.text("place"), len(s.all("clue"))))
            _add_clue(source, scene.id, teller.text(part, "lead", scope))
            yield scene


def _finale(teller: Teller, is_site: bool = False) -> Part:
    """It can be won through the weakness, by undoing one of the moves, or by a third way."""
    scene, part, scope = Part(_FINALE, _FINALE, 0), teller.library.part("finale"), teller.scope(teller.last)
    weakness = teller.lore.villain.fact("weakness")
    dear = next((person for person in teller.lore.friends if teller.lore.is_meant_by(weakness, person)), "")
    people: Scope = {"dear": dear, "ally": teller.agent or ""}
    _at(teller, scene, teller.lore.lair)
    if not is_site:  # There the last move is still to come, and is stopped by winning.
        _add(teller, scene, teller.gain(teller.last), scope, "early")
    _add(teller, scene, part, {**scope, **people}, "title", "read", "proof", "thing", "second", "dear", "fight")
    _add_line(scene, teller.line(part, "who", scope, teller.in_style(part, "who")))
    _add(teller, scene, teller.library.part("finale", "weakness" if weakness else "unknown weakness"), scope, "win")
    undone = teller.stream.fork("undone").pick(teller.made)
    _add(teller, scene, teller.gain(undone), teller.scope(undone), "win")
    scene.items += [*teller.tests(part, "win", scope, 1), *teller.tests(part, "test", scope, 1)]
    return scene
