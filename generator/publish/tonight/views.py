"""What the templates in `desk/` are given for a page of the GM's site. Like every view, it is plain data."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from html import escape

from generator.cache import digest
from generator.editions.pages import Page
from generator.problems import Refusal
from generator.publish.html.body import Ref
from generator.publish.output import Artifact, ready
from generator.publish.site.cards import Cards, View
from generator.publish.site.notes import Notes
from generator.publish.site.resolver import SiteResolver
from generator.publish.tonight.fighters import Fighter, Fighters, adventure_of, is_person
from generator.publish.tonight.tasks import may_have_tasks, tasks_in
from generator.systems.checks import check_called
from generator.systems.contract import PEOPLE, Check, Context
from generator.text.notes import parse_note
from generator.text.plain import plain
from generator.words import percent

#: What `build` prints, by the name of its file.
PRINTOUTS = {"gm": "GM’s book", "characters": "Character sheets", "cards": "Cards", "props": "Props"}
_MOST_ADVENTURES, _MOST_PARTY, _MOST_PANES, _MOST_BOXES = 4, 12, 60, 30


class Tonight:
    def __init__(
        self, resolver: SiteResolver, notes: Notes, cards: Cards, printouts: Sequence[str], served: bool
    ) -> None:
        """`printouts` are the files in `print/`. If the pages are `served`, the desk fills the side pane itself."""
        self._resolver, self._notes, self._cards, self._edition = resolver, notes, cards, resolver.edition
        self.fighters = Fighters(self._edition)
        self.printouts, self.served = printouts, served

    def version(self) -> str:
        """Stands for what the pages depend on besides notes and pictures."""
        return digest(repr((self.printouts, self.served)))

    def assets(self) -> dict[str, Artifact]:
        source = self._resolver.templates.source
        return {f"assets/{name}": ready(source(f"desk/{name}")) for name in ("tonight.css", "tonight.js")}

    def view(self, page: Page | None, is_front: bool) -> View:
        """`data` is for the page's script, and `panes` are what can open beside the text."""
        view: View = {"front": self._front() if is_front else None, "scenes": [], "checks": [], "data": {}}
        beside = self.fighters.party()[:_MOST_PARTY] if is_front else []
        if page and (tasks := self._tasks(page)):
            view["data"] |= {"note": page.path, "tasks": tasks}
        if page and is_person(page):
            view["data"] |= {"tracks": self.wounds(self.fighters.own(page))["tracks"]}
        if page and page.kind in ("adventure", "prep"):
            beside += self.linked_from(page)
        if page and page.kind == "adventure":
            self._add_adventure(view, page)
        if beside:
            view["data"]["panes"] = {self._resolver.addresses.of[other.path]: other.path for other in beside}
        return view | {"panes": [] if self.served else [*map(self.pane, beside)], "served": self.served}

    def pane(self, page: Page) -> View:
        """A note as it opens beside a scene."""
        note = self._notes.view(page)
        shown = {key: note[key] for key in ("subtitle", "html", "prop", "map", "sheet", "facts", "picture", "likeness")}
        fighters = self.fighters.in_note(page) if is_person(page) else []
        own = {"path": page.path, "title": page.title, "address": self._resolver.addresses.of[page.path]}
        return shown | own | {"wounds": [*map(self.wounds, fighters)]}

    def wounds(self, fighter: Fighter) -> View:
        tracks = [
            {"who": fighter.id, "title": track.title, "boxes": list(track.boxes), "marked": track.marked}
            for track in self.fighters.tracks(fighter)
        ]
        return {
            "who": fighter.id,
            "name": fighter.name,
            "condition": self.fighters.condition(fighter),
            "tracks": tracks,
        }

    def playing(self) -> list[Page]:
        """The adventures that are in play."""
        adventures = {page.path: page for page in self._edition.of_kind("adventure")}
        if not adventures:
            return []
        from generator.week.in_play import in_play

        self._resolver.read.update(adventures)
        paths = in_play({path: (page.fields, adventure_of(page)) for path, page in adventures.items()})
        return [adventures[path] for path in paths]

    def check(self, text: str) -> Check:
        """The test that these words ask of the party."""
        context, party = self._context, self.fighters.party()
        self._resolver.read.update(page.path for page in party)
        game = context.ruleset.game
        records = [record for page in party if (record := page.whole_record) and record["system"] == game.name]
        return check_called(text, [record for record in records if not game.is_out(record)], context)

    @cached_property
    def _context(self) -> Context:
        return self._edition.context(self._edition.settings.games.name_for(self._edition.settings.system))

    def _front(self) -> View | None:
        session, party = self._edition.settings.session, self.fighters.party()[:_MOST_PARTY]
        preps = [page for page in self._edition.of_kind("prep") if page.field("session") == str(session or 1)]
        adventures = [self._progress(page) for page in self.playing()[:_MOST_ADVENTURES]]
        if not (adventures or party or preps):
            return None
        files = {name.rpartition(".")[0]: name for name in sorted(self.printouts)}  # A PDF comes after its HTML.
        return {
            "session": session,
            "adventures": adventures,
            "party": [
                self._cards.card(page) | {"condition": self.fighters.condition(self.fighters.own(page))}
                for page in party
            ],
            "prep": [self._cards.bare(page) for page in preps],
            "printouts": [(f"../print/{files[name]}", title) for name, title in PRINTOUTS.items() if name in files],
        }

    def _progress(self, page: Page) -> View:
        adventure = adventure_of(page)
        steps = [plain(step.text) for step in adventure.countdown if not step.done]
        return self._cards.bare(page) | {
            "summary": plain(adventure.summary),
            "found": sum(clue.found for clue in adventure.clues),
            "clues": len(adventure.clues),
            "next": steps[0] if steps else "",
        }

    def _tasks(self, page: Page) -> list[View]:
        """They are read from the note itself, as the desk reads them when one is ticked."""
        with suppress(Refusal, OSError):
            if may_have_tasks(page.written or page.text):
                return [task._asdict() for task in tasks_in(parse_note(page.path, self._edition.source(page.path)))]
        return []

    def linked_from(self, page: Page) -> list[Page]:
        """The people, props and items that a note links to."""
        resolver = self._resolver
        paths = [resolver.find(page, ref, quietly=True) for ref in resolver.body(page).refs if ref.kind == "link"]
        pages = [self._edition.pages[path] for path in dict.fromkeys(paths) if path in self._edition.pages]
        return [one for one in pages if one.record or one.kind in (*PEOPLE, "prop", "item")][:_MOST_PANES]

    def _add_adventure(self, view: View, page: Page) -> None:
        from generator.publish.tonight.spots import spots_in

        adventure = adventure_of(page)
        anchors, numbers = self._resolver.anchors_of(page), adventure.numbers
        scenes = {numbers[one.id]: (anchors.id_of(one.title) or "", plain(one.title)) for one in adventure.scenes}
        view["scenes"] = [(number, anchor, title) for number, (anchor, title) in scenes.items()]
        tests = [test for scene in adventure.scenes for test in scene.tests if test.roll]
        rolls = list(dict.fromkeys(plain(test.roll) for test in tests))
        view["checks"] = [] if self.served else [self._dice(page, self.check(text)) for text in rolls]
        view["data"] |= {
            "note": page.path,
            "tests": [{"line": test.line, "words": plain(test.attempt), "roll": plain(test.roll)} for test in tests],
            "fights": [
                {"line": fight.line, "words": plain(fight.text), "scene": scene.id, "place": place}
                | {"foes": [[*map(self._harm, group)] for group in self.fighters.foes(page, scene, fight)]}
                for scene in adventure.scenes
                for place, fight in enumerate(scene.fights)
            ],
        }
        found = adventure.picture and self._edition.links.find(adventure.picture, page.path)
        if found and found.path in self._edition.files:
            spots = spots_in(self._edition.files[found.path], scenes)
            view["data"]["picture"] = self._resolver.file(found.path)
            view["data"]["spots"] = [[spot.x, spot.y, *scenes[spot.number]] for spot in spots]

    def _harm(self, fighter: Fighter) -> View:
        """`boxes` is None if only the scene's words say how many there are, and empty if there are too many."""
        track = next(iter(self.fighters.tracks(fighter)), None)
        boxes = list(track.boxes) if track and len(track.boxes) <= _MOST_BOXES else []
        return {
            "who": fighter.id,
            "name": fighter.name,
            "title": track.title if track else "",
            "marked": self.fighters.marked(fighter),
            "condition": self.fighters.condition(fighter),
            "boxes": None if fighter.crowd and not track else boxes,
        }

    def _dice(self, page: Page, check: Check) -> View:
        """What each character needs, with a button for their dice."""

        def button(dice: str) -> str:
            return self._resolver.roll(page, Ref("dice", dice), escape(dice)) if dice else ""

        needs = [(need.name, need.roll, percent(need.chance), button(need.dice or check.dice)) for need in check.needs]
        usual = [check.dice] if check.dice else [f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)]
        return {"text": check.text, "needs": needs, "dice": [] if needs else [*map(button, usual)]}
