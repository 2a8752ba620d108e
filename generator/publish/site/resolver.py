"""Links, pictures, maps, stat blocks and rolls as a website has them."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from html import escape
from typing import NamedTuple

from generator.chance.cells import Draw, parse_roller, roller_label
from generator.chance.tables import Table
from generator.editions.edition import Edition
from generator.editions.links import Links, Target
from generator.editions.pages import Page
from generator.people.sheets import item_blocks, sheet_of
from generator.problems import Problem, Refusal
from generator.publish.html.bodies import Bodies
from generator.publish.html.body import Body, PlacedPin, Ref
from generator.publish.html.resolver import Resolver
from generator.publish.html.sizes import size_style
from generator.publish.site.addresses import Addresses, file_address, slugs
from generator.publish.site.reuse import EVERY_NOTE, UNKNOWN
from generator.publish.site.rolling import Rolls, TableFinder
from generator.publish.site.secrecy import SECRET, Secrecy, marked, secret_if
from generator.publish.site.words import Words
from generator.publish.templating import Templates
from generator.systems.sheet import Block, Facts, Sheet
from generator.words import capital, fold

#: The phrases that converting a note puts into it.
_OUR_WORDS = re.compile(
    r'( class="(?:callout-title|badge)">|<a aria-label=")(Revealed|Only you know this|GM only|Back to the text)(?=[<"])'
)


class Findings(NamedTuple):
    """What a resolver has gathered from some pages, under the names of its own attributes."""

    problems: dict[Problem, None]
    missing: dict[tuple[str, Ref], None]
    used: dict[str, str]
    families: dict[str, None]


class SiteResolver(Resolver):
    """Call `start` for each page of the site. Afterwards, `rolls` and `read` say what it needed."""

    on_screen = True

    def __init__(
        self, edition: Edition, bodies: Bodies, addresses: Addresses, templates: Templates, secrecy: Secrecy
    ) -> None:
        #: The paths of the notes that the page has read.
        self.read: set[str] = set()
        super().__init__(copy(edition), bodies)
        self.edition.links = _WatchedLinks(edition, self.read)
        self.addresses, self.templates, self.secrecy = addresses, templates, secrecy
        self.words = Words(edition.settings)
        self._finder = _WatchedTables(self)
        #: The path of each picture and attachment in use, by its address, and the font families that props use.
        self.used: dict[str, str] = {}
        self.families: dict[str, None] = {}
        self.start("")

    def start(self, address: str) -> None:
        self.root = "../" * address.count("/")
        self.rolls = Rolls(self._finder)
        self.read.clear()

    def take_findings(self) -> Findings:
        """Hands over all that was gathered so far, and starts again with nothing."""
        found = Findings(self.problems, self.missing, self.used, self.families)
        self.problems, self.missing, self.used, self.families = {}, {}, {}, {}
        return found

    def add_findings(self, findings: Iterable[Findings]) -> None:
        for found in findings:
            self.problems |= found.problems
            self.missing |= found.missing
            self.used |= found.used
            self.families |= found.families

    @cached_property
    def tags(self) -> dict[str, str]:
        names = sorted({tag for page in self.edition.pages.values() for tag in page.tags})
        return {tag: f"tagged/{made}.html" for tag, made in slugs(names).items()}

    def file(self, path: str) -> str:
        self.used[file_address(path)] = path
        return file_address(path)

    def address(self, path: str) -> str:
        return self.root + self.file(path)

    def sheet(self, page: Page) -> Sheet | None:
        if not page.record:
            return (
                Sheet(page.title, capital(page.field("type")), item_blocks(page.fields))
                if page.kind == "item"
                else None
            )
        return sheet_of(page.record, self.edition.settings.ruleset(page.record["system"]))

    def subtitle(self, page: Page) -> str:
        """The line under a person's name, as HTML."""
        sheet, twin = self.sheet(page), self.secrecy.twin(page)
        known = self.sheet(twin) if twin and twin is not page else sheet
        return marked(sheet.subtitle, secret_if(not known or known.subtitle != sheet.subtitle)) if sheet else ""

    def sheet_html(self, page: Page) -> str:
        """A page's sheet. For the GM, the part that players do not get stands apart."""
        whole, twin = self.sheet(page), self.secrecy.twin(page)
        if not whole or not twin or twin is page:
            return self._blocks(whole.blocks if whole else ())
        public, secret = _split(whole, self.sheet(twin))
        badge = f'<span class="badge">{escape(self.words["GM only"])}</span>'
        apart = f'<section class="{SECRET}">{badge}{self._blocks(secret)}</section>' if secret else ""
        return self._blocks(public) + apart

    def _blocks(self, blocks: Sequence[Block]) -> str:
        return self.templates.render("blocks.html", {"blocks": blocks}) if blocks else ""

    def link(self, target: Page, anchor: str, label: str) -> str:
        address = self.root + self.addresses.of[target.path] + (f"#{escape(anchor)}" if anchor else "")
        mark = "" if self.secrecy.twin(target) else ' class="to-secret"'
        return f'<a href="{address}"{mark}>{label or escape(target.title)}</a>'

    def picture(self, page: Page, path: str, attributes: str) -> str:
        markup = f'<img src="{self.address(path)}"{attributes}{size_style(self.edition.files[path])} loading="lazy">'
        return f'<span class="{SECRET} picture">{markup}</span>' if self.secrecy.of_file(path) else markup

    def attachment(self, path: str, label: str) -> str:
        mark = ' class="to-secret"' if self.secrecy.of_file(path) else ""
        return f'<a href="{self.address(path)}"{mark}>{label}</a>'

    def html(self, page: Page, prefix: str = "", text: str | None = None) -> str:
        markup = super().html(page, prefix, text)
        if self.words.are_ours:
            return markup
        return _OUR_WORDS.sub(lambda found: found[1] + escape(self.words[found[2]]), markup)

    def _resolve(self, page: Page, body: Body, prefix: str) -> str:
        if any(ref.kind == "creature" for ref in body.refs):
            self.read.add(UNKNOWN)  # A named creature may come from a plug-in's own files.
        return super()._resolve(page, body, prefix)

    def pin_mark(self, pin: PlacedPin) -> str:
        return secret_if(pin.secret or (pin.target and not self.secrecy.twin(pin.target)))

    def map(self, page: Page, path: str, pins: Sequence[PlacedPin]) -> str:
        shown = [
            pin._asdict()
            | {
                "mark": self.pin_mark(pin),
                "address": pin.target and self.addresses.of[pin.target.path],
            }
            for pin in pins
        ]
        values = {"picture": self.address(path), "title": page.title, "pins": shown, "mark": self.secrecy.of_file(path)}
        return self.templates.render("site/parts/map.html", values | {"root": self.root, "words": self.words})

    def stat_block(self, target: Page) -> str:
        subtitle = f" <small>{line}</small>" if (line := self.subtitle(target)) else ""
        name = f'<p class="stat-name">{self.link(target, "", "")}{subtitle}</p>'
        classes = f"stat-block {self.secrecy.of_page(target)}".strip()
        return f'<div class="{classes}">{name}{self.sheet_html(target)}</div>'

    def odds(self, page: Page) -> str:
        system = self.edition.settings.system
        ruleset = self.edition.settings.ruleset(system) if system else None
        return f'<div class="odds">{self._blocks(ruleset.game.odds(ruleset.rulings) if ruleset else ())}</div>'

    def tag(self, name: str, label: str) -> str:
        address = self.tags.get(fold(name))
        return f'<a href="{self.root}{address}" class="tag">{label}</a>' if address else label

    def roll(self, page: Page, ref: Ref, label: str) -> str:
        label = label or escape(roller_label(ref.name))
        try:
            roll = parse_roller(ref.name)
            number = self.rolls.add(roll, page)
        except Refusal as refusal:
            if ref.kind == "roller":
                problem = refusal.problems[0]
                self.warn(page, f"this cannot be rolled: {problem.fault}", ref.name, problem.remedy, "cannot-roll")
            return label
        return _button(number, label, "roll table-roll" if isinstance(roll, Draw) else "roll")

    def table_button(self, page: Page, number: int) -> str:
        try:
            table = self._finder.of(page.path).all[number]
            return f"<p>{_button(self.rolls.add(table, page), escape(self.words['Roll']), 'roll table-roll')}</p>"
        except Refusal as refusal:
            if page.kind != "table":  # `check` reports those.
                self.problems[refusal.problems[0]._replace(warning=True, code="unrollable-table")] = None
            return ""
        except IndexError:
            return ""


def _button(number: int, label: str, classes: str) -> str:
    return f'<button type="button" class="{classes}" data-roll="{number}">{label}</button>'


def _split(whole: Sheet, known: Sheet | None) -> tuple[list[Block], list[Block]]:
    """The blocks of a sheet that players get, and what is left of the others."""
    public = list(known.blocks) if known else []
    facts = {fact for block in public if isinstance(block, Facts) for fact in block.facts}
    rest = [
        block._replace(facts=tuple(fact for fact in block.facts if fact not in facts))
        if isinstance(block, Facts)
        else block
        for block in whole.blocks
        if block not in public
    ]
    return public, [block for block in rest if not isinstance(block, Facts) or block.facts]


class _WatchedLinks(Links):
    """Adds to `read` whatever a link is found to point to, since that is how a page reaches another note."""

    def __init__(self, edition: Edition, read: set[str]) -> None:
        self._edition, self._read = edition, read

    def __getattr__(self, name: str) -> object:
        return getattr(self._edition.links, name)

    def find(self, name: str, source: str, relative: bool = False) -> Target | None:
        if found := self._edition.links.find(name, source, relative):
            self._read.add(found.path)
        return found


class _WatchedTables(TableFinder):
    """Notes when a table was looked for in every note."""

    def __init__(self, resolver: SiteResolver) -> None:
        super().__init__(resolver.edition, lambda page: resolver.body(page).tables)
        self._resolver = resolver

    def find(self, name: str, near: str) -> Table:
        edition, read = self._resolver.edition, self._resolver.read
        try:
            table = super().find(name, near)
        except Refusal:
            read.add(EVERY_NOTE)
            raise
        linked, home = edition.links.find(name.partition("#")[0], near), edition.pages.get(table.path)
        if table.path not in (near, linked and linked.path) and not (home and home.kind == "table"):
            read.add(EVERY_NOTE)
        return table
