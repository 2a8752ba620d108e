"""Healing, by magic or by rest and care."""

from generator.chance.cards import parse_card
from generator.chance.seeds import Stream
from generator.problems import Misuse
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.contract import Context, Record, Rulings
from generator.systems.frps.actions.people import (
    able,
    behind_wards,
    changes_to,
    check_cards,
    mage_from,
    rolled,
    someone,
    spending,
    stand_in,
    tested,
)
from generator.systems.frps.recovery import CARE, Convalescence, with_health
from generator.systems.frps.rules import Test, score, stepped
from generator.words import counted

#: The usual time for one step of natural healing.
DAYS = 14


def nameless_patient(rulings: Rulings, health: str | None = None, resistance: int | None = None) -> Person:
    resists = rulings["resistance"] if resistance is None else resistance
    return stand_in("The patient", health=health or "wounded", resistance=resists)


def by_magic(
    context: Context,
    patient: Person,
    by: Person | None = None,
    card: str | None = None,
    willing: bool = False,
    magic: int | None = None,
    specialist: str | None = None,
) -> Move:
    """Spends a diamond to mend one step. A face diamond heals fully, and cures poison too."""
    card = card or "7D"
    played, record, rulings = parse_card(card), someone(patient).record, context.rulings
    poisoned = record.get("affliction") == "poisoned" and record["health"] != "dead"
    if not (poisoned and played.is_face):
        _check_hurt(patient)
    mage = able(mage_from(by, magic, specialist, [card]), rulings)
    if played.suit != "D":
        raise Misuse("healing takes one diamond", remedy="choose one, as in --card 3D")
    check_cards(mage, [card])
    rating, ward = (0, "") if willing else behind_wards(record["resistance"], patient.name, "D", context)

    def then(success: bool) -> Outcome:
        changes = _moved(record, -3 if played.is_face else -1, rulings) if success else {}
        if success and poisoned and played.is_face:
            changes["affliction"] = None
        health = changes.get("health", record["health"])
        if not success:
            news = [f"is still {'poisoned' if health == 'healthy' else health}"]
        else:
            mended = "heals fully within hours" if played.is_face else f"is now {health}"
            news = [*_cure(record, changes), *([mended] if record["health"] in CARE else [])]
        told = f"{patient.name} {' and '.join(news)}. The card is spent."
        data = {"health": health, "cards": [card]}
        return Outcome(told, data, changes_to((mage, spending(mage, [card])), (patient, changes)))

    opening = f"{ward}{mage.name} heals with the {played.name}. Magical"
    return tested(opening, Test(mage.record["magic"], rating, opposed=not willing), then)


def by_nature(
    context: Context, patient: Person, by: Person | None = None, practical: int | None = None, days: int = DAYS
) -> Move:
    """Mends one step in `days`, or in half of them with good care. An untreated wound may turn worse instead."""
    rulings = context.rulings
    _check_hurt(someone(patient))
    if by:
        practical = score(able(someone(by), rulings).record, "practical", rulings)
    course = Convalescence.of(patient.record, practical)

    def roll(stream: Stream) -> Outcome:
        told, treated, mends = [], False, True
        if course.care:
            treated, dice = course.care.roll(stream)
            told.append(f"Practical {rolled(course.care, dice)}: the care {'works' if treated else 'fails'}.")
        if not treated:
            mends, dice = course.infection.roll(stream)
            told.append(f"Untreated, Fighting {rolled(course.infection, dice)}: {'no ' * mends}infection.")
        changes, span = _moved(patient.record, -1 if mends else 1, rulings), -(-days // 2) if treated else days
        news = [*(_cure(patient.record, changes) if mends else ()), f"is {changes['health']}"]
        told.append(f"{patient.name} {' and '.join(news)} after {counted(span, 'day')}.")
        data = {"success": mends, "treated": treated, "health": changes["health"], "days": span}
        return Outcome(" ".join(told), data, changes_to((patient, changes)))

    return Move.of(Chance.of(f"{patient.name} mends a step, with no infection", course.chance), roll)


def _check_hurt(patient: Person) -> None:
    health = patient.record["health"]
    if health not in CARE:
        remedy = "poison takes a face diamond" if patient.record.get("affliction") == "poisoned" else "check the note"
        remedy = "see `gamerunner frps cast --help`" if health == "dead" else remedy
        raise patient.refusal(f"{patient.name} is {health} (only the wounded and disabled heal)", remedy, "health")


def _moved(record: Record, steps: int, rulings: Rulings) -> Record:
    return with_health(record, stepped(record["health"], steps, record["abilities"]["fighting"], rulings))


def _cure(record: Record, changes: Record) -> list[str]:
    """The words for an affliction that these changes end, if they end one."""
    if "affliction" not in changes:
        return []
    return ["wakes" if record["affliction"] == "coma" else "is cured of poison"]
