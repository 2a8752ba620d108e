"""A fight: one conflict for each character, paired off by strength or as the players choose."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems.actions import Chance, Move, Outcome, Person
from generator.systems.contract import Context
from generator.systems.diy.actions.conflicts import Conflict
from generator.systems.diy.actions.opponents import Opponent, absent_followers, check_characters, opponents, read_die
from generator.systems.diy.fights import Pairing, chance_to_win, needed, pair_off
from generator.systems.diy.people import fighting_die, is_out
from generator.systems.diy.rules import Die
from generator.systems.sides import Entry, muster
from generator.words import listed, percent, ratio

#: Someone on the players' side, and the die that they fight with. A bare die is nobody.
Fighter = tuple[Person | None, Die]


def fight(
    context: Context, party: Sequence[Person | str], against: Sequence[Person | str], followers: bool = False
) -> Move:
    """Pairs the party off against its foes, strongest first. It wins if at least half succeed."""
    fighters, remarks = _fighters(party)
    foes = opponents(against, None, followers, context.ruleset)
    conflicts = _conflicts(fighters, foes, {}, context)

    def roll(stream: Stream) -> Outcome:
        return _verdict([conflict.roll(stream) for conflict in conflicts])

    return Move(lambda seed: _odds(conflicts), roll, remarks=[*remarks, *absent_followers(against, followers)])


def one_round(
    context: Context,
    party: Sequence[Person | str],
    against: Sequence[Person | str],
    followers: bool = False,
    attacks: Mapping[str, str] | None = None,
    yields: Sequence[str] = (),
) -> Move:
    """The same, with characters choosing their foes. A foe is beaten if anyone succeeds against them.

    A beaten follower stays out of later rounds. What becomes of anyone with a note of their own is left to the GM.
    """
    check_characters([one for one in party if isinstance(one, Person)])
    sides = muster(party, against, followers, yields, _ENTRY, context.ruleset)
    (ours, theirs), size = sides.both, sides.party_size
    fighters: list[Fighter] = [
        (None, read_die(one.record["typed"])) if "typed" in one.record else (one, fighting_die(one.record))
        for one in ours
    ]
    named = [one.record.get("typed", one) for one in theirs]
    foes = [
        foe._replace(name=one.name)
        for foe, one in zip(opponents(named, None, False, context.ruleset), theirs, strict=True)
    ]
    pairs = (sorted(pair) for pair in sides.targets(attacks or {}).items())
    conflicts = _conflicts(fighters, foes, {who: foe - size for who, foe in pairs}, context)

    def roll(stream: Stream) -> Outcome:
        rolls = [conflict.roll(stream) for conflict in conflicts]
        won = [conflict for conflict, one in zip(conflicts, rolls, strict=True) if one.data["success"]]
        beaten = {size + at: foe.name for at, foe in enumerate(foes) if any(foe in one.opponents for one in won)}
        over = len(beaten) == len(foes)
        verdict = f"Beaten: {listed(beaten.values()) or 'nobody'}. {'The party wins' if over else 'The fight goes on'}."
        data = {"success": over, "over": over, "beaten": list(beaten.values()), "conflicts": [r.data for r in rolls]}
        changes = {note: changes for one in rolls for note, changes in one.changes.items()}
        extras = [place for place in beaten if sides.members[place].leader or sides.people[place].extra]
        changes |= sides.changes({place: {"hit_points": 0} for place in extras})
        return Outcome("\n".join([*(one.told for one in rolls), verdict]), data, changes)

    return Move(lambda seed: _odds(conflicts), roll, remarks=sides.remarks, fighters=sides.both)


_ENTRY = Entry(
    lambda record: "out of the story" if "typed" not in record and is_out(record) else "",
    lambda text, side: [{"name": side, "typed": text}],
)


def _fighters(party: Sequence[Person | str]) -> tuple[list[Fighter], list[str]]:
    """Those who can fight, and a remark about each who cannot."""
    people = [one for one in party if isinstance(one, Person)]
    check_characters(people)
    fighters: list[Fighter] = [(one, fighting_die(one.record)) for one in people if not is_out(one.record)]
    fighters += [(None, read_die(one)) for one in party if isinstance(one, str)]
    if not fighters:
        raise Refusal("nobody is left to fight", remedy="give back some stones with `gamerunner diy stones`")
    return fighters, [f"{one.name} has an empty dish, and takes no part." for one in people if is_out(one.record)]


def _conflicts(
    fighters: Sequence[Fighter], foes: Sequence[Opponent], chosen: Mapping[int, int], context: Context
) -> list[Conflict]:
    dice, targets = [die for _, die in fighters], [foe.target for foe in foes]
    return [
        Conflict(
            fighters[pairing.character][0],
            pairing.die,
            [foes[at] for at in pairing.foes],
            "hit_points",
            context.rulings,
            f" (+{pairing.helpers} for help)" if pairing.helpers else "",
        )
        for pairing in (_as_chosen(dice, targets, chosen) if chosen else pair_off(dice, targets))
    ]


def _as_chosen(dice: Sequence[Die], targets: Sequence[float], chosen: Mapping[int, int]) -> list[Pairing]:
    """Those who have not chosen pair off with the foes left over. Any foe still free joins whoever has fewest."""
    shares = {who: [foe] for who, foe in chosen.items()}
    idle = [who for who in range(len(dice)) if who not in chosen]
    free = [foe for foe in range(len(targets)) if foe not in chosen.values()]
    if idle:
        left = free or list(range(len(targets)))
        for pairing in pair_off([dice[who] for who in idle], [targets[foe] for foe in left]):
            shares[idle[pairing.character]] = [left[at] for at in pairing.foes]
    else:
        for foe in free:
            min(shares.values(), key=len).append(foe)
    sharing = Counter(share[0] for share in shares.values())
    return [Pairing.of(who, dice[who], sharing[share[0]] - 1, share, targets) for who, share in sorted(shares.items())]


def _verdict(rolls: Sequence[Outcome]) -> Outcome:
    successes = sum(roll.data["success"] for roll in rolls)
    won = successes >= needed(len(rolls))
    verdict = f"The party {'wins' if won else 'loses'}: {successes} of {len(rolls)} succeeded."
    return Outcome(
        "\n".join([*(roll.told for roll in rolls), verdict]),
        {"success": won, "conflicts": [roll.data for roll in rolls]},
        {note: changes for roll in rolls for note, changes in roll.changes.items()},
    )


def _odds(conflicts: Sequence[Conflict]) -> Chance:
    win = chance_to_win([conflict.chance for conflict in conflicts])
    out = Fraction(1 - prod(1 - conflict.chance_out for conflict in conflicts))
    verdict = (
        f"The party wins {percent(win)} of the time (exact), needing {needed(len(conflicts))} of {len(conflicts)}"
        f" to succeed. Someone loses a last stone {percent(out)} of the time."
    )
    told = "\n".join([*(conflict.odds.told for conflict in conflicts), verdict])
    return Chance(told, win, data={"death": ratio(out), "rounds": 1})
