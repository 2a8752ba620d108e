"""The fields of a character, NPC, villain or hand, and how each is rolled."""

from itertools import count

from generator.chance.tables import Tables
from generator.problems import Refusal
from generator.systems import values
from generator.systems.contract import FOLLOWER_WOUNDS, Draft, Field, Record
from generator.systems.frps import records
from generator.systems.frps.abilities import POINTS, by_dice, by_points, favouring
from generator.systems.frps.hands import (
    SPECIALISTS,
    TABLE,
    Seat,
    deal,
    deck_name,
    hand_of,
    mage_of,
    mages_at,
    stock,
    without,
)
from generator.systems.frps.rules import ABILITIES, HEALTH, MUNDANE
from generator.words import capital, fold

#: Points to spend, and the chance of being a mage, for those whom the GM plays.
_CAST = {"npc": (6, 0.0), "minion": (6, 0.0), "lieutenant": (10, 1 / 3), "boss": (13, 1 / 2)}


def archetypes(tables: Tables) -> list[dict[str, str]]:
    return tables.find("Archetypes").entries("Archetype", "Best")


def trade_of(record: Record, tables: Tables) -> dict[str, str]:
    """The archetype that someone is, or that their role names: a hired duellist is a Duellist."""
    called = f" {fold(record.get('archetype') or record.get('role', ''))} "
    named = [row for row in archetypes(tables) if f" {fold(row['archetype'])} " in called]
    return max(named, key=lambda row: len(row["archetype"]), default={})


def _wants_magic(draft: Draft, pinned: dict[str, int], best: str) -> bool | None:
    """Whether this must be a mage or must not, or None if that is left to chance."""
    if "magical" in pinned:
        if draft.record.get("mage", pinned["magical"] > 0) != (pinned["magical"] > 0):
            raise Refusal("a mage is anyone with Magical above 0", remedy="leave out --set mage")
        return pinned["magical"] > 0
    if "abilities" in draft.record:
        return bool(draft.record["abilities"]["magical"])
    if "mage" in draft.record:
        return bool(draft.record["mage"])
    if draft.pins.keys() & {"hand", "specialist", "wards"}:
        return True
    if pinned.keys() >= set(MUNDANE):
        return False
    return best == "magical" if best else None


def _mage_score(value: object) -> int | None:
    """The Magical score that `mage=4` asks for. `mage=true` asks for none."""
    typed = values.text(value)
    return values.number(0, 7, "a number is the Magical score")(typed) if typed.lstrip("+-").isdecimal() else None


def _read_mage(value: object) -> bool:
    score = _mage_score(value)
    return values.flag(value) if score is None else score > 0


def _abilities(draft: Draft) -> dict[str, int]:
    stream, record, cap = draft.stream, draft.record, draft.context.rulings["ability_cap"]
    pinned = records.read_scores(draft.pins.get("abilities", {}))
    if "magic" in draft.pins:
        raise Refusal("magic is worked out from Magical", remedy="pin that, as in --set abilities.magical=3")
    if (score := _mage_score(draft.pins.get("mage", ""))) and pinned.setdefault("magical", score) != score:
        raise Refusal(f"mage={score} means Magical {score}, not {pinned['magical']}", remedy="leave out --set mage")
    if "hand" in draft.pins and "magical" not in pinned:
        pinned["magical"] = max(1, len(records.read_cards(draft.pins["hand"])))
    trade = {"archetype": values.text(draft.pins["archetype"])} if "archetype" in draft.pins else {}
    best = fold(trade_of(trade or {"role": record.get("role", "")}, draft.context.tables).get("best", ""))
    wish = _wants_magic(draft, pinned, best)
    if record["kind"] != "character":
        rank = record.get("rank", "npc")
        points, likely = _CAST[rank]
        mage = stream.random() < likely if wish is None else wish
        usual = {"npc": stream.pick(("practical", "people")), "minion": "fighting"}.get(rank, stream.pick(MUNDANE))
        return by_points(stream, pinned, mage, points + mage * (points < 7), cap, "magical" if mage else best or usual)
    # Magic is the heart of the game, so the third member of a party without a mage is one.
    lacking = len(draft.party) > 1 and not any(other["abilities"]["magical"] for other in draft.party)
    mage = (stream.random() < 0.3 or lacking) if wish is None else wish
    if draft.method == "random":
        return favouring(by_dice(stream, pinned, mage, bool(wish)), best, [n for n in MUNDANE if n not in pinned])
    covered = [_best(other["abilities"]) for other in draft.party]
    best = best or ("magical" if mage else min(stream.shuffled(MUNDANE), key=covered.count))
    scores = by_points(stream, pinned, mage, POINTS[draft.method], cap, best)
    if (spent := sum(scores.values())) != POINTS[draft.method]:
        rule = f"the {draft.method} method spends {POINTS[draft.method]} points, with at least 1 in the first three"
        raise Refusal(f"these come to {spent} ({rule})", remedy="change a score, or the --method")
    return scores


def _best(scores: dict[str, int]) -> str:
    return max(reversed(ABILITIES), key=scores.__getitem__)


def _archetype(draft: Draft) -> str:
    """One that nobody in the party has, as near as may be to what the character is best at."""
    scores, taken = draft.record["abilities"], [other.get("archetype") for other in draft.party]
    table = draft.context.tables.find("Archetypes")
    rows = archetypes(draft.context.tables)

    def fit(row: dict[str, str]) -> tuple[bool, int, int]:
        best = fold(row["best"])
        magical = best == "magical"
        return not magical or scores[best] > 0, -taken.count(row["archetype"]), scores.get(best, 0) + 9 * magical

    fits = [fit(row) for row in rows]
    unfit = {place for place, found in enumerate(fits) if found != max(fits)}
    return rows[table.draw(draft.stream, skip=unfit)[0]]["archetype"]


def _points(draft: Draft) -> dict[str, list[str]] | None:
    if not draft.context.rulings["named_points"] and "points" not in draft.pins:
        return None
    rolled = {
        name: draft.context.tables.several(f"{name} points", draft.stream.fork(name), points)
        for name, points in draft.record["abilities"].items()
        if points
    }
    return rolled | records.read_points(draft.pins.get("points", {}))


def _specialisation(draft: Draft) -> Record | None:
    trade, pinned = trade_of(draft.record, draft.context.tables), draft.pins.get("specialisation")
    best = fold(trade.get("best", ""))
    ability = best if best in MUNDANE else "practical"
    rolled = {"ability": ability, "area": trade.get("speciality", ""), "bonus": 1}
    if pinned:
        return rolled | (pinned if isinstance(pinned, dict) else {"area": pinned})
    points = draft.record["abilities"][ability]
    suited = best in MUNDANE and rolled["area"] and points > 2
    if not (suited and draft.context.rulings["specialisations"] and draft.stream.die(3) == 1):
        return None
    return rolled | {"bonus": 2 if points > 4 and draft.stream.coin() else 1}


def _specialist(draft: Draft) -> str | None:
    """Never for the GM's mages, whose schemes may need any suit, nor when the size of the hand was asked for."""
    sized = "hand" in draft.pins or "magical" in records.read_scores(draft.pins.get("abilities", {}))
    sized = sized or bool(_mage_score(draft.pins.get("mage", "")))
    able = draft.context.rulings["specialists"] and draft.record["abilities"]["magical"] and not sized
    if not able or draft.record["kind"] != "character" or draft.stream.die(4) > 1:
        return None
    named = fold(trade_of(draft.record, draft.context.tables).get("speciality", ""))
    return named if named in SPECIALISTS else draft.stream.pick(("black", "red", *SPECIALISTS))


def sharing(draft: Draft, deck: str) -> list[Record]:
    """The other mages who draw from that deck."""
    return [*without(mages_at(deck, draft.context.saved()), [draft.record]), *mages_at(deck, draft.party)]


def _deck(draft: Draft) -> str | None:
    """A ninth mage starts a second group."""
    if not draft.record["abilities"]["magical"] or len(sharing(draft, deck_name(draft.record))) < TABLE:
        return draft.record.get("deck")
    usual = deck_name({"kind": draft.record["kind"]})
    return next(name for n in count(2) if len(sharing(draft, name := f"{usual} {n}")) < TABLE)


def _hand(draft: Draft) -> list[str] | None:
    seat = Seat(mage_of(draft.record))
    others = sharing(draft, deck_name(draft.record)) if seat.mage.magic else []
    cards = stock(len(others) + 1, draft.context.rulings["jokers"], (c for other in others for c in hand_of(other)))
    if "hand" in draft.pins:
        pinned = records.read_cards(draft.pins["hand"])
        for card in hand_of({"hand": pinned}):
            if card not in cards:
                raise Refusal(f"{card} is already held (mages share a deck)", remedy="choose another card")
            cards.remove(card)
        return pinned
    deal([seat], cards, draft.stream)
    return list(map(str, seat.hand)) or None


def _gear(draft: Draft) -> list[str]:
    record, tables = draft.record, draft.context.tables
    gear = values.texts(trade_of(record, tables).get("gear", ""))[: 8 if record["kind"] == "character" else 3]
    armed = [row for row in archetypes(tables) if fold(row["best"]) == "fighting"]
    if record["kind"] == "villain" and not gear and armed:
        gear = values.texts(draft.stream.pick(armed).get("gear", ""))[:1]
    if record.get("rank") != "minion":
        gear.append(tables.roll("Keepsakes", draft.stream, {item for other in draft.party for item in other["gear"]}))
    return [capital(item) for item in gear]


_read_health = values.one_of("state of health", *HEALTH)
_PLAYED, _HAND = ("character",), ("hand",)
FIELDS = (
    Field("mage", _read_mage),
    Field("abilities", records.read_abilities, _abilities, ("rank", "role"), parts=True),
    Field("archetype", values.text, _archetype, ("abilities",), _PLAYED),
    Field("points", records.read_points, _points, ("abilities",), _PLAYED, parts=True),
    Field(
        "specialisation", records.read_specialisation, _specialisation, ("abilities", "archetype"), _PLAYED, parts=True
    ),
    Field("specialisation", records.read_specialisation, kinds=("npc", "villain")),
    Field("specialist", records.read_specialist, _specialist, ("abilities", "archetype")),
    Field("deck", values.text, _deck),
    Field("hand", records.read_cards, _hand, ("abilities", "specialist", "deck"), secret=True, parts=True),
    # A new hand ends the wards of the old.
    Field(
        "wards",
        values.mapping_of(values.text, records.read_card),
        lambda draft: None,
        ("abilities", "hand"),
        secret=True,
    ),
    Field("magic", values.number(0, 9)),
    Field("resistance", values.number(0, 12)),
    Field("health", _read_health),
    Field(FOLLOWER_WOUNDS, values.list_of(_read_health), kinds=("villain",), secret=True),
    Field("affliction", values.one_of("affliction", "poisoned", "coma")),
    Field("gear", values.texts, _gear, ("archetype", "role")),
    Field("magic", records.read_magic, kinds=_HAND),
    Field("specialist", records.read_specialist, kinds=_HAND),
    Field("cards", records.read_cards, kinds=_HAND),
    Field("deal", values.texts, kinds=_HAND),
)
