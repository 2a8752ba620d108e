"""Putting one scene of a composed adventure together, and the finale that every shape ends with."""

from collections.abc import Iterable

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.moves import words_of
from generator.adventures.composing.plan import Link
from generator.adventures.composing.teller import Scope, Teller
from generator.adventures.scheme import Line, Part
from generator.adventures.wording import capitalised, has_any
from generator.adventures.world import Place

FINALE = "finale"
#: Each stands for a prop until the scheme is cast.
PAPERS = {"orders": "{orders}", "list": "{list}"}
_STAGES = {"start": "First", "middle": "Next", "end": "Last"}


class Scene:
    """A scene that is being told. `scope` fills the slots of whatever is added to it."""

    def __init__(self, teller: Teller, kind: str, name: str, scope: Scope) -> None:
        self.teller, self.scope, self.part = teller, {**PAPERS, **scope}, Part(kind, name, 0)

    def add(self, source: Part, *keys: str) -> None:
        """Adds one telling of each of these items."""
        self.part.items += filter(None, (self.teller.line(source, key, self.scope) for key in keys))

    def write(self, key: str, text: str, head: str = "") -> None:
        if text:
            self.part.items.append(Line(key, text, 0, head))

    def text(self, source: Part, key: str, **more: Entry | str) -> str:
        return self.teller.text(source, key, {**self.scope, **more})

    def tell(self, source: Part, tests: int) -> None:
        """Adds a part that is written as a whole scene. Its tests may speak of any of its things, so all are there."""
        self.add(source, "title", "read", "who", "obstacle")
        self.part.items += self.teller.each(source, "thing", self.scope)
        self.part.items += self.teller.tests(source, "test", self.scope, tests)

    def clue(self, leads_to: str, text: str) -> None:
        self.write("clue", text, leads_to)

    def set_at(self, place: Entry, has_obstacle: bool = True) -> None:
        """Puts the scene at a place, with an obstacle from its note. A hostile place has the scene at its edge."""
        teller, features = self.teller, features_of(self.teller, place)
        self.write("place", teller.slots[place])
        if edge := next(filter(None, (self.text(part, "read", place=place) for part in features)), ""):
            self.part.items.insert(0, Line("read", edge, 0))
        elif features and has_obstacle and place not in teller.quoted:
            teller.quoted.add(place)
            self.add(teller.stream.fork("feature", self.part.id).pick(features[:2]), "obstacle")

    def quote_notes(self, *entries: Entry | None) -> None:
        """Adds a line of the GM's on each of these people, and on the things that are tied to them or to a place."""
        teller, present = self.teller, list(filter(None, entries))
        things = [t for t in teller.lore.things if t not in teller.lore.wanted and teller.lore.tied(t, present)]
        for entry in (*present, *things):
            if entry.sort != "place" and entry not in teller.quoted and (words := teller.reminder(entry)):
                teller.quoted.add(entry)
                self.write("thing", f"**{capitalised(teller.name(entry))}, from your note:** {words}")


def features_of(teller: Teller, place: Entry) -> list[Part]:
    """The `## Place` parts whose words are in a place's name or description."""
    about = place.member if isinstance(place.member, Place) else Place("", "")
    said = " ".join([about.name, about.look, *about.details])
    return [part for part in teller.library.of("place") if has_any(said, words_of(part))]


def move_scene(teller: Teller, link: Link, kind: str) -> Scene:
    scene, reason = Scene(teller, kind, f"move {link.move.part.id}", teller.scope(link)), teller.reason(link)
    scene.tell(link.move.part, tests=2)
    scene.set_at(link.place)
    scene.quote_notes(link.host, link.place)
    if not scene.part.all("who"):
        scene.add(reason, "who")
    if not link.move.is_made:
        scene.add(teller.library.part("reason", "ahead"), "who", "thing", "fight")
    return scene


def hand_scene(teller: Teller, kind: str, place: Entry, tests: int) -> Scene:
    """Whoever ran the errands, who has the villain's orders, knows the weakness, and may have kept a stolen thing."""
    scene = Scene(teller, kind, "hand", {"place": place})
    scene.tell(teller.hand, tests)
    scene.write("thing", scene.text(teller.hand, "price"))
    for link in teller.plan.made:
        scene.write("thing", teller.told(link, "held"))
    scene.clue(FINALE, scene.text(teller.library.part("paper", "orders"), "find"))
    scene.clue(FINALE, scene.text(teller.weakness, "find"))
    return scene


def finale(teller: Teller, gains: Iterable[str]) -> Scene:
    """The goal is reached in three stages, unless the weakness, the `gains` of earlier scenes or a fight stops it."""
    plan, shared = teller.plan, teller.library.part("finale")
    scene, move = Scene(teller, FINALE, FINALE, teller.scope(plan.goal)), plan.goal.move.part
    scene.add(move, "title", "read", "who")
    scene.set_at(plan.goal.place, has_obstacle=False)
    scene.part.items += teller.each(move, "thing", scene.scope)
    scene.write("thing", scene.text(shared, "clock"))
    for key, label in _STAGES.items():
        scene.write("thing", f"**{label}:** {scene.text(move, key)}")
    for gain in gains:
        scene.write("thing", gain)
    if thing := teller.lore.remedy or next((thing for thing in teller.lore.things if thing in teller.quoted), None):
        key = "remedy" if thing is teller.lore.remedy else "spare"
        scene.write("thing", scene.text(shared, key, it=thing, note=teller.reminder(thing)))
    scene.write("thing", scene.text(shared, "second"))
    scene.write("thing", scene.text(shared, "flaw"))
    scene.add(teller.weakness, "thing", "win")
    scene.part.items += [*teller.tests(move, "test", scene.scope, 1), *teller.tests(move, "win", scene.scope, 1)]
    if not scene.part.all("who"):
        manner = teller.text(shared, "who", scene.scope, teller.in_style(shared, "who"))
        scene.write("who", scene.text(shared, "manner", manner=manner), "villain")
    scene.add(shared, "fight")
    return scene
