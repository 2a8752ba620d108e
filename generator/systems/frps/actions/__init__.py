"""What can be done in a game of Basic FRPS."""

from generator.chance.cards import parse_card
from generator.systems import values
from generator.systems.actions import Action, Parameter
from generator.systems.contract import Record
from generator.systems.frps.actions import deals, fight, heal, magic, test
from generator.systems.frps.actions.people import read_score
from generator.systems.frps.hands import mage_of
from generator.systems.frps.records import read_card, read_magic, read_specialist
from generator.systems.sides import ROUND, SIDES


def _usable(record: Record) -> list[str]:
    return [card for card in record.get("hand", ()) if mage_of(record).can_use(parse_card(card))]


def _diamonds(record: Record) -> list[str]:
    return [card for card in _usable(record) if parse_card(card).suit == "D"]


def _abilities(record: Record) -> list[str]:
    return [name for name in test.abilities_of(record) if test.can_test(record, name)]


def _wards(record: Record) -> list[str]:
    return list(record.get("wards", ()))


_WHO, _MAGE = Parameter("who", "Who", "person"), Parameter("who", "Mage", "person", required=True)
_PATIENT = Parameter("patient", "Patient", "person", required=True)
_RATING = Parameter("rating", "Rating", "number", read_score)
_WILLING = Parameter("willing", "The target is willing", "flag")
_MAGES = Parameter("people", "Mages", "person", required=True, many=True)
_KEEP = (
    Parameter("keep", "Keep these cards", "text", read_card, many=True),
    Parameter("discard", "Discard these cards", "text", read_card, many=True),
)
_STYLE = (
    Parameter("ranged", "Everyone shoots", "flag"),
    Parameter("shoots", "Shoots", "fighter", many=True),
    Parameter("inside", "Fights inside their specialisation", "fighter", many=True),
)

ROLLS = (
    Action(
        "hand",
        "Hand",
        deals.new_hand,
        (
            Parameter("magic", "Magical, if not 3", "number", read_magic),
            Parameter("specialist", "Specialist in red, black or one suit", "text", read_specialist),
        ),
    ),
)

ACTIONS = (
    Action(
        "test",
        "Test an ability",
        test.test,
        (
            _WHO,
            Parameter("ability", "Ability", "choice", required=True, choices_of=("who", _abilities)),
            _RATING,
            Parameter("against", "Or against", "person"),
            Parameter("opposed", "Two characters compete", "flag"),
        ),
    ),
    Action(
        "cast",
        "Cast a card",
        magic.cast,
        (
            _MAGE,
            Parameter("cards", "Card", "choice", read_card, required=True, many=True, choices_of=("who", _usable)),
            Parameter("target", "Target", "person"),
            _RATING,
            Parameter("thing", "The target is a thing", "flag"),
            _WILLING,
            Parameter("harmless", "It does no harm", "flag"),
            Parameter("raising", "It raises the dead", "flag"),
        ),
    ),
    Action(
        "round",
        "Fight one round",
        fight.one_round,
        (
            *SIDES,
            *ROUND,
            Parameter("cards", "Who casts which card", "cards", read_card, choices_of=("", _usable)),
            Parameter("first", "First side", "choice", choices=fight.FIRST),
            *_STYLE,
        ),
    ),
    Action(
        "fight",
        "Fight to the finish",
        fight.fight,
        (*SIDES, *_STYLE, Parameter("spells", "Mages first spend the cards that wound", "flag")),
    ),
    Action(
        "mend",
        "Heal with a diamond",
        heal.by_magic,
        (
            _PATIENT,
            Parameter("by", "Mage", "person", required=True),
            Parameter("card", "Card", "choice", read_card, required=True, choices_of=("by", _diamonds)),
            _WILLING,
        ),
    ),
    Action(
        "nurse",
        "Heal by rest and care",
        heal.by_nature,
        (
            _PATIENT,
            Parameter("by", "Carer", "person"),
            Parameter("practical", "Or a carer's Practical", "number", read_score),
            Parameter("days", "Days for one step", "number", values.number(1, 999)),
        ),
    ),
    Action(
        "ward",
        "Hold a ward",
        magic.ward,
        (
            _MAGE,
            Parameter("card", "Card", "choice", read_card, required=True, choices_of=("who", _usable)),
            Parameter("whom", "For", "person", required=True),
            Parameter("attacker", "A foe's Magical, for the odds", "number", read_magic),
        ),
    ),
    Action(
        "release",
        "End a ward",
        magic.release,
        (_MAGE, Parameter("card", "Card", "choice", read_card, required=True, choices_of=("who", _wards))),
    ),
    Action(
        "refresh", "Refresh hands", deals.refresh, (_MAGES, Parameter("by", "By", "choice", choices=deals.WAYS), *_KEEP)
    ),
    Action(
        "exchange",
        "Exchange cards",
        deals.exchange,
        (_MAGES, Parameter("swaps", "Swaps, such as 7H:KS", "text", many=True), *_KEEP),
    ),
)
