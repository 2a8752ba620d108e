"""Numbers and traits for the people of an adventure, and its fights, tuned to the party."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from generator.adventures.adventure import Fight, Foe
from generator.adventures.cast import Cast
from generator.adventures.lineup import Lineup
from generator.adventures.scheme import Line, Slot
from generator.chance.cards import parse_card
from generator.chance.seeds import Stream
from generator.people.fields import fields_of
from generator.people.records import follower_of, read_record
from generator.people.rolling import game_fields, roll_person, with_encounter
from generator.people.sheets import numbers_line
from generator.problems import Refusal
from generator.systems import contract
from generator.systems.contract import Complete, Context, Demands, Draft, Record
from generator.systems.sheet import Cards
from generator.text.links import unlinked
from generator.words import capital, fold, listed, with_article

#: What an adventure decides about its villain, whoever plays the part.
PART = ("role", "goal", "method", "weakness", "lair", "followers", "odds")
_NO_ODDS = "None, since Gamerunner cannot simulate this game's fights. Judge them as you usually do."


class Night(NamedTuple):
    """Each fight by its line in the scheme, and the villain as tuned for them.

    `death` is the chance that a character dies in them, or None if the game cannot tell.
    """

    fights: Mapping[Line, Fight]
    villain: Record
    death: float | None
    #: The followers in each fight that the villain is not in, with their numbers.
    foes: list[Record]


def roll_for_slot(
    slot: Slot, kind: str, pins: Mapping[str, Any], context: Context, seed: str, others: Sequence[Record] = ()
) -> Record:
    """Somebody with the powers, cards, weapon and scores that a slot asks for."""
    game = context.ruleset.game
    asked = slot.powers(game).items() if context.magic else ()
    powers = {power.field: pin for power, pin in asked if power.field in fields_of(game, kind)}
    record = roll_person(game, context, kind, seed, pins={**pins, **powers}, party=others)
    return _fitted(record, slot, context, Stream(seed, "fit"), others)


def _fitted(record: Record, slot: Slot, context: Context, stream: Stream, others: Sequence[Record] = ()) -> Record:
    if slot.demands == Demands():
        return record
    game = context.ruleset.game
    try:
        changes = game.fit(Draft(stream, record, context, game.methods[0], {}, others), slot.demands)
    except Refusal as refusal:
        raise Refusal(*(problem._replace(line=slot.line, field="") for problem in refusal.problems)) from None
    return {key: value for key, value in (record | changes).items() if value is not None}


def roll_cast(cast: Cast, lair: str, slots: Collection[str], seed: str) -> dict[str, Record]:
    """The villain and the people in these slots, as they would be saved. The campaign's own are left as they are."""
    context, rolled = cast.world.context, dict[str, Record]()
    # Whoever must hold certain cards is dealt first, so that nobody else has them.
    wanted = [slot for slot in cast.scheme.slots.values() if slot.name in cast.people and slot.name in slots]
    for slot in sorted(wanted, key=lambda slot: (not slot.demands.cards, slot.name != "villain")):
        person, others = cast.people[slot.name], list(rolled.values())
        if slot.name == "villain":
            rolled[slot.name] = _roll_villain(cast, lair, seed, others)
        elif person.own is None:
            pins = {"name": person.name, "pronouns": person.pronouns, "role": cast.role(slot.name)}
            pins["want"] = capital(unlinked(cast.phrase(slot.wants)))
            rolled[slot.name] = roll_for_slot(slot, "npc", pins, context, f"{seed}/{slot.name}", others)
    return {slot.name: rolled.get(slot.name) or cast.people[slot.name].own or {} for slot in wanted}


def _roll_villain(cast: Cast, lair: str, seed: str, others: Sequence[Record]) -> Record:
    """The campaign's own villain starts from their own numbers, if they have any."""
    scheme, person, context = cast.scheme, cast.people["villain"], cast.world.context
    game = cast.world.game
    pins: dict[str, Any] = {"name": person.name, "pronouns": person.pronouns or "they"}
    pins |= {"role": cast.role("villain") or "villain", "lair": cast.plain(f"{{{lair}}}")}
    pins |= {key: cast.plain(text) for key in ("goal", "method", "weakness") if (text := scheme.plot.text(key))}
    pins |= {power.field: "false" for power in game.powers if power.field in fields_of(game, "villain")}
    gang = _gang(cast)
    if gang or scheme.is_composed:
        pins["followers"] = {"name": cast.roles[gang.name] if gang else "follower"}
    villain: Record = roll_for_slot(scheme.slots["villain"], "villain", pins, context, f"{seed}/villain", others)
    if gang and isinstance(followers := villain.get("followers"), dict):
        minion = {"kind": "villain", "system": villain["system"], "rank": "minion", "role": followers["name"]}
        fitted = _fitted(followers | minion, gang, context, Stream(seed, "followers"))
        villain["followers"] = {key: value for key, value in fitted.items() if key not in minion}
    if person.own and person.own.get("system") == villain["system"]:
        return person.own | {key: villain[key] for key in (*PART, "seed") if key in villain}
    return villain


def _gang(cast: Cast) -> Slot | None:
    return next((slot for slot in cast.scheme.slots.values() if slot.sort == "followers"), None)


def tune_night(cast: Cast, lineup: Lineup, villain: Record, party: Sequence[Complete], threat: str, seed: str) -> Night:
    """The fights, tuned together in the order of play. A `threat` replaces that of the villain's own fight."""
    ruleset = cast.world.context.ruleset
    lines = [fight for scene in lineup.scenes for fight in scene.all("fight")]
    boss = next(iter(lineup.scenes[-1].all("fight")), None)
    threats = [threat if threat and line is boss else line.head for line in lines]
    complete = read_record(villain, ruleset)
    follower, gang = follower_of(complete, ruleset), _gang(cast)
    at_most = gang.number if gang else 0 if cast.scheme.is_composed else None
    if at_most is not None and "followers" in villain:
        villain = villain | {"followers": villain["followers"] | {"count": at_most}}
    encounters: Sequence[contract.Encounter | None] = [None] * len(lines)
    if lines and follower and ruleset.game.night:
        demands = cast.scheme.slots["villain"].demands
        fixed = bool(demands.scores or demands.cards), bool(gang and gang.demands.scores)
        plans = [
            contract.Fight(level, complete if line is boss else None, follower, *fixed, at_most)
            for line, level in zip(lines, threats, strict=True)
        ]
        encounters = ruleset.game.night(party, plans, ruleset.rulings, Stream(seed, "night"))
    fights, tuned, gangs = {}, villain, []
    for line, level, encounter in zip(lines, threats, encounters, strict=True):
        side = with_encounter(ruleset.game, villain, encounter) if encounter else _by_guess(villain, line is boss)
        if line is boss:
            tuned = side
        elif isinstance(side.get("followers"), dict):
            gangs.append(side["followers"])
        complete_side, told = read_record(side, ruleset), [cast.fill(line.text)]
        foes = _foes(cast, complete_side, leads=line is boss)
        if line is boss:
            told += _villain_holds(cast, complete_side, line)
        told += _followers_told(side, gang, line, is_last=line is boss, is_tuned=bool(encounter and at_most != 0))
        odds = encounter.odds if encounter else _NO_ODDS * (line is lines[0])
        fights[line] = Fight(" ".join(told), level, foes, odds)
    last = encounters[-1] if lines else None
    return Night(fights, tuned, last.death if last else None if lines else 0, gangs)


def _followers_told(side: Record, gang: Slot | None, fight: Line, is_last: bool, is_tuned: bool) -> list[str]:
    """Sentences that give the `gang` its weapon, and say so if fewer fight than the several that every text has."""
    followers = side.get("followers")
    if not isinstance(followers, dict) or not followers["count"]:
        return ["For this party, leave the followers out of the fight."] if is_tuned else []
    count = followers["count"]
    few = f"one {followers['name']} fights" if count == 1 else f"{count} of the {gang and gang.number} fight"
    is_some = count == 1 or bool(is_last and gang and count < (gang.number or 0))
    rest = "the other hangs" if gang and gang.number == count + 1 else "the others hang"
    told = [f"For this party, only {few}, and {rest} back."] * is_some
    weapon = _unnamed_weapon(gang, fight) if gang and is_last else ""
    return [*told, f"Each {followers['name']} has {weapon}."] if weapon else told


def _unnamed_weapon(slot: Slot, fight: Line) -> str:
    """The weapon that the scheme gives to a slot, as in "a cudgel", unless the fight's own text names it."""
    weapon = slot.demands.weapon
    if fold(weapon) in ("", "none") or fold(weapon).split()[-1] in fold(fight.text):
        return ""
    return with_article(weapon)


def _villain_holds(cast: Cast, villain: Record, fight: Line) -> list[str]:
    """Sentences that name the villain's weapon, and the cards that they can play."""
    ruleset, name = cast.world.context.ruleset, cast.fill("{villain.last}")
    hands = [block for block in ruleset.game.blocks(villain, ruleset.rulings) if isinstance(block, Cards)]
    cards = [parse_card(face.card).name for hand in hands for face in hand.faces if face.usable]
    weapon = _unnamed_weapon(cast.scheme.slots["villain"], fight)
    sentences = [f"{name} has {weapon}."] if weapon else []
    return [*sentences, f"{name} can play the {listed(cards)}."] if cards else sentences


def _by_guess(villain: Record, is_finale: bool) -> Record:
    """Where fights cannot be tuned, those before the finale have half of the followers."""
    followers = villain.get("followers")
    if is_finale or not isinstance(followers, dict):
        return villain
    return villain | {"followers": followers | {"count": (followers["count"] + 1) // 2}}


def _foes(cast: Cast, villain: Record, leads: bool) -> tuple[Foe, ...]:
    ruleset, followers = cast.world.context.ruleset, villain.get("followers")
    foes = [Foe(cast.fill("{villain}"), numbers_line(villain, ruleset))] if leads else []
    if isinstance(followers, dict) and followers["count"]:
        follower = follower_of(villain, ruleset)
        foes.append(Foe(followers["name"], numbers_line(follower, ruleset) if follower else "", followers["count"]))
    return tuple(foes)


def kept_numbers(cast: Cast, villain: Record) -> Record:
    """What an adventure keeps of a villain whose own note is never changed."""
    stated = [key for key in PART if key in ("role", "lair", "followers", "odds") or cast.scheme.plot.text(key)]
    return game_fields(cast.world.game, villain) | {key: villain[key] for key in stated if key in villain}
