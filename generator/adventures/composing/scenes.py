"""Putting one scene of a composed adventure together, and the finale that every shape ends with."""

from collections.abc import Iterator, Sequence

from generator.adventures.composing.entry import Entry
from generator.adventures.composing.moves import lists
from generator.adventures.composing.plan import Link
from generator.adventures.composing.signs import sign_at, weight
from generator.adventures.composing.stage import Visit
from generator.adventures.composing.teller import GO_BETWEEN, Scope, Teller, quoted
from generator.adventures.scheme import Line, Part, literal
from generator.adventures.wording import capitalised, ended
from generator.text.links import unlinked
from generator.words import capital, listed

FINALE = "finale"
#: Each stands for a prop until the scheme is cast.
PROPS = {"account": "{account}", "signs": "{signs}"}
_FACTS = 2
_SECRET = "**The secret"
_STAGES = {"start": "First", "middle": "Next", "end": "Last"}


class Scene:
    """A scene that is being told. `scope` fills the slots of whatever is added to it."""

    def __init__(self, teller: Teller, kind: str, name: str, scope: Scope) -> None:
        self.teller, self.scope, self.part = teller, {**PROPS, **scope}, Part(kind, name, 0)
        self.shared = teller.library.part("scene")
        #: The notes that it is about.
        self.entries: list[Entry] = []
        #: The line that says how the host's secret comes out, unless that is what the scene is about.
        self._gate: Line | None = None

    def add(self, source: Part, *keys: str) -> None:
        """Adds one telling of each of these items."""
        self.part.items += filter(None, (self.teller.line(source, key, self.scope) for key in keys))

    def write(self, key: str, text: str, head: str = "") -> None:
        if text:
            self.part.items.append(Line(key, text.strip(), 0, head))

    def text(self, source: Part, key: str, **more: Entry | str) -> str:
        return self.teller.text(source, key, {**self.scope, **more})

    def tell(self, source: Part, tests: int) -> None:
        """Adds a part that is written as a whole scene. Its tests may speak of any of its things, so all are there."""
        # A move may have its mark hold out, which the mark's own note would overrule.
        host = self.scope.get("host")
        is_yielding = source.kind == "move" and isinstance(host, Entry) and host.is_yielding
        self.add(source, "title", "read", *["who"] * (not is_yielding), "obstacle")
        self.part.items += self.teller.each(source, "thing", self.scope)
        self.part.items += self.teller.tests(source, "test", self.scope, tests)

    def clue(self, leads_to: str, text: str) -> None:
        self.write("clue", text, leads_to)

    def set_at(self, place: Entry | None, host: Entry | None = None) -> None:
        """Starts the scene with what the notes say of whoever is there."""
        self.entries += filter(None, (place, host))
        if place:
            self.write("place", self.teller.slots[place])
            self.teller.visited.add(place)
            if place.bar_to_talk:
                self.write("thing", self.text(self.shared, "edge", words=quoted(place.bar_to_talk)))
        if host:
            self.quote(host)
            self.write("thing", self.text(self.shared, "terms", words=quoted(host.terms)))

    def quote(self, entry: Entry) -> None:
        teller = self.teller
        if entry not in teller.quoted and entry.excerpt:
            self.write("thing", f"**{capitalised(teller.name(entry))}, from your note:** {literal(entry.excerpt)}")
        teller.quoted.add(entry)

    def offer(self, key: str, entry: Entry, **more: Entry | str) -> None:
        """Adds a line about somebody or something that is not what the scene is about, with the words of its note."""
        self.teller.quoted.add(entry)
        told = self.text(self.teller.library.part(FINALE) if key == "at hand" else self.shared, key, it=entry, **more)
        self.write("thing", f"{told} {literal(entry.excerpt)}" if entry.excerpt else ended(told.rstrip(":")))

    def give_up_secret(self) -> bool:
        """Takes away the condition on which the host's secret is learned, if the scene can do without it."""
        if self._gate in self.part.items:
            self.part.items.remove(self._gate)
        return bool(self._gate)

    def add_finds(self) -> None:
        """How the secret of whoever is met comes out, and the other people and things that the notes put there."""
        teller, lore, plan = self.teller, self.teller.lore, self.teller.plan
        is_told = any(thing.text.startswith(_SECRET) for thing in self.part.all("thing"))
        if isinstance(host := self.scope["secretive"], Entry) and not is_told and not host.is_yielding:
            self.write("thing", self.text(self.shared, "secret"))
            self._gate = self.part.items[-1]
        is_finale = self.part.kind == FINALE
        cast = [*(link.host for link in plan.links), *(visit.host for visit in (plan.key, *plan.asides[:1]))]
        cast += [plan.runner, *(link.target.thing for link in plan.links)]
        for entry in (entry for entry in (*lore.people, *lore.things) if entry not in (*cast, *teller.quoted)):
            keeper = lore.keeper_of(entry) if entry.sort == "thing" else None
            if (where := keeper or lore.place_of(entry)) in self.entries:
                self.offer("also" if entry.sort != "thing" else "at hand" if is_finale else "here", entry)
            elif (
                entry.sort == "thing"
                and not (where or is_finale)
                and any(lore.is_about(entry, other) for other in self.entries)
            ):
                self.offer("known", entry)


def move_scene(teller: Teller, link: Link, kind: str) -> Scene:
    scene = Scene(teller, kind, f"move {link.move.part.id}", teller.scope(link))
    shared, start = teller.library.part("target", link.target.against), teller.lore.situation.start
    if link is teller.plan.made[-1] and start:
        scene.write("thing", scene.text(scene.shared, "begin", note=in_own_words(start)))
    scene.set_at(link.place, link.host)
    if thing := link.target.thing:
        scene.entries.append(thing)
        scene.quote(thing)
    label, key = ("Behind it", "done") if link.move.is_made else ("If nobody steps in", "step")
    scene.write("thing", f"**{label}:** {teller.told(link, key)}")
    scene.tell(link.move.part, tests=2)
    if not scene.part.all("who"):
        scene.add(shared, "who")
    if link.move.choice("gives") == "need":
        scene.write("thing", scene.text(scene.shared, "facts", facts=_facts(teller, link.place)))
    scene.add_finds()
    if link is next((one for one in teller.plan.in_play if "agent" in one.move.slots), None):
        _introduce_agent(scene)
    if not link.move.is_made:
        scene.write("thing", scene.text(scene.shared, "timing"))
        scene.add(scene.shared, *["fight"] * (not teller.lore.truce))
    return scene


def _facts(teller: Teller, here: Entry) -> str:
    """A few things that the notes have people see, or places show, away from here."""
    lore = teller.lore
    reasons = [(person, *teller.stances.reason(person)) for person in lore.people]
    found = [(person, words) for person, reason, words in reasons if reason == "knows"]
    found += [
        (p, p.with_lead_in(sign)) for p in (lore.lair, *lore.places) if p is not here and (sign := sign_at(lore, p))
    ]
    found.sort(key=lambda fact: -weight(lore, fact[1]))
    chosen = teller.stream.fork("facts").shuffled(found[: _FACTS + 2])[:_FACTS]
    return listed(f"{teller.name(entry)} ({quoted(words)})" for entry, words in chosen)


def _introduce_agent(scene: Scene) -> None:
    teller, runner = scene.teller, scene.teller.plan.runner
    if teller.agent == GO_BETWEEN:
        scene.write("thing", scene.text(scene.shared, "go-between"))
    elif runner and runner not in teller.stances.allies:
        words = quoted(runner.with_lead_in(runner.fact("secret")), 3)
        scene.write("thing", scene.text(scene.shared, "beholden", words=words))


def visit_scene(teller: Teller, visit: Visit, kind: str, others: Sequence[Scene]) -> Scene | None:
    """None, if every telling that suits the visit is among the `others`."""
    scope = teller.about(visit.host) | {"place": visit.place or ""}
    taken = [scene.part.id for scene in others]
    for part in teller.stream.fork("visit", visit.sort).shuffled(teller.library.of("visit")):
        can_be_told = all(teller.can_tell(item, scope) for item in part.all("read", "thing", "test"))
        if lists(part, "for", visit.sort) and f"visit {part.id}" not in taken and can_be_told:
            scene = Scene(teller, kind, f"visit {part.id}", scope)
            scene.set_at(visit.place, visit.host)
            scene.tell(part, tests=2 if visit is teller.plan.key else 1)
            scene.add_finds()
            return scene
    return None


def key_scene(teller: Teller, kind: str) -> Scene:
    """Where the weakness is learned."""
    scene, means = visit_scene(teller, teller.plan.key, kind, ()), teller.stances.means
    assert scene
    if means and means not in (*teller.quoted, *(link.place for link in teller.plan.links), *scene.entries):
        where = teller.lore.keeper_of(means) or teller.lore.place_of(means) if means.sort == "thing" else means
        scene.offer("means" if where else "lost", means, where=where or "")
    host = teller.plan.key.host
    told = "deduced" if not host else "themselves" if host is teller.stances.dear else "weakness"
    scene.clue(FINALE, scene.text(scene.shared, told))
    return scene


def finale(teller: Teller) -> Scene:
    """The goal is reached in three stages, unless the weakness, the gains of earlier scenes or a fight stops it."""
    plan, lore, shared = teller.plan, teller.lore, teller.library.part("finale")
    scene, move = Scene(teller, FINALE, FINALE, teller.scope(plan.goal)), plan.goal.move.part
    scene.add(move, "title", "read", "who")
    scene.set_at(plan.goal.place)
    scene.quote(lore.villain)
    scene.add_finds()
    event = quoted(" ".join(lore.situation.clock[-1:]) or lore.situation.doom).replace("**", "")
    when = scene.text(shared, "when", words=event)
    due = "" if event else scene.text(shared, "due", words=quoted(lore.ending.deadline))
    scene.write("thing", " ".join(filter(None, [when, due, scene.text(shared, "stakes")])))
    if lore.ending.is_a_deed or lore.ending.is_granted:
        scene.write("thing", scene.text(shared, "deed" if lore.ending.is_a_deed else "granted"))
    scene.write("thing", scene.text(shared, "clock"))
    scene.write("thing", scene.text(shared, "habits") if lore.villain.remarks else "")
    for key, label in _STAGES.items():
        scene.write("thing", f"**{label}:** {scene.text(move, key)}")
    for link in plan.links[:-1]:
        scene.write("thing", teller.told(link, "undone"))
    scene.write("thing", scene.text(shared, "second"))
    scene.write("thing", " ".join([scene.text(teller.weakness, "thing"), *_pieces(scene, shared)]))
    scene.part.items += teller.tests(teller.weakness, "win", scene.scope, 1)
    scene.part.items += [*teller.tests(move, "test", scene.scope, 1), *teller.tests(move, "win", scene.scope, 1)]
    scene.write("thing", scene.text(shared, "fallback", words=quoted(lore.villain.fallback)))
    if not scene.part.all("who"):
        scene.part.items += filter(None, [teller.line(shared, "who", scene.scope, teller.in_style(shared, "who"))])
    if bar := lore.truce or lore.invincible:
        scene.write("thing", scene.text(shared, "no fight", words=quoted(bar)))
    else:
        scene.add(shared, "fight")
    return scene


def _pieces(scene: Scene, shared: Part) -> Iterator[str]:
    """Who and what may be needed in order to use the weakness."""
    teller, tellings = scene.teller, shared.all("pieces")
    host = None if teller.stances.dear else teller.stances.key
    for slot, entry in (("who", host), ("it", teller.stances.means)):
        if entry:
            yield teller.text(shared, "pieces", {slot: entry}, tellings)


def in_own_words(said: Sequence[str]) -> str:
    """Some of the GM's sentences, as they were typed."""
    return literal(" ".join(capital(ended(unlinked(sentence))) for sentence in said))
