"""Numbers and traits for the people of an adventure, and its fights, tuned to the party."""

from collections.abc import Sequence
from typing import Any

from generator.adventures.cast import Cast, World
from generator.adventures.scheme import POWERS, Slot
from generator.chance.seeds import Stream
from generator.people.fields import fields_of
from generator.people.records import follower_of, read_record
from generator.people.rolling import roll_person, tune_villain
from generator.people.sheets import followers_line, numbers_line
from generator.systems.contract import Game, Record
from generator.words import capital

#: What a scheme decides about its villain, whoever plays the part.
PART = ("role", "goal", "method", "weakness", "lair", "followers", "odds")


def npc_powers(slot: Slot, game: Game) -> dict[str, str]:
    """Pins for those of a slot's powers that the game has."""
    return {name: pin for name, pin in slot.powers.items() if name in fields_of(game, "npc")}


def roll_npc(cast: Cast, slot: str, world: World, seed: str, others: Sequence[Record]) -> Record:
    person = cast.people[slot]
    want = capital(cast.fill(cast.scheme.slots[slot].wants, links=False, sentence=False))
    pins = {"name": person.name, "pronouns": person.pronouns, "role": cast.role(slot), "want": want}
    pins |= npc_powers(cast.scheme.slots[slot], world.game)
    return roll_person(world.game, world.context, "npc", f"{seed}/{slot}", pins=pins, party=others)


def roll_villain(cast: Cast, world: World, seed: str, party: Sequence[Record]) -> Record:
    """As it would be saved, and made into the finale's threat. The campaign's own starts from their own numbers."""
    scheme, person, game = cast.scheme, cast.people["villain"], world.game
    finale = scheme.of("finale")[0]
    pins: dict[str, Any] = {"name": person.name, "pronouns": person.pronouns or "they", "role": cast.role("villain")}
    pins |= {key: cast.fill(scheme.plot.text(key), links=False) for key in ("goal", "method", "weakness")}
    pins["lair"] = cast.fill(f"{{{finale.text('place')}}}", links=False)
    powers = [name for name in POWERS.values() if name in fields_of(game, "villain")]
    pins |= {name: scheme.slots["villain"].powers.get(name, "false") for name in powers}
    for slot in scheme.slots.values():
        if slot.sort == "followers":
            pins.setdefault("followers", {"name": cast.roles[slot.name]})
    villain = roll_person(game, world.context, "villain", f"{seed}/villain", pins=pins)
    if person.own and person.own.get("system") == game.name:
        villain = person.own | {key: villain[key] for key in (*PART, "seed") if key in villain}
    fights = finale.all("fight")
    return tune_villain(game, world.context, villain, party, fights[0].head) if fights and game.tune else villain


def last_fight(villain: Record, called: str, world: World) -> tuple[str, str]:
    """The foes and the odds of the finale."""
    ruleset = world.context.ruleset
    complete = read_record(villain, ruleset)
    leader = f"{called} ({numbers_line(complete, ruleset)})"
    if not complete["followers"]["count"]:
        return f"{leader}. The followers only get in the way.", villain.get("odds", "")
    return f"{leader}, and {followers_line(complete, ruleset)}.", villain.get("odds", "")


def skirmish(villain: Record, threat: str, party: Sequence[Record], world: World, seed: str) -> tuple[str, str]:
    """The foes and the odds of a fight with followers alone."""
    ruleset, tune = world.context.ruleset, world.game.tune
    complete = read_record(villain, ruleset)
    follower = follower_of(complete, ruleset)
    if not tune or not follower:
        return f"{followers_line(complete, ruleset)}.", ""
    fight = tune(party, None, follower, threat, ruleset.rulings, Stream(seed, "fight", threat))
    followers = fight.follower | {"name": follower["name"], "count": fight.followers}
    return f"{followers_line(complete | {'followers': followers}, ruleset)}.", fight.odds
