"""What a campaign offers to an adventure: its game, its calendar, its places and its people."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from generator.dates import Calendar, Date
from generator.systems.contract import Context, Game, Record

_TITLES = (
    "Mrs?|Ms|Miss|Dr|Doctor|Professor|Sir|Dame|Lady|Lord|King|Queen|Prince|Princess|Duke|Baron|Count|Countess|Don|Doña"
    "|Father|Mother|Brother|Sister|Reverend|Great|Aunt|Uncle|Old|The|Judge|Justice|Mayor|Sheriff|Deputy|Inspector|Steward"
    "|General|Colonel|Major|Captain|Commander|Lieutenant|Sergeant|Private|Admiral|Director|Officer|Agent|Detective"
    "|Constable|Governor|Warden|Chief|Master|Madam|Nurse|Matron|Bishop|Abbot|Maestro|Donna|Suor|Dean|Provost|Deacon|Ser"
    "|Emperor|Empress|Minister|Senator|Chancellor|Magistrate|Prefect|Tribune|Centurion|Abbess|Prior|Elder|Mister|PC|Doc|Big"
    "|Little|Auntie|Granny|Marshal|Reeve|Coach|Comptroller|Principal|Corporal|Baroness|Duchess|Squire|Widow"
)
_HONORIFICS = re.compile(rf"(?:(?:{_TITLES})\.? )*")


class Place(NamedTuple):
    """`look` describes it, and `details` are things to interact with. `note` is the name of its file.

    Players do not know of a `hidden` place, so no text for them may name it.
    """

    name: str
    note: str
    type: str = ""
    look: str = ""
    details: tuple[str, ...] = ()
    hidden: bool = False
    #: Whether the world's notes put "the" before a name that does not start with it.
    takes_the: bool = False
    #: Whether its `look` may be read aloud. If not, it is shown to the GM.
    is_aloud: bool = True

    @property
    def spoken(self) -> str:
        """The name within a sentence."""
        return "the" + self.name[3:] if self.name.startswith("The ") else self.name


class Person(NamedTuple):
    """`own` holds the front matter of someone whom the campaign already had, and `powers` the fields that are true.

    `called` is the short name that the world's notes use, if they use one, and `about` a line from their own note.
    """

    name: str
    note: str
    pronouns: str = ""
    own: Record | None = None
    powers: frozenset[str] = frozenset()
    hidden: bool = False
    called: str = ""
    about: str = ""

    @property
    def bare(self) -> str:
        """The name without "Mrs" or "Sergeant"."""
        return _HONORIFICS.sub("", self.name, count=1)

    @property
    def first(self) -> str:
        return self.bare.partition(" ")[0] if " " in self.bare else self.name

    @property
    def last(self) -> str:
        return self.called or self.bare.partition(" ")[2] or self.bare


class World(NamedTuple):
    """`notes` holds the name of each note, folded. `survivors` are people from adventures that have been played,
    and `last_date` is the day on which the latest adventure ends."""

    game: Game
    context: Context
    calendar: Calendar
    places: Sequence[Place] = ()
    people: Sequence[Person] = ()
    villains: Sequence[Person] = ()
    notes: Collection[str] = ()
    survivors: Sequence[Person] = ()
    last_date: Date | None = None
