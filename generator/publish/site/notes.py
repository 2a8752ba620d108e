"""What the template is given for a note's page, and what the search index is given of it."""

import re
from html import escape
from itertools import groupby
from typing import Any

from generator.editions.cut import mark as with_secrets_marked
from generator.editions.edition import PICTURE_FIELDS
from generator.editions.pages import Page
from generator.people.fields import fields_of
from generator.publish.art.likeness import shown_by
from generator.publish.site.cards import Cards, View, likeness
from generator.publish.site.navigation import Navigation
from generator.publish.site.props import prop_html
from generator.publish.site.resolver import SiteResolver
from generator.publish.site.search.entries import Source
from generator.publish.site.secrecy import SECRET, marked, secret_if
from generator.text.plain import plain
from generator.words import capital

#: Front matter that a page shows in some other way, or that is bookkeeping: ours, and then Obsidian's.
_NOT_FACTS = {
    *("title", "name", "kind", "system", "tags", "tag", "face", "hand", "form"),
    *("audience", "audience_before", "reveal", "revealed_to", "unrevealed"),
    *("cast", "clue", "seed", "rolled", "rerolls", "creation"),
    *("publish", "dg-publish", "cssclass", "cssclasses", "obsidianuimode"),
    *("statblock", "draft", "created", "updated", "modified", "banner", *PICTURE_FIELDS),
}
_ON_A_PROP = ("headline", "from", "to", "at", "date", "reward")
_HEADING_ID = re.compile(r'<h[1-6]\b[^<>]*? id="([^"]*)"')
_MOST_HEADINGS, _MOST_SPOTS, _FEW_FACTS = 200, 3, 3


class Notes:
    def __init__(self, resolver: SiteResolver, navigation: Navigation, cards: Cards) -> None:
        self._resolver, self._navigation, self._cards = resolver, navigation, cards
        self._edition, self._secrecy = resolver.edition, resolver.secrecy

    def view(self, page: Page) -> View:
        resolver = self._resolver
        resolver.read.add(page.path)
        backlinks, more_backlinks = self._navigation.backlinks(page)
        path, html = self._picture(page), self._html(page)
        picture = resolver.file(path) if path else ""
        is_prop, is_map = page.kind == "prop", page.kind == "map" and bool(path)
        facts = [(label, self._inline(page, text), mark) for label, text, mark in self._facts(page)]
        has_own_box = "callout-infobox" in html or 'class="creature' in html
        facts_last = has_own_box or (len(facts) > _FEW_FACTS and all(mark for _, _, mark in facts))
        return {
            "kind": page.kind if page.kind.isalpha() else "",
            "subtitle": resolver.subtitle(page),
            "html": "" if is_prop else html,
            "is_blank": not (html.strip() or facts or picture or page.record or is_prop or page.kind == "item"),
            "prop": prop_html(resolver, page, html, picture) if is_prop else "",
            "map": resolver.map(page, path, resolver.pins(page)) if is_map else "",
            "sheet": resolver.sheet_html(page),
            "facts": [] if facts_last else facts,
            "last_facts": facts if facts_last else [],
            "picture": picture,
            "picture_mark": self._within(page, self._secrecy.of_picture(page, path)) if path else "",
            "likeness": () if picture or shown_by(self._edition, page) else likeness(page),
            "spots": self._spots(page),
            "contents": self._contents(page, html),
            "tags": self._tags(page),
            "neighbours": self._navigation.neighbours(page),
            "backlinks": backlinks,
            "more_backlinks": more_backlinks,
        }

    def source(self, page: Page) -> Source:
        """All the words that are the page's own. What it embeds is found on the page that it comes from."""
        resolver = self._resolver
        runs = groupby(self._facts(page), key=lambda fact: fact[2])
        rest = [
            marked("\n".join(f"{label}: {plain(self._marked(text))}" for label, text, _ in facts), mark)
            for mark, facts in runs
        ]
        if page.kind == "prop":
            rest += [escape(page.field(key)) for key in _ON_A_PROP]
        if page.record or page.kind == "item":
            rest += [resolver.subtitle(page), resolver.sheet_html(page)]
        rest.append(" ".join(marked(label, mark) for _, label, mark in self._tags(page)))
        for pins in [pins for _, pins in self._navigation.maps.get(page.path, ())] or [resolver.pins(page)]:
            rest += [marked(f"{pin.label} {pin.words}", resolver.pin_mark(pin)) for pin in pins]
        path = self._edition.picture_of(page)
        shown = path and not self._within(page, self._secrecy.of_picture(page, path))
        about = self._cards.opening(self._secrecy.twin(page) or page, 300) if page.record else ""
        address, prose = resolver.addresses.of[page.path], resolver.body(page).html
        others = "\n".join(rest)
        if not self._secrecy.twin(page) and resolver.addresses.folder_of[page.path].page is page:
            prose, others = (
                f'<div class="{SECRET}">{part}</div>' for part in (prose, others)
            )  # Its folder may not be.
        return Source(address, prose, others, about, resolver.file(path) if path and shown else "")

    def _html(self, page: Page) -> str:
        if page.kind != "adventure":
            return self._resolver.html(page)
        from generator.publish.scenes import adventure_html

        return adventure_html(self._resolver, page, templates=self._resolver.templates)

    def _within(self, page: Page, mark: str) -> str:
        """A part's mark, unless the whole page is marked already."""
        return mark if self._secrecy.twin(page) else ""

    def _tags(self, page: Page) -> list[tuple[str, str, str]]:
        tags = self._resolver.tags
        return [(tags[tag], f"#{tag}", self._within(page, self._secrecy.of_tag(page, tag))) for tag in page.tags]

    def _contents(self, page: Page, html: str) -> list[tuple[int, str, str, str]]:
        """The page's two highest levels of heading, counted from 2, each with its id, text and mark."""
        body, ids = self._resolver.body(page), set(_HEADING_ID.findall(html))
        headings = [heading for heading in body.headings if heading.text and heading.id in ids]
        if len(headings) < 2:
            return []
        levels = sorted({heading.level for heading in headings})
        alone = sum(heading.level == levels[0] for heading in headings) == 1
        levels = levels[: 3 if alone else 2]
        return [
            (2 + levels.index(heading.level), heading.id, heading.text, secret_if(heading.id in body.secret_ids))
            for heading in headings
            if heading.level in levels
        ][:_MOST_HEADINGS]

    def _spots(self, page: Page) -> list[View]:
        spots = []
        for holder, picture, pin in self._navigation.spots.get(page.path, [])[:_MOST_SPOTS]:
            address, title, mark = self._navigation.to(holder)
            mark = self._within(page, mark or secret_if(pin.secret) or self._secrecy.of_file(picture))
            spot = {"address": address, "title": title, "mark": mark, "x": pin.x, "y": pin.y}
            spots.append(spot | {"picture": self._resolver.file(picture)})
        return spots

    def _facts(self, page: Page) -> list[tuple[str, str, str]]:
        """The infobox: each label, with its text and its mark. An edition holds only the fields that it may show."""
        if page.kind in ("adventure", "prep", "game", "item") or not page.fields:
            return []  # Their text or their sheet says the same.
        elsewhere = _NOT_FACTS | set(_ON_A_PROP) if page.kind == "prop" else _NOT_FACTS
        if page.record:
            game = self._edition.settings.games.named(page.record["system"])
            elsewhere = elsewhere | set(page.fields if game.open_fields else fields_of(game, page.record["kind"]))
        words, facts = self._resolver.words, []
        for key, value in page.fields.items():
            if key not in elsewhere and key not in page.queried.shown and (text := _flat(value)):
                label, mark = capital(key.replace("_", " ")), self._within(page, self._secrecy.of_field(page, key))
                facts.append((words.get(label, label), words.date(text) if key == "date" else text, mark))
        return facts

    def _inline(self, page: Page, text: str) -> str:
        markdown = self._marked(text)
        if markdown == text and "[" not in text and "*" not in text:
            return escape(text)
        return self._resolver.html(page, "fact-", markdown).strip().removeprefix("<p>").removesuffix("</p>")

    def _marked(self, text: str) -> str:
        """A field's text with marks around any secret in it, as the GM's text of a note has."""
        may_have_one = self._edition.audience.gm and any(sign in text for sign in ("%%", "<", "||", ">!"))
        return with_secrets_marked(text)[0] if may_have_one else text

    def _picture(self, page: Page) -> str:
        """One that is named as other tools name it is left to the text, if that shows it."""
        if page.fields.keys().isdisjoint(PICTURE_FIELDS):
            return ""
        path = self._edition.picture_of(page)
        is_ours = "image" in page.fields or "portrait" in page.fields
        if path and not is_ours and path.rpartition("/")[2] in page.text:
            return ""
        if not path and (name := _flat(page.fields.get("portrait") or page.fields.get("image"))):
            fault, remedy = f"there is no picture '{name}'", "check its name and ending"
            self._resolver.warn(page._replace(line=1, text=""), fault, remedy=remedy, code="missing-picture")
        return path or ""


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_flat(item)}" for key, item in value.items())
    if isinstance(value, list):
        if len(value) == 1 and isinstance(value[0], list) and len(value[0]) == 1:
            return f"[[{_flat(value[0][0])}]]"  # An unquoted link.
        return ", ".join(map(_flat, value))
    return " ".join(str(value or "").split())
