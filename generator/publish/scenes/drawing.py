"""Drawing each scene of an adventure from its typed value, among the rest of the note as it was written."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from generator.adventures.adventure import Actor, Adventure, Foe, Scene, linked_names, scene_id
from generator.adventures.notes.reading import read_adventure
from generator.editions.pages import Page
from generator.publish.art.likeness import Likeness, likeness_of, own_picture
from generator.publish.art.portraits import portrait
from generator.publish.html.body import words_of
from generator.publish.html.resolver import Resolver
from generator.publish.scenes.blocks import outermost
from generator.publish.scenes.sorting import LABELS, Sorted, sort_scene, words
from generator.publish.templating import Templates
from generator.systems.sheet import Track
from generator.text.plain import plain

#: Past these, a foe has a line to write on in place of boxes, and a crowd shares its rows.
_MOST_BOXES, _MOST_ROWS = 40, 12
#: The widths that scenes.css has for the things beside a scene's people, and about how many letters cross a page.
_SHARES, _LETTERS = (42, 50, 34, 58), 138
_ENDS_A_SCENE = re.compile(r'\s*(<h[12]\b|<section\b|<\w+ class="footnotes)')


class Section(NamedTuple):
    """Some of an adventure's HTML: a drawn `scene`, or ordinary text if that is None."""

    markup: str
    scene: Scene | None = None


def adventure_html(resolver: Resolver, page: Page, prefix: str = "", templates: Templates | None = None) -> str:
    """What `resolver.html` gives, but with the scenes drawn. Its styles are in `scenes/scenes.css`."""
    return "".join(section.markup for section in adventure_sections(resolver, page, prefix, templates))


def adventure_sections(
    resolver: Resolver,
    page: Page,
    prefix: str = "",
    templates: Templates | None = None,
    draw: Callable[[Likeness], Markup] | None = None,
) -> list[Section]:
    """Only the GM's scenes are drawn, and only those that lose no word by it. `draw` gives a portrait as HTML."""
    markup = resolver.html(page, prefix)
    if page.kind != "adventure" or not resolver.edition.audience.gm:
        return [Section(markup)]
    adventure, blocks = read_adventure(page.prose, page.line), outermost(markup)
    theme = resolver.edition.settings.theme
    artist = _Artist(resolver, page, prefix, adventure, draw or (lambda likeness: portrait(likeness, theme)))
    templates = templates or Templates(resolver.edition.overrides)
    sections, done, lines = [], 0, page.prose.split("\n")
    for scene, anchor in zip(adventure.scenes, artist.anchors, strict=True):
        heading = re.compile(rf'\s*<h[12]\b[^<>]* id="{re.escape(anchor)}"')
        start = next((place for place in range(done, len(blocks)) if heading.match(blocks[place])), None)
        if start is None or not (parts := sort_scene(scene, lines, page.line)):
            continue
        end = next(
            (place for place in range(start + 1, len(blocks)) if _ENDS_A_SCENE.match(blocks[place])), len(blocks)
        )
        drawn = artist.scene(templates, parts, anchor, blocks[start])
        if drawn and _words_in("".join(blocks[start:end])) - LABELS <= _words_in("".join(drawn)):
            sections += [Section("".join(blocks[done:start])), Section(drawn[0], scene), Section(drawn[1])]
            done = end
    sections.append(Section("".join(blocks[done:])))
    return [section for section in sections if section.markup.strip()]


def _words_in(markup: str) -> set[str]:
    return set(words(words_of(markup)))


def _share(things: str, people: Sequence[Actor]) -> int:
    """The percentage of a scene's width for its things, so that they end about level with the people beside them."""
    items = [words_of(item).strip() for item in re.split("</(?:li|p)>", things)]
    said = [plain(text) for p in people for text in (p.want, p.voice, p.manner, p.look, p.tell, p.weakness, p.text)]

    def lines(texts: Sequence[str], letters: float) -> int:
        return sum(ceil(len(text) / letters) for text in texts)

    def taller(share: int) -> float:
        beside = lines([f"Wants {text}" for text in said if text], _LETTERS * (100 - share) / 100 - 18)
        return max(1.15 * lines(items, _LETTERS * share / 100 - 6), beside + 2.6 * len(people))

    return min(_SHARES, key=taller)


class _Artist:
    """Gives the scene's template what it needs from the note and its edition."""

    def __init__(
        self, resolver: Resolver, page: Page, prefix: str, adventure: Adventure, draw: Callable[[Likeness], Markup]
    ) -> None:
        self._resolver, self._page, self._prefix, self._draw = resolver, page, prefix, draw
        self._adventure = adventure
        headings = iter(resolver.body(page).headings)
        #: The id of each scene's heading, in order.
        self.anchors = [
            prefix + next((h.id for h in headings if h.level <= 2 and scene_id(h.text) == scene.id), "")
            for scene in adventure.scenes
        ]

    def scene(self, templates: Templates, parts: Sorted, anchor: str, heading: str) -> tuple[str, str] | None:
        """A scene, and the text that follows it. None if it has a table to roll, which only the whole note can."""
        if any(ref.kind == "table" for text in parts[1:] for ref in self._resolver.bodies.of(text).refs):
            return None
        among = self.blocks(parts.among)
        values = {
            "scene": parts.scene,
            "anchor": anchor,
            "prefix": self._prefix,
            "heading": Markup(re.sub(r"<(/?)h1\b", r"<\1h2", heading.strip())),
            "number": self._adventure.numbers[parts.scene.id],
            "among": among,
            "share": _share(among, parts.scene.people),
            "blocks": self.blocks,
            "inline": self.inline,
            "face": self.face,
            "destination": self.destination,
            "tracks": self.tracks,
            "rows": lambda foe: range(1, min(foe.count or 1, _MOST_ROWS) + 1),
        }
        return templates.render("scenes/scene.html", values), self.blocks(parts.after)

    def blocks(self, text: str) -> Markup:
        return Markup(self._resolver.html(self._page, self._prefix, text) if text.strip() else "")

    def inline(self, text: str) -> Markup:
        """One line of Markdown. A mark goes first, so that `1.` or `#` cannot start a list or a heading."""
        return Markup(str(self.blocks(f"· {text}")).strip().removeprefix("<p>·").removesuffix("</p>").strip())

    def face(self, person: Actor) -> Markup:
        """Someone's own picture, or else their drawn portrait."""
        edition = self._resolver.edition
        found = (edition.links.find(name, self._page.path) for name in linked_names(person.name)[:1])
        note = next((edition.pages.get(target.path) for target in found if target), None)
        if note and (path := own_picture(edition, note)):
            return Markup(self._resolver.picture(note, path, ' alt="Portrait"'))
        return self._draw(likeness_of(note) if note else Likeness(plain(person.name), plain(person.look)))

    def destination(self, target: str) -> tuple[int, str, str] | None:
        """The number, title and anchor of the scene with that id."""
        found = (pair for pair in zip(self._adventure.scenes, self.anchors, strict=True) if pair[0].id == target)
        return next(((self._adventure.numbers[target], plain(scene.title), anchor) for scene, anchor in found), None)

    def tracks(self, foe: Foe) -> Iterator[Track]:
        """The boxes for one foe: as many as their numbers say, or else those that everyone has in this game."""
        for title, boxes in foe.tracks:
            yield Track(title, tuple(map(str, range(boxes, 0, -1))) if boxes <= _MOST_BOXES else ())
        if not foe.tracks:
            yield from self._usual_tracks() or [Track("", ("",) * 6)]

    def _usual_tracks(self) -> list[Track]:
        settings = self._resolver.edition.settings
        if not settings.system:
            return []
        game, rulings = settings.ruleset(settings.system)
        tracks = [block for block in game.blank(rulings) if isinstance(block, Track)][:1]
        # Numbered boxes would say that the foe has that many points.
        return [Track("", ("",) * 10) if "".join(track.boxes).isdecimal() else track for track in tracks]
