"""The creatures that a stat block can name with `monster:`, `creature:` or `extends:`."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from generator import limits
from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.edition import Edition
from generator.editions.pages import Page
from generator.editions.plug_ins.contents import public_value
from generator.editions.plug_ins.saved_data import STATBLOCKS, saved_list
from generator.problems import Problem
from generator.text.links import unlinked
from generator.text.stat_blocks import Fields, field_of, stat_blocks_in
from generator.words import fold

_BASE_KEYS = ("monster", "creature", "extends")


class Creature(NamedTuple):
    """It is `secret` if players do not get all of it. `missing` names what the edition does not have."""

    fields: Fields
    secret: bool = False
    missing: str = ""


class Bestiary:
    """Knows only one edition's notes, so a hidden creature is simply not there."""

    def __init__(self, edition: Edition, is_secret: Callable[[Page, str], bool]) -> None:
        """`is_secret` says whether the stat block of some name lies in a secret part of a page."""
        self._edition, self._is_secret = edition, is_secret
        self.problems: list[Problem] = []

    def completed(self, fields: Fields) -> Creature:
        """A stat block's fields, laid over those of the creature that it names."""
        secret, seen = False, set[str]()
        while (name := _base_of(fields)) and len(seen) < limits.DEPTH:
            own = {key: value for key, value in fields.items() if key.lower() not in _BASE_KEYS}
            base = None if fold(name) in seen else self._in_notes.get(fold(name)) or self._saved.get(fold(name))
            if not base:
                return Creature(own if field_of(own, "name") else {"name": name} | own, secret, name)
            seen.add(fold(name))
            known = base.fields if self._edition.audience.gm else public_value(base.fields)
            fields, secret = _merged(known, own), secret or base.secret
        return Creature({key: value for key, value in fields.items() if key.lower() not in _BASE_KEYS}, secret)

    @cached_property
    def _in_notes(self) -> dict[str, Creature]:
        """Of two with one name, the GM gets the one that players get."""
        found = [pair for _, page in sorted(self._edition.pages.items()) for pair in self._creatures_of(page)]
        creatures: dict[str, Creature] = {}
        for name, creature in sorted(found, key=lambda pair: pair[1].secret):
            creatures.setdefault(fold(name), creature)
        return creatures

    def _creatures_of(self, page: Page) -> list[tuple[str, Creature]]:
        found = []
        if (front := page.plug_in_fields) and front.creature:
            secret = bool(page.hidden) or front.creature_is_secret
            found.append((str(front.creature.get("name", "")), Creature(front.creature, secret)))
        for block in stat_blocks_in(page.text.replace(f"{SECRET_OPENS} ", "").replace(f" {SECRET_CLOSES}", "")):
            name = block.fields.get("name")
            if isinstance(name, str) and fold(name) != fold(_base_of(block.fields)):
                found.append((name, Creature(block.fields, bool(page.hidden) or self._is_secret(page, name))))
        return found

    @cached_property
    def _saved(self) -> dict[str, Creature]:
        """Those saved in the plug-in. It also keeps copies of notes' creatures, which may be hidden."""
        creatures = {}
        for entry in saved_list(self._edition.root, STATBLOCKS, "monsters", self.problems):
            match entry:
                case [str(name), dict(fields)] if not field_of(fields, "note", "path"):
                    creatures[fold(name)] = Creature(fields)
        return creatures


def _base_of(fields: Fields) -> str:
    name = field_of(fields, *_BASE_KEYS)
    while isinstance(name, list) and name:
        name = name[0]
    return unlinked(name) if isinstance(name, str) else ""


def _merged(base: Fields, own: Fields) -> Fields:
    """`actions+` adds entries and `actions-` removes them. An entry takes the place of one with its name."""
    merged = dict(base)
    for typed, value in own.items():
        key = next((known for known in merged if known.lower() == typed.lower().rstrip("+-")), typed.rstrip("+-"))
        old = merged.get(key)
        if typed.endswith("-"):
            gone = [*map(_name_of, value if isinstance(value, list) else [value])]
            merged[key] = [item for item in old if _name_of(item) not in gone] if isinstance(old, list) else old or ""
        elif isinstance(old, list) and isinstance(value, list) and (typed.endswith("+") or _are_named(old + value)):
            merged[key] = list({_name_of(item): item for item in old + value}.values())
        else:
            merged[key] = value
    return merged


def _are_named(items: list[Any]) -> bool:
    return all(isinstance(item, dict) and "name" in item for item in items)


def _name_of(item: Any) -> str:
    return str(item.get("name", item) if isinstance(item, dict) else item)
