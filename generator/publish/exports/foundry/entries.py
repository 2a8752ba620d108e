"""A page as the HTML of a journal entry."""

import re
from collections.abc import Callable, Sequence
from html import escape

from generator.chance.cells import parse_roller
from generator.chance.dice import Dice
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.people.sheets import sheet_of
from generator.problems import Refusal
from generator.publish.exports.foundry.secrets import with_secret_sections
from generator.publish.exports.foundry.tables import formula
from generator.publish.html.bodies import Bodies
from generator.publish.html.body import PlacedPin, Ref, words_of
from generator.publish.html.resolver import Resolver
from generator.publish.site.addresses import file_address
from generator.publish.templating import Templates
from generator.systems.contract import Record
from generator.text.plain import plain
from generator.words import capital

#: The folder in Foundry's `Data` that holds the export's `files` folder.
DATA_FOLDER = "gamerunner"
_FACTS = ("headline", "from", "to", "at", "date", "reward", "look", "manner")
# A link between entries is written with control characters, which no note can hold, until its form is chosen.
_LINK = re.compile("\x1c([^\x1d]*)\x1d([^\x1e]*)\x1e")
#: Foundry loads no style sheet of ours, so the little that is needed goes on the elements, by their first class.
_STYLES = {
    "callout": "border-left: 4px solid #888; padding: 0.2em 0.8em; margin: 0.6em 0; background: #8882",
    "callout-title": "font-weight: bold",
    "creature": "border-top: 3px solid #888; border-bottom: 3px solid #888; padding: 0.2em 0.8em; background: #8882",
    "creature-name": "font-size: 1.4em",
    "creature-heading": "border-bottom: 1px solid #888",
    "creature-detail": "margin-left: 1.2em",
    "map": "position: relative; width: fit-content",
}
_PIN = (
    "position: absolute; width: 22px; margin: -11px; border-radius: 50%; background: #222; color: #fff; "
    "font: bold 12px/22px sans-serif; text-align: center"
)


class Entries(Resolver):
    """What `players` lack is marked as secret. `uuid_of` gives the name by which Foundry will know a page."""

    def __init__(self, edition: Edition, players: Edition, bodies: Bodies, uuid_of: Callable[[Page], str]) -> None:
        super().__init__(edition, bodies)
        self.used: set[str] = set()
        self._public_files = set(players.sources.values())
        self._players, self._templates, self._uuid_of = players, Templates(), uuid_of

    def entry(self, page: Page) -> str:
        """Pass the result to `with_links` or `without_links`."""
        parts = []
        if picture := self.edition.picture_of(page):
            pins = self.pins(page)
            shown = self.map(page, picture, pins) if pins else self.picture(page, picture, ' alt=""')
            known = self._known(page)
            parts.append(shown if known and self._players.picture_of(known) else f'<div class="secret">{shown}</div>')
        parts += [self._fact(page, key) for key in _FACTS if page.field(key) and not page.record]
        markup = "".join([*parts, self.stat_block(page) if page.record else "", self.html(page)])
        markup = re.sub(r'<(?:div|p|details|summary) class="([\w-]+)[^"]*"', _styled, markup)
        return with_secret_sections(markup, page.path) if self.edition.audience.gm else markup

    def _known(self, page: Page) -> Page | None:
        """The page as players have it."""
        return self._players.by_source.get(page.source)

    def _fact(self, page: Page, key: str) -> str:
        known = self._known(page)
        marked = "" if known and known.field(key) == page.field(key) else ' class="secret"'
        return f"<p{marked}><strong>{capital(key)}:</strong> {escape(plain(page.field(key)))}</p>"

    def link(self, target: Page, anchor: str, label: str) -> str:
        if "<img" in label:
            return label
        part = f"#{escape(anchor)}" if anchor else ""
        return f"\x1c{self._uuid_of(target)}{part}\x1d{escape(words_of(label) or target.title)}\x1e"

    def _file(self, path: str) -> str:
        self.used.add(path)
        return f"{DATA_FOLDER}/{file_address(path)}"

    def picture(self, page: Page, path: str, attributes: str) -> str:
        markup = f'<img src="{self._file(path)}"{attributes}>'
        return markup if self.edition.sources[path] in self._public_files else f'<span class="secret">{markup}</span>'

    def attachment(self, path: str, label: str) -> str:
        return f'<a href="{self._file(path)}">{label}</a>'

    def map(self, page: Page, path: str, pins: Sequence[PlacedPin]) -> str:
        """Secret pins come last, so that the numbers of the others show no gap."""
        markup = super().map(page, path, sorted(pins, key=lambda pin: pin.secret))
        return re.sub(r'(<span class="pin[^"]*" style=")', rf"\1{_PIN}; ", markup)

    def roll(self, page: Page, ref: Ref, label: str) -> str:
        label = super().roll(page, ref, label)
        try:
            dice = parse_roller(ref.name)
        except Refusal:
            return label
        return f"[[/r {formula(dice)}]]{{{label}}}" if isinstance(dice, Dice) else label

    def stat_block(self, target: Page) -> str:
        """For the GM, the whole sheet is a secret, under whatever players may see of it."""
        assert target.record
        whole, known = self._sheet(target.record), self._known(target)
        public = self._sheet(known.record) if known and known.record else ""
        return whole if whole == public else f'{public}<div class="secret">{whole}</div>'

    def _sheet(self, record: Record) -> str:
        sheet = sheet_of(record, self.edition.settings.ruleset(record["system"]))
        blocks = self._templates.render("blocks.html", {"blocks": sheet.blocks, "level": 3})
        return f"<p><strong>{escape(sheet.title)}</strong> {escape(sheet.subtitle)}</p>{blocks}"


def _styled(opening: re.Match[str]) -> str:
    return f'{opening[0]} style="{_STYLES[opening[1]]}"' if opening[1] in _STYLES else opening[0]


def with_links(entry: str) -> str:
    return _LINK.sub(lambda link: f"@UUID[{link[1]}]{{{link[2].replace('}', ')').replace('{', '(')}}}", entry)


def without_links(entry: str) -> str:
    """Import Data gives an entry a new id, so there a link can only be its words."""
    return _LINK.sub(r"\2", entry)
