"""Foes made into a given threat: by their number, then the followers' Fighting, then the villain's."""

from collections.abc import Callable, Iterator, Sequence

from generator.chance.seeds import Stream
from generator.problems import Refusal
from generator.systems.contract import Encounter, Fight, Record, Rulings
from generator.systems.fights import Setting, roughly
from generator.systems.frps.combat import Battle, Fighter, Party, fighter_of
from generator.systems.frps.records import as_saved
from generator.systems.frps.rules import can_act
from generator.systems.frps.spells import can_kill, free_cards, wounds
from generator.systems.night import Bout, Plan, tune_night
from generator.words import listed

#: About how far below the party's Fighting its foes are, at each threat. It is only where the search starts.
_WORSE = {"easy": 2, "moderate": 1, "fair": 1, "deadly": 0}


def night(party: Sequence[Record], fights: Sequence[Fight], rulings: Rulings, stream: Stream) -> list[Encounter]:
    """The party comes with the wounds and cards that it has now, and nobody heals or refreshes between the fights.

    If none of them can act, they are taken to have been healed first.
    """
    living = [member for member in party if member["health"] != "dead"]
    if not living:
        raise Refusal("everyone in this party is dead", remedy="name a living character")
    able = [member for member in living if can_act(member, rulings)] or list(map(_unhurt, living))
    heroes = [_fighter(member, rulings) for member in able]
    return tune_night(fights, Party(), lambda fight: _plans(heroes, fight, rulings), stream)


def _unhurt(record: Record) -> Record:
    return record | {"health": "healthy"}


def _with_fighting(record: Record, fighting: int) -> Record:
    return record | {"abilities": record["abilities"] | {"fighting": fighting}}


def _fighter(record: Record, rulings: Rulings, to_kill: bool = False) -> Fighter:
    """Someone who casts every card that wounds. One who fights `to_kill` starts with any face spades, queen first."""
    cards = free_cards(record)
    killing = sorted((card for card in cards if to_kill and can_kill(card, rulings)), key=lambda card: card.rank != 12)
    return fighter_of(record, rulings)._replace(spells=(*killing, *filter(wounds, cards)))


def _plans(heroes: Sequence[Fighter], fight: Fight, rulings: Rulings) -> Iterator[Plan[Party]]:
    """A killing card that makes the fight too deadly is discarded or, if the story needs it held, is not played."""
    deadly = _plan(heroes, fight, rulings, to_kill=True)
    yield deadly
    if not fight.villain or not (killing := [c for c in free_cards(fight.villain) if can_kill(c, rulings)]):
        return
    if not fight.fixed_villain:
        hand = [card for card in fight.villain["hand"] if card not in map(str, killing)]
        yield _plan(heroes, fight._replace(villain=fight.villain | {"hand": hand}), rulings, to_kill=True)
        return

    def remark(setting: Setting, death_in: Callable[[Bout[Party]], float]) -> str:
        death, cards = roughly(death_in(deadly.bout_at(setting))), listed(card.name for card in killing)
        return f"That counts on the {cards} staying in the hand: otherwise someone dies {death} of the time."

    yield _plan(heroes, fight, rulings, to_kill=False)._replace(remark=remark)


def _plan(heroes: Sequence[Fighter], fight: Fight, rulings: Rulings, to_kill: bool) -> Plan[Party]:
    """The levers are the number of followers, their Fighting, and the villain's."""
    villain, follower, cap = fight.villain, fight.follower, rulings["ability_cap"]

    def fighters_at(setting: Setting) -> list[Fighter]:
        number, training, greatness = setting
        leader = [_fighter(_unhurt(_with_fighting(villain, greatness)), rulings, to_kill)] if villain else []
        return leader + [_fighter(_unhurt(_with_fighting(follower, training)), rulings)] * number

    def bout_at(setting: Setting) -> Bout[Party]:
        battle = Battle(heroes, fighters_at(setting), rulings=rulings)

        def bout(before: Party, stream: Stream) -> tuple[bool, bool, int, Party]:
            won, rounds, after = battle.play_from(before, stream)
            return won, battle.has_dead(after), rounds, after

        return bout

    def foes_at(setting: Setting) -> tuple[Record | None, Record, int]:
        number, training, greatness = setting
        leader = as_saved(_with_fighting(villain, greatness), rulings) if villain else None
        return leader, as_saved(_with_fighting(follower, training), rulings), number

    def lever(foe: Record | None, fixed: bool, most: int) -> range:
        own = foe["abilities"]["fighting"] if foe else 1
        return range(own, own + 1) if fixed or not foe else range(1, most + 1)

    numbers = fight.numbers(3 * len(heroes) + 1)
    trainings, greatnesses = lever(follower, fight.fixed_follower, cap - 1), lever(villain, fight.fixed_villain, cap)
    own = min(greatnesses, key=lambda score: abs(score - (villain or follower)["abilities"]["fighting"]))
    # Followers who are a little worse than the party come in about its numbers, or half as many in an easy fight.
    likely = sum(hero.fighting[0] for hero in heroes) / len(heroes) - _WORSE[fight.threat]
    matched = max(numbers[0], (len(heroes) + 1) // 2 if fight.threat == "easy" else len(heroes) - bool(villain))
    # A point of Fighting is a big step, so a search can stall. Small fights are cheap enough to start again.
    tries = sorted(trainings, key=lambda score: abs(score - likely))[: max(1, 12 // len(heroes))]
    kills = bool(villain) and any(card.is_face for card in fighters_at((0, trainings[0], own))[0].spells)
    starts = [(min(matched, numbers[-1]), training, own) for training in tries]
    return Plan([numbers, trainings, greatnesses], starts, bout_at, foes_at, kills or rulings["disabled_fight_on"])
