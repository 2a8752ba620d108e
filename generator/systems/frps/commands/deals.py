"""`gamerunner roll hand`, `frps refresh` and `frps exchange`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from generator.campaign.folder import Campaign
from generator.chance.cards import Card, parse_card
from generator.chance.seeds import Stream
from generator.cli.games.play import NOTE, Outcome, action_options, save_option
from generator.cli.games.sides import is_called
from generator.cli.options import count_option, options, seed_option, seed_or_new, setting_option
from generator.cli.results import Delivery, deliver, printable_options
from generator.problems import Misuse, Refusal
from generator.systems.contract import Record
from generator.systems.frps.commands.common import (
    CARDS,
    MAGIC,
    FrpsPlay,
    Person,
    changes_to,
    magic_options,
    neighbours,
    specialist_option,
    stand_in,
)
from generator.systems.frps.hands import (
    CIRCLE,
    Seat,
    deal_round,
    deck_name,
    hand_of,
    joker_chance,
    mage_of,
    mages_at,
    shown,
    swap,
    without,
)
from generator.systems.frps.records import read_card
from generator.systems.frps.recovery import left_to_deal, meditation, refresh, seat_of
from generator.words import counted

_choices = options(
    click.option("--keep", multiple=True, type=CARDS, help="Keep these, even if they are unusable."),
    click.option("--discard", multiple=True, type=CARDS, help="Give these up, even if they are usable."),
)


@click.command()
@click.option("--magic", "scores", required=True, multiple=True, type=MAGIC, help="Magical; once for each mage.")
@click.option("--jokers", type=click.IntRange(0, 2), help="In each deck.  [default: the campaign's, or 2]")
@options(specialist_option, setting_option, seed_option, count_option(help="How many deals."), printable_options)
def hand(
    scores: tuple[int, ...],
    jokers: int | None,
    specialist: str | None,
    setting: str | None,
    seed: str | None,
    count: int,
    **delivery: Any,
) -> None:
    """Deal Basic FRPS magic, step by step. Several mages share the deck.

    \b
    Examples:
      gamerunner roll hand --magic 3
      gamerunner roll hand --magic 3 --magic 5 --jokers 1 --out hands.pdf
    """
    to, campaign = Delivery.of(count * len(scores), **delivery), Campaign.choose(setting, "frps")
    mages = [mage_of(stand_in("", score, specialist).record) for score in scores]
    jokers = campaign.settings.ruleset("frps").rulings["jokers"] if jokers is None else jokers
    seed, hands = seed_or_new(seed), []
    for number in range(count):
        for place, seat in enumerate(deal_round(mages, jokers, Stream(seed, "hand", number)), 1):
            name = f"{f'Mage {place}' if len(mages) > 1 else 'Hand'}, Magical {seat.mage.magic}"
            record: Record = {"kind": "hand", "system": "frps", "name": name, "magic": seat.mage.magic}
            record |= {"specialist": specialist} if specialist else {}
            hands.append(record | {"cards": list(map(str, seat.hand)), "deal": seat.steps, "seed": seed})
    deliver(hands, campaign, to)


@click.command("refresh")
@click.argument("files", nargs=-1, type=NOTE, metavar="[FILE]...")
@click.option("--hand", "held", type=CARDS, help="With --magic: the cards held, as in 5C,7H.")
@click.option("--by", type=click.Choice(["sunrise", "meditation", "materials"]), default="sunrise", show_default=True)
@options(_choices, magic_options, action_options, save_option)
def refresh_command(files: tuple[Path, ...], held: list[str] | None, by: str, **given: Any) -> None:
    """Keep the usable cards, draw up to Magical, and replace. The odds are of a joker before any replacement.

    \b
    Examples:
      gamerunner frps refresh --magic 3 --hand 5C,7H
      gamerunner frps refresh Characters/*.md --save
    """
    play = FrpsPlay.of(files, given)
    if files and held is not None:
        raise Misuse("a mage's note gives the hand", remedy="leave out --hand")
    if len(files) > 1 and given["magic"] is None:
        mages = [
            person for person in _people(files, play) if person.record["mage"] and person.record["health"] != "dead"
        ]
    else:
        mages = [play.mage(next(iter(files), None), given["magic"], given["specialist"], held or [])]
    if not mages:
        raise Refusal("none of these is a living mage (that takes Magical 1 or more)", remedy="name a mage's note")
    if play.odds and len(mages) > 1:
        raise Misuse("each mage's draw depends on the last", remedy="ask for the odds of one mage at a time")
    _deal([[mage] for mage in mages], play, by, given)


@click.command()
@click.argument("files", nargs=-1, type=NOTE, metavar="[FILE]...")
@click.option("--magic", "scores", multiple=True, type=MAGIC, help="In place of notes; once for each mage.")
@click.option("--swap", "swaps", multiple=True, metavar="A:B", help="Each is a card held or, face down, a mage's name.")
@options(_choices, action_options, save_option)
def exchange(files: tuple[Path, ...], scores: tuple[int, ...], swaps: tuple[str, ...], **given: Any) -> None:
    """Refresh two to four mages together. They swap unusable cards where both gain, and one joker hits them all.

    The odds are of a joker before any replacement.

    \b
    Examples:
      gamerunner frps exchange --magic 3 --magic 5 --odds
      gamerunner frps exchange Characters/Vera.md Characters/Odo.md --swap 7H:KS --save
    """
    play = FrpsPlay.of(files, given)
    play.require("exchange", "exchanging cards")
    mages = [play.mage(person.file, None, None, ()) for person in _people(files, play)]
    mages += [stand_in(f"Mage {place}", score) for place, score in enumerate(scores, len(mages) + 1)]
    if not 2 <= len(mages) <= CIRCLE:
        raise Misuse(f"an exchange is between two and four mages, not {len(mages)}", remedy="name that many")
    if len({deck_name(mage.record) for mage in mages}) > 1:
        message = "only mages who share a deck can exchange; give their notes the same deck, as in deck: party"
        raise mages[0].refusal("deck", message)
    _deal([mages], play, "sunrise", given, swaps)


def _people(files: Sequence[Path], play: FrpsPlay) -> list[Person]:
    if len({file.resolve() for file in files}) < len(files):
        raise Misuse("a mage is dealt one hand", remedy="name each note once")
    return [play.person(file, hands_too=True) for file in files]


def _deal(
    circles: list[list[Person]], play: FrpsPlay, by: str, given: dict[str, Any], swaps: Sequence[str] = ()
) -> None:
    """Refresh each circle of mages in turn."""
    everyone = [mage for circle in circles for mage in circle]
    for mage in everyone:
        if mage.record["health"] == "dead":
            play.able(mage)
        if len(hand_of(mage.record)) > mage.record["magic"] or (not mage.file and _doubled(mage)):
            raise Misuse("a hand holds one card for each point of Magical, none twice", remedy="correct --hand")
    keep, discard = (_held([c for cards in given[key] for c in cards], everyone) for key in ("keep", "discard"))
    if both := set(keep) & set(discard):
        raise Misuse(f"{min(both)} cannot be both kept and discarded", remedy="choose one")
    pairs = [_pair(text, everyone) for text in swaps]
    keep += [card for pair in pairs for _, card in pair if card]
    absent = without(neighbours(everyone), [mage.record for mage in everyone if mage.record["kind"] != "hand"])

    def others(circle: list[Person], now: Callable[[Person], Record]) -> list[Record]:
        """A saved hand belongs to no campaign's deck."""
        near = [] if circle[0].record["kind"] == "hand" else absent
        return mages_at(deck_name(circle[0].record), [*near, *(now(m) for m in everyone if m not in circle)])

    def resolve(stream: Stream) -> Outcome:
        changes: dict[int, Record] = {}
        lines, hands = [], []
        for circle in circles:
            seats = [seat_of(mage.record, keep, discard) for mage in circle]
            hours = [meditation(seat.mage.magic, len(seat.hand), play.rulings) for seat in seats]
            for pair in pairs:
                _swap(pair, seats, stream)
            rest = others(circle, lambda mage: mage.record | changes.get(id(mage), {}))
            dealt = refresh([mage.record for mage in circle], seats, rest, play.rulings, stream)
            for mage, seat, new, taken in zip(circle, seats, dealt, hours, strict=True):
                changes[id(mage)] = new
                lines += _told(mage, seat, new, by, taken)
                cards = [{"card": str(card), "usable": seat.mage.can_use(card)} for card in seat.hand]
                hand = {"name": mage.name, "magic": seat.mage.magic, "cards": cards, "joker": seat.jokers > 0}
                hands.append(hand | ({"hours": taken} if by == "meditation" else {}))
        data = {"joker": any(hand["joker"] for hand in hands), "hands": hands}
        return Outcome("\n".join(lines), data, changes_to(*((mage, changes[id(mage)]) for mage in everyone)))

    if not play.odds:
        play.roll(resolve)
        return
    records = [mage.record for mage in everyone]
    drawn = sum(record["magic"] - len(seat_of(record, keep, discard).hand) for record in records)
    cards = left_to_deal(records, others(everyone, lambda mage: mage.record), play.rulings)
    play.show_chance(
        f"A joker in a draw of {counted(drawn, 'card')}, before any replacement", joker_chance(drawn, cards)
    )


def _doubled(mage: Person) -> bool:
    return len(set(hand_of(mage.record))) < len(hand_of(mage.record))


def _held(codes: Sequence[str], mages: Sequence[Person]) -> list[Card]:
    for code in codes:
        if not any(code in mage.record.get("hand", ()) for mage in mages):
            message = f"{code} is not in the hand (a mage keeps, discards or swaps only cards held); check the card"
            raise mages[0].refusal("hand", message)
    return [parse_card(code) for code in codes]


def _pair(text: str, mages: Sequence[Person]) -> list[tuple[int, Card | None]]:
    """Each side of a swap: the mage's place, and the card unless it is face down."""
    sides: list[tuple[int, Card | None]] = []
    for side in text.split(":"):
        named = [at for at, mage in enumerate(mages) if is_called(mage.name, side)]
        if named:
            sides.append((named[0], None))
            continue
        try:
            code = read_card(side)
        except Refusal:
            raise Misuse(
                f"'{side}' is neither a card nor one of these mages", remedy="write it like --swap 7H:KS"
            ) from None
        card = _held([code], mages)[0]
        sides.append((next(at for at, mage in enumerate(mages) if card in hand_of(mage.record)), card))
    if len(sides) != 2 or sides[0][0] == sides[1][0]:
        raise Misuse(f"a swap is between two mages, and '{text}' is not", remedy="write it like --swap 7H:KS")
    return sides


def _swap(pair: list[tuple[int, Card | None]], seats: Sequence[Seat], stream: Stream) -> None:
    offers = []
    for place, card in pair:
        seat = seats[place]
        if seat.spent >= seat.mage.magic:
            raise Misuse(f"a swap costs a replacement, and {seat.name} has none left", remedy="swap fewer")
        if not seat.hand or (card and card not in seat.hand):
            raise Misuse(
                f"{seat.name} has {(f'already given {card}' if card else 'kept no card')}", remedy="swap fewer"
            )
        offers.append((seat, card or stream.pick(seat.hand)))
    swap(*offers[0], *offers[1])


def _told(mage: Person, seat: Seat, changes: Record, by: str, hours: int) -> list[str]:
    when = {"sunrise": "at sunrise", "materials": "with fresh materials"}.get(by)
    dead = [card for card in seat.hand if not seat.mage.can_use(card)]
    left = changes.get("wards", mage.record.get("wards")) or {}
    ended = [f"The ward for {name} ends." for card, name in mage.record.get("wards", {}).items() if card not in left]
    steps = [*seat.steps, *ended, f"Holds {shown(seat.hand)}" + (f", and cannot use {shown(dead)}." if dead else ".")]
    heading = (
        f"{mage.name} (Magical {seat.mage.magic}), {when or 'after ' + counted(hours, 'hour') + ' of meditation'}:"
    )
    return [heading, *(f"  {step}" for step in steps)]
