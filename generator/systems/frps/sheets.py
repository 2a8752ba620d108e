"""A character's or a hand's part of a sheet, and what the GM needs to know of them."""

from collections.abc import Sequence

from generator.chance.cards import parse_card
from generator.systems.contract import Context, Record, Rulings
from generator.systems.frps.hands import Mage, hand_of, mage_of, shown
from generator.systems.frps.rules import ABILITIES, MUNDANE, RATINGS, Test, chance, penalty, score, track, unhurt_score
from generator.systems.frps.spells import effect
from generator.systems.sheet import Block, Cards, Face, Facts, Grid, Score, Scores, Sheet, Track
from generator.systems.sides import followers_of, numbered
from generator.words import capital, counted, percent

_SCORES_NOTE = f"Chances are against a rating of {RATINGS['fair']}."


def blocks(record: Record, rulings: Rulings) -> tuple[Block, ...]:
    if record["kind"] == "hand":
        mage = Mage(record["magic"], record.get("specialist", ""))
        steps = tuple((f"Step {number}", step) for number, step in enumerate(record.get("deal", ()), 1))
        deal = (Facts("Deal", steps),) if steps else ()
        return (*deal, _cards([card["card"] for card in record.get("cards", ())], mage, {}, rulings))
    mage = mage_of(record)
    scores = [_score(record, name) for name in ABILITIES if name != "magical" or mage.magic]
    if not mage.magic or record["resistance"] != record["abilities"]["magical"]:
        scores.append(Score("Resistance", str(record["resistance"]), note="Against magic"))
    found: list[Block] = [
        Scores("Abilities", tuple(scores), _SCORES_NOTE),
        _wounds(record["abilities"]["fighting"], record["health"], rulings),
    ]
    if "affliction" in record:
        found.append(Facts("Condition", (("Condition", capital(condition(record, rulings))),)))
    if mage.magic:
        facts = (("Can use", capital(mage.usable)), ("Deal", _allowance(mage)))
        found.append(Facts("Magic", facts))
    if record.get("hand"):
        found.append(_cards(record["hand"], mage, record.get("wards", {}), rulings))
    return tuple(found)


def _allowance(mage: Mage) -> str:
    return f"{counted(mage.magic, 'card')}, and up to {counted(mage.magic, 'replacement')}"


def _odds(ability: int) -> str:
    return percent(chance(Test(ability, RATINGS["fair"])))


def _score(record: Record, name: str) -> Score:
    value = record["abilities"][name]
    notes = [", ".join(record.get("points", {}).get(name, ()))]
    rolls_with = mage_of(record).magic if name == "magical" else unhurt_score(record, name)
    if (special := record.get("specialisation", {})).get("ability") == name:
        inside = unhurt_score(record, name, inside=True)
        notes.insert(0, f"{inside} for {special['area']} ({_odds(inside)}), otherwise {rolls_with}")
    if name == "magical" and "specialist" in record:
        notes.insert(0, f"Counts as {rolls_with}, in {record['specialist']} only")
    return Score(name.capitalize(), str(value), _odds(rolls_with), ". ".join(filter(None, notes)))


def _wounds(fighting: int, health: str, rulings: Rulings) -> Track:
    steps = track(fighting, rulings)
    lost = penalty("disabled", fighting, rulings)
    disabled = f"Disabled: Fighting −{lost}." if rulings["disabled_fight_on"] else "Disabled: out of the fight."
    note = f"Wounded: Fighting −1. {disabled}" if "wounded" in steps else disabled
    return Track("Wounds", tuple(map(capital, steps[1:])), steps.index(health), note)


def _cards(cards: Sequence[str], mage: Mage, wards: dict[str, str], rulings: Rulings) -> Cards:
    faces = []
    for code in cards:
        card = parse_card(code)
        text = f"Held as a ward for {wards[code]}." if code in wards else effect(card, rulings)
        faces.append(Face(code, text, mage.can_use(card)))
    return Cards("Hand", tuple(faces), f"Magical {mage.magic} can use {mage.usable}.")


def blank(rulings: Rulings) -> tuple[Block, ...]:
    scores = tuple(Score(name.capitalize(), "") for name in ABILITIES)
    return (
        Scores("Abilities", scores, f"Without Magical, you resist magic at {rulings['resistance']}."),
        _wounds(3, "healthy", rulings),
        Facts("Magic", (("Can use", ""), ("Hand", ""))),
    )


def calling(record: Record) -> str:
    mage = record.get("abilities", {}).get("magical")
    return str(record.get("archetype") or capital(record.get("role", "")) or ("Mage" if mage else "Adventurer"))


def condition(record: Record, rulings: Rulings) -> str:
    parts = [record["health"]]
    if "affliction" in record:
        parts.append({"coma": "in a coma"}.get(record["affliction"], record["affliction"]))
    if record["health"] == "wounded":
        parts.append(f"Fighting {score(record, 'fighting', rulings)}")
    if record.get("hand") is not None:
        parts.append(f"{len(record['hand'])} of {counted(record['magic'], 'card')}")
    return ", ".join(parts)


def trackers(people: Sequence[Record], context: Context) -> tuple[Sheet, ...]:
    """One page for a fight: wound boxes for everyone, each follower too, then defences and hands."""
    if not people:
        return ()
    rulings = context.rulings
    boxes, scores, hands = [], [], []
    for person in people:
        band = followers_of(person, context.ruleset)
        names = numbered([one["name"] for one in (person, *band)])
        for name, one in zip(names, (person, *band), strict=True):
            boxes.append(_wounds(one["abilities"]["fighting"], one["health"], rulings)._replace(title=name, note=""))
        for one in (person, *band[:1]):
            mundane = (str(unhurt_score(one, name)) for name in MUNDANE)
            scores.append((one["name"], *mundane, str(one["resistance"])))
        if person["mage"]:
            wards = ", ".join(f"{card} for {whom}" for card, whom in person.get("wards", {}).items())
            hands.append((person["name"], str(person["magic"]), shown(hand_of(person)), wards))
    afflicted = tuple((one["name"], capital(condition(one, rulings))) for one in people if "affliction" in one)
    header = ("Name", "Clubs (Fighting)", "Diamonds (Practical)", "Hearts (People)", "Spades (resistance)")
    found: list[Block] = [*boxes, *([Facts("Afflictions", afflicted)] if afflicted else [])]
    found.append(Grid("Defences", header, tuple(scores), _wounds(3, "healthy", rulings).note))
    if hands:
        note = "Cross out each card as it is spent: it goes back into the deck."
        found.append(Grid("Hands", ("Mage", "Magical", "Holds", "Wards"), tuple(hands), note))
    return (Sheet("Wounds and hands", "Tick a box for each hit", tuple(found), "tracker"),)
