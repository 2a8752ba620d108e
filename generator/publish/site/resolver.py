"""Links, pictures, stat blocks and rolls as a website has them."""

from functools import cached_property
from html import escape

from generator.chance.cells import parse_roller
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.people.sheets import sheet_of
from generator.problems import Refusal
from generator.publish.html.body import Ref
from generator.publish.html.resolver import Bodies, Resolver, roller_label
from generator.publish.site.addresses import Addresses, file_address, slugs
from generator.publish.site.rolling import Rolls, TableFinder
from generator.publish.templating import Templates
from generator.systems.sheet import Sheet
from generator.words import fold


class SiteResolver(Resolver):
    """Call `start` for each page of the site, and take its `rolls` afterwards."""

    def __init__(self, edition: Edition, bodies: Bodies, addresses: Addresses, templates: Templates) -> None:
        super().__init__(edition, bodies)
        self._addresses, self._templates, self._finder = addresses, templates, TableFinder(edition)
        #: The path of each picture and attachment in use, by its address.
        self.used: dict[str, str] = {}
        self.start("")

    def start(self, address: str) -> None:
        self.root = "../" * address.count("/")
        self.rolls = Rolls(self._finder)

    @cached_property
    def tags(self) -> dict[str, str]:
        names = sorted({tag for page in self.edition.pages.values() for tag in page.tags})
        return {tag: f"tagged/{made}.html" for tag, made in slugs(names).items()}

    def file(self, path: str) -> str:
        self.used[file_address(path)] = path
        return file_address(path)

    def sheet(self, page: Page) -> Sheet | None:
        if not page.record:
            return None
        return sheet_of(page.record, self.edition.settings.ruleset(page.record["system"]))

    def blocks(self, sheet: Sheet | None) -> str:
        return self._templates.render("blocks.html", {"blocks": sheet.blocks}) if sheet and sheet.blocks else ""

    def link(self, target: Page, anchor: str, label: str) -> str:
        address = self.root + self._addresses.of[target.path] + (f"#{escape(anchor)}" if anchor else "")
        marked = ' class="to-secret"' if target.hidden else ""
        return f'<a href="{address}"{marked}>{label or escape(target.title)}</a>'

    def picture(self, page: Page, path: str, attributes: str) -> str:
        return f'<img src="{self.root}{self.file(path)}"{attributes} loading="lazy">'

    def attachment(self, path: str, label: str) -> str:
        return f'<a href="{self.root}{self.file(path)}">{label}</a>'

    def stat_block(self, target: Page) -> str:
        sheet = self.sheet(target)
        subtitle = f" <small>{escape(sheet.subtitle)}</small>" if sheet and sheet.subtitle else ""
        name = f'<p class="stat-name">{self.link(target, "", "")}{subtitle}</p>'
        return f'<div class="stat-block{" secret" if target.hidden else ""}">{name}{self.blocks(sheet)}</div>'

    def odds(self, page: Page) -> str:
        system = self.edition.settings.system
        ruleset = self.edition.settings.ruleset(system) if system else None
        blocks = ruleset.game.odds(ruleset.rulings) if ruleset else ()
        return f'<div class="odds">{self.blocks(Sheet("", "", blocks))}</div>'

    def tag(self, name: str, label: str) -> str:
        address = self.tags.get(fold(name))
        return f'<a href="{self.root}{address}" class="tag">{label}</a>' if address else label

    def roll(self, page: Page, ref: Ref, label: str) -> str:
        label = label or escape(roller_label(ref.name))
        try:
            number = self.rolls.add(parse_roller(ref.name), page)
        except Refusal as refusal:
            if ref.kind == "roller":
                self.warn(page, f"this cannot be rolled: {refusal.problems[0].message}", ref.name)
            return label
        return _button(number, label, "roll table-roll" if "[[" in ref.name else "roll")

    def table_button(self, page: Page, number: int) -> str:
        try:
            table = self._finder.of(page.path).all[number]
            return f"<p>{_button(self.rolls.add(table, page), 'Roll', 'roll table-roll')}</p>"
        except (Refusal, IndexError):
            return ""


def _button(number: int, label: str, classes: str) -> str:
    return f'<button type="button" class="{classes}" data-roll="{number}">{label}</button>'
