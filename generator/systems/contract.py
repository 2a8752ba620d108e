"""What a game gives the rest of Gamerunner. Nothing outside a game's folder branches on its name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.problems import Problem
from generator.systems.sheet import Block, Sheet

#: A character, villain or other saved roll: plain data, with the keys of its front matter.
Record: TypeAlias = dict[str, Any]
#: Every switch of one game, by its name under `[rulings]`.
Rulings: TypeAlias = Mapping[str, Any]

PEOPLE = ("character", "npc", "villain")
RANKS = ("minion", "lieutenant", "boss")
#: Every character is good at one of the first six.
APPROACHES = ("force", "stealth", "talk", "notice", "lore", "craft", "nerve", "magic")
DIFFICULTIES = ("easy", "fair", "hard")
#: The party's chance of winning that each threat aims for.
THREATS = {"easy": 0.95, "moderate": 0.85, "fair": 0.75, "deadly": 0.4}


class Ruleset(NamedTuple):
    """A game, with its switches as one campaign has set them."""

    game: "Game"
    rulings: Rulings


class Context(NamedTuple):
    """What a campaign lends to the rules. `saved()` reads its saved rolls, for a shared deck."""

    tables: Tables
    ruleset: Ruleset
    saved: Callable[[], Sequence[Record]] = tuple

    @property
    def rulings(self) -> Rulings:
        return self.ruleset.rulings


class Draft(NamedTuple):
    """What a field is rolled from.

    `record` holds the fields before it: always `kind`, and for an NPC or villain `role` and `rank`.
    A villain's follower is a villain of rank minion, with only the game's own fields.
    `pins` is everything given with `--set`, unread, so `pins["abilities"]` may be `{"magical": "3"}`.
    `party` is those rolled before this one in the same party, from whom it should differ.
    """

    stream: Stream
    record: Record
    context: Context
    method: str
    pins: Mapping[str, Any]
    party: Sequence[Record] = ()


class Field(NamedTuple):
    """One key of a record, rolled in order on a random stream of its own.

    `roll` may return None to leave the key out; a field with no `roll` is only typed, derived or set in play.
    A pin replaces the roll, unless the field has `parts`: then `roll` is still called, and honours the pin itself.
    `follows` names the earlier fields that it depends on, for `reroll`. A `secret` field never reaches players.
    """

    name: str
    read: Callable[[Any], Any]
    roll: Callable[[Draft], Any] | None = None
    follows: tuple[str, ...] = ()
    kinds: tuple[str, ...] = PEOPLE
    secret: bool = False
    parts: bool = False


class Switch(NamedTuple):
    default: Any
    read: Callable[[Any], Any]
    meaning: str


class Encounter(NamedTuple):
    """Foes tuned to a party. `odds` is a sentence for the GM, and `chance` the party's chance of winning."""

    villain: Record | None
    follower: Record
    followers: int
    chance: float
    odds: str


class Upkeep(NamedTuple):
    """Something that happens to a character between game sessions. In `changes`, None removes a key."""

    name: str
    told: str
    changes: Record


@dataclass(frozen=True, eq=False)
class Game:
    """A game's folder may also hold `notes/`, copied into each new campaign, and a module `commands`, whose Click
    `group` becomes `gamerunner <name>`. Only the members without a default are needed."""

    name: str
    title: str
    credit: str
    #: Ways to create a character, the default first.
    methods: tuple[str, ...]
    fields: tuple[Field, ...]
    #: Check a record against the limits of play, and return it with its derived values. It raises `Refusal`,
    #: naming the `field` at fault so that its line can be found.
    complete: Callable[[Record, Rulings], Record]
    #: The game's part of a sheet, from a complete record whose secret fields may have been removed.
    #: Gear and story are added by the caller.
    blocks: Callable[[Record, Rulings], tuple[Block, ...]]
    #: What a character is, in a word or two: "Detective".
    calling: Callable[[Record], str]

    #: The bundled setting that `--system` alone stands for.
    setting: str = ""
    switches: Mapping[str, Switch] = field(default_factory=dict)
    #: Kinds of saved roll besides people, such as a hand. They are GM-only until revealed.
    kinds: tuple[str, ...] = ()
    #: What is legal but probably a slip, each naming its `field`.
    warnings: Callable[[Record], Sequence[Problem]] = lambda record: ()
    #: What is amiss between a campaign's saved rolls, such as a card held twice: places among them, with warnings.
    clashes: Callable[[Sequence[Record]], Iterable[tuple[int, Problem]]] = lambda records: ()
    #: A complete record, with whatever it leaves to be found in the campaign's tables, which are read on demand.
    look_up: Callable[[Record, Rulings, Callable[[], Tables]], Record] = lambda record, rulings, tables: record
    #: The rules as a player needs them, in a few labelled lines at the foot of a sheet.
    reminders: Callable[[Rulings], tuple[tuple[str, str], ...]] = lambda rulings: ()
    #: The game's part of a blank sheet.
    blank: Callable[[Rulings], tuple[Block, ...]] = lambda rulings: ()
    #: The GM's one-page rules screen.
    screen: Callable[[Rulings], tuple[Block, ...]] = lambda rulings: ()
    #: Charts for the rules page, drawn wherever a note has a fenced block named `odds`.
    odds: Callable[[Rulings], tuple[Block, ...]] = lambda rulings: ()
    #: Pages that only the GM may see, such as a tracker for this party.
    trackers: Callable[[Sequence[Record], Context], tuple[Sheet, ...]] = lambda party, context: ()
    #: A whole deck to print.
    deck: Callable[[Rulings], Sheet | None] = lambda rulings: None
    #: Records of the game's own `kinds` that a kit starts with.
    starters: Callable[[Stream, Context], Sequence[Record]] = lambda stream, context: ()
    #: How a character stands now, for the GM: "5 of 12 hit points".
    condition: Callable[[Record, Rulings], str] = lambda record, rulings: ""
    #: Whether someone is dead or otherwise out of the story, and so gets no part in a new adventure.
    is_out: Callable[[Record], bool] = lambda record: False
    #: Every approach, the character's best first.
    strengths: Callable[[Record, Context], Sequence[str]] = lambda record, context: APPROACHES
    #: An approach and a difficulty as a test in the game's own terms: "People against 3".
    test: Callable[[str, str, Context], str] = lambda approach, difficulty, context: f"{difficulty} {approach}"
    #: Adjust a villain (if any) and a follower, and choose how many followers, to make a threat to a party.
    #: All the records are complete; those returned hold only what should be saved.
    tune: Callable[[Sequence[Record], Record | None, Record, str, Rulings, Stream], Encounter] | None = None
    #: What the party is owed when a game session closes.
    upkeep: Callable[[Sequence[Record], Stream, Context], Sequence[Upkeep]] = lambda party, stream, context: ()
