"""What each card does, what it is rolled against, and wards."""

from collections.abc import Iterable

from generator.chance.cards import Card, parse_card
from generator.systems.contract import Record, Rulings
from generator.systems.frps.hands import hand_of, mage_of
from generator.systems.frps.rules import score, stepped
from generator.words import fold

DEFENCES = {"C": "fighting", "D": "practical", "H": "people", "S": "resistance"}
PIPS = {"C": "Wound, or use force", "D": "Make, mend or heal", "H": "Sway a mind", "S": "Wound, or work pure magic"}
FACES = {
    "JC": "Disarm a foe",
    "QC": "Turn aside the next blow at a friend",
    "KC": "Put a foe to flight",
    "JD": "Open any lock or knot",
    "QD": "Cure poison",
    "KD": "Bring luck at gambling",
    "JH": "Pass for someone else",
    "QH": "Make someone fall in love",
    "KH": "Have one command obeyed",
    "JS": "Question the dead",
    "QS": "Poison slowly",
    "KS": "Undo a spell",
}
RAISING = {"off": (), "jack": (Card(11, "S"),), "eight and jack": (Card(8, "S"), Card(11, "S"))}
WARD_RANKS = range(7, 11)


def effect(card: Card, rulings: Rulings) -> str:
    """What a card does, short enough for its face."""
    uses = [FACES.get(str(card), PIPS[card.suit])]
    if rulings["named_cards"] and card.is_face and card.suit == "S":
        strong = "Kill the wounded or anyone below Fighting 3; put others in a coma"
        uses = [strong] if card.rank == 12 else [*uses, "put the weak in a coma"]
    if card.is_face and card.suit == "D":
        uses.append("heal fully in hours" if card.rank == 12 else "heal wounds and poison")
    if rulings["wards"] and card.rank in WARD_RANKS:
        uses.append("hold as a ward")
    if card in (raising := RAISING[rulings["raise_dead"]]):
        partner = "" if len(raising) == 1 else " with the 8" if card.is_face else " with the jack"
        uses.append(f"raise the dead{partner}")
    healing = ", or resistance to heal" if card.suit == "D" else ""
    return f"{'; or '.join(uses)}. Against {defence_name(card.suit)}{healing}."


def defence_name(suit: str) -> str:
    return "resistance" if suit == "S" else DEFENCES[suit].capitalize()


def defence(target: Record, suit: str, rulings: Rulings) -> int:
    return int(target["resistance"]) if suit == "S" else score(target, DEFENCES[suit], rulings)


def warded(own: int, magic: int) -> int:
    return max(own, magic)


def best_warder(name: str, suit: str, mages: Iterable[Record]) -> Record | None:
    """The strongest living mage who holds a ward of that suit for someone."""
    warders = [
        mage
        for mage in mages
        for card, who in mage.get("wards", {}).items()
        if parse_card(card).suit == suit and fold(who) == fold(name) and mage["health"] != "dead"
    ]
    return max(warders, key=lambda mage: mage_of(mage).magic, default=None)


def free_cards(record: Record) -> list[Card]:
    """The cards that someone can use and is not holding as wards."""
    mage, wards = mage_of(record), record.get("wards", ())
    return [card for card in hand_of(record) if mage.can_use(card) and str(card) not in wards]


def wounds(card: Card) -> bool:
    """Whether a card does one step of plain harm, as a blow would."""
    return card.suit in "CS" and not card.is_face


def can_kill(card: Card, rulings: Rulings) -> bool:
    """Whether a card is one of those that bring a coma or death."""
    return card.suit == "S" and card.is_face and bool(rulings["named_cards"])


def is_weak(target: Record) -> bool:
    return bool(target["health"] != "healthy" or target["abilities"]["fighting"] < 3)


def harm(card: Card, target: Record, rulings: Rulings) -> Record:
    """What a spell that works changes in the one that it is cast on."""
    health, fighting = target["health"], target["abilities"]["fighting"]
    if health == "dead":
        return {}
    if not card.is_face:
        return {"health": stepped(health, 1, fighting, rulings)} if wounds(card) else {}
    if card.suit == "D":
        return {"affliction": None} if "affliction" in target else {}
    if not can_kill(card, rulings):
        return {"affliction": "poisoned"} if str(card) == "QS" and "affliction" not in target else {}
    weak = is_weak(target)
    if target.get("affliction") == "coma" or (weak and str(card) == "QS"):
        return {"health": "dead", "affliction": None}
    return {"health": "disabled", "affliction": "coma"} if weak or str(card) == "QS" else {}
