"""What a game gives the rest of Gamerunner. Nothing outside a game's folder branches on its name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, NewType, TypeAlias

from generator.chance.seeds import Stream
from generator.chance.tables import Tables
from generator.problems import Problem
from generator.systems.sheet import Block, Sheet, Track

if TYPE_CHECKING:
    from generator.systems.actions import Action

#: A character, villain or other saved roll: plain data, with the keys of its front matter.
Record: TypeAlias = dict[str, Any]
#: A record as its note holds it: not yet checked, and without derived values.
Stored = NewType("Stored", Record)
#: A record that has been checked and has its derived values. It holds secrets.
Complete = NewType("Complete", Record)
#: The part of a complete record that players may see.
Public = NewType("Public", Record)
#: Every switch of one game, by its name under `[rulings]`.
Rulings: TypeAlias = Mapping[str, Any]

PEOPLE = ("character", "npc", "villain")
RANKS = ("minion", "lieutenant", "boss")
#: Every character is good at one of the first six.
APPROACHES = ("force", "stealth", "talk", "notice", "lore", "craft", "nerve", "magic")
DIFFICULTIES = ("easy", "fair", "hard")
#: The field of a villain that lists how hurt each follower is, in a game that wounds them.
FOLLOWER_WOUNDS = "follower_wounds"
#: The party's chance of winning that each threat aims for.
THREATS = {"easy": 0.95, "moderate": 0.85, "fair": 0.75, "deadly": 0.4}


class Ruleset(NamedTuple):
    """A game, with its switches as one campaign has set them."""

    game: "Game"
    rulings: Rulings

    def completed(self, record: Record, changes: Mapping[str, Any] = {}) -> Complete:
        """A record with its derived values, after some changes in which None removes a key."""
        changed = {key: value for key, value in {**record, **changes}.items() if value is not None}
        return Complete(self.game.complete(changed, self.rulings))


class Context(NamedTuple):
    """What a campaign lends to the rules. `saved()` reads its saved rolls, for a shared deck."""

    tables: Tables
    ruleset: Ruleset
    saved: Callable[[], Sequence[Record]] = tuple
    #: False in a world without magic.
    magic: bool = True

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


class Power(NamedTuple):
    """Something that a scheme may ask a person to be. Its `field` can be pinned to "true" or "false"."""

    #: The word for it in a scheme's cast: "sorcerer".
    word: str
    field: str
    #: If it can be pinned to a score instead, as in `mage 4`: the field of a complete record that shows the score.
    score: str = ""
    scores: range = range(0)


class Demands(NamedTuple):
    """What a story says of someone, so that their numbers must agree. A game ignores what it has no rule for."""

    #: Cards that they hold and can use: "QD".
    cards: tuple[str, ...] = ()
    #: What they fight with, or "none".
    weapon: str = ""
    #: By the game's own names: {"Wizard": "7"}, {"fighting": "4"} or {"physical power": "d10"}.
    scores: Mapping[str, str] = {}


class Attempt(NamedTuple):
    """A test as a story asks for it. `trades` are the occupations that it calls for, if the story names any."""

    approach: str
    difficulty: str
    trades: tuple[str, ...] = ()


class Need(NamedTuple):
    """What one character needs to roll, as in "7 or less", and their chance of it."""

    name: str
    roll: str
    chance: float
    #: Their own die, in a game where each character has one.
    dice: str = ""


class Check(NamedTuple):
    """A test in a game's own terms, with all that its dice button needs."""

    #: "People against 3".
    text: str
    #: What the button rolls: "3d6". It is blank if each character has a die of their own, as their `Need` says.
    dice: str = ""
    needs: tuple[Need, ...] = ()
    #: The action that makes this test, and its form, which lacks only `who`.
    action: str = ""
    form: Mapping[str, Any] = {}


class Fight(NamedTuple):
    """A fight to be tuned, with complete records. Foes whose numbers a story has fixed are changed only in number."""

    threat: str
    villain: Record | None
    follower: Record
    fixed_villain: bool = False
    fixed_follower: bool = False
    #: How many followers the story gives the villain, if it says.
    at_most: int | None = None

    def numbers(self, most: int) -> range:
        """How many followers there may be."""
        most = most if self.at_most is None else min(most, self.at_most)
        return range(0 if self.villain or not most else 1, most + 1)


class Encounter(NamedTuple):
    """Foes tuned to a party. The records hold only what should be saved, and `odds` is a sentence for the GM.

    `chance` is that the party wins this fight and all before it, and `death` that a character has died by its end.
    """

    villain: Record | None
    follower: Record
    followers: int
    chance: float
    odds: str
    death: float = 0


class Upkeep(NamedTuple):
    """Something that happens to a character between game sessions. In `changes`, None removes a key."""

    name: str
    told: str
    changes: Record


@dataclass(frozen=True, eq=False)
class Game:
    """One game's rules. Only the members without a default are needed.

    A game's folder may also hold `notes/`, which is copied into each new campaign.
    """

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
    #: Whether a record keeps every field that was typed, and takes a value of any shape without complaint.
    open_fields: bool = False
    #: The folder that each of those kinds is saved in.
    folders: Mapping[str, str] = field(default_factory=dict)
    #: What a scheme may ask a person to be. All are magic: a world without it pins each to "false".
    powers: tuple[Power, ...] = ()
    #: The fields and kinds that a world without magic never has.
    magic: tuple[str, ...] = ()
    #: How strong a complete character is, where the dice can make one stronger than another.
    points: Callable[[Complete], int] | None = None
    #: The changes that make the draft's record, which is rolled in full, agree with a story. None removes a key.
    fit: Callable[[Draft, Demands], Record] = lambda draft, demands: {}
    #: What is legal but probably a slip, each naming its `field`.
    warnings: Callable[[Complete], Sequence[Problem]] = lambda record: ()
    #: What is amiss between a campaign's saved rolls, such as a card held twice: places among them, with warnings.
    clashes: Callable[[Sequence[Complete]], Iterable[tuple[int, Problem]]] = lambda records: ()
    #: A complete record, with whatever it leaves to be found in the campaign's tables, which are read on demand.
    look_up: Callable[[Complete, Rulings, Callable[[], Tables]], Record] = lambda record, rulings, tables: record
    #: The rules as a player needs them, in a few labelled lines at the foot of a sheet.
    reminders: Callable[[Rulings], tuple[tuple[str, str], ...]] = lambda rulings: ()
    #: The game's part of a blank sheet.
    blank: Callable[[Rulings], tuple[Block, ...]] = lambda rulings: ()
    #: The GM's one-page rules screen.
    screen: Callable[[Rulings], tuple[Block, ...]] = lambda rulings: ()
    #: Charts for the rules page, drawn wherever a note has a fenced block named `odds`.
    odds: Callable[[Rulings], tuple[Block, ...]] = lambda rulings: ()
    #: Pages that only the GM may see, such as a tracker for these characters and their foes.
    trackers: Callable[[Sequence[Complete], Context], tuple[Sheet, ...]] = lambda party, context: ()
    #: A whole deck to print.
    deck: Callable[[Rulings], Sheet | None] = lambda rulings: None
    #: Records of the game's own `kinds` that a kit starts with.
    starters: Callable[[Stream, Context], Sequence[Record]] = lambda stream, context: ()
    #: How a character stands now, for the GM: "5 of 12 hit points".
    condition: Callable[[Complete, Rulings], str] = lambda record, rulings: ""
    #: Whether someone is dead or otherwise out of the story, and so gets no part in a new adventure.
    is_out: Callable[[Complete], bool] = lambda record: False
    #: Every approach, the character's best first.
    strengths: Callable[[Complete, Context], Sequence[str]] = lambda record, context: APPROACHES
    #: A test in the game's own terms, for these complete characters.
    check: Callable[[Attempt, Sequence[Complete], Context], Check] = lambda attempt, party, context: Check(
        f"{attempt.difficulty} {attempt.approach}"
    )
    #: The test that some words in a note ask for, such as "People against 5", if they are in the game's own terms.
    #: Without this, the words are compared with those of every `check`.
    check_called: Callable[[str, Sequence[Complete], Context], Check | None] | None = None
    #: Tune a night's fights to a complete party. They are fought in order, with wounds carried over and spells cast,
    #: so the last encounter has the odds of the whole night.
    night: Callable[[Sequence[Complete], Sequence[Fight], Rulings, Stream], Sequence[Encounter]] | None = None
    #: The changes to a complete record when it takes that much harm, or heals if the amount is negative.
    #: The text names what is harmed, such as "sanity", and is blank for the usual thing.
    hurt: Callable[[Complete, int, str, Rulings], Record] | None = None
    #: The tracks that the GM keeps for someone, if their sheet does not show them. `hurt` knows each by its title.
    hidden_tracks: Callable[[Complete], Sequence[Track]] = lambda record: ()
    #: The one field that says how hurt someone is, if followers' wounds are kept, as a list in `FOLLOWER_WOUNDS`.
    wound: str = ""
    #: What can be done in play. It is a function, so that the actions are imported only when they are wanted.
    actions: Callable[[], Sequence["Action"]] = tuple
    #: An action for each of the game's own `kinds`, named for it. Its outcome's data is a new record, to be saved.
    rolls: Callable[[], Sequence["Action"]] = tuple
    #: What the party is owed when a game session closes.
    upkeep: Callable[[Sequence[Complete], Stream, Context], Sequence[Upkeep]] = lambda party, stream, context: ()
