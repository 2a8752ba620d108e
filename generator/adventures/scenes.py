"""The scenes of an adventure, filled in from a scheme's."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from generator.adventures.adventure import Actor, Clue, Exit, Fight, Passage, Scene, Test, scene_id
from generator.adventures.cast import Cast
from generator.adventures.lineup import Lineup, moments, timetable
from generator.adventures.maps.floor_plan import Plan
from generator.adventures.notes.outline import bold_key
from generator.adventures.party import Party
from generator.adventures.scheme import Line, Part
from generator.adventures.wording import ended, sentences
from generator.systems.contract import Attempt, Record
from generator.words import capital, fold, listed


def scene_titles(cast: Cast, lineup: Lineup) -> dict[str, str]:
    """By the scheme's own ids, without the marks that would break a link to a heading."""
    titles = {scene.id: cast.title(scene.text("title")) for scene in lineup.scenes}
    return {name: " ".join(re.sub(r"[#|^\[\]]", " ", title).split()) for name, title in titles.items()}


def actor(cast: Cast, slot: str, record: Record, traits: Sequence[str], text: str = "", weakness: str = "") -> Actor:
    """Somebody with those of the `traits` that they have. A manner does for a voice."""
    keys = ["manner" if key == "voice" and not record.get(key) else key for key in traits]
    shown: Record = {key: ended(" ".join(record[key].split())) for key in keys if isinstance(record.get(key), str)}
    want = cast.phrase(cast.scheme.slots[slot].wants)
    # A phrase follows the word "wants". Whole sentences keep their full stop, and are shown under a label.
    want = ended(want) if len(sentences(want)) > 1 or want[:1].isupper() else want.rstrip(".")
    return Actor(cast.fill(f"{{{slot}}}"), cast.role(slot), want, capital(text), **shown, weakness=weakness)


@dataclass(frozen=True)
class Scenes:
    """All that the scenes are made from. `records` holds each person by slot, and `fights` each fight by its line."""

    cast: Cast
    lineup: Lineup
    hours: float
    party: Party
    records: Mapping[str, Record]
    fights: Mapping[Line, Fight]
    plan: Plan | None

    def all(self) -> tuple[Scene, ...]:
        return tuple(self._scene(scene, minutes) for scene, minutes in timetable(self.lineup, self.hours).items())

    @cached_property
    def _titles(self) -> dict[str, str]:
        return scene_titles(self.cast, self.lineup)

    @cached_property
    def _moments(self) -> list[Line]:
        """The test that suits each member of the party."""
        world = self.cast.world
        strengths = [world.game.strengths(member, world.context) for member in self.party.members]
        return moments(self.lineup, strengths, [world.game.calling(member) for member in self.party.members])

    @property
    def _moves_about(self) -> bool:
        """Whether each scene has a place of its own, as the rooms of one site have not."""
        return not self.plan or self.plan.is_route

    def _id(self, name: str) -> str:
        return scene_id(self._titles[name])

    def _scene(self, scene: Part, minutes: int) -> Scene:
        cast, fill = self.cast, self.cast.fill
        look, details = self._from_place(scene)
        place, reminder = scene.text("place") if self._moves_about else "", []
        if look and not cast.places[fold(place)].is_aloud:
            look, reminder = [], [f"**The place, from your note:** {look[0]}"]
        return Scene(
            self._titles[scene.id],
            self.lineup.part(scene),
            minutes,
            where=f"at {cast.phrase(f'{{{place}}}')}" if place else "",
            session=fill(scene.text("session")) if self.lineup.shape == "campaign" else "",
            aloud=(Passage("\n\n".join([*look, *(fill(item.text) for item in scene.all("read"))])),),
            things=tuple(map(Passage, [*reminder, *(fill(thing.text) for thing in scene.all("thing")), *details])),
            people=tuple(
                actor(cast, who.head, self.records[who.head], ["voice"], fill(who.text)) for who in scene.all("who")
            ),
            obstacles=tuple(Passage(fill(item.text)) for item in scene.all("obstacle")),
            tests=tuple(map(self._test, [*scene.all("test"), *scene.all("win")])),
            fights=tuple(self.fights[fight] for fight in scene.all("fight")),
            exits=tuple(Exit(way, self._id(there)) for way, there in self.plan.exits(scene.id)) if self.plan else (),
            clues=tuple(
                Clue(fill(clue.text), False, self._id(scene.id), self._id(clue.head))
                for clue in self.lineup.clues(scene)
            ),
        )

    def _from_place(self, scene: Part) -> tuple[list[str], list[str]]:
        """What the place itself lends: its look on a first visit, and one detail that the scene does not have."""
        slot = fold(scene.text("place"))
        if slot not in self.cast.places or not self._moves_about:
            return [], []
        place, earlier = self.cast.places[slot], self.lineup.scenes[: self.lineup.scenes.index(scene)]
        visits = sum(fold(other.text("place")) == slot for other in earlier)
        own = {word for thing in scene.all("thing") for word in _key_words(thing.text)}
        details = self.cast.stream.fork("details", slot).shuffled(place.details)[visits:]
        look = [place.look] if place.look and not visits else []
        return look, [detail for detail in details if own.isdisjoint(_key_words(detail))][:1]

    def _test(self, test: Line) -> Test:
        """A game may word a test to suit those who will take it."""
        party, world = self.party, self.cast.world
        whose = [place for place, moment in enumerate(self._moments) if moment is test]
        takers = [party.members[place] for place in whose or range(len(party.members))] if party.links else []
        roll = world.game.check(Attempt(test.approach, test.difficulty, test.trades), takers, world.context).text
        moment = listed(party.links[place] for place in whose) if party.links else "whoever is best at this"
        attempt, cost = self.cast.fill(test.text), self.cast.fill(test.cost)
        return Test(attempt, roll.removesuffix("."), cost, moment if whose else "", wins=test.key == "win")


def _key_words(thing: str) -> set[str]:
    return {word.rstrip("s") for word in fold(bold_key(thing)[0]).split() if len(word) > 3}
