"""`gamerunner frps cast` and `ward`."""

from pathlib import Path
from typing import Any

import click

from generator.chance.cards import SUITS, Card, parse_card
from generator.cli.games.play import NOTE, Outcome, action_options, save_option
from generator.cli.options import options
from generator.problems import Misuse
from generator.systems.contract import Record
from generator.systems.frps.commands.common import (
    CARDS,
    MAGIC,
    SCORE,
    FrpsPlay,
    Person,
    behind_wards,
    changes_to,
    magic_options,
    neighbours,
)
from generator.systems.frps.records import ward_fault
from generator.systems.frps.rules import Test, chance
from generator.systems.frps.spells import FACES, PIPS, RAISING, defence, defence_name, harm, warded
from generator.words import listed


@click.command()
@click.argument("file", required=False, type=NOTE)
@click.option("--card", "played", required=True, multiple=True, type=CARDS, metavar="CARD", help="Such as 10H.")
@click.option("--target", "--against", type=NOTE, metavar="FILE", help="Whom it is cast on.")
@click.option("--rating", type=SCORE, help="In place of a target.  [default: the world's resistance]")
@click.option("--thing", is_flag=True, help="The rating is no character's, so a gap above 3 is automatic.")
@click.option("--willing", is_flag=True, help="The target allows it, so the rating is 0.")
@click.option("--harmless", is_flag=True, help="Use a club or spade for something other than harm.")
@click.option("--raise", "raising", is_flag=True, help="Raise the dead.")
@options(magic_options, action_options, save_option)
def cast(
    file: Path | None, played: tuple[list[str], ...], target: Path | None, rating: int | None, **given: Any
) -> None:
    """Spend a card on a spell. Its suit chooses the rating, and it is spent even if the spell fails.

    \b
    Examples:
      gamerunner frps cast --magic 3 --card 2C --rating 4 --odds
      gamerunner frps cast Characters/Vera.md --card QS --target Villains/Duke.md --save
    """
    play, codes = FrpsPlay.of([file, target], given), [code for codes in played for code in codes]
    if sum((target is not None or given["willing"], rating is not None)) > 1 or (target and given["thing"]):
        raise Misuse(
            "a target's note gives the rating, and a willing one has none", remedy="leave out --rating and --thing"
        )
    caster = play.able(play.mage(file, given["magic"], given["specialist"], codes))
    victim = play.person(target) if target else None
    cards = sorted(map(parse_card, codes))
    raising = given["raising"] or tuple(cards) == RAISING["eight and jack"]
    if raising:
        _check_raising(cards, victim, play)
    elif len(cards) != 1:
        raise Misuse("a spell takes one card", remedy="give one --card")
    caster.check_cards(codes)
    suit, ward = cards[0].suit, ""
    opposed = (victim is not None or rating is not None) and not given["thing"] and not given["willing"]
    if given["willing"]:
        rating = 0
    elif victim:
        own = defence(victim.record, suit, play.rulings)
        rating, ward = behind_wards(own, victim.name, suit, neighbours([caster, victim]), play.rulings)
    changes: Record = {}
    if victim and not given["harmless"]:
        changes = {"health": "disabled", "affliction": None} if raising else harm(cards[0], victim.record, play.rulings)

    def then(success: bool) -> Outcome:
        done = changes if success else {}
        told = "" if not success else _effect(cards[-1], raising, victim, done)
        data = {"cards": codes} | ({"health": (victim.record | done)["health"]} if victim else {})
        spent = "The cards are spent." if len(cards) > 1 else "The card is spent."
        return Outcome(f"{told}{spent}", data, changes_to((caster, caster.spending(codes)), (victim, done)))

    at = f" on {victim.name} ({'willing' if given['willing'] else defence_name(suit)})" if victim else ""
    opening = f"{ward}{caster.name} plays the {listed(card.name for card in cards)}{at}. Magical"
    against = play.rulings["resistance"] if rating is None else rating
    play.test(opening, Test(caster.record["magic"], against, opposed), then)


def _check_raising(cards: list[Card], victim: Person | None, play: FrpsPlay) -> None:
    play.require("raise_dead", "raising the dead", '"jack"')
    needed = RAISING[play.rulings["raise_dead"]]
    if tuple(cards) != needed:
        flags = " ".join(f"--card {card}" for card in needed)
        raise Misuse(
            f"raising the dead takes the {listed(card.name for card in needed)}", remedy=f"use {flags} --raise"
        )
    if victim and victim.record["health"] != "dead":
        raise victim.refusal("health", f"{victim.name} is not dead, so cannot be raised; use `gamerunner frps heal`")


def _effect(card: Card, raising: bool, victim: Person | None, changes: Record) -> str:
    if raising:
        return f"{victim.name if victim else 'The dead one'} lives again, disabled. "
    if not victim or not changes:
        return f"Effect: {FACES.get(str(card), PIPS[card.suit]).lower()}. "
    state = changes.get("affliction") or changes.get("health")
    if not state:
        return f"{victim.name} {'wakes' if victim.record['affliction'] == 'coma' else 'is cured of poison'}. "
    return f"{victim.name} is {'in a death-like coma' if state == 'coma' else state}. "


@click.command()
@click.argument("file", required=False, type=NOTE)
@click.option("--card", "held", required=True, type=CARDS, metavar="CARD", help="A usable 7, 8, 9 or 10.")
@click.option("--for", "whom", metavar="FILE|NAME", help="Whom it is held for.")
@click.option("--rating", type=SCORE, help="Their own score in that suit, if they have no note.")
@click.option("--attacker", type=MAGIC, default=3, help="With --odds, the Magical of a foe.  [default: 3]")
@click.option("--release", is_flag=True, help="End the ward, and keep the card.")
@options(magic_options, action_options, save_option)
def ward(file: Path | None, held: list[str], whom: str | None, rating: int | None, release: bool, **given: Any) -> None:
    """Hold a card for someone, as counter-magic. The odds are that a spell of its suit fails against them.

    \b
    Examples:
      gamerunner frps ward --magic 5 --card 10H --rating 2 --odds
      gamerunner frps ward Characters/Vera.md --card 7H --for People/Heir.md --save
    """
    play = FrpsPlay.of([file], given)
    if len(held) != 1:
        raise Misuse("a ward is one card", remedy="give one, as in --card 10H")
    mage, code, card = play.mage(file, given["magic"], given["specialist"], held), held[0], parse_card(held[0])
    wards, magic = mage.record.get("wards", {}), mage.record["magic"]
    if release:
        if code not in wards:
            raise mage.refusal("wards", f"{code} is held for nobody, so there is no ward to end; check the card")
        told = f"{mage.name} no longer holds the {card.name} for {wards[code]}."
        _settle(play, Outcome(told, {"card": code}), mage, {key: wards[key] for key in wards if key != code})
        return
    play.require("wards", "counter-magic")
    play.able(mage).check_cards(held, ward_fault)
    if play.save and (not whom or mage.record["kind"] == "hand"):
        raise Misuse(
            "a ward is saved in a character's note, for someone", remedy="name the mage's note, and add --for NAME"
        )
    name = whom or "someone"
    if whom and whom.lower().endswith((".md", ".markdown")):
        charge = play.person(Path(whom))
        name, rating = charge.name, defence(charge.record, card.suit, play.rulings)
    defends = warded(rating or 0, magic)
    told = f"{mage.name} holds the {card.name} for {name}, who meets {SUITS[card.suit]} with {defends}"
    told += " or their own score, if higher." if rating is None else f" (their own is {rating})."
    if play.odds:
        fails = 1 - chance(Test(given["attacker"], defends, opposed=True))
        play.show_chance(f"{told} A spell of Magical {given['attacker']} fails", fails, rating=defends)
    else:
        _settle(play, Outcome(told, {"card": code, "for": name, "rating": defends}), mage, wards | {code: name})


def _settle(play: FrpsPlay, outcome: Outcome, mage: Person, wards: dict[str, str]) -> None:
    play.declare(outcome._replace(changes=changes_to((mage, {"wards": wards or None}))))
