"""Casting a card, and holding one as a ward."""

from collections.abc import Sequence

from generator.chance.cards import SUITS, Card, parse_card
from generator.problems import Misuse
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.contract import Context, Record, Rulings
from generator.systems.frps.actions.people import (
    able,
    behind_wards,
    changes_to,
    check_cards,
    mage_from,
    require,
    someone,
    spending,
    tested,
)
from generator.systems.frps.records import ward_fault
from generator.systems.frps.rules import Test, chance
from generator.systems.frps.spells import FACES, PIPS, RAISING, defence, defence_name, harm, warded
from generator.words import listed


def cast(
    context: Context,
    cards: Sequence[str],
    who: Person | None = None,
    target: Person | None = None,
    rating: int | None = None,
    thing: bool = False,
    willing: bool = False,
    harmless: bool = False,
    raising: bool = False,
    magic: int | None = None,
    specialist: str | None = None,
) -> Move:
    """Spends a card on a spell, whether it works or not. Only raising the dead may take two cards."""
    rulings, codes = context.rulings, list(cards)
    if ((target or willing) and rating is not None) or (target and thing):
        fault = "a target's note gives the rating, and a willing one has none"
        raise Misuse(fault, remedy="leave out --rating and --thing")
    caster, victim = able(mage_from(who, magic, specialist, codes), rulings), target and someone(target)
    played = sorted(map(parse_card, codes))
    raising = raising or tuple(played) == RAISING["eight and jack"]
    if raising:
        _check_raising(played, victim, rulings)
    elif len(played) != 1:
        raise Misuse("a spell takes one card", remedy="give one --card")
    check_cards(caster, codes)
    suit, ward = played[0].suit, ""
    opposed = (victim is not None or rating is not None) and not thing and not willing
    if willing:
        rating = 0
    elif victim:
        rating, ward = behind_wards(defence(victim.record, suit, rulings), victim.name, suit, context)
    changes: Record = {}
    if victim and not harmless:
        changes = {"health": "disabled", "affliction": None} if raising else harm(played[0], victim.record, rulings)

    def then(success: bool) -> Outcome:
        done = changes if success else {}
        told = "" if not success else _effect(played[-1], raising, victim, done)
        data = {"cards": codes} | ({"health": (victim.record | done)["health"]} if victim else {})
        spent = "The cards are spent." if len(played) > 1 else "The card is spent."
        return Outcome(f"{told}{spent}", data, changes_to((caster, spending(caster, codes)), (victim, done)))

    at = f" on {victim.name} ({'willing' if willing else defence_name(suit)})" if victim else ""
    opening = f"{ward}{caster.name} plays the {listed(card.name for card in played)}{at}. Magical"
    against = rulings["resistance"] if rating is None else rating
    return tested(opening, Test(caster.record["magic"], against, opposed), then)


def _check_raising(cards: list[Card], victim: Person | None, rulings: Rulings) -> None:
    require(rulings, "raise_dead", "raising the dead", '"jack"')
    needed = RAISING[rulings["raise_dead"]]
    if tuple(cards) != needed:
        flags = " ".join(f"--card {card}" for card in needed)
        raise Misuse(f"raising the dead takes the {listed(c.name for c in needed)}", remedy=f"use {flags} --raise")
    if victim and victim.record["health"] != "dead":
        raise victim.refusal(f"{victim.name} is not dead, so cannot be raised", "use `gamerunner frps heal`", "health")


def _effect(card: Card, raising: bool, victim: Person | None, changes: Record) -> str:
    if raising:
        return f"{victim.name if victim else 'The dead one'} lives again, disabled. "
    if not victim or not changes:
        return f"Effect: {FACES.get(str(card), PIPS[card.suit]).lower()}. "
    state = changes.get("affliction") or changes.get("health")
    if not state:
        return f"{victim.name} {'wakes' if victim.record['affliction'] == 'coma' else 'is cured of poison'}. "
    return f"{victim.name} is {'in a death-like coma' if state == 'coma' else state}. "


def ward(
    context: Context,
    card: str,
    who: Person | None = None,
    whom: Person | str | None = None,
    rating: int | None = None,
    attacker: int = 3,
    magic: int | None = None,
    specialist: str | None = None,
) -> Move:
    """Holds a card for someone. The odds are that a spell of its suit, cast with Magical `attacker`, fails."""
    mage, held = mage_from(who, magic, specialist, [card]), parse_card(card)
    require(context.rulings, "wards", "counter-magic")
    check_cards(able(mage, context.rulings), [card], ward_fault)
    if isinstance(whom, Person):
        rating = defence(someone(whom).record, held.suit, context.rulings)
        whom = whom.name
    name, defends = whom or "someone", warded(rating or 0, mage.record["magic"])
    told = f"{mage.name} holds the {held.name} for {name}, who meets {SUITS[held.suit]} with {defends}"
    told += " or their own score, if higher." if rating is None else f" (their own is {rating})."
    wards = {"wards": mage.record.get("wards", {}) | {card: name}} if whom and mage.record["kind"] != "hand" else {}
    fails = 1 - chance(Test(attacker, defends, opposed=True))
    return Move.certain(
        Outcome(told, {"card": card, "for": name, "rating": defends}, changes_to((mage, wards))),
        Chance.of(f"{told} A spell of Magical {attacker} fails", fails, rating=defends),
    )


def release(
    context: Context, card: str, who: Person | None = None, magic: int | None = None, specialist: str | None = None
) -> Move:
    """Ends a ward. The mage keeps the card."""
    mage = mage_from(who, magic, specialist, [card])
    wards = dict(mage.record.get("wards", {}))
    if card not in wards:
        raise mage.refusal(f"{card} is held for nobody, so there is no ward to end", "check the card", "wards")
    told = f"{mage.name} no longer holds the {parse_card(card).name} for {wards.pop(card)}."
    return Move.certain(Outcome(told, {"card": card}, changes_to((mage, {"wards": wards or None}))))
