"""Hurting and healing someone by a plain amount, in any game that has a way to."""

from generator.problems import Misuse, Refusal
from generator.systems import values
from generator.systems.actions import Action, Move, Outcome, Parameter, Person, changes_to
from generator.systems.contract import FOLLOWER_WOUNDS, PEOPLE, Complete, Context, Game, Ruleset
from generator.systems.sheet import Track
from generator.systems.sides import followers_of

MOST = 999
read_amount = values.number(1, MOST)


def hurt(context: Context, who: Person, amount: int = 1, track: str = "", follower: int | None = None) -> Move:
    """Harms someone, or the `follower` of theirs who has that number. `track` is what is harmed, if not the usual."""
    return _change(context, who, amount, track, follower)


def heal(
    context: Context, who: Person, amount: int = 1, track: str = "", follower: int | None = None, fully: bool = False
) -> Move:
    """Undoes that much harm, or all of it. A villain who heals fully has their followers made good too."""
    return _change(context, who, -MOST if fully else -amount, track, follower)


def _change(context: Context, who: Person, amount: int, track: str, follower: int | None) -> Move:
    game, rulings = context.ruleset
    if who.record["kind"] not in PEOPLE:
        raise who.refusal(f"{who.name} is not a person", "name a character, an NPC or a villain", "kind")
    if not game.hurt:
        raise Refusal(f"{game.title} keeps no count of harm", remedy="write it in the note")
    band = _followers(context, who, follower) if follower else []
    record = band[follower - 1] if follower else who.record
    name = f"{record['name']} {follower}" if follower else who.name
    try:
        changes = game.hurt(Complete(record | {"name": name}), amount, track, rulings)
    except Refusal as refusal:
        problem = refusal.problems[0]
        raise (
            Misuse(problem) if problem.code == "unknown-name" else who.refusal(problem.fault, problem.remedy)
        ) from None
    after = context.ruleset.completed(record, changes)
    if follower:
        if game.wound not in changes:
            raise Misuse(f"a follower's {track} is not kept", remedy="leave out --track")
        band[follower - 1] = after
        changes = {FOLLOWER_WOUNDS: [one[game.wound] for one in band]}
    elif amount == -MOST and FOLLOWER_WOUNDS in record:
        changes = changes | {FOLLOWER_WOUNDS: None}
    was, now = game.condition(record, rulings), game.condition(after, rulings)
    told = f"{name}: {now}" + (", as before." if now == was else f" (was {was}).")
    data = {"name": name, "condition": now, "out": game.is_out(after), "changes": changes}
    return Move.certain(Outcome(told, data, changes_to((who, changes))))


def _followers(context: Context, leader: Person, number: int) -> list[Complete]:
    game = context.ruleset.game
    if not game.wound:
        raise Misuse(f"{game.title} keeps no wounds for followers", remedy="leave out --follower")
    band = followers_of(leader.record, context.ruleset)
    if not 1 <= number <= len(band):
        remedy = f"choose from 1 to {len(band)}" if band else "leave out --follower"
        raise Misuse(f"{leader.name} has no follower {number}", remedy=remedy)
    return band


def tracks_of(record: Complete, ruleset: Ruleset) -> list[Track]:
    """The tracks that harm can come off, with the usual one first. `hurt` knows each by its title."""
    game, rulings = ruleset

    def can_be_hurt(track: Track) -> bool:
        try:
            return game.hurt is not None and game.hurt(record, 0, track.title, rulings) is not None
        except Refusal as refusal:
            return refusal.problems[0].code != "unknown-name"

    shown = [block for block in game.blocks(record, rulings) if isinstance(block, Track)]
    return list(filter(can_be_hurt, (*shown, *game.hidden_tracks(record))))


_PARAMETERS = (
    Parameter("who", "Who", "person", required=True),
    Parameter("amount", "How much", "number", read_amount),
    Parameter("track", "Of what, if not the usual", "text"),
    Parameter("follower", "Or their follower with this number", "number", read_amount),
)
_ACTIONS = (
    Action("hurt", "Hurt", hurt, _PARAMETERS),
    Action("heal", "Heal", heal, (*_PARAMETERS, Parameter("fully", "Fully", "flag"))),
)


def actions_of(game: Game) -> tuple[Action, ...]:
    """Everything that can be done in a game: its own actions, then hurting and healing if it counts harm."""
    return (*game.actions(), *(_ACTIONS if game.hurt else ()))
