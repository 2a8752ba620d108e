"""The rules in brief: reminders, the GM's screen, charts of the odds, and the deck."""

from generator.chance.cards import JOKER, SUITS, Card, pack
from generator.systems.contract import Rulings
from generator.systems.frps.hands import Mage, joker_chance
from generator.systems.frps.rules import RATINGS, Test, chance
from generator.systems.frps.spells import FACES, PIPS, defence_name, effect
from generator.systems.sheet import Block, Cards, Chart, Face, Facts, Grid, Sheet
from generator.words import capital, percent

_JOKER = "Throw back your whole hand. Shuffle, and draw a new one with no replacements."


def reminders(rulings: Rulings) -> tuple[tuple[str, str], ...]:
    wounds = "In melee the loser is hit: wounded (Fighting −1), then disabled, then dead."
    if rulings["disabled_fight_on"]:
        wounds += " The disabled fight on at −3."
    if rulings["frail"]:
        wounds += " Below Fighting 3, the first wound disables."
    return (
        ("Test", "Roll 3d6, add the rating, take off your ability: 11 or less succeeds."),
        ("No roll", "A gap above 3 settles it, unless two characters compete."),
        ("Wounds", wounds),
        ("Magic", "Spend a card, and test Magical: clubs against Fighting, diamonds Practical, hearts People, "
         "spades resistance."),
    )  # fmt: skip


def _tests() -> Grid:
    gaps = range(-4, 5)
    rows = (
        ("Roll at most", *(str(Test(gap, 0).needs) for gap in gaps)),
        ("Chance", *(percent(chance(Test(gap, 0))) for gap in gaps)),
        ("Competing", *(percent(chance(Test(gap, 0, True))) for gap in gaps)),
    )
    note = "Ratings: " + ", ".join(f"{name} {rating}" for name, rating in RATINGS.items()) + ". An average person is 2."
    return Grid(
        "Tests", ("Ability − rating", *(f"{gap:+}".replace("-", "−") if gap else "0" for gap in gaps)), rows, note
    )


def _hands(rulings: Rulings) -> Grid:
    cards = pack(rulings["jokers"])
    rows = tuple(
        (str(magic), capital(Mage(magic).usable), percent(joker_chance(magic, cards))) for magic in range(1, 7)
    )
    return Grid("Hands", ("Magical", "Can use", "Joker in the first deal"), rows)


def _options(rulings: Rulings) -> list[tuple[str, str]]:
    """The optional rules that are in force."""
    spades = "jack" if rulings["raise_dead"] == "jack" else "eight and jack"
    options = (
        ("wards", "Wards", "While a usable 7 to 10 is held for someone, they may defend in its suit with Magical."),
        ("exchange", "Exchange", "Up to four swap as they refresh. A swap costs a replacement; one joker hits all."),
        ("specialists", "Specialists", "One colour only counts +1; one suit only, +2."),
        ("quick_meditation", "Meditation", "Each card kept saves an hour."),
        ("named_cards", "Named cards", "The queen of spades kills the weak (wounded, or below Fighting 3) and puts "
         "others in a coma. Any face spade puts the weak in a coma, and kills anyone in one."),
        ("raise_dead", "Raising", f"The {spades} of spades can bring the dead back, disabled."),
    )  # fmt: skip
    return [(label, text) for switch, label, text in options if rulings[switch] not in (False, "off")]


def screen(rulings: Rulings) -> tuple[Block, ...]:
    play = (
        *reminders(rulings)[:3],
        ("Fights", "In melee, take turns to roll; a coin picks the first. A failed shot or spell only misses."),
        ("Resistance", f"A mage's own Magical; {rulings['resistance']} for anyone or anything else."),
        (
            "Healing",
            "A diamond mends a step, against resistance, or 0 if willing. A face diamond heals all, even poison.",
        ),
        ("Refresh", "Keep any cards, draw up to Magical, then replace as many. A joker throws the hand back."),
    )
    suits = tuple(
        (capital(name), capital(defence_name(suit)), PIPS[suit], *(FACES[face + suit] for face in "JQK"))
        for suit, name in SUITS.items()
    )
    cards = Grid("Cards", ("Suit", "Against", "Ace to 10", "Jack", "Queen", "King"), suits)
    return (_tests(), Facts("Play", (*play, *_options(rulings))), cards, _hands(rulings))


def odds(rulings: Rulings) -> tuple[Block, ...]:
    bars = tuple((f"Ability {ability}", float(chance(Test(ability, RATINGS["fair"])))) for ability in range(1, 7))
    options = tuple(_options(rulings))
    in_force = (Facts("Options in this campaign", options),) if options else ()
    return (Chart(f"Against a rating of {RATINGS['fair']}", bars), _tests(), _hands(rulings), *in_force)


def deck(rulings: Rulings) -> Sheet:
    def text(card: Card) -> str:
        if card == JOKER:
            return _JOKER
        least = next(magic for magic in range(1, 7) if Mage(magic).can_use(card))
        return effect(card, rulings) + (f" Magical {least}+." if least > 1 else "")

    faces = tuple(Face(str(card), text(card)) for card in pack())
    note = {0: "Leave out both jokers.", 1: "Leave out one joker."}.get(rulings["jokers"], "")
    return Sheet("The deck", "Basic FRPS", (Cards("Deck", faces, note),), "deck")
