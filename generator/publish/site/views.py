"""What the templates are given for each sort of page: plain data, from which alone the page is rendered."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

from generator.editions.fields import public_fields
from generator.editions.pages import Page
from generator.people.fields import fields_of
from generator.people.records import public_record
from generator.publish.art.emblems import emblem
from generator.publish.site.addresses import Addresses, Folder
from generator.publish.site.navigation import Navigation
from generator.publish.site.resolver import SiteResolver
from generator.systems.contract import PEOPLE
from generator.systems.sheet import Facts, Sheet
from generator.words import capital, counted

View = dict[str, Any]
#: Front matter that a page shows in some other way, or that is bookkeeping: ours, and then Obsidian's.
_NOT_FACTS = {
    *("title", "name", "kind", "system", "tags", "tag", "image", "portrait", "form"),
    *("audience", "reveal", "unrevealed", "cast", "clue", "seed", "rolled", "rerolls", "creation"),
    *("publish", "dg-publish", "cssclass", "cssclasses", "obsidianuimode"),
}
_MOST_CARDS = 120


class Views:
    def __init__(self, resolver: SiteResolver, addresses: Addresses, navigation: Navigation) -> None:
        self._resolver, self._addresses, self._navigation = resolver, addresses, navigation
        self._edition = resolver.edition

    def note(self, page: Page) -> View:
        resolver = self._resolver
        body, sheet = resolver.body(page), resolver.sheet(page)
        headings = [tuple(heading) for heading in body.headings if heading.level <= 3 and heading.text]
        backlinks, more_backlinks = self._navigation.backlinks(page)
        picture = self._picture(page)
        return {
            "kind": page.kind if page.kind.isalpha() else "",
            "form": page.field("form").lower() if page.kind == "prop" else "",
            "subtitle": sheet.subtitle if sheet else "",
            "html": resolver.html(page),
            "sheet": self._sheet(page, sheet),
            "facts": [(label, self._inline(page, value)) for label, value in self.facts(page)],
            "picture": picture,
            "emblem": self._emblem(page) if not picture else "",
            "pins": self.pins(page) if body.pins else [],
            "contents": headings[:60] if len(headings) > 2 else [],
            "tags": [(resolver.tags[tag], tag) for tag in page.tags],
            "backlinks": backlinks,
            "more_backlinks": more_backlinks,
        }

    def _sheet(self, page: Page, whole: Sheet | None) -> str:
        """For the GM, what players do not see of a character stands apart."""
        if not whole or not page.record or page.kind != "character" or not self._edition.audience.gm:
            return self._resolver.blocks(whole)
        game = self._edition.settings.games.named(page.record["system"])
        public = self._resolver.sheet(page._replace(record=public_record(page.record, game))) or whole
        known = {fact for block in public.blocks if isinstance(block, Facts) for fact in block.facts}
        rest = [
            Facts("", tuple(fact for fact in block.facts if fact not in known)) if isinstance(block, Facts) else block
            for block in whole.blocks
            if block not in public.blocks
        ]
        secret = self._resolver.blocks(whole._replace(blocks=tuple(rest)))
        marked = f'<section class="secret"><span class="badge">GM only</span>{secret}</section>' if secret else ""
        return self._resolver.blocks(public) + marked

    def facts(self, page: Page) -> list[tuple[str, str]]:
        """The infobox. An edition holds only the fields that its audience may see."""
        if page.kind in ("adventure", "prep"):
            return []  # Their fields are bookkeeping, and their text says the same.
        on_sheet = (
            fields_of(self._edition.settings.games.named(page.record["system"]), page.record["kind"])
            if page.record
            else {}
        )
        facts = [
            (key, _flat(value)) for key, value in page.fields.items() if key not in _NOT_FACTS and key not in on_sheet
        ]
        settings = self._edition.settings
        public = public_fields(page.kind, settings)
        return [
            (
                capital(key.replace("_", " ")) + ("" if key in public or page.hidden else " (GM only)"),
                settings.calendar.write(text) if key == "date" else text,
            )
            for key, text in facts
            if text
        ]

    def _inline(self, page: Page, text: str) -> str:
        if "[" not in text and "*" not in text:
            return escape(text)
        return self._resolver.html(page, "fact-", text).strip().removeprefix("<p>").removesuffix("</p>")

    def _picture(self, page: Page) -> str:
        if "image" not in page.fields and "portrait" not in page.fields:
            return ""
        path = self._edition.picture_of(page)
        if not path and (name := _flat(page.fields.get("portrait") or page.fields.get("image"))):
            self._resolver.warn(
                page._replace(line=1, text=""), f"there is no picture '{name}'", remedy="check its name and ending"
            )
        return self._resolver.file(path) if path else ""

    def _emblem(self, page: Page) -> str:
        return str(emblem(page.title, self._edition.settings.theme)) if page.kind in PEOPLE else ""

    def pins(self, page: Page) -> list[View]:
        pins = []
        for pin in self._resolver.body(page).pins:
            if target := self._edition.pages.get(self._resolver.find(page, pin.ref) or ""):
                address, secret = self._addresses.of[target.path], pin.secret or bool(target.hidden)
                pins.append({"address": address, "label": pin.label, "x": pin.x, "y": pin.y, "secret": secret})
        return pins

    def summary(self, page: Page, most: int = 160) -> str:
        text = str(page.record.get("look", "")) if page.record else self._resolver.body(page).summary
        return text if len(text) <= most else text[:most].rpartition(" ")[0].rstrip(",;:.") + "…"

    def card(self, page: Page, full: bool = True) -> View:
        sheet = self._resolver.sheet(page) if full else None
        picture = self._picture(page) if full else ""
        type_of_place = capital(_flat(page.fields.get("type"))) if page.kind == "place" else ""
        return {
            "address": self._addresses.of[page.path],
            "title": page.title,
            "label": sheet.subtitle if sheet else type_of_place,
            "summary": self.summary(page) if full else "",
            "picture": picture,
            "emblem": self._emblem(page) if full and not picture else "",
            "secret": bool(page.hidden),
        }

    def cards(self, name: str, pages: Iterable[Page]) -> View:
        """A group of notes: cards, or a bare list when there are many."""
        pages = list(pages)
        full = len(pages) <= _MOST_CARDS
        return {"name": name, "full": full, "cards": [self.card(page, full) for page in pages]}

    def folder(self, folder: Folder) -> list[View]:
        inner = [_folder_card(other) for other in folder.folders.values()]
        groups = [{"name": "", "full": len(inner) <= _MOST_CARDS, "cards": inner}, self.cards("", folder.pages)]
        return [group for group in groups if group["cards"]]

    def timeline(self, dated: Iterable[Page]) -> list[View]:
        write = self._edition.settings.calendar.write
        return [
            self.card(page, full=False) | {"label": write(page.field("date")), "summary": self.summary(page, 400)}
            for page in dated
        ]

    def journal(self, recaps: Iterable[Page]) -> list[View]:
        return [
            self.card(page, full=False) | {"html": self._resolver.html(page, f"recap{place}-")}
            for place, page in enumerate(recaps)
        ]


def _folder_card(folder: Folder) -> View:
    names = [*(inner.name for inner in folder.folders.values()), *(page.title for page in folder.pages[:4])]
    return {
        "address": folder.address,
        "title": folder.name,
        "label": counted(folder.size, "note"),
        "summary": ", ".join(names[:3]) + ("…" if len(names) > 3 else ""),
        "picture": "",
        "emblem": "",
        "secret": False,
    }


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_flat(item)}" for key, item in value.items())
    if isinstance(value, list):
        if len(value) == 1 and isinstance(value[0], list) and len(value[0]) == 1:
            return f"[[{_flat(value[0][0])}]]"  # An unquoted link.
        return ", ".join(map(_flat, value))
    return re.sub(r"\s+", " ", str(value or "")).strip()
