"""Everyone who can be hurt, and the note that keeps their wounds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.people.records import follower_of, read_record
from generator.people.sheets import numbers_line
from generator.problems import Refusal
from generator.systems.contract import PEOPLE, Complete, Record
from generator.systems.harm import MOST, tracks_of
from generator.systems.sheet import Track
from generator.systems.sides import MOST_A_SIDE, followers_of
from generator.text.plain import plain
from generator.words import capital, fold

if TYPE_CHECKING:
    from generator.adventures.adventure import Adventure, Fight, Foe, Scene

#: The field of an adventure that has the harm taken by foes who have no note: a list of numbers for each crowd.
WOUNDS = "wounds"
#: Ends the path in the id of someone who has no note of their own.
WITHIN = " › "


class Fighter(NamedTuple):
    """Someone with a note, or that note's follower with this `number`, or one of a `crowd` in that adventure."""

    note: str
    name: str
    #: Their complete record. Only one of a crowd may have none.
    record: Complete | None
    number: int = 0
    crowd: str = ""
    #: What one of a crowd has taken.
    harm: int = 0

    @property
    def id(self) -> str:
        """The path of their note and, if it is not their own, their place in it."""
        return f"{self.note}{WITHIN}{self.crowd or 'follower'} {self.number}" if self.number else self.note


def adventure_of(page: Page) -> Adventure:
    return adventure_in(page.prose, page.line)


@lru_cache(maxsize=128)
def adventure_in(text: str, first_line: int) -> Adventure:
    """A campaign that has no adventures does not wait for their code to load."""
    from generator.adventures.notes.reading import read_adventure

    return read_adventure(text, first_line)


def is_person(page: Page) -> bool:
    return page.record is not None and page.kind in PEOPLE


def harm_by_crowd(page: Page) -> dict[str, list[int]]:
    typed = page.fields.get(WOUNDS)
    return {
        crowd: [min(int(n), MOST) if str(n).isdecimal() and len(n) < 9 else 0 for n in amounts]
        for crowd, amounts in (typed.items() if isinstance(typed, dict) else ())
        if isinstance(amounts, list)
    }


class Fighters:
    """Finds fighters in the GM's edition."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._settings = edition, edition.settings

    def party(self) -> list[Page]:
        return [page for page in self._edition.of_kind("character") if page.record]

    def own(self, page: Page) -> Fighter:
        return Fighter(page.path, page.title, page.whole_record)

    def followers(self, page: Page) -> list[Fighter]:
        """Those whose wounds the leader's note can keep."""
        if not page.record or not (ruleset := self._settings.ruleset(page.record["system"])).game.wound:
            return []
        band = enumerate(followers_of(page.record, ruleset), 1)
        return [Fighter(page.path, f"{record['name']} {number}", record, number) for number, record in band]

    def in_note(self, page: Page) -> list[Fighter]:
        """Everyone whose wounds a note keeps."""
        if page.kind != "adventure":
            return [self.own(page), *self.followers(page)] if is_person(page) else []
        fights = [(scene, fight) for scene in adventure_of(page).scenes for fight in scene.fights]
        return [one for fight in fights for group in self.foes(page, *fight) for one in group if one.crowd]

    def foes(self, page: Page, scene: Scene, fight: Fight) -> list[list[Fighter]]:
        """The fighters that each foe in an adventure's fight stands for."""
        groups: list[list[Fighter]] = []
        band: list[Fighter] = []
        for foe in fight.foes:
            linked = self._linked(page, foe.name)
            record = self._record(page, foe, linked)
            if linked and not foe.count and record is linked.record:
                groups.append([self.own(linked)])
                band = self.followers(linked)
            elif band and len(band) >= foe.count > 0 and _has_name(band[0].record, foe):
                groups.append(band[: foe.count])
            else:
                groups.append(list(self._crowd(page, scene, foe, record)))
        return groups

    def tracks(self, fighter: Fighter) -> list[Track]:
        """Followers and crowds have only the usual one."""
        if not fighter.record:
            return []
        tracks = tracks_of(fighter.record, self._settings.ruleset(fighter.record["system"]))
        return tracks[:1] if fighter.number else tracks

    def marked(self, fighter: Fighter) -> int:
        return next((track.marked for track in self.tracks(fighter)), fighter.harm)

    def condition(self, fighter: Fighter) -> str:
        if not fighter.record:
            return f"has taken {fighter.harm}" if fighter.harm else "unhurt"
        game, rulings = self._settings.ruleset(fighter.record["system"])
        return game.condition(fighter.record, rulings)

    def after(self, record: Record, changes: Record) -> Complete:
        """A complete record with some changes, in which None removes a key."""
        return self._settings.ruleset(record["system"]).completed(record, changes)

    def _crowd(self, page: Page, scene: Scene, foe: Foe, record: Complete | None) -> Iterator[Fighter]:
        name = capital(plain(foe.name))
        crowd, size = f"{scene.id}/{fold(name)}", min(foe.count or 1, MOST_A_SIDE)
        for number, harm in enumerate([*harm_by_crowd(page).get(crowd, ()), *[0] * size][:size], 1):
            hurt = record and self._hurt(record, harm)
            yield Fighter(page.path, f"{name} {number}" if size > 1 else name, hurt, number, crowd, harm)

    def _hurt(self, record: Complete, harm: int) -> Complete:
        game, rulings = self._settings.ruleset(record["system"])
        with suppress(Refusal):
            return self.after(record, game.hurt(record, harm, "", rulings)) if harm and game.hurt else record
        return record

    def _linked(self, page: Page, text: str) -> Page | None:
        from generator.adventures.adventure import linked_names

        found = (self._edition.links.find(name, page.path) for name in linked_names(text)[:1])
        pages = (self._edition.pages.get(target.path) for target in found if target)
        return next((linked for linked in pages if linked and is_person(linked)), None)

    def _record(self, page: Page, foe: Foe, linked: Page | None) -> Complete | None:
        """Of the records with the foe's name, the one with the numbers that the scene gives, or else the first."""
        named = [linked.whole_record] if linked and linked.whole_record else []
        named += [record for record in self._kept_in(page, linked) if linked or _has_name(record, foe)]
        exact = (one for one in named if numbers_line(one, self._settings.ruleset(one["system"])) == foe.numbers)
        return next(exact, named[0] if named else None)

    def _kept_in(self, page: Page, linked: Page | None) -> Iterator[Complete]:
        """The numbers that an adventure keeps for its villain if a foe is `linked`, or else for nameless foes."""
        ruleset = self._settings.ruleset(self._settings.games.name_for(page.field("system") or self._settings.system))
        villain = page.fields.get("villain")
        villain = villain if isinstance(villain, dict) else {}
        own = {"kind": "villain", "system": ruleset.game.name}
        if linked:
            with suppress(Refusal):
                yield from [read_record(villain | own | {"name": linked.title}, ruleset)] if villain else []
            return
        crowds = page.fields.get("foes")
        cast = (self._linked(page, actor.name) for actor in adventure_of(page).cast)
        bands = [*(crowds if isinstance(crowds, list) else ()), villain.get("followers")]
        for band in (*bands, *(member.record.get("followers") for member in cast if member and member.record)):
            with suppress(Refusal):
                yield from filter(None, [follower_of(own | {"followers": band}, ruleset)])


def _has_name(record: Record | None, foe: Foe) -> bool:
    return record is not None and fold(record.get("name", "")) == fold(plain(foe.name))
