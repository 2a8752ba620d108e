"""Buying gear at the prices of the campaign's `Gear` table."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from generator.chance.tables import Table, Tables
from generator.problems import Refusal
from generator.systems import values
from generator.systems.contract import Draft, Record, Rulings
from generator.systems.ferpg.character import read_modifier, read_money, starting_money
from generator.systems.ferpg.occupations import occupations_in
from generator.words import capital, fold

_MOST_BOUGHT = {"character": 8, "npc": 2, "boss": 5, "lieutenant": 4, "minion": 2}


class Item(NamedTuple):
    """`modifier` is None for anything that is not a weapon."""

    name: str
    price: int = 0
    modifier: int | None = None


@lru_cache(maxsize=8)
def _price_list(table: Table) -> dict[str, Item]:
    items = {}
    for row, entry in zip(table.rows, table.entries("Item", "Price"), strict=True):
        try:
            modifier = read_modifier(entry["damage"]) if entry.get("damage") else None
            items[fold(entry["item"])] = Item(entry["item"], read_money(entry["price"] or 0), modifier)
        except Refusal as refusal:
            raise refusal.in_field(entry["item"]).at(table.path, row.line) from None
    return items


def priced(names: Iterable[str], tables: Tables) -> list[Item]:
    """What the table does not list is free."""
    prices = _price_list(tables.find("Gear"))
    return [prices.get(fold(name), Item(name)) for name in names]


def best_modifier(gear: Iterable[str], tables: Tables) -> int:
    return max((item.modifier for item in priced(gear, tables) if item.modifier is not None), default=0)


def armed(record: Record, rulings: Rulings, tables: Callable[[], Tables]) -> Record:
    """Where weapons count, anyone whose note gives no modifier has that of the best weapon in their gear."""
    if not rulings["weapon_modifiers"]:
        return record
    if isinstance(record.get("followers"), dict):
        record = record | {"followers": armed(record["followers"], rulings, tables)}
    if "weapon_modifier" in record or not record.get("gear"):
        return record
    modifier = best_modifier(values.texts(record["gear"]), tables())
    return record | {"weapon_modifier": modifier} if modifier else record


def _wanted(draft: Draft, money: int) -> list[Item]:
    """The main job's essentials, something for each other job, and then whatever catches the eye."""
    tables, stream = draft.context.tables, draft.stream
    known = occupations_in(tables)
    main, *others = (
        priced(values.texts(known.get(fold(name), {}).get("gear", "")), tables) for name in draft.record["occupations"]
    )
    if any(item.modifier is not None for item in main[:3]):
        others = [[item for item in kit if item.modifier is None] for kit in others]  # One trade's weapons will do.
    extras = [item for item in main[3:] if stream.below(3)]
    wanted = main[:3] + [stream.pick(kit[:3]) for kit in others if kit] + extras
    wanted += stream.shuffled(item for kit in others for item in kit[:5])[: 1 if main else 4]
    if draft.record["kind"] == "npc":
        return main[:2] or [item for item in wanted if item.modifier is None]
    if draft.record["kind"] == "villain" and not main:
        stock = _price_list(tables.find("Gear")).values()
        weapons = [item for item in stock if item.modifier is not None and item.price <= money]
        return stream.shuffled(weapons)[:1] + [item for item in wanted if item.modifier is None]
    return wanted


def roll_gear(draft: Draft) -> list[str]:
    record = draft.record
    money, bought = record.get("money", starting_money(record)), list[str]()
    for item in dict.fromkeys(_wanted(draft, money)):
        if item.price <= money and len(bought) < _MOST_BOUGHT[record.get("rank") or record["kind"]]:
            bought.append(item.name)
            money -= item.price
    if record["kind"] == "character":
        taken = {item for other in draft.party for item in other.get("gear", ())}
        bought.append(draft.context.tables.roll("Keepsakes", draft.stream, taken))
    return [capital(values.text(name)) for name in bought]


def roll_spent(draft: Draft) -> int:
    spent = sum(item.price for item in priced(draft.record.get("gear", ()), draft.context.tables))
    money = draft.record.get("money", starting_money(draft.record))
    if "gear" in draft.pins and spent > money:
        remedy = f"choose less, or add --set money={spent}"
        raise Refusal(f"costs {spent}, and gear is bought within the money, {money}", remedy=remedy, field="gear")
    return spent


def roll_weapon_modifier(draft: Draft) -> int | None:
    return best_modifier(draft.record.get("gear", ()), draft.context.tables) or None
