"""Testing an ability."""

from generator.problems import Misuse, Refusal, unknown
from generator.systems.actions import Move, Person
from generator.systems.contract import Context, Record
from generator.systems.frps.actions.people import able, read_score, someone, tested
from generator.systems.frps.rules import ABILITIES, RATINGS, Test, score
from generator.words import fold


def test(
    context: Context,
    ability: str,
    who: Person | None = None,
    rating: int | None = None,
    against: Person | None = None,
    opposed: bool = False,
) -> Move:
    """Tests someone's ability, named point or specialisation. Without `who`, the ability is a number."""
    rulings = context.rulings
    if against and (rating is not None or not who):
        raise Misuse("--against compares two notes", remedy="name the one who acts, and leave out --rating")
    rating = RATINGS["fair"] if rating is None else rating
    if not who:
        return tested("Ability", Test(_number(ability), rating, opposed))
    if not is_awake(someone(who).record):
        able(who, rulings)
    name, label = _ability_called(ability, who)
    if name == "magical" and not who.record["mage"]:
        raise who.refusal(f"{who.name} is no mage, and can only resist magic", "test another ability", "abilities")
    versus = ""
    if against:
        rival = someone(against).record
        rating = rival["resistance"] if name == "magical" else score(rival, name, rulings, _inside(ability, rival))
        versus = f", against {rival['name']}"
    points = score(who.record, name, rulings, _inside(ability, who.record))
    return tested(f"{who.name}{versus}: {label}", Test(points, rating, opposed or bool(against)))


def is_awake(record: Record) -> bool:
    return record["health"] != "dead" and record.get("affliction") != "coma"


def abilities_of(record: Record) -> dict[str, str]:
    """Each thing that someone can test, with the ability that it stands for."""
    special = record.get("specialisation")
    names = {fold(point): name for name, points in record.get("points", {}).items() for point in points}
    names |= {fold(special["area"]): special["ability"]} if special else {}
    own = {name: name for name in ABILITIES}
    return own | names | own


def can_test(record: Record, ability: str) -> bool:
    """Whether someone can take a test that is set for the whole party."""
    name = abilities_of(record).get(fold(ability))
    return is_awake(record) and name is not None and (name != "magical" or record["mage"])


def _number(ability: str) -> int:
    if fold(ability) in ABILITIES:
        raise Misuse(f"nobody is named to test {ability}", remedy="name a note, or give a number, as in --ability 3")
    try:
        return read_score(ability)
    except Refusal as refusal:
        raise Misuse(*refusal.problems) from None


def _inside(called: str, record: Record) -> bool:
    return fold(record.get("specialisation", {}).get("area", "")) == fold(called)


def _ability_called(called: str, actor: Person) -> tuple[str, str]:
    """The ability that a name, a named point or a specialisation stands for, and how to announce it."""
    special, names = actor.record.get("specialisation"), abilities_of(actor.record)
    if fold(called) not in names:
        raise Misuse(unknown(f"ability of {actor.name}:", called, names))
    name = names[fold(called)]
    remarks = [] if fold(called) == name else [fold(called)]
    if special and special["ability"] == name:
        inside = _inside(called, actor.record)
        remarks.append(f"+{special['bonus']}" if inside else f"−{special['bonus']} outside {special['area']}")
    if name == "fighting" and actor.record["health"] != "healthy":
        remarks.append(actor.record["health"])
    return name, name.capitalize() + (f" ({', '.join(remarks)})" if remarks else "")
