"""What the FRPS actions share: people from notes or numbers, their cards and wards, and a test told in a line."""

from collections.abc import Callable, Iterable, Sequence

from generator.chance.seeds import Stream
from generator.problems import Misuse, Problem, Refusal
from generator.systems import actions, values
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.contract import PEOPLE, Context, Record, Rulings
from generator.systems.frps.hands import Mage
from generator.systems.frps.records import card_fault
from generator.systems.frps.recovery import wards_left
from generator.systems.frps.rules import Test, can_act, chance
from generator.systems.frps.sheets import condition
from generator.systems.frps.spells import best_warder, warded

read_score = values.number(0, 12, "no ability or rating is below 0, and few pass 7")


def stand_in(name: str, magical: int = 0, specialist: str | None = None, **more: object) -> Person:
    """An average person, for plain numbers. `more` are other fields of their record."""
    magic = Mage.of(magical, specialist or "").magic
    if magic > 9:
        raise Misuse("a specialist's own Magical is at most 7", remedy="lower --magic")
    abilities = {"fighting": 2, "practical": 2, "people": 2, "magical": magical}
    record: Record = {"kind": "npc", "name": name, "abilities": abilities, "health": "healthy", "resistance": magical}
    return Person.stand_in(record | {"magic": magic, "mage": magic > 0, "specialist": specialist or ""} | more)


def someone(person: Person) -> Person:
    """Refuses a saved hand of cards where a person is needed."""
    if person.record["kind"] not in PEOPLE:
        raise person.refusal("this is a hand of cards", "name a character's note", "kind")
    return person


def holder(person: Person) -> Person:
    """A person as they are, or a saved hand of cards as an average person who holds it."""
    record = person.record
    if "abilities" in record:
        return person
    specialist, hand = record.get("specialist", ""), [card["card"] for card in record["cards"]]
    magical = max(1, record["magic"] - Mage.of(1, specialist).magic + 1)
    return person._replace(record=stand_in(person.name, magical, specialist, kind="hand", hand=hand).record)


def mage_from(person: Person | None, magic: int | None, specialist: str | None, hand: Sequence[str]) -> Person:
    """A mage from a note, or from a Magical score, in which case they are taken to hold `hand`."""
    if (person is None) == (magic is None) or (person and specialist):
        raise Misuse("this needs one mage", remedy="name a mage's note, or else give numbers, as in --magic 3")
    if not person:
        return stand_in("The mage", magic or 0, specialist, hand=list(hand))
    if not (person := holder(person)).record["mage"]:
        raise person.refusal(f"{person.name} is no mage (that takes Magical 1 or more)", "name a mage", "abilities")
    return person


def unfit(record: Record, rulings: Rulings) -> str:
    """Why someone cannot act, or a blank if they can."""
    return "" if can_act(record, rulings) else condition(record | {"hand": None}, rulings)


def able(person: Person, rulings: Rulings) -> Person:
    if why := unfit(person.record, rulings):
        raise person.refusal(f"{person.name} is {why}, and cannot act", "see `gamerunner frps heal`", "health")
    return person


def require(rulings: Rulings, switch: str, rule: str, value: str = "true") -> None:
    """Refuses an optional rule that is switched off."""
    if rulings[switch] in (False, "off"):
        remedy = f"add {switch} = {value} under [rulings] in gamerunner.toml, or use --rule {switch}={value}"
        raise Refusal(f"{rule} is an optional rule, and is off here", remedy=remedy)


def check_cards(
    person: Person, cards: Iterable[str], fault_of: Callable[[str, list[str], Mage], Problem | None] = card_fault
) -> None:
    mage = Mage(person.record["magic"], person.record.get("specialist", ""))
    for card in cards:
        if problem := fault_of(card, person.record.get("hand", []), mage):
            raise person.refusal(problem.fault, problem.remedy, "hand")


def spending(person: Person, cards: Iterable[str]) -> Record:
    """The changes to a mage who plays these cards."""
    hand = list(person.record["hand"])
    for card in cards:
        hand.remove(card)
    return {"hand": hand} | wards_left(person.record, hand)


def changes_to(*changed: tuple[Person | None, Record]) -> dict[str, Record]:
    """What to write to each note. A saved hand keeps its cards under another key than a person does."""

    def as_saved(person: Person | None, changes: Record) -> Record:
        loose = person and person.record["kind"] == "hand" and "hand" in changes
        return {"cards": changes["hand"], "deal": None} if loose else changes

    return actions.changes_to(*((person, as_saved(person, changes)) for person, changes in changed))


def behind_wards(own: int, name: str, suit: str, context: Context) -> tuple[int, str]:
    """Someone's rating against a suit, and a sentence about any ward that has raised it."""
    warder = best_warder(name, suit, context.saved()) if context.rulings["wards"] else None
    if not warder or warded(own, warder["magic"]) == own:
        return own, ""
    return warded(own, warder["magic"]), f"{warder['name']} holds a ward for {name}. "


def rolled(test: Test, dice: Sequence[int]) -> str:
    if test.automatic:
        return f"{test.ability} against {test.rating} needs no roll"
    throw = f", and rolls {sum(dice)} ({'+'.join(map(str, dice))})" if dice else ""
    return f"{test.ability} against {test.rating} needs {test.needs} or less{throw}"


def tested(opening: str, test: Test, then: Callable[[bool], Outcome] = lambda success: Outcome("")) -> Move:
    """A move that is one test. `then` says what comes of success or failure."""

    def roll(stream: Stream) -> Outcome:
        success, dice = test.roll(stream)
        more = then(success)
        data = {"success": success, "ability": test.ability, "rating": test.rating, "rolls": dice}
        told = f"{opening} {rolled(test, dice)}: {'success' if success else 'failure'}. {more.told}"
        return Outcome(told.rstrip(), {**data, **more.data}, more.changes)

    return Move.of(Chance.of(f"{opening} {rolled(test, ())}", chance(test)), roll)
